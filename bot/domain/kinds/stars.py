"""Stars to collect."""

from functools import lru_cache
from random import Random

from bot.domain.questions import Level
from bot.domain.tasks import Task
from renderer import RoutePicture
from solver import Board, Route, Square, shortest_path
from solver.stars import collect

_STARS = {Level.EASY: 2, Level.MEDIUM: 3, Level.HARD: 5}
_collect = lru_cache(maxsize=256)(collect)


class StarsTask(Task, tag="stars", topic="route"):
    """Stand on every goal, in any order."""

    varies_pieces = True

    def goals_left(self, route: Route) -> tuple[Square, ...]:
        return tuple(goal for goal in self.goals if goal not in route)

    @property
    def seconds(self) -> float:
        """There is a path to find for each pair of stars, and a plan for each star in each set of them."""
        stars = len(self.goals)
        return 3e-5 * stars**2 + 1.3e-6 * stars * (1 << stars)

    def completed(self, route: Route) -> Route:
        return route + _collect(self.board, route[-1], self.goals_left(route))[1:]

    def picture(self, route: Route) -> RoutePicture:
        return RoutePicture(self.board, route, stars=frozenset(self.goals))


def draw_stars(level: Level, random: Random) -> Task | None:
    """A random puzzle with stars. Above the easy level, None if always running to the nearest star would solve it."""
    board = Board()
    start, *stars = random.sample(range(board.area), 1 + _STARS[level])
    task = StarsTask(board, start, tuple(sorted(stars)), level)
    return task if level is Level.EASY or _moves_by_nearest_star(task) > task.optimum else None


def _moves_by_nearest_star(task: Task) -> int:
    moves, square, left = 0, task.start, list(task.goals)
    while left:
        leg = min((shortest_path(task.board, square, star) for star in left), key=len)
        moves, square = moves + len(leg) - 1, leg[-1]
        left.remove(square)
    return moves
