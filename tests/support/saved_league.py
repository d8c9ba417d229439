"""Any game's rosters in a league, saved and loaded again before every answer."""

from rules.core.campaign import Office
from rules.core.dice import SeededDice
from tests.support.league import Loaded


class SavedLeague:
    rules = None
    """The game's campaign."""

    def __init__(self, seed=None, house=None):
        self.office = Office({}, SeededDice(seed) if seed else Loaded(), house or {})

    def roll(self, *faces):
        assert not self.office.dice.left, f"{list(self.office.dice.left)} were never rolled"
        self.office.dice.left += faces

    @property
    def log(self):
        return "\n".join(note.event.text for note in self.office.notes)

    def set(self, key, typed):
        self.office.house = self.rules.change_setting(self.office.house, key, str(typed))

    def node(self, roster, *path):
        node = self.rules.menu(self.office, roster)
        for name in path:
            node = node.named(name)
        return node

    def do(self, roster, *path, typed=""):
        self.node(roster, *path).do(typed)

    def restart(self, *matches):
        for record in (*self.office.rosters.values(), *matches):
            record.__dict__.update(type(record).model_validate_json(record.model_dump_json()).__dict__)

    def answer(self, roster, *picks):
        self.restart()
        self.rules.answer(self.office, roster, picks)

    def reply(self, match, *picks):
        self.restart(match)
        self.rules.answer_match(self.office, match, picks)

    def settle(self, *rosters):
        for roster in rosters:
            while roster.prompt:
                self.answer(roster, *roster.prompt.default())
