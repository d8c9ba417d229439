"""Modern gangs from elsewhere, and their players' own weapon profiles."""

import json

import pytest

from rules.core.campaign import Office
from rules.core.dice import SeededDice
from rules.core.errors import RefusalError
from rules.core.pasted import read_text
from rules.core.yaktribe import read_export
from rules.modern.campaign.campaign import ModernCampaign
from rules.modern.campaign.fighters import crew_of, profile_of, recruit_of, value_of
from rules.modern.profiles import TRAITS, Mode, trait_name
from tests.support.exports import KEYS, eel_cult, gang, ganger

CAMPAIGN = ModernCampaign()
CUSTOMS = CAMPAIGN.customs


def adopted(record=None):
    office = Office({}, SeededDice("imports"))
    return office, CUSTOMS.adopt(office, "eels", read_export(record or eel_cult()))


def settled():
    office, eels = adopted()
    CAMPAIGN.answer(office, eels, [str(eels.members[1].id)])
    CAMPAIGN.answer(office, eels, ["ganger"])
    return office, eels


def card_of(roster):
    card = CAMPAIGN.card(roster, {})
    return "\n".join([*card.lines, *(line for each in card.sections for line in (each.title, *each.lines))])


def give(office, eels, typed, way="row"):
    CAMPAIGN.menu(office, eels).named("profile").named("Eel Prod").named(way).do(typed)
    return recruit_of(eels, eels.leader, {}).weapons[-1]


@pytest.mark.rule("core.importing")
def test_every_characteristic_and_cost_is_the_files_whatever_the_injuries():
    _, eels = adopted()
    for listed, each in zip(eel_cult()["gangers"], [*eels.members, *eels.former], strict=True):
        assert list(profile_of(each).model_dump().values()) == [listed[key] for key in KEYS]
        assert (value_of(each), each.xp) == (int(listed["cost"]), int(listed["xp"]))
    assert (eels.credits, eels.reputation, eels.territories) == (40, 6, ["Eel Farm"])


@pytest.mark.rule("modern.imported")
def test_what_is_known_works_and_the_rest_is_kept_by_name():
    _, eels = settled()
    mother = recruit_of(eels, eels.leader, {})
    assert [each.name for each in mother.weapons] == ["plasma pistol"] * 2
    assert (mother.gear, mother.skills) == (("light-carapace",), ("nerves-of-steel",))
    assert [each.name for each in crew_of(eels)] == ["Nib", "Mother “Eel”", "Gill"]
    for name in [
        "Eel Cult",
        "Brood Queen",
        "Eel Prod*",
        "Slither",
        "Out Cold",
        "Eel Farm",
        "Roe (dead)",
        "Outlaw",
    ]:
        assert name in card_of(eels)
    unknown = CUSTOMS.unknown(read_export(eel_cult()))
    assert (unknown["Fighter types"], unknown["Gear"]) == (
        ["Eel Familiar", "Brood Queen"],
        ["Eel Prod*", "Eel Familiar"],
    )


@pytest.mark.rule("modern.imported")
def test_the_player_is_asked_only_for_the_ranks_that_the_types_do_not_give():
    plain = "5 4 4 3 3 1 4 1 7 7 7 7"
    kinds = ["Word-Keeper", "Deacon", "Brethren Specialist", "Deacon", "Bonepicker", "Champion"]
    office, flock = adopted(gang("Flock", "Cawdor (HoF)", [ganger("Bro", each, plain, 50) for each in kinds]))
    assert "Deacon (Bro 2 and Bro 4)" in flock.prompt.text
    CAMPAIGN.answer(office, flock, ["champion"])
    assert (flock.faction, flock.prompt) == ("cawdor", None)
    ranks = ["leader", "champion", "specialist", "champion", "juve", "champion"]
    assert [each.rank for each in flock.members] == ranks


def test_a_fighter_who_could_not_stand_on_the_board_must_be_left_behind():
    record = eel_cult()
    record["gangers"][2].update(t=0, w=0)
    with pytest.raises(RefusalError, match="Gill has no T or W"):
        adopted(record)
    office = Office({}, SeededDice("imports"))
    assert "Gill (left behind)" in card_of(CUSTOMS.adopt(office, "eels", read_export(record).leaving([2])))


NEW = "Gang: Kin\nHouse: Van Saar\nCredits: 500\nKane, Prime: lasgun, Iron Will\n2 Teks: lasgun"


@pytest.mark.rule("core.importing")
@pytest.mark.parametrize(
    "more",
    ["", ", 1 XP", ", BS2", ", Dodge", ", eel prod", ", 10 credits", ", lascannon", "\nRep: 9", ", dead"],
)
def test_only_a_legal_new_gang_is_not_a_veteran(more):
    office = Office({}, SeededDice("imports"))
    kin = CUSTOMS.adopt(office, "kin", read_text(NEW + more, CUSTOMS.types()))
    assert kin.leader.skills == ["iron-will"]
    assert bool(CUSTOMS.why_veteran(office, kin)) == bool(more)


@pytest.mark.rule("modern.own-weapon")
@pytest.mark.parametrize(
    ("typed", "fields"),
    [
        (
            '8" 24" +1 – 4 -1 2 4+ Rapid Fire (2), Knockback',
            {
                "range": (8, 24),
                "accuracy": (1, 0),
                "strength": 4,
                "ap": -1,
                "damage": 2,
                "ammo": 4,
                "rapid": 2,
            },
        ),
        (
            "- E - +1 S+2 -1 1 - Parry",
            {"accuracy": (1, 0), "bonus": 2, "ap": -1, "traits": ("parry", "melee")},
        ),
        (
            "E 3 -1 - S - 1 - Versatile",
            {"range": (0, 3), "accuracy": (-1, 0), "traits": ("versatile", "melee")},
        ),
        ("- T - - - - - 5+ Gas", {"strength": 0, "damage": 0, "ammo": 5, "traits": ("gas", "template")}),
        ('- Sx3 - - 3 - 1 4+ Blast (5")', {"throw": 3, "strength": 3, "ammo": 4, "blast": 5}),
    ],
)
def test_a_rulebook_row_becomes_the_weapon_that_is_taken_to_battle(typed, fields):
    office, eels = settled()
    weapon = give(office, eels, typed)
    assert weapon.modes == (Mode(**{"traits": weapon.modes[0].traits, **fields}),)
    assert (weapon.name, weapon.rule) == ("Eel Prod (own)", "modern.own-weapon")
    assert "Eel Prod (own): " in card_of(eels)
    assert CAMPAIGN.restore(Office({}, SeededDice("x")), CAMPAIGN.export(eels)) == eels


@pytest.mark.parametrize("trait", TRAITS)
def test_a_profile_can_have_any_trait(trait):
    rows = {"melee": "- E - - S - 1 -", "versatile": "E 2 - - S - 1 -", "template": "- T - - 3 - 1 4+"}
    typed = f"{rows.get(trait, '8 16 - - 3 - 1 4+')} {trait_name(trait)}"
    assert give(*settled(), typed).modes[0].traits[0] == trait


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("8 24 +1 3 1 4+", "has 6 figures, and needs 8"),
        ("8 24 - - 3 - 1 4+ Knokback", "Did you mean Knockback"),
        ("8 24 - - - - 1 4+", "Strength: type 1 to 12"),
        ("8 24 - - 3 - 1 4+ Rapid Fire (9)", "up to"),
        ("- E - - S - 1 - Blast", "cannot have Blast"),
        ("- - - - 3 - 1 4+", "a long range"),
    ],
)
def test_a_bad_profile_is_refused_with_its_cause(typed, reason):
    with pytest.raises(RefusalError, match=reason):
        give(*settled(), typed)


def test_a_copied_profile_is_exported_unless_it_was_doctored():
    office, eels = settled()
    assert [mode.name for mode in give(office, eels, "shotgun", "like").modes] == ["solid", "scatter"]
    saved = json.loads(CAMPAIGN.export(eels))
    assert CAMPAIGN.restore(Office({}, SeededDice("x")), json.dumps(saved)) == eels
    saved["gang"]["members"][1]["items"][3]["weapon"]["modes"][0]["rapid"] = 5000
    with pytest.raises(RefusalError, match="no player could have given"):
        CAMPAIGN.restore(Office({}, SeededDice("x")), json.dumps(saved))
