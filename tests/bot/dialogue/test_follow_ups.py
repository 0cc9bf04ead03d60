"""A reply changes one part of an answer's question, and a command takes the position that it replies to."""

from random import Random

import chess
import pytest
from telegram import User

from bot.domain.marking import shortest
from bot.reading import Form, read_question
from bot.reading.fen import UNREADABLE
from bot.transport.updates import UpdateReader
from solver import Board, NoRoute
from tests.support.checker import check_moves, check_path, distance
from tests.support.club import labels, route, sentence, text
from tests.support.games import after, landings, lifted

GAME = "r1bqkb1r/pppp1ppp/2n2n2/4p1N1/2B1P3/8/PPPP1PPP/RNBQK2R w"
OPENING = "rnbqkbnr/pppppppp/8/8/8/2P5/PP1PPPPP/RNBQKBNR w"
SQUARES = [file + rank for file in "ABCDEFGH" for rank in "12345678"]


def reply(club, message, words, chat=None):
    club.wait(20)  # The flood guard's patience.
    return club.say(words, chat=chat or club.group, reply_to=message)


def afresh(club, command):
    club.wait(20)
    return club.ask(command, club.coach, club.group)


def same(one, other):
    assert (text(one), labels(one)) == (text(other), labels(other))


@pytest.mark.parametrize(
    ("first", "rows"),
    [
        (
            "/path A5 C7",
            {
                "h8; and to h8?; а на h8?; what about h8?": "/path a5 h8",
                "from b1?": "/path b1 c7",
                "a1 h8; /path a1 h8; скільки ходів з а1 до h8": "/path a1 h8",
                "avoid d4; without d4; /path avoid d4; а якщо без d4?": "/path a5 c7 without d4",
                "via f1; через f1": "/path a5 via f1 to c7",
                "and back?; а назад?; /path back": "/path c7 a5",
                "10x10": "/path a5 c7 10x10",
                "/map": "/map a5",
                "/moves": "/moves a5",
                "/tour": "/tour a5",
                "a5 b3 d4 b5 c7": "/check a5 b3 d4 b5 c7",
            },
        ),
        ("/tour a1 6x6", {"closed": "/tour a1 6x6 closed", "b2": "/tour b2 6x6", "to b1": "/tour a1 6x6 to b1"}),
        ("/tour a1 5x5 closed", {"open": "/tour a1 5x5", "6x6": "/tour a1 6x6 closed", "/map": "/map a1 5x5"}),
        ("/moves e4 avoid c3", {"d5": "/moves d5 avoid c3", "to h8": "/path e4 h8 avoid c3"}),
        ("/moves e4 9x9", {"exchanges": "/moves e4 9x9 exchanges"}),
        ("/map e4 9x9", {"i9": "/map i9 9x9", "to i9": "/map e4 i9 9x9", "via a1 to b1": "/path e4 b1 via a1 9x9"}),
        ("/collect e4 c5 d7", {"from a1": "/collect a1 c5 d7", "avoid b3": "/collect e4 c5 d7 avoid b3"}),
        ("/path a1 h8 avoid b3 c2", {"from b1": "/path b1 h8 avoid b3 c2", "why?": "/path a1 h8 avoid b3 c2"}),
        ("/path a1 take d5 avoid Rd5", {"avoid b3": "/path a1 take d5 avoid Rd5 b3", "back": "/path d5 a1"}),
        (
            "/path a5 c7 via f1",
            {"/check a5 b3 d4 b5 c7": "/check a5 b3 d4 b5 c7 via f1", "via g1": "/path a5 c7 via g1"},
        ),
        (
            f"/path b1 e4 {OPENING}",
            {
                "from g1": f"/path g1 e4 {OPENING}",
                "e4 c5": "/path e4 c5 rnbqkbnr/pppppppp/8/8/4N3/2P5/PP1PPPPP/R1BQKBNR w",
                "/tour": f"/tour b1 {OPENING}",
                "strict": f"/path b1 e4 strict {OPENING}",
                "black knight to e5": f"/path black knight to e5 {OPENING}",
                "a3 c4": "/path a3 c4 rnbqkbnr/pppppppp/8/8/8/N1P5/PP1PPPPP/R1BQKBNR w",
            },
        ),
    ],
)
def test_a_reply_changes_the_part_that_it_names(club, first, rows):
    answer = afresh(club, first)
    for replies, command in rows.items():
        whole = afresh(club, command)
        for words in replies.split("; "):
            same(*reply(club, answer, words), whole)


def test_why_is_the_button_and_a_remark_gets_nothing(club):
    answer = afresh(club, "/path A5 C7")
    for remark in ("lol nice", "e4 is best by test", "thanks", "close!", "в 5", "top 10", "now e4 wins"):
        assert not reply(club, answer, remark)
    whys = [text(*reply(club, answer, words)) for words in ("why?", "Why not 3?", "чому не 3?")]
    club.press(answer, "Why")
    assert whys == [text(answer)] * 3


def test_the_first_line_states_the_question(club):
    for command in ("/path a1 j9 via f1 10x10 avoid d4", "/path a1 j9 via f1 10x10 avoid d4 b3 c2"):
        assert all(part in text(afresh(club, command)).splitlines()[0] for part in ("A1", "J9", "F1", "10×10", "D4"))


@pytest.mark.parametrize("fen", ["", GAME])
@pytest.mark.parametrize("in_group", [True, False])
def test_a_chain_of_follow_ups_is_the_command_that_says_it_all(club, fen, in_group):
    dice, game = Random(f"{fen}{in_group}"), chess.Board(fen or None)
    chat = club.group if in_group else club.private()
    start, end, via, walls = "G5", "D3", "", ["A4"]
    answer = club.ask(f"/path {start} {end} {fen} avoid A4", chat=chat)
    for step in range(12):
        knight = start
        taken = {chess.square_name(at).upper() for at in game.piece_map()} | {start, end, via, *walls}
        square = dice.choice([each for each in SQUARES if each not in taken])
        match kind := dice.choice(["to", "from", "via", "without", "back"]):
            case "to":
                end = square
            case "from":
                start = square
            case "via":
                via = square
            case "without":
                walls.append(square)
            case "back":
                passed = route(answer) if text(answer).startswith("Shortest") else ()
                for name in set(passed) - {start}:
                    game.remove_piece_at(chess.parse_square(name.lower()))
                start, end, square = end, start, ""
        if fen:
            game.set_piece_at(
                chess.parse_square(start.lower()), game.remove_piece_at(chess.parse_square(knight.lower()))
            )
        if step % 5 == 4:
            club.restart()
        (answer,) = reply(club, answer if in_group else None, f"and {kind} {square}?", chat)
        whole = f"/path {start} {end} {via and 'via ' + via} {fen and game.fen()} avoid {' '.join(walls)}"
        same(answer, afresh(club, whole))


def test_in_private_bare_squares_follow_only_a_board_that_is_not_empty(club):
    club.ask(f"/path b1 e4 {OPENING}")
    assert "Position" in text(club.ask("g1 e5"))
    assert "Position" not in text(club.ask("/path g1 e5"))
    assert len(route(club.ask("e4"))) == 64
    club.ask("/path a5 c7")
    assert route(club.ask("back"))[0] == "C7"
    club.ask("avoid d4")
    (edited,) = club.edit(club.said, "avoid d5")
    same(edited, afresh(club, "/path c7 a5 avoid d5"))


def test_the_guard_holds_for_follow_ups_and_for_each_part_of_a_via(club):
    answer = afresh(club, "/path a1 c5")
    afresh(club, "/puzzle a1 h8")
    for words in ("h8", "via h8", "h8 via b3", "from h8 via a1", "/map"):
        assert text(*reply(club, answer, words)) == sentence("puzzle.no-spoilers")


def test_every_shortest_route_via_a_square_is_counted_once_on_a_maze():
    dice = Random(1)
    for _ in range(60):
        walls = dice.sample(SQUARES, 12)
        start, via, end = dice.choices([each for each in SQUARES if each not in walls], k=3)
        board = Board().without(map(Board().square, walls))
        stops, legs = [board.square(each) for each in (start, end, via)], [(start, via), (via, end)]
        lengths = [distance(*leg, walls=walls) for leg in legs]
        if None in lengths:
            with pytest.raises(NoRoute):
                shortest(board, *stops)
            continue
        there, onward = (shortest(board, *map(board.square, leg))[1] for leg in legs)
        found = {shortest(board, *stops, index) for index in range(there * onward)}
        assert len(found) == there * onward
        for squares, total in found:
            check_moves(names := list(map(board.name, squares)), walls=walls)
            assert (names[0], names[lengths[0]], names[sum(lengths) :], total) == (start, via, [end], len(found))


@pytest.mark.parametrize(("via", "end"), [("f3", "g5"), ("f7", "h8"), ("h8", "f7"), ("h3", "f3"), ("f7", "f3")])
def test_the_routes_via_a_square_in_a_game_are_all_the_shortest_walks(via, end):
    game, (start, via, end) = chess.Board(GAME), map(chess.parse_square, ("g5", via, end))
    walks, found = [((start,), game, 0)], set()
    while not found:
        walks = [
            ((*walk, to), after(now, walk[-1], to), taken + captures)
            for walk, now, taken in walks
            for to, captures, is_safe in landings(now, walk[-1])
            if is_safe and taken + captures <= 2
        ]
        found = {walk for walk, *_ in walks if walk[-1] == end and via in walk}
    given = [shortest(lifted(game, start), start, end, via, index) for index in range(len(found))]
    assert set(given) == {(walk, len(found)) for walk in found}


def test_check_and_why_know_of_via(club):
    answer = afresh(club, "/path a5 c7 via f1")
    found = route(answer)
    check_path(found[: found.index("F1") + 1], "A5", "F1")
    check_path(found[found.index("F1") :], "F1", "C7")
    assert text(*reply(club, answer, " ".join(found))).startswith("✅")
    assert text(afresh(club, "/check " + text(answer))).startswith("❌ Legal")
    assert text(afresh(club, "/check a5 b3 d4 b5 c7 via f1")).startswith(sentence("check.not-via"))
    club.press(answer, "Why")
    assert f"{found.index('F1')} + {len(found) - 1 - found.index('F1')}" in text(answer)


@pytest.mark.parametrize(
    "words",
    [
        "how many moves from g1 to d5?",
        "How many moves does it take for a knight to get from g1 to d5",
        "what's the fastest way from g1 to d5",
        "can the knight reach d5 from g1?",
        "скільки ходів з g1 до d5",
        "За скільки ходів кінь може дійти з g1 на d5?",
        "як потрапити з g1 на d5",
        "d5 g1 back",
    ],
)
def test_a_plain_question_is_read(words):
    assert read_question(words, Form.PAIR) == read_question("g1 d5", Form.PAIR)


@pytest.mark.parametrize(
    "said",
    [
        f"Look what I got on Monday: {OPENING} KQkq - 0 1 what would you play, e4?",
        f"see https://lichess.org/analysis/{OPENING.replace(' ', '_')} wow",
    ],
)
def test_a_command_takes_a_friends_position(club, said):
    assert not club.say(said, club.coach, club.group)
    same(*reply(club, club.said, "/path b1 d5"), afresh(club, f"/path b1 d5 {OPENING}"))


def test_a_command_takes_a_friends_game_or_file(club):
    assert not club.say("my game: 1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 1-0 nice, no?", club.coach, club.group)
    same(
        *reply(club, club.said, "/path f3 d5 move 3"), afresh(club, "/path f3 d5 move 3 1. e4 e5 2. Nf3 Nc6 3. Bb5 a6")
    )
    file = club.telegram.upload(club.coach, club.group, "position.fen", OPENING.encode())
    same(*reply(club, file, "/path b1 d5"), afresh(club, f"/path b1 d5 {OPENING}"))


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("board.png", b"x"),
        ("position.fen", b"\n"),
        ("position.fen", b"\xef\xbb\xbf\n"),
        ("a.fen", b"8/8/8/8 w"),
        ("a.txt", b"hm ok"),
    ],
)
def test_what_cannot_be_read_is_never_an_empty_board(club, name, data):
    file = club.telegram.upload(club.coach, club.group, name, data)
    (in_reply,) = reply(club, file, "/path b1 d5")
    club.telegram.upload(club.pupil, club.group, name, data, caption="/path b1 d5")
    club.settle()
    in_caption = club.last(club.group)
    club.say("https://www.chess.com/game/live/123 look", club.coach, club.group)
    for answer in (in_reply, in_caption, *reply(club, club.said, "/path b1 d5")):
        assert sentence("problem.no-position") in text(answer)
        club.press(answer, sentence("button.empty-board"))
        check_path(route(club.last(club.group)), "B1", "D5")


def test_a_photo_is_not_read_and_a_friends_talk_is_not_kept(club):
    club.say(f"secret plan {OPENING} hush", club.coach, club.group)
    talk = club.said
    photo = talk | {"text": None, "photo": [{"file_id": "a", "file_unique_id": "a", "width": 9, "height": 9}]}
    reader = UpdateReader(User.de_json(club.telegram.me), "en", club.now)
    asking = [talk | {"text": "/path b1 d5", "reply_to_message": each} for each in (talk, photo)]
    asking.append(photo | {"caption": "/path b1 d5"})
    events = [each.event for each in reader.read([{"update_id": 1, "message": each} for each in asking])]
    assert [event.offered for event in events] == [f"{OPENING} - - 0 1", UNREADABLE, UNREADABLE]
    assert "secret" not in repr(events)


def test_a_knight_on_its_target_has_made_its_captures(club):
    answer, there = afresh(club, f"/path g5 h8 {GAME}"), "r1bqkb1N/pppp2pp/2n2n2/4p3/2B1P3/8/PPPP1PPP/RNBQK2R w"
    whole = afresh(club, f"/path h8 g5 {there}")
    for other in (
        *reply(club, answer, "h8 g5"),
        *reply(club, answer, "back"),
        afresh(club, f"/path g5 h8 back {GAME}"),
    ):
        same(other, whole)


@pytest.mark.parametrize("words", ["back", "from d4 to h3"])
def test_the_knight_goes_on_from_the_route_that_is_shown(club, words):
    answer = club.ask("/path a1 d4 7k/8/8/8/8/1b6/2b5/N6K w", chat=club.group)
    for _ in range(2):
        taken = "b3" if "Nxb3" in text(answer) else "c2"
        (onward,) = reply(club, answer, words)
        position = chess.Board(text(onward).partition("Position: ")[2].splitlines()[0])
        assert [square for square in ("b3", "c2") if not position.piece_at(chess.parse_square(square))] == [taken]
        club.press(answer, "🔀")


@pytest.mark.parametrize("slip", ["from e4", "via d4 and f1", "через d4 і f1", "to j9"])
def test_a_reply_to_a_refused_follow_up_keeps_the_question(club, slip):
    (refusal,) = reply(club, club.ask(f"/path g5 h8 {GAME}", chat=club.group), slip)
    assert "photo" not in refusal
    (answer,) = reply(club, refusal, "b1 d5")
    assert text(answer) == text(afresh(club, f"/path b1 d5 {GAME}"))


def test_via_drops_no_stars(club):
    (refusal,) = reply(club, club.ask("/collect e4 c5 d7", chat=club.group), "via f1")
    assert "via" in text(refusal)
    assert labels(refusal) == [sentence("button.change")]
