"""The experience that a battle earns."""

from collections.abc import Callable, Iterable

from rules.classic import hooks
from rules.classic.battle import Battle
from rules.classic.state import Award, Fighter
from rules.core.names import counted, either

WOUNDING_HIT = 5
WINNING_LEADER = 10


def _leader(battle: Battle, side: int) -> tuple[Fighter | None, list[str]]:
    gang = battle.gang(side)
    if stand_in := hooks.STAND_IN_LEADER.first(battle, side):
        earners = [fighter for fighter in gang if not hooks.NO_EXPERIENCE.first(fighter)]
        return max(earners, key=lambda fighter: fighter.profile.ld, default=None), [stand_in]
    return next((fighter for fighter in gang if fighter.leader), None), []


def itemised(awards: Iterable[Award]) -> str:
    return ", ".join(f"{each.points} for {each.reason}" for each in awards)


def award(
    battle: Battle,
    side: int,
    rule: str = "classic.experience",
    dice: int = 1,
    times: int = 1,
    feats: Callable[[Fighter], Iterable[Award]] = lambda _fighter: (),
) -> None:
    """``dice`` are rolled for surviving. ``times`` multiplies that and the wounding hits."""
    result = battle.state.result
    leader, also = _leader(battle, side) if result and result.winner == side else (None, [])
    doubled = f" x{times}" if times > 1 else ""
    barred: dict[str, list[str]] = {}
    for fighter in battle.gang(side):
        if bar := hooks.NO_EXPERIENCE.first(fighter):
            barred.setdefault(bar, []).append(fighter.name)
            continue
        surviving = f"surviving ({dice if dice > 1 else ''}D6{doubled})"
        awards = [Award(battle.dice.total(dice) * times, surviving)]
        if fighter.wounding_hits:
            hits = counted(fighter.wounding_hits, "wounding hit") + doubled
            awards.append(Award(WOUNDING_HIT * fighter.wounding_hits * times, hits))
        awards += [feat for feat in feats(fighter) if feat.points]
        if fighter is leader:
            awards.append(Award(WINNING_LEADER, "leading the winners"))
        fighter.experience = awards
        why = f": {itemised(awards)}" if awards[1:] else f" for {surviving}"
        who = fighter.name + ", if alive," * (fighter.condition == "out")
        text = f"{who} earns {sum(each.points for each in awards)} XP{why}."
        battle.log(rule, text, also=also if fighter is leader else [])
    for bar, names in barred.items():
        battle.log(bar, f"{either(names, 'and')} {'gain' if names[1:] else 'gains'} no experience.")


def usual_rewards(battle: Battle) -> None:
    for side in (0, 1):
        award(battle, side)


def seize_territory(battle: Battle) -> None:
    state, rule = battle.state, "classic.seizing-territory"
    winner = state.result.winner if state.result else None
    if winner is None:
        return
    own, enemy = (sum(each.condition == "out" for each in battle.gang(side)) for side in (winner, 1 - winner))
    if enemy >= max(battle.figure(rule, "least"), battle.figure(rule, "ratio") * own):
        state.spoils.seizes = winner
        battle.log(rule, f"{state.names[winner]} put {enemy} out of action for {own}, and take a territory.")
