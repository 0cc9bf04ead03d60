from dataclasses import replace
from random import Random

import pytest

from bot.domain.course import LESSONS
from bot.domain.kinds.stars import StarsTask
from bot.domain.kinds.target import TargetTask
from bot.domain.people import Chat
from bot.domain.tasks import Outcome, Progress, Task, attempt, choices, kinds
from bot.wording import LANGUAGES, Words
from solver import Board

BOARD = Board()
A1, B3, C5, H8 = map(BOARD.square, ("A1", "B3", "C5", "H8"))


@pytest.fixture(autouse=True)
def own_registry(monkeypatch):
    monkeypatch.setattr("bot.domain.tasks._KINDS", dict(kinds()))


def test_a_kind_that_does_not_say_how_it_is_won_cannot_be_made():
    with pytest.raises(TypeError, match="goals_left"):
        type("Unfinished", (Task,), {}, tag="unfinished")(BOARD, A1)


@pytest.mark.parametrize("kind", [TargetTask, StarsTask])
def test_a_stored_puzzle_keeps_its_kind(club, kind):
    task = kind(BOARD, A1, (H8,))
    (puzzle,) = club.store.sets.add(Chat(-1), "en", [task]).puzzles
    assert (type(puzzle.task), puzzle.task) == (kind, task)


@pytest.mark.parametrize("names", [{"tag": "fork"}, {"tag": "new", "topic": "fork"}])
def test_no_kind_takes_the_place_of_another(names):
    with pytest.raises(TypeError, match="Variant"):
        type("Variant", (TargetTask,), {"make": None}, **names)


def test_only_a_tour_is_stored_as_a_game(club):
    target, store = TargetTask(BOARD, A1, (H8,)), club.store
    with pytest.raises(TypeError, match="TargetTask"):
        store.tours.save(1, Progress(target, (A1,)))


@pytest.mark.parametrize("lesson", LESSONS.values(), ids=lambda lesson: lesson.name)
def test_under_way_every_kind_draws_the_knight_where_it_stands_and_has_its_sentences(lesson):
    task, random = lesson.task, Random(lesson.id)
    progress = Progress(task, (task.start,))
    for _ in range(20):
        assert task.picture_under_way(progress.route).route[-1] == progress.route[-1]
        if status := task.status(progress.route):
            sentences = [Words(each)(status.key, **status.gaps) for each in LANGUAGES]
            assert all(str(gap) in sentence for gap in status.gaps.values() for sentence in sentences)
        made = attempt(task, (*progress.route, random.choice(choices(progress) or [task.start])))
        if made.outcome is Outcome.UNDER_WAY:
            progress = replace(progress, route=made.route)
