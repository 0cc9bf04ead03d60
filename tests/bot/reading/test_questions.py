"""What people type after a command, kind by kind."""

import pytest

from bot.reading import Cause, Form, Mistake, Question, read_moves, read_question
from solver import Board, Piece


def names(text, form=Form.PAIR, **limits):
    question = read_question(text, form, **limits)
    return " ".join(map(question.board.name, question.squares))


def obstacles(text, form=Form.PAIR):
    board = read_question(text, form).board
    return {board.name(square): board.piece_at(square) for square in board.occupied}


def mistake(text, form=Form.PAIR, **limits):
    with pytest.raises(Mistake) as raised:
        read_question(text, form, **limits)
    return raised.value


A5_C7 = {
    "plain": ["A5 C7", "a5 c7", "a5c7", "a 5 c 7", "a5\nc7", "a5\r\n\tc7", "a-5 c-7"],
    "joined": ["a5-c7", "a5 – c7", "a5—c7", "a5−c7", "a5->c7", "a5 → c7", "a5 ➡️ c7", "a5,c7", "a5; c7", "a5:c7"],
    "capture": ["a5xc7", "A5XC7", "а5хс7", "a5 x c7", "a5×c7", "Na5xNc7", "a5 Nxc7"],
    "wrapped": ['"a5" "c7"', "«a5 c7»", "(a5) [c7]", "a5 c7?!", "a5 🐴 c7 👍🏽🇺🇦", "a5_c7", "a5 c7™ ℹ️", "‘a5’ ‘c7’"],
    "spaces": ["a5\xa0c7", "a5\u202fc7", "a\u200b5\u200bc7", "\ufeffa5\u2060c7", "\u200ea\xad5 c\u200d7", "a5\u3164c7"],
    "widths": ["Ａ５ Ｃ７", "𝐚𝟓 𝐜𝟕", "a٥ c٧", "a5️⃣ c7️⃣"],
    "words": ["from a5 to c7", "з а5 на с7", "від а5 до с7", "с а5 на с7", "а5 в с7", "С А5 НА С7", "от а5 к с7"],
    "polite": ["a5 c7 please", "будь ласка, а5 с7", "а5 с7 будь-ласка", "а5 с7 пожалуйста"],
    "glued words": ["a5toc7", "froma5 toc7", "а5нас7"],
    "reordered": ["to c7 from a5", "до с7 від а5", "на с7 з а5"],
    "knight": ["Na5 Nc7", "Кa5 Кc7", "Ka5 Kc7", "♘a5 ♞c7", "кінь а5 с7", "knight a5 to c7", "N a5 c7", "ка5 кс7"],
    "letter before preposition": ["а 5 с 7", "з а 5 на с 7", "с а 5 в с 7"],
    "numbered": ["1. a5 2. c7", "1) a5 2) c7"],
}


@pytest.mark.parametrize("text", [text for texts in A5_C7.values() for text in texts])
def test_ordinary_spellings_of_two_squares(text):
    question = read_question(text, Form.PAIR)
    assert question == Question(Board(), (32, 50))
    assert question.other_reading is None


def test_cyrillic_files_by_look_and_by_sound():
    assert names("А1 В2 С3 Е4 Н5", Form.ROUTE) == "A1 B2 C3 E4 H5"
    assert names("б1 ц2 д3 ф4 г5 ґ6 ж7 аш8 аш 1", Form.ROUTE) == "B1 C2 D3 F4 G5 G6 G7 H8 H1"
    assert names("і9 к10 12х12") == "I9 K10"


@pytest.mark.parametrize("size", ["6x7", "6X7", "6х7", "6Х7", "6×7", "6*7", "6 x 7", "6 на 7", "6 by 7", "6✖️7", "6ч7"])
@pytest.mark.parametrize(
    "layout", ["{} a5 c7", "a5 c7 {}", "a5 {} c7", "а 5 с 7 {}", "a5 c7 on board {}", "a5,c7,({})"]
)
def test_sizes_are_files_by_ranks(size, layout):
    board = Board(6, 7)
    assert read_question(layout.format(size), Form.PAIR) == Question(board, (board.square("a5"), board.square("c7")))


@pytest.mark.parametrize(
    ("text", "read"),
    [
        ("a5 x8 26x26", "A5 X8"),
        ("26x26 a5x8", "A5 X8"),
        ("26x26 a 5 x 8", "A5 X8"),
        ("x8 x9 24x9", "X8 X9"),
        ("a15x5 26x26", "A15 X5"),
        ("n5 Nn6 26x26", "N5 N6"),
        ("a10 z26 26x26", "A10 Z26"),
        ("NA5 Na6 400x9", "NA5 NA6"),
        ("NA5 aa6 30x9", "A5 AA6"),
        ("a1 to ALL1000 1000x1000", "A1 ALL1000"),
        ("a1 to 1000x1000", "A1"),
    ],
)
def test_wide_boards(text, read):
    assert names(text, max_side=1000) == read


@pytest.mark.parametrize(
    "text", ["e4 closed", "CLOSED e4", "е4 замкнений", "е4 Замкнутий", "е4 замкнутый", "e4 to e4", "e4 e4", "e4closed"]
)
def test_closed_tours(text):
    assert read_question(text, Form.TOUR) == Question(Board(), (28,), closed=True)


@pytest.mark.parametrize("text", ["e4 to h8", "E4 H8", "е4 до н8", "to h8 e4", "TO h8 from e4", "e4 h8 to h8 open"])
def test_tours_with_an_end(text):
    assert read_question(text, Form.TOUR) == Question(Board(), (28,), end=63)


@pytest.mark.parametrize("form", Form)
def test_too_few_squares_is_no_mistake(form):
    assert read_question("", form) == Question(Board(), ())
    assert read_question("5x6 avoid a1", form) == Question(Board(5, 6).without([0]), ())
    assert names("a5", form) == "A5"


def test_a_tour_may_have_only_its_end():
    assert read_question("to h8", Form.TOUR) == Question(Board(), (), end=63)


@pytest.mark.parametrize(
    ("typed", "piece"),
    [
        (typed, piece)
        for piece, spellings in {
            None: ["D5", "д5", "wall d5", "d5 d5"],
            Piece.KING: ["Kd5", "Крd5", "Kpd5", "крд5", "♚d5", "король d5"],
            Piece.QUEEN: ["Qd5", "qd5", "♛d5", "♕ d5", "Фd5", "Фд5", "Q d5", "ферзя на d5", "the black queen on d5"],
            Piece.ROOK: ["Rd5", "Тd5", "тура d5"],
            Piece.BISHOP: ["Bd5", "bd5", "Сd5", "С d5", "B d5"],
            Piece.KNIGHT: ["Nd5", "Кd5", "♞d5"],
            Piece.PAWN: ["Pd5", "Пd5", "♟️d5"],
        }.items()
        for typed in spellings
    ],
)
@pytest.mark.parametrize("avoid", ["avoid", "WITHOUT", "без"])
def test_obstacles(avoid, typed, piece):
    assert obstacles(f"h8 b8 {avoid} {typed}") == {"D5": piece}


def test_a_lone_letter_in_the_avoid_list_is_a_file():
    assert obstacles("h8 b8 avoid B3 Bb4 С2, avoid Qd5") == {
        "B3": None,
        "B4": Piece.BISHOP,
        "C2": None,
        "D5": Piece.QUEEN,
    }


@pytest.mark.parametrize("text", ["без d4 с а5 на с7", "а5 без d4 на с7", "a5 avoid d4 to c7", "avoid d4 8x8 a5 c7"])
def test_squares_may_follow_the_avoid_list(text):
    assert (names(text), obstacles(text)) == ("A5 C7", {"D4": None})


def test_a_target_on_a_wall_and_an_attacked_start_are_for_the_solver():
    assert names("a5 c7 avoid c7 Qd5") == "A5 C7"


@pytest.mark.parametrize(
    "text",
    [
        "a5 b3 d4",
        "1. Na5 2. Nb3 3. Nd4",
        "1.a5 2.b3 3.d4",
        "1) a5 2) b3 3) d4",
        "1 a5\n2 b3\n3 d4",
        "1: a5, 2: b3, 3: d4",
        "a5-b3, b3-d4",
        "1. a5-b3 2. b3-d4",
        "from a5 to b3, then to d4",
        "1. A5 → B3 →\n9. D4",
        "0. ♞a5 1... ♞b3 2. ♞d4",
    ],
)
def test_routes(text):
    assert names(text, Form.ROUTE) == "A5 B3 D4"
    assert read_moves(text, Board()) == (32, 17, 27)


@pytest.mark.parametrize(
    "caption",
    [
        "♞ Shortest route: 2 moves\nA5 → B3 → D4\n\nOne of 23 equally short routes.",
        "Найкоротший шлях у 2 ходи\n1. A5 → B3 →\n3. D4\nЦе шлях 7 з 23.",
    ],
)
def test_a_whole_caption_pasted_back(caption):
    assert read_moves(caption, Board()) == (32, 17, 27)
    position = "\nThe board is 9×9.\nBlack pieces: queen on H8, pawn on H2\nWalls: A1, A2"
    assert read_question(caption + position, Form.ROUTE) == read_question(
        "a5 b3 d4 9x9 avoid Qh8 Ph2 a1 a2", Form.ROUTE
    )


@pytest.mark.parametrize("text", ["A5 → B3\nhome to A5", "A5 → B3\nd 9", "A5 → B3\n5a", "oops a5 b3"])
def test_only_a_captions_sentences_are_passed_over(text):
    assert mistake(text, Form.ROUTE).cause in (
        Cause.UNKNOWN_WORD,
        Cause.UNCLEAR_LINE,
        Cause.OFF_BOARD,
        Cause.UNCLEAR_ORDER,
    )


def test_only_routes_merge_joints():
    assert names("a5 a5") == "A5 A5"
    assert names("a5 b3 a5 closed", Form.ROUTE) == "A5 B3 A5"


def test_a_route_over_the_whole_of_the_largest_board():
    board = Board(26, 26)
    squares = (*range(board.area), 0)
    assert read_question("26x26 " + " ".join(map(board.name, squares)), Form.ROUTE).squares == squares


def test_a_start_and_ten_stars():
    stars = "a1 a2 a3 a4 a5 a6 a7 a8 b1 b2 b3"
    assert names(stars, Form.STARS) == stars.upper()
    assert mistake(stars + " b4", Form.STARS).details == {"found": 12, "limit": 11}


def test_moves_are_read_on_the_given_board_and_may_land_anywhere():
    board = Board(10, 10).without([99])
    assert read_moves("j10 h9", board) == (99, 87)


@pytest.mark.parametrize("text", ["b3 closed", "b3 8x8", "b3 avoid d4"])
def test_moves_take_no_options(text):
    with pytest.raises(Mistake) as raised:
        read_moves(text, Board())
    assert raised.value.cause is Cause.OPTION_NOT_TAKEN


@pytest.mark.parametrize(
    ("text", "other"),
    [("ф5 с7", "a5 c7"), ("Кф5 в7", "a5 d7"), ("h8 b8 без Фd5 ф1", "h8 b8 avoid Qd5 a1")],
)
def test_ef_may_be_the_a_key(text, other):
    assert read_question(text, Form.PAIR).other_reading == read_question(other, Form.PAIR)


@pytest.mark.parametrize("text", ["f5 c7", "a5 c7 без Фd5", "ф5 с7 avoid a5"])
def test_no_other_reading_without_a_valid_doubt(text):
    assert read_question(text, Form.PAIR).other_reading is None


@pytest.mark.parametrize(
    ("text", "suggestion"),
    [
        ("у4", "E4"),
        ("и1 р8", "B1 H8"),
        ("п1", "G1"),
        ("у2 в4", "E2 D4"),
        ("з у4 до б1 10х10 без Фр8", "з E4 до б1 10х10 без ФH8"),
        ("у4 сдщіув", "E4 closed"),
        ("e4 фмщшв d4", "e4 avoid d4"),
        ("ф1 5x5", "A1 5x5"),
        ("у4 a9", None),
    ],
)
def test_the_wrong_layout_is_never_guessed_but_suggested(text, suggestion):
    found = mistake(text, Form.TOUR)
    assert (found.cause, found.suggestion) == (Cause.WRONG_LAYOUT, suggestion)


def test_moves_in_the_wrong_layout_get_a_suggestion_too():
    with pytest.raises(Mistake) as raised:
        read_moves("и3 в4", Board())
    assert raised.value.suggestion == "B3 D4"


@pytest.mark.parametrize(
    ("form", "text", "cause", "quoted"),
    [
        *((Form.TOUR, name, Cause.OFF_BOARD, name.upper()) for name in ["a9", "i4", "a0", "a10", "aa1", "k5"]),
        (Form.PAIR, "Ка9 c7", Cause.OFF_BOARD, "A9"),
        (Form.PAIR, "a1 b2 5x5 avoid Qf1", Cause.OFF_BOARD, "F1"),
        (Form.PAIR, "a5x8", Cause.OFF_BOARD, "X8"),
        (Form.PAIR, "а1 х8", Cause.UNCLEAR_LETTER, "х8"),
        (Form.PAIR, "а1 р8 20x20", Cause.UNCLEAR_LETTER, "р8"),
        (Form.PAIR, "5a 7c", Cause.UNCLEAR_ORDER, "5a"),
        (Form.ROUTE, "1a 3b", Cause.UNCLEAR_ORDER, "1a"),
        (Form.PAIR, "1 5 3 7", Cause.UNCLEAR_NUMBERS, "1 5 3 7"),
        (Form.TOUR, "a15x5", Cause.UNCLEAR_SIZE, "a15x5"),
        (Form.TOUR, "e4 10", Cause.STRAY_NUMBER, "10"),
        (Form.TOUR, "e4 5.5x5", Cause.STRAY_NUMBER, "5"),
        (Form.ROUTE, "a1 0 b3", Cause.STRAY_NUMBER, "0"),
        (Form.ROUTE, "10 a1 b3", Cause.STRAY_NUMBER, "10"),
        (Form.PAIR, "a5 c", Cause.NO_RANK, "c"),
        (Form.PAIR, "a5 b", Cause.NO_RANK, "b"),
        (Form.PAIR, "a5 b3 c7", Cause.TWO_SQUARES_EXPECTED, "A5 B3 C7"),
        (Form.TOUR, "a5 b3 c7", Cause.TWO_SQUARES_EXPECTED, "A5 B3 C7"),
        (Form.SQUARE, "a5 b3", Cause.ONE_SQUARE_EXPECTED, "A5 B3"),
        (Form.ROUTE, "a1b3" * 501, Cause.TOO_MANY_SQUARES, 1002),
        (Form.PAIR, "Qa5 c7", Cause.ONLY_KNIGHT, "Qa5"),
        (Form.PAIR, "Крa5 c7", Cause.ONLY_KNIGHT, "Крa5"),
        (Form.PAIR, "♛a5 c7", Cause.ONLY_KNIGHT, "♛"),
        (Form.TOUR, "e4 clsoed", Cause.UNKNOWN_WORD, "clsoed"),
        (Form.PAIR, "ю4 c7", Cause.UNKNOWN_WORD, "ю4"),
        (Form.TOUR, "e4 not closed", Cause.UNKNOWN_WORD, "not"),
        (Form.TOUR, "27x27", Cause.SIZE_LIMITS, "27x27"),
        (Form.TOUR, "a1 0x5", Cause.SIZE_LIMITS, "0x5"),
        (Form.TOUR, "9" * 1000 + "x5", Cause.SIZE_LIMITS, "9" * 29 + "…"),
        (Form.PAIR, "a5 c7 closed", Cause.OPTION_NOT_TAKEN, "closed"),
        (Form.SQUARE, "a5 to c7", Cause.OPTION_NOT_TAKEN, "to"),
        (Form.STARS, "a5 c7 замкнений", Cause.OPTION_NOT_TAKEN, "замкнений"),
        (Form.TOUR, "a1 5x5 6x6", Cause.CONFLICT, "6x6"),
        (Form.TOUR, "a1 to b2 to c3", Cause.CONFLICT, "C3"),
        (Form.TOUR, "a1 b2 to c3", Cause.CONFLICT, "C3"),
        (Form.TOUR, "a1 open closed", Cause.CONFLICT, "closed"),
        (Form.TOUR, "a1 avoid queen Rd5", Cause.CONFLICT, "Rd5"),
        (Form.TOUR, "a1 to", Cause.SQUARE_MISSING, "to"),
        (Form.TOUR, "a1 to avoid d4", Cause.SQUARE_MISSING, "to"),
        (Form.TOUR, "to closed a1", Cause.SQUARE_MISSING, "to"),
        (Form.TOUR, "a1 avoid", Cause.SQUARE_MISSING, "avoid"),
        (Form.TOUR, "a1 avoid closed", Cause.SQUARE_MISSING, "avoid"),
        (Form.TOUR, "a1 avoid d5 queen", Cause.SQUARE_MISSING, "queen"),
        (Form.TOUR, "a1 avoid d4 Qd4", Cause.TWO_OBSTACLES, "D4"),
        (Form.TOUR, "a1 avoid Rd4 Qd4", Cause.TWO_OBSTACLES, "D4"),
        *((form, "a1 avoid Qa1", Cause.START_BLOCKED, "A1") for form in Form),
        (Form.PAIR, "a1 b3 avoid a1", Cause.START_BLOCKED, "A1"),
        (Form.PAIR, " " * 4097, Cause.TOO_LONG, 4096),
    ],
    ids=lambda value: str(value)[:24],
)
def test_mistakes_quote_their_cause(form, text, cause, quoted):
    found = mistake(text, form)
    assert found.cause is cause
    assert quoted in found.details.values()
    assert found.line is None


def test_an_option_may_be_repeated_with_the_same_value():
    assert read_question("5x5 a1 closed 5 на 5 closed", Form.TOUR) == Question(Board(5, 5), (0,), closed=True)
