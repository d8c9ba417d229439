"""Commands as people type them."""

import pytest

from rules.classic.actions import Overwatch
from rules.core.dice import ScriptedDice
from rules.core.engine import Typed
from rules.core.geometry import Point
from tests.support.arena import CLASSIC, Arena
from tests.support.firing_range import refused
from tests.support.survey import block, floor, ladder


class Skirmish(Arena):
    """Kane is in C11, with Brakk 19" due east in M11 and Gort just beyond him."""

    def __init__(self, *weapons, **kane):
        super().__init__(
            blocks=(block(5.6, 23, 0.4, 4, 1, name="barricade"), block(0, 0, 8, 8, 6, name="silo")),
            floors=(floor(2, 14, 6, 4),),
            ladders=(ladder((5, 18.5, 0), (5, 17.5, 3)),),
        )
        self.kane = self.add(0, "Kane", (5, 21), weapons=weapons or ["lasgun"], **kane)
        self.add(0, "Mad Zoë", (3, 31)).tag = "Mz"
        self.add(0, "Kallis", (3, 35)).tag = "Kl"
        self.brakk = self.add(1, "Brakk", (25, 21), weapons=["lasgun"], w=9)
        self.gort = self.add(1, "Gort", (27, 23), w=9)
        self.ogg = self.add(1, "Ogg", (28, 20), w=9)

    def say(self, verb, name, *faces, **words):
        dice = ScriptedDice(faces)
        events = [
            event
            for action in CLASSIC.read(self.state, 0, Typed(verb, name, words))
            for event in CLASSIC.play(self.state, 0, action, dice)
        ]
        assert not dice.left
        return "\n".join(event.text for event in events)


@pytest.mark.parametrize("square", ["D11", "d11", " d 11 ", "D-11", "11d", "d11 ground", "D11 L0"])
def test_a_square_in_any_spelling(square):
    game = Skirmish()
    game.say("move", "Kane", to=square)
    assert game.kane.at == Point(7, 21)


@pytest.mark.parametrize("square", ["C9 L1", "c9l1", "c9 level 1", "C9 top"])
def test_a_square_upstairs(square):
    game = Skirmish()
    game.say("move", "Kane", to=square)
    assert game.kane.at == Point(5, 17, 3)


@pytest.mark.parametrize("name", ["Mad Zoë", "mad zoe", "MADZOE", " mad ", "mz", "zoe"])
def test_a_fighter_by_name_by_its_start_by_tag_or_by_surname(name):
    game = Skirmish()
    game.say("MOVE", name, to="C16")
    assert game.battle().fighter("Mad Zoë").at == Point(5, 31)


def test_a_tag_wins_over_a_name_that_starts_so():
    game = Skirmish()
    game.say("move", "ka", to="D11")
    assert game.kane.at == Point(7, 21)


@pytest.mark.parametrize(
    ("words", "x", "pace"),
    [
        ({"to": "E11"}, 9, "walk"),
        ({"to": "F11"}, 11, "run"),
        ({"to": "D11", "pace": "Run"}, 7, "run"),
        ({"to": "E11", "pace": "", "facing": " ", "then": ""}, 9, "walk"),
        ({"to": "brakk"}, 13, "run"),
        ({"to": "Brakk", "pace": "walk"}, 9, "walk"),
    ],
)
def test_he_runs_only_when_told_or_when_a_walk_falls_short(words, x, pace):
    game = Skirmish()
    game.say("move", "Kane", **words)
    assert (game.kane.at.x, game.kane.turn.pace) == (pytest.approx(x, abs=0.05), pace)


@pytest.mark.parametrize(
    ("brakk", "x", "pace"), [(20, 11, "run"), (15, 9, "walk"), (12, 9, "walk"), (9, 7.7, "walk")]
)
def test_moving_toward_an_enemy_goes_as_far_as_the_rules_allow(brakk, x, pace):
    game = Skirmish()
    game.brakk.at = Point(brakk, 21)
    game.say("move", "Kane", to="Brakk")
    assert (game.kane.at.x, game.kane.turn.pace) == (pytest.approx(x, abs=0.5), pace)


def test_a_downed_fighter_told_to_move_crawls():
    game = Skirmish()
    game.kane.condition = "down"
    game.say("move", "Kane", to="Brakk")
    assert game.kane.at.x == pytest.approx(7, abs=0.05)


def test_a_square_that_an_enemy_crowds_is_used_if_it_has_room():
    game = Skirmish()
    game.brakk.at = Point(8.05, 21)
    game.say("move", "Kane", to="D11")
    assert 6 < game.kane.at.x < 7


def test_move_then_hide():
    game = Skirmish()
    game.say("move", "Kane", to="C13", then="Hide")
    assert (game.kane.at, game.kane.hidden) == (Point(5, 25), True)


@pytest.mark.parametrize(
    ("toward", "heading"),
    [
        ("north", 0),
        ("NE", 45),
        ("south west", 225),
        ("North-West", 315),
        ("w", 270),
        ("C20", 180),
        ("brakk", 90),
    ],
)
def test_a_facing_is_a_compass_point_a_square_or_a_model(toward, heading):
    for verb, words in (("face", {"toward": toward}), ("overwatch", {"toward": toward})):
        game = Skirmish(facing=10)
        game.say(verb, "Kane", **words)
        assert game.kane.facing == pytest.approx(heading)
    game = Skirmish(facing=10)
    game.kane.at = Point(5, 22)
    game.say("move", "Kane", to="C11", facing=toward)
    assert game.kane.facing == pytest.approx(heading)


def test_charge_and_hide():
    game = Skirmish()
    game.brakk.at = Point(12, 21)
    game.say("charge", "kane", target="br")
    assert game.kane.foes == ["Brakk"]

    game = Skirmish()
    game.kane.at = Point(5, 25)
    game.say("hide", "kane")
    assert game.kane.hidden


def test_shooting_in_the_movement_phase_turns_him_and_ends_it():
    game = Skirmish(facing=270)
    game.say("shoot", "Kane", 4, 4, target="brakk")
    assert (game.state.phase, game.brakk.wounds) == ("shooting", 9)


def test_the_enemys_overwatch_still_gets_its_shot_first():
    game = Skirmish()
    game.state.active = 1
    game.play(Overwatch("Brakk"))
    game.state.active = 0
    text = game.say("shoot", "Kane", 2, 4, 4, target="Brakk")
    assert text.index("Brakk, on overwatch") < text.index("Kane fires")
    assert game.brakk.wounds == 9


ARSENAL = ("stub-gun", "shotgun+hot-shot-shells", "plasma-gun", "heavy-bolter", "krak-grenades")


@pytest.mark.parametrize(
    ("typed", "fired"),
    [
        ("Stub Gun", "stub gun"),
        ("stub", "stub gun"),
        ("pistol", "stub gun"),
        ("scatter", "shotgun (scatter)"),
        ("shotgun scatter", "shotgun (scatter)"),
        ("slug", "shotgun (solid slug)"),
        ("hotshot", "shotgun (hot shot)"),
        ("shotg", "shotgun (hot shot)"),
        ("plasma low", "plasma gun (low power)"),
        ("plasma", "plasma gun (maximum power)"),
        ("max", "plasma gun (maximum power)"),
        ("bolter", "heavy bolter"),
        ("grenade", "krak grenades"),
        ("", "heavy bolter"),
    ],
)
def test_a_weapon_by_any_word_of_its_name_or_else_the_best(typed, fired):
    game = Skirmish(*ARSENAL, kind="heavy")
    game.brakk.at = Point(13, 21)
    order = CLASSIC.read(game.state, 0, Typed("shoot", "Kane", {"target": "Brakk", "weapon": typed}))[-1]
    weapon = game.kane.weapons[order.weapon]
    assert weapon.label(weapon.modes[order.mode]) == fired


@pytest.mark.parametrize(
    ("typed", "fired"), [("stub gun", "stub gun at"), ("dum dums", "stub gun (dum-dums) at")]
)
def test_plain_rounds_can_be_asked_for(typed, fired):
    game = Skirmish("stub-gun+dum-dum-bullets")
    game.brakk.at = Point(13, 21)
    assert fired in game.say("shoot", "Kane", 2, target="Brakk", weapon=typed)


def test_a_weapon_that_cannot_make_the_shot_is_passed_over():
    game = Skirmish("bolt-pistol", "autogun")
    assert "Kane fires autogun" in game.say("shoot", "Kane", 2, target="Brakk")


@pytest.mark.parametrize("spread", ["Gort, Ogg", "gort and ogg", "GORT AND OGG", "go+og", "Gort & Ogg,"])
def test_a_spread_with_any_separator(spread):
    game = Skirmish("heavy-stubber", kind="heavy")
    game.say("shoot", "Kane", 5, *(5, 3) * 3, target="Brakk", spread=spread, dice="1")
    assert (game.brakk.wounds, game.gort.wounds, game.ogg.wounds) == (9, 9, 9)


def test_smoke_at_a_square():
    game = Skirmish("lasgun", "smoke-grenades")
    game.say("shoot", "Kane", 4, target="f11")
    assert [cloud.at for cloud in game.state.clouds] == [Point(11, 21)]


@pytest.mark.parametrize(
    ("verb", "name", "words", "says"),
    [
        ("sing", "Kane", {}, 'no command called "sing". Choose move, charge, shoot'),
        ("move", "Kain", {"to": "D11"}, "Did you mean Kane"),
        ("move", "k", {"to": "D11"}, '"k" could mean Kane or Kallis'),
        ("move", "", {"to": "D11"}, "Choose Kane, Mad Zoë or Kallis"),
        ("move", "x" * 500, {"to": "D11"}, "more than 100 characters"),
        ("move", "Brakk", {"to": "D11"}, "Brakk is not one of yours"),
        ("move", "Kane", {}, "Say where to: a square such as F12"),
        ("move", "Kane", {"to": "H11"}, 'H11 is 10" away; Kane runs 8"'),
        ("move", "Kane", {"to": "F11", "pace": "walk"}, 'F11 is 6" away; Kane moves 4"'),
        ("move", "Kane", {"to": "F11", "then": "hide"}, 'F11 is 6" away; Kane moves 4"'),
        ("move", "Kane", {"to": "Z99"}, "off the board, which runs from A1 to X24"),
        ("move", "Kane", {"to": "D11 L2"}, "D11 has no L2. It has ground level"),
        ("move", "Kane", {"to": "B2"}, "nowhere to stand in B2 because of the silo"),
        ("move", "Kane", {"to": "over there"}, "a square such as F12"),
        ("move", "Kane", {"to": "Kane"}, "Kane can get no nearer to Kane"),
        ("move", "Kane", {"to": "D11", "pace": "fly"}, "Choose walk, move or run"),
        ("move", "Kane", {"to": "D11", "then": "shoot"}, "Choose hide"),
        ("move", "Kane", {"to": "D11", "way": "leap"}, "Kane does not have the Leap skill"),
        ("move", "Kane", {"to": "D11", "facing": "left"}, "a compass point such as north-east"),
        ("face", "Kane", {}, "Say which way: north, a square or a model"),
        ("face", "Kane", {"toward": "Kane"}, "where Kane stands"),
        ("charge", "Kane", {}, "Say whom to charge"),
        ("charge", "Kane", {"target": "Kallis"}, "Kallis is on your own side"),
        ("hide", "Kane", {}, "Kane cannot hide there: Brakk has a clear view"),
        ("overwatch", "Kallis", {}, "Kallis has nothing to fire"),
        ("place", "Kane", {"to": "D11"}, "Kane"),
        ("shoot", "Kane", {}, "Say whom to shoot"),
        ("shoot", "Kallis", {"target": "Brakk"}, "Kallis has nothing to fire"),
        ("shoot", "Kane", {"target": "Brack"}, "Did you mean Brakk?"),
        ("shoot", "Kane", {"target": "Gort"}, "Kane must shoot Brakk, who is closer"),
        ("shoot", "Kane", {"target": "M11"}, "Only smoke can be aimed at a square: name an enemy"),
        ("shoot", "Kane", {"target": "Brakk", "weapon": "melta"}, "Choose lasgun"),
        ("shoot", "Kane", {"target": "Brakk", "spread": "Gort"}, "lasgun has no sustained fire"),
        ("shoot", "Kane", {"target": "Brakk", "spread": "Gort," * 13}, "at most 12 others"),
        ("shoot", "Kane", {"target": "Brakk", "dice": "lots"}, "Choose 0, 1, 2"),
    ],
)
def test_a_refusal_says_what_would_work_and_changes_nothing(verb, name, words, says):
    game = Skirmish(facing=0)
    with refused(game, says):
        game.say(verb, name, **words)


def test_a_word_that_fits_two_weapons_is_refused():
    game = Skirmish("laspistol", "lasgun")
    with refused(game, '"las" could mean laspistol or lasgun'):
        game.say("shoot", "Kane", target="Brakk", weapon="las")


def test_a_shot_that_cannot_be_made_names_those_that_can():
    game = Skirmish()
    game.gort.hidden = True
    with refused(game, "Gort is hidden and cannot be shot at. Kane can shoot Brakk."):
        game.say("shoot", "Kane", target="Gort")


@pytest.mark.parametrize(("verb", "key"), [("move", "to"), ("face", "toward")])
def test_the_fallen_cannot_be_pointed_at(verb, key):
    game = Skirmish()
    game.gort.condition = "out"
    with refused(game, "Gort is not on the table"):
        game.say(verb, "Kane", **{key: "Gort"})
