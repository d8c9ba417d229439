"""The ``normal`` player: it charges when that pays, moves by weighing places, and takes its best shots."""

from typing import Any

from rules.classic.actions import Face, Hide, Hold, Overwatch, Treat
from rules.classic.battle import Battle, in_front
from rules.classic.charging import way_to_treat
from rules.classic.movement import cannot_move
from rules.classic.routes import crawls
from rules.classic.stances import cannot_hide, cannot_turn, cannot_watch
from rules.classic.state import BattleState, Fighter
from rules.core.engine import Action, Answer, EndTurn, Game, NextPhase, State
from rules.core.geometry import bearing
from rules.players.classic.cult import best_boost
from rules.players.classic.positions import Outlook, Temper, best_move
from rules.players.classic.riders import best_hit_and_run, best_ride, remount
from rules.players.classic.targets import Rating, best_charge, best_shot, shot_value, wanted_errand
from rules.players.player import Player


def movers(battle: Battle) -> list[Fighter]:
    gang = battle.gang(battle.state.active)
    return [fighter for fighter in gang if not fighter.turn.stays and not cannot_move(battle, fighter)]


def next_charge(battle: Battle) -> Action | None:
    chargers = movers(battle) if battle.state.phase == "charges" else []
    charges = (
        (best_hit_and_run if each.mounted else best_charge)(battle, each)
        for each in chargers
        if not crawls(each)
    )
    return next(filter(None, charges), None)


def next_shot(battle: Battle, rate: Rating = shot_value) -> Action | None:
    if boost := best_boost(battle):
        return boost
    for fighter in battle.gang(battle.state.active):
        if not fighter.turn.holds_fire and (shot := best_shot(battle, fighter, rate)):
            return shot
    return None


def duty(battle: Battle, fighter: Fighter, temper: Temper) -> Action | None:
    """What comes before choosing a place to stand: his bike, a fallen friend or the scenario's errand."""
    if fighter.mounted:
        return best_ride(battle, fighter, temper)
    if mount := remount(battle, fighter):
        return mount
    if fighter.has("classic.medi-pack"):
        for friend in battle.friends(fighter):
            if friend.condition == "down" and not isinstance(way_to_treat(battle, fighter, friend), str):
                return Treat(fighter.id, friend.id)
    return wanted_errand(battle, fighter) if temper.ground else None


def manoeuvre(battle: Battle, fighter: Fighter, temper: Temper) -> Action:
    if called := duty(battle, fighter, temper):
        return called
    outlook = Outlook(battle, fighter, temper)
    if move := best_move(outlook):
        return move
    if outlook.prize and outlook.shot_at_prize(fighter.at, outlook.guns) and not cannot_turn(battle, fighter):
        aimed = fighter.turn.faced and in_front(fighter, outlook.prize.at)
        return Hold(fighter.id) if aimed else Face(fighter.id, bearing(fighter.at, outlook.prize.at))
    if not outlook.prospects(fighter.at, outlook.guns)[0] or not temper.shooting:
        lurks = not temper.shooting or not outlook.guns or fighter.has("classic.ambush-skill")
        if lurks and not cannot_hide(battle, fighter):
            return Hide(fighter.id)
        if temper.shooting and not cannot_watch(battle, fighter):
            return Overwatch(fighter.id)
    return Hold(fighter.id)


class NormalPlayer(Player):
    """The other levels keep its order of play, and choose their own charges, moves and shots."""

    def charge(self, battle: Battle) -> Action | None:
        return next_charge(battle)

    def move(self, battle: Battle, fighter: Fighter) -> Action:
        return manoeuvre(battle, fighter, Temper(safety=0.8 + 0.4 * self.whim.random()))

    def shoot(self, battle: Battle) -> Action | None:
        return next_shot(battle)

    def choose(self, game: Game[Any], view: State) -> Action:
        if view.question:
            return Answer(next(iter(view.question.choices)))
        assert isinstance(view, BattleState)
        battle = Battle(view)
        if view.phase == "set-up":
            return NextPhase()
        if view.phase == "shooting":
            return self.shoot(battle) or EndTurn()
        if charge := self.charge(battle):
            return charge
        for fighter in battle.gang(view.active):
            if fighter.hidden and fighter.turn.moved and not cannot_watch(battle, fighter):
                return Overwatch(fighter.id)
        waiting = movers(battle)
        return self.move(battle, waiting[0]) if waiting else NextPhase()
