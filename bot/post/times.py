"""Time zones, hours, days and lengths of time, as people type them. Instants are seconds since 1970."""

import calendar
import re
import unicodedata
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta, timezone, tzinfo
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from rules.core.errors import RefusalError
from rules.core.names import LONGEST_NAME, counted, find, fold

MINUTE, HOUR, DAY = 60, 3600, 86400

_NICKNAMES = {
    "Europe/London": "BST, UK, Britain, England, Scotland, Wales",
    "Europe/Berlin": "CET, CEST, Central European, Germany",
    "Europe/Athens": "EET, EEST",
    "America/New_York": "ET, EST, EDT, Eastern",
    "America/Chicago": "CT, CST, CDT, Central",
    "America/Denver": "MT, MST, MDT, Mountain",
    "America/Los_Angeles": "PT, PST, PDT, Pacific",
    "Australia/Sydney": "AEST, AEDT",
    "Australia/Adelaide": "ACST, ACDT",
    "Australia/Perth": "AWST",
    "Pacific/Auckland": "NZ, NZST, NZDT, New Zealand",
    "Asia/Tokyo": "JST, Japan",
    "Asia/Kolkata": "India",
}
"""People say EST all year, so an abbreviation means the place, with its summer time."""
_REGIONS = ("Africa", "America", "Asia", "Atlantic", "Australia", "Europe", "Indian", "Pacific")
_OFFSET = re.compile(r"(?:utc|gmt)? ?([+-]) ?(\d\d?)(?::?([0-5]\d))?")
_CLOCK = re.compile(r"(\d\d?)(?:[:.h]?([0-5]\d))? ?(?:([ap])\.?m?\.?|h)?")
_LENGTH = re.compile(r"(\d{1,4}(?:[.,]\d\d?)?) ?(?:(hours?|hrs?|h|days?|d|weeks?|wks?|w)(?:,? and |,? )?|$)")
_HOURS_IN = {"h": 1, "d": 24, "w": 168}
_MONTHS = "january february march april may june july august september october november december"
_WEEKDAYS = "monday tuesday wednesday thursday friday saturday sunday"


def _tidy(typed: str) -> str:
    text = unicodedata.normalize("NFKC", typed[:LONGEST_NAME]).casefold()
    return " ".join(re.sub("[\u2010-\u2015\u2212]", "-", text).split())


def means_off(typed: str) -> bool:
    return fold(typed) in ("off", "none", "no", "never", "0")


@cache
def places() -> list[str]:
    """It reads the system's whole database, so the first call blocks."""
    return sorted(name for name in available_timezones() if name.partition("/")[0] in _REGIONS)


def read_zone(typed: str) -> str:
    """A name for ``zone_named``."""
    text = _tidy(typed)
    if text in ("utc", "gmt", "z"):
        return "UTC"
    if offset := _OFFSET.fullmatch(text):
        if int(offset[2]) > 14:
            raise RefusalError("No time zone is more than 14 hours from UTC.")
        return f"UTC{offset[1]}{int(offset[2]):02}:{offset[3] or '00'}"
    cities = {zone.rpartition("/")[2]: zone for zone in places()}
    names = [(zone, zone) for zone in places()] + list(cities.items())
    names += [(name, zone) for zone in places() for name in _NICKNAMES.get(zone, "").split(", ") if name]
    try:
        return find(re.sub(r"( standard| daylight)? time$", "", text), names, "time zone")
    except RefusalError as refusal:
        raise RefusalError(f"{refusal} Type a big city that keeps your time, or an offset: UTC+2.") from None


def zone_named(name: str) -> tzinfo:
    if offset := _OFFSET.fullmatch(name.lower()):
        return timezone(timedelta(hours=int(offset[2]), minutes=int(offset[3])) * int(f"{offset[1]}1"))
    return UTC if name in ("", "UTC") else ZoneInfo(name)


def instant(day: date, minutes: int, zone: tzinfo) -> int:
    """When the zone's clocks show that time of that day."""
    return int(datetime.combine(day, time(*divmod(minutes, 60)), zone).timestamp())


def read_hours_of_day(typed: str) -> tuple[int, int]:
    """From and until, in minutes after midnight."""
    text = _tidy(typed).replace("midnight", "0").replace("noon", "12").replace("midday", "12")
    ends = re.split(r" ?(?:-|\bto\b|\buntil\b|\btill?\b|\band\b) ?", re.sub(r"^(from|between) ", "", text))
    minutes = []
    for clock in filter(None, map(_CLOCK.fullmatch, ends)):
        hour, minute, half = int(clock[1]), int(clock[2] or 0), clock[3]
        if hour <= (12 if half else 24):
            minutes.append((hour % 12 + 12 * (half == "p") if half else hour % 24) * 60 + minute)
    if len(ends) != 2 or len(minutes) != 2:
        raise RefusalError(f'I cannot read "{typed}" as hours. Type 22:00-08:00, or 10pm to 8am, or off.')
    return minutes[0], minutes[1]


def _hours(text: str) -> float | None:
    text = re.sub(r"^(every|each|for|in) ", "", text).replace("daily", "day").replace("weekly", "week")
    text = re.sub(r"^(an? |one )?(?=hour|day|week)", "1 ", text)
    parts = list(_LENGTH.finditer(text))
    if not parts or "".join(part[0] for part in parts) != text:
        return None
    return sum(float(part[1].replace(",", ".")) * _HOURS_IN[(part[2] or "h")[0]] for part in parts)


def read_length(typed: str, what: str, most: int) -> int:
    """In whole hours. A bare number is hours."""
    hours = _hours(_tidy(typed))
    if hours is None or not 1 <= hours <= most or hours % 1:
        raise RefusalError(
            f'"{typed}" will not do as {what}. Type whole hours or days, such as 12 hours or 2 days, '
            f"up to {length(most)}; or off."
        )
    return int(hours)


def length(hours: int) -> str:
    return counted(hours, "hour") if hours % 24 or hours == 24 else counted(hours // 24, "day")


def read_day(typed: str, first: date) -> date:
    """With no year, the next such day from ``first`` on. A length of time begins with ``first``."""
    text = re.sub(r"(?<=\d)(st|nd|rd|th)\b|\b(the|of|on|until|next)\b", "", _tidy(typed)).strip()
    if not text.isdigit() and (hours := _hours(text)) and not hours % 24:
        return first + timedelta(hours=hours) - timedelta(days=not text.startswith("in "))
    words, numbers = re.findall(r"[^\W\d]+", text), [int(each) for each in re.findall(r"\d{1,4}", text)]
    months = [found + 1 for word in words if (found := _among(word, _MONTHS)) is not None]
    weekdays = [found for word in words if (found := _among(word, _WEEKDAYS)) is not None]
    if len(words) == len(weekdays) == 1 and not numbers:
        return first + timedelta(days=(weekdays[0] - first.weekday()) % 7)
    readings = []
    if len(words) == len(months) + len(weekdays):
        if len(months) == 1 and len(numbers) in (1, 2):
            day, *year = numbers[::-1] if numbers[0] > 31 else numbers
            readings = [(day, months[0], *year)]
        elif not months and len(numbers) == 3 and numbers[0] > 31:
            readings = [tuple(numbers[::-1])]
        elif not months and len(numbers) in (2, 3):
            readings = [tuple(numbers), (numbers[1], numbers[0], *numbers[2:])]
    days = sorted({real for reading in readings if (real := _day(first, *reading))})
    if len(days) == 2:
        one, other = (f"{each.day} {calendar.month_abbr[each.month]}" for each in days)
        raise RefusalError(f'"{typed}" could be {one} or {other}. Type the month by name.')
    if not days:
        raise RefusalError(f'I cannot read "{typed}" as a day. Type 5 Jan, Friday or 10 days.')
    return days[0]


def _among(word: str, names: str) -> int | None:
    return next(
        (at for at, name in enumerate(names.split()) if len(word) > 2 and name.startswith(word)), None
    )


def _day(first: date, day: int, month: int, year: int | None = None) -> date | None:
    if year is None:
        year = first.year + ((month, day) < (first.month, first.day))
    with suppress(ValueError):
        return date(year + 2000 * (year < 100), month, day)
    return None


def of_day(minutes: int) -> str:
    return f"{minutes // 60:02}:{minutes % 60:02}"
