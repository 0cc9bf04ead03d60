"""A task in words: its rule, its hints, and the verdict on an attempt."""

from bot.domain.tasks import Aim, Attempt, Outcome, Progress, Task
from bot.wording.problems import colour, wrong_move_text
from bot.wording.routes import chain, names, position, recent_moves
from bot.wording.words import Words, lines
from solver import Board, Route
from solver.hints import Hint

HINTS = ("colour", "moves", "first-move")


def statement(words: Words, task: Task) -> str:
    board = task.board
    title = words("puzzle.title-level", level=words(f"level.{task.level}")) if task.level else words("puzzle.title")
    rule = "puzzle.rule-stars" if task.aim is Aim.STARS else "puzzle.rule-target"
    rule = rule if board.prey is None else "puzzle.rule-capture"
    is_guarded = board.pieces and not board.ignores_attacks
    return lines(
        title,
        words(rule, start=board.name(task.start), goals=names(words, board, task.goals)),
        words("puzzle.rule-pieces" if is_guarded else "puzzle.rule-blocked") if board.occupied - board.walls else "",
        words("puzzle.rule-walls") if board.walls else "",
        position(words, board),
    )


def reminder(words: Words, task: Task, route: Route = ()) -> str:
    """Which position this is, in a line."""
    board = task.board
    if task.aim is Aim.TOUR and route:
        return words("play.title", visited=len(route), total=task.optimum + 1)
    aim = words(
        f"puzzle.is-{task.aim.name.lower()}", start=board.name(task.start), goals=names(words, board, task.goals)
    )
    return " ".join([aim, *position(words, board).splitlines()])


def verdict(words: Words, task: Task, made: Attempt) -> str:
    moves, route = words.moves(len(made.route) - 1), recent_moves(task.board, made.route)
    if made.wrong_move:
        return lines(words("check.wrong"), wrong_move_text(words, task.board, made.wrong_move))
    if task.aim is Aim.TOUR:
        return words("play.won", squares=words.squares(len(made.route)))
    return lines(words("puzzle.solved" if made.outcome is Outcome.SOLVED else "puzzle.too-long", moves=moves), route)


def hints(words: Words, progress: Progress) -> str:
    """The latest that was taken, and in short what the one before it said."""
    task = progress.task
    ladder = [
        _colour_hint(words, task),
        words("puzzle.hint-moves", moves=words.moves(task.optimum)),
        _move_hint(words, task, progress.route),
    ]
    return lines(*reversed(ladder[progress.hints > 1 : progress.hints]))


def _colour_hint(words: Words, task: Task) -> str:
    is_dark = task.board.is_dark(task.start)
    if task.aim is Aim.STARS:
        return words("puzzle.hint-colour-stars", colour=colour(words, is_dark))
    return words(
        "puzzle.hint-same-colour" if task.board.is_dark(task.goals[0]) == is_dark else "puzzle.hint-other-colour"
    )


def _move_hint(words: Words, task: Task, route: Route) -> str:
    """From where the knight stands, or from where it left the last shortest route."""
    kept = next(length for length in range(len(route), 0, -1) if task.is_on_course(route[:length]))
    move = chain(task.board, task.completed(route[:kept])[kept - 1 : kept + 1])
    if kept < len(route):
        return words("puzzle.hint-back", moves=words.moves(len(route) - kept), move=move)
    return words("puzzle.hint-next-move" if kept > 1 else "puzzle.hint-first-move", move=move)


def tour_hint_text(words: Words, board: Board, hint: Hint | None) -> str:
    if hint is None:
        return words("play.hint-unknown")
    key = "play.hint-move" if not hint.take_back else "play.hint-back" if hint.exact else "play.hint-back-at-most"
    return lines(words(key, square=board.name(hint.move), moves=words.moves(hint.take_back)), words("play.counts"))
