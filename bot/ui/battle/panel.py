"""A battle's public messages: its announcement, its panel and its end. They show only an onlooker's view."""

from collections.abc import Sequence

from discord import ButtonStyle

from bot.battles.endings import CALLED_OFF
from bot.battles.records import Battle, Entry
from bot.post.notices import Notice
from bot.render import draw_scene
from bot.ui.battle import coach, report
from bot.ui.battle.screen import MOST_BUTTONS, Address, Button, Choice, Menu, Row, Screen
from bot.ui.text import MESSAGE_LIMIT, clip, plain
from rules.core.dice import seed_hash
from rules.core.engine import Option, State
from rules.players import CAPTAINS, group_orders

LET_THE_BOT_PLAY = "Let the bot play my turn"
FIRST_TURNS = 2
REPORT_ROOM = 900
"""Characters of the turn so far above the map: about half a phone's screen."""
LONGEST_BUTTON = 34
"""A phone cuts off a longer label."""
_NO_NOTICE = Notice()
_CALLS = {
    "turn": "your turn in battle {}.",
    "reminder": "battle {} is still waiting for you.",
    "warning": "your time in battle {} is nearly up.",
}


def short(text: str) -> str:
    """A game's words, safe and short enough that several fit one message."""
    return clip(plain(text), 250)


def holder(battle: Battle, side: int) -> str:
    seat = battle.seats[side]
    return f"<@{seat.user_id}>" if seat.user_id else f"the bot ({seat.bot})"


def title(battle: Battle) -> str:
    return f"Battle {battle.id}: {battle.scenario.name}"


def announcement(battle: Battle) -> Screen:
    sides = [
        f"{short(role)}: {short(battle.state.names[side])}, played by {holder(battle, side)}"
        for side, role in enumerate(battle.scenario.roles)
    ]
    promise = f"-# The dice seed is shown at the end. Its SHA-256 is `{seed_hash(battle.seed)}`"
    return Screen("\n".join([f"**{short(title(battle))}**", *sides, promise]))


def panel(
    battle: Battle, so_far: Sequence[Entry], marks: Sequence[Entry], notice: Notice = _NO_NOTICE
) -> Screen:
    """``so_far`` is the turn's report until now, and ``marks`` is what the map shows of moves and shots."""
    game, seen = battle.game, battle.game.view(battle.state, None)
    events = [entry.event for entry in marks if not entry.undone]
    picture = draw_scene(game.scene(battle.state, events))
    tallies = [f"{short(seen.names[side])}: {short(game.tally(seen, side))}" for side in (0, 1)]
    here = Address("", battle.id, battle.revision)
    reading = [Button("Log", here.to("log")), Button(f"{game.noun.capitalize()}s", here.to("card"))]
    if seen.result:
        seed = f"-# {short(title(battle))}. The dice seed was `{battle.seed}`"
        text = "\n".join(
            [f"Battle over. {_verdict(battle, seen)}", *tallies, *filter(None, [coach.on_panel(seen)]), seed]
        )
        return Screen(text, [reading], picture, f"The map at the end of battle {battle.id}")
    status = "\n".join(
        [f"**{short(game.headline(seen))}**", *tallies, *_prompts(battle, seen), *_clock(notice)]
    )
    call = _call(battle, notice)
    story = report.latest(so_far, min(REPORT_ROOM, MESSAGE_LIMIT - len(call) - len(status) - 4))
    if story:
        reading.insert(0, report.why_button(battle.id, so_far))
    rows: list[Row] = [
        *_playing(battle, seen, here),
        [Button(LET_THE_BOT_PLAY, here.to("auto")), Button("Undo", here.to("undo"))],
        [*reading, Button("Standing orders", here.to("orders")), Button("Concede", here.to("concede"))],
        _undo_request(battle, here),
    ]
    return Screen(
        "\n\n".join(filter(None, (call, story, status))), rows, picture, f"The map. {game.headline(seen)}"
    )


def _call(battle: Battle, notice: Notice) -> str:
    """It comes first, because a phone's notification shows only the start of a message."""
    if not notice.call or battle.to_act is None:
        return ""
    call = f"{holder(battle, battle.to_act)}, {_CALLS[notice.call].format(battle.id)}"
    return f"{call} Since you last acted: {short(notice.news)}" if notice.news else call


def _clock(notice: Notice) -> list[str]:
    lines = [f"-# They are away until <t:{notice.away_until}:f>."] if notice.away_until else []
    if notice.deadline:
        penalty = "the battle is forfeited" if notice.forfeits else "the bot plays the turn"
        lines.append(f"⏳ Due <t:{notice.deadline}:R>, or {penalty}.")
    return lines


def _verdict(battle: Battle, seen: State) -> str:
    assert seen.result
    winner = seen.result.winner
    who = "A draw." if winner is None else f"Victory for {holder(battle, winner)}."
    if seen.result.rule == CALLED_OFF:
        who = "No result."
    return f"**{who}**\n{clip(plain(seen.result.text), 600)}"


def _prompts(battle: Battle, seen: State) -> list[str]:
    side = battle.to_act
    assert side is not None
    prompts = [f"-# Battle {battle.id}. Aim: {short(battle.scenario.aims[side])}"]
    if seen.question:
        prompts.append(f"{holder(battle, side)}: **{short(seen.question.prompt)}**")
    elif not seen.turn:
        prompts.append(f"{holder(battle, side)} to set up. Use **Play by hand** to put anyone elsewhere.")
    else:
        prompts.append(f"{holder(battle, side)} to play.")
        if lesson := coach.on_panel(seen):
            prompts.append(f"\n{lesson}")
        elif seen.turn <= FIRST_TURNS and (captain := CAPTAINS.get(seen.game)):
            prompts.append(f"-# {captain.hint}")
    if (asker := battle.undo_asked_by) is not None:
        judges = (
            "An arbitrator"
            if battle.seats[1 - asker].bot
            else f"{holder(battle, 1 - asker)} or an arbitrator"
        )
        prompts.append(f"{holder(battle, asker)} asks for an undo. {judges} may allow it.")
    return prompts


def _playing(battle: Battle, seen: State, here: Address) -> list[Row]:
    by_hand = Button("Play by hand", here.to("menu"), ButtonStyle.primary)
    if battle.state.question:
        # An onlooker may not know even the choices.
        return [answer_row(battle, here)] if seen.question else [[by_hand]]
    # The last option hands play over. The steps before it belong to playing by hand.
    finish = option_buttons(battle.game.options(battle.state)[-1:], here)
    return [group_row(battle, here), [by_hand, *finish]]


def option_buttons(options: Sequence[Option], here: Address, model: str = "") -> list[Button]:
    return [Button(option.label, here.to("side", f"{option.action.key}:{model}")) for option in options]


def option_row(options: Sequence[Option], here: Address, model: str = "") -> Row:
    """The whole side's options. ``model`` is the one that the private menu was showing."""
    if len(options) <= MOST_BUTTONS and all(len(option.label) <= LONGEST_BUTTON for option in options):
        return option_buttons(options, here, model)
    choices = [Choice(option.label, option.action.key, option.detail) for option in options]
    return Menu("Choose…", here.to("side", f":{model}"), choices)


def answer_row(battle: Battle, here: Address, model: str = "") -> Row:
    """Lit up, since nothing else can be played until the question is answered."""
    row = option_row(battle.game.options(battle.state), here, model)
    return row if isinstance(row, Menu) else [each._replace(style=ButtonStyle.primary) for each in row]


def group_row(battle: Battle, here: Address) -> Row:
    orders = group_orders(battle.game, battle.state)
    if len(orders) <= MOST_BUTTONS:
        return [Button(order.label, here.to("group", order.id), ButtonStyle.success) for order in orders]
    return Menu(
        "Group order…", here.to("group"), [Choice(each.label, each.id, each.detail) for each in orders]
    )


def _undo_request(battle: Battle, here: Address) -> Row:
    asker = battle.undo_asked_by
    if asker is None:
        return []
    return [
        Button("Allow the undo", here.to("undo-allow", asker), ButtonStyle.success),
        Button("No undo", here.to("undo-refuse", asker), ButtonStyle.danger),
    ]
