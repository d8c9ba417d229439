import pytest

from rules.classic import hooks
from rules.classic.actions import Charge, Go, Hide, Overwatch, Shoot
from rules.classic.aftermath import settle
from rules.classic.codex import Recruit
from rules.classic.finishers import land_hits
from rules.classic.injuries import knock_down, lose_wounds
from rules.classic.missions import run_setup
from rules.classic.muster import enlist
from rules.classic.wounds import mishap
from rules.core.dice import ScriptedDice
from rules.core.engine import Answer, Concede, EndTurn
from rules.core.errors import RefusalError
from rules.core.geometry import Point
from rules.cyborgs.boosts import Boost
from rules.cyborgs.parts import damaged_parts
from tests.support.arena import CLASSIC
from tests.support.riding import Road


def cult(kind="cyborg", at=(10, 10), **more):
    road = Road()
    doctor = road.add(0, "Vesk", (5, 10), "evil-doctor", ["lasgun"])
    return road, doctor, road.add(0, "Grist", at, kind, **more)


def programmed(die, at=(10, 10)):
    road, doctor, beast = cult("cyber-beast", at)
    battle = road.battle(die)
    road.state.setup = hooks.SETUP.all(battle)[0]
    run_setup(battle)
    return road, doctor, beast


def lock(first, second):
    first.foes, second.foes = [second.id], [first.id]


@pytest.mark.rule("cyborgs.control-boost")
def test_a_boost_is_one_characteristic_for_the_turn_in_place_of_the_doctors_shot_or_charge():
    road, doctor, grist = cult(at=(14, 10))
    ox = road.add(1, "Ox", (8, 13))
    road.play(road.options(doctor)["Boost Grist"].action)
    road.play(Answer("m"))
    with pytest.raises(RefusalError, match="is boosting Grist and cannot charge"):
        road.play(Charge(doctor.id, ox.id))
    road.play(Go(grist.id, Point(19, 10)))
    with pytest.raises(RefusalError, match="is boosting Grist and cannot run"):
        road.play(Go(doctor.id, Point(5, 4), "run"))
    assert all(getattr(each.action, "pace", "") != "run" for each in road.options(doctor).values())
    road.play(Go(doctor.id, Point(5, 13)))
    road.to_shooting()
    with pytest.raises(RefusalError, match="is boosting Grist and cannot shoot"):
        road.play(Shoot(doctor.id, ox.id, 0))
    road.play(EndTurn())
    assert grist.profile.m == 4


@pytest.mark.rule("cyborgs.control-boost")
def test_full_control_is_two_different_characteristics_and_the_whole_turn():
    road, doctor, _ = cult()
    road.play(road.options(doctor)["Full control of Grist"].action)
    road.play(Answer("ws"))
    assert "ws" not in road.state.question.choices
    road.state = CLASSIC.load(road.state.model_dump_json())
    assert "WS4 and A2 for the rest of the turn" in road.play(Answer("a")).text
    with pytest.raises(RefusalError, match="Vesk is controlling Grist and cannot move"):
        road.play(Go(doctor.id, Point(6, 12)))


@pytest.mark.rule("cyborgs.control-boost")
def test_a_boost_is_refused_beyond_eight_inches_after_moving_or_in_hand_to_hand():
    road, doctor, grist = cult(at=(14.5, 10))
    with pytest.raises(RefusalError, match=r'Grist is 8\.5" away; a boost reaches 8"'):
        road.play(Boost(doctor.id, grist.id, raises=("ws",)))
    road.play(Go(doctor.id, Point(7, 10)))
    with pytest.raises(RefusalError, match="takes the whole turn"):
        road.play(Boost(doctor.id, grist.id, True, ("ws", "a")))
    lock(doctor, road.add(1, "Ox", (7, 11)))
    with pytest.raises(RefusalError, match="is in hand-to-hand"):
        road.play(Boost(doctor.id, grist.id, raises=("ws",)))


@pytest.mark.rule("cyborgs.undead")
@pytest.mark.parametrize("kind", ["cyber-beast", "cyber-zombie"])
def test_the_undead_neither_hide_nor_watch_nor_learn(kind):
    road, doctor, grist = cult(kind, weapons=["lasgun"])
    for order in (Hide(grist.id), Overwatch(grist.id), Go(grist.id, Point(11, 10), hide=True)):
        with pytest.raises(RefusalError, match="the Undead rule forbids it"):
            road.play(order)
    road.play(Concede(), *[1] * (len(road.state.fighters) - 1))
    assert doctor.experience
    assert not grist.experience


@pytest.mark.rule("cyborgs.fearless")
@pytest.mark.parametrize("kind", ["cyborg", "cyber-beast", "cyber-zombie"])
def test_servants_take_no_nerve_or_psychology_tests(kind):
    road, doctor, grist = cult(kind, (6.5, 10), traits=["stupidity"])
    horror = road.add(1, "Horror", (11, 10), traits=["terror"])
    battle = road.battle()
    knock_down(battle, doctor)
    settle(battle)
    road.add(0, "Gasket", (5, 14), "cyborg")
    road.next_turn_of(0)
    road.play(Charge(grist.id, horror.id))
    assert grist.foes == [horror.id]


@pytest.mark.rule("cyborgs.fear")
@pytest.mark.parametrize(
    ("kind", "feared"), [("cyber-beast", True), ("cyber-zombie", True), ("cyborg", False)]
)
def test_the_beast_and_zombies_cause_fear(kind, feared):
    road, _, grist = cult(kind)
    ox = road.add(1, "Ox", (14, 10))
    road.next_turn_of(1)
    road.play(Charge(ox.id, grist.id), *[6, 6] * feared)
    assert bool(ox.foes) != feared


@pytest.mark.rule("cyborgs.fear")
def test_a_house_rule_takes_fear_from_zombies():
    zombie = Recruit(name="Husk", type="cyber-zombie")
    assert not enlist(zombie, "a1", 0, house={"cyborgs.fear.zombies": "0"}).has("classic.fear")


@pytest.mark.rule("cyborgs.strong-stand")
def test_the_beast_is_never_pinned():
    road, _, beast = cult("cyber-beast")
    ox = road.add(1, "Ox", (20, 10), weapons=["lasgun"])
    road.next_turn_of(1)
    road.type("shoot", ox, 5, 1, target="Grist")
    assert beast.condition == "standing"
    beast.condition = "down"
    road.next_turn_of(0)
    road.play(EndTurn(), 1)
    assert beast.condition == "standing"


@pytest.mark.rule("cyborgs.without-mind")
@pytest.mark.parametrize(("x", "faces", "ends"), [(18, (), 18), (19, (2,), 19), (19, (1,), 15)])
def test_a_beast_out_of_range_makes_for_the_doctor_on_a_1(x, faces, ends):
    road, _, beast = cult("cyber-beast", (x, 10))
    road.next_turn_of(0, *faces)
    assert beast.at.x == pytest.approx(ends, abs=0.05)
    assert any("Move to" in label for label in road.options(beast)) == (ends == x)


@pytest.mark.rule("cyborgs.mindless")
@pytest.mark.parametrize(
    ("kind", "x", "condition", "acts"),
    [
        ("cyborg", 37, "pinned", True),
        ("cyborg", 37.5, "standing", False),
        ("cyborg", 37, "down", False),
        ("cyber-zombie", 32, "standing", False),
    ],
)
def test_a_zombie_acts_only_near_the_doctor_or_a_cyborg_who_is_up(kind, x, condition, acts):
    road, _, zombie = cult("cyber-zombie", (30, 10))
    road.add(0, "Gasket", (x, 10), kind).condition = condition
    road.next_turn_of(0)
    assert next(model for model in CLASSIC.models(road.state) if model.id == zombie.id).waiting == acts
    token = next(token for token in CLASSIC.scene(road.state).tokens if token.name == "Grist")
    assert ("no signal" in token.marks) != acts


@pytest.mark.rule("cyborgs.mindless")
def test_an_uncontrolled_zombie_fights_on():
    road, _, zombie = cult("cyber-zombie", (30, 10))
    lock(zombie, road.add(1, "Ox", (31, 10)))
    road.state.active, road.state.turn = 1, 2
    road.play(EndTurn(), 2, 4, 1)
    assert "Grist wins: 1 hit on Ox" in road.play(EndTurn(), 4, 2, 1).text


def test_the_map_shows_control_ranges_while_somebody_depends_on_them():
    road, _, _ = cult()
    assert not CLASSIC.scene(road.state).rings
    road.add(0, "Husk", (20, 20), "cyber-zombie")
    assert [(ring.kind, ring.radius) for ring in CLASSIC.scene(road.state).rings] == [
        ("control", 13),
        ("control", 7),
    ]


@pytest.mark.rule("cyborgs.programming")
@pytest.mark.parametrize(("die", "skill"), [(1, "disarm"), (2, "head-butt")])
def test_programming_lets_the_player_pick_a_combat_or_muscle_skill(die, skill):
    road, _, beast = programmed(die)
    for choice in road.state.question.choices:
        CLASSIC.apply(road.state, 0, Answer(choice), ScriptedDice(()))
    road.play(Answer(skill))
    assert beast.has(f"classic.{skill}")


@pytest.mark.rule("cyborgs.programming")
def test_programming_3_ignores_flesh_wounds_and_4_adds_a_jump():
    road, _, beast = programmed(3)
    lose_wounds(road.battle(1), mishap(beast, "classic.falling", 3), 2)
    assert beast.flesh_wounds == 0
    road, _, beast = programmed(4)
    road.play(Go(beast.id, Point(19, 10), way="leap"), 5)
    assert beast.at == Point(19, 10)


@pytest.mark.rule("cyborgs.programming")
@pytest.mark.parametrize(("die", "faces", "obeys"), [(5, (), True), (6, (3,), False), (6, (4,), True)])
def test_programming_5_and_6_change_the_without_mind_test(die, faces, obeys):
    road, _, beast = programmed(die, (30, 10))
    road.next_turn_of(0, *faces)
    assert (beast.at.x == 30) == obeys


@pytest.mark.rule("cyborgs.armour-plates")
@pytest.mark.parametrize(("plates", "save", "initiative"), [(1, 6, 2), (2, 5, 1), (3, 4, 1)])
def test_each_plate_improves_the_save_and_costs_initiative(plates, save, initiative):
    road, _, grist = cult(traits=[f"armour-plate:{plates}"])
    beast = road.add(0, "Magnum", (20, 20), "cyber-beast", traits=[f"beast-plate:{plates}"])
    assert (grist.armour, grist.initiative, beast.armour) == (save, initiative, save)
    assert (grist.value, beast.value) == (60 + 10 * plates, 80 + 20 * plates)
    with pytest.raises(RefusalError, match="1 to 3 of armour plate"):
        cult(traits=["armour-plate:4"])


@pytest.mark.rule("cyborgs.pit-weapons")
def test_a_pit_weapon_replaces_a_hand_and_is_not_for_zombies():
    _, _, one = cult(weapons=["buzz-saw", "lasgun", "autopistol"])
    _, _, two = cult(weapons=["buzz-saw", "shears", "autopistol"])
    assert [weapon.name for weapon in one.weapons if weapon.lost] == ["lasgun"]
    assert [weapon.name for weapon in two.weapons if weapon.lost] == ["autopistol", "knife"]
    with pytest.raises(RefusalError, match="cannot carry a claw"):
        cult("cyber-zombie", weapons=["claw"])


def wins_with(weapon, hits, *faces, finisher="best"):
    road, _, grist = cult(weapons=[weapon])
    ox = road.add(1, "Ox", (11, 10), traits=["carapace-armour"], w=4)
    road.state.orders[0]["finisher"] = finisher
    battle = road.battle(*faces)
    land_hits(battle, grist, ox, hits)
    assert not battle.dice.left
    return ox, "\n".join(event.text for event in battle.events)


@pytest.mark.rule(
    "cyborgs.buzz-saw", "cyborgs.chainsaw", "cyborgs.hammer", "cyborgs.shears", "cyborgs.rock-drill"
)
@pytest.mark.parametrize(
    ("weapon", "strength", "save", "wounds"),
    [("buzz-saw", 5, -3, 4), ("chainsaw", 4, -1, 4), ("hammer", 4, -1, 3),
     ("shears", 4, -1, 4), ("rock-drill", 4, -3, 4)],
)  # fmt: skip
def test_pit_weapon_profiles(weapon, strength, save, wounds):
    ox, text = wins_with(weapon, 1, 5, *[1] * (save > -3))
    assert f"S{strength} against T3" in text
    assert f"save 4+, {save}" in text
    assert ox.wounds == wounds


@pytest.mark.rule("cyborgs.shears")
def test_an_unsaved_six_from_shears_is_straight_out_of_action():
    assert wins_with("shears", 1, 6, 4)[0].condition == "out"
    assert wins_with("shears", 1, 6, 5)[0].condition == "standing"


@pytest.mark.rule("cyborgs.rock-drill")
def test_a_drill_merges_its_hits():
    ox, text = wins_with("rock-drill", 3, 2)
    assert "S6 against T3" in text
    assert ox.wounds == 2


@pytest.mark.rule("cyborgs.claw")
def test_a_claw_hurls():
    assert "Grist hurls Ox" in wins_with("claw", 1, 4, 1, finisher="trade")[1]


@pytest.mark.rule("cyborgs.damaged-part", "cyborgs.chainsaw")
@pytest.mark.parametrize(("disarm", "faces"), [(3, (2, 4, 2)), (4, (2, 2))])
def test_a_chainsaw_parries_until_it_is_broken_and_is_then_a_club(disarm, faces):
    road, _, grist = cult(weapons=["chainsaw"])
    lock(grist, road.add(1, "Ox", (11, 10), traits=["disarm"]))
    log = road.play(EndTurn(), disarm, 2, *faces)
    assert ("Grist parries" in log.text) == (disarm == 3)
    assert damaged_parts(grist) == ([0] if disarm == 4 else [])
    assert (grist.weapons[0].modes[0].bonus, grist.weapons[0].lost) == (disarm == 4, "")


@pytest.mark.rule("cyborgs.pit-weapons")
def test_sentries_may_hear_a_pit_weapon():
    road, _, grist = cult(weapons=["buzz-saw"])
    road.state.quiet = True
    battle = road.battle(1, 1)
    hooks.AFTER_COMBAT.all(battle, [grist])
    assert "Grist's buzz saw is heard on" in battle.events[0].text


@pytest.mark.rule("cyborgs.control-boost")
@pytest.mark.parametrize(("had", "lost", "left"), [(1, 0, 1), (1, 1, 1), (2, 0, 2), (2, 1, 2), (2, 2, 1)])
def test_a_boosted_wound_is_lost_first_and_heals_nothing(had, lost, left):
    road, doctor, beast = cult("cyber-beast")
    beast.wounds = had
    road.play(Boost(doctor.id, beast.id, raises=("w",)))
    assert beast.wounds == had + 1
    beast.wounds -= lost
    road.play(EndTurn())
    assert (beast.wounds, beast.profile.w) == (left, 2)


@pytest.mark.rule("cyborgs.control-boost")
def test_every_servant_in_range_can_be_boosted_however_many_there_are():
    road, doctor, _ = cult()
    *_, last = (road.add(0, f"Husk {n}", (2 + 1.2 * n, 13), "cyber-zombie") for n in range(8))
    road.add(0, "Stray", (20, 10), "cyber-zombie")
    road.play(road.options(doctor)["Boost another servant"].action)
    assert list(road.state.question.choices.values()) == ["Husk 4", "Husk 5", "Husk 6", "Husk 7", "Cancel"]
    road.play(Answer(last.id))
    assert "Vesk boosts Husk 7: BS3" in road.play(Answer("bs")).text
