"""The hand-to-hand phase: who fights whom and in what order, and what happens before and after."""

from collections import Counter

from rules.classic import hooks
from rules.classic.aftermath import finish_off, settle
from rules.classic.aiming import unable
from rules.classic.battle import Battle, gap
from rules.classic.checks import Outcomes, initiative_test, roll_over
from rules.classic.contact import approach, engage
from rules.classic.falling import cut_line
from rules.classic.grips import grip_of, prowess
from rules.classic.retreat import break_off, fall_back, refuge
from rules.classic.rounds import fight_round
from rules.classic.routes import crawls
from rules.classic.state import Fighter
from rules.classic.travel import move_along, travel
from rules.core.events import Modifier

FOLLOW_UP = 2
IMPETUOUS_FOLLOW_UP = 4
JUMP_BACK = 2


def fight(battle: Battle) -> None:
    state = battle.state
    if not any(fighter.foes for fighter in state.fighters):
        return
    battle.log("classic.hand-to-hand", "Hand-to-hand", heading=True)
    hooks.BEFORE_COMBAT.all(battle)
    engaged = sorted((f for f in state.fighters if f.foes), key=lambda fighter: fighter.side != state.active)
    for fighter in engaged:
        cut_line(battle, fighter)
    settle(battle)
    for fighter in engaged:
        _jump_back(battle, fighter)
    for fighter in engaged:
        _disarm(battle, fighter)
    opponents = {fighter.id: battle.foes(fighter) for fighter in engaged}
    rounds: Counter[str] = Counter()
    for first, second in _pairings(battle):
        if second.id in first.foes and first.up and second.up:
            fight_round(battle, first, second, (rounds[second.id], rounds[first.id]))
            rounds.update((first.id, second.id))
        _clear_the_fallen(battle)
    for fighter in engaged:
        if fighter.broken and fighter.foes and fighter.alert and not crawls(fighter):
            break_off(battle, fighter)
        elif fighter.has("classic.leap") and _wants_out(battle, fighter):
            distance = battle.dice.d6()
            battle.log("classic.leap", f'{fighter.name} leaps out of the combat: the D6 gives {distance}".')
            fall_back(battle, fighter, distance, "withdraw", "classic.leap")
        else:
            continue
        _clear_the_fallen(battle)
    # Follow-ups come last, so that a combat which one of them starts is left alone until the next turn.
    for fighter in engaged:
        if opponents[fighter.id] and not any(foe.up for foe in opponents[fighter.id]):
            _follow_up(battle, fighter)
            settle(battle)


def _clear_the_fallen(battle: Battle) -> None:
    """Finishing one fighter off can make his friends run, which can leave another alone on the ground."""
    logged = None
    while logged != len(battle.events):
        logged = len(battle.events)
        for fighter in battle.state.fighters:
            if fighter.condition == "down" and fighter.foes:
                finish_off(battle, fighter)
        settle(battle)


def _pairings(battle: Battle) -> list[tuple[Fighter, Fighter]]:
    """Every two in contact, with the active side's fighter first. Those who outnumber choose their order."""
    pairs = [(own, foe) for own in battle.gang(battle.state.active) for foe in battle.foes(own)]

    def place(pair: tuple[Fighter, Fighter]) -> tuple[str, float]:
        one_of_many, lone = sorted(pair, key=lambda fighter: len(fighter.foes))
        best_first = battle.order(one_of_many.side, "fight-order") == "best-first"
        return lone.id, prowess(one_of_many) * (-1 if best_first else 1)

    return sorted(pairs, key=place)


def _wants_out(battle: Battle, fighter: Fighter) -> bool:
    foes = [foe for foe in battle.foes(fighter) if foe.alert]
    order = battle.order(fighter.side, "disengage")
    if not foes or not fighter.alert or crawls(fighter) or fighter.mounted or order == "never":
        return False
    if fighter.frenzied or "classic.stupidity" in fighter.statuses:
        return False
    return order == "always" or max(map(prowess, foes)) + len(foes) - 1 > prowess(fighter) + 1


def _jump_back(battle: Battle, fighter: Fighter) -> None:
    if not fighter.has("classic.jump-back") or not _wants_out(battle, fighter):
        return
    if initiative_test(
        battle,
        fighter,
        "classic.jump-back",
        f"{fighter.name} tries to Jump Back",
        Outcomes("Clear.", "Still in the fight."),
        modifier=Modifier("classic.jump-back", -1, "to roll under it"),
    ):
        fall_back(battle, fighter, JUMP_BACK, "withdraw", "classic.jump-back")
        settle(battle)


def _disarm(battle: Battle, fighter: Fighter) -> None:
    """He goes for what his most dangerous opponent is fighting with, or failing that for his gun."""
    if not (fighter.has("classic.disarm") and fighter.alert):
        return
    for foe in sorted((foe for foe in battle.foes(fighter) if foe.up), key=prowess, reverse=True):
        weapons = [*(held.weapon for held in grip_of(foe)), *foe.weapons]
        if weapon := next((w for w in weapons if w.rule != "classic.knife" and not w.lost), None):
            outcomes = Outcomes(f"The {weapon.name} is destroyed.", "No luck.")
            if roll_over(battle, "classic.disarm", f"{fighter.name} tries to Disarm {foe.name}", 4, outcomes):
                weapon.lost = "destroyed"
                hooks.DISARMED.all(battle, foe, weapon)
            return


def _follow_up(battle: Battle, fighter: Fighter) -> None:
    order = "engage" if fighter.frenzied else battle.order(fighter.side, "follow-up")
    if order == "stay" or not fighter.alert or any(foe.up for foe in battle.foes(fighter)):
        return
    battle.disengage(fighter)
    if unable(fighter) or fighter.mounted:
        return
    impetuous = ["classic.impetuous"] * fighter.has("classic.impetuous")
    distance = IMPETUOUS_FOLLOW_UP if impetuous else FOLLOW_UP
    # It is not part of his move, and earns him no charge bonus.
    covered = fighter.turn.distance
    enemies = [e for e in battle.enemies(fighter) if order == "engage" and not (e.hidden or e.mounted)]
    for enemy in sorted(enemies, key=lambda enemy: (not enemy.up, gap(fighter.at, enemy.at))):
        if found := approach(battle, fighter, enemy, "follow-up", distance):
            move = move_along(fighter, found.plan, "follow-up", *impetuous)
            move.target = enemy.id
            travel(battle, move)
            if fighter.at == found.contact.at and not unable(fighter) and enemy.present:
                engage(battle, fighter, enemy)
            break
    else:
        if not fighter.frenzied and (cover := refuge(battle, fighter, distance, away=False)):
            travel(battle, move_along(fighter, cover, "follow-up", *impetuous))
    fighter.turn.distance = covered
