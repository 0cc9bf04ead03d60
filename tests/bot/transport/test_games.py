"""What the transport promises to any game, tried on the least one: a button that toasts, and one that redraws."""

import pytest

from bot.core.feature import Declaration, Features
from bot.core.handlers import Tap
from bot.core.payloads import Payload
from bot.core.replies import Toast
from bot.features import FEATURES
from tests.bot.transport.test_flood import most_within, pupils
from tests.support.club import button, sentence, text
from tests.support.faults import EDITS, MESSAGES


class Step(Payload, verb="step-of-a-test"):
    effect: str
    number: int


@Tap(Step, redraws=True, is_game=True)
def step(request, payload):
    content = request.content(f"Step {payload.number}")
    effects = {"toast": [Toast(content.text)], "edit": request.redraw(content), "send": request.send(content)}
    return effects[payload.effect]


@pytest.fixture
def tap(club, monkeypatch):
    features = Features(*FEATURES.all(Declaration), *step.declarations)
    monkeypatch.setattr(FEATURES, "__dict__", vars(features))
    return lambda user, message, effect, number: club.telegram.press(
        user, club.group, message, f"1|{Step.verb}|{effect}|{number}"
    )


def board(club):
    return club.group.post(club.telegram.me, {"text": "A game"})


def test_thirty_children_get_every_toast_in_order_on_a_slow_line_in_a_busy_group(club, tap):
    keyboard, children, taps = board(club), pupils(club, 30), {}
    club.telegram.lag(0.05, 0.6)
    club.telegram.fail(["answerCallbackQuery"], 502, "Bad Gateway", times=3)
    with club.slow_workers():
        for number, child in enumerate(children):
            club.telegram.say(child, club.group, "/privacy" if number % 10 else "/tour A1 1x2 avoid A2")
        for number in range(6):
            taps |= {tap(child, keyboard, "toast", number): child.id for child in children}
            club.wait(1 / 3)
        club.wait(3)
    seen = {child.id: [] for child in children}
    for call in club.telegram.calls_of("answerCallbackQuery"):
        seen[taps[call.params["callback_query_id"]]].append(call.params.get("text"))
    assert list(seen.values()) == [[f"Step {number}" for number in range(6)]] * 30


def test_a_toast_waits_for_a_slow_answer(club):
    panel = club.ask("/settings", club.coach, club.group)
    club.telegram.hang_after(["getChatAdministrators"], 5)
    assert sentence("problem.admins-only") in club.press(panel, sentence("settings.games-off"))


def test_each_tap_that_is_turned_away_says_so_and_does_not_count(club, tap, monkeypatch):
    monkeypatch.setattr("bot.transport.flood.MOST_WAITING_REDRAWS", 2)
    message = board(club)
    queries = [tap(club.pupil, message, "edit", number) for number in range(4)]
    club.settle()
    toasts = [club.telegram.toasts[query].get("text") for query in queries]
    assert (toasts, text(message)) == ([None] * 2 + [sentence("problem.tap-skipped")] * 2, "Step 1")


def test_a_tap_on_a_keyboard_that_is_in_use_is_never_stray(club, tap):
    older, keyboard = club.ask("/start", chat=club.group), board(club)
    tap(club.pupil, keyboard, "toast", 1)
    club.telegram.press(club.pupil, club.group, older, button(older, "Route")["callback_data"])
    query = tap(club.pupil, keyboard, "toast", 2)
    club.settle()
    assert club.telegram.toasts[query]["text"] == "Step 2"


def test_busy_games_take_turns_and_leave_room_for_answers_and_other_redraws(club, tap):
    page, games = club.ask("/help", chat=club.group), [board(club) for _ in range(3)]
    club.wait(60)
    began = len(club.telegram.calls)
    for turn in range(24):
        for game in games:
            tap(club.pupil, game, "edit", turn)
        tap(club.ukrainian, games[0], "send", turn)
        club.wait(1)
        before = (len(club.answers(club.group)), text(page))
        if turn % 6 == 2:
            club.telegram.say(club.coach, club.group, "/privacy")
        elif turn % 6 == 5:
            club.telegram.press(club.coach, club.group, page, f"1|help|{'club' if turn % 12 == 5 else 'main'}")
        club.wait(4)
        assert turn % 6 != 2 or any("I store" in text(new) for new in club.answers(club.group)[before[0] :])
        assert turn % 6 != 5 or text(page) != before[1]
        assert turn < 5 or all(int(text(game).split()[1]) > turn - 5 for game in games)
    calls = [call for call in club.telegram.calls[began:] if call.method in (*MESSAGES, *EDITS)]
    assert most_within(60, [call for call in calls if call.params["text"].startswith("Step")]) <= 18
    assert most_within(60, calls) <= 20


def test_a_move_every_four_seconds_is_shown_at_once(club, tap):
    duel = board(club)
    for move in range(24):
        tap((club.pupil, club.ukrainian)[move % 2], duel, "edit", move)
        club.wait(0.5)
        assert text(duel) == f"Step {move}"
        club.wait(3.5)


def test_a_long_line_of_answers_and_a_game_both_move_on(club, tap):
    duel = board(club)
    for child in pupils(club, 45):
        club.telegram.say(child, club.group, "/privacy")
    tap(club.pupil, duel, "edit", 1)
    club.wait(12)
    assert text(duel) == "Step 1"
    club.wait(20)  # The minute's allowance is gone by now.
    tap(club.ukrainian, duel, "edit", 2)
    club.wait(30)
    assert text(duel) == "Step 2"
    club.wait(20)
    assert len(club.answers(club.group)) == 1 + 38
