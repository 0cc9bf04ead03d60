"""How a coach chooses when a set closes: by buttons for a day and then an hour, or for a contest's minutes.

In private, a day or an hour may be typed in place of a tap. A function that makes buttons is given `payload`, which
makes what one carries from the value that it stands for.
"""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from datetime import datetime, time, timedelta
from zoneinfo import ZoneInfo

from babel.dates import format_date

from bot.core.buttons import Button, in_rows
from bot.core.payloads import Payload, pack
from bot.core.request import RefusalError, Request
from bot.domain.timetable import local
from bot.reading import Mistake
from bot.reading.deadlines import Until, read_time_alone
from bot.reading.times import Date, When
from bot.storage.conversations import Prompt
from bot.storage.database import YEAR
from bot.wording import Words
from bot.wording.problems import mistake_text
from bot.wording.words import locale

DAYS = 8
"""Today and a whole week after it, so that homework can be due at the next lesson."""
HOURS = range(8, 23)
MINUTES = (5, 10, 15, 20, 30, 45, 60, 90)
LAST_MOMENT = 2**33
"""Unix time. No button that the bot made carries a later deadline."""

MakePayload = Callable[[int], Payload]


def day_rows(words: Words, now: int, zone: str, payload: MakePayload) -> list[list[Button]]:
    """The coming days that still have an hour to offer. A day's value is its noon, in Unix time."""
    today = local(now, zone).date()
    buttons = []
    for day in (today + timedelta(days=ahead) for ahead in range(DAYS)):
        noon = int(datetime.combine(day, time(12), ZoneInfo(zone)).timestamp())
        if _hours_left(now, zone, noon):
            buttons.append(Button(format_date(day, "EEE d", locale(words.language)), pack(payload(noon))))
    return in_rows(buttons, 4)


def day_name(words: Words, zone: str, day: int) -> str:
    """The weekday and date of the moment `day`."""
    return format_date(local(day, zone), "EEEE, d MMMM", locale(words.language))


def hour_rows(now: int, zone: str, day: int, payload: MakePayload) -> list[list[Button]]:
    """The hours that are still to come on the day of the moment `day`. An hour's value is its Unix time."""
    moments = _hours_left(now, zone, day)
    return in_rows([Button(f"{local(moment, zone):%H:%M}", pack(payload(moment))) for moment in moments], 5)


def last_hour(when: When) -> Until:
    """The last hour that is offered on a day that was typed without one."""
    return Until(when, replace(when.readings[0], minute=60 * HOURS[-1]))


def minute_rows(words: Words, payload: MakePayload) -> list[list[Button]]:
    """The usual lengths of a contest. The value is the number of minutes."""
    return in_rows([Button(words("deadline.minutes", minutes=each), pack(payload(each))) for each in MINUTES], 4)


def _hours_left(now: int, zone: str, day: int) -> list[int]:
    date = local(day, zone).date()
    moments = (int(datetime.combine(date, time(hour), ZoneInfo(zone)).timestamp()) for hour in HOURS)
    return [moment for moment in moments if moment > now]


def wait_for_typing(request: Request, button: Button) -> None:
    """Makes the next day or time that is typed count as a reply to the message with this button."""
    prompt = Prompt("time", button.data or "")
    request.store.conversations.set_prompt(request.chat.id, request.sender.id, prompt)


def stop_waiting(request: Request) -> None:
    conversations, asker = request.store.conversations, (request.chat.id, request.sender.id)
    if (prompt := conversations.prompt(*asker)) and prompt.awaits == "time":
        conversations.withdraw_prompt(*asker)


def read_typed(request: Request, text: str, zone: str, day: int | None) -> tuple[list[int], bool]:
    """The coming moments that the text can mean, and whether it gives a time of day. Raises RefusalError for none.

    `day` is a moment of the day whose hour was asked for, if one was. It serves when the text names no other.
    """
    try:
        when = read_time_alone(text)
    except Mistake as mistake:
        raise RefusalError(mistake_text(request.words, mistake)) from None
    has_hour, now = any(reading.minute is not None for reading in when.readings), request.store.now()
    moments = []
    for until in _untils(when, zone, day) if has_hour else [last_hour(when)]:
        with suppress(Mistake):
            moments.append(until.moment(request.event.date, when.zone or zone))
    if not moments:
        raise request.refusal("mistake.one-day-expected")
    if not (coming := [moment for moment in moments if now < moment < now + YEAR]):
        raise request.refusal("deadline.past" if max(moments) <= now else "deadline.too-far")
    return coming, has_hour


def reading_rows(request: Request, moments: list[int], zone: str, payload: MakePayload) -> list[list[Button]]:
    return [[request.labelled(request.words.moment(local(moment, zone)), payload(moment))] for moment in moments]


def _untils(when: When, zone: str, day: int | None) -> list[Until]:
    """A deadline for each reading that counts no puzzles."""
    readings = [reading for reading in when.readings if not reading.count]
    if day and not when.days and when.days_ahead is None:
        asked = local(day, zone)
        readings = [replace(each, date=each.date or Date(asked.day, asked.month, asked.year)) for each in readings]
    return [Until(when, reading) for reading in readings]
