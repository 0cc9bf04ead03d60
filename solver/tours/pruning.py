"""For the exact search: strike out edges that no tour can use, and notice when no tour is left."""

from collections.abc import Sequence

from solver.tours.budget import Budget
from solver.tours.cover import Links, complete_cover, unlink
from solver.tours.graph import Graph, Node

Edges = list[tuple[Node, ...]]
"""For each node, the neighbours not yet struck out."""


def strike(edges: Edges, links: Links, a: Node, b: Node) -> None:
    """Take an edge out of the graph, and out of the cover if it is there."""
    edges[a] = tuple([node for node in edges[a] if node != b])
    edges[b] = tuple([node for node in edges[b] if node != a])
    if b in links[a]:
        unlink(links, a, b)


def prune(graph: Graph, edges: Edges, links: Links, budget: Budget) -> bool:
    """Strike out all that can be, and leave a cover in `links`. False if there is no tour.

    `edges` is the graph's own table of neighbours.
    """
    while complete_cover(graph, links, budget):
        budget.spend(3 * len(graph.nodes))
        group = _exchange_groups(graph, links)
        for a in graph.nodes:
            for b in edges[a]:
                if group[a] != group[b] and b not in links[a]:
                    strike(edges, links, a, b)
        certain: Links = [()] * len(links)
        for node in graph.nodes:
            certain[node] = tuple([partner for partner in links[node] if group[partner] != group[node]])
        shortcuts = _shortcuts(graph, certain)
        if not shortcuts:
            budget.spend(len(graph.nodes))
            return not _falls_apart(graph)
        for a, b in shortcuts:
            strike(edges, links, a, b)
    return False


def _exchange_groups(graph: Graph, links: Links) -> list[int]:
    """Number the nodes so that an edge is in some covers but not in all exactly if its ends have the same number.

    One cover turns into any other by exchanges along rings of edges that are in turn unlinked and linked. Let unlinked
    edges point away from the finishing side, and links towards it: those rings are then the directed cycles, and the
    groups are the strongly connected components. This is Kosaraju's way to find them.
    """
    forward, backward = links[:], links[:]
    for node in graph.nodes:
        partners = links[node]
        unlinked = tuple([other for other in graph.neighbours[node] if other not in partners])
        (forward if graph.on_finishing_side[node] else backward)[node] = unlinked
    group = [-1] * len(links)
    for first in reversed(_finishing_order(graph.nodes, forward)):
        if group[first] < 0:
            group[first] = first
            members = [first]
            for node in members:
                for other in backward[node]:
                    if group[other] < 0:
                        group[other] = first
                        members.append(other)
    return group


def _finishing_order(nodes: Sequence[Node], arrows: Edges) -> list[Node]:
    """The nodes in the order in which a depth-first search is done with them."""
    order: list[Node] = []
    seen = [False] * len(arrows)
    stack = [(-1, iter(nodes))]
    while stack:
        for other in stack[-1][1]:
            if not seen[other]:
                seen[other] = True
                stack.append((other, iter(arrows[other])))
                break
        else:
            order.append(stack.pop()[0])
    return order[:-1]


def _shortcuts(graph: Graph, certain: Links) -> list[tuple[Node, Node]]:
    """The edges that would close a chain of certain links into a cycle that leaves nodes out."""
    found = []
    for first in graph.nodes:
        if len(certain[first]) == 1 and graph.on_finishing_side[first]:
            before, last, length = first, certain[first][0], 2
            while len(certain[last]) == 2:
                one, other = certain[last]
                before, last, length = last, other if one == before else one, length + 1
            if 2 < length < len(graph.nodes) and last in graph.neighbours[first]:
                found.append((first, last))
    return found


def _falls_apart(graph: Graph) -> bool:
    """Whether the graph is in pieces, or would be without some one node. A tour would hold it together.

    In a depth-first search, a branch hangs on one node alone if no edge from the branch climbs above that node.
    """
    root = graph.nodes[0]
    order = [0] * graph.bridge.stop  # When each node was found, from 1.
    highest = order[:]  # The earliest node that an edge from its branch leads to.
    order[root] = highest[root] = found = 1
    stack = [(root, iter(graph.neighbours[root]))]
    while True:
        node, untried = stack[-1]
        for other in untried:
            if not order[other]:
                order[other] = highest[other] = found = found + 1
                stack.append((other, iter(graph.neighbours[other])))
                break
            if order[other] < highest[node]:
                highest[node] = order[other]
        else:
            stack.pop()
            if len(stack) <= 1:  # The root's first branch has to hold all the other nodes.
                return found < len(graph.nodes)
            parent = stack[-1][0]
            if highest[node] >= order[parent]:
                return True
            highest[parent] = min(highest[parent], highest[node])
