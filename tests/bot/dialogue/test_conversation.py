import pytest

from tests.support.checker import check_path
from tests.support.club import button, labels, route, rows, text

Q, Q_ROUTE = "H8 B8 avoid Qd5", "G6 F8 H7 F6 E8 C7 A6 B8"
A, A_ROUTE = "A1 H1 avoid Rd4 Bf5", "B3 C1 E2 G3 H1"
B, B_ROUTE = "A1 H8", "C2 E1 D3 E5 F7 H8"


def opened(club, puzzle):
    club.post = club.ask(f"/puzzle {puzzle}", club.coach, club.group)
    return club.follow(club.post, "Solve")


def digest(club, post=None):
    return text(club.follow(post or club.post, "digest", club.coach))


def reveal(club):
    club.ask("/reveal", club.coach, club.group)


def test_a_route_typed_again_is_not_joined_to_the_one_it_corrects(club):
    opened(club, Q)
    club.ask("G6 F8 H7 G5 E6")
    verdict = text(club.ask("G6 F8 H7 F6 D7 B8"))
    assert verdict.startswith("❌")
    assert "Move 5 lands on D7, which the black queen on D5 attacks" in verdict
    assert "from H8 to B8" in verdict


@pytest.mark.parametrize(
    "messages",
    [
        ["G6 F8 D7", "G6 F8 H7 F6 D7", "E8 C7 A6 B8"],
        ["G6 F8", "H7 F6 G4", "H7 F6 E8", "C7 A6 B8"],
        ["G6 F8 H7", "H8", "G6", "F8 H7 F6 E8 C7 A6 B8"],
    ],
)
def test_a_corrected_route_is_solved_in_its_own_moves(club, messages):
    opened(club, Q)
    assert [text(club.ask(message)) for message in messages][-1].startswith("🎉 Solved in 8 moves")


def test_a_game_takes_a_correction_but_no_slip_undoes_it(club):
    club.ask("/play 5x5")
    club.ask("B3 C5 E4 D3")
    assert route(club.ask("B3 C5 E4 D2")) == ["A1", "B3", "C5", "E4", "D2"]
    club.ask("B1 A3 B5 D4")
    assert "Move 9 lands on B3, where the knight has already been" in text(club.ask("B3 C1"))


@pytest.mark.parametrize("typed", ["H8 F7 D8 C6 B8", "G6", "/check H8 F7 D8 C6 B8", Q_ROUTE])
def test_moves_after_the_reveal_hear_that_it_closed(club, typed):
    opened(club, Q)
    reveal(club)
    for _ in range(2):
        word = club.ask(typed)
        assert "closed" in word["text"]
    club.press(word, labels(word)[0])
    assert "photo" in club.last()


def test_whoever_was_in_the_middle_is_told_however_late_and_then_squares_are_questions(club):
    opened(club, Q)
    reveal(club)
    club.skip(days=20)
    assert "closed" in text(club.ask("G6"))
    club.skip(hours=2)
    assert "Tour: 64" in text(club.ask("G6"))


def test_a_plain_question_after_the_reveal_is_answered_too(club):
    opened(club, Q)
    reveal(club)
    word, answer = club.say("A5 C7")
    assert "closed" in text(word)
    check_path(route(answer), "A5", "C7")


def test_a_move_after_leaving_or_solving_gets_a_word_and_a_way_back(club):
    club.press(opened(club, Q), "Leave")
    word = club.ask("G6")
    assert "You left" in text(word)
    club.press(word, "Back")
    assert text(club.ask(Q_ROUTE)).startswith("🎉")
    assert "already finished" in text(club.ask("H8 F7 D8 C6 B8"))


def test_a_reply_answers_the_board_that_it_quotes(club):
    first = opened(club, A)
    post = club.post
    opened(club, B)
    assert "from A1 to H1" in text(club.ask("B3", reply_to=first))
    assert text(club.ask(A_ROUTE, reply_to=first)).startswith("🎉")
    assert "solved, 1 attempt" in digest(club, post)
    assert "not solved, 0 attempts" in digest(club)


@pytest.mark.parametrize("typed", [A_ROUTE, f"A1 {A_ROUTE}", f"/check A1 {A_ROUTE}", f"A1 {A_ROUTE} avoid Rd4 Bf5"])
@pytest.mark.parametrize("then", ["leave", "open B", "solve B", "play", "prompt"])
def test_a_whole_route_finds_its_puzzle(club, then, typed):
    board, post = opened(club, A), club.post
    if then == "leave":
        club.press(board, "Leave")
    elif then.endswith("B"):
        opened(club, B)
        club.ask(B_ROUTE if then == "solve B" else "C2")
    else:
        club.ask({"play": "/play 8x8", "prompt": "/check"}[then])
    assert text(club.ask(typed)).startswith("🎉")
    assert "Pupil 1: solved, 1 attempt" in digest(club, post)


@pytest.mark.parametrize("board", ["/puzzle A1 H8", "/play 8x8"])
def test_a_prompt_comes_before_the_board_and_then_gives_way(club, board):
    club.ask(board)
    club.ask("/path")
    check_path(route(club.ask("A5 C7")), "A5", "C7")
    assert route(club.ask("B3")) == ["A1", "B3"]


def test_a_tap_on_the_board_puts_it_before_the_prompt(club):
    board = club.ask("/puzzle A1 H8")
    club.ask("/tour")
    club.press(board, "B3")
    assert route(club.ask("C5")) == ["A1", "B3", "C5"]


@pytest.mark.parametrize("in_group", [False, True])
def test_taps_and_typed_squares_mix(club, in_group):
    chat = club.group if in_group else club.private()
    picker = club.ask("/path", chat=chat)
    club.press(picker, "A5")
    check_path(route(club.ask("C7", chat=chat, reply_to=picker if in_group else None)), "A5", "C7")
    club.press(club.ask("B1", chat=chat, reply_to=picker), "H8")
    check_path(route(club.last(chat)), "B1", "H8")


@pytest.mark.parametrize(
    ("command", "typed"), [("/collect", "E4 C5 D7 G2"), ("/check", "A5 B3"), ("/check 5x5", "A1 B3 tour")]
)
def test_every_prompt_gets_what_it_asked_for_however_late(club, command, typed):
    club.ask(command)
    club.skip(hours=3)
    assert text(club.ask(typed)) == text(club.ask(f"{command} {typed}"))


def test_a_reply_to_an_older_prompt_answers_that_one_and_cancel_ends_a_prompt(club):
    older, newer = club.ask("/collect"), club.ask("/check")
    club.press(newer, "Cancel")
    assert "Shortest route" in text(club.ask("A5 B3"))
    assert "stars" in text(club.ask("A5 B3", reply_to=older))


def test_an_edited_question_stays_a_question_though_a_puzzle_has_opened(club):
    club.ask("A5 C7")
    question = club.said
    opened(club, Q)
    check_path(route(club.edit(question, "A5 C8")[0]), "A5", "C8")


@pytest.mark.parametrize(("moves", "hint"), [(["B3"], "Follow the arrow: B3 → "), (["B3", "A1"], "Take back 1 move")])
def test_hints_start_from_where_the_knight_stands(club, moves, hint):
    board = opened(club, B)
    for label in (*moves, "Hint", "Hint", "Hint"):
        club.press(board, label)
    assert text(board).startswith(f"💡 {hint}")


def test_an_unsafe_move_tapped_three_times_is_one_attempt(club):
    board = opened(club, Q)
    for _ in range(3):
        club.telegram.press(club.pupil, club.private(), board, button(board, "F7")["callback_data"])
        club.wait(0.1)
    club.settle()
    assert "1 attempt," in digest(club)


@pytest.mark.parametrize("command", ["/puzzle A1 H8", "/play 5x5"])
def test_the_tools_keep_their_places(club, command):
    board = club.ask(command)
    tools = [key["text"] for row in rows(board)[1:] for key in row]
    for label in ("Hint", "Hint", "Hint", "Hint", "B3", "Undo"):
        club.press(board, label)
        assert [key["text"] for row in rows(board)[1:] for key in row] == tools


def test_reveal_closes_the_puzzle_that_is_meant_or_none(club):
    first, second, third = (club.ask(f"/puzzle {ends}", club.coach, club.group) for ends in ("B1 G7", "A1 D4", "A1 C5"))
    solution = club.ask("/reveal B1 G7", club.coach, club.group)
    for words, quoted in (("", solution), ("B1 G7", None), ("A1", None), ("H1 H2", None), ("A1 C5", second)):
        assert "can't tell which" in text(club.ask(f"/reveal {words}", club.coach, club.group, reply_to=quoted))
    assert ["closed" in text(post) for post in (first, second, third)] == [True, False, False]


@pytest.mark.parametrize(
    "command",
    [
        "/top тиждень",
        "/path F6 D4 black",
        "/path A1 H8 tour",
        "/privacy all",
        "/forget Pupil",
        "/help everything",
        "/reveal all",
    ],
)
def test_no_command_skips_a_word(club, command):
    assert f"“{command.split()[-1]}”" in club.ask(command, club.coach, club.group)["text"]


def test_posts_follow_the_groups_language(club):
    club.ask("/schedule daily 17:00 UTC", club.coach, club.group)
    club.press(club.ask("/settings", club.coach, club.group), "Українська", club.coach)
    club.skip(hours=6)
    assert "Задача" in text(club.last(club.group))


def test_a_game_keeps_a_route_that_only_happens_to_end_on_a_puzzles_goal(club):
    opened(club, "A1 D4")
    club.ask("/play 8x8")
    assert "5 of 64" in text(club.ask("B3 C5 E6 D4"))


def test_a_typo_that_is_edited_into_moves_is_played_on_its_board(club):
    opened(club, Q)
    club.ask("g")
    assert "queen on D5 attacks" in text(club.edit(club.said, "g6 f8 d7")[0])


@pytest.mark.parametrize(
    ("command", "moves", "last"),
    [
        ("/learn", "C3 C4", "C3"),
        ("/puzzle A1 H8", "B3 C5 D7 F8 G6 H8 H7", "H8"),
        ("/puzzle D4 E6 F5", "E6 D4 F5 F6", "F5"),
        ("/puzzle A1 take D5 avoid Qd5", "C2 E3 D5 F6", "D5"),
        ("/play 3x4", "B3 C1 A2 B4 C2 A3 C4 B2 A4 C3 B1 A1", "B1"),
    ],
)
def test_a_wrong_move_after_the_goal_leaves_the_last_step_to_make(club, command, moves, last):
    club.ask(command)
    verdict = text(club.ask(moves))
    assert verdict.startswith("❌")
    assert "may not capture" not in verdict
    assert text(club.ask("hint")).startswith("💡")
    assert text(club.ask(last)).startswith("🎉")


def test_a_lessons_whole_route_finds_it_when_left_and_plays_it_again_when_solved(club):
    club.press_data(club.ask("/help"), "1|lesson|6")
    club.ask("stop")
    club.skip(hours=2)
    longer, shortest = text(club.ask("A1 C2 D4 B3 C5")), text(club.ask("B3 C5"))
    assert (longer[0], "⭐⭐⭐" in longer, "⭐⭐⭐" in shortest) == ("🎉", False, True)


@pytest.mark.parametrize("typed", ["undo c5", "назад на c5", "чому c5", "I can't go to c5", "замість d4 c5"])
def test_a_square_that_is_only_talked_about_is_not_played(club, typed):
    opened(club, B)
    club.ask("B3")
    assert "photo" not in club.ask(typed)


@pytest.mark.parametrize("typed", ["{} in 6 moves", "6 moves: {}", "відповідь: {}, 6 ходів", "I think {} (6 moves)"])
def test_an_answer_may_say_how_long_it_is(club, typed):
    opened(club, B)
    assert text(club.ask(typed.format(B_ROUTE))).startswith("🎉")


def test_a_pasted_position_is_a_question_though_a_board_is_open(club):
    club.ask("/learn")
    assert route(club.ask("7k/8/4p3/3p4/8/2P5/3P4/1N6 w - - 0 1 F6"))[-1] == "F6"


@pytest.mark.parametrize("command", ["", "/check "])
def test_a_grid_wins_the_game_whose_tour_it_is(club, command):
    club.ask("/play 3x4")
    assert text(club.ask(f"{command}10 5 8\n7 2 11\n4 9 6\n1 12 3")).startswith("🎉")


@pytest.mark.parametrize(
    ("messages", "expected"),
    [
        (["/puzzle", "give up", "далі"], "Board: 5×5"),
        (["/puzzle first", "give up", "далі"], "🎓 1/38"),
        (["/puzzle A1 H8", "stop", "continue"], "from A1 to H8"),
        (["next"], "🎓 1/38"),
        (["/learn", "chapters"], "First jumps"),
        (["route"], "Tap the square"),
    ],
)
def test_a_word_leads_on_from_wherever_one_is(club, messages, expected):
    answer = [club.ask(message) for message in messages][-1]
    assert expected in text(answer) + " ".join(labels(answer))


def test_going_on_in_a_lesson_loses_no_star(club):
    club.press_data(club.ask("/help"), "1|lesson|17")
    club.ask("E2 C3")
    assert route(club.ask("E2 D4")) == ["C1", "E2", "C3", "E2", "D4"]


@pytest.mark.parametrize(("front", "move"), [(f"/puzzle {Q}", "G6"), ("/play 5x5", "C2"), ("/learn", "C3")])
def test_solving_a_puzzle_from_behind_leaves_the_board_in_front(club, front, move):
    opened(club, "A1 H1 avoid Rd4 Bf5")
    club.ask(front)
    assert text(club.ask("A1 B3 C1 E2 G3 H1")).startswith("🎉")
    assert "🔄 Restart" in labels(club.ask(move))


@pytest.mark.parametrize(
    "typed", ["no wait, c2", "no c2", "ой ні c2", "не знаю, може c2", "c2, right or not?", "6: c2"]
)
def test_a_child_may_correct_or_doubt_a_move_in_words(club, typed):
    opened(club, B)
    assert route(club.ask(typed)) == ["A1", "C2"]


@pytest.mark.parametrize(
    ("messages", "expected"),
    [
        (["/puzzle A1 H8", "stop", "another puzzle"], "Puzzle: easy"),
        (["/puzzle hard", "ще задача"], "Puzzle: hard"),
        (["/play", "back to the board"], "1 of 64"),
        (["/puzzle 2", "continue"], "1 of 2"),
    ],
)
def test_each_word_presses_its_own_button(club, messages, expected):
    assert expected in text([club.ask(message) for message in messages][-1])


def test_a_route_that_runs_past_the_goal_is_too_long(club):
    opened(club, B)
    assert "fewer than 7" in text(club.ask(f"{B_ROUTE} F7"))
