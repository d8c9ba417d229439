"""The controls that answer a campaign's prompt, under any verb.

Each control has the given address, with ``|`` and a tag after its argument. A typed answer arrives under the
same verb as any other.
"""

import secrets
from collections.abc import Iterable
from typing import Any

import discord
from discord import ButtonStyle

from bot.ui.battle.controls import Press, handles
from bot.ui.battle.forms import words
from bot.ui.battle.screen import MOST_BUTTONS, MOST_CHOICES, Address, Button, Choice, Menu, Row
from bot.ui.text import clip
from rules.core.menus import Prompt

LONGEST_ANSWER = 1000
_LONGEST_BUTTON = 30
_LONGEST_ID = 100
_MENUS = 3


def roster_button(roster_id: int, label: str) -> Button:
    """For a public message: it opens the owner's private menu, or the prompt that is waiting."""
    return Button(label, Address("roster", roster_id), ButtonStyle.primary)


def prompt_rows(prompt: Prompt, address: Address, page: int = 0) -> list[Row]:
    """At most four rows. A long list fills three menus, and a longer one has pages: see ``turned_to``."""
    if prompt.asks:
        return [[form_button(prompt.asks, address)]]
    if prompt.most:
        return _several(prompt, address)
    buttons = [Button(label, _tagged(address, f"={key}")) for key, label in prompt.choices.items()]
    if len(buttons) <= MOST_BUTTONS and all(
        len(each.label) <= _LONGEST_BUTTON and len(each.address.custom_id) <= _LONGEST_ID for each in buttons
    ):
        return [buttons]
    return _one_of_many([_choice(key, label) for key, label in prompt.choices.items()], address, page)


def picks_of(press: Press) -> list[str]:
    """The answer that one of those controls gave."""
    tag = press.address.argument.partition("|")[2]
    data: Any = press.interaction.data
    if tag == "typed":
        return [words(press.interaction).get("text", "")]
    if tag == "usual":
        menus = [each for each in _controls(press) if isinstance(each, discord.SelectMenu)]
        (menu,) = (each for each in menus if each.custom_id.endswith("|several"))
        return [unstamped(option.value) for option in menu.options if option.default]
    return [tag[1:]] if tag.startswith("=") else list(map(unstamped, data.get("values", ())))


def turned_to(press: Press) -> int | None:
    """The page to show, if the press turned one and is no answer."""
    tag = press.address.argument.partition("|")[2]
    return int(tag.removeprefix("page")) if tag.startswith("page") else None


def form_button(label: str, address: Address, style: ButtonStyle = ButtonStyle.primary) -> Button:
    """It opens a box with the same label."""
    return Button(label, address.to("prompt-form", f"{address.verb}|{address.argument}"), style)


def text_form(title: str, label: str, address: Address) -> discord.ui.Modal:
    """A modal with one box, which may be left blank."""
    box: discord.ui.TextInput[Any] = discord.ui.TextInput(
        custom_id="text", required=False, max_length=LONGEST_ANSWER
    )
    modal = discord.ui.Modal(title=clip(title, 45), custom_id=_tagged(address, "typed").custom_id)
    modal.add_item(discord.ui.Label(text=clip(label, 45), component=box))
    modal.stop()
    return modal


def stamped(choices: Iterable[Choice]) -> list[Choice]:
    """The playground shows an old pick, and will not repeat it, for as long as a menu lists its value."""
    stamp = secrets.token_hex(2)
    return [choice._replace(value=f"{stamp} {choice.value}"[:_LONGEST_ID]) for choice in choices]


def unstamped(value: str) -> str:
    return value.partition(" ")[2]


def label_of(press: Press) -> str:
    """Of the button that was pressed, or the option that was picked."""
    (control,) = (each for each in _controls(press) if each.custom_id == press.address.custom_id)
    if isinstance(control, discord.SelectMenu):
        return next(option.label for option in control.options if option.value == press.value)
    return str(control.label)


@handles("prompt-form", "modal")
async def _open_form(press: Press) -> None:
    verb, _, argument = press.address.argument.partition("|")
    form = text_form("Your answer", label_of(press), press.address.to(verb, argument))
    await press.interaction.response.send_modal(form)


def _controls(press: Press) -> list[Any]:
    rows: Any = press.interaction.message.components if press.interaction.message else []
    return [control for row in rows for control in row.children]


def _tagged(address: Address, tag: str) -> Address:
    return address.to(address.verb, f"{address.argument}|{tag}")


def _choice(key: str, label: str, chosen: bool = False) -> Choice:
    """A phone cuts a long label short, so what follows its colon goes underneath."""
    head, _, rest = label.partition(": ")
    return Choice(head, key, rest, chosen) if len(label) > _LONGEST_BUTTON else Choice(label, key, "", chosen)


def _several(prompt: Prompt, address: Address) -> list[Row]:
    choices = [_choice(key, label, key in prompt.usual) for key, label in prompt.choices.items()]
    buttons = [Button("None", _tagged(address, "none"))]
    if prompt.usual:
        buttons.insert(0, Button("Accept these", _tagged(address, "usual"), ButtonStyle.primary))
    hint = "Pick any…" if prompt.most >= len(choices) else f"Pick up to {prompt.most}…"
    usual = ", ".join(choice.label for choice in choices if choice.chosen)
    return [Menu(usual or hint, _tagged(address, "several"), stamped(choices), prompt.most), buttons]


def _one_of_many(choices: list[Choice], address: Address, page: int) -> list[Row]:
    size = MOST_CHOICES * _MENUS
    rows: list[Row] = []
    for start in range(page * size, min((page + 1) * size, len(choices)), MOST_CHOICES):
        part = choices[start : start + MOST_CHOICES]
        hint = "Pick one…" if len(part) == len(choices) else f"{part[0].label} to {part[-1].label}…"
        rows.append(Menu(hint, _tagged(address, f"from{start}"), stamped(part)))
    if len(choices) > size:
        following = page + 1 if (page + 1) * size < len(choices) else 0
        rows.append([Button("More…", _tagged(address, f"page{following}"))])
    return rows
