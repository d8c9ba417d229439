from datetime import UTC, date, datetime

import pytest

from bot.post import times
from bot.post.habits import Habits
from bot.post.timetable import Deadline, Timetable, Wait
from rules.core.errors import RefusalError

MONDAY = date(2030, 1, 7)


def utc(text):
    return int(datetime.fromisoformat(text).replace(tzinfo=UTC).timestamp())


@pytest.mark.parametrize(
    ("zone", "typings"),
    [
        ("Europe/London", ["Europe/London", " london ", "BST", "UK time"]),
        ("America/New_York", ["new york", "EST", "Eastern Standard Time"]),
        ("America/Sao_Paulo", ["São Paulo"]),
        ("UTC", ["utc", "GMT"]),
        ("UTC-05:00", ["GMT-5", "UTC − 5", "-0500"]),
        ("UTC+05:30", ["+5:30", "utc+05:30"]),
    ],
)
def test_zones(zone, typings):
    assert {times.read_zone(each) for each in typings} == {zone}


def test_an_offset_has_the_sign_that_people_mean():
    assert times.instant(MONDAY, 0, times.zone_named("UTC-03:30")) == utc("2030-01-07 03:30")


@pytest.mark.parametrize(
    "typed", ["22-8", "22:00 – 08:00", "2200-0800", "10PM to 8 a.m.", "from 22h until 8h", "22.00-8.00"]
)
def test_hours_of_the_day(typed):
    assert times.read_hours_of_day(typed) == (22 * 60, 8 * 60)


def test_twelve_o_clock():
    assert {times.read_hours_of_day(each) for each in ("12am-12pm", "midnight to noon", "24-12")} == {
        (0, 720)
    }


@pytest.mark.parametrize(
    "typed", ["36", "36h", "36 Hours", "1.5 days", "1,5d", "1d12h", "a day and 12 hours"]
)
def test_lengths(typed):
    assert times.read_length(typed, "a time", 100) == 36


@pytest.mark.parametrize(
    "typed",
    [
        "18 Jan",
        "January 18th",
        "Fri 18th of jan, 2030",
        "2030-01-18",
        "18/1",
        "1/18/30",
        "12 days",
        "in 11 days",
    ],
)
def test_days(typed):
    assert times.read_day(typed, MONDAY) == date(2030, 1, 18)


def test_a_day_with_no_year_is_the_next_one():
    assert times.read_day("2 jan", date(2030, 12, 28)) == date(2031, 1, 2)
    assert times.read_day("Sunday", MONDAY) == date(2030, 1, 13)


@pytest.mark.parametrize(
    ("read", "typings"),
    [
        (times.read_zone, ["", "UTC+15", "../../zone", "Europe", "x" * 500]),
        (times.read_hours_of_day, ["22", "25-8", "13pm-8", "22:61-8", "1-2-3", "night"]),
        (
            lambda typed: times.read_length(typed, "a time", 100),
            ["", "-5", "101", "30 minutes", "0.5", "1 2"],
        ),
        (lambda typed: times.read_day(typed, MONDAY), ["", "30 Feb", "18", "13/13", "someday", "5 jan feb"]),
    ],
)
def test_nonsense_is_refused(read, typings):
    for typed in typings:
        with pytest.raises(RefusalError):
            read(typed)


@pytest.mark.parametrize(
    ("at", "free"),
    [
        ("2030-03-30 21:59", "2030-03-30 21:59"),
        ("2030-03-30 22:00", "2030-03-31 07:00"),
        ("2030-10-26 21:00", "2030-10-27 08:00"),
    ],
)
def test_quiet_hours_follow_the_clocks_when_they_change(at, free):
    habits = Habits(zone="Europe/London", quiet_from=22 * 60, quiet_until=8 * 60)
    assert habits.free_from(utc(at)) == utc(free)


def test_a_warning_that_would_fall_at_night_comes_before_bed():
    began = utc("2030-01-07 09:00")
    habits = Habits(zone="UTC", quiet_from=22 * 60, quiet_until=8 * 60)
    wait = Wait(1, 0, 1, since=began, left_at=None, told_at=began)
    timetable = Timetable(wait, habits, Deadline(24, True, 0, 0), solo=False)
    assert timetable.next(began) == (utc("2030-01-07 21:30"), "warning")
