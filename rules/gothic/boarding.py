"""Boarding actions in the end phase. All who board one ship fight it together."""

from rules.core.events import Modifier
from rules.core.names import either
from rules.gothic import condition, hooks
from rules.gothic.battle import Battle, in_contact
from rules.gothic.damage import become_hulk, catastrophe, critical, lose_hits
from rules.gothic.leadership import shared
from rules.gothic.melee import Party, roll_boarding, roll_boarding_critical
from rules.gothic.state import Ship


def party(battle: Battle, ships: list[Ship], *, boarded: bool) -> Party:
    units = {ship.unit for ship in ships}
    name = either([ship.name for ship in ships], "and")
    if len(ships) > 2:
        name = either([battle.unit(unit).name for unit in sorted(units)], "and")
    value = sum(ship.hits * (2 if ship.bonus("boarding-doubled") else 1) for ship in ships)
    return Party(
        name,
        value + sum(condition.turrets(ship) for ship in ships if boarded),
        tuple(shared(ships, "boarding")),
        tuple(each.rule for each in shared(ships, "boarding-reroll")),
        blast_marker=any(battle.blasts_on(ship) for ship in ships),
        crippled=any(map(condition.weakened, ships)),
        on_orders=any(ship.order for ship in ships),
    )


def boarding_actions(battle: Battle) -> None:
    state = battle.state
    fights: dict[str, list[Ship]] = {}
    for ship in state.ships.values():
        if victim := ship.grappling or (ship.turn.boarding if ship.side == state.active else ""):
            fights.setdefault(victim, []).append(ship)
    for target_id, declared in fights.items():
        target = state.ships[target_id]
        boarders = [ship for ship in declared if ship.active and in_contact(ship, target)]
        if boarders and target.active:
            _fight(battle, boarders, target)
        for ship in declared:
            if not (ship.active and target.active):
                ship.grappling = ""


def _fight(battle: Battle, boarders: list[Ship], target: Ship) -> None:
    for ship in (*boarders, target):
        hooks.EXPOSED.all(battle, ship, None)
    margin = roll_boarding(
        battle, party(battle, boarders, boarded=False), party(battle, [target], boarded=True)
    )
    hooks.ENTERED.all(battle, target, True)
    if not margin:
        for ship in boarders:
            ship.grappling = target.id
        return
    winners, losers = (boarders, [target]) if margin > 0 else ([target], boarders)
    for ship, lost in _share_out(losers, abs(margin)):
        _suffer(battle, ship, lost, winners)
    for ships, enemies, lead in ((losers, winners, -abs(margin)), (winners, losers, abs(margin))):
        fury = _fury(enemies)
        for ship in ships:
            if ship.active and roll_boarding_critical(battle, ship.name, lead, fury):
                critical(battle, ship, source=enemies[0].id)


def _fury(ships: list[Ship]) -> tuple[Modifier, ...]:
    return tuple(each for ship in ships if ship.flagship for each in ship.modifiers("boarding-criticals"))


def _share_out(ships: list[Ship], damage: int) -> list[tuple[Ship, int]]:
    """Each point goes to whichever has most hits left."""
    lost = dict.fromkeys((ship.id for ship in ships), 0)
    for _ in range(damage):
        lost[max(ships, key=lambda ship: ship.hits - lost[ship.id]).id] += 1
    return [(ship, lost[ship.id]) for ship in ships]


def _suffer(battle: Battle, ship: Ship, lost: int, winners: list[Ship]) -> None:
    overkill = lost - ship.hits
    if not ship.active:
        return
    lose_hits(battle, ship, lost, winners[0].id, wreck=False)
    if not ship.hulk:
        return
    if rules := [each.rule for each in shared(winners, "overkill")]:
        catastrophe(battle, ship, overkill, rules[0])
    else:
        become_hulk(battle, ship, f"{ship.name} is taken, and left a drifting hulk.", "gothic.boarding")
