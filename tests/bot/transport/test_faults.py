import logging
import sqlite3
from concurrent.futures.process import BrokenProcessPool

import pytest

from bot.transport.connection import FatalError
from bot.transport.dispatcher import MOST_CRASHES
from tests.support.checker import check_tour
from tests.support.club import labels, route, sentence, text
from tests.support.failures import APOLOGY
from tests.support.faults import MESSAGES, TOKEN

pytestmark = pytest.mark.real_io

EVERYTHING = ("getMe", "getUpdates", "deleteWebhook", *MESSAGES)


def break_the_poll(club):
    club.telegram.updates.end_poll()


def test_the_menu_is_set_in_each_language(club):
    club.restart()
    club.wait(1)
    assert club.telegram.commands["default", "uk"][0] == {
        "command": "path",
        "description": "найкоротший шлях між двома полями",
    }
    assert "/path A5 C7" in club.telegram.descriptions["en"]


@pytest.mark.parametrize("code", [400, 404, 500])
def test_a_failure_to_set_the_menu_is_not_fatal(club, code):
    club.telegram.fail(["setMyCommands", "setMyDescription"], code, "Refused")
    club.restart()
    club.wait(5)
    assert "photo" in club.ask("/path A5 C7")


def test_telegram_down_at_start_up_is_waited_out_with_backoff(club):
    club.stop()
    club.telegram.fail(EVERYTHING, 502, "Bad Gateway")
    club.start()
    club.telegram.say(club.pupil, club.private(), "/path A5 C7")
    club.wait(60)
    assert not club.link.is_healthy
    assert 4 < len(club.telegram.calls_of("getMe", refused=True)) < 10
    club.telegram.faults.clear()
    club.settle()
    assert "photo" in club.last()
    assert club.link.is_healthy


def test_health_fails_only_after_a_while(club):
    club.telegram.fail(EVERYTHING, 502, "Bad Gateway")
    break_the_poll(club)
    club.wait(20)
    assert club.link.is_healthy
    club.wait(60)
    assert not club.link.is_healthy


def test_a_failure_to_connect_is_retried(club):
    club.telegram.fail(["sendPhoto"], 500, "Internal Server Error", times=1)
    club.telegram.say(club.pupil, club.private(), "/path A5 C7")
    club.wait(0.3)
    club.unplug(10)
    club.settle()
    assert len(club.answers(club.private())) == 1


@pytest.mark.parametrize(
    ("code", "description"),
    [
        (400, "Bad Request: TOPIC_CLOSED"),
        (400, "Bad Request: chat not found"),
        (403, "Forbidden: bot was blocked by the user"),
    ],
)
def test_a_permanent_refusal_is_never_retried(club, code, description):
    club.telegram.fail(MESSAGES, code, description, times=1)
    assert not club.say("/path A5 C7")
    club.wait(10)
    assert not club.telegram.calls_of(*MESSAGES)
    assert "photo" in club.ask("/path A1 H8")


def test_a_send_that_timed_out_is_not_repeated(club):
    club.telegram.hang_after(["sendPhoto"], 60)
    club.say("/path A5 C7")
    club.restart()
    club.wait(10)
    assert len(club.answers(club.private())) == 1


def test_a_revoked_token_ends_the_bot_with_a_clear_line(club):
    club.telegram.fail(EVERYTHING, 401, "Unauthorized")
    break_the_poll(club)
    club.wait(1)
    with pytest.raises(FatalError, match="rejects the bot token"):
        club.stop()


def test_a_second_copy_is_named(club, caplog):
    club.telegram.fail(["getUpdates"], 409, "Conflict: terminated by other getUpdates request", times=2)
    break_the_poll(club)
    club.wait(1)
    assert "Another copy" in caplog.text
    assert "photo" in club.ask("/path A5 C7")


def test_an_update_delivered_twice_is_handled_once_even_across_a_restart(club):
    update = {"update_id": 500, "message": club.private().post(club.pupil.json(), {"text": "/help"})}
    club.private().started = True
    for _ in range(2):
        club.telegram.push(update)
        club.telegram.push(update)
        club.settle()
        club.restart()
    assert len(club.answers(club.private())) == 1


def test_update_ids_may_start_again_from_a_lower_number(club):
    club.private().started = True
    for update_id in (9000, 12):
        club.telegram.push(
            {"update_id": update_id, "message": club.private().post(club.pupil.json(), {"text": "/help"})}
        )
        club.wait(30)
    assert len(club.answers(club.private())) == 2
    assert "offset" not in club.telegram.calls_of("getUpdates")[-1].params


def test_an_unreadable_update_blocks_nothing(club):
    club.telegram.push({"message": {"text": "/path A5 C7", "chat": "nonsense"}})
    club.telegram.push({"callback_query": 7})
    assert "photo" in club.ask("/path A5 C7")


def test_an_update_is_on_disk_before_it_is_confirmed_and_is_answered_after_a_crash(club):
    club.telegram.fail(MESSAGES, 429, "Too Many Requests: retry after 300", {"retry_after": 300})
    for end in ("C7", "H8", "B1"):
        club.telegram.say(club.pupil, club.private(), f"/path A5 {end}")
    club.wait(1)
    assert not club.telegram.updates.pending
    club.kill()
    club.telegram.faults.clear()
    club.start()
    club.settle()
    assert [route(answer)[-1] for answer in club.answers(club.private())] == ["C7", "H8", "B1"]
    assert b"/path" not in club.database.read_bytes()


def test_stopping_keeps_what_cannot_be_sent_in_time(club):
    club.telegram.fail(MESSAGES, 429, "Too Many Requests: retry after 300", {"retry_after": 300}, times=1)
    club.telegram.say(club.pupil, club.private(), "/path A5 C7")
    club.wait(1)
    began = club.loop.time()
    club.stop()
    assert club.loop.time() - began < 10
    club.start()
    club.settle()
    assert len(club.answers(club.private())) == 1


def test_an_unexpected_error_gives_an_apology_and_a_traceback(club, monkeypatch, caplog):
    monkeypatch.setattr("bot.domain.solutions._tours", lambda *_, **__: 1 / 0)
    club.expect("ZeroDivisionError", APOLOGY)
    assert "Sorry" in text(club.ask("/tour E4"))
    assert "ZeroDivisionError" in caplog.text
    assert "photo" in club.ask("/path A5 C7")


def test_a_picture_that_cannot_be_drawn_leaves_the_text(club, monkeypatch):
    monkeypatch.setattr("bot.transport.sender.draw", lambda *_: 1 / 0)
    club.expect("ZeroDivisionError")
    assert "A5 → B3" in club.ask("/path A5 C7")["text"]


def test_an_update_that_keeps_killing_the_process_is_set_aside(club):
    club.expect("Set aside /tour", APOLOGY)
    club.telegram.fail(MESSAGES, 502, "Bad Gateway")
    club.telegram.say(club.pupil, club.private(), "/tour E4")
    club.wait(1)
    (waiting,) = club.store.inbox.unanswered()
    club.store.inbox.count_crash(waiting.id, MOST_CRASHES)
    club.kill()
    club.telegram.faults.clear()
    club.start()
    club.settle()
    assert "Sorry" in text(club.last())
    assert "Shortest" in text(club.ask("/path A5 C7"))
    assert b"/tour" not in club.database.read_bytes()


def test_with_a_full_disk_routes_are_answered_and_the_rest_says_so(club):
    club.expect("The database failed")
    club.store.database._connection.set_authorizer(
        lambda action, *_: sqlite3.SQLITE_DENY if action in (sqlite3.SQLITE_INSERT, sqlite3.SQLITE_UPDATE) else 0
    )
    for question in ("/path A5 C7", "/tour E4", "/tour A1 10x10", "/puzzle"):
        message = club.telegram.say(club.pupil, club.private(), question)
        club.telegram.push({"edited_message": message})
    club.wait(5)
    path, tour, large_tour, puzzle = club.answers(club.private())
    assert labels(path)
    assert labels(tour)
    check_tour(route(large_tour), "A1", 10, 10)
    assert sentence("problem.no-buttons") in text(large_tour)
    assert "can't save" in text(puzzle)


def test_a_picture_goes_by_file_id_the_second_time_and_is_uploaded_again_if_that_is_refused(club):
    first, second = club.ask("/path A5 C7"), club.ask("/path A5 C7", club.ukrainian)
    club.telegram.fail(["sendPhoto"], 400, "Bad Request: wrong file identifier/HTTP URL specified", times=1)
    third = club.ask("/path A5 C7")
    assert [bool(call.files) for call in club.telegram.calls_of("sendPhoto")] == [True, False, True]
    assert club.image(first) == club.image(second) == club.image(third)


def test_the_log_has_a_line_for_each_answer_and_no_token_text_or_name(club, caplog):
    caplog.set_level(logging.DEBUG)
    club.telegram.fail(["sendPhoto"], 502, "Bad Gateway", times=1)
    club.restart()
    club.ask("/path A5 C7")
    assert sum("Answered /path in" in line for line in caplog.messages) == 1
    assert not [secret for secret in (TOKEN.partition(":")[2], "A5", "Pupil") if secret in caplog.text]


def test_restarts_do_not_set_aside_an_innocent_slow_command(club, monkeypatch):
    with club.slow_workers():
        monkeypatch.setattr("bot.transport.service.WIND_DOWN", 0)
        club.telegram.say(club.pupil, club.private(), "/tour A1 1x2 avoid A2")
        club.wait(0.1)
        for _ in range(MOST_CRASHES + 1):
            club.restart()
    club.settle()
    assert "Tour" in text(club.last())


def test_a_stop_under_load_doubles_no_answer(club):
    club.telegram.hang_after(MESSAGES, 0.6, times=1000)
    chats = [club.private(club.telegram.add_user("Pupil")) for _ in range(200)]
    for chat in chats:
        club.telegram.say(chat.members[0], chat, "/help")
    club.wait(0.5)
    club.restart()
    club.settle()
    assert {len(club.answers(chat)) for chat in chats} == {1}


def test_a_stray_404_is_not_taken_for_a_revoked_token(club):
    club.telegram.fail(["getUpdates"], 404, "Not Found", times=1)
    break_the_poll(club)
    assert "photo" in club.ask("/path A5 C7")


def test_an_admins_command_outlasts_a_failing_admin_check(club):
    club.telegram.fail(["getChatAdministrators"], 502, "Bad Gateway", times=9)
    assert "photo" in club.ask("/puzzle", club.coach, club.group)


def test_an_admins_command_outlasts_the_move_to_a_supergroup(club):
    group = club.telegram.add_group("Small", [club.coach], supergroup=False)
    club.telegram.say(club.coach, group, "/puzzle")
    supergroup = club.telegram.upgrade(group)
    club.settle()
    assert "Solution" in text(club.ask("/reveal", club.coach, supergroup))


def test_a_refusal_is_shown_though_the_admin_check_is_slow(club):
    panel = club.ask("/settings", club.coach, club.group)
    club.telegram.hang_after(["getChatAdministrators"], 1)
    assert "admins" in club.press(panel, "Dark", club.pupil)


def test_words_put_under_a_picture_do_not_make_later_text_a_picture(club):
    club.press_data(club.ask("/path A5 C7"), "1|help|main")
    assert "text" in club.ask("/help", club.coach)


def test_a_reply_that_telegram_chokes_on_is_given_up_but_not_for_an_outage(club, monkeypatch):
    monkeypatch.setattr("bot.transport.connection.MOST_FAILURES", 2)
    club.telegram.fail(["getUpdates", "sendPhoto"], 502, "Bad Gateway")
    club.telegram.say(club.pupil, club.private(), "/path A5 C7")
    club.wait(120)
    assert club.store.inbox.unanswered()
    assert len(club.telegram.calls_of("sendPhoto", refused=True)) < 12
    club.telegram.faults.clear()
    club.telegram.fail(["sendPhoto"], 500, "Internal Server Error")
    assert "text" in club.ask("/help")


@pytest.mark.parametrize("dies_in", ["bot.features.routes.search.search_tour", "bot.transport.sender.draw"])
def test_a_worker_that_dies_costs_one_apology(club, monkeypatch, dies_in):
    def die(*_):
        raise BrokenProcessPool

    club.expect("BrokenProcessPool", APOLOGY)
    with monkeypatch.context() as patch:
        patch.setattr(dies_in, die)
        assert "Sorry" in text(club.ask("/search A1 5x5"))
    assert "animation" in club.ask("/search A1 5x5")
