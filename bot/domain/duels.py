"""A duel as it stands: who plays, whose turn it is, who has won, and where it was lost."""

from dataclasses import dataclass, replace
from enum import StrEnum

from bot.domain.people import Person
from bot.domain.questions import Level
from solver import Board, Route, Square
from solver.duel import winning_moves

LARGEST_SIDE = 8
USUAL_BOARD = Board(5, 5)
NOBODY = Person(0)
"""Stands in a seat that no person has: the bot's, or one that anybody may take."""

Seat = int
"""0 is the first mover's, and 1 the other player's."""


class Stage(StrEnum):
    WAITING = "waiting"
    """For the second person to join."""
    PLAYING = "playing"
    DECIDED = "decided"
    """A player could not move, or resigned."""
    CANCELLED = "cancelled"
    UNJOINED = "unjoined"
    ABANDONED = "abandoned"


@dataclass(frozen=True)
class Duel:
    board: Board
    route: Route
    """The squares that the knight has stood on, start included."""
    players: tuple[Person, Person]
    stage: Stage
    level: Level | None = None
    """How well the bot plays. None in a duel of two people."""
    challenger: Seat = 0
    is_start_named: bool = False
    loser: Seat | None = None

    @property
    def is_over(self) -> bool:
        return self.stage not in (Stage.WAITING, Stage.PLAYING)

    @property
    def turn(self) -> Seat:
        return (len(self.route) - 1) % 2

    @property
    def moves(self) -> list[Square]:
        return open_moves(self.board, self.route)

    @property
    def was_resigned(self) -> bool:
        return self.loser is not None and bool(self.moves)

    @property
    def is_won_by_bot(self) -> bool:
        return self.loser is not None and self.players[1 - self.loser] == NOBODY

    def seat_of(self, person: int) -> Seat | None:
        return next((seat for seat, player in enumerate(self.players) if player.id == person), None)

    def joined_by(self, person: Person) -> "Duel":
        first, second = self.players
        return replace(self, players=(person, second) if self.challenger else (first, person), stage=Stage.PLAYING)

    def after(self, move: Square) -> "Duel":
        """The duel after a legal move. It is decided if the other player then has none."""
        moved = replace(self, route=(*self.route, move))
        return moved if moved.moves else replace(moved, stage=Stage.DECIDED, loser=moved.turn)

    def given_up_by(self, seat: Seat) -> "Duel":
        """The duel after this player resigns. Before the first move, that only cancels it."""
        if len(self.route) == 1:
            return replace(self, stage=Stage.CANCELLED)
        return replace(self, stage=Stage.DECIDED, loser=seat)

    def out_of_time(self) -> "Duel":
        return replace(self, stage=Stage.UNJOINED if self.stage is Stage.WAITING else Stage.ABANDONED)


@dataclass(frozen=True)
class Chance:
    """A turn at which a player could have won against any defence."""

    step: int
    """The move's number, counted from 1. What was played, if anything, is `route[step]`."""
    move: Square
    """One that would have won."""


def open_moves(board: Board, route: Route) -> list[Square]:
    return [move for move in board.moves(route[-1]) if move not in route]


def last_chance(board: Board, route: Route, seat: Seat) -> Chance | None:
    """The last turn at which this player could have won. None if they were lost at every one."""
    for step in reversed(range(seat + 1, len(route) + 1, 2)):
        if moves := winning_moves(board, route[:step]):
            return Chance(step, moves[0])
    return None
