"""The eighteen sub-plots: what each changes, and when its goal is met."""

import pytest

from rules.core.dice import ScriptedDice
from rules.gothic.actions import Fire, GiveOrder, Helm, Leg
from rules.gothic.agenda import STEPS
from rules.gothic.codex import codex
from rules.gothic.damage import lose_hits
from rules.gothic.ending import finish
from rules.gothic.forces import Commander
from rules.gothic.raids import raid
from rules.gothic.state import Subplot, Task
from rules.gothic.subplots import draw_subplot
from tests.support.void import GOTHIC, Void, course

TABLES = [
    "gunnery-practice +1/-1, extended-duty +1/0, blood-bond +1/-1, fleet-experience +1/0, no-quarter +1/-1, "
    "vendetta +1/-2",
    "meteor-storm +3/-2, signalling-problems +1/-1, unexpected-help 0/-2, navigational-hazards +1/-1, "
    "fresh-captain +1/-1, enemy-plans +1/-1",
    "caught-napping +2/-2, secret-intelligence 0/-1, experimental-ship +1/-1, desperate-mission +1/-1, "
    "decoy +1/-1, quick-strike +1/-1",
]


def rule(*names):
    return pytest.mark.rule(*(f"gothic.{name}" for name in names))


class Plot(Void):
    """The flagship A, a Gothic B and two Swords C, against a Murder D and a Carnage E."""

    def __init__(self, name, *dice, names=None):
        super().__init__()
        self.add(0, "lunar", (50, 60), commander=Commander(title="Admiral", leadership=9), points=230)
        self.add(0, "gothic", (50, 90))
        self.squadron(0, "sword", [(20, 10), (20, 20)])
        self.add(1, "murder", (50, 110))
        self.add(1, "carnage", (150, 60))
        self.ships = self.state.ships
        self.state.fleets[0].subplot = Subplot(rule=f"gothic.{name}")
        self.log = self.run(STEPS["subplot"], Task("subplot", 0), None, dice=dice)
        if names:
            self.run(STEPS["subplot"], Task("subplot", 0), names)

    def leadership(self, unit, order="lock-on"):
        self.state.active, self.state.phase, self.state.fleets[0].check_failed = 0, "movement", False
        return int(self.play(GiveOrder(unit, order), 6, 6).text.split("Ld ")[1][:2].strip(" ,"))

    def won(self, winner=0, **hits):
        """The goal, if the battle ended now with those ships on so many hits."""
        ended = Void()
        ended.state = self.state.model_copy(deep=True)
        for tag, left in hits.items():
            ship = ended.state.ships[tag]
            ended.run(lose_hits, ship, ship.hits - left, "B", wreck=False)
        ended.run(finish, "Time.", winner)
        return ended.state.fleets[0].subplot.won


@rule("subplots")
def test_a_d6_picks_the_table_and_another_the_sub_plot_with_its_renown():
    for first in range(1, 7):
        for second, row in enumerate(TABLES[(first - 1) // 2].split(", "), 1):
            name, renown = row.split()
            plot = codex().subplots[f"gothic.{name}"]
            assert draw_subplot(ScriptedDice([first, second]), "imperial", {}) == f"gothic.{name}"
            assert [plot.success, plot.failure] == list(map(int, renown.split("/")))


@rule("subplots")
@pytest.mark.parametrize(
    ("winner", "hits", "verdict"),
    [
        (0, 8, "A heroic victory"),
        (0, 1, "A victory"),
        (1, 8, "A heroic defeat"),
        (1, 1, "A miserable defeat"),
    ],
)
def test_the_mission_and_the_sub_plot_together_give_the_verdict(winner, hits, verdict):
    plot = Plot("fleet-experience")
    plot.ships["A"].hits = hits
    assert verdict in plot.run(finish, "Time.", winner).text


@rule("gunnery-practice")
def test_gunnery_practice():
    plot = Plot("gunnery-practice", 3, 4)
    assert (plot.leadership("A"), plot.leadership("B"), plot.leadership("B", "burn-retros")) == (9, 9, 8)
    assert (plot.won(D=7, E=7), plot.won(D=0)) == (True, False)


@rule("extended-duty")
def test_extended_duty():
    plot = Plot("extended-duty", 1, 5, 2)
    plot.ships["B"].tubes_loaded = False
    assert plot.ships["A"].hits == 5
    assert [plot.leadership("B", order) for order in ("lock-on", "reload", "burn-retros")] == [7, 7, 8]
    assert (plot.won(E=4, C1=0), plot.won(E=4, B=4)) == (True, False)


@rule("blood-bond")
def test_blood_bond():
    plot = Plot("blood-bond")
    assert (plot.won(), plot.won(A=4)) == (True, False)
    plot.end_turn()
    plot.run(lose_hits, plot.ships["A"], 4)
    plot.end_turn()
    assert [plot.leadership(unit) for unit in "ABC"] == [9, 9, 8]
    plot.end_turn()
    plot.end_turn()
    assert plot.leadership("B") == 8


@rule("fleet-experience")
def test_fleet_experience():
    plot = Plot("fleet-experience")
    assert (plot.leadership("B"), plot.leadership("C")) == (9, 8)
    assert (plot.won(A=6), plot.won(A=5)) == (True, False)


@rule("no-quarter")
def test_no_quarter():
    plot = Plot("no-quarter")
    assert (plot.won(E=4), plot.won(D=0)) == (True, False)


@rule("vendetta")
def test_vendetta():
    plot = Plot("vendetta", names="E")
    assert (plot.won(E=4), plot.won(D=0, E=5)) == (True, False)


@rule("meteor-storm")
def test_meteor_storm():
    plot = Plot("meteor-storm", 4, 3, 3, 3)
    assert [(plot.ships[tag].criticals, plot.ships[tag].hits) for tag in "AB"] == [([], 8), (["engines"], 7)]
    assert (plot.won(), plot.won(winner=1)) == (True, False)


@rule("signalling-problems")
def test_signalling_problems():
    plot = Plot("signalling-problems")
    plot.state.fleets[0].rerolls, plot.state.orders[0]["rerolls"] = 1, "any"
    plot.play(GiveOrder("C", "brace"), 6, 6)
    plot.play(GiveOrder("B", "brace"), 6, 6, 1, 1)
    assert (plot.won(C1=0), plot.won(C1=0, C2=0)) == (True, False)


@rule("unexpected-help")
@pytest.mark.parametrize(("roll", "points"), [(1, 50), (3, 100), (5, 150)])
def test_unexpected_help(roll, points):
    plot = Plot("unexpected-help", roll)
    added = plot.battle().roster(plot.state.units["F"])
    assert points - 50 < sum(ship.points for ship in added) <= points
    for ship in added:
        ship.fate = "active"
    assert (plot.won(), plot.won(**{ship.id: 0 for ship in added})) == (True, False)


@rule("navigational-hazards")
@pytest.mark.parametrize(
    ("dice", "clouds", "fields"), [([2], 1, 0), ([3], 2, 0), ([4], 2, 0), ([5], 0, 1), ([6, 6], 3, 1)]
)
def test_navigational_hazards(dice, clouds, fields):
    plot = Plot("navigational-hazards", *dice, *[1] * 6 * (clouds + fields))
    assert [each.kind for each in plot.state.sky.features] == ["cloud"] * clouds + ["asteroids"] * fields
    assert (plot.won(), plot.won(winner=1)) == (True, False)


@rule("fresh-captain")
def test_fresh_captain():
    plot = Plot("fresh-captain")
    assert (plot.leadership("A"), plot.leadership("B")) == (9, 7)
    assert (plot.won(E=4), plot.won(D=0)) == (True, False)
    plot.run(lose_hits, plot.ships["E"], 4, "A")
    assert not plot.won()


@rule("enemy-plans")
@pytest.mark.parametrize(
    ("flagship", "roll", "found"), [(False, 3, False), (False, 4, True), (True, 3, True), (True, 2, False)]
)
def test_enemy_plans(flagship, roll, found):
    plot = Plot("enemy-plans")
    enemy = plot.ships["D"]
    enemy.at, enemy.flagship = enemy.at._replace(x=65, y=60), flagship
    plot.run(raid, enemy, plot.ships["A"], dice=[1])
    plot.play(Helm("A", "board", "D"))
    plot.end_turn(3, 1, roll)
    assert plot.won() == found


@rule("caught-napping")
def test_a_surprise_attack_bars_the_enemys_orders_for_d3_turns():
    plot = Plot("caught-napping", 3)
    for _ in range(2):
        plot.end_turn()
        assert "until turn 3" in plot.refused(GiveOrder("D", "lock-on"))
        plot.end_turn()
    plot.end_turn()
    plot.play(GiveOrder("D", "lock-on"), 1, 1)
    assert (plot.won(), plot.won(winner=1)) == (True, False)


@rule("secret-intelligence")
def test_secret_intelligence():
    plot = Plot("secret-intelligence", names="E")
    assert plot.state.fleets[0].rerolls == 1
    plot.run(raid, plot.ships["D"], plot.ships["A"], dice=[1])
    assert not plot.won()
    plot.run(raid, plot.ships["E"], plot.ships["A"], dice=[1])
    assert plot.won()


@rule("experimental-ship")
@pytest.mark.parametrize(
    ("dice", "changes"),
    [
        ((1, 2, 1), {"range": 45, "shields": 1}),
        ((2, 1, 2), {"shields": 3, "range": 15}),
        ((3, 4, 3), {"speed": 25, "hits": 6}),
        ((4, 3, 4), {"hits": 10, "speed": 15}),
        ((5, 5), {"turns": 90, "leadership": 7}),
        ((6, 5, 6), {"leadership": 9, "strength": 2}),
    ],
)
def test_an_experimental_ship_has_a_gain_and_a_flaw_that_do_not_contradict(dice, changes):
    plot = Plot("experimental-ship", 2, *dice)
    ship = plot.ships["B"]
    figures = (
        dict(ship.profile)
        | dict(ship.profile.weapons[0])
        | {"hits": ship.hits, "leadership": plot.leadership("B")}
    )
    usual = {"range": 30, "strength": 4, "shields": 2, "speed": 20, "hits": 8, "turns": 45, "leadership": 8}
    assert {key: figures[key] for key in usual} == usual | changes
    assert (plot.won(A=0), plot.won(B=2)) == (True, False)


@rule("desperate-mission", "subplots")
def test_a_desperate_mission_is_kept_from_the_enemy():
    plot = Plot("desperate-mission", names="B")
    assert [event.text for event in plot.log if event.private_to is None] == ["Reds has a secret sub-plot."]
    assert [GOTHIC.view(plot.state, side).fleets[0].subplot is None for side in (0, 1, None)] == [
        False,
        True,
        True,
    ]
    assert (plot.won(A=0, B=5), plot.won(B=4)) == (True, False)


@rule("decoy")
def test_a_decoy_passes_for_a_capital_ship_until_it_is_fired_on_and_is_worth_nothing():
    plot = Plot("decoy")
    decoy = plot.ships["F"]
    decoy.fate, decoy.at = "active", decoy.at._replace(x=100, y=60)
    assert "transport" not in GOTHIC.view(plot.state, 1).model_dump_json()
    assert not plot.won()
    assert "only a transport" in plot.shooting(1).play(Fire("E", "F"), 5).text
    assert (decoy.profile.name, decoy.hits, decoy.points, plot.won()) == ("Transport", 1, 0, True)


@rule("decoy")
def test_a_decoy_that_fires_gives_itself_away_and_moves_as_a_transport():
    plot = Plot("decoy")
    decoy = plot.ships["F"]
    decoy.fate, decoy.at = "active", decoy.at._replace(x=170, y=60)
    assert "only a transport" in plot.shooting().play(Fire("F", "E")).text
    plot.state.phase = "movement"
    assert "at most 15 cm" in plot.refused(course(Leg(20), unit="F"))
    decoy.leadership = 8
    assert plot.leadership("F") == 7
    assert not plot.won()


@rule("quick-strike")
def test_a_quick_strike_must_be_won_within_2d6_turns():
    plot = Plot("quick-strike", 1, 2)
    plot.state.turn = 6
    assert (plot.won(), plot.won(winner=1)) == (True, False)
    plot.state.turn = 7
    assert not plot.won()
