"""The Doctor's control boost."""

from dataclasses import dataclass, replace

from rules.classic import hooks
from rules.classic.actions import Special
from rules.classic.aiming import unable
from rules.classic.battle import Battle, gap, within
from rules.classic.profiles import CHARACTERISTICS
from rules.classic.state import EXTRAS, Fighter, Status
from rules.core.data import Record
from rules.core.engine import Option, Question
from rules.core.errors import RefusalError
from rules.core.geometry import inches
from rules.core.names import either

RULE = "cyborgs.control-boost"
RANGE = 8
SERVANTS = ("cyborg", "cyber-beast", "cyber-zombie")
_USEFUL_FIRST = ("ws", "bs", "a", "s", "m", "t", "i", "w", "ld")
_LISTED, _ASKED = 5, 24
"""The servants that the Doctor's menu names, and the others that one question can hold."""


@dataclass(frozen=True)
class Boost(Special):
    servant: str
    """Left blank, his player is asked which of those that the menu does not name."""
    whole_turn: bool = False
    raises: tuple[str, ...] = ()
    """His player is asked for any that are missing."""


class Boosted(Record):
    raised: tuple[str, ...]
    wounds: int | None = None
    """Those that he had before it. A boosted wound is the first to be lost, and heals nothing."""


class Pending(Record):
    """The boost that the Doctor's player is being asked about."""

    order: Boost


EXTRAS.update({"boosted": Boosted, "boosting": Pending})


def cannot_boost(battle: Battle, doctor: Fighter, servant: Fighter, *, whole_turn: bool) -> str | None:
    name, turn = doctor.name, doctor.turn
    if not doctor.has(RULE) or battle.state.phase not in ("charges", "movement", "shooting"):
        return f"{name} cannot give a control boost now."
    if reason := unable(doctor) or turn.busy or ("ran this turn" if turn.pace == "run" else ""):
        return f"{name} {reason} and cannot give a control boost."
    if turn.shots:
        return f"{name} has already fired this turn."
    if whole_turn and (turn.moved or turn.distance):
        return f"Full control takes the whole turn, and {name} has already acted."
    if servant.side != doctor.side or servant.kind not in SERVANTS or not servant.present:
        return f"{servant.name} is not one of {name}'s servants on the table."
    if not within(doctor.at, servant.at, RANGE):
        return f'{servant.name} is {inches(gap(doctor.at, servant.at))} away; a boost reaches {RANGE}".'
    return None


@hooks.COMMAND.add
def _boost(battle: Battle, doctor: Fighter, order: Special) -> bool | None:
    if not isinstance(order, Boost):
        return None
    if not order.servant:
        _ask_whom(battle, doctor, order)
        return True
    servant, raises, wanted = battle.fighter(order.servant), order.raises, 1 + order.whole_turn
    if reason := cannot_boost(battle, doctor, servant, whole_turn=order.whole_turn):
        raise RefusalError(reason)
    if len(set(raises) & CHARACTERISTICS.keys()) != len(raises) or len(raises) > wanted:
        raise RefusalError("A boost raises one characteristic, or two different ones for the whole turn.")
    if len(raises) < wanted:
        _ask(battle, doctor, servant, order)
        return True
    doctor.turn.busy, doctor.turn.walks = f"is boosting {servant.name}", True
    if order.whole_turn:
        doctor.statuses[RULE] = Status(
            label=f"controlling {servant.name}", acts=False, until=battle.state.turn
        )
    servant.extras["boosted"] = Boosted(raised=raises, wounds=servant.wounds)
    servant.profile = servant.profile.plus(dict.fromkeys(raises, 1))
    servant.wounds += "w" in raises and servant.wounds > 0
    now = either([f"{CHARACTERISTICS[key]}{getattr(servant.profile, key)}" for key in raises], "and")
    how = "takes full control of" if order.whole_turn else "boosts"
    battle.log(RULE, f"{doctor.name} {how} {servant.name}: {now} for the rest of the turn.")
    return True


def _in_reach(battle: Battle, doctor: Fighter, *, whole_turn: bool) -> list[Fighter]:
    """Those in a fight come first, and then the most valuable."""
    near = [
        each
        for each in battle.friends(doctor)
        if each.up and not cannot_boost(battle, doctor, each, whole_turn=whole_turn)
    ]
    return sorted(near, key=lambda each: (not each.foes, -each.value))


def _put(battle: Battle, doctor: Fighter, order: Boost, prompt: str, choices: dict[str, str]) -> None:
    doctor.extras["boosting"] = Pending(order=order)
    battle.state.question = Question(
        side=doctor.side, rule=RULE, topic="boost", prompt=prompt, choices={**choices, "cancel": "Cancel"}
    )


def _ask_whom(battle: Battle, doctor: Fighter, order: Boost) -> None:
    others = _in_reach(battle, doctor, whole_turn=order.whole_turn)[_LISTED:][:_ASKED]
    if not others:
        raise RefusalError(f"{doctor.name} can boost nobody else now.")
    _put(battle, doctor, order, f"Whom does {doctor.name} boost?", {each.id: each.name for each in others})


def _ask(battle: Battle, doctor: Fighter, servant: Fighter, order: Boost) -> None:
    choices = {
        key: f"{CHARACTERISTICS[key]} {getattr(servant.profile, key)} to {getattr(servant.profile, key) + 1}"
        for key in _USEFUL_FIRST
        if key not in order.raises
    }
    prompt = f"What {'else ' * len(order.raises)}does {doctor.name} boost in {servant.name}?"
    _put(battle, doctor, order, prompt, choices)


@hooks.ANSWER.add
def _answered(battle: Battle, question: Question, choice: str) -> bool | None:
    if question.topic != "boost":
        return None
    for doctor in battle.gang(question.side):
        pending = doctor.extras.pop("boosting", None)
        if isinstance(pending, Pending) and choice != "cancel":
            order = pending.order
            order = (
                replace(order, raises=(*order.raises, choice))
                if order.servant
                else replace(order, servant=choice)
            )
            _boost(battle, doctor, order)
    return True


@hooks.OPTIONS.add
def _options(battle: Battle, doctor: Fighter) -> list[Option] | None:
    if not doctor.has(RULE):
        return None
    near = _in_reach(battle, doctor, whole_turn=False)
    names = {each.id: each.name for each in near[:_LISTED]} | (
        {"": "another servant"} if near[_LISTED:] else {}
    )
    shooting, idle = battle.state.phase == "shooting", bool(_in_reach(battle, doctor, whole_turn=True))
    found = []
    for key, name in names.items():
        detail = "+1 to a characteristic this turn, in place of a shot"
        found.append(Option(Boost(doctor.id, key), f"Boost {name}", detail, "main" if shooting else "other"))
        if idle:
            detail = "+1 to two characteristics · takes the whole turn"
            found.append(Option(Boost(doctor.id, key, True), f"Full control of {name}", detail, "other"))
    return found


@hooks.START_OF_TURN.add
@hooks.BATTLE_OVER.add
def _wears_off(battle: Battle) -> None:
    for servant in battle.state.fighters:
        if servant.extras and isinstance(boost := servant.extras.pop("boosted", None), Boosted):
            servant.profile = servant.profile.plus(dict.fromkeys(boost.raised, -1))
            servant.wounds = min(servant.wounds, boost.wounds or servant.profile.w)


@hooks.STATUS.add
def _status(_battle: Battle, fighter: Fighter) -> str | None:
    boost = fighter.extras.get("boosted")
    return (
        f"boosted {either([CHARACTERISTICS[key] for key in boost.raised], 'and')}"
        if isinstance(boost, Boosted)
        else None
    )
