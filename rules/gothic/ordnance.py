"""What happens when ordnance meets a ship, or other ordnance."""

from rules.core.checks import faces
from rules.core.geometry import Point
from rules.core.names import counted
from rules.gothic import condition
from rules.gothic.battle import Battle
from rules.gothic.damage import Attack, bombard, roll_hits, strike
from rules.gothic.orders import threaten
from rules.gothic.raids import raid
from rules.gothic.space import TOUCH, arc_of, distance
from rules.gothic.state import ORDNANCE_RADIUS, Ship, Wave

MOST_MASSED = 3
MINE_DICE = 8


def title(wave: Wave) -> str:
    return f"{wave.kind.name.capitalize()} ({wave.id})"


def remove(battle: Battle, wave: Wave) -> None:
    state = battle.state
    if battle.wave(wave.id):
        state.waves = [each for each in state.waves if each is not wave]
        state.fleets[wave.side].ordnance_lost += wave.points
    wave.strength = wave.fighters = 0


def touching(wave: Wave, ship: Ship) -> bool:
    return distance(wave.at, ship.at) <= ship.radius + ORDNANCE_RADIUS + TOUCH


def patrols(battle: Battle, ship: Ship) -> list[Wave]:
    """The fighters that ride with it."""
    return [
        wave
        for wave in battle.state.waves
        if wave.target == ship.id and wave.side == ship.side and touching(wave, ship)
    ]


def attacks(wave: Wave, ship: Ship) -> bool:
    """Whether it attacks a ship that it touches. Only plain torpedoes cannot tell friend from foe."""
    if not ship.present or ship.id in wave.passed:
        return False
    if wave.kind.roles == ("torpedo",):
        return True
    return ship.active and ship.side != wave.side and wave.kind.roles != ("fighter",)


def _fighters(wave: Wave) -> int:
    return wave.strength if wave.can("fighter") else wave.fighters


def clashes(battle: Battle, wave: Wave, other: Wave) -> bool:
    """Whether two markers that touch do each other harm."""
    if wave.side != other.side:
        return bool(_fighters(wave) or _fighters(other)) or (wave.can("torpedo") and other.can("torpedo"))
    if wave.kind.roles != ("torpedo",) or other.id in wave.passed:
        return False
    ships = battle.state.ships
    together = wave.source and other.source and ships[wave.source].unit == ships[other.source].unit
    return bool(_fighters(other)) or (other.can("torpedo") and not together)


def _lose_one(battle: Battle, wave: Wave, also: list[str]) -> int:
    """A whole salvo or mine, or one craft, fighters first. The number of markers lost is returned."""
    source = battle.state.ships.get(wave.source)
    if _fighters(wave) and source and (aces := source.rules("elite-pilots")):
        also += aces
        if battle.dice.d6() >= 4:
            return 0
    if wave.fighters:
        wave.fighters -= 1
        return 1
    lost = 1 if wave.craft else wave.strength
    wave.strength -= lost
    return lost


def clash(battle: Battle, wave: Wave, other: Wave) -> None:
    lost, also = [0, 0], [wave.kind.rule, other.kind.rule]
    while wave.strength and other.strength and clashes(battle, wave, other):
        lost = [lost[0] + _lose_one(battle, wave, also), lost[1] + _lose_one(battle, other, also)]
    text = f"{title(wave)} meet {other.kind.name} ({other.id}): they lose {lost[0]} and destroy {lost[1]}."
    battle.log("gothic.ordnance", text, also=also)
    for each in (wave, other):
        if not each.strength:
            remove(battle, each)


def survives_blast(battle: Battle, wave: Wave) -> bool:
    rolled = battle.dice.d6()
    outcome = "They are lost." if rolled == 6 else "They get through."
    battle.log("gothic.blast-markers", f"{title(wave)} cross blast markers: rolls {rolled}. {outcome}")
    if rolled == 6:
        remove(battle, wave)
    return rolled < 6


def _turret_fire(battle: Battle, wave: Wave, ship: Ship) -> int:
    own = condition.turrets(ship)
    if not own or battle.turret_targets.setdefault(ship.id, wave.craft) != wave.craft:
        return 0
    friends = [
        each
        for each in battle.beside(ship)
        if each.side == ship.side and condition.turrets(each) and not condition.weakened(each)
    ]
    hits, told = roll_hits(battle, own + min(MOST_MASSED, len(friends)), 4)
    battle.log("gothic.turrets", f"The turrets of {ship.name} fire at {wave.kind.name} ({wave.id}): {told}")
    return hits


def _danger(wave: Wave, ship: Ship) -> float:
    """Roughly the damage to expect, for the standing order on bracing."""
    turrets, chance = condition.turrets(ship), (7 - ship.profile.armour) / 6
    left = max(0, wave.strength - turrets / 2)
    if wave.can("mine"):
        return 6 * chance - ship.profile.shields
    if wave.can("bomber"):
        return left * chance * sum(max(0, face - turrets) for face in range(1, 7)) / 6
    return left * (chance if wave.can("torpedo") else 1) * (0.5 if wave.can("assault") else 1)


def attack_ship(battle: Battle, wave: Wave, ship: Ship, origin: Point) -> None:
    """It has reached the ship's base, coming from ``origin``. Only torpedoes that miss fly on."""
    wave.passed.append(ship.id)
    for patrol in patrols(battle, ship):
        if wave.strength and patrol.side != wave.side and clashes(battle, wave, patrol):
            battle.log("gothic.patrols", f"The patrol of {ship.name} intercepts.")
            clash(battle, wave, patrol)
    if not wave.strength:
        return
    threaten(battle, ship, _danger(wave, ship))
    escort, shot_down = wave.fighters, _turret_fire(battle, wave, ship)
    armour = ship.profile.armour_on(arc_of(ship.at, ship.heading, origin))
    attack, opening = Attack(origin, wave.source), f"{title(wave)} attack"
    attacker = battle.state.ships.get(wave.source)
    if wave.can("mine"):
        dice = MINE_DICE // 2 if shot_down else MINE_DICE
        remove(battle, wave)
        bombard(battle, ship, dice, armour, attack._replace(shields=True), wave.kind.rule, opening)
        return
    left = max(0, wave.strength - max(0, shot_down - escort))
    if not wave.can("torpedo") or not left:
        remove(battle, wave)
    if not left:
        return
    if wave.can("torpedo"):
        hits, told = roll_hits(battle, left, armour)
        battle.log(wave.kind.rule, f"{opening} {ship.name}: {told}")
        wave.strength = left - hits
        if not wave.strength:
            remove(battle, wave)
        if wave.can("assault"):
            raid(battle, ship, attacker, hits)
        else:
            strike(battle, ship, hits, attack)
    elif wave.can("bomber"):
        dice = _bombing_runs(battle, wave, ship, left, min(escort, left))
        bombard(battle, ship, dice, ship.profile.armour, attack, wave.kind.rule, opening)
    else:
        battle.log(wave.kind.rule, f"{opening} {ship.name}: {counted(left, 'hit-and-run attack')}.")
        raid(battle, ship, attacker, left)


def _bombing_runs(battle: Battle, wave: Wave, ship: Ship, bombers: int, escort: int) -> int:
    source, turrets = battle.state.ships.get(wave.source), condition.turrets(ship)
    aces = source.rules("elite-pilots") if source else []
    rolled = [battle.dice.d6() if aces and face <= 3 else face for face in battle.dice.roll(bombers)]
    runs = sum(max(0, face - turrets) for face in rolled) + escort
    extra = f", +{escort} for their escort" if escort else ""
    text = f"{title(wave)} roll {faces(rolled)}, each less {counted(turrets, 'turret')}{extra}"
    battle.log(wave.kind.rule, f"{text}: {counted(runs, 'attack')}.", also=aces)
    return runs
