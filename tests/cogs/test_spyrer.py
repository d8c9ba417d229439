import pytest

from tests.support.battle_ui import text_of
from tests.support.table_ui import Table, loaded_dice

script = pytest.fixture(loaded_dice)


@pytest.fixture
async def ann(server, script):
    """She keeps a den of three, with counters 1 and 2 the Orrus's, 3 the Jakara's and 4 the Yeld's."""
    script += [3, 1, 2, 1, 1, 1]
    ann = Table(server.ann, server.channel)
    await ann.type("spyrer defences", spyrers="orrus jakara yeld", attacker=server.bob)
    return ann


@pytest.fixture
def bob(server):
    return Table(server.bob, server.channel)


@pytest.mark.rule("spyrer.defence-counter")
async def test_only_the_spyrer_player_learns_who_owns_a_counter(ann, bob):
    assert "**Orrus:** 1 and 2\n**Jakara:** 3\n**Yeld:** 4" in ann.told
    assert "**Asleep:** Orrus, Jakara, Yeld\n**Not yet activated:** #1, #2, #3, #4" in text_of(bob.sheet)
    await bob.press("Whose counters?", bob.sheet)
    assert "secret" in bob.told
    assert not any("1 and 2" in text_of(message) for message in bob.seen())


@pytest.mark.rule("spyrer.sentry-gun")
async def test_a_gun_fires_once_a_turn_until_it_runs_dry_even_across_a_restart(ann, bob, script, make_bot):
    script += [2, 2]
    await bob.choose("den-near", "Counter 1")
    assert "rolls 4, a sentry gun" in bob.report

    script += [4, 4, 6]
    await bob.describe(
        "den-aim",
        "Sentry gun 1",
        distance='12"',
        cover=["partial"],
        moving=["fleeting"],
        name="Kane",
        profile="t4 5+",
    )
    assert "needs 4+ (BS4, +1 short range, -1 partial cover, -1 overwatch), rolls 4. Hit." in bob.report
    assert "needs 4+ (S4 against T4), rolls 4. Wounds." in bob.report
    assert "needs 6+ (save 5+, -1 boltgun), rolls 6. Saved." in bob.report
    assert not bob.offered("den-aim")

    await bob.press("Attackers' next turn", bob.sheet)
    await bob.member._env.restart_bot(make_bot())
    script += [6, 3, 6, 5]
    await bob.describe("den-aim", "Sentry gun 1", distance="12,5", cover=["open"], moving=["rapid"])
    assert "needs 4+ (BS4, -1 rapid target), rolls 6. Hit." in bob.report
    assert "Injury roll for Intruder: 6. Out of action." in bob.report
    assert "needs 6+, rolls 5. Out of ammo." in bob.report

    await bob.press("Attackers' next turn", bob.sheet)
    assert not bob.offered("den-aim")
    assert "**Sentry guns out of ammo:** #1" in text_of(bob.sheet)


@pytest.mark.parametrize(
    ("answers", "said"),
    [
        ({"distance": "24.1"}, "out of range"),
        ({"distance": "near"}, "as a distance"),
        ({"distance": "5", "profile": "T11"}, "Toughness runs from 1 to 10"),
        ({"distance": "5", "profile": "dogde"}, "Did you mean Dodge"),
    ],
)
async def test_a_badly_described_shot_is_refused_and_the_gun_keeps_its_shot(ann, script, answers, said):
    script += [5, 5]
    await ann.choose("den-near", "Counter 2")
    await ann.describe("den-aim", "Sentry gun 2", cover=["open"], **answers)
    assert said in ann.told
    assert list(ann.offered("den-aim")) == ["Sentry gun 2"]


@pytest.mark.rule("spyrer.defence-table")
async def test_an_improved_alarm_waits_for_the_spyrer_player_to_choose(ann, bob, script):
    script += [6, 6]
    await bob.choose("den-near", "Counter 3")
    assert list(bob.offered("den-spyrer")) == ["Orrus wakes too", "Yeld wakes too"]
    await bob.choose("den-spyrer", "Orrus wakes too")
    assert "for the Spyrer player" in bob.told
    await ann.choose("den-spyrer", "Yeld wakes too")
    assert "**Asleep:** Orrus\n**Awake:** Jakara, Yeld" in text_of(ann.sheet)


@pytest.mark.rule("spyrer.defence-counter")
async def test_a_hit_activates_a_counter_and_its_loss_may_wake_its_owner(ann, script):
    script += [3, 4]
    await ann.describe("den-shot", "Counter 4", wounds=["1"])
    assert "**Spent:** #4 (wounded)" in text_of(ann.sheet)
    script += [5]
    await ann.describe("den-shot", "Counter 4", wounds=["1"])
    script += [4]
    await ann.describe("den-shot", "Counter 3", wounds=["2"])
    assert "**Asleep:** Orrus, Jakara\n**Awake:** Yeld" in text_of(ann.sheet)
    assert "**Destroyed:** #3, #4" in text_of(ann.sheet)


@pytest.mark.rule("spyrer.home-defence-end")
async def test_bottle_rolls_start_once_nobody_sleeps(ann):
    await ann.choose("den-spyrer", "Orrus is down or out of action")
    await ann.choose("den-spyrer", "Jakara was shot at and not injured")
    assert "No bottle rolls" in text_of(ann.sheet)
    await ann.choose("den-spyrer", "Yeld was shot at and not injured")
    assert "the team rolls to bottle" in text_of(ann.sheet)
    await ann.choose("den-spyrer", "Orrus has recovered")
    assert "bottle" not in text_of(ann.sheet)


async def test_strangers_and_old_panels_change_nothing(server, ann):
    first = ann.sheet
    cat = Table(server.join("cat"), server.channel)
    await cat.press("Attackers' next turn", first)
    assert "the two players or an arbitrator" in cat.told
    await ann.type("spyrer defences")
    await ann.press("Attackers' next turn", ann.sheet)
    await ann.press("Attackers' next turn", first)
    assert "has changed since" in ann.told
    assert "turn 2" in ann.sheet.content


async def test_a_den_is_kept_until_it_is_packed_up(ann, bob, script):
    await bob.type("spyrer defences", spyrers="Malcadon")
    assert "already has a den" in bob.told
    await bob.press("Pack up", bob.sheet)
    assert "for the Spyrer player" in bob.told
    await ann.press("Pack up", ann.sheet)
    await ann.press("Pack it up", ann.menu)
    assert "**Orrus:** 1 and 2" in bob.public()[-1].content
    await ann.press("Attackers' next turn", ann.sheet)
    assert "has been packed up" in ann.told


async def test_with_no_options_it_leads_to_a_den_whose_names_stay_text(server):
    ann = Table(server.ann, server.channel)
    await ann.type("spyrer defences")
    shown = await ann.press("Set up a den", ann.menu)
    await server.ann.submit_modal(shown, {"spyrers": "@everyone, **Bold**"})
    assert "@\u200beveryone, \\*\\*Bold\\*\\*" in text_of(ann.sheet)


async def test_the_largest_den_fits_its_menus(server, script):
    script += [6] * 8 + [1] * 23
    ann = Table(server.ann, server.channel)
    await ann.type("spyrer defences", spyrers=f"8 {'_' * 32}")
    assert len(ann.offered("den-near")) == 24
    assert len(ann.offered("den-spyrer")) == 16
