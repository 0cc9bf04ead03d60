"""Questions about a typed time, and a group's time zone."""

from copy import deepcopy
from pathlib import Path

from bot.storage.conversations import Prompt
from tests.support.club import labels, sentence, text


def command(club, words):
    return club.ask(words, club.coach, club.group)


def test_a_zone_and_a_reading_complete_the_whole_command_once(club):
    zones = command(club, "/puzzle 2 medium until fri at 5")
    club.press(zones, "Warsaw", club.coach)
    question = club.last(club.group)
    early, late = labels(question)
    assert (early, late) == ("Friday, 26 March, 05:00", "Friday, 26 March, 17:00")
    unanswered = deepcopy(question)
    assert sentence("problem.admins-only") in club.press(question, late, club.pupil)
    club.press(question, late, club.coach)
    post = club.last(club.group)
    assert "2 puzzles: medium" in text(post)
    assert "17:00 (Warsaw)" in text(post)
    assert sentence("when.gone") in club.press(unanswered, early, club.coach)
    assert club.store.sets.count_open(club.group.id) == 1


def test_a_typed_zone_completes_a_coachs_own_puzzle(club):
    question = command(club, "/puzzle A1 H1 until fri 18:00")
    assert not club.say("Madrid", club.pupil, club.group, reply_to=question)
    club.say("Madrid", club.coach, club.group, reply_to=question)
    assert "A1 to H1" in text(club.last(club.group))
    assert "18:00 (Madrid)" in text(club.last(club.group))


def test_a_reading_moves_the_deadline_of_the_post_that_was_replied_to(club):
    post = command(club, "/puzzle until fri 18:00 Warsaw")
    question = club.ask("/puzzle until sat at 5", club.coach, club.group, reply_to=post)
    club.press(question, "Saturday, 27 March, 17:00", club.coach)
    assert "Saturday, 27 March, 17:00" in text(post)
    assert club.store.sets.count_open(club.group.id) == 1


def test_a_reading_completes_a_schedule(club):
    club.press(command(club, "/schedule tue thu 4:30 Warsaw 3 easy"), "16:30", club.coach)
    assert "3 puzzles (easy), every Tuesday, Thursday at 16:30" in text(club.last(club.group))


def test_a_first_zone_that_comes_with_a_deadline_shows_when_a_running_contest_ends(club):
    contest = command(club, "/puzzle 2 easy for 15 min")
    ends = sentence("set.ends", time="13:15")  # The club's day begins at noon, UTC.
    assert ends not in text(contest)
    command(club, "/puzzle until fri 18:00 Warsaw")
    assert ends in text(contest)


def test_a_new_zone_moves_the_schedule_and_no_deadline(club):
    post = command(club, "/puzzle until fri 18:00 Kyiv")
    command(club, "/schedule tue 17:00")
    store, group = club.store, club.group.id
    due, deadline = store.schedules.get(group).due, store.sets.open_in(group)[0].deadline
    club.say("/settings Warsaw", club.coach, club.group)
    assert (store.schedules.get(group).due, store.sets.open_in(group)[0].deadline) == (due + 3600, deadline)
    assert "17:00 (Warsaw)" in text(post)
    panel = club.last(club.group)
    assert "✓ Warsaw" in labels(panel)
    club.press(panel, "London", club.coach)
    assert "16:00 (London)" in text(post)
    assert "17:00 (London)" in text(command(club, "/puzzle until fri 18:00 Berlin"))


def test_the_frozen_buttons_complete_their_commands(club):
    waiting = {"zone-is-missing_": "/puzzle until fri 18:00", "two-readings____": "/puzzle easy until UTC"}
    for key, typed in waiting.items():
        message = command(club, "/privacy")["message_id"]
        prompt = Prompt("detail", f"1|unfinished|puzzle|{club.store.now()}|||{typed.removeprefix('/puzzle')}", message)
        club.store.conversations.set_prompt(club.group.id, club.coach.id, prompt, key)
    for line in (Path(__file__).parents[1] / "formats/buttons-of-times.tsv").read_text(encoding="utf-8").splitlines():
        data, expected = line.split("\t")
        club.press_data(command(club, "/privacy"), data, club.coach)
        assert expected in text(club.last(club.group)), data


def test_a_day_with_no_hour_is_asked_about_for_a_new_set_and_in_reply_to_one(club):
    club.press(command(club, "/puzzle until friday 2 medium"), "Kyiv", club.coach)
    club.press(club.last(club.group), "18:00", club.coach)
    post = club.last(club.group)
    assert all(part in text(post) for part in ("2 puzzles: medium", "Friday, 26 March, 18:00"))
    club.press(club.ask("/puzzle до післязавтра", club.coach, club.group, reply_to=post), "09:00", club.coach)
    assert "Wednesday, 24 March, 09:00" in text(post)
    assert text(command(club, "/puzzle until 21 march")) == sentence("set.is-past")
    assert club.store.sets.count_open(club.group.id) == 1


def test_a_date_with_no_year_is_the_next_unless_it_has_just_gone_by(club):
    assert "1 November" in text(command(club, "/puzzle until 1 November 18:00 Kyiv"))
    assert text(command(club, "/puzzle until 1 February 18:00")) == sentence("set.is-past")


def test_an_admins_until_in_reply_to_a_post_moves_its_deadline_and_nothing_else_does(club):
    post = command(club, "/puzzle until fri 18:00 Kyiv")
    assert not club.say("until mon 18:00", club.pupil, club.group, reply_to=post)
    assert not club.say("monday 18:00", club.coach, club.group, reply_to=post)
    assert "Friday, 26 March, 18:00" in text(post)
    club.say("until sat 18:00", club.coach, club.group, reply_to=post)
    assert "Saturday, 27 March, 18:00" in text(post)
    club.press(club.ask("до неділі", club.coach, club.group, reply_to=post), "17:00", club.coach)
    assert "Sunday, 28 March, 17:00" in text(post)
    assert club.store.sets.count_open(club.group.id) == 1
