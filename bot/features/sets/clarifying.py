"""Asks what a typed time leaves open, its reading, hour or zone, and then completes the command that was typed."""

from contextlib import suppress
from dataclasses import dataclass, replace

from bot.core.buttons import Button, keyboard
from bot.core.events import Typed
from bot.core.handlers import Command, OnReply, Tap
from bot.core.payloads import Payload, Text, pack, require, split_data, unpack
from bot.core.replies import Replies
from bot.core.request import Request
from bot.dialogue import asking
from bot.dialogue.zones import COMMON_ZONES, set_zone, zone_buttons
from bot.domain.puzzles import MOST_IN_A_SET
from bot.domain.timetable import local
from bot.features.sets import deadline_picker
from bot.reading import Mistake, read_zone
from bot.reading.deadlines import Until, split_limit
from bot.reading.times import HourMissing, Reading, UnclearTime
from bot.storage.conversations import Prompt
from bot.storage.database import hashed
from bot.wording.problems import mistake_text
from bot.wording.words import locale
from bot.wording.zones import zone_name


@dataclass(frozen=True)
class ChooseReading(Payload, verb="when"):
    key: str
    """Which waiting command this completes."""
    words: str
    """The reading, in words that have no other."""


@dataclass(frozen=True)
class ChooseDeadlineZone(Payload, verb="where"):
    key: str
    zone: str


@dataclass(frozen=True)
class Unfinished(Payload, verb="unfinished"):
    """A command that waits for a detail. Only its prompt carries it."""

    command: str
    sent: int
    reply_to: int | None
    about: str
    words: Text
    """Those that are settled. The detail is added to them."""


def ask_about_deadline(request: Request, text: str) -> Replies:
    """The question that must be answered before /puzzle can go on with these words, if there is one."""
    if not (request.chat.is_group and request.is_admin(request.chat)):
        return []
    unclear: UnclearTime | HourMissing | None = None
    try:
        limit, _ = split_limit(text)
        if not isinstance(limit, Until):
            return []
        zone = limit.zone
    except (UnclearTime, HourMissing) as error:
        unclear, zone = error, error.when.zone
    except Mistake:
        return []
    if not (zone := zone or request.store.chats.choices(request.chat.id).zone):
        return _ask_zone(request, _wait(request, "puzzle", text), request.words("schedule.which-zone"))
    if isinstance(unclear, HourMissing):
        return _ask_hour(request, unclear, zone)
    return _ask_deadline(request, unclear, zone) if unclear else []


def settle_deadline(request: Request, until: Until) -> tuple[int, Replies]:
    """The moment that was typed, and the edits that follow if it gives the group its first zone. Raises Mistake."""
    known = request.store.chats.choices(request.chat.id).zone
    zone = until.zone or known
    assert zone, "A missing zone has been asked for."
    return until.moment(request.event.date, zone), set_zone(request, request.chat.id, known or zone)


def _ask_zone(request: Request, key: str, text: str) -> Replies:
    return request.say(text, zone_buttons(request, lambda zone: ChooseDeadlineZone(key, zone)))


def _ask_hour(request: Request, missing: HourMissing, zone: str) -> Replies:
    """Offers the hours that are left of the day that was named. Raises Mistake if that is no day."""
    day, now = deadline_picker.last_hour(missing.when).moment(request.event.date, zone), request.store.now()
    if day <= now:
        raise request.refusal("set.is-past")
    key = _wait(request, "puzzle", f"{missing.rest} until {zone}")
    rows = deadline_picker.hour_rows(now, zone, day, lambda at: ChooseReading(key, f"{local(at, zone):%Y-%m-%d %H:%M}"))
    question = request.words("deadline.which-hour", day=deadline_picker.day_name(request.words, zone, day))
    return request.say(question, keyboard(*rows))


def _ask_deadline(request: Request, unclear: UnclearTime, zone: str) -> Replies:
    """Offers each reading that is a moment still to come."""
    moments: dict[Reading, int] = {}
    for reading in _possible(unclear):
        with suppress(Mistake):
            moments[reading] = Until(unclear.when, reading).moment(request.event.date, zone)
    coming = {reading: local(moment, zone) for reading, moment in moments.items() if moment > request.store.now()}
    if moments and not coming:
        raise request.refusal("set.is-past")
    if not coming:
        raise request.refusal("mistake.one-day-expected")
    key = _wait(request, "puzzle", f"{unclear.rest} until {zone}")
    buttons = [
        _button(request, key, reading, request.words.moment(moment), f"{moment:%Y-%m-%d %H:%M}")
        for reading, moment in coming.items()
    ]
    return _ask_reading(request, buttons)


def ask_about_schedule(request: Request, unclear: UnclearTime) -> Replies:
    when = unclear.when
    days = " ".join(locale("en").days["format"]["abbreviated"][day] for day in when.days)
    key = _wait(request, "schedule", f"{when.selection_text} {days} {when.zone or ''}")
    buttons = [_button(request, key, reading, reading.clock, reading.clock) for reading in _possible(unclear)]
    if not buttons:
        raise unclear
    return _ask_reading(request, buttons)


def _possible(unclear: UnclearTime) -> list[Reading]:
    """The readings, but for any that would count too many puzzles, or count them a second time."""
    is_counted = any(map(str.isdigit, unclear.rest + unclear.when.selection_text))
    most = 0 if is_counted else MOST_IN_A_SET
    return [reading for reading in unclear.when.readings if (reading.count or 0) <= most]


def _button(request: Request, key: str, reading: Reading, label: str, words: str) -> Button:
    if reading.count:
        label = request.words("when.counted", count=reading.count, time=label)
        words = f"{words} {reading.count} puzzles"
    return request.labelled(label, ChooseReading(key, words))


def _ask_reading(request: Request, buttons: list[Button]) -> Replies:
    question = request.words("when.which" if len(buttons) > 1 else "when.this")
    return request.say(question, keyboard(*([button] for button in buttons)))


def _wait(request: Request, command: str, words: str) -> str:
    """Keeps the command until its detail is given. Returns the key for the buttons that give it."""
    event = request.event
    assert isinstance(event, Typed)
    link = "" if "|" in event.about else event.about
    data = pack(Unfinished(command, event.date, event.reply_to, link, Text(" " + words.replace("|", ";"))))
    key = hashed(f"{event.message_id} {data}")
    request.store.conversations.set_prompt(
        request.chat.id, request.sender.id, Prompt("detail", data, event.message_id), key
    )
    return key


@Tap(ChooseReading, for_admins=True, anonymous_advice="when.typed-instead")
def press_reading(request: Request, payload: ChooseReading) -> Replies:
    pressed = request.redraw(request.content(request.words("when.chosen", name=request.sender.name)))
    return _complete(request, payload.key, payload.words) + pressed


@Tap(ChooseDeadlineZone, for_admins=True, anonymous_advice="schedule.typed-instead")
def press_zone(request: Request, payload: ChooseDeadlineZone) -> Replies:
    require(payload.zone in COMMON_ZONES)
    return _take_zone(request, payload.key, payload.zone)


@OnReply(ChooseDeadlineZone, takes_any_reply=True)
def type_zone(request: Request, payload: ChooseDeadlineZone, text: str) -> Replies:
    """Takes a time zone that is typed in reply. It is silent unless the command still waits, and an admin sent it."""
    if not request.store.conversations.prompt_with_key(request.chat.id, payload.key) or not request.is_admin(
        request.chat
    ):
        return []
    try:
        zone = read_zone(text)
    except Mistake as mistake:
        return _ask_zone(request, payload.key, mistake_text(request.words, mistake))
    return _take_zone(request, payload.key, zone)


def _take_zone(request: Request, key: str, zone: str) -> Replies:
    edits = set_zone(request, request.chat.id, zone)
    said = request.redraw(request.content(request.words("settings.zone", zone=zone_name(request.words, zone))))
    return said + _complete(request, key) + edits


def _complete(request: Request, key: str, words: str = "") -> Replies:
    """Runs the waiting command with these words added, once, as if whoever answered had sent it so."""
    if not (prompt := request.store.conversations.prompt_with_key(request.chat.id, key)):
        raise request.refusal("when.gone")
    request.store.conversations.withdraw_key(request.chat.id, key)
    said = unpack(Unfinished, split_data(prompt.button)[1], lambda _: None)
    command, text = request.features.find(Command, said.command), f"{said.words} {words}".strip()
    assert command
    event = Typed(request.chat, request.sender, prompt.message or 0, said.sent, text, said.reply_to, said.about)
    return asking.run(replace(request, event=event), command, text)
