"""Tyranid fleets at real tables."""

from bot.table_games import Kept, TableGames
from rules.tyranids.table import Swarm

KeptSwarm = Kept[Swarm]
SWARMS = TableGames("swarm", Swarm, "/tyranids table", "the player who set it up")
