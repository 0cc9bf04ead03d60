"""/schedule, and the posts that it makes."""

from dataclasses import replace
from secrets import token_hex

from bot.core.buttons import Button, Keyboard, Press, StaleButtonError, in_rows, keyboard, pack
from bot.core.events import Due
from bot.core.replies import Content, Replies, Send
from bot.core.request import Context, Request
from bot.domain.puzzles import make_set
from bot.domain.questions import Level
from bot.domain.timetable import local, next_posting
from bot.features.puzzles import posts
from bot.reading import Mistake, read_schedule, read_zone
from bot.storage import Store
from bot.storage.chats import Schedule
from bot.wording import Words, lines
from bot.wording.problems import mistake_text

UNTRIED_BEFORE_PAUSE = 3
SHORTEST_LIFE = 3 * 60 * 60
"""A puzzle that is posted late, this close to the next one's time, takes its place."""
COMMON_ZONES = ("Europe/Kyiv", "Europe/Warsaw", "Europe/Berlin", "Europe/London", "America/New_York", "UTC")
_WEEKDAYS = ("mon", "tue", "wed", "thu", "fri", "sat", "sun")


def schedule(request: Request, text: str) -> Replies:
    store, chat, words = request.store, request.chat, request.words
    current = store.schedules.get(chat.id)
    request.note_admins(chat.id)
    if not text:
        trouble = words(f"schedule.trouble-{current.trouble}") if current and current.trouble else ""
        return request.say(lines(trouble, _status(words, store, current), words("schedule.usage")))
    wish = read_schedule(text)
    if wish.off or wish.time is None:
        store.schedules.remove(chat.id)
        return request.say(words("schedule.off"))
    new = Schedule(chat, words.language, wish.weekday, wish.time, wish.level or Level.MEDIUM)
    new = replace(new, puzzle=current.puzzle if current else None)
    if zone := wish.zone or store.chats.choices(chat.id).zone:
        return request.send(_start(request, new, zone))
    store.schedules.save(new)
    return request.say(words("schedule.which-zone"), _zone_buttons())


def press_zone(request: Request, press: Press) -> Replies:
    current = request.store.schedules.get(request.chat.id)
    if current is None or press.text(0) not in COMMON_ZONES:
        raise StaleButtonError
    if request.store.chats.choices(request.chat.id).zone:
        return request.redraw(request.content(_status(request.words, request.store, current)))
    return request.redraw(_start(request, current, press.text(0)))


def type_zone(request: Request, _: Press, text: str) -> Replies:
    """A typed reply to the question. Silence unless it is still open, and an admin answers."""
    current = request.store.schedules.get(request.chat.id)
    if current is None or request.store.chats.choices(request.chat.id).zone or not request.is_admin(request.chat):
        return []
    try:
        return request.send(_start(request, current, read_zone(text)))
    except Mistake as mistake:
        return request.say(mistake_text(request.words, mistake), _zone_buttons())


def _zone_buttons() -> Keyboard:
    zones = [Button(zone.rpartition("/")[2].replace("_", " "), pack("zone", zone)) for zone in COMMON_ZONES]
    return keyboard(*in_rows(zones, 3))


def _start(request: Request, new: Schedule, zone: str) -> Content:
    store = request.store
    new = replace(new, due=next_posting(store.now(), new.weekday, new.time, zone))
    store.chats.choose(new.chat.id, "zone", zone)
    store.schedules.save(new)
    return request.content(_status(request.words, store, new))


def _status(words: Words, store: Store, current: Schedule | None) -> str:
    zone = current and store.chats.choices(current.chat.id).zone
    if current is None or not zone:
        return words("schedule.none")
    if current.due is None:
        return _paused(words, current)
    return words(
        "schedule.daily" if current.weekday is None else "schedule.weekly",
        level=words(f"level.{current.level}"),
        next=words.moment(local(current.due, zone)),
        zone=zone,
    )


def _paused(words: Words, current: Schedule) -> str:
    days = "daily" if current.weekday is None else f"weekly {_WEEKDAYS[current.weekday]}"
    return words("schedule.paused", command=f"/schedule {days} {current.time:%H:%M} {current.level}")


def due(store: Store) -> list[Due]:
    return [Due(schedule.chat, schedule.due) for schedule in store.schedules.due() if schedule.due]


def post_due(context: Context, event: Due) -> Replies:
    """Reveals the last scheduled puzzle and posts the next. However long the bot was down, that is one post."""
    store, replies = context.store, []
    current = store.schedules.get(event.chat.id)
    if current is None or current.due is None or current.due > event.time:
        return []
    words, last = posts.group_words(context, current.chat, current.language), store.puzzles.with_id(current.puzzle)
    if last and not last.is_revealed:
        replies += posts.close(context, store.puzzles.in_set(last.first), words, last.chat, last.post)
    untried = current.untried + 1 if last and not store.results.all_of(last) else 0
    if untried >= UNTRIED_BEFORE_PAUSE:
        store.schedules.save(replace(current, due=None, puzzle=None))
        replies.append(Send(current.chat, Content(_paused(words, current))))
    else:
        fresh = store.puzzles.add(current.chat, words.language, make_set(1, current.level, token_hex()))
        zone = store.chats.choices(current.chat.id).zone or "UTC"
        following = next_posting(store.now() + SHORTEST_LIFE, current.weekday, current.time, zone)
        store.schedules.save(replace(current, due=following, puzzle=fresh[0].id, untried=untried))
        replies += posts.post(context, fresh)
    return [replace(reply, may_leave_topic=True) if isinstance(reply, Send) else reply for reply in replies]
