"""The figures that describe a fighter or a weapon."""

import re
from typing import Any, Literal, get_args

from pydantic import Field, model_validator

from rules.core.data import Frozen
from rules.core.errors import RefusalError
from rules.core.names import find

CHARACTERISTICS = {
    "m": "M", "ws": "WS", "bs": "BS", "s": "S", "t": "T", "w": "W", "i": "I", "a": "A",
    "ld": "Ld", "cl": "Cl", "wil": "Wil", "intelligence": "Int",
}  # fmt: skip
TARGETS = ("ws", "bs", "i", "ld", "cl", "wil", "intelligence")
"""The characteristics that are numbers to roll, so that lower is better. 0 means that he has none."""

Rank = Literal["leader", "champion", "specialist", "ganger", "juve"]
Trait = Literal[
    "backstab", "blast", "blaze", "combi", "concussion", "disarm", "drag", "entangle", "flash",
    "gas", "grenade", "impale", "knockback", "limited", "master-crafted", "melee", "melta", "paired", "parry",
    "plentiful", "power", "pulverise", "rad-phage", "rapid-fire", "reckless", "rending", "scarce",
    "scattershot", "seismic", "sever", "shock", "sidearm", "single-shot", "smoke", "template",
    "toxin", "unstable", "unwieldy", "versatile", "web",
]  # fmt: skip
"""The rule of each is ``modern.<trait>``."""
TRAITS: tuple[Trait, ...] = get_args(Trait)
_IDLE = ("silent", "demolitions")
"""Cards print these, but they bear only on sentries, darkness and scenery, which no scenario here has."""

_TRAIT = re.compile(r'(?P<name>[^(\d]+?)\s*\(?\s*(?P<size>\d)?\s*["”]?\s*\)?')


class Profile(Frozen):
    """May be written as a card does: ``"5 4 4 3 3 1 4 1 7 7 7 7"``."""

    m: int
    ws: int
    bs: int
    s: int
    t: int
    w: int
    i: int
    a: int
    ld: int
    cl: int
    wil: int
    intelligence: int

    @model_validator(mode="before")
    @classmethod
    def _from_line(cls, value: Any) -> Any:
        return dict(zip(CHARACTERISTICS, value.split(), strict=True)) if isinstance(value, str) else value

    def written(self) -> dict[str, str]:
        """Such as ``{"M": '5"', "WS": "4+", ...}``."""
        return {short: _written(key, getattr(self, key)) for key, short in CHARACTERISTICS.items()}

    def __str__(self) -> str:
        return " ".join(f"{short}{value}" for short, value in self.written().items())


def _written(key: str, value: int) -> str:
    return "-" if not value else f'{value}"' if key == "m" else f"{value}+" if key in TARGETS else str(value)


def read_traits(typed: str) -> dict[str, Any]:
    """The fields of a mode that a list such as ``Knockback, Blast (3"), Rapid Fire (1)`` sets."""
    traits: list[Trait] = []
    sizes: dict[str, int] = {}
    for part in filter(None, (each.strip(" -.") for each in re.split(r"[,;\n]", typed))):
        match = _TRAIT.fullmatch(part)
        if match is None:
            raise RefusalError(f'"{part[:40]}" is not a weapon trait.')
        if match["name"].casefold() in _IDLE:
            continue
        trait = find(match["name"], [(trait_name(each), each) for each in TRAITS], "weapon trait")
        traits.append(trait)
        if trait == "rapid-fire":
            sizes["rapid"] = max(1, int(match["size"] or 1))
        elif trait == "blast":
            sizes["blast"] = max(1, int(match["size"] or 3))
    return {"traits": tuple(dict.fromkeys(traits)), **sizes}


def trait_name(trait: Trait) -> str:
    return {"master-crafted": "Master-crafted", "rad-phage": "Rad-phage"}.get(
        trait, trait.replace("-", " ").title()
    )


class Mode(Frozen):
    """One of a weapon's profiles. ``traits`` may be written as a card does."""

    name: str = ""
    """Empty when the weapon has only one."""
    range: tuple[float, float] = (0, 0)
    """The ends of short and long range. A Versatile weapon's reach is its long range."""
    throw: int = 0
    """A grenade's range is the thrower's Strength times this."""
    accuracy: tuple[int, int] = (0, 0)
    """At short and long range, or in base contact and at a Versatile weapon's reach."""
    strength: int | None = None
    """None is the wielder's own, plus ``bonus``."""
    bonus: int = 0
    ap: int = 0
    damage: int = Field(default=1, ge=0)
    """0 takes no wounds, and goes straight to an injury die."""
    ammo: int | None = None
    traits: tuple[Trait, ...] = ()
    rapid: int = 0
    """The firepower dice of Rapid Fire."""
    blast: float = 0
    """The marker's diameter."""

    @model_validator(mode="before")
    @classmethod
    def _from_words(cls, value: Any) -> Any:
        if isinstance(value, dict) and isinstance(value.get("traits"), str):
            return {**value, **read_traits(value["traits"])}
        return value

    @property
    def shoots(self) -> bool:
        return "melee" not in self.traits

    @property
    def fights(self) -> bool:
        return "melee" in self.traits or ("sidearm" in self.traits and "template" not in self.traits)

    def describe(self) -> str:
        parts = []
        if self.throw:
            parts.append(f'thrown Sx{self.throw}"')
        elif "versatile" in self.traits:
            parts.append(f'reach {self.range[1]:g}"')
        elif self.shoots and "template" not in self.traits:
            parts.append(f'range {self.range[0]:g}/{self.range[1]:g}"')
        if any(self.accuracy):
            both = self.range[1] and not self.throw
            shown = self.accuracy if both else self.accuracy[1:] if self.throw else self.accuracy[:1]
            parts.append(f"{'/'.join(f'{each:+d}' if each else '0' for each in shown)} to hit")
        if not {"toxin", "gas", "flash", "smoke"} & set(self.traits):
            own = f"S{self.bonus:+d}" if self.bonus else "own S"
            parts.append(own if self.strength is None else f"S{self.strength}")
        parts += [f"AP {self.ap:+d}"] if self.ap else []
        parts += [f"damage {self.damage}"] if self.damage else []
        parts += [f"ammo {self.ammo}+"] if self.ammo else []
        sizes = {"rapid-fire": f" ({self.rapid})", "blast": f' ({self.blast:g}")'}
        parts += [trait_name(each) + sizes.get(each, "") for each in self.traits if each != "melee"]
        return (f"{self.name}: " if self.name else "") + ", ".join(parts)


class Weapon(Frozen):
    rule: str
    name: str
    modes: tuple[Mode, ...] = Field(min_length=1)

    def label(self, mode: Mode) -> str:
        return f"{self.name} ({mode.name})" if mode.name else self.name


UNARMED = Weapon(rule="modern.fight", name="bare hands", modes=(Mode(traits=("melee",)),))
