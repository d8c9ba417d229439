"""The trading post: prices, the rare charts, selling, and the items with rules of their own."""

import pytest

from rules.core.errors import RefusalError
from tests.support.league import CAMPAIGN, d66, d66_span, kinds, member, rating, rivals, two_dice

COMMON = {
    "close": {"knife": 5, "club": 10, "flail": 10, "sword": 10, "massive-weapon": 15, "chainsword": 25},
    "pistol": {
        "stub-gun": 10, "autopistol": 15, "laspistol": 15, "bolt-pistol": 20, "hand-flamer": 20,
        "plasma-pistol": 25,
    },
    "basic": {"autogun": 20, "shotgun": 20, "lasgun": 25, "boltgun": 35},
    "special": {"flamer": 40, "plasma-gun": 70, "meltagun": 95, "grenade-launcher": 130},
    "heavy": {
        "heavy-stubber": 120, "heavy-bolter": 180, "missile-launcher": 185, "heavy-plasma-gun": 285,
        "autocannon": 300, "lascannon": 400,
    },
    "grenade": {"frag-grenades": 30, "krak-grenades": 50},
    "ammunition": {
        "frag-missiles": 35, "krak-missiles": 115, "man-stopper-shells": 5, "hot-shot-shells": 5,
        "bolt-shells": 15, "dum-dum-bullets": 5,
    },
    "gear": {
        "clip-harness": 10, "filter-plugs": 10, "photo-visor": 10, "respirator": 10, "photo-contacts": 15,
        "lobo-chip": 20, "bike": 120,
    },
}  # fmt: skip
RARE_PRICES = {
    "flak-armour": (10, 2), "mesh-armour": (25, 3), "carapace-armour": (70, 3), "bionic-arm": (80, 3),
    "bionic-leg": (80, 3), "bionic-eye": (50, 3), "auto-repairer": (80, 4), "bio-booster": (50, 4),
    "bio-scanner": (50, 3), "blindsnake-pouch": (30, 2), "concealed-blade": (10, 1), "grav-chute": (40, 4),
    "grapnel": (30, 4), "infra-goggles": (30, 3), "fuel-rod": (50, 4), "medi-pack": (80, 4),
    "screamers": (10, 3), "stummers": (10, 3), "silencer": (10, 2), "skull-chip": (30, 3),
    "power-axe": (35, 3), "power-maul": (35, 3), "power-sword": (40, 3), "power-fist": (85, 3),
    "needle-pistol": (100, 4), "web-pistol": (120, 4), "needle-rifle": (230, 4), "choke-grenades": (15, 2),
    "scare-grenades": (20, 2), "hallucinogen-grenades": (40, 4), "melta-bombs": (40, 3),
    "photon-flash": (20, 2), "plasma-grenades": (30, 3), "smoke-grenades": (10, 3), "hotshot-pack": (15, 2),
    "red-dot-sight": (40, 3), "mono-sight": (40, 3), "telescopic-sight": (40, 3), "infra-red-sight": (30, 3),
    "photo-visor": (10, 0), "respirator": (10, 0),
}  # fmt: skip
"""The fixed part, and how many D6 are added."""

AGAIN = "re-roll"
GRENADES = {1: "melta-bombs", 3: "photon-flash", 4: "plasma-grenades", 6: "smoke-grenades"}
SIGHTS = {2: "red-dot-sight", 3: "mono-sight", 5: "telescopic-sight", 6: "infra-red-sight"}
RAID_GEAR = {3: "silencer", 6: {3: "screamers", 6: "stummers"}}
FINE = {
    n: f"one-in-a-million-{kind}" for n, kind in ((2, "pistol"), (4, "basic"), (5, "special"), (6, "heavy"))
}
CHART = {
    11: {3: "power-sword", 5: "power-axe", 6: "power-fist"},
    12: {1: "needle-rifle", 3: "needle-pistol", 5: "web-pistol", 6: FINE},
    14: {3: "choke-grenades", 5: "scare-grenades", 6: "hallucinogen-grenades"},
    16: GRENADES, 23: {3: "hotshot-pack", 6: AGAIN}, 25: SIGHTS, 26: {4: "auto-repairer", 6: AGAIN},
    33: {3: "flak-armour", 5: "mesh-armour", 6: {4: "carapace-armour", 6: AGAIN}},
    34: "medi-pack", 35: "fuel-rod", 36: {2: "bionic-arm", 4: "bionic-eye", 6: "bionic-leg"},
    41: "skull-chip", 42: "power-maul", 43: "grapnel", 44: "grav-chute", 45: "bio-scanner", 46: "bio-booster",
    51: "concealed-blade", 53: "weapon-reload", 54: AGAIN, 55: "blindsnake-pouch", 56: "infra-goggles",
    63: RAID_GEAR, 64: AGAIN, 65: "ratskin-map", 66: "mung-vase",
}  # fmt: skip
"""Each result is keyed by the highest roll that gives it."""
OUTLAW_CHART = {
    16: AGAIN, 21: {2: "choke-grenades", 4: "scare-grenades", 6: "hallucinogen-grenades"}, 22: GRENADES,
    23: {2: "hotshot-pack", 6: AGAIN}, 24: SIGHTS,
    25: {3: "flak-armour", 5: "mesh-armour", 6: "carapace-armour"}, 26: {3: AGAIN, 6: "mung-vase"},
    31: "concealed-blade", 32: AGAIN, 33: "blindsnake-pouch", 34: AGAIN, 35: "infra-goggles", 41: AGAIN,
    42: "ratskin-map", 43: "power-maul", 44: "grapnel", 45: "photo-visor", 46: "respirator", 53: RAID_GEAR,
    66: AGAIN,
}  # fmt: skip


def every_roll(chart, rolls):
    for roll in rolls:
        result = chart[min(top for top in chart if top >= roll)]
        faces = d66(roll) if roll > 6 else [roll]
        if isinstance(result, str):
            yield faces, result
        else:
            yield from (([*faces, *more], kind) for more, kind in every_roll(result, range(1, 7)))


def offered(*faces, searching=False):
    """The Dogs, with 795 credits, after a game. Their first rare offer is rolled with these faces."""
    league, dogs, rats = rivals(territories=["old-ruins"] * 2)
    league.play(dogs, rats)
    league.roll(1, *faces)
    league.answer(dogs, *["0", "1"][searching:])
    return league, dogs, rats


def buy_rare(league, gang, name, *faces):
    league.roll(*faces)
    league.node(gang, "buy", name, "rare").choices()[0].do("")


@pytest.mark.rule("classic.trading")
def test_the_common_list_and_its_prices():
    league, dogs, _ = rivals()
    league.correct(dogs, "credits", 5000)
    paid = {}
    for shelf in league.node(dogs, "buy", "stash").choices():
        for ware in shelf.choices():
            before = dogs.credits
            ware.do("")
            paid.setdefault(shelf.key, {})[dogs.stash[-1].kind] = before - dogs.credits
    assert paid == COMMON


@pytest.mark.rule("classic.trading", "classic.selling")
def test_a_purchase_is_undone_in_full_until_the_next_match_and_then_sells_for_half():
    league, dogs, rats = rivals()
    for weapon in ("boltgun", "lasgun"):
        league.do(dogs, "buy", "Vex", "basic", weapon)
    league.do(dogs, "undo", "Boltgun")
    assert (dogs.credits, kinds(member(dogs, "Vex").items)) == (780 - 25, ["lasgun"])
    league.play(dogs, rats)
    assert "Undo a purchase" not in league.offered(dogs)
    league.do(dogs, "sell", "Vex", "lasgun")
    assert (dogs.credits, member(dogs, "Vex").items) == (780 - 25 + 15 + 12, [])


@pytest.mark.rule("classic.selling", "classic.trading")
def test_what_has_been_sold_cannot_also_be_given_back():
    league, dogs, _ = rivals()
    league.do(dogs, "buy", "Vex", "basic", "shotgun")
    league.do(dogs, "sell", "Vex", "shotgun")
    assert (dogs.credits, "Undo a purchase" in league.offered(dogs)) == (770, False)


@pytest.mark.rule("classic.rare-trade")
@pytest.mark.parametrize(("die", "worked", "offers"), [(2, 2, 1), (3, 2, 2), (6, 2, 3), (1, 1, 2), (6, 0, 5)])
def test_d3_offers_and_one_more_for_each_searcher(die, worked, offers):
    league, dogs, rats = rivals(territories=["old-ruins"] * 2)
    league.play(dogs, rats)
    league.roll(die)
    league.answer(dogs, *["0", "1"][:worked])
    assert len(dogs.offers) == offers


@pytest.mark.rule("classic.rare-trade", "classic.outlaws")
@pytest.mark.parametrize("outlaw", [False, True])
def test_the_rare_charts_and_their_prices(outlaw):
    league, dogs, rats = rivals(territories=["old-ruins"] * 2)
    league.play(dogs, rats)
    dogs.outlaw = outlaw
    waiting = dogs.model_dump_json()
    for faces, kind in every_roll(OUTLAW_CHART if outlaw else CHART, d66_span(11, 66)):
        if kind == AGAIN:
            faces, kind = [*faces, 4, 4], "grapnel" if outlaw else "grav-chute"
        fixed, dice = RARE_PRICES.get(kind, (0, 0))
        price = 40 if kind in ("ratskin-map", "mung-vase") else fixed + 4 * dice
        gang = league.office.rosters["dogs"] = dogs.model_validate_json(waiting)
        league.roll(1, *faces)
        CAMPAIGN.answer(league.office, gang, ["0", "1"])
        assert [(offer.kind, offer.price) for offer in gang.offers] == [(kind, price)], faces


@pytest.mark.rule("classic.rare-trade", "classic.rating", "classic.selling")
def test_an_offer_is_taken_once_and_only_its_fixed_price_counts_afterwards():
    league, dogs, _ = offered(*d66(11), 1, 6, 5, 4)
    before = rating(dogs)
    buy_rare(league, dogs, "Kane")
    assert (dogs.credits, rating(dogs) - before, dogs.offers) == (795 - 55, 40, [])
    league.restart()
    league.do(dogs, "undo", "Power sword")
    buy_rare(league, dogs, "Vex")
    league.do(dogs, "sell", "Vex", "power sword")
    assert (dogs.credits, dogs.offers) == (795 - 55 + 20, [])


@pytest.mark.rule("classic.rare-trade")
def test_offers_lapse_when_the_next_match_begins():
    league, dogs, rats = offered(*d66(34))
    league.play(dogs, rats)
    league.settle(dogs)
    assert set(kinds(dogs.offers)) == {"grav-chute"}


@pytest.mark.rule("classic.rare-trade", "classic.one-in-a-million")
def test_a_one_in_a_million_weapon_costs_double_and_reaches_the_battle():
    league, dogs, rats = offered(*d66(12), 6, 3)
    assert len(league.offered(dogs, "buy", "Vex", "rare")) == 4
    league.do(dogs, "buy", "Vex", "rare", "One-in-a-million boltgun")
    assert dogs.credits == 795 - 70
    assert league.fielded(dogs, rats, "Vex").weapons[0].attachments == ("classic.one-in-a-million",)


@pytest.mark.rule("classic.rare-trade", "classic.weapon-reload")
def test_a_reload_costs_half_its_weapon_and_reaches_the_battle():
    league, dogs, rats = offered(*d66(52))
    league.give(dogs, "Vex", "sword", "autogun")
    assert league.offered(dogs, "buy", "Vex", "rare") == ["Weapon reload (autogun)"]
    buy_rare(league, dogs, "Vex")
    assert dogs.credits == 795 - 10
    assert league.fielded(dogs, rats, "Vex").weapons[1].attachments == ("classic.weapon-reload",)


@pytest.mark.rule("classic.carrying")
def test_sights_shells_and_armour_reach_the_battle_and_a_sight_can_be_refitted():
    league, dogs, rats = offered(*d66(24), 1)
    league.give(dogs, "Vex", "laspistol", "shotgun", "mesh-armour")
    league.do(dogs, "buy", "Vex", "ammunition", "bolt-shells")
    buy_rare(league, dogs, "Vex")
    assert league.fighter(dogs, "Vex").weapons[1].attachments == ("classic.red-dot-sight",)
    league.node(dogs, "items").choices()[0].do("")
    vex = league.fielded(dogs, rats, "Vex")
    assert [weapon.attachments for weapon in vex.weapons] == [("classic.red-dot-sight",), (), ()]
    assert ("classic.bolt-shells" in vex.weapons[1].modes[-1].rules, vex.armour) == (True, 5)


@pytest.mark.rule("classic.screamers", "classic.stummers")
def test_alarm_gear_is_used_up_by_the_raid_that_it_helps_in():
    league, dogs, rats = rivals()
    for gang in (dogs, rats):
        league.give(gang, None, "screamers", "stummers")
    state = league.board(league.meet(dogs, rats, "the-raid"))
    assert state.perks == (["classic.stummers"], ["classic.screamers"])
    assert (kinds(dogs.stash), kinds(rats.stash)) == (["screamers"], ["stummers"])


@pytest.mark.rule("classic.fuel-rod")
def test_a_fuel_rod_makes_one_settlement():
    league, dogs, _ = offered(*d66(35))
    buy_rare(league, dogs, "stash")
    league.do(dogs, "items", "rod-old-ruins")
    assert (dogs.territories, dogs.stash, dogs.purchases) == (["settlement", "old-ruins"], [], [])


@pytest.mark.rule("classic.inventor")
@pytest.mark.parametrize(("faces", "made"), [((5,), []), ((6, *d66(34)), ["medi-pack"])])
def test_an_inventor_makes_a_rare_item_on_a_six(faces, made):
    league, dogs, rats = rivals()
    league.correct(dogs, "add-skill", "Inventor", "Kane")
    league.play(dogs, rats, *faces)
    assert (kinds(dogs.stash), dogs.credits) == (made, 795)


@pytest.mark.rule("classic.mung-vase")
@pytest.mark.parametrize("searching", [True, False])
def test_a_searcher_must_buy_a_mung_vase_and_it_is_not_rated(searching):
    _, dogs, _ = offered(*d66(66), 3, searching=searching)
    assert kinds(dogs.leader.items) == ["mung-vase"] * searching
    assert (dogs.credits, rating(dogs)) == (795 - 30 * searching, 335)


@pytest.mark.rule("classic.mung-vase")
@pytest.mark.parametrize(
    ("die", "worth"), [(1, 0), (2, 4), (3, 30 + 16), (4, 30 + 24), (5, 5 * 8), (6, 10 * 8)]
)
def test_what_a_mung_vase_sells_for(die, worth):
    league, dogs, _ = rivals()
    league.give(dogs, "Kane", "mung-vase")
    league.roll(die)
    league.do(dogs, "sell", "Kane", "Mung vase")
    assert (dogs.credits, dogs.leader.items) == (780 + worth, [])


@pytest.mark.rule("classic.mung-vase", "classic.ratskin-map")
def test_the_vase_and_the_map_stay_with_the_leader_and_die_with_him():
    league, dogs, rats = rivals()
    league.give(dogs, "Kane", "mung-vase", "ratskin-map")
    assert league.offered(dogs, "move", "Kane", "Mung vase") == []
    assert league.offered(dogs, "move", "Kane", "Ratskin map") == []
    league.play(dogs, rats, *d66(11), out=["Kane"])
    assert (dogs.leader.items, dogs.stash) == ([], [])


def with_a_map(*faces):
    """It costs 10, and the Dogs are still the lower gang."""
    league, dogs, rats = offered(*d66(65), 1)
    rats.leader.cost += 10
    buy_rare(league, dogs, "Kane", *faces)
    return league, dogs, rats


@pytest.mark.rule("classic.ratskin-map")
def test_a_fake_map_cannot_be_got_rid_of_and_lets_the_next_opponent_choose():
    league, dogs, rats = with_a_map(1)
    assert (rating(dogs), dogs.purchases) == (335 + 10, [])
    league.give(dogs, "Kane", "sword")
    with pytest.raises(RefusalError, match="Nobody will buy a fake map"):
        league.do(dogs, "sell", "Kane", "Ratskin map")
    assert league.open(dogs, rats).prompt.roster == "rats"
    assert kinds(dogs.leader.items) == ["sword"]


@pytest.mark.rule("classic.ratskin-map")
@pytest.mark.parametrize(("die", "found"), [(5, []), (6, ["archeotech-hoard"])])
def test_a_treasure_map_finds_a_hoard_on_a_further_six(die, found):
    assert with_a_map(2, die)[1].territories[2:] == found


@pytest.mark.rule("classic.ratskin-map")
@pytest.mark.parametrize(("die", "most"), [(3, 1), (4, 2), (5, 2), (6, 3)])
def test_a_true_map_shifts_the_scenario_roll(die, most):
    league, dogs, rats = with_a_map(die)
    if die == 5:
        league.answer(dogs, "Old Ruins")
    assert dogs.territories == ["tunnels" if die == 5 else "old-ruins", "old-ruins"]
    match = league.open(dogs, rats, *two_dice(6 + most))
    assert list(match.prompt.choices)[:2] == [str(6 + most), "6"]
    league.reply(match, "6")
    league.report(match)
    league.settle(dogs, rats)
    assert (match.scenario, "6" in league.open(dogs, rats, *two_dice(7 + most)).prompt.choices) == (
        "gang-fight",
        False,
    )
