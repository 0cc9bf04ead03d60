"""Clubs never wait for each other, and an answer that was sent in time counts."""

import asyncio
from random import Random

import pytest

from bot.core.events import Removed, Typed
from bot.domain.people import Chat, Person
from bot.transport.order import LONGEST_TURN_WAIT, QUICK_WORK, Order
from tests.support.clock import SimulatedLoop
from tests.support.club import button, sentence, text
from tests.support.faults import EDITS, MESSAGES, Fault

ADMIN_CHECK = ["getChatAdministrators"]


def opened(club, command="/puzzle A1 D4"):
    """The group's post, and the pupil's board."""
    post = club.ask(command, club.coach, club.group)
    return post, club.follow(post, "Solve")


def other_group(club):
    return club.telegram.add_group("Other", [club.telegram.add_user("Other coach")], [club.pupil, club.ukrainian])


def is_solved_within(club, seconds):
    club.telegram.say(club.pupil, club.private(), "c2 d4")
    club.wait(seconds)
    return text(club.last()).startswith("🎉")


def order_sheets(club, person, count):
    for _ in range(count):
        club.telegram.say(person, club.private(person), "/sheet 1 easy")


@pytest.mark.parametrize("closing", ["here", "elsewhere", "deadline"])
def test_a_strangers_sheets_and_a_closing_hold_up_no_tap(club, closing):
    (_, board), other, stranger = opened(club), other_group(club), club.telegram.add_user("Stranger")
    club.ask("/puzzle A1 H8 for 1 min", other.admins[0], other)
    with club.slow_workers():
        order_sheets(club, stranger, 30)
        if closing == "deadline":
            club.wait(65)
            assert not club.store.puzzles.open_in(other.id)
        else:
            club.telegram.say(stranger, club.group if closing == "here" else other, "/reveal")
        club.telegram.press(club.pupil, club.private(), board, button(board, "C2")["callback_data"])
        club.wait(0.2)
        assert "C2" in text(board)
        club.kill()


def test_a_pupils_own_sheet_holds_up_neither_their_answer_nor_the_reveal(club):
    opened(club)
    club.wait(3)  # The post and its count of those who have begun have used up the group's burst.
    with club.slow_workers():
        order_sheets(club, club.pupil, 3)
        club.telegram.say(club.pupil, club.private(), "c2 d4")
        club.telegram.say(club.coach, club.group, "/reveal")
        club.wait(0.45)
        assert text(club.last()).startswith("🎉")
        assert "Pupil 1" in text(club.last(club.group))
        club.kill()


def test_a_redraw_that_needs_a_worker_holds_up_nothing_else_in_its_chat(club):
    route = club.ask("/path A1 Z26 26x26", chat=club.group)
    before = text(route)
    with club.slow_workers():
        club.telegram.press(club.pupil, club.group, route, button(route, "▶")["callback_data"])
        club.wait(1)
        club.telegram.say(club.coach, club.group, "/help")
        club.wait(0.2)
        assert (club.last(club.group) is not route, text(route)) == (True, before)
    club.settle()
    assert text(route) != before


@pytest.mark.parametrize("fault", [{"hang": 1000}, {"refusal": (429, "Too Many Requests", {"retry_after": 120})}])
def test_a_stuck_admin_check_holds_up_only_its_own_groups_moves_and_not_for_long(club, fault):
    (post, _), other = opened(club), other_group(club)
    club.follow(club.ask("/puzzle B1 E4", other.admins[0], other), "Solve", club.ukrainian)
    club.follow(club.last(other), "Solve")
    club.follow(post, "Solve")
    club.wait(3)
    club.telegram.faults.append(Fault(ADMIN_CHECK, other, 1, **fault))
    club.telegram.say(other.admins[0], other, "/reveal")
    club.telegram.say(club.ukrainian, club.private(club.ukrainian), "c3 e4")
    club.telegram.say(club.pupil, other, "/help")
    assert is_solved_within(club, 0.2)
    assert len(club.answers(other)) == 2
    assert "🎉" not in text(club.last(club.private(club.ukrainian)))
    club.wait(LONGEST_TURN_WAIT)
    assert "🎉" in text(club.last(club.private(club.ukrainian)))
    club.settle()
    assert "Учень 2" in text(club.last(other))


@pytest.mark.parametrize("stop", ["stop", "kill"])
@pytest.mark.parametrize("steps", range(0, 24, 4))
def test_a_contest_closes_on_time_though_the_bot_stops_as_it_is_posted(club, stop, steps):
    async def just_after_the_post():
        await posted.wait()
        for _ in range(steps):
            await asyncio.sleep(0)

    posted = asyncio.Event()
    club.telegram.on_call = lambda method, _: method == "sendPhoto" and posted.set()
    club.telegram.say(club.coach, club.group, "/puzzle A1 D4 for 15 min")
    club.run(just_after_the_post())
    getattr(club, stop)()
    club.epoch += 600
    club.start()
    club.settle()
    (puzzle,) = club.store.puzzles.open_in(club.group.id)
    assert puzzle.set.deadline - 900 in [
        post["date"] for post in club.answers(club.group)
    ]  # A kill may repeat the post.
    club.epoch += puzzle.set.deadline - 5 - club.now()
    club.wait(2)
    assert club.store.puzzles.open_in(club.group.id)
    club.wait(8)
    assert not club.store.puzzles.open_in(club.group.id)


def test_the_coach_gets_solutions_that_a_muted_bot_could_not_post(club):
    post, _ = opened(club, "/puzzle A1 B3 for 1 min")
    assert "→" not in text(club.follow(post, sentence("button.digest"), club.coach))
    club.telegram.fail(MESSAGES + EDITS, 400, "Bad Request: not enough rights to send text messages", chat=club.group)
    club.wait(70)
    assert club.answers(club.group) == [post]
    assert "A1 → B3" in text(club.follow(post, sentence("button.digest"), club.coach)).replace("\xa0", " ")
    club.telegram.faults.clear()
    assert sentence("puzzle.reveal-again") in text(club.ask("/reveal", club.coach, club.group))
    assert text(club.ask("/reveal", club.coach, club.group, reply_to=post)) == sentence("puzzle.closed-before")


@pytest.mark.parametrize(("limit", "restarts"), [("", False), (" for 15 min", False), (" for 15 min", True)])
def test_names_that_were_queued_before_a_forget_are_not_posted(club, limit, restarts):
    post, _ = opened(club, f"/puzzle A1 D4{limit}")
    club.follow(post, "Solve", club.ukrainian)
    for pupil in (club.pupil, club.ukrainian):
        club.ask("c2 d4", pupil)
    question = club.ask("/forget")
    club.telegram.fail(MESSAGES, 429, "Too Many Requests", {"retry_after": 30}, times=1, chat=club.group)
    for command in ("/reveal", "/top"):
        club.telegram.say(club.coach, club.group, command)
    club.wait(2)
    club.telegram.press(
        club.pupil, club.private(), question, button(question, sentence("button.forget"))["callback_data"]
    )
    club.wait(2)
    if restarts:
        club.restart()
    club.settle()
    assert "Pupil 1" not in "".join(map(text, club.answers(club.group)))
    assert all("Учень 2" in text(answer) for answer in club.answers(club.group)[-2:])


def random_day(seed):
    """Three clubs act at random. Jobs take up to a minute, and so do the admin checks of club 1.

    Returns the events in the order in which they were decided, and how long each took to answer.
    """
    random, loop, log, waits = Random(seed), SimulatedLoop(), [], {}

    async def find_pupils(groups, events):
        return {event.chat.id for event in events if -(event.chat.id // 10) in groups}

    async def act(number, club, kind):
        person = Person(10 * club + random.randrange(3), "")
        chat = Chat(person.id if kind in ("move", "sheet") else -club)
        event = Removed(chat) if kind == "deadline" else Typed(chat, person, number, 0, "")
        turn = order.join(event, closes=-club if kind in ("reveal", "deadline") else None)
        await order.to_decide(turn, is_read_only=False)
        if kind == "move":
            await order.after_closings(turn, -club)
        elif kind == "sheet":
            with turn.at_worker():
                await asyncio.sleep(random.choice([0.1, 1, 60]))
        elif club == 1:
            await asyncio.sleep(random.uniform(0, 60))
        log.append((number, club, kind, person.id))
        order.note_decided(turn)
        await order.to_answer(turn)
        order.note_answered(turn)
        waits[number] = loop.time() - turn.arrived

    async def play():
        async with asyncio.TaskGroup() as tasks:
            for number in range(80):
                kind = random.choice(["move", "move", "sheet", "sheet", "reveal", "deadline"])
                tasks.create_task(act(number, random.randint(1, 3), kind))
                await asyncio.sleep(random.choice([0, 0, 0, 0.1, 2]))

    order = Order(find_pupils)
    try:
        loop.run_until_complete(play())
    finally:
        loop.close()
    return log, waits


@pytest.mark.parametrize("seed", range(25))
def test_clubs_never_wait_for_each_other_and_an_answer_in_time_counts(seed):
    log, waits = random_day(seed)
    assert len(log) == 80
    for place, (number, club, kind, person) in enumerate(log):
        if kind == "move" or (club != 1 and kind != "sheet"):
            assert waits[number] < 0.1 + (LONGEST_TURN_WAIT if club == 1 else QUICK_WORK)
        passed = [each for each in log[place:] if each[0] < number and each[1] == club]
        if kind in ("reveal", "deadline"):
            assert not [each for each in passed if each[2] == "move"]
        elif kind == "move":
            assert not [each for each in passed if each[2:] == ("move", person)]
            assert club == 1 or not [each for each in passed if each[2] in ("reveal", "deadline")]
