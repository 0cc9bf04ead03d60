"""One rule for a game: worked cases in the chat, and what must hold in every played position."""

import re
from dataclasses import replace
from itertools import islice
from random import Random

import chess
import pytest

from bot.domain.marking import mark_route
from bot.domain.questions import Question
from solver import NoRoute, game
from solver.wave import spread_wave
from tests.support.club import labels, route, sentence, text
from tests.support.games import after, best_routes, check_route, gives_away, lifted, played

FRIED_LIVER = "r1bqkb1r/pppp1ppp/2n2n2/4p1N1/2B1P3/8/PPPP1PPP/RNBQK2R w"
PETROV = "rnbqkb1r/pppp1ppp/5n2/4N3/8/8/PPPPQPPP/RNB1KB1R w"
CHECKED = "rnbqk1nr/pppp1ppp/4p3/8/1bPP4/8/PP2PPPP/RNBQKBNR w"
PINNED = "4k3/8/8/b7/8/2N5/8/4K3 w"
GAMBIT = "rnbqkb1r/ppp2ppp/4pn2/3p2B1/2PP4/2N5/PP2PPPP/R2QKBNR b"
OPEN_GAME = "r1bqkbnr/pppp1ppp/2n5/4p3/4P3/5N2/PPPP1PPP/RNBQKB1R w"
BARE = "4k3/8/8/8/8/8/8/1N2K3 w"
PAWNS = "7k/8/3p4/1p6/8/p7/8/1N5K w"


@pytest.mark.parametrize(
    ("question", "said", "unsaid"),
    [
        (f"path G5 H8 {FRIED_LIVER}", "Ng5 → Nxf7 → Nxh8\nNxf7 is a fork", "⚠️"),
        (f"map G5 {FRIED_LIVER}", "Forks: F7 (1 move)", "No fork"),
        (f"path G5 H8 strict {FRIED_LIVER}", "no route", "Nxf7"),
        (f"path E5 C6 {PETROV}", "Ne5 → Nc6+", "takes it"),
        (f"path B1 E4 {CHECKED}", "can block the check, but then it is pinned", "→"),
        (f"check B1 C3 E4 {CHECKED}", "Move 2 is illegal: the knight is pinned", "✅"),
        (f"path C3 D5 strict {PINNED}", "pinned", "1 move"),
        (f"path F6 H5 {GAMBIT}", "⚠️ Playing Nh5 uncovers the queen: Bxd8.", "no route"),
        (f"moves F6 {GAMBIT}", "uncovers the queen: Bxd8.", "trapped"),
        ("moves G5 6rk/6pp/8/6N1/8/8/8/6K1 w", "Nf7# is mate", "check"),
        ("moves H5 4k3/8/8/4b2N/8/8/8/4K3 w", "no safe move: it is trapped", "check"),
        (f"path F3 E5 {OPEN_GAME}", "Nxe5 loses a knight for a pawn", "defend"),
        ("map 4k3/8/3p2p1/3Np3/4P3/8/8/4K3 w", "Outposts: D5 (the knight stands there)", "No fork"),
        (f"path B1 E8 {BARE}", "never captured", "takes"),
        ("check r3k3/8/8/3N4/8/8/8/4K3 w - - 0 1 1. Nc7+ Kd7 2. Nxa8", "Nd5 → Nc7+ → Nxa8\nNc7+ is a fork", "❌"),
        ("check r3k3/8/8/3N4/8/8/8/4K3 w - - 0 1 1. Nc7+ Kd7 2. Ne6", "Move 2 lands on E6, where the black king", "✅"),
        ("check 4k1n1/8/8/8/8/8/8/4K3 b 1... Nf6 2... Ne4", "✅", "❌"),
        ("path D4 B3 3r2k1/8/8/8/3N4/8/5PPP/6K1 w", "⚠️ Playing Nb3 allows mate: Rd1#.", "uncovers"),
        ("check B1 C3 avoid D4 4k3/6b1/8/8/8/8/8/1N2K3 w", "bishop on G7 takes the knight", "✅"),
        (f"check B1 A3 B5 D6 {PAWNS}", "✅", "third"),
        (f"check B1 A3 B5 D6 E4 {PAWNS}", "Move 3 takes a third piece", "✅"),
        (f"check Nb1 → Nbc3 → N3d5 {OPEN_GAME}", "✅", "❌"),
        (f"collect G5 H8 A4 {FRIED_LIVER}", "Ng5 → Nxf7 → Nxh8 → Nf7", "no route"),
        (f"puzzle C3 D5 {PINNED}", "pinned", "Puzzle"),
        ("puzzle C3 D5 4r1k1/8/8/8/8/2N5/8/4K3 w exchanges", "no route", "Puzzle"),
        (f"puzzle B1 E8 {BARE}", "never captured", "Puzzle"),
    ],
)
def test_worked_cases(club, question, said, unsaid):
    answer = text(club.ask(f"/{question}"))
    assert said in answer
    assert unsaid not in answer


def test_the_way_to_a_check_is_offered_in_place_of_the_king(club):
    club.press(club.ask(f"/path B1 E8 {BARE}"), "Way to a check")
    assert re.search(r"3 moves.*\nNb1 → \w+ → \w+ → N\w+\+", text(club.last()))


def test_an_uncovered_check_protects_only_the_move_that_gives_it(club):
    assert "❌" in text(club.ask(f"/check E5 G4 H6 {PETROV}"))
    assert "Ne5 → Ng4+ → Ne3\n" in text(club.ask(f"/check E5 G4 E3 {PETROV}"))
    assert "Ne5 → Nf3+ → Nh4\n" in text(club.ask(f"/check E5 F3 H4 {PETROV}"))


def test_the_position_is_folded_and_the_buttons_go_through_the_routes_in_order(club):
    answer = club.ask(f"/path B1 F5 {OPEN_GAME}")
    folded = str(club.telegram.calls_of("sendPhoto")[-1].params["caption"]).partition("<blockquote expandable>")[2]
    assert OPEN_GAME in folded
    assert sentence("board.knight-alone") in folded
    expected = best_routes(chess.Board(OPEN_GAME), chess.B1, chess.F5)
    assert len(expected) > 1
    for squares in expected[:4]:
        assert route(answer) == [chess.square_name(square).upper() for square in squares]
        club.press(answer, "🔀")
    club.press(answer, "Why")
    assert "no route is shorter" in text(answer)


def test_routes_are_those_of_a_plain_search_and_are_written_as_they_replay():
    dice, captures, warnings = Random(1), 0, 0
    for now, start in islice(played(dice), 40):
        board = lifted(now, start)
        end = dice.choice(list(chess.SquareSet(~now.occupied_co[now.turn] & ~now.kings)))
        if not (expected := best_routes(now, start, end)):
            with pytest.raises(NoRoute):
                game.routes(board, start, [end])
            continue
        assert game.routes(board, start, [end]) == expected
        warnings += (warns := gives_away(now, start, expected[-1][1]))
        assert bool(game.giveaway(board, start, expected[-1][1])) == warns
        for move in game.play(board, expected[0]):
            assert now.parse_san(move.san) == chess.Move(move.origin, move.square)
            assert ("x" in move.san) == bool(now.piece_at(move.square))
            captures += "x" in move.san
            now = after(now, move.origin, move.square)
    assert captures > 5
    assert warnings > 1


@pytest.mark.parametrize("counts_exchanges", [True, False])
def test_the_map_the_path_and_the_verdict_agree_on_every_square(counts_exchanges):
    dice, found = Random(2), 0
    for now, start in islice(played(dice), 8):
        board = replace(lifted(now, start), counts_exchanges=counts_exchanges)
        distance = spread_wave(board, start).distance
        for end in range(64):
            if end not in distance:
                with pytest.raises(NoRoute):
                    game.routes(board, start, [end])
                continue
            best = game.routes(board, start, [end], most=1)[0]
            assert len(best) - 1 == distance[end]
            assert mark_route(Question(board, best)).is_right
            check_route(now, best)
            found += 1
    assert found > 100


def test_stars_are_collected_legally_and_no_shorter_walk_passes_them():
    dice, collected = Random(3), 0
    for now, start in islice(played(dice), 15):
        board = lifted(now, start)
        near = [square for square, way in game.reach(board, start).items() if 1 < len(way) < 5]
        if len(near := sorted(set(near) - board.occupied)) < 2:
            continue
        stars = set(dice.sample(near, 2))
        best = game.routes(board, start, stars, most=1)[0]
        check_route(now, best)
        assert stars <= set(best)
        if len(best) <= 6:
            walks = [(start,)]
            for _ in best[2:]:
                walks = [(*walk, to) for walk in walks for to in chess.SquareSet(chess.BB_KNIGHT_ATTACKS[walk[-1]])]
            for walk in (walk for walk in walks if stars <= set(walk)):
                with pytest.raises((AssertionError, KeyError)):
                    check_route(now, walk[: max(map(walk.index, stars)) + 1])
            collected += 1
    assert collected > 3


def test_no_caption_contradicts_itself_and_a_route_is_accepted_as_it_is_written(club):
    dice, pasted = Random(4), 0
    clashes = [("trapped", "is a fork"), ("trapped", "With check"), ("no move", "lost on"), ("takes back", "Nothing")]
    for now, start in islice(played(dice), 15):
        club.wait(60)
        fen, name = " ".join(now.fen().split()[:2]), chess.square_name(start)
        end = chess.square_name(dice.choice(list(chess.SquareSet(~now.occupied_co[now.turn]))))
        path, moves = club.ask(f"/path {name} {end} {fen}"), text(club.ask(f"/moves {name} {fen}"))
        assert not [pair for pair in clashes for said in (text(path), moves) if all(part in said for part in pair)]
        above, _, lost = moves.partition("The knight is lost on")
        safe = " ".join(line for line in above.splitlines()[1:] if not re.search("[a-z]{2}", line) or "take on" in line)
        assert not set(re.findall("[A-H][1-8]", safe)) & set(re.findall("[A-H][1-8]", lost.partition(".")[0]))
        if any("Why" in label for label in labels(path)) and len(route(path)) <= 13:
            assert text(club.ask(f"/check {text(path).splitlines()[1]} {fen}")).startswith("✅")
            pasted += 1
    assert pasted > 4


def test_each_move_of_a_line_is_marked_in_the_position_in_which_it_was_played():
    def marked(*fens):
        line = tuple(lifted(chess.Board(fen), None) for fen in fens)
        return mark_route(Question(lifted(chess.Board(fens[0]), chess.D5), (chess.D5, chess.C7, chess.E6), line=line))

    first = "r3k3/8/8/3N4/8/8/8/4K3 w"
    assert marked(first, "r2k4/2N5/8/8/8/8/8/4K3 w").is_right
    wrong = marked(first, "r7/2Nk4/8/8/8/8/8/4K3 w").wrong_move
    assert (wrong.before, wrong.attacker) == ((chess.D5, chess.C7), chess.D7)


@pytest.mark.real_io
def test_a_games_answers_come_whole_from_a_worker(club):
    for question, said in (("path G5 H8", "Nxh8"), ("map G5", "Forks: F7"), ("path G5 E8", "never captured")):
        assert said in text(club.ask(f"/{question} {FRIED_LIVER}"))


FRIED_LIVER = "r1bqkb1r/pppp1ppp/2n2n2/4p1N1/2B1P3/8/PPPP1PPP/RNBQK2R w"


@pytest.mark.parametrize(
    ("line", "fault"),
    [
        ("1. Nxf7 Kxf7", "Kxf7"),
        ("1. Nxf7 Qa1 2. Nxh8", "Qa1"),
        ("1. Nxf7 Qe7 2. Nxa8", "❌"),
        ("1. Ne6 dxe6 2. Qa8", "Qa8"),
    ],
)
def test_a_line_is_played_to_its_end_whatever_is_captured(club, line, fault):
    verdict = text(club.ask(f"/check {FRIED_LIVER} {line}"))
    assert fault in verdict
    assert "✅" not in verdict
    assert "2 moves" in text(club.ask(f"/check {FRIED_LIVER} 1. Nxf7 Qe7 2. Nxh8"))


def test_mate_and_stalemate_are_named(club):
    assert sentence("chess.mated", king="H8") in text(club.ask("/moves a5 3R3k/6pp/8/n7/8/8/8/6K1 b"))
    assert sentence("chess.stalemate", move="Nf6") in text(club.ask("/path d7 f6 7k/3N1K2/8/8/8/8/8/8 w"))


def test_a_knight_that_is_put_into_a_game_is_named(club):
    added = sentence("note.white-knight", square="C3")
    assert added in text(club.ask(f"/path c3 d5 {FRIED_LIVER}"))
    assert "No knight" not in text(club.ask(f"/path b1 d5 {FRIED_LIVER}"))
