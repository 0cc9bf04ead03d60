"""Makes the stock of fork puzzles from Stockfish's games against itself. It needs `stockfish`, and about an hour.

    python -m scripts.make_forks > bot/domain/kinds/forks.txt

Each line has a level, the forking move and the position. The engine plays at random, so no two runs are alike.
"""

import shutil
import sys
from collections import Counter
from collections.abc import Iterator

import chess
from chess.engine import Limit, SimpleEngine

from solver.game.exchanges import KNIGHT, WORTH, gain, worth

WANTED = {"easy": 300, "medium": 400, "hard": 300}
FEW_PIECES, MIDDLEGAME = 16, 19


def material(board: chess.Board) -> int:
    """The lead of the side to move, in pawns."""
    return sum(
        value * (len(board.pieces(kind, board.turn)) - len(board.pieces(kind, not board.turn)))
        for kind, value in WORTH.items()
    )


def positions(player: SimpleEngine) -> Iterator[chess.Board]:
    """The positions of one game, until a side is so far ahead that a club player would resign.

    Beside each come those after the other moves that look as good at a glance, as a club player's slips do.
    """
    board, lopsided = chess.Board(), 0
    while lopsided < 4 and board.fullmove_number < 70 and not board.is_game_over():
        if board.pieces(chess.KNIGHT, not board.turn) and board.fullmove_number >= 8 and abs(material(board)) <= 2:
            yield from slips(player, board.copy(stack=False))
        board.push(player.play(board.copy(stack=False), Limit(depth=3)).move)
        lopsided = lopsided + 1 if abs(material(board)) > 4 else 0
        yield board


def slips(player: SimpleEngine, board: chess.Board) -> Iterator[chess.Board]:
    """The puzzles that follow one of the engine's six first thoughts."""
    thoughts = None
    for move in list(board.legal_moves):
        board.push(move)
        after = board.copy(stack=False) if puzzle(board) else None
        board.pop()
        if after:
            thoughts = thoughts or [line["pv"][0] for line in player.analyse(board, Limit(depth=1), multipv=6)]
            if move in thoughts:
                yield after


def looks_played(board: chess.Board) -> bool:
    """Whether the sides are about level, with no promoted piece, and no king astray among queens."""
    for colour in chess.COLORS:
        rank = chess.square_rank(board.king(colour))
        if board.pieces(chess.QUEEN, not colour) and (rank if colour else 7 - rank) > 1:
            return False
        if len(board.pieces(chess.QUEEN, colour)) > 1 or not board.pieces(chess.PAWN, colour):
            return False
    is_quiet = not (board.is_check() or board.has_legal_en_passant() or board.promoted)
    return is_quiet and board.fullmove_number >= 8 and abs(material(board)) <= 2


def double_attacks(board: chess.Board) -> Iterator[tuple[chess.Move, int | None]]:
    """The knight's moves that attack two pieces worth winning, each with what taking the knight then gains."""
    for move in list(board.generate_legal_moves(from_mask=board.knights)):
        attacked = chess.BB_KNIGHT_ATTACKS[move.to_square] & board.occupied_co[not board.turn] & ~board.pawns
        if attacked.bit_count() > 1:
            board.push(move)
            targets = [
                square
                for square in chess.SquareSet(attacked)
                if worth(board, square) > KNIGHT or not board.attackers(board.turn, square)
            ]
            taking = gain(board, board.turn, move.to_square, KNIGHT, board.occupied, 0)
            board.pop()
            if len(targets) > 1:
                yield move, taking


def puzzle(board: chess.Board) -> tuple[str, chess.Move] | None:
    """The position's level and its one fork, if it has one that suits a level."""
    attacks = dict(double_attacks(board))
    forks = [move for move, taking in attacks.items() if taking is None or taking < 0]
    if len(forks) != 1 or not looks_played(board) or board.piece_type_at(forks[0].to_square) not in (None, chess.PAWN):
        return None
    (fork,), pieces = forks, board.occupied.bit_count()
    lures = [move for move in attacks if move != fork]
    if lures:
        fail = all(attacks[move] > worth(board, move.to_square) for move in lures)
        return ("hard", fork) if fail else None
    if pieces <= FEW_PIECES and board.king(not board.turn) in chess.SquareSet(chess.BB_KNIGHT_ATTACKS[fork.to_square]):
        return "easy", fork
    return ("medium", fork) if pieces >= MIDDLEGAME and board.fullmove_number >= 10 else None


def wins(referee: SimpleEngine, board: chess.Board, fork: chess.Move) -> bool:
    """Whether the fork is best by two pawns, leaves its side two ahead, and the knight goes on to take a piece."""
    for depth in (7, 14):
        best, *others = referee.analyse(board.copy(stack=False), Limit(depth=depth), multipv=2)
        line, score = best["pv"], best["score"].relative.score()
        second = others[0]["score"].relative.score(mate_score=10_000) if others else None
        if line[0] != fork or score is None or second is None or score < max(200, second + 200) or len(line) < 3:
            return False
    target = board.piece_at(line[2].to_square)
    return line[2].from_square == fork.to_square and target is not None and target.piece_type != chess.PAWN


def main() -> None:
    engine, found, seen = shutil.which("stockfish") or "/usr/games/stockfish", Counter(), set()
    with SimpleEngine.popen_uci(engine) as player, SimpleEngine.popen_uci(engine) as referee:
        player.configure({"Skill Level": 0})
        while any(found[level] < count for level, count in WANTED.items()):
            in_this_game = set()
            for board in positions(player):
                level, fork = puzzle(board) or ("", None)
                is_new = fork and fork.to_square not in in_this_game and board.board_fen() not in seen
                if is_new and found[level] < WANTED[level] and wins(referee, board, fork):
                    print(level, fork.uci(), board.epd(), flush=True)
                    in_this_game.add(fork.to_square)
                    seen.add(board.board_fen())
                    found[level] += 1
    print(dict(found), file=sys.stderr)


if __name__ == "__main__":
    main()
