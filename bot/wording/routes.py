"""Routes and positions in words."""

from collections.abc import Iterable

from bot.domain.positions import fen, has_both_kings
from bot.domain.questions import Question
from bot.domain.rules import has_choice_of_rule
from bot.domain.solutions import Kind, Solution
from bot.wording.words import Words, lines
from solver import Board, Piece, Route, Square, exchanges

ARROW = " → "
SQUARES_IN_A_ROW = 5
"""How many squares fit across a phone, after the row's number."""
LONGEST_CHAIN = 13
MOST_NAMED = 12
MOST_RECENT = 13


def chain(board: Board, route: Route) -> str:
    return ARROW.join(map(board.name, route))


def route_text(board: Board, route: Route, *, tour: bool, width: int = SQUARES_IN_A_ROW) -> str:
    """Writes a route. A long one goes in rows, each led by the number that its first square has in the picture."""
    if len(route) <= (width if tour else LONGEST_CHAIN):
        return chain(board, route)
    rows = ((first + tour, chain(board, route[first : first + width])) for first in range(0, len(route), width))
    return " →\n".join(f"{number}. {row}" if number else row for number, row in rows)


def folded(route: str) -> str:
    """Folds a route of three or more rows into a quotation that opens at a tap, so that a phone shows the picture."""
    return f"<blockquote expandable>{route}</blockquote>" if route.count("\n") > 1 else route


def listed(words: Words, items: Iterable[str], most: int = MOST_NAMED) -> str:
    """Joins the items with commas, as plain text. A long list is cut short, and says how many more there are."""
    items = list(items)
    return f"{', '.join(items[:most])} {and_more(words, len(items) - most)}".rstrip()


def and_more(words: Words, count: int) -> str:
    """What ends a list that has left out so many. Empty if it has left out none."""
    return words("count.more", count=count) if count > 0 else ""


def names(words: Words, board: Board, squares: Iterable[Square]) -> str:
    return listed(words, map(board.name, squares))


def piece_on(words: Words, board: Board, square: Square) -> str:
    return words(f"piece.{board.piece_at(square)}", square=board.name(square))


def size(board: Board) -> str:
    return f"{board.files}×{board.ranks}"


def guard_on(words: Words, board: Board, square: Square) -> dict[str, str]:
    """Names the enemy piece on the square and its side, to fill a sentence's {piece} and {side}."""
    return {
        "piece": piece_on(words, board, square),
        "side": words("board.white" if board.knight_is_black else "board.black"),
    }


def position(words: Words, board: Board, knight: Square | None = None, *, is_from_fen: bool = False) -> str:
    """Says how the board differs from an empty chessboard: its size, pieces and walls. A FEN includes the knight."""
    pieces = listed(words, (piece_on(words, board, square) for square, _ in board.pieces))
    whole = board if knight is None or knight in board.occupied else board.with_own_pieces({knight: Piece.KNIGHT})
    return lines(
        words("board.size", size=size(board)) if (board.files, board.ranks) != (8, 8) else "",
        words("board.fen", fen=fen(whole))
        if is_from_fen or _needs_fen(board)
        else pieces and words("board.pieces", pieces=pieces),
        words("board.walls", walls=names(words, board, sorted(board.walls))) if board.walls else "",
        words("board.unguarded") if board.ignores_attacks else "",
    )


def position_of(words: Words, question: Question) -> str:
    """The position that a question is about, with its knight on the start, and the rule that it goes by."""
    knight = question.squares[0] if question.squares and not question.lacks_start else None
    board = question.board
    rule = words("board.exchanges" if board.counts_exchanges else "board.strict") if has_choice_of_rule(board) else ""
    return lines(position(words, board, knight, is_from_fen=question.is_from_fen), rule)


def fight_for(words: Words, board: Board, target: Square) -> str:
    """Says who attacks the target and who defends it. Empty in a maze, and if it is not attacked."""
    if not has_choice_of_rule(board) or not (
        target in board.attackers or target in board.contested or target == board.prey
    ):
        return ""
    attackers, defenders = (
        listed(words, (piece_on(words, board, square) for square in side(board, target)))
        for side in (exchanges.attackers, exchanges.defenders)
    )
    if not attackers:
        return "" if target == board.prey else words("board.held-back", target=board.name(target))
    defence = words("board.defenders", pieces=defenders) if defenders else words("board.no-defenders")
    return f"{words('board.attackers', target=board.name(target), pieces=attackers)} {defence}"


def _needs_fen(board: Board) -> bool:
    return bool(board.own_pieces) or board.knight_is_black


def capture(words: Words, board: Board, end: Square) -> str:
    """Says which piece a route that ends on `end` takes, and whether it is defended. Empty if it takes none."""
    if end != board.prey:
        return ""
    taken, defender = words("route.captures", **guard_on(words, board, end)), board.defender(end)
    return taken if defender is None else f"{taken} {words('route.defended', **guard_on(words, board, defender))}"


def heading(words: Words, solution: Solution) -> str:
    counts = {"moves": words.moves(solution.moves), "squares": words.squares(len(solution.route))}
    return words(f"route.{'closed-tour' if solution.is_closed else solution.kind.name.lower()}", **counts)


def remarks(words: Words, solution: Solution) -> str:
    """The lines under a route: what it captures, a remark such as how many are as short, and the position."""
    board, remark = solution.question.board, ""
    if solution.kind is Kind.STARS:
        remark = words("route.stars-proved", stars=names(words, board, solution.question.squares[1:]))
    elif solution.could_close:
        remark = words("route.closes" if solution.is_closed else "route.happens-to-close")
    elif solution.index:
        remark = words("route.which", number=solution.index + 1, total=solution.total)
    elif solution.kind is Kind.PATH and solution.moves:
        remark = words("route.equals", count=solution.total) if solution.total > 1 else words("route.unique")
    end = solution.route[-1]
    fight = fight_for(words, board, end) if solution.moves and solution.kind is not Kind.TOUR else ""
    return lines(capture(words, board, end), fight, remark, position_of(words, solution.question))


def spelled(question: Question) -> str:
    """Writes the question as a person would type it after a command."""
    board = question.board
    has_fen = question.is_from_fen or _needs_fen(board)
    pieces = () if has_fen else board.pieces
    obstacles = [*map(board.name, sorted(board.walls)), *(f"{piece}{board.name(at).lower()}" for at, piece in pieces)]
    parts = [
        *map(board.name, question.squares),
        f"{board.files}x{board.ranks}" if (board.files, board.ranks) != (8, 8) else "",
        "closed" if question.closed else "tour" if question.is_tour else "",
        "" if question.end is None else f"{'take' if board.prey is not None else 'to'} {board.name(question.end)}",
        fen(board) if has_fen else "",
        "warnsdorff" if question.warnsdorff else "",
        "exchanges" if board.counts_exchanges else "strict" if has_both_kings(board) else "",
        "ignore" if board.ignores_attacks else "",
        " ".join(["avoid", *obstacles]) if obstacles else "",
    ]
    return " ".join(filter(None, parts))


def recent_moves(board: Board, route: Route) -> str:
    """Writes the last squares of a route, after "…" if earlier ones are left out."""
    return ("… " if len(route) > MOST_RECENT else "") + chain(board, route[-MOST_RECENT:])
