"""Stage 5: a search that misses nothing. It is what proves the "no" that has no short reason.

Pick a node and try, in turn, each pair of edges that a tour could use there. After each choice, prune the graph and
try to join its cover again. Nodes at which choices fail are blamed, and the search restarts now and then, with more
patience, on the nodes most blamed: the real difficulty is usually in one corner of the board.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations

from solver.tours.budget import Budget
from solver.tours.cover import Links
from solver.tours.graph import Graph, Node
from solver.tours.join import Cycles, join_cycles
from solver.tours.pruning import Edges, prune, strike

_FIRST_PATIENCE = 10
_SHAKES = 2

Choice = tuple[Node, Edges, Links]
"""The node at which a pair of edges was chosen, and the graph and cover that are left."""


class _OutOfPatienceError(Exception):
    pass


def search(graph: Graph, links: Links, budget: Budget) -> Links | None:
    """A cover that is one cycle, or None if there is none. Raises Undecided when the budget is spent."""
    budget.spend(4 * len(graph.nodes))
    edges: Edges = [()] * len(links)
    for node in graph.nodes:
        edges[node] = tuple(graph.neighbours[node])
    blame: Counter[Node] = Counter()
    patience = _FIRST_PATIENCE
    while True:
        try:
            return _depth_first(graph, (graph.nodes[0], edges, links), blame, patience, budget)
        except _OutOfPatienceError:
            patience += patience // 2


def _depth_first(whole: Graph, root: Choice, blame: Counter[Node], patience: int, budget: Budget) -> Links | None:
    untried = [iter([root])]
    while untried:
        choice = next(untried[-1], None)
        if choice is None:
            untried.pop()
            continue
        node, edges, links = choice
        graph = replace(whole, neighbours=edges)
        if not prune(graph, edges, links, budget):
            blame[node] += 1
            patience -= 1
            if not patience:
                raise _OutOfPatienceError
        elif join_cycles(graph, links, budget, _SHAKES):
            return links
        else:
            untried.append(_choices(_hardest_node(graph, links, blame, budget), edges, links))
    return None


def _hardest_node(graph: Graph, links: Links, blame: Counter[Node], budget: Budget) -> Node:
    """A node with few edges to choose from and much blame. Being on a cycle that would not join earns blame too."""
    budget.spend(len(graph.nodes) // 2)
    cycles = Cycles(graph, links)
    stranded = cycles.all_but_largest()[0]
    blame.update(cycles.members[stranded])
    neighbours = graph.neighbours
    undecided = (node for node in graph.nodes if len(neighbours[node]) > 2)
    return max(undecided, key=lambda node: (1 + blame[node]) / len(neighbours[node]))


def _choices(node: Node, edges: Edges, links: Links) -> Iterator[Choice]:
    """What is left after each way of keeping just two of the node's edges."""
    needed = {other for other in edges[node] if len(edges[other]) == 2}
    pairs = [pair for pair in combinations(edges[node], 2) if needed.issubset(pair)]
    # The present links did not lead to a tour, so they are tried last.
    for pair in sorted(pairs, key=lambda pair: set(pair) == set(links[node])):
        edges_left, links_left = edges[:], links[:]
        for other in edges[node]:
            if other not in pair:
                strike(edges_left, links_left, node, other)
        yield node, edges_left, links_left
