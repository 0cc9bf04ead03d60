"""Fork puzzles: what the generator promises, and that they work wherever puzzles do."""

import json
from itertools import combinations

import chess
import pytest

from bot.cli import main
from bot.domain.kinds.fork import ForkTask, forking_squares
from bot.domain.puzzles import Selection, gives_away, make_set
from bot.domain.questions import Level
from bot.domain.tasks import Outcome, attempt
from bot.reading import read_schedule
from bot.reading.selections import read_selection
from renderer.themes import RED
from solver import Board, Piece
from solver.wave import spread_wave
from tests.renderer.looking import View
from tests.support.checker import check_path
from tests.support.club import sentence, text

MOVES = {Level.EASY: {1}, Level.MEDIUM: {2}, Level.HARD: {3, 4}}


def forks(count, level):
    return Selection(count, level, "fork")


def names(task, squares):
    return [task.board.name(square) for square in squares]


def shortest_forks(position, start):
    """Every shortest safe route to a square that attacks two pieces other than pawns, by python-chess alone."""
    safe = {at for at in chess.SQUARES if not position.piece_at(at) and not position.is_attacked_by(chess.BLACK, at)}
    assert start in safe
    routes = [(start,)]
    for _ in range(5):
        attacked = {route: chess.BB_KNIGHT_ATTACKS[route[-1]] for route in routes}
        if found := [
            each for each in routes if chess.popcount(attacked[each] & position.occupied & ~position.pawns) > 1
        ]:
            return found
        routes = [(*route, to) for route in routes for to in chess.SquareSet(attacked[route]) if to in safe]
    raise AssertionError("there is no fork")


@pytest.mark.parametrize("level", MOVES)
def test_what_every_fork_puzzle_promises(level):
    tasks = [task for seed in "abc" for task in make_set(forks(24, level), seed)]
    assert {task.optimum for task in tasks} == MOVES[level]
    assert level is not Level.HARD or any(len(task.goals) == 2 for task in tasks)
    for task in tasks:
        position = chess.Board(None)
        position.set_piece_map({at: chess.Piece.from_symbol(piece.lower()) for at, piece in task.board.pieces})
        assert not position.pawns & chess.BB_BACKRANKS
        assert position.king(chess.BLACK) in task.forked
        assert set(task.forked) == set(chess.SquareSet(position.occupied & ~position.pawns))
        routes = shortest_forks(position, task.start)
        assert {route[-1] for route in routes} == set(task.goals)
        for route in routes:
            assert attempt(task, route).outcome is Outcome.SOLVED
            assert not any(chess.BB_KNIGHT_ATTACKS[at] & position.kings for at in route[:-1])
        route = names(task, task.solution)
        check_path(route, route[0], route[-1], pieces={task.board.name(at): piece for at, piece in task.board.pieces})
        assert set(task.hint("aim", (task.start,)).marked) >= set(task.goals)
        assert (task.picture((task.start,)).goal, task.picture((task.start,)).stars) == (None, frozenset())


def test_a_fork_counts_only_in_the_fewest_moves():
    square = Board().square
    board = Board().with_pieces({square("C6"): Piece.ROOK, square("E6"): Piece.ROOK})
    task = ForkTask(board, square("H4"), forking_squares(board, square("C6"), square("E6")))
    for route, outcome in (("H4 F5 D4", Outcome.SOLVED), ("H4 F3 G5 F7 D8", Outcome.TOO_LONG)):
        assert attempt(task, tuple(map(square, route.split()))).outcome is outcome


def test_only_the_solution_draws_the_two_attacks():
    (task,) = make_set(forks(1, Level.MEDIUM), "a")
    assert task.picture(task.solution).fork_from(task.solution[-1]) == task.forked
    reds = [
        View.of(task.picture(route)).image.convert("RGB").getcolors(1 << 24)
        for route in (task.solution[:1], task.solution)
    ]
    assert [any(colour == RED and count > 500 for count, colour in each) for each in reds] == [False, True]


@pytest.mark.parametrize(
    ("words", "selection"),
    [
        ("fork", forks(1, Level.EASY)),
        ("5 Forks hard", forks(5, Level.HARD)),
        ("mixed fork", forks(3, None)),
        ("5 вилок", forks(5, Level.EASY)),
        ("3 складні задачі на вилку", forks(3, Level.HARD)),
        ("mixed", Selection(3, None)),
    ],
)
def test_the_words_for_forks(words, selection):
    for typed in (words, selection.typed, read_schedule(f"tue 17:00 {words}").selection_text):
        assert read_selection(typed, Selection(1, Level.EASY), 12) == selection
    assert Selection.named(selection.count, selection.name) == selection


def test_practice_stays_with_forks_and_never_names_the_square(club):
    board = club.ask("/puzzle вилка")
    for _ in range(3):
        (puzzle,) = club.store.puzzles.latest_in(club.pupil.id, 1)
        task = puzzle.task
        assert isinstance(task, ForkTask)
        assert not any(goal in text(board) for goal in names(task, task.goals))
        club.press(board, task.board.name(task.goals[-1]))
        assert text(board).startswith("🎉")
        club.press(board, "Another")
        solved, board = board, club.last()
    club.press(board, "Hint")
    assert sentence("kind-fork.aim") in text(board)
    club.press(solved, "medium")
    assert ("medium" in text(club.last()), "Fork the pieces" in text(club.last())) == (True, True)


def test_a_groups_forks_are_guarded_revealed_and_reported(club):
    post = club.ask("/puzzle 2 fork hard for 15 min", club.coach, club.group)
    assert "forks, hard" in text(post)
    task = club.store.puzzles.open_in(club.group.id)[0].task
    start, *goals = names(task, task.squares)
    pair = " ".join(f"{task.board.piece_at(at)}{task.board.name(at).lower()}" for at in task.forked)
    asked = [f"/{command} {start} avoid {pair}" for command in ("map", "moves")]
    for question in asked + [f"/path {start} {goal} avoid {pair}" for goal in goals]:
        assert text(club.ask(question, chat=club.group)) == sentence("puzzle.no-spoilers"), question
    assert "photo" in club.ask(f"/moves {start}", chat=club.group)
    club.follow(post, "Solve")
    assert text(club.ask(" ".join(names(task, task.solution)))).startswith("🎉")
    club.skip(hours=1)
    assert "photo" in club.ask(asked[1], chat=club.group)
    *_, file = club.say(f"/start r_{club.store.reports.key(club.group.id)}", club.coach)
    rows = club.telegram.file(file["document"]["file_id"]).decode()
    assert f"{start} → fork {' '.join(names(task, task.forked))}" in rows


def test_schedules_and_links_keep_the_kind(club):
    assert "forks, easy" in text(club.ask("/schedule daily 17:00 Kyiv 3 fork easy", club.coach, club.group))
    club.restart()
    club.skip(hours=4)
    assert [type(each.task) for each in club.store.puzzles.open_in(club.group.id)] == [ForkTask] * 3
    assert "forks" in text(club.follow(club.ask("/sheet 2 fork", club.coach, club.group), "sheet", club.coach))
    assert "Fork the pieces" in text(club.follow(club.ask("/puzzle fork", chat=club.group), "Practi"))
    assert text(club.ask("/puzzle fork A1 C5")) == sentence("own.takes-no-squares")


def test_a_sheets_json_names_the_pieces_and_every_right_square(capsys):
    assert main(["sheet", "3", "fork", "--json"]) == 0
    for puzzle in json.loads(capsys.readouterr().out)["puzzles"]:
        assert (len(puzzle["fork"]), puzzle["moves"], puzzle["route"][-1] in puzzle["goals"]) == (2, 1, True)
        for goal in puzzle["goals"]:
            points = [chess.parse_square(name.lower()) for name in (goal, *puzzle["fork"])]
            assert [chess.square_knight_distance(*pair) for pair in combinations(points, 2)] == [1, 1, 2]


@pytest.mark.parametrize("level", MOVES)
def test_the_guard_answers_a_right_guess_as_it_does_a_wrong_one(level):
    empty = Board()
    for task in make_set(forks(3, level), "a"):
        as_far = spread_wave(empty, task.start).rings[task.optimum]
        assert all(gives_away(task, empty, (task.start, guess)) for guess in as_far)
        assert not any(gives_away(task, empty, (goal,), shows_all_routes=True) for goal in task.goals)
        elsewhere = empty.with_pieces({task.forked[0]: Piece.PAWN})
        assert not any(gives_away(task, elsewhere, (task.start, guess)) for guess in as_far)


def test_a_typo_after_a_kind_or_a_level_is_the_word_that_is_named(club):
    for known, typo in (("fork", "hrad"), ("easy", "frok"), ("вилка", "лехка")):
        assert f"“{typo}”" in text(club.ask(f"/puzzle {known} {typo}"))
