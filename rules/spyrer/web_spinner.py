"""The Malcadon's web spinner, which pits Strength against Strength in place of a roll to wound."""

from functools import cache
from itertools import product

from rules.classic import hooks
from rules.classic.battle import Battle, Hit
from rules.classic.injuries import knock_down
from rules.classic.wounds import credit

RULE = "spyrer.web-spinner"


@hooks.SPECIAL_HIT.add
def _entangle(battle: Battle, hit: Hit) -> bool | None:
    if hit.rule != RULE or hit.attacker is None:
        return None
    malcadon, victim = hit.attacker, hit.target
    if victim.device or not victim.up:
        battle.log(RULE, f"The web can do no more to {victim.name}.")
        return True
    first, second = battle.dice.roll(2)
    die = battle.dice.d6()
    web, struggle = max(first, second) + malcadon.profile.s, die + victim.profile.s
    battle.log(
        RULE,
        f"The web scores {web} (the higher of {first} and {second}, S{malcadon.profile.s}) against "
        f"{victim.name}'s {struggle} (rolls {die}, S{victim.profile.s}). "
        f"{'Entangled, and down.' if web >= struggle else 'It does not hold.'}",
    )
    if web >= struggle:
        credit(hit)
        battle.injured.append(victim)
        knock_down(battle, victim, hit)
    return True


@cache
def _chance(advantage: int) -> float:
    return sum(max(a, b) + advantage >= c for a, b, c in product(range(1, 7), repeat=3)) / 6**3


@hooks.SPECIAL_ODDS.add
def _odds(_battle: Battle, hit: Hit) -> float | None:
    if hit.rule != RULE or hit.attacker is None:
        return None
    victim = hit.target
    return _chance(hit.attacker.profile.s - victim.profile.s) if victim.up and not victim.device else 0.0
