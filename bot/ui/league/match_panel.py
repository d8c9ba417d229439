"""The one public message that shows where a match stands, and takes its next step."""

from discord import ButtonStyle

from bot.leagues.match_panels import Showing
from bot.leagues.match_store import Meeting, Side
from bot.ui.battle.controls import NOTE_LIMIT
from bot.ui.battle.screen import Address, Button, Row, Screen
from bot.ui.roster.prompts import prompt_rows, roster_button
from bot.ui.text import clip, pages, plain
from rules import games

BOARD = "Play on the board"
REPORT = "Report a table game"
LONGEST_NAME_ON_BUTTON = 22
ABOVE_THE_BOX = 1500
"""Characters that a message can spare for the start of a very long question."""


def deployment_button(league_id: int) -> Button:
    return Button("My deployment", Address("league-deploy", league_id))


def next_round_button(league_id: int) -> Button:
    return Button("Play the next round", Address("league-round", league_id), ButtonStyle.success)


def panel(showing: Showing, page: int = 0) -> Screen:
    meeting = showing.meeting
    if meeting.over:
        return _result(showing)
    here = Address("", meeting.id, meeting.revision)
    lines, note = [_heading(meeting), *_sides(meeting), ""], ""
    rows: list[Row] = []
    if prompt := meeting.prompt:
        asked = meeting.side(prompt.roster)
        note = plain(prompt.text)
        lines += [f"{_holder(asked) if asked.user_id else 'An arbitrator'} to answer:"]
        if len(note) > NOTE_LIMIT:
            start, *rest = pages(note.split("\n"), ABOVE_THE_BOX)
            lines, note = [*lines, start], "\n".join(rest)
        rows = prompt_rows(prompt, here.to("match-answer"), page)
    if meeting.stage == "ready":
        lines.append("Ready. Play it here on the board, or play it at a table and then report it.")
        board = Button(BOARD, here.to("match-board"), ButtonStyle.success)
        report = Button(REPORT, here.to("match-report"), ButtonStyle.primary)
        rows = [[board, report], [deployment_button(meeting.league.id)]]
        if meeting.scenario in meeting.league.campaign.table_scenarios:
            lines[-1], rows = (
                "Ready. Play it at a table, the first fleet attacking, and then report it.",
                [[report]],
            )
    elif meeting.stage == "report":
        rows.append(
            [Button("Start again", here.to("match-report")), Button("Drop the report", here.to("match-drop"))]
        )
    elif meeting.stage == "board":
        lines.append(f"It is being played as battle {meeting.battle_id} in <#{showing.battle_channel_id}>.")
    return Screen("\n".join(lines), rows, note=note)


def _holder(side: Side) -> str:
    return f"<@{side.player_id}>" if side.player_id else "the bot"


def _heading(meeting: Meeting) -> str:
    scenario = f": {plain(meeting.scenario_name)}" if meeting.scenario else ""
    return f"**Match {meeting.id}{scenario}**{'' if meeting.scores else ' (a friendly)'}"


def _sides(meeting: Meeting) -> list[str]:
    """Who takes which role is settled only once the match is ready."""
    played = games.game(meeting.league.game).scenarios().get(meeting.scenario)
    sides = [meeting.side(key) for key in meeting.open().rosters]
    lines = [f"{plain(side.name)} ({_holder(side)})" for side in sides]
    if played is None or meeting.stage == "before":
        return [" v ".join(lines)]
    return [f"{plain(role)}: {line}" for role, line in zip(played.roles, lines, strict=True)]


def _result(showing: Showing) -> Screen:
    """After a board battle this may be the last message in its channel, so it begins as the battle's does."""
    meeting = showing.meeting
    opening = "Battle over. " if meeting.battle_id else ""
    verdict = "is void" if meeting.stage == "void" else f"was {plain(meeting.verdict)}"
    about = [meeting.scenario_name, meeting.title, "" if meeting.scores else "a friendly"]
    lines = [f"{opening}**Match {meeting.id} {verdict}.**", f"-# {plain(' · '.join(filter(None, about)))}"]
    buttons = []
    for side in meeting.sides:
        if side.roster_id and side.player_id:
            waiting = side.key in showing.prompted
            label = f"{clip(side.name, LONGEST_NAME_ON_BUTTON)}: {'choose' if waiting else 'menu'}"
            buttons.append(roster_button(side.roster_id, label))
            if waiting:
                lines.append(f"{_holder(side)}, {plain(side.name)} go on with the button below.")
    if meeting.league.solo_id:
        buttons.append(next_round_button(meeting.league.id))
    return Screen("\n".join(lines), [buttons])
