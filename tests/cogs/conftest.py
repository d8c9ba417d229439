import pytest

from bot.battles import play
from bot.leagues import office
from bot.ui.battle import story
from rules.core.dice import ScriptedDice
from tests.support.league_ui import Club, Mild


@pytest.fixture(autouse=True)
def _no_replay(request, monkeypatch):
    """Drawing one takes a second or two, so only the tests marked ``replay`` do."""
    if not request.node.get_closest_marker("replay"):
        monkeypatch.setattr(story, "draw_replay", lambda scenes: None)


@pytest.fixture
async def club(server, monkeypatch):
    """Sump Cup, in which Ann plays the Ash Dogs and Bob the Bilge Rats."""
    monkeypatch.setattr(office, "SeededDice", Mild)
    club = Club(server)
    await club.create()
    await club.enter(server.ann, "Ash Dogs")
    await club.enter(server.bob, "Bilge Rats")
    return club


@pytest.fixture
def dice(monkeypatch):
    """The faces to come. Rolling with none left is a fault."""
    faces = ScriptedDice(()).left

    class Script(ScriptedDice):
        def __init__(self, seed, position):
            super().__init__(())
            self.left, self.position = faces, position

        def _face(self, sides):
            self.position += 1
            return super()._face(sides)

    monkeypatch.setattr(play, "SeededDice", Script)
    return faces
