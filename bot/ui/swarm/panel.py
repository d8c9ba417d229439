"""The swarm's public panel."""

from discord import ButtonStyle

from bot.swarms import KeptSwarm
from bot.ui.battle.screen import Address, Button, Choice, Menu, Row, Screen
from bot.ui.text import plain
from rules.core.dice import seed_hash
from rules.tyranids.synapse import ALONE, VANGUARD_LEADERSHIP
from rules.tyranids.table import Swarm
from rules.tyranids.table_words import Hive

VANGUARD, LONE, FLEET = "vanguard", "lone", "fleet"
_ROLLS = [
    Choice("Instinct", "instinct", "The orders of a ship with no control"),
    Choice("Massive claws", "claws", "On contact, or latched on in the end phase"),
    Choice("Feeder tentacles", "tentacles", "On contact"),
    Choice("Boarding", "boarding", "Attacking or defending"),
    Choice("Regeneration", "regenerate", "In each end phase"),
]


def _hive(swarm: Swarm, hive: Hive) -> str:
    spent = not swarm.ledger.influence.get(hive.name)
    powers = ", ".join(each + " spent" * (each == "Influence" and spent) for each in hive.powers)
    state = "locked out this turn" if hive.name in swarm.ledger.locked else "ready"
    return f"**{plain(hive.name)}**{f' ({powers})' * bool(powers)}: {state}"


def _summary(swarm: Swarm) -> str:
    lines = [_hive(swarm, hive) for hive in swarm.hives] or ["No Hive Ship."]
    lines.append(f"**Fleet re-rolls:** {swarm.ledger.rerolls}")
    for label, wanted in (("Under control", True), ("On instinct", False)):
        if names := [plain(name) for name, passed in swarm.tested.items() if passed == wanted]:
            lines.append(f"**{label}:** {', '.join(names)}")
    return "\n".join(lines)


def _leaderships(swarm: Swarm) -> list[Choice]:
    hives = [
        Choice(hive.name, str(swarm.hives.index(hive)), ", ".join(hive.powers)) for hive in swarm.open_hives
    ]
    return [
        *hives,
        Choice("A vanguard's own Ld", VANGUARD, f"{VANGUARD_LEADERSHIP}, and 1 for each Vanguard Drone"),
        *[Choice(f"Ld {ALONE}", LONE, "Cruisers in a Cruiser Clash")] * (not swarm.hives),
    ]


def _rerolls(swarm: Swarm) -> list[Choice]:
    influence = [
        Choice(f"Influence: {hive.name}", str(number))
        for number, hive in enumerate(swarm.hives)
        if swarm.ledger.influence.get(hive.name)
    ]
    return [*influence, *[Choice("A fleet re-roll", FLEET)] * bool(swarm.ledger.rerolls)]


def panel(kept: KeptSwarm) -> Screen:
    swarm, here = kept.state, Address("", kept.id, kept.revision)
    title = f"**Tyranid swarm** · turn {swarm.turn}"
    tools = [
        *[Button("Undo", here.to("swarm-undo"))] * bool(swarm.before),
        Button("Pack up", here.to("swarm-pack")),
    ]
    if failed := swarm.failed:
        offers = (
            ("Re-roll with Influence", "influence", swarm.ledger.influence.get(failed.hive)),
            ("Spend a fleet re-roll", FLEET, swarm.ledger.rerolls),
        )
        again = [
            Button(label, here.to("swarm-reroll", key), ButtonStyle.primary)
            for label, key, left in offers
            if left
        ]
        stake = f" If the failure stands, {plain(failed.hive)} is locked out." * bool(failed.hive)
        text = f"{title}\n{plain(failed.squadron)} failed on Ld {failed.leadership.value}.{stake}"
        return Screen(
            text, [[*again, Button("Let it stand", here.to("swarm-stand"))], tools], note=_summary(swarm)
        )
    rows: list[Row] = [
        Menu("Test for control on…", here.to("swarm-test"), _leaderships(swarm)),
        Menu("Instinct, attacks and healing…", here.to("swarm-roll"), _ROLLS),
        Menu("Re-rolled some other test with…", here.to("swarm-spend"), _rerolls(swarm)),
        [Button("Next turn", here.to("swarm-turn"), ButtonStyle.primary), *tools],
    ]
    if not kept.revision:
        title += f"\nTest for every squadron, Hive Ships too.\n-# Dice seed SHA-256: {seed_hash(kept.seed)}"
    return Screen(title, rows, note=_summary(swarm))
