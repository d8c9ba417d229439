"""A cult's prisoners, and its own members in enemy hands."""

import pytest

from rules.bikers.bikes import owns_bike
from rules.core.errors import RefusalError
from tests.support.league import CAMPAIGN, d66, kinds, member, names, profile
from tests.support.outlaws import PACK, cult, gear

ARMED = "Boss, leader: sword\nGrub, ganger: lasgun, sword\nSlug, ganger"
CAPTURED = d66(61)


def grub_is_held(*, given_up=True, out=(), **house):
    """He has WS4, Dodge, and a bionic leg that mends a leg wound."""
    league, dogs, rats = cult(rats=ARMED, **house)
    for what, value in [
        ("characteristic", "WS 4"),
        ("add-skill", "Dodge"),
        ("add-injury", "left leg wound"),
        ("add-item", "bionic leg"),
    ]:
        league.correct(rats, what, value, "Grub")
    league.quiet_game(dogs, rats, *CAPTURED, out=["Grub"])
    if out:
        league.quiet_game(dogs, rats, out=out)
    elif given_up:
        league.do(rats, "captives", "Grub", "forsake")
    league.correct(dogs, "credits", 200)
    league.office.notes.clear()
    return league, dogs, rats


def history(league, gang, name):
    about = (gang.key, member(gang, name).id)
    return " ".join(
        note.event.text for note in league.office.notes if (note.rosters[0], note.member) == about
    )


@pytest.mark.rule("cyborgs.conversion")
def test_a_prisoner_is_never_sold_and_his_gang_has_a_game_in_which_to_save_him():
    league, dogs, rats = grub_is_held(given_up=False)
    assert league.offered(dogs, "captives", "Grub") == ["Name a ransom", "Let him go"]
    with pytest.raises(RefusalError, match="until their next game"):
        league.do(dogs, "captives", "Grub", "zombie")
    league.quiet_game(dogs, rats)
    assert league.offered(dogs, "captives", "Grub")[2:] == [
        "Make a Cyber Zombie",
        "Make a Cyborg",
        "Take his bionics",
    ]


@pytest.mark.rule("cyborgs.conversion")
def test_the_quick_way_is_free_and_makes_a_standard_zombie():
    league, dogs, rats = grub_is_held()
    league.do(dogs, "captives", "Grub", "zombie")
    zombie = member(dogs, "Grub")
    assert (profile(league.fighter(dogs, "Grub")), zombie.traits, zombie.xp) == ("4 2 2 3 3 1 2 1 5", [], 0)
    assert (dogs.credits, zombie.items, kinds(dogs.stash)) == (200, [], ["lasgun", "sword", "bionic-leg"])
    assert (names(rats.members), member(rats, "Grub").fate) == (
        ["Boss", "Slug"],
        "made a Cyber Zombie by Dogs",
    )
    assert "convert Grub the quick way" in history(league, rats, "Grub")


@pytest.mark.rule("cyborgs.conversion")
def test_the_slow_way_costs_20_and_keeps_his_profile_and_skills_but_not_his_gear():
    league, dogs, rats = grub_is_held()
    league.roll(2)
    league.do(dogs, "captives", "Grub", "cyborg")
    cyborg = league.fighter(dogs, "Grub")
    assert (cyborg.kind, profile(cyborg), dogs.credits) == ("cyborg", "4 4 3 3 3 1 3 1 7", 180)
    assert cyborg.has("classic.dodge")
    assert cyborg.has("cyborgs.fearless")
    assert (gear(dogs, "Grub"), kinds(dogs.stash)) == (["bionic-leg"], ["lasgun", "sword"])
    assert (member(dogs, "Grub").xp, dogs.prompt) == (member(rats, "Grub").xp, None)
    assert member(rats, "Grub").fate == "made a Cyborg by Dogs"
    assert "rolls 2. He is their Cyborg now." in history(league, rats, "Grub")


@pytest.mark.rule("cyborgs.conversion")
@pytest.mark.parametrize(("answer", "joined"), [("zombie", ["cyber-zombie"]), ("no", [])])
def test_on_a_1_he_dies_and_may_still_be_made_a_zombie(answer, joined):
    league, dogs, rats = grub_is_held()
    league.roll(1)
    league.do(dogs, "captives", "Grub", "cyborg")
    league.answer(dogs, answer)
    assert ([each.type for each in dogs.members[4:]], dogs.credits) == (joined, 180)
    assert member(rats, "Grub").fate == "died under the knife of Dogs"


@pytest.mark.rule("cyborgs.conversion", "classic.succession")
def test_a_converted_leader_does_not_lead_and_a_name_in_use_is_changed():
    league, dogs, rats = cult(rats="Rivet, leader\nGrub, ganger\nSlug, ganger")
    league.correct(dogs, "fighter-name", "Spare", "Rivet")
    league.quiet_game(dogs, rats, *CAPTURED, out=["Rivet"])
    league.correct(dogs, "fighter-name", "Rivet", "Spare")
    league.do(rats, "captives", "Rivet", "forsake")
    league.do(dogs, "captives", "Rivet", "cyborg")
    convert = league.fighter(dogs, dogs.members[-1].name)
    assert (convert.leader, profile(convert), names(dogs.members).count("Rivet")) == (
        False,
        "4 4 4 3 3 1 4 1 8",
        1,
    )
    assert (dogs.leader.name, rats.leader.name) == ("Vesk", "Grub")


@pytest.mark.rule("cyborgs.conversion", "spyrer.captured")
def test_a_captured_spyrer_dies_before_he_can_be_converted():
    league, dogs, _ = cult()
    team = league.found("Hunt", "Maul, orrus\nVesper, jakara", "spyrer")
    league.quiet_game(dogs, team, *CAPTURED, out=["Maul"])
    assert (member(team, "Maul").fate, dogs.stash, len(dogs.members)) == ("dead", [], 4)
    with pytest.raises(RefusalError, match="There are no captives"):
        league.do(dogs, "captives", "Maul", "zombie")


@pytest.mark.rule("cyborgs.conversion", "bikers.bike-damage")
def test_a_converted_biker_keeps_his_skills_and_leaves_his_bike_with_the_pack():
    league, dogs, rats = cult()
    hogs = league.found("Hogs", PACK, "bikers")
    league.correct(hogs, "add-skill", "Gunner", "Axle")
    league.quiet_game(dogs, hogs, *CAPTURED, out=["Axle"])
    league.do(hogs, "captives", "Axle", "forsake")
    league.do(dogs, "captives", "Axle", "cyborg")
    assert (kinds(hogs.stash), kinds(dogs.stash)) == (["bike"], ["autopistol"])
    with pytest.raises(RefusalError, match="can ride a bike"):
        league.do(dogs, "buy", "Axle", "gear", "bike")
    axle = league.mustered(dogs, rats, "Axle")
    assert (axle.kind, axle.has("bikers.gunner"), owns_bike(axle)) == ("cyborg", True, False)


@pytest.mark.rule("cyborgs.captured-bionics")
def test_harvested_bionics_go_to_the_stash_and_he_goes_home_with_his_old_injury():
    league, dogs, rats = grub_is_held()
    assert league.fighter(rats, "Grub").profile.m == 4
    league.do(dogs, "captives", "Grub", "harvest")
    league.answer(dogs, "Lasgun")
    assert (kinds(dogs.stash), gear(rats, "Grub")) == (["bionic-leg", "lasgun"], ["sword"])
    assert (member(rats, "Grub").captivity, league.fighter(rats, "Grub").profile.m) == (None, 3)
    assert "He suffers again: leg wound (left)" in history(league, rats, "Grub")
    assert "Bionic leg" in league.offered(dogs, "sell", "Stash")
    league.do(dogs, "move", "Stash", "Bionic leg", "Husk")
    assert league.fighter(dogs, "Husk").has("classic.bionic-leg")


@pytest.mark.rule("cyborgs.captured-bionics")
def test_a_doctor_who_went_out_of_action_cannot_harvest_until_after_the_next_game():
    league, dogs, rats = grub_is_held(out=["Vesk"])
    with pytest.raises(RefusalError, match="went out of action in the last game"):
        league.do(dogs, "captives", "Grub", "harvest")
    league.quiet_game(dogs, rats)
    assert "Take his bionics" in league.offered(dogs, "captives", "Grub")


@pytest.mark.rule("cyborgs.captured-bionics")
def test_a_ransom_paid_while_the_cult_decides_calls_the_operation_off():
    league, dogs, rats = grub_is_held()
    league.do(dogs, "captives", "Grub", "ransom", typed="10")
    league.do(dogs, "captives", "Grub", "harvest")
    league.do(rats, "captives", "Grub", "pay-10")
    league.answer(dogs, "Lasgun")
    assert (dogs.stash, len(gear(rats, "Grub")), dogs.prompt) == ([], 3, None)


def is_held(name, *also):
    league, dogs, rats = cult()
    league.game(dogs, rats, *CAPTURED * (1 + len(also)), out=[name, *also])
    if dogs.prompt.rule == "classic.medic":
        league.answer(dogs, "none")
    league.settle(dogs, rats)
    return league, dogs, rats


def bounties(gang):
    return [each.amount for each in gang.ledger if each.why.startswith("Bounty")]


@pytest.mark.rule("cyborgs.captured", "cyborgs.bounty")
def test_a_captured_member_is_never_sold_back_and_dies_after_the_cults_next_game():
    league, dogs, rats = is_held("Rivet")
    assert league.offered(rats, "captives", "Rivet") == []
    league.game(dogs, league.found("Cats"))
    assert (member(dogs, "Rivet").fate, bounties(rats), rats.stash) == (
        "executed by Rats",
        [60 + 10 + 15],
        [],
    )


@pytest.mark.rule("cyborgs.captured")
def test_he_is_not_swapped_but_a_rescue_saves_him():
    league, dogs, rats = is_held("Rivet", "Grub")
    assert all(each.captivity for each in (member(dogs, "Rivet"), member(rats, "Grub")))
    match = league.game(dogs, rats, scenario="Rescue Rivet", winner=dogs)
    assert (match.scenario, member(dogs, "Rivet").captivity, member(dogs, "Rivet").fate) == (
        "rescue",
        None,
        "",
    )
    assert (gear(dogs, "Rivet"), kinds(rats.stash)) == (["claw"], ["autopistol"])


@pytest.mark.rule("cyborgs.captured", "cyborgs.bounty")
def test_one_given_up_dies_at_once_and_outlaws_get_his_loose_gear_in_place_of_the_bounty():
    league, dogs, rats = is_held("Rivet")
    league.correct(rats, "outlaw", "yes")
    league.do(dogs, "captives", "Rivet", "forsake")
    assert (member(dogs, "Rivet").fate, bounties(rats), kinds(rats.stash)) == (
        "executed by Rats",
        [],
        ["autopistol"],
    )


@pytest.mark.rule("cyborgs.captured", "cyborgs.irreplaceable")
def test_a_captive_doctor_does_no_work_and_his_execution_ends_the_cult():
    league, dogs, rats = is_held("Vesk")
    assert "Vesk is a captive, and the work needs him." in CAMPAIGN.card(dogs, {}).lines
    assert "Build a bionic" not in league.offered(dogs)
    assert "disbanded" in league.node(dogs, "captives", "Vesk", "forsake").warning
    league.game(dogs, rats)
    assert (dogs.status, bounties(rats)) == ("disbanded", [120])
