"""What an arbitrator can change. Each change is logged with its reason, in the transaction that makes it."""

import asyncio
import json
from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any, NamedTuple

from aiosqlite import Connection

from bot.battles.records import Member
from bot.leagues import finding, fixtures, match_store, matches, running
from bot.leagues.finding import Player
from bot.leagues.match_store import Meeting
from bot.leagues.office import League, change, load_league, roster_rows
from rules.core.campaign import Note, Office, Roster
from rules.core.errors import RefusalError
from rules.core.house import Setting
from rules.core.menus import Prompt
from rules.core.names import find, fold

DRAW = "draw"

_folded_key = cache(fold)


class Ruling(NamedTuple):
    league: League
    text: str
    reason: str
    notes: Sequence[Note] = ()
    """What followed from it."""
    match_id: int | None = None
    """A match whose panel is now behind."""
    battle_id: int | None = None
    """A battle that it ended."""


class Logged(NamedTuple):
    user_id: int
    at: int
    text: str
    reason: str


async def log(member: Member, league: League, most: int, skip: int = 0) -> list[Logged]:
    """The latest first."""
    async with member.storage.read(member.guild_id) as db:
        rows = await db.execute_fetchall(
            "SELECT user_id, at, text, reason FROM corrections WHERE league_id = ?"
            " ORDER BY id DESC LIMIT ? OFFSET ?",
            (league.id, most, skip),
        )
    return [Logged(*row) for row in rows]


async def _logged(db: Connection, member: Member, ruling: Ruling) -> Ruling:
    await finding.log_correction(db, ruling.league, member, ruling.text, ruling.reason)
    return ruling


async def roster_named(db: Connection, league: League, typed: str) -> tuple[int, Roster]:
    """With its owner."""
    rows = {row.id: row for row in (await roster_rows(db, league)).values()}
    row = rows[finding.named(typed, {row.id: row.name for row in rows.values()}, "roster in this league")]
    return row.user_id, league.campaign.roster_type.model_validate_json(row.saved)


async def correct(
    member: Member, league_id: int, roster_name: str, what: str, who: str, value: str, reason: str
) -> Ruling:
    async with finding.arbitrating(member, league_id) as (db, league):
        campaign, (_, roster) = league.campaign, await roster_named(db, league, roster_name)
        kinds = campaign.corrections()
        kind = find(what, [(name, key) for key in kinds for name in (key, kinds[key].label)], "correction")
        if kinds[kind].of_member != bool(who):
            how = "one member of the roster: fill in" if not who else "the whole roster: leave out"
            raise RefusalError(f'"{kinds[kind].label}" is about {how} the member option.')
        member_id = _member_named(campaign.members(roster), who) if who else None

        def work(office: Office[Any]) -> None:
            campaign.correct(office, office.rosters[roster.key], kind, member_id, value)

        _, notes = await change(db, league, work)
        text = " ".join(note.event.text for note in notes) or f"Corrected {roster.name}."
        return await _logged(db, member, Ruling(league, text, reason))


def _member_named(members: Mapping[int, str], typed: str) -> int:
    """Suggestions give ``#`` and an id, since the living can share a name with the dead."""
    by_id = {f"#{key}": key for key in members}
    first_of_each = {name: key for key, name in reversed(list(members.items()))}
    names = {key: name for name, key in first_of_each.items()}
    return by_id[typed] if typed in by_id else finding.named(typed, names, "member of that roster")


async def waiting_on(db: Connection, league: League, typed: str) -> tuple[Roster, Meeting | None, Prompt]:
    """A roster's own prompt, or else that of its match if it or a stand-in is the one asked."""
    user_id, roster = await roster_named(db, league, typed)
    if roster.prompt:
        return roster, None, roster.prompt
    for meeting in await match_store.running(db, league, user_id):
        if meeting.prompt and meeting.side(meeting.prompt.roster).user_id in (user_id, None):
            return roster, meeting, meeting.prompt
    raise RefusalError(f"No question is waiting for {roster.name}.")


async def answer(member: Member, league_id: int, roster_name: str, typed: str, reason: str) -> Ruling:
    async with finding.arbitrating(member, league_id) as (db, league):
        roster, meeting, prompt = await waiting_on(db, league, roster_name)
        picks = _picks(prompt, typed)
        if meeting:
            await matches.give_answer(db, meeting, picks)
            text = f"Match {meeting.id}: {matches.answered(meeting.side(prompt.roster).name, prompt, picks)}"
            return await _logged(db, member, Ruling(league, text, reason, match_id=meeting.id))
        prompt.check(picks)
        _, notes = await change(
            db, league, lambda office: league.campaign.answer(office, office.rosters[roster.key], picks)
        )
        text = matches.answered(roster.name, prompt, picks)
        return await _logged(db, member, Ruling(league, text, reason, notes))


def _picks(prompt: Prompt, typed: str) -> list[str]:
    if not typed or prompt.asks:
        return [typed] if typed else prompt.default()
    if prompt.most and fold(typed) == "none":
        return []
    labels = [(label, key) for key, label in prompt.choices.items()]
    words = [word.strip() for word in typed.split(";")] if prompt.most else [typed]
    return [word if word in prompt.choices else find(word, labels, "choice") for word in words]


async def set_result(member: Member, league_id: int, match_id: int, winner: str, reason: str) -> Ruling:
    async with finding.arbitrating(member, league_id) as (db, league):
        before = await match_store.load(db, match_id, league)
        if before.stage != "done":
            raise RefusalError(f"Match {match_id} is {before.verdict}, so it has no result to change.")
        outcomes = {0: before.sides[0].name, 1: before.sides[1].name, 2: DRAW}
        outcome = finding.named(winner, outcomes, "result of that match")
        await db.execute(
            "UPDATE matches SET winner = nullif(?, 2), revision = revision + 1 WHERE id = ?",
            (outcome, match_id),
        )
        after = await match_store.load(db, match_id, league)
        if after.winner == before.winner:
            raise RefusalError(f"Match {match_id} is already {before.verdict}.")
        await match_store.recount(db, after)
        text = (
            f"Match {match_id}, {before.title}, was {before.verdict} and is now {after.verdict}. "
            "Only the standings change."
        )
        return await _logged(db, member, Ruling(league, text, reason, match_id=match_id))


async def _player_named(db: Connection, league: League, typed: str) -> Player:
    """By the name or the id that the league has, which outlast their leaving the server."""
    players = await finding.players(db, league)
    by_id = {form: each for key, each in players.items() for form in (str(key), f"<@{key}>")}
    names = [(name, each) for each in players.values() for name in (each.name, each.title)]
    return by_id.get(typed) or find(typed, names, "player in this league")


async def remove(member: Member, league_id: int, typed: str, reason: str, *, disband: bool) -> Ruling:
    async with finding.arbitrating(member, league_id) as (db, league):
        player = await _player_named(db, league, typed)
        await running.drop_out(db, league, player)
        await db.execute(
            "UPDATE league_members SET removed = 1 WHERE league_id = ? AND user_id = ?",
            (league.id, player.user_id),
        )
        notes: list[Note] = []
        if disband and (key := player.key):
            _, notes = await change(
                db, league, lambda office: league.campaign.disband(office, office.rosters[key])
            )
        return await _logged(
            db, member, Ruling(league, f"Removed {player.name} from the league.", reason, notes)
        )


async def readmit(member: Member, league_id: int, typed: str, reason: str) -> Ruling:
    async with finding.arbitrating(member, league_id) as (db, league):
        player = await _player_named(db, league, typed)
        if not await db.execute_fetchall(
            "UPDATE league_members SET removed = 0 WHERE league_id = ? AND user_id = ? AND removed"
            " RETURNING 1",
            (league.id, player.user_id),
        ):
            raise RefusalError(f"{player.name} has not been removed.")
        return await _logged(db, member, Ruling(league, f"{player.name} may join the league again.", reason))


async def mark_absent(member: Member, league_id: int, typed: str, reason: str) -> Ruling:
    """For their first fixture that has not begun and that they are not yet missing from."""
    async with finding.arbitrating(member, league_id) as (db, league):
        player = await _player_named(db, league, typed)
        for fixture, other in fixtures.unplayed(await fixtures.of_season(db, league), player.user_id):
            if not fixture.missing(player) and not fixture.missing(other):
                await db.execute(
                    "UPDATE fixtures SET absent_user = ? WHERE id = ?", (player.user_id, fixture.id)
                )
                text = (
                    f"The bot may stand in for {player.title} against {other.title} in round {fixture.round}."
                )
                return await _logged(db, member, Ruling(league, text, reason))
        raise RefusalError(f"{player.name} has no fixture left to miss.")


def settings_like(league: League, search: str) -> list[Setting]:
    """Those with every word in their key, the changed ones first. It blocks."""
    words = [fold(word) for word in search.split()]
    every = league.campaign.settings(league.house).values()
    found = [each for each in every if all(word in _folded_key(each.key) for word in words)]
    return sorted(found, key=lambda each: each.value == each.shipped)


async def set_house_rule(member: Member, league_id: int, typed_key: str, value: str, reason: str) -> Ruling:
    async with finding.arbitrating(member, league_id) as (db, league):
        campaign = league.campaign

        def work() -> tuple[dict[str, str], str]:
            before = campaign.settings(league.house)
            key = (
                typed_key
                if typed_key in before
                else find(typed_key, zip(before, before, strict=True), "setting")
            )
            house = campaign.change_setting(league.house, key, value)
            was, now = before[key].value, campaign.settings(house)[key].value
            if was == now:
                raise RefusalError(f"{key} is already {now}.")
            return house, f"House rule: {key} was {was} and is now {now}."

        house, text = await asyncio.to_thread(work)
        await db.execute("UPDATE leagues SET house = ? WHERE id = ?", (json.dumps(house), league.id))
        return await _logged(db, member, Ruling(league, text, reason))


async def set_role(member: Member, league_id: int, role: tuple[int, str] | None) -> Ruling:
    """Its id and name. The role's own holders cannot pass it on."""
    running.check_manages(member, "choose the arbitrators' role")
    if role and role[0] == member.guild_id:
        raise RefusalError("That role is everyone's. Choose one that only arbitrators hold.")
    async with finding.writing(member, league_id) as (db, league):
        await db.execute("UPDATE leagues SET role_id = ? WHERE id = ?", (role and role[0], league.id))
        text = f"Arbitrators are now those with Manage Server{f' or the role {role[1]}' if role else ''}."
        return await _logged(db, member, Ruling(league, text, "League set-up."))


async def set_up(
    member: Member, league_id: int, name: str, channel: tuple[int, str] | None, free_stand_ins: bool | None
) -> Ruling:
    """Whatever is left out stays as it is."""
    async with finding.arbitrating(member, league_id) as (db, league):
        name = name and await running.free_name(db, name, league.id)
        said = [f"{league.name} is now called {name}."] if name else []
        if channel:
            said.append(f"The league now posts in #{channel[1]}.")
        if free_stand_ins is not None:
            said.append(
                f"The bot stands in {'at any time' if free_stand_ins else 'only for a missing player'}."
            )
        if not said:
            raise RefusalError("Fill in at least one of the options.")
        await db.execute(
            "UPDATE leagues SET name = ?, channel_id = coalesce(?, channel_id),"
            " free_stand_ins = coalesce(?, free_stand_ins) WHERE id = ?",
            (name or league.name, channel and channel[0], free_stand_ins, league.id),
        )
        ruling = Ruling(await load_league(db, league.id), " ".join(said), "League set-up.")
        return await _logged(db, member, ruling)
