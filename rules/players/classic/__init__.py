"""How the bot plays classic Necromunda."""

from rules.players.classic import orders
from rules.players.classic.normal import NormalPlayer
from rules.players.player import Captain, Levels

CAPTAIN = Captain(
    Levels(easy=NormalPlayer, normal=NormalPlayer, hard=NormalPlayer),
    orders.available,
    orders.next_action,
    "A green button orders everyone at once. **Play by hand** takes them one at a time.",
)
