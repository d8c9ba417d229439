"""The forms in which players describe what is on their table."""

from typing import Any

import discord

from bot.ui.battle.screen import Address
from bot.ui.swarm.panel import LONE, VANGUARD
from bot.ui.table_games import Fields, box, form, menu
from rules.core.names import counted
from rules.tyranids.table_words import LONGEST_NAME

LONGEST_LIST, MOST_SETS, MOST_SHIPS = 400, 12, 12
MOST_HITS, MOST_TURRETS, FASTEST = 99, 12, 60
HULLS = {
    "tyranid-cruiser": "Cruiser",
    "hive-ship": "Hive Ship",
    "escort-drone": "Escort Drone",
    "vanguard-drone": "Vanguard Drone",
    "kraken": "Kraken",
}
_VICTIM = {"escort": "The enemy is an escort", "braced": "The enemy is braced"}


def _ticks(choices: dict[str, str]) -> discord.ui.Select[Any]:
    return menu("ticks", choices, any_of=True)


def _count(key: str, noun: str, least: int, most: int) -> discord.ui.Select[Any]:
    return menu(key, {str(number): counted(number, noun) for number in range(least, most + 1)})


def control(address: Address) -> discord.ui.Modal:
    """The address says whose leadership: a Hive Ship's number, or one of the squadron's own."""
    fields: Fields = {}
    marker = "A blast marker touches the squadron"
    if address.argument == VANGUARD:
        fields["Vanguard Drones in the squadron"] = _count("drones", "drone", 0, MOST_SHIPS)
    elif address.argument != LONE:
        fields["Cm from its nearest ship to the Hive Ship"] = box("distance", "22.5, or 0 for itself", 20)
        marker = "A blast marker touches either"
    ticks = {
        "blast": marker,
        "reflex": "Reflex: its order is declared",
        "obedience": "Obedience: it passes, once a battle",
    }
    fields |= {
        "Its name": box("name", "Shoal", LONGEST_NAME, required=False),
        "Any of these": _ticks(ticks),
        "Other modifiers, added up": box("modifier", "-3 for a smashed bridge", 5, required=False),
    }
    return form("Synapse test", address, fields)


def instinct(address: Address) -> discord.ui.Modal:
    ticks = {
        "blast": "It starts on or must cross a blast marker",
        "unloaded": "It has ordnance to reload",
        "large": "It is a cruiser on a large base",
        "vents": "It has discharge vents",
        "engines": "Its engine room is damaged",
    }
    fields: Fields = {
        "The ship": menu("ship", HULLS),
        "Enemies near it: cm, and angle off the bow": box(
            "enemies", "Agrippa 18 cm 30°; Sword 24 abeam", LONGEST_LIST, required=False
        ),
        "Its speed now, if not the usual": box("speed", "25", 10, required=False),
        "Any of these": _ticks(ticks),
    }
    return form("Instinct", address, fields)


def claws(address: Address) -> discord.ui.Modal:
    ticks = _ticks({"latched": "It is latched on, in the end phase", **_VICTIM})
    return form(
        "Massive claws", address, {"Claws": _count("sets", "set", 1, MOST_SETS), "Any of these": ticks}
    )


def tentacles(address: Address) -> discord.ui.Modal:
    fields: Fields = {"Tentacles": _count("sets", "set", 1, MOST_SETS), "Any of these": _ticks(_VICTIM)}
    return form("Feeder tentacles", address, fields)


def boarding(address: Address) -> discord.ui.Modal:
    ticks = {
        "defending": "The Tyranids are the ones boarded",
        "escorts": "The Tyranids are escorts",
        "blast": "The Tyranids touch a blast marker",
        "orders": "The Tyranids are on special orders",
        "enemy-escort": "The enemy is an escort",
        "enemy-blast": "The enemy touches a blast marker",
        "enemy-orders": "The enemy is on special orders",
        "enemy-crippled": "The enemy is crippled",
        "one": "The enemy has +1, as Chaos does",
        "two": "The enemy has +2, as Space Marines do",
        "khorne": "The enemy has the Mark of Khorne",
    }
    fields: Fields = {
        "Hits left to the Tyranids, added up": box("hits", "10", 5),
        "Hits left to the enemy": box("enemy", "8", 5),
        "Turrets of the ship that is boarded": box("turrets", "2", 5),
        "Tyranid ships in the fight": _count("ships", "ship", 1, MOST_SHIPS),
        "Any of these": _ticks(ticks),
    }
    return form("Boarding", address, fields)


def regenerate(address: Address) -> discord.ui.Modal:
    ticks = {
        "blast": "It touches a blast marker",
        "whole": "It has lost no hits",
        "hit": "Heal a hit before any critical",
    }
    fields: Fields = {
        "Hits left": box("hits", "7", 5),
        "Critical hits that can be repaired": _count("criticals", "critical hit", 0, MOST_SETS),
        "Any of these": _ticks(ticks),
    }
    return form("Regeneration", address, fields)


ROLLS = {each.__name__: each for each in (instinct, claws, tentacles, boarding, regenerate)}
