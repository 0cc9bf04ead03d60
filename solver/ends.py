"""What every kind of route asks of its first and last squares."""

from solver.board import Board, Square
from solver.reasons import InCheck, NoRoute, Pinned, TargetAttacked, TargetOccupied


def require_start(board: Board, start: Square) -> None:
    """Raises ValueError unless the knight can stand here. It may stand under attack."""
    board.require(start)
    if start in board.occupied:
        raise ValueError(f"the knight cannot start on {board.name(start)}, which is occupied")


def _checks(board: Board) -> list[tuple[Square, Square, set[Square]]]:
    """The attacks on the knight's king, as (king, attacker, the squares between them). The strict rule knows none."""
    if not board.counts_exchanges or board.ignores_attacks or not board.own_pieces:
        return []
    from solver.game.exchanges import checks, position  # Slow to import, and a maze has no need of it.

    return checks(position(board.pieces, board.own_pieces, board.knight_is_black), board.walls)


def king_danger(board: Board, start: Square) -> Pinned | InCheck | None:
    """The pin or the check that limits the first move from here, if any."""
    checks = _checks(board)
    pins = (Pinned(king, attacker) for king, attacker, line in checks if start in line)
    return next(pins, InCheck(*checks[0][:2])) if checks else None


def is_king_safe_after(board: Board, start: Square, landing: Square) -> bool:
    """Whether this first move leaves the knight's king out of check. Under the strict rule, every move does."""
    return all(start not in line and (landing == attacker or landing in line) for _, attacker, line in _checks(board))


def first_moves(board: Board, start: Square) -> list[Square]:
    """The squares that a route from here may go to first, in board order.

    If exchanges count, a pinned knight has none, and one whose king is in check only those that end the check.
    """
    return [landing for landing in board.moves(start) if is_king_safe_after(board, start, landing)]


def require_first_move(board: Board, start: Square) -> None:
    """Raises NoRoute if a pin or a check leaves the knight no move."""
    if (danger := king_danger(board, start)) and not first_moves(board, start):
        raise NoRoute(danger)


def tour_length(board: Board, start: Square) -> int:
    """How many squares a tour covers: all that the knight may land on, and the start even if it is attacked."""
    return board.area - len(board.forbidden) + (start in board.forbidden)


def require_landing(board: Board, target: Square) -> None:
    """Raises NoRoute unless the knight may land here, and ValueError if this is no square."""
    board.require(target)
    if target in board.occupied and target != board.prey:
        raise NoRoute(TargetOccupied(target))
    if target in board.attackers:
        raise NoRoute(TargetAttacked(target, board.attackers[target]))
