"""The bot's play in modern Necromunda."""

from rules.players.modern import normal
from rules.players.modern.easy import EasyPlayer
from rules.players.modern.hard import HardPlayer
from rules.players.player import Captain, Levels

CAPTAIN = Captain(
    Levels(easy=EasyPlayer, normal=normal.NormalPlayer, hard=HardPlayer),
    normal.available,
    normal.next_action,
    "Gangs take turns, a fighter at a time. A green button has the bot activate your next one. "
    "**Play by hand** lets you choose.",
)
