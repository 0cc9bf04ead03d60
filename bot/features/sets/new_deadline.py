"""Moves an open set's deadline: by the digest's buttons, or by /puzzle in reply to its post."""

from dataclasses import dataclass
from functools import partial

from bot.core.buttons import keyboard
from bot.core.events import Typed
from bot.core.handlers import OnReply, Tap
from bot.core.payloads import Payload, require
from bot.core.replies import Replies
from bot.core.request import RefusalError, Request
from bot.dialogue.zones import COMMON_ZONES, set_zone, zone_buttons
from bot.features.sets import clarifying, deadline_picker, digest, posts, revealing
from bot.features.sets.posts import DigestLink
from bot.reading import Mistake
from bot.reading.deadlines import is_time_alone, split_limit
from bot.reading.durations import LONGEST_CONTEST
from bot.storage.puzzles import PuzzleSet
from bot.wording import lines
from bot.wording.problems import mistake_text


@dataclass(frozen=True)
class PickZone(Payload, verb="due-zone"):
    key: str
    zone: str


@dataclass(frozen=True)
class PickDay(Payload, verb="due-day"):
    key: str
    noon: int


@dataclass(frozen=True)
class PickMoment(Payload, verb="due-at"):
    key: str
    deadline: int | None


@dataclass(frozen=True)
class PickMinutes(Payload, verb="due-in"):
    key: str
    minutes: int


def offer(request: Request, puzzle_set: PuzzleSet) -> Replies:
    """Asks for a contest's minutes, or else for a day, but first for the group's time zone if it has none."""
    words, zone = request.words, request.store.chats.choices(puzzle_set.chat.id).zone
    last_row = [digest.back(request, puzzle_set)]
    if puzzle_set.is_contest:
        question, rows = (
            "deadline.which-minutes",
            deadline_picker.minute_rows(words, partial(PickMinutes, puzzle_set.key)),
        )
    elif zone is None:
        question, rows = (
            "deadline.which-zone",
            list(map(list, zone_buttons(request, partial(PickZone, puzzle_set.key)))),
        )
    else:
        question = "deadline.which-day"
        rows = deadline_picker.day_rows(words, request.store.now(), zone, partial(PickDay, puzzle_set.key))
        deadline_picker.wait_for_typing(request, rows[0][0])
        last_row += [request.button("deadline.none", PickMoment(puzzle_set.key, None))] if puzzle_set.deadline else []
    return digest.ask(request, puzzle_set, words(question), *rows, last_row)


@Tap(PickZone, redraws=True)
def press_zone(request: Request, payload: PickZone) -> Replies:
    """Gives the group this zone, unless it has been given one since the question was asked."""
    puzzle_set = digest.managed(request, payload.key)
    require(payload.zone in COMMON_ZONES)
    edits = set_zone(request, puzzle_set.chat.id, request.store.chats.choices(puzzle_set.chat.id).zone or payload.zone)
    return offer(request, puzzle_set) + edits


@Tap(PickDay, redraws=True)
def press_day(request: Request, payload: PickDay) -> Replies:
    puzzle_set = digest.managed(request, payload.key)
    require(payload.noon < deadline_picker.LAST_MOMENT)
    zone = request.store.chats.choices(puzzle_set.chat.id).zone_or_utc
    if not (
        rows := deadline_picker.hour_rows(request.store.now(), zone, payload.noon, partial(PickMoment, puzzle_set.key))
    ):
        raise request.refusal("deadline.past")
    deadline_picker.wait_for_typing(request, rows[0][0])
    question = request.words("deadline.which-hour", day=deadline_picker.day_name(request.words, zone, payload.noon))
    return digest.ask(request, puzzle_set, question, *rows, [digest.back(request, puzzle_set, "deadline")])


@Tap(PickMoment, redraws=True)
def press_moment(request: Request, payload: PickMoment) -> Replies:
    puzzle_set = digest.managed(request, payload.key)
    require((payload.deadline or 0) < deadline_picker.LAST_MOMENT)
    return _move(request, puzzle_set, payload.deadline) + digest.redraw(
        request, puzzle_set, request.words("deadline.moved")
    )


@OnReply(PickDay, takes_time=True)
@OnReply(PickMoment, takes_time=True)
def type_deadline(request: Request, payload: PickDay | PickMoment, text: str) -> Replies | None:
    """Takes a typed day or time as a tap on it, and asks about several readings. None for any other text."""
    if not is_time_alone(text):
        return None
    puzzle_set = digest.managed(request, payload.key)
    _require_open(request, puzzle_set)
    zone = request.store.chats.choices(puzzle_set.chat.id).zone_or_utc
    day = payload.deadline if isinstance(payload, PickMoment) else None
    moments, has_hour = deadline_picker.read_typed(request, text, zone, day)
    if not has_hour:
        return press_day(request, PickDay(puzzle_set.key, moments[0]))
    if len(moments) == 1:
        return press_moment(request, PickMoment(puzzle_set.key, moments[0]))
    rows = deadline_picker.reading_rows(request, moments, zone, partial(PickMoment, puzzle_set.key))
    deadline_picker.wait_for_typing(request, rows[0][0])
    return digest.ask(
        request, puzzle_set, request.words("when.which"), *rows, [digest.back(request, puzzle_set, "deadline")]
    )


@Tap(PickMinutes, redraws=True)
def press_minutes(request: Request, payload: PickMinutes) -> Replies:
    require(1 <= payload.minutes <= LONGEST_CONTEST)
    return press_moment(request, PickMoment(payload.key, request.store.now() + 60 * payload.minutes))


def by_reply(request: Request, text: str) -> Replies | None:
    """Answers an admin's /puzzle that has a time limit and replies to a set. None for any other."""
    event, words = request.event, request.words
    if not (request.chat.is_group and isinstance(event, Typed) and event.reply_to):
        return None
    puzzle_set = revealing.replied_to(request, event)
    if puzzle_set is None or puzzle_set.chat.id != request.chat.id or not request.is_admin(request.chat):
        return None
    if puzzle_set.is_open and (question := clarifying.ask_about_deadline(request, text)):
        return question
    try:
        limit, rest = split_limit(text)
        if limit is None:
            return None
        if rest.strip():
            raise request.refusal("deadline.alone")
        _require_open(request, puzzle_set)
        edits: Replies = []
        if isinstance(limit, int):
            deadline = request.event.date + 60 * limit
        else:
            deadline, edits = clarifying.settle_deadline(request, limit)
    except Mistake as mistake:
        _require_open(request, puzzle_set)
        example = words("problem.example", example="/puzzle until sat 18:00")
        raise RefusalError(lines(mistake_text(words, mistake), example)) from None
    edits += _move(request, puzzle_set, deadline)
    news = lines(words("deadline.moved"), posts.state(request, words, posts.linked(request, puzzle_set.key)))
    return request.say(news, keyboard([request.link(words("button.digest"), DigestLink(puzzle_set.key))])) + edits


def _move(request: Request, puzzle_set: PuzzleSet, deadline: int | None) -> Replies:
    """Stores the deadline, and returns the edit of the post."""
    _require_open(request, puzzle_set)
    if deadline is not None and deadline <= request.store.now():
        raise request.refusal("deadline.past")
    request.store.sets.set_deadline(puzzle_set.id, deadline)
    return posts.refresh(request, puzzle_set.id)


def _require_open(request: Request, puzzle_set: PuzzleSet) -> None:
    if not puzzle_set.is_open:
        raise request.refusal("deadline.closed")
