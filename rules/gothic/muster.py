"""From two fleet lists to a battle with every ship still in reserve."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import product
from string import ascii_uppercase

from rules.core.events import Modifier
from rules.core.house import House
from rules.gothic.codex import Effect, codex, rule_of
from rules.gothic.forces import Engagement, Force, Squadron, Vessel
from rules.gothic.state import BattleState, Fleet, Ship, Subplot, Unit

UNROLLED = 0
"""The leadership of a ship that has yet to roll for it."""
_TAGS = [*ascii_uppercase, *map("".join, product(ascii_uppercase, repeat=2))]


def blank_battle(scenario: str, engagement: Engagement) -> BattleState:
    first, second = engagement.forces
    names = (first.name, second.name + " II" * (first.name == second.name))
    state = BattleState(
        game="gothic",
        scenario=scenario,
        names=names,
        orders=({}, {}),
        fleets=(_fleet(first), _fleet(second)),
        units={},
        ships={},
        house=engagement.house,
    )
    for side, force in enumerate(engagement.forces):
        for squadron in force.squadrons:
            unit = enlist(state, side, squadron)
            if squadron.bait:
                state.facts[f"bait/{side}"] = unit.id
    return state


def _fleet(force: Force) -> Fleet:
    return Fleet(
        faction=force.faction,
        points=force.points,
        key=force.key,
        rerolls=force.rerolls,
        mines=force.mines,
        defences_lost=force.defences_lost,
        subplot=Subplot(rule=force.subplot) if force.subplot else None,
    )


def enlist(state: BattleState, side: int, squadron: Squadron) -> Unit:
    tag, alone = next(tag for tag in _TAGS if tag not in state.units), len(squadron.ships) == 1
    namesake = any(each.name == squadron.name for each in state.units.values())
    name = f"{squadron.name} {tag}" if namesake else squadron.name
    unit = state.units[tag] = Unit(id=tag, name=name, side=side, ships=[], key=squadron.key)
    for number, vessel in enumerate(squadron.ships, 1):
        ship = _ship(state, unit, vessel, tag if alone else f"{tag}{number}")
        state.ships[ship.id] = ship
        state.fleets[side].rerolls += ship.bonus("fleet-reroll")
        unit.ships.append(ship.id)
    if alone:
        unit.name = state.ships[tag].name
    return unit


def effects_of(traits: Iterable[str], house: House) -> dict[Effect, list[Modifier]]:
    effects: defaultdict[Effect, list[Modifier]] = defaultdict(list)
    for key in traits:
        trait = codex(house).traits[key]
        for effect, value in trait.effects.items():
            effects[effect].append(Modifier(rule_of(key), value, trait.name))
    return dict(effects)


def _ship(state: BattleState, unit: Unit, vessel: Vessel, tag: str) -> Ship:
    faction, known = state.fleets[unit.side].faction, codex(state.house)
    profile, commander = vessel.final_profile, vessel.commander
    traits = [*known.factions[faction].traits, *profile.traits, *vessel.traits]
    namesake = any(each.name == vessel.name for each in state.ships.values())
    hits = max(1, profile.hits - vessel.damage)
    return Ship(
        id=tag,
        tag=tag,
        name=f"{vessel.name} {tag}" if namesake else vessel.name,
        side=unit.side,
        unit=unit.id,
        faction=faction,
        hull=vessel.hull,
        key=vessel.key,
        profile=profile,
        traits=traits,
        effects=effects_of(traits, state.house),
        points=vessel.points,
        leadership=commander.leadership if commander else vessel.leadership or UNROLLED,
        commander=commander.title if commander else "",
        flagship=bool(commander and commander.flag),
        hits=hits,
        began_with=hits,
    )
