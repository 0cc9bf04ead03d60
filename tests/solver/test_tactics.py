"""Forks and outposts, against python-chess."""

import random

import chess

from solver import Board, Piece, tactics
from solver.game import forked


def ours(game, colour=chess.WHITE):
    def side(wanted):
        men = game.piece_map().items()
        return tuple((at, Piece(man.symbol().upper())) for at, man in men if man.color == wanted)

    return Board(pieces=side(not colour), own_pieces=side(colour), knight_is_black=not colour)


def test_an_even_trade_spoils_a_fork():
    assert forked(ours(chess.Board("r3k3/8/8/8/8/8/8/2R4K w")), (chess.C7,)) == (chess.A8, chess.E8)
    assert not forked(ours(chess.Board("r3k3/8/1b6/8/8/8/8/2R4K w")), (chess.C7,))


def test_a_fork_stands_if_taking_the_knight_loses_material():
    assert forked(ours(chess.Board("r2qk3/8/8/8/8/8/8/2R4K w")), (chess.C7,)) == (chess.A8, chess.E8)
    assert not forked(ours(chess.Board("r2qk3/8/8/8/8/8/8/7K w")), (chess.C7,))


def test_tactics_agree_with_python_chess():
    rng, forks, outposts = random.Random(1), 0, 0
    for colour in chess.COLORS * 30:
        game = chess.Board(None)
        game.set_piece_map(
            dict(zip(rng.sample(range(8, 56), 14), map(chess.Piece.from_symbol, "KQRBPPPkqrbnpp"), strict=True))
        )
        board = ours(game, colour)
        for at in chess.SquareSet(~game.occupied & chess.BB_ALL):
            hit = chess.SquareSet(chess.BB_KNIGHT_ATTACKS[at] & game.occupied_co[not colour])
            ahead = chess.SquareSet(range(at + 8, 64, 8) if colour else range(at - 8, -1, -8))
            can_attack = any(
                game.attacks(pawn) & (ahead | chess.BB_SQUARES[at]) for pawn in game.pieces(chess.PAWN, not colour)
            )
            is_held = bool(game.attackers(colour, at) & game.pieces(chess.PAWN, colour))
            is_outpost = is_held and not can_attack and at // 8 in ((3, 4, 5) if colour else (2, 3, 4))
            assert tactics.is_outpost(board, at) == is_outpost
            outposts += is_outpost
            if not game.is_attacked_by(not colour, at):
                loose = [to for to in hit if game.piece_type_at(to) > chess.PAWN and not game.attackers(not colour, to)]
                victims = sorted({*loose, *(to for to in hit if game.piece_type_at(to) >= chess.ROOK)})
                assert list(forked(board, (at,))) == (victims if len(victims) > 1 else [])
                forks += len(victims) > 1
    assert forks > 5
    assert outposts > 5
