"""Every shape of prompt, answered through Discord."""

import pytest

from bot.ui.battle import controls
from bot.ui.battle.screen import Address, Screen
from bot.ui.roster.prompts import picks_of, prompt_rows, turned_to
from rules.core.menus import Prompt
from tests.support.battle_ui import Phone, labels
from tests.support.gang_ui import selects

HERE = Address("asked", 1, 2, "mine")


@pytest.fixture
def ask(server, monkeypatch):
    async def ask(**fields):
        """Ann's phone with the prompt on it, and a list that gathers her answers."""
        prompt, answers = Prompt(roster="", rule="", text="Which?", **fields), []

        async def hear(press):
            if (page := turned_to(press)) is None:
                answers.append(picks_of(press))
            else:
                await controls.show(press.interaction, Screen("Which?", prompt_rows(prompt, HERE, page)))

        monkeypatch.setitem(controls._handlers, HERE.verb, (hear, "in place"))
        channel = server.env.bot.get_partial_messageable(server.channel.id)
        await controls.send(channel, Screen("Which?", prompt_rows(prompt, HERE)))
        return Phone(server.ann, server.channel), answers

    return ask


async def choose(phone, menu, *places):
    await phone.member.select(
        phone.public()[-1], [menu.options[place].value for place in places], custom_id=menu.custom_id
    )


async def test_a_few_short_choices_are_buttons(ask):
    ann, answers = await ask(choices={"a:1": "Keep", "b": "Sell"})
    await ann.press("Keep", ann.public()[-1])
    assert answers == [["a:1"]]


async def test_each_of_a_long_list_can_be_picked(ask):
    ann, answers = await ask(choices={f"k {number}": f"Choice {number}" for number in range(80)})
    for _ in range(2):
        for menu in selects(ann.public()[-1]):
            await choose(ann, menu, 0)
            await choose(ann, menu, -1)
        await ann.press("More…", ann.public()[-1])
    assert answers == [[f"k {number}"] for number in (0, 24, 25, 49, 50, 74, 75, 79)]


async def test_several_are_picked_accepted_as_shown_or_declined(ask):
    ann, answers = await ask(choices={"a": "Kane", "b": "Vex", "c": "Dunn"}, most=2, usual=["a", "c"])
    (menu,) = selects(message := ann.public()[-1])
    assert (menu.max_values, [option.default for option in menu.options]) == (2, [True, False, True])
    await choose(ann, menu, 0, 1)
    for label in labels(message):
        await ann.press(label, message)
    assert answers == [["a", "b"], ["a", "c"], []]


async def test_a_typed_answer_may_be_blank(ask):
    ann, answers = await ask(asks="Wounding hits")
    for typed in ("Kane 2", ""):
        await ann.member.submit_modal(await ann.press("Wounding hits", ann.public()[-1]), {"text": typed})
    assert answers == [["Kane 2"], [""]]
