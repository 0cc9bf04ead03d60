"""Messages with a command and without one."""

import pytest

from bot.reading import Form, TypedCommand, guess_form, split_command


@pytest.mark.parametrize(
    ("text", "name", "addressee", "words"),
    [
        ("/path", "path", None, ""),
        ("/path,A5 C7", "path", None, "A5 C7"),
        ("/PATH@ThisBot a5 c7", "path", "ThisBot", "a5 c7"),
        ("/path@This_bot: a5", "path", "This_bot", "a5"),
        ("/path\na5\nc7\n", "path", None, "a5\nc7"),
        (" \u200b\ufeff/path\u200b a5", "path", None, "a5"),
        ("/path\u200e@ThisBot a5", "path", "ThisBot", "a5"),
        ("/Шлях а5 с7", "шлях", None, "а5 с7"),
        ("/граи\u0306", "грай", None, ""),
        ("/розв’язок", "розв'язок", None, ""),
        ("/path'a5'", "path", None, "'a5'"),
        ("／ｔｏｕｒ e4", "tour", None, "e4"),
        ("/start p_Key-123 ", "start", None, "p_Key-123"),
        ("/start -_Key-", "start", None, "-_Key-"),
    ],
)
def test_commands(text, name, addressee, words):
    assert split_command(text) == TypedCommand(name, addressee, words)


@pytest.mark.parametrize("text", ["", "/", "/ path", "a5/c7", "try /path", "//"])
def test_text_that_is_no_command(text):
    assert split_command(text) is None


@pytest.mark.parametrize(
    ("text", "form"),
    [
        (text, form)
        for form, texts in {
            Form.PAIR: ["a5 c7", "а 5 с 7", "e4 to h8", "a9 c7", "и1 р8", "5a 7c", "1 5 3 7", "h8 b8 avoid Qd5 d4"],
            Form.TOUR: ["e4", "e 4", "у4", "х8", "5a", "a15x5", "e4 clsoed", "e4 h8 closed", "e4 avoid d4", "27x27"],
            Form.ROUTE: ["a5 b3 d4", "1. Nb3 2. Nd4 3. Nb5", "a5-b3, b3-d4", "a5 b3 z9"],
            None: ["", "hello", "дякую", "see you at 5", "о 5", "я в 5 класі", "I got a 5", "👍", "42", "open", "кінь"],
        }.items()
        for text in texts
    ],
)
def test_guessing(text, form):
    assert guess_form(text) is form


@pytest.mark.parametrize("text", ["my room is b2 this week", "mp3", "ok 5", "я з 7А класу", "2+2", "18:00", "x"])
def test_talk_with_letters_and_numbers_is_chatter(text):
    assert guess_form(text) is None
