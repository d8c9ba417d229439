"""A battle on the board fills in the sequence after it."""

import pytest

from rules.classic.actions import Charge, Shoot
from rules.classic.melee import fight
from rules.core.engine import EndTurn
from rules.core.errors import RefusalError
from tests.support.league import CAMPAIGN, d66, kinds, member, named, names, rivals

ARMED = "Kane, leader\nVex, ganger: lasgun\nDunn, ganger"
RATS = "Boss, leader: boltgun\nGrub, ganger: sword\nSlug, ganger"


def vex_shoots_grub():
    """The Rats then give up. Everyone rolls 1 for experience, and the next dice are Grub's injury."""
    league, dogs, rats = rivals(ARMED, against=RATS)
    match = league.meet(dogs, rats)
    arena = league.face_off(match, "Vex", "Grub", 6)
    arena.to_shooting()
    arena.play(Shoot(named(arena.state, "Vex").id, named(arena.state, "Grub").id, 0), 5, 6, 6)
    return league, dogs, rats, match, arena.state


@pytest.mark.rule("classic.serious-injuries", "classic.experience")
def test_casualties_culprits_and_experience_come_from_what_happened():
    league, dogs, rats, match, state = vex_shoots_grub()
    league.finish(match, state, rats, *[1] * 6, *d66(56), 1, 3, 3, 1)
    underdog = 1
    assert [each.xp - underdog for each in dogs.members] == [64 + 1 + 10, 24 + 1 + 5, 24 + 1]
    assert (member(dogs, "Vex").advances, match.winner) == ({"ws": 1}, "dogs")
    assert league.fielded(dogs, rats, "Grub").traits == {"classic.hatred": dogs.key_of(member(dogs, "Vex"))}


def test_a_result_is_taken_only_once():
    league, dogs, rats, match, state = vex_shoots_grub()
    with pytest.raises(RefusalError, match="not waiting for that result"):
        CAMPAIGN.conclude(league.office, match, state)
    league.finish(match, state, rats)
    with pytest.raises(RefusalError, match="not waiting for that result"):
        CAMPAIGN.conclude(league.office, match, state)
    assert dogs.games == 1


@pytest.mark.rule("classic.territory", "classic.seizing-territory")
def test_a_territory_changes_hands():
    league, dogs, rats = rivals()
    rats.territories = ["workshop"]
    match = league.meet(dogs, rats)
    state = league.board(match)
    for fighter in state.fighters[3:]:
        fighter.condition = "out"
    league.finish(match, state, rats)
    assert (dogs.territories, rats.territories) == (["workshop"], [])


@pytest.mark.rule("classic.loot")
def test_loot_becomes_experience_and_income():
    league, dogs, rats = rivals()
    match = league.meet(dogs, rats, "scavengers")
    state = league.board(match)
    state.markers, named(state, "Vex").tallies["loot"] = [], 2
    league.finish(match, state, rats, *[1] * 6, 6, 3)
    assert (member(dogs, "Vex").xp, dogs.credits) == (24 + 1 + 2 + 1, 780 + 35)


@pytest.mark.rule("classic.walkover")
def test_a_battle_given_up_before_it_starts_is_only_a_result():
    league, dogs, rats = rivals()
    match = league.meet(dogs, rats)
    state = league.board(match, by_hand=(True, True))
    league.finish(match, state, rats)
    assert (match.winner, dogs.games, dogs.credits, dogs.engaged) == ("dogs", 0, 780, False)
    assert "given up before the first turn" in league.log


@pytest.mark.rule("classic.walkover", "classic.captives")
@pytest.mark.parametrize("quitters", ["rats", "dogs"])
def test_captors_cannot_keep_a_captive_by_giving_up_his_rescue(quitters):
    league, dogs, rats = rivals()
    league.play(dogs, rats, *d66(61), out=["Vex"])
    match = league.open(dogs, rats)
    league.reply(match, "Rescue Vex")
    league.finish(match, league.board(match, by_hand=(True, True)), league.office.rosters[quitters])
    assert (dogs.games, bool(member(dogs, "Vex").captivity)) == (1, quitters == "dogs")


@pytest.mark.rule("classic.lost-weapons", "classic.disarm")
def test_a_weapon_that_disarm_destroys_is_gone_for_good():
    league, dogs, rats = rivals(ARMED, against=RATS)
    league.correct(dogs, "add-skill", "Disarm", "Vex")
    match = league.meet(dogs, rats)
    arena = league.face_off(match, "Vex", "Grub", 2)
    arena.play(Charge(named(arena.state, "Vex").id, named(arena.state, "Grub").id))
    arena.play(EndTurn(), 4, 2, 3)
    league.finish(match, arena.state, rats)
    assert (member(rats, "Grub").items, kinds(member(rats, "Boss").items)) == ([], ["boltgun"])


@pytest.mark.rule("classic.lost-weapons")
@pytest.mark.parametrize(
    ("lost", "house", "kept"),
    [
        ("exploded", {}, ["lasgun"]),
        ("exploded", {"classic.lost-weapons.exploded": "0"}, ["lasgun", "laspistol"]),
        ("out of ammo", {}, ["lasgun", "laspistol"]),
    ],
)
def test_a_weapon_that_explodes_is_lost_and_one_out_of_ammo_is_not(lost, house, kept):
    league, dogs, rats = rivals(ARMED, against=RATS, **house)
    league.give(dogs, "Vex", "laspistol")
    match = league.meet(dogs, rats)
    state = league.board(match)
    named(state, "Vex").weapons[1].lost = lost
    league.finish(match, state, rats)
    assert names(league.fighter(dogs, "Vex").weapons) == [*kept, "knife"]


@pytest.mark.rule("classic.bounty-hunter")
@pytest.mark.parametrize("close", [True, False])
def test_a_bounty_hunter_takes_alive_only_those_he_beats_hand_to_hand(close):
    league, dogs, rats = rivals()
    league.roll(1, 1, 1, 1, 1, 2, 1, 2)
    league.do(dogs, "hire", "bounty-hunter", typed="Gun")
    match = league.meet(dogs, rats)
    state = league.board(match)
    grub = named(state, "Grub")
    grub.condition, grub.taken_out_by, grub.taken_out_close = "out", named(state, "Gun").id, close
    league.finish(match, state, rats)
    assert bool(member(rats, "Grub").captivity) == close


@pytest.mark.rule("classic.power-maul")
@pytest.mark.parametrize(("weapon", "fate"), [("power-maul", ""), ("power-fist", "dead")])
def test_no_serious_injury_follows_a_power_maul(weapon, fate):
    league, dogs, rats = rivals()
    league.give(dogs, "Vex", weapon)
    match = league.meet(dogs, rats)
    arena = league.face_off(match, "Vex", "Grub", 3)
    grub = named(arena.state, "Grub")
    arena.play(Charge(named(arena.state, "Vex").id, grub.id))
    fight(arena.battle(4, 4, 4, 6, 6))
    assert grub.condition == "out"
    league.office.dice.then = 1
    league.finish(match, arena.state, rats)
    assert member(rats, "Grub").fate == fate
