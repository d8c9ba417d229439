"""Territories, working them, and the profit table."""

import pytest

from rules.core.errors import RefusalError
from tests.support.league import CAMPAIGN, THREE, League, d66, d66_span, kinds, member, names, rivals

TERRITORIES = {
    "chem-pit": (11, 11),
    "old-ruins": (12, 16),
    "slag": (21, 25),
    "mineral-outcrop": (26, 26),
    "settlement": (31, 35),
    "mine-workings": (36, 36),
    "tunnels": (41, 42),
    "vents": (43, 44),
    "holestead": (45, 46),
    "water-still": (51, 52),
    "drinking-hole": (53, 54),
    "guilder-contact": (55, 56),
    "friendly-doc": (61, 61),
    "workshop": (62, 62),
    "gambling-den": (63, 63),
    "spore-cave": (64, 64),
    "archeotech-hoard": (65, 65),
}
SIZES = [(1, 3), (4, 6), (7, 9), (10, 12), (13, 15), (16, 18), (19, 22)]
PROFIT = {
    (0, 29): (15, 10, 5, 0, 0, 0, 0),
    (30, 49): (25, 20, 15, 5, 0, 0, 0),
    (50, 79): (35, 30, 25, 15, 5, 0, 0),
    (80, 119): (50, 45, 40, 30, 20, 5, 0),
    (120, 169): (65, 60, 55, 45, 35, 15, 0),
    (170, 229): (85, 80, 75, 65, 55, 35, 15),
    (230, 299): (105, 100, 95, 85, 75, 55, 35),
    (300, 379): (120, 115, 110, 100, 90, 65, 45),
    (380, 459): (135, 130, 125, 115, 105, 80, 55),
    (460, 559): (145, 140, 135, 125, 115, 90, 65),
    (560, 900): (155, 150, 145, 135, 125, 100, 70),
}


def at_work(*territories, typed=THREE, skill=None):
    """The Dogs, with 780 credits unless their list differs, are asked which territories to work."""
    league, dogs, rats = rivals(typed, territories=territories)
    if skill:
        league.correct(dogs, "add-skill", skill, "Dunn")
    league.play(dogs, rats)
    return league, dogs, rats


def work(league, gang, *faces):
    league.roll(*faces)
    league.answer(gang, *list(gang.prompt.choices)[: gang.prompt.most])


def income(league):
    """What the Dogs last took in."""
    return int(league.log.rpartition("Dogs take in ")[2].split()[0])


@pytest.mark.rule("classic.territory")
def test_the_territory_table():
    rows = [(roll, kind) for kind, span in TERRITORIES.items() for roll in d66_span(*span)]
    for first in range(0, 35, 5):
        rolls, expected = zip(*rows[first : first + 5], strict=True)
        league = League()
        league.roll(1, 1, 1, *d66(*rolls))
        assert league.found("Dogs").territories == list(expected)


@pytest.mark.rule("classic.territory")
def test_green_hivers_lead_to_any_territory():
    league, _, _ = rivals()
    cats = league.draft("Cats", THREE)
    league.roll(1, 1, 1, *d66(66))
    league.do(cats, "found")
    assert set(cats.prompt.choices) == set(TERRITORIES)
    league.answer(cats, "Spore Cave")
    assert cats.territories == ["spore-cave", *["vents"] * 4]


@pytest.mark.rule("classic.territory")
def test_a_crushing_win_takes_a_random_territory_in_time_to_work_it():
    league, dogs, rats = rivals()
    rats.territories = ["slag", "water-still", "vents"]
    league.play(dogs, rats, 2, winner=dogs, out=["Boss", "Grub", "Slug"])
    assert (dogs.territories, rats.territories) == (["water-still"], ["slag", "vents"])
    assert list(dogs.prompt.choices.values()) == ["Water Still (D6x10)"]


@pytest.mark.rule("classic.territory", "classic.tunnels", "classic.vents", "classic.workshop")
def test_territories_bring_their_perks_to_the_next_battle():
    league, dogs, rats = rivals(territories=["tunnels", "slag", "vents", "workshop"])
    state = league.board(league.meet(dogs, rats))
    assert state.perks == (["classic.tunnels", "classic.vents", "classic.workshop"], [])


@pytest.mark.rule("classic.working-territory")
@pytest.mark.parametrize(
    ("territories", "faces", "credits"),
    [
        (["old-ruins", "slag"], [], 10 + 15),
        (["tunnels", "vents"], [], 10 + 10),
        (["settlement", "chem-pit"], [2, 5], 30 + 7),
        (["mineral-outcrop", "mine-workings"], [2, 5], 70),
        (["holestead", "water-still"], [1, 6], 70),
        (["drinking-hole", "guilder-contact"], [3, 4], 70),
        (["friendly-doc", "workshop"], [5, 2], 70),
        (["gambling-den", "spore-cave"], [1, 2, 2, 2], 70),
    ],
)
def test_what_each_territory_pays(territories, faces, credits):
    league, dogs, _ = at_work(*territories)
    work(league, dogs, *faces)
    profit = next(row[0] for (low, high), row in PROFIT.items() if low <= credits <= high)
    assert (income(league), dogs.credits) == (credits, 780 + profit)


@pytest.mark.rule("classic.working-territory")
def test_only_gangers_who_were_not_out_of_action_work():
    league, dogs, rats = rivals(f"{THREE}\nHulk, heavy\nPip, juve", territories=["slag"] * 5)
    league.play(dogs, rats, out=["Vex"])
    with pytest.raises(RefusalError, match="at most 1 choice"):
        league.answer(dogs, "0", "1")
    league.play(dogs, rats, out=["Vex", "Dunn"])
    assert (dogs.prompt, income(league)) == (None, 0)


@pytest.mark.rule("classic.working-territory")
def test_no_more_than_ten_territories_are_worked():
    league, dogs, _ = at_work(*["slag"] * 12, typed="leader\n12 gangers")
    assert (dogs.prompt.most, len(dogs.prompt.usual)) == (10, 10)
    league.settle(dogs)
    assert (income(league), dogs.credits) == (150, 280 + 35)


@pytest.mark.rule("classic.profit")
@pytest.mark.parametrize("column", range(7))
def test_the_profit_table(column):
    league, dogs, _ = at_work("slag")
    juve = member(dogs, "Dunn").model_copy(update={"type": "juve"})
    crew = [member(dogs, "Vex"), *(juve.model_copy(update={"id": 100 + n}) for n in range(21))]
    waiting = dogs.model_dump_json()
    for incomes, row in PROFIT.items():
        for takings, size in zip(incomes, SIZES[column], strict=True):
            gang = league.office.rosters["dogs"] = dogs.model_validate_json(waiting)
            gang.members, gang.after.income = crew[:size], takings - 15
            CAMPAIGN.answer(league.office, gang, ["0"])
            assert gang.credits - 780 == row[column], (takings, size)


@pytest.mark.rule("classic.chem-pit")
@pytest.mark.parametrize(("faces", "credits"), [((2, 2), 0), ((1, 5), 0), ((6, 5), 11)])
def test_a_chem_pit_scars_its_worker_on_a_double_or_a_six(faces, credits):
    league, dogs, rats = at_work("chem-pit")
    assert dogs.prompt.usual == []
    work(league, dogs, *faces)
    assert income(league) == credits
    assert league.fielded(dogs, rats, "Vex").has("classic.fear") == (not credits)


@pytest.mark.rule("classic.settlement")
def test_each_settlement_brings_a_free_juve_on_a_six_though_nobody_works_it():
    league, dogs, _ = at_work("settlement", "settlement")
    league.roll(5, 6)
    league.answer(dogs)
    assert [(each.type, each.xp, each.items) for each in dogs.members[3:]] == [("juve", 0, [])]
    assert dogs.credits == 780 + 15


@pytest.mark.rule("classic.mine-workings")
def test_each_captive_adds_one_to_a_mines_die():
    league, dogs, rats = rivals(territories=["mine-workings"])
    league.play(dogs, rats, *d66(61, 61), out=["Grub", "Slug"])
    work(league, dogs, 3)
    assert (income(league), dogs.credits) == (50, 780 + 35)


@pytest.mark.rule("classic.guilder-contact")
@pytest.mark.parametrize(("territory", "credits", "profit"), [("guilder-contact", 30, 25), ("slag", 20, 15)])
def test_a_guilder_contact_pays_five_more_for_each_loot_counter(territory, credits, profit):
    league, dogs, rats = rivals(territories=[territory])
    league.play(dogs, rats, 1, 3, scenario="scavengers", loot="Vex 2")
    league.answer(dogs)
    assert (income(league), dogs.credits) == (credits, 780 + profit)


@pytest.mark.rule("classic.friendly-doc")
def test_a_friendly_doc_pays_for_the_gangs_own_dead():
    league, dogs, rats = rivals(territories=["friendly-doc"])
    league.play(dogs, rats, *d66(11, 12, 13), 2, 5, out=["Vex", "Dunn", "Grub"])
    assert (income(league), dogs.credits) == (35, 780 + 25)


@pytest.mark.rule("classic.gambling-den")
@pytest.mark.parametrize(("faces", "credits"), [((1, 1, 6), 780 + 25), ((5, 5, 6), 780 - 40)])
def test_a_gambling_loss_comes_from_income_and_then_the_stash(faces, credits):
    league, dogs, _ = at_work("gambling-den", "water-still")
    work(league, dogs, *faces)
    assert dogs.credits == credits


@pytest.mark.rule("classic.gambling-den")
@pytest.mark.parametrize(("die", "left", "credits"), [(1, ["sword"], 7), (6, [], 0)])
def test_gear_is_sold_for_a_debt_that_the_stash_cannot_meet(die, left, credits):
    league, dogs, _ = at_work("gambling-den", typed="Kane, leader: boltgun, sword\nVex, ganger\nDunn, ganger")
    league.correct(dogs, "credits", 10)
    work(league, dogs, die, die)
    league.answer(dogs, "Kane: boltgun")
    assert (kinds(dogs.leader.items), dogs.credits, dogs.prompt) == (left, credits, None)


@pytest.mark.rule("classic.spore-cave")
def test_spore_sickness_keeps_him_at_home_until_he_rolls_a_four():
    league, dogs, rats = at_work("spore-cave")
    work(league, dogs, 1, 1)
    assert income(league) == 20
    for die, fighters in ((3, ["Kane", "Dunn"]), (4, ["Kane", "Vex", "Dunn"])):
        league.settle(dogs, rats)
        league.roll(2, 2, die)
        match = league.meet(dogs, rats)
        assert names(match.engagement.forces[match.rosters.index("dogs")].fighters) == fighters
        league.report(match)
    assert not member(dogs, "Vex").sick


@pytest.mark.rule("classic.archeotech-hoard")
@pytest.mark.parametrize(
    ("faces", "profit", "left"),
    [
        ((3, 3), 35, "archeotech-hoard"),
        ((1, 2, 3, 4, 5, 6), 85, "archeotech-hoard"),
        ((5, 2, 5), 65, "old-ruins"),
    ],
)
def test_a_hoard_worked_with_more_dice_pays_and_is_spent_on_a_double(faces, profit, left):
    league, dogs, _ = at_work("archeotech-hoard")
    work(league, dogs)
    assert list(dogs.prompt.choices) == ["2", "3", "4", "5", "6"]
    league.roll(*faces)
    league.answer(dogs, str(len(faces)))
    assert (income(league), dogs.credits, dogs.territories) == (10 * sum(faces), 780 + profit, [left])


@pytest.mark.rule("classic.fixer")
@pytest.mark.parametrize(("answer", "credits", "profit"), [("keep", 50 + 30, 50), ("again", 10 + 30, 25)])
def test_a_fixer_may_roll_his_income_again_once(answer, credits, profit):
    league, dogs, _ = at_work("settlement", "water-still", skill="Fixer")
    work(league, dogs, 5)
    league.roll(1)
    league.answer(dogs, answer)
    assert (income(league), dogs.credits, dogs.prompt) == (credits, 780 + profit, None)


@pytest.mark.rule("classic.fixer")
@pytest.mark.parametrize(("territory", "faces", "profit"), [("slag", [], 15), ("water-still", [6], 35)])
def test_a_fixer_is_not_asked_when_there_is_nothing_to_gain(territory, faces, profit):
    league, dogs, _ = at_work(territory, skill="Fixer")
    work(league, dogs, *faces)
    assert (dogs.prompt, dogs.credits) == (None, 780 + profit)


@pytest.mark.rule("classic.fixer", "classic.archeotech-hoard")
def test_a_fixer_re_rolls_all_the_dice_of_a_hoard():
    league, dogs, _ = at_work("archeotech-hoard", skill="Fixer")
    work(league, dogs)
    league.roll(2, 2, 1)
    league.answer(dogs, "3")
    league.roll(4, 5, 6)
    league.answer(dogs, "again")
    assert (dogs.credits, dogs.territories) == (780 + 65, ["archeotech-hoard"])


@pytest.mark.rule("classic.auto-repairer")
@pytest.mark.parametrize("tended", [True, False])
def test_a_tended_auto_repairer_serves_for_one_battle(tended):
    league, dogs, rats = rivals(f"{THREE}\nHulk, heavy")
    league.give(dogs, None, "auto-repairer")
    league.play(dogs, rats)
    league.answer(dogs, *["auto-repairer"] * tended)
    assert len(dogs.offers) == 2 + 2 - tended
    match = league.meet(dogs, rats)
    assert league.board(match).perks[match.rosters.index("dogs")] == ["classic.auto-repairer"] * tended
    assert not dogs.repairing


@pytest.mark.rule("classic.the-raid", "classic.auto-repairer")
def test_a_raid_wrecks_the_best_territory_for_a_turn_and_the_auto_repairer():
    league, dogs, rats = rivals()
    rats.territories = ["slag", "water-still"]
    league.give(rats, None, "auto-repairer")
    league.play(dogs, rats, winner=dogs, scenario="the-raid")
    assert list(rats.prompt.choices.values()) == ["Slag (15)"]
    assert (rats.stash, rats.territories) == ([], ["slag", "water-still"])
