"""What was said earlier still counts in a reply, and after a prompt."""

import pytest

from bot.dialogue.quoting import in_quoted_position
from bot.features import FEATURES
from bot.reading import Cause, Form, Mistake, read_question, split_command
from bot.wording import LANGUAGES, Words, plain
from bot.wording.routes import position_of
from tests.support.checker import check_path
from tests.support.club import route, sentence, text

F = "4k3/8/2p5/8/8/8/8/1N2K3 w"
G = "r4rk1/pp1q1ppp/2p5/3n4/3P4/2N5/PP3PPP/R2Q1RK1 w"


def replied(words, setting, language):
    caption = plain(position_of(Words(language), read_question(f"b1 e4 {setting}", Form.PAIR)))
    return in_quoted_position(FEATURES, words, caption)


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("board", [F, "", "10x9"])
@pytest.mark.parametrize("options", ["avoid c3 d2", "ignore avoid Qh5", "avoid a3 Kh8 Qg7 Rh7 Bh6 Nh5 Ph4"])
def test_a_reply_keeps_the_whole_position(language, board, options):
    asked = split_command(replied("b1 f3", f"{board} {options}", language)).words
    assert read_question(asked, Form.PAIR) == read_question(f"b1 f3 {board} {options}", Form.PAIR)


@pytest.mark.parametrize("words", ["a1 b3 5x5", f"{F} e4", "10 5 8\n7 2 11\n4 9 6\n1 12 3"])
def test_a_reply_with_its_own_board_is_left_alone(words):
    assert replied(words, "avoid c3", "en") is None


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_reply_is_refused_if_the_caption_names_only_some_walls(language):
    with pytest.raises(Mistake) as raised:
        read_question(split_command(replied("b1 f3", "avoid a6..h7", language)).words, Form.PAIR)
    assert raised.value.cause is Cause.LIST_CUT_SHORT


@pytest.mark.parametrize("walls", ["a4-g4 a5-g5", "a4..g5", "a4:g5"])
def test_a_route_goes_round_a_range_of_walls(club, walls):
    found = route(club.ask(f"/path a1 a8 avoid {walls}"))
    check_path(found, "A1", "A8", walls=[file + rank for file in "ABCDEFG" for rank in "45"])
    assert len(found) - 1 == 9


def test_lines_with_the_same_start_and_end_are_separate_routes():
    question = read_question("a1 b3 d4\na1 c2 d4", Form.ROUTE)
    assert (question.squares, [note.key for note in question.notes]) == ((0, 17, 27), ["note.more-routes"])
    assert len(read_question("a1 b3\na1 c2 d4", Form.ROUTE).squares) == 5


def test_the_answer_after_a_prompt_says_that_words_were_passed_over(club):
    note = sentence("note.abridged")
    club.press(club.ask("/check Solution:\n1. Nb3 2. Nd4"), "A1")
    assert note in text(club.last())
    club.ask("/check 1. Nb3 2. Nd4")
    assert note not in text(club.ask("a1"))


@pytest.mark.parametrize(("option", "rest"), [("ignore", "c3 e6"), ("чорний кінь", "to e6")])
def test_an_option_alone_is_added_to_a_prompt_and_is_otherwise_talk(club, option, rest):
    assert text(club.ask(option)) == text(club.ask("zzz"))
    whole = text(club.ask(f"{G} {option} {rest}"))
    club.ask(G)
    club.ask(option)
    assert text(club.ask(rest)) == whole
