"""Boards from a seed: four buildings round a yard, joined by gantries, with clutter between.

Each quarter is planned as though it were the north one and then turned into place, so every edge is
dealt the same kinds of cover. Whatever stands on the ground keeps a lane clear all round it, which is
what makes every part of the board reachable.
"""

import random
from typing import Any, NamedTuple, Self

from rules.core.board import Block, Board, Floor, Ground, Ladder

SIZE = 48
LANE = 1.5
LADDER_REACH = 0.7
"""How far each end of a ladder lies from the edge that it climbs."""
TRIES = 25

EPITHETS = ("Rust", "Ash", "Widow's", "Slag", "Blight", "Hangman's", "Ember", "Leech", "Brine", "Soot")
PLACES = ("Reach", "Hollow", "Junction", "Sink", "Yards", "Crossing", "Dome", "Works", "Deep", "Warren")
SHEDS = ("pump house", "workshop", "bunkhouse", "store", "chapel", "filter shed", "mill", "guard post")
TOWERS = ("watchtower", "hab stack", "furnace", "winch tower", "control tower")
DECKS = ("landing", "valve deck", "platform", "balcony", "crane deck", "lookout")
OUTPOSTS = ("settling tank", "reservoir", "gasometer")
PLINTHS = ("loading dock", "plinth", "weighbridge")
COMPASS = ("north", "east", "south", "west")


class Kind(NamedTuple):
    """A sort of clutter. Each pair is the least and the most; without a breadth it is round."""

    look: str
    names: tuple[str, ...]
    length: tuple[float, float]
    breadth: tuple[float, float] | None
    height: tuple[float, float]


TANK = Kind("tank", ("silo", "vat", "boiler", "cistern", "chem tank"), (3, 4), None, (4, 6))
WALL = Kind("wall", ("bulkhead", "blast wall", "ruined wall"), (3.5, 5.5), (0.8, 0.8), (3, 4))
MACHINE = Kind("machine", ("generator", "pump", "compressor", "press"), (2.5, 4), (2, 2.5), (2, 3))
PILLAR = Kind("pillar", ("pillar",), (1.5, 1.8), None, (8, 8))
PIPE = Kind("pipe", ("steam pipe", "drain pipe", "gas main"), (4, 6), (1, 1), (1.1, 1.1))
CRATES = Kind("crates", ("crates", "ore bins"), (1.8, 2.4), (1.6, 2), (1.1, 1.8))
BARRELS = Kind("barrels", ("barrels", "fuel drums"), (1.8, 1.8), None, (1.1, 1.1))
BARRICADE = Kind("barricade", ("barricade",), (2.6, 3.6), (0.5, 0.5), (0.8, 0.9))
PATCHES = (
    ("rubble", "difficult"),
    ("sludge", "very-difficult"),
    ("rubble", "difficult"),
    ("sludge", "very-difficult"),
    ("pit", "impassable"),
)


class Box(NamedTuple):
    west: float
    north: float
    east: float
    south: float

    def turned(self, quarters: int) -> Self:
        """Turned clockwise about the centre of the board."""
        box = self
        for _ in range(quarters % 4):
            box = type(self)(SIZE - box.south, box.west, SIZE - box.north, box.east)
        return box

    def near(self, others: list[Self], gap: float) -> bool:
        west, north, east, south = self.west - gap, self.north - gap, self.east + gap, self.south + gap
        return any(west < e and w < east and north < s and n < south for w, n, e, s in others)

    def footprint(self) -> dict[str, Any]:
        sizes = (self.west, self.north, self.east - self.west, self.south - self.north)
        return {key: round(size, 2) for key, size in zip(("x", "y", "width", "depth"), sizes, strict=True)}


class Site:
    """A board being built. Methods take places in the northern quarter, and the turn to give them."""

    def __init__(self, seed: int) -> None:
        self.random = random.Random(seed)
        self.blocks: list[Block] = []
        self.floors: list[Floor] = []
        self.ladders: list[Ladder] = []
        self.ground: list[Ground] = []
        self.solid: list[Box] = []
        self.clear = [Box(21.5, 21.5, 26.5, 26.5)]

    def roll(self, least: float, most: float) -> float:
        return round(self.random.uniform(least, most), 1)

    def block(self, turn: int, box: Box, **details: Any) -> None:
        box = box.turned(turn)
        self.blocks.append(Block(**box.footprint(), **details))
        self.solid.append(box)

    def parapet(self, turn: int, west: float, east: float, north: float, z: float) -> None:
        box = Box(west, north, east, north + 0.4).turned(turn)
        self.blocks.append(Block(**box.footprint(), name="parapet", look="barricade", z=z, height=0.75))

    def floor(self, turn: int, box: Box, name: str, z: float) -> None:
        box = box.turned(turn)
        self.floors.append(Floor(**box.footprint(), name=name, z=z))
        self.clear.append(box)

    def ladder(self, turn: int, x: float, y: float, out: tuple[int, int], low: float, high: float) -> None:
        """Climbs the edge at ``x, y``. ``out`` points from that edge to the ladder's foot."""
        ends = []
        for reach, z in ((LADDER_REACH, low), (-LADDER_REACH, high)):
            at = (x + out[0] * reach, y + out[1] * reach)
            east, south, *_ = Box(*at, *at).turned(turn)
            ends.append((round(east, 2), round(south, 2), z))
            self.clear.append(Box(east - 1, south - 1, east + 1, south + 1))
        self.ladders.append(Ladder(foot=ends[0], head=ends[1]))

    def room(self, turn: int, zone: Box, width: float, depth: float, lane: float = LANE) -> Box | None:
        """A free place of this size with its centre in the zone, if one turns up."""
        for _ in range(TRIES):
            west = self.roll(zone.west - width / 2, zone.east - width / 2)
            north = self.roll(zone.north - depth / 2, zone.south - depth / 2)
            box = Box(west, north, west + width, north + depth)
            placed = box.turned(turn)
            inside = min(box) >= LANE and max(box) <= SIZE - LANE
            if inside and not placed.near(self.solid, lane) and not placed.near(self.clear, 0):
                return box
        return None

    def scatter(self, turn: int, kind: Kind, zone: Box, *, across: bool = False) -> None:
        """``across`` lays it east to west, as cover against the middle of the board."""
        width = self.roll(*kind.length)
        depth = self.roll(*kind.breadth) if kind.breadth else width
        if not across and self.random.random() < 0.5:
            width, depth = depth, width
        if box := self.room(turn, zone, width, depth):
            name, height = self.random.choice(kind.names), self.roll(*kind.height)
            self.block(turn, box, name=name, look=kind.look, height=height, round=kind.breadth is None)


def generate_board(seed: int) -> Board:
    """The same seed always gives the same board."""
    site = Site(seed)
    _raise_buildings(site)
    _place_cover(site)
    _spill_ground(site)
    _place_clutter(site)
    return Board(
        id="generated",
        name=f"{site.random.choice(EPITHETS)} {site.random.choice(PLACES)}",
        blocks=tuple(site.blocks),
        floors=tuple(site.floors),
        ladders=tuple(site.ladders),
        ground=tuple(site.ground),
    )


def _raise_buildings(site: Site) -> None:
    heights = site.random.sample([3, 6, 6, site.random.choice([3, 3, 6])], 4)
    names = {3: site.random.sample(SHEDS, 4), 6: site.random.sample(TOWERS, 4)}
    plots = []
    for turn, height in enumerate(heights):
        # Every plot covers 9.5" to 13" both ways, so neighbours always have room for a gantry.
        west, north = site.roll(4.5, 9.5), site.roll(4.5, 9.5)
        east, south = (max(13, edge + site.roll(5.5, 8)) for edge in (west, north))
        plot = Box(west, north, min(east, 16), min(south, 16))
        plots.append(plot)
        site.block(turn, plot, name=names[height][turn], look="building", height=height, roof=True)
        site.ladder(turn, west, site.roll(north + 2, plot.south - 2), (-1, 0), 0, height)
        if site.random.random() < 0.7:
            site.parapet(turn, west + 0.5, plot.east - 0.5, north, height)
    decks = site.random.sample(DECKS, 4)
    styles = site.random.sample(
        ["broken", "broken", "whole", site.random.choice(["open", "open", "whole"])], 4
    )
    for turn, style in enumerate(styles):
        after = (turn + 1) % 4
        ends = (plots[turn], plots[after].turned(1))
        if style == "open":
            _outpost(site, turn, site.random.choice(OUTPOSTS))
        else:
            _span(site, turn, ends, (heights[turn], heights[after]), decks[turn], broken=style == "broken")


def _outpost(site: Site, turn: int, name: str) -> None:
    """A lone round roof on a side with no gantry, and a jetty from it towards the middle."""
    x, y = site.roll(22.5, 25.5), site.roll(6.5, 9)
    site.block(turn, Box(x - 3, y - 3, x + 3, y + 3), name=name, look="tank", height=3, roof=True, round=True)
    site.floor(turn, Box(x - 1.2, y + 2.5, x + 1.2, y + 7), "jetty", 3)
    site.ladder(turn, x - 3, y, (-1, 0), 0, 3)
    site.ladder(turn, x + 1.2, y + 5.8, (1, 0), 0, 3)


def _span(
    site: Site, turn: int, ends: tuple[Box, Box], heights: tuple[int, int], deck: str, *, broken: bool
) -> None:
    """Joins two buildings by a deck with a gantry either side of it."""
    left, right = ends
    z = min(heights)
    north = site.roll(max(left.north, right.north) + 0.6, min(left.south, right.south) - 2.4)
    south = north + 2.4
    west = site.roll(left.east + 2.5, right.west - 12.5)
    east = west + site.roll(4.5, 5.5)
    platform = Box(west, north - site.roll(0.5, 2), east, south + site.roll(0.5, 1.5))
    gap = site.roll(2, 3) if broken else 0
    site.floor(turn, Box(left.east, north, west, south), f"{COMPASS[turn]} walkway", z)
    site.floor(turn, platform, deck, z)
    site.floor(turn, Box(east + gap, north, right.west, south), f"{COMPASS[turn]} gantry", z)
    if site.random.random() < 0.5:
        site.ladder(turn, west + 1.5, platform.north, (0, -1), 0, z)
        site.parapet(turn, west + 0.3, east - 0.3, platform.south - 0.4, z)
    else:
        site.ladder(turn, west + 1.5, platform.south, (0, 1), 0, z)
        site.parapet(turn, west + 0.3, east - 0.3, platform.north, z)
    for x, out, height in ((left.east, 1, heights[0]), (right.west, -1, heights[1])):
        if height > z:
            site.ladder(turn, x, north + 1.2, (out, 0), z, height)


def _place_cover(site: Site) -> None:
    """What each side needs for a fair game, placed while there is still room for it."""
    for turn in range(4):
        site.scatter(turn, BARRICADE, Box(23, 19.6, 25, 20.2), across=True)
    for turn in range(4):
        site.scatter(turn, site.random.choice([TANK, TANK, MACHINE]), Box(15, 15, 19, 19))
        site.scatter(turn, WALL, Box(20, 13, 30, 18), across=True)
        site.scatter(turn, BARRICADE, Box(9, 3, 20, 6), across=True)
        site.scatter(turn, site.random.choice([PIPE, BARRICADE]), Box(29, 3, 39, 6), across=True)
    for turn, name in zip(site.random.sample(range(4), site.random.randint(2, 3)), PLINTHS, strict=False):
        if box := site.room(turn, Box(12, 3, 36, 6), site.roll(4, 5.5), 3):
            site.block(turn, box, name=name, look="building", height=1, roof=True)


def _spill_ground(site: Site) -> None:
    for turn, (look, going) in enumerate(PATCHES, site.random.randrange(4)):
        pit = look == "pit"
        width = site.roll(2.5, 3) if pit else site.roll(3, 4.5)
        pool = look != "rubble" and site.random.random() < 0.6
        depth = width if pool else site.roll(2.5, 3.5)
        if box := site.room(turn, Box(3, 3, 40, 18), width, depth, LANE if pit else 0.2):
            box = box.turned(turn)
            details: dict[str, Any] = {"name": look, "look": look, "going": going, "round": pool}
            site.ground.append(Ground(**box.footprint(), **details))
            (site.solid if pit else site.clear).append(box)


def _place_clutter(site: Site) -> None:
    anywhere = Box(2, 2, 46, 19)
    for turn in range(4):
        site.scatter(turn, site.random.choice([TANK, MACHINE]), Box(2, 2, 8, 6))
        site.scatter(turn, WALL, Box(14, 3, 34, 8))
    for kind in (TANK, CRATES, BARRELS, CRATES, PILLAR, BARRICADE):
        for turn in range(4):
            site.scatter(turn, kind, anywhere)
