from random import Random

import pytest

from bot.features.sets.own import check_own, split_own
from bot.reading import Mistake
from bot.wording import Words
from tests.support.checker import check_path
from tests.support.club import labels, sentence, text

FEN = "7k/8/4p3/3p4/8/2P5/3P4/1N6"


def read(typed):
    own = check_own(Words("en"), split_own(typed, 12))
    return [" ".join(map(task.board.name, task.squares)) for task in own.tasks], [line.number for line in own.wrong]


@pytest.mark.parametrize("marker", ["", "{}. ", "{})", "{} ", "{}️⃣ ", "- ", "• "])
@pytest.mark.parametrize("between", ["\n", "; ", ";\n", "\r\n \n"])
def test_a_list_gives_its_puzzles_however_it_is_laid_out(marker, between):
    random = Random(marker + between)
    pairs = [(f"{file}{random.randint(1, 8)}", f"H{random.randint(1, 8)}") for file in "ABC"]
    typed = "".join(f"{marker.format(place)}{start} {goal}{between}" for place, (start, goal) in enumerate(pairs, 1))
    own = check_own(Words("en"), split_own(typed, 3))
    for task, pair in zip(own.tasks, pairs, strict=True):
        check_path(list(map(task.board.name, task.solution)), *pair)
    with pytest.raises(Mistake):
        split_own(typed, 2)


@pytest.mark.parametrize(
    "typed",
    [
        f"{FEN}\nB1 F6",
        f"B1 F6\n{FEN} w - - 0 1",
        f'{FEN} w - - bm Na3; id "a1 b3; c1 d3"; B1 F6',
        f'[Event "Club"]\n[FEN "{FEN} w - - 0 1"]\n\n1. Na3 e5 *\nB1 F6',
        "B1 F6\navoid\nc2 d4",
        "B1 F6\navoid Pa7\nPb7 Pc7",
        "6x6; B1; F6;",
    ],
)
def test_one_puzzle_may_take_several_lines(typed):
    assert read(typed) == (["B1 F6"], [])


@pytest.mark.parametrize(
    "wrong", ["B1 Z9", "B1", "B1 B1", "3x3 A1 B2", "a1 h1", "ф1 с3", "hello", "B1 G7 hard", f"{FEN}x\nB1 F6"]
)
def test_a_wrong_line_is_numbered_and_the_others_are_kept(wrong):
    assert read(f"A1 H1\n\n{wrong}\n{FEN}\nB1 F6") == (["A1 H1", "B1 F6"], [2])


@pytest.mark.parametrize("typed", ["until fri 18:00 Kyiv\nA1 H1\n5x5 B1 C4", "A1 H1; 5x5 B1 C4; until fri 18:00 Kyiv"])
def test_a_list_is_posted_as_homework(club, typed):
    post = text(club.ask(f"/puzzle {typed}", club.coach, club.group))
    assert sentence("own.title", number=2) in post
    assert "Friday" in post


def test_a_list_with_a_wrong_line_posts_nothing(club):
    answer = club.ask("/puzzle A1 H1; 3x3 A1 B2", club.coach, club.group)
    assert sentence("own.line", number=2, text="3x3 A1 B2") in text(answer)
    assert sentence("puzzle.none-open") in text(club.ask("/reveal", club.coach, club.group))


def test_long_solutions_follow_their_picture(club):
    club.ask("/puzzle " + ";".join(f"26x26 A{rank} Z26 A26 Z1" for rank in range(2, 8)), club.coach, club.group)
    said = "\n".join(map(text, club.say("/reveal", club.coach, club.group)))
    assert all(f"{rank - 1}) A{rank} " in said for rank in range(2, 8))


def test_a_sheet_of_ones_own_is_private_and_gives_no_open_puzzle_away(club):
    assert "document" in club.ask("/sheet A1 H1; 5x5 B1 C4")
    assert text(club.ask("/sheet A1 H1; B1 G7", club.coach, club.group)) == sentence("own.sheet-in-private")
    club.follow(club.ask("/puzzle A1 H1", club.coach, club.group), "Solve")
    for command in ("/sheet", "/puzzle"):
        assert text(club.ask(f"{command} B1 G7; A1 H1")) == sentence("puzzle.no-spoilers")


def test_a_slip_beside_a_selection_is_named_for_what_it_is(club):
    assert "15 min" not in text(club.ask("/puzzle 5 fork hrad"))
    for late in ("tomorrow", "2 weks"):
        assert "15 min" in text(club.ask(f"/puzzle 5 easy {late}"))
    for typed in ("/puzzle fork 6x6", "/puzzle 5 easy 6x6", "/sheet 6x6 6 hard"):
        assert text(club.ask(typed)) == sentence("own.size-is-fixed")


def test_a_child_in_the_first_chapters_is_offered_the_first_level(club):
    club.ask("/learn")
    welcome = club.ask("/start")
    club.press(welcome, next(label for label in labels(welcome) if "Puzzle" in label))
    assert sentence("puzzle.title-level", level="beginner") in text(club.last())
