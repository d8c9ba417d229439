"""Choosing what a unit fires at, and what it launches."""

from rules.core.engine import Action
from rules.gothic import nova
from rules.gothic.actions import Fire, Launch
from rules.gothic.battle import Battle, nearest
from rules.gothic.launching import friend_in_line, heading_for, launches, speed_of, strikes_now
from rules.gothic.leadership import for_test
from rules.gothic.shooting import Forecast, targets
from rules.gothic.space import distance
from rules.gothic.state import Unit
from rules.players.gothic.prospects import worth

_AN_ORDNANCE_MARKER = 5
_NOVA_CLEARANCE = 12
"""A shell scatters, so none is aimed this near a friend."""


def next_attack(battle: Battle, unit: Unit) -> Action | None:
    return _nova(battle, unit) or _guns(battle, unit) or _ordnance(battle, unit)


def _nova(battle: Battle, unit: Unit) -> Action | None:
    for _, _, target in nova.aimed(battle, unit, battle.enemies(unit.side)):
        if all(distance(friend.at, target.at) > _NOVA_CLEARANCE for friend in battle.fleet(unit.side)):
            return Fire(unit.id, target.id, "nova")
    return None


def _guns(battle: Battle, unit: Unit) -> Action | None:
    value, target = max(
        ((_value(battle, unit, each), each.target) for each in targets(battle, unit)), default=(0, "")
    )
    return Fire(unit.id, target) if value > 0 else None


def _value(battle: Battle, unit: Unit, forecast: Forecast) -> float:
    """A hulk is left alone: it is worth more taken, and may explode."""
    if wave := battle.wave(forecast.target):
        value = forecast.damage * wave.strength * _AN_ORDNANCE_MARKER
    else:
        ship = nearest(battle.named(forecast.target), forecast.at)
        value = 0 if ship.hulk else (forecast.damage + 0.2 * forecast.hits) * worth(ship)
    return value * for_test(battle, battle.members(unit)).chance if forecast.test else value


def _ordnance(battle: Battle, unit: Unit) -> Action | None:
    actions = [option.action for option in launches(battle, unit)]
    rated = [(_launch_value(battle, unit, each), each) for each in actions if isinstance(each, Launch)]
    value, best = max(rated, key=lambda each: each[0], default=(0, None))
    return best if value > 0 else None


def _launch_value(battle: Battle, unit: Unit, launch: Launch) -> float:
    kind = battle.codex.ordnance[launch.kind]
    carriers = [ship for ship in battle.members(unit) if launch.kind in ship.profile.ordnance]
    lead = carriers[0]
    if not launch.target:
        inbound = sum(
            wave.strength
            for wave in battle.state.waves
            if wave.side != unit.side and not wave.can("fighter") and distance(wave.at, lead.at) < 45
        )
        return inbound - 3 if kind.roles == ("fighter",) else 1 + ("bomber" in kind.roles)
    target = nearest(battle.named(launch.target), lead.at)
    if target.side == unit.side:
        return 0
    away, now = distance(lead.at, target.at), strikes_now(lead, kind, target)
    if "torpedo" not in kind.roles:
        return now * (3 + (("bomber" in kind.roles) == target.capital))
    if "assault" in kind.roles:
        return (away <= 2 * speed_of(lead, kind)) * (2 + now - away / 100)
    if any(friend_in_line(battle, ship, heading_for(ship, kind, target), away + 10) for ship in carriers):
        return 0
    return now * (4 + target.capital - away / 100)
