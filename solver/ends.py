"""What every kind of route asks of its first and last squares."""

from solver.board import Board, Square
from solver.reasons import NoRoute, TargetAttacked, TargetOccupied


def require_start(board: Board, start: Square) -> None:
    """Raises ValueError unless the knight can stand here. It may stand under attack."""
    board.require(start)
    if start in board.occupied:
        raise ValueError(f"the knight cannot start on {board.name(start)}, which is occupied")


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
