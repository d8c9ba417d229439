"""What comes out of a custom bike's pipes: noise, and smoke."""

from rules.bikers.bikes import bike_of, owners, place_of
from rules.bikers.tables import Speed
from rules.classic import hooks
from rules.classic.aftermath import settle
from rules.classic.aiming import FLAME_LENGTH
from rules.classic.battle import SMOKE_GEAR, Battle, within
from rules.classic.checks import Outcomes, held, leadership_test
from rules.classic.head_wounds import blunder
from rules.classic.movement import cannot_move
from rules.classic.profiles import Mode
from rules.classic.routes import crawls
from rules.classic.state import Cloud, Fighter
from rules.core.geometry import ahead, compass
from rules.core.shapes import BASE_RADIUS

XHAUSTS, SMOKEY = "bikers.oooge-xhausts", "bikers.big-smokey"
EARSHOT = 12
_SMOKE = Mode(strength=0, effect="smoke")
_THINNEST = 0.7


def rumble(battle: Battle, rider: Fighter) -> None:
    """The bike is moving."""
    bike = bike_of(rider)
    for enemy in battle.enemies(rider) if rider.has(XHAUSTS) and bike.condition != "out" else ():
        if (
            enemy.overwatch
            and enemy.id not in bike.startled
            and within(place_of(rider)[0], enemy.at, EARSHOT)
        ):
            bike.startled.append(enemy.id)
            outcomes = Outcomes("Keeps watch.", "Ducks, and loses overwatch.")
            what = f"{enemy.name} hears {rider.name}'s exhausts"
            enemy.overwatch = leadership_test(battle, enemy, XHAUSTS, what, outcomes)


def smoking(battle: Battle, rider: Fighter) -> bool:
    return any(cloud.source == rider.id for cloud in battle.state.clouds)


def _clear_smoke(battle: Battle, rider: Fighter) -> None:
    battle.state.clouds = [cloud for cloud in battle.state.clouds if cloud.source != rider.id]


def trail(battle: Battle, rider: Fighter) -> None:
    """Lay the smoke behind the bike where it now is, as a teardrop of overlapping puffs."""
    if not rider.has(SMOKEY):
        return
    bike, (at, heading), new = bike_of(rider), place_of(rider), not smoking(battle, rider)
    _clear_smoke(battle, rider)
    if bike.condition == "out" or rider.left:
        return
    length = (
        FLAME_LENGTH if bike.speed > Speed.SLOW else min(FLAME_LENGTH, battle.figure(SMOKEY, "slow-length"))
    )
    widest = battle.figure("classic.flame-template", "width") / 2 * length / FLAME_LENGTH
    puffs, along = [], length - widest
    while (radius := max(_THINNEST, widest * along / max(1, length - widest))) <= along:
        centre = ahead(at, heading + 180, BASE_RADIUS + along)
        puffs.append(
            Cloud(rule=SMOKEY, effect="smoke", at=centre, radius=radius, mode=_SMOKE, source=rider.id)
        )
        along -= 1.2 * radius
    battle.state.clouds += puffs
    if new:
        battle.log(SMOKEY, f"Black smoke billows behind {rider.name}'s bike.")
    for fighter in battle.present():
        if fighter.overwatch and _inside(fighter, puffs):
            fighter.overwatch = False
            battle.log(SMOKEY, f"The smoke rolls over {fighter.name}, who loses overwatch.")


def _inside(fighter: Fighter, clouds: list[Cloud]) -> bool:
    return any(
        cloud.source not in (None, fighter.id)
        and within(cloud.at, fighter.at, cloud.radius - BASE_RADIUS - 0.1)
        for cloud in clouds
    )


@hooks.TAKE_STOCK.add
def _engine_dies(battle: Battle) -> None:
    for rider in owners(battle) if battle.state.clouds else ():
        if bike_of(rider).condition == "out" or rider.left:
            _clear_smoke(battle, rider)


@hooks.END_OF_MOVEMENT.add
def _idling(battle: Battle) -> None:
    for rider in owners(battle) if battle.state.clouds else ():
        if battle.own_turn(rider) and not bike_of(rider).run and smoking(battle, rider):
            _clear_smoke(battle, rider)
            battle.log(SMOKEY, f"{rider.name}'s bike has stood still, and its smoke clears.")


@hooks.TURN_OPENED.add
def _smoke_in_the_eyes(battle: Battle) -> None:
    clouds = battle.state.clouds
    for fighter in battle.gang(battle.state.active) if clouds else ():
        if cannot_move(battle, fighter) or held(fighter, *SMOKE_GEAR) or not _inside(fighter, clouds):
            continue
        if fighter.mounted or crawls(fighter) or battle.order(fighter.side, "exhaust") == "stand":
            battle.log(SMOKEY, f"{fighter.name} is lost in the smoke, and stands still.")
        else:
            heading = battle.dice.die(360)
            battle.log(SMOKEY, f"{fighter.name} is lost in the smoke, and blunders {compass(heading)}.")
            blunder(battle, fighter, heading, fighter.profile.m, SMOKEY)
            settle(battle)
        fighter.turn.moved = True
