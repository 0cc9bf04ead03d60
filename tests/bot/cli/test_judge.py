import sys
from contextlib import suppress
from pathlib import Path

import psutil
import pytest

from bot.cli import judge, main
from solver import Board
from tests.support.checker import distance

PUPIL = """
start, end = open("chess.dat").read().split()
routes = {start: []}
while end not in routes:
    for at, route in list(routes.items()):
        for to in (file + rank for file in "ABCDEFGH" for rank in "12345678"):
            if abs((ord(to[0]) - ord(at[0])) * (ord(to[1]) - ord(at[1]))) == 2:
                routes.setdefault(to, [*route, to])
with open("chess.sol", "w") as file:
    print(len(routes[end]), *routes[end], sep="\\n", file=file)
"""


def judged(source, *options):
    Path("knight.py").write_text(source)
    return main(["judge", *options, "--", sys.executable, "-S", "knight.py"])


def test_the_cases_cover_every_distance_and_the_traps():
    assert {distance(*case.split()) for case in judge.CASES} == set(range(7))
    assert {"A1 A1", "A1 B2", "A1 H8"} <= set(judge.CASES)


def test_a_right_program_passes_and_leaves_nothing_behind(capsys):
    assert judged(PUPIL) == 0
    assert "21 of 21" in capsys.readouterr().out
    assert [path.name for path in Path().iterdir()] == ["knight.py"]


def test_all_tries_every_pair_with_a_progress_bar(capsys, monkeypatch):
    tried = set()
    monkeypatch.setattr(judge, "_try", lambda _words, _command, case: tried.add(case))
    assert judged(PUPIL, "--all") == 0
    assert len(tried) == Board().area ** 2
    assert "/4096" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("source", "shown"),
    [
        ("open('CHESS.SOL', 'w').write('4 B3 D4 B5 C7')", ["Case 2 of", "A1 A1", "4 B3 D4 B5 C7", "should end on A1"]),
        ("open('CHESS.SOL', 'w')", ["must begin with the number"]),
        ("print('4 <b> \\x1b[2J')", ["no CHESS.SOL", "A5 C7", "4 <b> ?[2J"]),
        (PUPIL + "1 / 0", ["crashed", "ZeroDivisionError"]),
        ("input()", ["crashed", "EOFError"]),
        ("while True: print('again' * 999)", ["over 1 MB", "again"]),
        ("file = open('CHESS.SOL', 'w')\nwhile True: file.write('B3\\n' * 999)", ["over 1 MB", "B3"]),
        ("import os; print(os.environ.get('TELEGRAM_BOT_TOKEN', 'no token'))", ["no token"]),
    ],
)
def test_the_first_failure_is_shown_with_its_cause(capsys, monkeypatch, source, shown):
    monkeypatch.setenv("TELEGRAM_BOT_TOKEN", "secret")
    assert judged(source) == 1
    report = capsys.readouterr().out
    assert all(part in report for part in shown), report
    assert len(report) < 4000


@pytest.mark.parametrize(("ending", "cause"), [("child.wait()", "Too slow"), ("", "no CHESS.SOL")])
def test_a_programs_children_end_with_it(capsys, monkeypatch, ending, cause):
    monkeypatch.setattr(judge, "SECONDS", 2)
    source = f"""import subprocess, sys
child = subprocess.Popen([sys.executable, "-c", "import time; time.sleep(60)"], start_new_session={bool(ending)})
print(child.pid, flush=True)
{ending}"""
    assert judged(source) == 1
    report = capsys.readouterr().out
    assert cause in report
    with suppress(psutil.NoSuchProcess):
        child = psutil.Process(int(report.split()[-1]))
        with suppress(psutil.TimeoutExpired):
            child.wait(1)
        assert child.status() == psutil.STATUS_ZOMBIE


def test_the_tasks_files_and_a_module_are_not_taken_from_the_working_folder(monkeypatch):
    monkeypatch.setattr(judge, "CASES", ["A1 B2"])
    Path("CHESS.DAT").write_text("A5 C7")
    Path("bot").mkdir()
    assert main(["judge", "--", sys.executable, "-m", "bot", "olympiad", "CHESS.DAT"]) == 0


@pytest.mark.parametrize(("program", "cause"), [("./missing", "Cannot find"), ("knight.py", "its interpreter")])
def test_a_program_that_cannot_start_is_bad_input(capsys, program, cause):
    Path("knight.py").write_text(PUPIL)
    assert main(["judge", "--", program]) == 2
    assert cause in capsys.readouterr().err
