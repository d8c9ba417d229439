"""What a battle is to be, read from the words a member typed. These functions block."""

from dataclasses import dataclass, replace
from typing import Any

from rules import games
from rules.core.boards import GENERATED
from rules.core.engine import Game, Scenario, Setup
from rules.core.errors import RefusalError
from rules.core.names import find


@dataclass(frozen=True)
class Terms:
    """As seen by the member who proposes them."""

    scenario: str
    side: int
    force: str
    enemy: str
    board: str | None
    by_hand: bool

    @property
    def game(self) -> Game[Any]:
        return games.scenarios()[self.scenario][0]

    @property
    def played(self) -> Scenario:
        return games.scenarios()[self.scenario][1]

    def setup(self, *, enemy_by_hand: bool = False) -> Setup:
        forces, by_hand = (self.force, self.enemy), (self.by_hand, enemy_by_hand)
        if self.side:
            forces, by_hand = forces[::-1], by_hand[::-1]
        return Setup(self.scenario, forces, self.board, by_hand)

    def objection(self) -> RefusalError | None:
        try:
            self.game.check(self.setup())
        except RefusalError as refusal:
            return refusal
        return None

    def enemies(self) -> dict[str, str]:
        """The forces that the other side could bring: id to description."""
        forces = self.game.forces().items()
        return {force: text for force, text in forces if not replace(self, enemy=force).objection()}


def scenario_named(name: str) -> tuple[Game[Any], Scenario]:
    scenarios = games.scenarios()
    names = [
        (each, scenario.id) for _, scenario in scenarios.values() for each in (scenario.name, scenario.id)
    ]
    return scenarios[find(name, names, "scenario")]


def boards(game: Game[Any]) -> dict[str, str]:
    return {GENERATED: "A new board, made for this battle", **game.boards()}


def read(
    scenario: str,
    side: str | None = None,
    force: str | None = None,
    enemy: str | None = None,
    board: str | None = None,
    by_hand: bool = False,
) -> Terms:
    """With no side named, the member takes the first that suits the forces."""
    game, played = scenario_named(scenario)
    forces = [(each, each) for each in game.forces()]
    own, other = (find(name, forces, "force") if name else None for name in (force, enemy))
    board_names = [(name, board_id) for board_id, title in boards(game).items() for name in (title, board_id)]
    board_id = find(board, board_names, "board") if board else None
    sides = [find(side, zip(played.roles, (0, 1), strict=True), "side")] if side else [0, 1]
    objections = []
    for each in sides:
        terms = Terms(
            played.id, each, own or played.forces[each], other or played.forces[1 - each], board_id, by_hand
        )
        objection = terms.objection()
        if objection is None:
            return terms
        objections.append(objection)
    raise objections[0]
