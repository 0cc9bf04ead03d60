"""A set's digest: how each pupil is getting on, and the buttons by which its group's admins manage it."""

from typing import Literal

from bot.core.buttons import Button, Keyboard, keyboard, name_rows
from bot.core.handlers import Tap
from bot.core.layout import pages
from bot.core.needs import Admins, MemberCount, Title
from bot.core.payloads import Payload, require
from bot.core.replies import Replies
from bot.core.request import Request
from bot.features.sets import posts
from bot.features.sets.posts import DigestLink, linked
from bot.storage.puzzles import PuzzleSet
from bot.storage.results import Pupil, Result
from bot.wording import Words, inert, lines, paragraphs
from bot.wording.report import labels

NAMES_IN_A_ROW = 50
GUEST_BUTTONS = 20
"""Any further guests are admitted all at once, or among the pupils."""

Step = Literal["digest", "more", "deadline", "remind", "close", "withdraw", "restore", "print", "pupils"]


class Manage(Payload, verb="manage"):
    """A button of the digest. Its steps "close" and "withdraw" only ask."""

    key: str
    step: Step


class Admit(Payload, verb="admit"):
    """Admits the set's guests whose numbers lie from `first` to `last`, of whom the digest showed `count`."""

    key: str
    first: int
    last: int
    count: int


class PostAgain(Payload, verb="post-again"):
    """Makes a draft of the set."""

    key: str


def managed(request: Request, key: str, refusal: str = "digest.admins-only") -> PuzzleSet:
    """The group's set that a private button names. Raises RefusalError unless an admin of that group tapped."""
    puzzle_set = linked(request, key)
    require(puzzle_set.chat.is_group and not request.chat.is_group)
    posts.require_admin(request, puzzle_set.chat, refusal)
    return puzzle_set


@Tap(DigestLink)
def _send(request: Request, link: DigestLink) -> Replies:
    """Sends the digest to an admin's private chat. If it needs several messages, the buttons follow in their own."""
    puzzle_set = linked(request, link.key)
    posts.require_admin(request, puzzle_set.chat, "digest.admins-only")
    filled = pages(_rows(request, puzzle_set))
    buttons = _buttons(request, puzzle_set) if puzzle_set.chat.is_group else ()
    if len(filled) == 1:
        return request.say(filled[0], buttons)
    return request.send(*map(request.content, filled), request.content(heading(request, puzzle_set), buttons))


def redraw(request: Request, puzzle_set: PuzzleSet, note: str = "", *, more: bool = False) -> Replies:
    """Shows the digest as it now is on the tapped message, with a note of what has just been done."""
    puzzle_set = linked(request, puzzle_set.key)
    request.store.conversations.withdraw_prompt(request.chat.id, request.sender.id, only="time")
    filled = pages([*_rows(request, puzzle_set), "\n" + note] if note else _rows(request, puzzle_set))
    text = filled[0] if len(filled) == 1 else paragraphs(heading(request, puzzle_set), note)
    return request.redraw(request.content(text, _buttons(request, puzzle_set, more=more)))


def ask(request: Request, puzzle_set: PuzzleSet, question: str, *rows: list[Button]) -> Replies:
    """Shows a question about the set in place of its digest."""
    return request.redraw(request.content(paragraphs(heading(request, puzzle_set), question), keyboard(*rows)))


def back(request: Request, puzzle_set: PuzzleSet, step: Step = "digest") -> Button:
    return request.button("manage.back", Manage(puzzle_set.key, step))


def heading(request: Request, puzzle_set: PuzzleSet) -> str:
    """Which group and set it is, and until when the set is open."""
    words, title = request.words, posts.title(request.words, puzzle_set.tasks)
    if not puzzle_set.chat.is_group:
        return title
    state = posts.state(request, words, puzzle_set) or words("manage.no-deadline")
    return lines(group_line(request, puzzle_set), title, state)


def group_line(request: Request, puzzle_set: PuzzleSet) -> str:
    return f"👥 {inert(request.fetch(Title(puzzle_set.chat.id)))}"


def guests_of(request: Request, puzzle_set: PuzzleSet) -> list[Pupil]:
    """The guests who have opened this set."""
    store, first = request.store, puzzle_set.puzzles[0]
    return [guest for guest in store.members.guests(puzzle_set.chat.id) if store.results.of(first, guest.person)]


def _guest_buttons(request: Request, puzzle_set: PuzzleSet) -> list[list[Button]]:
    guests = guests_of(request, puzzle_set)
    called, numbers = _called(request, puzzle_set), [guest.number for guest in guests]
    buttons = [
        request.labelled(f"➕ {called[guest.person]}", Admit(puzzle_set.key, guest.number, guest.number, 1))
        for guest in guests[:GUEST_BUTTONS]
    ]
    if len(guests) < 2:
        return [buttons]
    everyone = Admit(puzzle_set.key, min(numbers), max(numbers), len(guests))
    return [*name_rows(buttons), [request.button("guests.admit-all", everyone, count=len(guests))]]


def _called(request: Request, puzzle_set: PuzzleSet) -> dict[int, str]:
    """What to call each pupil and guest, so that a guest cannot pass for a pupil by taking their name."""
    members = request.store.members
    return labels(members.pupils(puzzle_set.chat.id) + members.guests(puzzle_set.chat.id))


def _buttons(request: Request, puzzle_set: PuzzleSet, *, more: bool = False) -> Keyboard:
    """What an open set needs most, with the rest behind More. A closed set has only the rest."""

    def row(*steps: Step) -> list[Button]:
        return [request.button(f"manage.{step}", Manage(puzzle_set.key, step)) for step in steps]

    guests = [] if more else _guest_buttons(request, puzzle_set)
    if puzzle_set.is_open and not more:
        return keyboard(row("deadline", "remind"), row("close", "more"), *guests)
    return keyboard(
        [*row("print"), request.button("manage.post-again", PostAgain(puzzle_set.key))],
        row("restore" if puzzle_set.is_withdrawn else "withdraw", "pupils"),
        [back(request, puzzle_set)] if puzzle_set.is_open else [],
        *guests,
    )


def _rows(request: Request, puzzle_set: PuzzleSet) -> list[str]:
    """Who tried, how often, and with which hints, and who has not opened it."""
    store, words, group = request.store, request.words, puzzle_set.chat.id
    unlisted = {pupil.person for pupil in store.members.pupils(group, listed=False)}
    results = [result for each in puzzle_set.puzzles for result in store.results.all_of(each)]
    by_person: dict[int, list[Result]] = {}
    for result in results:
        if result.person not in unlisted:
            by_person.setdefault(result.person, []).append(result)
    rows, called = [heading(request, puzzle_set)], _called(request, puzzle_set)
    row_of = {person: _pupil_row(words, called.get(person, own[0].name), own) for person, own in by_person.items()}
    guest_rows = [row_of.pop(guest.person) for guest in guests_of(request, puzzle_set)]
    if row_of or not guest_rows:
        rows += ["\n" + words("digest.title" if results else "digest.nobody"), *row_of.values()]
    if hidden := unlisted & {result.person for result in results}:  # Else a pupil who came back would work unseen.
        rows.append(words("digest.unlisted", count=len(hidden)))
    if guest_rows:
        rows += ["\n" + words("guests.title"), *guest_rows]
    if any(result.is_aided for own in by_person.values() for result in own):
        rows.append(words("digest.aided"))
    absent = [called[pupil.person] for pupil in store.members.pupils(group) if pupil.person not in by_person]
    for first in range(0, len(absent), NAMES_IN_A_ROW):
        rows.append("\n" + words("digest.absent", names=", ".join(absent[first : first + NAMES_IN_A_ROW])))
    rows += _never_opened(request, group, len(unlisted)) if puzzle_set.chat.is_group else []
    # The group may never have got the solutions, as when the bot was muted.
    if all(each.is_closed for each in puzzle_set.puzzles):
        rows += ["\n" + words("set.solutions"), *posts.routes(words, puzzle_set.tasks)]
    return rows


def _never_opened(request: Request, group: int, unlisted: int) -> list[str]:
    """A row that counts the members who are not yet pupils, if there are any. Telegram does not give their names."""
    members = request.fetch(MemberCount(group)) - len(request.fetch(Admins(group)))
    count = members - len(request.store.members.pupils(group)) - unlisted
    return ["\n" + request.words("digest.never-opened", count=count, total=members)] if count > 0 else []


def _pupil_row(words: Words, name: str, results: list[Result]) -> str:
    progresses = [result.progress for result in results]
    kinds = dict.fromkeys(hint for progress in progresses for hint in progress.hints)
    hints = ", ".join(words(f"digest.hint-{hint}") for hint in kinds)
    solved = sum(result.counts for result in results)
    alone = "digest.solved" if solved else "digest.not-counted" if results[0].is_aided else "digest.unsolved"
    return words(
        "digest.in-set" if len(results) > 1 else alone,
        marks="".join("✅" if result.counts else "💡" if result.is_aided else "▫️" for result in results),
        name=name,
        solved=solved,
        total=len(results),
        attempts=words("count.attempts", count=sum(progress.attempts for progress in progresses)),
        hints=words("digest.hints", hints=hints) if hints else words("digest.no-hints"),
    )
