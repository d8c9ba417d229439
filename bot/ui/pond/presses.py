"""What the pond's controls do. Each is offered only when it applies, and is refused once stale."""

from collections.abc import Callable
from functools import partial

import discord

from bot.ponds import PONDS
from bot.table_games import Happening
from bot.ui.battle.controls import Press, handles
from bot.ui.battle.screen import Address
from bot.ui.pond import forms
from bot.ui.pond.panel import panel
from bot.ui.table_games import answers, offer_packing, report
from rules.core import table_steps
from rules.core.events import Referee
from rules.core.table_words import read_distance
from rules.water_guild import table
from rules.water_guild.instinct import Situation
from rules.water_guild.table import Pond, Step
from rules.water_guild.table_attacks import larvae_attack
from rules.water_guild.table_words import read_victim, read_victims

Form = Callable[[Pond, Address], discord.ui.Modal]


async def _happen(press: Press, happening: Happening[Pond]) -> None:
    kept, events = await PONDS.change(press.member, press.address.id, press.address.revision, happening)
    await report(press.interaction, events, panel(kept))


async def _take(press: Press, step: Step) -> None:
    await _happen(press, partial(table_steps.take, step))


async def _ask(form: Form, verb: str, press: Press, argument: str = "") -> None:
    kept = await PONDS.checked(press.member, press.address.id, press.address.revision)
    await press.interaction.response.send_modal(form(kept.state, press.address.to(verb, argument)))


handles("pond-acts", "modal")(partial(_ask, forms.acts, "pond-act"))
handles("pond-attacks", "modal")(partial(_ask, forms.attacks, "pond-attack"))
handles("pond-hurt", "modal")(partial(_ask, forms.hurt, "pond-wounds"))
handles("pond-drags", "modal")(partial(_ask, forms.drags, "pond-drag"))
handles("pond-ending", "modal")(partial(_ask, forms.ending, "pond-rewards"))


@handles("pond-tentacle", "modal")
async def _tentacle(press: Press) -> None:
    what, number = press.value.split()
    await _ask(forms.near if what == "near" else forms.cut, f"pond-{what}", press, number)


def _nearest(said: dict[str, str]) -> float | None:
    return read_distance(said["nearest"]) if said.get("nearest") else None


@handles("pond-round")
async def _round(press: Press) -> None:
    await _take(press, table.next_round)


@handles("pond-undo")
async def _undo(press: Press) -> None:
    await _happen(press, table_steps.undo)


@handles("pond-injury")
async def _injury(press: Press) -> None:
    await _take(press, partial(table.injury, side=int(press.address.argument)))


@handles("pond-act")
async def _act(press: Press) -> None:
    said = answers(press.interaction)
    nearest, state = _nearest(said), said.get("state", "")

    def step(pond: Pond, referee: Referee) -> None:
        table.larvae_acts(
            pond, referee, Situation(nearest, "contact" in state, pond.wounded, "blazing" in state)
        )

    await _take(press, step)


@handles("pond-attack")
async def _attack(press: Press) -> None:
    said = answers(press.interaction)
    victims, charging = read_victims(said.get("fighters", "")), said["how"] == "charging"
    await _take(press, lambda pond, referee: larvae_attack(referee, victims, pond.house, charging=charging))


@handles("pond-wounds")
async def _wounds(press: Press) -> None:
    said = answers(press.interaction)
    side, wounds, name = int(said["side"]), int(said["wounds"]), said.get("name", "")
    await _take(press, partial(table.larvae_hurt, side=side, wounds=wounds, name=name))


@handles("pond-drag")
async def _drag(press: Press) -> None:
    await _take(press, partial(table.drag, nearest_other=_nearest(answers(press.interaction))))


@handles("pond-near")
async def _near(press: Press) -> None:
    said, number = answers(press.interaction), int(press.address.argument)
    side, victim, distance = (
        int(said["side"]),
        read_victim(said.get("fighter", "")),
        read_distance(said["distance"]),
    )
    await _take(
        press, partial(table.tentacle_gropes, number=number, side=side, victim=victim, distance=distance)
    )


@handles("pond-cut")
async def _cut(press: Press) -> None:
    said, number = answers(press.interaction), int(press.address.argument)
    await _take(
        press, partial(table.tentacle_hurt, number=number, side=int(said["side"]), wounds=int(said["wounds"]))
    )


@handles("pond-casket")
async def _casket(press: Press) -> None:
    side, how = press.value.split()
    await _take(press, partial(table.casket, side=int(side), smashed=how == "smashed"))


@handles("pond-rewards")
async def _rewards(press: Press) -> None:
    said = answers(press.interaction)
    unopened = [int(said.get(f"held{side}") or 0) for side in "01"]
    bottled = [side in said.get("bottled", "") for side in "01"]
    await _take(press, partial(table.finish, unopened=unopened, bottled=bottled))


offer_packing(PONDS)
