"""Stupidity and frenzy: what a fighter does at the start of his turn, before his player has a say."""

from rules.classic.actions import Charge
from rules.classic.aftermath import settle
from rules.classic.battle import Battle, gap
from rules.classic.charging import cannot_charge, charge
from rules.classic.checks import Outcomes, leadership_test
from rules.classic.contact import approach
from rules.classic.movement import cannot_walk
from rules.classic.routes import allowance, crawls, plan
from rules.classic.state import Fighter, Status
from rules.classic.travel import move_along, travel
from rules.core.geometry import compass

STUPIDITY = "classic.stupidity"
FRENZY = "classic.frenzy"
_WANDERS_UP_TO = 3


def hold_back(battle: Battle, fighter: Fighter) -> None:
    if fighter.has(FRENZY) and fighter.alert and battle.order(fighter.side, "frenzy") == "restrain":
        outcomes = Outcomes("Calm for this turn.", "Still frenzied.")
        what = f"{fighter.name} fights down the frenzy"
        fighter.turn.restrained = leadership_test(battle, fighter, FRENZY, what, outcomes)


def gather_wits(battle: Battle, fighter: Fighter) -> None:
    if not fighter.has(STUPIDITY) or not fighter.alert or fighter.broken or fighter.frenzied:
        return
    outcomes = Outcomes("Clear-headed.", "Stupefied.")
    if leadership_test(battle, fighter, STUPIDITY, f"{fighter.name} struggles to think", outcomes):
        return
    if not cannot_walk(battle, fighter) and not crawls(fighter):
        _wander(battle, fighter)
    if fighter.up:
        fighter.statuses[STUPIDITY] = Status(label="stupefied", acts=False, until=battle.state.turn + 1)


def _wander(battle: Battle, fighter: Fighter) -> None:
    die = battle.dice.d6()
    what = f"{fighter.name} wanders off on 1-{_WANDERS_UP_TO}: rolls {die}."
    if die > _WANDERS_UP_TO:
        battle.log(STUPIDITY, f"{what} Stands staring.")
        return
    heading = battle.dice.die(360)
    battle.log(STUPIDITY, f"{what} Heads {compass(heading)}.")
    blunder(battle, fighter, heading, fighter.profile.m / 2, STUPIDITY)


def blunder(battle: Battle, fighter: Fighter, heading: float, distance: float, rule: str) -> None:
    """He walks that way for as far as the ground lets him."""
    for share in (1, 0.5, 0.25):
        point = battle.terrain.thrown(fighter.at, heading, distance * share)
        level = point.z == fighter.at.z and point != fighter.at and battle.fits(fighter, point)
        if level and (found := plan(battle, fighter, point, "walk", distance)):
            fighter.turn.pace, fighter.facing = "walk", heading
            travel(battle, move_along(fighter, found, "walk", rule))
            return
    battle.log(rule, f"{fighter.name} has nowhere to go.")


def run_amok(battle: Battle, fighter: Fighter) -> None:
    if not fighter.frenzied:
        return
    for enemy in sorted(battle.enemies(fighter), key=lambda enemy: gap(fighter.at, enemy.at)):
        fair_game = enemy.up and not cannot_charge(battle, fighter, enemy)
        if fair_game and approach(battle, fighter, enemy, "charge", allowance(fighter, "charge")):
            battle.log(FRENZY, f"{fighter.name} is frenzied, and must charge {enemy.name}.")
            charge(battle, fighter, Charge(fighter.id, enemy.id))
            settle(battle)
            return
