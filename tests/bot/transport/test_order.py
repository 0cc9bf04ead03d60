"""Homework that was sent in time counts, however late and slowly it arrives."""

import socket
from random import Random

import httpx
import pytest

from bot.settings import Address
from tests.support.club import button, text
from tests.support.faults import MESSAGES


@pytest.fixture
def club(club):
    club.telegram.lag(0.15, 0.4)
    return club


def homework(club, post, count, moves=("c2", "d4")):
    link = button(post, "Solve")["url"].partition("=")[2]
    pupils = [club.telegram.add_user("Pupil") for _ in range(count)]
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


def test_a_reveal_that_telegram_keeps_failing_holds_up_no_route_and_soon_no_puzzle(club):
    club.telegram.fail(["getChatAdministrators"], 502, "Bad Gateway")
    club.telegram.say(club.coach, club.group, "/reveal")
    club.telegram.say(club.pupil, club.private(), "/path A5 C7")
    club.telegram.say(club.pupil, club.private(), "/puzzle")
    club.wait(2)
    assert len(club.answers(club.private())) == 1
    club.wait(20)
    assert len(club.answers(club.private())) == 2


def test_a_puzzle_that_was_never_posted_is_not_open(club):
    club.ask("/schedule daily 18:00 UTC", club.coach, club.group)
    club.telegram.fail(MESSAGES, 400, "Bad Request: TOPIC_CLOSED")
    for _ in range(5):
        club.skip(days=1)
    club.telegram.faults.clear()
    assert "Correct" in text(club.ask("/check A1 B3", chat=club.group))
    assert "topic and General are closed" in text(club.ask("/schedule", club.coach, club.group))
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
    club.wait(1)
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
