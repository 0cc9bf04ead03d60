import io
from itertools import combinations

import pytest
from PIL import Image

from bot.domain.puzzles import Selection, make_set
from bot.domain.questions import Level
from tests.support.checker import check_moves
from tests.support.club import button, labels, route, sentence, text
from tests.support.faults import EDITS, MESSAGES


def set_for_the_group(club, words):
    post = club.ask(f"/puzzle {words}", club.coach, club.group)
    puzzles = club.store.sets.latest(club.group.id, 1)[0].puzzles
    return post, [" ".join(map(each.task.board.name, each.task.solution)) for each in puzzles]


def work(club, post, routes, user):
    """Sends the link and the routes without waiting for the bot."""
    for message in (f"/start {button(post, 'Solve')['url'].partition('=')[2]}", *routes):
        club.telegram.say(user, club.private(user), message)


@pytest.mark.parametrize("level", [Level.EASY, Level.MEDIUM, Level.HARD, None])
def test_no_two_puzzles_in_a_set_are_alike_and_a_mixed_one_rises(level):
    tasks = make_set(Selection(12, level), "seed")
    assert all(one.start != other.start and one.goals != other.goals for one, other in combinations(tasks, 2))
    if level is None:
        assert [task.optimum for task in tasks] == sorted(task.optimum for task in tasks)
        assert {task.level for task in tasks} == set(Level) - {Level.FIRST}


def test_a_pupil_works_through_a_set_skips_and_comes_back(club):
    post, routes = set_for_the_group(club, "3 easy")
    board = club.follow(post, "Solve")
    assert "Puzzle 1 of 3" in text(board)
    club.press(board, "Skip")
    assert "Puzzle 2 of 3" in text(club.last())
    club.press(club.ask(routes[1]), "Next")
    assert "Puzzle 3 of 3" in text(club.last())
    assert "Solved: 2 of 3" in text(club.ask(routes[2]))
    assert "Puzzle 1 of 3" in text(club.ask("далі"))
    assert "All solved by: 0" in text(post)
    assert "That is all 3" in text(club.ask(routes[0]))
    assert "All solved by: 1" in text(post)
    assert club.answers(club.group) == [post]


def test_reveal_closes_a_set_with_all_its_solutions_and_who_solved_how_many(club):
    post, routes = set_for_the_group(club, "12 hard")
    for user, count in ((club.pupil, 12), (club.ukrainian, 1), (club.coach, 12)):
        work(club, post, routes[:count], user)
    club.settle()
    assert "Pupil" not in text(post) + text(club.ask("/top", chat=club.group))
    answers = club.say("/reveal", club.coach, club.group, reply_to=post)
    said = "\n".join(map(text, answers))
    assert ["photo" in answer for answer in answers].count(True) == 1
    assert all(answer.replace(" ", " → ") in said for answer in routes)
    assert "12 of 12: Pupil 1\n1 of 12: Учень 2" in said
    assert text(club.ask("/top", chat=club.group)) == "🏆 Puzzles solved\n1. Pupil 1 — 12\n2. Учень 2 — 1"
    assert not club.store.puzzles.open_in(club.group.id)


def test_a_contest_shows_standings_within_the_flood_limit_and_closes_by_itself(club):
    post, routes = set_for_the_group(club, "3 mixed for 15 min")
    pupils = [club.join(f"Pupil {number}") for number in range(10, 30)]
    for number, pupil in enumerate(pupils):
        work(club, post, routes[: 1 + (number < 2)], pupil)
        club.wait(1)
    club.settle()
    assert "1. Pupil 10 — 2\n1. Pupil 11 — 2\n3. Pupil 12 — 1" in text(post)
    assert len(club.telegram.calls_of(*MESSAGES, *EDITS, chat=club.group)) < 20
    club.epoch += 15 * 60
    club.wait(10)
    _, solutions, standings = club.answers(club.group)
    assert "closed" in text(post)
    assert "Solutions" in text(solutions)
    assert Image.open(io.BytesIO(club.image(standings))).size == (1280, 720)


def test_a_deadline_counts_what_was_sent_in_time_though_the_bot_was_off(club):
    post, (answer,) = set_for_the_group(club, "A1 D4 until fri 18:00 Kyiv")
    assert "Friday, 26 March, 18:00" in text(post)
    late, editor = club.ukrainian, club.join("Pupil 3")
    club.follow(post, "Solve", editor)
    club.ask("B3", editor)
    club.stop()
    club.epoch += 4 * 86400 + 3 * 3600
    work(club, post, [answer], club.pupil)
    work(club, post, [], late)
    club.epoch += 3600
    club.telegram.say(late, club.private(late), answer)
    club.telegram.edit(club.private(editor), club.said, answer)
    club.epoch += 86400
    club.start()
    club.wait(20)
    assert "Solved by Pupil 1. " in text(club.last(club.group))
    assert "закрито" in text(club.last(club.private(late)))


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("5", "5 puzzles: easy"),
        ("складні 2", "2 puzzles: hard"),
        ("mixed", "3 puzzles: from easy to hard"),
        ("2 на 1 год 30 хв", "contest of 90 min"),
        ("for 10 minutes 2 medium", "contest of 10 min"),
        ("2 до завтра 9:00 Київ", "Tuesday, 23 March, 09:00"),
        ("2 until fri 18:00 UTC hard", "2 puzzles: hard"),
        ("2 до 02.04 18:00 Київ", "Friday, 2 April, 18:00 (Kyiv)"),
        ("2 until wed 31.03.27 18.05 UTC", "Wednesday, 31 March, 18:05"),
        ("2 until 18.30 UTC", "Monday, 22 March, 18:30"),
        ("2 until 02.04 UTC", "more than one way"),
        ("2 until 31.03 UTC", "At what time on Wednesday, 31 March?"),
        ("2 until 20.03 18:00 UTC", "already passed"),
        ("2 until 31.04 18:00 UTC", "not one day"),
        ("2 until mon 02.04 18:00 UTC", "not one day"),
        ("2 easy 15 min", "contest of 15 min"),
        ("2 на годину", "contest of 60 min"),
        ("2 for an hour", "contest of 60 min"),
        ("5 easy for 2 days", "from now, as in “for 2 days”"),
        ("2 easy for 1.5 h", "contest of 90 min"),
        ("5 easy fri 18:00", "can't read “fri 18:00”"),
        ("а1 до h8", "from A1 to H8"),
        ("a 1 h 8", "from A1 to H8"),
        ("a 1 h 8 for 1 h", "contest of 60 min"),
        ("(1,1) (8,8)", "from A1 to H8"),
        ("1 1 8 8", "more than one reading"),
        ("A1 H6 8 на 6", "Board: 8×6"),
        ("13 easy", "from 1 to 12.\nFor example: /puzzle 5 easy"),
        ("2 3", "don't go together"),
        ("2 until fri 18:00", "Which time zone"),
        ("2 until UTC", "time of day too.\nFor example: /puzzle 5 easy until"),
        ("2 until today 9:00 UTC", "already passed"),
        ("2 for 0 min", "For example: /puzzle 5 easy for 15 min"),
        ("H8 B9", "For example: /puzzle H8 B8 avoid Qd5"),
        ("E4 C5 D9", "For example: /puzzle E4 C5 D7 G2"),
        ("B1 F6 8/8/8/8", "For example: /puzzle B1 F6 7k/"),
    ],
)
def test_an_order_is_obeyed_or_refused_with_an_example_of_its_kind(club, typed, expected):
    assert expected in text(club.ask(f"/puzzle {typed}", club.coach, club.group))


def test_a_coachs_own_puzzle_may_have_stars(club):
    post, (answer,) = set_for_the_group(club, "E4 C5 D7 G2")
    club.follow(post, "Solve")
    solved = club.ask(answer)
    check_moves(route(solved))
    assert text(solved).startswith("🎉 Solved in 6")


def test_the_other_reading_of_ef_takes_the_misread_puzzles_place(club):
    post, _ = set_for_the_group(club, "ф5 с7")
    assert "admins" in club.press(post, "A5 C7?")
    club.press(post, "A5 C7?", club.coach)
    assert "from A5 to C7" in text(club.follow(post, "Solve"))
    assert len(club.store.puzzles.open_in(club.group.id)) == 1
    club.press(club.ask("/puzzle ф1 h8", club.coach), "A1 H8?", club.coach)
    assert "from A1 to H8" in text(club.last(club.private(club.coach)))


def test_the_digest_of_a_set_lists_who_has_not_opened_it(club):
    club.follow(set_for_the_group(club, "easy")[0], "Solve", club.ukrainian)
    post, routes = set_for_the_group(club, "2")
    work(club, post, routes[:1], club.pupil)
    digest = text(club.follow(post, "digest", club.coach))
    assert "✅▫️ Pupil 1: 1 of 2, 1 attempt, no hints" in digest
    assert digest.endswith("Not opened: Учень 2")


def test_a_pupil_is_told_once_what_the_groups_admins_see(club):
    told = ["coach sees" in text(club.follow(set_for_the_group(club, "easy")[0], "Solve")) for _ in range(2)]
    assert told == [True, False]


def test_in_private_show_answer_closes_one_puzzle_of_the_set(club):
    club.press(club.ask("/puzzle 2"), "Answer")
    assert labels(club.last()) == ["Next ▶"]
    assert "Puzzle 2 of 2" in text(club.ask("next"))


def test_a_bare_reveal_does_not_cut_homework_short_in_place_of_a_newer_set(club):
    homework, _ = set_for_the_group(club, "3 easy until fri 18:00 Kyiv")
    set_for_the_group(club, "2 easy for 1 min")
    club.skip()
    club.skip()
    assert "as a reply" in text(club.ask("/reveal", club.coach, club.group))
    assert "Solutions" in text(club.ask("/reveal", club.coach, club.group, reply_to=homework))


def test_the_other_reading_keeps_the_deadline_when_the_first_has_no_route(club):
    no = club.ask("/puzzle ф8 н1 avoid d7 e6 g6 h7 until fri 18:00 Kyiv", club.coach, club.group)
    club.press(no, "A8 H1?", club.coach)
    assert "Open until Friday" in text(club.last(club.group))


def test_someone_made_an_admin_meanwhile_is_not_ranked_at_the_deadline(club):
    post, routes = set_for_the_group(club, "2 easy until tomorrow 9:00 UTC")
    club.group.admins.append(club.ukrainian)
    for user in (club.pupil, club.ukrainian):
        work(club, post, routes, user)
    club.settle()
    club.skip(days=1)
    assert text(club.last(club.group)).endswith("2 of 2: Pupil 1")


def test_the_next_puzzle_can_be_begun_by_typing_a_move(club):
    post, routes = set_for_the_group(club, "2 easy")
    club.follow(post, "Solve")
    club.ask(routes[0])
    assert "2 of 2" in text(club.ask(routes[1].split()[1]))


def test_a_contest_that_was_asked_for_while_the_bot_was_off_is_not_started(club):
    club.stop()
    club.telegram.say(club.coach, club.group, "/puzzle 2 easy for 15 min")
    club.epoch += 3600
    club.start()
    club.settle()
    assert sentence("set.contest-missed") in text(club.last(club.group))
    assert not club.store.puzzles.open_in(club.group.id)


def test_every_list_tells_namesakes_apart_and_follows_the_ukrainian_alphabet(club):
    post, routes = set_for_the_group(club, "A1 B3 for 5 min")
    for name in ("Тарас", "Саша", "Іван", "Саша", "李明"):
        work(club, post, routes, club.join(name))
        club.settle()
    club.wait(10)
    for shown in (post, club.ask("/top", chat=club.group), club.follow(post, "digest", club.coach)):
        assert all(name in text(shown) for name in ("#3 Саша", "#5 Саша", "#6 李明"))
        assert text(shown).index("Іван") < text(shown).index("Тарас")


@pytest.mark.parametrize("words", ["A1 D4", "2 easy for 15 min"])
def test_a_sets_messages_apologise_for_a_picture_in_the_groups_language_alone(club, monkeypatch, words):
    club.say("/settings uk", club.coach, club.group)
    monkeypatch.setattr("bot.transport.sender.draw", lambda *_: 1 / 0)
    club.expect("ZeroDivisionError")
    post, routes = set_for_the_group(club, words)
    club.follow(post, labels(post)[0])
    club.say(routes[0])
    for message in (post, *club.say("/reveal", club.coach, club.group)):
        assert sentence("problem.no-picture", "uk") in text(message)
        assert sentence("problem.no-picture") not in text(message)


@pytest.mark.parametrize("is_announced", [True, False])
def test_scores_that_wait_through_a_groups_upgrade_are_still_its_scores(club, is_announced):
    club.group = club.telegram.add_group("Small", [club.coach], [club.pupil], supergroup=False)
    post, routes = set_for_the_group(club, "A1 D4")
    work(club, post, routes, club.pupil)
    club.settle()
    club.say("/reveal", club.coach, club.group)
    club.telegram.fail(MESSAGES, 429, "Too Many Requests", {"retry_after": 30}, times=1, chat=club.group)
    club.telegram.say(club.coach, club.group, "/top")
    club.wait(5)
    supergroup = club.telegram.upgrade(club.group)
    if not is_announced:
        club.telegram.updates.pending.clear()
    club.settle()
    assert "1. Pupil 1 — 1" in text(club.last(supergroup))
