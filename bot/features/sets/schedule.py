"""/schedule, and the posts that it makes."""

from dataclasses import replace

from bot.core.events import Event
from bot.core.handlers import Listener, Menu, Timer
from bot.core.payloads import StaleButtonError
from bot.core.replies import Content, Replies, Send
from bot.core.request import Context, Request
from bot.dialogue.commands import WordsCommand
from bot.dialogue.zones import OnZone, ZoneChanged, ask_zone, set_zone
from bot.domain.puzzles import MOST_IN_A_SET, Selection, make_set
from bot.domain.questions import Level
from bot.domain.timetable import EVERY_DAY, local, next_posting
from bot.features.sets import clarifying, posts
from bot.features.sets.posts import note_admins
from bot.reading import read_schedule
from bot.reading.selections import read_selection
from bot.reading.times import UnclearTime
from bot.storage import Store, limits
from bot.storage.chats import Schedule
from bot.wording import Words, lines, paragraphs
from bot.wording.routes import listed
from bot.wording.tasks import about_topic
from bot.wording.zones import zone_name

UNTRIED_BEFORE_PAUSE = 3
SHORTEST_LIFE = 3 * 60 * 60
"""A puzzle that is posted late, this close to the next one's time, takes its place."""
_RUNS_OF_DAYS = {EVERY_DAY: "schedule.daily", EVERY_DAY[:5]: "schedule.weekdays"}
_WEEKDAYS = ("mon", "tue", "wed", "thu", "fri", "sat", "sun")


class Due(Event, tag="Due"):
    """A group's scheduled set was due by this time."""

    time: int


@WordsCommand(
    "schedule", page="club", menu=Menu.ADMINS, example="tue thu 17:00 3 easy", for_admins=True, for_groups=True
)
def schedule(request: Request, text: str) -> Replies:
    store, chat, words = request.store, request.chat, request.words
    current = store.schedules.get(chat.id)
    note_admins(request, chat.id)
    if not text:
        trouble = words(f"schedule.trouble-{current.trouble}") if current and current.trouble else ""
        return request.say(lines(trouble, _status(words, store, current), words("schedule.usage")))
    try:
        asked = read_schedule(text)
    except UnclearTime as unclear:
        return clarifying.ask_about_schedule(request, unclear)
    old_zone = store.chats.choices(chat.id).zone
    was = _plan(words, current, old_zone) if current and old_zone and not current.needs_zone else ""
    if asked.off or asked.time is None:
        store.schedules.remove(chat.id)
        return request.say(paragraphs(words("schedule.off"), was and words("schedule.was", plan=was)))
    selection = read_selection(asked.selection_text, Selection(1, Level.MEDIUM), MOST_IN_A_SET)
    new = Schedule(chat, words.language, asked.days, asked.time, selection, puzzle=current.puzzle if current else None)
    if zone := asked.zone or old_zone:
        replaced = words("schedule.replaced", plan=was) if was not in ("", _plan(words, new, zone)) else ""
        return _start(request, new, zone, replaced)
    store.schedules.save(new)
    return ask_zone(request, "schedule")


def _needs_zone(request: Request, _: str) -> bool:
    current = request.store.schedules.get(request.chat.id)
    return current is not None and current.needs_zone


@OnZone("schedule", is_waiting=_needs_zone, for_admins=True, anonymous_advice="schedule.typed-instead")
def take_zone(request: Request, _: str, zone: str) -> Replies:
    if (current := request.store.schedules.get(request.chat.id)) is None:
        raise StaleButtonError
    if not current.needs_zone:
        return request.redraw(request.content(_status(request.words, request.store, current)))
    return _start(request, current, zone)


@Listener(ZoneChanged)
def follow_zone(context: Context, event: ZoneChanged) -> Replies:
    """Keeps the schedule at its time of day in the new zone. Deadlines keep their moments, and are shown in it."""
    store = context.store
    if (current := store.schedules.get(event.group)) and current.due:
        due = next_posting(store.now(), current.days, current.time, event.zone)
        store.schedules.save(replace(current, due=due))
    return posts.refresh(context, *(each.id for each in store.sets.open_in(event.group) if each.deadline))


def _start(request: Request, new: Schedule, zone: str, note: str = "") -> Replies:
    store = request.store
    edits = set_zone(request, new.chat.id, zone)
    new = replace(new, due=next_posting(store.now(), new.days, new.time, zone))
    store.schedules.save(new)
    return request.redraw(request.content(paragraphs(_status(request.words, store, new), note))) + edits


def _status(words: Words, store: Store, current: Schedule | None) -> str:
    zone = current and store.chats.choices(current.chat.id).zone
    if current is None or current.needs_zone or not zone:
        return words("schedule.none")
    if current.due is None:
        return _paused(words, current)
    following = words.moment(local(current.due, zone))
    return words("schedule.status", plan=_plan(words, current), next=following, zone=zone_name(words, zone))


def _plan(words: Words, current: Schedule, zone: str = "") -> str:
    selection, time = current.selection, f"{current.time:%H:%M}"
    names = listed(words, (words(f"weekday.{_WEEKDAYS[day]}") for day in current.days))
    days = words(_RUNS_OF_DAYS.get(current.days, "schedule.weekly"), days=names)
    if selection.count == 1:
        puzzles = about_topic(words, selection.topic, "one", level=words(f"level.{selection.level or Level.EASY}"))
    else:
        level = about_topic(words, selection.topic, "several", level=words(f"set.{selection.level_name}"))
        puzzles = words("schedule.set", count=selection.count, level=level)
    return words(
        "schedule.plan", days=days, time=f"{time} ({zone_name(words, zone)})" if zone else time, puzzles=puzzles
    )


def _paused(words: Words, current: Schedule) -> str:
    days = "daily" if current.days == EVERY_DAY else " ".join(_WEEKDAYS[day] for day in current.days)
    return words("schedule.paused", command=f"/schedule {days} {current.time:%H:%M} {current.selection.typed}")


@Timer()
def due(context: Context) -> list[Due]:
    return [Due(schedule.chat, schedule.due) for schedule in context.store.schedules.due() if schedule.due]


@Listener(Due)
def post_due(context: Context, event: Due) -> Replies:
    """Reveals the last scheduled set and posts the next. However long the bot was down, that is one post."""
    store, replies = context.store, []
    current = store.schedules.get(event.chat.id)
    if current is None or current.due is None or current.due > event.time:
        return []
    words, last = context.words_for(current.chat, current.language), store.sets.with_id(current.puzzle)
    if last and last.is_open and last.deadline is None:  # One that was given a deadline keeps it.
        replies += posts.close(context, last, words, last.chat, last.post)
    untried = current.untried + 1 if last and not store.results.is_begun(last.id) else 0
    if untried >= UNTRIED_BEFORE_PAUSE:
        store.schedules.save(replace(current, due=None, puzzle=None))
        replies.append(Send(current.chat, Content(_paused(words, current))))
    elif not store.sets.has_room_for(current.chat.id, current.selection.count):
        store.schedules.remove(current.chat.id)
        replies.append(Send(current.chat, Content(words("set.group-is-full", most=limits.GROUP_PUZZLES))))
    else:
        met = store.puzzles.met(current.chat.id, current.selection.topic)
        tasks = context.compute(current.selection.seconds, make_set, current.selection, repr(event), (), (), met)
        fresh = store.sets.add(current.chat, words.language, tasks)
        zone = store.chats.choices(current.chat.id).zone_or_utc
        following = next_posting(store.now() + SHORTEST_LIFE, current.days, current.time, zone)
        store.schedules.save(replace(current, due=following, puzzle=fresh.id, untried=untried))
        replies += posts.post(context, fresh)
    return posts.may_leave_topic(replies)
