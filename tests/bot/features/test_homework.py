"""/homework: nothing reaches the group before Post, and what reaches it is the preview, once."""

import copy
import re
from datetime import datetime, timedelta
from random import Random
from zoneinfo import ZoneInfo

import pytest

from bot.core.request import Context
from bot.domain.puzzles import Selection
from bot.features import FEATURES
from bot.features.sets.homework import drafts
from bot.storage.drafts import Draft
from tests.support.checker import check_path
from tests.support.club import button, labels, route, rows, sentence, text


def begin(club, group=None):
    link = club.ask("/homework", club.coach, group or club.group)
    return club.follow(link, "Make homework", club.coach)


def tap(club, message, *path):
    """Presses the buttons in turn, and returns the last toast."""
    return [club.press(message, label, club.coach) for label in path][-1]


def previewed(message):
    """The solutions in a preview's caption."""
    return [line.split(" → ") for line in re.findall(r"^\d+\) (.+ → .+)$", text(message).replace("\xa0", " "), re.M)]


def sets(club, group=None):
    """The solutions of each set that the group has, the oldest first."""
    tasks = (each.tasks for each in reversed(club.store.sets.latest((group or club.group).id, 100)))
    return [[list(map(task.board.name, task.solution)) for task in each] for each in tasks]


def posts(club, group=None):
    return [message for message in club.answers(group or club.group) if "photo" in message]


def test_the_next_week_is_one_tap_with_the_same_choices_and_the_next_such_deadline(club):
    draft = begin(club)
    tap(club, draft, "Puzzles", "2", "medium", "Back")
    shown = previewed(draft)
    tap(club, draft, "Deadline", "Homework", "Kyiv", "Fri 26", "18:00")
    club.restart()
    assert (previewed(draft), len(shown), posts(club), labels(draft)[0]) == (shown, 2, [], "Post")
    tap(club, draft, "Post")
    assert sets(club) == [shown]
    assert "Friday, 26 March, 18:00" in text(posts(club)[0])
    club.skip(days=7)
    tap(club, club.ask("/homework", club.coach), "Post")
    assert all(part in text(posts(club)[-1]) for part in ("2 puzzles: medium", "Friday, 2 April, 18:00"))
    assert sets(club)[1] != shown
    draft = club.ask("/homework", club.coach)
    tap(club, draft, "Recent")
    assert "Nobody has opened" in text(club.follow(draft, "22 Mar", club.coach))


def test_a_coachs_groups_are_those_where_they_used_an_admins_command(club):
    assert sentence("homework.no-group") == text(club.ask("/homework", club.coach))
    second = club.telegram.add_group("Juniors", [club.coach])
    club.telegram.add_group("Unused", [club.coach])
    club.ask("/reveal", club.coach, club.group)  # It is refused, and counts all the same.
    draft = club.ask("/homework", club.coach)
    shown = previewed(draft)
    club.ask("/settings", club.coach, second)
    tap(club, draft, "Group")
    assert labels(draft)[:-1] == ["✓ Club", "Juniors"]
    tap(club, draft, "Juniors", "Post")
    assert (sets(club), sets(club, second)) == ([], [shown])


def test_rights_are_checked_at_the_link_and_at_each_tap(club):
    link = club.ask("/homework", club.coach, club.group)
    assert text(club.follow(link, "Make homework")) == sentence("homework.admins-only")
    draft = club.follow(link, "Make homework", club.coach)
    post = button(draft, "Post")["callback_data"]
    assert club.press_data(club.ask("/privacy"), post) == sentence("problem.stale-button")
    club.group.admins.remove(club.coach)
    assert {tap(club, draft, label) for label in ("Swap", "Print", "Post")} == {sentence("homework.admins-only")}
    assert sets(club) == []


def test_a_deadline_that_passed_while_the_draft_lay_is_not_posted(club):
    draft = begin(club)
    tap(club, draft, "Deadline", "Homework", "Kyiv", "Tue 23", "18:00")
    shown = previewed(draft)
    club.skip(days=2)
    assert (tap(club, draft, "Post"), sets(club)) == (sentence("homework.overdue"), [])
    again = club.ask("/homework", club.coach)
    assert ("Tuesday, 30 March, 18:00" in text(again), previewed(again)) == (True, shown)


def test_the_post_goes_to_the_topic_and_a_refused_one_is_a_draft_again(club):
    forum = club.telegram.add_group("Forum", [club.coach], forum=True)
    topic = 7
    draft = club.follow(club.ask("/homework", club.coach, forum, topic=topic), "Make homework", club.coach)
    shown = previewed(draft)
    forum.closed_topics.add(topic)
    tap(club, draft, "Post")
    told = club.last(club.private(club.coach))
    assert sentence("homework.trouble-topic") in text(told)
    assert (text(draft), sets(club, forum)) == (sentence("homework.refused", name="Forum"), [])
    forum.closed_topics.clear()
    tap(club, told, "Open the draft", "Post")
    assert sets(club, forum) == [shown]
    assert [post["message_thread_id"] for post in posts(club, forum)] == [topic]


def test_own_puzzles_add_up_and_a_wrong_line_is_named(club):
    draft = begin(club)
    check_path(route(club.ask("A1 H8", club.coach)), "A1", "H8")
    tap(club, draft, "My own")
    wrong, _ = club.say("A1 H1\nB1 Z9", club.coach)
    assert text(wrong).startswith("Puzzle 2")
    draft = club.ask("F6 7k/8/4p3/3p4/8/2P5/3P4/1N6\nC3 C4", club.coach)
    assert [(each[0], each[-1]) for each in previewed(draft)] == [("A1", "H1"), ("B1", "F6"), ("C3", "C4")]
    check_path(previewed(draft)[0], "A1", "H1")
    tap(club, draft, "My own", "✖ 2", "Back")
    check_path(route(club.ask("D4 D5", club.coach)), "D4", "D5")
    draft = club.ask("E6 7k/8/8/8/8/8/8/1N6", club.coach, reply_to=draft)
    tap(club, draft, "Print")
    assert "document" in club.last(club.private(club.coach))
    tap(club, draft, "Post")
    assert [each[-1] for each in sets(club)[0]] == ["H1", "C4", "E6"]


def test_a_pupil_with_a_group_of_their_own_gets_no_solution_from_a_draft(club):
    own_group = club.telegram.add_group("Mine", [club.pupil])
    club.ask("/homework", club.pupil, own_group)
    club.ask("/homework H8 B8 avoid Qd5")
    club.follow(club.ask("/puzzle H8 B8 avoid Qd5", club.coach, club.group), "Solve")
    assert text(club.ask("/homework H8 B8 avoid Qd5")) == sentence("puzzle.no-spoilers")
    draft = club.ask("/homework")
    assert (sentence("homework.hidden") in text(draft), previewed(draft)) == (True, [])
    assert club.press(draft, "Print") == sentence("puzzle.no-spoilers")


def test_a_set_is_posted_again_in_another_group(club):
    second = club.telegram.add_group("Juniors", [club.coach])
    club.ask("/homework", club.coach, second)
    club.ask("/puzzle 2 easy for 15 min", club.coach, club.group)
    data = f"1|post-again|{club.store.puzzles.with_id(1).key}"
    assert club.press_data(club.ask("/privacy"), data) == sentence("homework.admins-only")
    club.press_data(club.ask("/privacy", club.coach), data, club.coach)
    tap(club, club.last(club.private(club.coach)), "Group", "Juniors", "Post")
    assert sets(club, second) == sets(club)
    assert sentence("set.contest", minutes=15) in text(posts(club, second)[0])


def test_an_edited_message_adds_its_corrected_line_and_a_full_set_takes_no_more(club):
    tap(club, begin(club), "My own")
    club.say("A1 H1\nB1 Z9", club.coach)
    (draft,) = club.edit(club.said, "A1 H1\nB1 G7")
    assert [each[-1] for each in previewed(draft)] == ["H1", "G7"]
    full, draft = club.say("\n".join(f"{file}{rank} H8" for file in "ABC" for rank in range(1, 5)), club.coach)
    assert (text(full), len(previewed(draft))) == (sentence("homework.full", most=12, number=2), 12)


def test_an_edit_takes_the_place_of_its_messages_puzzles_and_a_choice_keeps_them(club):
    tap(club, begin(club), "My own")
    club.say("A1 H1\nB1 G7", club.coach)
    first = club.said
    club.say("C3 C4", club.coach)
    club.edit(first, "A1 H2\nB1 G7")
    (draft,) = club.edit(first, "A1 H3")
    own = previewed(draft)
    assert [each[-1] for each in own] == ["H3", "C4"]
    tap(club, draft, "Puzzles", "first", "1")
    assert previewed(draft) == own
    tap(club, draft, "3")
    assert (previewed(draft)[:2], len(previewed(draft))) == (own, 3)


def test_each_group_has_its_own_last_choices(club):
    older = club.telegram.add_group("Older", [club.coach])
    tap(club, begin(club), "Puzzles", "1", "first", "Back", "Post")
    tap(club, begin(club, older), "Puzzles", "2", "Back", "Deadline", "contest", "15", "Post")
    assert sentence("homework.unlimited") in text(begin(club))
    draft = begin(club, older)
    assert (len(previewed(draft)), sentence("homework.button-usual") in labels(draft)) == (2, False)
    tap(club, draft, "Group", "Club", "As last time")
    assert (len(previewed(draft)), sentence("homework.unlimited") in text(draft)) == (1, True)


def test_post_stands_higher_than_any_button_that_leads_back_to_it(club):
    draft = begin(club)
    height = len(rows(draft))
    assert labels(draft)[0] == "Post"
    for path in (["Deadline"], ["contest"], ["Back", "Deadline", "Homework", "Kyiv", "Fri 26"], ["18:00", "Group"]):
        tap(club, draft, *path)
        assert len(rows(draft)) < height


def test_a_ukrainian_post_names_the_city_in_ukrainian(club):
    group = club.telegram.add_group("Малі", [club.ukrainian])
    assert "(Київ)" in text(club.ask("/puzzle A1 B3 до пт 18:00 Київ", club.ukrainian, group))


def test_words_after_the_command_in_a_group_are_said_to_be_unused(club):
    assert sentence("homework.words-unused") in text(club.ask("/homework 3 hard", club.coach, club.group))


def test_words_that_are_no_puzzle_change_nothing(club):
    shown = previewed(begin(club))
    note, draft = club.say("/homework 3 hard", club.coach)
    assert (text(note), previewed(draft)) == (sentence("homework.use-buttons"), shown)


def test_post_on_an_outdated_copy_shows_the_draft_again_and_then_posts_once(club):
    old, new = begin(club), club.ask("/homework", club.coach)
    tap(club, new, "Swap", "1", "Back")
    assert (tap(club, old, "Post"), sets(club)) == (sentence("homework.changed"), [])
    assert previewed(old) == previewed(new)
    tap(club, old, "Post")
    assert (tap(club, new, "Post"), sets(club)) == (sentence("homework.already-posted"), [previewed(new)])


def test_a_swap_changes_one_puzzle(club):
    draft = begin(club)
    before = previewed(draft)
    tap(club, draft, "Swap", "2")
    assert [old == new for old, new in zip(before, previewed(draft), strict=True)] == [True, False, True, True, True]


def test_a_draft_follows_its_group_to_a_supergroup_and_goes_with_forget(club):
    begin(club)
    store, coach = club.store, club.coach.id
    key = store.chats.key_of(club.group.id)
    store.move_group(club.group.id, -77)
    assert (store.drafts.latest(coach).group, store.coaches.groups(coach), store.chats.with_key(key)) == (
        -77,
        [-77],
        -77,
    )
    store.forget(coach)
    assert (store.drafts.latest(coach), store.coaches.groups(coach)) == (None, [])


def test_whatever_is_tapped_the_group_gets_only_a_preview_whose_post_was_tapped_and_only_once(club):
    random, second = Random(2), club.telegram.add_group("Juniors", [club.coach])
    groups = {"Club": club.group, "Juniors": second}
    club.ask("/settings", club.coach, second)
    live = begin(club)
    tap(club, live, "Puzzles", "2", "Back")
    copies, posted_drafts = [], []
    slow = {"🖨 Print", "medium", "hard", "mixed", *map(str, range(4, 13))}
    for _ in range(60):
        if not (previewed(live) and rows(live)) or random.random() < 0.05:
            live = club.ask("/homework", club.coach)
        copies.append((live, copy.deepcopy(live)))
        is_old = random.random() < 0.3
        older = [each for each in copies if "Post" in labels(each[1])][-3:]
        message, seen = random.choice(older) if is_old else copies[-1]
        keys = [key for row in rows(seen) for key in row if "callback_data" in key and key["text"] not in slow]
        key = keys[0] if is_old and random.random() < 0.4 else random.choice(keys)
        before = {name: (sets(club, group), len(club.answers(group))) for name, group in groups.items()}
        for _ in range(random.choice([1, 1, 2])):
            club.press_data(message, key["callback_data"], club.coach)
        for name, group in groups.items():
            old_sets, old_count = before[name]
            if (sets(club, group), len(club.answers(group))) != before[name]:
                assert key["text"] == "Post"
                assert text(seen).startswith(sentence("homework.for-group", name=name))
                assert (sets(club, group), len(club.answers(group))) == ([*old_sets, previewed(seen)], old_count + 1)
                limit = text(seen).splitlines()[1]
                assert limit == sentence("homework.unlimited") or limit in text(club.last(group))
                posted_drafts.append(key["callback_data"].split("|")[2])
    assert len(set(posted_drafts)) == len(posted_drafts) > 1


def test_a_draft_takes_a_typed_day_and_time_while_it_asks_or_in_reply(club):
    draft = begin(club)
    tap(club, draft, "Deadline", "Homework", "Kyiv")
    assert "Wednesday, 24 March" in text(club.ask("післязавтра", club.coach))
    assert text(club.ask("25:70", club.coach)) == sentence("mistake.bad-time", text="25:70")
    assert text(club.ask("yes 21 march", club.coach)) == sentence("chatter.lost")
    assert text(club.ask("21 march 18:00", club.coach)) == sentence("deadline.past")
    assert text(club.ask("2030-01-08", club.coach)) == sentence("deadline.too-far")
    assert "Wednesday, 24 March, 18:30" in text(club.ask("18:30", club.coach))
    assert text(club.ask("19:00", club.coach)) == sentence("chatter.lost")
    question = club.ask("until fri at 5", club.coach, reply_to=draft)
    tap(club, question, "Friday, 26 March, 17:00", "Post")
    assert "Friday, 26 March, 17:00" in text(posts(club)[0])


@pytest.mark.parametrize("own", ["A1 H1 avoid Rd4", "E4 C5 D7 G2", "B1 F6 7k/8/4p3/3p4/8/2P5/3P4/1N6 w"])
def test_an_own_puzzle_that_was_swapped_is_put_back_once(club, own):
    begin(club)
    draft = club.ask(f"/homework {own}; A1 B3", club.coach)
    tasks = club.store.drafts.latest(club.coach.id).tasks
    tap(club, draft, "Swap", "1")
    assert club.store.drafts.latest(club.coach.id).tasks[0].level
    offer = club.last(club.private(club.coach))
    for message in (offer, copy.deepcopy(offer)):
        tap(club, message, "Put it back")
        assert club.store.drafts.latest(club.coach.id).tasks == tasks


def test_recent_sets_says_that_it_leaves_out_the_withdrawn(club):
    club.ask("/puzzle A1 B3", club.coach, club.group)
    club.store.sets.set_withdrawn(1, withdrawn=True)
    draft = begin(club)
    tap(club, draft, "Recent")
    assert "Withdrawn ones are not listed" in text(draft)


def test_a_deadline_that_is_taken_over_is_a_day_away_and_moves_only_by_weeks_that_it_must(club):
    random, now = Random(1), club.store.now()
    context = Context(club.store, FEATURES, "bot")
    for _ in range(300):
        zone = ZoneInfo(random.choice(["Europe/Kyiv", "America/New_York", "UTC"]))
        club.store.chats.choose(club.group.id, "zone", zone.key)
        hours = random.choice([random.randrange(-900, 900), random.randrange(-1, 26)])
        old = datetime.fromtimestamp(now + hours * 3600, zone).replace(minute=0, second=0, tzinfo=None)
        new = drafts.due_next(context, Draft(club.coach.id, club.group.id, "en", Selection(1, None), due=old)).due
        assert new.replace(tzinfo=zone).timestamp() >= now + 24 * 3600
        assert (new - old) % timedelta(weeks=1) == timedelta()
        assert new == old or (new - timedelta(weeks=1)).replace(tzinfo=zone).timestamp() < now + 24 * 3600


def test_homework_just_before_the_lesson_is_for_the_next_one_and_post_again_keeps_its_week(club):
    tap(club, begin(club), "Deadline", "Homework", "UTC", "Fri 26", "18:00", "Post")
    club.epoch += club.store.sets.latest(club.group.id, 1)[0].deadline - club.store.now() - 20 * 60
    draft = club.ask("/homework", club.coach)
    assert "Friday, 2 April, 18:00" in text(draft)
    tap(club, draft, "Post")
    key = club.store.sets.latest(club.group.id, 1)[0].key
    club.press_data(club.ask("/privacy", club.coach), f"1|post-again|{key}", club.coach)
    draft = club.last(club.private(club.coach))
    assert "Friday, 2 April, 18:00" in text(draft)
    tap(club, draft, "Deadline", "Homework", "Sat 27", "09:00")
    assert "Saturday, 27 March, 09:00" in text(club.ask("/homework", club.coach))
    club.epoch += 2 * 3600
    assert "Saturday, 3 April, 09:00" in text(club.ask("/homework", club.coach))


@pytest.mark.parametrize("typed", ["25", "25 min", "25 хв"])
def test_a_contests_minutes_can_be_typed(club, typed):
    draft = club.follow(club.ask("/homework", club.coach, club.group), "", club.coach)
    for label in ("Deadline", "contest"):
        club.press(draft, label, club.coach)
    assert sentence("set.contest", minutes=25) in text(club.say(typed, club.coach)[-1])


def test_cancel_under_a_draft_resigns_no_duel(club):
    link = club.ask("/homework", club.coach, club.group)
    club.ask("/duel d1", club.coach)
    draft = club.follow(link, "", club.coach)
    club.press(draft, "Deadline", club.coach)
    club.ask("cancel", club.coach)
    assert club.store.posts.running_in(club.coach.id)
