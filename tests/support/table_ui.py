"""Using the panel of a game at a real table."""

from collections import deque

from bot import table_games
from rules.core.dice import SeededDice
from tests.support.battle_ui import Phone, labels, menu_of


def loaded_dice(monkeypatch):
    """A fixture's body: the faces that a table game's dice will show, all of which must be used."""
    faces = deque()

    class Loaded(SeededDice):
        def _face(self, sides):
            self.position += 1
            return faces.popleft()

    monkeypatch.setattr(table_games, "SeededDice", Loaded)
    yield faces
    assert not faces


class Table(Phone):
    @property
    def sheet(self):
        """The latest panel."""
        return [message for message in self.public() if "Pack up" in labels(message)][-1]

    @property
    def report(self):
        return self.public()[-2].content

    def offered(self, verb):
        menu = menu_of(self.sheet, verb)
        return {option.label: option.value for option in menu.options} if menu else {}

    async def choose(self, verb, label):
        custom_id = menu_of(self.sheet, verb).custom_id
        return await self.member.select(self.sheet, [self.offered(verb)[label]], custom_id=custom_id)

    async def describe(self, verb, label, **answers):
        return await self.member.submit_modal(await self.choose(verb, label), answers)
