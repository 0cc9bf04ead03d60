"""Routes and positions in words."""

from collections.abc import Iterable

from bot.domain.solutions import Kind, Solution
from bot.reading import Question
from bot.wording.words import Words, lines
from solver import Board, Route, Square

ARROW = " → "
SQUARES_IN_A_ROW = 5
"""What fits across a phone, after the row's number."""
LONGEST_CHAIN = 13
MOST_NAMED = 12
MOST_RECENT = 13


def chain(board: Board, route: Route) -> str:
    return ARROW.join(map(board.name, route))


def route_text(board: Board, route: Route, *, tour: bool, width: int = SQUARES_IN_A_ROW) -> str:
    """A long route goes in rows, each led by the number that its first square has in the picture."""
    if len(route) <= (width if tour else LONGEST_CHAIN):
        return chain(board, route)
    rows = ((first + tour, chain(board, route[first : first + width])) for first in range(0, len(route), width))
    return " →\n".join(f"{number}. {row}" if number else row for number, row in rows)


def folded(route: str) -> str:
    """Rows as a quotation that opens at a tap, so that a phone shows the board above them."""
    return f"<blockquote expandable>{route}</blockquote>" if route.count("\n") > 1 else route


def listed(words: Words, items: Iterable[str], most: int = MOST_NAMED) -> str:
    """Plain text. A long list is cut short, and says by how much."""
    items = list(items)
    rest = f" {words('count.more', count=len(items) - most)}" if len(items) > most else ""
    return ", ".join(items[:most]) + rest


def names(words: Words, board: Board, squares: Iterable[Square]) -> str:
    return listed(words, map(board.name, squares))


def piece_on(words: Words, board: Board, square: Square) -> str:
    return words(f"piece.{board.piece_at(square)}", square=board.name(square))


def size(board: Board) -> str:
    return f"{board.files}×{board.ranks}"


def position(words: Words, board: Board) -> str:
    """How the board differs from an empty chessboard."""
    pieces = listed(words, (piece_on(words, board, square) for square, _ in board.pieces))
    return lines(
        words("board.size", size=size(board)) if (board.files, board.ranks) != (8, 8) else "",
        words("board.pieces", pieces=pieces) if pieces else "",
        words("board.walls", walls=names(words, board, sorted(board.walls))) if board.walls else "",
    )


def heading(words: Words, solution: Solution) -> str:
    counts = {"moves": words.moves(solution.moves), "squares": words.squares(len(solution.route))}
    return words(f"route.{'closed-tour' if solution.is_closed else solution.kind.name.lower()}", **counts)


def remarks(words: Words, solution: Solution) -> str:
    """What is worth knowing about the route, and its board."""
    board, remark = solution.question.board, ""
    if solution.kind is Kind.STARS:
        remark = words("route.stars-proved", stars=names(words, board, solution.question.squares[1:]))
    elif solution.could_close:
        remark = words("route.closes" if solution.is_closed else "route.happens-to-close")
    elif solution.index:
        remark = words("route.which", number=solution.index + 1, total=solution.total)
    elif solution.kind is Kind.PATH and solution.moves:
        remark = words("route.equals", count=solution.total) if solution.total > 1 else words("route.unique")
    return lines(remark, position(words, board))


def spelled(question: Question) -> str:
    """The words that ask this question."""
    board = question.board
    obstacles = [*map(board.name, sorted(board.walls)), *(f"{p}{board.name(at).lower()}" for at, p in board.pieces)]
    parts = [
        *map(board.name, question.squares),
        f"{board.files}x{board.ranks}" if (board.files, board.ranks) != (8, 8) else "",
        "closed" if question.closed else "tour" if question.is_tour else "",
        "" if question.end is None else f"to {board.name(question.end)}",
        " ".join(["avoid", *obstacles]) if obstacles else "",
    ]
    return " ".join(filter(None, parts))


def recent_moves(board: Board, route: Route) -> str:
    """The end of a route that is still being made."""
    return ("… " if len(route) > MOST_RECENT else "") + chain(board, route[-MOST_RECENT:])
