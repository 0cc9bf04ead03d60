import re
from collections import deque

import chess
import pytest

from bot.domain.course import CHAPTERS, LESSONS, following
from bot.domain.kinds.in_turn import InTurnTask
from bot.domain.kinds.target import TargetTask
from bot.domain.kinds.tour import TourTask
from bot.domain.tasks import Progress
from bot.wording import LANGUAGES, Words, length
from tests.support.checker import check_tour, free_points, neighbours, point
from tests.support.club import button, labels, rows, sentence, text
from tests.support.games import forks_in

BY_NAME = {lesson.name: lesson for lesson in LESSONS.values()}


def position(task):
    board = task.board
    pieces = {board.name(at): str(piece) for at, piece in board.pieces}
    return board.files, board.ranks, [board.name(at) for at, _ in board.own_pieces], pieces


def best_route(task):
    """Found without the solver: breadth first over the square and the goals left, or depth first for a tour."""
    if task.is_one_move:
        (fork,) = forks_in(chess.Board(task.extra_json["fen"]))
        return [chess.square_name(at).upper() for at in (fork.from_square, fork.to_square)]
    goals = tuple(point(task.board.name(goal)) for goal in task.goals)
    free = free_points(*position(task)) | set(goals if isinstance(task, TargetTask) else ())
    start = point(task.board.name(task.start))
    assert start in free
    queue, seen = deque([((start,), goals)]), set()
    while True:
        route, left = queue.pop() if isinstance(task, TourTask) else queue.popleft()
        if len(route) == len(free) if isinstance(task, TourTask) else not left:
            return [f"{'ABCDEFGH'[file - 1]}{rank}" for file, rank in route]
        for at in neighbours(route[-1], free):
            is_collected = at in (left[:1] if isinstance(task, InTurnTask) else left)
            rest = tuple(goal for goal in left if not (is_collected and goal == at))
            if at not in route if isinstance(task, TourTask) else (at, rest) not in seen:
                seen.add((at, rest))
                queue.append(((*route, at), rest))


def main_button(message):
    (label,) = [key["text"] for row in rows(message) for key in row if key.get("style")]
    return label


def open_lesson(club, name):
    club.press_data(club.ask("/help"), f"1|lesson|{BY_NAME[name].id}")
    return club.last()


def tap(club, board, moves):
    for move in moves.split():
        club.press(board, move)
    return text(board)


@pytest.mark.parametrize("name", BY_NAME)
def test_each_lesson_has_the_optimum_that_it_claims_and_few_words(name):
    task = BY_NAME[name].task
    route = best_route(task)
    assert len(route) - 1 == task.optimum
    if isinstance(task, TourTask):
        check_tour(route, route[0], *position(task))
    for words in map(Words, LANGUAGES):
        assert length(words(f"lesson-title.{name}") + words(f"lesson-text.{name}")) < 150


def test_ids_are_distinct_and_no_first_move_offers_a_capture_that_would_be_refused():
    assert len(LESSONS) == len(BY_NAME) == sum(map(len, CHAPTERS.values()))
    for task in (lesson.task for lesson in LESSONS.values()):
        assert dict(task.board.pieces).keys().isdisjoint(task.board.jumps(task.start))


def test_the_drill_visits_every_safe_square():
    task = BY_NAME["drill"].task
    assert sorted(point(task.board.name(at)) for at in (task.start, *task.goals)) == sorted(
        free_points(pieces={"D5": "Q"})
    )


def test_the_whole_course_by_tapping(club):
    club.press(club.ask("/start"), "Learn")
    for number, lesson in enumerate(LESSONS.values(), 1):
        board = club.last()
        assert f"{number}/38" in text(board)
        assert len(text(board)) < 200
        assert re.match("🎉.*⭐⭐⭐\n", tap(club, board, " ".join(best_route(lesson.task)[1:])))
        assert main_button(board) == "Next →"
        club.press(board, "Next")
    assert "whole course" in text(board)
    assert "Lessons: 38 of 38 · ⭐ 114 of 114" in text(club.ask("/me"))


def test_the_first_chapter_needs_only_the_main_button_even_after_a_stray_jump(club):
    club.press(club.ask("/learn"), "A3")
    for _ in range(12):
        if "Chapter finished" in text(club.last()):
            break
        club.press(club.last(), main_button(club.last()))
    assert "Chapter finished" in text(club.last())
    assert club.store.lessons.totals(club.pupil.id) == (4, 11)


def test_a_hint_and_a_longer_route_each_cost_a_star_and_the_best_stays(club):
    board = open_lesson(club, "two-jumps")
    for moves, earned, best in [("💡 C2 A1 B3 C5", 1, 1), ("💡 B3 C5", 2, 2), ("B3 C5", 3, 3), ("C2 A1 B3 C5", 2, 3)]:
        assert tap(club, board, moves).splitlines()[0].count("⭐") == earned
        assert club.store.lessons.totals(club.pupil.id) == (1, best)
        club.press(board, "Restart")


def test_a_wrong_move_is_explained_and_costs_nothing(club):
    board = open_lesson(club, "unmarked")
    assert re.match("❌.*\n.*rook", tap(club, board, "C3"))
    assert "⭐⭐⭐\n" in tap(club, board, "B2 D3 F4")


@pytest.mark.parametrize("name", ["take-queen", "small-tour", "short-drill"])
def test_hints_alone_lead_to_the_end(club, name):
    board = open_lesson(club, name)
    for _ in range(25):
        if not text(board).startswith("🎉") and (
            advice := re.match(r"💡.*(?:→\s|to )([A-H]\d)", tap(club, board, "💡"))
        ):
            club.press(board, advice[1])
    assert text(board).startswith("🎉 Well done! ⭐⭐\n")


def test_the_drill_says_how_far_one_is(club):
    board = open_lesson(club, "drill")
    assert "Goal 1 of 35: F8" in text(board)
    assert "Goal 2 of 35: E8" in text(club.ask("G6 F8"))


def test_progress_survives_a_kill_in_the_middle_of_a_lesson(club):
    tap(club, club.ask("/learn"), "C3")
    tap(club, open_lesson(club, "three-jumps"), "B3")
    club.kill()
    club.start()
    assert labels(club.ask("/start"))[0] == "🎓 Continue 8/38"
    assert "A1 → B3" in text(club.ask("/learn")).replace("\xa0", " ")
    assert "⭐ 3 of 114" in text(club.ask("/me"))


def test_typed_words_lead_through_the_lessons(club):
    club.ask("/learn", club.ukrainian)
    assert text(club.ask("я думаю с3", club.ukrainian)).startswith("🎉")
    assert "1/38" in text(club.ask("заново", club.ukrainian))
    club.ask("c3", club.ukrainian)
    assert "2/38" in text(club.ask("далі", club.ukrainian))


def test_a_lesson_that_was_left_or_solved_is_not_called_a_puzzle(club):
    board = club.ask("/learn")
    club.press(board, "Leave")
    left = text(club.ask("C3"))
    tap(club, board, "C3")
    for word, state in ((left, "left this lesson"), (text(club.ask("C3")), "finished this lesson")):
        assert state in word
        assert "puzzle" not in word.lower()


def test_the_chapters_show_stars_and_open_any_lesson(club):
    board = club.ask("/learn")
    tap(club, board, "C3 Chapters")
    menu = club.last()
    tap(club, menu, "First")
    assert labels(menu)[:2] == ["1. The first jump ⭐⭐⭐", "2. Any way you like"]
    tap(club, menu, "Chapters Guards rook")
    assert "20/38" in text(club.last())
    for forged in ("1|lesson|999", "1|chapter|none", "1|move|lesson|7|1|0"):
        assert sentence("problem.stale-button") in club.press_data(menu, forged)


def test_a_group_gets_links(club):
    assert "1/38" in text(club.follow(club.ask("/learn", chat=club.group), "Learn"))
    assert "photo" in club.follow(club.ask("/me", chat=club.group), "My stars")


def test_me_and_top_in_private_give_one_card(club):
    tap(club, club.ask("/learn"), "C3")
    club.follow(club.ask("/puzzle A1 D4", club.coach, club.group), "Solve")
    club.ask("B3 D4")
    card, top = club.ask("/me"), club.ask("/top")
    assert text(card) == text(top) == "♞ Pupil 1\nPuzzles solved: 1\nHomework done: 1\nLessons: 1 of 38 · ⭐ 3 of 114"
    assert club.image(card) == club.image(top) != club.image(club.ask("/me", club.coach))
    assert button(card, "Continue 2/38")


def test_the_card_leads_with_homework_and_shows_no_course_that_is_not_begun(club):
    assert text(club.ask("/me")) == "♞ Pupil 1\nThe knight course awaits you: /learn"
    for puzzles in ["A1 B3", "A1 B3; H1 G3", "A1 B3 for 90 min", "A1 B3"]:
        club.follow(club.ask(f"/puzzle {puzzles}", club.coach, club.group), "Solve")
        club.ask("B3")
        club.say("/reveal", club.coach, club.group)
    club.ask("/puzzle H8 G6")
    club.ask("G6")
    assert club.store.results.homework(club.pupil.id) == [(1, 1), (1, 2), (1, 1)]
    assert text(club.ask("/me")).splitlines()[1:] == [
        "Puzzles solved: 5",
        "Homework done: 2",
        "The knight course awaits you: /learn",
    ]


def test_lessons_are_erased_on_request_or_a_year_after_the_last(club):
    assert "Lessons" in text(club.ask("/privacy"))
    for user in (club.pupil, club.coach, club.ukrainian):
        club.press(club.ask("/learn", user), "C3", user)
    club.press(club.ask("/forget", club.coach), "Yes", club.coach)
    assert club.store.lessons.stars(club.coach.id) == {}
    club.epoch += 300 * 86400
    club.ask("/learn")
    club.epoch += 100 * 86400
    club.store.tidy()
    assert club.store.lessons.stars(club.pupil.id) == {1: 3, 2: 0}
    assert club.store.lessons.stars(club.ukrainian.id) == {}
    assert club.store.conversations.games(club.ukrainian.id) == []


def test_the_first_lesson_comes_with_a_choice_of_language_for_whoever_may_need_it(club):
    choice, _ = club.say("/start learn", polish := club.telegram.add_user("Pupil 3", "pl"))
    club.press(choice, "Українська", polish)
    assert "Натисніть" in text(club.ask("/learn", polish))


def test_a_chapter_finished_out_of_order_gets_its_medal(club):
    for name, is_last in (("other-colour", False), ("dark-light", False), ("same-colour", True)):
        open_lesson(club, name)
        assert ("🏅" in text(club.ask(" ".join(best_route(BY_NAME[name].task))))) == is_last


def test_continue_moves_only_when_a_move_is_made(club):
    def resumed():
        return labels(club.ask("/start"))[0].split()[-1]

    rook = open_lesson(club, "rook")
    assert resumed() == "1/38"
    tap(club, club.ask("/learn"), "C3")
    for name in ("first-jump", "queen"):
        tap(club, open_lesson(club, name), "💡")
        assert resumed() == "2/38"
    tap(club, rook, "C2")
    assert resumed() == "20/38"


def test_next_says_where_the_lesson_went(club):
    board = club.ask("/learn")
    tap(club, board, "C3")
    club.ask("/help")
    assert sentence("course.is-below", number=2, total=38) in club.press(board, "Next")


@pytest.mark.parametrize("name", ["short-drill", "drill"])
def test_a_drill_states_its_rules(club, name):
    caption = text(open_lesson(club, name)).replace("\xa0", " ")
    assert "take the queen" in caption
    assert f"⭐⭐⭐: {BY_NAME[name].task.optimum} moves" in caption
    assert ("hidden" in caption) == BY_NAME[name].task.hides_attacks


def test_whoever_finished_the_course_before_it_had_forks_keeps_their_stars_and_is_led_to_them(club):
    for lesson in map(LESSONS.get, range(1, 31)):
        route = (lesson.task.start,) * (lesson.task.optimum + 1)
        club.store.lessons.save(club.pupil.id, lesson.id, Progress(lesson.task, route, is_solved=True))
    assert "30 of 38 · ⭐ 90 of 114" in text(club.ask("/me"))
    assert "31/38 · The fork" in text(club.ask("/learn"))


def test_skipped_lessons_come_before_the_forks_unless_those_are_begun():
    stars = {id: 3 for id in range(1, 31) if id != 5}
    assert [following(LESSONS[id], stars).id for id in (28, 30, 31, 38)] == [5, 5, 32, 5]


def test_a_fork_lesson_still_says_what_to_do_after_a_miss(club):
    open_lesson(club, "first-fork")
    assert sentence("kind-fork.goal") in text(club.ask("B6"))
