"""A den at a real table. The players move and measure; the same rules as on the board do the rest."""

from typing import Literal

from rules.classic.aiming import RAPID_MOVE
from rules.classic.battle import Battle, Sighting
from rules.classic.codex import Recruit
from rules.classic.injuries import lose_wounds
from rules.classic.muster import enlist
from rules.classic.state import BattleState, Fighter
from rules.classic.wounds import mishap
from rules.core.board import Board
from rules.core.data import Record
from rules.core.dice import Dice
from rules.core.errors import RefusalError
from rules.core.events import Event
from rules.core.geometry import Point, inches
from rules.core.names import counted
from rules.spyrer.defences import (
    ASLEEP,
    SLEEPING,
    activate,
    dormant,
    has_ammo,
    new_counter,
    second_alarm,
    sentry_fires,
    wake,
)
from rules.spyrer.home_defence import SPYRERS

DEN_FORMAT = 1
News = Literal["shot", "felled", "recovered", "chosen"]
_BARE = Board(id="table", name="Table")
_APART = 100
"""Nothing is measured here, so no two models may seem to be near each other."""


class Den(Record):
    format: int = DEN_FORMAT
    models: list[Fighter]
    turn: int = 1
    """The attackers' turn."""
    to_wake: int = 0
    """Sleepers that the Spyrer player has yet to choose for an improved alarm."""

    @property
    def spyrers(self) -> list[Fighter]:
        return [model for model in self.models if not model.device]

    @property
    def counters(self) -> list[Fighter]:
        return [model for model in self.models if model.device]

    @property
    def asleep(self) -> list[Fighter]:
        return [spyrer for spyrer in self.spyrers if ASLEEP in spyrer.statuses]


def _referee(den: Den, dice: Dice, *visitors: Fighter) -> Battle:
    state = BattleState(
        game="classic",
        scenario="home-defence",
        names=("Attackers", "Spyrers"),
        orders=({}, {}),
        board=_BARE,
        factions=("", "spyrer"),
        ratings=(0, 0),
        by_hand=(True, True),
        fighters=[*den.models, *visitors],
        turn=2 * den.turn - 1,
        phase="movement",
    )
    return Battle(state, dice)


def set_up(names: list[str], dice: Dice) -> Den:
    """Counters are numbered at random, so that a number says nothing of its owner."""
    den = Den(
        models=[enlist(Recruit(name=name, type="orrus"), f"b{n}", SPYRERS) for n, name in enumerate(names)]
    )
    owners: list[Fighter] = []
    for spyrer in den.spyrers:
        spyrer.statuses[ASLEEP] = SLEEPING
        owners += [spyrer] * dice.d3()
    for number in range(1, len(owners) + 1):
        den.models.append(new_counter(number, owners.pop(dice.pick(range(len(owners))))))
    for place, model in enumerate(den.models, 1):
        model.condition, model.at = "standing", Point(_APART * place, _APART * place**2)
    return den


def _nothing_owed(den: Den) -> None:
    if den.to_wake:
        raise RefusalError("The Spyrer player must first choose whom the improved alarm wakes.")


def _spring(den: Den, battle: Battle, counter: Fighter, cause: str) -> None:
    battle.log("spyrer.defence-counter", f"{counter.name} activates: {cause}.")
    den.to_wake = activate(battle, counter)
    if den.to_wake == len(den.asleep):
        den.to_wake = 0
        for spyrer in den.asleep:
            second_alarm(battle, spyrer)
    if has_ammo(counter):
        battle.log(
            "spyrer.sentry-gun", f"{counter.name} fires at once, if the intruder is in its line of fire."
        )


def approach(den: Den, counter_id: str, dice: Dice) -> list[Event]:
    _nothing_owed(den)
    battle = _referee(den, dice)
    counter = battle.fighter(counter_id)
    if not dormant(counter):
        raise RefusalError(f"{counter.name} has already been activated or destroyed.")
    _spring(den, battle, counter, 'an enemy is within 6"')
    return battle.events


def hit(den: Den, counter_id: str, wounds: int, dice: Dice) -> list[Event]:
    """The attackers have hit a counter or a gun, and it lost so many wounds."""
    _nothing_owed(den)
    battle = _referee(den, dice)
    counter = battle.fighter(counter_id)
    if not (counter.device and counter.present):
        raise RefusalError(f"{counter.name} is not a counter on the table.")
    battle.log("spyrer.defence-counter", f"{counter.name} is hit, and loses {counted(wounds, 'wound')}.")
    if wounds:
        lose_wounds(battle, mishap(counter, "spyrer.defence-counter", 0), wounds)
    if dormant(counter):
        _spring(den, battle, counter, "it was hit")
    return battle.events


def fire_gun(
    den: Den, gun_id: str, target: Fighter, sighting: Sighting, rapid: bool, dice: Dice
) -> list[Event]:
    _nothing_owed(den)
    target.last_distance = RAPID_MOVE if rapid else 0
    battle = _referee(den, dice, target)
    gun = battle.fighter(gun_id)
    if not has_ammo(gun):
        raise RefusalError(f"{gun.name} cannot fire.")
    if not gun.overwatch:
        raise RefusalError(f"{gun.name} has already fired in this turn of the attackers'.")
    if not sentry_fires(battle, gun, target, sighting):
        raise RefusalError(f'{inches(sighting.distance)} is out of range: a sentry gun reaches 24".')
    # The target's real WS and BS were never asked for.
    return [event for event in battle.events if event.rule != "classic.flesh-wound"]


def report(den: Den, spyrer_id: str, news: News, dice: Dice) -> list[Event]:
    """What has befallen a Spyrer at the table."""
    battle = _referee(den, dice)
    spyrer = battle.fighter(spyrer_id)
    if news != "chosen":
        _nothing_owed(den)
    if news not in news_of(den, spyrer):
        raise RefusalError(f"That cannot have happened to {spyrer.name} now.")
    if news == "chosen":
        den.to_wake -= 1
        second_alarm(battle, spyrer)
    elif news == "shot":
        wake(battle, spyrer, ASLEEP, "The shot fails to injure.")
    else:
        spyrer.statuses, spyrer.condition = {}, "down" if news == "felled" else "standing"
        state = "is down or out of action" if news == "felled" else "is back in the fight, awake"
        battle.log("spyrer.home-defence-end", f"{spyrer.name} {state}.")
    return battle.events


def news_of(den: Den, spyrer: Fighter) -> list[News]:
    """What could be reported of him."""
    if ASLEEP in spyrer.statuses:
        return ["chosen"] if den.to_wake else ["shot", "felled"]
    return [] if den.to_wake else ["felled" if spyrer.up else "recovered"]


def next_turn(den: Den, dice: Dice) -> list[Event]:
    _nothing_owed(den)
    den.turn += 1
    for gun in den.counters:
        gun.overwatch = has_ammo(gun)
    battle = _referee(den, dice)
    battle.log("spyrer.sentry-gun", f"Attackers' turn {den.turn}: every gun with ammo is on overwatch again.")
    return battle.events
