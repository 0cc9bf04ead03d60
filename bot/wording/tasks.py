"""A task in words: its rule, and the verdict on an attempt."""

import re
from collections.abc import Sequence
from itertools import product

from bot.catalogue import LANGUAGES, catalogue
from bot.domain.puzzles import USUAL_TOPIC
from bot.domain.tasks import Attempt, Task, kinds, makers
from bot.reading.selections import topic_in
from bot.wording.problems import wrong_move_text
from bot.wording.routes import and_more, chain, names, position, recent_moves
from bot.wording.words import Words, lines
from solver import Board, Route

_GAP = re.compile(r"\{(.*?)\}")
_SQUARES = ("start", "goals")
_OF_A_TASK: dict[str, tuple[str, ...]] = {"reminder": _SQUARES}
_OF_A_PUZZLE = dict.fromkeys(("rule", "sheet-rule", "report"), _SQUARES)
_OF_A_MAKER = {"words": (), "button": (), "one": ("level",), "several": ("level",)}
"""The sentences that a kind's table must have, with the gaps that each may use."""


def about_topic(words: Words, topic: str, name: str, **gaps: object) -> str:
    """A sentence from the table of the kind that makes this topic's puzzles."""
    return words(f"kind-{makers()[topic].tag}.{name}", **gaps)


def set_title(words: Words, tasks: Sequence[Task]) -> str:
    if any(task.is_own for task in tasks):
        return words("own.title", number=len(tasks))
    return words("set.title", number=len(tasks), level=level_of(words, tasks))


def level_of(words: Words, tasks: Sequence[Task]) -> str:
    """The word for the level that the tasks share, or for "mixed", after that for their topic if it has one."""
    levels = {task.level for task in tasks}
    level = words(f"set.{levels.pop() if len(levels) == 1 else 'mixed'}")
    return about_topic(words, tasks[0].topic, "several", level=level)


def statement(words: Words, task: Task, title: str = "") -> str:
    """A puzzle as it is set: its title, its rules and its position."""
    board = task.board
    usual = words("puzzle.title-level", level=words(f"level.{task.level}")) if task.level else words("puzzle.title")
    return lines(
        title or usual,
        filled(words, task, "rule"),
        *([] if task.is_one_move else obstacle_rules(words, board)),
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
    return " ".join([filled(words, task, "reminder"), *position(words, task.board, task.start).splitlines()])


def filled(words: Words, task: Task, name: str) -> str:
    """A sentence of the task's kind, with its start and stated squares in its gaps."""
    return words(task.sentence(name), start=task.board.name(task.start), goals=names(words, task.board, task.stated))


def explained(words: Words, task: Task, route: Route) -> str:
    """What a right route achieves. Empty unless the task's kind has words for that."""
    return words.phrase(phrase) if (phrase := task.explanation(route)) else ""


def solution_text(words: Words, task: Task) -> str:
    return explained(words, task, task.solution) or chain(task.board, task.solution)


def setback(words: Words, task: Task, made: Attempt) -> str:
    """Tells a pupil why an attempt failed: a wrong move, or a legal route that does not pass."""
    if made.why:
        return f"❌ {words.phrase(made.why)}"
    if made.wrong_move:
        return lines(words("check.wrong"), wrong_move_text(words, (made.scene or task).board, made.wrong_move))
    return lines(words.phrase(task.verdict(made.route)), recent_moves(task.board, made.route))


def goals_reached(words: Words, task: Task, before: Route, after: Route) -> str:
    """A word for the goals that were left after the one route and are reached by the other, if there are any."""
    left = task.goals_left(after)
    reached = tuple(goal for goal in task.goals_left(before) if goal not in left)
    return words("play.reached", squares=names(words, task.board, reached)) if reached else ""


def check_sentences() -> None:
    """Raises ValueError unless each kind's table has, in every language, all that will be asked of it."""
    for kind, language in product(kinds().values(), LANGUAGES):
        wanted = _OF_A_TASK | (_OF_A_PUZZLE if kind.topic in makers() else {})
        wanted |= _OF_A_MAKER if kind in makers().values() else {}
        found = catalogue(language).get(f"kind-{kind.tag}", {})
        faults = [f"lacks {name}" for name in (*wanted, *kind.extra_sentences) if name not in found]
        for name, gaps in wanted.items():
            unknown = set(_GAP.findall(found.get(name, ""))).difference(gaps)
            faults += [f"cannot fill {{{gap}}} in {name}" for gap in unknown]
        if "words" in wanted and kind.topic != USUAL_TOPIC:
            typed = (kind.topic, *found.get("words", "").split())
            faults += [f"cannot be typed as {word!r}" for word in typed if topic_in(word) != kind.topic]
        labels = catalogue(language)["digest"]
        faults += [f"lacks digest.hint-{name}" for name in kind.hint_names if f"hint-{name}" not in labels]
        if faults:
            raise ValueError(f"[kind-{kind.tag}] in locales/{language} {', '.join(faults)}.")


def standings(words: Words, title: str, places: list[tuple[int, str, int]], most: int) -> str:
    """A ranking, with at most `most` rows. `title` is the key of its heading."""
    rows = [words("top.row", place=place, name=name, solved=solved) for place, name, solved in places[:most]]
    return lines(words(title), *rows or [words("top.nobody-yet")], and_more(words, len(places) - most))
