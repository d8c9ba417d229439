"""What the den's command and controls do."""

from collections.abc import Callable
from typing import cast

import discord
from discord import ButtonStyle

from bot import dens
from bot.dens import DENS
from bot.table_games import Happening
from bot.ui.battle.controls import Press, channel_of, handles, member_of, show
from bot.ui.battle.screen import Address, Button, Screen
from bot.ui.den import forms
from bot.ui.den.panel import owners, panel
from bot.ui.replies import tell
from bot.ui.table_games import answers, post, report
from rules.classic.battle import Sighting
from rules.core.errors import RefusalError
from rules.spyrer import table
from rules.spyrer.home_defence import ATTACKERS
from rules.spyrer.table import Den, News
from rules.spyrer.table_words import read_distance, read_target

INVITATION = (
    "This channel has no den. For Home Defence at a real table, I keep the sleepers and defence counters, "
    "roll the defence table and fire the sentry guns. The Spyrer player sets it up."
)


async def open_den(interaction: discord.Interaction, spyrers: str, attacker_id: int | None) -> None:
    """Set one up, or bring the channel's own back down. The interaction has been deferred in private."""
    member, channel_id = member_of(interaction), channel_of(interaction)
    if spyrers:
        kept = await dens.create(member, channel_id, spyrers, attacker_id)
        await show(interaction, Screen(f"Only you can see whose counter is whose:\n{owners(kept.state)}"))
    elif found := await DENS.in_channel(member, channel_id):
        kept = await DENS.name_opponent(member, found.id, attacker_id) if attacker_id else found
        await show(interaction, Screen("Here is the den as it stands."))
    else:
        start = Button(
            "Set up a den", Address("den-ask", argument=str(attacker_id or "")), ButtonStyle.primary
        )
        await show(interaction, Screen(INVITATION, [[start]]))
        return
    await post(interaction, panel(kept))


@handles("den-ask", "modal")
async def _ask(press: Press) -> None:
    await press.interaction.response.send_modal(forms.new_den(press.address._replace(verb="den-new")))


@handles("den-new", "private")
async def _new(press: Press) -> None:
    spyrers = answers(press.interaction)["spyrers"]
    await open_den(press.interaction, spyrers, int(press.address.argument or 0) or None)


async def _happen(press: Press, happening: Happening[Den], keeper_only: bool = False) -> None:
    address = press.address
    kept, events = await DENS.change(
        press.member, address.id, address.revision, happening, keeper_only=keeper_only
    )
    await report(press.interaction, events, panel(kept))


@handles("den-near")
async def _near(press: Press) -> None:
    await _happen(press, lambda den, dice: table.approach(den, press.value, dice))


@handles("den-spyrer")
async def _spyrer(press: Press) -> None:
    spyrer_id, _, news = press.value.partition(" ")
    await _happen(
        press, lambda den, dice: table.report(den, spyrer_id, cast(News, news), dice), news == "chosen"
    )


@handles("den-turn")
async def _turn(press: Press) -> None:
    await _happen(press, table.next_turn)


async def _describe(press: Press, form: Callable[[str, Address], discord.ui.Modal], verb: str) -> None:
    kept = await DENS.checked(press.member, press.address.id, press.address.revision)
    names = {counter.id: counter.name for counter in kept.state.counters}
    await press.interaction.response.send_modal(form(names[press.value], press.address.to(verb, press.value)))


@handles("den-aim", "modal")
async def _aim(press: Press) -> None:
    await _describe(press, forms.target, "den-fire")


@handles("den-shot", "modal")
async def _shot(press: Press) -> None:
    await _describe(press, forms.damage, "den-hit")


@handles("den-fire")
async def _fire(press: Press) -> None:
    said = answers(press.interaction)
    moving = said.get("moving", "")
    target = read_target(said.get("name") or "Intruder", said.get("profile", ""), ATTACKERS)
    sighting = Sighting(read_distance(said["distance"]), forms.COVER[said["cover"]], "fleeting" in moving)
    gun_id, rapid = press.address.argument, "rapid" in moving
    await _happen(press, lambda den, dice: table.fire_gun(den, gun_id, target, sighting, rapid, dice))


@handles("den-hit")
async def _hit(press: Press) -> None:
    wounds = int(answers(press.interaction)["wounds"])
    await _happen(press, lambda den, dice: table.hit(den, press.address.argument, wounds, dice))


@handles("den-owners", "private")
async def _owners(press: Press) -> None:
    kept = await DENS.by_id(press.member, press.address.id)
    if press.member.id != kept.keeper_id:
        raise RefusalError("Who owns which counter is the Spyrer player's secret.")
    await tell(press.interaction, owners(kept.state))


@handles("den-pack", "private")
async def _pack(press: Press) -> None:
    await DENS.checked(press.member, press.address.id, keeper_only=True)
    sure = Button("Pack it up", press.address.to("den-packed"), ButtonStyle.danger)
    await show(press.interaction, Screen("This forgets the den, and shows everyone its secrets.", [[sure]]))


@handles("den-packed")
async def _packed(press: Press) -> None:
    kept = await DENS.pack_up(press.member, press.address.id)
    await show(press.interaction, Screen("Packed up."))
    text = f"**The den is packed up.** Its counters were:\n{owners(kept.state)}\n-# Dice seed: {kept.seed}"
    await post(press.interaction, Screen(text))
