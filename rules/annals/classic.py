"""Losses and feats in classic Necromunda."""

from collections.abc import Iterator

from rules.annals.annalist import DOWN, Annalist, Fate, Feat
from rules.classic.state import BattleState
from rules.core.names import counted, either

_HARM = {"out": (1, "out of action"), "down": (DOWN, "down")}


def _fates(state: BattleState) -> dict[str, Fate]:
    return {
        each.id: Fate(each.name, each.side, each.value, *_HARM.get(each.condition, (0, "")))
        for each in state.fighters
        if not each.device
    }


def _feats(state: BattleState) -> Iterator[Feat]:
    for fighter in (each for each in state.fighters if not each.device):
        felled = [e.name for e in state.fighters if e.taken_out_by == fighter.id and e.side != fighter.side]
        deeds = counted(fighter.wounding_hits, "wounding hit")
        if felled:
            deeds += f", putting {either(felled, 'and')} out of action"
        yield Feat(fighter.name, fighter.side, fighter.wounding_hits + len(felled), deeds)


ANNALIST = Annalist(_fates, _feats, lambda state: f"Round {state.round}")
