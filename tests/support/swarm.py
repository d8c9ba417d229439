"""A Tyranid fleet against an Imperial one, laid out by hand."""

from rules.gothic.state import Task
from rules.gothic.turns import run_agenda
from tests.support.void import Void

FAR = (175, 115)
GUNS = ["hive-prow-pyro-acid", "hive-dorsal-pyro-acid", *["side-pyro-acid"] * 3]
PASS, FAIL = (1, 1), (6, 6)


class Swarm(Void):
    """The Tyranids are side 0. Keywords are their standing orders."""

    def __init__(self, scenario="fleet-engagement", **orders):
        super().__init__(("tyranids", "imperial"), scenario)
        self.state.orders[0].update(orders)

    def hive(self, at, *powers, name="Mother", **fields):
        """A Hive Ship with nothing but pyro-acid."""
        return self.add(0, "hive-ship", at, fittings=[*GUNS, *powers], name=name, **fields)

    def enemy(self, at=FAR, heading=None, kind="lunar", **fields):
        return self.add(1, kind, at, heading, **fields)

    def begin_turn(self, *faces):
        """The Tyranids' next turn opens: its synapse tests, and then its instinctive moves."""
        state = self.state
        state.turn, state.active, state.agenda = state.turn + state.turn % 2, 0, [Task("begin-turn")]
        return self.run(run_agenda, dice=faces)

    def controlled(self, *ships):
        """As if each had passed its test."""
        for ship in ships:
            self.unit(ship).turn.commanded = "tyranids.synapse"

    def on_instinct(self, ship):
        return bool(self.unit(ship).turn.automatic)


def rolling(total):
    """Two dice that make it."""
    return total // 2, total - total // 2
