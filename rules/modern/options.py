"""The menus: what a gang, and each of its fighters, can do now."""

import math
from collections.abc import Iterator
from itertools import combinations

from rules.core.engine import EndTurn, NextPhase, Option
from rules.core.errors import RefusalError
from rules.core.geometry import Point
from rules.core.names import counted, either
from rules.modern import actions
from rules.modern.aiming import guns
from rules.modern.attack_options import charges, fights, shots
from rules.modern.battle import Battle
from rules.modern.charts import chance
from rules.modern.commands import FOLLOWERS, activation_for, cannot_activate, followers, prepare, status_of
from rules.modern.fighting import helpless_near
from rules.modern.loot import SMASH_TOTAL, at_hand
from rules.modern.move_options import moves, other_moves
from rules.modern.nerve import cannot_withdraw, casualties
from rules.modern.placing import GANG, places
from rules.modern.state import Fighter, Placing
from rules.modern.tactics import card_name, deck

MOST_OPTIONS = 25
"""In each of a fighter's two menus."""
_PLACES = 10
_PLACES_APART = 3.0
_GROUPS = 4


def waiting(battle: Battle, fighter: Fighter) -> bool:
    state = battle.state
    if state.result or state.question:
        return False
    if state.placing:
        return fighter.id in state.placing.models
    return fighter.side == state.active and cannot_activate(battle, fighter) is None


def next_up(battle: Battle) -> Fighter | None:
    """Who passes when nobody is named: he who is acting, or else the one with least to offer."""
    able = [each for each in battle.fielded(battle.state.active) if waiting(battle, each)]
    return min(able, key=lambda each: each.condition != "down", default=None)


def side_options(battle: Battle) -> list[Option]:
    """The last one hands play over."""
    state, side = battle.state, battle.state.active
    if state.placing:
        done = "Finish deploying" if state.placing.zone == GANG else "Leave it where the bot put it"
        return [Option(NextPhase(), done)]
    fighter, camp = next_up(battle), state.camps[side]
    if fighter is None:
        return []
    if state.activation:
        return [Option(EndTurn(), "End activation")]
    found = [Option(actions.Rest(), "Pass for the rest of the round")]
    if not cannot_withdraw(battle, side):
        found.append(Option(actions.Withdraw(), "Withdraw from the battle"))
    if casualties(battle, side) and not camp.bottled:
        found.append(
            Option(
                actions.GiveWay(),
                "Roll the bottle test after all" if camp.giving_way else "Bottle out this round",
            )
        )
    return [*found, Option(EndTurn(), f"Pass with {fighter.name[:20]}")]


def fighter_options(battle: Battle, fighter: Fighter) -> list[Option]:
    if not waiting(battle, fighter):
        return []
    if battle.state.placing:
        return _placing(battle, battle.state.placing, fighter)
    finish = actions.Finish(fighter.id)
    if fighter.burning:
        return [Option(finish, "Activate: on fire", "Takes a hit, runs at random and tries to put it out")]
    if fighter.broken:
        return [Option(finish, "Activate: run for cover", "The broken can do nothing else")]
    left = activation_for(battle, fighter).actions
    found = [
        *_allowed(battle, fighter, _at_hand(battle, fighter)),
        *fights(battle, fighter),
        *shots(battle, fighter),
        *charges(battle, fighter),
        *moves(battle, fighter),
        *_groups(battle, fighter),
        *_allowed(battle, fighter, _cards(battle, fighter)),
        *_allowed(battle, fighter, _stances(battle, fighter)),
        *other_moves(battle, fighter),
    ]
    main, other = ([each for each in found if each.menu == menu] for menu in ("main", "other"))
    # What is seldom wanted gives way first: another weapon at a farther target.
    other.sort(key=lambda each: isinstance(each.action, actions.Shoot))
    end = Option(finish, "End activation", f"Give up {counted(left, 'action')}", "other")
    return [*main[:MOST_OPTIONS], *other[: MOST_OPTIONS - 1], end]


def _allowed(battle: Battle, fighter: Fighter, options: Iterator[Option]) -> Iterator[Option]:
    for option in options:
        assert isinstance(option.action, actions.Command)
        try:
            prepare(battle, fighter, option.action)
        except RefusalError:
            continue
        yield option


def _two_dice(needs: int) -> float:
    return sum(a + b >= needs for a in range(1, 7) for b in range(1, 7)) / 36 if needs else 0


def _at_hand(battle: Battle, fighter: Fighter) -> Iterator[Option]:
    profile = fighter.profile
    yield Option(actions.StandUp(fighter.id), "Stand up", "1 action")
    for victim in helpless_near(battle, fighter):
        yield Option(
            actions.CoupDeGrace(fighter.id, victim.id), f"Coup de grace on {victim.name}", "1 action, no roll"
        )
    for casket in at_hand(battle, fighter):
        odds = f"1 action · Int test, {_two_dice(profile.intelligence):.0%} · it counts as yours"
        yield Option(actions.Open(fighter.id, casket.id, "bypass"), f"Bypass the lock of {casket.name}", odds)
        odds = f"1 action · {min(6, 7 - SMASH_TOTAL + profile.s) / 6:.0%} · it counts for nobody"
        yield Option(actions.Open(fighter.id, casket.id, "smash"), f"Smash {casket.name} open", odds, "other")
    for index, carried in enumerate(fighter.weapons):
        if carried.dry:
            mode = carried.weapon.modes[carried.dry[0]]
            odds = "no test" if "plentiful" in mode.traits else f"ammo {mode.ammo}+"
            yield Option(
                actions.Reload(fighter.id, index), f"Reload the {carried.weapon.name}", f"1 action · {odds}"
            )


def _stances(battle: Battle, fighter: Fighter) -> Iterator[Option]:
    odds = (
        f"1 action · I {fighter.initiative}+, {float(chance(fighter.initiative)):.0%} · foes may strike first"
    )
    yield Option(actions.Retreat(fighter.id), "Retreat", odds)
    if status_of(battle, fighter) == "active":
        drop = actions.Go(fighter.id, fighter.at, "cover")
        yield Option(drop, "Take cover here", "1 action · go prone: in cover, nobody can target you", "other")
    if activation_for(battle, fighter).actions > 1 and any(guns(fighter)):
        yield Option(actions.Aim(fighter.id), "Aim", "1 action · +1 to hit in this activation", "other")


def _cards(battle: Battle, fighter: Fighter) -> Iterator[Option]:
    for card in battle.state.camps[fighter.side].cards:
        effect = deck(battle)[card].removeprefix(card_name(battle, card)).lstrip(": ")
        detail = f"Free, once: {effect or 'its effect is for the players to settle'}"
        yield Option(
            actions.PlayCard(fighter.id, card), f"Tactic: {card_name(battle, card)}", detail, "other"
        )


def _groups(battle: Battle, fighter: Fighter) -> Iterator[Option]:
    near = followers(battle, fighter)
    sizes = range(min(len(near), FOLLOWERS.get(fighter.rank, 0)), 0, -1)
    for group in [each for size in sizes for each in combinations(near, size)][:_GROUPS]:
        lead = actions.Lead(fighter.id, tuple(each.id for each in group))
        label = f"Group activation with {either([each.name for each in group], 'and')}"
        yield Option(lead, label, "They all act, in any order, before the enemy does", "other")


def _placing(battle: Battle, placing: Placing, model: Fighter) -> list[Option]:
    chosen: list[Point] = []
    apart = _PLACES_APART if placing.anchor is None else 0.6
    for point in places(battle, placing, model):
        taken = [*chosen, *([model.at] if model.present else [])]
        if all(math.dist(point, other) >= apart for other in taken):
            chosen.append(point)
            if len(chosen) == _PLACES:
                break
    found = [
        Option(
            actions.Place(model.id, at), f"Place {battle.terrain.place_name(at)}", battle.square(at), at=at
        )
        for at in chosen
    ]
    if placing.zone == GANG and model.present and len(battle.fielded(model.side)) > 1:
        detail = "D3 reserves arrive in each End phase"
        found.append(Option(actions.HoldBack(model.id), "Hold in reserve", detail, "other"))
    return found
