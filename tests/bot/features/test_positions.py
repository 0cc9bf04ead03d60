import pytest

from tests.support.checker import check_moves
from tests.support.club import labels, route, rows, sentence, text

MAZE = "7k/8/4p3/3p4/8/2P5/3P4/1N6"
OPENING = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR"


@pytest.mark.parametrize(
    ("typed", "start", "end", "moves"),
    [
        (f"/path B1 F6 {MAZE} w - - 0 1", "B1", "F6", 5),
        (f"/path {MAZE} w - - 0 1 F6", "B1", "F6", 5),
        (f"/path {MAZE} w to f6", "B1", "F6", 5),
        (f'/path [FEN "{MAZE} w KQkq e3 0 1"] B1 F6', "B1", "F6", 5),
        (f"https://lichess.org/editor/{MAZE}_w_-_-_0_1?color=white E6", "B1", "E6", 4),
        (f"lichess.org/analysis/standard/{MAZE} E6", "B1", "E6", 4),
        (f"E6 https://www.chess.com/analysis?fen={MAZE.replace('/', '%2F')}+w+-+-+0+1&flip=false", "B1", "E6", 4),
        (f"/path G8 C5 {OPENING}", "G8", "C5", 3),
        ("/path A1 take D5 avoid Qd5", "A1", "D5", 3),
        (f"/collect {MAZE} C2 A5", "B1", "A5", 5),
        (f"/check {MAZE} 1. Na3 2. Nb5 3. Nc7 4. Nxe6", "B1", "E6", 4),
        ("a5/b3/d4/b5/c7", "A5", "C7", 4),
    ],
)
def test_a_position_is_read_however_it_is_brought(club, typed, start, end, moves):
    squares = route(club.ask(typed))
    check_moves(squares)
    assert (squares[0], squares[-1], len(squares) - 1) == (start, end, moves)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("/path B1 F6 8/4p3/3p4/8/2P5/3P4/1N6", "this one has 7"),
        (f"/path B1 F6 {MAZE.replace('4p3', '4p4')}", "Rank 6 of the FEN, “4p4”, should have 8 squares, and has 9"),
        (MAZE.replace("4p3", "4z3"), "“z”, which is no piece"),
        ("https://lichess.org/training", "holds no position"),
        (f"/path C3 F6 {MAZE}", "can't start on C3"),
        (f"/path B1 F6 {MAZE} 10x10", "don't go together"),
        ("/path A1 take D5", "no piece to take"),
    ],
)
def test_a_broken_position_gets_its_cause(club, typed, cause):
    assert cause in club.ask(typed)["text"]


def test_a_capture_says_whether_the_piece_is_defended_and_its_buttons_last(club):
    assert "defended" not in text(club.ask(f"/path {MAZE} E6"))
    answer = club.ask(f"/path {MAZE} D5")
    assert "takes the black pawn on D5. It is defended by the black pawn on E6." in text(answer)
    club.restart()
    for label in ("Why", "Back", "🎬", "◀", "▶"):
        assert club.press(answer, label) == ""
    assert route(answer)[-1] == "D5"


def test_what_is_missing_is_asked_for_with_the_position_shown(club):
    knights = club.ask(f"{OPENING} b KQkq - 0 1")
    assert ("photo" in knights, labels(knights)) == (True, ["B8", "G8", "B1", "G1"])
    club.press(knights, "G8")
    assert rows(club.last())[0][0]["text"] == "♖"
    club.press(club.last(), "C5")
    assert len(route(club.last())) == 4
    club.ask(f"/path {OPENING} F5")
    assert route(club.ask("G1"))[::3] == ["G1", "F5"]


def test_a_no_offers_to_capture_or_to_ignore_attacks(club):
    club.press(club.ask("/path A1 D5 avoid Qd5"), "Capture")
    assert route(club.last()) == ["A1", "C2", "E3", "D5"]
    club.press(club.ask("/path A1 D4 avoid Qd5"), "Ignore attacks")
    assert len(route(club.last())) == 3
    assert "Ignore attacks" not in labels(club.ask("/path A1 D4 avoid Qd5 D4"))


def test_every_command_takes_a_position(club):
    assert "reaches 1 square · in this position\nA3" in text(club.ask(f"/moves {MAZE}"))
    assert "Moves from B1" in text(club.ask(f"/map {MAZE}"))
    assert "knight's own pawn on C3" in text(club.ask(f"/check B1 C3 {MAZE}"))
    assert "white pawn" in text(club.ask(f"/check G8 F6 E4 G3 {OPENING}"))
    club.follow(club.ask(f"/puzzle {MAZE} E6", club.coach, club.group), "Solve")
    assert sentence("puzzle.no-spoilers") in text(club.ask(f"/path {MAZE} E6"))
    assert text(club.ask("A3 B5 C7 E6")).startswith("🎉")


def test_a_list_of_moves_is_asked_for_its_start(club):
    question = club.ask("/check 1. Nb3 2. Nd4 3. Nc2")
    assert labels(question) == ["A1", "C1", "D2", "D4", "A5", "C5", "B3"]
    club.press(question, "A5")
    assert route(club.last()) == ["A5", "B3", "D4", "C2"]
    club.ask("/check 1. Nb3 2. Nd4")
    assert text(club.ask("A1")).startswith("✅")


def test_moves_names_the_captures_of_a_real_position(club):
    assert "take on A3" in text(club.ask("/moves b1 7k/8/8/8/8/p7/8/1N6"))
    assert "take" not in text(club.ask("/moves b1 avoid Pa3"))


@pytest.mark.parametrize("command", ["collect", "path", "map", "moves", "check", "tour", "puzzle"])
def test_every_command_answers_whatever_stands_on_its_squares(club, command):
    """The knight, a piece to take, either king, or nothing. The club fails on a crash."""
    for squares in ("d5", "e8", "e1", "b1", "b1 d5 d5", "d5 c3", "c3 d5", "b1 e8 d5", "d5 strict", "d5 ignore"):
        club.wait(10)
        assert club.say(f"/{command} {squares} 4k3/8/8/3p4/8/8/8/1N2K3")


def test_a_lone_star_on_a_piece_is_captured(club):
    assert route(club.ask("/collect d5 4k3/8/8/3p4/8/8/8/1N2K3")) == ["B1", "C3", "D5"]
