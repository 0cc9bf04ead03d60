"""Pins, checks, forks and outposts in words."""

from bot.wording.routes import giveaways, guard_on, listed, names, threat
from bot.wording.words import Words, lines
from solver import Board, Square, game, reasons
from solver.ends import king_danger
from solver.tactics import is_outpost
from solver.wave import Wave


def pin_or_check(words: Words, board: Board, start: Square) -> str:
    """Names the pin or the check that limits the first move. Empty if there is none."""
    if (danger := game.danger(board, (start,)) if board.is_game else king_danger(board, start)) is None:
        return ""
    key = "drawn.pinned" if isinstance(danger, reasons.Pinned) else "wave.in-check"
    if board.is_game and game.is_mated(board, start):
        key = "chess.mated"
    return words(key, king=board.name(danger.king), **guard_on(words, board, danger.attacker))


def threats(words: Words, board: Board, start: Square, landings: set[Square]) -> str:
    """What the moves to these squares threaten and give away, and on which others the knight is lost."""
    legal = game.moves(board, start)
    moves = [move for move in legal if move.square in landings]
    checks = [move.san for move in moves if move.is_check and not threat(words, board, move)]
    losing = [
        move.square for move in legal if move.loss and (board.counts_exchanges or (board.is_game and move.captured))
    ]
    return lines(
        *(threat(words, board, move) for move in moves),
        words("chess.checks", moves=", ".join(checks)) if checks else "",
        giveaways(words, board, moves) if board.is_game else "",
        words("wave.losing", squares=names(words, board, losing)) if losing else "",
    )


def forks_and_outposts(board: Board, wave: Wave) -> tuple[list[Square], list[Square]]:
    """Those that the wave reaches, its start included, nearest first."""
    reached = [square for ring in wave.rings for square in sorted(ring)]
    forks = [square for square in reached if game.forked(board, wave.route_to(square))]
    return forks, [square for square in reached if is_outpost(board, square)]


def good_squares(words: Words, board: Board, wave: Wave) -> str:
    """The forks and the outposts that the wave reaches, each with its number of moves."""

    def line(key: str, squares: list[Square]) -> str:
        far = (words.moves(moves) if (moves := wave.distance[at]) else words("wave.stands-there") for at in squares)
        items = (f"{board.name(at)} ({moves})" for at, moves in zip(squares, far, strict=True))
        return words(key, squares=listed(words, items, most=6)) if squares else ""

    forks, outposts = forks_and_outposts(board, wave)
    return lines(line("wave.forks", forks), line("wave.outposts", outposts)) or words("wave.no-good-squares")
