"""Every position in the stock of forks is checked by the rules, with nothing from the solver or an engine."""

from collections import Counter
from importlib.resources import files

import chess

from tests.support.games import can_be_taken_without_loss, made, targets

STOCK = [line.split(" ", 2) for line in files("bot.domain.kinds").joinpath("forks.txt").read_text("utf-8").splitlines()]


def test_the_stock_is_large_and_has_each_level_and_colour_and_no_position_twice():
    assert len({epd.split()[0] for _, _, epd in STOCK}) == len(STOCK) >= 900
    counts = Counter((level, epd.split()[1]) for level, _, epd in STOCK)
    assert set(counts) == {(level, side) for level in ("easy", "medium", "hard") for side in "wb"}
    assert min(counts.values()) >= 100


def test_exactly_one_knights_move_forks_and_the_position_suits_its_level():
    for level, fork, epd in STOCK:
        game, forks, lures = chess.Board(epd), [], []
        assert game.is_valid(), epd
        for move in list(game.generate_legal_moves(game.knights)):
            with made(game, move):
                if len(targets(game, move.to_square)) > 1:
                    (lures if can_be_taken_without_loss(game, move.to_square) else forks).append(move.uci())
        assert forks == [fork], epd
        assert bool(lures) == (level == "hard"), epd
        pieces = len(game.piece_map())
        assert level != "easy" or (pieces <= 16 and game.gives_check(chess.Move.from_uci(fork))), epd
        assert level != "medium" or pieces >= 19, epd
