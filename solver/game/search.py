"""Shortest routes in a game. The wave spreads over states, since a capture changes the board."""

from collections.abc import Iterable
from functools import lru_cache

from solver.board import Board, Route, Square
from solver.ends import require_start
from solver.game import tactics
from solver.game.rule import Rule, State
from solver.reasons import CutOff, ExhaustiveSearch, NoRoute, Reason, TargetAttacked, TargetOccupied

Ring = dict[State, int]
"""The states so many moves away, each with the sets of goals that it can have passed.

A set of goals is a number with a bit for each. Bit n of the value says that set n is one, so all of them move at once.
"""
Ending = tuple[bool, int, Route]
"""Whether a route ends by losing material, how many captures it has, and its last squares. The least is the best."""


@lru_cache(maxsize=16)
def reach(board: Board, start: Square) -> dict[Square, Route]:
    """A shortest route, with the fewest captures, to every square that has one. The nearest come first."""
    require_start(board, start)
    rule = Rule(board)
    found: dict[Square, Route] = {}
    ring: dict[State, Route] = {State(start): (start,)}
    seen = set(ring)
    while ring:
        onward = {}
        for state, route in sorted(ring.items(), key=lambda item: (item[0].loss > 0, item[0].taken.bit_count())):
            found.setdefault(state.square, route)
            for after in rule.steps(state):
                if after not in seen:
                    seen.add(after)
                    onward[after] = (*route, after.square)
        ring = onward
    return found


def routes(
    board: Board, start: Square, goals: Iterable[Square], most: int | None = None, *, via: Square | None = None
) -> list[Route]:
    """The shortest routes that stand on every goal, or the `most` best of them. Raises NoRoute if there is none.

    First come those that give nothing away, then those with the fewest captures, and then board order decides.
    With `via`, a goal counts only once the knight has stood there.
    """
    require_start(board, start)
    first = [] if via is None or via == start else [via]
    wanted = [*first, *sorted(set(goals) - {*(first or [start])})]
    rule, bits = Rule(board), {goal: 1 << place for place, goal in enumerate(wanted)}
    if not bits:
        return [(start,)]
    rings = _spread(rule, start, bits, sum(map(bits.__getitem__, first)))
    endings = _read_back(rule, rings[1:], bits, most)

    def rank(ending: Ending) -> Ending:
        loses, captures, route = ending
        return loses or tactics.giveaway(board, start, route[0]) is not None, captures, route

    is_one_choice = len({route[0] for _, _, route in endings}) == 1
    return [(start, *route) for _, _, route in sorted(endings, key=None if is_one_choice else rank)[:most]]


def _spread(rule: Rule, start: Square, bits: dict[Square, int], first: int) -> list[Ring]:
    """The rings up to the first in which every goal has been passed. The goals in the set `first` open the others."""
    every = sum(bits.values())
    lacking = {
        goal: sum(1 << passed for passed in range(every + 1) if not passed & bit and not first & ~(passed | bit))
        for goal, bit in bits.items()
    }
    rings = [{State(start): 1}]
    seen = dict(rings[0])
    is_hopeless = any(rule.closed >> goal & 1 for goal in bits)
    while rings[-1] and not is_hopeless:
        ring: Ring = {}
        for state, sets in rings[-1].items():
            for after in rule.steps(state):
                bit = bits.get(after.square)
                new = sets if bit is None else sets & ~lacking[after.square] | (sets & lacking[after.square]) << bit
                if new := new & ~(known := seen.get(after, 0)):
                    seen[after] = known | new
                    ring[after] = ring.get(after, 0) | new
        rings.append(ring)
        if any(sets >> every for sets in ring.values()):
            return rings
    raise NoRoute(_reason(rule, start, list(bits), {state.square for state in seen}))


def _read_back(rule: Rule, rings: list[Ring], bits: dict[Square, int], most: int | None) -> list[Ending]:
    """The ways from the first of these rings to the end. Only the `most` best go on from each state."""
    every = sum(bits.values())
    onward: dict[State, dict[int, list[Ending]]] = {
        state: {every: [(state.loss > 0, state.taken.bit_count(), (state.square,))]}
        for state, sets in rings[-1].items()
        if sets >> every
    }
    for ring in reversed(rings[:-1]):
        here: dict[State, dict[int, list[Ending]]] = {}
        for state, sets in ring.items():
            for after in filter(onward.__contains__, rule.steps(state)):
                for passed, endings in onward[after].items():
                    for earlier in {passed, passed & ~bits.get(after.square, 0)}:
                        if sets >> earlier & 1:
                            ways = here.setdefault(state, {}).setdefault(earlier, [])
                            longer = ((loses, captures, (state.square, *route)) for loses, captures, route in endings)
                            ways[:] = sorted([*ways, *longer])[:most]
        onward = here
    return [ending for ways in onward.values() for endings in ways.values() for ending in endings]


def _reason(rule: Rule, start: Square, goals: list[Square], reached: set[Square]) -> Reason:
    for goal in goals:
        if rule.closed >> goal & 1:
            return TargetOccupied(goal)
    firsts = (state for state in rule.steps(State(start)) if state.is_open)
    if (danger := tactics.danger(rule.board, (start,))) and not any(state.taken for state in firsts):
        return danger
    missed = [goal for goal in goals if goal not in reached]
    for goal in missed:
        if goal not in rule.board.occupied and (guard := rule.guard(goal)) is not None:
            return TargetAttacked(goal, guard)
    return CutOff(missed[0]) if missed else ExhaustiveSearch()
