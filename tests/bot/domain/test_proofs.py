"""Each argument is checked from its picture alone, with moves worked out here."""

from collections import Counter
from contextlib import suppress
from dataclasses import replace
from functools import cache
from io import BytesIO
from itertools import combinations, product
from random import Random
from typing import get_args

import pytest
from PIL import Image

from bot.core.replies import Content, from_json, to_json
from bot.domain.proofs import Argument, ForcedMoves, NoWayIn, StarsApart, TooFewGates, picture, prove
from bot.domain.questions import Form, Question
from bot.domain.solutions import solve_stars, solve_tour
from bot.reading import read_question
from bot.wording import LANGUAGES, Words, length
from bot.wording.problems import no_route_text
from renderer import ProofPicture, Theme, draw
from solver import Board, NoRoute, find_tour, reasons
from solver.tours.budget import Budget
from solver.tours.method import solve
from solver.tours.problem import TourProblem
from tests.renderer.looking import LIGHT, View, same
from tests.support.oracle import random_board

EXAMPLES = {
    "TargetOccupied": "collect A1 D4 avoid D4",
    "TargetAttacked": "collect A1 Z26 26x26 avoid Bb2",
    "StartAttacked": "tour A1 closed avoid Ra8",
    "EndFarFromStart": "tour A1 closed to H7",
    "ColoursUnbalanced": "tour B1 avoid A1 H8",
    "StartOnMinorityColour": "tour B1 5x5",
    "ClosedNeedsEqualColours": "tour A1 25x25 closed",
    "EndOnWrongColour": "tour A1 to H8",
    "TooNarrow": "tour A1 2x7",
    "InnerLine": "tour B2 4x6",
    "FourLinesNeverClose": "tour A1 6x4 closed",
    "SchwenkException": "tour A1 8x3 closed",
    "CutOff": "collect A1 B1 6x2",
    "DeadEnds": "tour D4 avoid B3 G3",
    "ExhaustiveSearch": "tour B4 3x7",
    "Trapped": "collect A1 H8 avoid B3 C2",
    "NoWayIn": "collect A1 B2 3x3",
    "StarsApart": "collect B3 A1 D4 avoid C2 Pa4",
    "NotAllStars": "collect B3 A1 D4 7k/8/8/8/p7/1N6/8/7K w avoid C2",
    "TooFewGates": "tour A1 4x4",
}


def refuted(question, tour=True):
    with pytest.raises(NoRoute) as caught:
        (solve_tour if tour else solve_stars)(question)
    return prove(question, caught.value, tour=tour)


def example(typed):
    name, words = typed.split(" ", 1)
    return refuted(read_question(words, Form.TOUR if name == "tour" else Form.STARS), name == "tour")


@cache
def random_proofs():
    dice, proofs = Random(1), []
    for _ in range(1500):
        board = random_board(dice, (3, 4, 5, 6), 4)
        if free := sorted(set(range(board.area)) - board.occupied):
            end = dice.choice([None, None, dice.choice(free)])
            question = Question(board, (dice.choice(free),), end, closed=dice.random() < 0.3)
            try:
                solve_tour(question)
            except NoRoute as error:
                proofs.append(prove(question, error, tour=True))
    return proofs


def in_a_game(typed):
    question = read_question(typed, Form.STARS)
    return refuted(replace(question, board=replace(question.board, counts_exchanges=True)), tour=False)


def one_of_each():
    games = map(in_a_game, ["C3 E4 H1 4k3/8/8/b7/8/2N5/8/4K3 w", "A1 B3 H1 4k3/8/8/b7/8/8/8/N3K3 w"])
    return {type(proof.argument): proof for proof in (*random_proofs(), *map(example, EXAMPLES.values()), *games)}


def is_move(board, first, second):
    return abs((first % board.files - second % board.files) * (first // board.files - second // board.files)) == 2


def check_argument(proof):
    """Fails unless what is drawn rules the tour out. Returns False for an argument that is not checked here."""
    question, argument, drawn = proof.question, proof.argument, picture(proof)
    board, start = question.board, question.squares[0]
    squares = set(range(board.area)) - board.forbidden | {start}
    ends = set() if question.closed else {start, question.end} - {None}
    around = {square: {to for to in squares if is_move(board, square, to)} for square in squares}
    match argument:
        case TooFewGates():
            assert sorted([*drawn.marked, *sum(drawn.groups, ())]) == sorted(squares)
            assert all(drawn.groups)
            for first, second in combinations(drawn.groups, 2):
                assert not any(is_move(board, *pair) for pair in product(first, second))
            least = len(drawn.groups) - (not question.closed) + len(ends & drawn.marked)
            assert len(drawn.marked) < argument.needed <= least
        case ForcedMoves():
            (hub,) = drawn.crossed
            assert all(len(around[square]) == 2 and hub in around[square] for square in drawn.marked)
            assert not ends & drawn.marked
            assert argument.room == 2 - (hub in ends)
            assert len(drawn.marked) - (len(ends) == 1) > argument.room
        case reasons.CutOff() | NoWayIn():
            assert start in drawn.dotted
            assert all(around[square] <= drawn.dotted for square in drawn.dotted)
            assert drawn.crossed & (squares - drawn.dotted)
        case reasons.DeadEnds():
            assert all(len(around[square]) == 1 for square in drawn.marked)
            assert len(drawn.moves) == len(drawn.marked) > 0
        case reasons.InnerLine() | reasons.FourLinesNeverClose():
            assert 2 * len(drawn.marked) == len(squares)
            assert not any(around[square] & drawn.marked for square in drawn.marked)
            assert len(set(map(board.is_dark, drawn.marked))) == 2
            assert question.closed or ends - drawn.marked
        case reasons.ClosedNeedsEqualColours() | reasons.ColoursUnbalanced() | reasons.StartOnMinorityColour():
            dark = sum(map(board.is_dark, drawn.counted))
            assert (dark, len(drawn.counted) - dark) == (argument.dark, argument.light)
            assert argument.dark != argument.light
        case _:
            return False
    return True


@pytest.mark.parametrize("closed", [False, True])
@pytest.mark.parametrize("size", [(3, 3), (3, 5), (5, 3), (3, 6), (6, 3), (4, 4)])
def test_the_small_boards_have_a_sound_argument_from_every_start(size, closed):
    board = Board(*size)
    for start in range(board.area):
        proof = refuted(Question(board, (start,), closed=closed))
        assert check_argument(proof) or not any(is_move(board, start, to) for to in range(board.area))
        assert (proof.no_start_works, proof.other_start) == (True, None)
        assert "from any start" in no_route_text(Words("en"), proof)
        if not closed and size != (3, 3):
            assert len(proof.argument.groups) > len(proof.argument.gates) + 1


def test_arguments_on_random_boards_are_sound():
    checked = Counter(type(proof.argument) for proof in random_proofs() if check_argument(proof))
    assert min(checked[TooFewGates], checked[ForcedMoves], checked[reasons.DeadEnds]) > 0


def test_what_is_said_of_other_starts_is_true():
    for proof in random_proofs():
        question, board = proof.question, proof.question.board
        if proof.other_start is not None:
            assert not proof.no_start_works
            assert find_tour(board, proof.other_start, question.end, question.closed)
        for start in set(range(board.area)) - board.occupied if proof.no_start_works else ():
            problem = TourProblem.checked(board, (start,), question.end, question.closed)
            with suppress(NoRoute):  # `find_tour` would go on to try the other starts, each time.
                pytest.fail(f"{question} has {solve(problem, Budget.for_board(board), suggest=False)}")


def test_stars_that_only_an_attacked_start_joins_are_not_called_unreachable():
    proof = example(EXAMPLES["StarsApart"])
    assert isinstance(proof.argument, StarsApart)
    assert not picture(proof).crossed & picture(proof).dotted
    assert LIGHT.hint in View.of(picture(proof)).colours(proof.argument.star, 0.7)
    assert "through B3, which is attacked" in no_route_text(Words("en"), proof)


def test_arguments_about_a_given_end_are_sound():
    checked = Counter()
    for board in (Board(5, 5), Board(3, 7), Board(8, 3), Board(3, 4)):
        for start, end in combinations(range(board.area), 2):
            question = Question(board, (start,), end)
            try:
                solve_tour(question)
            except NoRoute as error:
                proof = prove(question, error, tour=True)
                checked[type(proof.argument)] += check_argument(proof)
    assert min(checked[TooFewGates], checked[ForcedMoves]) > 0, checked


@pytest.mark.parametrize("theme", Theme)
def test_every_argument_is_drawn_from_either_side_and_can_be_stored(theme):
    proofs = one_of_each()
    assert proofs.keys() == set(get_args(Argument))
    for proof in proofs.values():
        scene = picture(proof)
        bare = ProofPicture(scene.board, scene.start, scene.goal, scene.stars)
        assert not same(View.of(scene, theme).image, View.of(bare, theme).image), proof
        turned = replace(scene, board=replace(scene.board, knight_is_black=True))
        assert max(Image.open(BytesIO(draw(turned, theme))).size) <= 1280
        assert from_json(to_json([Content("", scene=scene)]))[0].scene == scene


@pytest.mark.parametrize("typed", ["tour A1 1x1 closed", "tour A1 1x26", "tour A1 26x2", "tour A1 2x2"])
def test_the_thinnest_boards_are_drawn(typed):
    assert Image.open(BytesIO(draw(picture(example(typed))))).format == "PNG"


@pytest.mark.parametrize("language", LANGUAGES)
def test_captions_are_short_and_plain_words_point_at_no_picture(language):
    for proof in (*random_proofs(), *one_of_each().values()):
        assert length(no_route_text(Words(language), proof, drawn=True)) <= 260
        assert not set("🔶⚫⚪") & set(no_route_text(Words(language), proof))


@pytest.mark.parametrize(
    "typed", ["/path A1 B2 3x3", "/collect A1 B2 C1 3x3", "/tour A1 4x4", "/play 4x4", "/puzzle A1 B2 3x3"]
)
def test_a_no_in_chat_is_a_photo(club, typed):
    answer = club.ask(typed)
    assert "photo" in answer
    assert answer["caption"].startswith("There is no")
