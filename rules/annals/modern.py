"""Losses and feats in modern Necromunda."""

from collections.abc import Iterator

from rules.annals.annalist import DOWN, Annalist, Fate, Feat
from rules.core.names import either
from rules.modern.state import BattleState

_HARM = {"out": (1, "out of action"), "down": (DOWN, "seriously injured"), "fled": (1, "fled")}


def _fates(state: BattleState) -> dict[str, Fate]:
    return {
        each.id: Fate(each.name, each.side, each.value, *_HARM.get(each.condition, (0, "")))
        for each in state.fighters
    }


def _feats(state: BattleState) -> Iterator[Feat]:
    for fighter in state.fighters:
        victims = (each for each in (*state.fighters, *state.others) if each.side != fighter.side)
        felled = [each.name for each in victims if each.felled_by == fighter.id]
        deeds = f"{fighter.xp} XP" + (f", putting {either(felled, 'and')} out of action" if felled else "")
        yield Feat(fighter.name, fighter.side, fighter.xp, deeds)


ANNALIST = Annalist(_fates, _feats, lambda state: f"Round {state.turn}", by_turns=False)
