"""Experience earned during a battle."""

from rules.modern.battle import Battle
from rules.modern.profiles import Rank
from rules.modern.state import Fighter

RULE = "modern.battle-experience"


def worth(out: bool, rank: Rank) -> int:
    """For seriously injuring an enemy of that rank, or for putting him out of action."""
    return (2 if out else 1) + (rank in ("leader", "champion"))


def earn(battle: Battle, fighter: Fighter, xp: int, deed: str) -> None:
    fighter.xp += xp
    battle.log(RULE, f"{fighter.name} earns {xp} XP for {deed}.")


def credit(battle: Battle, attacker: Fighter | None, victim: Fighter) -> None:
    """In one activation, only the better of the two results counts for each enemy."""
    if attacker is None or attacker.role != "fighter" or attacker.side == victim.side:
        return
    activation, pair = battle.state.activation, f"{attacker.id}/{victim.id}"
    credited = activation.credited if activation else {}
    xp = worth(victim.condition == "out", victim.rank) - credited.get(pair, 0)
    if xp > 0:
        credited[pair] = credited.get(pair, 0) + xp
        earn(battle, attacker, xp, f"taking {victim.name} {'out' if victim.condition == 'out' else 'down'}")
