"""Asking before data is deleted."""

from bot import forgetting
from bot.battles.records import Member
from bot.leagues.running import check_manages
from bot.ui.battle.controls import Press, handles, show
from bot.ui.battle.screen import Address, Screen
from bot.ui.league.rulings import confirmation

_ERASE = "erase this server's data"


def _check_forgets(member: Member, user_id: int) -> None:
    if user_id != member.id:
        check_manages(member, "delete another member's data")


def member_question(member: Member, user_id: int) -> Screen:
    _check_forgets(member, user_id)
    return confirmation(
        f"Delete all that I hold about <@{user_id}> on this server? That is their rosters, battles, solo "
        "campaign and settings. A match under way is voided, and past results stay under no name. "
        "It cannot be undone.",
        "Delete it",
        Address("forget-member", 0, 0, str(user_id)),
    )


def server_question(member: Member) -> Screen:
    check_manages(member, _ERASE)
    text = "Erase **every league, roster, battle and setting** on this server? It cannot be undone."
    return confirmation(text, "Erase everything", Address("forget-server", 0))


@handles("forget-member")
async def _forget(press: Press) -> None:
    member, user_id = press.member, int(press.address.argument)
    _check_forgets(member, user_id)
    await forgetting.forget_member(member.storage, member.guild_id, user_id)
    await show(press.interaction, Screen("It is deleted. Messages already posted stay in Discord."))


@handles("forget-server")
async def _erase(press: Press) -> None:
    member = press.member
    check_manages(member, _ERASE)
    await forgetting.erase_server(member.storage, member.guild_id)
    await show(press.interaction, Screen("Everything is erased. Messages already posted stay in Discord."))
