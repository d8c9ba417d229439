"""Rolling up a battlezone's celestial phenomena."""

from collections import Counter
from typing import Literal, cast

from rules.core.geometry import Point, ahead
from rules.core.names import counted, either
from rules.gothic.battle import Battle
from rules.gothic.space import CENTRE, on_table
from rules.gothic.state import DEPTH, WIDTH, Edge, Feature, Sky

OPEN_SPACE = "open-space"
BATTLEZONES = {
    "flare-region": "the flare region",
    "mercurial-zone": "the mercurial zone",
    "inner-biosphere": "the inner biosphere",
    "primary-biosphere": "the primary biosphere",
    "outer-reaches": "the outer reaches",
    "deep-space": "deep space",
}
Size = Literal["small", "medium", "large"]
_WELLS: dict[Size, int] = {"small": 10, "medium": 15, "large": 30}
_SECTOR = 60
_NOUNS = {"cloud": "cloud", "asteroids": "asteroid field", "rift": "warp rift", "planet": "planet or moon"}


def generate(battle: Battle, zone: str, planet: Size | None = None) -> None:
    """With ``planet``, one of that size is in the middle of the table, and there is no other."""
    state, dice = battle.state, battle.dice
    state.sky = sky = Sky(
        zone=zone, name=BATTLEZONES.get(zone, "open space"), glare=zone in list(BATTLEZONES)[:3]
    )
    if planet:
        _add_planet(battle, CENTRE, planet)
    if zone in BATTLEZONES:
        sky.sunward = cast("Edge", battle.codex.tables["sunward"].roll(dice)[1])
        for x in range(0, int(WIDTH), _SECTOR):
            for y in range(0, int(DEPTH), _SECTOR):
                if dice.d6() >= 4:
                    _fill(battle, zone, Point(x, y))
    found = Counter(_NOUNS[each.kind] for each in sky.features)
    found.update({"solar flare": sky.flares, "radiation burst": sky.bursts})
    things = [
        counted(count, noun, "planets and moons" * ("moon" in noun)) for noun, count in found.items() if count
    ]
    sun = f" The sun is to the {sky.sunward}." * (zone in BATTLEZONES)
    battle.log(
        "gothic.phenomena",
        f"The fleets meet in {sky.name}: {either(things or ['no phenomena'], 'and')}.{sun}",
    )


def _fill(battle: Battle, zone: str, corner: Point) -> None:
    sky, dice, table = battle.state.sky, battle.dice, battle.codex.tables[zone]
    result = table.roll(dice)[1]
    while result.endswith("planet") and battle.features("planet"):
        if all(row.endswith("planet") for row in table.rows.values()):
            return
        result = table.roll(dice)[1]
    if result == "radiation-or-flare":
        result = "radiation" if dice.d6() <= 3 else "flare"
    if result in ("flare", "radiation"):
        sky.flares, sky.bursts = sky.flares + (result == "flare"), sky.bursts + (result == "radiation")
    elif result.endswith("planet"):
        size: Size = "small"
        if result == "inner-planet" and dice.d6() == 6:
            size = "medium"
        elif result == "outer-planet" and dice.d6() >= 4:
            size = "large"
        _add_planet(battle, _somewhere(battle, corner), size)
    else:
        number, _, kind = result.rpartition(" ")
        for _ in range(sum(map(dice.amount, (number or "1").split("+")))):
            scatter(battle, cast("Literal['cloud', 'asteroids', 'rift']", kind), corner)


def _somewhere(battle: Battle, corner: Point | None) -> Point:
    dice = battle.dice
    corner = corner or Point((dice.d3() - 1) * _SECTOR, _SECTOR * (dice.d6() > 3))
    return Point(corner.x + dice.d6() * 10 - 5, corner.y + dice.d6() * 10 - 5)


def scatter(battle: Battle, kind: Literal["cloud", "asteroids", "rift"], corner: Point | None = None) -> None:
    """Add one in a 60 cm sector, or anywhere, lying along the sunward edge."""
    dice, sky = battle.dice, battle.state.sky
    if kind == "cloud":
        across, along = dice.d6() * 2, dice.d6() * 5
    else:
        across, along = dice.d3() * 5, dice.d3() * (10 if kind == "rift" else 5)
    width, depth = (along, across) if sky.sunward in ("north", "south") else (across, along)
    sky.features.append(Feature(kind=kind, at=_somewhere(battle, corner), width=width, depth=depth))


def _add_planet(battle: Battle, at: Point, size: Size) -> None:
    dice, features = battle.dice, battle.state.sky.features
    radius = battle.figure("gothic.planets", f"{size}-across") / 2
    features.append(Feature(kind="planet", at=at, radius=radius, well=_WELLS[size]))
    moons = dice.d3() - 1 if size == "medium" else dice.d6() - 2 if size == "large" else 0
    for _ in range(moons):
        place = ahead(at, dice.die(12) * 30, radius + dice.total(2) * 10)
        if on_table(place):
            features.append(Feature(kind="planet", at=place, radius=2.5, well=_WELLS["small"]))
    for _ in range(dice.d3() if size == "large" and dice.d6() >= 5 else 0):
        inner = radius + dice.d6() * 5
        kind: Literal["cloud", "asteroids"] = "cloud" if dice.d6() <= 4 else "asteroids"
        features.append(Feature(kind=kind, at=at, inner=inner, radius=inner + dice.d6()))
