"""A route to a square that attacks two pieces."""

from contextlib import suppress
from math import dist
from random import Random

from bot.domain.hints import Hint
from bot.domain.puzzles import SMALL_BOARD, has_misplaced_pawn, moves_between, with_army
from bot.domain.questions import Level, Phrase
from bot.domain.tasks import Task
from renderer import RoutePicture
from solver import Board, NoRoute, Piece, Route, Square, shortest_path
from solver.reasons import CutOff
from solver.wave import spread_wave

_RECIPES = {
    Level.FIRST: (range(1, 2), ("KR", "KQ")),
    Level.EASY: (range(1, 2), ("KR", "KQ", "KRP", "KQP", "KRPP", "KQPP")),
    Level.MEDIUM: (range(2, 3), ("KRP", "KQP", "KRPP", "KQPP")),
    Level.HARD: (range(3, 5), ("KRPP", "KQPP", "KRPPP", "KQPPP")),
}
"""The moves and the armies. The first two pieces are forked, and one is the king, so that the check wins the other."""


class ForkTask(Task, tag="fork"):
    """End on a safe square that attacks two pieces. The goals are all such squares, and are never shown."""

    varies_pieces = True
    extra_sentences = ("aim", "goal")

    @classmethod
    def make(cls, level: Level, random: Random) -> Task:
        """Draws positions at random until one has a fork that suits the level."""
        lengths, armies = _RECIPES[level]
        army, moves = random.choice(armies), random.choice(lengths)
        while True:
            board, forked = _place_for_a_fork(SMALL_BOARD if level is Level.FIRST else Board(), army, random)
            goals = forking_squares(board, *forked)
            if goals and not has_misplaced_pawn(board) and (starts := _fork_starts(board, forked, goals, moves)):
                return cls(board, random.choice(starts), goals, level)

    @property
    def forked(self) -> tuple[Square, ...]:
        """Where the two pieces stand: they are all that a goal attacks, apart from pawns."""
        attacked = self.board.jumps(self.goals[0])
        return tuple(square for square, piece in self.board.pieces if square in attacked and piece is not Piece.PAWN)

    @property
    def stated(self) -> tuple[Square, ...]:
        return self.forked

    @property
    def extra_json(self) -> dict[str, object]:
        return {"fork": list(map(self.board.name, self.forked))}

    @property
    def ends_at_first_goal(self) -> bool:
        return True

    def goals_left(self, route: Route) -> tuple[Square, ...]:
        return () if route[-1] in self.goals else self.goals

    def is_overshot_by(self, route: Route) -> bool:
        return not set(self.goals).isdisjoint(route[:-1])

    def completed(self, route: Route) -> Route:
        ways = []
        for goal in self.goals:
            with suppress(NoRoute):
                ways.append(shortest_path(self.board, route[-1], goal))
        if not ways:
            raise NoRoute(CutOff(self.goals[0]))
        return route + min(ways, key=len)[1:]

    def aim(self, route: Route, continuation: Route) -> Hint:
        """Marks the safe squares that attack one piece: the one with more of them, so that a choice is left."""
        around_each = [tuple(self.board.moves(piece)) for piece in self.forked]
        return Hint(Phrase(self.sentence("aim")), marked=max(around_each, key=len))

    def is_given_away_by(self, board: Board, named: set[str], *, shows_all_routes: bool) -> bool:
        """Whether an answer shows a route of the right length from the start, among no pieces but the task's.

        It never looks at the goals, or a refusal would confirm a guess.
        """
        start = self.board.name(self.start)
        if start not in named or not _named_pieces(board) <= _named_pieces(self.board):
            return False
        return shows_all_routes or (len(named) == 2 and moves_between(board, *named) == self.optimum)

    def is_given_away_by_position(self, board: Board) -> bool:
        """Whether the two pieces stand there as here. With or without their guards, an answer may name the fork."""
        there = _named_pieces(board)
        return all((self.board.name(square), self.board.piece_at(square)) in there for square in self.forked)

    def may_be_answered_by(self, board: Board, route: Route) -> bool:
        """Whether the route sets out from the start. Its end is not looked at, or a refusal would confirm a guess."""
        return self._is_begun_by(board, route)

    def status(self, route: Route) -> Phrase | None:
        # At the start, the lesson's own words say it.
        return Phrase(self.sentence("goal")) if len(route) > 1 else None

    def picture(self, route: Route) -> RoutePicture:
        return RoutePicture(self.board, route, forked=self.forked)


def forking_squares(board: Board, one: Square, other: Square) -> tuple[Square, ...]:
    """The safe squares from which the knight attacks both of these."""
    return tuple(square for square in board.moves(one) if square in board.jumps(other))


def _place_for_a_fork(empty: Board, army: str, random: Random) -> tuple[Board, list[Square]]:
    """A board with the first two pieces a jump from one square and the guards near it, and where those two stand."""
    centre = random.randrange(empty.area)
    forked = random.sample(empty.jumps(centre), 2)
    near = [at for at in range(empty.area) if dist(empty.coordinates(at), empty.coordinates(centre)) < 4]
    posts = forked + random.sample([at for at in near if at not in forked], len(army) - 2)
    return with_army(empty, army, posts), forked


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


def _named_pieces(board: Board) -> set[tuple[str, Piece]]:
    return {(board.name(square), piece) for square, piece in board.pieces}
