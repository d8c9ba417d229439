"""Founding and running a cult: its members, their parts, its hideout and its end."""

import json

import pytest

from rules.core.errors import RefusalError
from rules.cyborgs.parts import DAMAGED
from tests.support.league import CAMPAIGN, RATS, League, d66, kinds, member, named, names, profile, two_dice
from tests.support.outlaws import CULT, cult, gear

LEFT, RIGHT = 1, 6
ARM_WOUND, LEG_WOUND, CHEST_WOUND = 24, 23, 22


def injure(league, dogs, rats, name, injury, *faces):
    """The Doctor declines his re-roll, and the faces follow."""
    league.game(dogs, rats, *d66(injury), out=[name])
    league.roll(*faces)
    league.answer(dogs, "none")


@pytest.mark.rule("cyborgs.recruit")
def test_the_four_types_cost_and_start_as_printed():
    league = League()
    gang = league.found(
        "Ward", "Vesk, Evil Doctor\nMagnum, Cyber Beast\ncyborg\nHusk, cyber zombie", "cyborgs"
    )
    assert (gang.credits, gang.outlaw) == (1000 - 120 - 80 - 60 - 15, True)
    assert [each.xp for each in gang.members] == [84, 0, 24, 0]
    assert [profile(league.fighter(gang, name)) for name in ("Vesk", "Husk")] == [
        "4 3 3 3 3 1 3 1 8",
        "4 2 2 3 3 1 2 1 5",
    ]
    assert (gang.leader.name, CAMPAIGN.rows(gang, {})[0]["Skills"]) == ("Vesk", "Medic")
    assert league.offered(gang, "recruit") == ["Cyborg", "Cyber zombie"]


@pytest.mark.rule("cyborgs.recruit", "cyborgs.hired-guns")
@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [
        ("Vesk, doctor", "Vesk, cyborg", "exactly one leader, not 0"),
        ("Husk, zombie", "Husk, doctor", "exactly one leader, not 2"),
        ("Husk, zombie", "Husk, beast", "only one Cyber Beast"),
        ("autogun", "claw", "Husk cannot have the claw"),
        ("autogun", "frag grenades", "cannot carry grenades"),
        ("autopistol", "flamer", "cannot carry special weapons"),
        ("buzz saw", "heavy stubber", "cannot carry heavy weapons"),
        ("autopistol", "shears, hammer", "both arms replaced"),
        ("autopistol", "4 armour plates", "3 of those at most"),
        ("Vesk, doctor", "Vesk, doctor: armour plate", "Vesk cannot have the armour plate"),
        ("autopistol", "bike", "can ride a bike"),
        ("Husk, zombie: autogun", "bounty hunter", "do not work for outlaws"),
    ],
)
def test_an_illegal_list_is_refused_with_the_reason(old, new, reason):
    with pytest.raises(RefusalError, match=reason):
        League().draft("Ward", CULT.replace(old, new), "cyborgs")


def test_a_fighter_may_be_named_after_a_type():
    gang = League().draft("Ward", "Doctor, doctor\nBeast, cyborg\n2 zombies", "cyborgs")
    assert [(each.name, each.type) for each in gang.members[:2]] == [
        ("Doctor", "evil-doctor"),
        ("Beast", "cyborg"),
    ]


@pytest.mark.rule("cyborgs.finest-creation")
def test_a_new_beast_gains_two_different_characteristics():
    league, dogs, _ = cult("Vesk, doctor\n2 zombies")
    league.do(dogs, "recruit", "cyber-beast", typed="Magnum")
    league.answer(dogs, "t")
    assert list(dogs.prompt.choices) == ["m", "ws", "bs", "s", "w", "i", "a", "ld"]
    league.answer(dogs, "a")
    assert (profile(league.fighter(dogs, "Magnum")), dogs.prompt) == ("4 3 3 4 5 2 3 3 9", None)


@pytest.mark.rule("cyborgs.skills")
@pytest.mark.parametrize(
    ("name", "xp", "tables"),
    [
        ("Vesk", 101, "agility combat ferocity shooting stealth techno"),
        ("Rivet", 31, "combat ferocity muscle"),
    ],
)
def test_skill_tables(name, xp, tables):
    league, dogs, _ = cult()
    league.roll(*two_dice(3))
    league.correct(dogs, "xp", xp, name)
    assert list(dogs.prompt.choices) == tables.split()


@pytest.mark.rule("cyborgs.undead", "cyborgs.recruit")
def test_the_undead_gain_nothing_and_only_cyborgs_work():
    league, dogs, rats = cult()
    league.game(dogs, rats, *d66(66), out=["Husk"], hits="Magnum 3")
    league.answer(dogs, "stay")
    assert [member(dogs, name).xp for name in ("Magnum", "Husk")] == [0, 0]
    assert "You have 1 fit ganger." in dogs.prompt.text


@pytest.mark.rule("cyborgs.recruit")
def test_a_settlement_sends_no_juve():
    league, dogs, rats = cult(territories=["settlement"])
    league.game(dogs, rats)
    league.office.dice.then = 6
    league.settle(dogs)
    assert len(dogs.members) == 4


@pytest.mark.rule("cyborgs.hideout")
@pytest.mark.parametrize(
    ("answer", "faces", "worked"), [("stay", [], "Slag (15)"), ("move", [6, 2], "Workshop (D6x10)")]
)
def test_the_hideout_may_be_rolled_again_only_before_income(answer, faces, worked):
    league, dogs, rats = cult()
    league.game(dogs, rats)
    league.roll(*faces)
    league.answer(dogs, answer)
    assert list(dogs.prompt.choices.values()) == [worked]
    league.settle(dogs, until="cyborgs.hideout")
    assert (dogs.prompt, len(dogs.territories)) == (None, 1)


@pytest.mark.rule("cyborgs.hideout")
@pytest.mark.parametrize(("answer", "hideout", "income"), [("move", "old-ruins", 0), ("loot", "slag", 20)])
def test_a_territory_won_is_moved_into_or_looted(answer, hideout, income):
    league, dogs, rats = cult()
    league.game(dogs, rats, winner=dogs, out=names(rats.members))
    league.settle(dogs, until="cyborgs.hideout")
    league.answer(dogs, answer)
    assert (dogs.territories, dogs.aftermath.income) == ([hideout], income)


@pytest.mark.rule("cyborgs.hired-guns")
def test_it_hires_anyone_but_a_bounty_hunter():
    league, dogs, _ = cult()
    assert len(league.offered(dogs, "hire")) == 2
    with pytest.raises(RefusalError, match="do not work for outlaws"):
        league.do(dogs, "hire", "bounty-hunter")


def go_without(league, dogs, rats, credits):
    league.correct(dogs, "credits", credits)
    league.game(dogs, rats)
    league.settle(dogs, until="classic.working-territory")
    league.answer(dogs)
    league.answer(dogs, "0 forage")


@pytest.mark.rule("cyborgs.upkeep")
def test_a_cyborg_eats_2_credits_the_doctor_3_and_the_undead_none():
    league, dogs, rats = cult(f"{CULT}\nSolder, cyborg")
    go_without(league, dogs, rats, 100)
    assert dogs.credits == 100 - 3 - 2 - 2
    go_without(league, dogs, rats, 4)
    assert list(dogs.prompt.choices.values()) == ["Vesk", "Rivet", "Solder"]
    with pytest.raises(RefusalError, match="costs 5 credits"):
        CAMPAIGN.answer(league.office, dogs.model_copy(deep=True), list(dogs.prompt.choices)[:2])
    league.answer(dogs, "Rivet", "Solder")
    assert (dogs.credits, [each.meals_missed for each in dogs.members]) == (0, [1, 0, 0, 0, 0])
    go_without(league, dogs, rats, 0)
    assert [each.meals_missed for each in dogs.members] == [2, 0, 1, 0, 1]


@pytest.mark.rule("cyborgs.grafts", "cyborgs.armour-plates")
def test_plates_cost_10_or_20_for_the_beast_and_stay_on():
    league, dogs, _ = cult(CULT.replace("buzz saw", "2 armour plates"))
    assert [each.amount for each in dogs.ledger if "plate" in each.why] == [-20, -20]
    for _ in range(3):
        league.do(dogs, "buy", "Husk", "gear", "armour-plate")
    assert (dogs.credits, [league.fighter(dogs, name).armour for name in ("Magnum", "Husk")]) == (170, [5, 4])
    assert "Armour plate" not in league.offered(dogs, "buy", "Husk", "gear")
    assert league.offered(dogs, "sell", "Husk") == ["Autogun"]


@pytest.mark.rule("cyborgs.grafts")
def test_a_pit_slave_weapon_replaces_an_arm_and_is_only_swapped_for_another():
    league, dogs, rats = cult()
    league.correct(dogs, "add-injury", "left hand injury", "Vesk")
    league.do(dogs, "buy", "Vesk", "close", "shears")
    assert (member(dogs, "Vesk").items[0].detail, league.fighter(dogs, "Vesk").profile.ws) == ("left", 3)
    with pytest.raises(RefusalError, match="cannot be taken out"):
        league.do(dogs, "move", "Vesk", "Shears")
    league.do(dogs, "swap", "Vesk's shears", "chainsaw")
    league.do(dogs, "swap", "Rivet's claw", "shears")
    assert (gear(dogs, "Vesk"), member(dogs, "Vesk").items[0].detail) == (["chainsaw"], "left")
    assert (gear(dogs, "Rivet"), kinds(dogs.stash), dogs.credits) == (["autopistol", "shears"], ["claw"], 175)
    league.do(dogs, "buy", "Rivet", "basic", "lasgun")
    assert "Too few hands for: lasgun" in CAMPAIGN.card(dogs, {}).sections[2].lines
    for holder in ("Boss", "Stash"):
        assert "Claw" not in league.offered(rats, "buy", holder, "close")


@pytest.mark.rule("cyborgs.grafts")
def test_the_doctor_builds_a_bionic_at_its_usual_price_if_the_dearest_roll_can_be_paid():
    league, dogs, _ = cult()
    league.roll(1, 2, 3)
    league.do(dogs, "bionics", "Rivet", "bionic-arm")
    assert (dogs.credits, [each.detail for each in member(dogs, "Rivet").items]) == (
        114,
        ["right", "", "left"],
    )
    assert league.offered(dogs, "bionics", "Rivet") == ["Bionic leg", "Bionic eye"]
    league.correct(dogs, "credits", 97)
    assert league.offered(dogs, "bionics", "Husk") == ["Bionic eye"]


@pytest.mark.rule("cyborgs.implant-injury", "cyborgs.repair")
@pytest.mark.parametrize(
    ("hideout", "die", "mended"),
    [("slag", 6, True), ("slag", 5, False), ("workshop", 4, True), ("workshop", 3, False)],
)
def test_an_injury_to_a_replaced_part_only_wrecks_it_and_the_doctor_may_mend_it(hideout, die, mended):
    league, dogs, rats = cult(territories=[hideout])
    injure(league, dogs, rats, "Rivet", ARM_WOUND, RIGHT, die)
    assert (member(dogs, "Rivet").injuries, "claw" in gear(dogs, "Rivet")) == ([], mended)


@pytest.mark.rule("cyborgs.implant-injury")
def test_an_injury_to_the_other_arm_is_suffered_and_the_doctors_own_bionic_is_simply_lost():
    league, dogs, rats = cult()
    injure(league, dogs, rats, "Rivet", ARM_WOUND, LEFT)
    assert (kinds(member(dogs, "Rivet").injuries), "claw" in gear(dogs, "Rivet")) == (["arm-wound"], True)
    league.settle(dogs)
    league.correct(dogs, "add-item", "bionic leg", "Vesk")
    league.game(dogs, rats, *d66(LEG_WOUND), RIGHT, out=["Vesk"])
    assert (gear(dogs, "Vesk"), "works on" in league.log) == ([], False)


@pytest.mark.rule("cyborgs.repair")
def test_nothing_is_mended_if_the_doctor_went_out_of_action():
    league, dogs, rats = cult()
    league.office.dice.then = 6
    league.game(dogs, rats, *d66(44, ARM_WOUND), RIGHT, out=["Vesk", "Magnum"])
    assert gear(dogs, "Magnum") == []
    assert "The Doctor cannot work on Magnum's buzz saw (right)" in league.log


@pytest.mark.rule("cyborgs.repair", "cyborgs.damaged-part")
def test_a_part_damaged_at_a_table_is_repaired_with_one_roll_however_often_it_was_hit():
    league, dogs, rats = cult(rats=RATS)
    league.correct(rats, "add-skill", "Disarm", "Boss")
    league.game(dogs, rats, *d66(ARM_WOUND), out=["Rivet"], wrecked=["Rivet's claw", "Magnum's buzz saw"])
    league.roll(RIGHT, 1, 6)
    league.answer(dogs, "none")
    assert (gear(dogs, "Magnum"), "claw" in gear(dogs, "Rivet"), league.log.count("works on")) == (
        [],
        True,
        2,
    )


@pytest.mark.rule("cyborgs.repair", "cyborgs.damaged-part")
def test_so_is_one_damaged_on_the_board():
    league, dogs, rats = cult("Vesk, doctor\nRivet, cyborg: claw, autopistol\nzombie")
    match = league.meet(dogs, rats)
    state = league.board(match)
    named(state, "Rivet").weapons[0].attachments += (DAMAGED,)
    league.finish(match, state, rats)
    assert gear(dogs, "Rivet") == ["autopistol"]


@pytest.mark.rule("cyborgs.beast-repair")
def test_50_credits_removes_one_of_the_beasts_injuries_with_no_roll():
    league, dogs, _ = cult()
    assert "Repair the Beast" not in league.offered(dogs)
    for injury in ("chest wound", "shell shock"):
        league.correct(dogs, "add-injury", injury, "Magnum")
    thrown = league.office.dice.thrown
    league.do(dogs, "mend", "Chest wound")
    assert (dogs.credits, kinds(member(dogs, "Magnum").injuries)) == (150, ["shell-shock"])
    assert (league.fighter(dogs, "Magnum").profile.t, league.office.dice.thrown) == (4, thrown)
    league.correct(dogs, "credits", 49)
    with pytest.raises(RefusalError, match="costs 50"):
        league.do(dogs, "mend", "Shell shock")


@pytest.mark.rule("cyborgs.irreplaceable")
def test_the_cult_ends_with_its_doctor_and_its_prisoners_walk_free():
    league, dogs, rats = cult()
    league.quiet_game(dogs, rats, *d66(61), out=["Grub"])
    with pytest.raises(RefusalError, match="Nobody can replace Vesk"):
        league.do(dogs, "retire", "Vesk")
    league.game(dogs, rats, *d66(11), out=["Vesk"])
    assert (dogs.status, dogs.leader, dogs.prompt, member(rats, "Grub").captivity) == (
        "disbanded",
        None,
        None,
        None,
    )
    assert "Without their Doctor, Dogs fall apart" in league.log
    assert "Vesk (dead)" in CAMPAIGN.card(dogs, {}).sections[-1].lines[0]


def test_the_ready_made_cult_is_legal_and_survives_an_export_but_not_without_its_doctor():
    league = League()
    gang = CAMPAIGN.draft(league.office, "ward", "Ward", "cyborgs", True)
    league.do(gang, "found")
    league.settle(gang)
    saved = CAMPAIGN.export(gang)
    assert (gang.credits, CAMPAIGN.export(CAMPAIGN.restore(League().office, saved))) == (0, saved)
    data = json.loads(saved)
    del data["gang"]["members"][0]
    with pytest.raises(RefusalError, match="has been damaged"):
        CAMPAIGN.restore(League().office, json.dumps(data))
