"""Which board a message is judged on, and that no answer in private is a dead end."""

from random import Random

import pytest

from bot.reading.intents import Intent, read_intent, without_musing
from tests.support.checker import check_path, distances, free_points, neighbours, point
from tests.support.club import labels, route, sentence, text

Q, Q_ROUTE = "H8 B8 avoid Qd5", "G6 F8 H7 F6 E8 C7 A6 B8"
GRID = "10 5 8\n7 2 11\n4 9 6\n1 12 3"
POSITIONS = [("H8", "B8", {"D5": "Q"}), ("A1", "H1", {"D4": "R", "F5": "B"}), ("C2", "G6", {})]


def post(club, puzzle):
    return club.ask(f"/puzzle {puzzle}", club.coach, club.group)


def words_for(start, goal, pieces):
    return " ".join([start, goal, *(["avoid"] if pieces else []), *(piece + at for at, piece in pieces.items())])


def shortest(random, start, goal, pieces):
    away, squares = distances(point(goal), free_points(pieces=pieces)), [point(start)]
    while squares[-1] != point(goal):
        squares.append(random.choice([at for at in neighbours(squares[-1], away) if away[at] < away[squares[-1]]]))
    return [f"{'ABCDEFGH'[file - 1]}{rank}" for file, rank in squares]


def is_right(squares, start, goal, pieces):
    try:
        check_path(squares, start, goal, pieces=pieces)
    except AssertionError:
        return False
    return True


@pytest.mark.parametrize("seed", range(8))
def test_a_verdict_is_given_on_the_position_in_view_or_the_bot_asks(club, seed):
    """Two puzzles share their ends and differ in their pieces, and the route is right for one of them."""
    random = Random(seed)
    start, goal, pieces = random.choice(POSITIONS[:2])
    twins = random.sample([pieces, {}], 2)
    posts = [post(club, words_for(start, goal, each)) for each in twins]
    boards = [club.follow(each, "Solve") for each in posts]
    squares = shortest(random, start, goal, random.choice(twins))
    typed, in_view = " ".join(squares[random.randrange(2) :]), twins[1]
    match seed % 4:
        case 0:
            verdict = club.ask(typed)
        case 1:
            verdict, in_view = club.ask(typed, reply_to=boards[0]), twins[0]
        case 2:
            club.ask("/reveal", club.coach, club.group, reply_to=posts[0])
            club.ask("/reveal", club.coach, club.group, reply_to=posts[1])
            word = club.ask(typed)
            (only,) = labels(word)
            club.press(word, only)
            verdict = club.last()
            assert all("Solved by: 0" in text(each) for each in posts)
        case _:
            club.ask("stop")
            squares = [start, random.choice(squares[1:2]), goal]  # Wrong in both, so nothing tells them apart.
            question, choice = club.ask(" ".join(squares)), random.choice("12")
            assert labels(question) == ["1", "2"]
            in_view = twins[-int(choice)]
            club.press(question, choice)
            verdict = club.last()
            tried = ["1 attempt" in text(club.follow(each, "digest", club.coach)) for each in posts]
            assert tried == [each == in_view for each in twins]
    assert text(verdict)[0] in ("🎉✅" if is_right(squares, start, goal, in_view) else "❌")


@pytest.mark.parametrize("seed", range(8))
def test_homework_is_never_called_right_without_the_credit(club, seed):
    random = Random(seed)
    positions = random.sample(POSITIONS, 3)
    posts = [post(club, words_for(*position)) for position in positions]
    club.follow(posts[0], "Solve")
    for (start, goal, pieces), homework in random.sample(list(zip(positions, posts, strict=True)), 3):
        club.ask(random.choice(["stop", "/path", "/check", "/learn", "hello"]))
        squares = shortest(random, start, goal, random.choice([pieces, pieces, {}]))
        form = random.choice(["{}", "/check {}", "I think {}", "я думаю {}"])
        verdict = text(club.ask(form.format(" ".join(squares[random.randrange(2) :]))))
        right = is_right(squares, start, goal, pieces)
        assert verdict[0] == ("🎉" if right else "❌")
        assert f"Solved by: {int(right)}" in text(homework)


def test_whoever_has_opened_nothing_is_told_that_the_board_was_empty(club):
    homework = post(club, "A1 D4")
    assert "with no pieces" in text(club.ask("A1 B3 D4"))
    assert "Solved by: 0" in text(homework)


def test_a_right_answer_after_the_deadline_is_marked_in_its_position(club):
    homework = post(club, f"{Q} for 5 min")
    club.follow(homework, "Solve")
    club.skip(hours=1)
    word = club.ask(Q_ROUTE)
    club.press(word, *labels(word))
    assert text(club.last()).startswith("✅")
    check_path(route(club.last()), "H8", "B8", pieces={"D5": "Q"})
    assert "not solved, 0 attempts" in text(club.follow(homework, "digest", club.coach))


def test_a_grid_passes_by_a_keyboard_and_a_lesson(club):
    verdict = text(club.ask(GRID))
    keyboard = club.ask("/path")
    assert text(club.ask(GRID)) == text(club.ask(GRID, reply_to=keyboard)) == verdict
    club.ask("/learn")
    assert text(club.ask(GRID)) == verdict


def test_a_second_reveal_asks_before_it_closes_the_homework(club):
    club.ask("/schedule daily 17:00 UTC 3 easy", club.coach, club.group)
    club.skip(hours=6)
    homework = club.last(club.group)
    post(club, "A1 D4")
    club.ask("/reveal", club.coach, club.group)
    question = club.ask("/reveal", club.coach, club.group)
    club.press(question, "1", club.pupil)
    assert "🧩 Solve" in labels(homework)
    club.press(question, "1", club.coach)
    assert "🧩 Solve" not in labels(homework)
    club.wait(1)  # Sooner, it would be a double tap.
    assert club.press(question, "1", club.coach) == sentence("puzzle.closed")


def test_a_puzzle_with_no_route_can_be_edited_into_one_but_only_once(club):
    post(club, "A1 B2 3x3 until fri 18:00 Kyiv")
    command = club.said
    assert "🧩 Solve" in labels(*club.edit(command, "/puzzle A1 C2 3x3 until fri 18:00 Kyiv"))
    assert text(*club.edit(command, "/puzzle A1 B3")) == sentence("problem.already-done")


def test_a_puzzle_has_no_star_on_its_start(club):
    for squares in ("E4 C5 E4", "E4 E4 C5", "E4 C5 E4 D7"):
        assert text(post(club, squares)) == sentence("puzzle.needs-two-squares")


def test_a_guess_in_words_is_a_question_and_other_words_get_a_button(club):
    for typed in ("я думаю b3 d4", "i think b3 d4", "Мабуть, b3 d4"):
        assert route(club.ask(typed)) == ["B3", "D4"]
    club.press(club.ask("banana b3 d4"), "B3 D4?")
    assert route(club.last()) == ["B3", "D4"]


def test_every_refusal_in_private_has_a_button_that_works(club):
    for typed in ("/path Z9 A1", "/nonsense", "/top", "/reveal", "/report", "/puzzle 99", "a1 a99", "/name"):
        refusal = club.ask(typed)
        assert labels(refusal), typed
    club.press(refusal, "Help")
    assert "/path" in text(club.last())
    club.ask("/puzzle A1 H8")
    club.press(club.ask("G9"), "Back")
    assert "from A1 to H8" in text(club.last())


def test_a_child_who_is_lost_in_a_lesson_stays_on_its_board(club):
    lesson = club.ask("/learn")
    assert text(club.ask("що робити?")) == text(lesson)
    assert sentence("chatter.try-a-hint") in text(club.ask("здаюсь"))
    assert text(club.ask("допоможи")).startswith("💡")


@pytest.mark.parametrize(
    ("intent", "sentences"),
    [
        (Intent.HINT, ["can i have a hint", "допоможіть мені", "можна підказку?", "help me please", "I'm stuck"]),
        (Intent.CONTINUE, ["а що мені робити?", "what do I do?", "I don't understand", "не розумію"]),
        (Intent.THANKS, ["thanks for the hint", "дякую за підказку"]),
        (None, ["no hints", "I don't want a hint", "не треба підказки", "help", "допомога"]),
    ],
)
def test_an_intent_is_read_in_a_sentence(intent, sentences):
    assert [read_intent(each) for each in sentences] == [intent] * len(sentences)


def test_only_musing_is_dropped():
    assert without_musing("hmm, maybe a1 h8 avod d5") == "a1 h8 avod d5"


OPENINGS = ["/learn", "/play 5x5", "/duel 8x8 D1 hard", "/puzzle A1 H8", "/puzzle E4 A8"]


@pytest.mark.parametrize("seed", range(12))
def test_a_legal_move_for_the_only_waiting_board_is_played_there(club, seed):
    """Whatever else was opened, and then finished, given up or left, and whatever was asked meanwhile."""
    random = Random(seed)
    openings = random.sample(OPENINGS, 4)
    kept = random.choice(openings)
    for opening in openings:
        board = club.ask(opening)
        if opening == kept:
            waiting = board
        else:
            club.say(
                random.choice(["stop", "c3"] if opening == "/learn" else ["stop", "give up"][: 2 - ("play" in opening)])
            )
        for aside in random.choice([[], ["hello"], ["/path A5 C7"], ["help"], ["/path", "H1 H2"]]):
            club.say(aside)
    move = "C3" if kept == "/learn" else random.choice([label for label in labels(waiting) if label[1:].isdigit()])
    answer = club.ask(move)
    if kept == "/learn":
        assert text(answer).startswith("🎉")
    else:
        start = {"/play 5x5": "A1", "/duel 8x8 D1 hard": "D1"}.get(kept) or kept.split()[1]
        assert route(answer)[:2] == [start, move]
        assert ("🏳 Resign" if "duel" in kept else "🔄 Restart") in labels(answer)


@pytest.mark.parametrize(
    ("messages", "expected"),
    [
        (["/duel d1", "/learn", "c3", "b2"], "D1 → B2"),
        (["/play 5x5", "b3", "/learn", "c3", "d4"], "A1 → B3 → D4"),
        (["/learn", "c3", "/duel d1", "/path", "b1 c3"], "Shortest route"),
        (["/learn", "/path", "ok"], sentence("chatter.still-asking")),
        (["/play 5x5", "/path a5 c7", "e4"], "Tour: 64"),
        (["/duel d1", "b2", "show the answer"], sentence("duel.no-help")),
        (["/duel d1", "b2", "покажи відповідь"], sentence("duel.no-help")),
        (["/puzzle A1 H8", "b3", "h1", "undo"], sentence("play.took-back", origin="A1", square="B3")),
        (["/play 5x5", "b3", "e5", "назад"], sentence("play.took-back", origin="A1", square="B3")),
    ],
)
def test_a_message_goes_by_the_one_rule(club, messages, expected):
    assert expected in text([club.ask(message) for message in messages][-1])


@pytest.mark.parametrize("word", ["hint", "підказка", "help", "допомога"])
def test_a_word_between_two_puzzles_of_a_set_gets_a_button_to_the_next(club, word):
    club.ask("/settings en")
    club.follow(post(club, "A1 B3; C3 E5"), "Solve")
    assert text(club.ask("B3")).startswith("🎉")
    club.press(club.ask(word), "Back to the board")
    assert "from C3 to E5" in text(club.last())
