"""Ambush: the defenders, side 0, are caught in groups by a gang that has had time to hide."""

from rules.classic import tunnels
from rules.classic.battle import Battle
from rules.classic.deployment import deploy
from rules.classic.experience import seize_territory, usual_rewards
from rules.classic.missions import Mission, register, step, then
from rules.classic.openings import in_reserve
from rules.classic.state import SetupStep, Zone
from rules.core.engine import Question, Scenario
from rules.core.geometry import Point, ahead
from rules.core.names import counted, either

RULE = "classic.ambush"
TOGETHER = 2
NEAR_FIRST_GROUP = 4
KEEP_AWAY = 12
_USUAL_GROUP = 3


def _names(battle: Battle, group: list[str]) -> str:
    return either([battle.fighter(member).name for member in group], "and")


@step("ambush/groups")
def _groups(battle: Battle, side: int, answer: str | None) -> Question | None:
    """The player fills one group at a time, and may leave the rest to the bot."""
    groups = battle.state.groups = battle.state.groups or [[]]
    if answer == "next":
        groups.append([])
    elif answer and answer != "auto":
        groups[-1].append(answer)
    taken = {member for group in groups for member in group}
    left = [fighter for fighter in in_reserve(battle, side, infiltrating=False) if fighter.id not in taken]
    if answer != "auto" and len(left) > 1:
        choices = {"auto": "Split the rest for me" if taken else "Split them for me"}
        if len(groups[-1]) > 1:
            choices["next"] = "Start the next group"
        choices |= {fighter.id: fighter.name for fighter in left[: 25 - len(choices)]}
        so_far = f" It has {_names(battle, groups[-1])}." if groups[-1] else ""
        prompt = f"Split your gang into groups of two or more. Who joins group {len(groups)}?{so_far}"
        return Question(side=side, rule=RULE, topic="set-up", prompt=prompt, choices=choices)
    for number, fighter in enumerate(left):
        if len(groups[-1]) >= _USUAL_GROUP and len(left) - number > 1:
            groups.append([])
        groups[-1].append(fighter.id)
    return None


def _together(group: list[str], ideal: Point, text: str) -> dict[str, Zone]:
    beside = f'within {TOGETHER}" of an earlier member of the group'
    return {
        member: Zone(
            rule=RULE, text=beside if n else text, ideal=ideal, near=tuple(group[:n]), radius=TOGETHER
        )
        for n, member in enumerate(group)
    }


@step("ambush/first-group")
def _first_group(battle: Battle, _side: int, _answer: str | None) -> None:
    board = battle.state.board
    centre = Point(board.width / 2, board.depth / 2)
    deploy(battle, _together(battle.state.groups[0], centre, "anywhere, as the first group"))


@step("ambush/ambushers")
def _ambushers(battle: Battle, side: int, _answer: str | None) -> None:
    board, prey = battle.state.board, battle.gang(1 - side)
    centre = next((each.at for each in prey if each.present), Point(board.width / 2, board.depth / 2))
    heading = battle.dice.die(8) * 45
    zones = {
        fighter.id: Zone(
            rule=RULE,
            text=f'in cover or out of sight, {KEEP_AWAY}" or more from the enemy',
            ideal=ahead(centre, heading + (number + 1) // 2 * 16 * (-1) ** number, KEEP_AWAY + 3),
            clear=KEEP_AWAY,
            sight="covered",
            hidden=True,
        )
        for number, fighter in enumerate(in_reserve(battle, side, infiltrating=False))
    }
    battle.log(RULE, f"{battle.state.names[side]} lie in wait.")
    deploy(battle, zones)


@step("ambush/other-groups")
def _other_groups(battle: Battle, side: int, _answer: str | None) -> None:
    first, *others = battle.state.groups
    zones: dict[str, Zone] = {}
    free = 0
    for group in others:
        die, anchor = battle.dice.d6(), battle.fighter(first[0]).at
        where = "anywhere" if die == 6 else f'within {NEAR_FIRST_GROUP}" of the first group'
        battle.log(RULE, f"The group of {_names(battle, group)} rolls {die}: they set up {where}.")
        if die == 6:
            free += 1
            zones |= _together(group, ahead(anchor, 120 * free, 9), where)
        else:
            zone = Zone(rule=RULE, text=where, ideal=anchor, near=tuple(first), radius=NEAR_FIRST_GROUP)
            zones |= dict.fromkeys(group, zone)
    deploy(battle, zones, announce=False)
    then(battle, SetupStep("infiltration"), SetupStep("ambush/first-turn", side))
    battle.state.free_groups = free


@step("ambush/first-turn")
def _first_turn(battle: Battle, side: int, _answer: str | None) -> None:
    state, die = battle.state, battle.dice.d6()
    needs = int(battle.figure(RULE, "first-turn"))
    state.active = side if die + state.free_groups >= needs else 1 - side
    bonus = (
        f", +{state.free_groups} for {counted(state.free_groups, 'free group')}" if state.free_groups else ""
    )
    text = f"{state.names[side]} need {needs}+ to go first: roll {die}{bonus}."
    battle.log(RULE, f"{text} {state.names[state.active]} go first.")


def _rewards(battle: Battle) -> None:
    usual_rewards(battle)
    if battle.figure("classic.seizing-territory", "in-ambush"):
        seize_territory(battle)


STEPS = (
    *tunnels.CHOICES,
    SetupStep("ambush/groups"),
    SetupStep("ambush/first-group"),
    SetupStep("ambush/ambushers", 1),
    SetupStep("ambush/other-groups"),
)

register(
    Mission(
        Scenario(
            id="ambush",
            name="Ambush",
            rule=RULE,
            roles=("Defenders", "Ambushers"),
            forces=("van-saar", "delaque"),
            aims=(
                "Weather the ambush and make them bottle out.",
                "Strike from hiding and make them bottle out.",
            ),
        ),
        STEPS,
        _rewards,
        attacker=1,
    )
)
