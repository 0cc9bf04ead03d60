"""Schedules, with their levels and time zones."""

from datetime import time
from importlib.resources import files
from zoneinfo import ZoneInfo

import pytest
from babel import Locale

from bot.domain.questions import Level
from bot.reading import Cause, Mistake, read_level, read_schedule, read_zone
from bot.reading.schedule import ScheduleRequest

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
        ("weekly mon 18:00 hard", ScheduleRequest(days=(0,), time=SIX, selection_text="hard")),
        ("mon 18.00", ScheduleRequest(days=(0,), time=SIX)),
        ("щодня о 18:00", ScheduleRequest(time=SIX)),
        ("щотижня пн 18:00 складна", ScheduleRequest(days=(0,), time=SIX, selection_text="складна")),
        ("щопонеділка 18:00", ScheduleRequest(days=(0,), time=SIX)),
        ("у п’ятницю о 18-00 за київським часом", ScheduleRequest(days=(4,), time=SIX, zone=KYIV)),
        ("середня, середа, 6 вечора", ScheduleRequest(days=(2,), time=SIX, selection_text="середня")),
        ("New York 6:30 p.m. every Sunday", ScheduleRequest(days=(6,), time=time(18, 30), zone="America/New_York")),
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
            Cause.TIME_MISSING: ["", "daily", "mon hard Kyiv", "mon 5 puzzles", "вт чт 3 легкі"],
            Cause.DAY_MISSING: ["weekly 18:00"],
            Cause.BAD_TIME: ["24:01", "18:60", "18:0", "1800", "18:00 am", "9" * 40],
            Cause.TOO_LONG: ["9" * 4000, "1 " * 200],
            Cause.CONFLICT: [
                "mon 17:00 thu 18:00",
                "8 05",
                "daily mon 18:00",
                "17:00 18:00",
                "off 18:00",
                "off 3 easy",
            ],
            Cause.UNKNOWN_ZONE: ["18:00 Europe/Atlantis", "18:00 UTC+2", "daily Kyiv +2", "daily UTC -5"],
            Cause.UNKNOWN_WHEN: ["18:00 полтава", "9:00 EST"],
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
        ("Asia/Kolkata", ["Asia/Calcutta", "New Delhi", "India"]),
        ("America/New_York", ["Washington", "Washington, D.C.", "Вашингтон"]),
        ("Europe/Istanbul", ["Ankara", "Turkey", "Türkiye", "Туреччина"]),
        ("Europe/Zurich", ["Bern", "switzerland", "Швейцарія"]),
        ("Europe/Berlin", ["Germany", "Німеччина", "Германия"]),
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


@pytest.mark.parametrize(
    ("days", "texts"),
    [
        ((1, 3), ["вт чт", "tue, thu", "thu/tue", "Tuesdays and Thursdays", "по вт по чт", "у вівторок і четвер"]),
        ((0, 1, 2, 3, 4), ["mon-fri", "Mon – Fri", "weekdays", "from monday to friday", "з понеділка по п'ятницю"]),
        ((0, 1, 2, 3, 4), ["пн-пт", "у будні", "по буднях", "daily mon-fri", "у робочі дні"]),
        ((0, 2, 4), ["пн-ср-пт", "mon - wed - fri"]),
        ((0, 4, 5, 6), ["fri-mon", "mon fri weekends"]),
    ],
)
def test_days(days, texts):
    assert {read_schedule(f"{text} 8:30") for text in texts} == {ScheduleRequest(days=days, time=time(8, 30))}


@pytest.mark.parametrize(
    ("text", "hour", "selection_text"),
    [
        ("mon 9 easy", 9, "easy"),
        ("mon 9 3 easy", 9, "3 easy"),
        ("3 easy mon 9", 9, "3 easy"),
        ("mon 5pm 3", 17, "3"),
        ("5 задач о 17", 17, "5 задач"),
        ("17:00 mixed", 17, "mixed"),
    ],
)
def test_a_bare_number_is_the_hour_unless_another_is(text, hour, selection_text):
    assert (read_schedule(text).time, read_schedule(text).selection_text) == (time(hour), selection_text)


@pytest.mark.parametrize("language", ["en", "uk"])
def test_naming_ones_country_always_leads_to_a_zone(language):
    """Every country that has a zone, by the time zone database's own list of them."""
    table = files("tzdata").joinpath("zoneinfo/zone.tab").read_text(encoding="utf-8").splitlines()
    rows = [line.split() for line in table if not line.startswith("#")]
    for code in {row[0] for row in rows}:
        name, own = Locale(language).territories[code], {row[2] for row in rows if row[0] == code}
        try:
            places, expected = [name], 1
            read_zone(name)
        except Mistake as mistake:
            places = mistake.details["cities"].split(", ")
            expected = max(len(places), 2)
        assert len({read_schedule(f"mon 9:00 {place}").zone for place in places} & own) == expected, name


def test_a_schedule_as_long_as_a_message_is_refused_at_once():
    with pytest.raises(Mistake, match="too-long"):
        read_schedule("fri 17:00 " * 400)
