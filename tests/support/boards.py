"""Has the real bot show every kind of board, for the test that they fit a phone."""

import re
from random import Random

from bot.domain.course import LESSONS
from bot.domain.kinds import target
from bot.domain.kinds.stars import StarsTask
from bot.domain.kinds.target import TargetTask
from bot.domain.kinds.tour import TourTask
from bot.domain.questions import Level
from tests.support.club import labels, route, rows


def lesson_boards(club, user):
    """Each lesson as it opens, with a hint, after a move that may be wrong, and solved."""
    for lesson in LESSONS.values():
        club.press_data(club.last(club.private(user)), f"1|lesson|{lesson.id}", user)
        yield dict(board := club.last(club.private(user)))
        task = lesson.task
        if task.board.pieces or isinstance(task, TourTask):
            for label in ("💡", labels(board)[0]):
                club.press(board, label, user)
                yield dict(board)
        if isinstance(task, StarsTask | TargetTask):
            yield dict(club.ask(" ".join(map(task.board.name, task.solution)), user))


def fresh_puzzles(club, user, monkeypatch):
    """Every kind of puzzle as it opens, which is when its caption is longest."""
    for level in Level:
        kinds = [(target._draw_obstacles, army) for army in target.ARMIES.get(level, ())] + [(target.draw_stars, "")]
        for draw, army in kinds:
            with monkeypatch.context() as patch:
                patch.setitem(target.ARMIES, level, (army,))
                patch.setattr(target, "_draw_obstacles", draw)
                patch.setattr(target, "draw_stars", draw)
                yield dict(club.ask(f"/puzzle {level}", user))


def duel_boards(club, user):
    """Each stage of some duels against `hard`, and its secret."""
    for question in ("/duel hard C3", "/duel hard 8x8 D4 avoid A1 H8 B7", "/duel hard 3x8"):
        yield dict(board := club.ask(question, user))
        while re.fullmatch("[A-H][1-8]", move := labels(board)[0]):
            club.press(board, move, user)
            yield dict(board)
        if "🔑" in labels(board)[-1]:
            club.press(board, "🔑", user)
            yield dict(club.last(club.private(user)))


def races(club, user):
    """Races without their pictures. The keys stand in for those, and must fit together with the rules."""
    for words in ("easy", "medium", "hard", "H8 B8 avoid Qd5 Pa2 B1"):
        race = club.ask(f"/race {words}", user, club.telegram.add_group("Club", [user], []))
        yield {field: race[field] for field in race.keys() - {"photo", "reply_to_message"}}


def every_board(club, language, monkeypatch):
    """The real bot's boards, as they are sent and edited. The simulated clock spares the waits between messages.

    The answers come first, and are counted. Tall boards and those to play on follow, and must fit a shorter screen.
    """
    monkeypatch.setattr("bot.domain.puzzles.Random", lambda _: Random(1))
    user, shown = club.telegram.add_user("Pupil", language), []

    def ask(text):
        shown.append(dict(message := club.ask(text, user)))
        return message

    def press(message, label):
        club.press(message, label, user)
        shown.append(dict(message))

    def squares(message):
        return [label for label in labels(message) if re.match(r"[A-H][1-8]", label)]

    def press_each(message):
        first = dict(message)
        for data in (key["callback_data"] for row in rows(first) for key in row if "callback_data" in key):
            club.press_data(message, data, user)
            shown.append(dict(message))

    for question in (
        *("/path A5 C7", "/path A1 H8", "/path H8 B8 avoid Qd5", "/tour E4", "/tour E4 closed", "/tour A1 to H1"),
        *("/collect A1 H8 A8 H1 D4", "/map A5", "/moves E6", "/search D4 warnsdorff", "/search A1"),
    ):
        press_each(answer := ask(question))
    press(answer, labels(answer)[-1])  # The long search again, now with the counts of both orders.
    tour = route(ask("/tour A1"))
    for squares_given in (tour, tour[:40] + tour[41:]):
        press_each(ask(f"/check {' '.join(squares_given)}"))
    answers = len(shown)
    ask("/tour A1 3x6")
    ask("/path A1 C12 3x12")
    ask("/play A1 3x7")
    ask("/play A1 8x8")
    press(ask(" ".join(tour[:30])), "💡")
    ask(" ".join(tour[30:]))
    for question in ("/puzzle easy", "/puzzle medium", "/puzzle hard", "/puzzle D4 H8 avoid Ra2 Bb1", "/play D4 8x8"):
        board = ask(question)
        for _ in range(3):
            press(board, "💡")
        press(board, squares(board)[-1])
        board = ask("A1 A2")
        press(board, "💡")
    press(ask("r4rk1/pp1q1ppp/2p5/3n4/3P4/2N5/PP3PPP/R2Q1RK1 w"), "D5")
    shown.append(dict(club.last(club.private(user))))
    shown += duel_boards(club, user)
    shown += races(club, user)
    shown += fresh_puzzles(club, user, monkeypatch)
    shown += lesson_boards(club, user)
    return shown, answers
