"""One ship from its hull and options: its profile, its price, and what is wrong with it."""

from collections import Counter

from rules.core.house import House
from rules.core.names import counted
from rules.gothic.codex import Hull, Slot, codex
from rules.gothic.fleets.lists import lists
from rules.gothic.fleets.register import Design
from rules.gothic.profiles import Profile, Weapon


def hull_of(design: Design, house: House | None = None) -> Hull:
    return codex(house).hulls[design.hull]


def fitted(design: Design, slot: Slot) -> list[str]:
    return [fitting for fitting in design.fittings if fitting in slot.options]


def classes_of(faction: str) -> dict[str, str]:
    """Id to name: each of its hulls, followed by the named classes built on it."""
    found = {}
    for key, hull in codex().hulls.items():
        if hull.faction == faction:
            found[key] = hull.profile.name
            found |= {name: each.name for name, each in lists().classes.items() if each.hull == key}
    return found


def design_of(kind: str) -> Design:
    """A named class, or a hull with the usual option wherever it needs one."""
    if named := lists().classes.get(kind):
        return Design(hull=named.hull, fittings=list(named.fittings))
    slots = codex().hulls[kind].slots.values()
    return Design(hull=kind, fittings=[next(iter(slot.options)) for slot in slots for _ in range(slot.least)])


def class_name(design: Design) -> str:
    for named in lists().classes.values():
        if named.hull == design.hull and sorted(named.fittings) == sorted(design.fittings):
            return named.name
    return hull_of(design).profile.name


def option_names(design: Design) -> list[str]:
    """As a typed list would give them."""
    slots = hull_of(design).slots.values()
    return [
        f"{count} × " * (count > 1) + option_name(hull_of(design), slot, fitting)
        for slot in slots
        for fitting, count in Counter(fitted(design, slot)).items()
    ]


def option_name(hull: Hull, slot: Slot, fitting: str) -> str:
    """With its slot's name, if the ship has the same option elsewhere."""
    name = codex().fittings[fitting].name
    placed = slot.least == slot.most == 1 and sum(each.least > 0 for each in hull.slots.values()) > 1
    return f"{slot.name} {name.lower()}" if placed else name


def _merged(weapons: list[Weapon]) -> tuple[Weapon, ...]:
    """Like weapons on one mount add up. Each set of contact weapons attacks for itself."""
    merged: dict[object, Weapon] = {}
    for place, weapon in enumerate(weapons):
        key = place if weapon.kind == "contact" else weapon.model_copy(update={"strength": 0})
        strength = weapon.strength + (merged[key].strength if key in merged else 0)
        merged[key] = weapon.model_copy(update={"strength": strength})
    return tuple(merged.values())


def profile_of(design: Design, house: House | None = None) -> Profile:
    hull = hull_of(design, house)
    fittings = [codex(house).fittings[key] for slot in hull.slots.values() for key in fitted(design, slot)]
    profile = hull.profile
    for fitting in fittings:
        profile = profile.plus(fitting.changes)
    weapons = [*profile.weapons, *(weapon for fitting in fittings for weapon in fitting.weapons)]
    traits = (*profile.traits, *(trait for fitting in fittings for trait in fitting.traits))
    return profile.model_copy(
        update={"name": class_name(design), "weapons": _merged(weapons), "traits": traits}
    )


def bays_of(design: Design, house: House | None = None) -> int:
    fittings = (codex(house).fittings[key] for key in design.fittings)
    weapons = [*hull_of(design, house).profile.weapons, *(each for one in fittings for each in one.weapons)]
    return sum(weapon.strength for weapon in weapons if weapon.kind == "bay")


def option_price(design: Design, slot: Slot, fitting: str, house: House | None = None) -> int:
    return slot.options[fitting] * (bays_of(design, house) if slot.per_bay else 1)


def price_of(design: Design, house: House | None = None) -> int:
    hull = hull_of(design, house)
    return hull.points + sum(
        option_price(design, slot, fitting, house)
        for slot in hull.slots.values()
        for fitting in fitted(design, slot)
    )


def design_faults(design: Design, house: House | None = None) -> list[str]:
    """Each completes a sentence that starts with the ship's name."""
    hull, fittings = hull_of(design, house), codex().fittings
    offered = {fitting for slot in hull.slots.values() for fitting in slot.options}
    if strange := [fitting for fitting in design.fittings if fitting not in offered]:
        return [f'cannot have the option "{fitting[:40]}"' for fitting in strange]
    found = []
    for slot in hull.slots.values():
        chosen = fitted(design, slot)
        twice = [fittings[key].name for key, count in Counter(chosen).items() if count > 1]
        if twice and not slot.repeats:
            found += [f"can have {name} only once" for name in twice]
        elif not slot.least <= len(chosen) <= slot.most:
            bound = "exactly" if slot.least == slot.most else "at most" if chosen[slot.most :] else "at least"
            wanted = counted(slot.most if chosen[slot.most :] else slot.least, f"{slot.name.lower()} option")
            found.append(f"takes {bound} {wanted}, not {len(chosen)}")
        if chosen and slot.per_bay and not bays_of(design, house):
            found.append(f"needs launch bays to carry {fittings[chosen[0]].name.lower()}")
    groups = Counter(fittings[key].group for key in design.fittings if fittings[key].group)
    return found + [f"can have one {group}, not {count}" for group, count in groups.items() if count > 1]
