"""Routes and positions in words."""

from __future__ import annotations

from collections.abc import Iterable

from bot.domain.positions import fen
from bot.domain.questions import Question
from bot.domain.rules import has_choice_of_rule
from bot.domain.solutions import Kind, Solution
from bot.wording.words import Words, lines
from solver import Board, Piece, Route, Square, game
from solver.tours.magic import is_magic
from solver.tours.symmetric import is_symmetric

ARROW = " → "
SQUARES_IN_A_ROW = 5
"""How many squares fit across a phone, after the row's number."""
LONGEST_CHAIN = 13
MOST_NAMED = 12
MOST_RECENT = 13
MOST_THREATS = 5


def chain(board: Board, route: Route) -> str:
    return ARROW.join(map(board.name, route))


def notation(board: Board, route: Route) -> list[str]:
    """Each square of a path as it is written: in a game as a move of chess, and in a maze by its name."""
    moves = game.play(board, route) if board.is_game else ()
    if not board.is_game or len(moves) < len(route) - 1:
        return list(map(board.name, route))
    return [f"N{board.name(route[0]).lower()}", *(move.san for move in moves)]


def route_text(board: Board, route: Route, *, tour: bool, width: int = SQUARES_IN_A_ROW) -> str:
    """Writes a route. A long one goes in rows, each led by the number that its first square has in the picture."""
    written = list(map(board.name, route)) if tour else notation(board, route)
    if len(route) <= (width if tour else LONGEST_CHAIN):
        return ARROW.join(written)
    rows = ((first + tour, ARROW.join(written[first : first + width])) for first in range(0, len(route), width))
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
    has_fen = is_from_fen or _needs_fen(board)
    if has_fen and knight is not None and knight not in board.occupied:
        board = board.with_own_pieces({knight: Piece.KNIGHT})
    return lines(
        words("board.size", size=size(board)) if not board.is_chessboard else "",
        words("board.fen", fen=fen(board)) if has_fen else pieces and words("board.pieces", pieces=pieces),
        words("board.walls", walls=names(words, board, sorted(board.walls))) if board.walls else "",
        words("board.unguarded") if board.ignores_attacks else "",
    )


def position_of(words: Words, question: Question) -> str:
    """The position that a question is about, with its knight on the start, and its rule. A FEN is folded away."""
    knight = question.squares[0] if question.squares and not question.lacks_start else None
    board = question.board
    rule = words("board.exchanges" if board.counts_exchanges else "board.strict") if has_choice_of_rule(board) else ""
    alone = words("board.knight-alone") if board.is_game else ""
    text = lines(alone, position(words, board, knight, is_from_fen=question.is_from_fen), rule)
    return f"<blockquote expandable>{text}</blockquote>" if question.is_from_fen else text


def fight_for(words: Words, board: Board, route: Route) -> str:
    """Says who attacks the route's last square and who defends it. Empty in a maze, or unless it is fought for."""
    if not has_choice_of_rule(board) or not board.is_chessboard or route[-1] in board.occupied:
        return ""
    if (sides := game.fight(board, route)) is None:
        return ""
    target = board.name(route[-1])
    attackers, defenders = (listed(words, (piece_on(words, board, square) for square in side)) for side in sides)
    if not attackers:
        return words("board.held-back", target=target)
    defence = words("board.defenders", pieces=defenders) if defenders else words("board.no-defenders")
    return f"{words('board.attackers', target=target, pieces=attackers)} {defence}"


def threat(words: Words, board: Board, move: game.Move) -> str:
    """Says that the move mates, stalemates or forks. Empty if it does none of these."""
    if move.is_mate:
        return words("chess.mate", move=move.san)
    if move.is_stalemate:
        return words("chess.stalemate", move=move.san)
    pieces = listed(words, (piece_on(words, board, square) for square in move.forked), most=3)
    return pieces and words("chess.fork", move=move.san, pieces=pieces)


def giveaways(words: Words, board: Board, moves: Iterable[game.Move]) -> str:
    """A warning for each reply that these first moves allow."""
    allowing: dict[game.Giveaway, list[str]] = {}
    for move in moves:
        if reply := game.giveaway(board, move.origin, move.square):
            allowing.setdefault(reply, []).append(move.san)
    warnings = []
    for reply, written in allowing.items():
        key = "allows-mate" if reply.is_mate else "uncovers" if reply.is_uncovered else "abandons"
        piece = "" if reply.is_mate else words(f"piece-name.{board.piece_at(reply.square)}")
        warnings.append(words(f"chess.{key}", moves=", ".join(written), piece=piece, reply=reply.san))
    return lines(*warnings)


def consequences(words: Words, board: Board, route: Route) -> str:
    """What a path captures, threatens, loses and gives away, and who fights for its last square."""
    if len(route) == 1:
        return ""
    if not board.is_game:
        return lines(_capture(words, board, route[-1]), fight_for(words, board, route))
    moves, loss = game.play(board, route), ""
    if (last := moves[-1]).loss:
        key = "knight-for-pawn" if last.captured is Piece.PAWN and last.loss == 2 else "loses"
        loss = words(f"chess.{key}", move=last.san, piece=piece_on(words, board, last.takers[0]))
    threats = list(dict.fromkeys(filter(None, (threat(words, board, move) for move in moves))))
    fight = "" if last.is_mate else fight_for(words, board, route)
    return lines(*threats[:MOST_THREATS], giveaways(words, board, moves[:1]), loss, fight)


def _needs_fen(board: Board) -> bool:
    return bool(board.own_pieces) or board.knight_is_black


def _capture(words: Words, board: Board, end: Square) -> str:
    """Says which piece a route that ends on `end` takes, and whether it is defended. Empty if it takes none."""
    if end != board.prey:
        return ""
    taken, defender = words("route.captures", **guard_on(words, board, end)), board.defender(end)
    return taken if defender is None else f"{taken} {words('route.defended', **guard_on(words, board, defender))}"


def heading(words: Words, solution: Solution) -> str:
    counts = {"moves": words.moves(solution.moves), "squares": words.squares(len(solution.route))}
    return words(f"route.{'closed-tour' if solution.is_closed else solution.kind.name.lower()}", **counts)


def with_question(words: Words, text: str, question: Question, *, names_squares: bool = True) -> str:
    """The text with the whole question at the end of its first line, so that nobody need scroll up."""
    board, (start, *goals) = question.board, question.squares
    goals += () if question.end is None else (question.end,)
    squares = (
        words("asked.from", start=board.name(start)),
        words("asked.to", squares=names(words, board, goals)) if goals else "",
    )
    obstacles = _obstacles(board, () if question.is_from_fen else [man for man in board.pieces if man[0] != board.prey])
    is_strict = board.is_game and not board.counts_exchanges
    parts = (
        " ".join(filter(None, squares)) if names_squares else "",
        words("asked.closed") if question.closed else "",
        "" if question.via is None else words("asked.via", via=board.name(question.via)),
        "" if board.is_chessboard else size(board),
        words("asked.position") if question.is_from_fen else "",
        words("asked.without", squares=listed(words, obstacles, most=4)) if obstacles else "",
        words("asked.ignoring") if board.ignores_attacks else words("asked.strict") if is_strict else "",
    )
    first, *rest = text.split("\n")
    return "\n".join([" · ".join(filter(None, (first, ", ".join(filter(None, parts))))), *rest])


def _obstacles(board: Board, pieces: Iterable[tuple[Square, Piece]]) -> list[str]:
    """The walls and these pieces, as they are typed after `avoid`."""
    return [*map(board.name, sorted(board.walls)), *(f"{piece}{board.name(at).lower()}" for at, piece in pieces)]


def remarks(words: Words, solution: Solution) -> str:
    """The lines under a route: what it captures, a remark such as how many are as short, and the position."""
    board, remark = solution.question.board, ""
    if solution.kind is Kind.STARS:
        remark = words("route.stars-proved", stars=names(words, board, solution.question.squares[1:]))
    elif solution.kind is Kind.TOUR:
        closure = words("route.closes" if solution.is_closed else "route.happens-to-close")
        remark = pattern_of(words, board, solution.route) or (closure if solution.could_close else "")
    elif solution.index:
        remark = words("route.which", number=solution.index + 1, total=solution.total)
    elif solution.kind is Kind.PATH and solution.moves:
        remark = words("route.equals", count=solution.total) if solution.total > 1 else words("route.unique")
    after = "" if solution.kind is Kind.TOUR else consequences(words, board, solution.route)
    return lines(after, remark, position_of(words, solution.question))


def pattern_of(words: Words, board: Board, tour: Route) -> str:
    """Says that a whole tour is symmetric, or magic. Empty if it is neither."""
    return lines(
        words("route.symmetric", half=len(tour) // 2) if is_symmetric(board, tour) else "",
        words("route.magic", total=board.files * (board.area + 1) // 2) if is_magic(board, tour) else "",
    )


def not_on_offer(words: Words, question: Question) -> str:
    """Says why the question gets no symmetric or magic tour."""
    return with_question(words, words("route.no-magic" if question.magic else "route.no-symmetric"), question)


def spelled(question: Question) -> str:
    """Writes the question as a person would type it after a command."""
    board = question.board
    has_fen = question.is_from_fen or _needs_fen(board)
    obstacles = _obstacles(board, () if has_fen else board.pieces)
    parts = [
        *map(board.name, question.squares),
        f"{board.files}x{board.ranks}" if not board.is_chessboard else "",
        "closed" if question.closed else "tour" if question.is_tour else "",
        "" if question.end is None else f"{'take' if board.prey is not None else 'to'} {board.name(question.end)}",
        "" if question.via is None else f"via {board.name(question.via)}",
        fen(board) if has_fen else "",
        "symmetric" if question.symmetric else "magic" if question.magic else "",
        "warnsdorff" if question.warnsdorff else "",
        "exchanges" if board.counts_exchanges else "strict" if board.is_game else "",
        "ignore" if board.ignores_attacks else "",
        " ".join(["avoid", *obstacles]) if obstacles else "",
    ]
    return " ".join(filter(None, parts))


def recent(moves: list[str]) -> str:
    """Joins the last moves of a route, after "…" if earlier ones are left out."""
    return ("… " if len(moves) > MOST_RECENT else "") + ARROW.join(moves[-MOST_RECENT:])


def recent_moves(board: Board, route: Route) -> str:
    return recent(list(map(board.name, route)))
