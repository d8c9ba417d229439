"""Claws, tentacles and the swarm that boards: their rolls, for the board or a table."""

from typing import NamedTuple

from rules.core.checks import faces
from rules.core.events import Modifier, Referee
from rules.core.names import counted
from rules.gothic.codex import codex
from rules.gothic.melee import Party

CLAWS, TENTACLES = "tyranids.massive-claws", "tyranids.feeder-tentacles"
CLAWS_NEED = 4
RAIDERS = (Modifier("tyranids.hit-and-run", 1, "Tyranid raiders"),)
"""What their hit-and-run attacks add."""


class Mauling(NamedTuple):
    hits: int
    """Points of damage, which shields do not stop."""
    latches: bool


def roll_claws(referee: Referee, attacker: str, victim: str, sets: int, latched: bool = False) -> Mauling:
    """On contact or, ``latched``, first thing in the end phase."""
    rolled = referee.dice.roll(2 * sets)
    hits = sum(face >= CLAWS_NEED for face in rolled)
    mauling = Mauling(hits + (latched and hits >= 2), not latched and hits >= 2)
    outcome = f"{mauling.hits} damage through the shields" if hits else "No damage"
    after = "It lets go." if latched else "It latches on, and stops." if mauling.latches else "It moves on."
    verb = "tears again at" if latched else "claws"
    text = f"{attacker} {verb} {victim}: needs {CLAWS_NEED}+, rolls {faces(rolled)}. {outcome}. {after}"
    referee.log(CLAWS, text)
    return mauling


def roll_tentacles(referee: Referee, attacker: str, victim: str, sets: int) -> int:
    """The number of hit-and-run attacks."""
    attacks = sum(referee.dice.d3() for _ in range(sets))
    referee.log(
        TENTACLES,
        f"The feeder tentacles of {attacker} make {counted(attacks, 'hit-and-run attack')} on {victim}.",
    )
    return attacks


def swarm(name: str, value: int, blast_marker: bool = False, on_orders: bool = False) -> Party:
    """A Tyranid side in a boarding action. Being crippled gives its enemy nothing."""
    rule = "tyranids.boarding"
    trait = codex().traits[rule]
    bonus = Modifier(rule, trait.effects["boarding"], trait.name)
    return Party(name, value, (bonus,), (rule,), blast_marker=blast_marker, on_orders=on_orders)
