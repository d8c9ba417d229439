"""A member's standing orders: the same in every battle they play on a server."""

import asyncio
from typing import Any, NamedTuple

from aiosqlite import Connection

from bot.battles import store
from bot.battles.records import Battle, Member
from rules import games
from rules.core.dice import ScriptedDice
from rules.core.engine import Game, SetOrder, StandingOrder, State
from rules.core.events import Event
from rules.core.names import find


class Setting(NamedTuple):
    game_id: str
    order_id: str
    order: StandingOrder
    choice: str

    @property
    def key(self) -> str:
        return f"{self.game_id}/{self.order_id}"


async def chosen(db: Connection, user_id: int, game: Game[Any]) -> dict[str, str]:
    """What the member has chosen, leaving out whatever the game no longer offers."""
    rows = await db.execute_fetchall(
        "SELECT order_id, choice FROM standing_orders WHERE user_id = ? AND game = ?", (user_id, game.id)
    )
    offered = game.standing_orders()
    return {order: choice for order, choice in rows if order in offered and choice in offered[order].choices}


async def settings(member: Member) -> list[Setting]:
    found = []
    async with member.storage.read(member.guild_id) as db:
        for game in dict.fromkeys(game for game, _ in games.scenarios().values()):
            own = await chosen(db, member.id, game)
            found += [
                Setting(game.id, order_id, order, own.get(order_id, next(iter(order.choices))))
                for order_id, order in game.standing_orders().items()
            ]
    return found


def named(among: list[Setting], name: str) -> Setting:
    names = [(each, setting) for setting in among for each in (setting.key, setting.order.title)]
    return find(name, names, "standing order")


async def change(member: Member, setting: Setting, choice_name: str) -> None:
    """Save a choice for battles to come, and give the order in those that are running."""
    names = [(name, choice) for choice, label in setting.order.choices.items() for name in (choice, label)]
    order = SetOrder(setting.order_id, find(choice_name, names, "choice"))
    async with member.storage.write(member.guild_id) as db:
        await db.execute(
            "INSERT OR REPLACE INTO standing_orders (user_id, game, order_id, choice) VALUES (?, ?, ?, ?)",
            (member.id, setting.game_id, order.order, order.choice),
        )
        for battle_id, _, _ in await store.running(db, member.id):
            battle = await store.load(db, battle_id)
            if battle.game_id == setting.game_id:
                state, events = await asyncio.to_thread(_give, battle, battle.check(member.id), order)
                await store.amend(db, battle, state)
                await store.append(db, battle_id, events)


def _give(battle: Battle, side: int, order: SetOrder) -> tuple[State, list[Event]]:
    return battle.game.apply(battle.state, side, order, ScriptedDice(()))
