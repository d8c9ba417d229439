"""A fighter's activation: what each command costs, whether he may give it, and carrying it out.

``prepare`` refuses or returns a deed, and changes nothing, so the menus use it too.
"""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from rules.core.checks import Outcomes
from rules.core.errors import RefusalError
from rules.core.geometry import compass, inches
from rules.core.measure import gap, within
from rules.core.names import counted, either
from rules.modern import actions
from rules.modern.agenda import task
from rules.modern.aiming import Shot, aim, distraction
from rules.modern.ammo import cannot_reload, reload
from rules.modern.battle import Battle
from rules.modern.burning import burn
from rules.modern.charging import LONGEST_ROLL, charge, pace, plan_charge
from rules.modern.checks import check
from rules.modern.fighting import coup_de_grace, fight, helpless_near, in_reach, reach_to, retreat
from rules.modern.grips import grips
from rules.modern.loot import at_hand, open_casket
from rules.modern.missions import mission_of
from rules.modern.movement import move, plan_move, waylaid
from rules.modern.shooting import fire
from rules.modern.state import ACTIONS, Activation, Fighter, Task
from rules.modern.tactics import BY_THEMSELVES, card_name, reveal

GROUP_RANGE = 3
FOLLOWERS = {"leader": 2, "champion": 1}
SPREAD_RANGE = 3
_STATUSES = {"active": "standing and not engaged", "down": "seriously injured"}


class Deed(NamedTuple):
    name: str
    actions: int
    do: Callable[[], object]
    once: bool = False
    """It is a Basic action."""


def status_of(battle: Battle, fighter: Fighter) -> str:
    """``active``, ``engaged``, ``pinned`` or ``down``."""
    if fighter.condition != "standing":
        return fighter.condition
    return "engaged" if battle.foes(fighter) else "active"


def cannot_activate(battle: Battle, fighter: Fighter) -> str | None:
    state = battle.state
    if state.placing or state.phase != "action":
        return "Finish placing first."
    if state.activation:
        other = battle.fighter(state.activation.fighter)
        return (
            None
            if other is fighter
            else f"{other.name} is part-way through an activation. Finish that first."
        )
    if not fighter.present:
        return f"{fighter.name} is not on the table."
    if not fighter.ready:
        return f"{fighter.name} is not Ready, and acts next round."
    if state.group and fighter.id not in state.group:
        return f"The group acts first: {either([battle.fighter(each).name for each in state.group], 'and')}."
    return None


def activation_for(battle: Battle, fighter: Fighter) -> Activation:
    """His own, or the one that he would begin."""
    return battle.activation_of(fighter) or Activation(fighter=fighter.id)


def _begin(battle: Battle, fighter: Fighter) -> Activation:
    state = battle.state
    if state.activation is None:
        state.activation = Activation(fighter=fighter.id)
        fighter.ready = fighter.blind = fighter.scrambled = False
        state.camps[fighter.side].begun = True
    return state.activation


def pass_with(battle: Battle, fighter: Fighter) -> None:
    """End his activation, after whatever he has no choice about."""
    fresh = battle.state.activation is None
    activation = _begin(battle, fighter)
    activation.actions = 0
    if not fresh:
        battle.log("modern.activations", f"{fighter.name} does no more.")
    elif fighter.burning:
        burn(battle, fighter)
    elif fighter.broken:
        mission_of(battle).around_action(battle, fighter)
        battle.then("panic", who=fighter.id)
        battle.then("after-action", who=fighter.id)
    else:
        battle.log("modern.activations", f"{fighter.name} {'lies still' if fighter.prone else 'waits'}.")


def perform(battle: Battle, fighter: Fighter, command: actions.Command) -> None:
    if reason := cannot_activate(battle, fighter):
        raise RefusalError(reason)
    if isinstance(command, actions.Finish):
        pass_with(battle, fighter)
        return
    if isinstance(command, actions.Lead):
        _lead(battle, fighter, command)
        return
    deed = prepare(battle, fighter, command)
    activation = _begin(battle, fighter)
    if deed.actions and waylaid(battle, fighter):
        # What he was about to do may no longer be possible, so the action is his to choose again.
        return
    activation.actions -= deed.actions
    activation.done += [deed.name] * deed.once
    deed.do()
    if deed.actions:
        battle.then("after-action", who=fighter.id)


@task("after-action")
def _after_action(battle: Battle, job: Task) -> None:
    fighter = battle.fighter(job.who)
    if fighter.present:
        mission_of(battle).around_action(battle, fighter)


def followers(battle: Battle, fighter: Fighter) -> list[Fighter]:
    """Those whom he could bring into a group activation."""
    state = battle.state
    if state.activation or state.group or fighter.rank not in FOLLOWERS:
        return []
    if fighter.broken or fighter.burning or fighter.condition == "down":
        return []
    return [each for each in battle.friends(fighter, GROUP_RANGE) if each.ready]


def _lead(battle: Battle, fighter: Fighter, command: actions.Lead) -> None:
    near = {each.id: each.name for each in followers(battle, fighter)}
    named = list(dict.fromkeys(command.followers))
    if not named or not set(named) <= near.keys() or len(named) > FOLLOWERS[fighter.rank]:
        raise RefusalError(
            f'A Leader can bring two Ready friends within {GROUP_RANGE}" into a group activation, '
            "and a Champion one, before anyone in it has acted."
        )
    battle.state.group = [fighter.id, *named]
    text = f"{fighter.name} leads {either([near[each] for each in named], 'and')} in a group activation."
    battle.log("modern.group-activation", text)


def prepare(battle: Battle, fighter: Fighter, command: actions.Command) -> Deed:
    activation = activation_for(battle, fighter)
    if fighter.burning or fighter.broken:
        plight = "on fire" if fighter.burning else "broken, and can only run for cover"
        raise RefusalError(f"{fighter.name} is {plight}. End the activation to play that out.")
    deed = _deed(battle, fighter, command, activation)
    if deed.once and deed.name in activation.done:
        raise RefusalError(f"{fighter.name} can {deed.name} only once in an activation.")
    if deed.actions > activation.actions:
        left = counted(activation.actions, "action")
        raise RefusalError(
            f"That takes {counted(deed.actions, 'action')}, and {fighter.name} has {left} left."
        )
    return deed


def _must_be(battle: Battle, fighter: Fighter, deed: str, *statuses: str) -> None:
    status = status_of(battle, fighter)
    if status not in statuses:
        wanted = either([_STATUSES.get(each, each) for each in statuses])
        raise RefusalError(
            f"{fighter.name} is {_STATUSES.get(status, status)}, and must be {wanted} to {deed}."
        )


def _deed(battle: Battle, fighter: Fighter, command: actions.Command, activation: Activation) -> Deed:
    match command:
        case actions.Go():
            statuses = ("pinned", "down") if command.pace == "crawl" else ("active",)
            _must_be(battle, fighter, "crawl" if command.pace == "crawl" else "move", *statuses)
            steps = plan_move(battle, fighter, command)
            cost = ACTIONS if command.pace in ("double", "crawl") else 1
            return Deed(
                "take cover", cost, lambda: move(battle, fighter, command, steps), command.pace == "cover"
            )
        case actions.Face():
            _must_be(battle, fighter, "turn", "active", "engaged")
            if {"shoot", "fight"} & set(activation.done):
                raise RefusalError(f"{fighter.name} has attacked, and can turn again only by moving.")
            return Deed("turn", 0, lambda: _face(battle, fighter, command.facing))
        case actions.StandUp():
            _must_be(battle, fighter, "stand up", "pinned")
            return Deed("stand up", 1, lambda: _stand_up(battle, fighter), once=True)
        case actions.Aim():
            _must_be(battle, fighter, "aim", "active")
            return Deed("aim", 1, lambda: battle.log("modern.aim", f"{fighter.name} takes aim."), once=True)
        case actions.Shoot():
            return _shooting(battle, fighter, command, activation)
        case actions.Reload():
            _must_be(battle, fighter, "reload", "active", "pinned")
            carried = fighter.weapons[command.weapon]
            if reason := cannot_reload(battle, fighter, carried):
                raise RefusalError(reason)
            return Deed("reload", 1, lambda: reload(battle, fighter, carried))
        case actions.Charge():
            return _charging(battle, fighter, command)
        case actions.Fight():
            return _fighting(battle, fighter, command)
        case actions.Retreat():
            _must_be(battle, fighter, "retreat", "engaged")
            return Deed("retreat", 1, lambda: retreat(battle, fighter), once=True)
        case actions.CoupDeGrace():
            _must_be(battle, fighter, "give a coup de grace", "active")
            victim = _target(battle, fighter, command.target)
            if not any(each is victim for each in helpless_near(battle, fighter)):
                raise RefusalError('A coup de grace is for a seriously injured enemy within 1".')
            return Deed("coup de grace", 1, lambda: coup_de_grace(battle, fighter, victim))
        case actions.Open():
            _must_be(battle, fighter, "open a casket", "active")
            casket = battle.fighter(command.casket)
            if not any(each is casket for each in at_hand(battle, fighter)):
                raise RefusalError(f'{fighter.name} must be within 1" of a casket that is still shut.')
            name = f"{command.how} a casket"
            return Deed(name, 1, lambda: open_casket(battle, fighter, casket, command.how), once=True)
        case actions.PlayCard():
            return _card(battle, fighter, command.card)
    raise RefusalError(f"{fighter.name} cannot do that now.")


def _face(battle: Battle, fighter: Fighter, facing: float) -> None:
    fighter.facing = facing
    battle.log("modern.turning", f"{fighter.name} turns to face {compass(facing)}.")


def _stand_up(battle: Battle, fighter: Fighter) -> None:
    fighter.condition = "standing"
    battle.look_around(fighter)
    battle.log("modern.stand-up", f"{fighter.name} stands up.")
    if "spring-up" in fighter.skills and (activation := battle.activation_of(fighter)):
        outcomes = Outcomes("It takes no action.", "It takes an action.")
        activation.actions += check(battle, fighter, "i", "modern.spring-up", "Spring Up", outcomes)


def _target(battle: Battle, fighter: Fighter, target_id: str) -> Fighter:
    target = battle.fighter(target_id)
    if not target.present:
        raise RefusalError(f"{target.name} is not on the table.")
    if target.side == fighter.side or target.role in ("casket", "ammo cache"):
        raise RefusalError(f"{target.name} is not an enemy.")
    if reason := distraction(battle, fighter, target):
        raise RefusalError(reason)
    return target


def _aimed(battle: Battle, fighter: Fighter, command: actions.Shoot, target: str | None = None) -> Shot:
    carried = fighter.weapons[command.weapon]
    mode = carried.weapon.modes[command.mode]
    if not mode.shoots or not fighter.profile.bs:
        raise RefusalError(f"{fighter.name} cannot fire the {carried.weapon.name}.")
    if not carried.loaded(command.mode):
        raise RefusalError(f"{fighter.name}'s {carried.weapon.name} is out of ammo.")
    aimed_at = target or command.target
    mark = _target(battle, fighter, aimed_at) if isinstance(aimed_at, str) else aimed_at
    if (
        not isinstance(mark, Fighter)
        and "smoke" not in mode.traits
        and (why := distraction(battle, fighter, None))
    ):
        raise RefusalError(why)
    shot = aim(battle, fighter, carried, command.mode, mark)
    if isinstance(shot, str):
        raise RefusalError(shot)
    return shot


def shots_of(battle: Battle, fighter: Fighter, command: actions.Shoot) -> list[Shot]:
    shots = [_aimed(battle, fighter, command)]
    if command.twin is not None:
        shots.append(_aimed(battle, fighter, replace(command, weapon=command.twin, mode=0)))
        if command.twin == command.weapon or any("sidearm" not in each.mode.traits for each in shots):
            raise RefusalError("Only two sidearms can be fired together.")
    return shots


def _shooting(battle: Battle, fighter: Fighter, command: actions.Shoot, activation: Activation) -> Deed:
    _must_be(
        battle, fighter, "aim" if command.aim else "shoot", "active", *([] if command.aim else ["pinned"])
    )
    shot = shots_of(battle, fighter, command)[0]
    if command.aim and "aim" in activation.done:
        raise RefusalError(f"{fighter.name} has already aimed.")
    if (command.spread or (command.dice or 0) > 1) and not shot.mode.rapid:
        raise RefusalError(f"The {shot.carried.weapon.name} has no Rapid Fire.")
    for other in (_aimed(battle, fighter, command, each) for each in command.spread):
        if other.target and (not within(other.at, shot.at, SPREAD_RANGE) or other.needs > shot.needs):
            raise RefusalError(
                f'Hits can be spread only within {SPREAD_RANGE}" of the target, to those who are no harder '
                f"to hit. {other.target.name} is {inches(gap(other.at, shot.at))} from it, "
                f"and needs {other.needs}+."
            )
    slow = "unwieldy" in shot.mode.traits or fighter.condition == "pinned"
    fast = "fast-shot" in fighter.skills and not slow

    def do() -> None:
        own = activation_for(battle, fighter)
        if command.aim:
            own.done.append("aim")
            battle.log("modern.aim", f"{fighter.name} takes aim.")
        if fast and "shoot" in own.done:
            battle.log("modern.fast-shot", f"{fighter.name} is a Fast Shot, and fires again.")
        own.done += ["shoot"] * fast
        fire(
            battle,
            shots_of(battle, fighter, command),
            [battle.fighter(each) for each in command.spread],
            command.dice,
        )

    return Deed("shoot", (ACTIONS if slow else 1) + command.aim, do, once=not fast)


def _charging(battle: Battle, fighter: Fighter, command: actions.Charge) -> Deed:
    _must_be(battle, fighter, "charge", "active")
    target = _target(battle, fighter, command.target)
    run = plan_charge(battle, fighter, target, command.way) if target.role != "frag trap" else None
    if run is None:
        raise RefusalError(
            f"{fighter.name} cannot reach {target.name}, who is {inches(gap(fighter.at, target.at))} "
            f'away in a straight line. The longest charge is {pace(fighter) + LONGEST_ROLL}".'
        )
    return Deed("fight", ACTIONS, lambda: charge(battle, fighter, target, run, command.grip), once=True)


def _fighting(battle: Battle, fighter: Fighter, command: actions.Fight) -> Deed:
    _must_be(battle, fighter, "fight", "engaged", "active")
    targets = [_target(battle, fighter, each) for each in dict.fromkeys(command.targets)]
    reached = in_reach(battle, fighter)
    for target in targets:
        if not any(each is target for each in reached):
            raise RefusalError(f"{fighter.name} is not engaged with {target.name}.")
    if not targets:
        raise RefusalError("Say whom to fight.")
    choices = grips(fighter, max(reach_to(fighter, each) for each in targets))
    if command.grip is not None and sorted(command.grip) not in map(sorted, choices):
        raise RefusalError(
            "A fighter uses up to two melee weapons or loaded sidearms, or one Unwieldy weapon."
        )
    return Deed("fight", 1, lambda: fight(battle, fighter, targets, command.grip), once=True)


def _card(battle: Battle, fighter: Fighter, card: str) -> Deed:
    if card not in battle.state.camps[fighter.side].cards:
        raise RefusalError("You do not hold that card.")
    caskets = at_hand(battle, fighter)
    hindrances = {
        **dict.fromkeys(BY_THEMSELVES, "plays itself when its moment comes"),
        "spare-clip": ""
        if any(each.dry for each in fighter.weapons)
        else "needs a weapon that is out of ammo",
        "on-your-feet": "" if fighter.condition == "pinned" else "needs a pinned fighter",
        "skeleton-key": ""
        if caskets and battle.is_active(fighter)
        else 'needs an active fighter within 1" of a casket',
    }
    if hindrance := hindrances.get(card):
        raise RefusalError(f"{card_name(battle, card)} {hindrance}.")

    def do() -> None:
        reveal(battle, fighter.side, card)
        activation = activation_for(battle, fighter)
        activation.actions += card == "second-wind"
        activation.to_hit += card == "steady-hands"
        if card == "spare-clip":
            for carried in fighter.weapons:
                carried.dry = []
        elif card == "on-your-feet":
            fighter.condition = "standing"
            battle.look_around(fighter)
        elif card == "skeleton-key":
            open_casket(battle, fighter, caskets[0], "key")

    return Deed("play a card", 0, do)
