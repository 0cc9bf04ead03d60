"""An independent judge of routes. It works on square names and shares no code with the solver.

Every function takes the position as `files`, `ranks`, `walls` (names) and `pieces` (such as {"D5": "Q"}).
"""

import re
from collections import deque
from functools import cache
from itertools import pairwise


@cache
def point(name):
    """(file, rank), counted from 1."""
    match = re.fullmatch(r"([A-Z]+)([1-9][0-9]*)", name)
    assert match, f"{name!r} is not a square's name"
    file = 0
    for letter in match[1]:
        file = file * 26 + ord(letter) - ord("A") + 1
    return file, int(match[2])


def is_knight_move(a, b):
    return abs((a[0] - b[0]) * (a[1] - b[1])) == 2


def attacks(letter, origin, target, occupied):
    """Whether the black piece on the point `origin` attacks the point `target`."""
    across, up = target[0] - origin[0], target[1] - origin[1]
    reach = max(abs(across), abs(up))
    if letter in "NKP":
        return {"N": is_knight_move(origin, target), "K": reach == 1, "P": up == -1 and abs(across) == 1}[letter]
    straight, diagonal = across * up == 0, abs(across) == abs(up)
    if not reach or not {"R": straight, "B": diagonal, "Q": straight or diagonal}[letter]:
        return False
    between = ((origin[0] + across // reach * k, origin[1] + up // reach * k) for k in range(1, reach))
    return occupied.isdisjoint(between)


def free_points(files=8, ranks=8, walls=(), pieces=None):
    """The points that the knight may land on."""
    army = {point(name): letter for name, letter in (pieces or {}).items()}
    occupied = {point(name) for name in walls} | set(army)
    empty = {(file, rank) for file in range(1, files + 1) for rank in range(1, ranks + 1)} - occupied
    return empty - {at for origin, letter in army.items() for at in empty if attacks(letter, origin, at, occupied)}


def neighbours(at, points):
    """Those of the points that are a knight's move from `at`."""
    return [other for other in _jumps(at) if other in points]


@cache
def _jumps(at):
    near = ((at[0] + across, at[1] + up) for across in (-2, -1, 1, 2) for up in (-2, -1, 1, 2))
    return [other for other in near if is_knight_move(at, other)]


def distances(origin, points):
    """The number of moves from the point `origin` to each of the points that can be reached."""
    found, queue = {origin: 0}, deque([origin])
    while queue:
        at = queue.popleft()
        for other in neighbours(at, points):
            if other not in found:
                found[other] = found[at] + 1
                queue.append(other)
    return found


def distance(start, end, files=8, ranks=8, walls=(), pieces=None):
    """The fewest moves from start to end, or None if there is no route."""
    return distances(point(start), free_points(files, ranks, walls, pieces)).get(point(end))


def check_moves(names, files=8, ranks=8, walls=(), pieces=None):
    """Asserts that the knight can stand on the first square and make every move."""
    assert names, "the route is empty"
    assert point(names[0]) in free_points(files, ranks, [*walls, *(pieces or ())]), f"cannot start on {names[0]}"
    free = free_points(files, ranks, walls, pieces)
    for before, after in pairwise(names):
        assert is_knight_move(point(before), point(after)), f"{before} to {after} is not a knight's move"
        assert point(after) in free, f"may not land on {after}"


def check_path(names, start, end, files=8, ranks=8, walls=(), pieces=None):
    """Asserts that this is a legal and shortest route from start to end."""
    check_moves(names, files, ranks, walls, pieces)
    assert names[0] == start, f"starts on {names[0]}, not {start}"
    assert names[-1] == end, f"ends on {names[-1]}, not {end}"
    fewest = distance(start, end, files, ranks, walls, pieces)
    assert len(names) - 1 == fewest, f"takes {len(names) - 1} moves, where {fewest} are enough"


def check_tour(names, start, files=8, ranks=8, walls=(), pieces=None, end=None, closed=False):
    """Asserts that this is a tour of every free square. A closed tour does not repeat its start."""
    check_moves([*names, start] if closed else names, files, ranks, walls, pieces)
    assert names[0] == start, f"starts on {names[0]}, not {start}"
    assert end in (None, names[-1]), f"ends on {names[-1]}, not {end}"
    assert len(set(names)) == len(names), "visits a square twice"
    missed = free_points(files, ranks, walls, pieces) - {point(name) for name in names}
    assert not missed, f"misses {len(missed)} squares"


def check_symmetric(names, start, files=8, ranks=8):
    """Asserts that this is a closed tour in which the numbers of opposite squares differ by half their count."""
    check_tour(names, start, files, ranks, closed=True)
    numbers = {point(name): number for number, name in enumerate(names, 1)}
    for (file, rank), number in numbers.items():
        assert 2 * abs(number - numbers[files + 1 - file, ranks + 1 - rank]) == len(names), "is not symmetric"


def check_magic(names, start):
    """Asserts that this is a tour of 8×8 whose ranks and files each add up to 260."""
    check_tour(names, start)
    for line in "ABCDEFGH12345678":
        assert sum(number for number, name in enumerate(names, 1) if line in name) == 260, f"{line} is not magic"
