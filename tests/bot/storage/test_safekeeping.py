"""The automatic copy, and a database that is locked or lost while the bot runs."""

import os
import shutil
import socket
import sqlite3
from contextlib import AsyncExitStack, closing
from pathlib import Path

import httpx
import pytest

from bot.settings import Address, Settings
from bot.storage import BusyError, LostError, Store, database
from bot.storage.conversations import Prompt
from bot.storage.database import DAY, automatic_copy
from bot.transport.checkup import check_database
from bot.transport.web import health_server
from bot.wording import Words
from tests.support.checker import check_tour
from tests.support.club import route, sentence, text
from tests.support.failures import LOCKED

PATH = Path("club.db")
COPY = automatic_copy(PATH)


@pytest.fixture
def health(club, monkeypatch):
    monkeypatch.setattr(database, "LONG_WAIT", 0)
    with socket.create_server(("127.0.0.1", 0)) as listener:
        port = listener.getsockname()[1]
    stack = AsyncExitStack()
    club.ask("/play")
    club.run(stack.enter_async_context(health_server(Address("127.0.0.1", port), club.link, club.store)))
    client = club.run(stack.enter_async_context(httpx.AsyncClient(timeout=None, trust_env=False, verify=False)))
    yield lambda: club.run(client.get(f"http://127.0.0.1:{port}/healthz"))
    club.run(stack.aclose())


def doctor(club):
    return check_database(Words("en"), Settings("", "", database=club.database), wait=0)


def assert_routes_are_answered(club):
    for user in (club.pupil, club.coach):
        for chat in (club.private(user), club.group):
            before = len(club.answers(chat))
            for question in ("/path A5 C7", "/tour A1 10x10"):
                club.telegram.say(user, chat, question)
            club.wait(10)
            path, tour = club.answers(chat)[before:]
            assert "4 moves" in text(path)
            check_tour(route(tour), "A1", 10, 10)


def answer_to_a_game(club):
    club.telegram.say(club.pupil, club.private(), "/play")
    club.wait(60)
    return text(club.last())


def logged(caplog):
    return [record.message for record in caplog.records if record.name == database.log.name and record.levelno > 30]


@pytest.mark.parametrize("lock", ["BEGIN; SELECT * FROM chats", "BEGIN IMMEDIATE", "BEGIN EXCLUSIVE"])
def test_a_lock_is_named_and_waited_for_once(club, health, caplog, lock):
    club.expect(LOCKED)
    with closing(sqlite3.connect(club.database, isolation_level=None)) as other:
        for statement in lock.split(";"):
            other.execute(statement)
        assert (health().status_code, "locked" in health().text) == (503, True)
        assert "locked" in doctor(club).text
        assert_routes_are_answered(club)
        assert club.store.database.run("PRAGMA busy_timeout") == [(0,)]
        with pytest.raises(BusyError):
            club.store.chats.choose(1, "zone", "UTC")
        assert sentence("problem.cannot-store-busy") in answer_to_a_game(club)
        assert logged(caplog) == [str(BusyError(club.database))]
    assert "1 of 64" in answer_to_a_game(club)
    assert club.store.database.run("PRAGMA busy_timeout") != [(0,)]
    assert health().status_code == 200
    assert doctor(club).is_fine


def test_without_saving_skips_what_is_incidental_and_refuses_the_rest(club):
    store, failure = club.store, BusyError(club.database)
    with store.database.without_saving(failure):
        with store.transaction():
            store.conversations.note_question(1, 1, Prompt("squares", ""))
        with pytest.raises(BusyError), store.transaction():
            store.chats.choose(1, "zone", "UTC")
    assert (store.conversations.prompt(1, 1), store.chats.choices(1).zone) == (None, None)


def replace_with_junk(path):
    path.unlink()
    path.write_text("junk " * 100)


LOSSES = [Path.unlink, replace_with_junk, lambda path: path.write_text("junk " * 100), lambda path: path.write_text("")]


@pytest.mark.skipif(os.name == "nt", reason="Windows does not let an open file be deleted")
@pytest.mark.parametrize("lose", LOSSES)
def test_a_lost_file_is_named_spares_the_copy_and_can_be_restored(club, health, caplog, lose):
    club.expect(f"The database {club.database} ")
    copy = automatic_copy(club.database)
    club.epoch += DAY
    club.store.tidy()
    good = copy.read_bytes()
    lose(club.database)
    assert (health().status_code, "missing" in health().text) == (503, True)
    assert str(copy) in doctor(club).text
    assert_routes_are_answered(club)
    assert sentence("problem.cannot-store-lost") in answer_to_a_game(club)
    club.epoch += DAY
    club.store.tidy()
    assert copy.read_bytes() == good
    assert 1 <= len(logged(caplog)) <= 2
    shutil.copy(copy, club.database)
    assert health().status_code == 200
    assert club.store.database.run("SELECT person FROM tours") == [(club.pupil.id,)]
    assert "1 of 64" in answer_to_a_game(club)


def test_the_copy_is_private_and_is_refreshed_daily():
    clock = [10 * DAY]
    with closing(Store(PATH, lambda: clock[0])) as store:
        store.tidy()
        store.chats.choose(1, "zone", "Europe/Kyiv")
        for seconds, is_copied in [(DAY - 1, False), (1, True)]:
            clock[0] += seconds
            store.tidy()
            assert (b"Europe/Kyiv" in COPY.read_bytes()) == is_copied
    assert os.name == "nt" or COPY.stat().st_mode & 0o777 == 0o600


def test_the_copy_from_before_a_migration_is_kept_for_the_day(monkeypatch):
    Store(PATH).close()
    monkeypatch.setattr(database, "MIGRATIONS", [*database.MIGRATIONS, "CREATE TABLE more (x)"])
    with closing(Store(PATH)) as store:
        store.tidy()
    assert database.inspect(COPY) == database.inspect(PATH) - 1


def test_a_missing_database_beside_its_copy_is_not_made_anew():
    with closing(Store(PATH)) as store:
        store.tidy()
    PATH.unlink()
    with pytest.raises(LostError, match=r"To restore it.*to start afresh"):
        Store(PATH)
    assert not PATH.exists()
    COPY.unlink()
    Store(PATH).close()


def test_an_answer_outlasts_a_short_lock(club):
    club.expect(LOCKED)
    club.follow(club.ask("/puzzle A1 D4", club.coach, club.group), "Solve")
    with closing(sqlite3.connect(club.database, isolation_level=None)) as other:
        other.executescript("BEGIN; SELECT * FROM chats")
        club.telegram.say(club.pupil, club.private(), "C2 D4")
        club.wait(5)
    club.wait(3)
    assert "Pupil 1" in text(club.ask("/reveal", club.coach, club.group))


def test_what_was_answered_under_a_lock_is_not_answered_again_after_a_restart(club):
    club.expect(LOCKED)
    club.telegram.hang_after(["sendPhoto"], 2)
    club.telegram.say(club.pupil, club.private(), "/path A5 C7")
    club.wait(1)
    with closing(sqlite3.connect(club.database, isolation_level=None)) as other:
        other.executescript("BEGIN; SELECT * FROM chats")
        club.wait(5)
    club.wait(61)
    club.restart()
    club.settle()
    assert len(club.answers(club.private())) == 1
