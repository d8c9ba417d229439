"""The pond's public panel."""

from discord import ButtonStyle

from bot.ponds import KeptPond
from bot.ui.battle.screen import Address, Button, Choice, Menu, Row, Screen
from bot.ui.text import plain
from rules.core.dice import seed_hash
from rules.core.names import counted
from rules.water_guild.instinct import APPEARS_ON, CASKETS, ENDS_ON, MOVES_WITHIN, TENTACLE_REACH
from rules.water_guild.table import Pond

_SET_UP = (
    f"Take turns to place {CASKETS} caskets, at least two on the ground and two above it. "
    "Roll off for edges, deploy, and choose two tactics each."
)


def _larvae(pond: Pond) -> str:
    beast = pond.beast("larvae")
    wounds = f"{pond.wounds} of {beast.profile.w} wounds"
    if pond.slayers is not None:
        return f"slain by {plain(pond.names[pond.slayers])}. A {ENDS_ON}+ after each round ends the battle."
    if pond.larvae == "up":
        save = f", save {beast.save}+" if beast.save else ""
        return (
            f"on the table, {wounds}, T{beast.profile.t}{save}. "
            f'Within {MOVES_WITHIN}" of it, attack nothing else.'
        )
    roll = f"Appears on {APPEARS_ON}+, rolling at +{pond.rolls}."
    return f"below, {wounds}. {roll if pond.may_appear else 'No more rolls this round.'}"


def _summary(pond: Pond) -> str:
    if pond.spoils:
        lines = [f"**{plain(name)}:** {won}" for name, won in zip(pond.names, pond.spoils, strict=True)]
        return "\n".join(
            [*lines, "-# This changes no roster. A league's match report rolls its own rewards."]
        )
    profile = pond.beast("tentacle").profile
    placed = ", ".join(
        f"#{number}" + f" ({wounds} left)" * (wounds < profile.w)
        for number, wounds in sorted(pond.tentacles.items())
    )
    tentacles = [
        f"{placed} (T{profile.t}, W{profile.w}, -2 to hit)" * bool(placed),
        f"{pond.spare} to come" * bool(pond.spare),
    ]
    lines = [
        f"**Larvae:** {_larvae(pond)}",
        f"**Tentacles:** {'; '.join(filter(None, tentacles)) or 'none on the table'}",
        f"**Caskets:** {pond.shut} shut",
    ]
    for side, gang in enumerate(pond.gangs):
        parts = [
            "priority" * (side == pond.priority),
            counted(gang.caskets, "casket"),
            f"{counted(gang.credits, 'credit')} found" * bool(gang.credits),
            f"{counted(gang.tentacles, 'tentacle')} in hand" * bool(gang.tentacles),
        ]
        lines.append(f"**{plain(gang.name)}:** {', '.join(filter(None, parts))}")
    return "\n".join(lines)


def _larvae_buttons(pond: Pond, here: Address) -> list[Button]:
    if pond.may_appear:
        return [
            Button(f"Injury: {name}", here.to("pond-injury", side)) for side, name in enumerate(pond.names)
        ]
    if pond.larvae != "up":
        return []
    return [
        *[Button("Larvae acts", here.to("pond-acts"), ButtonStyle.danger)] * pond.to_act,
        Button("It attacks", here.to("pond-attacks")),
        Button("It is hurt", here.to("pond-hurt")),
        Button("End phase: it has prey", here.to("pond-drags")),
    ]


def panel(kept: KeptPond) -> Screen:
    pond, here = kept.state, Address("", kept.id, kept.revision)
    tools = [
        *[Button("Undo", here.to("pond-undo"))] * bool(pond.before),
        Button("Pack up", here.to("pond-pack")),
    ]
    title = "**Water Guild Infestation**"
    if not pond.round:
        start = Button("Start round 1", here.to("pond-round"), ButtonStyle.primary)
        text = f"{title}\n{_SET_UP}\n-# Dice seed SHA-256: {seed_hash(kept.seed)}"
        return Screen(text, [[start, *tools]], note=_summary(pond))
    if pond.over:
        rewards = [Button("Roll the rewards", here.to("pond-ending"), ButtonStyle.primary)] * (
            not pond.spoils
        )
        return Screen(f"{title} · over in round {pond.round}", [[*rewards, *tools]], note=_summary(pond))
    tentacles = [
        Choice(label.format(number), f"{what} {number}", detail)
        for what, label, detail in (
            (
                "near",
                f'A fighter is within {TENTACLE_REACH}" of #{{}}',
                "Starting or ending an action; once an activation",
            ),
            ("cut", "#{} is hurt", ""),
        )
        for number in sorted(pond.tentacles)
    ]
    caskets = [
        Choice(f"{name} {how}", f"{side} {key}", detail)
        for side, name in enumerate(pond.names)
        for key, how, detail in (
            ("bypassed", "bypass a lock", "They passed the Int test"),
            ("smashed", "smash one open", "D6 + S made 6. It cannot be sold"),
        )
    ]
    onward = Button(
        "Next round", here.to("pond-round"), ButtonStyle.secondary if pond.to_act else ButtonStyle.primary
    )
    rows: list[Row] = [
        _larvae_buttons(pond, here),
        Menu("A tentacle…", here.to("pond-tentacle"), tentacles),
        Menu("A casket is opened…", here.to("pond-casket"), caskets),
        [onward, Button("End the battle", here.to("pond-ending")), *tools],
    ]
    due = "\nThe Larvae acts now." * pond.to_act
    return Screen(f"{title} · round {pond.round}{due}", rows, note=_summary(pond))
