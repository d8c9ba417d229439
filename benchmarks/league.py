"""Times a roster card, the standings and autocomplete in a league of 40 gangs, after 100 and 1,000 battles.

Run it with ``python -m benchmarks.league``. The battles are table games played through the campaign's rules,
so the gangs grow and gather history as real ones do. Each time is the median over the 40 players, from a
command to its last answer, simcord's own work included. It fails if one is too slow, or more than doubles.
"""

import asyncio
import logging
import random
import statistics
import sys
import tempfile
import time
from collections.abc import Awaitable, Callable
from functools import partial
from itertools import product
from pathlib import Path
from typing import Any
from unittest.mock import patch

import simcord

from bot.app import create_bot
from bot.leagues import finding, match_store, office
from bot.leagues.match_store import Side
from rules.core.campaign import Campaign, Match, Office, Roster
from tests.support.battle_ui import member_of
from tests.support.discord import Server, make_server

GANGS = 40
BATTLES = (100, 1000)
LIMIT_MS = 50
MOST_GROWTH = 2

whim = random.Random(0)


def settle(campaign: Campaign[Any, Any], opened: Office[Any]) -> None:
    while waiting := [each for each in opened.rosters.values() if each.prompt]:
        campaign.answer(opened, waiting[0], waiting[0].prompt.default())


def found(campaign: Campaign[Any, Any], key: str, opened: Office[Any]) -> None:
    house = whim.choice([each for each in campaign.factions() if each != "spyrer"])
    gang = campaign.draft(opened, key, f"Gang {key}", house, ready_made=True)
    campaign.menu(opened, gang).at(["found"]).do("")
    settle(campaign, opened)


def fight(campaign: Campaign[Any, Any], opened: Office[Any], first: Roster, second: Roster) -> Match:
    """A random winner, and one fighter of each side out of action."""
    match: Match = campaign.open_match(opened, first, second)
    while match.stage != "done":
        if (prompt := match.prompt) is None:
            campaign.begin_report(opened, match, first.key)
        elif prompt.asks or "confirm" in prompt.choices:
            campaign.answer_match(opened, match, prompt.default())
        elif "took part" in prompt.text:
            campaign.answer_match(opened, match, list(prompt.choices))
        else:
            picks = [] if "down" in prompt.text and prompt.most else [whim.choice(list(prompt.choices))]
            campaign.answer_match(opened, match, picks)
    settle(campaign, opened)
    return match


async def play_round(server: Server, players: list[simcord.MemberActor]) -> int:
    """Whoever has no gang that can fight founds one, and then everyone plays. Returns how many battles."""
    async with finding.writing(member_of(server, server.ann), 1) as (db, league):
        campaign = league.campaign

        def retire(opened: Office[Any]) -> None:
            for gang in [each for each in opened.rosters.values() if not each.regulars]:
                campaign.disband(opened, gang)

        await office.change(db, league, retire)
        known = await finding.players(db, league)
        for player in players:
            if player.id not in known or not known[player.id].playing:
                await finding.join(db, league, player.id, player.user.name)
                await office.change(
                    db, league, partial(found, campaign, f"{whim.getrandbits(32):x}"), player.id
                )
        rows = list((await office.roster_rows(db, league)).values())
        whim.shuffle(rows)
        pairs = list(zip(rows[::2], rows[1::2], strict=True))

        def work(opened: Office[Any]) -> list[Match]:
            return [fight(campaign, opened, *(opened.rosters[row.key] for row in pair)) for pair in pairs]

        matches, _ = await office.change(db, league, work)
        for pair, match in zip(pairs, matches, strict=True):
            sides = [Side(row.user_id, row.id, row.key, row.name) for row in pair]
            await match_store.save(db, await match_store.create(db, league, sides, match, scores=True), match)
    return len(matches)


ASKS: dict[str, Callable[[simcord.MemberActor, simcord.ChannelHandle], Awaitable[Any]]] = {
    "roster card": lambda who, where: who.slash(where, "gang show"),
    "standings": lambda who, where: who.slash(where, "league standings"),
    "autocomplete, gangs": lambda who, where: who.autocomplete(where, "gang show", "gang", "gang"),
    "autocomplete, matches": lambda who, where: who.autocomplete(where, "league match", "match", "draw"),
    "autocomplete, settings": lambda who, where: who.autocomplete(
        where, "arbitrator house-rule", "setting", "lasgun cost"
    ),
}


async def league_after(env: simcord.Env, battles: int) -> tuple[Server, list[simcord.MemberActor]]:
    server = make_server(env)
    players = [server.join(f"player{number}") for number in range(GANGS)]
    await server.arbitrator.slash(server.channel, "league create", name="Benchmark")
    while battles > 0:
        battles -= await play_round(server, players)
    return server, players


async def timed(name: str, player: simcord.MemberActor, channel: simcord.ChannelHandle) -> float:
    started = time.perf_counter()
    answer = await ASKS[name](player, channel)
    elapsed = 1000 * (time.perf_counter() - started)
    assert answer if isinstance(answer, list) else "Gang " in answer.response.content, name
    return elapsed


async def main() -> int:
    logging.disable(logging.WARNING)
    # Otherwise simcord idles for 50 ms after most interactions.
    simcord.Env._settle_internal.__kwdefaults__["idle"] = 0.001
    times: dict[str, tuple[list[float], list[float]]] = {name: ([], []) for name in ASKS}
    seeds = patch.object(office, "new_seed", lambda: str(whim.random()))
    with tempfile.TemporaryDirectory() as folder, seeds:
        bot = create_bot(Path(folder))
        try:
            async with simcord.run(bot, settle_timeout=60) as env:
                leagues = [await league_after(env, battles) for battles in BATTLES]
                # The two leagues take turns, so that a busy machine slows both alike.
                for name, number, size in product(ASKS, range(GANGS), (0, 1)):
                    server, players = leagues[size]
                    times[name][size].append(await timed(name, players[number], server.channel))
        finally:
            await bot.close()
    early, late = ({name: statistics.median(times[name][size]) for name in ASKS} for size in (0, 1))
    for name in early:
        print(
            f"{name}: {early[name]:.1f} ms after {BATTLES[0]} battles, "
            f"{late[name]:.1f} ms after {BATTLES[1]:,} "
            f"({late[name] / early[name]:.2f} times; limits {LIMIT_MS} ms and {MOST_GROWTH} times)"
        )
    return 0 if all(late[name] < min(LIMIT_MS, MOST_GROWTH * early[name]) for name in early) else 1


if __name__ == "__main__":
    sys.exit(asyncio.run(main()))
