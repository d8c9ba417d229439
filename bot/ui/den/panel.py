"""The den's public panel, and the list of owners that only the Spyrer player sees."""

from discord import ButtonStyle

from bot.dens import KeptDen
from bot.ui.battle.screen import Address, Button, Choice, Menu, Row, Screen
from bot.ui.text import plain
from rules.classic.state import Fighter
from rules.core.dice import seed_hash
from rules.core.names import either
from rules.spyrer.defences import ASLEEP, dormant, has_ammo
from rules.spyrer.table import Den, News, news_of

_NEWS: dict[News, str] = {
    "shot": "was shot at and not injured",
    "felled": "is down or out of action",
    "recovered": "has recovered",
    "chosen": "wakes too",
}


def _state_of(counter: Fighter) -> str:
    if not counter.present:
        return "Destroyed"
    if dormant(counter):
        return "Not yet activated"
    if not counter.weapons:
        return "Spent"
    if not has_ammo(counter):
        return "Sentry guns out of ammo"
    return "Sentry guns on overwatch" if counter.overwatch else "Sentry guns that have fired this turn"


def _summary(den: Den) -> str:
    groups: dict[str, list[str]] = {}
    for spyrer in den.spyrers:
        state = "Asleep" if ASLEEP in spyrer.statuses else "Awake" if spyrer.up else "Down or out"
        groups.setdefault(state, []).append(plain(spyrer.name))
    for counter in den.counters:
        notes = [
            "twin" * (sum(not gun.lost for gun in counter.weapons) > 1),
            "wounded" * (counter.wounds == 1),
        ]
        note = ", ".join(filter(None, notes)) if counter.present else ""
        groups.setdefault(_state_of(counter), []).append(
            f"#{counter.tag} ({note})" if note else f"#{counter.tag}"
        )
    lines = [f"**{state}:** {', '.join(names)}" for state, names in groups.items()]
    if den.asleep:
        lines.append("-# No bottle rolls for the Spyrers while any of them sleeps.")
    elif not all(spyrer.up for spyrer in den.spyrers):
        lines.append("-# Nobody sleeps and a Spyrer has fallen, so the team rolls to bottle.")
    return "\n".join(lines)


def panel(kept: KeptDen) -> Screen:
    den, here = kept.state, Address("", kept.id, kept.revision)
    news = [
        Choice(f"{spyrer.name} {_NEWS[each]}", f"{spyrer.id} {each}")
        for spyrer in den.spyrers
        for each in news_of(den, spyrer)
    ]
    tools = [Button("Whose counters?", here.to("den-owners")), Button("Pack up", here.to("den-pack"))]
    title = f"**Spyrer den** · attackers' turn {den.turn}"
    if den.to_wake:
        choice = Menu("Spyrer player: who else wakes?", here.to("den-spyrer"), news)
        return Screen(title, [choice, tools], note=_summary(den))

    def menu(placeholder: str, verb: str, counters: list[Fighter]) -> Menu:
        return Menu(placeholder, here.to(verb), [Choice(each.name, each.id) for each in counters])

    rows: list[Row] = [
        menu("Fire a sentry gun…", "den-aim", [c for c in den.counters if has_ammo(c) and c.overwatch]),
        menu('An enemy came within 6" of…', "den-near", [c for c in den.counters if dormant(c)]),
        menu("A shot hit…", "den-shot", [c for c in den.counters if c.present]),
        Menu("A Spyrer…", here.to("den-spyrer"), news),
        [Button("Attackers' next turn", here.to("den-turn"), ButtonStyle.primary), *tools],
    ]
    if not kept.revision:
        title += (
            f'\nNumber {len(den.counters)} markers, and put each within 12" of its Spyrer.'
            f"\n-# Dice seed SHA-256: {seed_hash(kept.seed)}"
        )
    return Screen(title, rows, note=_summary(den))


def owners(den: Den) -> str:
    return "\n".join(
        f"**{plain(spyrer.name)}:** {either([c.tag for c in den.counters if c.owner == spyrer.id], 'and')}"
        for spyrer in den.spyrers
    )
