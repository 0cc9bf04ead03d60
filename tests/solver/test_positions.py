"""Real positions, judged by python-chess."""

from random import Random

import chess
import pytest

from bot.reading import Form, read_question
from solver import Board, NoRoute, shortest_path


def random_position(random):
    position = chess.Board(None)
    start, *others = random.sample(chess.SQUARES, random.randint(2, 14))
    for square in others:
        position.set_piece_at(square, chess.Piece(random.choice([1, 1, 1, 2, 3, 4, 5, 6]), random.random() < 0.5))
    side = random.random() < 0.5
    position.set_piece_at(start, chess.Piece(chess.KNIGHT, side))
    position.turn = random.random() < 0.5
    fen = position.fen()
    position.remove_piece_at(start)
    return fen, position, start, side


def distances(position, start, side):
    """Captures end a route, so the wave does not go on from them."""
    found, queue = {start: 0}, [start]
    for square in queue:
        for landing in chess.SquareSet(chess.BB_KNIGHT_ATTACKS[square]):
            is_safe = not position.piece_at(landing) and not position.is_attacked_by(not side, landing)
            if landing not in found and (is_safe or position.color_at(landing) == (not side)):
                found[landing] = found[square] + 1
                queue += [landing] * is_safe
    return found


@pytest.mark.parametrize("seed", range(40))
def test_attacks_and_routes_agree_with_python_chess(seed):
    fen, position, start, side = random_position(Random(seed))
    board = read_question(f"{chess.square_name(start)} {fen}", Form.SQUARE).board
    attacked = {square for square in chess.SQUARES if position.is_attacked_by(not side, square)}
    assert set(board.attackers) == attacked - set(position.piece_map())
    assert {square for square in chess.SQUARES if board.defender(square) is not None} == attacked
    fewest = distances(position, start, side)
    for end in chess.SQUARES:
        if end not in fewest:
            with pytest.raises(NoRoute):
                shortest_path(board, start, end, capture=True)
            continue
        route = shortest_path(board, start, end, capture=True)
        assert [fewest[square] for square in route] == list(range(fewest[end] + 1))
        assert all(chess.square_knight_distance(*route[at : at + 2]) == 1 for at in range(len(route) - 1))
        assert not set(route[1:-1]) & (attacked | set(position.piece_map()))


def test_a_plain_board_is_written_as_it_always_was():
    assert repr(Board()) == "Board(files=8, ranks=8, walls=frozenset(), pieces=())"
    assert repr(Board(knight_is_black=True)) != repr(Board())
