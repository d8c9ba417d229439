"""Solar flares and radiation bursts."""

from rules.core.checks import faces
from rules.gothic import condition
from rules.gothic.battle import Battle
from rules.gothic.damage import blast_beside, critical, lose_hits
from rules.gothic.ordnance import remove, title
from rules.gothic.space import HEADINGS


def solar_weather(battle: Battle) -> None:
    """Rolled as each game turn begins, and in force until the next."""
    sky = battle.state.sky
    if battle.state.turn % 2 == 0:
        return
    sky.flaring, sky.radiation = False, 0
    if sky.flares:
        rolled = battle.dice.roll(sky.flares)
        sky.flaring = 6 in rolled
        battle.log(
            "gothic.flares",
            f"Solar flare on a 6: rolls {faces(rolled)}. {'It erupts.' if sky.flaring else 'All is quiet.'}",
        )
    if sky.flaring:
        sky.flares = 0
        _flare(battle)
    if sky.bursts:
        rolled = battle.dice.roll(sky.bursts)
        sky.radiation = battle.dice.d6() if max(rolled) >= 5 else 0
        outcome = f"All leadership is at -{sky.radiation} this turn." if sky.radiation else "All is quiet."
        battle.log("gothic.radiation", f"Radiation burst on a 5+: rolls {faces(rolled)}. {outcome}")


def _flare(battle: Battle) -> None:
    for ship in [*battle.fleet(0), *battle.fleet(1)]:
        if not ship.active:
            continue
        blast_beside(battle, ship, HEADINGS[battle.state.sky.sunward])
        if not condition.shield_value(ship):
            rolled = battle.dice.d6()
            battle.log(
                "gothic.flares",
                f"{ship.name} has no shields: 1 damage, and a critical hit on 4+. Rolls {rolled}.",
            )
            lose_hits(battle, ship, 1)
            if rolled >= 4 and ship.active:
                critical(battle, ship)
    for wave in list(battle.state.waves):
        markers = wave.strength + wave.fighters if wave.craft else 1
        lost = sum(face >= 4 for face in battle.dice.roll(markers))
        battle.log("gothic.flares", f"{title(wave)} lose {lost} of {markers} markers to the flare.")
        escort = min(lost, wave.fighters)
        wave.fighters, wave.strength = wave.fighters - escort, wave.strength - (lost - escort)
        if lost == markers:
            remove(battle, wave)
