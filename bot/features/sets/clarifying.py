"""Asks for the detail that a typed time leaves open, its reading, hour or zone, and then completes the command."""

from dataclasses import replace

from bot.core.buttons import Button, keyboard
from bot.core.events import Typed
from bot.core.handlers import Command, Tap
from bot.core.payloads import Payload, Text, pack, split_data, unpack
from bot.core.replies import Replies
from bot.core.request import Request
from bot.dialogue import asking
from bot.dialogue.zones import OnZone, ask_zone, set_zone
from bot.domain.puzzles import MOST_IN_A_SET
from bot.domain.timetable import local
from bot.features.sets import deadlines
from bot.reading.deadlines import Until, split_limit
from bot.reading.times import HourMissing, Reading, UnclearTime
from bot.storage.conversations import Prompt
from bot.storage.database import hashed
from bot.wording.words import locale
from bot.wording.zones import zone_name


class Unfinished(Payload, verb="unfinished"):
    """A command that waits for a detail. Only its prompt carries it."""

    command: str
    sent: int
    reply_to: int | None
    about: str
    words: Text
    """Those that are settled. The detail is added to them."""


def ask_about_deadline(request: Request, text: str) -> Replies:
    """The question that an admin must answer before /puzzle can go on, if there is one. Raises Mistake."""
    limit: Until | UnclearTime | HourMissing | int | None
    try:
        limit, _ = split_limit(text)
    except (UnclearTime, HourMissing) as unclear:
        limit = unclear
    if limit is None or isinstance(limit, int):
        return []
    if not (zone := limit.when.zone or request.store.chats.choices(request.chat.id).zone):
        return ask_zone(request, "command", _wait(request, "puzzle", text))
    if isinstance(limit, Until):
        return []
    key = _wait(request, "puzzle", f"{limit.rest} until {zone}")

    def choose(moment: int) -> ChooseReading:
        return ChooseReading(key, f"{local(moment, zone):%Y-%m-%d %H:%M}")

    if isinstance(limit, HourMissing):
        question, rows = deadlines.ask_hour(request, zone, deadlines.end_of_day(request, limit.when, zone), choose)
        return request.say(question, keyboard(*rows))
    moments = deadlines.coming(request, limit.when, _possible(limit), zone).items()
    return _ask_reading(
        request, [_button(request, each, request.words.moment(local(at, zone)), choose(at)) for each, at in moments]
    )


def ask_about_schedule(request: Request, unclear: UnclearTime) -> Replies:
    when = unclear.when
    days = " ".join(locale("en").days["format"]["abbreviated"][day] for day in when.days)
    key = _wait(request, "schedule", f"{when.selection_text} {days} {when.zone or ''}")
    buttons = [_button(request, each, each.clock, ChooseReading(key, each.clock)) for each in _possible(unclear)]
    if not buttons:
        raise unclear
    return _ask_reading(request, buttons)


def _possible(unclear: UnclearTime) -> list[Reading]:
    """The readings, but for any that would count too many puzzles, or count them a second time."""
    is_counted = any(map(str.isdigit, unclear.rest + unclear.when.selection_text))
    most = 0 if is_counted else MOST_IN_A_SET
    return [reading for reading in unclear.when.readings if (reading.count or 0) <= most]


def _button(request: Request, reading: Reading, label: str, choice: "ChooseReading") -> Button:
    if reading.count:
        label = request.words("when.counted", count=reading.count, time=label)
        choice = replace(choice, words=f"{choice.words} {reading.count} puzzles")
    return request.labelled(label, choice)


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


class ChooseReading(Payload, verb="when"):
    key: str
    """Which waiting command this completes."""
    words: str
    """The reading, in words that have no other."""


@Tap(ChooseReading, for_admins=True, anonymous_advice="when.typed-instead")
def press_reading(request: Request, payload: ChooseReading) -> Replies:
    pressed = request.redraw(request.content(request.words("when.chosen", name=request.sender.name)))
    return _complete(request, payload.key, payload.words) + pressed


def _waiting(request: Request, key: str) -> Prompt | None:
    return request.store.conversations.prompt_with_key(request.chat.id, key)


@OnZone("command", is_waiting=_waiting, for_admins=True, anonymous_advice="schedule.typed-instead")
def _take_zone(request: Request, key: str, zone: str) -> Replies:
    edits = set_zone(request, request.chat.id, zone)
    said = request.redraw(request.content(request.words("settings.zone", zone=zone_name(request.words, zone))))
    return said + _complete(request, key) + edits


def _complete(request: Request, key: str, words: str = "") -> Replies:
    """Runs the waiting command with these words added, once, as if whoever answered had sent it so."""
    if not (prompt := _waiting(request, key)):
        raise request.refusal("when.gone")
    request.store.conversations.withdraw_key(request.chat.id, key)
    said = unpack(Unfinished, split_data(prompt.button)[1], lambda _: None)
    command, text = request.features.find(Command, said.command), f"{said.words} {words}".strip()
    assert command
    event = Typed(request.chat, request.sender, prompt.message or 0, said.sent, text, said.reply_to, said.about)
    return asking.run(replace(request, event=event), command, text)
