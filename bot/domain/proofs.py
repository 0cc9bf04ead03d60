"""The argument behind a "no", in a form that a person can check on the board, and its picture.

The solver's reason is kept where it is such an argument already. Where it is only a search or a theorem's name, a
plainer one is looked for.
"""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from itertools import combinations

from bot.domain.marking import Fault, WrongMove
from bot.domain.notes import noted_proof
from bot.domain.questions import Question
from renderer import ProofPicture
from solver import Board, NoRoute, Piece, Square, game, reasons
from solver.ends import first_moves
from solver.tours.rules import corner_starts_a_tour

_LARGEST_SEARCHED = 100
"""Squares. Up to here, looking for a plainer argument takes a few milliseconds."""
_TIGHTEST = 8
_MOST_GATES = 8

_UNSEEN = reasons.NoCover | reasons.ExhaustiveSearch | reasons.SchwenkException
_MOOT_IF_TRAPPED = reasons.CutOff | reasons.DeadEnds | reasons.EndFarFromStart | reasons.TooNarrow


@dataclass(frozen=True)
class Trapped:
    """The knight has no move."""

    start: Square


@dataclass(frozen=True)
class NoWayIn:
    """Every move to this square would come from off the board, or from where the knight may not stand."""

    square: Square


@dataclass(frozen=True)
class StarsApart:
    """Only the start joins these two stars, and it is attacked, so the knight cannot come back to it."""

    start: Square
    star: Square
    square: Square


@dataclass(frozen=True)
class NotAllStars:
    """Each star, or both the `via` and the end, can be reached, but no one route stands on them all."""


@dataclass(frozen=True)
class TooFewGates:
    """Without the gates, the squares fall into groups that no move joins.

    A tour uses up a gate at each change of group, and one for each of its ends that is on a gate: `needed` in all.
    """

    gates: tuple[Square, ...]
    groups: tuple[tuple[Square, ...], ...]
    needed: int


@dataclass(frozen=True)
class ForcedMoves:
    """Each of `squares` has two moves, one of them to `square`, and a tour that passes through it uses both.

    That is more than the `room` that `square` has, even if a tour that may end anywhere ends on one of them.
    """

    squares: tuple[Square, ...]
    square: Square
    room: int


Argument = reasons.Reason | Trapped | NoWayIn | StarsApart | NotAllStars | TooFewGates | ForcedMoves


@dataclass(frozen=True)
class Proof:
    """Why a question has no route, and whether another start would have one."""

    question: Question
    argument: Argument
    is_tour: bool
    other_start: Square | None = None
    no_start_works: bool = False
    """True if it is proved that no start has a tour. False if one has, or if that is not known."""


def prove(question: Question, error: NoRoute, *, tour: bool) -> Proof:
    """Turns the solver's refusal into a proof that a person can check."""
    if not question.squares:  # A game with no start named begins on the first free square.
        question = replace(question, squares=(min(set(range(question.board.area)) - question.board.forbidden),))
    argument = _argument(question, error.reason, tour)
    other_start = None if error.other_start == question.end else error.other_start  # That would ask for a closed tour.
    return Proof(question, argument, tour, other_start, tour and _no_start_works(question, error.reason, argument))


def _argument(question: Question, reason: reasons.Reason, tour: bool) -> Argument:
    """The plainest argument that can be found, or else the solver's own reason."""
    board, start = question.board, question.squares[0]
    if board.is_game and not tour:
        if isinstance(reason, reasons.CutOff) and not any(move.is_open for move in game.moves(board, start)):
            return Trapped(start)
        return NotAllStars() if isinstance(reason, reasons.ExhaustiveSearch) else reason
    if isinstance(reason, _MOOT_IF_TRAPPED) and not board.moves(start):
        return Trapped(start)
    if isinstance(reason, reasons.CutOff):
        if question.via is not None and reason.square in _reach(board, start):
            return NotAllStars()
        if len(question.squares) > 2 and reason.square in (reached := _reach(board, start)):
            joined = _reach(board, reason.square)
            star = next(star for star in question.squares[1:] if star in reached - joined - {start})
            return StarsApart(start, star, reason.square)
        return reason if board.moves(reason.square) else NoWayIn(reason.square)
    # Where every start fails, an argument about this start alone would send the reader off to try the others.
    is_too_particular = tour and not question.closed and _has_no_tour(board) and min(board.files, board.ranks) > 2
    if (isinstance(reason, _UNSEEN) or is_too_particular) and board.area <= _LARGEST_SEARCHED:
        links = _links(board, start)
        return _too_few_gates(question, links) or _forced_moves(question, links) or reason
    return reason


def _has_no_tour(board: Board) -> bool:
    """Whether this is an empty board of a size that has no tour from any square."""
    return not board.forbidden and board.area > 1 and not corner_starts_a_tour(board)


def _no_start_works(question: Question, reason: reasons.Reason, argument: Argument) -> bool:
    """Whether the argument rules out a tour from every start, and not only from this one."""
    board = question.board
    if isinstance(reason, reasons.Pinned | reasons.InCheck):  # They speak of the first move from this start.
        return False
    if _has_no_tour(board):
        return True
    if question.closed and question.end is None:  # A closed tour from any other square would pass through this one.
        return question.squares[0] not in board.attackers
    if board.attackers:  # A start under attack adds a square to the tour, and so changes every count.
        return False
    match argument:
        case TooFewGates():
            return len(argument.groups) > len(argument.gates) + (not question.closed)
        case reasons.DeadEnds():
            return len(argument.squares) > 2
        case reasons.ClosedNeedsEqualColours() | reasons.FourLinesNeverClose() | reasons.SchwenkException():
            return True
    return isinstance(reason, reasons.ColoursUnbalanced | reasons.CutOff | reasons.TargetOccupied)


Links = dict[Square, list[Square]]
"""The squares of a tour, each with those a move away."""


def _links(board: Board, start: Square) -> Links:
    squares = set(range(board.area)) - board.forbidden | {start}
    return {square: [to for to in board.jumps(square) if to in squares] for square in sorted(squares)}


def _groups(links: Links, gates: Collection[Square]) -> tuple[tuple[Square, ...], ...]:
    """The groups of squares that moves still join once the gates are taken away."""
    seen, groups = set(gates), []
    for first in links:
        if first not in seen:
            seen.add(first)
            group = [first]
            for square in group:
                group += (onward := [to for to in links[square] if to not in seen])
                seen.update(onward)
            groups.append(tuple(sorted(group)))
    return tuple(groups)


def _reach(board: Board, start: Square) -> frozenset[Square]:
    """The squares that the knight can get to from the start, the start included."""
    return frozenset(next(group for group in _groups(_links(board, start), ()) if start in group))


def _likely_gates(board: Board, links: Links) -> Iterator[set[Square]]:
    """Sets of squares that are worth trying as gates.

    They are the ways out of the squares with the fewest moves, and the two middle lines, which no move jumps over.
    """
    tightest = sorted(links, key=lambda square: len(links[square]))[:_TIGHTEST]
    for count in (1, 2, 3):
        for squares in combinations(tightest, count):
            yield {to for square in squares for to in links[square]}
    for axis, side in enumerate((board.files, board.ranks)):
        yield {square for square in links if board.coordinates(square)[axis] in (side // 2 - 1, side // 2)}


def _too_few_gates(question: Question, links: Links) -> TooFewGates | None:
    """Looks for a `TooFewGates` argument. It prefers gates that rule out every start, and then the fewest."""
    ends = set() if question.closed else {question.squares[0], question.end}
    found = []
    for gates in _likely_gates(question.board, links):
        if 0 < len(gates) <= _MOST_GATES:
            groups = _groups(links, gates)
            changes = len(groups) - (not question.closed)
            needed = changes if changes > len(gates) else changes + len(ends & gates)
            if needed > len(gates) and len(groups) > 1:
                found.append((needed > changes, len(gates), TooFewGates(tuple(sorted(gates)), groups, needed)))
    return min(found, key=lambda entry: entry[:2])[2] if found else None


def _forced_moves(question: Question, links: Links) -> ForcedMoves | None:
    """Looks for a square that more moves are forced through than a tour has room for."""
    ends = set() if question.closed else {question.squares[0], question.end}
    may_end_anywhere = None in ends
    for square, around in links.items():
        forced = tuple(other for other in around if len(links[other]) == 2 and other not in ends)
        room = 1 if square in ends else 2
        if len(forced) > room + may_end_anywhere:
            return ForcedMoves(forced, square, room)
    return None


def illegal_move_picture(board: Board, wrong: WrongMove) -> ProofPicture | None:
    """Draws the pin or the check that forbids a wrong move. None if the move is wrong for another reason."""
    if wrong.fault not in (Fault.PINNED, Fault.IN_CHECK) or wrong.attacker is None:
        return None
    attack = wrong.attacker, own_king(board)
    left = replace(board, pieces=tuple(man for man in board.pieces if man[0] not in wrong.before), prey=None)
    return ProofPicture(left, wrong.before[-1], crossed=frozenset({wrong.square}), attack=attack)


def own_king(board: Board) -> Square:
    return max(square for square, piece in board.own_pieces if piece is Piece.KING)


def open_moves(proof: Proof) -> list[Square]:
    """The squares that a route may go to first."""
    board, start = proof.question.board, proof.question.squares[0]
    if board.is_game and not proof.is_tour:
        return [move.square for move in game.moves(board, start) if move.is_open]
    return first_moves(board, start)


def picture(proof: Proof) -> ProofPicture:
    """Draws the proof: the board, with the squares and moves that the argument speaks of."""
    return _marked(proof) if proof.is_tour else noted_proof(_marked(proof))


def _marked(proof: Proof) -> ProofPicture:  # noqa: C901 - one case for each argument
    question, argument = proof.question, proof.argument
    board, (start, *goals) = question.board, question.squares
    links = _links(board, start)
    stars = frozenset(goals if len(goals) > 1 else question.stops[1:-1])
    bare = ProofPicture(board, start, goal=goals[0] if len(goals) == 1 else question.end, stars=stars)

    def moves_of(squares: Collection[Square]) -> tuple[tuple[Square, Square], ...]:
        return tuple((square, to) for square in squares for to in links[square])

    match argument:
        case reasons.TargetOccupied():
            return replace(bare, crossed=frozenset({argument.target}))
        case reasons.TargetAttacked(target, attacker) | reasons.StartAttacked(target, attacker):
            return replace(bare, crossed=frozenset({target}), attack=(attacker, target))
        case reasons.Pinned(king, attacker):
            return replace(bare, attack=(attacker, king))
        case reasons.InCheck(king, attacker):
            return replace(bare, attack=(attacker, king), dotted=frozenset(open_moves(proof)))
        case reasons.EndAlreadyVisited():
            return replace(bare, crossed=frozenset({argument.end}))
        case reasons.EndFarFromStart():
            return replace(bare, dotted=frozenset(links[start]), moves=moves_of([start]))
        case Trapped():
            blocked = board.jumps(start)
            return replace(bare, crossed=frozenset(blocked), moves=tuple((start, to) for to in blocked))
        case NotAllStars():
            return replace(bare, dotted=frozenset(open_moves(proof)))
        case reasons.CutOff() if board.is_game and not proof.is_tour:
            crossed = frozenset({argument.square})
            return replace(bare, dotted=frozenset(game.reach(board, start)) - board.occupied - crossed, crossed=crossed)
        case reasons.CutOff() | NoWayIn():
            return replace(bare, dotted=_reach(board, start), crossed=frozenset({argument.square}))
        case StarsApart():
            attack = (board.attackers[start], start)
            return replace(
                bare, dotted=_reach(board, argument.star), crossed=frozenset({argument.square}), attack=attack
            )
        case reasons.TooNarrow():
            reached = _reach(board, start)
            return replace(bare, dotted=reached, moves=moves_of(sorted(reached)))
        case reasons.InnerLine() | reasons.FourLinesNeverClose():
            axis = 0 if argument.lines_are_files else 1
            return replace(bare, marked=frozenset(at for at in links if board.coordinates(at)[axis] in (0, 3)))
        case reasons.DeadEnds():
            return replace(bare, marked=frozenset(argument.squares), moves=moves_of(argument.squares))
        case ForcedMoves():
            marked, crossed = frozenset(argument.squares), frozenset({argument.square})
            return replace(bare, marked=marked, crossed=crossed, moves=moves_of(argument.squares))
        case TooFewGates():
            inside = tuple(move for group in argument.groups for move in moves_of(group) if move[1] in group)
            return replace(bare, marked=frozenset(argument.gates), groups=argument.groups, moves=inside)
        case reasons.NoCover() | reasons.ExhaustiveSearch() | reasons.SchwenkException():
            tight = [square for square in links if square != start and len(links[square]) <= 2]
            return replace(bare, marked=frozenset(tight), moves=moves_of(tight))
        case (
            reasons.ColoursUnbalanced()
            | reasons.StartOnMinorityColour()
            | reasons.ClosedNeedsEqualColours()
            | reasons.EndOnWrongColour()
        ):
            return replace(bare, counted=frozenset(links))
