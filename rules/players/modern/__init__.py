"""The bot's play in modern Necromunda."""

from rules.players.modern import normal
from rules.players.player import Captain, Levels

CAPTAIN = Captain(
    Levels(easy=normal.NormalPlayer, normal=normal.NormalPlayer, hard=normal.NormalPlayer),
    normal.available,
    normal.next_action,
    "Gangs take turns, a fighter at a time. A green button has the bot activate your next one. "
    "**Play by hand** lets you choose.",
)
