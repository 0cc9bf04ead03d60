"""The rules of a draft: who may work on it, what fills it, and when it is due."""

from dataclasses import replace
from datetime import datetime
from zoneinfo import ZoneInfo

from bot.core.needs import Title
from bot.core.payloads import StaleButtonError
from bot.core.request import Context, RefusalError, Request
from bot.dialogue import spoilers
from bot.domain.people import Chat
from bot.domain.puzzles import NoPuzzlesLeftError, Selection, make_set
from bot.domain.tasks import Task
from bot.domain.timetable import local, next_posting
from bot.storage.database import DAY, hashed
from bot.storage.drafts import Draft
from bot.storage.puzzles import task_columns


def tapped(request: Request, draft_id: int) -> Draft:
    """The button's draft. Raises RefusalError if it is posted, or its coach is no longer an admin of its group."""
    if request.chat.is_group or (draft := request.store.drafts.get(request.sender.id, draft_id)) is None:
        raise StaleButtonError
    if draft.posted:
        is_on_its_way = request.store.sets.is_on_its_way(draft.posted)
        raise request.refusal("homework.posting" if is_on_its_way else "homework.already-posted")
    require_admin(request, draft.group)
    return draft


def require_admin(request: Request, group: int) -> None:
    if not request.is_admin(Chat(group)):
        raise request.refusal("homework.admins-only")


def learn_title(request: Request, group: int) -> str:
    """Asks Telegram for the group's name, and stores it for the taps that follow."""
    title: str = request.fetch(Title(group))
    request.store.chats.choose(group, "title", title)
    return title


def filled(request: Request, draft: Draft) -> Draft:
    """The draft, with fresh puzzles if it has none."""
    return draft if draft.tasks else replace(draft, tasks=fresh(request, draft.selection, group=draft.group))


def remade(request: Request, draft: Draft, size: int) -> Draft:
    """The draft with all its own puzzles, and as many new fresh ones as bring it up to this size."""
    own = tuple(task for task in draft.tasks if task.is_own)
    wanted = replace(draft.selection, count=size - len(own))
    more = fresh(request, wanted, own, group=draft.group) if size > len(own) else ()
    return replace(draft, tasks=own + more)


def as_last_posted(context: Context, draft: Draft) -> Draft:
    """The draft with the choices that its coach last posted in its group, if they have. Its puzzles stay."""
    last = context.store.drafts.last_posted(draft.person, draft.group)
    return with_choices(context, draft, last) if last else draft


def with_choices(context: Context, draft: Draft, other: Draft) -> Draft:
    return due_next(context, replace(draft, selection=other.selection, minutes=other.minutes, due=other.due))


def fresh(request: Request, selection: Selection, besides: tuple[Task, ...] = (), *, group: int) -> tuple[Task, ...]:
    """New puzzles. None is like one of `besides`, or gives away a puzzle that is open for the sender as a pupil."""
    opened = request.store.puzzles.open_for(request.sender.id)
    still_open = tuple(puzzle.task for puzzle in opened if not request.is_admin(puzzle.set.chat))
    met = request.store.puzzles.met(group, selection.topic)
    try:
        return request.compute(selection.seconds, make_set, selection, repr(request.event), still_open, besides, met)
    except NoPuzzlesLeftError:
        raise request.refusal("own.none-left") from None


def is_spoiler(request: Request, task: Task) -> bool:
    """Whether its solution gives away a puzzle or race of a group in which the sender is a pupil."""
    try:
        spoilers.guard_tasks(request, [task], request.chat)
    except RefusalError:
        return True
    return False


def has_own(draft: Draft) -> bool:
    return any(task.is_own for task in draft.tasks)


def zone_of(context: Context, draft: Draft) -> str | None:
    return context.store.chats.choices(draft.group).zone


def zone_or_utc(context: Context, draft: Draft) -> str:
    return context.store.chats.choices(draft.group).zone_or_utc


def clock_time(moment: int, zone: str) -> datetime:
    """What the zone's clocks show at this moment."""
    return local(moment, zone).replace(tzinfo=None)


def deadline(context: Context, draft: Draft) -> int:
    """When the homework is due, in Unix time. 0 if the draft has no deadline."""
    return int(draft.due.replace(tzinfo=ZoneInfo(zone_or_utc(context, draft))).timestamp()) if draft.due else 0


def is_overdue(context: Context, draft: Draft) -> bool:
    return 0 < deadline(context, draft) <= context.store.now()


def due_next(context: Context, draft: Draft) -> Draft:
    """The draft, with a deadline that is under a day away moved on by whole weeks until it is not."""
    earliest = context.store.now() + DAY
    if draft.due is None or deadline(context, draft) >= earliest:
        return draft
    zone = zone_or_utc(context, draft)
    moment = next_posting(earliest - 1, (draft.due.weekday(),), draft.due.time(), zone)
    return replace(draft, due=clock_time(moment, zone))


def task_hash(draft: Draft, task: Task) -> str:
    """A hash that names one puzzle of one draft."""
    return hashed(repr((draft.id, task_columns(task))))


def fingerprint(context: Context, draft: Draft) -> str:
    """A hash of all that Post would send, by which a button knows that its message is out of date."""
    return hashed(repr((draft.group, list(map(task_columns, draft.tasks)), draft.minutes, deadline(context, draft))))
