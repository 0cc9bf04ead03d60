"""What the digest's buttons do. Each tap checks that the sender is still an admin of the set's group."""

from bot.core.buttons import keyboard, name_rows
from bot.core.handlers import Tap
from bot.core.payloads import ForGroup, Payload
from bot.core.replies import Replies
from bot.core.request import Request
from bot.dialogue import spoilers
from bot.domain.people import alphabetical
from bot.features.sets import digest, new_deadline, posts, reminders, sheets
from bot.features.sets.digest import Manage, managed
from bot.storage import limits
from bot.storage.puzzles import PuzzleSet
from bot.wording import lines
from bot.wording.report import labels

PUPILS_ON_A_PAGE = 20


@Tap(Manage)
def _press(request: Request, payload: Manage) -> Replies:
    puzzle_set = managed(request, payload.key)
    match payload.step:
        case "print":
            return sheets.print_set(request, puzzle_set)
        case "pupils":
            return _show_pupils(request, puzzle_set)
        case "withdraw" if not puzzle_set.is_withdrawn:
            return _confirm(request, puzzle_set, "withdraw", Withdraw(puzzle_set.key))
        case "restore":
            return _restore(request, puzzle_set)
        case "digest" | "more" | "withdraw":
            return digest.redraw(request, puzzle_set, more=payload.step == "more")
        case _ if not puzzle_set.is_open:
            return digest.redraw(request, puzzle_set, request.words("manage.already-closed"))
        case "deadline":
            return new_deadline.offer(request, puzzle_set)
        case "remind":
            return reminders.remind(request, puzzle_set)
        case _:
            return _confirm(request, puzzle_set, "close", Close(str(puzzle_set.chat.id), puzzle_set.key))


def _confirm(request: Request, puzzle_set: PuzzleSet, deed: str, payload: Payload) -> Replies:
    """Asks before what the group will see. Back is on the left, where the second half of a double tap would land."""
    buttons = [digest.back(request, puzzle_set), request.button(f"manage.{deed}-yes", payload)]
    return digest.ask(request, puzzle_set, request.words(f"manage.{deed}-question"), buttons)


class Close(ForGroup, verb="close-set"):
    key: str


@Tap(Close, is_closing=True)
def _close(request: Request, payload: Close) -> Replies:
    puzzle_set = managed(request, payload.key)
    if not puzzle_set.is_open:
        return digest.redraw(request, puzzle_set)
    if payload.group != str(puzzle_set.chat.id):  # It has become a supergroup, whose answers this tap did not wait for.
        return _press(request, Manage(puzzle_set.key, "close"))
    spoilers.guard_tasks(request, puzzle_set.tasks, puzzle_set.chat)
    return posts.close_in_group(request, puzzle_set) + digest.redraw(request, puzzle_set)


class Withdraw(Payload, verb="withdraw"):
    key: str


@Tap(Withdraw, redraws=True)
def _withdraw(request: Request, payload: Withdraw) -> Replies:
    puzzle_set = managed(request, payload.key)
    request.store.sets.set_withdrawn(puzzle_set.id, withdrawn=True)
    return posts.refresh(request, puzzle_set.id) + digest.redraw(request, puzzle_set)


def _restore(request: Request, puzzle_set: PuzzleSet) -> Replies:
    """Puts a withdrawn set back. If its deadline has passed meanwhile, it then closes as any other does."""
    request.store.sets.set_withdrawn(puzzle_set.id, withdrawn=False)
    if request.store.sets.count_open(puzzle_set.chat.id) > limits.OPEN_SETS:
        raise request.refusal("set.too-many-open", most=limits.OPEN_SETS)
    closing = posts.SET_POSTS.end_if_overdue(request, puzzle_set.id)
    return (closing or posts.refresh(request, puzzle_set.id)) + digest.redraw(request, puzzle_set)


class Roster(Payload, verb="roster"):
    """Shows a page of the pupils, after putting the one with this number, if any, on the lists or off them."""

    key: str
    page: int = 0
    number: int | None = None
    is_listed: bool = True


@Tap(Roster, redraws=True)
def _press_pupil(request: Request, payload: Roster) -> Replies:
    store, puzzle_set = request.store, managed(request, payload.key)
    if payload.number is None:
        return _show_pupils(request, puzzle_set, payload.page)
    store.members.set_listed(puzzle_set.chat.id, payload.number, listed=payload.is_listed)
    return _show_pupils(request, puzzle_set, payload.page) + _refresh_posts(request, puzzle_set)


@Tap(digest.Admit, redraws=True)
def _admit(request: Request, payload: digest.Admit) -> Replies:
    """Makes pupils of the guests that the button was made for. It admits nobody whom its digest did not show."""
    puzzle_set = managed(request, payload.key)
    members, group = request.store.members, puzzle_set.chat.id
    guests = [guest for guest in digest.guests_of(request, puzzle_set) if payload.first <= guest.number <= payload.last]
    is_repeat = not guests and any(pupil.number == payload.first for pupil in members.pupils(group))
    if not (is_repeat or 0 < len(guests) <= payload.count):
        return digest.redraw(request, puzzle_set, request.words("guests.changed"))
    for guest in guests:
        members.set_listed(group, guest.number, listed=True)
    note = request.words("guests.admitted", count=len(guests) or payload.count)
    return digest.redraw(request, puzzle_set, note) + _refresh_posts(request, puzzle_set)


def _refresh_posts(request: Request, puzzle_set: PuzzleSet) -> Replies:
    return posts.refresh(request, puzzle_set.id, *(each.id for each in request.store.sets.open_in(puzzle_set.chat.id)))


def _show_pupils(request: Request, puzzle_set: PuzzleSet, page: int = 0) -> Replies:
    """A button for each pupil and guest. One who is taken off keeps their place, so the same button puts them back."""
    members, words, group = request.store.members, request.words, puzzle_set.chat.id
    marks = dict.fromkeys(members.pupils(group, listed=False), "🚫") | dict.fromkeys(members.guests(group), "➕")
    pupils = sorted([*members.pupils(group), *marks], key=lambda pupil: (alphabetical(pupil.name), pupil.number))
    called, start = labels(pupils), page * PUPILS_ON_A_PAGE
    buttons = [
        request.labelled(
            f"{marks.get(pupil, '✓')} {called[pupil.person]}",
            Roster(puzzle_set.key, page, pupil.number, is_listed=pupil in marks),
        )
        for pupil in pupils[start : start + PUPILS_ON_A_PAGE]
    ]
    turns = [request.labelled("◀", Roster(puzzle_set.key, page - 1))] if page else []
    turns += [request.labelled("▶", Roster(puzzle_set.key, page + 1))] if pupils[start + PUPILS_ON_A_PAGE :] else []
    text = lines(digest.group_line(request, puzzle_set), words("roster.how" if pupils else "report.no-pupils"))
    back = digest.back(request, puzzle_set)
    return request.redraw(request.content(text, keyboard(*name_rows(buttons), turns, [back])))
