"""Classic gangs from elsewhere, and their players' own weapon profiles."""

import json

import pytest

from rules.classic.actions import Shoot
from rules.classic.campaign.fighters import fighter_of, rating_of, value_of
from rules.core.errors import RefusalError
from rules.core.pasted import read_text
from rules.core.yaktribe import read_export
from tests.support.exports import ganger, new_hands, old_hands
from tests.support.league import CAMPAIGN, League, member, named

CUSTOMS = CAMPAIGN.customs
PLAIN = "4 3 3 3 3 1 3 1 7"


def adopted(record=None, league=None):
    league = league or League()
    return league, CUSTOMS.adopt(league.office, "hands", read_export(record or old_hands()))


def with_fighter(*details, **more):
    record = old_hands()
    record["gangers"][0] = ganger(*details, **more)
    return record


def card_of(gang):
    card = CAMPAIGN.card(gang, {})
    return "\n".join([*card.lines, *(line for each in card.sections for line in (each.title, *each.lines))])


@pytest.mark.rule("core.importing")
def test_every_characteristic_and_value_is_the_files_whatever_the_injuries():
    _, gang = adopted()
    for listed, each in zip(old_hands()["gangers"], gang.members, strict=True):
        profile = fighter_of(gang, each, {}).profile.model_dump()
        assert profile == {key: listed[key] for key in profile}
        assert value_of(each) == int(listed["cost"]) + int(listed["xp"])


@pytest.mark.rule("classic.imported")
def test_what_is_known_works_and_the_rest_is_kept_by_name():
    league, gang = adopted(old_hands(gang_type="Scavvies"))
    vex = fighter_of(gang, member(gang, "Vex"), {})
    assert (vex.armour, [each.name for each in vex.weapons]) == (5, ["lasgun", "lasgun", "knife"])
    assert vex.traits["classic.rapid-fire"] == "classic.lasgun"
    assert vex.traits["classic.arm-wound"] == "right"
    assert vex.has("classic.berserk-charge")
    assert (gang.territories, member(gang, "Zoë").type) == (["slag"], "ganger")
    kept = ["Scavvies", "Pit Slave", "Sump Harpoon", "Rat Whisperer", "Rust Lung", "Eel Farm"]
    assert all(name in card_of(gang) for name in kept)
    unknown = CUSTOMS.unknown(read_export(old_hands(gang_type="Scavvies")))
    assert [name for names in unknown.values() for name in names] == kept
    assert league.offered(gang, "recruit") == ["Juve"]
    with pytest.raises(RefusalError, match="no house"):
        CAMPAIGN.draft(league.office, "k", "Copycats", "unlisted")


def test_a_name_that_is_only_similar_is_not_guessed():
    _, gang = adopted(with_fighter("Vex", "Ganger", PLAIN, 90, 30, ["Las", "Lasgun Mk2", "Bolt launcher"]))
    assert [item.name for item in member(gang, "Vex").items] == ["Las", "Lasgun Mk2", "Bolt launcher"]


def test_rapid_fire_with_no_weapon_named_is_asked_about():
    league, gang = adopted(with_fighter("Vex", "Ganger", PLAIN, 75, 40, ["Lasgun"], ["Rapid Fire"]))
    assert "Rapid Fire" in card_of(gang)
    league.answer(gang, "lasgun")
    assert "Skills: Rapid Fire (lasgun)" in card_of(gang)
    assert "Skills (by name only)" not in card_of(gang)


@pytest.mark.rule("classic.imported")
def test_a_hired_gun_has_the_gear_that_is_listed_for_him():
    _, gang = adopted(with_fighter("Pike", "Underhive Scum", PLAIN, 15, 0, ["Boltgun"]))
    pike = member(gang, "Pike")
    assert [each.name for each in fighter_of(gang, pike, {}).weapons] == ["boltgun", "knife"]
    assert (pike.hired, value_of(pike)) == (True, 5 * 15)


def test_names_that_clash_or_are_too_long_are_kept_in_the_notes():
    record = old_hands()
    record["gangers"][0]["name"], record["gangers"][2]["name"] = "kane", "Z" * 60
    _, gang = adopted(record)
    assert [each.name for each in gang.members[:3]] == ["kane", "Kane 2", "Z" * 39 + "…"]
    assert "Z" * 60 in card_of(gang)


@pytest.mark.rule("classic.imported")
def test_a_list_without_figures_takes_its_types_and_rolls_experience_and_territory():
    league = League()
    text = "Gang: Kin\nHouse: House Orlock\nKane, leader: boltgun, BS5\nVex, ganger: 30 XP"
    gang = CUSTOMS.adopt(league.office, "kin", read_text(text, CUSTOMS.types()))
    assert (gang.faction, gang.territories, rating_of(gang)) == ("orlock", ["vents"] * 5, 155 + 64 + 50 + 30)
    assert str(fighter_of(gang, gang.leader, {}).profile) == "M4 WS4 BS5 S3 T3 W1 I4 A1 Ld8"
    with pytest.raises(RefusalError, match="all 9 characteristics"):
        CUSTOMS.adopt(league.office, "k", read_text(f"{text}\nOz, Wyrd: staff", CUSTOMS.types()))


def test_a_spyrer_team_arrives_above_the_wall():
    hunter = ganger("Vesper", "Orrus", "4 5 3 4 4 1 3 1 8", 185, 30, ["Bolt launcher"], ["Dodge"])
    league, team = adopted(old_hands(gang_type="Spyre Hunters", gangers=[hunter], credits="0", gang_stash=[]))
    assert (team.faction, team.members[0].items) == ("spyrer", [])
    league.do(team, "vow", "kills")
    league.do(team, "descend")
    league.settle(team)
    assert league.meet(team, league.found("Rats")).stage == "ready"


@pytest.mark.rule("core.importing")
@pytest.mark.parametrize(
    "change",
    [
        {},
        {"ws": 5},
        {"xp": "27"},
        {"cost": "70"},
        {"skills": ["Dodge"]},
        {"injuries": ["Head Wound"]},
        {"type": "Wyrd"},
        {"status": "Dead"},
        {"cost": "90", "equipment": [{"name": "Lasgun"}, {"name": "Sword"}, {"name": "Knife"}]},
        {"cost": "50", "equipment": [{"name": "Sump Harpoon"}]},
        {"cost": "60", "equipment": [{"name": "Flak Armor"}]},
        {"cost": "85", "equipment": [{"name": "Boltgun"}]},
    ],
    ids=str,
)
def test_only_a_legal_new_gang_is_not_a_veteran(change):
    record = new_hands()
    record["gangers"][1].update(change)
    league, gang = adopted(record)
    assert bool(CUSTOMS.why_veteran(league.office, gang)) == bool(change)


def test_a_doctored_draft_is_a_veteran():
    league = League()
    draft = league.draft("Dogs", "Kane, leader: boltgun\nVex, ganger\nDunn, ganger")
    assert not CUSTOMS.why_veteran(league.office, draft)
    draft.purchases[1].paid = 900
    assert CUSTOMS.why_veteran(league.office, draft)


def harpoon(gang):
    return next(each for each in fighter_of(gang, member(gang, "Vex"), {}).weapons if "Harpoon" in each.name)


@pytest.mark.rule("classic.own-weapon")
def test_a_weapon_with_its_players_profile_is_fired_in_battle():
    league, gang = adopted(with_fighter("Vex", "Ganger", PLAIN, 90, 30, ["Sump Harpoon"]))
    before = rating_of(gang)
    league.do(gang, "profile", "Sump Harpoon", "basic", typed='0-12" 12-24" +2 – 5 1 -2 5+')
    arena = league.face_off(
        league.meet(gang, league.found("Rats", "Boss, leader\nA, ganger\nB, ganger")), "Vex", "Boss", 6
    )
    arena.to_shooting()
    arena.play(Shoot(named(arena.state, "Vex").id, named(arena.state, "Boss").id, 0), 2, 2, 6)
    assert named(arena.state, "Boss").condition == "out"
    assert "Sump Harpoon (own)" in arena.text
    assert rating_of(gang) == before


def test_a_profile_can_be_copied_changed_and_taken_away():
    league, gang = adopted()
    league.do(gang, "profile", "Sump Harpoon", "like", typed="shotgun")
    assert [mode.name for mode in harpoon(gang).modes] == ["solid slug", "scatter"]
    league.do(gang, "profile", "Sump Harpoon", "close", typed="jab: S 1 S parry; swing: S+2 D3 -1 two handed")
    jab, swing = harpoon(gang).modes
    assert (jab.strength, jab.save, jab.rules) == (None, None, ("classic.parry",))
    assert (swing.bonus, swing.damage, swing.save, swing.rules) == (2, "D3", -1, ("classic.two-handed",))
    league.do(gang, "profile", "Sump Harpoon", "none")
    assert "Sump Harpoon (by name only)" in card_of(gang)


@pytest.mark.parametrize(
    ("kind", "typed", "reason"),
    [
        ("basic", "", "1 to 4 profiles"),
        ("basic", "24 12 - - 3 1 - 4+", "short range: type 0 to 12"),
        ("basic", "12 24 - - 11 1 - 4+", "Strength: type 1 to 10"),
        ("basic", "12 24 - - 3 1 - 4+ parry", "no rule for such a weapon"),
        ("basic", "12 24 - - 3 1 - 4+; 6 9 - - 3 1 - 4+", "a short name"),
        ("grenade", "12 24 - - 3 1 - auto", "no ranges"),
        ("close", "S 0 -1", "damage"),
    ],
)
def test_a_bad_profile_is_refused_with_its_cause(kind, typed, reason):
    league, gang = adopted()
    with pytest.raises(RefusalError, match=reason):
        league.do(gang, "profile", "Sump Harpoon", kind, typed=typed)


@pytest.mark.parametrize(
    ("kind", "typed"),
    [
        ("heavy", "20 40 - -1 6 D6 -3 auto sustained fire 2, laser, recharge"),
        ("close", "S+1 1 S"),
        ("like", "flamer"),
    ],
)
def test_an_imported_gang_is_exported_and_restored_unless_a_profile_was_doctored(kind, typed):
    league, gang = adopted(old_hands(gang_type="Scavvies"))
    league.do(gang, "profile", "Sump Harpoon", kind, typed=typed)
    saved = json.loads(CAMPAIGN.export(gang))
    assert CAMPAIGN.restore(League().office, json.dumps(saved)) == gang
    saved["gang"]["members"][0]["items"][-1]["weapon"]["modes"][0]["sustained"] = 5000
    with pytest.raises(RefusalError, match="no player could have given"):
        CAMPAIGN.restore(League().office, json.dumps(saved))
