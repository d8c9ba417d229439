"""Founding and recruiting biker gangs, bikes in house gangs, and what riders learn."""

import json

import pytest

from rules.bikers.bikes import bike_of, owns_bike
from rules.core.errors import RefusalError
from tests.support.league import CAMPAIGN, League, d66, kinds, member, names, two_dice
from tests.support.outlaws import PACK, against_rats, gear, pack

RICH = {"classic.founding.credits": "2000"}
RIDING_HEAVY = "Kane, leader\nHulk, heavy: bike\nVex, ganger"


@pytest.mark.rule("bikers.outlaw-gang")
def test_a_gang_of_eight_is_a_leader_and_four_bikers_on_bikes_with_three_juves():
    gang = League(**RICH).found("Hogs", "leader: bike\n4 bikers: bike\n3 juves", "bikers")
    assert gang.credits == 2000 - (120 + 4 * 60 + 3 * 25 + 5 * 120)
    assert [each.xp for each in gang.members] == [64, 24, 24, 24, 24, 0, 0, 0]
    with pytest.raises(RefusalError, match="gang of 8 needs 4 Bikers on bikes besides its leader, not 3"):
        League(**RICH).draft("Hogs", "leader: bike\n3 bikers: bike\nbiker\n3 juves", "bikers")
    with pytest.raises(RefusalError, match="It costs 1035 credits"):
        League().draft("Hogs", "leader: bike\n4 bikers: bike\n3 juves", "bikers")


@pytest.mark.rule("bikers.outlaw-gang")
@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [
        ("leader: bike", "leader", "Skar leads the pack, and must have a bike"),
        ("Nit, juve", "Nit, juve: bike", "juves never drive"),
        ("Nit, juve", "Nit, juve: lasgun", "cannot carry basic weapons"),
        ("leader: bike", "leader: bike, flamer", "cannot carry special weapons"),
        ("autopistol", "heavy stubber", "cannot carry heavy weapons"),
        ("autopistol", "bike", "Axle already has that"),
        ("autopistol", "moto-x", "cannot start with a rare item"),
        ("autopistol", "buzz saw", "Axle cannot have the buzz saw"),
        ("Nit, juve", "Nit, juve: rear platform", "Nit has no bike"),
        ("Nit, juve", "Nit, heavy", "does not say what kind of fighter"),
        ("Nit, juve", "Nit, bounty hunter", "do not work for outlaws"),
        ("Skar, leader", "Skar, biker", "exactly one leader, not 0"),
    ],
)
def test_an_illegal_list_is_refused_with_the_reason(old, new, reason):
    with pytest.raises(RefusalError, match=reason):
        League().draft("Hogs", PACK.replace(old, new), "bikers")


@pytest.mark.rule("bikers.outlaw-gang")
def test_the_limits_bind_only_when_recruiting_and_a_mounted_biker_can_always_join():
    league, dogs, rats = pack()
    league.do(dogs, "move", "Torq", "Bike", "Stash")
    assert league.offered(dogs, "recruit") == ["Biker with a bike"]
    with pytest.raises(RefusalError, match="gang of 5 needs 3 Bikers on bikes besides its leader, not 1"):
        league.do(dogs, "recruit", "juve")
    league.do(dogs, "recruit", "mounted", typed="Cam")
    assert (dogs.credits, gear(dogs, "Cam"), dogs.stash, member(dogs, "Cam").xp) == (140, ["bike"], [], 24)
    league.correct(dogs, "credits", 400)
    league.do(dogs, "recruit", "mounted", typed="Rod")
    assert (dogs.credits, gear(dogs, "Rod")) == (220, ["bike"])
    league.do(dogs, "buy", "Torq", "gear", "bike")
    league.do(dogs, "recruit", "juve", typed="Flea")
    league.do(dogs, "sell", "Skar", "Bike")
    with pytest.raises(RefusalError, match="must have a bike"):
        league.do(dogs, "recruit", "juve")
    assert not owns_bike(league.mustered(dogs, rats, "Skar"))


@pytest.mark.rule("bikers.outlaw-gang")
def test_bikers_work_as_gangers_a_juve_becomes_one_and_one_succeeds_the_leader():
    league, dogs, rats = pack()
    league.correct(dogs, "xp", 21, "Nit")
    league.game(dogs, rats, *d66(11), out=["Skar"])
    assert [each.type for each in dogs.members] == ["pack-leader", "biker", "biker"]
    assert "You have 2 fit gangers" in dogs.prompt.text


@pytest.mark.rule("bikers.nomads")
def test_nomads_work_their_territory_then_roll_another_and_are_never_pardoned():
    league, dogs, rats = pack()
    league.game(dogs, rats)
    league.answer(dogs, "Slag")
    league.roll(5)
    league.office.dice.then = 3
    league.answer(dogs, "1 forage")
    assert (dogs.credits, dogs.territories) == (200 + 7 + 5 - 4 * 3, ["settlement"])
    with pytest.raises(RefusalError, match="Only an outlawed house gang"):
        league.do(dogs, "pardon")
    with pytest.raises(RefusalError, match="cannot be made lawful"):
        league.correct(dogs, "outlaw", "no")


@pytest.mark.rule("bikers.house-bikes")
def test_in_a_house_gang_only_a_heavy_rides_and_in_place_of_a_big_gun():
    league, dogs, rats = against_rats("Kane, leader\nHulk, heavy\nOx, heavy: flamer\nVex, ganger", "orlock")
    league.do(dogs, "buy", "Hulk", "gear", "bike")
    assert dogs.credits == 80
    league.correct(dogs, "credits", 500)
    for path, reason in [
        (("Vex", "gear", "bike"), "only a heavy rides"),
        (("Kane", "gear", "bike"), "only a heavy rides"),
        (("Ox", "gear", "bike"), "Ox has such a weapon"),
        (("Hulk", "special", "flamer"), "Hulk has a bike"),
        (("Hulk", "heavy", "heavy-stubber"), "Hulk has a bike"),
    ]:
        with pytest.raises(RefusalError, match=reason):
            league.do(dogs, "buy", *path)
    assert not {"Moto-x", "Armour plate"} & set(league.offered(dogs, "buy", "Hulk", "gear"))
    bike = bike_of(league.mustered(dogs, rats, "Hulk"))
    assert (bike.m, bike.t, bike.wounds) == (8, 5, 2)


@pytest.mark.rule("bikers.house-bikes")
def test_a_pasted_heavy_cannot_have_both():
    with pytest.raises(RefusalError, match="in place of a heavy or special weapon"):
        League().draft("Dogs", RIDING_HEAVY.replace("bike", "bike, heavy stubber"))


def tables_for(league, gang, name, xp, total=3):
    league.roll(*two_dice(total))
    league.correct(gang, "xp", xp, name)
    return list(gang.prompt.choices)


@pytest.mark.rule("bikers.skill-access")
@pytest.mark.parametrize(
    ("name", "xp", "tables"),
    [
        ("Skar", 81, "agility combat ferocity muscle shooting stealth techno bike"),
        ("Axle", 31, "combat muscle shooting bike"),
        ("Nit", 6, "combat stealth bike"),
    ],
)
def test_every_outlaw_biker_has_the_bike_table_beside_his_own(name, xp, tables):
    league, dogs, _ = pack()
    assert tables_for(league, dogs, name, xp) == tables.split()


@pytest.mark.rule("bikers.skill-access")
def test_in_a_house_gang_it_is_open_only_to_a_heavy_with_a_bike():
    league, dogs, _ = against_rats(f"{RIDING_HEAVY}\nOx, heavy", "orlock")
    for name, xp, total, is_open in (("Hulk", 81, 3, True), ("Ox", 81, 3, False), ("Vex", 31, 12, False)):
        assert ("bike" in tables_for(league, dogs, name, xp, total)) == is_open
        league.settle(dogs)


@pytest.mark.rule("bikers.skills", "bikers.skill-access")
@pytest.mark.parametrize(
    ("die", "skill"),
    list(enumerate(["veteran", "sharpshooter", "gunner", "hit-and-run-expert", "mechanic", "tinkerer"], 1)),
)
def test_a_bike_skill_is_rolled_on_a_d6_and_taken_to_battle(die, skill):
    league, dogs, _ = pack()
    tables_for(league, dogs, "Axle", 31)
    league.roll(die)
    league.answer(dogs, "bike")
    assert league.fighter(dogs, "Axle").has(f"bikers.{skill}")


@pytest.mark.rule("bikers.skill-access")
def test_a_biker_never_becomes_a_specialist():
    league, dogs, _ = pack()
    tables_for(league, dogs, "Axle", 31, total=2)
    league.roll(5, 2)
    league.answer(dogs, "techno")
    assert member(dogs, "Axle").traits == ["fixer"]


@pytest.mark.rule("bikers.rear-platform")
def test_a_platform_is_free_and_carries_the_juve_who_is_chosen():
    league, dogs, rats = pack(PACK.replace("autopistol", "rear platform"))
    league.do(dogs, "buy", "Torq", "gear", "rear-platform")
    assert dogs.credits == 200
    assert "Passengers: Nit behind Axle." in CAMPAIGN.card(dogs, {}).lines
    league.do(dogs, "seat", "Torq", "Nit")
    assert "Passengers: Nit behind Torq." in CAMPAIGN.card(dogs, {}).lines
    fighters = {each.name: each for each in league.board(league.meet(dogs, rats)).fighters}
    assert fighters["Nit"].carried_by == fighters["Torq"].id


def test_the_ready_made_gang_is_legal_and_a_draft_may_be_built_in_any_order():
    league = League()
    ready = CAMPAIGN.draft(league.office, "ready", "Ready", "bikers", True)
    league.do(ready, "found")
    assert (ready.status, ready.outlaw, len(ready.territories)) == ("active", True, 1)
    draft = CAMPAIGN.draft(league.office, "own", "Own", "Outlaw Bikers")
    for kind in ("juve", "mounted", "pack-leader", "mounted"):
        league.do(draft, "recruit", kind, typed=kind if kind != "mounted" else "")
    with pytest.raises(RefusalError, match="must have a bike"):
        league.do(draft, "found")
    league.do(draft, "buy", "pack-leader", "gear", "bike")
    league.do(draft, "found")
    assert (len(names(draft.members)), draft.credits) == (4, 1000 - 625)


def test_an_export_keeps_damaged_and_captured_bikes_and_a_spoilt_one_is_refused():
    league, dogs, rats = pack()
    league.quiet_game(dogs, rats, 3, 2, 1, wrecked=["Skar's bike", "Axle's bike"])
    saved, elsewhere = CAMPAIGN.export(dogs), League()
    back = CAMPAIGN.restore(elsewhere.office, saved)
    assert CAMPAIGN.export(back) == saved
    elsewhere.do(back, "bikes", "Axle's bike", "fetch")
    assert "bike" in kinds(member(back, "Axle").items)
    for spoil in (
        lambda gang: gang["members"][0]["items"][0]["extras"].update(bits=["jet engine"]),
        lambda gang: gang["members"][0]["items"][0]["extras"].update(changes={"t": 99}),
        lambda gang: gang["extras"]["captured-bikes"][0]["bike"].update(kind="lasgun"),
        lambda gang: gang["extras"].update({"captured-bikes": 7}),
    ):
        data = json.loads(saved)
        spoil(data["gang"])
        with pytest.raises(RefusalError, match="has been damaged"):
            CAMPAIGN.restore(League().office, json.dumps(data))
