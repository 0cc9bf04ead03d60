"""Making fresh puzzles, and telling whether an answer would give one away."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import lru_cache
from itertools import chain, combinations
from math import dist
from random import Random

from bot.domain.kinds import ForkTask, StarsTask, TargetTask, forking_squares
from bot.domain.questions import Level
from bot.domain.tasks import Task
from solver import Board, NoRoute, Piece, Square, shortest_path
from solver.wave import spread_wave


@dataclass(frozen=True)
class Recipe:
    """What the puzzles of one level are made from."""

    moves: range
    """How long the shortest route may be. On one board, the levels' ranges do not overlap."""
    armies: tuple[str, ...]
    """The pieces, by their letters. The first two of a fork's army are the ones to fork."""
    stars: int = 0
    tries: int = 1
    """How many starts and goals are tried with one placing of the pieces. Long routes are rare, and placing is slow."""
    side: int = 8
    """Of the board."""


class PuzzleKind(StrEnum):
    """What fresh puzzles ask for. The values are stored."""

    ROUTE = "route"
    """A route to a target or through stars."""
    FORK = "fork"

    @classmethod
    def of(cls, task: Task) -> "PuzzleKind":
        return cls.FORK if isinstance(task, ForkTask) else cls.ROUTE


@dataclass(frozen=True)
class Selection:
    """How many puzzles to make, how hard, and of which kind."""

    count: int
    level: Level | None
    """None: they rise from easy to hard."""
    kind: PuzzleKind = PuzzleKind.ROUTE

    @classmethod
    def named(cls, count: int, name: str) -> "Selection":
        """The selection with this count and `name`. Raises ValueError if there is no such level or kind."""
        kind, _, level = name.rpartition("_")
        return cls(count, None if level == "mixed" else Level(level), PuzzleKind(kind or PuzzleKind.ROUTE))

    @property
    def name(self) -> str:
        """The kind and level as a link carries them: "easy" for routes, and "fork_easy"."""
        return self.level_name if self.kind is PuzzleKind.ROUTE else f"{self.kind}_{self.level_name}"

    @property
    def typed(self) -> str:
        """The words that ask for it, such as "3 fork easy"."""
        return f"{self.count} {self.name.replace('_', ' ')}"

    @property
    def level_name(self) -> str:
        """The level as one word, which is both stored and typed."""
        return self.level or "mixed"

    @property
    def seconds(self) -> float:
        """A rough guess at how long the puzzles take to make."""
        return 0.015 * self.count


RECIPES = {
    Level.FIRST: Recipe(range(1, 3), (), side=5),
    Level.EASY: Recipe(range(3, 5), ("R", "B", "PP", "BP", "RP"), stars=2),
    Level.MEDIUM: Recipe(range(5, 8), ("Q", "RB", "RN", "BBP", "RBP"), stars=3),
    Level.HARD: Recipe(range(8, 13), ("QN", "QB", "QPP", "RBN", "RRP", "RBKP"), stars=5, tries=30),
}
FORK_RECIPES = {
    Level.FIRST: Recipe(range(1, 2), ("KR", "KQ"), side=5),
    Level.EASY: Recipe(range(1, 2), ("KR", "KQ", "KRP", "KQP", "KRPP", "KQPP")),
    Level.MEDIUM: Recipe(range(2, 3), ("KRP", "KQP", "KRPP", "KQPP")),
    Level.HARD: Recipe(range(3, 5), ("KRPP", "KQPP", "KRPPP", "KQPPP")),
}
"""One of the two pieces is always the king, so that the fork is a check and wins the other."""
MOST_IN_A_SET = 12
MOST_ON_A_SHEET = 24
USUAL_SHEET = Selection(6, Level.EASY)
_EMPTY = Board()
_MIXED = (Level.EASY, Level.MEDIUM, Level.HARD)
_DRAWS_FOR_A_PUZZLE = 200


class NoPuzzlesLeftError(Exception):
    """Too many of a level's puzzles would give away an open one. Only the small board has so few."""


def make_set(
    selection: Selection, seed: str, still_open: Sequence[Task] = (), besides: Sequence[Task] = ()
) -> tuple[Task, ...]:
    """Makes a set of puzzles. No two are alike, neighbours look different, and none gives away an open one.

    None is like one of `besides` either. Raises NoPuzzlesLeftError if the open ones leave too few.
    """
    count, level, random = selection.count, selection.level, Random(seed)
    make = make_fork if selection.kind is PuzzleKind.FORK else make_task
    tasks: list[Task] = []
    for _ in range(_DRAWS_FOR_A_PUZZLE * count):
        task = make(level or _MIXED[round(len(tasks) * 2 / max(count - 1, 1))], random)
        is_varied = not tasks or _look_different(task, tasks[-1])
        is_safe = not gives_any_away(task, still_open)
        if is_varied and is_safe and not any(_are_alike(task, other) for other in (*tasks, *besides)):
            tasks.append(task)
        if len(tasks) == count:
            return tuple(tasks if level else sorted(tasks, key=lambda task: task.optimum))
    raise NoPuzzlesLeftError


def _look_different(one: Task, other: Task) -> bool:
    """Whether they have different pieces or, at the first level, no start or goal in common."""
    return set(one.squares).isdisjoint(other.squares) if one.level is Level.FIRST else _army(one) != _army(other)


def _army(task: Task) -> list[Piece]:
    return sorted(piece for _, piece in task.board.pieces)


def _are_alike(one: Task, other: Task) -> bool:
    if one.level is Level.FIRST:  # The small board has too few starts and shapes for each to come only once.
        return set(one.squares) == set(other.squares)
    return (
        one.start == other.start
        or one.goals == other.goals
        or (_army(one), _shape(one)) == (_army(other), _shape(other))
    )


def _shape(task: Task) -> list[float]:
    """The distances between the squares of its solution and its rule, which no turning or shifting changes."""
    squares = task.solution + tuple(square for square in task.stated if square not in task.solution)
    return sorted(dist(*pair) for pair in combinations(map(task.board.coordinates, squares), 2))


def make_task(level: Level, random: Random) -> Task:
    """Draws positions at random until one suits the level."""
    if level is Level.FIRST:
        return _draw_first(random)
    draw = random.choice([_draw_obstacles, _draw_obstacles, _draw_stars])
    while True:
        if (task := draw(level, random)) and task.optimum in RECIPES[level].moves:
            return task


def _draw_first(random: Random) -> Task:
    """A random target on the small, empty board. Each length of route is as likely as another."""
    recipe = RECIPES[Level.FIRST]
    board = Board(recipe.side, recipe.side)
    start = random.randrange(board.area)
    ring = spread_wave(board, start).rings[random.choice(recipe.moves)]
    return TargetTask(board, start, (random.choice(sorted(ring)),), Level.FIRST)


def _draw_obstacles(level: Level, random: Random) -> Task | None:
    """A random puzzle with pieces in the way, or None if they force no detour."""
    recipe = RECIPES[level]
    army = random.choice(recipe.armies)
    start, goal, *posts = random.sample(range(_EMPTY.area), 2 + len(army))
    board = _EMPTY.with_pieces({post: Piece(letter) for post, letter in zip(posts, army, strict=True)})
    if _has_misplaced_pawn(board) or start in board.forbidden:
        return None
    free = [square for square in range(board.area) if square not in board.forbidden]
    others = ((random.choice(free), random.choice(free)) for _ in range(recipe.tries - 1))
    for here, there in chain([(start, goal)], others):
        with suppress(NoRoute):
            route = shortest_path(board, here, there)
            if len(route) - 1 in recipe.moves and len(route) > len(shortest_path(_EMPTY, here, there)):
                return TargetTask(board, here, (there,), level=level)
    return None


def _has_misplaced_pawn(board: Board) -> bool:
    return any(piece is Piece.PAWN and board.coordinates(post)[1] in (0, 7) for post, piece in board.pieces)


def _draw_stars(level: Level, random: Random) -> Task | None:
    """A random puzzle with stars. Above the easy level, None if always running to the nearest star would solve it."""
    start, *stars = random.sample(range(_EMPTY.area), 1 + RECIPES[level].stars)
    task = StarsTask(_EMPTY, start, tuple(sorted(stars)), level)
    return task if level is Level.EASY or _moves_by_nearest_star(task) > task.optimum else None


def _moves_by_nearest_star(task: Task) -> int:
    moves, square, left = 0, task.start, list(task.goals)
    while left:
        leg = min((shortest_path(task.board, square, star) for star in left), key=len)
        moves, square = moves + len(leg) - 1, leg[-1]
        left.remove(square)
    return moves


def make_fork(level: Level, random: Random) -> Task:
    """Draws positions at random until one has a fork that suits the level."""
    recipe = FORK_RECIPES[level]
    army, moves = random.choice(recipe.armies), random.choice(recipe.moves)
    while True:
        board, forked = _place_for_a_fork(Board(recipe.side, recipe.side), army, random)
        goals = forking_squares(board, *forked)
        if goals and not _has_misplaced_pawn(board) and (starts := _fork_starts(board, forked, goals, moves)):
            return ForkTask(board, random.choice(starts), goals, level)


def _place_for_a_fork(empty: Board, army: str, random: Random) -> tuple[Board, list[Square]]:
    """A board with the first two pieces a jump from one square and the guards near it, and where those two stand."""
    centre = random.randrange(empty.area)
    forked = random.sample(empty.jumps(centre), 2)
    near = [at for at in range(empty.area) if dist(empty.coordinates(at), empty.coordinates(centre)) < 4]
    posts = forked + random.sample([at for at in near if at not in forked], len(army) - 2)
    return empty.with_pieces({post: Piece(letter) for post, letter in zip(posts, army, strict=True)}), forked


def _fork_starts(board: Board, forked: list[Square], goals: tuple[Square, ...], moves: int) -> list[Square]:
    """The safe squares that are so many moves from every goal, by routes that attack neither piece before their end."""
    attacking = {square for piece in forked for square in board.jumps(piece)}
    starts = set(range(board.area))
    for goal in goals:
        rings = spread_wave(board, goal).rings[1 : moves + 1]
        too_early: set[Square] = set()  # The squares of a ring that attack a piece, or lead through one that does.
        for ring in rings:
            too_early = {at for at in ring if at in attacking or not too_early.isdisjoint(board.jumps(at))}
        starts &= set(rings[-1]) - too_early if len(rings) == moves else set()
    return sorted(starts)


def gives_away(task: Task, board: Board, squares: Iterable[Square], *, shows_all_routes: bool = False) -> bool:
    """Whether answering a question about these squares of `board` would show the task's solution.

    Squares are compared by name, so that a larger board or one more wall does not hide the position.
    """
    if _is_same_maze(task.board, board) or task.is_given_away_by_position(board):
        return True
    return task.is_given_away_by(board, _names(board, squares), shows_all_routes=shows_all_routes)


def gives_any_away(shown: Task, others: Iterable[Task]) -> bool:
    """Whether one task's solution would show that of any of the others."""
    return any(gives_away(other, shown.board, shown.squares) for other in others)


def _is_same_maze(maze: Board, board: Board) -> bool:
    """Whether `board` forbids all that the maze does. Exchanges only free squares, so they are counted last."""
    if not maze.pieces or not (forbidden := _forbidden_names(maze)):
        return False
    return forbidden <= _forbidden_names(board, is_strict=True) and forbidden <= _forbidden_names(board)


@lru_cache(maxsize=256)
def _forbidden_names(board: Board, *, is_strict: bool = False) -> set[str]:
    return _names(board, (replace(board, counts_exchanges=False) if is_strict else board).forbidden)


def _names(board: Board, squares: Iterable[Square]) -> set[str]:
    return set(map(board.name, squares))
