"""A den's sleepers, defence counters and sentry guns, apart from any measuring.

The board and table play both run on these functions. One measures; the other is told.
"""

from rules.classic.aiming import line_up
from rules.classic.battle import Battle, Sighting
from rules.classic.checks import Outcomes, roll_over
from rules.classic.codex import Recruit, codex
from rules.classic.muster import arm, enlist
from rules.classic.shooting import fire
from rules.classic.state import Fighter, Status
from rules.core.house import House

ASLEEP = "spyrer.asleep"
COUNTER = "defence-counter"
SPRUNG = "spyrer.defence-table"
TRIGGER_RANGE = 6
SLEEPING = Status(label="asleep", mark="asleep", acts=False, helpless=True)
_RESULTS = {
    "piggy-back": "two systems in one: roll twice more",
    "sentry-gun": "a sentry gun",
    "alarm": "an alarm",
    "malformed": "nothing but goo and wires",
    "improved-alarm": "an improved alarm",
}


def new_counter(number: int, owner: Fighter, house: House | None = None) -> Fighter:
    recruit = Recruit(name=f"Counter {number}", type=COUNTER)
    counter = enlist(recruit, f"c{number}", owner.side, str(number), house)
    counter.owner = owner.id
    return counter


def dormant(fighter: Fighter) -> bool:
    return fighter.kind == COUNTER and fighter.present and SPRUNG not in fighter.used


def has_ammo(fighter: Fighter) -> bool:
    """Whether it is a sentry gun that can still fire."""
    return fighter.kind == COUNTER and fighter.present and any(not gun.lost for gun in fighter.weapons)


def sleepers(battle: Battle) -> list[Fighter]:
    return [fighter for fighter in battle.state.fighters if fighter.up and ASLEEP in fighter.statuses]


def wake(battle: Battle, spyrer: Fighter, rule: str, cause: str, *, reveals: bool = False) -> None:
    """He first acts in the turn after this one. If nobody wakes, only his own side learns who was called."""
    if not (spyrer.up and ASLEEP in spyrer.statuses):
        battle.log(rule, f"{cause} It wakes nobody.", also=[ASLEEP], reveals=reveals)
        text = f"It is tied to {spyrer.name}, who is {'awake already' if spyrer.up else 'past waking'}."
        battle.log(rule, text, private_to=spyrer.side)
        return
    del spyrer.statuses[ASLEEP]
    if battle.own_turn(spyrer):
        spyrer.turn.moved, spyrer.turn.busy = True, "has only just woken"
    text = f"{cause} {spyrer.name} wakes, and can act from the next turn."
    battle.log(rule, text, also=[ASLEEP], reveals=reveals)


def activate(battle: Battle, counter: Fighter) -> int:
    """Roll on the defence table. Returns how many more sleepers its player must now choose to wake."""
    counter.used.append(SPRUNG)
    results = [_roll(battle, counter)]
    if results == ["piggy-back"]:
        results = []
        while len(results) < 2:
            results += [result for result in [_roll(battle, counter, again=True)] if result != "piggy-back"]
    for result in results:
        if result == "sentry-gun":
            counter.weapons.append(arm("boltgun", battle.state.house))
        elif result != "malformed" and counter.owner:
            wake(battle, battle.fighter(counter.owner), SPRUNG, "The alarm sounds.", reveals=True)
    if counter.weapons:
        counter.name = f"Sentry gun{'s' if len(counter.weapons) > 1 else ''} {counter.tag}"
        counter.overwatch = True
    return min(results.count("improved-alarm"), len(sleepers(battle)))


def second_alarm(battle: Battle, spyrer: Fighter) -> None:
    wake(battle, spyrer, SPRUNG, "A second alarm sounds.")


def _roll(battle: Battle, counter: Fighter, *, again: bool = False) -> str:
    total, result = codex(battle.state.house).tables["defence-systems"].roll(battle.dice)
    outcome = "ignored" if again and result == "piggy-back" else _RESULTS[result]
    battle.log(SPRUNG, f"Defence table for {counter.name}: rolls {total}, {outcome}.")
    return result


def destroyed(battle: Battle, counter: Fighter) -> None:
    if counter.owner and roll_over(
        battle,
        "spyrer.defence-counter",
        f"The loss of {counter.name} may wake its owner",
        5,
        Outcomes("It does.", "Nobody stirs."),
    ):
        wake(battle, battle.fighter(counter.owner), "spyrer.defence-counter", "The link snaps.", reveals=True)


def sentry_fires(battle: Battle, gun: Fighter, target: Fighter, sighting: Sighting) -> bool:
    """Fire whatever it has left at a target in its line of fire. False if that is out of range."""
    shots = [
        shot
        for weapon in gun.weapons
        if not weapon.lost and (shot := line_up(battle, gun, weapon, weapon.modes[0], target, sighting))
    ]
    for shot in shots:
        gun.overwatch = False
        if target.present and gun.present:
            fire(battle, shot, "spyrer.sentry-gun")
    return bool(shots)
