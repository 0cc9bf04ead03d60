"""Stage 3: a cover. Choose edges so that every node has exactly two.

A tour is a cover, so where there is no cover there is no tour. Most covers are several separate cycles, not one. But
unlike a tour, a cover can always be found, or ruled out, quickly. The chosen edges are called *links*.
"""

from collections.abc import Iterable, Sequence

from solver.tours.budget import Budget
from solver.tours.graph import Graph, Node

Links = list[tuple[Node, ...]]
"""For each node, the nodes that it is linked to: at most two."""


def link(links: Links, a: Node, b: Node) -> None:
    links[a] += (b,)
    links[b] += (a,)


def unlink(links: Links, a: Node, b: Node) -> None:
    links[a] = links[a][1:] if links[a][0] == b else links[a][:1]
    links[b] = links[b][1:] if links[b][0] == a else links[b][:1]


def links_along(graph: Graph, walks: Iterable[Sequence[Node]]) -> Links:
    """Most of a cover: the moves of some walks that share no square."""
    links: Links = [()] * graph.bridge.stop
    for walk in walks:
        if len(walk) > 1:
            for before, node, after in zip(walk, walk[1:], walk[2:], strict=False):
                links[node] = (before, after)
            links[walk[0]], links[walk[-1]] = (walk[1],), (walk[-2],)
    return links


def complete_cover(graph: Graph, links: Links, budget: Budget) -> bool:
    """Add and move links until every node has two. False if that is impossible."""
    budget.spend(len(graph.nodes) // 16)
    # Both colours lack the same number of links, so it is enough to serve one.
    for node in [node for node in graph.finishing_side if len(links[node]) < 2]:
        while len(links[node]) < 2:
            if not add_link(graph, links, node, budget):
                return False
    return True


def add_link(graph: Graph, links: Links, needy: Node, budget: Budget, keep: tuple[Node, ...] = ()) -> bool:
    """Give a node one more link, without dropping the link between the two nodes of `keep`.

    If a neighbour is short of a link too, they are linked. If not, the node takes a neighbour away from one of its
    partners, who then has the same problem. A wave finds the shortest such chain that ends well (an *augmenting path*).
    If none does, no cover exists.
    """
    neighbours = graph.neighbours
    robbed_by: dict[Node, tuple[Node, Node]] = {needy: (needy, needy)}  # Who took which partner from this node.
    queue = [needy]
    for node in queue:
        partners = links[node]
        for wanted in neighbours[node]:
            if wanted in partners:
                continue
            rivals = links[wanted]
            if len(rivals) < 2:
                budget.spend(len(queue))
                _pass_along(links, robbed_by, needy, node, wanted)
                return True
            for rival in rivals:
                if rival not in robbed_by and not (rival in keep and wanted in keep):
                    robbed_by[rival] = (node, wanted)
                    queue.append(rival)
    budget.spend(2 * len(queue))
    return False


def _pass_along(links: Links, robbed_by: dict[Node, tuple[Node, Node]], needy: Node, node: Node, wanted: Node) -> None:
    while node != needy:
        robber, lost = robbed_by[node]
        unlink(links, node, lost)
        link(links, node, wanted)
        node, wanted = robber, lost
    link(links, needy, wanted)


def cycle_from(links: Links, first: Node, second: Node) -> list[Node]:
    """The nodes of a cover's cycle in order, beginning with these two."""
    cycle = [first]
    before, node = first, second
    while node != first:
        cycle.append(node)
        one, other = links[node]
        before, node = node, other if one == before else one
    return cycle
