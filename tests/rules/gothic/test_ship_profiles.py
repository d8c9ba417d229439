"""The Imperial and Chaos ships, transports and defences, against the published profiles."""

import pytest

from rules.gothic.actions import Fire, GiveOrder, Helm
from rules.gothic.codex import codex
from tests.support.void import Void, duel, vessel

rule = pytest.mark.rule
TORPEDOES = "prow tubes 6@30 F"
IMPERIAL = {
    "retribution": (
        "345 battleship/12 20 45 4 6/5 4",
        "sides battery 12@60; dorsal lance 3@60 FLR; prow tubes 9@30 F",
    ),
    "emperor": (
        "365 battleship/12 15 45 4 5 5",
        "sides battery 6@60; sides bay 4@0; dorsal battery 5@60 FLR; prow battery 5@60 FLR",
    ),
    "dictator": ("220 cruiser/8 20 45 2 6/5 3", f"sides battery 6@30; sides bay 2@0; {TORPEDOES}"),
    "lunar": ("180 cruiser/8 20 45 2 6/5 2", f"sides battery 6@30; sides lance 2@30; {TORPEDOES}"),
    "lunar nova-cannon": (
        "200 cruiser/8 20 45 2 6/5 2",
        "sides battery 6@30; sides lance 2@30; prow nova 1@150 F",
    ),
    "gothic": ("180 cruiser/8 20 45 2 6/5 2", f"sides lance 4@30; {TORPEDOES}"),
    "dauntless": ("110 cruiser/6 25 90 1 5 1", "sides battery 4@30; prow lance 3@30 F"),
    "dauntless prow-torpedoes": ("110 cruiser/6 25 90 1 5 1", f"sides battery 4@30; {TORPEDOES}"),
    "firestorm": ("40 escort/1 25 90 1 5 2", "hull battery 2@30 FLR; hull lance 1@30 F"),
    "sword": ("35 escort/1 25 90 1 5 2", "hull battery 4@30 FLR"),
    "cobra": ("30 escort/1 30 90 1 4 1", "hull battery 1@30 FLR; hull tubes 2@30 F"),
}
CHAOS = {
    "desolator": (
        "300 battleship/12 25 45 4 5 4",
        "sides lance 4@60; dorsal battery 6@60 FLR; prow tubes 9@30 F",
    ),
    "devastation": ("190 cruiser/8 25 45 2 5 3", "sides lance 2@60; sides bay 2@0; prow battery 6@30 FLR"),
    "carnage": ("180 cruiser/8 25 45 2 5 2", "sides battery 6@45; sides battery 4@60; prow battery 6@60 FLR"),
    "murder": ("170 cruiser/8 25 45 2 5 2", "sides battery 10@45; prow lance 2@60 F"),
    "murder murder-lances": (
        "170 cruiser/8 25 45 2 5 2",
        "sides battery 4@45; sides lance 2@45; prow lance 2@60 F",
    ),
    "slaughter": ("165 cruiser/8 30 45 2 5 2", "sides battery 8@30; sides lance 2@30; prow battery 6@30 FLR"),
    "infidel": ("40 escort/1 30 90 1 5 1", "hull battery 2@30 FLR; hull tubes 2@30 F"),
    "iconoclast": ("30 escort/1 30 90 1 4 1", "hull battery 3@30 FLR"),
}
DEFENCES = {
    "transport": ("0 escort/1 15 45 1 5 1", "hull battery 2@15 FLR"),
    "laser-platform": ("30 defence/1 0 0 1 6 2", "hull lance 2@30 FLRR"),
    "weapons-platform": ("30 defence/1 0 0 1 6 2", "hull battery 6@60 FLRR"),
    "torpedo-platform": ("30 defence/1 0 0 1 6 2", "hull tubes 6@30 FLRR"),
}


def cases(sheet, rule_id):
    return [pytest.param(key, *row, marks=rule(rule_id), id=key) for key, row in sheet.items()]


@pytest.mark.parametrize(
    ("design", "figures", "weapons"),
    [
        *cases(IMPERIAL, "gothic.imperial-ships"),
        *cases(CHAOS, "gothic.chaos-ships"),
        *cases(DEFENCES, "gothic.defences"),
    ],
)
def test_points_hits_speed_turns_shields_armour_turrets_and_weapons(design, figures, weapons):
    kind, *fittings = design.split()
    built = vessel(kind, fittings or None)
    ship = built.profile
    armour = f"{ship.prow_armour}/{ship.armour}" if ship.prow_armour else ship.armour
    found = (
        built.points,
        f"{ship.type}/{ship.hits}",
        ship.speed,
        ship.turns,
        ship.shields,
        armour,
        ship.turrets,
    )
    assert " ".join(map(str, found)) == figures
    expected = []
    for weapon in weapons.split("; "):
        sides = [f"port{weapon[5:]} L", f"starboard{weapon[5:]} R"]
        expected += sides if weapon.startswith("sides") else [weapon]
    assert sorted(expected) == sorted(
        f"{each.mount} {each.kind} {each.strength}@{each.range:g} "
        + "".join(sorted(arc[0].upper() for arc in each.arcs))
        for each in ship.weapons
    )
    assert 2 * ship.radius == (6 if ship.type == "battleship" else 3.2)


@rule("gothic.imperial-ships", "gothic.chaos-ships")
@pytest.mark.parametrize(
    ("kind", "fittings", "points", "ordnance"),
    [
        ("emperor", [], 365, {"fighters", "bombers"}),
        ("emperor", ["assault-boats"], 370, {"fighters", "bombers", "assault-boats"}),
        ("dictator", [], 220, {"fighters", "bombers", "torpedoes"}),
        ("devastation", [], 190, {"fighters", "bombers", "assault-boats"}),
        ("desolator", [], 300, {"torpedoes", "boarding-torpedoes"}),
        ("infidel", [], 40, {"torpedoes", "boarding-torpedoes"}),
    ],
)
def test_what_each_ship_launches(kind, fittings, points, ordnance):
    built = vessel(kind, fittings)
    assert (built.points, set(built.profile.ordnance)) == (points, ordnance)


@rule("gothic.imperial-ships", "gothic.chaos-ships", "gothic.defences")
@pytest.mark.parametrize(
    ("kind", "dice"), [("dauntless", 5), ("slaughter", 5), ("transport", 3), ("cobra", 4)]
)
def test_the_dice_added_on_all_ahead_full(kind, dice):
    void, ship, _ = duel(kind)
    void.play(GiveOrder("A", "all-ahead-full"), 1, 1, *[2] * dice)
    assert ship.turn.boost == 2 * dice


@rule("gothic.ponderous")
@pytest.mark.parametrize("kind", ["retribution", "emperor", "desolator"])
def test_no_battleship_can_come_to_a_new_heading(kind):
    void, _, _ = duel(kind)
    assert "can never Come to New Heading" in void.refused(GiveOrder("A", "come-to-new-heading"))


@rule("gothic.sensor-array", "gothic.merchant-crew")
@pytest.mark.parametrize(("kind", "value"), [("emperor", 9), ("transport", 7)])
def test_an_emperor_has_one_more_leadership_and_a_transport_one_less(kind, value):
    void, _, _ = duel(kind)
    assert f"Ld {value} " in void.play(GiveOrder("A", "lock-on"), 1, 1).text


@rule("gothic.defences")
def test_a_platform_never_moves_only_reloads_or_braces_and_fires_all_round():
    void = Void()
    platform = void.add(0, "weapons-platform", (50, 60))
    void.add(1, "murder", (30, 60), 90)
    void.add(0, "sword", (100, 10))
    assert "fixed defence" in void.refused(Helm("A", "hold"))
    assert "fixed defence" in void.refused(GiveOrder("A", "lock-on"))
    void.to_shooting()
    void.play(Fire("A", "B"), 1, 1, 1, 1)
    assert platform.at[:2] == (50, 60)


def test_every_imperial_and_chaos_hull_is_checked_here():
    hulls = {key for key, hull in codex().hulls.items() if hull.faction in ("imperial", "chaos", "")}
    assert hulls == {key.split()[0] for key in (*IMPERIAL, *CHAOS, *DEFENCES)}
