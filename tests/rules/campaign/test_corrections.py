import pytest

from rules.classic.campaign.fighters import value_of
from rules.core.dice import SeededDice
from rules.core.engine import EndTurn
from rules.core.errors import RefusalError
from tests.support.arena import CLASSIC
from tests.support.league import CAMPAIGN, League, member


@pytest.fixture
def league():
    return League()


@pytest.fixture
def gang(league):
    return league.found("Dogs", "Kane, leader: boltgun\nVex, ganger\nDunn, ganger", territories=["slag"])


def correct(league, gang, what, value, name=None):
    CAMPAIGN.correct(league.office, gang, what, member(gang, name).id if name else None, value)
    return next(
        note.event.text for note in reversed(league.office.notes) if note.event.rule == "core.correction"
    )


def house(league, key, typed):
    league.office.house = CAMPAIGN.change_setting(league.office.house, key, typed)


@pytest.mark.rule("core.correction")
def test_a_correction_goes_through_the_ledger_and_says_what_was(league, gang):
    assert "were 745 and are 785" in correct(league, gang, "credits", "+40")
    correct(league, gang, "credits", "1,000 cr")
    assert [entry.amount for entry in gang.ledger[-2:]] == [40, 215]
    with pytest.raises(RefusalError, match="-1000 to"):
        correct(league, gang, "credits", "-1001")


def test_a_fighter_can_be_corrected_and_put_back(league, gang):
    before = league.fighter(gang, "Vex")
    correct(league, gang, "characteristic", "ws 5", "Vex")
    correct(league, gang, "add-skill", "rapid fire (lasgun)", "Vex")
    correct(league, gang, "add-injury", "Left leg wound", "Vex")
    correct(league, gang, "add-item", "mesh", "Vex")
    vex = league.fighter(gang, "Vex")
    assert (vex.ws, vex.profile.m, vex.armour, vex.traits["classic.rapid-fire"]) == (
        5,
        3,
        5,
        "classic.lasgun",
    )
    correct(league, gang, "characteristic", "-2 WS", "Vex")
    for what, value in (("remove-skill", "rapid"), ("remove-injury", "leg"), ("remove-item", "mesh")):
        correct(league, gang, what, value, "Vex")
    assert league.fighter(gang, "Vex") == before


def test_more_experience_rolls_its_advances(league, gang):
    league.roll(3, 3, 1)
    correct(league, gang, "xp", "31", "Vex")
    assert league.fighter(gang, "Vex").ws == 4


def test_the_dead_can_be_brought_back_with_their_gear(league, gang):
    correct(league, gang, "status", "dead", "Kane")
    assert gang.leader.name == "Vex"
    correct(league, gang, "status", "fit", "Kane")
    correct(league, gang, "type", "leader", "Kane")
    assert [(each.name, each.type) for each in gang.members] == [
        ("Vex", "ganger"),
        ("Dunn", "ganger"),
        ("Kane", "leader"),
    ]
    assert [weapon.name for weapon in league.fighter(gang, "Kane").weapons] == ["boltgun", "knife"]


def test_the_gang_itself_can_be_corrected(league, gang):
    for what, value in (
        ("gang-name", " Old  Dogs "),
        ("add-territory", "water still"),
        ("remove-territory", "slag"),
        ("add-fighter", "juve Pip"),
        ("add-to-stash", "flamer"),
        ("add-to-stash", "sword"),
        ("remove-from-stash", "sword"),
    ):
        correct(league, gang, what, value)
    correct(league, gang, "fighter-name", "Pippa", "Pip")
    assert (gang.name, gang.territories, gang.members[-1].name) == ("Old Dogs", ["water-still"], "Pippa")
    assert [item.kind for item in gang.stash] == ["flamer"]


def test_a_vow_and_the_elders_can_be_corrected_for_spyrers_only(league, gang):
    team = league.found("Talons", "orrus\nyeld", "spyrer", "kills")
    correct(league, team, "vow-progress", "2")
    correct(league, team, "elders", "Patriarch")
    assert "Return above the wall" in league.offered(team)
    assert "Elders still to call on: the Patriarch." in CAMPAIGN.card(team, {}).lines
    with pytest.raises(RefusalError, match="does not apply"):
        correct(league, gang, "vow-progress", "2")


def test_a_gang_in_a_match_cannot_be_corrected(league, gang):
    league.meet(gang, league.found("Kings", "Gorm, leader\nLug, ganger\nOx, ganger"))
    with pytest.raises(RefusalError, match="in a match"):
        correct(league, gang, "credits", "+5")


def test_a_changed_price_leaves_past_purchases_alone(league, gang):
    value, credits = value_of(member(gang, "Kane")), gang.credits
    house(league, "weapons.boltgun.cost", "60 cr")
    house(league, "types.leader.cost", "200")
    assert value_of(member(gang, "Kane")) == value
    league.do(gang, "buy", "Vex", "basic", "boltgun")
    league.do(gang, "sell", "Kane", "boltgun")
    assert gang.credits == credits - 60 + 17


def test_rows_typed_for_a_table_replace_only_those_rolls(league, gang):
    house(league, "tables.serious-injuries", "11 - 13: Full Recovery")
    house(league, "tables.serious-injuries", "14 shell shock")
    assert league.office.house["tables.serious-injuries"].startswith(
        "11-13: full-recovery; 14: shell-shock; 15-16: dead;"
    )
    kings = league.found("Kings", "Gorm, leader\nLug, ganger\nOx, ganger")
    league.fight(gang, kings, None, *[4] * 6, 1, 1, 1, 4, 1, 5, out=("Kane", "Vex", "Dunn"))
    assert [(each.name, len(each.injuries)) for each in gang.members] == [("Kane", 0), ("Vex", 1)]


def test_a_changed_profile_weapon_and_figure_reach_the_next_battle(league, gang):
    house(league, "types.ganger.profile.bs", "5")
    house(league, "weapons.boltgun.modes.1.range.2", '30"')
    house(league, "classic.round-limit.rounds", "1")
    match = league.meet(gang, league.found("Kings", "Gorm, leader\nLug, ganger\nOx, ganger"))
    state, _ = CLASSIC.start(CAMPAIGN.battle_setup(league.office, match), SeededDice("house"))
    fighters = {each.name: each for each in state.fighters}
    assert (fighters["Vex"].bs, fighters["Kane"].weapons[0].modes[0].range) == (5, (12, 30))
    for _ in range(2):
        CLASSIC.play(state, state.to_act, EndTurn(), SeededDice("house"))
    assert state.result.rule == "classic.round-limit"


def test_default_and_the_shipped_value_both_clear_a_house_rule():
    changed = CAMPAIGN.change_setting({}, "weapons.meltagun.modes.1.damage", "2 d6")
    assert CAMPAIGN.settings(changed)["weapons.meltagun.modes.1.damage"][1:] == ("2D6", "D6")
    for typed in ("Default", "1d6"):
        assert CAMPAIGN.change_setting(changed, "weapons.meltagun.modes.1.damage", typed) == {}


@pytest.mark.parametrize(
    ("key", "typed", "said"),
    [
        ("weapons.lasgun.cost", "-5", "from 0"),
        ("weapons.lasgun.cost", "2.5", "whole number"),
        ("types.orrus.profile.w", "0", "from 1 to 12"),
        ("weapons.meltagun.modes.1.damage", "D20", "dice such as"),
        ("weapons.meltagun.modes.1.damage", "12D6", "dice such as"),
        ("weapons.meltagun.modes.1.damage", "25", "does not work"),
        ("tables.serious-injuries", "17: dead", "not a roll of D66"),
        ("tables.serious-injuries", "11: tea", "no result in that table"),
        ("weapons.lasgun.colour", "red", "no setting"),
    ],
)
def test_a_setting_that_would_not_work_is_refused(key, typed, said):
    with pytest.raises(RefusalError, match=said):
        CAMPAIGN.change_setting({}, key, typed)
