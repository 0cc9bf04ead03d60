"""The kind of puzzle that the manual shows, added as one file and its sentences."""

import json
import re
import runpy
import sys
import tomllib
from datetime import date
from pathlib import Path

import pytest

from bot import features
from bot.catalogue import LANGUAGES, catalogue
from bot.cli import main
from bot.domain import kinds, tasks
from bot.domain.people import Person
from bot.wording.report import make_report
from bot.wording.tasks import check_sentences
from tests.support.club import text

HOW_TO = (Path(__file__).parents[2] / "docs/architecture.md").read_text(encoding="utf-8").split("A kind of puzzle")[1]
CODE, SENTENCES = (re.search(f"```{form}\n(.*?)```", HOW_TO, re.DOTALL)[1] for form in ("python", "toml"))


@pytest.fixture(autouse=True)
def edge(tmp_path, monkeypatch):
    (folder := tmp_path / "kinds").mkdir()
    (folder / "edge.py").write_text(CODE, encoding="utf-8")
    monkeypatch.setattr(tasks, "_KINDS", dict(tasks.kinds()))
    monkeypatch.setattr(kinds, "__path__", [*kinds.__path__, str(folder)])
    exec(Path(kinds.__file__).read_text(encoding="utf-8"), vars(kinds))
    for language in LANGUAGES:
        monkeypatch.setitem(catalogue(language), "kind-edge", tomllib.loads(SENTENCES)["kind-edge"])
    yield
    del sys.modules["bot.domain.kinds.edge"]


def solution(task):
    return " ".join(map(task.board.name, task.solution))


def test_it_is_set_hinted_solved_and_followed_by_another(club):
    check_sentences()
    board = club.ask("/puzzle rim hard")
    assert " up to " in text(board)
    for _ in range(2):
        club.press(board, "💡")
        assert text(board).startswith("💡")
    (puzzle,) = club.store.puzzles.latest_in(board["chat"]["id"], 1)
    assert "🎉" in text(club.ask(solution(puzzle.task)))
    assert " up to " in text(club.ask("another puzzle"))
    assert " up to " in text(club.ask("/start puzzle_edge_easy"))


def test_it_is_posted_scheduled_and_printed(club):
    assert "edges, easy" in text(club.ask("/puzzle 3 edges", club.coach, club.group))
    assert "one hard edge puzzle" in text(club.ask("/schedule tue 17:00 1 edge hard Kyiv", club.coach, club.group))
    assert "edges, medium" in text(club.ask("/sheet 24 edge medium", club.coach))


def test_it_is_chosen_as_homework_and_named_in_the_report(club):
    draft = club.follow(club.ask("/homework", club.coach, club.group), "Make homework", club.coach)
    for label in ("Puzzles", "edges", "Back"):
        club.press(draft, label, club.coach)
    assert "edges, easy" in text(draft)
    club.ask("/puzzle edge", club.coach, club.group)
    (puzzle,) = club.store.puzzles.open_in(club.group.id)
    club.store.results.begin(puzzle, Person(1, "Pupil"))
    assert " ↑ " in make_report(club.store.term(club.group.id), "en", "UTC", date(2027, 3, 22)).file.decode()


def test_the_command_line_prints_it(capsys, tmp_path):
    assert main(["sheet", "24", "edges", "first", "--json", "-o", str(tmp_path / "sheet.pdf")]) == 0
    assert all(int(each["goals"][0][1:]) > 4 for each in json.loads(capsys.readouterr().out)["puzzles"])


def test_a_coach_composes_one_if_the_kind_says_how(club, monkeypatch):
    assert "leave out the squares" in text(club.ask("/puzzle edge A1 B8"))
    composed = classmethod(lambda kind, question: kind(question.board, question.squares[0], question.squares[1:]))
    monkeypatch.setattr(tasks.kinds()["edge"], "composed", composed)
    assert "from A1 up to B8" in text(club.ask("/puzzle edge A1 B8"))


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("name", tomllib.loads(SENTENCES)["kind-edge"])
def test_a_missing_sentence_is_named_at_the_start(language, name):
    del catalogue(language)["kind-edge"][name]
    with pytest.raises(ValueError, match=f"kind-edge.*{language} lacks {name}"):
        runpy.run_path(features.__file__)


@pytest.mark.parametrize(("name", "wrong"), [("rule", "{end}"), ("words", "up-there")])
def test_a_gap_or_a_word_that_cannot_work_is_named(name, wrong):
    catalogue("uk")["kind-edge"][name] = wrong
    with pytest.raises(ValueError, match=wrong):
        check_sentences()
