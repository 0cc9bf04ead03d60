"""A task in words: its rule, its hints, and the verdict on an attempt."""

from collections.abc import Sequence

from bot.domain import hints
from bot.domain.hints import Advice
from bot.domain.puzzles import PuzzleKind
from bot.domain.tasks import Attempt, Task
from bot.wording.problems import colour, wrong_move_text
from bot.wording.routes import chain, names, position, recent_moves
from bot.wording.words import Words, lines
from solver import Board, Route
from solver.hints import Hint


def set_title(words: Words, tasks: Sequence[Task]) -> str:
    if any(task.is_own for task in tasks):
        return words("own.title", number=len(tasks))
    return words("set.title", number=len(tasks), level=level_of(words, tasks))


def level_of(words: Words, tasks: Sequence[Task]) -> str:
    """The word for the level that the tasks share, or for "mixed", after that for their kind if it has one."""
    levels = {task.level for task in tasks}
    level = words(f"set.{levels.pop() if len(levels) == 1 else 'mixed'}")
    return words(f"set.kind-{PuzzleKind.of(tasks[0])}", level=level)


def statement(words: Words, task: Task, title: str = "") -> str:
    """A puzzle as it is set: its title, its rules and its position."""
    board = task.board
    usual = words("puzzle.title-level", level=words(f"level.{task.level}")) if task.level else words("puzzle.title")
    return lines(
        title or usual,
        filled(words, task, task.sentences.rule),
        *obstacle_rules(words, board),
        position(words, board, task.start),
    )


def obstacle_rules(words: Words, board: Board) -> list[str]:
    """The sentences that tell the knight to keep off the board's pieces and walls, if it has any."""
    guarded = "puzzle.rule-exchanges" if board.counts_exchanges else "puzzle.rule-pieces"
    pieces = guarded if board.pieces and not board.ignores_attacks else "puzzle.rule-blocked"
    return [
        words(rule)
        for rule, squares in ((pieces, board.occupied - board.walls), ("puzzle.rule-walls", board.walls))
        if squares
    ]


def reminder(words: Words, task: Task) -> str:
    """One line that says which task this is."""
    return " ".join(
        [filled(words, task, task.sentences.reminder), *position(words, task.board, task.start).splitlines()]
    )


def filled(words: Words, task: Task, key: str) -> str:
    """The sentence, with the task's start and stated squares in its gaps."""
    return words(key, start=task.board.name(task.start), goals=names(words, task.board, task.stated))


def setback(words: Words, task: Task, made: Attempt) -> str:
    """Tells a pupil why an attempt failed: a wrong move, or a route that is too long."""
    if made.wrong_move:
        return lines(words("check.wrong"), wrong_move_text(words, task.board, made.wrong_move))
    return lines(words("puzzle.too-long", moves=words.moves(len(made.route) - 1)), recent_moves(task.board, made.route))


def goals_reached(words: Words, task: Task, before: Route, after: Route) -> str:
    """A word for the goals that were left after the one route and are reached by the other, if there are any."""
    left = task.goals_left(after)
    reached = tuple(goal for goal in task.goals_left(before) if goal not in left)
    return words("play.reached", squares=names(words, task.board, reached)) if reached else ""


def hint_text(words: Words, task: Task, kind: str, advice: Advice) -> str:
    """The words of a hint on a task with goals. `kind` is the hint's name in `bot.domain.hints`."""
    board, back = task.board, words.moves(advice.take_back)
    if kind == hints.COLOUR:
        return words(task.sentences.colour_hint, colour=colour(words, board.is_dark(task.start)))
    if kind == hints.DANGER:
        return words("puzzle.hint-danger")
    if kind == hints.MOVE:
        key = "puzzle.hint-back" if advice.take_back else "puzzle.hint-next-move"
        return words(key, moves=back, move=chain(board, advice.way_on[:2]))
    usual = "puzzle.hint-star" if advice.marked[0] in task.goals else "puzzle.hint-approach"
    aim = words(task.sentences.aim_hint or usual, squares=names(words, board, advice.marked))
    key = "puzzle.hint-astray" if advice.take_back else "puzzle.hint-moves"
    return f"{words(key, moves=back if advice.take_back else words.moves(len(advice.way_on) - 1))} {aim}"


def tour_hint_text(words: Words, board: Board, hint: Hint | None, *, has_counts: bool) -> str:
    """The words of a hint on a tour. `hint` is None if the search could not decide."""
    if hint is None:
        return words("play.hint-unknown")
    key = "play.hint-move" if not hint.take_back else "play.hint-back" if hint.exact else "play.hint-back-at-most"
    advice = words(key, square=board.name(hint.move), moves=words.moves(hint.take_back))
    return lines(advice, words("play.counts") if has_counts else "")


def standings(words: Words, title: str, places: list[tuple[int, str, int]], most: int) -> str:
    """A ranking, with at most `most` rows. `title` is the key of its heading."""
    rows = [words("top.row", place=place, name=name, solved=solved) for place, name, solved in places[:most]]
    more = words("count.more", count=len(places) - most) if len(places) > most else ""
    return lines(words(title), *rows or [words("top.nobody-yet")], more)
