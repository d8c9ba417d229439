"""A league of any game with a past, and a battle in progress."""

from dataclasses import replace

from bot.leagues import finding, rosters
from rules.players import stewards
from tests.support.battle_ui import AUTO, Phone, member_of
from tests.support.league_ui import BOARD, Club, answer

GAMES = ("classic", "modern", "gothic")


async def get_ready(club):
    while club.asked:
        await answer(club.asked, club.panel)


def phones_at(club):
    """In the thread of the latest battle."""
    return [Phone(each.member, club.server.channel.threads[-1]) for each in (club.ann, club.bob)]


async def play_a_turn(phones):
    status = phones[0].panel.content.rpartition("Aim:")[2]
    await next(each for each in phones if f"<@{each.member.id}>" in status).press(AUTO)


async def play_to_the_end(club):
    phones = phones_at(club)
    while not phones[0].over:
        await play_a_turn(phones)
    await club.settle()


async def begin_battle(club):
    await club.challenge()
    await get_ready(club)
    await club.ann.press(BOARD, club.panel)
    await play_a_turn(phones_at(club))


def in_new_channel(server, name):
    return Club(replace(server, channel=server.guild.create_text_channel(name)))


async def league_under_way(server, game):
    """Ann and Bob have played one fixture, with a deadline and a house rule, and are in their second game."""
    club = in_new_channel(server, game)
    await club.judge.type("league create", name=f"The {game} league", game=game)
    for actor in (server.ann, server.bob):
        member = member_of(server, actor)
        league = await finding.meant(member, club.server.channel.id)
        await rosters.add(
            member, actor.name, league.id, lambda league, *rest: stewards.found(league.campaign, *rest)
        )
    setting = next(
        key for key in league.campaign.settings({}) if key.endswith(("lasgun.cost", "lunar.points"))
    )
    await club.judge.type("arbitrator house-rule", setting=setting, value="170", reason="As bob asked")
    await club.judge.type("arbitrator deadline", time="30 days", reason="To keep it moving")
    await club.judge.type("arbitrator fixtures", system="round robin")
    await begin_battle(club)
    await play_to_the_end(club)
    await begin_battle(club)
    return club
