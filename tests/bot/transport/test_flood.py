import pytest

from tests.support.club import button, route, text
from tests.support.faults import EDITS, MESSAGES


def most_within(seconds, calls):
    times = sorted(call.time for call in calls)
    return max(sum(start <= time < start + seconds for time in times) for start in times)


def pupils(club, count):
    return [club.telegram.add_user(f"Pupil {number}") for number in range(count)]


def test_a_lesson_of_thirty_is_answered_in_order_within_100_seconds(club):
    boards = [club.ask(f"/path A1 {end}", club.coach, club.group) for end in ("H8", "H7", "G8")]

    def press_buttons(turn):
        board = boards[turn % 3]
        club.telegram.press(club.coach, club.group, board, button(board, "▶" if turn % 2 else "◀")["callback_data"])

    for turn in range(60):
        press_buttons(turn)
        club.wait(1)
    began, commands = club.loop.time(), []
    for turn, pupil in enumerate(pupils(club, 30)):
        commands.append(club.telegram.say(pupil, club.group, "/path A5 C7")["message_id"])
        press_buttons(turn)
        club.wait(1 / 3)
    for turn in range(90):
        press_buttons(turn)
        club.wait(1)

    assert [answer["reply_to_message"]["message_id"] for answer in club.answers(club.group)[3:]] == commands
    assert club.telegram.calls_of("sendPhoto")[-1].time - began <= 100
    assert most_within(60, club.telegram.calls_of(*MESSAGES, *EDITS)) <= 20
    assert club.telegram.toasts.keys() == club.telegram.queries.keys()


def test_redraws_that_pile_up_collapse_into_the_last(club):
    answer = club.ask("/tour E4", chat=club.group)
    data = button(answer, "▶")["callback_data"]
    for step in range(1, 41):
        club.telegram.press(club.pupil, club.group, answer, data.replace("|>1|", f"|{step}|"))
    club.settle()
    assert text(answer).startswith("Square 41 of 64")
    assert len(club.telegram.calls_of(*EDITS)) <= 6


def test_the_whole_bot_stays_under_thirty_a_second_and_a_chat_near_one(club):
    for pupil in pupils(club, 100):
        club.telegram.say(pupil, club.private(pupil), "/help")
    for _ in range(12):
        club.telegram.say(club.pupil, club.private(), "/help")
    club.settle()
    assert len(club.telegram.calls_of(*MESSAGES)) == 112
    assert most_within(0.999, club.telegram.calls_of(*MESSAGES)) == 30
    assert most_within(5, club.telegram.calls_of(*MESSAGES, chat=club.private())) <= 7


def test_a_429_is_waited_out_for_that_chat_alone(club):
    club.telegram.fail(
        MESSAGES, 429, "Too Many Requests: retry after 40", {"retry_after": 40}, times=1, chat=club.group
    )
    for end in ("C7", "H8"):
        club.telegram.say(club.pupil, club.group, f"/path A5 {end}")
    club.wait(1)
    club.telegram.say(club.pupil, club.private(), "/help")
    club.wait(1)
    assert club.answers(club.private())
    club.wait(37)
    assert not club.answers(club.group)
    club.settle()
    assert [route(answer)[-1] for answer in club.answers(club.group)] == ["C7", "H8"]


def test_one_who_sends_hundreds_is_told_once_and_crowds_out_nobody(club):
    for _ in range(300):
        club.telegram.say(club.pupil, club.group, "/help")
    club.telegram.say(club.coach, club.group, "/path A5 C7")
    club.wait(15)
    assert any("photo" in answer for answer in club.answers(club.group))
    assert sum("slow down" in text(answer) for answer in club.answers(club.group)) == 1
    assert len(club.answers(club.group)) == 10
    assert "photo" in club.ask("/tour E4", chat=club.group)


def test_commands_that_piled_up_while_the_bot_was_down_are_no_flood(club):
    club.stop()
    for hour in range(12):
        club.telegram.say(club.pupil, club.group, "/help", date=hour * 3600 + 1)
    club.start()
    club.settle()
    assert [text(answer)[:8] for answer in club.answers(club.group)] == ["♞ Basics"] * 12


def test_a_slow_answer_shows_work_and_holds_up_no_quick_one(club):
    earlier = club.ask("/path A5 C7", chat=club.group)
    with club.slow_workers():
        club.telegram.say(club.coach, club.group, "/tour A1 1x2 avoid A2")
        club.telegram.say(club.coach, club.group, "/help")
        query = club.telegram.press(club.coach, club.group, earlier, button(earlier, "▶")["callback_data"])
        club.telegram.say(club.pupil, club.group, "/moves E4")
        club.wait(1.5)
        so_far, is_acknowledged = len(club.answers(club.group)), query in club.telegram.toasts
    club.settle()
    assert (so_far, is_acknowledged) == (3, True)
    assert club.telegram.calls_of("sendChatAction", chat=club.group)
    assert [text(answer)[:5] for answer in club.answers(club.group)[1:]] == ["From ", "♞ Bas", "Tour:"]


@pytest.mark.parametrize(("least", "most", "rate"), [(0.2, 0.2, 28), (0.4, 0.4, 28), (0.15, 0.4, 25)])
def test_slow_calls_do_not_slow_a_backlog_or_break_the_limit(club, least, most, rate):
    club.telegram.lag(least, most)
    for pupil in pupils(club, 240):
        club.telegram.say(pupil, club.private(pupil), "/privacy")
    club.settle()
    calls = club.telegram.calls_of(*MESSAGES)
    assert most_within(1, calls) <= 30
    assert 210 / (calls[210].time - calls[0].time) >= rate


def test_a_burst_in_a_backlog_does_not_cost_the_later_commands(club):
    club.stop()
    for date in [1] * 12 + [3600]:
        club.telegram.say(club.pupil, club.group, "/help" if date == 1 else "/tour E4", date=date)
    club.start()
    club.settle()
    assert "photo" in club.last(club.group)
