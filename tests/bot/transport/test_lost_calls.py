"""Whatever calls are lost, what cannot be asked for again arrives, and the coach is told only what happened."""

import asyncio
from itertools import cycle
from random import Random

import pytest

from bot.transport.outbox import MOST_TIME_OUTS
from tests.support.checker import check_path
from tests.support.club import button, labels, route, sentence, text
from tests.support.faults import EDITS, MESSAGES, Fault


def lose(club, monkeypatch, is_lost):
    """The calls that `is_lost` picks never reach Telegram, and time out."""
    call = club.telegram.call

    async def lossy(method, params, files):
        if method in (*MESSAGES, *EDITS) and is_lost(params):
            await asyncio.Future()
        return await call(method, params, files)

    monkeypatch.setattr(club.telegram, "call", lossy)


def tap(club, message, label):
    """The coach taps, and does not wait for the answer."""
    club.wait(2)
    club.telegram.press(club.coach, club.private(club.coach), message, button(message, label)["callback_data"])
    club.wait(1)


def seen(club, chat, words):
    return [message for message in club.answers(chat) if words in text(message)]


def draft(club):
    return club.follow(club.ask("/homework", club.coach, club.group), "", club.coach)


def digest(club, *pupils):
    post = club.ask("/puzzle A1 D4 for 15 min", club.coach, club.group)
    for pupil in pupils:
        club.follow(post, "Solve", pupil)
    return club.follow(post, "digest", club.coach)


def run_down(club, random):
    if random.random() < 0.5:
        club.kill()
        club.start()
    club.wait(60)
    club.settle()


@pytest.mark.parametrize("seed", range(4))
def test_all_arrives_and_no_claim_is_ever_ahead_of_the_facts(club, monkeypatch, seed):
    random, coach, preview = Random(seed), club.private(club.coach), draft(club)
    pupils = [club.join(f"Child {number}") for number in range(4)]
    club.group.members += pupils
    blockers, claims = random.sample(pupils, seed % 3), []

    def reminded():
        return sum(bool(seen(club, club.private(pupil), "🔔")) for pupil in pupils)

    def is_lost(params):
        said = params.get("text") or params.get("caption", "")
        if "✅ Posted" in said:
            claims.append(bool(seen(club, club.group, "🧩")))
        if "Reminders sent" in said:
            claims.append(said.startswith(sentence("reminder.sent", count=reminded())))
        return random.random() < 0.35

    lose(club, monkeypatch, is_lost)
    tap(club, preview, "Post")
    run_down(club, random)
    (post,) = seen(club, club.group, "🧩")
    assert text(preview) == sentence("homework.posted", name="Club")
    for pupil in pupils:
        club.follow(post, "Solve", pupil)
        club.private(pupil).bot_removed = pupil in blockers
    panel = club.follow(post, "digest", club.coach)
    for count in (len(pupils) - len(blockers), len(blockers))[: 1 + bool(blockers)]:
        before = reminded()
        tap(club, panel, "Remind")
        run_down(club, random)
        assert text(club.last(coach)).startswith(sentence("reminder.sent", count=count))
        assert reminded() == before + count
        pupils = blockers
        for pupil in blockers:
            club.private(pupil).bot_removed = False
    club.say("/reveal", club.coach, club.group)
    assert seen(club, club.group, sentence("set.solutions"))
    for game in ("/race", "/duel"):
        assert labels(club.ask(game, chat=club.group))
    assert set(claims) == {True}


@pytest.mark.parametrize("ending", ["closed", "withdrawn", "overdue", "forgotten"])
def test_a_reminder_that_is_no_longer_due_is_dropped(club, ending):
    panel = digest(club, club.pupil)
    club.telegram.fail(MESSAGES, 429, "Too Many", {"retry_after": 60}, times=1, chat=club.private())
    tap(club, panel, "Remind")
    club.stop()
    club.epoch += 3600 * (ending == "overdue")
    club.telegram.fail(MESSAGES, 429, "Too Many", {"retry_after": 60}, times=1, chat=club.private())
    club.start()
    if ending == "closed":
        club.telegram.say(club.coach, club.group, "/reveal")
    elif ending == "withdrawn":
        club.store.sets.set_withdrawn(1, withdrawn=True)
    elif ending == "forgotten":
        club.store.forget(club.pupil.id)
    club.settle()
    assert not seen(club, club.private(), "🔔")
    assert text(club.last(club.private(club.coach))).startswith(sentence("reminder.sent", count=0))


def test_a_digest_and_a_closing_are_sent_again(club, monkeypatch):
    post, losses = club.ask("/puzzle A1 D4", club.coach, club.group), cycle([True, True, False])
    lose(club, monkeypatch, lambda _: next(losses))
    club.press(panel := club.follow(post, "digest", club.coach), "Close", club.coach)
    club.press(panel, sentence("manage.close-yes"), club.coach)
    check_path(route(club.last(club.group)), "A1", "D4")


def test_a_second_tap_while_reminders_wait_doubles_none(club):
    panel = digest(club, club.pupil)
    club.telegram.fail(MESSAGES, 429, "Too Many", {"retry_after": 60}, times=1, chat=club.private())
    for _ in range(2):
        tap(club, panel, "Remind")
    club.settle()
    assert len(seen(club, club.private(), "🔔")) == 1


def test_a_second_tap_on_post_says_that_the_set_is_on_its_way(club):
    preview = draft(club)
    data = button(preview, "Post")["callback_data"]
    club.telegram.fail(MESSAGES, 429, "Too Many", {"retry_after": 60}, times=1, chat=club.group)
    tap(club, preview, "Post")
    club.wait(5)
    query = club.telegram.press(club.coach, club.private(club.coach), preview, data)
    club.wait(1)
    assert club.telegram.toasts[query]["text"] == sentence("homework.posting")
    club.settle()
    assert club.press_data(preview, data, club.coach) == sentence("homework.already-posted")
    assert len(seen(club, club.group, "🧩")) == 1


def test_a_post_that_never_arrives_is_a_draft_again(club, monkeypatch):
    preview = draft(club)
    with monkeypatch.context() as patch:
        lose(club, patch, lambda params: params["chat_id"] == club.group.id)
        tap(club, preview, "Post")
        assert text(preview) == sentence("homework.posting")
        club.wait(400)
    assert text(preview) == sentence("homework.refused", name="Club")
    again = club.last(club.private(club.coach))
    for label in (sentence("homework.button-draft"), "Post"):
        club.press(again, label, club.coach)
    assert len(seen(club, club.group, "🧩")) == 1


def test_a_set_that_was_opened_stays_though_its_post_was_never_confirmed(club):
    club.telegram.faults.append(Fault(["sendPhoto"], club.group, MOST_TIME_OUTS + 1, hang=60))
    club.telegram.say(club.coach, club.group, "/puzzle A1 D4")
    club.wait(1)
    link = button(club.last(club.group), "Solve")["url"].partition("=")[2]
    club.telegram.say(club.pupil, club.private(), f"/start {link}")
    club.wait(400)
    assert len(club.answers(club.group)) == MOST_TIME_OUTS
    assert club.store.puzzles.open_in(club.group.id)


def test_a_race_whose_board_never_arrives_makes_way_for_the_next(club, monkeypatch):
    with monkeypatch.context() as patch:
        lose(club, patch, lambda _: True)
        club.telegram.say(club.pupil, club.group, "/race")
        club.wait(400)
    assert "A1" in str(labels(club.ask("/race", chat=club.group)))


def test_the_second_copy_of_a_race_that_was_won_meanwhile_has_no_keys(club):
    club.telegram.hang_after(["sendPhoto"], 60)
    club.telegram.say(club.pupil, club.group, "/race A1 B3")
    club.wait(2)
    club.press(club.last(club.group), "B3")
    first, second = club.answers(club.group)
    assert ("Pupil 1" in text(first), text(second), labels(second)) == (True, sentence("race.is-over"), [])


@pytest.mark.parametrize("words", ["CHAT_SEND_PHOTOS_FORBIDDEN", "CHAT_SEND_MEDIA_FORBIDDEN", "CHAT_RESTRICTED"])
def test_the_servers_own_words_for_missing_rights_are_understood(club, words):
    preview = draft(club)
    club.telegram.fail(["sendPhoto"], 400, f"Bad Request: {words}", chat=club.group)
    assert "A5 → B3" in club.ask("/path A5 C7", chat=club.group)["text"]
    club.telegram.fail(["sendMessage"], 400, "Bad Request: CHAT_WRITE_FORBIDDEN", chat=club.group)
    club.press(preview, "Post", club.coach)
    assert sentence("homework.trouble-rights") in text(club.last(club.private(club.coach)))
