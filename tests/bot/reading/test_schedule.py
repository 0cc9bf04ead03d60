"""Schedules, with their levels and time zones."""

from datetime import time
from zoneinfo import ZoneInfo

import pytest

from bot.reading import Cause, Level, Mistake, ScheduleRequest, read_level, read_schedule, read_zone

SIX = time(18)
KYIV = "Europe/Kyiv"


@pytest.mark.parametrize(
    ("level", "words"),
    [
        (Level.EASY, "easy EASY! легка легкий легку легко проста лёгкая легкая простой"),
        (Level.MEDIUM, "medium середня середній середню середньої середнього средняя средний"),
        (Level.HARD, "Hard складна складний складну важка сложная сложный трудную"),
        (None, "середа среда склад a5 hardly hard,a5 easy,hard"),
    ],
)
def test_levels(level, words):
    assert {read_level(word) for word in words.split()} == {level}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("daily 18:00 Europe/Kyiv", ScheduleRequest(time=SIX, zone=KYIV)),
        ("weekly mon 18:00 hard", ScheduleRequest(weekday=0, time=SIX, level=Level.HARD)),
        ("mon 18.00", ScheduleRequest(weekday=0, time=SIX)),
        ("щодня о 18:00", ScheduleRequest(time=SIX)),
        ("щотижня пн 18:00 складна", ScheduleRequest(weekday=0, time=SIX, level=Level.HARD)),
        ("щопонеділка 18:00", ScheduleRequest(weekday=0, time=SIX)),
        ("у п’ятницю о 18-00 за київським часом", ScheduleRequest(weekday=4, time=SIX, zone=KYIV)),
        ("середня, середа, 6 вечора", ScheduleRequest(weekday=2, time=SIX, level=Level.MEDIUM)),
        ("New York 6:30 p.m. every Sunday", ScheduleRequest(weekday=6, time=time(18, 30), zone="America/New_York")),
        ("America/Port-au-Prince 18:00", ScheduleRequest(time=SIX, zone="America/Port-au-Prince")),
        ("daily - 18:00 (utc)", ScheduleRequest(time=SIX, zone="UTC")),
        ("6pm", ScheduleRequest(time=SIX)),
        ("12am", ScheduleRequest(time=time(0))),
        ("12 PM", ScheduleRequest(time=time(12))),
        ("OFF", ScheduleRequest(off=True)),
        ("вимкнути", ScheduleRequest(off=True)),
    ],
)
def test_schedules(text, expected):
    assert read_schedule(text) == expected


@pytest.mark.parametrize(
    ("cause", "text"),
    [
        (cause, text)
        for cause, texts in {
            Cause.TIME_MISSING: ["", "daily", "mon hard Kyiv"],
            Cause.DAY_MISSING: ["weekly 18:00"],
            Cause.BAD_TIME: ["24:00", "18:60", "18:0", "1800", "18:00 am", "9" * 4000],
            Cause.CONFLICT: ["mon wed 18:00", "daily mon 18:00", "17:00 18:00", "off 18:00", "9:00 easy hard"],
            Cause.UNKNOWN_ZONE: ["18:00 Europe/Atlantis", "18:00 UTC+2", "daily Kyiv +2", "daily UTC -5", "9:00 EST"],
            Cause.UNKNOWN_WORD: ["dialy 18:00"],
        }.items()
        for text in texts
    ],
    ids=lambda value: value[:24],
)
def test_mistaken_schedules(cause, text):
    with pytest.raises(Mistake) as raised:
        read_schedule(text)
    assert raised.value.cause is cause


@pytest.mark.parametrize(
    ("zone", "spellings"),
    [
        (KYIV, ["Europe/Kyiv", "europe/kyiv", "Europe/Kiev", "KYIV", "Kiev", "Київ", "Киев", "Львів", " Kyiv. "]),
        ("America/New_York", ["New York", "new_york", "Нью-Йорк", "US/Eastern"]),
        ("America/Sao_Paulo", ["São Paulo"]),
        ("Europe/Oslo", ["Oslo", "Осло"]),
        ("Asia/Kolkata", ["Asia/Calcutta"]),
        ("UTC", ["UTC", "gmt", "Etc/UTC"]),
    ],
)
def test_zones_get_their_current_key(zone, spellings):
    assert {ZoneInfo(read_zone(spelling)).key for spelling in spellings} == {zone}


@pytest.mark.parametrize("text", ["", "Europe", "../zone.tab", "Etc/GMT+2", "GMT-0300", "West"])
def test_unknown_zones(text):
    with pytest.raises(Mistake) as raised:
        read_zone(text)
    assert raised.value.cause is Cause.UNKNOWN_ZONE
