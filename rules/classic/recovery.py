"""Getting back into the fight: escapes at the start of a turn, and the recovery phase at its end."""

from rules.classic import hooks
from rules.classic.aftermath import settle
from rules.classic.battle import Battle, within
from rules.classic.checks import Outcomes, held, initiative_test
from rules.classic.clouds import clear_lungs
from rules.classic.injuries import lose_wounds, roll_recovery
from rules.classic.nerve import rally
from rules.classic.state import Fighter
from rules.classic.wounds import mishap

HELP_RANGE = 2
WEB_ESCAPE = 9


def struggle(battle: Battle, fighter: Fighter) -> None:
    if "classic.web" not in fighter.statuses or not fighter.up:
        return
    die, strength = battle.dice.d6(), fighter.profile.s
    free = die + strength >= WEB_ESCAPE
    battle.log(
        "classic.web",
        f"{fighter.name} strains at the web: needs {WEB_ESCAPE} on D6 + S{strength}, rolls {die}. "
        f"{'Free.' if free else 'It tightens, and costs a wound.'}",
    )
    if free:
        del fighter.statuses["classic.web"]
    else:
        lose_wounds(battle, mishap(fighter, "classic.web", 0), 1)


def helper_near(battle: Battle, fighter: Fighter, distance: float) -> bool:
    return any(
        friend.alert
        and not friend.broken
        and friend.kind != "juve"
        and within(friend.at, fighter.at, distance)
        for friend in battle.friends(fighter)
    )


def escape_pinning(battle: Battle, fighter: Fighter) -> None:
    if fighter.condition != "pinned":
        return
    fighter.turn.began_pinned = True
    helped = helper_near(battle, fighter, HELP_RANGE)
    alone = hooks.ESCAPES_ALONE.first(fighter) or (None if helped else hooks.HELPED_UP.first(battle, fighter))
    if (
        fighter.alert
        and (helped or alone or fighter.leader)
        and initiative_test(
            battle,
            fighter,
            "classic.escaping-pinning",
            f"{fighter.name} tries to get up",
            Outcomes("Up.", "Still pinned."),
            reroll=held(fighter, "classic.nerves-of-steel"),
            also=[alone] if alone else [],
        )
    ):
        fighter.condition = "standing"


def recover(battle: Battle) -> None:
    state = battle.state
    gang = battle.gang(state.active)
    for fighter in [fighter for fighter in gang if fighter.condition == "down"]:
        if fighter.condition == "down":
            roll_recovery(battle, fighter)
            settle(battle)
    for fighter in gang:
        if fighter.condition == "pinned" and fighter.turn.began_pinned:
            fighter.condition = "standing"
            battle.log("classic.pinning", f"{fighter.name} stands up.")
        if fighter.present:
            clear_lungs(battle, fighter)
            rally(battle, fighter)
    for fighter in state.fighters:
        for rule, status in list(fighter.statuses.items()):
            if status.until is not None and status.until <= state.turn:
                del fighter.statuses[rule]
                battle.log(rule, f"{fighter.name} is no longer {status.label}.")
    state.clouds = [cloud for cloud in state.clouds if not cloud.fading]
