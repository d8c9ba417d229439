"""Text that is safe to send, and short enough."""

import re
from collections.abc import Iterable

MESSAGE_LIMIT = 2000

_MARKUP = re.compile(
    r"""
    [\\*_~|`\[<]                    # emphasis, spoilers, code, masked links, mentions and timestamps
    | :(?=[\w+-]+:)                 # emoji codes
    """,
    re.VERBOSE,
)
_LINE_MARKUP = re.compile(r"^([^\S\n]*)(?:(?=[#>]|[-+]\s|-#)|(\d+)(?=[.)]\s))", re.MULTILINE)
# Discord finds pings, addresses and invites whatever is escaped, so a zero-width space splits them.
_LIVE = re.compile(r"@|:(?=//)|\b(?:www|discord(?:app)?)(?=\.\w)", re.IGNORECASE)
_DIRECTION_CONTROLS = re.compile("[\u202a-\u202e\u2066-\u2069]")


def plain(text: str) -> str:
    """Text that Discord shows as written, wherever it renders markdown. Labels and menus need no escaping."""
    text = _MARKUP.sub(r"\\\g<0>", _DIRECTION_CONTROLS.sub("", text))
    return _LIVE.sub("\\g<0>\u200b", _LINE_MARKUP.sub(r"\1\2\\", text))


def clip(text: str, limit: int) -> str:
    """At most ``limit`` characters, ending in an ellipsis if any were cut."""
    return text if len(text) <= limit else _head(text, limit - 1).rstrip() + "…"


def pages(lines: Iterable[str], limit: int = MESSAGE_LIMIT) -> list[str]:
    """The lines on as few pages as hold them, in order. Only a line longer than a page is broken."""
    filled: list[str] = []
    for line in lines:
        if filled and len(filled[-1]) + 1 + len(line) <= limit:
            filled[-1] += f"\n{line}"
            continue
        while len(line) > limit:
            head = line[: line.rfind(" ", 0, limit) + 1] or _head(line, limit) or line[:limit]
            filled.append(head)
            line = line[len(head) :]
        filled.append(line)
    return [page for page in filled if page.strip()]


def _head(text: str, length: int) -> str:
    """The start of the text, never parting a backslash from the character it escapes."""
    head = text[:length]
    return head[:-1] if (len(head) - len(head.rstrip("\\"))) % 2 else head
