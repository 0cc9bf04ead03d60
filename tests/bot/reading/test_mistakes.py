"""Every cause has a sentence in each language, and what is raised fills it."""

from functools import partial
from string import Formatter

import pytest

from bot.domain.puzzles import USUAL_SHEET
from bot.reading import Cause, Form, Mistake, read_question, read_schedule, read_solution, read_task
from bot.reading.deadlines import split_limit
from bot.reading.fen import game_in
from bot.reading.games import named_ply, read_games
from bot.reading.pgn import Source
from bot.reading.selections import read_selection
from bot.wording.words import LANGUAGES, table

tour = partial(read_question, form=Form.TOUR)
FETCHING = {Cause.NO_SUCH_GAME, Cause.LICHESS_BUSY, Cause.LICHESS_SILENT}
"""These are raised in the tests that have a stand-in for lichess."""


def game(text):
    games = read_games(game_in(text))
    return named_ply(games.only(), games.words, None, is_black=False)


EXAMPLES = {
    Cause.TOO_LONG: (tour, "a" * 5000),
    Cause.UNKNOWN_WORD: (tour, "clsoed"),
    Cause.WRONG_LAYOUT: (tour, "у4"),
    Cause.OFF_BOARD: (tour, "a9"),
    Cause.NO_RANK: (tour, "a"),
    Cause.STRAY_NUMBER: (tour, "5"),
    Cause.UNCLEAR_LETTER: (tour, "х8"),
    Cause.UNCLEAR_ORDER: (tour, "5a"),
    Cause.UNCLEAR_NUMBERS: (tour, "1 5"),
    Cause.UNCLEAR_SIZE: (tour, "a15x5"),
    Cause.UNCLEAR_OBSTACLE: (lambda text: read_question(text, Form.PAIR, max_side=500), "500x9 avoid Qd5"),
    Cause.ONLY_KNIGHT: (tour, "Qa5"),
    Cause.PIECE_LETTER: (tour, "Sb1 d5"),
    Cause.ONE_SQUARE_EXPECTED: (partial(read_question, form=Form.SQUARE), "a1 a2"),
    Cause.TWO_SQUARES_EXPECTED: (tour, "a1 a2 a3"),
    Cause.TOO_MANY_SQUARES: (partial(read_question, form=Form.ROUTE), "a1a2" * 600),
    Cause.SIZE_LIMITS: (tour, "0x5"),
    Cause.OPTION_NOT_TAKEN: (read_task, b"a1 closed"),
    Cause.CONFLICT: (tour, "5x5 6x6"),
    Cause.SQUARE_MISSING: (tour, "avoid"),
    Cause.TWO_OBSTACLES: (tour, "avoid a1 Qa1"),
    Cause.START_BLOCKED: (tour, "a1 avoid a1"),
    Cause.NO_POSITION: (tour, "lichess.org/abc"),
    Cause.FEN_RANKS: (tour, "8/8/8/8"),
    Cause.FEN_RANK_LENGTH: (tour, "8/8/8/8/8/8/8/7"),
    Cause.FEN_LETTER: (tour, "8/8/8/8/8/8/8/7z"),
    Cause.NOTHING_TO_TAKE: (partial(read_question, form=Form.PAIR), "a1 take b3"),
    Cause.COUNT_LIMITS: (partial(read_selection, usual=USUAL_SHEET, most=12), "13"),
    Cause.DURATION_LIMITS: (split_limit, "for 0 min"),
    Cause.UNCLEAR_DURATION: (split_limit, "for 1:30"),
    Cause.UNCLEAR_NEXT: (split_limit, "until next friday"),
    Cause.PERIOD_FOR_DEADLINE: (split_limit, "for 2 days"),
    Cause.TIME_MISSING: (read_schedule, "daily"),
    Cause.BAD_TIME: (read_schedule, "25:00"),
    Cause.DAY_MISSING: (read_schedule, "weekly 9:00"),
    Cause.UNKNOWN_ZONE: (read_schedule, "Mars/Olympus"),
    Cause.SEVERAL_ZONES: (read_schedule, "Canada"),
    Cause.UNKNOWN_WHEN: (read_schedule, "9:00 Poltava"),
    Cause.UNCLEAR_TIME: (split_limit, "until 12.04"),
    Cause.ONLY_WEEKLY: (read_schedule, "monthly"),
    Cause.ONE_DAY_EXPECTED: (split_limit, "until weekdays 9:00"),
    Cause.FILE_TOO_BIG: (read_task, bytes(100_000)),
    Cause.NOT_TEXT: (read_task, b"\x01\x02"),
    Cause.UNCLEAR_ENCODING: (read_task, b"a5 \xe17"),
    Cause.NO_SQUARES: (read_task, b""),
    Cause.COUNT_MISSING: (read_solution, b"b3"),
    Cause.RANGE_OF_PIECES: (tour, "a1 avoid Pa7-h7"),
    Cause.ONE_VIA: (partial(read_question, form=Form.PAIR, takes_via=True), "a1 a8 via c3 d4"),
    Cause.UNCLEAR_LINE: (partial(read_question, form=Form.ROUTE), "a1\nb3 oops"),
    Cause.UNCLEAR_ROWS: (partial(read_question, form=Form.ROUTE), "1 1 1\n3 2 2\n5 3 3"),
    Cause.GAME_MOVES: (tour, "1. e4 e5"),
    Cause.WHICH_GAME: (game, "1. e4 e5 * 1. d4 d5 *"),
    Cause.NO_SUCH_MOVE: (game, "move 3 1. e4 e5"),
    Cause.NO_MOVES: (game, '[Event "?"]'),
    Cause.ILLEGAL_MOVE: (game, "1. e4 e5 2. e5"),
    Cause.GAME_TOO_LONG: (game, "1. e4 e5 " + "2. Nf3 Nf6 3. Ng1 Ng8 " * 150),
    Cause.GAME_RUNNING: (read_games, Source("", "1. e4 e5 *", "AbCd1234")),
    Cause.VARIANT: (tour, "lichess.org/analysis/atomic/8/8/8/8/8/8/8/8"),
    Cause.STUDY: (tour, "lichess.org/study/AbCd1234"),
    Cause.CHESS_COM: (tour, "chess.com/game/live/1"),
    Cause.UNCLEAR_PIECES: (tour, "White: Ra1, d1 Black: Kg8"),
    Cause.SEVERAL_POSITIONS: (tour, "8/8/8/8/8/8/8/8 8/8/8/8/8/8/8/8"),
    Cause.GRID_ROW: (lambda text: read_question(text, Form.ROUTE), "1 4 7;6 9 2;3 8 5 2"),
    Cause.NUMBER_TWICE: (lambda text: read_question(text, Form.ROUTE), "1 4 7;6 4 2;3 8 5"),
    Cause.NUMBER_MISSING: (lambda text: read_question(text, Form.ROUTE), "1 4 7;6 10 2;3 8 5"),
}


@pytest.mark.parametrize("language", LANGUAGES)
def test_sentences_and_causes_match(language):
    assert set(table(language, "mistake")) == set(Cause)


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("cause", sorted(set(Cause) - FETCHING))
def test_details_are_exactly_the_gaps(language, cause):
    read, typed = EXAMPLES[cause]
    with pytest.raises(Mistake) as raised:
        read(typed)
    gaps = {gap for _, gap, _, _ in Formatter().parse(table(language, "mistake")[cause]) if gap}
    assert (raised.value.cause, set(raised.value.details)) == (cause, gaps)


def test_quotes_are_short_and_printable():
    quote = Mistake(Cause.UNKNOWN_WORD, text="a\x00\n\u202eb" + "c" * 100).details["text"]
    assert quote == "a b" + "c" * 26 + "…"
