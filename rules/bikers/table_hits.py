"""Hits by and on a bike at a real table. The players describe the models; the board's rules do the rest."""

from typing import NamedTuple

from rules.bikers import tables
from rules.classic import wounds
from rules.classic.battle import Battle, Hit
from rules.classic.checks import Outcomes, roll_under
from rules.classic.codex import Engagement, Force, Recruit, codex
from rules.classic.muster import blank_battle, enlist
from rules.classic.profiles import Mode
from rules.classic.state import Fighter
from rules.core.board import Board
from rules.core.dice import Dice
from rules.core.events import Event
from rules.core.geometry import inches
from rules.core.names import counted

_INJURIES: tuple[tables.BikeInjury, ...] = ("flesh wound", "down", "out")


class Model(NamedTuple):
    """A fighter or a bike, as its player describes it."""

    name: str
    toughness: int
    wounds: int
    """Those that it has left."""
    save: int | None = None
    initiative: int = 3


def bike(rider: str, toughness: int, left: int) -> Model:
    return Model(rider, toughness, left, codex().types["bike"].armour)


def referee(dice: Dice) -> Battle:
    """A battle with nothing to measure."""
    nobody = Force(name="Table", faction="", fighters=())
    state = blank_battle(
        "gang-fight", Engagement(forces=(nobody, nobody), ratings=(0, 0)), Board(id="table", name="Table")
    )
    state.turn = 1
    return Battle(state, dice)


def _stand_in(model: Model, name: str) -> Fighter:
    fighter = enlist(Recruit(name=name, type="ganger"), name, 0)
    fighter.profile = fighter.profile.model_copy(update={"t": model.toughness, "w": max(1, model.wounds)})
    fighter.wounds, fighter.armour, fighter.condition = model.wounds, model.save, "standing"
    return fighter


def hurt_fighter(battle: Battle, model: Model, rule: str, strength: int, damage: str = "1") -> None:
    wounds.strike(battle, wounds.mishap(_stand_in(model, model.name), rule, strength, damage))
    # His real WS and BS were never asked for.
    battle.events = [event for event in battle.events if event.rule != "classic.flesh-wound"]


def hurt_bike(
    battle: Battle, machine: Model, rule: str, strength: int, damage: str = "1", mode: Mode | None = None
) -> bool:
    """A ``mode`` makes it a shot. False if the bike can no longer be ridden."""
    target = _stand_in(machine, f"{machine.name}'s bike")
    hit = Hit(target, mode, strength, "shot", rule) if mode else wounds.mishap(target, rule, strength, damage)
    lost = wounds.damage_dealt(battle, hit)
    if not lost:
        return True
    if lost < machine.wounds:
        battle.log("bikers.bike-injury", f"{target.name} has {counted(machine.wounds - lost, 'wound')} left.")
        return True
    injuries: list[tables.BikeInjury] = []
    while len(injuries) < lost - max(0, machine.wounds - 1) and "out" not in injuries:
        injuries.append(tables.bike_injury(battle, machine.name, strength if mode else 0))
    if max(injuries, key=_INJURIES.index) != "flesh wound":
        return False
    tables.damage_swerve(battle, machine.name)
    return True


def collide(dice: Dice, machine: Model, moved: float) -> list[Event]:
    battle, strength = referee(dice), tables.collision_strength(moved)
    outcome = f"a hit at S{strength}" if strength else "too slow to do harm"
    text = f"{machine.name}'s bike hits something solid after {inches(moved)}: {outcome}. Stop it there."
    battle.log("bikers.collision", text)
    if strength:
        hurt_bike(battle, machine, "bikers.collision", strength)
    return battle.events


def throw_off(battle: Battle, model: Model, moved: float) -> None:
    strength = tables.fall_off_strength(moved)
    outcome = f"a hit at S{strength}" if strength else "too slow to do harm"
    text = f"{model.name} comes off a bike that moved {inches(moved)}: {outcome}. Put him beside it."
    battle.log("bikers.fall-off", text)
    if strength:
        hurt_fighter(battle, model, "bikers.fall-off", strength)


def fall_off(dice: Dice, model: Model, moved: float, *, test: bool) -> list[Event]:
    """``test`` is for one who has just gone down, and may hang on."""
    battle, what = referee(dice), f"{model.name} slumps on the bike"
    outcomes, basis = Outcomes("Stays on.", "Falls off."), f"I{model.initiative}"
    if not (
        test and roll_under(battle, "bikers.waaay-out-of-control", what, model.initiative, basis, outcomes)
    ):
        throw_off(battle, model, moved)
    return battle.events


def overrun(dice: Dice, machine: Model, victim: Model, moved: float, earlier: int) -> list[Event]:
    battle, rule = referee(dice), "bikers.overrun"
    if not tables.dangerous(moved):
        text = f'{victim.name} steps aside: a bike must move more than {tables.DANGEROUS_RUN}" to do harm.'
        battle.log(rule, text)
    elif tables.dives_clear(battle, victim.name, victim.initiative, earlier):
        battle.log(rule, f'Move {victim.name} up to {tables.DIVE}" out of its path. The bike rides on.')
    else:
        hurt_fighter(battle, victim, rule, machine.toughness, tables.OVERRUN_DAMAGE)
        battle.log(rule, f"The bike takes a hit at S{victim.toughness}, which is {victim.name}'s Toughness.")
        if hurt_bike(battle, machine, rule, victim.toughness):
            battle.log(rule, "The bike rides on.")
    return battle.events


def charge(dice: Dice, machine: Model, charger: Model, moved: float) -> list[Event]:
    battle, rule = referee(dice), "bikers.charged"
    if tables.dangerous(moved) and not tables.closes_with_bike(battle, charger.name, charger.initiative):
        hurt_fighter(battle, charger, rule, machine.toughness, tables.OVERRUN_DAMAGE)
        battle.log(rule, f"{charger.name} does not attack.")
    else:
        text = f"{charger.name} fights the rider, who is at -1 to his score. Neither is engaged afterwards."
        battle.log(rule, text)
    return battle.events


def shot(dice: Dice, machine: Model, mode: Mode | None, leadership: int, *, area: bool) -> list[Event]:
    """With no ``mode``, only the location is rolled."""
    battle, rule, name = referee(dice), "bikers.hit-location", machine.name
    parts = tables.hit_location(battle, name, area=area)
    if "bike" in parts and mode and hurt_bike(battle, machine, rule, mode.strength or 0, mode=mode):
        outcomes = Outcomes("Rides on.", "Pinned: the bike is out of control.")
        what = f"{name} is shot at behind the handlebars"
        roll_under(battle, "bikers.bike-injury", what, leadership, f"Ld{leadership}", outcomes, dice=2)
    if "rider" in parts:
        text = (
            "Wound the rider as usual, or with a passenger whichever is nearer the shooter. "
            "If the rider is pinned, down or out, he loses control of the bike."
        )
        battle.log(rule, text)
    return battle.events


def injury(dice: Dice, rider: str, *, recovery: bool) -> list[Event]:
    battle = referee(dice)
    if tables.bike_injury(battle, rider, recovery=recovery) == "flesh wound" and not recovery:
        tables.damage_swerve(battle, rider)
    return battle.events
