"""Every question as one and the same puzzle: find a cycle through all the nodes of a graph.

The nodes are the head and the squares still to visit, and an edge is a knight's move. A *bridge* of imaginary nodes
leads from every square on which the tour may finish back to the head. A cycle through all nodes has to cross the bridge,
and without the bridge it is the rest of the tour.

The bridge has two or three nodes, whichever lets colours alternate along it. So every edge joins the two colours.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from solver.board import Square
from solver.tours.moves import Jumps, move_table, squares_of_colour
from solver.tours.question import Question
from solver.tours.rules import on_inner_line

Node = int
"""A square, or a node of the bridge. Those are numbered on from the last square."""

LARGE_AREA = 5000
"""Above this no table of moves is kept. Such a board is at least six squares wide."""


class Neighbours(Protocol):
    def __getitem__(self, node: Node, /) -> Sequence[Node]: ...


@dataclass(frozen=True)
class Graph:
    nodes: Sequence[Node]
    neighbours: Neighbours
    finishing_side: Sequence[Node]
    """The nodes that have the colour of the tour's last square. Every edge has one end among them."""
    bridge: range
    """From the node joined to the last squares to the node joined to the head."""


def build_graph(question: Question) -> Graph:
    """The graph of a question whose colour counts allow a tour."""
    board, head, gone = question.board, question.head, question.gone
    bridge = range(board.area, board.area + (2 if question.squares_left % 2 else 3))
    squares = [square for square in range(board.area) if square not in gone] if gone else range(board.area)
    side = [square for square in _squares_of_last_colour(question) if square not in gone]
    last_squares = _last_squares(question, side)

    chain = [*bridge, head]
    extra = {node: [chain[index - 1], chain[index + 1]] for index, node in enumerate(bridge)}
    extra[bridge[0]] = [bridge[1], *last_squares]
    neighbours: Neighbours
    if board.area > LARGE_AREA:
        neighbours = _NeighboursOnDemand(question, extra, bridge)
    else:
        neighbours = _neighbour_table(question, extra, bridge)
    return Graph([*squares, *bridge], neighbours, [*side, bridge[1]], bridge)


def _squares_of_last_colour(question: Question) -> Sequence[Square]:
    board = question.board
    if board.area > LARGE_AREA:
        return list(squares_of_colour(board, question.ends_on_dark))
    table = move_table(board.files, board.ranks)
    return table.dark if question.ends_on_dark else table.light


def _last_squares(question: Question, side: list[Square]) -> list[Square]:
    board, head, gone = question.board, question.head, question.gone
    asked = question.last_squares
    squares = side if asked is None else [square for square in asked if square not in gone]
    if 4 in (board.files, board.ranks) and not board.forbidden:  # See `reasons.InnerLine`.
        squares = [square for square in squares if not on_inner_line(board, square)]
    return [square for square in squares if square != head]


def _neighbour_table(question: Question, extra: dict[Node, list[Node]], bridge: range) -> list[tuple[Node, ...]]:
    landings, gone = move_table(question.board.files, question.board.ranks).landings, question.gone
    table = list(landings)
    for square in {landing for square in gone for landing in landings[square]}:
        table[square] = tuple([landing for landing in landings[square] if landing not in gone])
    for square in extra[bridge[0]][1:]:
        table[square] += (bridge[0],)
    table[question.head] += (bridge[-1],)
    return table + [tuple(extra[node]) for node in bridge]


class _NeighboursOnDemand:
    """A table for a million squares would take seconds to fill, and most of it would never be read."""

    def __init__(self, question: Question, extra: dict[Node, list[Node]], bridge: range) -> None:
        self._jumps, self._gone, self._head = Jumps(question.board), question.gone, question.head
        self._extra, self._bridge = extra, bridge
        self._may_be_last = bytearray(question.board.area)
        for square in extra[bridge[0]][1:]:
            self._may_be_last[square] = True

    def __getitem__(self, node: Node) -> list[Node]:
        if node in self._extra:
            return self._extra[node]
        found = self._jumps[node]
        if not self._gone.isdisjoint(found):
            found = [square for square in found if square not in self._gone]
        if self._may_be_last[node]:
            found.append(self._bridge[0])
        if node == self._head:
            found.append(self._bridge[-1])
        return found
