"""The board that lessons, puzzles and games share."""

from random import Random

import pytest

from bot.dialogue import exercises
from bot.domain.kinds.target import TargetTask
from tests.support.checker import distance
from tests.support.club import labels, route, rows, sentence, text


@pytest.fixture
def scenes(monkeypatch):
    """What each board's picture was made from."""
    made, view = [], exercises._view
    monkeypatch.setattr(exercises, "_view", lambda *given, **named: made.append(view(*given, **named)) or made[-1])
    return lambda: made[-1].scene


def practise(club, level):
    board = club.ask(f"/puzzle {level}")
    return board, club.store.puzzles.latest_in(club.pupil.id, 1)[0].task


def solve(club, task):
    return club.ask(" ".join(map(task.board.name, task.solution)))


@pytest.fixture
def guarded(monkeypatch):
    """Every puzzle is the first, from a fixed seed, that begins with an unsafe jump in reach."""

    make = TargetTask.make

    def first_guarded(level, _):
        tasks = (make(level, Random(seed)) for seed in range(100))
        return next(task for task in tasks if set(task.board.jumps(task.start)) & set(task.board.attackers))

    monkeypatch.setattr(TargetTask, "make", first_guarded)


@pytest.mark.parametrize("command", ["/puzzle", "/play 6x6 C3"])
def test_the_squares_on_the_buttons_are_named_on_the_picture(club, scenes, command):
    board = club.ask(command)
    assert [key["text"] for key in rows(board)[0]] == [scenes().board.name(square) for square in scenes().choices]


def test_above_easy_attacks_show_only_as_a_hint_after_a_mistake_and_in_the_solution(club, scenes, guarded):
    practise(club, "easy")
    assert not scenes().hides_attacks
    board, task = practise(club, "medium")
    hidden = [scenes().hides_attacks]
    unsafe = next(square for square in task.board.jumps(task.start) if square in task.board.attackers)
    for label in (task.board.name(unsafe), "Restart", "Hint", "Restart"):
        club.press(board, label)
        hidden.append(scenes().hides_attacks)
    practise(club, "hard")
    solve(club, club.store.puzzles.latest_in(club.pupil.id, 1)[0].task)
    assert [*hidden, scenes().hides_attacks] == [True, False, True, False, False, False]


def test_hints_are_drawn_from_where_the_knight_stands(club, scenes):
    board = club.ask("/puzzle A1 H8")
    club.press(board, "B3")
    club.press(board, "Hint")
    assert text(board).startswith("💡 5 moves to go")
    assert sorted(map(scenes().board.name, scenes().marked)) == ["F7", "G6"]
    club.press(board, "Hint")
    origin, target = map(scenes().board.name, scenes().arrows)
    assert (origin, distance(target, "H8")) == ("B3", 4)


def test_at_a_dead_end_the_hint_speaks_of_no_diamonds(club, scenes):
    club.ask("/play 5x5 E3")
    board = club.ask("C2 D4 B3 A1")
    club.press(board, "Hint")
    assert "iamonds" not in text(board)
    assert (scenes().counts, len(scenes().arrows)) == ((), 2)


def test_show_answer_is_for_practice_only(club):
    board, task = practise(club, "hard")
    club.press(board, "Answer")
    assert route(club.last()) == list(map(task.board.name, task.solution))
    assert labels(club.last())[0] == "🧩 Level: medium"
    homework = club.follow(club.ask("/puzzle A1 H8", club.coach, club.group), "Solve")
    assert "Answer" not in labels(homework)
    assert sentence("problem.stale-button") in club.press_data(homework, "1|answer|puzzle|2")
    assert "Solution" not in text(club.ask("здаюсь"))


def test_practice_offers_the_next_level_after_three_clean_solves(club):
    offers = [labels(solve(club, practise(club, "easy")[1]))[0] for _ in range(3)]
    assert offers == ["🧩 Another puzzle", "🧩 Another puzzle", "🧩 Level: medium"]
    club.press(club.last(), "medium")
    assert "Puzzle: medium" in text(club.last())


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        *[
            ("підказка", "💡"),
            ("Hint, please!", "💡"),
            ("Назад", "on B3."),
            ("undo", "on B3."),
            ("заново", "Go from A1"),
        ],
        *[("стоп", "come back"), ("здаюсь", "Solution"), ("задача", "Задача: легка"), ("грати", "1 з 64")],
        *[
            ("задача складна", ": складна"),
            ("я думаю e6 g5", "C5 → E6 → G5"),
            ("мабуть тепер буде е6", "C5 → E6"),
        ],
        *[
            ("not e6", "don't know the word"),
            ("what now", "from A1 to H8"),
            ("bananas", "waiting"),
            ("Дякую!", "welcome"),
        ],
    ],
)
def test_on_a_board_words_do_what_they_say(club, typed, expected):
    club.ask("/puzzle A1 H8")
    club.ask("B3 C5")
    assert expected in text(club.ask(typed))


@pytest.mark.parametrize(
    "typed", ["привіт", "Hello there", "thanks", "підказка", "how are you", "see you in room b3 ok"]
)
def test_anything_in_private_gets_one_line_and_buttons_that_work(club, typed):
    answer = club.ask(typed)
    assert "\n" not in answer["text"]
    club.press(answer, "Puzzle")
    assert "Puzzle: easy" in text(club.last())


@pytest.mark.parametrize("kind", ["sticker", "voice", "photo"])
def test_media_gets_a_line_in_private_and_silence_in_a_group(club, kind):
    file = {"file_id": "x", "file_unique_id": "x", "width": 1, "height": 1, "duration": 1}
    sticker = file | {"type": "regular", "is_animated": False, "is_video": False}
    club.private().started = True
    for chat in (club.private(), club.group):
        fields = {kind: {"photo": [file], "sticker": sticker, "voice": file}[kind]}
        club.telegram.push({"message": chat.post(club.pupil.json(), fields)})
    club.settle()
    assert labels(club.last())
    assert not club.answers(club.group)


def test_someone_whose_telegram_is_in_neither_language_may_choose(club):
    polish = club.telegram.add_user("Pupil", "pl")
    welcome = club.ask("/start", polish)
    club.press(welcome, "Українська", polish)
    assert "Привіт" in text(welcome)
    assert "Українська" not in labels(club.ask("hello", polish))
