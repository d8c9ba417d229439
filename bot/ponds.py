"""Water Guild Infestations at real tables."""

from bot.battles.records import Member
from bot.leagues import finding
from bot.table_games import Kept, TableGames
from rules.core.errors import RefusalError
from rules.core.house import House
from rules.water_guild import table
from rules.water_guild.table import Pond

KeptPond = Kept[Pond]
PONDS = TableGames("pond", Pond, "/water_guild table", "the player who set it up")


async def create(
    member: Member, channel_id: int, names: tuple[str, str], opponent_id: int | None, league: str
) -> KeptPond:
    pond = table.set_up(names, await house_rules(member, channel_id, league))
    return await PONDS.create(member, channel_id, lambda dice: pond, opponent_id)


async def house_rules(member: Member, channel_id: int, league: str = "") -> House:
    """Those of the league that they named, or plainly mean. A pond needs no league."""
    try:
        return (await finding.meant(member, channel_id, league)).house
    except RefusalError:
        if league:
            raise
        return {}
