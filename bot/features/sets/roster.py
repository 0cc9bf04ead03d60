"""The buttons by which a coach admits guests, and takes a pupil off a group's lists or puts them back."""

from dataclasses import dataclass

from bot.core.buttons import in_rows, keyboard
from bot.core.handlers import Tap
from bot.core.payloads import Payload
from bot.core.replies import Replies
from bot.core.request import Request
from bot.domain.people import alphabetical
from bot.features.sets import digest, posts
from bot.storage.puzzles import Puzzle
from bot.wording import lines
from bot.wording.report import labels

PUPILS_ON_A_PAGE = 20


@dataclass(frozen=True)
class Roster(Payload, verb="roster"):
    """Shows a page of the pupils, after putting the one with this number, if any, on the lists or off them."""

    key: str
    page: int = 0
    number: int | None = None
    is_listed: bool = True


@Tap(Roster, redraws=True)
def press(request: Request, payload: Roster) -> Replies:
    store, puzzle = request.store, digest.managed(request, payload.key)
    if payload.number is None:
        return show(request, puzzle, payload.page)
    store.members.set_listed(puzzle.chat.id, payload.number, listed=payload.is_listed)
    return show(request, puzzle, payload.page) + _refresh_posts(request, puzzle)


@Tap(digest.Admit, redraws=True)
def admit(request: Request, payload: digest.Admit) -> Replies:
    """Makes pupils of the guests that the button was made for. It admits nobody whom its digest did not show."""
    puzzle = digest.managed(request, payload.key)
    guests = [guest for guest in digest.guests_of(request, puzzle) if payload.first <= guest.number <= payload.last]
    if not 0 < len(guests) <= payload.count:
        return digest.redraw(request, puzzle, request.words("guests.changed"))
    for guest in guests:
        request.store.members.set_listed(puzzle.chat.id, guest.number, listed=True)
    note = request.words("guests.admitted", count=len(guests))
    return digest.redraw(request, puzzle, note) + _refresh_posts(request, puzzle)


def _refresh_posts(request: Request, puzzle: Puzzle) -> Replies:
    firsts = sorted({each.first for each in request.store.puzzles.open_in(puzzle.chat.id)} | {puzzle.first})
    return [edit for first in firsts for edit in posts.refresh(request, first)]


def show(request: Request, puzzle: Puzzle, page: int = 0) -> Replies:
    """A button for each pupil and guest. One who is taken off keeps their place, so the same button puts them back."""
    members, words, group = request.store.members, request.words, puzzle.chat.id
    marks = dict.fromkeys(members.pupils(group, listed=False), "🚫") | dict.fromkeys(members.guests(group), "➕")
    pupils = sorted([*members.pupils(group), *marks], key=lambda pupil: (alphabetical(pupil.name), pupil.number))
    called, start = labels(pupils), page * PUPILS_ON_A_PAGE
    buttons = [
        request.labelled(
            f"{marks.get(pupil, '✓')} {called[pupil.person]}",
            Roster(puzzle.key, page, pupil.number, is_listed=pupil in marks),
        )
        for pupil in pupils[start : start + PUPILS_ON_A_PAGE]
    ]
    turns = [request.labelled("◀", Roster(puzzle.key, page - 1))] if page else []
    turns += [request.labelled("▶", Roster(puzzle.key, page + 1))] if pupils[start + PUPILS_ON_A_PAGE :] else []
    text = lines(digest.group_line(request, puzzle), words("roster.how" if pupils else "report.no-pupils"))
    return request.redraw(request.content(text, keyboard(*in_rows(buttons, 2), turns, [digest.back(request, puzzle)])))
