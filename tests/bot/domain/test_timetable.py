from datetime import datetime, time

import pytest

from bot.domain.timetable import EVERY_DAY, month_start, next_posting


def moment(text):
    return int(datetime.fromisoformat(text).timestamp())


@pytest.mark.parametrize(
    ("after", "days", "clock", "expected"),
    [
        ("2027-01-04 17:59+02:00", EVERY_DAY, time(18), "2027-01-04 18:00+02:00"),
        ("2027-01-04 18:00+02:00", (0,), time(18), "2027-01-11 18:00+02:00"),
        ("2027-01-05 18:00+02:00", (1, 3), time(18), "2027-01-07 18:00+02:00"),
        ("2027-03-27 18:00+02:00", EVERY_DAY, time(18), "2027-03-28 18:00+03:00"),
        ("2027-03-27 03:30+02:00", EVERY_DAY, time(3, 30), "2027-03-28 04:30+03:00"),  # 03:30 is skipped that night
        ("2027-10-31 03:30+03:00", EVERY_DAY, time(3, 30), "2027-11-01 03:30+02:00"),  # and here it comes twice
    ],
)
def test_the_next_posting_keeps_local_time(after, days, clock, expected):
    assert next_posting(moment(after), days, clock, "Europe/Kyiv") == moment(expected)


def test_the_month_starts_in_the_clubs_time_zone():
    assert month_start(moment("2027-01-31 22:30+00:00"), "Europe/Kyiv") == moment("2027-02-01 00:00+02:00")
