"""What a player has brought: one of our own exports, another tool's, or a list. All of it blocks."""

import json
from collections.abc import Iterable, Mapping
from typing import Any

from rules.campaigns import campaigns
from rules.core import pasted, yaktribe
from rules.core.campaign import LONGEST_NAME, Campaign, Card, Office, Roster
from rules.core.data import Frozen
from rules.core.dice import SeededDice
from rules.core.errors import RefusalError
from rules.core.transcript_cards import card_of, title_of
from rules.core.transcripts import Customs, Transcript
from rules.core.yaktribe import NoRosterError

_PADDING = b"\xef\xbb\xbf\xff\xfe\x00 \t\r\n"
"""Byte order marks and spaces, which come before the character that tells JSON from XML."""


class Arrival(Frozen):
    game: str = ""
    export: str = ""
    """Our own JSON. With none, there is a transcript."""
    transcript: Transcript | None = None
    behind: tuple[int, ...] = ()
    """The places in the transcript of those who do not come along."""
    typed: str = ""
    """A pasted list, so that it can be edited."""
    remark: str = ""
    """Why a list was not taken as a new roster."""

    def make(self, campaign: Campaign[Roster, Any], office: Office[Any], key: str) -> Roster:
        if self.transcript is None:
            return campaign.restore(office, self.export)
        if campaign.customs is None:
            raise RefusalError("This league takes only an export of its own game, or a new roster's list.")
        return campaign.customs.adopt(office, key, self.transcript.leaving(self.behind))

    def read(self) -> tuple[Card, list[str]]:
        """Its card, and a line for each member."""
        if self.transcript:
            transcript = self.transcript.leaving(self.behind)
            fighters = sorted(transcript.fighters, key=lambda each: each.gone)
            return card_of(transcript, _unknown(transcript, self.game)), list(map(title_of, fighters))
        campaign = campaigns()[self.game]
        card = campaign.card(campaign.restore(Office({}, SeededDice("")), self.export), {})
        return card, [section.title for section in card.sections if section.member is not None]

    def called(self, name: str, house: str) -> "Arrival":
        """With whichever of those the player gave in place of its own."""
        if self.transcript is None:
            if name or house:
                raise RefusalError("An export has its own name and faction. Leave those options out.")
            return self
        given = {"name": name.strip()[:LONGEST_NAME], "house": house.strip()}
        changes = {key: yaktribe.word(text, f"The {key}") for key, text in given.items() if text}
        return self.model_copy(update={"transcript": self.transcript.model_copy(update=changes)})


def _customs() -> dict[str, Customs[Any]]:
    return {game: each.customs for game, each in campaigns().items() if each.customs}


def _unknown(transcript: Transcript, game: str) -> Mapping[str, Iterable[str]]:
    """With no game to go by, in the one that knows most of it."""
    found = [each.unknown(transcript) for key, each in _customs().items() if game in ("", key)]
    return min(found, key=lambda each: sum(len(list(names)) for names in each.values()), default={})


def read_file(data: bytes, filename: str = "") -> Arrival | str:
    """Text is given back, for ``read_list``."""
    first = data.lstrip(_PADDING)[:1]
    if not first:
        raise RefusalError("That file is empty.")
    if first == b"<":
        loaded = yaktribe.load_xml(data)
    elif first == b"{" or filename.lower().endswith(".json"):
        loaded = yaktribe.load_json(data)
    else:
        try:
            return data.decode("utf-8-sig")
        except UnicodeDecodeError as error:
            raise yaktribe.not_utf8(error) from None
    parts = loaded.values() if isinstance(loaded, dict) else ()
    if any(isinstance(part, dict) and "format" in part for part in parts) and "game" in loaded:
        if not isinstance(loaded["game"], str) or loaded["game"] not in campaigns():
            raise NoRosterError("It is for a game that I do not run.")
        arrival = Arrival(game=loaded["game"], export=json.dumps(loaded))
        arrival.read()
        return arrival
    transcript = yaktribe.read_export(loaded)
    return Arrival(game=transcript.game, transcript=transcript)


def read_list(text: str) -> Arrival:
    transcript = pasted.read_text(text, [name for each in _customs().values() for name in each.types()])
    return Arrival(game=transcript.game, transcript=transcript)
