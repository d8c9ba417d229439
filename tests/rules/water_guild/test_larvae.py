"""The Sump Larvae on the board, and its triggers at a table too."""

import pytest

from bot.render.legend import entries_of
from rules.core.dice import ScriptedDice
from rules.core.errors import RefusalError
from rules.core.events import Referee
from rules.core.geometry import Point
from rules.core.measure import gap
from rules.modern.actions import Finish
from rules.modern.battle import touching
from rules.water_guild import instinct, table
from rules.water_guild.instinct import Situation
from tests.support.pond import MODERN, Duel, Pond, gun
from tests.support.survey import block, floor, ladder, patch

rule = pytest.mark.rule
MISSES = (1,) * 6
"""Five dice from a charge, and one in reply."""


def hunting(away, **terrain):
    """The Larvae, with Kane that far to its east."""
    pond = Pond(**terrain)
    pond.surface((10, 15))
    return pond, pond.add(0, "Kane", (11 + away, 15), facing=270)


def at_a_table(*faces, wounds=4):
    pond = table.set_up(("Reds", "Blues"), {})
    pond.larvae, pond.wounds = "up", wounds
    return pond, Referee(ScriptedDice(faces))


@rule("water_guild.larvae-action")
@pytest.mark.parametrize(
    ("away", "wounds", "burning", "action", "faces"),
    [
        (0, 3, False, "Fight", (1,) * 5),
        (0, 3, True, "Burrow", ()),
        (1, 3, False, "Charge", (6, *MISSES)),
        (9, 3, False, "Charge", (6, *MISSES)),
        (9.01, 3, False, "Move", ()),
        (12, 3, False, "Move", ()),
        (12.01, 3, False, "Regenerate", ()),
        (12.01, 4, False, "Burrow", ()),
    ],
)
def test_each_trigger_at_its_boundary_on_the_board_and_at_a_table(away, wounds, burning, action, faces):
    pond, _ = hunting(away)
    pond.larvae.wounds, pond.larvae.burning = wounds, burning
    board = pond.settle("larvae-acts", *faces)[0].text
    kept, referee = at_a_table(6, wounds=wounds)
    table.larvae_acts(kept, referee, Situation(away, wounded=kept.wounded, blazing=burning))
    named, trigger = referee.events[0].text.removesuffix(".").split(": ")
    assert (named, board) == (action, f"The Sump Larvae acts, and {trigger}: {action}.")
    assert pond.larvae.wounds == kept.wounds == wounds + (action == "Regenerate")
    assert pond.larvae.present == (kept.larvae == "up") == (action != "Burrow")
    assert not pond.larvae.burning


def test_a_change_to_its_instinct_is_felt_on_the_board_and_at_a_table(monkeypatch):
    monkeypatch.setattr(instinct, "MOVES_WITHIN", 10)
    pond, _ = hunting(11)
    kept, referee = at_a_table()
    pond.settle("larvae-acts")
    table.larvae_acts(kept, referee, Situation(11))
    assert (pond.larvae.present, kept.larvae) == (False, "below")


@rule("water_guild.dragged")
@pytest.mark.parametrize(("away", "dragged"), [(6, False), (6.01, True)])
@pytest.mark.parametrize("side", [0, 1])
def test_it_drags_its_prey_under_only_with_nobody_within_six_inches(side, away, dragged):
    pond, kane = hunting(0)
    kane.condition = "down"
    pond.add(side, "Other", (9 - away, 15))
    pond.state.tallies["larvae-appeared"] = 0
    pond.settle("larvae-drags")
    kept, referee = at_a_table()
    table.drag(kept, referee, away)
    assert (kane.condition == "out", not pond.larvae.present, kept.larvae == "below") == (dragged,) * 3


@rule("water_guild.dragged", "water_guild.larvae-action")
def test_it_waits_by_the_seriously_injured_and_drags_before_he_can_recover():
    pond, kane = hunting(0)
    kane.condition = "down"
    assert "waits to drag" in pond.settle("round", 2, 1).text
    for each in pond.state.fighters:
        each.ready = False
    log = pond.settle("next", 1, 2, 1)
    assert (kane.condition, kane.lasting, "modern.recovery" in log.rules) == ("out", 1, False)


@rule("water_guild.larvae-action")
def test_only_those_on_the_ground_count_and_ties_are_random():
    pond, kane = hunting(5, floors=[floor(8, 10, 4, 3)])
    pond.add(1, "Above", (10, 12, 3))
    twin = pond.add(1, "Twin", (4, 15), facing=90)
    pond.settle("larvae-acts", 2, 1, *MISSES)
    assert (touching(pond.larvae.at, twin.at), touching(pond.larvae.at, kane.at)) == (True, False)


@rule("water_guild.larvae-action")
def test_it_acts_in_every_priority_phase_before_anyone_activates():
    pond, kane = hunting(12)
    pond.settle("round", 1, 2)
    assert (1 <= gap(pond.larvae.at, kane.at) <= 1.2, pond.state.to_act) == (True, 1)


@rule("water_guild.larvae-movement")
def test_low_terrain_does_not_slow_it():
    pond, kane = hunting(7, blocks=[block(12, 0, 1, 48, 1.2)], ground=[patch(13, 0, 3, 48, "difficult")])
    pond.settle("larvae-acts", 1, *MISSES)
    assert touching(pond.larvae.at, kane.at)


@rule("water_guild.larvae-movement")
def test_it_never_climbs_even_where_a_ladder_leads_over():
    ladders = [ladder((11, 15, 0), (12.5, 15, 3)), ladder((14.5, 15, 0), (13.5, 15, 3))]
    pond, _ = hunting(4, blocks=[block(12, 0, 2, 48, 3, roof=True)], ladders=ladders)
    pond.settle("larvae-acts", 6)
    assert (pond.larvae.at.x < 12, pond.larvae.at.z) == (True, 0)


@rule("water_guild.larvae-movement")
def test_a_short_charge_leaves_it_an_inch_away():
    pond, kane = hunting(7.5)
    assert "falls short" in pond.settle("larvae-acts", 1).text
    assert gap(pond.larvae.at, kane.at) >= 0.99


@rule("water_guild.larvae-attack")
def test_four_poisoned_attacks_that_pierce_and_disarm():
    pond, _ = hunting(30)
    vex = pond.add(0, "Vex", (11, 15), ["maul"], ["light-carapace"], facing=270, t=4, w=2)
    log = pond.settle("larvae-acts", 3, 4, 6, 1, 3, 4, 5, 1, 1)
    assert "needs 4+ (WS 4+), rolls 3, 4, 6, 1. 2 hits." in log.text
    assert "Save: needs 6+ (armour 4+, -2 AP)" in log.text
    assert "Vex strikes back at Sump Larvae with bare hands" in log.text
    assert (vex.wounds, vex.flesh_wounds) == (2, 1)


@rule("water_guild.larvae-attack")
def test_its_attacks_are_shared_at_random_and_each_victim_strikes_back():
    pond, _ = hunting(0)
    pond.add(1, "Grub", (9, 15), facing=90)
    log = pond.settle("larvae-acts", 2, 1, 2, 2, 1, 1, 2, 3, 1, 1)
    assert ("rolls 1. No hits" in log[2].text, "on Grub" in log[3].text) == (True, True)
    assert "rolls 1, 2, 3." in log[3].text
    assert log.text.count("strikes back") == 2


@rule("water_guild.larvae-attack")
def test_it_is_never_pinned_strikes_back_with_four_dice_and_dies_at_no_wounds():
    duel = Duel(gun(strength=5, damage=3), away=30)
    duel.surface((9, 21))
    assert "needs 4+ (S5 against T5)" in duel.shoot(4, 2, 4, 4, target="larvae").text
    assert (duel.larvae.condition, duel.larvae.wounds) == ("standing", 1)
    duel.again()
    assert "strikes back at Kane with its jaws: 4 dice" in duel.charge(*[1] * 7, target="larvae").text
    duel.again()
    assert "slain by Kane" in duel.fight(4, 5, 4, targets=("larvae",)).text


@rule("water_guild.larvae-attack")
@pytest.mark.parametrize(("injury", "condition"), [(5, "standing"), (6, "out")])
def test_toxin_slays_it_only_with_an_out_of_action_face(injury, condition):
    duel = Duel("needle-rifle", away=30)
    duel.surface((9, 21))
    duel.shoot(4, 2, 5, injury, target="larvae")
    assert (duel.larvae.condition, duel.larvae.wounds) == (condition, 4)


@rule("water_guild.larvae-regenerate")
def test_it_regains_one_wound_a_turn_and_keeps_its_wounds_underground():
    duel = Duel(gun(), away=20, larvae=True)
    duel.surface((45, 3)).wounds = 1
    duel.settle("larvae-acts")
    duel.larvae.burning = True
    duel.settle("larvae-acts")
    assert "with 2 wounds left" in duel.shoot(4, 2, 4, 6, 5).text


@rule("water_guild.larvae-roll")
def test_each_injury_in_a_round_makes_the_next_roll_easier():
    duel = Duel(gun(strength=9), away=20, larvae=True, t=6, w=2)

    def wound(*faces):
        duel.again()
        return duel.shoot(5, 2, 6, *faces).text

    assert "Larvae" not in wound()
    assert "Blues roll for the Larvae: needs 5+, rolls 4. Nothing" in wound(1, 4)
    assert "rolls 3 +1 for earlier rolls this round. Nothing" in wound(1, 3)
    duel.settle("round", 2, 1)
    assert "rolls 4. Nothing" in wound(3, 4)
    assert "rolls 4 +1 for earlier rolls this round. It comes." in wound(6, 4)


@rule("water_guild.larvae-roll")
@pytest.mark.parametrize("why", ["on the table", "slain", "it has appeared"])
def test_when_there_is_no_roll(why):
    duel = Duel(gun(), larvae=why != "it has appeared")
    duel.surface((45, 3)).condition = {"on the table": "standing", "slain": "out"}.get(why, "reserve")
    assert "water_guild.larvae-roll" not in duel.shoot(4, 2, 4, 1).rules


@rule("water_guild.larvae-arrives")
def test_it_arrives_touching_the_injured_and_fights_at_once():
    duel = Duel(gun(), larvae=True)
    log = duel.shoot(4, 2, 4, 1, 5, *[1] * 5)
    assert touching(duel.larvae.at, duel.grub.at)
    assert "Sump Larvae attacks Grub with its jaws: 4 dice" in log.text
    assert (duel.state.to_act, duel.state.activation.actions) == (0, 1)


@rule("water_guild.larvae-arrives")
def test_it_arrives_where_the_fallen_stood():
    duel = Duel(gun(), larvae=True)
    log = duel.shoot(4, 2, 4, 6, 5, 6, *MISSES)
    assert 'Sump Larvae charges Kane, 8" away' in log.text


@rule("water_guild.larvae-arrives")
def test_under_an_upper_floor_it_surfaces_on_the_ground():
    duel = Duel(gun(), larvae=True, terrain={"floors": [floor(2, 18, 20, 6)]})
    duel.kane.at, duel.grub.at, duel.larvae.wounds = Point(5, 21, 3), Point(14, 21, 3), 2
    duel.shoot(4, 2, 4, 1, 5)
    assert (duel.larvae.at, duel.larvae.wounds) == (Point(14, 21), 3)


@rule("water_guild.larvae-arrives")
def test_the_injured_fighters_player_may_place_it():
    duel = Duel(gun(), larvae=True)
    duel.state.orders[1]["larvae"] = "hand"
    duel.shoot(4, 2, 4, 1, 5)
    assert duel.state.to_act == 1
    with pytest.raises(RefusalError, match="base contact with the injured"):
        duel.type("place", duel.larvae, to="A1")
    option = list(duel.options(duel.larvae).values())[-1]
    duel.play(option.action, *[1] * 5)
    assert (duel.larvae.at, duel.state.to_act) == (option.at, 0)


@rule("water_guild.bigger-problems")
def test_within_twelve_inches_of_it_nothing_else_may_be_attacked():
    duel = Duel(gun("Blast (3)"), away=4)
    duel.surface((5, 34))
    for attack in (duel.shoot, duel.charge, lambda: duel.shoot(target=Point(10, 21))):
        with pytest.raises(RefusalError, match="bigger problems"):
            attack()
    assert not any("Grub" in label for label in duel.options(duel.kane))
    assert "water_guild.bigger-problems" in duel.shoot(4, 2, 1, target="larvae").rules
    duel.play(Finish("Kane"))
    duel.again()
    duel.surface((5, 34.01))
    assert "at Grub" in duel.shoot(4, 2, 1).text


def test_the_maps_key_calls_a_monster_by_its_own_name():
    pond, _ = hunting(5)
    pond.larvae.name = "Sump Mother"
    assert ("monster", "Sump Mother") in entries_of(MODERN.scene(pond.state))
