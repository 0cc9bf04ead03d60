"""Positions as members have them: a PGN, a link to a game, lists of pieces."""

import asyncio
import json
import random
from contextlib import AsyncExitStack
from pathlib import Path

import chess
import chess.pgn
import pytest

from bot.cli import main
from bot.domain.positions import fen
from bot.reading import Form, read_question
from bot.reading.fen import game_in, split_position
from bot.reading.games import read_games
from tests.support.club import labels, sentence, text
from tests.support.lichess import MOVES, PGN, Lichess

BEFORE_10 = "rnbq1rk1/2p1bppp/p2p1n2/1p2p3/4P3/1BP2N1P/PP1P1PP1/RNBQR1K1 w"
REACHED = "In the game, this knight reached G3 in 3 moves."
ANNOTATED = PGN.replace(
    "e5 ", "{ [%clk 0:03:00]\n\nmove 3; a (good) one } 1... e5!? $1 (1... c5 2. Nf3 (2. c3)) ; so\n"
)


@pytest.fixture
def lichess(club):
    standin, stack = Lichess(), AsyncExitStack()
    club.restart(lichess_url=club.run(stack.enter_async_context(standin.serving())))
    yield standin
    club.run(stack.aclose())


def is_answered_before_move_10(answer):
    return BEFORE_10.split()[0].removesuffix("RNBQR1K1") in text(answer) and REACHED in text(answer)


@pytest.mark.parametrize(
    "typed",
    [
        f"/path b1 g3 move 10 {MOVES}",
        f"/path {MOVES} b1 g3 move 10",
        f"{ANNOTATED} from b1 to g3 at move 10",
        "/path b1 g3 на 10-му ході " + MOVES.translate(str.maketrans("NBRO", "КСТ0")),
        "/path b1 g3 move 10 " + MOVES.replace("N", "♘").replace(". ", "."),
        f"/path b1 g3 https://lichess.org/analysis/pgn/{'_'.join(m for m in MOVES.split() if '.' not in m)}#18",
        f"/path b1 g3 move 10 https://www.chess.com/analysis?tab=analysis&pgn={MOVES.replace(' ', '%20')}",
        f"/path b1 g3 game 2 move 10\n1. d4 d5 2. c4 *\n\n{PGN}",
    ],
)
def test_a_game_gives_the_position_at_its_move(club, typed):
    assert is_answered_before_move_10(club.ask(typed))


def test_a_move_is_that_of_the_knights_side(club):
    answer = text(club.ask(f"/path b8 d7 move 10 {MOVES}"))
    assert "3PP3" in answer
    assert "reached D7 in 1 move." in answer
    assert labels(club.ask(f"/path c5 black move 10 {MOVES}")) == ["F6", "B8"]
    assert labels(club.ask(f"/path f5 move 10 {MOVES}")) == ["B1", "F3"]


def test_a_puzzle_from_a_game_does_not_tell_how_the_game_went(club):
    puzzle = text(club.ask(f"/puzzle b1 g3 move 11 {MOVES}"))
    assert "from B1 to G3" in puzzle
    assert "In the game" not in puzzle


def test_the_move_is_chosen_on_a_board_and_only_moves_are_stored(club):
    club.telegram.upload(club.pupil, club.private(), "games.pgn", f"{PGN}\n{ANNOTATED}".encode(), caption="/path g3")
    club.settle()
    assert "2. Pupil 1 – Учень 2" in text(club.last())
    club.press(club.last(), "2")
    board = club.last()
    assert "After 14... g6" in text(board)
    for label, shown in [("⏮", "The start"), ("▶", "After 1. e4"), ("10", "After 9... Nb8"), ("◀", "After 9. h3")]:
        club.press(board, label)
        assert shown in text(board)
    club.restart()
    club.press(board, "▶")
    club.press(board, "Ask here")
    assert "B1" in labels(club.last())
    club.press(club.last(), "B1")
    assert is_answered_before_move_10(club.last())
    for (stored,) in club.store.database.run("SELECT position FROM questions"):
        assert not any(word in stored for word in ("Pupil", "clk", "good"))


@pytest.mark.parametrize("caption", [None, "/check", "b1 g3"])
def test_a_long_annotated_file_is_read_in_any_encoding(club, caption):
    data = ("Партія тижня\r\n" + PGN.replace("a6", "a6 {" + "Кінь іде далі.\r\n" * 3500 + "}")).encode("cp1251")
    club.telegram.upload(club.pupil, club.private(), "game.pgn", data, caption=caption)
    club.settle()
    assert "After 14... g6" in text(club.last())


def test_a_game_answers_a_prompt(club):
    club.ask("/path b1")
    assert is_answered_before_move_10(club.ask(f"g3 move 10 {MOVES}"))


def test_any_game_is_read_as_it_was_played():
    chance = random.Random(1)
    for _ in range(12):
        board = chess.Board()
        while len(board.move_stack) < 120 and (moves := list(board.legal_moves)):
            board.push(chance.choice(moves))
        written = chess.pgn.Game.from_board(board)
        for node in chance.sample(list(written.mainline()), 4):
            node.comment = "1. e4 [then] (or) 1-0; Кінь"
            node.parent.add_variation(chance.choice(list(node.parent.board().legal_moves)))
        games = read_games(game_in(f"b1 {written.accept(chess.pgn.StringExporter())} f5"))
        assert games.words == "b1 f5"
        assert board.fen().startswith(fen(games.only().board(len(board.move_stack))))


@pytest.mark.parametrize(
    "typed",
    [
        "White: Kg1, Nf3, e4 Black: Kg8, Ra8 f3 e5",
        "f3 e5 black: Kg8 Ra8; white: Kg1 Nf3 e4",
        "Білі: Крg1, Кf3, пп. е4 (3).\nЧорні: Крg8, Тa8 (2).\nдо e5",
        "White: ♔g1, knight on f3 and pawn e4. Black: ♚g8, ♜a8 e5",
        "r5k1/8/8/8/4P3/5N2/8/6K1 w - - 0 1 https://lichess.org/AbCd1234 e5",
        'r5k1/8/8/8/4P3/5N2/8/6K1 w - - noop; Opening Ruy "a; b"; c7 "x"; D1 20; to e5',
    ],
)
def test_lists_of_pieces_and_a_fen_among_other_things(typed):
    assert read_question(typed, Form.PAIR) == read_question("r5k1/8/8/8/4P3/5N2/8/6K1 f3 e5", Form.PAIR)


def test_lists_may_say_who_moves():
    assert split_position("White: Kg1 Black: Kg8, Nf6. Black to move")[0].knight_is_black


@pytest.mark.parametrize(
    ("typed", "squares"),
    [
        ("r3k3/8/8/3N4/8/8/8/4K3 w - - 0 1 1. Nc7+ Kd7 2. Nxa8", "D5 C7 A8"),
        ("r3k3/8/8/3N4/8/8/8/4K3 w Nc7+ Kd7 Nxa8", "D5 C7 A8"),
        ("4k3/8/8/8/8/5N2/8/1N2K3 w Nb1 → Nbd2 → Nc4 → Nd6+", "B1 D2 C4 D6"),
        ("4k1n1/8/8/8/8/8/8/4K3 b 1... Nf6 2... Ne4", "G8 F6 E4"),
        ("4k1n1/8/8/8/8/8/8/4K3 b 1... Nf6 2. Kd1 Ne4", "G8 F6 E4"),
    ],
)
def test_a_line_gives_the_knights_squares(club, typed, squares):
    question = read_question(typed, Form.ROUTE)
    assert " ".join(map(question.board.name, question.squares)) == squares
    assert text(club.ask(f"/check {typed}")).startswith("✅")


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        (f"move 40 {MOVES}", "from 1 to 14"),
        (MOVES.replace("Bb5", "Bb6"), "“3. Bb6”"),
        (MOVES.replace("Nf1", "Sf1"), "“Sf1”"),
        (f"{MOVES} 15. Sh4", "“Sh4”"),
        ("https://www.chess.com/game/live/123", "choose Share"),
        ("https://lichess.org/study/AbCd1234/EfGh5678", "Copy PGN"),
        (f'[Variant "Crazyhouse"]\n{PGN}', "is a variant"),
        (f"foo {MOVES}", "the word “foo”"),
    ],
)
def test_what_cannot_be_used_says_why(club, typed, said):
    assert said in text(club.ask(f"/path b1 g3 {typed}"))


def test_lichess_gets_only_the_id_and_the_secret_is_never_stored(club, lichess):
    with club.slow_workers():
        club.telegram.say(club.pupil, club.private(), "/path b1 g3 https://lichess.org/FinishedZq9x/black?a=1#18")
        club.wait(3)
        assert b"Finished" in club.database.read_bytes()
        assert b"Zq9x" not in club.database.read_bytes()
    club.settle()
    assert is_answered_before_move_10(club.last())
    (request,) = lichess.requests
    assert request.startswith("GET /game/export/Finished HTTP/1.1\r\n")
    assert "Accept: application/x-chess-pgn" in request
    assert "After 14... g6" in text(club.ask("lichess.org/Finished"))


def test_each_failure_of_lichess_is_named_and_a_429_rests_it(club, lichess):
    causes = dict.fromkeys(["Filtered", "TooMuch1", "Broken11", "Redirect"], "lichess-silent")
    causes |= {"Running1": "game-running", "Missing1": "no-such-game", "Refused1": "lichess-busy"}
    for game, cause in (*causes.items(), ("Finished", "lichess-busy")):
        assert sentence(f"mistake.{cause}") in text(club.ask(f"/path lichess.org/{game}"))
    assert len(lichess.requests) == len(causes)
    club.wait(60)
    assert "photo" in club.ask("/path lichess.org/Finished")


def test_a_hanging_lichess_gets_one_request_at_a_time_and_delays_nobody(club, lichess):
    club.telegram.say(club.pupil, club.group, "/path lichess.org/Hanging1")
    club.wait(3)
    club.telegram.say(club.ukrainian, club.private(club.ukrainian), "lichess.org/Finished")
    for user in (club.coach, club.pupil):
        club.telegram.say(user, club.group, "/path a5 c7")
    club.wait(3)
    assert (len(club.answers(club.group)), len(lichess.requests)) == (2, 1)
    club.settle()
    assert sentence("mistake.lichess-silent") in text(club.last(club.group))
    assert "photo" in club.last(club.private(club.ukrainian))


async def test_the_command_line_reads_files_and_links(capsys, monkeypatch):
    await asyncio.to_thread(Path("game.pgn").write_text, ANNOTATED, encoding="utf-16")
    async with Lichess().serving() as url:
        monkeypatch.setenv("KNIGHTBOT_LICHESS_URL", url)
        for source in ("game.pgn", "lichess.org/Finished"):
            assert await asyncio.to_thread(main, ["path", "b1", "g3", "move", "11", source, "--json"]) == 0
            output = capsys.readouterr()
            assert json.loads(output.out)["moves"] == 3
            assert REACHED in output.err
    assert main(["path", "b1", "g3", "game.pgn"]) == 2
    assert "move 10" in capsys.readouterr().err
