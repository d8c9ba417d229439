"""The figures that describe a fighter or a weapon."""

from typing import Any, Literal

from pydantic import Field, model_validator

from rules.core.data import Frozen

CHARACTERISTICS = {
    "m": "M", "ws": "WS", "bs": "BS", "s": "S", "t": "T", "w": "W", "i": "I", "a": "A", "ld": "Ld",
}  # fmt: skip

WeaponKind = Literal["close", "pistol", "basic", "special", "heavy", "grenade"]
Never = Literal["hides", "watches", "infiltrates", "parries", "pinned", "afraid", "flesh-wounded"]
Effect = Literal["plasma", "smoke", "flash", "choke", "scare", "hallucinogen"]


class Profile(Frozen):
    """May be written as the rulebook does: ``"4 3 3 3 3 1 3 1 7"``."""

    m: int
    ws: int
    bs: int
    s: int
    t: int
    w: int
    i: int
    a: int
    ld: int

    @model_validator(mode="before")
    @classmethod
    def _from_line(cls, value: Any) -> Any:
        return dict(zip(CHARACTERISTICS, value.split(), strict=True)) if isinstance(value, str) else value

    def plus(self, changes: dict[str, int]) -> "Profile":
        return Profile(**{key: getattr(self, key) + changes.get(key, 0) for key in CHARACTERISTICS})

    def __str__(self) -> str:
        return " ".join(f"{short}{getattr(self, key)}" for key, short in CHARACTERISTICS.items())


class Mode(Frozen):
    """One way to use a weapon: a power setting, a kind of shell, a grip."""

    name: str = ""
    """Empty when the weapon has only one."""
    range: tuple[float, float] | None = None
    """The ends of short and long range. Thrown and flame weapons have none."""
    to_hit: tuple[int, int] = (0, 0)
    strength: int | None = None
    """None is the wielder's own, plus ``bonus``."""
    bonus: int = 0
    damage: str = Field(default="1", pattern=r"^(\d|\d?D[346])$")
    save: int | None = 0
    """None is worked out from Strength."""
    ammo: int | Literal["auto"] | None = None
    sustained: int = 0
    wound_rolls: int = 1
    template: Literal["blast", "cloud", "flame"] | None = None
    effect: Effect | None = None
    nature: Literal["kinetic", "laser", "plasma", "melta", "other"] = "kinetic"
    rules: tuple[str, ...] = ()

    @model_validator(mode="before")
    @classmethod
    def _save_by_strength(cls, value: Any) -> Any:
        return {**value, "save": None} if isinstance(value, dict) and value.get("save") == "S" else value

    def describe(self) -> str:
        parts = []
        if self.range and "classic.placed" in self.rules:
            parts.append(f'placed within {self.range[1]:g}"')
        elif self.range:
            parts.append(f'range {self.range[0]:g}/{self.range[1]:g}"')
            parts.append(f"{self.to_hit[0]:+d}/{self.to_hit[1]:+d} to hit")
        elif self.to_hit[0]:
            parts.append(f"{self.to_hit[0]:+d} to hit")
        if self.strength != 0:
            own = f"own Strength {self.bonus:+d}" if self.bonus else "own Strength"
            parts.append(own if self.strength is None else f"S{self.strength}")
            parts.append(f"damage {self.damage}")
            parts.append("save modifier by Strength" if self.save is None else f"save {self.save}")
        if self.ammo:
            parts.append("ammo auto" if self.ammo == "auto" else f"ammo {self.ammo}+")
        if self.sustained:
            parts.append(f"sustained fire {self.sustained}")
        if self.template:
            parts.append(f"{self.template} template")
        return (f"{self.name}: " if self.name else "") + ", ".join(parts)
