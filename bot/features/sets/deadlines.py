"""The editor of when a draft or a set closes: buttons for a day and then an hour, or for a contest's minutes.

In private, a zone, a day or an hour may be typed in place of a tap. A group that has no zone is first asked for one.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date, datetime, time, timedelta
from functools import partial
from typing import ClassVar, NamedTuple, TypeVar
from zoneinfo import ZoneInfo

from babel.dates import format_date

from bot.core.buttons import Button, in_rows
from bot.core.feature import Decorator
from bot.core.handlers import OldButtons, OnReply, Tap
from bot.core.payloads import Payload, StaleButtonError, require
from bot.core.replies import Replies
from bot.core.request import RefusalError, Request
from bot.dialogue.zones import set_zone, zone_rows
from bot.domain.timetable import local
from bot.reading import Mistake
from bot.reading.deadlines import Until, is_time_alone, read_time_alone
from bot.reading.durations import LONGEST_CONTEST, split_duration
from bot.reading.times import Date, Reading, When
from bot.storage.conversations import Prompt
from bot.storage.database import YEAR
from bot.wording.problems import mistake_text
from bot.wording.words import locale

DAYS = 8
"""Today and a whole week after it, so that homework can be due at the next lesson."""
HOURS = range(8, 23)
MINUTES = (5, 10, 15, 20, 30, 45, 60, 90)

Rows = list[list[Button]]


class Timing(NamedTuple):
    """A contest's length, or homework's deadline. Both are 0 for a set that waits for /reveal."""

    minutes: int = 0
    deadline: int = 0

    def closes(self, now: int) -> int | None:
        """When a set that starts now closes."""
        return now + 60 * self.minutes if self.minutes else self.deadline or None


@dataclass(frozen=True)
class Editor(ABC):
    """Asks when something closes. A subclass says how that is shown, and stores the answer."""

    subject: ClassVar[str]
    request: Request
    key: str
    group: int

    @abstractmethod
    def show(self, question: str, rows: Rows, *, is_first: bool) -> Replies:
        """Shows the question over these buttons and Back. Unless it is the first, Back leads to the days."""

    @abstractmethod
    def save(self, timing: Timing) -> Replies: ...

    def take_text(self, text: str) -> Replies | None:
        """Answers a reply that is no time."""
        return None

    @property
    def zone(self) -> str | None:
        return self.request.store.chats.choices(self.group).zone

    def take_zone(self, zone: str) -> Replies:
        """Gives the group this zone, unless it has been given one meanwhile. Changing one is for /settings."""
        return set_zone(self.request, self.group, self.zone or zone)

    def ask_minutes(self, question: str) -> Replies:
        choose = partial(ChooseMinutes, self.subject, self.key)
        buttons = [self.request.button("deadline.minutes", choose(each), minutes=each) for each in MINUTES]
        return self.ask_time(self.request.words(question), in_rows(buttons, 4), is_first=True)

    def ask_day(self) -> Replies:
        """Offers the coming days that still have an hour left."""
        request, words = self.request, self.request.words
        if (zone := self.zone) is None:
            return self.ask_time(
                words("deadline.which-zone"), zone_rows(request, self.subject, self.key), is_first=True
            )
        today, choose = local(request.store.now(), zone).date(), partial(ChooseDay, self.subject, self.key)
        buttons = [
            request.labelled(format_date(day, "EEE d", locale(words.language)), choose(_at(day, 12, zone)))
            for day in (today + timedelta(days=ahead) for ahead in range(DAYS))
            if _at(day, HOURS[-1], zone) > request.store.now()
        ]
        return self.ask_time(words("deadline.which-day"), in_rows(buttons, 4), is_first=True)

    def ask_time(self, question: str, rows: Rows, *, is_first: bool = False) -> Replies:
        """Shows a question whose answer may also be typed."""
        request, replies = self.request, self.show(question, rows, is_first=is_first)
        request.store.conversations.set_prompt(
            request.chat.id, request.sender.id, Prompt("time", rows[0][0].data or "")
        )
        return replies

    def ask_again(self) -> Replies:
        """Says why a tapped day or hour cannot be taken, and goes back to the days."""
        return [self.request.toast("deadline.past" if self.zone else "deadline.needs-zone"), *self.ask_day()]


E = TypeVar("E", bound=Editor)


@dataclass(eq=False)
class OpensEditor(Decorator[Callable[[Request, str], E]]):
    """Finds what a button's key names. It raises RefusalError if the sender may not change that."""

    editor: type[E]

    def names(self) -> Iterable[object]:
        return [self.editor.subject]


class OnEditor(Payload):
    subject: str
    key: str

    def editor(self, request: Request) -> Editor:
        if (opener := request.features.find(OpensEditor, self.subject)) is None:
            raise StaleButtonError
        editor: Editor = opener.answer(request, self.key)
        return editor


class ChooseMinutes(OnEditor, verb="in"):
    minutes: int
    """0 for no limit."""


@Tap(ChooseMinutes, redraws=True)
def _press_minutes(request: Request, payload: ChooseMinutes) -> Replies:
    require(payload.minutes <= LONGEST_CONTEST)
    return payload.editor(request).save(Timing(payload.minutes))


class ChooseDay(OnEditor, verb="on"):
    moment: int
    """Any moment of that day."""


@Tap(ChooseDay, redraws=True)
def _press_day(request: Request, payload: ChooseDay) -> Replies:
    editor, choose = payload.editor(request), partial(ChooseHour, payload.subject, payload.key)
    require(payload.moment < request.store.now() + YEAR)
    question, rows = ask_hour(request, editor.zone, payload.moment, choose) if editor.zone else ("", [])
    return editor.ask_time(question, rows) if rows else editor.ask_again()


class ChooseHour(OnEditor, verb="at"):
    moment: int | None
    """None for no deadline."""


@Tap(ChooseHour, redraws=True)
def _press_hour(request: Request, payload: ChooseHour) -> Replies:
    editor, moment, now = payload.editor(request), payload.moment, request.store.now()
    require((moment or 0) < now + YEAR)
    if moment is not None and (moment <= now or not editor.zone):
        return editor.ask_again()
    return editor.save(Timing(deadline=moment or 0))


OLD_BUTTONS = OldButtons(
    {
        "hw-minutes|{}|{}": "in|draft|{}|{}",
        "hw-day|{}|{}": "on|draft|{}|{}",
        "hw-hour|{}|{}": "at|draft|{}|{}",
        "due-in|{}|{}": "in|set|{}|{}",
        "due-day|{}|{}": "on|set|{}|{}",
        "due-at|{}|{}": "at|set|{}|{}",
    }
)


@OnReply(ChooseMinutes, takes_time=True)
@OnReply(ChooseDay, takes_time=True)
@OnReply(ChooseHour, takes_time=True)
def _type_time(request: Request, payload: ChooseMinutes | ChooseDay | ChooseHour, text: str) -> Replies | None:
    """Takes a typed length, day or time as a tap on it, and asks about several readings."""
    editor, choose = payload.editor(request), partial(ChooseHour, payload.subject, payload.key)
    if not is_time_alone(text):
        return editor.take_text(text)
    try:
        if length := split_duration(f"{text} min" if isinstance(payload, ChooseMinutes) and text.isdecimal() else text):
            return editor.save(Timing(length[0]))
        when, zone = read_time_alone(text), editor.zone or "UTC"
    except Mistake as mistake:
        raise RefusalError(mistake_text(request.words, mistake)) from None
    if all(reading.minute is None for reading in when.readings):
        return _press_day(request, ChooseDay(payload.subject, payload.key, end_of_day(request, when, zone)))
    readings = [reading for reading in when.readings if not reading.count]
    if isinstance(payload, ChooseHour) and payload.moment and not when.days and when.days_ahead is None:
        asked = local(payload.moment, zone)
        readings = [replace(each, date=each.date or Date(asked.day, asked.month, asked.year)) for each in readings]
    moments = list(coming(request, when, readings, zone).values())
    if len(moments) == 1:
        return _press_hour(request, choose(moments[0]))
    rows = [[request.labelled(request.words.moment(local(moment, zone)), choose(moment))] for moment in moments]
    return editor.ask_time(request.words("when.which"), rows)


def coming(request: Request, when: When, readings: list[Reading], zone: str) -> dict[Reading, int]:
    """The moment of each reading that is still to come, within a year. Raises RefusalError if there is none."""
    moments, now = {}, request.store.now()
    for reading in readings:
        with suppress(Mistake):
            moments[reading] = Until(when, reading).moment(request.event.date, when.zone or zone)
    if not moments:
        raise request.refusal("mistake.one-day-expected")
    if not (found := {reading: moment for reading, moment in moments.items() if now < moment < now + YEAR}):
        past = "set.is-past" if request.chat.is_group else "deadline.past"
        raise request.refusal(past if max(moments.values()) <= now else "deadline.too-far")
    return found


def end_of_day(request: Request, when: When, zone: str) -> int:
    """The last hour that is offered on a day that was typed without one. Raises RefusalError if that is over."""
    (moment,) = coming(request, when, [replace(when.readings[0], minute=60 * HOURS[-1])], zone).values()
    return moment


def ask_hour(request: Request, zone: str, day: int, choose: Callable[[int], Payload]) -> tuple[str, Rows]:
    """The question about the hour on the day of that moment, and a button for each that is still to come."""
    on, words = local(day, zone).date(), request.words
    moments = [moment for hour in HOURS if (moment := _at(on, hour, zone)) > request.store.now()]
    rows = in_rows([request.labelled(f"{local(moment, zone):%H:%M}", choose(moment)) for moment in moments], 5)
    return words("deadline.which-hour", day=format_date(on, "EEEE, d MMMM", locale(words.language))), rows


def _at(day: date, hour: int, zone: str) -> int:
    return int(datetime.combine(day, time(hour), ZoneInfo(zone)).timestamp())
