"""What must always hold of typed moves, on seeded walks through every kind of task."""

from dataclasses import replace
from itertools import pairwise
from random import Random

import pytest

from bot.domain.course import LESSONS
from bot.domain.tasks import Outcome, Progress, attempt, typed_attempt
from tests.support.checker import point

LESSON_TASKS = {lesson.name: lesson.task for lesson in LESSONS.values()}
TASKS = {name: LESSON_TASKS[name] for name in ("corner", "five-stars", "take-queen", "tour", "short-drill", "drill")}
TASKS |= {
    f"{name}-as-puzzle": replace(LESSON_TASKS[name], is_lesson=False) for name in ("take-queen", "five-stars", "tour")
}


def walks(task):
    """Legal, unfinished routes that make for the goals, with detours."""
    for seed in range(15):
        random, route = Random(seed), (task.start,)
        while len(route) < 40:
            moves = [square for square in task.board.moves(route[-1]) if is_under_way(task, (*route, square))]
            if not moves:
                break
            best = task.completed(route)[len(route)] if task.goals and random.random() < 0.6 else None
            route += (best if best in moves else random.choice(moves),)
        for one, other in pairwise(route):
            (file, rank), (next_file, next_rank) = point(task.board.name(one)), point(task.board.name(other))
            assert abs((file - next_file) * (rank - next_rank)) == 2
        yield route


def is_under_way(task, route):
    return attempt(task, route).outcome is Outcome.UNDER_WAY


def type_in(progress, typed):
    return progress.after(typed_attempt(progress.task, progress.route, typed))


def is_retyping(task, so_far, piece):
    """The three cases in which the manual reads legal moves as a route that is typed again."""
    afresh = piece if piece[0] == task.start else (task.start, *piece)
    returns = not task.is_lesson and len(task.goals) == 1 and piece[0] in so_far
    solves = attempt(task, afresh).outcome is Outcome.SOLVED
    return len(piece) > 1 and len(so_far) > 1 and (solves or afresh[: len(so_far)] == so_far or returns)


@pytest.fixture(scope="module", params=TASKS)
def walked(request):
    task = TASKS[request.param]
    return task, list(walks(task))


def test_a_walk_typed_in_pieces_is_the_walk_tapped(walked):
    task, compared = walked[0], 0
    for seed, route in enumerate(walked[1]):
        random, tapped = Random(seed), [Progress(task, route[:1])]
        for square in route[1:]:
            tapped.append(tapped[-1].after(attempt(task, (*tapped[-1].route, square))))
        for place in range(1, len(route)):
            piece = route[place : place + random.choice([1, 2, 3, 5, 40])]
            if not is_retyping(task, route[:place], piece):
                assert type_in(tapped[place - 1], piece) == tapped[place - 1 + len(piece)]
                compared += 1
    assert compared > 50


def test_a_wrong_or_forgotten_square_costs_no_goal_and_what_it_takes_back_is_kept(walked):
    task = walked[0]
    for seed, route in enumerate(walked[1]):
        random = Random(seed)
        for place in range(1, len(route) - 1):
            before, piece = Progress(task, route[:place]), list(route[place : place + random.randint(2, 5)])
            slip = random.randrange(len(piece))
            piece[slip : slip + 1] = random.choice([[], [random.randrange(task.board.area)]])
            made = typed_attempt(task, before.route, tuple(piece))
            after = before.after(made)
            assert set(task.goals_left(made.route)) <= set(task.goals_left(before.route))
            if after.route[:place] != before.route and not after.is_solved:
                assert after.taken_back > 0
                assert after.former_route[:place] == before.route
            if made.wrong_move and not is_retyping(task, before.route, tuple(piece)):
                assert after.route[:place] == before.route


def test_moves_that_are_taken_back_are_counted_and_outlast_a_wrong_move_or_a_second_restart(walked):
    task = walked[0]
    for route in walked[1]:
        for keep in range(1, len(route)):
            cut = Progress(task, route).with_route(route[:keep])
            slipped = cut.after(attempt(task, (*cut.route, cut.route[-1])))
            for progress in (cut, slipped, cut.with_route(cut.route)):
                assert (progress.former_route, progress.taken_back) == (route, len(route) - keep)
            assert cut.with_route(route[: keep + 1]).former_route == ()
