"""Ships built from their options, and the limits of each list."""

import pytest

from rules.core.errors import RefusalError
from rules.gothic.fleets.limits import flag_faults, fleet_faults
from rules.gothic.fleets.lists import lists
from rules.gothic.fleets.ready import listed
from rules.gothic.fleets.values import bought_rerolls, total_value, vessels_of

HIVE = "Mother: Hive Ship\nShoal: 6 Escort Drones"
ARCS = {"left": "L", "front": "F", "right": "R"}


def built(typed, faction="tyranids"):
    return vessels_of(listed(faction, f"Ship: {typed}")[0], {})[0]


def hull(typed, faction="tyranids"):
    """Type, hits, speed, turns, shields, armour and turrets."""
    p = built(typed, faction).final_profile
    armour = f"{p.prow_armour}/{p.armour}" if p.prow_armour else p.armour
    return f"{p.type}/{p.hits} {p.speed} {p.turns} {p.shields} {armour} {p.turrets}"


def arms(typed, faction="tyranids", *, by="name"):
    def told(each):
        figures = {"contact": "", "bay": f" {each.strength}"}.get(
            each.kind, f" {each.strength}@{each.range:g} {''.join(ARCS[arc] for arc in each.arcs)}"
        )
        return f"{each.mount} {getattr(each, by)}{figures}".removeprefix("hull ")

    return sorted(map(told, built(typed, faction).final_profile.weapons))


def sides(weapon):
    arcs = (" L", " R") if "@" in weapon else ("", "")
    return [f"port {weapon}{arcs[0]}", f"starboard {weapon}{arcs[1]}"]


def faults(typed, faction="tyranids"):
    members = listed(faction, typed)
    return " ".join([*fleet_faults(faction, members, {}), *flag_faults(faction, members, {})])


def many(kind, count, name="Ship"):
    return "".join(f"{name} {n}: {kind}\n" for n in range(count))


@pytest.mark.rule("tyranids.hive-ship")
def test_a_hive_ship_adds_up_its_broadside_options():
    typed = "Hive Ship (dorsal torpedoes, 3 pyro-acid)"
    assert hull(typed) == "battleship/16 15 45 2 5 4"
    assert arms(typed) == [
        "dorsal torpedoes 6@15 F",
        "port pyro-acid 12@30 L",
        "prow feeder tentacles",
        "prow massive claws",
        "starboard pyro-acid 12@30 R",
    ]
    assert built(typed).points == 315 + 25 + 3 * 20
    assert built("Hive Ship (prow bio-plasma)").points == 315 + 10 + 25 + 3 * 20
    assert "prow bio-plasma 4@15 LFR" in arms("Hive Ship (prow bio-plasma)")
    assert "dorsal bio-plasma 4@15 LFR" in arms("Hive Ship (dorsal bio-plasma)")


@pytest.mark.rule("tyranids.hive-ship", "tyranids.cruiser")
@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("Hive Ship (2 pyro-acid)", "takes exactly 3 broadside options, not 2"),
        ("Hive Ship (4 bio-plasma)", "takes exactly 3 broadside options, not 4"),
        ("Hive Ship (prow torpedoes, prow bio-plasma)", "takes exactly 1 prow option, not 2"),
        ("Hive Ship (2 imperative)", "can have Imperative only once"),
        ("Hive Ship (spore mines)", "needs launch bays to carry spore mines"),
        ("Cruiser (3 pyro-acid)", "takes exactly 2 broadside options, not 3"),
        ("Cruiser (dorsal torpedoes, dorsal bio-plasma)", "takes exactly 1 dorsal option, not 2"),
    ],
)
def test_a_capital_ship_takes_just_so_many_options(typed, reason):
    assert f"Odd {reason}." in faults(f"{HIVE}\nOdd: {typed}")


@pytest.mark.rule("tyranids.cruiser")
def test_a_cruiser_is_built_from_its_own_options():
    typed = "Cruiser (prow torpedoes, dorsal launch bay, bio-plasma, launch bays)"
    assert hull(typed) == "cruiser/10 20 45 1 5 2"
    assert arms(typed) == sorted(
        ["prow torpedoes 3@15 F", "dorsal launch bays 1", *sides("bio-plasma 2@15"), *sides("launch bays 1")]
    )
    assert built(typed).points == 125 + 5 + 10 + 2 * 20
    assert built(typed.replace(")", ", spore mines)")).points == 180 + 3 * 10
    with pytest.raises(RefusalError, match='no Tyranid Cruiser option called "Imperative"'):
        built("Cruiser (Imperative)")


@pytest.mark.rule("tyranids.biomorph")
def test_one_biomorph_takes_the_place_of_a_broadside_option():
    assert hull("Cruiser (pyro-acid, solar vanes)") == "cruiser/10 25 45 1 5 2"
    assert built("Cruiser (pyro-acid, solar vanes)").final_profile.boost_dice == 3
    assert hull("Cruiser (pyro-acid, reinforced carapace)") == "cruiser/12 20 45 1 5 2"
    assert hull("Cruiser (pyro-acid, extra spore cysts)") == "cruiser/10 20 45 2 5 3"
    assert [built(each).final_profile.radius for each in ("Cruiser", "Pyroclaster")] == [1.6, 3]
    assert "one bio-morph, not 2" in faults(f"{HIVE}\nOdd: Cruiser (solar vanes, reinforced carapace)")
    assert "exactly 2 broadside options, not 3" in faults(f"{HIVE}\nOdd: Cruiser (2 pyro-acid, solar vanes)")


@pytest.mark.rule("tyranids.escorts", "tyranids.named-classes")
@pytest.mark.parametrize(
    ("typed", "weapons"),
    [
        ("Stalker", ["feeder tentacles", "pyro-acid 2@30 F"]),
        ("Ramsmitter", ["massive claws", "pyro-acid 2@30 F"]),
        ("Death Burner", ["pyro-acid 6@30 F"]),
        ("Smeltfeaster", ["bio-plasma 2@15 F", "pyro-acid 2@30 F"]),
        ("Kraken (torpedoes)", ["pyro-acid 2@30 F", "torpedoes 3@15 F"]),
        ("Prowler", ["pyro-acid 2@30 F"]),
        ("Vanguard Drone (bio-plasma)", ["bio-plasma 1@15 F"]),
        ("Vanguard Drone (tentacles)", ["feeder tentacles"]),
        ("Escort Drone (pyro-acid)", ["pyro-acid 3@30 F"]),
        ("Escort Drone (bio-plasma)", ["bio-plasma 2@15 F"]),
        ("Escort Drone (tentacles)", ["feeder tentacles"]),
    ],
)
def test_each_escort_has_one_weapon_option(typed, weapons):
    figures = {
        "kraken": ("escort/2 25 90 0 5 0", 50),
        "vanguard-drone": ("escort/1 25 90 1 5 2", 30),
        "escort-drone": ("escort/1 15 45 1 4 1", 15),
    }
    assert (hull(typed), built(typed).points) == figures[built(typed).hull]
    assert arms(typed) == weapons


@pytest.mark.rule("tyranids.escorts")
def test_an_escort_cannot_have_two_weapon_options():
    assert "exactly 1 weapon option, not 2" in faults("Pack: 2 Kraken (claws, torpedoes)")


CLAWS = ["prow massive claws", "dorsal massive claws"]
NAMED = {
    "Charybdis": (
        "battleship/18 15 45 2 5 4",
        ["prow torpedoes 6@15 F", "dorsal launch bays 2", *sides("launch bays 3")],
        ["imperative", "influence"],
    ),
    "Void Kraken of Talassar": (
        "battleship/18 15 45 3 5 5",
        ["prow pyro-acid 8@45 F", "dorsal pyro-acid 8@45 F", *sides("bio-plasma 4@15")],
        ["imperative", "influence"],
    ),
    "Beast of Bhein Morr": (
        "battleship/18 20 45 2 5 4",
        [*CLAWS, "prow feeder tentacles", "dorsal feeder tentacles", *sides("pyro-acid 8@30")],
        ["imperative", "psychic-scream"],
    ),
    "Pyroclaster": (
        "cruiser/10 20 45 2 5 3",
        ["prow pyro-acid 4@30 LFR", "dorsal pyro-acid 4@30 LFR", *sides("pyro-acid 4@30")],
        [],
    ),
    "Razorfiend": (
        "cruiser/10 25 45 1 5 2",
        ["prow bio-plasma 2@15 LFR", "dorsal bio-plasma 2@15 LFR", *sides("bio-plasma 2@15")],
        [],
    ),
    "Terrifex": ("cruiser/10 25 45 1 5 2", [*CLAWS, *sides("pyro-acid 4@30")], []),
}


@pytest.mark.rule("tyranids.named-classes")
@pytest.mark.parametrize("name", NAMED)
def test_a_named_class_comes_out_with_its_published_figures(name):
    figures, weapons, powers = NAMED[name]
    profile = built(name).final_profile
    assert (profile.name, hull(name), arms(name)) == (name, figures, sorted(weapons))
    assert [each.partition("/")[2] for each in profile.traits if "/" in each] == powers
    assert f"Named {name}" not in faults(f"{HIVE}\nNamed {name}: {name}")


@pytest.mark.rule("tyranids.named-classes")
def test_a_ship_built_by_hand_with_the_same_options_is_of_that_class():
    typed = "Hive Ship (prow torpedoes, dorsal launch bay, 3 launch bays, influence, imperative)"
    assert (built(typed).profile.name, arms(typed)) == ("Charybdis", arms("Charybdis"))
    assert built(typed).points == 315 + 10 + 25 + 60 + 40 + 30


@pytest.mark.rule("tyranids.fleet-list")
def test_everything_in_a_splinter_fleet_hangs_on_its_hive_ships():
    assert faults(f"{HIVE}\n{many('Terrifex', 2)}{many('2 Prowlers', 9, 'Pack')}") == ""
    assert "allows 2 cruisers. It has 1 Hive Ship and 3 cruisers" in faults(f"{HIVE}\n{many('Terrifex', 3)}")
    assert faults(f"{HIVE}\nAunt: Charybdis\nBrood: 12 Escort Drones\n{many('Terrifex', 4)}") == ""
    assert "It has 1 Hive Ship and 0 squadrons" in faults("Mother: Hive Ship")
    assert "It has 1 Hive Ship and 2 squadrons" in faults(f"{HIVE}\nBrood: 6 Escort Drones")
    with pytest.raises(RefusalError, match='no Hive Ship option called "Admiral Ld 8"'):
        built("Hive Ship (Admiral Ld 8)")


@pytest.mark.rule("tyranids.squadrons")
@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("Pack: 1 Prowler, 1 Stalker", ""),
        ("Pack: 6 Prowlers, 6 Stalkers", ""),
        ("Pack: 1 Prowler", "has 2 to 12, not 1"),
        ("Pack: 13 Kraken", "has 2 to 12, not 13"),
        ("Aunt: Hive Ship\nBrood: 5 Escort Drones", "has 6 to 12, not 5"),
        ("Aunt: Hive Ship\nBrood: 13 Escort Drones", "has 6 to 12, not 13"),
        ("Aunt: Hive Ship\nBrood: 6 Escort Drones, 1 Kraken", "Escort Drones cannot share a squadron"),
        (many("Terrifex (squadron Jaws)", 2), ""),
        (many("Terrifex (squadron Jaws)", 3), "has 1 to 2, not 3"),
        (many("Hive Ship (squadron Jaws)", 2), "Hive Ships cannot be put in a squadron"),
    ],
)
def test_tyranid_squadrons_have_their_own_sizes(typed, reason):
    found = faults(f"{HIVE}\n{typed}")
    assert reason in found if reason else found == ""


TORPEDOES = "prow tubes 6@30 F"
SHIPS = {
    "imperial": {
        "Retribution": (
            345,
            "battleship/12 20 45 4 6/5 4",
            [*sides("battery 12@60"), "dorsal lance 3@60 LFR", "prow tubes 9@30 F"],
        ),
        "Emperor": (
            365,
            "battleship/12 15 45 4 5 5",
            [*sides("battery 6@60"), *sides("bay 4"), "dorsal battery 5@60 LFR", "prow battery 5@60 LFR"],
        ),
        "Dictator": (220, "cruiser/8 20 45 2 6/5 3", [*sides("battery 6@30"), *sides("bay 2"), TORPEDOES]),
        "Lunar": (180, "cruiser/8 20 45 2 6/5 2", [*sides("battery 6@30"), *sides("lance 2@30"), TORPEDOES]),
        "Gothic": (180, "cruiser/8 20 45 2 6/5 2", [*sides("lance 4@30"), TORPEDOES]),
        "Dauntless": (110, "cruiser/6 25 90 1 5 1", [*sides("battery 4@30"), "prow lance 3@30 F"]),
        "Dauntless (torpedoes)": (110, "cruiser/6 25 90 1 5 1", [*sides("battery 4@30"), TORPEDOES]),
        "Firestorm": (40, "escort/1 25 90 1 5 2", ["battery 2@30 LFR", "lance 1@30 F"]),
        "Sword": (35, "escort/1 25 90 1 5 2", ["battery 4@30 LFR"]),
        "Cobra": (30, "escort/1 30 90 1 4 1", ["battery 1@30 LFR", "tubes 2@30 F"]),
    },
    "chaos": {
        "Desolator": (
            300,
            "battleship/12 25 45 4 5 4",
            [*sides("lance 4@60"), "dorsal battery 6@60 LFR", "prow tubes 9@30 F"],
        ),
        "Devastation": (
            190,
            "cruiser/8 25 45 2 5 3",
            [*sides("lance 2@60"), *sides("bay 2"), "prow battery 6@30 LFR"],
        ),
        "Carnage": (
            180,
            "cruiser/8 25 45 2 5 2",
            [*sides("battery 6@45"), *sides("battery 4@60"), "prow battery 6@60 LFR"],
        ),
        "Murder": (170, "cruiser/8 25 45 2 5 2", [*sides("battery 10@45"), "prow lance 2@60 F"]),
        "Murder (batteries and lances)": (
            170,
            "cruiser/8 25 45 2 5 2",
            [*sides("battery 4@45"), *sides("lance 2@45"), "prow lance 2@60 F"],
        ),
        "Slaughter": (
            165,
            "cruiser/8 30 45 2 5 2",
            [*sides("battery 8@30"), *sides("lance 2@30"), "prow battery 6@30 LFR"],
        ),
        "Infidel": (40, "escort/1 30 90 1 5 1", ["battery 2@30 LFR", "tubes 2@30 F"]),
        "Iconoclast": (30, "escort/1 30 90 1 4 1", ["battery 3@30 LFR"]),
    },
}


@pytest.mark.rule("gothic.imperial-ships", "gothic.chaos-ships")
@pytest.mark.parametrize(("faction", "name"), [(each, name) for each in SHIPS for name in SHIPS[each]])
def test_imperial_and_chaos_ships_have_their_published_figures(faction, name):
    points, figures, weapons = SHIPS[faction][name]
    assert (built(name, faction).points, hull(name, faction)) == (points, figures)
    assert arms(name, faction, by="kind") == sorted(weapons)


@pytest.mark.rule("gothic.imperial-ships")
def test_imperial_options_have_their_prices():
    lunar, emperor = built("Lunar (nova cannon)", "imperial"), built("Emperor (assault boats)", "imperial")
    assert (lunar.points, emperor.points) == (200, 370)
    assert {each.kind for each in lunar.profile.weapons} == {"battery", "lance", "nova"}
    assert "assault-boats" in set(emperor.profile.ordnance) - set(
        built("Emperor", "imperial").profile.ordnance
    )


@pytest.mark.rule("gothic.chaos-ships")
def test_two_murders_in_every_750_points_may_carry_lances():
    three = "Boss: Carnage (Warmaster Ld 8)\n" + many("Murder (batteries and lances)", 3)
    assert "allowed to 2 ships for every 750 points" in faults(three, "chaos")
    assert faults(f"{three}Pet: Iconoclast", "chaos") == ""


@pytest.mark.rule("gothic.fleet-lists")
@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        (many("Lunar", 11), ""),
        (many("Lunar", 12), "It can have 12 cruisers, not 13"),
        (many("Lunar", 2) + "Big: Emperor", ""),
        (many("Lunar", 1) + "Big: Emperor", "With 1 battleship it needs 3 cruisers, and has 2"),
        ("Red: Sword", ""),
        ("Red: Sword\nBlue: 2 Cobras", "has 2 to 6, not 1"),
        ("Red: 3 Swords, 3 Cobras", ""),
        ("Red: 7 Swords", "has 2 to 6, not 7"),
        (many("Lunar (squadron Van)", 4), ""),
        (many("Lunar (squadron Van)", 5), "has 1 to 4, not 5"),
        ("flag: Lunar", "Two of its ships or squadrons are called"),
    ],
)
def test_the_imperial_list_limits_cruisers_battleships_and_squadrons(typed, reason):
    found = faults(f"Flag: Lunar (Admiral Ld 8)\n{typed}", "imperial")
    assert reason in found if reason else found == ""


@pytest.mark.rule("gothic.fleet-officers")
def test_an_imperial_fleet_over_750_points_needs_an_admiral():
    assert faults(many("Lunar", 4) + "Pet: Cobra", "imperial") == ""
    assert "needs a commander" in faults(many("Lunar", 4) + "Pet: Sword", "imperial")
    assert "an officer needs a capital ship" in faults("Red: 2 Swords (Admiral Ld 8)", "imperial")
    prices = [built(f"Lunar (Admiral Ld {value})", "imperial").points - 180 for value in (8, 9, 10)]
    assert prices == [50, 100, 150]
    for count, price in ((1, 25), (2, 75), (3, 150)):
        members = listed("imperial", f"Flag: Lunar (Admiral Ld 8, {count} extra re-rolls)")
        assert (total_value(members, {}), bought_rerolls(members)) == (230 + price, 1 + count)


@pytest.mark.rule("gothic.fleet-officers")
def test_chaos_needs_a_warmaster_on_its_dearest_ship():
    boss = (
        "Boss: Carnage (Warmaster Ld 9, Mark of Khorne, Mark of Slaanesh, Mark of Tzeentch, Mark of Nurgle)\n"
    )
    assert total_value(listed("chaos", boss), {}) == 180 + 100 + 20 + 25 + 30 + 35
    assert "needs a commander" in faults("Spite: Murder", "chaos")
    assert "must be on the dearest ship, which is Big" in faults(f"{boss}Big: Devastation", "chaos")
    assert faults(boss + many("Murder (Chaos Lord, Mark of Khorne)", 3), "chaos") == ""
    assert "3 Chaos Lords, not 4" in faults(boss + many("Murder (Chaos Lord)", 4), "chaos")
    assert "can bear 1 mark" in faults(f"{boss}Pet: Murder (Chaos Lord, Khorne, Nurgle)", "chaos")


@pytest.mark.parametrize("faction", ["imperial", "chaos", "tyranids"])
def test_every_ready_made_fleet_is_legal_and_within_its_points(faction):
    sizes = {int(key): typed for key, typed in lists().ready[faction].fleets.items() if key.isdecimal()}
    assert sorted(sizes) == [500, 750, 1000, 1500]
    for points, typed in sizes.items():
        assert faults(typed, faction) == ""
        assert 0.9 * points <= total_value(listed(faction, typed), {}) <= points


@pytest.mark.parametrize(
    "typed",
    [
        "\ufeffRed: 3 Swords, 2 Cobras\r\n\r\n",
        "```text\n- Red : 3x sword + 2x COBRA.\n```",
        "# Escorts\n1. Red：Sword x3;\u00a0Cobra × 2",
    ],
)
def test_a_list_is_read_however_it_was_typed(typed):
    assert listed("imperial", typed) == listed("imperial", "Red: 3 Swords, 2 Cobras")


def test_every_bad_line_is_named_at_once():
    with pytest.raises(RefusalError) as refusal:
        listed("imperial", "Agrippa: Lunnar\nValour: Gothic\nJust a name\nRed: 0 Swords")
    assert [line[:7] for line in str(refusal.value).splitlines()] == ["Line 1:", "Line 3:", "Line 4:"]
    assert "Did you mean Lunar?" in str(refusal.value)
