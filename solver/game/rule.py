"""Where the knight may go in a game. Only it moves, every move is legal chess, and it is lost on no square."""

from typing import NamedTuple

import chess
from chess import BB_SQUARES, Bitboard

from solver.board import Board, Square
from solver.game.exchanges import KNIGHT, attackers, checkers, gain, mask, position, takers, worth

MOST_CAPTURES = 2
"""On the way. A route may end with one more."""


class State(NamedTuple):
    """The knight after some moves."""

    square: Square
    taken: Bitboard = 0
    """The pieces that it has captured."""
    loss: int = 0
    """What the other side gains by taking it here, in pawns."""
    is_open: bool = True
    """Whether it may go on. If not, it may stand here only to make a capture that was asked for."""


class Rule:
    """The rule on one board, from which the moving knight is lifted. It remembers what it has worked out."""

    def __init__(self, board: Board) -> None:
        self.board = board
        self.position = position(board.pieces, board.own_pieces, board.knight_is_black)
        self.us, self.them = self.position.turn, not self.position.turn
        self.closed = self.position.occupied_co[self.us] | self.position.kings | mask(board.walls)
        self._obstacles = self.position.occupied | (0 if board.is_game else mask(board.walls))
        self._most_captures = MOST_CAPTURES if board.counts_exchanges and not board.ignores_attacks else 0
        self._checks: dict[Bitboard, tuple[Bitboard, Bitboard]] = {}
        self._landings: dict[tuple[Bitboard, Square, Bitboard], State] = {}
        self._steps: dict[State, list[State]] = {}

    def occupied(self, state: State) -> Bitboard:
        """The squares that stop a ray, the knight's among them."""
        return self._obstacles & ~state.taken | BB_SQUARES[state.square]

    def steps(self, state: State) -> list[State]:
        """The states that a route may go to next, in board order."""
        if (steps := self._steps.get(state)) is None:
            steps = self._steps[state] = []
            is_exposed, unheeded = self._checks_without_knight(state.taken)[0], self.unheeded(state)
            for square in chess.scan_forward(
                chess.BB_KNIGHT_ATTACKS[state.square] & ~self.closed if state.is_open else 0
            ):
                after = self.landing(state.taken, square, unheeded)
                if (after.is_open or after.taken != state.taken) and not (is_exposed and self.checkers(after)):
                    steps.append(after)
        return steps

    def checkers(self, state: State) -> Bitboard:
        """The pieces that attack the knight's own king."""
        return checkers(self.position, self.us, self.occupied(state)) & ~state.taken

    def unheeded(self, state: State) -> Bitboard:
        """The checks that the knight has uncovered so far. They protect none of its later moves."""
        may_check = self._checks_without_knight(state.taken)[1]
        return may_check and checkers(self.position, self.them, self.occupied(state))

    def landing(self, taken: Bitboard, square: Square, unheeded: Bitboard) -> State:
        """The state after a jump to the square, legal or not."""
        if (state := self._landings.get((taken, square, unheeded))) is None:
            captured = BB_SQUARES[square] & self.position.occupied & ~taken
            occupied = self._obstacles & ~taken | BB_SQUARES[square]
            is_attacked = not self.board.ignores_attacks and attackers(self.position, self.them, square, occupied)
            won = gain(self.position, self.them, square, KNIGHT, occupied, unheeded) if is_attacked else None
            loss = max(won - (captured and worth(self.position, square)), 0) if won else 0
            is_safe = not (loss if self.board.counts_exchanges else is_attacked)
            state = State(
                square, taken | captured, loss, is_safe and (taken | captured).bit_count() <= self._most_captures
            )
            self._landings[taken, square, unheeded] = state
        return state

    def guard(self, square: Square) -> Square | None:
        """The piece that keeps the knight off this empty square until it has captured something, if one does."""
        occupied, unheeded = self.occupied(State(square)), self.unheeded(State(square))
        if self.landing(0, square, unheeded).is_open:
            return None
        able = takers(self.position, self.them, square, occupied, unheeded)
        return able[0] if able else chess.lsb(attackers(self.position, self.them, square, occupied))

    def _checks_without_knight(self, taken: Bitboard) -> tuple[Bitboard, Bitboard]:
        """What attacks our king and theirs with the knight off the board. Mostly nothing, so no move need be tested."""
        if (checks := self._checks.get(taken)) is None:
            occupied = self._obstacles & ~taken
            checks = checkers(self.position, self.us, occupied), checkers(self.position, self.them, occupied)
            self._checks[taken] = checks
        return checks
