"""What a coach does with a set once it is posted, and what a pupil may do once it is closed."""

from pathlib import Path
from random import Random

import pytest

from bot.features.sets.managing import PUPILS_ON_A_PAGE
from bot.transport.flood import DOUBLE_TAP
from tests.support.club import button, labels, sentence, text
from tests.support.faults import MESSAGES

ANSWER = "B3 D4"


def posted(club, limit=""):
    return club.ask(f"/puzzle A1 D4 {limit}", club.coach, club.group)


def digest(club, post, *taps):
    message = club.follow(post, "digest", club.coach)
    for label in taps:
        club.press(message, label, club.coach)
    return message


def top(club):
    return text(club.ask("/top", chat=club.group))


def test_the_digest_names_its_group_and_each_tap_checks_the_rights(club):
    post = posted(club)
    panel = digest(club, post)
    assert text(panel).startswith("👥 Club")
    assert len(labels(panel)) == 4
    key = club.store.puzzles.with_id(1).key
    club.group.admins.remove(club.coach)
    for line in (Path(__file__).parents[1] / "formats/buttons-of-a-digest.txt").read_text(encoding="utf-8").split():
        data = line.replace("KEY", key).replace("GROUP", str(club.group.id))
        assert club.press_data(panel, data, club.coach) == sentence("digest.admins-only"), data


def test_buttons_give_a_deadline_to_a_set_that_had_none(club):
    post = posted(club)
    panel = digest(club, post, "Deadline", "Warsaw", "Tue 23")
    hours = dict(panel)
    club.press(panel, "18:00", club.coach)
    assert all("Tuesday, 23 March, 18:00" in text(each) for each in (post, panel))
    club.skip(days=1, hours=5)
    assert sentence("puzzle.closed") in text(post)
    assert club.press(hours, "20:00", club.coach) == sentence("deadline.closed")


@pytest.mark.parametrize(
    ("limit", "typed", "shown"),
    [
        ("", "until sat 18:00 Kyiv", "Saturday, 27 March, 18:00"),
        ("until fri 18:00 UTC", "for 20 min", "Monday, 22 March, 12:20"),
        ("for 5 min", "for 20 min", "contest of 20 min"),
        ("for 5 min", "до сб 18:00 Київ", "Saturday, 27 March, 18:00"),
        ("until fri 18:00 UTC", "until 5 may 18:30", "5 May, 18:30"),
        ("until fri 18:00 UTC", "до 5 травня 18:30", "5 May, 18:30"),
        ("until fri 18:00 UTC", "until today 9:00", "Friday"),
        ("until fri 18:00 UTC", "3 easy until sat 18:00", "Friday"),
        ("until fri 18:00 UTC", "until whenever", "Friday"),
    ],
)
def test_a_limit_in_reply_moves_the_deadline_or_is_refused_and_posts_nothing(club, limit, typed, shown):
    post = posted(club, limit)
    answer = club.ask(f"/puzzle {typed}", club.coach, club.group, reply_to=post)
    assert shown in text(post)
    assert (sentence("deadline.moved") in text(answer)) == (shown != "Friday")
    assert len(club.store.puzzles.latest_in(club.group.id, 9)) == 1


def test_a_reply_that_needs_a_zone_and_a_reading_still_moves_the_deadline(club):
    post = posted(club)
    club.press(club.ask("/puzzle until sat 6", club.coach, club.group, reply_to=post), "Kyiv", club.coach)
    club.press(club.last(club.group), "18:00", club.coach)
    assert "Saturday, 27 March, 18:00" in text(post)
    club.ask("/reveal", club.coach, club.group)
    for typed in ("until sun 6", "for 5 min"):
        assert text(club.ask(f"/puzzle {typed}", club.coach, club.group, reply_to=post)) == sentence("deadline.closed")
    assert len(club.store.puzzles.latest_in(club.group.id, 9)) == 1


def test_a_timer_that_was_due_leaves_a_moved_deadline_alone(club):
    post = posted(club, "for 5 min")
    club.stop()
    club.epoch += 290
    club.telegram.say(club.coach, club.group, "/puzzle for 20 min", reply_to=post)
    club.epoch += 60
    club.start()
    club.wait(10)
    puzzle = club.store.puzzles.with_id(1)
    assert (puzzle.is_closed, club.store.sets.overdue()) == (False, [])


def test_closing_asks_first_waits_for_answers_in_time_and_acts_once(club):
    post = posted(club)
    for pupil in (club.pupil, club.ukrainian):
        club.follow(post, "Solve", pupil)
    assert sentence("set.begun", count=2) in text(post)
    panel = digest(club, post, "Close now")
    assert club.answers(club.group) == [post]
    yes = button(panel, "Yes")["callback_data"]
    club.wait(DOUBLE_TAP)
    club.telegram.fail(["getChatAdministrators"], 429, "Too Many Requests", {"retry_after": 2}, times=1)
    club.telegram.say(club.pupil, club.private(), f"/start d_{club.store.puzzles.with_id(1).key}")  # It is slow.
    club.telegram.say(club.pupil, club.private(), ANSWER)
    club.wait(0.2)
    club.telegram.press(club.coach, club.private(club.coach), panel, yes)
    club.telegram.say(club.ukrainian, club.private(club.ukrainian), ANSWER)
    club.settle()
    club.press_data(panel, yes, club.coach)
    _, solutions = club.answers(club.group)
    assert sentence("puzzle.solved-by", names="Pupil 1") in text(solutions)
    assert top(club).endswith("solved\n1. Pupil 1 — 1")


def test_a_withdrawn_set_shows_no_solutions_and_counts_nowhere(club):
    post = posted(club, "for 5 min")
    link = dict(post)
    club.follow(post, "Solve")
    club.ask(ANSWER)
    panel = digest(club, post, "More", "Withdraw")
    assert "Pupil 1" in top(club)
    club.press(panel, "Yes", club.coach)
    club.skip(hours=1)
    assert sentence("set.withdrawn") in text(post)
    assert text(club.follow(link, "Solve")) == sentence("set.withdrawn")
    assert not any("→" in text(message) for message in club.answers(club.group))
    assert (top(club), club.store.term(club.group.id).puzzles) == (sentence("top.nobody"), ())


@pytest.mark.parametrize("state", ["open", "closed", "uncounted"])
def test_a_withdrawn_set_is_restored_as_it_stood(club, state):
    post = posted(club, "for 30 min")
    if state != "uncounted":
        club.follow(post, "Solve")
        club.ask(ANSWER)
    if state != "open":
        club.say("/reveal", club.coach, club.group)

    def seen():
        return text(post), labels(post), top(club), club.store.term(club.group.id), club.store.sets.with_id(1).puzzles

    before = seen()
    panel = digest(club, post, *(["More"] if state == "open" else []), "Withdraw", "Yes")
    assert seen() != before
    restore = button(panel, "Restore")["callback_data"]
    for _ in range(2):
        club.wait(5)
        club.press_data(panel, restore, club.coach)
        assert seen() == before


def test_a_set_that_is_restored_after_its_deadline_closes(club):
    panel = digest(club, posted(club, "for 5 min"), "More", "Withdraw", "Yes")
    club.skip(hours=1)
    club.press(panel, "Restore", club.coach)
    club.skip(hours=0)
    assert sum("→" in text(message) for message in club.answers(club.group)) == 1


def test_the_report_outlives_a_withdrawn_set_that_was_opened(club):
    post = posted(club)
    club.follow(post, "Solve")
    digest(club, post, "More", "Withdraw", "Yes")
    link = button(club.ask("/report", club.coach, club.group), "")["url"].partition("=")[2]
    assert text(club.ask(f"/start {link}", club.coach)) == sentence("report.no-puzzles")
    posted(club)
    assert "document" in club.say(f"/start {link}", club.coach)[-1]


def test_each_pupil_who_is_behind_is_reminded_once_in_their_language(club):
    blocker, stranger = club.join("A blocker"), club.telegram.add_user("Stranger")
    earlier = club.ask("/puzzle A1 B3", club.coach, club.group)
    for person in (blocker, club.ukrainian, club.coach):
        club.follow(earlier, "Solve", person)
    club.ask("/puzzle", stranger)
    post = posted(club)
    club.follow(post, "Solve")
    club.ask(ANSWER)
    club.telegram.fail(MESSAGES, 403, "Forbidden: bot was blocked by the user", chat=club.private(blocker))
    panel = digest(club, post, "Remind")
    told = text(club.last(club.private(club.coach))).splitlines()
    assert told == [sentence("reminder.sent", count=1), sentence("reminder.missed", count=1)]
    club.telegram.faults.clear()
    club.restart()
    club.press(panel, "Remind", club.coach)
    assert text(club.last(club.private(club.coach))) == sentence("reminder.sent", count=1)
    club.wait(DOUBLE_TAP)
    club.press(panel, "Remind", club.coach)
    assert sentence("reminder.all-reminded") in text(panel)
    everyone = (club.pupil, club.ukrainian, stranger)
    (reminder,) = [each for person in everyone for each in club.answers(club.private(person)) if text(each)[0] == "🔔"]
    assert (reminder["chat"]["id"], text(reminder)) == (club.ukrainian.id, sentence("reminder.text", "uk", name="Club"))
    assert sentence("reminder.text", name="Club") not in map(text, club.answers(club.private(club.coach)))
    assert "D4" in text(club.follow(reminder, sentence("button.solve", "uk"), club.ukrainian))


def test_a_closed_set_is_practice_that_changes_nothing(club):
    post = posted(club)
    club.follow(post, "Solve")
    club.ask("/reveal", club.coach, club.group)
    before = (text(post), top(club), club.store.term(club.group.id), text(digest(club, post)))
    for pupil in (club.pupil, club.pupil, club.ukrainian):
        club.follow(post, "Practise", pupil)
        assert text(club.ask(ANSWER, pupil)).startswith("🎉")
    assert (text(post), top(club), club.store.term(club.group.id), text(digest(club, post))) == before
    assert club.store.results.count_solved(club.pupil.id) == 0


@pytest.mark.parametrize("seed", range(4))
def test_in_a_contest_a_puzzle_counts_unless_a_move_was_shown_after_a_warning(club, seed):
    random, is_shown = Random(seed), seed > 0
    post = posted(club, "for 15 min")
    board = club.follow(post, "Solve")
    for _ in range(3):
        club.press(board, "Hint")
    assert sentence("contest.warning") in text(board)
    assert "→" not in text(board)
    if is_shown:
        club.press_data(board, "1|hint-anyway|puzzle|1|move")
        assert "A1 →" in text(board)
    for typed in random.sample(["restart", "undo", "stop", "A1 B3 C5", "B3"], 3):
        club.say(typed)
    club.follow(post, "Solve")
    assert (sentence("contest.not-counted") in text(club.ask(f"A1 {ANSWER}"))) == is_shown
    counted = ["Pupil 1" in text(post), "Pupil 1" in top(club), "✅" in text(digest(club, post))]
    counted.append(bool(club.store.term(club.group.id).result_rows()[0].solved))
    assert counted == [not is_shown] * 4


def test_a_pupil_is_taken_off_every_list_and_put_back(club):
    post = posted(club, "for 15 min")
    club.follow(post, "Solve")
    club.ask(ANSWER)
    homework = club.ask("/puzzle A1 B3", club.coach, club.group)

    def is_named():
        shown = (text(post), top(club), text(digest(club, post)), text(digest(club, homework)))
        reminded = sentence("reminder.nobody") not in text(digest(club, homework, "Remind"))
        return {*("Pupil 1" in each for each in shown), bool(club.store.term(club.group.id).pupils), reminded}

    roster = digest(club, post, "More", "Pupils", "Pupil 1")
    assert is_named() == {False}
    club.press(roster, "Pupil 1", club.coach)
    assert is_named() == {True}


def enrolled(club, count):
    """So many more pupils, who have all opened a puzzle of the group."""
    post = club.ask("/puzzle A1 B3", club.coach, club.group)
    pupils = [club.join(f"Child {number:02}") for number in range(count)]
    for pupil in pupils:
        open_link(club, post, pupil)
    club.settle()
    return pupils


def open_link(club, post, pupil):
    club.telegram.say(pupil, club.private(pupil), "/start " + button(post, "Solve")["url"].partition("=")[2])


@pytest.mark.parametrize("halt", ["stop", "kill"])
def test_reminders_that_a_restart_interrupts_reach_each_pupil_once(club, halt):
    pupils = enrolled(club, 4)
    panel = digest(club, posted(club))

    def reminders():
        return [sum(text(each)[0] == "🔔" for each in club.answers(club.private(pupil))) for pupil in pupils]

    for pupil, runs in ((pupils[0], 2), (pupils[2], 1)):
        club.telegram.fail(MESSAGES, 429, "Too Many", {"retry_after": 600}, times=runs, chat=club.private(pupil))
    club.telegram.press(club.coach, club.private(club.coach), panel, button(panel, "Remind")["callback_data"])
    for expected in ([0, 1, 0, 1], [0, 1, 1, 1]):
        club.wait(5)
        assert reminders() == expected
        getattr(club, halt)()
        club.start()
    club.settle()
    assert reminders() == [1, 1, 1, 1]


def test_a_long_list_of_pupils_has_pages_and_a_tap_keeps_its_page(club):
    names = [pupil.name for pupil in enrolled(club, PUPILS_ON_A_PAGE + 1)]
    post = posted(club)
    roster = digest(club, post, "More", "Pupils")
    first_page = [*(f"✓ {name}" for name in names[:-1]), "▶", sentence("manage.back")]
    assert labels(roster) == first_page
    for label in ("▶", names[-1]):
        club.press(roster, label, club.coach)
    assert labels(roster) == [f"🚫 {names[-1]}", "◀", sentence("manage.back")]
    club.press(roster, "◀", club.coach)
    assert labels(roster) == first_page
    assert [name for name in names if name not in text(digest(club, post))] == names[-1:]


def test_a_class_that_opens_a_set_leaves_room_for_the_groups_answers(club):
    post = posted(club)
    club.wait(60)
    for number in range(30):
        child = club.join(f"Child {number}")
        open_link(club, post, child)
        if number >= 20:
            club.telegram.say(child, club.group, "/moves E6")
        club.wait(2)
        assert len(club.answers(club.group)[1:]) == max(number - 19, 0)
    club.settle()
    assert sentence("set.begun", count=30) in text(post)


def test_the_digest_says_that_a_pupil_who_is_off_the_lists_has_come_back(club):
    (pupil,) = enrolled(club, 1)
    post = club.ask("/puzzle A1 D4; A1 C2", club.coach, club.group)
    digest(club, post, "Remind", "More", "Pupils", pupil.name)
    reminder = club.last(club.private(pupil))
    assert text(reminder) == sentence("reminder.set", name="Club")
    assert text(digest(club, post)).split("\n\n")[1:-1] == [sentence("digest.nobody")]
    club.follow(reminder, "Solve", pupil)
    assert text(digest(club, post)).split("\n\n")[-2].endswith(sentence("digest.unlisted", count=1))


def test_the_digest_takes_a_typed_day_and_time_until_it_is_left(club):
    post = posted(club)
    panel = digest(club, post, "Deadline", "Warsaw")
    assert "18:00" in labels(club.ask("until friday", club.coach))
    club.say("18", club.coach)
    assert "Friday, 26 March, 18:00" in text(post)
    assert text(club.ask("19:00", club.coach)) == sentence("chatter.lost")
    club.say("до суботи 9:15", club.coach, reply_to=panel)
    assert "Saturday, 27 March, 09:15" in text(post)


def test_the_board_of_a_withdrawn_set_says_so(club):
    board = club.follow(club.ask("/puzzle A1 D4", club.coach, club.group), "Solve")
    club.store.sets.set_withdrawn(1, withdrawn=True)
    assert club.press(board, "Hint") == sentence("set.withdrawn")
    assert sentence("set.withdrawn") in text(club.ask("B3"))
