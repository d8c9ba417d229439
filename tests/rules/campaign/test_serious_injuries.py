"""The serious injury table, what it leaves for the next battle, and a dead leader's heir."""

import pytest

from tests.support.league import (
    THREE,
    d66,
    d66_span,
    kinds,
    member,
    names,
    profile,
    rivals,
)

pytestmark = pytest.mark.rule("classic.serious-injuries")

GANGER = "4 3 3 3 3 1 3 1 7"
LEFT, RIGHT = 1, 6


def injured(*games, typed=THREE, faction="orlock"):
    """Vex goes out of action in each game, and rolls those faces."""
    league, dogs, rats = rivals(typed, faction, against="Boss, leader: boltgun\nGrub, ganger\nSlug, ganger")
    for faces in games:
        league.play(dogs, rats, *faces, out=["Vex"])
    return league, dogs, rats


def outcome(vex):
    return vex.fate or ("captured" if vex.captivity else " ".join(kinds(vex.injuries)))


@pytest.mark.parametrize(
    ("low", "high", "result"),
    [(11, 16, "dead"), (34, 36, "old-battle-wound"), (41, 55, ""), (61, 63, "captured")],
)
def test_the_rows_that_span_several_rolls(low, high, result):
    for roll in d66_span(low, high):
        _, dogs, _ = injured(d66(roll))
        assert outcome(member(dogs, "Vex")) == result, roll


@pytest.mark.parametrize(
    ("games", "after", "traits"),
    [
        ([(2, 2)], "4 3 3 3 2 1 3 1 7", {}),
        ([(2, 2)] * 3, "4 3 3 3 1 1 3 1 7", {}),
        ([(2, 3, LEFT)], "3 3 3 3 3 1 3 1 7", {}),
        ([(2, 4, RIGHT)], GANGER, {"classic.arm-wound": "right"}),
        ([(2, 4, RIGHT), (2, 4, LEFT)], GANGER, {"classic.arm-wound": "both"}),
        ([(2, 6, LEFT)], "4 3 2 3 3 1 3 1 7", {}),
        ([(2, 6, LEFT)] * 2, "4 3 2 3 3 1 3 1 7", {}),
        ([(3, 1)], GANGER, {}),
        ([(3, 1)] * 2, "4 3 3 3 3 1 3 1 6", {}),
        ([(3, 2)], "4 3 3 3 3 1 2 1 7", {}),
        ([(3, 3, LEFT, 6), (3, 3, LEFT, 2)], "4 1 3 3 3 1 3 1 7", {}),
        ([(3, 3, LEFT, 6), (3, 3, LEFT, 3)], "4 1 3 3 3 1 3 1 7", {"classic.lost-hand": "left"}),
        ([(6, 4)], GANGER, {"classic.fear": ""}),
        ([(6, 5)] * 2, "4 3 3 3 3 1 3 1 8", {}),
    ],
)
def test_lasting_injuries_reach_the_next_battle(games, after, traits):
    league, dogs, rats = injured(*games)
    vex = league.fielded(dogs, rats, "Vex")
    assert (profile(vex), vex.traits) == (after, traits)


def test_the_dead_lose_their_gear_earn_nothing_and_never_fight_again():
    league, dogs, rats = injured((1, 1), typed="Kane, leader\nVex, ganger: lasgun\nDunn, ganger")
    assert (names(dogs.members), dogs.stash, member(dogs, "Vex").xp) == (["Kane", "Dunn"], [], 24)
    assert league.fielded(dogs, rats, "Vex") is None


def test_multiple_injuries_re_roll_death_and_full_recovery():
    _, dogs, _ = injured((2, 1, 3, *d66(11, 22, 44, 32, 21, 65)))
    assert outcome(member(dogs, "Vex")) == "chest-wound shell-shock impressive-scars"


def test_losing_the_other_eye_retires_him_and_his_gear_is_stashed():
    _, dogs, _ = injured((2, 6, LEFT), (2, 6, RIGHT), typed="Kane, leader\nVex, ganger: lasgun\nDunn, ganger")
    assert (member(dogs, "Vex").fate, kinds(dogs.stash)) == ("retired", ["lasgun"])


def test_surviving_against_the_odds_earns_a_d6():
    _, dogs, _ = injured((6, 6, 5))
    assert (member(dogs, "Vex").xp, member(dogs, "Vex").injuries) == (24 + 1 + 5, [])


@pytest.mark.parametrize(
    ("faction", "faces", "hated"),
    [
        ("orlock", [2], "rats/1"),
        ("orlock", [3], "rats/1"),
        ("orlock", [5], "rats"),
        ("orlock", [6], "goliath"),
        ("goliath", [6, 5], "rats"),
    ],
)
def test_bitter_enmity(faction, faces, hated):
    league, dogs, rats = injured((5, 6, *faces), faction=faction)
    assert rats.key_of(rats.leader) == "rats/1"
    assert league.fielded(dogs, rats, "Vex").traits == {"classic.hatred": hated}


@pytest.mark.rule("classic.table-report")
@pytest.mark.parametrize(("die", "result"), [(3, ""), (4, "dead")])
def test_one_who_is_down_at_the_end_counts_as_out_on_a_four(die, result):
    league, dogs, rats = rivals()
    league.report(league.meet(dogs, rats), None, die, *[1] * 6, *d66(11), down=["Vex"])
    assert outcome(member(dogs, "Vex")) == result


@pytest.mark.rule("classic.old-battle-wound")
@pytest.mark.parametrize(("faces", "fights"), [((2, 2), True), ((1,), False), ((2, 1), False)])
def test_each_old_battle_wound_keeps_him_at_home_on_a_one(faces, fights):
    league, dogs, rats = injured((3, 4), (3, 4))
    assert bool(league.fielded(dogs, rats, "Vex", *faces)) == fights


@pytest.mark.rule("classic.old-battle-wound")
def test_one_who_misses_a_game_earns_nothing_and_the_last_fighter_always_turns_up():
    league, dogs, rats = rivals()
    for name in ("Kane", "Vex", "Dunn"):
        league.correct(dogs, "add-injury", "old battle wound", name)
    league.roll(2, 2, 1, 1, 1)
    league.play(dogs, rats)
    assert [each.xp for each in dogs.members] == [64, 24, 25]


@pytest.mark.rule("classic.head-wound")
@pytest.mark.parametrize(("die", "mood"), [(3, "classic.stupidity"), (4, "classic.frenzy")])
def test_a_head_wound_is_rolled_for_before_each_game(die, mood):
    league, dogs, rats = injured((2, 5))
    assert list(league.fielded(dogs, rats, "Vex", die).traits) == [mood]


@pytest.mark.rule("classic.lobo-chip")
def test_a_lobo_chip_ends_the_head_wound_and_leaves_initiative_one():
    league, dogs, rats = injured((2, 5))
    league.do(dogs, "buy", "Vex", "gear", "lobo-chip")
    assert not {"Sell gear", "Move gear"} & set(league.offered(dogs))
    league.roll(3, 4, 1)
    league.correct(dogs, "xp", 31, "Vex")
    vex = league.fielded(dogs, rats, "Vex")
    assert (profile(vex), vex.traits) == ("4 3 3 3 3 1 1 1 8", {})


@pytest.mark.rule("classic.bionics")
@pytest.mark.parametrize(
    ("bionic", "wound"), [("leg", (2, 3, LEFT)), ("eye", (2, 6, LEFT)), ("arm", (3, 3, LEFT, 1))]
)
def test_a_bionic_cancels_an_injury_to_that_part(bionic, wound):
    league, dogs, rats = injured(wound)
    league.give(dogs, None, f"bionic-{bionic}")
    league.do(dogs, "move", "stash", f"bionic {bionic}", "Vex")
    assert "Move gear" not in league.offered(dogs)
    vex = league.fielded(dogs, rats, "Vex")
    assert (profile(vex), list(vex.traits)) == (GANGER, [f"classic.bionic-{bionic}"])


@pytest.mark.rule("classic.bionics")
@pytest.mark.parametrize(("side", "left"), [(LEFT, []), (RIGHT, ["bionic-leg"])])
def test_a_later_injury_on_its_side_destroys_the_bionic(side, left):
    league, dogs, rats = injured((2, 3, LEFT))
    league.correct(dogs, "add-item", "bionic leg", "Vex")
    league.play(dogs, rats, 2, 3, side, out=["Vex"])
    assert (kinds(member(dogs, "Vex").items), league.fighter(dogs, "Vex").profile.m) == (left, 3)


@pytest.mark.rule("classic.medic")
def test_a_medic_re_rolls_one_result_and_the_second_stands():
    league, dogs, rats = rivals()
    league.correct(dogs, "add-skill", "Medic", "Kane")
    league.play(dogs, rats, *d66(22, 32), out=["Vex", "Dunn"])
    assert list(dogs.prompt.choices.values()) == ["Vex: chest wound", "Dunn: shell shock", "Keep them all"]
    league.roll(*d66(11))
    league.answer(dogs, "Vex")
    assert [outcome(member(dogs, name)) for name in ("Vex", "Dunn")] == ["dead", "shell-shock"]
    assert dogs.prompt is None


@pytest.mark.rule("classic.medic")
def test_a_medic_may_keep_the_results():
    league, dogs, rats = rivals()
    league.correct(dogs, "add-skill", "Medic", "Kane")
    league.play(dogs, rats, *d66(22), out=["Vex"])
    league.answer(dogs, "none")
    assert outcome(member(dogs, "Vex")) == "chest-wound"


@pytest.mark.rule("classic.medic")
@pytest.mark.parametrize(("out", "roll"), [("Vex", 44), ("Kane", 22)])
def test_no_medic_is_asked_about_a_full_recovery_or_when_he_is_out_himself(out, roll):
    league, dogs, rats = rivals()
    league.correct(dogs, "add-skill", "Medic", "Kane")
    league.play(dogs, rats, *d66(roll), out=[out])
    assert (dogs.prompt, dogs.after) == (None, None)


@pytest.mark.rule("classic.succession")
@pytest.mark.parametrize(("leadership", "heir"), [(7, "Dunn"), (8, "Vex")])
def test_the_best_leadership_takes_over_and_then_the_most_experience(leadership, heir):
    league, dogs, rats = rivals()
    league.correct(dogs, "xp", 27, "Dunn")
    league.correct(dogs, "characteristic", f"Ld {leadership}", "Vex")
    league.play(dogs, rats, *d66(11), out=["Kane"])
    assert "Leader" not in league.offered(dogs, "recruit")
    league.do(dogs, "buy", heir, "special", "flamer")
    chief = league.fielded(dogs, rats, heir)
    assert (chief.leader, profile(chief)) == (True, f"4 3 3 3 3 1 3 1 {leadership}")


@pytest.mark.rule("classic.succession")
def test_the_heir_is_not_one_who_was_captured_in_the_same_battle():
    league, dogs, rats = rivals()
    league.correct(dogs, "xp", 27, "Vex")
    league.play(dogs, rats, *d66(11, 61), out=["Kane", "Vex"])
    assert dogs.leader.name == "Dunn"


@pytest.mark.rule("classic.succession")
def test_a_captured_leader_is_still_the_leader():
    league, dogs, rats = rivals()
    league.play(dogs, rats, *d66(61), out=["Kane"])
    assert dogs.leader.name == "Kane"
    assert not league.fielded(dogs, league.found("Cats"), "Vex").leader
