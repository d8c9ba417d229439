import math

import pytest

from rules.core.engine import Answer
from rules.core.errors import RefusalError
from rules.core.measure import gap
from rules.modern.actions import CoupDeGrace, Retreat
from tests.support.pond import Duel
from tests.support.survey import block

rule = pytest.mark.rule


@rule("modern.charge")
def test_a_charge_goes_m_and_a_d3_into_a_free_fight_with_one_more_die():
    duel = Duel(away=7)
    log = duel.charge(3, 1, 1, 1)
    assert "Kane attacks Grub with bare hands: 2 dice (A1, +1 charging)" in log.text
    assert "Grub strikes back at Kane with bare hands: 1 die" in log.text
    assert duel.state.to_act == 1


@rule("modern.charge")
def test_a_short_charge_halts_an_inch_away_and_a_hopeless_one_is_refused():
    duel = Duel(away=6.5)
    assert "comes to nothing" in duel.charge(2).text
    assert 0.99 <= gap(duel.kane.at, duel.grub.at) <= 1.5
    with pytest.raises(RefusalError, match='longest charge is 8"'):
        Duel(away=8.2).charge()


@rule("modern.charge")
def test_charging_an_unseen_enemy_is_at_minus_one():
    duel = Duel(away=3, terrain={"blocks": [block(7, 20, 0.4, 2, 3)]})
    assert "needs 5+ (WS 4+, -1 charging blind)" in duel.charge(6, 1, 1, 1).text


@rule("modern.charge", "modern.coup-de-grace")
def test_a_charge_that_ends_within_an_inch_of_the_seriously_injured_is_a_coup_de_grace():
    duel = Duel(away=6.9)
    duel.grub.condition = "down"
    duel.charge(1)
    assert duel.grub.condition == "out"


@rule("modern.berserker")
def test_a_berserker_has_one_more_die_only_on_a_charge():
    duel = Duel(away=3, kane={"skills": ["berserker"]})
    assert "3 dice" in duel.charge(*[1] * 5).text
    duel.again()
    assert "Kane attacks Grub with bare hands: 1 die" in duel.fight(1, 1).text


@rule("modern.fearsome")
@pytest.mark.parametrize(("faces", "away"), [((4, 4), 3), ((4, 5, 1, 1, 1, 1), 0)])
def test_charging_the_fearsome_takes_a_willpower_test(faces, away):
    duel = Duel(away=3, kane={"wil": 9}, skills=["fearsome"])
    duel.charge(*faces)
    assert (gap(duel.kane.at, duel.grub.at), duel.state.to_act) == (pytest.approx(away, abs=0.02), 1)


@rule("modern.engaged")
def test_the_pinned_scramble_up_when_engaged_and_count_as_having_turned():
    duel = Duel(away=3)
    duel.grub.condition = "pinned"
    assert "on Kane: needs 5+ (WS 4+, -1 turning to face)" in duel.charge(1, 1, 1, 1).text
    assert duel.grub.condition == "standing"
    duel.again()
    with pytest.raises(RefusalError, match="Kane is engaged"):
        duel.go((3, 21))


@rule("modern.fight", "modern.close-to-hit")
def test_bare_hands_hit_on_ws_at_the_fighters_strength_once_an_activation():
    duel = Duel(away=0, kane={"a": 2, "s": 4, "ws": 3}, w=3)
    assert "needs 3+ (S4 against T3)" in duel.fight(2, 3, 3, 1).text
    assert duel.grub.wounds == 2
    with pytest.raises(RefusalError, match="only once"):
        duel.fight()


@rule("modern.close-to-hit")
def test_a_one_always_misses_and_a_six_always_hits():
    assert "rolls 1. No hits." in Duel("sword", away=0, kane={"ws": 2}).fight(1, 1).text
    assert "rolls 6. 1 hit." in Duel("two-handed-axe", away=0, kane={"ws": 6}).fight(6, 1, 1).text


@rule("modern.fight", "modern.assists")
def test_dice_may_be_split_and_a_second_enemy_interferes():
    duel = Duel(away=0, kane={"a": 2})
    duel.add(1, "Other", (5, 22), facing=0)
    log = duel.fight(1, 1, 1, 1, targets=("Grub", "Other"))
    assert "on Grub: needs 5+ (WS 4+, -1 interference)" in log.text
    assert "on Other: needs 5+" in log.text
    assert log.text.count("on Kane: needs 3+ (WS 4+, +1 assisted)") == 2


@rule("modern.assists")
def test_a_friend_who_is_busy_with_another_enemy_does_not_assist():
    duel = Duel(away=0)
    duel.add(0, "Vex", (7, 21))
    assert "on Grub: needs 3+ (WS 4+, +1 assisted)" in duel.fight(1, 1).text
    duel.add(1, "Other", (8, 21))
    duel.again()
    assert "on Grub: needs 4+ (WS 4+)" in duel.fight(1, 1).text


@rule("modern.attack-dice")
def test_two_weapons_add_a_die_and_share_the_dice():
    log = Duel("axe", "sword", away=0, kane={"a": 2}).fight(1, 2, 1, 1, grip=((0, 0), (1, 0)))
    assert "Axe on Grub: needs 4+ (WS 4+), rolls 1, 2." in log.text
    assert "Sword on Grub: needs 3+ (WS 4+, +1 accuracy), rolls 1." in log.text


@rule("modern.reactions", "modern.turning")
@pytest.mark.parametrize(("facing", "needs"), [(226, "4+ (WS 4+)"), (224, "5+ (WS 4+, -1 turning to face)")])
def test_a_survivor_strikes_back_and_nobody_answers_that(facing, needs):
    duel = Duel(away=0, facing=facing)
    assert f"on Kane: needs {needs}" in duel.fight(1, 5, 4, 1).text
    assert duel.kane.flesh_wounds == 1


@rule("modern.reactions")
def test_a_player_may_ask_to_choose_the_reacting_weapons():
    duel = Duel(away=0, arms=["maul"])
    duel.state.orders[1]["reactions"] = "ask"
    duel.fight(1)
    assert (duel.state.to_act, list(duel.state.question.choices.values())) == (1, ["Maul", "Bare hands"])
    assert "with bare hands" in duel.play(Answer("1"), 1).text
    assert duel.state.to_act == 0


@rule("modern.coup-de-grace")
def test_winning_a_fight_gives_a_free_coup_de_grace_or_two_inches():
    duel = Duel(away=0)
    duel.fight(4, 4, 3)
    assert (duel.grub.condition, duel.state.activation.actions) == ("out", 1)
    duel = Duel(away=0)
    duel.state.orders[0]["after-a-fight"] = "ask"
    duel.fight(4, 4, 3)
    start = duel.kane.at
    duel.play(Answer(next(each for each in duel.state.question.choices if each.startswith("move"))))
    assert duel.grub.condition == "down"
    assert 1 < math.dist(start, duel.kane.at) <= 2


@rule("modern.coup-de-grace")
def test_a_coup_de_grace_needs_one_inch_and_no_standing_enemy():
    far, busy, free = Duel(away=1.1), Duel(away=1), Duel(away=1)
    busy.add(1, "Other", (5, 22))
    for duel in (far, busy, free):
        duel.grub.condition = "down"
    for duel in (far, busy):
        with pytest.raises(RefusalError, match="coup de grace"):
            duel.play(CoupDeGrace("Kane", "Grub"))
    free.play(CoupDeGrace("Kane", "Grub"))
    assert (free.grub.condition, free.kane.xp) == ("out", 2)


@rule("modern.retreat", "modern.tests")
@pytest.mark.parametrize(
    ("faces", "struck", "away"),
    [((3, 3), False, 0), ((3, 4, 1), True, 0), ((4, 3, 5), False, 5), ((4, 4, 1, 5), True, 5)],
)
def test_retreating_and_lunging_after_are_separate_initiative_tests(faces, struck, away):
    duel = Duel(away=0)
    duel.kane.at, duel.grub.at = duel.kane.at._replace(x=20), duel.grub.at._replace(x=21)
    assert ("strikes back" in duel.play(Retreat("Kane"), *faces).text) == struck
    assert gap(duel.kane.at, duel.grub.at) == pytest.approx(away, abs=0.05)
