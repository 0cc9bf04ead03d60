"""A laptop whose clock is wrong, sleeps or jumps."""

import asyncio
import sqlite3
import time
from contextlib import closing
from random import Random

import pytest

from bot.cli.doctor import _check_telegram
from bot.playground import serving
from bot.settings import Settings
from bot.storage import StorageError
from bot.storage.database import DAY, MIGRATIONS, automatic_copy, claimed
from bot.transport.clock import Clock
from bot.transport.connection import FatalError
from bot.transport.live import check_live
from bot.transport.service import serve
from tests.support.club import text
from tests.support.faults import TOKEN, FaultyStandIn

HOUR = 3600
OVER_A_YEAR = 400 * DAY


def is_open(club):
    return bool(club.store.puzzles.open_in(club.group.id))


def restart(club, laptop_ahead):
    club.stop()
    club.laptop_ahead = laptop_ahead
    club.start()


@pytest.mark.parametrize(("ahead", "named"), [(-HOUR, "1 hour slow"), (HOUR, "1 hour fast"), (-180, "3 minutes slow")])
def test_a_contest_lasts_its_time_on_a_wrong_clock(club, caplog, ahead, named):
    restart(club, ahead)
    post = club.ask("/puzzle A1 D4 for 15 min", club.coach, club.group)
    club.follow(post, "Solve")
    club.epoch += 14 * 60
    club.ask("B3 D4")
    club.wait(45)
    assert is_open(club)
    club.wait(25)
    assert not is_open(club)
    assert any("Pupil 1" in text(message) for message in club.answers(club.group)[1:])
    assert caplog.text.count(named) == 1


def test_homework_outlasts_a_start_on_a_fast_clock_and_closes_after_a_sleep(club):
    post = club.ask("/puzzle A1 D4 until mon 12:30 UTC", club.coach, club.group)
    restart(club, HOUR)
    club.wait(10)
    assert is_open(club)
    assert club.answers(club.group) == [post]
    club.epoch += HOUR
    club.wait(10)
    assert not is_open(club)


def test_a_schedule_keeps_its_hour_when_the_clock_is_set_during_a_sleep(club):
    club.ask("/schedule daily 18:00 UTC", club.coach, club.group)
    club.epoch, club.laptop_ahead = club.epoch + 5 * HOUR, 2 * HOUR
    club.wait(10)
    assert not is_open(club)
    club.epoch += HOUR
    club.wait(10)
    assert is_open(club)


def test_a_press_just_after_a_jump_is_dated_by_telegram(club):
    board = club.follow(club.ask("/puzzle A1 D4 for 15 min", club.coach, club.group), "Solve")
    club.press(board, "B3")
    club.laptop_ahead = HOUR
    club.press(board, "D4")
    assert club.store.puzzles.solved_by(club.pupil.id)


@pytest.mark.parametrize("state", ["running", "starting", "out of reach", "starting out of reach"])
def test_a_jump_of_a_year_erases_and_closes_nothing(club, state):
    club.follow(club.ask("/puzzle A1 D4 until fri 18:00 UTC", club.coach, club.group), "Solve")
    club.ask("B3 D4")
    automatic_copy(club.database).unlink()
    club.store.tidy()
    if "out of reach" in state:
        club.telegram.fail(["getUpdates", "getMe", "sendMessage"], 502, "Bad Gateway")
        club.telegram.updates.end_poll()
        club.wait(1)
    if "starting" in state:
        restart(club, OVER_A_YEAR)
    club.laptop_ahead = OVER_A_YEAR
    club.wait(70)
    club.telegram.faults.clear()
    club.wait(100)
    assert is_open(club)
    assert club.store.now() == pytest.approx(club.now(), abs=1)
    for file in (club.database, automatic_copy(club.database)):
        with closing(sqlite3.connect(file)) as connection:
            assert connection.execute("SELECT count(*) FROM results").fetchone() == (1,)


def test_a_server_that_sends_no_date_leaves_the_computers_clock(club):
    club.telegram.sends_date_header = False
    restart(club, HOUR)
    club.ask("/puzzle A1 D4 until mon 14:00 UTC", club.coach, club.group)
    assert club.store.now() == pytest.approx(club.now() + HOUR, abs=1)
    assert is_open(club)
    club.skip(hours=1)
    assert not is_open(club)


def test_a_year_that_really_passed_does_erase(club):
    club.ask("/puzzle A1 D4", club.coach, club.group)
    club.epoch += OVER_A_YEAR
    club.ask("/privacy")
    club.wait(61)
    assert not club.store.puzzles.latest_in(club.group.id, 1)


def test_a_sure_clock_is_never_far_from_telegrams_whatever_the_laptop_does():
    random, true, error, uptime, checked = Random(1), 1.8e9, 0, 0, 0
    clock = Clock(lambda: true + error, lambda: uptime)
    for _ in range(2000):
        asked_at, date = clock.read(), None
        for step in random.sample(["reply", "wait", "sleep", "jump", "wait"], 2):
            date = int(true) if step == "reply" else date
            passed = random.random() * (step == "wait")
            true, uptime = true + passed + random.uniform(60, DAY) * (step == "sleep"), uptime + passed
            error += random.choice([-1, 1]) * random.uniform(2 * DAY, OVER_A_YEAR) * (step == "jump")
        if date:
            clock.learn(date, asked_at)
        if clock.is_sure:
            checked += 1
            assert abs(clock.now() - true) < 3
    assert checked > 200


def test_a_jump_in_the_middle_of_tidying_is_not_seen():
    wall, seen = [1000], []
    clock = Clock(lambda: wall[-1], lambda: 0)
    clock.learn(1000, clock.read())
    for _ in range(2):
        clock.if_sure(lambda: (wall.append(OVER_A_YEAR), seen.append(clock.now())))
    assert seen == [1000]


@pytest.mark.parametrize(
    ("ahead", "has_header", "is_fine", "said"),
    [(30, True, True, "agrees"), (-180, True, False, "3 minutes slow"), (HOUR, False, True, "does not tell")],
)
async def test_doctor_names_a_wrong_clock(ahead, has_header, is_fine, said):
    telegram = FaultyStandIn()
    telegram.now, telegram.sends_date_header = lambda: time.time() - ahead, has_header
    async with serving(telegram) as url:
        *_, finding = await asyncio.to_thread(_check_telegram, Settings(TOKEN, url))
    assert finding.is_fine == is_fine
    assert said in finding.text


@pytest.mark.parametrize("command", [lambda s: serve(s, asyncio.Event()), lambda s: check_live(s, print, print)])
async def test_a_second_bot_leaves_the_database_alone(tmp_path, monkeypatch, command):
    monkeypatch.setattr("bot.storage.database.CLAIM_WAIT", 0)
    path = tmp_path / "new folder" / "club.db"
    with claimed(path):
        with closing(sqlite3.connect(path)) as old:
            old.executescript(f"{MIGRATIONS[0]}; PRAGMA application_id = {0x4B6E6967}; PRAGMA user_version = 1")
        before = path.read_bytes()
        with pytest.raises((FatalError, StorageError), match="is running"):
            await command(Settings(TOKEN, "http://127.0.0.1", path))
    assert path.read_bytes() == before
    assert not automatic_copy(path).exists()
