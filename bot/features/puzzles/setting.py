"""/puzzle: one fresh puzzle, a set of them or the coach's own, with a time limit if it is asked for."""

from datetime import datetime, timedelta

from bot.core import asking
from bot.core.buttons import Press, StaleButtonError, keyboard
from bot.core.replies import Replies
from bot.core.request import RefusalError, Request
from bot.domain.proofs import prove
from bot.domain.puzzles import MOST_IN_A_SET, Order, make_set
from bot.domain.questions import MAX_STARS, Form, Level, Question
from bot.domain.tasks import Aim, Task
from bot.domain.timetable import local, next_posting
from bot.features.puzzles import posts, solving
from bot.reading import Cause, Mistake, guess_form, read_level, read_question
from bot.reading.fen import has_position
from bot.reading.orders import is_order, read_order
from bot.reading.schedule import Limit, split_limit
from bot.storage.puzzles import Puzzle
from bot.wording import lines
from bot.wording.problems import mistake_text
from solver import NoRoute

_TIME_CAUSES = (
    Cause.TIME_MISSING,
    Cause.BAD_TIME,
    Cause.DAY_MISSING,
    Cause.ONE_DAY_EXPECTED,
    Cause.UNKNOWN_ZONE,
    Cause.SEVERAL_ZONES,
)


def set_puzzle(request: Request, text: str) -> Replies:
    if not request.is_admin(request.chat):
        level = next(filter(None, map(read_level, text.split())), Level.EASY)
        link = request.way_in("button.practise", f"puzzle_{level}")
        return request.say(request.words("puzzle.admins-set"), keyboard([link]))
    try:
        limit, rest = split_limit(text)
        order = read_order(rest, Order(1, Level.EASY), MOST_IN_A_SET) if is_order(rest) else None
        question = None if order else _own_question(request, rest)
    except Mistake as mistake:
        if mistake.suggestion:
            raise
        example = request.words("problem.example", example=f"/puzzle {_example(text, mistake)}")
        raise RefusalError(lines(mistake_text(request.words, mistake), example)) from None
    deadline, is_contest = _deadline(request, limit, text) if limit else None, bool(limit and limit.minutes)
    if order:
        # The event is the seed, so that the work is the same each time that this is run.
        tasks = request.compute(order.seconds, make_set, order, repr(request.event))
        return _shown(request, _add(request, tasks, deadline, is_contest))
    assert question
    return _set_own(request, question, deadline, is_contest)


def _own_question(request: Request, text: str) -> Question:
    if any(map(read_level, text.split())) and guess_form(text):
        raise request.refusal("puzzle.needs-two-squares")
    try:
        question = read_question(text, Form.PAIR)
    except Mistake as mistake:
        if mistake.cause is not Cause.TWO_SQUARES_EXPECTED:
            raise
        question = read_question(text, Form.STARS)
    if len(set(question.squares)) < 2 or question.lacks_start:
        raise request.refusal("puzzle.needs-two-squares")
    return question


def _example(text: str, mistake: Mistake) -> str:
    """Of the same kind as what was attempted."""
    if mistake.cause in _TIME_CAUSES or "until" in text.lower():
        return "5 easy until fri 18:00"
    if mistake.cause is Cause.DURATION_LIMITS or " for " in f" {text.lower()} ":
        return "5 easy for 15 min"
    if has_position(text):
        return "B1 F6 7k/8/4p3/3p4/8/2P5/3P4/1N6"
    if form := None if mistake.cause is Cause.COUNT_LIMITS else guess_form(text):
        return "E4 C5 D7 G2" if form is Form.ROUTE else "H8 B8 avoid Qd5"
    return "5 easy" if any(map(str.isdigit, text)) else "easy"


def _deadline(request: Request, limit: Limit, text: str) -> int:
    """A contest runs from when it is posted. A time of day is counted from when the command was sent."""
    store, chat, until = request.store, request.chat, limit.until
    if not chat.is_group:
        raise request.refusal("set.groups-only")
    if until is None or until.time is None:
        return store.now() + 60 * (limit.minutes or 0)
    if not (zone := until.zone or store.chats.choices(chat.id).zone):
        raise request.refusal("set.needs-zone", example=f"/puzzle {text} Kyiv")
    if not store.chats.choices(chat.id).zone:
        store.chats.choose(chat.id, "zone", zone)
    deadline = next_posting(request.event.date, until.days, until.time, zone)
    if limit.days_ahead is not None:
        day = local(request.event.date, zone) + timedelta(days=limit.days_ahead)
        deadline = int(datetime.combine(day, until.time, day.tzinfo).timestamp())
    if deadline <= store.now():
        raise request.refusal("set.is-past")
    return deadline


def _add(request: Request, tasks: tuple[Task, ...], deadline: int | None, is_contest: bool) -> list[Puzzle]:
    if request.chat.is_group:
        request.note_admins(request.chat.id)
    return request.store.puzzles.add(request.chat, request.words.language, tasks, deadline, is_contest=is_contest)


def _shown(request: Request, puzzles: list[Puzzle]) -> Replies:
    return (
        posts.post(request, puzzles, request.quoted) if request.chat.is_group else solving.open_set(request, puzzles[0])
    )


def _own_task(request: Request, question: Question) -> Task:
    """Raises NoRoute."""
    start, *goals = question.squares
    task = Task(question.board, start, tuple(goals), Aim.STARS if len(goals) > 1 else Aim.TARGET)
    if not request.chat.is_group:  # A private copy of a group's puzzle would give its solution.
        request.guard(task.board, question.squares)
    task.solution  # noqa: B018 - solving it is the test
    return task


def _set_own(request: Request, question: Question, deadline: int | None, is_contest: bool) -> Replies:
    try:
        puzzles = _add(request, (_own_task(request, question),), deadline, is_contest)
    except NoRoute as error:
        replies, puzzle_id = asking.say_no(request, prove(question, error, tour=False)), 0
    else:
        replies, puzzle_id = _shown(request, puzzles), puzzles[0].id
    return asking.with_other_reading(request, question, replies, "own", str(puzzle_id))


def press_other_reading(request: Request, press: Press) -> Replies:
    """Sets the puzzle that was meant. In a group it takes the place of the one that was not, in the same post."""
    question, _ = request.unload(press, squares=range(2, 2 + MAX_STARS))
    store = request.store
    misread = store.puzzles.with_id(press.number(0))
    if not request.chat.is_group or not press.number(0):
        return _set_own(request, question, None, is_contest=False)
    if misread is None or misread.chat.id != request.chat.id:
        raise StaleButtonError
    if misread.is_revealed or store.results.all_of(misread):
        raise request.refusal("set.already-begun")
    try:
        (meant,) = _add(request, (_own_task(request, question),), misread.deadline, misread.is_contest)
    except NoRoute as error:
        return asking.say_no(request, prove(question, error, tour=False))
    store.puzzles.remove(misread.id)
    store.puzzles.set_post(meant.id, request.chat.id, request.event.message_id)
    return posts.refresh(request, meant.id)


def reply_to_post(request: Request, press: Press, _: str) -> Replies | None:
    """A route in the group would give the puzzle away."""
    puzzle = request.store.puzzles.with_key(press.text(0))
    if puzzle is None or not request.chat.is_group:
        return None
    if puzzle.is_revealed:
        return []
    raise request.not_in_the_group(puzzle)
