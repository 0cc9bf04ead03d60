import re
from copy import deepcopy
from random import Random

import pytest

from bot.domain.people import Chat
from bot.domain.questions import Level
from bot.domain.races import make_race_task
from bot.features.games.race import task_in
from tests.support.checker import check_path, distance, free_points, is_knight_move, point
from tests.support.club import button, labels, route, rows, sentence, squares, text
from tests.support.faults import EDITS, MESSAGES

SQUARES = [f"{file}{rank}" for file in "ABCDEFGH" for rank in range(1, 9)]


def race(club, words="A1 D4", **how):
    return club.ask(f"/race {words}", chat=club.group, **how)


def tap(club, post, keys, user=None):
    """The last toast."""
    return [club.press(post, square, user) for square in keys.split()][-1]


def tap_at_once(club, post, taps):
    """The toast of each tap, all of which are made before the bot hears of any."""
    queries = [club.telegram.press(user, club.group, post, button(post, key)["callback_data"]) for user, key in taps]
    club.settle()
    return [club.telegram.toasts[query].get("text", "") for query in queries]


def cost(club):
    return tuple(len(club.telegram.calls_of(*kind, chat=club.group)) for kind in (MESSAGES, EDITS))


def reactions(club):
    return "".join(call.params["reaction"][0]["emoji"] for call in club.telegram.calls_of("setMessageReaction"))


def win(club, post, user):
    task = task_in(club.store.posts.latest("race", Chat(club.group.id)))
    club.say(" ".join(map(task.board.name, task.solution)), user, club.group, reply_to=post)


def test_each_of_thirty_routes_depends_on_its_own_taps_and_the_group_sees_one_message_and_one_edit(club):
    random, walls, pieces = Random(7), ["C2"], {"F4": "N"}
    post = race(club, "A1 H8 avoid C2 Nf4")
    assert [button(post, square)["text"] for square in ("A1", "F4")] == ["🐴", "♞"]
    keys, free = deepcopy(rows(post)), free_points(walls=walls, pieces=pieces)
    routes = {club.telegram.add_user(f"Racer {number}"): ["A1"] for number in range(30)}
    taps, expected = [], []
    for user in random.sample([*routes] * 5, 150):  # Five moves are too few to win.
        own = routes[user]
        jumps = [square for square in SQUARES if is_knight_move(point(own[-1]), point(square))]
        square = random.choice(random.choice([jumps, jumps, jumps, own, SQUARES]))
        is_legal = square in own or (square in jumps and point(square) in free)
        if is_legal:
            own[:] = own[: own.index(square) + 1] if square in own else [*own, square]
        taps.append((user, square))
        expected.append((own[-1], [*own] if is_legal and len(own) > 1 else [], None if is_legal else square))
    toasts = tap_at_once(club, post, taps)
    for toast, (here, moves, refused) in zip(toasts, expected, strict=True):
        assert toast.startswith(f"♞ {here} · ")
        named = re.findall(r"[A-H]\d", toast)[1:]
        assert ("❌" in toast, named[:1] if refused else named) == (bool(refused), [refused] if refused else moves)
    assert (rows(post), cost(club)) == (keys, (1, 0))

    task = task_in(club.store.posts.latest("race", Chat(club.group.id)))
    toasts = tap_at_once(club, post, [(user, task.board.name(at)) for at in task.solution for user in [*routes][:3]])
    assert sum("🎉" in toast for toast in toasts) == 1
    assert toasts[-1] == sentence("race.was-won", name="Racer 0")
    assert text(post).startswith(sentence("race.won", name="Racer 0"))
    check_path(route(post), "A1", "H8", walls=walls, pieces=pieces)
    assert cost(club) == (1, 1)


@pytest.mark.parametrize("words", ["H8 B8 avoid Qd5", "easy", "hard"])
def test_the_keys_cross_out_the_attacked_squares_unless_the_puzzle_hides_them(club, words):
    keys = squares(race(club, words)).items()
    crossed = {point(name) for name, key in keys if (key["text"], key.get("style")) == ("✖", "danger")}
    board = task_in(club.store.posts.latest("race", Chat(club.group.id))).board
    pieces = {board.name(square): str(piece) for square, piece in board.pieces}
    attacked = free_points(walls=list(pieces)) - free_points(pieces=pieces)
    assert crossed == (set() if words == "hard" else attacked)


def test_a_longer_route_is_told_so_and_goes_on_from_an_earlier_square_even_after_a_restart(club):
    post = race(club, "A1 D4 avoid H7 Bh8 ignore")
    keys = [button(post, square) for square in ("A1", "D4", "H7", "H8")]
    assert [(key["text"], key["style"]) for key in keys] == [
        ("♞", "primary"),
        ("🎯", "success"),
        ("✖", "danger"),
        ("♝", "danger"),
    ]
    assert tap(club, post, "A1") == f"♞ A1 · {sentence('race.on-start')}"
    too_long = f"♞ D4 · {sentence('race.too-long')}"
    assert tap(club, post, "B3 B3 C5 E6 D4") == tap(club, post, "D4") == tap(club, post, "F5") == too_long
    club.restart()
    assert tap(club, post, "B3") == "♞ B3 · A1 → B3"
    assert tap(club, post, "D4").startswith("♞ D4 · 🎉")
    assert club.store.results.count_solved(club.pupil.id) == 0


@pytest.mark.parametrize(
    ("replies", "doubts"),
    [
        (["а1-в3-с5-е6"], 0),
        (["b3", "c5 e6"], 0),
        (["a1 c2", "A1 B3", "I think c5 e6"], 0),
        (["b3 c4", "b3 d2 e4 c5 e6", "a1 k9", "c2 d4 e6"], 3),
    ],
)
def test_a_typed_route_wins_and_a_wrong_or_late_one_costs_no_message(club, replies, doubts):
    post = race(club, "A1 E6")
    for reply in replies:
        club.say(reply, chat=club.group, reply_to=post)
    check_path(route(post), "A1", "E6")
    club.say("A1 B3 D4 E6", club.coach, club.group, reply_to=post)
    assert (reactions(club), cost(club)) == ("🤔" * doubts + "👍" * (len(replies) - doubts - 1) + "🎉", (1, 1))


def test_an_edited_reply_takes_the_place_of_its_first_version(club):
    post = race(club, "A1 E6")
    club.say("b3 d2", chat=club.group, reply_to=post)
    club.edit(club.said, "c2 d4")
    tap(club, post, "E6")
    assert route(post) == ["A1", "C2", "D4", "E6"]


def test_rounds_keep_a_tally_of_those_who_are_not_forgotten_and_another_starts_one(club):
    odd = club.telegram.add_user("<b>/forget</b>")
    first = race(club, "first")
    old_key = button(first, "A1")["callback_data"]
    win(club, first, club.pupil)
    toasts = tap_at_once(club, first, [(club.pupil, "Another"), (club.pupil, "Another"), (club.coach, "Another")])
    assert (toasts[-1], cost(club)) == (sentence("race.next-has-begun"), (2, 1))
    assert club.press_data(first, old_key) == sentence("race.was-won", name="Pupil 1")
    win(club, second := club.last(club.group), odd)
    assert text(second).endswith("1. <b>/forget</b> — 1\n1. Pupil 1 — 1")
    assert "bot_command" not in [entity["type"] for entity in second["caption_entities"]]
    club.press(second, "Another")
    tap(club, third := club.last(club.group), "C3")
    club.press_data(club.ask("/forget"), f"1|forget|{club.pupil.id}")
    assert not club.store.database.run("SELECT * FROM racers")
    win(club, third, odd)
    assert text(third).endswith(f"{sentence('race.tally')}\n1. <b>/forget</b> — 2")
    club.epoch += 3600
    win(club, fresh := race(club), odd)
    assert sentence("race.tally") not in text(fresh)
    club.skip(days=3)
    club.ask("/privacy")  # Nothing is erased until Telegram has told the time.
    club.skip()
    assert not club.store.database.run("SELECT * FROM posts")


def test_a_second_race_points_at_the_first_once_and_topics_are_separate(club):
    club.group.forum = True
    post = race(club, topic=50)
    assert race(club, "hard", topic=50)["reply_to_message"]["message_id"] == post["message_id"]
    assert (club.say("/race", club.coach, club.group, topic=50), reactions(club)) == ([], "👀")
    other = race(club, "A1 C5", topic=60)
    assert tap(club, post, "C2") == "♞ C2 · A1 → C2"
    assert tap(club, other, "B3 C5").startswith("♞ C5 · 🎉")
    assert len(labels(post)) == 64


def test_the_position_is_not_solved_in_the_group_until_ten_minutes_show_its_answer(club):
    post = race(club)
    key = button(post, "B3")["callback_data"]
    for command in ("/path A1 D4", "/check A1 B3 D4", "/check B3 D4", "/map A1"):
        assert text(club.ask(command, chat=club.group)) == sentence("race.no-spoilers")
    club.laptop_ahead = 3600
    club.epoch += 560
    club.restart()
    club.wait(5)
    assert club.press_data(post, key) == "♞ B3 · A1 → B3"
    club.skip()
    assert text(post).startswith(sentence("race.unwon"))
    check_path(route(post), "A1", "D4")
    assert club.press_data(post, key) == sentence("race.is-over")
    check_path(route(club.ask("/path A1 D4", chat=club.group)), "A1", "D4")


@pytest.mark.parametrize(("sent_after", "opening"), [(590, "🎉"), (610, "🏁")])
def test_an_answer_counts_by_when_it_was_sent(club, sent_after, opening):
    post = race(club)
    club.stop()
    club.epoch += sent_after
    club.telegram.say(club.pupil, club.group, "b3 d4", reply_to=post)
    club.epoch += 900
    club.start()
    club.wait(5)
    assert (text(post)[0], cost(club)) == (opening, (1, 1))


def test_a_post_that_is_refused_deleted_or_left_behind_does_not_block_the_chat(club):
    club.group = club.telegram.add_group("Small", [club.coach], [club.pupil], supergroup=False)
    homework = club.ask("/puzzle B1 H7", club.coach, club.group)
    club.telegram.fail(MESSAGES, 400, "Bad Request: TOPIC_CLOSED", times=1)
    assert club.say("/race", chat=club.group) == []
    assert [puzzle.set.post for puzzle in club.store.puzzles.open_in(club.group.id)] == [homework["message_id"]]
    club.telegram.delete(club.group, race(club))
    club.epoch += 610
    assert len(labels(race(club))) == 64
    club.group = club.telegram.upgrade(club.group)
    assert tap(club, race(club), "B3 D4").startswith("♞ D4 · 🎉")


def test_what_cannot_be_raced_is_refused_with_its_cause(club):
    for words, cause in {
        "A1 J10 10x10": sentence("race.too-large", size="10×10", side=8),
        "A1 B2 3x3": sentence("problem.no-path"),
        **dict.fromkeys(["A1", "A1 A1", "A1 B3 H8", "5x5", "3 easy", "fork", "hard A1 H8"], sentence("race.usage")),
    }.items():
        assert text(race(club, words)).startswith(cause), words
    assert club.store.posts.running_in(club.group.id) == []
    club.press(club.ask("/race hard"), "Puzzle")
    assert sentence("puzzle.title-level", level="hard") in text(club.last())


def test_a_race_never_shows_the_route_of_an_open_puzzle(club):
    post = race(club)
    club.ask("/puzzle A1 D4", club.coach, club.group)
    tap(club, post, "B3 D4")
    assert sentence("race.withheld") in text(post)
    assert "B3" not in text(post)
    assert text(race(club)) == sentence("puzzle.no-spoilers")


def test_an_anonymous_admin_may_start_a_race_and_is_told_how_to_take_part(club):
    post = race(club, user=club.coach, anonymous=True)
    told = club.ask("b3 d4", club.coach, club.group, reply_to=post, anonymous=True)
    assert text(told) == sentence("group-games.anonymous")
    assert tap(club, post, "B3 D4", club.coach).startswith("♞ D4 · 🎉")


@pytest.mark.parametrize("level", Level)
def test_a_fresh_puzzle_has_one_target_and_is_unlike_those_to_avoid(level):
    first = make_race_task(level, "seed", ())
    task = make_race_task(level, "seed", (first,))
    board, (start, goal) = task.board, map(task.board.name, task.squares)
    pieces = {board.name(square): str(piece) for square, piece in board.pieces}
    assert task != first
    assert task.optimum == distance(start, goal, board.files, board.ranks, pieces=pieces)


def test_a_race_ends_when_the_games_are_turned_off(club):
    post = race(club)
    club.ask("/settings games off", club.coach, club.group)
    assert text(post).startswith(sentence("race.unwon"))
    assert club.press(post, "Another") == text(race(club)) == sentence("group-games.off")


def test_a_post_whose_sending_timed_out_is_sent_again_and_gets_its_answer(club):
    club.telegram.hang_after(MESSAGES, 100)
    first, post = club.say("/race A1 D4", chat=club.group)
    tap(club, first, "B3")
    club.epoch += 600
    club.skip()
    check_path(route(post), "A1", "D4")
