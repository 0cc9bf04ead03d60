"""A route to a square that attacks two ringed pieces: the first level of forks, and lessons."""

from contextlib import suppress
from random import Random

from bot.domain.hints import Hint
from bot.domain.puzzles import SMALL_BOARD, moves_between, with_army
from bot.domain.questions import Level, Phrase
from bot.domain.tasks import Task
from renderer import RoutePicture
from solver import Board, NoRoute, Piece, Route, Square, shortest_path
from solver.reasons import CutOff


class ForkTask(Task, tag="fork"):
    """End on a safe square that attacks two pieces. The goals are all such squares, and are never shown."""

    extra_sentences = ("aim", "goal")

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
        if start not in named or not named_pieces(board) <= named_pieces(self.board):
            return False
        return shows_all_routes or (len(named) == 2 and moves_between(board, *named) == self.optimum)

    def is_given_away_by_position(self, board: Board) -> bool:
        """Whether the two pieces stand there as here. With or without their guards, an answer may name the fork."""
        there = named_pieces(board)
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


def draw_first(random: Random) -> Task:
    """A fork in one move on the small board. One piece is the king, so that the check wins the other."""
    army = random.choice(("KR", "KQ"))
    while True:
        forked = random.sample(SMALL_BOARD.jumps(random.randrange(SMALL_BOARD.area)), 2)
        board = with_army(SMALL_BOARD, army, forked)
        goals = forking_squares(board, *forked)
        starts = [at for at in range(board.area) if goals and all(at in board.moves(goal) for goal in goals)]
        if starts:
            return ForkTask(board, random.choice(starts), goals, Level.FIRST)


def named_pieces(board: Board) -> set[tuple[str, Piece]]:
    return {(board.name(square), piece) for square, piece in board.pieces}
