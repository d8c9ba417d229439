"""Short moves that the bot steers for a fighter: fleeing, leaving a combat and ducking into cover."""

from rules.classic import hooks
from rules.classic.battle import Battle, gap
from rules.classic.grips import blows, deal
from rules.classic.hiding import watchers
from rules.classic.routes import Plan, gaits, survey
from rules.classic.state import Fighter, Pace
from rules.classic.travel import move_along, travel
from rules.core.geometry import Point, ahead
from rules.core.sight import Cover


def unseen(battle: Battle, fighter: Fighter) -> bool:
    return all(battle.sight(enemy, fighter.at) is Cover.BLOCKED for enemy in watchers(battle, fighter))


def refuge(battle: Battle, fighter: Fighter, distance: float, *, away: bool) -> Plan | None:
    """The best cover within a distance. Going ``away``, it is farther from the nearest enemy too."""
    enemies = watchers(battle, fighter) or battle.enemies(fighter)
    if not enemies:
        return None

    def room(point: Point) -> float:
        return min(gap(point, enemy.at) for enemy in enemies)

    def shelter(point: Point) -> Cover:
        return min(battle.sight(enemy, point) for enemy in enemies)

    gait = gaits(fighter, "flee", distance)[0]
    around = survey(battle, fighter, gait, distance)
    places = [spot.at for spot, _ in around.spots()]
    if away:
        places += [ahead(fighter.at, heading, distance) for heading in range(0, 360, 30)]
        places = [place for place in places if room(place) > room(fighter.at)]
    places = sorted((place for place in places if battle.fits(fighter, place)), key=room, reverse=True)
    ranked = sorted(((shelter(place), place) for place in places), key=lambda each: -each[0])
    least = Cover.NONE if away else shelter(fighter.at) + 1
    for cover, place in ranked:
        if cover >= least and (route := around.route(place)):
            return Plan(route, gait)
    return None


def fall_back(battle: Battle, fighter: Fighter, distance: float, pace: Pace, *rules: str) -> None:
    """With nowhere to go he stays, in the combat if he was in one."""
    if fighter.mounted:
        hooks.CARRIED_OFF.all(battle, fighter, distance, rules[0] if rules else "classic.broken")
    elif found := refuge(battle, fighter, distance, away=True):
        travel(battle, move_along(fighter, found, pace, *rules))
    else:
        battle.log(rules[0] if rules else "classic.broken", f"{fighter.name} has nowhere to go.")


def flee(battle: Battle, fighter: Fighter, pace: Pace = "flee") -> None:
    dice = 2 if pace == "flee" else max(1, min(9, int(battle.figure("classic.breaking-off", "dice"))))
    distance = battle.dice.total(dice)
    rule = "classic.broken" if pace == "flee" else "classic.breaking-off"
    battle.log(rule, f'{fighter.name} makes for cover: {dice}D6 gives {distance}".')
    fall_back(battle, fighter, distance, pace, rule)


def break_off(battle: Battle, fighter: Fighter) -> None:
    """A broken fighter takes one hit as he turns; one who leaves by choice takes one from each opponent."""
    foes = [foe for foe in battle.foes(fighter) if foe.alert]
    number = 1 if fighter.broken else int(battle.figure("classic.breaking-off", "hits"))
    hits = "a free hit" if number == 1 else f"{number} free hits"
    for foe in foes[:1] if fighter.broken else foes:
        if fighter.up and number > 0:
            battle.log("classic.breaking-off", f"{fighter.name} breaks off, and {foe.name} gets {hits}.")
            deal(battle, blows(foe, fighter, number))
    if fighter.up:
        flee(battle, fighter, "flee" if fighter.broken else "withdraw")
