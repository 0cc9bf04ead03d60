"""A puzzle's rule and hints in words."""

from bot.domain.puzzles import Task
from bot.wording.problems import colour
from bot.wording.routes import chain, names, position
from bot.wording.words import Words, lines

HINTS = ("colour", "moves", "first-move")


def statement(words: Words, task: Task) -> str:
    board = task.board
    title = words("puzzle.title-level", level=words(f"level.{task.level}")) if task.level else words("puzzle.title")
    return lines(
        title,
        aim(words, task),
        words("puzzle.rule-pieces") if board.pieces else "",
        words("puzzle.rule-walls") if board.walls else "",
        position(words, board),
    )


def aim(words: Words, task: Task) -> str:
    rule = "puzzle.rule-stars" if task.has_stars else "puzzle.rule-target"
    return words(rule, start=task.board.name(task.start), goals=names(words, task.board, task.goals))


def hints(words: Words, task: Task, count: int) -> str:
    """The first so many hints."""
    all_hints = [
        _colour_hint(words, task),
        words("puzzle.hint-moves", moves=words.moves(task.optimum)),
        words("puzzle.hint-first-move", move=chain(task.board, task.solution[:2])),
    ]
    return lines(*all_hints[:count])


def _colour_hint(words: Words, task: Task) -> str:
    is_dark = task.board.is_dark(task.start)
    if task.has_stars:
        return words("puzzle.hint-colour-stars", colour=colour(words, is_dark))
    return words(
        "puzzle.hint-same-colour" if task.board.is_dark(task.goals[0]) == is_dark else "puzzle.hint-other-colour"
    )
