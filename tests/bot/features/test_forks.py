"""Fork puzzles: how a move is marked, what is shown, and that they work wherever puzzles do."""

import json
from collections import Counter
from dataclasses import replace

import chess
import pytest

from bot.cli import main
from bot.dialogue.scenes import unsolved_picture
from bot.domain.kinds import game_fork
from bot.domain.kinds.fork import ForkTask, forking_squares
from bot.domain.kinds.game_fork import GameForkTask
from bot.domain.puzzles import Selection, gives_away, make_set
from bot.domain.questions import Level, Question
from bot.domain.tasks import Outcome, UnfitError, attempt
from bot.reading import read_schedule
from bot.reading.selections import read_selection
from bot.storage.puzzles import stored_task, task_columns
from bot.wording import LANGUAGES, Words
from bot.wording.tasks import explained, setback
from renderer import PositionPicture
from renderer.themes import RED
from solver import Board, Piece
from solver.game.notation import read_fen
from solver.wave import spread_wave
from tests.renderer.looking import View
from tests.support.club import labels, sentence, text
from tests.support.games import forks_in

LEVELS = (Level.EASY, Level.MEDIUM, Level.HARD)
THREE_KNIGHTS = "1bkq3r/4p3/p7/b5N1/7N/2N5/8/4K3 w"
"""Nf7 forks, and the knight on C3 is pinned."""


def forks(count, level):
    return Selection(count, level, "fork")


def names(task, squares):
    return [task.board.name(square) for square in squares]


def composed(fen):
    return GameForkTask.composed(Question(read_fen(fen), ()))


def latest(club, chat, count=1):
    return [puzzle.task for puzzle in club.store.puzzles.latest_in(chat.id, count)]


@pytest.mark.parametrize("level", LEVELS)
def test_every_knights_move_is_on_offer_and_only_the_fork_passes(level):
    for task in make_set(forks(16, level), "a"):
        game = chess.Board(task.extra_json["fen"])
        (fork,), moves = forks_in(game), list(game.generate_pseudo_legal_moves(from_mask=game.knights))
        assert task.choices((task.start,)) == {move.to_square for move in moves}
        assert task.solution == (fork.from_square, fork.to_square)
        assert stored_task(*task_columns(task)) == task
        assert GameForkTask.composed(Question(task.board, task.squares)) == replace(task, level=None)
        for move in moves:
            made = task.marked((move.from_square, move.to_square))
            assert (made.outcome is Outcome.SOLVED) == (move == fork)
            assert (task.marked((move.to_square,)).outcome is Outcome.SOLVED) == (move.to_square == fork.to_square)
            assert move == fork or (made.wrong_move.fault == "pinned") != game.is_legal(move)
            for words in map(Words, LANGUAGES):
                said = explained(words, task, made.route) if move == fork else setback(words, task, made)
                assert game.san(move) in said or not game.is_legal(move)


def test_nothing_tells_the_knight_from_the_other_pieces_and_only_the_solution_draws_attacks():
    for task in make_set(forks(3, None), "a"):
        scenes = (replace(unsolved_picture(task), is_task=False), PositionPicture(task.position))
        unsolved, plain, solved = (
            View.of(each).image.convert("RGB") for each in (*scenes, task.picture(task.solution))
        )
        assert unsolved.tobytes() == plain.tobytes()
        assert any(colour == RED and count > 500 for count, colour in solved.getcolors(1 << 24))


def test_a_wrong_move_is_told_why_and_recorded_by_its_name(club):
    club.ask(f"/puzzle fork {THREE_KNIGHTS}")
    for typed, why in (
        ("Ng6", "attacks only the rook on H8"),
        ("Nh7", "the rook on H8 takes the knight"),
        ("c3 d5", "pinned"),
        ("Nf5", "attacks nothing"),
        ("a1", "No knight of yours"),
        ("h4 f7", "not a knight"),
    ):
        answer = text(club.ask(typed))
        assert (answer[0], why in answer, "G5" in answer) == ("❌", True, False)
    (puzzle,) = club.store.puzzles.latest_in(club.pupil.id, 1)
    faults = club.store.results.of(puzzle, club.pupil.id).faults
    assert faults == ("no-fork", "attacked", "pinned", "no-fork", "not-a-jump", "not-a-jump")


@pytest.mark.parametrize("typed", ["Nf7", "Nxf7+", "f7", "g5 f7", "Ngf7", "Ng5-f7", "Кf7", "/check g5 f7"])
def test_the_ways_of_typing_the_move(club, typed):
    club.ask(f"/puzzle fork {THREE_KNIGHTS}")
    assert "Nf7 forks the queen on D8 and the rook on H8." in text(club.ask(typed))  # Bxc3+ comes first.


def test_the_hints_are_one_target_the_other_and_the_move(club):
    board = club.ask(f"/puzzle fork {THREE_KNIGHTS}")
    assert {"F7", "G6", "D5"} <= set(labels(board))
    for shown, hidden in (("queen on D8", "H8"), ("rook on H8", "f7"), ("Nf7", "❌")):
        club.press(board, "Hint")
        assert (shown in text(board), hidden in text(board)) == (True, False)


@pytest.mark.parametrize(
    "fen",
    [
        chess.STARTING_FEN,
        "r3k3/8/8/3N4/8/8/8/8 w",  # No game.
        "r2rk3/8/8/3N4/8/8/8/3K4 w",  # Pinned.
        "1r5k/8/2N2q1p/6r1/8/8/6PP/7K b",  # The other side is to move.
        "1r4k1/3r2pp/2q5/8/2N5/8/6PP/7K w",  # Ne5 forks, and allows mate.
    ],
)
def test_a_position_with_no_winning_fork_is_unfit(fen):
    with pytest.raises(UnfitError):
        composed(fen)


def test_in_a_coachs_position_any_fork_passes_and_the_solution_wins_most():
    task = composed("r3k3/8/8/1N5q/6N1/8/8/4K3 w")
    assert names(task, task.solution) == ["G4", "F6"]
    assert task.marked((task.board.square("C7"),)).outcome is Outcome.SOLVED


@pytest.fixture
def small_stock(monkeypatch):
    stock = game_fork._stock
    monkeypatch.setattr(game_fork, "_stock", lambda level: stock(level)[:6])


@pytest.mark.usefixtures("small_stock")
def test_a_group_meets_no_repeat_until_the_stock_is_used_up(club):
    club.ask("/schedule daily 17:00 Kyiv 2 fork easy", club.coach, club.group)
    for rounds in (1, 2):
        club.ask("/puzzle 4 fork", club.coach, club.group)
        club.skip(hours=36)
        assert list(Counter(latest(club, club.group, 99)).values()) == [rounds] * 6


@pytest.mark.usefixtures("small_stock")
def test_practice_repeats_nothing_that_the_pupil_met_alone_or_in_a_group(club):
    club.follow(club.ask("/puzzle 3 fork", club.coach, club.group), "Solve")
    for _ in range(3):
        club.ask("/puzzle fork")
    assert len({*latest(club, club.group, 3), *latest(club, club.pupil, 3)}) == 6


@pytest.mark.usefixtures("small_stock")
def test_homework_repeats_nothing_that_its_group_has_met(club):
    club.ask("/puzzle 3 fork", club.coach, club.group)
    draft = club.follow(club.ask("/homework", club.coach, club.group), "Make homework", club.coach)
    for label in ("Puzzles", "3", "forks", "easy", "Back"):
        club.press(draft, label, club.coach)
    assert text(draft).count("and wins") == 3
    club.press(draft, "Post", club.coach)
    assert len(set(latest(club, club.group, 6))) == 6


def test_a_fork_counts_only_in_the_fewest_moves():
    square = Board().square
    board = Board().with_pieces({square("C6"): Piece.ROOK, square("E6"): Piece.ROOK})
    task = ForkTask(board, square("H4"), forking_squares(board, square("C6"), square("E6")))
    for route, outcome in (("H4 F5 D4", Outcome.SOLVED), ("H4 F3 G5 F7 D8", Outcome.TOO_LONG)):
        assert attempt(task, tuple(map(square, route.split()))).outcome is outcome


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


def test_practice_stays_with_forks(club):
    board = club.ask("/puzzle вилка")
    for _ in range(3):
        (task,) = latest(club, club.pupil)
        assert "Win material with the knight" in text(board)
        assert not any(name in text(board) for name in names(task, (*task.squares, *task.stated)))
        club.press(board, task.board.name(task.goals[0]))
        assert text(board).startswith("🎉")
        club.press(board, "Another")
        board = club.last()
    assert "Fork the pieces" in text(club.ask("/puzzle fork first"))


def test_a_groups_forks_are_guarded_revealed_and_reported(club):
    post = club.ask("/puzzle 2 fork hard for 15 min", club.coach, club.group)
    assert "forks, hard" in text(post)
    task = club.store.puzzles.open_in(club.group.id)[0].task
    (start, goal), fen = names(task, task.solution), task.extra_json["fen"]
    asked = [f"/map {start} {fen}", f"/moves {start} {fen}", f"/path {start} {goal} {fen}"]
    for question in asked:
        assert text(club.ask(question, chat=club.group)) == sentence("puzzle.no-spoilers"), question
    assert text(club.ask(f"/check {start} {goal}", chat=club.group)) == sentence("check.not-here")
    assert "photo" in club.ask(f"/path {start} {goal}", chat=club.group)
    club.follow(post, "Solve")
    assert text(club.ask(f"{start} {goal}")).startswith("🎉")
    club.skip(hours=1)
    assert "photo" in club.ask(asked[1], chat=club.group)
    *_, file = club.say(f"/start r_{club.store.reports.key(club.group.id)}", club.coach)
    rows = club.telegram.file(file["document"]["file_id"]).decode()
    assert f"{start} → fork {' '.join(names(task, task.stated))}" in rows


def test_schedules_and_links_keep_the_kind(club):
    assert "forks, easy" in text(club.ask("/schedule daily 17:00 Kyiv 3 fork easy", club.coach, club.group))
    club.restart()
    club.skip(hours=4)
    assert [type(each.task) for each in club.store.puzzles.open_in(club.group.id)] == [GameForkTask] * 3
    assert "forks" in text(club.follow(club.ask("/sheet 2 fork", club.coach, club.group), "sheet", club.coach))
    assert "Win material" in text(club.follow(club.ask("/puzzle fork", chat=club.group), "Practi"))
    assert text(club.ask("/puzzle fork A1 C5")) == sentence("kind-game-fork.no-game")


def test_a_sheets_json_has_the_position_the_move_and_the_two_pieces(capsys):
    assert main(["sheet", "3", "fork", "--json"]) == 0
    for puzzle in json.loads(capsys.readouterr().out)["puzzles"]:
        (fork,) = forks_in(chess.Board(puzzle["fen"]))
        assert "".join(puzzle["route"]).lower() == fork.uci()
        assert ([puzzle["start"], *puzzle["goals"]], puzzle["moves"]) == (puzzle["route"], 1)
        pieces = [chess.parse_square(name.lower()) for name in puzzle["fork"]]
        assert [chess.square_knight_distance(fork.to_square, piece) for piece in pieces] == [1, 1]


def test_the_guard_of_a_ringed_fork_answers_a_right_guess_as_it_does_a_wrong_one():
    for task in make_set(forks(3, Level.FIRST), "a"):
        empty = Board(5, 5)
        as_far = spread_wave(empty, task.start).rings[task.optimum]
        assert all(gives_away(task, empty, (task.start, guess)) for guess in as_far)
        assert not any(gives_away(task, empty, (goal,), shows_all_routes=True) for goal in task.goals)
        elsewhere = empty.with_pieces({task.forked[0]: Piece.PAWN})
        assert not any(gives_away(task, elsewhere, (task.start, guess)) for guess in as_far)


def test_a_typo_after_a_kind_or_a_level_is_the_word_that_is_named(club):
    for known, typo in (("fork", "hrad"), ("easy", "frok"), ("вилка", "лехка")):
        assert f"“{typo}”" in text(club.ask(f"/puzzle {known} {typo}"))
