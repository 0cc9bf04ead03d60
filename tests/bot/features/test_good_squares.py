"""Checks, forks and outposts in the captions of /moves and /map."""

import pytest

from bot.core.replies import MAX_CAPTION
from tests.support.club import labels, sentence, text

FORK = "r3k2r/pp3ppp/8/3N4/8/8/PP3PPP/4K2R w"
LOPEZ = "r1bq1rk1/2p1bppp/p1np1n2/1p2p3/3PP3/1BP2N1P/PP3PP1/RNBQR1K1 w"


def test_captions_name_forks_and_outposts(club):
    assert "Nc7+ is a fork" in club.ask(f"/moves {FORK}")["caption"]
    assert "Forks: C7 (1" in club.ask(f"/map {FORK}")["caption"]
    assert "Outposts: D5 (1" in club.ask("/map 6k1/pp3ppp/3p4/4p3/4P3/2N5/PP3PPP/6K1 w")["caption"]


def test_the_map_offers_the_route_to_a_fork(club):
    club.press(club.ask(f"/map {FORK}"), "♞C7")
    assert "Nd5 → Nc7+" in str(club.telegram.calls_of("sendPhoto")[-1])


@pytest.mark.parametrize(
    ("position", "key", "piece"),
    [
        ("4k3/8/8/b7/8/2N5/8/4K3 w", "drawn.pinned", "bishop on A5"),
        ("4r1k1/8/8/8/8/2N5/8/4K3 w", "wave.in-check", "rook on E8"),
        ("4r1k1/8/8/8/8/8/8/N3K3 w", "wave.in-check", "rook on E8"),
    ],
)
def test_a_pin_or_a_check_is_given_as_the_reason(club, position, key, piece):
    reason = sentence(key, king="E1", side="black", piece=piece)
    for command in ("moves", "map"):
        assert reason in text(club.ask(f"/{command} {position}"))
    assert reason in text(club.ask(f"/moves {position} strict"))


def test_a_knight_that_can_take_the_checker_is_not_said_to_have_no_move(club):
    assert sentence("wave.only-captures", start="B3") in text(club.ask("/moves 6k1/8/8/8/8/1N6/8/2r1K3 w"))


def test_moves_names_the_moves_and_captures_that_lose_the_knight(club):
    answer = text(club.ask(f"/moves {FORK}"))
    assert "Nf6+" not in answer
    assert sentence("wave.losing", squares="B6, F6, E7") in answer
    assert sentence("wave.losing", squares="C4, D5") in text(club.ask("/moves 7k/8/2p5/3p4/8/4N3/8/6K1 w"))


def test_moves_names_a_discovered_check(club):
    answer = text(club.ask("/moves E5 rnbqkb1r/pppp1ppp/5n2/4N3/8/8/PPPPQPPP/RNB1KB1R w"))
    assert "With check: Nd3+, Nf3+, Nc4+, Ng4+, Ng6+" in answer.replace(" Nc6+,", "")
    assert sentence("wave.losing", squares="D7, F7") in answer  # The king takes, and so leaves the check.


def test_attackers_and_defenders_are_named_on_the_map_and_under_the_strict_rule(club):
    for question in ("map B1 F5", "map B1 F5 strict", "path B1 F5 strict", "check B1 D2 F1 G3 F5 strict"):
        assert "Attacking F5: bishop on C8. Defending: pawn on E4." in text(club.ask(f"/{question} {LOPEZ}"))


def test_with_several_knights_it_asks_which(club):
    for command, said in (("moves", "From F3"), ("map", sentence("wave.no-good-squares"))):
        prompt = club.ask(f"/{command} {LOPEZ}")
        assert text(prompt) == sentence("picker.which-knight")
        assert labels(prompt)[:2] == ["B1", "F3"]
        club.press(prompt, "F3")
        assert said in text(club.last())


def test_a_route_button_from_before_a_puzzle_does_not_give_it_away(club):
    answer = club.ask(f"/map {FORK}", club.coach, club.group)
    club.ask(f"/puzzle D5 C7 {FORK}", club.coach, club.group)
    assert sentence("puzzle.no-spoilers") in (club.press(answer, "♞C7") or text(club.last(club.group)))


@pytest.mark.parametrize(
    "question",
    [
        "map G6 D5 8/1qnRN3/1Nqqb1N1/2q2R2/1nqRq2K/1QNRnQ2/8/3k4 w avoid b1 h5 a6 f8 g7 h1 a7 a8 h7 c2 a2 d2 f2",
        "map A1 r1r1r1rk/8/1r1r1r1r/8/8/PPPPPPPP/8/N6K w",
        "moves D4 2r1k1r1/1r1r1r2/r5r1/8/r2N2r1/8/r5r1/1r1r1r1K w",
    ],
)
def test_a_crowded_position_fits_a_caption(club, question):
    answer = club.ask(f"/{question}", club.ukrainian)
    assert len(answer["caption"]) <= MAX_CAPTION
    assert answer["caption"].endswith(sentence("board.exchanges", "uk"))
