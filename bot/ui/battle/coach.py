"""The lessons of the guided first battle. Each follows from how the battle stands, so none is stored."""

from rules.classic.scenarios.first_blood import ID as TUTORIAL
from rules.classic.state import BattleState
from rules.core.engine import State

__all__ = ["TUTORIAL", "in_menu", "on_panel"]

_OPEN = (
    "The map",
    "Your three fighters are the round counters, marked with the start of their names. "
    "Press **Play by hand** for a menu that only you can see.",
)
_MOVE = (
    "Moving",
    "The numbered pins are good places for this fighter. Open **Orders for…** and pick one. "
    "Whoever runs cannot shoot this turn, and **Undo** is free until dice are rolled.",
)
_MOVED = ("Moving", "Everyone has moved. Press **To shooting**.")
_SHOOT = (
    "Shooting",
    "Now **Orders for…** lists the targets in sight, with the odds. Pick one, and the bot rolls. "
    "When nobody is left to shoot, press **End turn**.",
)
_GROUPS = (
    "The quick way",
    "The other side has played, and **Why?** under its report explains every roll. "
    "This turn, try the green buttons: each gives an order to your whole crew. Then press **End turn**.",
)
_FINISH = (
    "On your own",
    "Finish them any way you like. A gang with a quarter of its fighters down must test to stay. "
    "`/battle move` and `/battle shoot` are quicker once you know the map.",
)
_TITLES = list(dict.fromkeys(title for title, _ in (_OPEN, _MOVE, _SHOOT, _GROUPS, _FINISH)))
_AFTER = (
    "🎓 That is all it takes. `/battle solo` has full battles in three games, and `/league solo` a campaign."
)


def _lesson(title: str, text: str) -> str:
    return f"🎓 **{_TITLES.index(title) + 1} of {len(_TITLES)}: {title}.** {text}"


def on_panel(state: State) -> str:
    """Empty in any other battle."""
    if not isinstance(state, BattleState) or state.scenario != TUTORIAL or not state.turn:
        return ""
    return _AFTER if state.result else _lesson(*{1: _OPEN, 2: _GROUPS}.get(state.round, _FINISH))


def in_menu(state: State, *, anyone_waiting: bool) -> str:
    if not isinstance(state, BattleState) or state.scenario != TUTORIAL or state.round != 1 or not state.turn:
        return ""
    return _lesson(*(_SHOOT if state.phase == "shooting" else _MOVE if anyone_waiting else _MOVED))
