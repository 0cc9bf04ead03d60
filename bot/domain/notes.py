"""Adds notes to a picture of a real position. Of a game's attacks, it picks only those that explain the answer."""

from collections.abc import Iterable
from dataclasses import replace

from renderer import MovesPicture, Notes, ProofPicture, RoutePicture, WavePicture
from renderer.scenes import Move
from solver import Board, Piece, Route, Square, game
from solver.ends import king_danger
from solver.tactics import is_outpost
from solver.wave import Wave, spread_wave

Noted = RoutePicture | MovesPicture | WavePicture | ProofPicture

# More would bury the answer.
MOST_OBSTACLES = 4
MOST_FORKS = 3


def noted_route(picture: RoutePicture) -> RoutePicture:
    """A game's route with its notes. At one step, they are about that move alone."""
    board, route, step = picture.board, picture.route, picture.step
    if not board.is_game or picture.tour:
        return picture
    shown = route if step is None else route[: step + 1]
    played = game.play(board, shown)
    if step is None:
        forks = [(move.square, victim) for move in played for victim in move.forked if victim not in route]
    else:
        forks = [(move.square, victim) for move in played[-1:] for victim in move.forked]
    if picture.mistake is not None:
        attacks = _attacks(board, game.play(board, (*route, picture.mistake))[len(played) :])
    else:
        attacks = _attacks(board, played[-1:]) if shown == route else ()
        if step is None and not picture.stars:
            attacks += _obstacles(board, route[0], route[-1], most_moves=len(played) - 1)
    reply = _reply(board, played[:1]) if step in (None, 1) else None
    return replace(picture, notes=Notes(tuple(dict.fromkeys(attacks)), reply, tuple(forks)))


def noted_moves(picture: MovesPicture) -> MovesPicture:
    """The knight's moves with their forks, and in a game with what covers each square that it cannot go to."""
    board, start = picture.board, picture.start
    offered = {*(picture.squares or ()), *picture.captures}
    forks = _forks(board, [(start, square) for square in sorted(offered)])
    if not board.is_game:
        return replace(picture, notes=replace(_maze_notes(board, start), forks=forks))
    jumps = _jumps(board, start)
    attacks = _attacks(board, [move for move in jumps if not move.is_open])
    return replace(picture, notes=Notes(attacks, _reply(board, [at for at in jumps if at.square in offered]), forks))


def noted_wave(picture: WavePicture, wave: Wave, *, shows_tactics: bool = False) -> WavePicture:
    """A wave with its notes: those of its route, and if asked the outposts and the nearest forks."""
    board, start = picture.board, picture.start
    if not board.is_game:
        notes = _maze_notes(board, start)
    else:
        picture = replace(picture, reached=tuple((at, parent, wave.distance[at]) for at, parent in wave.parent.items()))
        notes = Notes(_attacks(board, [move for move in _jumps(board, start) if move.checker is not None]))
        if picture.route:
            notes = noted_route(RoutePicture(board, picture.route)).notes or notes
    if shows_tactics:
        forking = [route for route in map(wave.route_to, wave.distance) if game.forked(board, route)]
        outposts = frozenset(square for square in wave.distance if is_outpost(board, square))
        notes = replace(notes, forks=_forks(board, forking[:MOST_FORKS]), outposts=outposts)
    return replace(picture, notes=notes)


def noted_proof(picture: ProofPicture) -> ProofPicture:
    """A game's "no", with the attack that it names, and those that trap the knight or else stop its shortest ways."""
    board, start = picture.board, picture.start
    if not board.is_game:
        return picture
    if picture.moves:  # These are a trapped knight's, and its attackers say more.
        picture = replace(picture, moves=(), crossed=frozenset())
    jumps, attacks = _jumps(board, start), [picture.attack] if picture.attack else []
    if not any(move.is_open for move in jumps):
        attacks += _attacks(board, jumps)
    elif not attacks:
        attacks += (attack for goal in picture.crossed for attack in _obstacles(board, start, goal, board.area))
    return replace(picture, attack=None, notes=Notes(tuple(dict.fromkeys(attacks))))


def with_every_attack(picture: Noted) -> Noted:
    """The same picture with every attacked square marked. One that the answer uses is never marked as lost."""
    assert picture.notes
    board, used = replace(picture.board, walls=frozenset()), _used(picture)
    attacked = board.contested.union(board.attackers) - picture.board.walls
    lost = attacked.intersection(board.attackers) - used
    contested = attacked - lost if board.counts_exchanges else frozenset()
    return replace(picture, notes=replace(picture.notes, lost=lost, contested=contested))


def _used(picture: Noted) -> set[Square]:
    match picture:
        case RoutePicture():
            return set(picture.route)
        case MovesPicture():
            return {picture.start, *(picture.squares or ())}
        case WavePicture():
            return {picture.start, *(square for square, _, _ in picture.reached or ())}
        case ProofPicture():
            return {picture.start, *picture.dotted}


def _maze_notes(board: Board, start: Square) -> Notes:
    """Every attacked square, and a pin or a check."""
    danger = king_danger(board, start)
    attacks = ((danger.attacker, danger.king),) if danger else ()
    return Notes(attacks, lost=frozenset(board.attackers), contested=board.contested)


def _jumps(board: Board, start: Square) -> "list[game.Move]":
    return [move for square in board.jumps(start) for move in game.play(board, (start, square))]


def _forks(board: Board, routes: Iterable[Route]) -> tuple[Move, ...]:
    return tuple((route[-1], victim) for route in routes for victim in game.forked(board, route))


def _reply(board: Board, first_moves: "Iterable[game.Move]") -> Move | None:
    """The reply that takes what these moves give away, if it is the same for them all."""
    given = (game.giveaway(board, move.origin, move.square) for move in first_moves)
    replies = {(reply.origin, reply.square) if reply else None for reply in given}
    return replies.pop() if len(replies) == 1 else None


def _attacks(board: Board, moves: "Iterable[game.Move]") -> tuple[Move, ...]:
    """For each move, the attack on the king that makes it illegal, or else the cheapest capture of the knight."""
    king = next(square for square, piece in board.own_pieces if piece is Piece.KING)
    attacks = (
        (move.takers[0], move.square) if move.checker is None else (move.checker, king)
        for move in moves
        if move.takers or move.checker is not None
    )
    return tuple(dict.fromkeys(attacks))


def _obstacles(board: Board, start: Square, goal: Square, most_moves: int) -> tuple[Move, ...]:
    """What first stops each of the shortest ways that ignore attacks, if they have no more than so many moves."""
    kings = (square for square, piece in board.pieces if piece is Piece.KING)
    closed = board.walls.union(dict(board.own_pieces), kings)
    left = {} if goal in closed else spread_wave(Board(walls=closed), goal).distance
    if left.get(start, most_moves + 1) > most_moves:
        return ()
    routes: list[Route] = [(start,)]
    stopped: list[game.Move] = []
    for moves_left in reversed(range(left[start])):
        ways = [(*route, to) for route in routes for to in board.jumps(route[-1]) if left.get(to) == moves_left]
        tried = {way: game.play(board, way)[-1] for way in ways}
        stopped += [move for move in tried.values() if not move.is_open]
        routes = list({move.square: way for way, move in tried.items() if move.is_open}.values())
    return _attacks(board, stopped)[:MOST_OBSTACLES]
