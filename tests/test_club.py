"""The club's own alarms go off. Every other test of the bot relies on them."""

import pytest

from tests.support.club import Club
from tests.support.failures import APOLOGY
from tests.support.models import HAS_MODELS, objections


def crash(*_, **__):
    raise RuntimeError("on purpose")


@pytest.mark.parametrize(
    ("command", "broken"),
    [("/search A1 5x5", "bot.domain.solutions.trace_search"), ("/sheet", "bot.transport.sender.draw")],
)
def test_a_crash_fails_the_test_that_met_it(club, monkeypatch, command, broken):
    monkeypatch.setattr(broken, crash)
    with pytest.raises(AssertionError, match="RuntimeError: on purpose"):
        club.say(command)


@pytest.mark.parametrize("person", ["pupil", "ukrainian"])
def test_an_apology_must_be_expected_too(club, monkeypatch, person):
    monkeypatch.setattr("bot.domain.solutions._tours", crash)
    club.expect("on purpose")
    with pytest.raises(AssertionError, match=APOLOGY):
        club.say("/tour E4", getattr(club, person))


def test_a_crash_that_no_one_waited_for_is_found_at_the_end(tmp_path, monkeypatch):
    monkeypatch.setattr("bot.domain.solutions._tours", crash)
    with pytest.raises(AssertionError, match="on purpose"), Club(tmp_path / "club.db", monkeypatch) as club:  # noqa: PT012
        club.telegram.say(club.pupil, club.private(), "/tour E4")
        club.wait(5)


def test_an_expected_error_must_happen(tmp_path, monkeypatch):
    with pytest.raises(AssertionError, match="never happened"), Club(tmp_path / "club.db", monkeypatch) as club:
        club.expect("on purpose")


@pytest.mark.parametrize(
    ("key", "is_sound"),
    [({"text": "A1", "callback_data": "a"}, True), ({"text": "A1", "data": "a"}, False), ({"text": 1}, False)],
)
@pytest.mark.skipif(not HAS_MODELS, reason="aiogram does not support this Python")
def test_a_call_is_judged_down_to_its_buttons(key, is_sound):
    call = {"chat_id": 1, "text": "Hello", "reply_markup": {"inline_keyboard": [[key]]}}
    assert (not objections("sendMessage", call, {})) == is_sound
