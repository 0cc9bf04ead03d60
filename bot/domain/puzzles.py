"""What a puzzle asks, and making fresh ones."""

from dataclasses import dataclass
from functools import cached_property
from random import Random

from bot.reading import Level
from solver import Board, NoRoute, Piece, Route, Square, shortest_path
from solver.stars import collect


@dataclass(frozen=True)
class Task:
    """Reach the one goal, or collect the goals as stars, in the fewest moves."""

    board: Board
    start: Square
    goals: tuple[Square, ...]
    has_stars: bool = False
    level: Level | None = None
    """None for a coach's own."""

    @cached_property
    def solution(self) -> Route:
        """One of the shortest routes. Raises NoRoute if there is none."""
        if self.has_stars:
            return collect(self.board, self.start, self.goals)
        return shortest_path(self.board, self.start, self.goals[0])

    @property
    def optimum(self) -> int:
        return len(self.solution) - 1

    def is_finished_by(self, route: Route) -> bool:
        return set(self.goals) <= set(route) if self.has_stars else route[-1] == self.goals[0]


@dataclass(frozen=True)
class Recipe:
    moves: range
    """The optimum. The levels' ranges do not overlap."""
    armies: tuple[str, ...]
    stars: int


RECIPES = {
    Level.EASY: Recipe(range(3, 5), ("R", "B", "PP", "BP", "RP"), stars=2),
    Level.MEDIUM: Recipe(range(5, 8), ("Q", "RB", "RN", "BBP", "RBP"), stars=3),
    Level.HARD: Recipe(range(8, 13), ("QN", "QB", "QPP", "RBN", "RRP", "RBKP"), stars=5),
}
_EMPTY = Board()


def make_task(level: Level, random: Random) -> Task:
    """Draws positions at random until one suits the level."""
    draw = random.choice([_draw_obstacles, _draw_obstacles, _draw_stars])
    while True:
        if (task := draw(level, random)) and task.optimum in RECIPES[level].moves:
            return task


def _draw_obstacles(level: Level, random: Random) -> Task | None:
    """None unless the pieces force a detour."""
    army = random.choice(RECIPES[level].armies)
    start, goal, *posts = random.sample(range(_EMPTY.area), 2 + len(army))
    board = _EMPTY.with_pieces({post: Piece(letter) for post, letter in zip(posts, army, strict=True)})
    misplaced_pawn = any(piece is Piece.PAWN and board.coordinates(post)[1] in (0, 7) for post, piece in board.pieces)
    if misplaced_pawn or start in board.forbidden:
        return None
    task = Task(board, start, (goal,), level=level)
    try:
        return task if len(task.solution) > len(shortest_path(_EMPTY, start, goal)) else None
    except NoRoute:
        return None


def _draw_stars(level: Level, random: Random) -> Task | None:
    """Above the easy level, None if always running to the nearest star would do."""
    start, *stars = random.sample(range(_EMPTY.area), 1 + RECIPES[level].stars)
    task = Task(_EMPTY, start, tuple(sorted(stars)), has_stars=True, level=level)
    return task if level is Level.EASY or _moves_by_nearest_star(task) > task.optimum else None


def _moves_by_nearest_star(task: Task) -> int:
    moves, square, left = 0, task.start, list(task.goals)
    while left:
        leg = min((shortest_path(task.board, square, star) for star in left), key=len)
        moves, square = moves + len(leg) - 1, leg[-1]
        left.remove(square)
    return moves
