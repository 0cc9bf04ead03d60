"""A route to one square, and the maker of every puzzle about routes."""

from contextlib import suppress
from itertools import chain
from random import Random

from bot.domain.hints import Hint
from bot.domain.kinds.stars import StarsTask, draw_stars
from bot.domain.puzzles import SMALL_BOARD, has_misplaced_pawn, moves_between, with_army
from bot.domain.questions import Level, Phrase, Question
from bot.domain.tasks import Task, UnfitError, is_whole
from renderer import RoutePicture
from solver import Board, NoRoute, Route, Square, shortest_path
from solver.wave import spread_wave

MOVES = {Level.FIRST: range(1, 3), Level.EASY: range(3, 5), Level.MEDIUM: range(5, 8), Level.HARD: range(8, 13)}
"""How long the shortest route may be."""
ARMIES = {
    Level.EASY: ("R", "B", "PP", "BP", "RP"),
    Level.MEDIUM: ("Q", "RB", "RN", "BBP", "RBP"),
    Level.HARD: ("QN", "QB", "QPP", "RBN", "RRP", "RBKP"),
}
_MORE_TRIES = 29
"""Long routes are rare and placing is slow, so a hard puzzle tries more starts and goals among the same pieces."""
_EMPTY = Board()


class TargetTask(Task, tag="target", topic="route"):
    """End on the one goal, taking the piece that stands there if there is one."""

    varies_pieces = True
    extra_sentences = ("rule-capture", "sheet-rule-capture")

    @classmethod
    def make(cls, level: Level, random: Random) -> Task:
        """Draws positions at random until one suits the level. Above the first, one in three has stars."""
        if level is Level.FIRST:
            return _draw_first(random)
        draw = random.choice([_draw_obstacles, _draw_obstacles, draw_stars])
        while True:
            if (task := draw(level, random)) and task.optimum in MOVES[level]:
                return task

    @classmethod
    def composed(cls, question: Question) -> Task:
        """A route to the one goal, or through stars if there are several."""
        if not is_whole(question):
            raise UnfitError(Phrase("own.not-whole"))
        start, *goals = question.squares
        return (StarsTask if len(goals) > 1 else cls)(question.board, start, tuple(goals))

    def sentence(self, name: str) -> str:
        is_capture = self.board.prey is not None and f"{name}-capture" in self.extra_sentences
        return super().sentence(f"{name}-capture" if is_capture else name)

    def goals_left(self, route: Route) -> tuple[Square, ...]:
        return () if route[-1] == self.goals[0] else self.goals

    def is_overshot_by(self, route: Route) -> bool:
        return self.goals[0] in route[:-1]

    def aim(self, route: Route, continuation: Route) -> Hint:
        """Marks the squares from which the last jump can be made, or the goal itself once it is one move away."""
        if len(continuation) <= 2:
            return super().aim(route, continuation)
        marked = tuple(square for square in self.board.moves(self.goals[0]) if square not in self.board.occupied)
        return Hint(Phrase("puzzle.hint-approach"), marked=marked)

    def is_given_away_by(self, board: Board, named: set[str], *, shows_all_routes: bool) -> bool:
        """Whether an answer joins the start to the goal, on a board where they are as many moves apart as here."""
        ends = set(map(self.board.name, self.squares))
        return bool(ends & named if shows_all_routes else ends <= named) and moves_between(board, *ends) == self.optimum

    def picture(self, route: Route) -> RoutePicture:
        return RoutePicture(self.board, route, goal=self.goals[0])


def _draw_first(random: Random) -> Task:
    """A random target on the small, empty board. Each length of route is as likely as another."""
    board = SMALL_BOARD
    start = random.randrange(board.area)
    ring = spread_wave(board, start).rings[random.choice(MOVES[Level.FIRST])]
    return TargetTask(board, start, (random.choice(sorted(ring)),), Level.FIRST)


def _draw_obstacles(level: Level, random: Random) -> Task | None:
    """A random puzzle with pieces in the way, or None if they hinder nothing."""
    army = random.choice(ARMIES[level])
    start, goal, *posts = random.sample(range(_EMPTY.area), 2 + len(army))
    board = with_army(_EMPTY, army, posts)
    if has_misplaced_pawn(board) or start in board.forbidden:
        return None
    free = [square for square in range(board.area) if square not in board.forbidden]
    others = ((random.choice(free), random.choice(free)) for _ in range(_MORE_TRIES if level is Level.HARD else 0))
    for here, there in chain([(start, goal)], others):
        with suppress(NoRoute):
            moves = len(shortest_path(board, here, there)) - 1
            if moves in MOVES[level] and _is_hindered(board, shortest_path(_EMPTY, here, there), moves):
                return TargetTask(board, here, (there,), level=level)
    return None


def _is_hindered(board: Board, direct: Route, moves: int) -> bool:
    """Whether the pieces force a detour. None is as short as three moves, so there they need only block one way."""
    return not board.forbidden.isdisjoint(direct) if moves == 3 else moves >= len(direct)
