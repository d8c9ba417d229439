import pytest

from bot.leagues import office
from tests.support.league_ui import Club, Mild


@pytest.fixture
async def club(server, monkeypatch):
    """Sump Cup, in which Ann plays the Ash Dogs and Bob the Bilge Rats."""
    monkeypatch.setattr(office, "SeededDice", Mild)
    club = Club(server)
    await club.create()
    await club.enter(server.ann, "Ash Dogs")
    await club.enter(server.bob, "Bilge Rats")
    return club
