"""What the coach's taps and typed puzzles do to a draft. None of it reaches the group."""

from dataclasses import replace
from functools import partial

from bot.core.buttons import keyboard
from bot.core.handlers import OnReply, Tap
from bot.core.payloads import StaleButtonError, require
from bot.core.replies import Replies
from bot.core.request import Request
from bot.dialogue.zones import COMMON_ZONES, set_zone
from bot.domain.puzzles import MOST_IN_A_SET, Selection
from bot.domain.questions import Level, Question
from bot.domain.tasks import is_whole, makers
from bot.features.sets import deadline_picker, own
from bot.features.sets.homework import buttons, drafts, preview
from bot.reading.deadlines import is_time_alone
from bot.storage.conversations import Effect
from bot.storage.database import YEAR
from bot.storage.drafts import Draft
from bot.wording import lines, paragraphs
from bot.wording.tasks import reminder
from solver import NoRoute


@Tap(buttons.Show, for_admins=True, redraws=True)
def show(request: Request, payload: buttons.Show) -> Replies:
    return preview.show(request, drafts.tapped(request, payload), payload.page)


@Tap(buttons.ChooseGroup, for_admins=True, redraws=True)
def choose_group(request: Request, payload: buttons.ChooseGroup) -> Replies:
    draft, group = drafts.tapped(request, payload), -payload.group
    require(group in request.store.coaches.groups(draft.person))
    drafts.require_admin(request, group)
    return preview.show(request, replace(draft, group=group))


@Tap(buttons.ChoosePuzzles, for_admins=True, redraws=True)
def choose_puzzles(request: Request, payload: buttons.ChoosePuzzles) -> Replies:
    """Makes the fresh puzzles again, unless the tap was on what is chosen already."""
    draft = drafts.tapped(request, payload)
    match payload.choice:
        case int(count):
            require(1 <= count <= MOST_IN_A_SET)
            selection = replace(draft.selection, count=count)
        case str(topic) if topic in makers():
            selection = replace(draft.selection, topic=topic)
        case level:
            require(level in (*Level, "mixed"))
            selection = replace(draft.selection, level=level if isinstance(level, Level) else None)
    size = payload.choice if isinstance(payload.choice, int) else len(draft.tasks)
    if (selection, size) != (draft.selection, len(draft.tasks)):
        draft = drafts.remade(request, replace(draft, selection=selection), size)
    return preview.show(request, draft, "puzzles")


@Tap(buttons.ChooseUsual, for_admins=True, redraws=True)
def choose_usual(request: Request, payload: buttons.ChooseUsual) -> Replies:
    draft = drafts.tapped(request, payload)
    usual = drafts.as_last_posted(request, draft)
    if usual.selection != draft.selection:
        usual = drafts.remade(request, usual, usual.selection.count)
    return preview.show(request, usual)


@Tap(buttons.ChooseZone, for_admins=True, redraws=True)
def choose_zone(request: Request, payload: buttons.ChooseZone) -> Replies:
    """Gives the group a time zone if it still has none. Changing one is for /settings."""
    draft = drafts.tapped(request, payload)
    require(payload.zone in COMMON_ZONES)
    edits = [] if drafts.zone_of(request, draft) else set_zone(request, draft.group, payload.zone)
    return preview.show(request, draft, "main" if draft.due else "days") + edits


@Tap(buttons.ChooseDay, for_admins=True, redraws=True)
def choose_day(request: Request, payload: buttons.ChooseDay) -> Replies:
    draft, now = drafts.tapped(request, payload), request.store.now()
    require(payload.noon < now + YEAR)
    zone = drafts.zone_of(request, draft)
    if not zone or not deadline_picker.hour_rows(now, zone, payload.noon, lambda _: payload):
        return preview.show_with_toast(request, draft, "set.is-past" if zone else "homework.needs-zone", "days")
    return preview.show_hours(request, draft, zone, payload.noon)


@Tap(buttons.ChooseHour, for_admins=True, redraws=True)
def choose_hour(request: Request, payload: buttons.ChooseHour) -> Replies:
    draft, now = drafts.tapped(request, payload), request.store.now()
    require(payload.moment < now + YEAR)
    zone = drafts.zone_of(request, draft)
    if not zone or payload.moment <= now:
        return preview.show_with_toast(request, draft, "set.is-past" if zone else "homework.needs-zone", "days")
    return preview.show(request, replace(draft, minutes=0, due=drafts.clock_time(payload.moment, zone)))


@OnReply(buttons.ChooseDay, takes_time=True)
@OnReply(buttons.ChooseHour, takes_time=True)
def type_deadline(request: Request, payload: buttons.ChooseDay | buttons.ChooseHour, text: str) -> Replies:
    """Takes a typed day or time as a tap on it, and asks about several readings. Any other text is puzzles."""
    draft = drafts.tapped(request, payload)
    if not is_time_alone(text):
        return add_own(request, draft, text)
    zone = drafts.zone_or_utc(request, draft)
    day = payload.moment if isinstance(payload, buttons.ChooseHour) else None
    moments, has_hour = deadline_picker.read_typed(request, text, zone, day)
    if not has_hour:
        return choose_day(request, buttons.ChooseDay(draft.id, moments[0]))
    if len(moments) == 1:
        return choose_hour(request, buttons.ChooseHour(draft.id, moments[0]))
    rows = deadline_picker.reading_rows(request, moments, zone, partial(buttons.ChooseHour, draft.id))
    return preview.ask_time(request, draft, request.words("when.which"), rows)


@Tap(buttons.ChooseMinutes, for_admins=True, redraws=True)
def choose_minutes(request: Request, payload: buttons.ChooseMinutes) -> Replies:
    require(payload.minutes in (0, *deadline_picker.MINUTES))
    return preview.show(request, replace(drafts.tapped(request, payload), minutes=payload.minutes, due=None))


@Tap(buttons.Swap, for_admins=True)
def swap(request: Request, payload: buttons.Swap) -> Replies:
    """Puts a fresh puzzle of the same kind and level in one's place. For an own puzzle, those are the draft's."""
    draft, place = drafts.tapped(request, payload), payload.place
    if payload.seen != drafts.fingerprint(request, draft):
        return preview.show_with_toast(request, draft, "homework.changed", "swap")
    require(place < len(draft.tasks))
    old = draft.tasks[place]
    like = replace(draft.selection, count=1) if old.is_own else Selection(1, old.level, old.topic)
    (new,) = drafts.fresh(request, like, besides=draft.tasks)
    shown = preview.show(request, replace(draft, tasks=(*draft.tasks[:place], new, *draft.tasks[place + 1 :])), "swap")
    if not old.is_own:
        return shown
    undo = buttons.PutBack(draft.id, drafts.task_hash(draft, new), Question(old.board, old.squares))
    said = lines(request.words("homework.swapped-own"), reminder(request.words, old))
    return shown + request.say(said, keyboard([request.button("homework.button-put-back", undo)]))


@Tap(buttons.PutBack, for_admins=True)
def put_back(request: Request, payload: buttons.PutBack) -> Replies:
    """Returns an own puzzle to the place of the one that it was swapped for, or to the end if that has gone."""
    draft = drafts.tapped(request, payload)
    require(is_whole(payload.question))
    try:
        task = own.solved_task(payload.question)
    except NoRoute:
        raise StaleButtonError from None
    if task in draft.tasks:
        return preview.show(request, draft)
    hashes = [drafts.task_hash(draft, each) for each in draft.tasks]
    place = hashes.index(payload.substitute) if payload.substitute in hashes else len(hashes)
    if place == MOST_IN_A_SET:
        raise request.refusal("homework.no-room")
    return preview.show(request, replace(draft, tasks=(*draft.tasks[:place], task, *draft.tasks[place + 1 :])))


@Tap(buttons.Remove, for_admins=True)
def remove(request: Request, payload: buttons.Remove) -> Replies:
    draft, place = drafts.tapped(request, payload), payload.place
    if payload.seen != drafts.fingerprint(request, draft):
        return preview.show_with_toast(request, draft, "homework.changed", "own")
    return preview.show(request, replace(draft, tasks=draft.tasks[:place] + draft.tasks[place + 1 :]), "own")


@OnReply(buttons.Show, takes_any_reply=True)
def reply_with_own(request: Request, payload: buttons.Show, text: str) -> Replies:
    return add_own(request, drafts.tapped(request, payload), text)


def add_own(request: Request, draft: Draft, text: str) -> Replies:
    """Adds the typed puzzles, and names the wrong ones.

    The first own puzzles take the place of the fresh ones, and an edited message's take the place of its old ones.
    """
    words, typed = request.words, own.read_own(request, text, is_list=True)
    effect = request.effect() or Effect()
    old = [task for task in draft.tasks if drafts.task_hash(draft, task) in effect.added]
    kept = tuple(task for task in draft.tasks if task not in old) if drafts.has_own(draft) else ()
    new = tuple(task for task in typed.tasks if task not in kept)
    room = MOST_IN_A_SET - len(kept)
    place = draft.tasks.index(old[0]) if old else len(kept)
    tasks = (*kept[:place], *new[:room], *kept[place:]) if new else draft.tasks
    full = words("homework.full", most=MOST_IN_A_SET, number=len(new) - room) if new[room:] else ""
    draft = request.store.drafts.save(drafts.filled(request, replace(draft, tasks=tasks)))
    if new:
        request.set_effect(replace(effect, added=tuple(drafts.task_hash(draft, task) for task in new[:room])))
    shown = preview.show(request, draft, takes_text=True)
    if not (problems := paragraphs(own.wrong_text(words, typed.wrong), full)):
        return shown
    if typed.tasks:
        return request.say(problems) + shown
    return request.say(problems, keyboard([request.button("homework.button-draft", buttons.Show(draft.id))]))
