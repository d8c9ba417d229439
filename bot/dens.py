"""Spyrer dens at real tables."""

from bot.battles.records import Member
from bot.table_games import Kept, TableGames
from rules.spyrer import table
from rules.spyrer.table import Den
from rules.spyrer.table_words import read_spyrers

KeptDen = Kept[Den]
DENS = TableGames("den", Den, "/spyrer defences", "the Spyrer player")


async def create(member: Member, channel_id: int, spyrers: str, attacker_id: int | None) -> KeptDen:
    names = read_spyrers(spyrers)
    return await DENS.create(member, channel_id, lambda dice: table.set_up(names, dice), attacker_id)
