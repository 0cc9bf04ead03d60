"""The exchange rule, pins and checks: worked examples, and python-chess as the judge of many positions."""

from collections import Counter
from dataclasses import replace
from itertools import islice, pairwise
from random import Random

import chess
import pytest

from solver import Board, NoRoute, Piece, backtrack, find_tour, game, reasons, shortest_path
from solver.ends import first_moves
from solver.game.exchanges import losing_squares
from solver.game.exchanges import position as position_of
from solver.hints import onward_counts
from solver.paths import count_shortest_paths, nth_shortest_path
from solver.stars import collect
from solver.wave import spread_wave
from tests.support.exchanges import legal_landings, route_counts, safe_squares

RUY_LOPEZ = "r1bq1rk1/2p1bppp/p1np1n2/1p2p3/3PP3/1BP2N1P/PP3PP1/RNBQR1K1"
CARLSBAD = "r1bq1rk1/pp2bppp/2n1pn2/3p4/3P4/2NBPN2/PP3PPP/R1BQ1RK1"
PINNED = "4k3/8/8/b7/8/2N5/8/4K3"
IN_CHECK = "4r1k1/8/8/8/8/2N5/8/4K3"
at = Board().square


def board_of(position, side):
    armies = {chess.WHITE: [], chess.BLACK: []}
    for square, piece in position.piece_map().items():
        armies[piece.color].append((square, Piece(piece.symbol().upper())))
    return Board(pieces=armies[not side], own_pieces=armies[side], knight_is_black=not side, counts_exchanges=True)


def lifted(fen, start):
    position = chess.Board(fen)
    return board_of(position, position.remove_piece_at(at(start)).color)


def named(squares):
    return " ".join(map(Board().name, squares))


def refusal(solve, *arguments):
    with pytest.raises(NoRoute) as caught:
        solve(*arguments)
    return caught.value.reason


@pytest.mark.parametrize(
    ("fen", "start", "end", "answer"),
    [
        (RUY_LOPEZ, "B1", "F5", 4),
        (CARLSBAD, "F3", "E5", 1),
        (CARLSBAD, "F3", "F5", reasons.TargetAttacked(at("F5"), at("E6"))),
        ("3r2k1/8/8/8/8/2N5/8/3R2K1", "C3", "D5", 1),
        ("3r2k1/3r4/8/8/8/2N5/8/3R2K1", "C3", "D5", reasons.TargetAttacked(at("D5"), at("D7"))),
        ("r1bqkb1r/pp1npppp/2p2n2/8/3PN3/8/PPP1QPPP/R1B1KBNR", "E4", "D6", 1),
        (PINNED, "C3", "E4", reasons.Pinned(at("E1"), at("A5"))),
        (PINNED, "C3", "B4", reasons.Pinned(at("E1"), at("A5"))),  # The pin is named, though B4 is lost too.
        (IN_CHECK, "C3", "E2", 1),
        (IN_CHECK, "C3", "D5", 3),  # Not at once: the check comes first.
        ("4r1k1/8/8/8/8/8/8/N3K3", "A1", "B3", reasons.InCheck(at("E1"), at("E8"))),
        ("4r1k1/8/8/8/7b/2N5/8/4K3", "C3", "E2", reasons.InCheck(at("E1"), at("H4"))),  # A double check.
    ],
)
def test_worked_examples(fen, start, end, answer):
    question = lifted(fen, start), at(start), at(end)
    if isinstance(answer, int):
        assert len(shortest_path(*question)) - 1 == answer
    else:
        assert refusal(shortest_path, *question) == answer


def test_a_board_is_strict_unless_asked():
    assert not Board().counts_exchanges
    strict = replace(lifted(RUY_LOPEZ, "B1"), counts_exchanges=False)
    assert refusal(shortest_path, strict, at("B1"), at("F5")) == reasons.TargetAttacked(at("F5"), at("C8"))
    assert not strict.contested
    assert named(shortest_path(replace(lifted(PINNED, "C3"), counts_exchanges=False), at("C3"), at("E4"))) == "C3 E4"


def test_a_board_that_ignores_attacks_has_no_pins_either():
    board = replace(lifted(PINNED, "C3"), ignores_attacks=True)
    assert board.forbidden == board.occupied
    assert first_moves(board, at("C3")) == board.jumps(at("C3"))


@pytest.mark.parametrize(
    ("fen", "square", "attacking", "defending", "safe"),
    [
        (RUY_LOPEZ, "F5", "C8", "E4", True),
        ("3r2k1/3r4/8/8/8/8/8/3R2K1", "D5", "D7 D8", "D1", False),  # One rook behind another.
        ("4k3/4p3/8/8/8/8/4Q3/4K3", "D6", "", "", True),  # A pinned attacker.
        ("k2r4/8/8/8/8/8/8/r2R2K1", "D5", "D8", "", False),  # A pinned defender.
        ("4k3/4r3/8/8/8/8/8/K3R3", "E5", "E7", "E1", True),  # The rook may take along its pin.
        ("8/8/4k3/8/8/8/8/K2R4", "D5", "E6", "D1", True),  # A king takes only what is undefended.
        ("8/8/4k3/8/8/8/8/K7", "D5", "E6", "", False),
        ("k2r4/8/8/8/4K3/8/8/8", "D5", "D8", "E4", True),
        ("k2r4/1q6/8/8/4K3/8/8/8", "D5", "D8 B7", "E4", False),
    ],
)
def test_who_takes_part(fen, square, attacking, defending, safe):
    board = board_of(chess.Board(fen), chess.WHITE)
    attackers, defenders = game.fight(board, (at(square),))
    assert (named(attackers), named(defenders)) == (attacking, defending)
    assert (at(square) not in board.forbidden) == safe


def test_a_wall_stops_a_defender():
    board = lifted("3r2k1/8/8/8/8/2N5/8/3R2K1", "C3")
    assert at("D5") in board.contested
    assert at("D5") in board.without([at("D2")]).forbidden


def test_a_captured_piece_counts_for_the_knight():
    for fen, loss in (("k7/8/4p3/3b4/8/8/8/K7", 0), ("k7/8/4p3/3p4/8/8/8/K7", 2)):
        assert game.play(board_of(chess.Board(fen), chess.WHITE), (at("C3"), at("D5")))[0].loss == loss


def test_a_capture_comes_first_only_if_it_ends_the_check():
    board = lifted("6k1/8/8/3p4/4r3/2N5/8/4K3", "C3")
    assert named(shortest_path(board, at("C3"), at("E4"), capture=True)) == "C3 E4"
    assert len(shortest_path(board, at("C3"), at("D5"), capture=True)) == 4


def test_after_ending_a_check_the_knight_may_come_back_through_its_start():
    board = lifted("4r1k1/8/8/8/8/8/8/2N1K3", "C1").without(map(at, ["C3", "D4", "F4", "G3", "G1"]))
    route = shortest_path(board, at("C1"), at("B3"))
    assert named(route) == "C1 E2 C1 B3"
    maze = replace(board, pieces=board.pieces[:1])
    assert spread_wave(maze, at("C1")).route_to(at("B3")) == route
    assert collect(board, at("C1"), [at("B3")]) == route


def test_a_check_binds_only_the_first_leg_of_a_star_hunt():
    assert named(collect(lifted(IN_CHECK, "C3"), at("C3"), map(at, ["E2", "G3", "H5"]))) == "C3 E2 G3 H5"


def test_a_pinned_knight_goes_nowhere():
    board, start, pin = lifted(PINNED, "C3"), at("C3"), reasons.Pinned(at("E1"), at("A5"))
    assert refusal(collect, board, start, [at("E4"), at("H1")]) == refusal(find_tour, board, start) == pin
    assert spread_wave(board, start).rings == ((start,),)
    assert list(backtrack(board, start)) == list(onward_counts(board, [start])) == []
    assert shortest_path(board, start, start) == (start,)


def test_a_tour_begins_by_ending_the_check():
    board, start = lifted(IN_CHECK, "C3"), at("C3")
    route = named([start, at("E2"), at("G3"), at("H5")])
    ring = board.without(set(range(64)) - board.occupied - {*map(at, route.split())})
    assert named(find_tour(ring, start)) == route
    assert next(backtrack(board, start)).square == at("E2")
    with pytest.raises(ValueError, match="not a legal move"):
        find_tour(board, start, prefix=[start, at("D5")])


def test_exchanges_with_defenders_are_refused_off_a_chessboard():
    with pytest.raises(ValueError, match="only on 8x8, not on 9x8"):
        Board(9, 8, own_pieces=((0, Piece.ROOK),), counts_exchanges=True)


def scattered(dice):
    """Pieces thrown on the board, which gives many pins, checks and batteries."""
    position = chess.Board(None)
    start, white, black, *others = dice.sample(chess.SQUARES, dice.randint(6, 22))
    for square in others:
        position.set_piece_at(square, chess.Piece(dice.choice([1, 1, 2, 3, 3, 4, 4, 5]), dice.random() < 0.5))
    position.set_piece_at(white, chess.Piece(chess.KING, chess.WHITE))
    position.set_piece_at(black, chess.Piece(chess.KING, chess.BLACK))
    side = dice.random() < 0.5
    for checker in position.attackers(not side, position.king(side)):
        if (line := list(chess.SquareSet.between(checker, position.king(side)))) and dice.random() < 0.8:
            shield = dice.choice(line)  # The knight stands here, pinned, or a move away from blocking the check.
            near = chess.SquareSet(chess.BB_KNIGHT_ATTACKS[shield] & ~position.occupied)
            start = dice.choice([shield, shield, *near])
    return position, side, start


def played(dice):
    """Positions from games of random legal moves, each with a knight of the side to move lifted."""
    while True:
        now = chess.Board()
        while now.ply() < 60 and (moves := list(now.legal_moves)):
            now.push(dice.choice(moves))
            if (now.ply() % 15 == 0 or now.is_check()) and (knights := list(now.pieces(chess.KNIGHT, now.turn))):
                position, start = now.copy(stack=False), dice.choice(knights)
                position.remove_piece_at(start)
                yield position, now.turn, start


def compare(position, side, start, dice):
    """Fails unless the solver and the judge agree. Returns what limited the first move, if anything did."""
    board, safe, legal = board_of(position, side), safe_squares(position, side), legal_landings(position, side, start)
    assert set(range(64)) - board.forbidden == safe
    assert board.contested == {square for square in safe if position.is_attacked_by(not side, square)}
    assert set(first_moves(board, start)) == legal & safe
    prey = dice.choice([square for square, piece in board.pieces if piece is not Piece.KING] or [None])
    for end in {*dice.sample(sorted(set(range(64)) - board.occupied), 4), prey} - {start, None}:
        hunted, counts = board.capturing(end), route_counts(legal, safe, prey if end == prey else None)
        if end not in counts:
            refusal(shortest_path, hunted, start, end)
            continue
        moves, count = counts[end]
        assert count_shortest_paths(hunted, start, end) == count
        for route in (shortest_path(hunted, start, end), nth_shortest_path(hunted, start, end, count - 1)):
            assert (route[0], route[-1], len(route) - 1) == (start, end, moves)
            assert route[1] in legal
            assert set(route[1:-1]) <= safe
            assert all(chess.square_knight_distance(*move) == 1 for move in pairwise(route))
    if position.is_pinned(side, start):
        return "pin"
    if position.is_attacked_by(not side, position.king(side)):
        return "check" if legal & safe else "no move"
    return None


def test_scattered_positions_agree_with_python_chess():
    dice = Random(1)
    seen = Counter(compare(*scattered(dice), dice) for _ in range(80))
    assert seen.keys() == {"pin", "check", "no move", None}


def test_played_positions_agree_with_python_chess():
    dice = Random(1)
    seen = Counter(compare(*case, dice) for case in islice(played(dice), 40))
    assert seen.keys() >= {"check", "no move", None}


def test_a_lone_knight_is_lost_to_the_cheapest_attacker_as_the_exchange_says():
    chance = Random(0)
    for _ in range(50):
        wall, *squares = chance.sample(range(64), 7)
        pieces = tuple((square, chance.choice(list(Piece))) for square in squares)
        board = Board(8, 8, {wall}, pieces, counts_exchanges=True)
        far = Board(8, 8, {wall}, pieces).attackers.keys()
        lost = losing_squares(position_of(board.pieces, (), knight_is_black=False), {wall}, far)
        assert board.attackers == lost
