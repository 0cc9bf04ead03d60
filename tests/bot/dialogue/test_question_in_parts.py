"""A question that is given in parts gets the answer of the same words in one message."""

from itertools import product
from random import Random

import pytest

from bot.dialogue import picker
from bot.dialogue.commands import QuestionCommand
from bot.dialogue.prompts import with_words
from bot.features import FEATURES
from bot.reading import Form, Mistake, read_question
from tests.support.checker import check_moves
from tests.support.club import button, labels, route, text

G = "r4rk1/pp1q1ppp/2p5/3n4/3P4/2N5/PP3PPP/R2Q1RK1 w - - 0 17"
POSITIONS = [G, "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR b", "7k/8/8/3p4/8/8/8/1N6", "7k/8/8/3n4/8/8/8/K7"]
COMMANDS = [FEATURES.find(QuestionCommand, name) for name in ("path", "tour", "collect", "check", "map", "moves")]


def random_phrases(random, form):
    start, other = random.sample(["c3", "d5", "g8", "b1", "e4", "f5", "d7", "a5"], 2)
    setting = random.choice([*POSITIONS, "", "", "8x8", "10x10"])
    targets = {
        Form.PAIR: [other, f"to {other}", f"take {other}", f"Nx{other}"],
        Form.TOUR: ["closed", f"to {other}"],
        Form.SQUARE: [""],
    }.get(form, [other, f"{other} h4"])
    extras = ["ignore", "avoid a3", "avoid Rh3 b6", *(["black knight"] if setting in POSITIONS else [])]
    phrases = [random.choice([start, f"from {start}", ""]), random.choice(targets), random.choice(["", *extras])]
    random.shuffle(phrases)
    phrases.insert(random.choice([0, 0, 1]), setting)
    return [phrase for phrase in phrases if phrase]


def read_whole(phrases, command):
    """Reads the phrases as one message. A list to avoid goes last, so that it takes in no other square."""
    return command.read(" ".join(sorted(phrases, key=lambda phrase: phrase.startswith("avoid"))))


def as_tap(command, fragment, message):
    """The square whose button says the same as this message, if the prompt has one."""
    word, _, name = message.partition(" ")
    if word not in ("from", "to") or len(name) != 2:
        return None
    question, square = command.read("", fragment.words), fragment.board.square(name)
    if not picker.has_keyboard(command, fragment.words):
        return square if word == "from" and square in fragment.starts else None
    return square if (word == "to") == bool(question.squares) else None


@pytest.mark.parametrize("command", COMMANDS, ids=lambda command: command.name)
def test_every_split_into_taps_and_messages_asks_the_whole_question(command):
    random, compared = Random(command.name), 0
    for _ in range(15):
        phrases = random_phrases(random, command.form)
        for cuts in product([False, True], repeat=len(phrases)):
            messages = [[]]
            for phrase, is_cut in zip(phrases, cuts, strict=True):
                messages += [[]] * is_cut
                messages[-1] = [*messages[-1], phrase]
            question, said = command.read(""), []
            for message in messages:
                words = " ".join(sorted(message, key=lambda phrase: phrase.startswith("avoid")))
                fragment, said = question.fragment, [*said, *message]
                if question.lacks_start and len(words) == 2:
                    said[-1] = f"from {words}" if names_start(command, fragment, words) else words
                try:
                    whole = read_whole(said, command)
                except Mistake:
                    break
                question = with_words(command, fragment.words, words)
                assert question == whole, (messages, said)
                if (square := as_tap(command, fragment, words)) is not None:
                    assert picker.tapped(command, fragment.words, square) == whole, (messages, said)
                compared += 1
                if picker.missing(command, question) <= 0:
                    break
    assert compared > 40


def names_start(command, fragment, name):
    """Whether a lone square answers "which knight?" or "where did it start?"."""
    return command.form is Form.ROUTE or fragment.board.piece_at(fragment.board.square(name)) == "N"


@pytest.mark.parametrize(
    ("parts", "start", "end"),
    [
        (["/path A5", "to C7"], "A5", "C7"),
        (["/path A5", "10x10", "J10"], "A5", "J10"),
        (["/path A5", "from B1"], "B1", "A5"),
        ([G, "take d7"], "C3", "D7"),
        ([G, "d5 f4"], "D5", "F4"),
        ([f"{G} black knight to e6"], "D5", "E6"),
        ([f"{G} чорним конем на е6"], "D5", "E6"),
        ([f"{G} Nxd5"], "C3", "D5"),
        ([f"{G} Nxc3"], "D5", "C3"),
        ([f"/check {G} Nxd5"], "C3", "D5"),
    ],
)
def test_the_words_are_answered_as_they_were_said(club, parts, start, end):
    squares = route([club.ask(part) for part in parts][-1])
    check_moves(squares, *((10, 10) if "10x10" in parts else ()))
    assert (squares[0], squares[-1]) == (start, end)


def test_every_knight_is_offered_and_the_caption_has_the_whole_position(club):
    knights = club.ask(G)
    assert labels(knights) == ["C3", "D5"]
    club.press(knights, "D5")
    assert "photo" not in club.last()
    assert button(club.last(), "C3")["text"] == "♘"
    club.press(club.last(), "E6")
    assert route(club.last()) == ["D5", "F4", "E6"]
    assert G.split()[0] in text(club.last())


def test_a_reply_to_an_answer_is_asked_in_its_position_and_a_remark_is_not(club):
    expected = text(club.ask(f"{G} d5 f4"))
    for asked in (f"/path {G} e4", f"/moves {G}", f"/check {G} c3 e4"):
        answer = club.ask(asked, chat=club.group)
        assert text(club.ask("d5 f4", chat=club.group, reply_to=answer)) == expected
    assert not club.say("I like d5 f4 more", chat=club.group, reply_to=answer)


@pytest.mark.parametrize(
    ("code", "words", "whole"),
    [
        ("8x8;1;;r;K63;", "c3", "7k/8/8/8/8/8/8/1N6 b1 c3"),
        ("8x8;18;;rm;K63,n1,n6;", "b1", "7k/8/8/8/8/8/8/1N4N1 b1 c3"),
        ("8x8;;35;rxW;Q35,n1,n6;", "from b1", "8/8/8/3q4/8/8/8/1N4N1 b1 d5"),
        ("8x8;;;rB;N63,n1;", "to g6", "7n/8/8/8/8/8/8/1N6 h8 g6"),
        ("8x8;32;;us;;", "from b1", "b1 a5"),
    ],
)
def test_a_stored_prompt_of_any_release_is_completed(code, words, whole):
    said = picker.words_on(COMMANDS[0], picker.Cancel("path", code))
    assert with_words(COMMANDS[0], said, words) == read_question(whole, Form.PAIR)


@pytest.mark.parametrize(
    "first", ["> a5", "#a5", "a5 | please", "8x8;a5;;;;", "від а5 будь ласка " + "будь ласка " * 9]
)
def test_any_words_that_are_understood_fit_on_the_picker(club, first):
    club.press(club.ask(f"/path {first}"), "C7")
    assert route(club.last())[::4] == ["A5", "C7"]
