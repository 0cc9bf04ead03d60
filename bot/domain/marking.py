"""Marking a route that a person made, by the rules and never against a stored answer."""

from dataclasses import dataclass, replace
from enum import StrEnum

from bot.domain.questions import Question
from solver import Board, NoRoute, Route, Square, game, reasons, shortest_path
from solver.ends import is_king_safe_after, king_danger, tour_length
from solver.paths import count_shortest_paths, nth_shortest_path


class Fault(StrEnum):
    """Why a move is not allowed."""

    NOT_A_JUMP = "not-a-jump"
    WALL = "wall"
    PIECE = "piece"
    PINNED = "pinned"
    IN_CHECK = "in-check"
    ATTACKED = "attacked"
    VISITED = "visited"
    AFTER_CAPTURE = "after-capture"
    THIRD_CAPTURE = "third-capture"
    NO_FORK = "no-fork"


@dataclass(frozen=True)
class WrongMove:
    fault: Fault
    before: Route
    """The legal moves that led up to it."""
    square: Square
    attacker: Square | None = None
    """The piece that attacks the square or, if the move is illegal, the king."""


@dataclass(frozen=True)
class Verdict:
    """The result of marking a route that was sent to be checked, and not played in an exercise."""

    board: Board
    route: Route
    """The squares that were marked. If a tour came back to its start, that last square is left off."""
    wrong_move: WrongMove | None
    is_tour: bool = False
    fewest: int = 0
    """How many moves the shortest route has. Set only for a legal path."""
    missing: tuple[Square, ...] = ()
    """The free squares that a tour did not visit, or the `via` that a path did not."""
    must_close: bool = False
    line: tuple[Board, ...] = ()
    """If both sides moved: the board of each move that was marked. The last is `board`."""

    @property
    def closes(self) -> bool:
        return is_ring(self.board, self.route)

    @property
    def moves(self) -> int:
        """The number of moves, counting the move back to the start if a tour closes."""
        return len(self.route) - 1 + (self.is_tour and self.closes)

    @property
    def is_right(self) -> bool:
        if self.wrong_move or self.missing:
            return False
        if self.is_tour:
            return self.closes or not self.must_close
        return bool(self.line) or len(self.route) - 1 == self.fewest


def is_ring(board: Board, route: Route) -> bool:
    """Whether the route ends one move from its start, so that a further move would close it."""
    return len(route) > 2 and route[0] in board.moves(route[-1])


def first_wrong_move(board: Board, route: Route, *, once_each: bool = False) -> WrongMove | None:
    """The first move that breaks a rule, or None. With `once_each`, coming back to a square breaks one too."""
    for place, square in enumerate(route[1:], 1):
        if fault := _fault(board, route[:place], square, once_each):
            danger = king_danger(board, route[0]) if fault in (Fault.PINNED, Fault.IN_CHECK) else None
            return WrongMove(fault, route[:place], square, danger.attacker if danger else board.attackers.get(square))
    return None


def wrong_move_on_path(board: Board, route: Route) -> WrongMove | None:
    """`first_wrong_move` for a question about a path, which in a game goes by the rule of `solver.game`."""
    if not board.is_game:
        return first_wrong_move(board, route)
    moves = game.play(board, route)
    for place, move in enumerate(moves, 1):
        before, square = route[:place], move.square
        if move.checker is not None and (danger := game.danger(board, before)):
            fault = Fault.PINNED if isinstance(danger, reasons.Pinned) else Fault.IN_CHECK
            return WrongMove(fault, before, square, danger.attacker if fault is Fault.PINNED else move.checker)
        if move.is_open or (move.captured and place == len(route) - 1):
            continue
        if move.loss or not move.captured:
            return WrongMove(Fault.ATTACKED, before, square, move.takers[0])
        may_capture = board.counts_exchanges and not board.ignores_attacks
        return WrongMove(Fault.THIRD_CAPTURE if may_capture else Fault.PIECE, before, square)
    if (place := len(moves) + 1) == len(route):
        return None
    square = route[place]
    obstacle = Fault.WALL if square in board.walls else Fault.PIECE
    return WrongMove(obstacle if square in board.jumps(route[place - 1]) else Fault.NOT_A_JUMP, route[:place], square)


def _fault(board: Board, before: Route, square: Square, once_each: bool) -> Fault | None:
    """The first rule that is broken by a move to `square` at the end of the route `before`, or None."""
    if before[-1] == board.prey:
        return Fault.AFTER_CAPTURE
    if square not in board.jumps(before[-1]):
        return Fault.NOT_A_JUMP
    if square in board.walls:
        return Fault.WALL
    if square in board.occupied and square != board.prey:
        return Fault.PIECE
    if len(before) == 1 and not is_king_safe_after(board, before[0], square):
        return Fault.PINNED if isinstance(king_danger(board, before[0]), reasons.Pinned) else Fault.IN_CHECK
    if square in board.attackers:
        return Fault.ATTACKED
    return Fault.VISITED if once_each and square in before else None


def is_meant_as_tour(question: Question) -> bool:
    """Whether to mark the route as a tour, and not as a path.

    It is a tour if the question says so, if it covers the board, or if it covers most of it and is no shortest path.
    """
    board, route = question.board, question.squares
    if question.is_tour or question.closed:
        return True
    if board.is_game or question.via is not None:
        return False
    if len(set(route)) == tour_length(board, route[0]) > 2:
        return True
    covers_most = 2 * len(set(route)) > tour_length(board, route[0]) and len(route) > 5
    return covers_most and (bool(first_wrong_move(board, route)) or len(route) - 1 > _fewest(board, route))


def mark_route(question: Question) -> Verdict:
    """Marks the question's squares as a tour or as a shortest path, whichever they are meant to be."""
    board, route = question.board, question.squares
    if question.line:
        return _mark_line(question)
    if not is_meant_as_tour(question):
        wrong_move = wrong_move_on_path(board, route)
        missing = tuple(set(question.stops) - set(route))
        fewest = 0 if wrong_move or missing else _fewest(board, route, question.via)
        return Verdict(board, route, wrong_move, fewest=fewest, missing=missing)
    missing = tuple(sorted(set(range(board.area)) - board.forbidden - set(route)))
    came_home = route[0] == route[-1] and (question.closed or not missing)
    squares = route[:-1] if came_home else route
    wrong_move = first_wrong_move(board, squares, once_each=True) or first_wrong_move(board, route)
    return Verdict(board, squares, wrong_move, is_tour=True, missing=missing, must_close=question.closed)


def _mark_line(question: Question) -> Verdict:
    """Marks each of the knight's moves in the position in which it was played."""
    route, boards, wrong = question.squares, [], None
    for place, played in enumerate(question.line, 1):
        start, square = route[place - 1 : place + 1]
        others = tuple(man for man in played.own_pieces if man[0] != start)
        walls = question.board.walls - played.occupied
        board = replace(question.board, pieces=played.pieces, own_pieces=others, walls=walls, prey=None)
        boards.append(board.capturing(square))
        if wrong := wrong_move_on_path(boards[-1], (start, square)):
            wrong = replace(wrong, before=route[:place])
            break
    return Verdict(boards[-1], route, wrong, line=tuple(boards))


def distance(board: Board, start: Square, end: Square) -> int | None:
    """The fewest moves from the one square to the other, or None if there is no route."""
    try:
        return None if start in board.occupied else len(shortest_path(board, start, end)) - 1
    except NoRoute:
        return None


def shortest(board: Board, start: Square, end: Square, via: Square | None = None, index: int = 0) -> tuple[Route, int]:
    """Shortest route number `index`, counted round and round, and how many there are. Raises NoRoute."""
    if board.is_game:
        routes = game.routes(board, start, [end], via=via)
        return routes[index % len(routes)], len(routes)
    if via is None or via in (start, end):
        total = count_shortest_paths(board, start, end)
        index %= total
        return nth_shortest_path(board, start, end, index) if index else shortest_path(board, start, end), total
    before_capture = replace(board, prey=None)  # A capture ends a route.
    ways = count_shortest_paths(before_capture, start, via)
    onward = count_shortest_paths(board, via, end, is_first=False)
    there = nth_shortest_path(before_capture, start, via, index // onward % ways)
    return there + nth_shortest_path(board, via, end, index % onward, is_first=False)[1:], ways * onward


def _fewest(board: Board, legal: Route, via: Square | None = None) -> int:
    return len(shortest(board, legal[0], legal[-1], via)[0]) - 1
