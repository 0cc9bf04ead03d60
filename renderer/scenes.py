"""Frozen descriptions of what to draw. Equal scenes give equal pictures, so a scene can be a cache key."""

from dataclasses import dataclass
from enum import StrEnum

from solver import Board, Route, Square

Move = tuple[Square, Square]
"""From where, and to where."""


class Theme(StrEnum):
    LIGHT = "light"
    DARK = "dark"


@dataclass(frozen=True)
class Notes:
    """What a book would draw on a real position. A scene that has notes shows no other attacks."""

    attacks: tuple[Move, ...] = ()
    """Each goes from a piece to a square that it covers, and is dotted."""
    reply: Move | None = None
    """The move that takes what the knight gives away."""
    forks: tuple[Move, ...] = ()
    """Each goes from a square to a piece that the knight attacks from there."""
    outposts: frozenset[Square] = frozenset()
    lost: frozenset[Square] = frozenset()
    """Squares that are tinted, as a maze's attacked ones are."""
    contested: frozenset[Square] = frozenset()
    """Squares that are attacked but safe. Each has a diamond."""


@dataclass(frozen=True)
class RoutePicture:
    """A route, whole or in part. A route of one square shows the position alone.

    A piece of the other side that stands on the route is captured.
    """

    board: Board
    route: Route
    tour: bool = False
    """A tour numbers its squares from 1, the start included. A path numbers its moves."""
    closed: bool = False
    """The last square is joined to the first."""
    step: int | None = None
    """The knight stands on `route[step]`, and later moves are hidden. None: on the start, with every move shown."""
    goal: Square | None = None
    """The square with the ring. None: the end of the route when it is shown whole and has no mistake.

    The last square of a closed tour never has it.
    """
    stars: frozenset[Square] = frozenset()
    mistake: Square | None = None
    """Where the knight wrongly went from the end of the route: any square, however far, even a visited one."""
    retreat: Square | None = None
    """The square that the knight has just stepped back from."""
    counts: tuple[tuple[Square, int], ...] = ()
    """The knight's next moves, each with its number of onward moves."""
    is_task: bool = False
    """The goal is still to be reached, and is drawn so that nobody can miss it."""
    hides_attacks: bool = False
    choices: tuple[Square, ...] = ()
    """Squares that show their names."""
    arrows: Route = ()
    """Moves that are advised."""
    marked: tuple[Square, ...] = ()
    """Squares that a hint points at."""
    is_bent: bool = False
    """Moves are drawn as the letter L, for someone who is learning how the knight moves."""
    forked: tuple[Square, ...] = ()
    """The pieces to fork. Each has a ring, and an arrow once the route ends on a square that attacks them all."""
    notes: Notes | None = None
    hides_numbers: bool = False
    """A tour is shown as its line alone."""
    shows_halves: bool = False
    """Each half of a tour has one colour, which brings out a symmetry."""
    shows_sums: bool = False
    """Once a tour is shown whole, the sums of its ranks and files stand along two edges."""
    is_diagram: bool = False
    """Until it has moved, nothing tells the knight from the other pieces."""

    def fork_from(self, square: Square) -> tuple[Square, ...]:
        """The pieces to fork if the knight attacks them all from this square, and otherwise none."""
        return self.forked if set(self.forked) <= set(self.board.jumps(square)) else ()


@dataclass(frozen=True)
class PositionPicture:
    """The pieces as they stand, before it is known which knight moves."""

    board: Board
    last_move: Move | None = None


@dataclass(frozen=True)
class MovesPicture:
    """The knight and the squares one move away."""

    board: Board
    start: Square
    captures: tuple[Square, ...] = ()
    squares: tuple[Square, ...] | None = None
    """The empty squares that the knight may move to. None: those that a maze allows."""
    notes: Notes | None = None


@dataclass(frozen=True)
class WavePicture:
    """The number of moves from the start to every square."""

    board: Board
    start: Square
    rings: int | None = None
    """How many moves the wave has spread. None: all the way, and unreachable squares are marked."""
    parents: bool = False
    """Each square also shows the one that it was first reached from."""
    route: Route = ()
    """A shortest route to pick out."""
    finish: Square | None = None
    """It is the textbook's wave, which stops here and writes parents as numbers."""
    reached: tuple[tuple[Square, Square, int], ...] | None = None
    """Each square but the start, with its parent and its number of moves. None: those of a maze's wave."""
    notes: Notes | None = None


@dataclass(frozen=True)
class ProofPicture:
    """The knight on its start, and the marks that show why it has no route."""

    board: Board
    start: Square
    goal: Square | None = None
    stars: frozenset[Square] = frozenset()
    dotted: frozenset[Square] = frozenset()
    """Where the knight can get to."""
    crossed: frozenset[Square] = frozenset()
    marked: frozenset[Square] = frozenset()
    """The squares that the argument is about. Each has a diamond."""
    counted: frozenset[Square] = frozenset()
    """Each has a counter of its own colour."""
    groups: tuple[tuple[Square, ...], ...] = ()
    """Each square shows the letter of its group."""
    moves: tuple[Move, ...] = ()
    attack: Move | None = None
    """A piece, and the square that it attacks."""
    notes: Notes | None = None


@dataclass(frozen=True)
class DuelPicture:
    """A duel's numbered moves, with the knight on the last. The first mover's are 🔵 and the other player's are 🟨."""

    board: Board
    route: Route
    choices: tuple[Square, ...] = ()
    """The moves on offer, which show their names."""
    losing_step: int | None = None
    """The move to `route[losing_step]` lost the duel. It has a red frame and a cross."""
    winning_move: Square | None = None
    """Where that move should have gone. It has a green arrow and a star."""


@dataclass(frozen=True)
class PairingPicture:
    """The secret of a duel: squares in pairs, each pair with a line and a number of its own."""

    board: Board
    route: Route
    """The knight stands on its last square, and the earlier ones are closed."""
    pairs: tuple[tuple[Square, Square], ...]


@dataclass(frozen=True)
class ProgressCard:
    """What a child has earned. Its words are plain text, and those that the font lacks, such as emoji, are dropped."""

    title: str
    chapters: tuple[tuple[str, tuple[int, ...]], ...]
    """Each one's name, and the stars of each of its lessons, from 0 to 3."""
    footer: tuple[str, ...]
    totals: tuple[tuple[int, str], ...] = ()
    """The large numbers that lead the card, each with its label."""
    homework: tuple[tuple[int, int], ...] = ()
    """How many puzzles of each set were solved, and of how many. The latest that fit get a medal each."""


@dataclass(frozen=True)
class Gallery:
    """Two to twelve pictures, numbered from 1."""

    pictures: tuple[RoutePicture, ...]


@dataclass(frozen=True)
class Standings:
    """The end of a contest, to be read on a projector."""

    title: str
    places: tuple[tuple[int, str, int], ...]
    """The place, the name and the number solved, the best first."""
    total: int


@dataclass(frozen=True)
class TermTable:
    """Pupils by weeks."""

    title: str
    labels: tuple[str, str, str]
    """Of the row of puzzles set, the column of sums and the column of lessons."""
    weeks: tuple[tuple[int, str, int], ...]
    """The day and month on which each began, and how many puzzles were set in it."""
    lessons: int
    """In the whole course."""
    pupils: tuple[tuple[str, tuple[int | None, ...], int | None], ...]
    """The name, the puzzles solved of each week's, and the lessons passed. None is left blank."""


@dataclass(frozen=True)
class SheetPuzzle:
    solution: RoutePicture
    """Under the task, only its position is shown."""
    task: str
    answer: str


@dataclass(frozen=True)
class Sheet:
    """Pages to print, and a last one with the key. Its words are plain text."""

    title: str
    name_label: str
    legend: tuple[str, ...]
    """What the knight, the goal, a star, an attacked square and a wall are called."""
    key_title: str
    exercises: tuple[SheetPuzzle, ...]
    """Its puzzles. Waiting replies are stored with this name, so it stays."""


@dataclass(frozen=True)
class RouteAnimation:
    """The knight travels the route of this picture, and the last frame rests."""

    picture: RoutePicture


@dataclass(frozen=True)
class SearchAnimation:
    """A search for a tour, as the routes that it held in turn.

    A route one square longer than the last is a move, one square shorter is a move taken back, and any other
    is a cut in an abridged search.
    """

    board: Board
    routes: tuple[Route, ...]


BoardPicture = RoutePicture | PositionPicture | ProofPicture | MovesPicture | WavePicture | DuelPicture | PairingPicture
Picture = BoardPicture | ProgressCard | Gallery | Standings | TermTable
Animation = RouteAnimation | SearchAnimation
Scene = Picture | Animation | Sheet
