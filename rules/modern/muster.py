"""Turning rosters into the models of a battle."""

from rules.core.board import Board
from rules.core.engine import NEUTRAL
from rules.core.tags import told_apart
from rules.modern.codex import Beast, Engagement, Recruit
from rules.modern.profiles import CHARACTERISTICS, Profile
from rules.modern.state import BattleState, Camp, Carried, Fighter, Role

_NO_PROFILE = Profile(**dict.fromkeys(CHARACTERISTICS, 0))


def enlist(recruit: Recruit, fighter_id: str, side: int) -> Fighter:
    return Fighter(
        id=fighter_id,
        tag=recruit.name[:2],
        name=recruit.name,
        side=side,
        title=recruit.title,
        rank=recruit.rank,
        key=recruit.key,
        value=recruit.value,
        profile=recruit.profile,
        weapons=[Carried(weapon=each) for each in recruit.weapons],
        gear=list(recruit.gear),
        skills=list(recruit.skills),
        unknown=list(recruit.unknown),
        wounds=recruit.profile.w,
    )


def summon(beast: Beast, beast_id: str, tag: str, name: str = "") -> Fighter:
    return Fighter(
        id=beast_id,
        tag=tag,
        name=name or beast.name,
        side=NEUTRAL,
        role=beast.role,
        profile=beast.profile,
        hide=beast.save,
        weapons=[Carried(weapon=beast.weapon)],
        wounds=beast.profile.w,
    )


def marker(role: Role, marker_id: str, tag: str, name: str) -> Fighter:
    return Fighter(id=marker_id, tag=tag, name=name, side=NEUTRAL, role=role, profile=_NO_PROFILE, wounds=0)


def blank_battle(scenario: str, engagement: Engagement, board: Board) -> BattleState:
    """Both gangs, with nobody on the table yet."""
    first, second = engagement.forces
    twins = first.name == second.name
    fighters = [
        enlist(recruit, f"{'ab'[side]}{number}", side)
        for side, force in enumerate(engagement.forces)
        for number, recruit in enumerate(force.fighters, 1)
    ]
    for fighter, (name, tag) in zip(fighters, told_apart([each.name for each in fighters]), strict=True):
        fighter.name, fighter.tag = name, tag
    return BattleState(
        game="modern",
        scenario=scenario,
        names=(first.name, f"Rival {second.name}" if twins else second.name),
        orders=({}, {}),
        board=board,
        house=engagement.house,
        league_cards=list(engagement.cards),
        camps=(Camp(faction=first.faction, key=first.key), Camp(faction=second.faction, key=second.key)),
        fighters=fighters,
    )
