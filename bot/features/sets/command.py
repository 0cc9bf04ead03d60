"""/puzzle: one fresh puzzle, a set of them or the coach's own, with any time limit. Also the links to practice."""

import re
from functools import partial

from bot.core.buttons import Button, keyboard
from bot.core.events import Typed
from bot.core.handlers import Menu, OnReply, Tap
from bot.core.payloads import Payload, StaleButtonError, require
from bot.core.replies import Replies
from bot.core.request import RefusalError, Request
from bot.dialogue import asking, spoilers
from bot.dialogue.chatter import IntentHandler
from bot.dialogue.commands import WordsCommand
from bot.dialogue.exercises import Exercise
from bot.dialogue.group_games import race_invitation
from bot.dialogue.spoilers import SolveLink
from bot.dialogue.start_buttons import StartButtons, link_button
from bot.dialogue.zones import set_zone
from bot.domain.course import is_beginner
from bot.domain.people import Chat
from bot.domain.proofs import prove
from bot.domain.puzzles import MOST_IN_A_SET, USUAL_TOPIC, Selection, make_set
from bot.domain.questions import MAX_STARS, Form, Level, Question
from bot.domain.tasks import Task, is_whole
from bot.features.sets import clarifying, new_deadline, own, posts, revealing, solving
from bot.features.sets.deadlines import Timing
from bot.features.sets.posts import DigestLink, note_admins
from bot.features.sets.solving import PracticeLink
from bot.reading import Cause, Mistake, guess_form, read_level
from bot.reading.deadlines import Limit, is_deadline_alone, split_limit
from bot.reading.durations import LONGEST_CONTEST
from bot.reading.fen import has_position
from bot.reading.intents import Intent
from bot.reading.lists import read_puzzle, split_puzzles
from bot.reading.mistakes import LONGEST_QUOTE
from bot.reading.selections import read_selection, split_selection, topic_in
from bot.storage import limits, optional
from bot.storage.conversations import Effect
from bot.storage.database import YEAR
from bot.storage.puzzles import PuzzleSet
from bot.wording import lines
from bot.wording.problems import mistake_text
from solver import NoRoute

CONTEST_KEEPS = 10 * 60
"""Seconds. A contest that was asked for earlier than that has missed its lesson."""


@WordsCommand(
    "puzzle",
    page="main",
    menu=Menu.PRIVATE | Menu.ADMINS,
    example="easy",
    has_button=True,
    may_take_squares=True,
    takes_studies=True,
    ignores_edits=True,
)
def set_puzzle(request: Request, text: str) -> Replies:
    """Sets new puzzles. With only a time limit, in reply to a set, it moves that one's deadline."""
    if not request.is_admin(request.chat):
        level = next(filter(None, map(read_level, text.split())), Level.EASY)
        link = link_button(request, "button.practise", PracticeLink.to(level, topic_in(text) or USUAL_TOPIC))
        return request.say(lines(request.words("puzzle.admins-set"), race_invitation(request)), keyboard([link]))
    old = _replied_set(request)
    try:
        if (
            request.chat.is_group
            and (not old or old.is_open)
            and (asked := clarifying.ask_about_deadline(request, text))
        ):
            return asked
        limit, rest = split_limit(text)
        if old and limit:
            if rest.strip():
                raise request.refusal("deadline.alone")
            new_deadline.require_open(request, old)
        timing, edits = _timing(request, limit)
    except Mistake as mistake:
        if old:
            new_deadline.require_open(request, old)
            raise _refusal(request, mistake, "until sat 18:00") from None
        is_contest = mistake.cause in (Cause.DURATION_LIMITS, Cause.UNCLEAR_DURATION)
        raise _refusal(request, mistake, "5 easy for 15 min" if is_contest else "5 easy until fri 18:00") from None
    return edits + new_deadline.by_reply(request, old, timing) if old and limit else _set(request, rest, timing) + edits


def _replied_set(request: Request) -> PuzzleSet | None:
    """The group's set that this message is a reply to."""
    event = request.event
    found = revealing.replied_to(request, event) if isinstance(event, Typed) and event.reply_to else None
    return found if found and request.chat.is_group and found.chat.id == request.chat.id else None


def _set(request: Request, rest: str, timing: Timing) -> Replies:
    """Sets what the words besides the time limit ask for: a list of own puzzles, one of them, or fresh ones."""
    try:
        if len(split_puzzles(rest)) > 1 or (topic_in(rest) and guess_form(rest)):
            tasks, left_out = own.typed_tasks(request, rest, MOST_IN_A_SET)
            return left_out + _shown(request, add_set(request, request.chat, tasks, timing))
        if split_selection(rest)[1] or guess_form(rest):
            return _set_own(request, _own_question(request, rest), timing)
        selection = read_selection(rest, Selection(1, Level.EASY), MOST_IN_A_SET)
    except Mistake as mistake:
        if mistake.suggestion:
            raise
        raise _refusal(request, mistake, _example(rest, mistake)) from None
    met = request.store.puzzles.met(request.chat.id, selection.topic)
    # The event is the seed, so that the work is the same each time that this is run.
    tasks = request.compute(selection.seconds, make_set, selection, repr(request.event), (), (), met)
    return _shown(request, add_set(request, request.chat, tasks, timing))


def _refusal(request: Request, mistake: Mistake, example: str) -> RefusalError:
    helps = mistake.needs_example or mistake.cause is Cause.FEN_RANKS  # Here the example of a position has a FEN.
    advice = request.words("problem.example", example=f"/puzzle {example}") if helps else ""
    return RefusalError(lines(mistake_text(request.words, mistake), advice))


def _own_question(request: Request, text: str) -> Question:
    selection, other = split_selection(text)
    own.refuse_selection(request.words, text)
    if selection and not (guess_form(text) or guess_form(other)):
        if _may_be_a_limit(selection, other):
            raise request.refusal("set.unread-limit", text=other[:LONGEST_QUOTE])
        raise Mistake(Cause.UNKNOWN_WORD, text=other.split()[0])
    return read_puzzle(text)


def _may_be_a_limit(selection: str, other: str) -> bool:
    """Whether the words after a selection are about time: they name a day, or a number comes with them."""
    if any(map(str.isdigit, other)) or re.search(r"\s\S*[0-9]$", selection):
        return True
    try:
        split_limit(f"until {other} 18:00")
    except Mistake:
        return False
    return True


def _example(text: str, mistake: Mistake) -> str:
    """An example of the same kind as what was attempted."""
    if has_position(text):
        return "B1 F6 7k/8/4p3/3p4/8/2P5/3P4/1N6"
    if form := None if mistake.cause is Cause.COUNT_LIMITS else guess_form(text):
        return "E4 C5 D7 G2" if form is Form.ROUTE else "H8 B8 avoid Qd5"
    return "5 easy" if any(map(str.isdigit, text)) else "easy"


def _timing(request: Request, limit: Limit | None) -> tuple[Timing, Replies]:
    """When a set is to close, and the edits that follow if the group gets its first zone.

    A contest runs from its post, and a time of day counts from the command.
    """
    store, chat = request.store, request.chat
    if limit is None:
        return Timing(), []
    if not chat.is_group:
        raise request.refusal("set.groups-only")
    if isinstance(limit, int):
        if store.now() - request.event.date > CONTEST_KEEPS:
            raise request.refusal("set.contest-missed")
        return Timing(minutes=limit), []
    known = store.chats.choices(chat.id).zone
    zone = limit.zone or known
    assert zone, "A missing zone has been asked for."
    return Timing(deadline=limit.moment(request.event.date, zone)), set_zone(request, chat.id, known or zone)


def add_set(request: Request, chat: Chat, tasks: tuple[Task, ...], timing: Timing) -> PuzzleSet:
    """Stores the tasks as a set of that chat. Raises RefusalError if it is overdue, a spoiler or one too many."""
    store = request.store
    if timing.deadline and timing.deadline <= store.now():
        raise request.refusal("set.is-past")
    if chat.is_group:
        _require_room(request, chat, len(tasks))
        note_admins(request, chat.id)
        spoilers.guard_tasks(request, [task for task in tasks if task.is_own], chat)
    deadline = timing.closes(store.now())
    return store.sets.add(chat, request.words.language, tasks, deadline, is_contest=bool(timing.minutes))


def _require_room(request: Request, chat: Chat, count: int) -> None:
    """Raises RefusalError if the group is at a limit, since none of its puzzles is ever dropped to make room."""
    if not request.store.sets.has_room_for(chat.id, count):
        raise request.refusal("set.group-is-full", most=limits.GROUP_PUZZLES)
    if request.store.sets.count_open(chat.id) >= limits.OPEN_SETS:
        raise request.refusal("set.too-many-open", most=limits.OPEN_SETS)


def _shown(request: Request, puzzle_set: PuzzleSet) -> Replies:
    """Opens a new set in private, or posts it in a group."""
    if not request.chat.is_group:
        return solving.open_set(request, puzzle_set)
    if isinstance(request.event, Typed):  # So that /reveal in reply finds the set, and an edit sets no second one.
        effect = Effect(solving.exercise_id(puzzle_set.puzzles[0]))
        request.set_effect(effect)
    return posts.post(request, puzzle_set, request.quoted)


def _own_task(request: Request, question: Question) -> Task:
    """The task of a coach's own puzzle. Raises NoRoute if it cannot be solved."""
    if not is_whole(question):
        raise request.refusal("puzzle.needs-two-squares")
    if not request.chat.is_group:  # A private copy of a group's puzzle would give its solution.
        spoilers.guard_squares(request, question.board, question.squares)
    return own.solved_task(question)


def _set_own(request: Request, question: Question, timing: Timing) -> Replies:
    try:
        puzzle_set = add_set(request, request.chat, (_own_task(request, question),), timing)
    except NoRoute as error:
        replies, puzzle_id = asking.say_no(request, prove(question, error, tour=False)), 0
    else:
        replies, puzzle_id = _shown(request, puzzle_set), puzzle_set.id
    return asking.with_other_reading(request, question, replies, partial(SetOtherReading, puzzle_id, *timing))


class SetOtherReading(Payload, verb="own"):
    misread: int
    """The puzzle that was set by the first reading, or 0 if that had no route."""
    minutes: int
    deadline: int
    question: Question


@Tap(SetOtherReading, for_admins=True)
def press_other_reading(request: Request, payload: SetOtherReading) -> Replies:
    """Sets the puzzle that was meant. In a group it takes the place of the one that was not, in the same post."""
    store, question, timing = request.store, payload.question, Timing(payload.minutes, payload.deadline)
    require(
        2 <= len(question.squares) <= 1 + MAX_STARS
        and timing.minutes <= LONGEST_CONTEST
        and timing.deadline < store.now() + 100 * YEAR
    )
    misread = store.sets.with_id(payload.misread)
    if not request.chat.is_group or not payload.misread:
        return _set_own(request, question, timing)
    if misread is None or misread.chat.id != request.chat.id:
        raise StaleButtonError
    if not misread.is_open or store.results.is_begun(misread.id):
        raise request.refusal("set.already-begun")
    try:
        meant = add_set(request, request.chat, (_own_task(request, question),), timing)
    except NoRoute as error:
        return asking.say_no(request, prove(question, error, tour=False))
    store.sets.remove(misread.id)
    store.sets.set_post(meant.id, request.chat.id, request.event.message_id)
    return posts.refresh(request, meant.id)


@OnReply(SolveLink, takes_time=True)
@OnReply(DigestLink, takes_time=True)
def reply_to_post(request: Request, link: SolveLink | DigestLink, text: str) -> Replies | None:
    """Moves the deadline for an admin's "until …". A route is sent to the private chat, as it gives the puzzle away."""
    puzzle_set = request.store.sets.with_key(link.key)
    if puzzle_set is None or not request.chat.is_group:
        return None
    if is_deadline_alone(text):
        return set_puzzle(request, text) if request.is_admin(request.chat) else []
    if not puzzle_set.is_open:
        return []
    raise spoilers.solve_in_private(request, puzzle_set)


def _practise(request: Request, name: str) -> Replies:
    """Sets one puzzle of the selection with this name, or an easy one if there is no such selection."""
    try:
        selection = Selection.named(1, name)
    except ValueError:
        selection = Selection(1, Level.EASY)
    return set_puzzle(request, selection.typed if selection.level else "")


def _usual_level(request: Request) -> Level:
    """The level to offer: the first to a child in the first chapters of the course, and easy to anyone else."""
    with optional():  # /start is answered even with no database.
        if not request.chat.is_group and is_beginner(request.store.lessons.stars(request.sender.id)):
            return Level.FIRST
    return Level.EASY


@IntentHandler(Intent.ANOTHER)
def _another(request: Request, exercise: Exercise | None) -> Replies:
    """Sets a puzzle of the exercise's level and kind."""
    if exercise is None:
        return _practise(request, _usual_level(request))
    level = exercise.task.level or _usual_level(request)
    return _practise(request, Selection(1, level, exercise.task.topic).name)


@Tap(PracticeLink)
def _follow_link(request: Request, link: PracticeLink) -> Replies:
    return _practise(request, link.name)


@StartButtons()
def _offer(request: Request) -> list[Button]:
    return [link_button(request, "button.puzzle", PracticeLink(_usual_level(request)))]
