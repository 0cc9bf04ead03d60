import pytest

from tests.support.checker import check_path
from tests.support.club import labels, route, sentence, text

DRILL = "H8 B8 avoid Qd5"
SOLUTION = "G6 F8 H7 F6 E8 C7 A6 B8"


@pytest.fixture
def post(club):
    return club.ask(f"/puzzle {DRILL}", club.coach, club.group)


def digest(club, post):
    return text(club.follow(post, "digest", club.coach))


def test_the_group_sees_only_a_count_until_the_reveal(club, post):
    assert "from H8 to B8" in text(post)
    club.follow(post, "Solve")
    assert "Solved in 8 moves" in text(club.ask(SOLUTION))
    assert "Solved by: 1" in text(post)
    assert club.answers(club.group) == [post]
    assert "Pupil" not in text(post)

    solution = club.ask("/reveal", club.coach, club.group)
    check_path(route(solution), "H8", "B8", pieces={"D5": "Q"})
    assert "Pupil 1" in text(solution)
    assert "🧩 Solve" not in labels(post)


@pytest.mark.parametrize("messages", [[f"H8 {SOLUTION}"], ["g6", "f8 h7", "h7-f6", "e8 c7 a6 b8"], ["G6 F8", SOLUTION]])
def test_moves_come_one_or_many_to_a_message(club, post, messages):
    club.follow(post, "Solve")
    for message in messages:
        answer = club.ask(message)
    assert "Solved" in text(answer)
    assert "solved, 1 attempt, no hints" in digest(club, post)
    assert "Tour" in text(club.ask("e4"))


def test_moves_can_be_tapped_and_undone(club, post):
    sheet = club.follow(post, "Solve")
    club.press(sheet, "F7")
    assert "queen on D5 attacks" in text(sheet)
    club.press(sheet, "G6")
    club.press(sheet, "Undo")
    for square in SOLUTION.split():
        club.press(sheet, square)
    assert "Solved" in text(sheet)
    assert "solved, 2 attempts" in digest(club, post)


def test_any_shortest_route_solves_it_and_no_longer_one_does(club):
    post = club.ask("/puzzle A1 D4", club.coach, club.group)
    club.follow(post, "Solve")
    assert "fewer than 4 moves" in text(club.ask("B3 C5 E6 D4"))
    assert "Solved" in text(club.ask("B3 D4"))


def test_a_typing_mistake_is_no_attempt_and_an_edit_is_no_second_one(club, post):
    club.follow(post, "Solve")
    assert "G9 is off the board" in text(club.ask("G9"))
    assert "0 attempts" in digest(club, post)
    club.ask("G6 F8 H6")
    club.telegram.edit(club.private(), club.said, SOLUTION)
    club.settle()
    assert "Pupil 1: solved, 1 attempt" in digest(club, post)


def test_hints_come_in_steps(club, post):
    sheet = club.follow(post, "Solve")
    for hint in ("8 moves to go", "Follow the arrow: H8 → G6"):
        assert hint not in text(sheet)
        club.press(sheet, "Hint")
        assert hint in text(sheet)
    assert "hints: where to aim, next move" in digest(club, post)


def test_leaving_makes_squares_questions_again(club, post):
    club.press(club.follow(post, "Solve"), "Leave")
    assert "Tour" in text(club.ask("e4"))


def test_no_command_gives_an_open_puzzle_away(club, post):
    earlier = club.ask(f"/path {DRILL}")
    club.follow(post, "Solve")
    for question in (
        *(f"/path {DRILL}", "/path B8 H8 avoid Qd5 A1", "/path G6 B8 9x9 avoid Qd5", "/map H8 avoid Qd5"),
        *(f"/collect {DRILL}", f"/check H8 {SOLUTION} avoid Qd5 A1", f"/puzzle {DRILL}"),
    ):
        assert "give away" in club.ask(question)["text"], question
    assert sentence("puzzle.no-spoilers") in club.press(earlier, "Why")
    assert sentence("puzzle.revealed-in-group") in text(club.ask("/reveal"))
    assert sentence("puzzle.no-spoilers") in text(club.ask(f"/path {DRILL}", club.coach, club.group))
    assert sentence("check.not-here") in text(club.ask("/check H8 B8", chat=club.group))
    assert route(club.ask("/check A1 B3", chat=club.group)) == ["A1", "B3"]
    assert "photo" in club.ask("/path H8 B8", chat=club.group)
    assert "photo" in club.ask(f"/path {DRILL}", club.coach)

    club.ask("/reveal", club.coach, club.group)
    assert "photo" in club.ask(f"/path {DRILL}")


def test_nothing_counts_after_the_reveal(club, post):
    sheet = club.follow(post, "Solve")
    link = dict(post)
    club.ask("/reveal", club.coach, club.group)
    assert "closed" in club.press(sheet, "G6")
    assert sentence("set.as-practice") in text(club.follow(link, "Solve", club.coach))
    assert "Nobody" in text(club.ask("/top", chat=club.group))


def test_reveal_closes_the_puzzle_it_replies_to_or_else_the_latest(club, post):
    second = club.ask("/puzzle A1 D4", club.coach, club.group)
    third = club.ask("/puzzle A1 C5", club.coach, club.group)
    club.ask("/reveal", club.coach, club.group, reply_to=post)
    club.ask("/reveal", club.coach, club.group)
    club.telegram.edit(club.group, club.said, "/reveal please")
    club.settle()
    assert ["closed" in text(puzzle) for puzzle in (post, second, third)] == [True, False, True]


def test_an_edited_command_sets_no_second_puzzle(club, post):
    club.telegram.edit(club.group, club.said, "/puzzle hard")
    club.settle()
    assert len(club.store.puzzles.open_in(club.group.id)) == 1
    assert sentence("problem.already-done") in text(club.last(club.group))


def test_only_admins_set_reveal_and_see_the_digest(club, post):
    assert "admins" in text(club.ask("/reveal", chat=club.group))
    assert "for the group's admins" in text(club.follow(post, "digest"))
    offer = club.ask("/puzzle hard", chat=club.group)
    assert "photo" not in offer
    assert "Puzzle: hard" in text(club.follow(offer, "Practise"))
    assert "photo" in club.ask("/puzzle", club.coach, club.group, anonymous=True)


def test_an_impossible_puzzle_is_refused_with_the_reason(club):
    assert "attacks D4" in club.ask("/puzzle A1 D4 avoid Qd5", club.coach, club.group)["caption"]
    assert not club.store.puzzles.open_in(club.group.id)


def test_a_guessed_key_or_id_opens_nothing(club, post):
    answer = club.ask("/start p_000000000000000000000000")
    assert sentence("problem.stale-link") in text(answer)
    assert sentence("problem.stale-button") in club.press_data(answer, "1|ph|1|1")


@pytest.mark.parametrize("level", ["easy", "середня", "hard"])
def test_a_practice_puzzle_is_solved_by_its_own_solution(club, level):
    club.ask(f"/puzzle {level}")
    task = club.store.puzzles.open_in(club.pupil.id)[0].task
    assert "Solved" in text(club.ask(" ".join(map(task.board.name, task.solution))))


def test_top_counts_each_puzzle_once_by_month_and_keeps_groups_apart(club, post):
    club.pupil.name = "<b>Pupil</b> & co"
    for _ in range(2):
        club.follow(post, "Solve")
        club.ask(f"H8 {SOLUTION}")
    club.ask("/reveal", club.coach, club.group)
    assert text(club.ask("/top", chat=club.group)).count("1. <b>Pupil</b> & co — 1") == 1
    club.skip(days=15)
    assert "this month\nNobody yet.\n\nIn all\n1. <b>Pupil</b>" in text(club.ask("/top", chat=club.group))
    other = club.telegram.add_group("Other", [club.coach], [club.pupil])
    assert "Nobody has a score" in text(club.ask("/top", chat=other))


def test_a_group_that_becomes_a_supergroup_keeps_everything(club):
    group = club.telegram.add_group("Small", [club.coach], [club.pupil], supergroup=False)
    club.press(club.ask("/settings", club.coach, group), "Українська", club.coach)
    club.ask("/schedule daily 18:00 UTC", club.coach, group)
    club.follow(club.ask(f"/puzzle {DRILL}", club.coach, group), "🧩")
    club.ask(SOLUTION)
    supergroup = club.telegram.upgrade(group)
    assert "Pupil 1" in text(club.ask("/reveal", club.coach, supergroup))
    assert "1. Pupil 1 — 1" in text(club.ask("/top", chat=supergroup))
    club.skip(days=1)
    assert "Задача" in text(club.last(supergroup))


def test_a_confirmed_solve_survives_a_crash(club, post):
    club.follow(post, "Solve")
    club.ask(SOLUTION)
    club.kill()
    club.start()
    club.ask("/reveal", club.coach, club.group)
    assert "Pupil 1 — 1" in text(club.ask("/top", chat=club.group))


def test_moves_that_are_handled_again_after_a_crash_count_once(club, post):
    club.follow(post, "Solve")
    club.telegram.fail(["sendPhoto"], 502, "Bad Gateway")
    for message in ("G6", "F8 H6", "F8 H7"):
        club.telegram.say(club.pupil, club.private(), message)
    club.wait(2)
    club.kill()
    club.telegram.faults.clear()
    club.start()
    club.settle()
    assert route(club.last()) == ["H8", "G6", "F8", "H7"]
    assert "not solved, 1 attempt" in digest(club, post)


def test_reveal_finds_its_puzzle_by_the_command_or_by_a_post_whose_id_was_never_learnt(club, post):
    command = club.said
    club.telegram.hang_after(["sendPhoto"], 60)
    timed_out, _ = club.say("/puzzle A1 D4", club.coach, club.group)
    club.ask("/puzzle A1 C5", club.coach, club.group)
    ends = [route(club.ask("/reveal", club.coach, club.group, reply_to=it))[-1] for it in (timed_out, command)]
    assert ends == ["D4", "B8"]


def test_a_route_in_reply_to_the_post_is_sent_to_the_private_chat(club, post):
    assert labels(club.ask(SOLUTION, chat=club.group, reply_to=post)) == ["🧩 Solve"]
    assert not club.say("nice one", chat=club.group, reply_to=post)


def test_check_inside_a_puzzle_is_marked_on_the_puzzles_board(club, post):
    club.follow(post, "Solve")
    assert "queen on D5 attacks" in text(club.ask("/check H8 G6 E7 C6 B8"))
    assert "Solved" in text(club.ask(f"/check H8 {SOLUTION}"))


def test_after_a_wrong_move_the_pupil_goes_on_from_the_last_legal_one(club, post):
    club.follow(post, "Solve")
    assert "The knight is on F6" in text(club.ask("G6 F8 H7 F6 D7"))
    assert "Solved" in text(club.ask("E8 C7 A6 B8"))


def test_a_full_tour_is_no_spoiler_and_nothing_is_once_the_bot_has_left(club):
    tour = " ".join(route(club.ask("/tour E4")))
    club.follow(club.ask("/puzzle A1 H8", club.coach, club.group), "Solve")
    assert "full closed tour" in text(club.ask(f"/check {tour}"))
    assert sentence("puzzle.no-spoilers") in text(club.ask("/map A1"))
    club.telegram.remove_bot(club.group)
    club.settle()
    assert "photo" in club.ask("/map A1")


def test_editing_a_private_puzzle_gives_the_new_one(club):
    club.ask("/puzzle A1 C2")
    club.telegram.edit(club.private(), club.said, "/puzzle A1 H8")
    club.settle()
    assert "to H8" in text(club.last())


def test_the_first_levels_title_says_whom_it_is_for(club):
    assert "Puzzle: beginner" in text(club.ask("/puzzle first"))
