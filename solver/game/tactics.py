"""What the knight's moves do on a chessboard: their notation, forks and mates, and what they lose or give away."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

import chess
from chess import BB_SQUARES, Bitboard, scan_forward

from solver.board import Board, Route, Square
from solver.game.exchanges import KNIGHT, attackers, checkers, gain, mask, takers, worth
from solver.game.rule import Rule, State
from solver.pieces import Piece
from solver.reasons import InCheck, Pinned

LEAST_GIVEAWAY = 2
"""In pawns."""
_JUMPS = [frozenset(scan_forward(squares)) for squares in chess.BB_KNIGHT_ATTACKS]


@dataclass(frozen=True)
class Move:
    """One jump of the knight, whether the rule allows it or not."""

    origin: Square
    square: Square
    san: str
    """In chess notation, such as "Nxf7+"."""
    captured: Piece | None
    targets: tuple[Square, ...]
    """The pieces worth winning that it attacks, even if it can be taken."""
    forked: tuple[Square, ...]
    takers: tuple[Square, ...]
    """The pieces that can take the knight, cheapest first. Under the strict rule, all that attack it."""
    loss: int
    """What the other side gains by that, in pawns, less what the knight has captured by landing."""
    checker: Square | None
    """The piece that attacks the knight's own king afterwards, if the move is illegal."""
    is_open: bool
    """Whether a route may pass through here. Any legal capture may end one."""
    is_stalemate: bool

    @property
    def is_check(self) -> bool:
        return self.san.endswith(("+", "#"))

    @property
    def is_mate(self) -> bool:
        return self.san.endswith("#")


@dataclass(frozen=True)
class Giveaway:
    """The other side's reply that mates, or wins material away from the knight."""

    san: str
    origin: Square
    square: Square
    is_mate: bool
    is_uncovered: bool
    """Whether it passes over the square that the knight has left."""


@lru_cache(maxsize=256)
def play(board: Board, route: Route) -> tuple[Move, ...]:
    """The route's moves, up to the first that is no jump, or lands on a wall, a king or one of the knight's side."""
    rule, played = Rule(board), []
    for before, after, unheeded in _walk(rule, route):
        square, occupied = after.square, rule.occupied(after)
        position, checker = _with_knight(rule, before), next(scan_forward(rule.checkers(after)), None)
        san = position.san(chess.Move(before.square, square))
        if standing := unheeded & checkers(position, rule.them, occupied):  # An earlier move gave that check.
            is_new = checkers(position, rule.them, occupied) & ~standing & ~BB_SQUARES[before.square]
            san = san.rstrip("+#") + ("+" if is_new or _hit(rule, after) & position.kings else "")
        able = takers(rule.position, rule.them, square, occupied, unheeded)
        if not board.counts_exchanges:
            able += scan_forward(attackers(rule.position, rule.them, square, occupied) & ~mask(able))
        captured = board.piece_at(square) if after.taken != before.taken else None
        forks, is_open = _forked(rule, after, unheeded), after.is_open and checker is None
        position.push(chess.Move(before.square, square))
        is_stalemate = checker is None and position.is_stalemate()
        effects = captured, _targets(rule, after), forks, tuple(able), after.loss, checker, is_open, is_stalemate
        played.append(Move(before.square, square, san, *effects))
    return tuple(played)


def moves(board: Board, start: Square) -> tuple[Move, ...]:
    """The legal first moves, safe or not, in board order."""
    return tuple(move for to in board.jumps(start) for move in play(board, (start, to)) if move.checker is None)


def danger(board: Board, route: Route) -> Pinned | InCheck | None:
    """The pin or the check that binds the knight at the end of the route, if any."""
    rule = Rule(board)
    state, _ = _end(rule, route)
    exposed = checkers(rule.position, rule.us, rule.occupied(state) ^ BB_SQUARES[state.square])
    king, pinners = chess.msb(rule.position.kings & rule.position.occupied_co[rule.us]), exposed & ~rule.checkers(state)
    return Pinned(king, chess.lsb(pinners)) if pinners else InCheck(king, chess.lsb(exposed)) if exposed else None


def is_mated(board: Board, start: Square) -> bool:
    """Whether the knight's own king is checkmated."""
    return _with_knight(Rule(board), State(start)).is_checkmate()


def forked(board: Board, route: Route) -> tuple[Square, ...]:
    """The pieces that the knight forks at the end of the route, or none if that is no fork.

    It must attack two, each a king, a queen, a rook, or an undefended bishop or knight, and taking it must cost more
    than it is worth.
    """
    if sum(piece is not Piece.PAWN for at, piece in board.pieces if at in _JUMPS[route[-1]]) < 2:
        return ()
    rule = Rule(board)
    return _forked(rule, *_end(rule, route))


def fight(board: Board, route: Route) -> tuple[list[Square], list[Square]] | None:
    """The pieces that can take the knight at the end of the route, and those that take back. None if none attacks it.

    Those that join in from behind another come last.
    """
    rule = Rule(board)
    state, unheeded = _end(rule, route)
    position, square, occupied = rule.position, state.square, rule.occupied(state)
    if not attackers(position, rule.them, square, occupied):
        return None
    sides: tuple[list[Square], list[Square]] = ([], [])
    while True:
        before = occupied
        for side, found in zip((rule.them, rule.us), sides, strict=True):
            joining = takers(position, side, square, before, None if sides[0] else unheeded)
            king = scan_forward(attackers(position, side, square, before) & position.kings)
            found += dict.fromkeys(at for at in (*joining, *king) if at not in found)
            occupied &= ~mask(joining) | position.kings
        if occupied == before or not sides[0]:
            return sides


@lru_cache(maxsize=256)
def giveaway(board: Board, start: Square, square: Square) -> Giveaway | None:
    """The worst that this first move allows elsewhere, which the other side could not have had anyway."""
    rule = Rule(board)
    state, _ = _end(rule, (start, square))
    before, after = _with_knight(rule, State(start)), _with_knight(rule, state)
    was_in_check = checkers(before, rule.us, before.occupied)
    before.turn = after.turn = rule.them
    reply = _mate(after)
    is_mate = reply is not None and bool(was_in_check or not _mate(before))
    if not is_mate:
        reply, most = None, LEAST_GIVEAWAY - 1
        for target in scan_forward(after.occupied_co[rule.us] & ~after.kings & ~BB_SQUARES[square]):
            prize = worth(after, target)
            won = gain(after, rule.them, target, prize, after.occupied, 0) or 0
            if won > most and won > (gain(before, rule.them, target, prize, before.occupied, was_in_check) or 0):
                origin = takers(after, rule.them, target, after.occupied, 0)[0]
                reply, most = after.find_move(origin, target), won
    if reply is None:
        return None
    is_uncovered = bool(chess.between(reply.from_square, reply.to_square) & BB_SQUARES[start])
    return Giveaway(after.san(reply), reply.from_square, reply.to_square, is_mate, is_uncovered)


def takes_next(board: Board, start: Square, square: Square) -> bool:
    """Whether, after this move and any reply that spares it, the knight can take more than a pawn."""
    position = _after(board, start, square)
    for reply in list(position.generate_legal_moves(to_mask=~BB_SQUARES[square])):
        position.push(reply)
        if not any(position.generate_legal_captures(BB_SQUARES[square], ~position.pawns & position.occupied)):
            return False
        position.pop()
    return True


def mating_reply(board: Board, start: Square, square: Square) -> Giveaway | None:
    """The mate in one after this first move, even if it was threatened before."""
    after = _after(board, start, square)
    reply = _mate(after)
    return Giveaway(after.san(reply), reply.from_square, reply.to_square, True, False) if reply else None


def _after(board: Board, start: Square, square: Square) -> chess.Board:
    """The position after this first move, with the other side to reply."""
    rule = Rule(board)
    position = _with_knight(rule, _end(rule, (start, square))[0])
    position.turn = rule.them
    return position


def _walk(rule: Rule, route: Route) -> Iterator[tuple[State, State, Bitboard]]:
    """The states before and after each jump, and the checks that do not protect it."""
    before = State(route[0])
    for square in route[1:]:
        if square not in _JUMPS[before.square] or BB_SQUARES[square] & rule.closed:
            return
        unheeded = rule.unheeded(before)
        yield before, (after := rule.landing(before.taken, square, unheeded)), unheeded
        before = after


def _end(rule: Rule, route: Route) -> tuple[State, Bitboard]:
    """The route's last state, and the checks that do not protect it."""
    for _, state, unheeded in reversed(list(_walk(rule, route))):
        return state, unheeded
    return State(route[0]), rule.unheeded(State(route[0]))


def _with_knight(rule: Rule, state: State) -> chess.Board:
    position = rule.position.copy(stack=False)
    for square in scan_forward(state.taken):
        position.remove_piece_at(square)
    position.set_piece_at(state.square, chess.Piece(chess.KNIGHT, rule.us))
    return position


def _hit(rule: Rule, state: State) -> Bitboard:
    """The pieces that the knight attacks."""
    return chess.BB_KNIGHT_ATTACKS[state.square] & rule.position.occupied_co[rule.them] & ~state.taken


def _targets(rule: Rule, state: State) -> tuple[Square, ...]:
    position, occupied = rule.position, rule.occupied(state)
    return tuple(
        at
        for at in scan_forward(_hit(rule, state) & ~position.pawns)
        if worth(position, at) > KNIGHT or not attackers(position, rule.them, at, occupied) & ~BB_SQUARES[state.square]
    )


def _forked(rule: Rule, state: State, unheeded: Bitboard) -> tuple[Square, ...]:
    victims = _targets(rule, state)
    won = (
        gain(rule.position, rule.them, state.square, KNIGHT, rule.occupied(state), unheeded) if len(victims) > 1 else 0
    )
    return victims if won is None or won < 0 else ()


def _mate(position: chess.Board) -> chess.Move | None:
    """A mate in one for the side to move."""
    return next(filter(position.gives_checkmate, position.generate_legal_moves(to_mask=~position.kings)), None)
