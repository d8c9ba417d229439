"""Losses and feats in Battlefleet Gothic."""

from collections.abc import Iterator

from rules.annals.annalist import Annalist, Fate, Feat
from rules.core.names import either
from rules.gothic.state import BattleState, Ship


def _word(ship: Ship) -> str:
    return "destroyed" if ship.lost else "crippled" if ship.crippled else "damaged"


def _harm(ship: Ship) -> float:
    return 1 if ship.lost else 1 - ship.hits / ship.profile.hits


def _fates(state: BattleState) -> dict[str, Fate]:
    return {
        key: Fate(ship.name, ship.side, ship.points, _harm(ship), _word(ship))
        for key, ship in state.ships.items()
    }


def _feats(state: BattleState) -> Iterator[Feat]:
    for ship in state.ships.values():
        beaten = [e for e in state.ships.values() if e.struck_by == ship.id and e.side != ship.side]
        if beaten:
            deeds = either([f"{_word(each)} {each.name}" for each in beaten], "and")
            yield Feat(ship.name, ship.side, sum(each.points * _harm(each) for each in beaten), deeds)


ANNALIST = Annalist(_fates, _feats, lambda state: f"Turn {state.round}")
