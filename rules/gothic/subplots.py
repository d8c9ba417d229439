"""Sub-plots: rolling them, what they change in a battle, and whether their goals were met."""

from collections.abc import Callable

from rules.core.dice import Dice
from rules.core.engine import Question
from rules.core.events import Modifier
from rules.core.house import House
from rules.gothic import hooks
from rules.gothic.agenda import set_up_choice, step
from rules.gothic.battle import Battle
from rules.gothic.codex import codex
from rules.gothic.leadership import own_leadership
from rules.gothic.muster import effects_of
from rules.gothic.preparations import PREPARATIONS, capitals, ships_of
from rules.gothic.profiles import Profile
from rules.gothic.space import TOUCH, distance
from rules.gothic.state import Ship, Subplot, Task, Unit

_SIGNAL_RANGE = 30
_NAMES_AN_ENEMY = {
    "gothic.vendetta": True,
    "gothic.secret-intelligence": True,
    "gothic.desperate-mission": False,
}
_LISTED = 25


def draw_subplot(dice: Dice, faction: str, house: House) -> str:
    known = codex(house)
    tables = known.factions[faction].subplots
    return known.tables[tables[(dice.d6() - 1) * len(tables) // 6]].roll(dice)[1]


def briefing(rule: str) -> str:
    plot = codex().subplots[rule]
    return " ".join(filter(None, [f"{plot.name}.", plot.effect, f"Goal: {plot.goal}."]))


def tell(battle: Battle, side: int, plot: Subplot, text: str) -> None:
    battle.log(plot.rule, text, private_to=side if codex().subplots[plot.rule].secret else None)


@step("subplot")
def _open(battle: Battle, task: Task, answer: str | None) -> Question | None:
    state, side = battle.state, task.side
    fleet = state.fleets[side]
    if not (plot := fleet.subplot):
        return None
    if answer:
        plot.ships = [answer]
        tell(battle, side, plot, f"{state.names[side]} names {battle.ship(answer).name}.")
        return None
    plot.rule = plot.rule or draw_subplot(battle.dice, fleet.faction, state.house)
    tell(battle, side, plot, f"Sub-plot for {state.names[side]}: {briefing(plot.rule)}")
    if plot.rule in PREPARATIONS and (told := PREPARATIONS[plot.rule](battle, side, plot)):
        tell(battle, side, plot, told)
    if codex().subplots[plot.rule].secret:
        battle.log(
            codex().factions[fleet.faction].subplot_rule, f"{state.names[side]} has a secret sub-plot."
        )
    if plot.rule not in _NAMES_AN_ENEMY:
        return None
    enemy = _NAMES_AN_ENEMY[plot.rule]
    ships = sorted(capitals(battle, side ^ enemy), key=lambda ship: ship.points if enemy else -ship.points)
    choices = {ship.id: f"{ship.name} ({ship.profile.name})" for ship in ships[:_LISTED]}
    return (
        set_up_choice(side, "gothic.subplots", "Which ship does your sub-plot name?", choices)
        if ships
        else None
    )


def _plot(battle: Battle, side: int, rule: str) -> Subplot | None:
    plot = battle.state.fleets[side].subplot
    return plot if plot and plot.rule == rule else None


def flagship(battle: Battle, side: int) -> Ship:
    return max(ships_of(battle, side), key=lambda ship: (ship.flagship, ship.points))


def _near_flagship(battle: Battle, ships: list[Ship]) -> bool:
    flag = flagship(battle, ships[0].side)
    return flag.active and any(distance(flag.at, ship.at) <= _SIGNAL_RANGE + TOUCH for ship in ships)


@hooks.LEADERSHIP_MODIFIER.add
def _morale(battle: Battle, ships: list[Ship], _purpose: hooks.Purpose) -> Modifier | None:
    side = ships[0].side
    plot = _plot(battle, side, "gothic.blood-bond")
    if plot and str(battle.state.turn) in battle.state.facts.get(f"avenging/{side}", "").split():
        avengers = any(ship.capital and not ship.was_crippled for ship in ships)
        return Modifier(plot.rule, 1, "blood bond") if avengers else None
    if (plot := _plot(battle, side, "gothic.fleet-experience")) and _near_flagship(battle, ships):
        gain = own_leadership(flagship(battle, side)).value - max(
            own_leadership(ship).value for ship in ships
        )
        return Modifier(plot.rule, gain, "near the flagship") if gain > 0 else None
    return None


@hooks.FELLED.add
def _swear_vengeance(battle: Battle, ship: Ship) -> None:
    state = battle.state
    if ship.capital and _plot(battle, ship.side, "gothic.blood-bond"):
        key, turn = f"avenging/{ship.side}", state.turn + (2 if state.active == ship.side else 1)
        state.facts[key] = f"{state.facts.get(key, '')} {turn}"


@hooks.NO_FLEET_REROLL.add
def _out_of_signal_range(battle: Battle, unit: Unit) -> str | None:
    plot = _plot(battle, unit.side, "gothic.signalling-problems")
    return plot.rule if plot and not _near_flagship(battle, battle.roster(unit)) else None


@hooks.NO_ORDERS.add
def _caught_napping(battle: Battle, side: int) -> str | None:
    plot = _plot(battle, 1 - side, "gothic.caught-napping")
    if plot and battle.state.round <= plot.number:
        return f"Your fleet was taken by surprise: no special orders until turn {plot.number + 1}."
    return None


@hooks.ENTERED.add
def _search(battle: Battle, ship: Ship, boarded: bool) -> None:
    side = 1 - ship.side
    if (plot := _plot(battle, side, "gothic.secret-intelligence")) and ship.id in plot.ships:
        plot.done = True
    if (plot := _plot(battle, side, "gothic.enemy-plans")) and boarded and ship.capital and not plot.done:
        needs, rolled = 3 if ship.flagship else 4, battle.dice.d6()
        plot.done = rolled >= needs
        found = "Found." if plot.done else "Nothing."
        battle.log(
            plot.rule, f"The boarders search {ship.name} for plans: needs {needs}+, rolls {rolled}. {found}"
        )


@hooks.EXPOSED.add
def _unmask(battle: Battle, ship: Ship, shooter: Ship | None) -> None:
    plot = _plot(battle, ship.side, "gothic.decoy")
    if not plot or ship.id not in plot.ships:
        return
    plot.done |= bool(shooter and shooter.capital)
    if ship.capital:
        transport: Profile = battle.codex.hulls["transport"].profile
        ship.profile, ship.hull, ship.points = transport, "transport", 0
        ship.hits = ship.began_with = min(ship.hits, transport.hits)
        ship.traits = [*ship.traits, *transport.traits]
        ship.effects = ship.effects | effects_of(transport.traits, battle.state.house)
        ship.criticals, ship.turn.fired = [], {}
        ship.fate = "destroyed" if ship.hulk else ship.fate
        battle.log(plot.rule, f"{ship.name} is a decoy: only a transport.", reveals=True)


def unmask_decoys(battle: Battle) -> None:
    for ship in battle.state.ships.values():
        _unmask(battle, ship, None)


def _stricken(ship: Ship) -> bool:
    return ship.lost or ship.crippled


def _value_stricken(battle: Battle, side: int) -> int:
    return sum(ship.points for ship in ships_of(battle, side) if _stricken(ship))


def _won(battle: Battle, side: int, _plot: Subplot) -> bool:
    return bool(battle.state.result and battle.state.result.winner == side)


def _sound(battle: Battle, _side: int, plot: Subplot) -> bool:
    return not plot.ships or not all(_stricken(battle.ship(each)) for each in plot.ships)


def _done(_battle: Battle, _side: int, plot: Subplot) -> bool:
    return plot.done


def _escorts_survive(battle: Battle, side: int, _plot: Subplot) -> bool:
    escorts = [ship for ship in ships_of(battle, side) if ship.profile.type == "escort"]
    return 2 * sum(ship.lost for ship in escorts) <= len(escorts)


def _earned_keep(battle: Battle, side: int, plot: Subplot) -> bool:
    prizes = [ship for ship in ships_of(battle, 1 - side) if _stricken(ship) and ship.struck_by in plot.ships]
    return any(sum(ship.points for ship in prizes) >= battle.ship(each).points for each in plot.ships)


_GOALS: dict[str, Callable[[Battle, int, Subplot], bool]] = {
    "gothic.gunnery-practice": lambda battle, side, _: all(
        ship.damaged for ship in capitals(battle, 1 - side)
    ),
    "gothic.extended-duty": lambda battle, side, _: (
        _value_stricken(battle, 1 - side) > _value_stricken(battle, side)
    ),
    "gothic.blood-bond": lambda battle, side, _: (
        2 * sum(map(_stricken, capitals(battle, side))) < max(1, len(capitals(battle, side)))
    ),
    "gothic.fleet-experience": lambda battle, side, _: (
        4 * flagship(battle, side).hits >= 3 * flagship(battle, side).profile.hits
    ),
    "gothic.no-quarter": lambda battle, side, _: (
        2 * _value_stricken(battle, 1 - side) >= sum(ship.points for ship in ships_of(battle, 1 - side))
    ),
    "gothic.vendetta": lambda battle, _, plot: any(_stricken(battle.ship(each)) for each in plot.ships),
    "gothic.meteor-storm": _won,
    "gothic.signalling-problems": _escorts_survive,
    "gothic.unexpected-help": _sound,
    "gothic.navigational-hazards": _won,
    "gothic.fresh-captain": _earned_keep,
    "gothic.enemy-plans": _done,
    "gothic.caught-napping": _won,
    "gothic.secret-intelligence": _done,
    "gothic.experimental-ship": _sound,
    "gothic.desperate-mission": _sound,
    "gothic.decoy": _done,
    "gothic.quick-strike": lambda battle, side, plot: (
        _won(battle, side, plot) and battle.state.round <= plot.number
    ),
}
_VERDICTS = {
    (True, True): "A heroic victory",
    (True, False): "A victory",
    (False, True): "A heroic defeat",
    (False, False): "A miserable defeat",
}


def settle_subplots(battle: Battle) -> None:
    state = battle.state
    for side, fleet in enumerate(state.fleets):
        if (plot := fleet.subplot) and plot.rule:
            plot.won = _GOALS[plot.rule](battle, side, plot)
            drawn = state.result and state.result.winner is None
            verdict = "" if drawn else f" {_VERDICTS[_won(battle, side, plot), plot.won]}."
            name = codex().subplots[plot.rule].name
            text = (
                f"{state.names[side]} {'completes' if plot.won else 'fails'} its sub-plot, {name}.{verdict}"
            )
            battle.log(plot.rule, text, also=[codex().factions[fleet.faction].subplot_rule])
