import json

import pytest

from rules.campaigns import campaign
from rules.core.errors import RefusalError
from rules.modern.campaign.records import Item
from tests.support.league import League, d66, member
from tests.support.modern_league import MODERN, ModernLeague, figures, rivals


def card_text(gang):
    card = MODERN.card(gang, {})
    return "\n".join([*card.lines, *(line for each in card.sections for line in (each.title, *each.lines))])


@pytest.mark.parametrize(
    ("name", "change", "shown", "back"),
    [
        (None, ("credits", "+35"), "700 credits", ("credits", "665")),
        (None, ("reputation", "7"), "Reputation 7", ("reputation", "-5")),
        (None, ("gang-name", "Hounds"), "", ("gang-name", "Dogs")),
        (None, ("add-title", "Sump Kings"), "Titles: Sump Kings", ("remove-title", "sump")),
        (None, ("add-territory", "Slag"), "Settlement, Slag", ("remove-territory", "slag")),
        (None, ("add-to-stash", "boltgun"), "Stash\nboltgun", ("remove-from-stash", "bolt")),
        ("Tor", ("xp", "+9"), "9 XP", ("xp", "0")),
        ("Tor", ("add-skill", "dodge"), "Catfall, Dodge", ("remove-skill", "dodge")),
        ("Tor", ("add-injury", "hobbled"), "Injuries: Hobbled", ("remove-injury", "hobbled")),
        ("Tor", ("add-injury", "bitter: rats"), "Bitter Enmity (Rats)", ("remove-injury", "bitter")),
        ("Tor", ("add-item", "axe"), "Gear: axe", ("remove-item", "axe")),
        ("Tor", ("rank", "specialist"), "Road Sergeant (Specialist)", ("rank", "champion")),
        ("Tor", ("status", "recovery"), "in Recovery", ("status", "fit")),
        ("Pip", ("status", "dead"), "Pip (dead)", ("status", "fit")),
    ],
)
def test_a_correction_shows_on_the_card_and_can_be_reversed(name, change, shown, back):
    league, dogs, _ = rivals()
    before = MODERN.rows(dogs, {}), MODERN.card(dogs, {}).lines
    league.correct(dogs, *change, name)
    assert shown in card_text(dogs) if shown else dogs.name == change[1]
    league.correct(dogs, *back, name)
    assert (MODERN.rows(dogs, {}), MODERN.card(dogs, {}).lines) == before


def test_a_characteristic_is_set_to_the_figure_typed_and_a_new_leader_demotes_the_old():
    league, dogs, _ = rivals()
    for typed in ("WS 2+", "t=5", "Int 9", 'M 7"'):
        league.correct(dogs, "characteristic", typed, "Vex")
    league.correct(dogs, "rank", "leader", "Vex")
    assert (figures(dogs, "Vex"), member(dogs, "Kane").rank) == ("7 2 4 3 5 1 4 1 6 7 7 9", "champion")
    for typed in ("WS", "XX 3", "T 0", "T 13"):
        with pytest.raises(RefusalError, match="WS 3"):
            league.correct(dogs, "characteristic", typed, "Vex")


def test_mending_a_fighter_takes_back_the_doc_s_question():
    league, dogs, rats = rivals()
    league.play(dogs, rats, *d66(61), out=["Vex"])
    league.correct(dogs, "credits", "+5")
    assert "80 of your 710" in dogs.prompt.text
    league.correct(dogs, "status", "fit", "Vex")
    assert (dogs.prompt, dogs.agenda, dogs.credits) == (None, [], 710)


def test_each_game_has_only_its_own_settings():
    modern, classic = MODERN.settings({}), campaign("classic").settings({})
    assert {"modern.doc.credits-each-pip", "water_guild.titles.looters-reputation"} <= modern.keys()
    assert not [key for key in modern if key.startswith(("classic.", "spyrer."))]
    assert not [key for key in classic if key.startswith(("modern.", "water_guild."))]
    with pytest.raises(RefusalError, match="no setting"):
        MODERN.change_setting({}, "classic.founding.credits", "5")


def test_house_rules_change_prices_tables_and_the_battle_but_not_past_purchases():
    league, dogs, rats = rivals()
    league.set("weapons.lasgun.cost", 20)
    league.set("weapons.lasgun.modes.1.ap", -1)
    league.set("rolls.lasting-injuries", "66: hobbled")
    league.do(dogs, "buy", "Dunn", "guns", "lasgun")
    league.play(dogs, rats, 6, 6, out=["Dunn"])
    assert (MODERN.rating(dogs), figures(dogs, "Dunn")[0]) == (335 + 20, "4")
    assert league.crew(dogs, rats)["Vex"].weapons[0].modes[0].ap == -1
    for key, typed in (
        ("promotions.specialist.xp", 0),
        ("beasts.larvae.profile.w", 0),
        ("gear.mesh.save", 1),
    ):
        with pytest.raises(RefusalError, match="runs from"):
            league.set(key, typed)


def test_a_table_of_nothing_but_multiple_injuries_still_ends():
    league, dogs, rats = rivals()
    league.set("rolls.lasting-injuries", "11-66: multiple")
    league.play(dogs, rats, out=["Vex"])
    assert league.log.count("rolls nothing for a lasting injury: Out Cold") == 2


def strangers():
    """The Dogs, as a house that the bot does not know, with things that it has no rules for."""
    league, dogs, rats = rivals()
    dogs.faction, dogs.house_name = "unlisted", "Ash Waste Nomads"
    tor = member(dogs, "Tor")
    tor.type, tor.type_name, tor.xp = "", "Watcher", 9
    tor.profile = tor.profile.model_copy(update={"bs": 0, "ld": 12})
    tor.unlisted = {"Skills": ["Overseer"], "Injuries": ["Bad Knee"]}
    tor.items.append(Item(id=dogs.new_id(), kind="unlisted", name="Sky Mantle", value=0))
    return league, dogs, rats


def test_what_is_known_only_by_name_is_kept_through_a_campaign():
    league, dogs, rats = strangers()
    assert "Fast Shot" in league.offered(dogs, "advance", "Tor")
    assert not [label for label in league.offered(dogs, "advance", "Tor") if label.startswith("BS")]
    league.play(dogs, rats, *d66(43), 4, 6, 1, out=["Tor"])
    league.answer(dogs, "escher-juve")
    league.do(dogs, "recruit", "Goliath Ganger")
    assert [each.type_name for each in dogs.members[5:]] == ["Little Sister", "Bruiser"]
    assert figures(dogs, "Tor") == "5 4 0 3 3 2 4 2 12 7 6 6"
    for shown in ("Ash Waste Nomads", "Sky Mantle (by name only)", "Skills (by name only): Overseer"):
        assert shown in card_text(dogs)
    assert MODERN.rows(dogs, {})[1]["Injuries"] == "Humiliated, Bad Knee"
    assert league.crew(dogs, rats)["Tor"].unknown == ("Sky Mantle", "Overseer")


def test_an_export_comes_back_unchanged_but_for_captives_of_strangers():
    league, dogs, rats = strangers()
    league.play(dogs, rats, *d66(44, 55), 1, out=["Tor", "Vex"])
    saved = MODERN.export(dogs)
    with pytest.raises(RefusalError, match="already in this league"):
        MODERN.restore(league.office, saved)
    del league.office.rosters["dogs"]
    assert MODERN.restore(league.office, saved) == dogs
    assert member(MODERN.restore(ModernLeague().office, saved), "Vex").captivity is None


@pytest.mark.parametrize(
    ("path", "value", "complaint"),
    [
        (("faction",), "tau", 'no house called "tau"'),
        (("format",), 99, "newer"),
        (("members", 2, "items", 0, "kind"), "railgun", 'no item called "railgun"'),
        (("members", 0, "skills"), ["flying"], 'no skill called "flying"'),
        (("members", 0, "injuries"), [{"kind": "gout"}], 'no injury called "gout"'),
        (("members", 0, "xp"), -1, "gang.members.0.xp"),
        (("members", 1, "name"), "kane", "share a name"),
        (("purchases",), [{"id": 999, "paid": 5}], "does not own"),
        (("ledger",), [{"amount": -5, "why": ""}], "accounts"),
    ],
)
def test_a_damaged_export_is_refused_with_the_cause(path, value, complaint):
    saved = json.loads(MODERN.export(rivals()[1]))
    node = saved["gang"]
    for key in path[:-1]:
        node = node[key]
    node[path[-1]] = value
    with pytest.raises(RefusalError, match=complaint):
        MODERN.restore(ModernLeague().office, json.dumps(saved))


def test_neither_game_restores_the_other_s_export():
    with pytest.raises(RefusalError, match='for the game "modern", not "classic"'):
        campaign("classic").restore(League().office, MODERN.export(rivals()[1]))
