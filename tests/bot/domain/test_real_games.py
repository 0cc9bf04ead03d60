"""Marking routes, and proving that there is none, where exchanges, pins and checks count."""

from dataclasses import replace
from random import Random

import pytest

from bot.domain.codes import decode, encode
from bot.domain.marking import Fault, first_wrong_move, mark_route, wrong_move_on_path
from bot.domain.proofs import illegal_move_picture, picture, prove
from bot.domain.questions import Question
from bot.domain.solutions import solve_path, solve_stars, solve_tour
from bot.wording import LANGUAGES, Words, length
from bot.wording.problems import no_route_text, verdict_text
from renderer.themes import RED
from solver import NoRoute, reasons
from tests.renderer.looking import View
from tests.solver.test_exchanges import CARLSBAD, IN_CHECK, PINNED, RUY_LOPEZ, at, board_of, lifted, scattered
from tests.support.exchanges import legal_landings, safe_squares


def asked(fen, route):
    return Question(lifted(fen, route[:2]), tuple(map(at, route.split())))


def refuted(question, solve=solve_path):
    with pytest.raises(NoRoute) as caught:
        solve(question)
    return prove(question, caught.value, tour=solve is solve_tour)


@pytest.mark.parametrize(("fen", "route"), [(RUY_LOPEZ, "B1 D2 F1 G3 F5"), (IN_CHECK, "C3 E2")])
def test_a_route_over_contested_squares_is_right_unless_the_rule_is_strict(fen, route):
    question = asked(fen, route)
    assert mark_route(question).is_right
    assert decode(encode(question, question.squares)) == (question, question.squares)
    strict = replace(question, board=replace(question.board, counts_exchanges=False))
    assert mark_route(strict).wrong_move.fault is Fault.ATTACKED
    assert decode(encode(strict)) == (strict, ())


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize(
    ("fen", "route", "fault", "named"),
    [
        (CARLSBAD, "F3 H4 F5", Fault.ATTACKED, "F5 E6"),
        (PINNED, "C3 E4", Fault.PINNED, "E1 A5"),
        (IN_CHECK, "C3 D5", Fault.IN_CHECK, "E1 E8 D5"),
    ],
)
def test_a_wrong_move_names_its_cause(fen, route, fault, named, language):
    verdict = mark_route(asked(fen, route))
    assert verdict.wrong_move.fault is fault
    assert all(square in verdict_text(Words(language), verdict) for square in named.split())
    drawn = illegal_move_picture(verdict.board, verdict.wrong_move)
    assert drawn is None if fault is Fault.ATTACKED else drawn.attack[1] == at("E1")


def test_a_pin_is_drawn_from_the_attacker_to_the_king():
    drawn = picture(refuted(asked(PINNED, "C3 E4")))
    assert drawn.notes.attacks == ((at("A5"), at("E1")),)
    assert RED in View.of(drawn).colours(at("E1"), 0.9)


def test_a_pin_says_nothing_of_tours_from_other_starts():
    assert not refuted(replace(asked(PINNED, "C3"), closed=True), solve_tour).no_start_works


def test_first_moves_are_marked_as_python_chess_marks_them_and_every_no_is_told():
    dice, arguments = Random(1), set()
    for _ in range(60):
        position, side, start = scattered(dice)
        board, allowed = board_of(position, side), legal_landings(position, side, start) & safe_squares(position, side)
        assert {to for to in board.jumps(start) if not first_wrong_move(board, (start, to))} == allowed
        question = Question(board, (start, *dice.sample(sorted(set(range(64)) - board.occupied - {start}), 2)))
        try:
            assert not wrong_move_on_path(board, solve_stars(question).route)
        except NoRoute as error:
            proof = prove(question, error, tour=False)
            arguments.add(type(proof.argument).__name__)
            assert isinstance(proof.argument, reasons.Pinned) == position.is_pinned(side, start)
            assert not picture(proof).crossed & picture(proof).dotted
            assert all(length(no_route_text(Words(language), proof, drawn=True)) <= 260 for language in LANGUAGES)
    assert arguments >= {"Pinned", "InCheck", "TargetAttacked"}
