"""How the bot plays Battlefleet Gothic."""

from rules.players.gothic import orders
from rules.players.gothic.normal import NormalPlayer
from rules.players.player import Captain, Levels

CAPTAIN = Captain(
    Levels(easy=NormalPlayer, normal=NormalPlayer, hard=NormalPlayer),
    orders.available,
    orders.next_action,
    "Green buttons order the whole fleet: move, then fire. **Play by hand** takes a ship at a time.",
)
