"""What is left to the workers, and what people see when one fails."""

import asyncio
import os
import time
from concurrent.futures.process import BrokenProcessPool
from contextlib import closing
from multiprocessing import active_children

import pytest

from bot.core.needs import Job
from bot.domain.kinds.stars import StarsTask
from bot.domain.kinds.target import TargetTask
from bot.domain.people import Chat
from bot.domain.tasks import Outcome, attempt
from bot.transport.workers import Process, Workers
from solver import Board
from tests.support.club import labels, sentence, text
from tests.support.failures import APOLOGY

REAL_RUN = Process.run
TEN_STARS = "/puzzle A1 B7 C2 D8 E3 F6 G1 H5 A4 H8 D5"


def out_of_memory(*_):
    raise MemoryError


async def test_a_hung_worker_is_killed_and_the_next_job_gets_a_new_one(monkeypatch, caplog):
    with closing(Workers()) as workers:
        first = await workers.run(Job(3, os.getpid, ()), 1)
        (child,) = (child for child in active_children() if child.pid == first)
        with monkeypatch.context() as patch:
            patch.setattr("bot.transport.workers.GRACE", -29.95)
            with pytest.raises(BrokenProcessPool):
                await workers.run(Job(3, time.sleep, (600,)), 1)
        assert await workers.run(Job(4, os.getpid, ()), 1) != first
        await asyncio.to_thread(child.join, 5)
        assert child not in active_children()
    assert "did not finish sleep" in caplog.text


def test_a_hung_worker_costs_one_apology(club, monkeypatch):
    club.expect("so it is replaced", "BrokenProcessPool", APOLOGY)
    with monkeypatch.context() as patch:
        patch.setattr(Process, "run", REAL_RUN)
        patch.setattr(Process, "_submit", lambda *_: asyncio.Future())
        assert text(club.ask("/sheet 6")) == sentence("problem.apology")
    assert "document" in club.ask("/sheet 6")


def test_a_sheet_that_cannot_be_drawn_is_an_apology_in_the_readers_language(club, monkeypatch):
    monkeypatch.setattr("bot.transport.sender.draw", out_of_memory)
    club.expect("MemoryError", APOLOGY)
    assert text(club.ask("/sheet 2", club.ukrainian)) == sentence("problem.apology", "uk")


def test_a_picture_that_cannot_be_drawn_is_apologised_for_and_play_goes_on(club, monkeypatch):
    board = club.ask("/puzzle A1 H8")
    monkeypatch.setattr("bot.transport.sender.draw", out_of_memory)
    club.expect("MemoryError")
    club.press(board, "B3")
    post = club.ask("/puzzle 2", club.coach, club.group)
    for message in (board, post, club.ask("/path A5 C7")):
        assert sentence("problem.no-picture") in text(message)
        assert labels(message)


def test_a_hint_on_ten_stars_waits_for_a_worker_and_an_easy_one_does_not(club):
    stars, easy = club.ask(TEN_STARS), club.ask("/puzzle A1 H8", club.coach)
    with club.slow_workers():
        for user, board in ((club.pupil, stars), (club.coach, easy)):
            club.telegram.say(user, club.private(user), "hint", reply_to=board)
        club.wait(2)
        assert text(club.last(club.private(club.coach))).startswith("💡")
        assert club.last() is stars
    club.settle()
    assert text(club.last()).startswith("💡")


def test_a_scheduled_set_is_made_by_a_worker(club, monkeypatch):
    jobs, run = [], Process.run
    monkeypatch.setattr(Process, "run", lambda _, job: jobs.append(job.work.__name__) or run(job))
    club.ask("/schedule daily 13:00 UTC 3 easy", club.coach, club.group)
    club.skip(hours=1)
    assert jobs.count("make_set") == 1
    assert len(club.store.puzzles.open_in(club.group.id)) == 3


def test_marking_the_first_moves_solves_nothing(monkeypatch):
    monkeypatch.setattr("bot.domain.kinds.stars._collect", out_of_memory)
    assert attempt(StarsTask(Board(), 0, tuple(range(50, 60))), (0, 17)).outcome is Outcome.UNDER_WAY


def test_a_worker_guards_very_many_open_puzzles(club):
    far, near = TargetTask(Board(), 0, (63,)), TargetTask(Board(), 1, (35,))
    club.store.sets.add(Chat(club.group.id), "en", [far] * 1500 + [near])
    with club.slow_workers():
        club.telegram.say(club.pupil, club.group, "/path B1 D5")
        club.wait(2)
        assert not club.answers(club.group)
    club.settle()
    assert text(club.last(club.group)) == sentence("puzzle.no-spoilers")
