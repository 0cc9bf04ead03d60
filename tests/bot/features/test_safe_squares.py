"""The two rules for safe squares, as the chat reads, answers and keeps them."""

import random

import pytest

from bot.cli import main
from bot.dialogue import picker
from bot.dialogue.commands import QuestionCommand
from bot.domain.codes import encode
from bot.domain.questions import Question
from bot.features import FEATURES
from bot.reading import Form, Mistake, read_question
from bot.reading.fen import split_position
from tests.support.club import labels, sentence, text

LOPEZ = "r1bq1rk1/2p1bppp/p1np1n2/1p2p3/3PP3/1BP2N1P/PP3PP1/RNBQR1K1 w"
CENTRE = "r1bq1rk1/pp2bppp/2n1pn2/3p4/3P4/2NBPN2/PP3PPP/R1BQ1RK1 w"
ROOKS = "3r2k1/8/8/8/8/2N5/8/3R2K1 w"


@pytest.mark.parametrize(
    ("question", "said"),
    [
        (f"B1 F5 {LOPEZ}", ["4 moves", "Attacking F5: bishop on C8. Defending: pawn on E4."]),
        (f"F3 E5 {CENTRE}", ["1 move"]),
        (f"F3 F5 {CENTRE}", ["no route", "pawn on E6"]),
        (f"C3 D5 {ROOKS}", ["1 move"]),
        ("C3 D5 3r2k1/3r4/8/8/8/2N5/8/3R2K1 w", ["Nxd7", "Attacking D5: rook on D8. Defending: rook on D1."]),
        ("E4 D6 r1bqkb1r/pp1npppp/2p2n2/8/3PN3/8/PPP1QPPP/R1B1KBNR w", ["1 move", "Nd6# is mate"]),
        ("C3 E4 4k3/8/8/b7/8/2N5/8/4K3 w", ["no route", "pinned"]),
    ],
)
def test_the_chat_counts_exchanges_in_a_game(club, question, said):
    answer = text(club.ask(f"/path {question}"))
    assert [part for part in [*said, "Exchanges count"] if part not in answer] == []


def test_a_button_gives_the_other_rule_where_it_differs(club):
    for command in ("path C3 D5", "check C3 D5", "collect C3 D5", "moves C3", "map C3"):
        club.press(club.ask(f"/{command} {ROOKS}"), "Strict rule")
        assert "Strict rule" in text(club.last())
        assert "Exchanges" in labels(club.last())
    assert "Strict rule" not in labels(club.ask(f"/path C3 E4 {ROOKS}"))


def test_a_rule_may_come_before_the_position(club):
    club.ask("/path суворо")
    club.ask(ROOKS)
    assert "no route" in text(club.ask("D5"))


def test_a_puzzle_is_guarded_under_either_rule(club):
    club.ask(f"/puzzle C3 F6 {ROOKS}", club.coach, club.group)
    for rule in ("", "strict", "exchanges"):
        assert sentence("puzzle.no-spoilers") in text(club.ask(f"/path C3 F6 {ROOKS} {rule}", club.coach, club.group))


def test_one_message_may_not_name_both_rules():
    with pytest.raises(Mistake):
        read_question(f"C3 D5 {ROOKS} strict exchanges", Form.PAIR)


def test_a_fragment_from_before_the_rule_stays_strict():
    said = picker.words_on(
        FEATURES.find(QuestionCommand, "path"),
        picker.Cancel("path", encode(Question(split_position(ROOKS)[0], (), is_from_fen=True))),
    )
    question = read_question("D5", Form.PAIR, said, prefers_exchanges=True)
    assert not question.board.counts_exchanges


def test_a_question_in_stored_parts_is_the_question_in_one_message():
    chance = random.Random(1)
    for _ in range(40):
        rule = chance.choice(["", "strict", "exchanges", "суворо", "з розмінами"])
        parts = [chance.choice([LOPEZ, CENTRE, ROOKS]), rule, "avoid A4"]
        chance.shuffle(parts)
        earlier = ""
        for part in [*parts, "to H4"]:
            question = read_question(part, Form.PAIR, earlier, prefers_exchanges=True)
            earlier = question.fragment.words
        assert question == read_question(" ".join([*parts, "to H4"]), Form.PAIR, prefers_exchanges=True)
        assert question.board.counts_exchanges == (rule not in ("strict", "суворо"))


def test_a_reply_keeps_the_rule_of_the_answer_unless_it_names_one(club):
    for rule, reply, kept in (
        ("strict", "C3 E4", "Strict"),
        ("", "C3 E4", "Exchanges"),
        ("", "C3 E4 strict", "Strict"),
    ):
        answer = club.ask(f"/path C3 B5 {ROOKS} {rule}")
        assert kept in text(club.ask(reply, reply_to=answer))


def test_the_command_line_gives_the_chats_answer(club, capsys):
    assert main(["path", "C3", "D5", ROOKS]) == 0
    assert capsys.readouterr().out.strip() == text(club.ask(f"/path C3 D5 {ROOKS}"))
    assert main(["path", "C3", "D5", ROOKS, "strict"]) == 1


def test_a_puzzle_that_counts_exchanges_states_that_rule(club):
    assert sentence("puzzle.rule-exchanges") in text(club.ask(f"/puzzle C3 F6 {ROOKS} exchanges"))
