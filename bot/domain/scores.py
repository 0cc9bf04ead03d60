"""What results lead to: a place in a ranking, and the level to practise next."""

from collections.abc import Iterable

from bot.domain.people import alphabetical
from bot.domain.questions import Level
from bot.domain.tasks import Progress

CLEAN_RUN = 3
"""So many puzzles in a row, solved at the first attempt and with no hint, earn the next level."""


def ranked(scores: Iterable[tuple[str, int]]) -> list[tuple[int, str, int]]:
    """The place, name and score of everyone who has scored, the best first. Equal scores share a place."""
    best_first = sorted((score for score in scores if score[1]), key=lambda score: (-score[1], alphabetical(score[0])))
    places: dict[int, int] = {}
    return [(places.setdefault(count, place), name, count) for place, (name, count) in enumerate(best_first, 1)]


def next_level(results: list[Progress]) -> Level | None:
    """The level to practise next, given results with the latest first. None means that even the first is too hard."""
    latest, levels = results[0], list(Level)
    place = levels.index(latest.task.level or Level.EASY)
    if not latest.is_solved or latest.attempts + len(latest.hints) > 3:
        return levels[place - 1] if place else None
    clean = [each.task.level for each in results if each.is_solved and each.attempts == 1 and not each.hints]
    return levels[min(place + (clean == [levels[place]] * CLEAN_RUN), len(levels) - 1)]
