"""How the bot plays Battlefleet Gothic."""

from rules.players.gothic import orders
from rules.players.gothic.easy import EasyPlayer
from rules.players.gothic.hard import HardPlayer
from rules.players.gothic.normal import NormalPlayer
from rules.players.player import Captain, Levels

CAPTAIN = Captain(
    Levels(easy=EasyPlayer, normal=NormalPlayer, hard=HardPlayer),
    orders.available,
    orders.next_action,
    "Green buttons order the whole fleet: move, then fire. **Play by hand** takes a ship at a time.",
)
