"""How the bot plays classic Necromunda."""

from rules.players.classic import orders
from rules.players.classic.easy import EasyPlayer
from rules.players.classic.hard import HardPlayer
from rules.players.classic.normal import NormalPlayer
from rules.players.player import Captain, Levels

CAPTAIN = Captain(
    Levels(easy=EasyPlayer, normal=NormalPlayer, hard=HardPlayer),
    orders.available,
    orders.next_action,
    "A green button orders everyone at once. **Play by hand** takes them one at a time.",
)
