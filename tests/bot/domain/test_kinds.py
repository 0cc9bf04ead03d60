from dataclasses import replace
from random import Random

import pytest

from bot.domain.course import LESSONS
from bot.domain.hints import AIM, advice
from bot.domain.kinds import InTurnTask, StarsTask, TargetTask, TourTask
from bot.domain.people import Chat
from bot.domain.tasks import Outcome, Progress, Sentences, Task, attempt, choices
from bot.wording import LANGUAGES, Words
from bot.wording.tasks import hint_text, reminder, statement
from renderer import RoutePicture
from solver import Board, shortest_path

BOARD = Board()
A1, B3, C5, H8 = map(BOARD.square, ("A1", "B3", "C5", "H8"))


class AnyGoalTask(Task):
    """A kind that the bot does not have: any one of the goals wins."""

    sentences = Sentences(reminder="puzzle.is-target", rule="puzzle.rule-target")

    def goals_left(self, route):
        return () if route[-1] in self.goals else self.goals

    def completed(self, route):
        return route + min((shortest_path(self.board, route[-1], goal) for goal in self.goals), key=len)[1:]

    def picture(self, route):
        return RoutePicture(self.board, route, marked=self.goals)


def test_a_new_kind_is_marked_hinted_and_worded_from_its_class_alone():
    task, words = AnyGoalTask(BOARD, A1, (H8, C5)), Words("en")
    assert task.optimum == 2
    assert attempt(task, (A1, B3)).outcome is Outcome.UNDER_WAY
    assert attempt(task, (A1, B3, C5)).outcome is Outcome.SOLVED
    assert attempt(task, shortest_path(BOARD, A1, H8)).outcome is Outcome.TOO_LONG
    assert "C5" in hint_text(words, task, AIM, advice(Progress(task, (A1,))))
    assert all("H8" in text(words, task) for text in (statement, reminder))


def test_a_kind_that_does_not_say_how_it_is_won_cannot_be_made():
    with pytest.raises(TypeError, match="goals_left"):
        type("Unfinished", (Task,), {})(BOARD, A1)


@pytest.mark.parametrize("kind", [TargetTask, StarsTask])
def test_a_stored_puzzle_keeps_its_kind(club, kind):
    task = kind(BOARD, A1, (H8,))
    (puzzle,) = club.store.sets.add(Chat(-1), "en", [task]).puzzles
    assert (type(puzzle.task), puzzle.task) == (kind, task)


def test_a_kind_that_could_not_be_read_back_is_not_stored(club):
    target, store = TargetTask(BOARD, A1, (H8,)), club.store
    for kind in (AnyGoalTask, InTurnTask, TourTask, type("Variant", (TargetTask,), {})):
        with pytest.raises(TypeError, match=kind.__name__):
            store.sets.add(Chat(-1), "en", [target, kind(BOARD, A1, (H8,))])
    assert store.puzzles.latest_in(-1, 5) == []
    with pytest.raises(TypeError, match="TargetTask"):
        store.games.save(1, Progress(target, (A1,)))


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
