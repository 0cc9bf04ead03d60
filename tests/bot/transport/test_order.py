"""Homework that was sent in time counts, however late and slowly it arrives."""

import socket
import sqlite3
from concurrent.futures.process import BrokenProcessPool
from contextlib import closing, contextmanager
from random import Random

import httpx
import pytest

from bot.settings import Address
from tests.support.club import button, sentence, text
from tests.support.failures import LOCKED
from tests.support.faults import MESSAGES


@pytest.fixture
def club(club):
    club.telegram.lag(0.15, 0.4)
    return club


def homework(club, post, count, moves=("c2", "d4")):
    link = button(post, "Solve")["url"].partition("=")[2]
    pupils = [club.telegram.add_user("Pupil") for _ in range(count)]
    club.telegram.chats[post["chat"]["id"]].members += pupils
    for message in (f"/start {link}", *moves):
        for pupil in pupils:
            club.telegram.say(pupil, club.private(pupil), message)
    return pupils


def solvers(club, chat=None):
    return len(club.store.results.scores((chat or club.group).id, 0))


def scheduled_post(club):
    club.ask("/schedule daily 18:00 UTC", club.coach, club.group)
    club.skip(hours=7)
    task = club.store.puzzles.open_in(club.group.id)[0].task
    return club.last(club.group), [" ".join(map(task.board.name, task.solution))]


def start_with_webhook(club):
    """Returns a function that delivers what Telegram holds, in any order and one update every half second."""
    with socket.create_server(("127.0.0.1", 0)) as listener:
        address = Address(*listener.getsockname())
    club.start(webhook_url="https://127.0.0.1/hook", webhook_listen=address)
    club.wait(2)

    async def deliver(update):
        headers = {"X-Telegram-Bot-Api-Secret-Token": club.telegram.webhook["secret_token"]}
        async with httpx.AsyncClient(verify=False) as client:
            (await client.post(f"http://127.0.0.1:{address.port}", json=update, headers=headers)).raise_for_status()

    def deliver_all():
        pending = club.telegram.updates.pending
        for update in Random(1).sample(list(pending), len(pending)):
            club.run(deliver(update))
            pending.remove(update)
            club.wait(0.5)

    return deliver_all


@pytest.mark.parametrize("by_webhook", [False, True])
def test_a_reveal_comes_after_all_that_was_sent_before_it_and_before_the_rest(club, by_webhook):
    post = club.ask("/puzzle A1 D4", club.coach, club.group)
    club.stop()
    early = homework(club, post, 30)
    club.epoch += 3 * 3600
    club.telegram.say(club.coach, club.group, "/reveal")
    late = homework(club, post, 5)
    club.telegram.say(club.pupil, club.group, "/path A1 D4")
    club.epoch += 3600
    start_with_webhook(club)() if by_webhook else club.start()
    club.settle()
    assert solvers(club) == 30
    assert all(text(club.last(club.private(pupil))).startswith("🎉") for pupil in early)
    assert not any("🎉" in text(answer) for pupil in late for answer in club.answers(club.private(pupil)))
    solution, route = club.answers(club.group)[1:]
    assert text(solution).count("Pupil") == 30
    assert "photo" in route
    assert "Solved by: 30" in text(post)


@pytest.mark.parametrize("by_webhook", [False, True])
def test_nothing_falls_due_until_the_backlog_is_read(club, by_webhook):
    post, moves = scheduled_post(club)
    club.stop()
    homework(club, post, 20, moves)
    club.epoch += 86400
    if by_webhook:
        deliver_all = start_with_webhook(club)
        club.wait(300)
        deliver_all()
    else:
        club.telegram.hang_after(["getUpdates"], 15, times=2)
        club.start()
    club.wait(60)
    club.settle()
    assert text(club.answers(club.group)[-2]).count("Pupil") == 20


def test_a_laptop_that_wakes_does_not_trust_the_poll_that_it_slept_through(club):
    post, moves = scheduled_post(club)
    club.telegram.hang_after(["getUpdates"], 1000)
    club.wait(26)
    club.telegram.updates.end_poll()
    club.wait(1)
    homework(club, post, 3, moves)
    club.epoch += 86400
    club.wait(15)
    assert text(club.answers(club.group)[-2]).count("Pupil") == 3


def test_a_migration_comes_between_what_was_sent_before_it_and_after(club):
    group = club.telegram.add_group("Small", [club.coach], supergroup=False)
    post = club.ask("/puzzle A1 D4", club.coach, group)
    club.stop()
    homework(club, post, 5)
    club.telegram.say(club.coach, group, "/schedule daily 18:00 UTC")
    supergroup = club.telegram.upgrade(group)
    club.telegram.say(club.coach, supergroup, "/reveal")
    club.start()
    club.settle()
    assert solvers(club, supergroup) == 5
    assert any(text(answer).count("Pupil") == 5 for answer in club.answers(supergroup))
    assert club.store.schedules.get(supergroup.id)


def test_a_reveal_that_telegram_keeps_failing_holds_up_no_route_and_no_practice(club):
    club.telegram.fail(["getChatAdministrators"], 502, "Bad Gateway")
    club.telegram.say(club.coach, club.group, "/reveal")
    club.telegram.say(club.pupil, club.private(), "/path A5 C7")
    club.telegram.say(club.pupil, club.private(), "/puzzle")
    club.wait(2)
    assert len(club.answers(club.private())) == 2


def test_by_webhook_a_closing_holds_up_no_other_chat(club):
    club.stop()
    deliver_all = start_with_webhook(club)
    club.telegram.fail(["getWebhookInfo"], 502, "Bad Gateway")
    for chat, command in ((club.group, "/reveal"), (club.private(), "/path A5 C7")):
        club.telegram.say(club.pupil, chat, command)
        deliver_all()
    club.wait(2)
    assert not club.answers(club.group)
    assert "photo" in club.last()


def test_a_puzzle_that_was_never_posted_is_not_open(club):
    club.ask("/schedule daily 18:00 UTC", club.coach, club.group)
    club.telegram.fail(MESSAGES, 400, "Bad Request: TOPIC_CLOSED")
    for _ in range(5):
        club.skip(days=1)
    club.telegram.faults.clear()
    assert "Correct" in text(club.ask("/check A1 B3", chat=club.group))
    assert sentence("schedule.trouble-topic") in text(club.ask("/schedule", club.coach, club.group))
    club.skip(days=1)
    assert "Puzzle" in text(club.last(club.group))
    assert "could not" not in text(club.ask("/schedule", club.coach, club.group))


@pytest.mark.parametrize(
    ("refusal", "is_removal"),
    [
        ("Forbidden: CHAT_WRITE_FORBIDDEN", False),
        ("Forbidden", False),
        ("Forbidden: bot was kicked from the chat", True),
    ],
)
def test_only_real_removal_ends_a_schedule(club, refusal, is_removal):
    scheduled_post(club)
    club.telegram.fail(MESSAGES, 403, refusal, times=1)
    club.say("/help", chat=club.group)
    club.wait(5)
    assert (club.store.schedules.get(club.group.id) is None) == is_removal
    assert (not club.store.puzzles.open_in(club.group.id)) == is_removal


@pytest.mark.parametrize(
    ("command", "after_twenty", "one_back"),
    [
        ("/tour E4", "Square 21 ", "Square 20 "),
        ("/search A1 5x5", "Step 20:", "Step 19:"),
        ("/path A5 C7", "Move 4", "Move 3"),
    ],
)
def test_each_quick_tap_is_a_step(club, command, after_twenty, one_back):
    answer = club.ask(command)
    for _ in range(20):
        club.telegram.press(club.pupil, club.private(), answer, button(answer, "▶")["callback_data"])
        club.wait(0.1)
    club.settle()
    assert after_twenty in text(answer)
    club.press(answer, "◀")
    assert one_back in text(answer)


@contextmanager
def locked(club):
    club.expect(LOCKED)
    with closing(sqlite3.connect(club.database, isolation_level=None)) as other:
        other.executescript("BEGIN; SELECT * FROM chats")
        yield


def test_a_removal_that_a_refusal_shows_comes_after_the_backlog(club):
    post = club.ask("/puzzle A1 D4", club.coach, club.group)
    pupils = homework(club, post, 100, [])  # Telegram vouches for nobody once the bot is out.
    club.settle()
    club.stop()
    club.telegram.say(club.pupil, club.group, "/help")
    for pupil in pupils:
        club.telegram.say(pupil, club.private(pupil), "c2 d4")
    club.telegram.remove_bot(club.group)
    club.start()
    club.settle()
    assert solvers(club) == 100


@pytest.mark.parametrize("is_refused", [False, True])
def test_how_a_post_went_is_noted_once_a_lock_ends(club, is_refused):
    club.telegram.fail(MESSAGES, 502, "Bad Gateway", times=2)
    if is_refused:
        club.telegram.fail(MESSAGES, 400, "Bad Request: TOPIC_CLOSED")
    club.telegram.say(club.coach, club.group, "/puzzle A1 D4")
    club.wait(1.5)
    with locked(club):
        club.wait(50)
    club.wait(2)
    assert [bool(puzzle.set.post) for puzzle in club.store.puzzles.open_in(club.group.id)] == [True] * (not is_refused)


def test_a_migration_outlasts_a_long_lock_and_holds_up_no_bare_route(club):
    group = club.telegram.add_group("Small", [club.coach], supergroup=False)
    club.ask("/settings uk", club.coach, group)
    with locked(club):
        supergroup = club.telegram.upgrade(group)
        club.telegram.say(club.pupil, club.private(), "e4 h8")
        club.wait(2)
        assert "photo" in club.last()
        club.wait(70)
    club.wait(3)
    assert club.store.chats.choices(supergroup.id).language == "uk"


def test_a_post_is_not_reopened_by_an_edit_that_was_held_up(club):
    post = club.ask("/puzzle A1 D4", club.coach, club.group)
    with club.slow_workers():
        homework(club, post, 1, ["/tour A1 1x2 avoid A2", "c2 d4"])
        club.telegram.say(club.coach, club.group, "/reveal")
        club.wait(5)
    club.settle()
    assert "closed" in text(post)


def test_a_post_is_not_reopened_by_an_edit_from_before_a_restart(club):
    post = club.ask("/puzzle A1 D4", club.coach, club.group)
    club.follow(post, "Solve")
    club.telegram.fail(MESSAGES, 502, "Bad Gateway", chat=club.private())
    club.telegram.say(club.pupil, club.private(), "c2 d4")
    club.telegram.say(club.coach, club.group, "/reveal")
    club.wait(8)
    club.telegram.faults.clear()
    club.kill()
    club.start()
    club.settle()
    assert "closed" in text(post)


def test_a_contest_runs_from_when_it_is_posted(club):
    club.telegram.fail(MESSAGES, 502, "Bad Gateway")
    club.telegram.say(club.coach, club.group, "/puzzle A1 D4 for 15 min")
    club.wait(3)
    club.kill()
    club.telegram.faults.clear()
    club.epoch += 7200
    club.start()
    club.wait(10)
    (post,) = club.answers(club.group)
    club.epoch += 14 * 60
    club.follow(post, "Solve")
    assert text(club.ask("c2 d4")).startswith("🎉")


def test_a_set_is_posted_and_closed_though_its_pictures_cannot_be_drawn(club, monkeypatch):
    def die(*_):
        raise BrokenProcessPool

    monkeypatch.setattr("bot.transport.sender.draw", die)
    club.expect("BrokenProcessPool")
    assert button(club.ask("/puzzle 2 for 1 min", club.coach, club.group), "Solve")
    club.wait(70)
    assert "Solutions" in text(club.answers(club.group)[1])


def test_a_solve_is_dated_when_it_was_sent(club):
    post = club.ask("/puzzle A1 D4", club.coach, club.group)
    club.stop()
    homework(club, post, 1)
    club.epoch += 11 * 86400
    club.start()
    club.ask("/reveal", club.coach, club.group)
    assert "this month\nNobody yet." in text(club.ask("/top", chat=club.group))
