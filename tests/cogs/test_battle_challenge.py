import pytest

from tests.support.battle_ui import Phone, labels, menu_of, pinged, saved


async def challenge(server, scenario="gang-fight", **options):
    ann, bob = Phone(server.ann, server.channel), Phone(server.bob, server.channel)
    await ann.type("battle challenge", opponent=server.bob, scenario=scenario, **options)
    return ann, bob


async def test_the_challenged_member_picks_a_force_and_a_board_across_a_restart(server, make_bot):
    _, bob = await challenge(server, "home-defence", force="goliath")
    assert pinged(server, 0) == [server.bob.id]
    await server.env.restart_bot(make_bot())
    assert "goliath" not in [option.value for option in menu_of(bob.public()[0], "challenge-force").options]
    await bob.pick("challenge-force", "spyrer", bob.public()[0])
    await bob.pick("challenge-board", "gallows-market", bob.public()[0])
    await bob.press("Accept", bob.public()[0])
    battle = await saved(server)
    assert [seat.user_id for seat in battle.seats] == [server.ann.id, server.bob.id]
    assert battle.state.board.id == "gallows-market"
    assert "Accepted" in bob.public()[0].content
    assert labels(bob.public()[0]) == []


@pytest.mark.parametrize(
    ("who", "label"), [("ann", "Accept"), ("arbitrator", "Decline"), ("bob", "Withdraw")]
)
async def test_only_the_right_member_answers(server, who, label):
    await challenge(server)
    phone = Phone(getattr(server, who), server.channel)
    await phone.press(label, phone.public()[0])
    assert phone.told.startswith("Only the member who")
    assert label in labels(phone.public()[0])


@pytest.mark.parametrize(
    ("who", "label", "said"), [("bob", "Decline", "Declined"), ("ann", "Withdraw", "Withdrawn")]
)
async def test_a_closed_challenge_cannot_be_accepted(server, who, label, said):
    _, bob = await challenge(server)
    (invitation,) = bob.public()
    await Phone(getattr(server, who), server.channel).press(label, invitation)
    assert said in bob.public()[0].content
    await bob.press_again("Accept", invitation)
    assert "already been answered" in bob.told


async def test_nobody_challenges_themselves(server):
    ann = Phone(server.ann, server.channel)
    await ann.type("battle challenge", opponent=server.ann, scenario="gang-fight")
    assert "/battle solo" in ann.told
    assert ann.public() == []
