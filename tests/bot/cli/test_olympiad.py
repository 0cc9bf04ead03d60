from pathlib import Path

import pytest

from bot.cli import main

TASK, SOLUTION = Path("CHESS.DAT"), Path("CHESS.SOL")


@pytest.mark.parametrize(("task", "solution"), [("A5 C7", "4\nB3\nD4\nB5\nC7\n"), ("A1 A1", "0\n")])
@pytest.mark.parametrize("name", ["CHESS.DAT", "chess.dat", "Chess.dat.txt"])
def test_it_solves_the_task_in_the_working_folder(name, task, solution):
    Path(name).write_text(task, encoding="utf-16")
    assert main(["olympiad"]) == 0
    assert SOLUTION.read_text() == solution
    assert main(["olympiad", "--check"]) == 0


def test_it_takes_named_files():
    Path("in.txt").write_text("a1 b3")
    assert main(["olympiad", "in.txt", "out.txt"]) == 0
    assert Path("out.txt").read_text() == "1\nB3\n"
    assert main(["olympiad", "in.txt", "in.txt"]) == 2
    assert Path("in.txt").read_text() == "a1 b3"


@pytest.mark.parametrize(
    ("answer", "status", "verdict"),
    [
        ("4 B3 D4 E6 C7", 0, "Correct"),
        ("3 B3 D4 E6 C7", 1, "first line says 3, but the file lists 4 squares"),
        ("4 B3 D5 E6 C7", 1, "Line 3: Move 2, from B3 to D5"),
        ("4 B3 D4 E6 G7", 1, "should end on C7"),
        ("6 B3 A1 B3 D4 E6 C7", 1, "the shortest takes 4 moves"),
        ("4 A5 B3 D4 E6 C7", 1, "is the start"),
        ("4 B3 D4 E6 C9", 1, "Line 5: C9 is off the board"),
    ],
)
def test_it_marks_a_pupils_answer(capsys, answer, status, verdict):
    TASK.write_text("A5 C7")
    SOLUTION.write_text(answer.replace(" ", "\n"))
    assert main(["olympiad", "--check"]) == status
    assert verdict in capsys.readouterr().out
    assert SOLUTION.read_text().split() == answer.split()


@pytest.mark.parametrize(
    ("task", "cause"),
    [("A5\nC9", "Line 2: C9 is off the board"), ("A5 C7" + " " * 70_000, "64 kB"), (None, "Cannot read")],
    ids=["mistake", "too large", "missing"],
)
def test_a_bad_task_leaves_the_solution_as_it_was(capsys, task, cause):
    if task:
        TASK.write_text(task)
    SOLUTION.write_text("earlier")
    assert main(["olympiad"]) == 2
    assert cause in capsys.readouterr().err
    assert SOLUTION.read_text() == "earlier"
