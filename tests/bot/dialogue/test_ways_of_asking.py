import json
from argparse import Namespace

import pytest

from bot.cli.routes import check
from bot.core.handlers import Command
from bot.dialogue.relevance import text_to_keep
from bot.features import FEATURES
from tests.support.checker import check_path
from tests.support.club import route, text

GRID = "10 5 8\n7 2 11\n4 9 6\n1 12 3"


def kept(typed, replied_text=""):
    return text_to_keep(FEATURES, typed, "ThisBot", None, in_group=False, replied_text=replied_text)


@pytest.mark.parametrize("typed", [f"/check\n{GRID}", GRID, f"{'-' * 400}\n{GRID}"])
def test_a_grid_is_marked(club, typed):
    assert text(club.ask(typed)).startswith("✅")


def test_a_number_twice_is_a_wrong_answer(club):
    answer = text(club.ask(GRID.replace("9", "5")))
    assert answer == "❌ The number 5 stands more than once: B2 B4. There is no 9."


@pytest.mark.parametrize(("grid", "code", "status"), [(GRID, 0, "right"), (GRID.replace("9", "5"), 1, "wrong")])
def test_the_command_line_marks_a_grid_too(capsys, grid, code, status):
    assert check(Namespace(command=FEATURES.find(Command, "check"), words=[grid], json=True)) == code
    assert json.loads(capsys.readouterr().out)["status"] == status


def test_pairs_say_how_they_were_read_and_offer_the_other_way(club):
    answer = club.ask("/path (1,1) (2,2)")
    check_path(route(answer), "A1", "B2")
    assert "counted from 1" in text(answer)
    club.press(answer, "From 0")
    check_path(route(club.last()), "B2", "C3")


@pytest.mark.parametrize("typed", ["/path @{} A5 C7", "/path A5 C7 @{}", "@{} /path A5 C7"])
def test_the_bots_name_may_stand_apart(club, typed):
    club.telegram.privacy_mode = False
    check_path(route(club.ask(typed.format(club.telegram.username), chat=club.group)), "A5", "C7")
    assert club.say(typed.format("OtherBot"), chat=club.group) == []


def test_a_bare_command_takes_the_squares_that_it_replies_to(club):
    club.say("a5 c7", chat=club.group)
    check_path(route(club.ask("/path", club.coach, club.group, reply_to=club.said)), "A5", "C7")


@pytest.mark.parametrize(
    ("typed", "replied_text", "stored"),
    [
        ("/check", GRID, f"/check {GRID}"),
        ("/карта", "/tour e4", "/карта e4"),
        ("/puzzle", "a1 h8", "/puzzle a1 h8"),
        ("/path", "my secret is a5 c7", "/path"),
        ("/path", "hello", "/path"),
        ("/path a1 b2", "a5 c7", "/path a1 b2"),
        ("/help", "a5 c7", "/help"),
    ],
)
def test_quoted_words_are_kept_only_if_they_are_the_missing_squares(typed, replied_text, stored):
    assert kept(typed, replied_text) == stored


@pytest.mark.parametrize(
    ("typed", "stored"),
    [
        ("ходи е6", "/ходи е6"),
        ("Карта а5", "/Карта а5"),
        ("shortest path a5 c7", "/path a5 c7"),
        ("знайди найкоротший шлях а5 с7", "/шлях а5 с7"),
        ("knight's tour e4", "/tour e4"),
        ("старт а5 фініш с7", "старт а5 фініш с7"),
        ("шлях a5 b3 d4", "шлях a5 b3 d4"),
        ("карта світу", ""),
    ],
)
def test_in_private_the_slash_may_be_left_out(typed, stored):
    assert kept(typed) == stored


def test_a_star_typed_twice_is_named_once(club):
    assert text(club.ask("/collect E4 C5 C5")) == text(club.ask("/collect E4 C5"))
