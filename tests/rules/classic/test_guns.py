"""Every gun, shell and grenade, fired in play against the published figures."""

from typing import NamedTuple

import pytest

from rules.classic.actions import Go, Overwatch
from rules.classic.codex import codex
from rules.core.geometry import Point
from tests.support.firing_range import FiringRange, assert_hits_on, duel, east, refused

AUTO = "auto"
DUD = (6, 1)
"""The scatter dice of a misfire that harms nobody."""


class Gun(NamedTuple):
    carried: str
    setting: str
    range: tuple[int, int] | None
    to_hit: tuple[int, int] | None
    strength: int
    damage: str
    save: int
    ammo: int | str | None
    special: str = ""
    sustained: int = 0


# fmt: off
GUNS = [
    Gun("stub-gun",                       "",            (8, 16),  (0, -1),  3,  "1",    0, 4),
    Gun("stub-gun+dum-dum-bullets",       "dum-dums",    (8, 16),  (0, -1),  4,  "1",    0, 4, "unstable"),
    Gun("autopistol",                     "",            (8, 16),  (2, 0),   3,  "1",    0, 4),
    Gun("laspistol",                      "",            (8, 16),  (2, -1),  3,  "1",    0, 2),
    Gun("bolt-pistol",                    "",            (8, 16),  (2, 0),   4,  "1",   -1, 6),
    Gun("hand-flamer",                    "",            None,     None,     4,  "1",   -2, None, "flame"),
    Gun("plasma-pistol",                  "low",         (6, 18),  (2, -1),  4,  "1",   -1, 4),
    Gun("plasma-pistol",                  "max",         (6, 18),  (2, -1),  6,  "1",   -3, 4),
    Gun("needle-pistol",                  "",            (8, 16),  (2, 0),   3,  "1",   -1, 6, "toxic"),
    Gun("web-pistol",                     "",            (4, 8),   (0, -1),  0,  "",     0, 6, "web"),
    Gun("autogun",                        "",            (12, 24), (1, 0),   3,  "1",    0, 4),
    Gun("lasgun",                         "",            (12, 24), (1, 0),   3,  "1",   -1, 2),
    Gun("boltgun",                        "",            (12, 24), (1, 0),   4,  "1",   -1, 6),
    Gun("shotgun",                        "solid slug",  (4, 18),  (0, -1),  4,  "1",    0, 4),
    Gun("shotgun",                        "scatter",     (4, 18),  (1, -1),  3,  "1",    0, 4, "pellets"),
    Gun("shotgun+man-stopper-shells",     "man-stopper", (4, 18),  (0, 0),   4,  "1",   -2, 4),
    Gun("shotgun+hot-shot-shells",        "hot shot",    (4, 18),  (0, -1),  4,  "1",    0, 6, "re-roll"),
    Gun("shotgun+bolt-shells",            "bolt",        (4, 24),  (1, 0),   4,  "1",   -1, 6),
    Gun("flamer",                         "",            None,     None,     4,  "1",   -2, 4, "flame"),
    Gun("plasma-gun",                     "low",         (6, 16),  (1, 0),   5,  "1",   -1, 4),
    Gun("plasma-gun",                     "max",         (6, 24),  (1, 0),   7,  "1",   -2, 4, "", 1),
    Gun("meltagun",                       "",            (6, 12),  (1, 0),   8,  "D6",  -4, 4),
    Gun("grenade-launcher+frag-grenades", "",            (20, 60), (0, -1),  3,  "1",   -1, AUTO, "blast"),
    Gun("grenade-launcher+krak-grenades", "",            (20, 60), (0, -1),  6,  "D6",  -3, AUTO),
    Gun("needle-rifle",                   "",            (16, 32), (1, 0),   3,  "1",   -1, 6, "toxic"),
    Gun("heavy-stubber",                  "",            (20, 40), (0, 0),   4,  "1",   -1, 4, "", 2),
    Gun("heavy-bolter",                   "",            (20, 40), (0, 0),   5,  "D3",  -2, 6, "", 2),
    Gun("heavy-plasma-gun",               "low",         (20, 40), (0, 0),   7,  "D3",  -2, 4, "blast"),
    Gun("heavy-plasma-gun",               "max",         (20, 72), (0, 0),   10, "D6",  -6, 4, "blast"),
    Gun("autocannon",                     "",            (20, 72), (0, 0),   8,  "D6",  -3, 4, "", 1),
    Gun("lascannon",                      "",            (20, 60), (0, 0),   9,  "2D6", -6, 4),
    Gun("missile-launcher+frag-missiles", "",            (20, 72), (0, 0),   4,  "1",   -1, AUTO, "blast"),
    Gun("missile-launcher+krak-missiles", "",            (20, 72), (0, 0),   8,  "D6",  -6, AUTO),
    Gun("frag-grenades",                  "",            (8, 8),   (0, 0),   3,  "1",   -1, AUTO, "blast"),
    Gun("krak-grenades",                  "",            (8, 8),   (-1, -1), 6,  "D6",  -3, AUTO),
    Gun("plasma-grenades",                "",            (8, 8),   (0, 0),   5,  "1",   -2, AUTO, "blast"),
]
PRICES = {
    "pistol": {"stub-gun": 10, "autopistol": 15, "laspistol": 15, "bolt-pistol": 20, "hand-flamer": 20,
               "plasma-pistol": 25, "needle-pistol": "100+4D6", "web-pistol": "120+4D6"},
    "basic": {"autogun": 20, "lasgun": 25, "boltgun": 35, "shotgun": 20},
    "special": {"flamer": 40, "plasma-gun": 70, "meltagun": 95, "grenade-launcher": 130,
                "needle-rifle": "230+4D6"},
    "heavy": {"heavy-stubber": 120, "heavy-bolter": 180, "heavy-plasma-gun": 285, "autocannon": 300,
              "lascannon": 400, "missile-launcher": 185},
    "grenade": {"frag-grenades": 30, "krak-grenades": 50, "plasma-grenades": "30+3D6",
                "melta-bombs": "40+3D6", "smoke-grenades": "10+3D6", "photon-flash": "20+2D6",
                "choke-grenades": "15+2D6", "scare-grenades": "20+2D6", "hallucinogen-grenades": "40+4D6"},
    "ammunition": {"dum-dum-bullets": 5, "man-stopper-shells": 5, "hot-shot-shells": 5, "bolt-shells": 15,
                   "frag-missiles": 35, "krak-missiles": 115},
}
# fmt: on


def each_gun(wanted=lambda gun: True):
    cases = [
        pytest.param(
            gun,
            id=f"{gun.carried} {gun.setting}".strip(),
            marks=pytest.mark.rule(*(f"classic.{part}" for part in gun.carried.split("+"))),
        )
        for gun in GUNS
        if wanted(gun)
    ]
    return pytest.mark.parametrize("gun", cases)


class Trial:
    """A gun aimed at a target of 20 wounds whose Toughness is its Strength. It hits and wounds on 4+."""

    def __init__(self, gun, inches=4, modifier=None):
        modifier = (gun.to_hit or (0,))[0] if modifier is None else modifier
        self.arena, self.kane, self.brakk = duel(
            gun.carried,
            inches,
            kane={"kind": "heavy", "bs": -modifier},
            brakk={"t": (gun.strength or 3) - 3, "w": 19},
        )
        self.words = {"weapon": gun.setting, "dice": "0" if gun.sustained else ""}
        self.hit = () if "flame" in gun.special else (4,)
        self.wound = () if gun.special == "toxic" else (4,)
        self.no_wound = {"toxic": (), "web": (), "re-roll": (3, 3)}.get(gun.special, (3,))
        self.after = (6,) if gun.carried == "flamer" else ()

    def fire(self, *faces, **words):
        return self.arena.shoot(self.kane, self.brakk, *faces, *self.after, **{**self.words, **words})

    @property
    def struck(self):
        return self.brakk.condition == "pinned" or "classic.web" in self.brakk.statuses

    @property
    def lost(self):
        return self.kane.weapons[0].lost


def test_the_tables_here_leave_nothing_out():
    shipped = {**codex().weapons, **codex().ammunition}
    found = {}
    for name, each in shipped.items():
        kind = getattr(each, "kind", "ammunition")
        if each.rule.startswith("classic.") and kind != "close":
            found.setdefault(kind, {})[name] = (
                f"{each.cost}+{each.cost_dice}" if each.cost_dice else each.cost
            )
    assert found == PRICES
    fired = {part for gun in GUNS for part in gun.carried.split("+")}
    assert fired >= {name for kind, names in PRICES.items() if kind != "grenade" for name in names}


@each_gun(lambda gun: gun.range)
def test_range_and_modifiers_to_hit(gun):
    short, long = gun.range
    for inches, modifier in (
        (short, gun.to_hit[0]),
        (min(short + 0.1, long), gun.to_hit[1]),
        (long, gun.to_hit[1]),
    ):
        trial = Trial(gun, inches, modifier)
        trial.fire(3, *(DUD if "blast" in gun.special else ()))
        assert not trial.struck
        trial = Trial(gun, inches, modifier)
        trial.fire(4, *trial.no_wound)
        assert trial.struck
    trial = Trial(gun, long + 0.1)
    with refused(trial.arena, f' {long}".'):
        trial.fire()


@each_gun(lambda gun: gun.strength)
def test_strength_save_modifier_and_damage(gun):
    dice, damage = {"1": ((), 1), "D3": ((5,), 3), "D6": ((5,), 5), "2D6": ((5, 6), 11)}[gun.damage]
    if gun.special != "toxic":
        trial = Trial(gun)
        trial.fire(*trial.hit, *trial.no_wound)
        assert trial.brakk.wounds == 20
    for faces, lost in (((6,), 0), ((5, *dice), damage)):
        trial = Trial(gun)
        trial.brakk.armour = 6 + gun.save
        trial.fire(*trial.hit, *trial.wound, *faces)
        assert trial.brakk.wounds == 20 - lost


@pytest.mark.rule("classic.ammo")
@each_gun(lambda gun: gun.range)
def test_the_ammo_roll(gun):
    rolls = [((), "out of ammo")]
    if gun.ammo != AUTO:
        no_explosion = (6,) if gun.ammo == 2 or gun.special == "unstable" else ()
        rolls = [((gun.ammo,), ""), ((gun.ammo - 1, *no_explosion), "out of ammo")]
    for faces, lost in rolls:
        trial = Trial(gun)
        trial.fire(6, *trial.no_wound, *faces)
        assert (trial.struck, trial.lost) == (True, lost)


@pytest.mark.rule("classic.pellets")
@each_gun(lambda gun: gun.range)
def test_only_blasts_and_pellets_catch_a_neighbour(gun):
    trial = Trial(gun)
    gort = trial.arena.add(1, "Gort", east(4, south=1.5), t=trial.brakk.profile.t - 3)
    partly_under = (4,) if "blast" in gun.special else ()
    spreads = bool(partly_under) or gun.special == "pellets"
    trial.fire(4, *partly_under, *trial.no_wound * (1 + spreads))
    assert (gort.condition == "pinned") == spreads


@pytest.mark.rule("classic.pellets")
def test_pellets_reach_half_an_inch():
    arena, kane, brakk = duel("shotgun", 4)
    gort = arena.add(1, "Gort", east(4, south=1.6))
    arena.shoot(kane, brakk, 3, 1, weapon="scatter")
    assert (brakk.condition, gort.condition) == ("pinned", "standing")


@pytest.mark.rule("classic.sustained-fire")
@each_gun(lambda gun: gun.sustained)
def test_sustained_fire_dice(gun):
    trial = Trial(gun)
    shots = 3 * gun.sustained
    trial.fire(*[6] * gun.sustained, *[2] * (shots - 1), 4, 3, dice="")
    assert trial.struck


@pytest.mark.rule("classic.recharge")
@each_gun(lambda gun: "plasma-" in gun.carried and gun.setting)
def test_only_maximum_power_costs_the_next_turn(gun):
    trial = Trial(gun)
    trial.fire(4, 3)
    trial.arena.next_round()
    if gun.setting == "max":
        with refused(trial.arena, "is recharging"):
            trial.fire(weapon="low")
        assert "Go on overwatch" not in trial.arena.options(trial.kane)
        trial.arena.next_round()
    trial.fire(4, 3)
    assert trial.struck


@pytest.mark.rule("classic.recharge", "classic.overwatch")
def test_maximum_power_on_overwatch_costs_the_turn_that_follows():
    arena, kane, brakk = duel("plasma-pistol", 10)
    arena.play(Overwatch("Kane"))
    arena.end_turn()
    assert "maximum power" in arena.end_turn(2).text
    with refused(arena, "is recharging"):
        arena.shoot(kane, brakk)
    arena.next_round()
    arena.shoot(kane, brakk, 5, 1)
    assert brakk.condition == "pinned"


@pytest.mark.rule("classic.move-or-shoot")
@each_gun()
def test_only_heavy_weapons_and_the_launcher_cannot_move_and_fire(gun):
    trial = Trial(gun, 4.5)
    trial.arena.play(Go("Kane", Point(5.5, 21)))
    if gun.carried.split("+")[0] in (*PRICES["heavy"], "grenade-launcher"):
        with refused(trial.arena, "Kane moved this turn and cannot fire the "):
            trial.fire()
    else:
        trial.fire(*trial.hit, *trial.no_wound)
        assert trial.struck


@pytest.mark.rule("classic.one-shot", "classic.hand-flamer")
def test_a_hand_flamer_fires_once_a_battle():
    arena, kane, brakk = duel("hand-flamer", 4)
    arena.shoot(kane, brakk, 1)
    arena.next_round()
    with refused(arena, "Kane's hand flamer is out of ammo"):
        arena.shoot(kane, brakk)


@pytest.mark.rule("classic.flamer", "classic.ammo")
@pytest.mark.parametrize(("die", "lost"), [(4, ""), (3, "out of ammo")])
def test_a_flamer_rolls_for_ammo_after_every_shot(die, lost):
    arena, kane, brakk = duel("flamer", 4, kane={"kind": "heavy"})
    arena.shoot(kane, brakk, 1, die)
    assert kane.weapons[0].lost == lost


@pytest.mark.rule("classic.dum-dum-bullets", "classic.exploding-weapon")
@pytest.mark.parametrize(
    ("shell", "faces", "lost"), [("dum-dums", (3, 3, 1), "exploded"), ("plain", (3,), "out of ammo")]
)
def test_any_failed_ammo_roll_with_dum_dums_risks_an_explosion(shell, faces, lost):
    arena, kane, _ = duel("stub-gun+dum-dum-bullets", 4)
    arena.to_shooting()
    label = "Shoot Brakk: stub gun" + " (dum-dums)" * (shell == "dum-dums")
    arena.play(arena.options(kane)[label].action, 6, 1, *faces)
    assert kane.weapons[0].lost == lost


@pytest.mark.rule("classic.hot-shot-shells")
def test_a_hot_shot_re_rolls_to_wound():
    arena, kane, brakk = duel("shotgun+hot-shot-shells", 4, brakk={"w": 1})
    arena.shoot(kane, brakk, 4, 2, 3, weapon="hot shot")
    assert brakk.wounds == 1


@pytest.mark.rule("classic.shotgun")
def test_every_shell_is_offered_and_one_failed_ammo_roll_ends_them_all():
    arena, kane, brakk = duel("shotgun+bolt-shells", 4)
    arena.to_shooting()
    shells = {option.label.partition("(")[2] for option in arena.offers(kane, "Shoot")}
    assert shells == {"solid slug)", "scatter)", "bolt)"}
    arena.shoot(kane, brakk, 6, 1, 5, weapon="bolt")
    arena.next_round()
    with refused(arena, "Kane's shotgun is out of ammo"):
        arena.shoot(kane, brakk, weapon="solid slug")


@pytest.mark.rule("classic.grenade-launcher", "classic.scatter", "classic.smoke-grenades")
def test_a_launched_grenade_keeps_its_effect_and_scatters_the_full_distance():
    arena = FiringRange()
    kane = arena.kane("grenade-launcher+smoke-grenades", kind="heavy")
    arena.type("shoot", kane, 4, 3, 180, target="R11")
    assert tuple(arena.state.clouds[0].at) == pytest.approx((35, 27, 0))


@pytest.mark.rule("classic.krak-grenades")
def test_a_krak_grenade_that_misses_does_not_scatter():
    assert_hits_on(5, lambda: duel("krak-grenades", 6))


@pytest.mark.rule("classic.grenades", "classic.ammo")
@pytest.mark.parametrize(
    "grenade", ["smoke-grenades", "photon-flash", "choke-grenades", "scare-grenades", "hallucinogen-grenades"]
)
def test_a_6_to_hit_uses_up_any_grenade(grenade):
    arena, kane, brakk = duel(grenade, 8)
    passes = () if grenade == "smoke-grenades" else (1,)
    arena.shoot(kane, brakk, 6, *passes)
    assert kane.weapons[0].lost == "out of ammo"
