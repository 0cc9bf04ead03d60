"""What a release stored must open in every later one. The samples in formats/ are never edited: add new ones."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tests.support.club import route, text

SAMPLES = Path(__file__).with_name("formats")


@pytest.fixture
def upgraded(club):
    """The club, restarted on a database of version 1."""
    club.stop()
    club.database.unlink()
    with closing(sqlite3.connect(club.database)) as connection:
        connection.executescript((SAMPLES / "database-1.sql").read_text(encoding="utf-8"))
    club.private(club.coach).started = True
    club.telegram.push({"update_id": 1000})
    club.start()
    club.settle()
    return club


def test_a_version_1_database_opens_whole(upgraded):
    club = upgraded
    assert route(club.last(club.private(club.coach))) == ["A1", "B3"]
    assert "Учень 2 — 1" in text(club.ask("/top", chat=club.group))
    assert "Friday, 26 March, 18:00 (Europe/Kyiv)" in text(club.ask("/schedule", club.coach, club.group))
    assert "Solved" in text(club.ask("D4"))
    assert "Solved" in text(club.ask("/start p_bf58aef9591eebb8296200bc"))
    assert "Pupil 1: solved" in text(club.ask("/start d_bf58aef9591eebb8296200bc", club.coach))


def test_version_1_buttons_do_what_they_did(upgraded):
    for line in (SAMPLES / "buttons-1.tsv").read_text(encoding="utf-8").splitlines():
        data, expected = line.split("\t")
        assert upgraded.press_data(upgraded.ask("/privacy"), data) == ""
        assert expected in text(upgraded.last()), data
