import random

import pytest

from bot.storage.results import Results
from tests.support.club import button, labels, sentence, text

CONTEST = "/puzzle A1 B3 for 90 min"


def solver(club, post, name):
    user = club.telegram.add_user(name)
    club.follow(post, "Solve", user)
    assert "Solved" in text(club.ask("B3", user))
    return user


def pupils(club):
    return {pupil.name for pupil in club.store.members.pupils(club.group.id)}


@pytest.mark.parametrize("seed", range(4))
def test_a_name_leaves_the_digest_only_once_telegram_or_an_admin_has_vouched_for_it(club, seed):
    chance, group = random.Random(seed), club.group
    people = [club.telegram.add_user(f"Child{letter}") for letter in "ABCDE"]
    vouched, scored, opened = set(), set(), set()
    post = club.ask(CONTEST, club.coach, group)
    for _ in range(25):
        user, step = chance.choice(people), chance.choice(["solve"] * 4 + ["join", "hide", "admit", "all", "close"])
        if step == "solve" and user not in opened:
            club.follow(post, "Solve", user)
            club.ask("B3", user)
            opened.add(user)
            scored.add(user)
            vouched |= {user} if user in group.members and not group.hides_members else set()
        elif step == "join":
            group.members.append(user)
        elif step == "hide":
            group.hides_members = not group.hides_members
        elif step == "close":
            club.say("/reveal", club.coach, group)
            post, opened = club.ask(CONTEST, club.coach, group), set()
        elif user in opened - vouched:
            digest = club.follow(post, "digest", club.coach)
            assert all(each.name in text(digest) for each in opened)
            is_all = step == "all" and len(opened - vouched) > 1
            club.press(digest, "Admit all" if is_all else user.name, club.coach)
            vouched |= opened if is_all else {user}
        sent = str([call.params for call in club.telegram.calls if call.params.get("chat_id") == group.id])
        assert not [each for each in people if each.name in sent and each not in vouched]
        assert {each for each in people if each.name in text(post)} == opened & vouched
    top = text(club.ask("/top", club.coach, group))
    assert {each for each in people if each.name in top} == scored & vouched


def test_a_guest_is_in_no_report_list_of_names_or_reminder(club):
    post = club.ask("/puzzle A1 D4", club.coach, club.group)
    guest = club.telegram.add_user("Write me 380501234567")
    assert sentence("guests.notice") in text(club.follow(post, "Solve", guest))
    assert sentence("guests.notice") not in text(club.follow(post, "Solve"))
    assert sentence("set.begun", count=1) in text(post)
    link = button(club.ask("/report", club.coach, club.group), "")["url"].partition("=")[2]
    _, findings, file = club.say(f"/start {link}", club.coach)
    club.press(findings, "Name", club.coach)
    (number,) = (each.number for each in club.store.members.guests(club.group.id))
    assert text(club.ask(f"/name {number} X", club.coach)) == sentence("name.not-yours", number=str(number))
    assert guest.name not in str(club.private(club.coach).messages)
    assert guest.name.encode() not in club.telegram.file(file["document"]["file_id"])
    club.press(club.follow(post, "digest", club.coach), "Remind", club.coach)
    assert (len(club.answers(club.private(guest))), len(club.answers(club.private()))) == (1, 2)


def test_admit_all_admits_nobody_who_came_after_the_digest_and_only_for_an_admin(club):
    earlier, post = (club.ask(CONTEST, club.coach, club.group) for _ in range(2))
    solver(club, post, "First")
    between = solver(club, earlier, "Between")
    solver(club, post, "Second")
    digest, stale = (club.follow(post, "digest", club.coach) for _ in range(2))
    data = button(digest, "Admit all")["callback_data"]
    assert club.press_data(club.ask("/privacy"), data) == sentence("digest.admins-only")
    club.follow(post, "Solve", between)
    club.press(stale, "Admit all", club.coach)
    assert (pupils(club), sentence("guests.changed") in text(stale)) == (set(), True)
    solver(club, post, "Late")
    club.press(stale, "Admit all", club.coach)
    assert (pupils(club), "➕ Late" in labels(stale)) == ({"First", "Between", "Second"}, True)
    for label in ("More", "Pupils", "➕ Late"):
        club.press(stale, label, club.coach)
    assert "Late" in text(post)


def test_with_only_guests_the_report_and_remind_say_how_to_admit_them(club):
    post = club.ask("/puzzle A1 D4", club.coach, club.group)
    club.follow(post, "Solve", club.telegram.add_user("Guest"))
    report = club.follow(club.ask("/report", club.coach, club.group), "📊", club.coach)
    digest = club.follow(post, "digest", club.coach)
    club.press(digest, "Remind", club.coach)
    assert text(report) == sentence("guests.not-in-report")
    assert sentence("guests.not-reminded") in text(digest)


@pytest.mark.parametrize(("label", "count"), [("➕ First", 1), ("Admit all", 2)])
def test_a_second_tap_on_admit_keeps_its_confirmation(club, label, count):
    post = club.ask(CONTEST, club.coach, club.group)
    for name in ("First", "Second"):
        solver(club, post, name)
    digest = club.follow(post, "digest", club.coach)
    data = button(digest, label)["callback_data"]
    for _ in range(2):
        club.press_data(digest, data, club.coach)
        assert (len(pupils(club)), sentence("guests.admitted", count=count) in text(digest)) == (count, True)


def test_a_typed_route_that_opens_a_set_leaves_a_guest_a_guest(club):
    guest = solver(club, club.ask(CONTEST, club.coach, club.group), "Outsider")
    post = club.ask("/puzzle H8 E5 for 5 min", club.coach, club.group)
    assert "Solved" in text(club.say("H8 G6 E5", guest)[0]) + text(club.last(club.private(guest)))
    assert "Outsider" not in text(post)


@pytest.mark.parametrize(("times", "is_pupil"), [(1, True), (99, False)])
def test_a_member_can_play_though_telegram_fails_and_is_asked_about_again(club, times, is_pupil):
    post = club.ask(CONTEST, club.coach, club.group)
    club.telegram.fail(("getChatMember",), 502, "Bad Gateway", times=times)
    assert "photo" in club.follow(post, "Solve")
    club.ask("B3")
    assert (club.pupil.name in text(post)) is is_pupil
    club.telegram.faults.clear()
    club.follow(post, "Solve")
    assert club.pupil.name in text(post)


def test_a_known_pupil_is_not_asked_about_again(club):
    club.follow(club.ask(CONTEST, club.coach, club.group), "Solve")
    club.group.members.clear()
    club.follow(club.ask(CONTEST, club.coach, club.group), "Solve")
    assert (pupils(club), len(club.telegram.calls_of("getChatMember"))) == ({club.pupil.name}, 1)


@pytest.mark.parametrize("limit", ["for 90 min", ""])
def test_hints_outlive_forget_until_their_set_closes(club, limit):
    def forget():
        club.press(club.ask("/forget"), "Yes")
        tables = [name for (name,) in club.store.database.run("SELECT name FROM sqlite_master WHERE type = 'table'")]
        return [name for name in tables for row in club.store.database.run(f"SELECT * FROM {name}") if person in row]

    person, post = club.pupil.id, club.ask(f"/puzzle A1 D4 {limit}", club.coach, club.group)
    board = club.follow(post, "Solve")
    for label in ["Hint", "Hint", *([sentence("contest.agree")] if limit else [])]:
        club.press(board, label)
    assert forget() == forget() == ["kept_hints"]
    assert sentence("puzzle.no-spoilers") in text(club.ask("/path A1 D4"))
    club.follow(post, "Solve")
    club.ask("B3 D4")
    digest = text(club.follow(post, "digest", club.coach))
    assert (sentence("digest.hint-move") in digest, "no point" in digest) == (True, bool(limit))
    assert forget() == ["kept_hints"]
    club.say("/reveal", club.coach, club.group)
    club.skip()
    assert not club.store.database.run("SELECT * FROM kept_hints")


def test_hints_outlive_forget_while_a_withdrawn_contest_can_be_restored(club):
    post = club.ask("/puzzle A1 D4 for 90 min", club.coach, club.group)
    club.press(club.follow(post, "Solve"), "Hint")
    club.store.sets.set_withdrawn(1, withdrawn=True)
    club.press(club.ask("/forget"), "Yes")
    club.skip()
    club.store.sets.set_withdrawn(1, withdrawn=False)
    club.follow(post, "Solve")
    assert sentence("digest.hint-aim") in text(club.follow(post, "digest", club.coach))


def test_a_class_that_works_at_once_shares_the_counting_for_the_post(club, monkeypatch):
    post, counts, count_begun = club.ask(CONTEST, club.coach, club.group), [], Results.count_begun
    monkeypatch.setattr(Results, "count_begun", lambda *given: counts.append(given) or count_begun(*given))
    children = [club.join(f"Child {number}") for number in range(30)]
    for message in (f"/start {button(post, 'Solve')['url'].partition('=')[2]}", "B3"):
        for child in children:
            club.telegram.say(child, club.private(child), message)
    club.settle()
    assert all(part in text(post) for part in (sentence("set.begun", count=30), sentence("count.more", count=20)))
    assert len(counts) < 15


def test_the_digest_counts_the_members_who_never_opened_anything(club):
    group = club.group
    group.members[:] = [club.pupil, *(club.telegram.add_user(f"Child{letter}") for letter in "ABC")]
    club.follow(club.ask("/puzzle A1 D4", club.coach, group), "Solve", group.members[1])
    post = club.ask("/puzzle H1 G3", club.coach, group)
    for user in (club.pupil, club.coach, club.telegram.add_user("Guest")):
        club.follow(post, "Solve", user)
    assert "never opened a puzzle here: 2 of 4." in text(club.follow(post, "digest", club.coach))
    for user in group.members[2:]:
        club.follow(post, "Solve", user)
    assert "never opened" not in text(club.follow(post, "digest", club.coach))


@pytest.mark.parametrize("code", [400, 502])
def test_the_digest_comes_without_that_count_when_telegram_will_not_say(club, code):
    post = club.ask(CONTEST, club.coach, club.group)
    club.telegram.fail(["getChatMemberCount"], code, "Refused", times=1)
    assert "never opened" not in text(club.follow(post, "digest", club.coach))
    assert "never opened" in text(club.follow(post, "digest", club.coach))
