"""A position from a game with a fork to find, and the maker of every puzzle about forks."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from importlib.resources import files
from itertools import cycle
from random import Random

from bot.domain.codes import encode
from bot.domain.hints import MOVE, Hint
from bot.domain.kinds.fork import draw_first, named_pieces
from bot.domain.marking import Fault, WrongMove, wrong_move_on_path
from bot.domain.notes import noted_route
from bot.domain.positions import fen, knights
from bot.domain.questions import Level, Phrase, Question
from bot.domain.tasks import Attempt, Outcome, Task, UnfitError
from renderer import Notes, RoutePicture
from solver import Board, Piece, Route, Square, game
from solver.pieces import VALUES


class GameForkTask(Task, tag="game-fork", topic="fork"):
    """Fork two pieces in one move, with any knight. The start is the knight that can, so it is never shown."""

    is_one_move = has_stock = True
    hint_names = ("target", "other-target", MOVE)
    extra_sentences = ("rule-black", "sheet-rule-black", "reminder-black")

    @classmethod
    def make(cls, level: Level, random: Random) -> Task:
        return draw_first(random) if level is Level.FIRST else _stocked(random.choice(_stock(level)))

    @classmethod
    def supply(cls, level: Level, random: Random, met: Counter[str]) -> Iterator[Task]:
        """The level's stock, shuffled, with those that have been met least often first."""
        if not (stock := _stock(level)):
            return super().supply(level, random, met)
        lines, rounds = random.sample(stock, len(stock)), range(max(met.values(), default=0) + 1)
        return cycle(_stocked(line) for times in rounds for line in lines if met[_code(line)] == times)

    @classmethod
    def composed(cls, question: Question) -> Task:
        """The position's fork. Of several, the solution is the one that wins most."""
        position = _position(question.board, *question.squares[: not question.lacks_start])
        if not position.is_game:
            raise UnfitError(Phrase("kind-game-fork.no-game"))
        legal = [move for move in _moves(position) if move.forked and move.checker is None]
        if not (forks := [move for move in legal if _is_right(position, move)]):
            for move in legal:
                if mate := game.mating_reply(_lifted(position, move.origin), move.origin, move.square):
                    raise UnfitError(Phrase("kind-game-fork.allows-mate", {"move": move.san, "reply": mate.san}))
            raise UnfitError(Phrase(f"kind-game-fork.{'black' if position.knight_is_black else 'white'}-has-none"))
        forks.sort(key=lambda move: -_worth(position, _targets(position, move)[1]))
        start = forks[0].origin
        return cls(_lifted(position, start), start, tuple(move.square for move in forks if move.origin == start))

    @property
    def position(self) -> Board:
        """The board with every knight on it."""
        return _position(self.board, self.start)

    @property
    def starts(self) -> tuple[Square, ...]:
        return tuple(knights(self.position))

    @property
    def stated(self) -> tuple[Square, ...]:
        """The two pieces, which only a report names."""
        return _targets(self.board, self._played(self.solution))[:2]

    @property
    def extra_json(self) -> dict[str, object]:
        return {"fork": list(map(self.board.name, self.stated)), "fen": f"{fen(self.position)} - - 0 1"}

    @property
    def hides_attacks(self) -> bool:
        """Its pictures have notes, and so no attacked squares to hide."""
        return False

    def repeats(self, other: Task) -> bool:
        return self.board == other.board

    def looks_unlike(self, other: Task) -> bool:
        return True

    def sentence(self, name: str) -> str:
        is_black = self.board.knight_is_black and f"{name}-black" in self.extra_sentences
        return super().sentence(f"{name}-black" if is_black else name)

    def goals_left(self, route: Route) -> tuple[Square, ...]:
        return () if route[1:] else self.goals

    def completed(self, route: Route) -> Route:
        return self.start, self.goals[0]

    def choices(self, route: Route) -> set[Square]:
        return {move.square for move in _moves(self.position)}

    def marked(self, typed: Route) -> Attempt:
        """Marks the first typed move. A square alone means the best of the moves to it."""
        position, route = self.position, typed[:2]
        if len(typed) == 1 or typed[0] not in self.starts:
            if not (moves := [move for move in _moves(position) if move.square == typed[0]]):
                why = self._say("out-of-reach", square=position.name(typed[0]))
                scene = replace(self.picture((self.start,)), mistake=typed[0])
                return self._failed(WrongMove(Fault.NOT_A_JUMP, (self.start,), typed[0]), why, scene)
            best = max(moves, key=lambda move: (_is_right(position, move), move.checker is None, -move.loss))
            route = best.origin, best.square
        board = _lifted(position, route[0])
        if (wrong := wrong_move_on_path(board, route)) and wrong.fault is not Fault.ATTACKED:
            return self._failed(wrong, None, noted_route(RoutePicture(board, route[:1], mistake=route[1])))
        if _is_right(position, move := self._played(route)):
            return Attempt(Outcome.SOLVED, route)
        fault, why, notes = self._refutation(board, move)
        return self._failed(WrongMove(fault, route[:1], route[1]), why, RoutePicture(board, route, step=1, notes=notes))

    def _refutation(self, board: Board, move: game.Move) -> tuple[Fault, Phrase, Notes]:
        """Why a legal move fails, in words and on the board."""
        hit = [at for at, piece in board.pieces if at in board.jumps(move.square) and piece is not Piece.PAWN]
        notes = Notes(forks=tuple((move.square, at) for at in hit))
        if move.forked and (mate := game.mating_reply(board, move.origin, move.square)):
            why = self._say("allows-mate", move=move.san, reply=mate.san)
            return Fault.NO_FORK, why, replace(notes, reply=(mate.origin, mate.square))
        if move.loss or len(move.targets) > 1:
            why = self._say("taken", move=move.san, piece=_piece(board, move.takers[0]))
            return Fault.ATTACKED, why, replace(notes, reply=(move.takers[0], move.square))
        if not hit:
            return Fault.NO_FORK, self._say("no-target", move=move.san), notes
        piece = _piece(board, min(hit, key=move.targets.__contains__))
        return Fault.NO_FORK, self._say("defended" if hit[1:] else "one-target", move=move.san, piece=piece), notes

    def _failed(self, wrong: WrongMove, why: Phrase | None, scene: RoutePicture) -> Attempt:
        return Attempt(Outcome.WRONG_MOVE, (self.start,), wrong, why, replace(scene, is_task=True))

    def explanation(self, route: Route) -> Phrase:
        """The greater piece is saved, so the next one falls. In a coach's position, a check may save both."""
        if (move := self._played(route)).is_mate:
            return Phrase("chess.mate", {"move": move.san})
        one, other, *_ = _targets(self.board, move)
        won = self._say(f"wins-{self.board.piece_at(other)}")
        is_sure = not self.is_own or game.takes_next(_lifted(self.position, route[0]), *route[:2])
        name = "forks" if is_sure else "only-forks"
        return self._say(name, move=move.san, one=_piece(self.board, one), other=_piece(self.board, other), won=won)

    def hint(self, name: str, route: Route) -> Hint:
        if name == MOVE:
            return Hint(self._say("hint-move", move=self._played(self.solution).san), arrows=self.solution)
        shown = self.stated[: self.hint_names.index(name) + 1]
        return Hint(self._say(f"hint-{name}", piece=_piece(self.board, shown[-1])), marked=shown)

    def is_given_away_by(self, board: Board, named: set[str], *, shows_all_routes: bool) -> bool:
        return False

    def is_given_away_by_position(self, board: Board) -> bool:
        """Whether the other side's pieces stand there as here. One in eight may be missing."""
        theirs = named_pieces(self.board)
        ours_there = {(board.name(square), piece) for square, piece in board.own_pieces}
        return 8 * min(len(theirs - named_pieces(board)), len(theirs - ours_there)) <= len(theirs)

    def may_be_answered_by(self, board: Board, route: Route) -> bool:
        """Whether it is in this position, or is one move of any knight here. A refusal confirms no guess."""
        moves = {(self.board.name(at), self.board.name(to)) for at in self.starts for to in self.board.jumps(at)}
        return self.is_given_away_by_position(board) or tuple(map(board.name, route)) in moves

    def status(self, route: Route) -> Phrase:
        return self._say("rule")

    def picture(self, route: Route) -> RoutePicture:
        board, forked = _lifted(self.position, route[0]), self._played(route).forked if route[1:] else ()
        return RoutePicture(board, route, step=len(route) - 1, forked=forked, notes=Notes(), is_diagram=True)

    def _played(self, route: Route) -> game.Move:
        return game.play(_lifted(self.position, route[0]), route)[0]

    def _say(self, name: str, **gaps: object) -> Phrase:
        return Phrase(self.sentence(name), gaps)


def _position(board: Board, *lifted: Square) -> Board:
    """The board's pieces alone, with the knight put back if it was lifted from its square."""
    own = board.own_pieces + tuple((square, Piece.KNIGHT) for square in lifted if square not in board.occupied)
    plain = Board(board.files, board.ranks, pieces=board.pieces, own_pieces=own, knight_is_black=board.knight_is_black)
    return replace(plain, counts_exchanges=plain.is_game)


def _lifted(position: Board, knight: Square) -> Board:
    return replace(position, own_pieces=tuple(piece for piece in position.own_pieces if piece[0] != knight))


def _moves(position: Board) -> Iterator[game.Move]:
    """The moves of every knight of the side to move, with those that a pin or a check forbids."""
    for knight in knights(position):
        board = _lifted(position, knight)
        for square in board.jumps(knight):
            yield from game.play(board, (knight, square))


def _is_right(position: Board, move: game.Move) -> bool:
    """Whether the move is legal, and either mates or is a fork that allows no mate."""
    if move.checker is not None or not (move.forked or move.is_mate):
        return False
    return not game.mating_reply(_lifted(position, move.origin), move.origin, move.square)


def _targets(board: Board, move: game.Move) -> tuple[Square, ...]:
    """The forked pieces, the greatest first."""
    return tuple(sorted(move.forked, key=lambda square: -_worth(board, square)))


def _worth(board: Board, square: Square) -> int:
    return VALUES[dict(board.pieces)[square]]


def _piece(board: Board, square: Square) -> Phrase:
    return Phrase(f"piece.{board.piece_at(square)}", {"square": board.name(square)})


@cache
def _stock(level: Level) -> list[str]:
    """The level's lines of forks.txt. Each has the level, the move and the position."""
    lines = files("bot.domain.kinds").joinpath("forks.txt").read_text(encoding="utf-8").splitlines()
    return [line for line in lines if line.startswith(level)]


def _stocked(line: str) -> Task:
    from solver.game.notation import read_fen  # Only now: python-chess is slow to load.

    level, move, epd = line.split(" ", 2)
    position = _position(read_fen(epd))
    start, goal = position.square(move[:2]), position.square(move[2:])
    return GameForkTask(_lifted(position, start), start, (goal,), Level(level))


@cache
def _code(line: str) -> str:
    """The line's position as a puzzle stores it."""
    task = _stocked(line)
    return encode(Question(task.board, task.squares))
