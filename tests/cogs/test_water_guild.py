import pytest

from bot.ui.pond import commands
from rules.core.dice import ScriptedDice
from tests.support.battle_ui import labels, text_of
from tests.support.table_ui import Table, loaded_dice

script = pytest.fixture(loaded_dice)
ACTIONS = ("fight", "charge", "move", "regenerat", "burrow")


class Pond(Table):
    @property
    def state(self):
        return text_of(self.sheet)

    async def tap(self, label):
        return await self.press(label, self.sheet)

    async def tell(self, label, **answers):
        return await self.member.submit_modal(await self.tap(label), answers)


@pytest.fixture
def bob(server):
    return Pond(server.bob, server.channel)


@pytest.fixture
async def ann(server, script):
    """Round 1. Her Dogs have priority and placed tentacle 1, and Bob's Cats tentacle 2."""
    ann = Pond(server.ann, server.channel)
    await ann.type("water_guild table", gang="Dogs", rival="Cats", opponent=server.bob)
    script += [5, 2]
    await ann.tap("Start round 1")
    return ann


@pytest.fixture
async def risen(ann, script):
    """The Larvae has just appeared."""
    script += [5]
    await ann.tap("Injury: Dogs")


@pytest.fixture
def loose(monkeypatch):
    """The dice of a command that needs no game."""
    dice = ScriptedDice(())
    monkeypatch.setattr(commands, "SeededDice", lambda seed: dice)
    yield dice.left
    assert not dice.left


@pytest.mark.rule("water_guild.larvae-action")
async def test_with_no_game_open_the_larvae_names_one_action_and_no_other(bob):
    for action, nearest, flags in [
        ("fight", 0, {}),
        ("fight", 0.5, {"in_contact": True, "wounded": True}),
        ("charge", 0.1, {}),
        ("charge", 9, {"wounded": True}),
        ("move", 9.01, {}),
        ("move", 12, {"wounded": True}),
        ("regenerat", 12.01, {"wounded": True}),
        ("burrow", 12.01, {}),
        ("burrow", 0, {"in_contact": True, "wounded": True, "blazing": True}),
    ]:
        text = (await bob.type("water_guild larvae", nearest=nearest, **flags)).response.content.lower()
        assert [each for each in ACTIONS if each in text] == [action], text


@pytest.mark.rule("water_guild.larvae-attack")
async def test_with_no_game_open_it_charges_and_its_attacks_are_rolled(bob, loose):
    loose += [3]
    assert 'up to 8"' in (await bob.type("water_guild larvae", nearest=7.5)).response.content
    loose += [1, 3, 6, 2, 3, 4, 5, 3]
    text = (await bob.type("water_guild attack", fighters="Kane T4 W2 4+", charging=True)).response.content
    for told in ("5 dice", "disarms Kane", "Toxin on Kane: needs 4+", "Save: needs 6+", "Kane is seriously"):
        assert told in text


async def test_a_fighter_may_parry_it(bob, loose):
    loose += [1, 1, 1, 5, 2]
    assert "Turned aside" in (await bob.type("water_guild attack", fighters="Kane parry")).response.content


@pytest.mark.rule("water_guild.tentacle-attack")
async def test_a_tentacle_reaches_six_inches_and_strikes_above_the_distance_or_on_a_six(bob, loose):
    for distance, dice, told in [
        (6.01, [], "No attack"),
        (6, [5], "falls short"),
        (3, [3], "falls short"),
        (2.9, [3, 1, 1], "No effect"),
        (6, [6, 3, 2, 1, 1, 6], "Vex is out of action"),
    ]:
        loose += dice
        assert (
            told
            in (await bob.type("water_guild tentacle", distance=distance, fighter="Vex")).response.content
        )
        assert not loose


@pytest.mark.rule("water_guild.larvae-roll")
async def test_the_appearance_roll_grows_within_a_round_even_across_a_restart(
    ann, bob, script, make_bot, simcord_env
):
    script += [4, 3, 3, 3]
    await ann.tap("Injury: Dogs")
    await bob.tap("Injury: Cats")
    assert "rolling at +2" in ann.state
    await ann.tap("Next round")
    assert "rolling at +0" in ann.state
    assert "**Cats:** priority" in ann.state
    script += [4, 4]
    await ann.tap("Injury: Dogs")
    await simcord_env.restart_bot(make_bot())
    await bob.tap("Injury: Cats")
    assert "It comes" in ann.report
    assert "The Larvae acts now" in ann.state
    await ann.tell("Larvae acts", nearest="")
    assert ann.report.startswith("Burrow")
    assert "No more rolls this round" in ann.state
    assert "Injury: Dogs" not in labels(ann.sheet)


@pytest.mark.rule("water_guild.larvae-regenerate")
async def test_its_wounds_are_kept_and_regenerated_one_a_turn(ann, bob, risen, script):
    await ann.tell("It is hurt", wounds=["3"], side=["0"])
    await ann.tell("Larvae acts", nearest='12.5"')
    assert "on the table, 2 of 4 wounds" in ann.state
    assert (await bob.type("water_guild larvae", nearest=13)).response.content.startswith("Regenerate")
    assert "2 of 4 wounds" in ann.state
    script += [1, 2]
    await ann.tap("Next round")
    await bob.type("water_guild larvae", nearest=13)
    assert "3 of 4 wounds" in ann.state
    script += [1, 2]
    await ann.tap("Next round")
    await ann.tell("Larvae acts", nearest="0", state=["contact", "blazing"])
    assert "below, 3 of 4 wounds" in ann.state


@pytest.mark.rule("water_guild.dragged")
async def test_it_drags_its_prey_under_only_with_nobody_else_within_six_inches(ann, risen):
    await ann.tell("End phase: it has prey", nearest="6")
    assert "drags nobody" in ann.report
    await ann.tell("End phase: it has prey", nearest="6,01")
    assert "out of action" in ann.report
    assert "**Larvae:** below" in ann.state


async def test_its_attacks_are_shared_at_random_among_those_still_up(ann, risen, script):
    script += [2, 2, 1, 2, 1, 1, 4, 5, 3, 1]
    await ann.tell("It attacks", fighters="Kane; *Vex* mesh; Jo down", how=["fighting"])
    assert "\\*Vex\\* is down to Toughness 2" in ann.report
    assert "Jo" not in ann.report
    await ann.tell("It attacks", fighters="Jo down", how=["fighting"])
    assert "waits" in ann.report


@pytest.mark.rule("water_guild.tentacle-placement", "water_guild.tentacle-wounds")
async def test_six_tentacles_are_dealt_and_a_destroyed_one_comes_back_from_its_destroyers_hand(ann, script):
    await ann.describe("pond-tentacle", "#1 is hurt", wounds=["2"], side=["0"])
    assert "#1 (1 left), #2" in ann.state
    for _ in range(3):
        script += [6, 1]
        await ann.tap("Next round")
    assert "place tentacle" not in ann.report
    await ann.describe("pond-tentacle", "#1 is hurt", wounds=["1"], side=["1"])
    assert "**Tentacles:** #2, #3, #4, #5, #6 (" in ann.state
    assert "**Cats:** 0 caskets, 1 tentacle in hand" in ann.state
    script += [6, 1]
    await ann.tap("Next round")
    assert "Cats place tentacle 1" in ann.report
    assert "in hand" not in ann.state


async def test_a_tentacles_victim_rolls_for_the_larvae_only_if_he_is_injured(ann, script):
    near = "pond-tentacle", 'A fighter is within 6" of #2'
    script += [6, 1, 2]
    await ann.describe(*near, distance="5", side=["1"], fighter="Ogg W4")
    assert "Ogg has 1 wound left" in ann.report
    script += [6, 1, 2, 1, 5]
    await ann.describe(*near, distance="5", side=["1"], fighter="Vex W3")
    assert "Cats roll for the Larvae" in ann.report
    assert "The Larvae acts now" in ann.state


@pytest.mark.rule("water_guild.end", "water_guild.credits", "water_guild.titles", "water_guild.reputation")
async def test_a_game_through_to_its_rewards(ann, bob, risen, script):
    script += [3, 4, 4, 2]
    await bob.choose("pond-casket", "Cats bypass a lock")
    await ann.choose("pond-casket", "Dogs smash one open")
    await ann.tell("It is hurt", wounds=["4"], side=["0"], name="Kane")
    script += [3, 1, 2, 4]
    await ann.tap("Next round")
    await ann.tap("Next round")
    assert "over in round 2" in ann.state
    await ann.tell("Roll the rewards", held0=["2"], held1=["3"])
    assert "the table has 4" in ann.told
    script += [3, 4, 6, 3, 1, 5]
    await ann.tell("Roll the rewards", bottled=["1"], held0=["0"], held1=["1"])
    assert "**Dogs:** 72 credits, +2 reputation, 3 XP for the kill, Slayer of the Larvae" in ann.state
    assert "**Cats:** 44 credits, +0 reputation, Looters of the Pond" in ann.state
    assert labels(ann.sheet) == ["Undo", "Pack up"]


@pytest.mark.rule("water_guild.end")
async def test_the_sixth_casket_ends_the_battle_and_one_slip_can_be_undone(ann, script):
    for _ in range(6):
        assert "over" not in ann.state
        script += [6]
        await ann.choose("pond-casket", "Dogs bypass a lock")
    assert "over in round 1" in ann.state
    await ann.tap("Undo")
    assert "**Caskets:** 1 shut\n**Dogs:** priority, 5 caskets" in ann.state
    assert "Undo" not in labels(ann.sheet)


async def test_only_the_players_change_the_pond_and_only_from_its_latest_panel(server, bob, script):
    ann = Pond(server.ann, server.channel)
    await ann.type("water_guild table", league="Dust")
    assert "no league" in ann.told
    await ann.type("water_guild table")
    await bob.tap("Start round 1")
    assert "the player who set it up or an arbitrator" in bob.told
    old = ann.sheet
    await ann.type("water_guild table", opponent=server.bob)
    script += [1, 2]
    await bob.tap("Start round 1")
    await ann.press("Start round 1", old)
    assert "has changed" in ann.told
    await ann.type("water_guild table", gang="Rats")
    assert "already has a pond" in ann.told
    await ann.tap("Pack up")
    await ann.press("Pack it up", ann.menu)
    assert "Dice seed" in ann.public()[-1].content
    await bob.tap("Next round")
    assert "packed up" in bob.told


async def test_a_description_that_cannot_be_read_rolls_nothing(ann, risen):
    before = ann.state
    await ann.tell("Larvae acts", nearest="far")
    assert "as a distance" in ann.told
    await ann.tell("It attacks", fighters="Kane T4 brave", how=["charging"])
    assert 'can\'t read "brave"' in ann.told
    assert ann.state == before


async def test_a_pond_takes_the_house_rules_of_the_league(server, bob):
    judge = Pond(server.arbitrator, server.channel)
    await judge.type("league create", name="Sump Cup", game="modern")
    await judge.type("arbitrator house-rule", setting="beasts.larvae.profile.w", value="6", reason="Too easy")
    await bob.type("water_guild table")
    assert "6 of 6 wounds" in bob.state
