"""The rolls of a boarding action, on the board or at a table."""

from typing import NamedTuple

from rules.core.events import Modifier, Referee
from rules.gothic.checks import in_words

RESULTS = ("a stalemate", "heavy fighting", "driven back", "stormed", "overwhelmed")
_LOSER_CRITICAL = (5, 4, 3, 2, 1)
_WINNER_CRITICAL = (5, 5, 6, 6, 7)
_ODDS = ((4, "four to one"), (3, "three to one"), (2, "two to one"))


class Party(NamedTuple):
    """One side of the fight. The last three are what its enemy profits by."""

    name: str
    value: int
    """Hits left, and for the ship that is boarded its turrets too."""
    modifiers: tuple[Modifier, ...] = ()
    reroll: tuple[str, ...] = ()
    """The rules that let it re-roll its die."""
    blast_marker: bool = False
    crippled: bool = False
    on_orders: bool = False


def advantages(party: Party, enemy: Party) -> list[Modifier]:
    odds = next(((times, words) for times, words in _ODDS if party.value >= times * enemy.value), None)
    found = (
        (odds or (1, "stronger"), party.value > enemy.value),
        ((1, "enemy in blast markers"), enemy.blast_marker),
        ((2, "enemy crippled"), enemy.crippled),
        ((1, "enemy on orders"), enemy.on_orders),
    )
    return [*(Modifier("gothic.boarding", *each) for each, holds in found if holds), *party.modifiers]


def roll_boarding(referee: Referee, attacker: Party, defender: Party) -> int:
    """The attacker's margin: the loser takes that much damage, and at 0 the ships are grappled."""
    parties = attacker, defender
    modifiers = advantages(attacker, defender), advantages(defender, attacker)
    bonuses = [sum(each.value for each in side) for side in modifiers]
    dice = [referee.dice.d6(), referee.dice.d6()]
    told, also = [str(die) for die in dice], list[str]()
    for n, party in enumerate(parties):
        lead = dice[n] + bonuses[n] - dice[1 - n] - bonuses[1 - n]
        if party.reroll and dice[n] <= 3 and lead < len(RESULTS):
            dice[n] = referee.dice.d6()
            told[n] += f", re-rolled to {dice[n]}"
            also += party.reroll
    scores = [die + bonus for die, bonus in zip(dice, bonuses, strict=True)]
    margin = scores[0] - scores[1]
    sides = [f"{parties[n].name} rolls {told[n]}{in_words(modifiers[n])} for {scores[n]}" for n in (0, 1)]
    outcome = "A draw: the ships are grappled."
    if margin:
        result = RESULTS[min(abs(margin), len(RESULTS)) - 1]
        outcome = f"{result.capitalize()}: {abs(margin)} damage to {parties[margin > 0].name}."
    text = f"Boarding, {attacker.value} against {defender.value}: {sides[0]}; {sides[1]}. {outcome}"
    referee.log("gothic.boarding", text, modifiers=[*modifiers[0], *modifiers[1]], also=also)
    return margin


def roll_boarding_critical(
    referee: Referee, name: str, margin: int, modifiers: tuple[Modifier, ...] = ()
) -> bool:
    """Whether a ship that won by so much, or lost if it is negative, takes a critical hit."""
    needs = (_WINNER_CRITICAL if margin > 0 else _LOSER_CRITICAL)[min(abs(margin), len(RESULTS)) - 1]
    if not margin or needs > 6:
        return False
    needs -= sum(each.value for each in modifiers)
    if needs <= 1:
        referee.log("gothic.boarding", f"{name} cannot escape a critical hit.", modifiers=modifiers)
        return True
    rolled = referee.dice.d6()
    text = f"{name} takes a critical hit on {needs}+{in_words(modifiers)}: rolls {rolled}."
    referee.log("gothic.boarding", text, modifiers=modifiers)
    return rolled >= needs
