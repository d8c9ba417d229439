"""What is to happen next to a player who is being waited for, and when. No SQL and no clock."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from bot.post.habits import Habits
from bot.post.times import DAY, HOUR, MINUTE

MOST_REMINDERS = 3
STILL_THERE = 5 * MINUTE
"""How long someone is taken to be watching, after they act or are pinged."""
BEFORE_BED = 30 * MINUTE
TOO_CLOSE = 2 * HOUR
"""A reminder is not sent this soon before a warning."""

Call = Literal["turn", "reminder", "warning"]
Step = Literal["turn", "reminder", "warning", "deadline"]


class Deadline(NamedTuple):
    """A league's limit on each turn."""

    hours: int
    forfeits: bool
    away_days: int
    set_at: int


@dataclass
class Wait:
    """A battle's latest wait for one of its members."""

    battle_id: int
    side: int
    user_id: int
    turn: int | None = None
    since: int = 0
    """When their clock started. It is in the future if play reached them in their quiet hours."""
    left_at: int | None = 0
    """When play left them; None while it waits for them."""
    unread_from: int = 0
    """The first entry of the log since they last acted."""
    harms: dict[str, float] = field(default_factory=dict)
    """How hurt each model was then."""
    seen_at: int = 0
    seen_turn: int | None = None
    """Another ping in this turn is held until ``STILL_THERE`` after ``seen_at``."""
    away_used: int = 0
    """Seconds that their absences have stopped the clock in this battle's earlier waits."""
    told_at: int | None = None
    """When they were last pinged, or acted. None while the turn's own ping is held."""
    reminders: int = 0
    reprieve: int = 0
    """A later deadline, given because the first fell while the bot was stopped."""
    call: Call | Literal[""] = ""
    """What the panel opens with, until they act."""
    owed: bool = False
    """The call has yet to be posted with its ping."""


@dataclass
class Timetable:
    wait: Wait
    habits: Habits
    rule: Deadline | None
    solo: bool
    """Nobody is kept waiting but the bot."""

    @property
    def deadline(self) -> int | None:
        if self.rule is None:
            return None
        start = max(self.wait.since, self.rule.set_at)
        due, allowance = start + self.rule.hours * HOUR, self._allowance
        for spell in self.habits.absences:
            if spell.starts < due:
                pause = min(allowance, max(0, spell.ends - max(spell.starts, start)))
                due, allowance = due + pause, allowance - pause
        return max(due, self.wait.reprieve)

    @property
    def _allowance(self) -> int:
        return max(0, self.rule.away_days * DAY - self.wait.away_used) if self.rule else 0

    def paused(self, now: int) -> int:
        """Seconds for which absence has stopped the clock in this wait."""
        start = max(self.wait.since, self.rule.set_at) if self.rule else now
        return min(self._allowance, self.habits.away_between(start, now))

    def next(self, now: int) -> tuple[int, Step] | None:
        """Of several that are overdue, only the gravest happens."""
        wait, habits, deadline = self.wait, self.habits, self.deadline
        steps: list[tuple[int, Step]] = []
        warning = None
        if self.rule and deadline:
            steps.append((max(now, deadline), "deadline"))
            warning = deadline - min(DAY, self.rule.hours * HOUR // 4)
            if night := habits.quiet_at(warning):
                warning = night.starts - BEFORE_BED
            if habits.pings and (wait.told_at or wait.since) < warning:
                steps.append((max(now, warning), "warning"))
        if habits.pings and wait.told_at is None:
            held = wait.seen_at + STILL_THERE if wait.seen_turn == wait.turn else now
            steps.append((habits.free_from(max(now, held)), "turn"))
        elif habits.pings and habits.remind_hours and wait.reminders < MOST_REMINDERS and not self.solo:
            reminder = habits.free_from(max(now, (wait.told_at or 0) + habits.remind_hours * HOUR))
            if warning is None or reminder < warning - TOO_CLOSE:
                steps.append((reminder, "reminder"))
        return min(steps, key=lambda step: step[0], default=None)

    def ping(self, call: Call, now: int) -> None:
        wait = self.wait
        wait.call, wait.owed, wait.told_at = call, True, now
        wait.seen_at, wait.seen_turn = now, wait.turn
        wait.reminders += call == "reminder"
