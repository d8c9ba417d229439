import asyncio

import pytest

from bot.battles import play
from bot.battles.records import StaleError
from bot.leagues import challenges, matches
from rules.core.errors import RefusalError
from tests.support.battle_ui import Phone, dump, labels, member_of, pinged, saved, text_of
from tests.support.league_ui import BOARD, REPORT, answer

LEVEL = [("Ash Dogs", 0, "W0 D0 L0"), ("Bilge Rats", 0, "W0 D0 L0")]
WON = [("Ash Dogs", 3, "W1 D0 L0"), ("Bilge Rats", 0, "W0 D0 L1")]


async def concede(phone):
    await phone.type("battle concede")
    await phone.press("Yes, concede", phone.menu)


async def test_a_challenge_is_for_the_challenged_to_accept_and_rolls_in_public(club, server):
    since = len(server.env.http_requests)
    await club.ann.type("league challenge", opponent=server.bob)
    invitation, before = club.last, dump(server)
    assert pinged(server, since) == [server.bob.id]
    for phone in (club.ann, club.judge):
        await phone.press("Accept", invitation)
        assert "Only the member who was challenged" in phone.told
    await club.judge.press("Decline or withdraw", invitation)
    assert dump(server) == before

    await club.bob.press("Accept", invitation)
    assert "for the scenario" in club.said
    assert club.last.id == club.panel.id
    assert all(roster.engaged for roster in (await club.rosters()).values())
    await club.bob.press_again("Accept", invitation)
    assert "already been answered" in club.bob.told


@pytest.mark.parametrize(("who", "how"), [("ann", "Withdrawn"), ("bob", "Declined")])
async def test_either_player_can_drop_a_challenge(club, server, who, how):
    await club.ann.type("league challenge", opponent=server.bob)
    await getattr(club, who).press("Decline or withdraw", club.last)
    assert club.last.content.endswith(f"{how}.")
    assert not club.last.components


async def test_a_challenge_needs_two_free_rosters(club, server):
    cat = await club.enter("cat", "Cinder Cats")
    dan = club.phone(server.join("dan"))
    await cat.type("league challenge", opponent=server.ann)
    overtaken = club.last
    await club.challenge()
    await club.ann.press("Accept", overtaken)
    assert "must finish match 1 first" in club.ann.told
    for opponent, why in [
        (server.bob, "Bilge Rats must finish match 1"),
        (cat.member, "cannot challenge yourself"),
        (dan.member, "is not in Sump Cup"),
    ]:
        await cat.type("league challenge", opponent=opponent)
        assert why in cat.told
    await dan.type("league join")
    await dan.type("league stand-in")
    assert "no finished roster" in dan.told


async def test_nobody_else_can_play_answer_or_leave_a_match(club, server):
    cat = await club.enter("cat", "Cinder Cats")
    await club.challenge()
    before = dump(server)
    for phone in (cat, club.ann if club.asked is club.bob else club.bob):
        await answer(phone, club.panel)
        assert "That question is for" in phone.told
    await club.ann.type("league leave")
    assert "voided by an arbitrator" in club.ann.told
    await club.ann.type("battle report")
    assert "question to be answered first" in club.ann.told
    assert dump(server) == before

    await club.get_ready()
    before = dump(server)
    for phone in (cat, club.judge):
        for label in (BOARD, REPORT):
            await phone.press(label, club.panel)
            assert "not playing in match 1" in phone.told
    assert dump(server) == before


async def test_a_table_game_counts_only_once_the_opponent_confirms_it(club, server, make_bot):
    await club.meet()
    rosters, since = await club.rosters(), len(server.env.http_requests)
    await club.fill_report(club.ann, "Ash Dogs", out=["Vex"], hits="Kane 2")
    assert "out: Vex; wounding hits: Kane 2" in text_of(club.panel)
    assert pinged(server, since) == [server.bob.id]
    await club.ann.press("Confirm", club.panel)
    assert "That question is for Bilge Rats" in club.ann.told
    assert (await club.rosters(), sorted(await club.table())) == (rosters, LEVEL)

    await server.env.restart_bot(make_bot())
    confirmation = club.panel
    await club.bob.press("Confirm", confirmation)
    assert "Match 1 was won by Ash Dogs" in club.panel.content
    assert not any(roster.engaged for roster in (await club.rosters()).values())
    before = dump(server)
    await club.bob.press_again("Confirm", confirmation)
    assert "Match 1 is over" in club.bob.told
    assert dump(server) == before
    assert await club.table() == WON


async def test_a_report_can_be_disputed_started_again_or_dropped(club):
    await club.meet()
    rosters = await club.rosters()
    await club.fill_report(club.ann, "Ash Dogs")
    await club.bob.press("Dispute", club.panel)
    assert "dispute the report" in club.said

    await club.bob.type("battle report")
    await answer(club.bob, club.panel, "Bilge Rats")
    for label, why in [("Start again", "already being reported"), ("Drop the report", "Only the player who")]:
        await club.ann.press(label, club.panel)
        assert why in club.ann.told
    await club.bob.type("battle report")
    assert "out of action" in text_of(club.panel)
    await club.bob.press("Start again", club.panel)
    assert "Who won?" in text_of(club.panel)
    await club.bob.press("Drop the report", club.panel)
    assert BOARD in labels(club.panel)
    assert await club.rosters() == rosters
    assert len([each for each in club.ann.public() if each.content.startswith("**Match 1")]) == 1


async def test_a_mistyped_name_in_a_report_is_explained_and_asked_again(club, server):
    await club.meet()
    await club.ann.press(REPORT, club.panel)
    while "wounding hits" not in text_of(club.panel):
        await answer(club.ann, club.panel)
    before = dump(server)
    await answer(club.ann, club.panel, typed="Kame 2")
    assert "Did you mean Kane?" in club.ann.told
    assert dump(server) == before


async def test_an_arbitrator_confirms_a_table_game_against_the_stand_in(club):
    await club.ann.type("league stand-in")
    await club.get_ready()
    await club.fill_report(club.ann, "Ash Dogs")
    await club.ann.press("Confirm", club.panel)
    assert "for an arbitrator" in club.ann.told
    await club.judge.press("Confirm", club.panel)
    assert await club.table() == [WON[0], LEVEL[1]]
    assert 'Answered "Confirm"' in await club.corrections()


async def test_a_playing_arbitrator_cannot_confirm_their_own_report_on_the_panel(club, server):
    await club.enter(server.arbitrator, "Judges")
    await club.meet(club.judge, club.bob)
    await club.fill_report(club.judge, "Judges")
    await club.judge.press("Confirm", club.panel)
    assert "/arbitrator answer" in club.judge.told
    assert club.asked is club.bob


async def test_a_concession_in_a_thread_concludes_the_match_in_the_league_channel(club, server, make_bot):
    await club.meet()
    ready = club.panel
    await club.ann.press(BOARD, ready)
    (thread,) = server.channel.threads
    assert f"battle 1 in <#{thread.id}>" in club.panel.content
    await club.bob.press_again(BOARD, ready)
    assert "out of date" in club.bob.told
    await club.bob.type("battle report")
    assert "being played on the board" in club.bob.told

    await server.env.restart_bot(make_bot())
    bob = Phone(server.bob, thread)
    await concede(bob)
    assert bob.over
    assert "Match 1 was won by Ash Dogs" in club.last.content
    said = club.said
    await bob.type("battle map")
    assert (club.said, await club.table()) == (said, WON)


async def test_without_threads_the_last_message_still_says_that_the_battle_is_over(club, server):
    server.env.bot.use_threads = False
    await club.meet()
    await club.bob.press("My deployment", club.panel)
    await club.bob.press("By hand", club.bob.menu)
    await club.ann.press(BOARD, club.panel)
    battle = await saved(server)
    assert battle.state.by_hand == tuple(seat.user_id == server.bob.id for seat in battle.seats)
    assert battle.state.names[battle.side_of(server.bob.id)] == "Bilge Rats"
    await concede(club.bob)
    assert club.bob.over
    assert "Match 1 was won by Ash Dogs" in club.last.content


async def test_a_battle_and_its_match_end_together_or_not_at_all(club, server, monkeypatch):
    await club.meet()
    await club.ann.press(BOARD, club.panel)
    before, league = dump(server), (await matches.by_id(member_of(server, server.ann), 1)).league
    monkeypatch.setattr(league.campaign, "conclude", lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        await play.concede(member_of(server, server.bob), 1)
    assert dump(server) == before


async def test_of_two_clicks_at_once_one_is_refused(club, server):
    ann, bob = member_of(server, server.ann), member_of(server, server.bob)

    async def errors(*clicks):
        return [
            type(each)
            for each in await asyncio.gather(*clicks, return_exceptions=True)
            if isinstance(each, Exception)
        ]

    challenge = await challenges.issue(ann, 1, bob.id)
    assert await errors(*(challenges.accept(bob, challenge.id) for _ in range(2))) == [RefusalError]
    await club.ann.type("league match")
    await club.get_ready()
    revision = (await matches.by_id(ann, 1)).revision
    clicks = (matches.to_the_board(each, 1, revision, server.channel.id) for each in (ann, bob))
    assert await errors(*clicks) == [StaleError]
    assert await errors(play.concede(bob, 1), play.concede(ann, 1)) == [StaleError]
    assert await club.table() == WON


async def test_rolls_that_discord_refused_are_posted_with_the_next_panel(club, server):
    await club.ann.type("league challenge", opponent=server.bob)
    server.env.inject_error("POST", "/channels/*/messages", status=403)
    await club.bob.press("Accept", club.last)
    assert "/league match tries again" in club.bob.told
    assert "for the scenario" not in club.said
    for _ in range(2):
        await club.bob.type("league match")
    assert club.said.count("for the scenario") == 1
    assert club.said.count("**Match 1") == 1
