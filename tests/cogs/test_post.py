"""Play by post, on a clock that starts at noon UTC on Monday 7 January 2030."""

import asyncio
import re
from itertools import count

import pytest

from bot.battles import moves, play, starting, store
from bot.post import firing
from rules.core.events import Event
from tests.support.battle_ui import AUTO, Phone, duel, dump, labels, log_of, member_of, saved, solo
from tests.support.league_ui import BOARD
from tests.support.post import HOUR, MONDAY_NOON, Clock, Ears

PLAYS, FORFEIT = "the bot plays the turn", "forfeit"


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def simcord_bot(make_bot, clock, monkeypatch):
    seeds = count()
    monkeypatch.setattr(starting, "new_seed", lambda: f"post-{next(seeds)}")
    return make_bot(clock=clock)


@pytest.fixture
async def pair(server):
    """The phone of whoever is to play, and their opponent's."""
    return await duel(server)


async def on_the_board(club, **deadline):
    """Like ``pair``, in a league match."""
    if deadline:
        await club.judge.type("arbitrator deadline", **deadline)
    await club.meet()
    await club.ann.press(BOARD, club.panel)
    server = club.server
    phones = [Phone(each, server.channel.threads[-1]) for each in (server.ann, server.bob)]
    battle = await saved(server)
    return phones if battle.to_act == battle.side_of(server.ann.id) else phones[::-1]


def due(message):
    """In hours from the clock's start."""
    return (int(re.search(r"⏳[^<]*<t:(\d+):R>", message.content)[1]) - MONDAY_NOON) / HOUR


async def misses(server):
    return [each.event.text for each in await log_of(server) if "miss the league's" in each.event.text]


async def test_one_ping_tells_what_happened_and_nothing_repeats_it(server, clock, pair):
    first, second = pair
    ears = Ears(server.env)
    await first.press("Advance")
    assert ears() == []
    await first.press("End turn")
    battle = await saved(server)
    moved = sum(bool(e.event.trace and e.event.trace.kind == "move") for e in await log_of(server))
    ((user, text),) = ears()
    assert user == second.member.id
    assert text.startswith(
        f"<@{user}>, your turn in battle 1. Since you last acted: "
        f"{battle.state.names[1 - battle.to_act]} made {moved} moves."
    )
    await first.type("battle map")
    await second.type("battle map")
    await clock.wait(server.env, 23)
    assert ears() == []
    await second.press("Advance")
    assert "Since you last acted" not in second.panel.content


async def test_the_ping_names_only_new_losses_as_text_and_keeps_secrets(server, pair):
    first, second = pair
    side = (await saved(server)).to_act

    def fell(name, owner):
        def move(table, _):
            fighter = next(f for f in table.state.fighters if f.side == owner and f.condition != "out")
            fighter.name, fighter.condition = name, "out"
            table.took([Event(rule="core.undo", text="A trap is set.", private_to=1 - side)])

        return move

    await play.act(member_of(server, first.member), 1, fell("@everyone *Kane*", 1 - side))
    ears = Ears(server.env)
    await first.type("battle end")
    ((_, text),) = ears()
    assert "Yours: @\u200beveryone \\*Kane\\* out of action." in text
    assert "trap" not in text
    await second.type("battle end")
    assert "Kane" not in ears()[0][1]


async def test_alternating_activations_ping_once_a_round_until_a_player_wanders_off(server, clock):
    phones = await duel(server, "water-guild")

    async def activate():
        battle = await saved(server)
        (phone,) = (each for each in phones if battle.side_of(each.member.id) == battle.to_act)
        await phone.type("battle auto")
        return await saved(server)

    while not (await saved(server)).state.turn:
        await activate()
    await activate()
    await activate()
    ears = Ears(server.env)
    for _ in range(3):
        battle = await activate()
    assert (battle.state.turn, ears()) == (1, [])
    await clock.wait(server.env, 5 / 60)
    assert ears.who() == [battle.seats[battle.to_act].user_id]
    await clock.wait(server.env, 1)
    battle = await activate()
    assert ears.who() == [battle.seats[battle.to_act].user_id]


async def test_a_solo_game_never_pings(server, clock):
    ann = await solo(server)
    ears = Ears(server.env)
    await ann.press(AUTO)
    await clock.wait(server.env, 200)
    assert ears() == []
    assert "your turn" not in ann.panel.content


async def test_pings_off_silences_turns_reminders_and_challenges_until_they_are_on_again(server, clock, pair):
    first, second = pair
    await second.type("me pings", pings="off")
    ears = Ears(server.env)
    await first.type("battle end")
    await first.type("battle challenge", opponent=second.member, scenario="gang-fight")
    await clock.wait(server.env, 100)
    assert ears() == []
    await second.type("battle end")
    await second.type("me pings", pings="on")
    await first.type("battle end")
    assert ears.who() == [first.member.id, second.member.id]


async def test_three_reminders_survive_restarts_and_each_fires_once(server, clock, pair, make_bot):
    first, second = pair
    await second.type("me pings", reminders="every 6 hrs")
    await first.type("battle end")
    ears = Ears(server.env)
    await clock.wait(server.env, 5.5)
    assert ears() == []
    clock.now += 40 * HOUR
    for _ in range(2):
        await server.env.restart_bot(make_bot(clock=clock))
    ((user, text),) = ears()
    assert text.startswith(f"<@{second.member.id}>, battle 1 is still waiting for you.")
    await clock.wait(server.env, 100)
    assert ears.who() == [user, user]
    assert len(second.panels()) == 1


async def test_quiet_hours_hold_a_ping_until_the_players_own_morning(server, clock, pair):
    first, second = pair
    await second.type("me quiet", hours="10pm to 7:30am", zone="sydney")
    assert "22:00 to 07:30" in second.told
    assert "Australia/Sydney, where it is 23:00" in second.told
    ears = Ears(server.env)
    await first.type("battle end")
    await clock.wait(server.env, 8)
    assert ears() == []
    await first.type("battle challenge", opponent=second.member, scenario="gang-fight")
    assert [user for user, _ in ears(silent=True)] == [second.member.id]
    await clock.wait(server.env, 0.5)
    assert ears.who() == [second.member.id]


async def test_an_absent_player_is_pinged_on_their_return(server, clock, pair):
    first, second = pair
    await second.type("me away", until="wed")
    assert "Mon 07 Jan to Wed 09 Jan 2030" in second.told
    ears = Ears(server.env)
    await first.type("battle end")
    assert f"away until <t:{MONDAY_NOON + 60 * HOUR}:f>" in first.panel.content
    await clock.wait(server.env, 59.5)
    assert ears() == []
    await clock.wait(server.env, 0.5)
    assert ears.who() == [second.member.id]


@pytest.mark.parametrize(
    ("command", "options", "said"),
    [
        ("quiet", {"hours": "22-8"}, "Fill in the zone"),
        ("quiet", {"hours": "11-7", "zone": "UTC"}, "11:00 to 07:00"),
        ("quiet", {"hours": "22-8", "zone": "Lundon"}, "Did you mean London"),
        ("pings", {"pings": "off", "reminders": "soon"}, "whole hours or days"),
        ("away", {"until": "3/2"}, "3 Feb or 2 Mar"),
        ("away", {"until": "6 Jan"}, "up to 90 days"),
        ("away", {"until": "tomorrow", "starting": "friday"}, "before your first"),
    ],
)
async def test_a_setting_that_cannot_be_read_changes_nothing(server, command, options, said):
    ann = Phone(server.ann, server.channel)
    await ann.type("me pings")
    before = dump(server)
    await ann.type(f"me {command}", **options)
    assert said in ann.told
    assert dump(server) == before


async def test_a_suggested_zone_is_accepted_as_discord_pastes_it(server):
    ann = Phone(server.ann, server.channel)
    hint, *_ = await ann.hints("me quiet", "zone", "est")
    await ann.type("me quiet", zone=hint["name"])
    assert "America/New\\_York, where it is 07:00" in ann.told


@pytest.mark.rule("core.deadline")
async def test_after_a_warning_the_bot_plays_a_late_turn_once(club, clock, make_bot):
    server = club.server
    late, other = await on_the_board(club, time="2 days")
    assert due(late.panel) == 48
    ears = Ears(server.env)
    await clock.wait(server.env, 47.5)
    (_, reminder), (user, warning) = ears()
    assert ("still waiting" in reminder, "nearly up" in warning, user) == (True, True, late.member.id)
    assert (await saved(server)).revision == 0
    await server.env.restart_bot(make_bot(clock=clock))
    await clock.wait(server.env, 0.5)
    await server.env.restart_bot(make_bot(clock=clock))
    battle = await saved(server)
    assert (battle.revision, battle.to_act) == (1, battle.side_of(other.member.id))
    assert ears.who() == [other.member.id]
    (logged,) = await misses(server)
    assert logged in "\n".join(each.content for each in other.public())
    assert due(other.panel) == 96
    await late.type("battle undo")
    assert "Allow the undo" in labels(other.panel)


@pytest.mark.rule("core.deadline")
async def test_a_forfeit_counts_in_the_standings_and_starts_the_aftermath(club, clock):
    server = club.server
    late, other = await on_the_board(club, time="12h", then=FORFEIT)
    before = await club.rosters()
    await clock.wait(server.env, 12)
    battle = await saved(server)
    assert f"Victory for <@{other.member.id}>" in late.public()[-1].content
    assert "and forfeit the battle" in late.public()[-2].content
    winner = battle.state.names[battle.side_of(other.member.id)]
    assert f"Match 1 was won by {winner}" in club.panel.content
    assert [(name == winner, record) for name, _, record in await club.table()] == [
        (True, "W1 D0 L0"),
        (False, "W0 D0 L1"),
    ]
    assert all(roster != before[name] for name, roster in (await club.rosters()).items())
    assert not [line for line in dump(server) if re.match('INSERT INTO "(timers|waits)"', line)]


@pytest.mark.rule("core.deadline")
async def test_days_away_stop_the_clock_up_to_the_limit_for_the_whole_battle(club, clock):
    env = club.server.env
    late, other = await on_the_board(club, time="24", away_days=3)
    await late.type("me away", until="2 weeks")
    assert due(late.panel) == 24 + 72
    await clock.wait(env, 48)
    await late.type("me back")
    assert due(late.panel) == 24 + 48
    await late.type("battle end")
    await late.type("me away", until="2 weeks")
    await other.type("battle end")
    assert due(late.panel) == 48 + 24 + 24
    await clock.wait(env, 47.5)
    assert await misses(club.server) == []
    await clock.wait(env, 0.5)
    assert len(await misses(club.server)) == 1


async def test_a_deadline_starts_when_it_is_set_and_stops_when_it_is_lifted(club, clock):
    late, _ = await on_the_board(club)
    await clock.wait(club.server.env, 100)
    await club.ann.type("arbitrator deadline", time="1h")
    assert "Only an arbitrator" in club.ann.told
    await club.judge.type("arbitrator deadline", time="10 hours", then=FORFEIT)
    assert due(late.panel) == 110
    assert "within 10 hours, or the battle is forfeited" in late.panel.content
    await club.ann.type("arbitrator deadline")
    assert club.ann.told in await club.corrections()
    await club.judge.type("arbitrator deadline", time="Off")
    await clock.wait(club.server.env, 20)
    assert "⏳" not in late.panel.content
    assert not (await saved(club.server)).over


async def test_ending_a_turn_and_taking_it_back_buys_no_time_and_no_second_ping(club, clock):
    late, other = await on_the_board(club, time="24")
    await clock.wait(club.server.env, 10)
    ears = Ears(club.server.env)
    await late.type("battle end")
    await late.type("battle undo")
    assert due(late.panel) == 24
    await late.type("battle end")
    assert ears.who() == [other.member.id]


async def test_a_deadline_that_falls_while_the_bot_is_stopped_gets_one_more_hour(club, clock, make_bot):
    server = club.server
    late, _ = await on_the_board(club, time="12", then=FORFEIT)
    ears = Ears(server.env)
    clock.now += 30 * HOUR
    await server.env.restart_bot(make_bot(clock=clock))
    assert (ears.who(), due(late.panel)) == ([late.member.id], 31)
    clock.now += 2 * HOUR
    await server.env.restart_bot(make_bot(clock=clock))
    assert (await saved(server)).over


async def test_a_player_who_moves_while_the_bot_thinks_keeps_their_turn(club, clock, monkeypatch):
    server = club.server
    late, _ = await on_the_board(club, time="1")
    work_out = play.work_out

    async def overtaken(*arguments):
        monkeypatch.setattr(play, "work_out", work_out)
        await play.act(member_of(server, late.member), 1, moves.whole_turn)
        return await work_out(*arguments)

    monkeypatch.setattr(play, "work_out", overtaken)
    await clock.wait(server.env, 1)
    assert ((await saved(server)).revision, await misses(server)) == (1, [])


async def test_two_runs_of_one_timer_forfeit_once(club, clock):
    server = club.server
    await on_the_board(club, time="1", then=FORFEIT)
    clock.now += HOUR
    both = [firing.fire(member_of(server, server.arbitrator), firing.Timer(1, "wait", 0), 0) for _ in "12"]
    assert sorted(await asyncio.gather(*both)) == [False, True]
    assert len(await misses(server)) == 1


@pytest.mark.faults
async def test_a_fault_saves_nothing_and_the_timer_is_tried_again(club, clock, monkeypatch, caplog):
    server = club.server
    await on_the_board(club, time="1")
    with monkeypatch.context() as patch:
        patch.setattr(store, "record", None)
        await clock.wait(server.env, 1)
    assert "A timer of battle 1" in caplog.text
    assert (await saved(server)).revision == 0
    await clock.wait(server.env, 5 / 60)
    assert len(await misses(server)) == 1


async def test_a_ping_that_discord_refuses_is_sent_later_once(server, clock, pair):
    first, second = pair
    server.env.inject_error("POST", "/channels/*/messages", status=500)
    await first.type("battle end")
    assert "Discord refused" in first.told
    ears = Ears(server.env)
    await clock.wait(server.env, 20)
    assert ears.who() == [second.member.id]


async def test_a_voided_match_has_no_timers(club, clock):
    await on_the_board(club, time="2")
    await club.judge.type("arbitrator void", match="1", reason="Wrong gangs")
    ears = Ears(club.server.env)
    await clock.wait(club.server.env, 30)
    assert (ears(), await misses(club.server)) == ([], [])


def sections(phone):
    mine, _, others = phone.told.partition("### Waiting for others")
    return mine, others


def link(server, message):
    return f"https://discord.com/channels/{server.guild.id}/{message.channel.id}/{message.id}"


async def test_the_list_follows_a_fixture_from_the_draw_to_the_aftermath(club, clock):
    server, ann, bob = club.server, club.ann, club.bob
    await ann.type("battle list")
    assert ann.told.startswith("Nothing is waiting")
    await club.judge.type("arbitrator deadline", time="3 days", then=FORFEIT)
    await club.judge.type("arbitrator fixtures", system="round robin")
    await ann.type("battle list")
    assert f"Sump Cup, round 1** v <@{server.bob.id}>" in sections(ann)[0]

    await ann.type("league play")
    for phone, section in ((ann, 1), (bob, 0)):
        await phone.type("battle list")
        assert link(server, club.last) in sections(phone)[section]
        assert "round 1" not in phone.told

    await bob.press("Accept", club.last)
    await club.asked.type("battle list")
    assert link(server, club.panel) in sections(club.asked)[0]

    await club.get_ready()
    await ann.press(BOARD, club.panel)
    battle, panel = await saved(server), Phone(server.ann, server.channel.threads[-1]).panel
    for phone in (ann, bob):
        await phone.type("battle list")
        section = sections(phone)[battle.side_of(phone.member.id) != battle.to_act]
        assert link(server, panel) in section
        assert f"Forfeited <t:{MONDAY_NOON + 72 * HOUR}:R>" in section

    await clock.wait(server.env, 72)
    prompted = club.phones[int(re.search(r"(?m)^<@(\d+)>, ", club.panel.content)[1])]
    await prompted.type("battle list")
    (label,) = labels(prompted.menu)
    assert label.endswith("in Sump Cup")
    await prompted.press(label, prompted.menu)
    assert "roster-answer" in str(prompted.menu.components)


async def test_a_long_list_is_paged_and_private(server):
    bob = Phone(server.bob, server.channel)
    for _ in range(15):
        await server.ann.slash(server.channel, "battle challenge", opponent=server.bob, scenario="gang-fight")
    await bob.type("battle list")
    said = "".join(each.content for each in bob.private())
    assert [link(server, each) in said for each in bob.public()] == [True] * 15
    assert len(bob.private()) > 1


@pytest.mark.parametrize("command", ["list", "log", "fighter", "concede", "end", "undo"])
async def test_any_battle_command_brings_back_a_deleted_panel_without_a_ping(server, pair, command):
    _, waiting = pair
    whole, ears = waiting.panel, Ears(server.env)
    await waiting.type(f"battle {command}")
    assert waiting.panel.id == whole.id
    await whole.delete()
    await waiting.type(f"battle {command}")
    assert [each.content for each in waiting.panels()] == [whole.content]
    assert ears() == []


async def test_an_archived_thread_is_posted_in_which_opens_it(server, pair):
    first, _ = pair
    old = first.panel
    await server.env.bot.get_channel(first.channel.id).edit(archived=True)
    outside = Phone(first.member, server.channel)
    await outside.type("battle list")
    assert first.panel.id != old.id
    assert link(server, first.panel) in outside.told


async def test_a_thread_that_stays_shut_gives_its_battle_back_to_the_channel(server, pair):
    first, _ = pair
    server.env.inject_error("*", f"/channels/{first.channel.id}/*", status=400, code=50083, times=None)
    outside = Phone(first.member, server.channel)
    await outside.type("battle end")
    assert "your turn in battle 1" in outside.panel.content


@pytest.mark.parametrize("by", ["command", "reminder"])
async def test_a_battle_whose_thread_is_deleted_goes_back_to_where_it_began(server, clock, pair, by):
    first, _ = pair
    await server.env.bot.get_channel(first.channel.id).delete()
    if by == "command":
        await first.member.slash(server.guild.create_text_channel("chat"), "battle list")
    else:
        await clock.wait(server.env, 24)
    await Phone(first.member, server.channel).press("End turn")
    assert (await saved(server)).revision == 1
