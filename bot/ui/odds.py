"""Reading an attack that a player describes, and showing its chances."""

import asyncio
import re
from fractions import Fraction
from typing import NamedTuple

import discord

from bot.ui.replies import tell
from rules.core.errors import RefusalError
from rules.core.names import counted, either
from rules.modern.charts import save_needs
from rules.modern.odds import COUNTED, AttackOdds, Target, fight_odds, shot_odds
from rules.modern.profiles import Mode, read_traits, trait_name

MOST_FIREPOWER = 4
MODERN_OPTIONS = {
    "toughness": "The target's Toughness, after flesh wounds.",
    "strength": "The Strength of a hit. Needed unless the weapon has Toxin or Gas.",
    "ap": "The weapon's AP, such as -1.",
    "damage": "The weapon's Damage.",
    "traits": "With commas, such as: Toxin, Rending, Power, Shock, Melta, Scattershot.",
    "modifier": "All the modifiers to hit, added up.",
    "wounds": "The wounds that the target has left.",
    "save": "The target's armour save, such as 5+.",
}


def read_save(typed: str) -> int | None:
    written = "".join(typed.lower().split())
    if written in ("none", "no", "nosave", "-", "–", "—", "0", "7", "7+"):
        return None
    if match := re.fullmatch(r"(?:sv|save)?([2-6])\+?", written):
        return int(match[1])
    raise RefusalError(f'I can\'t read "{typed}" as a save. Type one from 2+ to 6+, or none.')


def percent(chance: Fraction) -> str:
    """To one decimal, a half rounding up. A chance too small to show is not passed off as none."""
    tenths = int(chance * 1000 + Fraction(1, 2))
    slim = f" (1 in {round(1 / chance):,})" if chance and not tenths else ""
    return f"{tenths / 10:.1f}%{slim}"


class ModernAttack(NamedTuple):
    """As it was typed."""

    skill: int
    modifier: int
    strength: int | None
    ap: int
    damage: int
    traits: str
    toughness: int
    wounds: int
    save: str
    rapid_fire: int = 0
    attacks: int = 0
    """A shot has none."""


def _mode(attack: ModernAttack) -> Mode:
    read = read_traits(attack.traits)
    traits, rapid = read["traits"], read.get("rapid", attack.rapid_fire)
    if attack.strength is None and not {"toxin", "gas"} & set(traits):
        raise RefusalError("Give the weapon's strength. Only Toxin and Gas weapons have none.")
    if attack.rapid_fire not in (0, rapid):
        raise RefusalError(f"Rapid Fire is given twice, as {attack.rapid_fire} and as {rapid}.")
    if rapid > MOST_FIREPOWER:
        raise RefusalError(f"Rapid Fire goes up to {MOST_FIREPOWER} here, not {rapid}.")
    if rapid and attack.attacks:
        raise RefusalError("Rapid Fire does nothing in close combat. Leave it out.")
    return Mode(strength=attack.strength, ap=attack.ap, damage=attack.damage, traits=traits, rapid=rapid)


def _heading(attack: ModernAttack, mode: Mode, save: int | None) -> str:
    skill = f"{counted(attack.attacks, 'attack')} at WS" if attack.attacks else "BS"
    poison = {"toxin", "gas"} & set(mode.traits)
    weapon = [
        f"{skill} {attack.skill}+" + f" ({attack.modifier:+d} to hit)" * bool(attack.modifier),
        f"S{mode.strength}" * (not poison),
        f"AP {mode.ap:+d}" * bool(mode.ap),
        f"damage {mode.damage}" * (not poison),
        f"Rapid Fire ({mode.rapid})" * bool(mode.rapid),
        *(trait_name(each) for each in mode.traits if each in COUNTED and each != "rapid-fire"),
    ]
    needs = None if "gas" in mode.traits else save_needs(save, mode.ap)
    armour = f"saving on {needs}+" if needs else "no save"
    return f"**{', '.join(filter(None, weapon))} against T{attack.toughness}, W{attack.wounds}, {armour}**"


def _lines(attack: ModernAttack, mode: Mode, odds: AttackOdds) -> list[str]:
    notes = [
        "Each line after the first is the worst that the target ends up with.",
        "A coup de grace is not counted." * bool(attack.attacks),
        "Every shot is at this target." * bool(mode.rapid),
        "Melta is at short range." * ("melta" in mode.traits),
    ]
    if ignored := [trait_name(each) for each in mode.traits if each not in (*COUNTED, "melee")]:
        notes.append(f"Not counted: {either(ignored, 'and')}.")
    if mode.ap > 0:
        notes.append(f"AP {mode.ap:+d} improves armour: type -{mode.ap} for a weapon that pierces it.")
    return [
        f"Hit{' at least once' * (attack.attacks > 1)}: **{percent(odds.hit)}**",
        f"Unharmed: **{percent(odds.unharmed)}**",
        *[f"Only loses wounds: **{percent(odds.wounded)}**"] * bool(odds.wounded),
        f"Flesh wound: **{percent(odds.flesh_wound)}**",
        f"Serious injury: **{percent(odds.serious)}**",
        f"Out of action: **{percent(odds.out)}**",
        f"-# {' '.join(filter(None, notes))}",
    ]


async def tell_modern_odds(interaction: discord.Interaction, attack: ModernAttack) -> None:
    mode, target, save = _mode(attack), Target(attack.toughness, attack.wounds), read_save(attack.save)
    await interaction.response.defer(ephemeral=True, thinking=True)
    skill, modifier = attack.skill, attack.modifier
    if attack.attacks:
        odds = await asyncio.to_thread(fight_odds, skill, modifier, attack.attacks, mode, target, save)
    else:
        odds = await asyncio.to_thread(shot_odds, skill, modifier, mode, target, save)
    await tell(interaction, "\n".join([_heading(attack, mode, save), *_lines(attack, mode, odds)]))
