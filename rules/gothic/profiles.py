"""What a ship is made of. Distances are in centimetres."""

from typing import Literal, Self

from rules.core.data import Frozen

Arc = Literal["front", "left", "right", "rear"]
Mount = Literal["prow", "dorsal", "port", "starboard", "hull"]
ShipType = Literal["escort", "cruiser", "battleship", "defence"]
Order = Literal["all-ahead-full", "come-to-new-heading", "burn-retros", "lock-on", "reload", "brace"]
Role = Literal["torpedo", "fighter", "bomber", "assault", "mine"]

ORDERS: dict[Order, str] = {
    "all-ahead-full": "All Ahead Full",
    "come-to-new-heading": "Come to New Heading",
    "burn-retros": "Burn Retros",
    "lock-on": "Lock On",
    "reload": "Reload Ordnance",
    "brace": "Brace for Impact",
}
SMALL_BASE, LARGE_BASE = 1.6, 3.0
"""Radii."""


class Weapon(Frozen):
    name: str
    kind: Literal["battery", "lance", "nova", "tubes", "bay", "contact"]
    """A ``contact`` weapon is used by its faction's hooks when bases touch."""
    mount: Mount = "hull"
    strength: int = 1
    range: float = 0
    """For tubes, the torpedoes' speed."""
    arcs: tuple[Arc, ...] = ("front",)
    rule: str = ""
    """What sets it apart from others of its kind."""

    @property
    def title(self) -> str:
        return self.name if self.mount == "hull" else f"{self.mount} {self.name}"

    def describe(self) -> str:
        if self.kind == "contact":
            return self.title
        if self.kind == "bay":
            return f"{self.title} {self.strength}"
        arcs = "all round" if len(self.arcs) == 4 else "/".join(self.arcs)
        strength = "" if self.kind == "nova" else f" {self.strength}"
        return f"{self.title}{strength}, {self.range:g} cm, {arcs}"


class Changes(Frozen):
    """Additions to a profile."""

    hits: int = 0
    hits_percent: int = 0
    speed: int = 0
    shields: int = 0
    turrets: int = 0
    boost_dice: int = 0
    large_base: bool = False
    ordnance: tuple[str, ...] = ()
    instead_of: tuple[str, ...] = ()
    """Ordnance that it no longer carries."""


class Profile(Frozen):
    name: str
    """The class, such as ``Lunar``."""
    type: ShipType
    hits: int
    speed: int
    turns: int
    shields: int
    armour: int
    prow_armour: int | None = None
    turrets: int
    boost_dice: int = 4
    """The D6 added on All Ahead Full."""
    large_base: bool = False
    weapons: tuple[Weapon, ...] = ()
    ordnance: tuple[str, ...] = ()
    """What its tubes and bays can launch, the usual load of each first."""
    traits: tuple[str, ...] = ()

    @property
    def capital(self) -> bool:
        return self.type in ("cruiser", "battleship")

    @property
    def radius(self) -> float:
        return LARGE_BASE if self.large_base or self.shields >= 3 or self.hits > 10 else SMALL_BASE

    def armour_on(self, arc: Arc) -> int:
        return self.prow_armour if arc == "front" and self.prow_armour else self.armour

    def plus(self, changes: Changes) -> Self:
        kept = [kind for kind in self.ordnance if kind not in changes.instead_of]
        return self.model_copy(
            update={
                "hits": max(1, self.hits + changes.hits - (-self.hits * changes.hits_percent // 100)),
                "speed": max(0, self.speed + changes.speed),
                "shields": max(0, self.shields + changes.shields),
                "turrets": max(0, self.turrets + changes.turrets),
                "boost_dice": self.boost_dice + changes.boost_dice,
                "large_base": self.large_base or changes.large_base,
                "ordnance": tuple(dict.fromkeys([*kept, *changes.ordnance])),
            }
        )


class OrdnanceType(Frozen):
    name: str
    """In the plural."""
    rule: str
    roles: tuple[Role, ...]
    """Boarding torpedoes are both ``torpedo`` and ``assault``."""
    speed: float = 0
    """Torpedoes take theirs from the tubes."""
