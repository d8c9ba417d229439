import pytest

from tests.support.battle_ui import Phone, duel, labels, log_of, pinged, saved, solo
from tests.support.drill import Drill

pytestmark = pytest.mark.rule("core.undo")


@pytest.fixture(autouse=True)
def _drill(monkeypatch):
    Drill().install(monkeypatch)


async def test_actions_without_dice_are_undone_at_once_and_stay_in_the_log(server):
    ann, _ = await duel(server, "drill")
    start = await saved(server)
    await ann.type("battle move", fighter="R1", to="A1")
    await ann.type("battle move", fighter="R2", to="A1")
    await ann.press("Undo")
    assert [piece.steps for piece in (await saved(server)).state.pieces] == [1, 0, 0, 0]
    await ann.type("battle undo")
    assert (await saved(server)).saved == start.saved
    await ann.type("battle log")
    assert "~~Red 1 steps.~~\n~~Red 2 steps.~~\nUndo: Reds take back" in ann.told
    await ann.press("Undo")
    assert "nothing to undo" in ann.told


@pytest.mark.parametrize(
    ("command", "words"), [("battle shoot", {"target": "B1"}), ("battle hide", {})], ids=["dice", "secret"]
)
async def test_after_dice_or_a_secret_the_opponent_must_allow_it(server, command, words):
    ann, bob = await duel(server, "drill")
    start = await saved(server)
    await ann.type(command, fighter="R1", **words)
    played, since = await saved(server), len(server.env.http_requests)
    await ann.press("Undo")
    assert pinged(server, since) == [server.bob.id]
    for phone in (ann, Phone(server.join("cat"), ann.channel)):
        await phone.press("Allow the undo")
        assert "Only the opponent" in phone.told
    assert (await saved(server)).saved == played.saved

    await bob.press("Allow the undo")
    after = await saved(server)
    assert (after.saved, after.dice_position) == (start.saved, played.dice_position)
    assert "allowed by Blues" in (await log_of(server))[-1].event.text


async def test_the_opponent_can_refuse(server):
    ann, bob = await duel(server, "drill")
    await ann.type("battle shoot", fighter="R1", target="B1")
    played = await saved(server)
    await ann.press("Undo")
    await bob.press("No undo")
    assert await saved(server) == played
    assert "refused by Blues" in ann.panel.content
    assert "Allow the undo" not in labels(ann.panel)


async def test_a_request_lapses_when_play_goes_on(server):
    ann, bob = await duel(server, "drill")
    await ann.type("battle shoot", fighter="R1", target="B1")
    await ann.press("Undo")
    asked = bob.panel
    await ann.type("battle move", fighter="R2", to="A1")
    played = await saved(server)
    await bob.press_again("Allow the undo", asked)
    assert "out of date" in bob.told
    assert await saved(server) == played


async def test_an_action_that_the_opponent_has_answered_is_not_free(server):
    ann, bob = await duel(server, "drill")
    await ann.press("End turn")
    await bob.type("battle move", fighter="B1", to="A1")
    await ann.press("Undo")
    assert (await saved(server)).state.turn == 2
    await bob.press("Allow the undo")
    state = (await saved(server)).state
    assert (state.turn, sum(piece.steps for piece in state.pieces)) == (1, 0)


async def test_against_the_bot_only_an_arbitrator_allows_it(server):
    ann = await solo(server, "drill")
    start = await saved(server)
    await ann.press("End turn")
    await ann.press("Undo")
    await ann.press("Allow the undo")
    assert "Only an arbitrator" in ann.told
    await Phone(server.arbitrator, ann.channel).press("Allow the undo")
    assert (await saved(server)).saved == start.saved


async def test_an_undo_keeps_a_standing_order_given_since(server):
    ann = await solo(server, "drill")
    await ann.type("battle move", fighter="R1", to="A1")
    await ann.type("me orders", order="ducking", choice="stand")
    await ann.press("Undo")
    state = (await saved(server)).state
    assert (state.pieces[0].steps, state.orders[0]) == (0, {"duck": "no"})
