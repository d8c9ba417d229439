"""A transcript as a card: everything that was read, and nothing worked out from it."""

from collections import Counter
from collections.abc import Iterable, Mapping

from rules.core.campaign import Card, Section
from rules.core.names import counted
from rules.core.transcripts import MODERN, Entrant, Transcript

_ROLLED = ("ws", "bs", "i", "ld", "cl", "wil", "int")


def tallied(names: Iterable[str]) -> str:
    return ", ".join(name + f" ×{copies}" * (copies > 1) for name, copies in Counter(names).items())


def title_of(entrant: Entrant) -> str:
    who = ", ".join(filter(None, [entrant.name, entrant.type])) or "A fighter"
    return f"{who} ({entrant.status})" if entrant.status else who


def _figure(key: str, figure: int, modern: bool) -> str:
    if not modern:
        return str(figure)
    return f'{figure}"' if key == "m" else f"{figure}{'+' * (key in _ROLLED)}" if figure else "-"


def _section(entrant: Entrant, modern: bool) -> Section:
    figures = [
        entrant.title,
        f"cost {entrant.cost}" * (entrant.cost is not None),
        f"{entrant.xp} XP" * (entrant.xp is not None),
        counted(entrant.advances, "advance") * bool(entrant.advances),
        counted(entrant.kills, "kill") * bool(entrant.kills),
    ]
    facts = {
        "Gear": tallied(entrant.gear),
        "Skills": tallied(entrant.skills),
        "Injuries": tallied(entrant.injuries),
        "Notes": entrant.notes,
    }
    lines = [" · ".join(filter(None, figures)), *(f"{what}: {text}" for what, text in facts.items() if text)]
    profile = {MODERN[key]: _figure(key, figure, modern) for key, figure in entrant.profile.items()}
    return Section(title_of(entrant), tuple(filter(None, lines)), profile=profile)


def card_of(transcript: Transcript, unknown: Mapping[str, Iterable[str]]) -> Card:
    """Its first line sums the gang up. The dead and former members come after the rest."""
    fighters = sorted(transcript.fighters, key=lambda each: each.gone)
    gone = sum(each.gone for each in fighters)
    summary = [
        transcript.house,
        f"{transcript.game} Necromunda" * bool(transcript.game),
        counted(len(fighters) - gone, "fighter") + f" and {gone} dead or former" * bool(gone),
        f"rating {transcript.rating}" * (transcript.rating is not None),
        f"{transcript.credits} credits" * (transcript.credits is not None),
        f"reputation {transcript.reputation}" * (transcript.reputation is not None),
    ]
    facts = {"Territory": tallied(transcript.territories), "Stash": tallied(transcript.stash)}
    strange = {what: ", ".join(dict.fromkeys(names)) for what, names in unknown.items()}
    first = {
        "Lines that I could not read": transcript.unread,
        "Not known here, and kept by name": [f"{what}: {text}" for what, text in strange.items() if text],
    }
    rest = [f"{what}: {text}" for what, text in {**facts, **transcript.facts}.items() if text]
    sections = [
        *(Section(title, tuple(lines)) for title, lines in first.items() if lines),
        *(_section(each, transcript.game == "modern") for each in fighters),
        *([Section("The gang", tuple(rest))] if rest else []),
    ]
    return Card(
        transcript.name or "A gang with no name", (" · ".join(filter(None, summary)),), tuple(sections)
    )
