"""The rule for a game, played out move by move on a python-chess board. It shares no code with the solver.

A game here has its knight on the board, and the knight's side to move.
"""

from contextlib import contextmanager
from functools import cache
from itertools import pairwise

import chess

from solver import Board, Piece
from tests.support.exchanges import WORTH


def played(dice, plies=(14, 24, 36, 50, 70, 90)):
    """Endless (game, knight's square) from games of random moves, in which a capture that wins is usually made."""
    while True:
        game = chess.Board()
        while game.ply() <= max(plies) and (moves := list(game.legal_moves)):
            wins = [move for move in moves if worth(game, move.to_square) > worth(game, move.from_square)]
            game.push(dice.choice(wins if wins and dice.random() < 0.7 else moves))
            if game.ply() - dice.randrange(2) in plies and (knights := list(game.pieces(chess.KNIGHT, game.turn))):
                yield chess.Board(f"{game.board_fen()} {'w' if game.turn else 'b'}"), dice.choice(knights)


def worth(game, square):
    return WORTH.get(game.piece_type_at(square), 0)


@contextmanager
def made(game, move):
    game.push(move)
    try:
        yield
    finally:
        game.pop()


def gain(game, square, unheeded=0):
    """What the side to move wins by taking on the square, or by not taking. It may leave unheeded checks standing."""
    side, prize, best, cheapest = game.turn, worth(game, square), 0, None
    captures = game.generate_pseudo_legal_moves(to_mask=chess.BB_SQUARES[square])
    for move in sorted(captures, key=lambda move: worth(game, move.from_square)):
        taker = worth(game, move.from_square)
        if cheapest not in (None, taker) or move.promotion not in (None, chess.QUEEN):
            continue
        with made(game, move):
            if not game.attackers_mask(not side, game.king(side)) & ~(0 if game.king(side) == square else unheeded):
                cheapest, best = taker, max(best, prize + worth(game, square) - taker - gain(game, square, unheeded))
    return best


def landings(game, knight):
    """Each legal move of the knight, as (square, whether it captures, whether the knight is safe there)."""
    unheeded = game.attackers_mask(game.turn, game.king(not game.turn)) & ~chess.BB_SQUARES[knight]
    for move in list(game.generate_legal_moves(chess.BB_SQUARES[knight], ~game.kings)):
        captured = worth(game, move.to_square)
        with made(game, move):
            is_safe = gain(game, move.to_square, unheeded) <= captured
        yield move.to_square, bool(captured), is_safe


def after(game, knight, square):
    """The game after the knight's move, with the other side standing still."""
    moved = game.copy(stack=False)
    moved.set_piece_at(square, moved.remove_piece_at(knight))
    return moved


def gives_away(game, knight, square):
    """Whether the move allows a mate in one, or the win of two pawns' worth elsewhere, that passing would not."""

    def can_mate():
        return any(map(game.gives_checkmate, game.generate_legal_moves(to_mask=~game.kings)))

    checkers = game.checkers_mask()
    targets = chess.SquareSet(game.occupied_co[game.turn] & ~game.kings & ~chess.BB_SQUARES[knight])
    with made(game, chess.Move(knight, square)):
        mates, gains = can_mate(), {target: won for target in targets if (won := gain(game, target)) >= 2}
    with made(game, chess.Move.null()):
        is_new_mate = mates and (checkers or not can_mate())
        return bool(is_new_mate) or any(won > gain(game, target, checkers) for target, won in gains.items())


def best_routes(game, start, end):
    """The shortest routes, by breadth-first search, in the rule's order. Empty if there is none."""
    ring, seen, found = {(start, frozenset()): (game, [(start,)])}, set(), []
    while ring and not found:
        seen |= ring.keys()
        onward = {}
        for (knight, taken), (now, routes) in ring.items():
            for square, captures, is_safe in landings(now, knight):
                state = square, taken | {square} if captures else taken
                if square == end and (is_safe or captures):
                    found += [(not is_safe, len(state[1]), (*route, end)) for route in routes]
                elif is_safe and len(state[1]) <= 2 and state not in seen:
                    if state not in onward:
                        onward[state] = after(now, knight, square), []
                    onward[state][1].extend((*route, square) for route in routes)
        ring = onward
    is_costly = cache(lambda square: gives_away(game, start, square))
    return [
        route for *_, route in sorted((loses or is_costly(route[1]), count, route) for loses, count, route in found)
    ]


def check_route(game, route):
    """Fails unless every move is legal, and the knight is safe everywhere but on a last capture."""
    captures = 0
    for place, (knight, square) in enumerate(pairwise(route), 2):
        is_capture, is_safe = {to: rest for to, *rest in landings(game, knight)}[square]
        captures += is_capture
        assert (is_safe and captures <= 2) or (is_capture and place == len(route))
        game = after(game, knight, square)


def lifted(game, knight):
    """The game as the solver takes it, without the knight."""
    armies = {chess.WHITE: [], chess.BLACK: []}
    for square, piece in game.piece_map().items():
        if square != knight:
            armies[piece.color].append((square, Piece(piece.symbol().upper())))
    side = game.turn
    return Board(pieces=armies[not side], own_pieces=armies[side], knight_is_black=not side, counts_exchanges=True)


def targets(game, square):
    """The pieces worth winning that the knight on this square attacks."""
    attacked = game.attacks(square) & game.occupied_co[game.turn] & ~game.pawns
    return [at for at in attacked if worth(game, at) > 3 or not game.attackers(game.turn, at)]


def can_be_taken_without_loss(game, square):
    for capture in list(game.generate_legal_moves(to_mask=chess.BB_SQUARES[square])):
        with made(game, capture):
            if gain(game, square) <= 3:
                return True
    return False


def forks_in(game):
    """The legal moves by which a knight forks."""
    forks = []
    for move in list(game.generate_legal_moves(from_mask=game.knights)):
        with made(game, move):
            if len(targets(game, move.to_square)) > 1 and not can_be_taken_without_loss(game, move.to_square):
                forks.append(move)
    return forks
