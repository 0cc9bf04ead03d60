"""Telegram's ways with files and descriptions."""

import pytest

from bot.playground.standin import FILE_UNAVAILABLE
from bot.transport.lookups import FILE_TRIES
from bot.wording import Words
from tests.support.failures import APOLOGY
from tests.support.models import HAS_MODELS, objections


def upload(club):
    message = club.telegram.upload(club.pupil, club.private(), "CHESS.DAT", b"A5 C7")
    club.settle()
    return message


@pytest.mark.parametrize(("failures", "is_solved"), [(2, True), (1000, False)])
def test_a_file_that_is_unavailable_is_asked_for_a_few_times(club, failures, is_solved):
    if not is_solved:
        club.expect("temporarily unavailable", APOLOGY)
    club.telegram.fail(["getFile"], 400, f"Bad Request: {FILE_UNAVAILABLE}", times=failures)
    upload(club)
    assert ("document" in club.last()) == is_solved
    assert len(club.telegram.calls_of("getFile", refused=True)) == min(failures, FILE_TRIES)


def test_an_upload_is_not_answered_again_when_only_its_file_id_changes(club):
    message = upload(club)
    for change, solutions in (("file_id", 1), ("file_unique_id", 2)):
        edited = message | {"document": message["document"] | {change: "another"}, "edit_date": club.now()}
        club.telegram.push({"edited_message": edited})
        club.settle()
        assert len(club.telegram.calls_of("getFile") + club.telegram.calls_of("getFile", refused=True)) == solutions


def test_a_file_id_that_is_refused_in_an_edit_is_forgotten(club):
    first, second = club.ask("/path A5 C7"), club.ask("/path A5 C7")
    data = first["reply_markup"]["inline_keyboard"][0][0]["callback_data"]
    club.press_data(first, data)
    expected = club.image(first)
    club.telegram.forget_files()
    club.press_data(second, data)
    assert len(club.telegram.calls_of("editMessageMedia", refused=True)) == 1
    assert club.image(second) == expected


def test_the_hosts_description_is_neither_overwritten_nor_hidden(club):
    club.restart()
    club.wait(1)
    club.telegram.descriptions[""] = "Our club's bot"
    club.telegram.short_descriptions["uk"] = "Наш бот"
    club.restart()
    club.wait(1)
    assert club.telegram.descriptions == {"": "Our club's bot", "en": "", "uk": ""}
    ours = Words("en")("help.short-description")
    assert club.telegram.short_descriptions == {"": ours, "en": ours, "uk": "Наш бот"}


def test_our_own_description_is_updated(club):
    club.restart()
    club.wait(1)
    club.restart(language="uk")
    club.wait(1)
    assert club.telegram.descriptions[""] == Words("uk")("help.description")


@pytest.mark.parametrize(
    "params",
    [{}, {"text": ["x"]}, {"text": "x", "silent": True}, {"text": "x", "reply_parameters": {"message_id": 1, "a": 1}}],
)
@pytest.mark.skipif(not HAS_MODELS, reason="aiogram does not support this Python")
def test_the_second_judge_objects_to_a_malformed_call(params):
    assert objections("sendMessage", {"chat_id": 1} | params, {})
