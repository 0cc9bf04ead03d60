"""A set's digest: how each pupil is getting on, and the buttons by which its group's admins manage it."""

from dataclasses import dataclass
from typing import Literal

from bot.core.buttons import Button, Keyboard, in_rows, keyboard
from bot.core.handlers import Tap
from bot.core.layout import pages
from bot.core.needs import Title
from bot.core.payloads import Payload, require
from bot.core.replies import Replies
from bot.core.request import Request
from bot.features.sets import deadline_picker, posts
from bot.features.sets.links import DigestLink, PostAgain, linked
from bot.storage.puzzles import Puzzle
from bot.storage.results import Pupil, Result
from bot.wording import Words, inert, lines, paragraphs
from bot.wording.report import labels
from bot.wording.tasks import set_title, statement

NAMES_IN_A_ROW = 50
GUEST_BUTTONS = 20
"""Any further guests are admitted all at once, or among the pupils."""

Step = Literal["digest", "more", "deadline", "remind", "close", "withdraw", "restore", "print", "pupils"]


@dataclass(frozen=True)
class Manage(Payload, verb="manage"):
    """A button of the digest. Its steps "close" and "withdraw" only ask."""

    key: str
    step: Step


@dataclass(frozen=True)
class Admit(Payload, verb="admit"):
    """Admits the set's guests whose numbers lie from `first` to `last`, of whom the digest showed `count`."""

    key: str
    first: int
    last: int
    count: int


def managed(request: Request, key: str) -> Puzzle:
    """The first puzzle of the set that a private button names. Raises RefusalError unless an admin tapped."""
    puzzle = linked(request, key)
    require(puzzle.chat.is_group and not request.chat.is_group)
    _require_admin(request, puzzle)
    return request.store.puzzles.in_set(puzzle.first)[0]


def _require_admin(request: Request, puzzle: Puzzle) -> None:
    if not request.is_admin(puzzle.chat):
        raise request.refusal("digest.admins-only")
    if puzzle.chat.is_group:
        posts.note_admins(request, puzzle.chat.id)


def send(request: Request, puzzle: Puzzle) -> Replies:
    """Sends the digest to an admin's private chat. If it needs several messages, the buttons follow in their own."""
    _require_admin(request, puzzle)
    filled, buttons = pages(_rows(request, puzzle)), _buttons(request, puzzle) if puzzle.chat.is_group else ()
    if len(filled) == 1:
        return request.say(filled[0], buttons)
    return request.send(*map(request.content, filled), request.content(heading(request, puzzle), buttons))


def redraw(request: Request, puzzle: Puzzle, note: str = "", *, more: bool = False) -> Replies:
    """Shows the digest as it now is on the tapped message, with a note of what has just been done."""
    puzzle = linked(request, puzzle.key)
    deadline_picker.stop_waiting(request)
    filled = pages([*_rows(request, puzzle), "\n" + note] if note else _rows(request, puzzle))
    text = filled[0] if len(filled) == 1 else paragraphs(heading(request, puzzle), note)
    return request.redraw(request.content(text, _buttons(request, puzzle, more=more)))


def ask(request: Request, puzzle: Puzzle, question: str, *rows: list[Button]) -> Replies:
    """Shows a question about the set in place of its digest."""
    return request.redraw(request.content(paragraphs(heading(request, puzzle), question), keyboard(*rows)))


def back(request: Request, puzzle: Puzzle, step: Step = "digest") -> Button:
    return request.button("manage.back", Manage(puzzle.key, step))


def heading(request: Request, puzzle: Puzzle) -> str:
    """Which group and set it is, and until when the set is open."""
    words, tasks = request.words, [each.task for each in request.store.puzzles.in_set(puzzle.first)]
    title = set_title(words, tasks) if len(tasks) > 1 else statement(words, puzzle.task)
    if not puzzle.chat.is_group:
        return title
    state = posts.state(request, words, puzzle, len(tasks)) or words("manage.no-deadline")
    return lines(group_line(request, puzzle), title, state)


def group_line(request: Request, puzzle: Puzzle) -> str:
    return f"👥 {inert(request.fetch(Title(puzzle.chat.id)))}"


def guests_of(request: Request, puzzle: Puzzle) -> list[Pupil]:
    """The guests who have opened this set."""
    store = request.store
    return [guest for guest in store.members.guests(puzzle.chat.id) if store.results.of(puzzle, guest.person)]


def _guest_buttons(request: Request, puzzle: Puzzle) -> list[list[Button]]:
    guests = guests_of(request, puzzle)
    called, numbers = _called(request, puzzle), [guest.number for guest in guests]
    buttons = [
        request.labelled(f"➕ {called[guest.person]}", Admit(puzzle.key, guest.number, guest.number, 1))
        for guest in guests[:GUEST_BUTTONS]
    ]
    if len(guests) < 2:
        return [buttons]
    everyone = Admit(puzzle.key, min(numbers), max(numbers), len(guests))
    return [*in_rows(buttons, 2), [request.button("guests.admit-all", everyone, count=len(guests))]]


def _called(request: Request, puzzle: Puzzle) -> dict[int, str]:
    """What to call each pupil and guest, so that a guest cannot pass for a pupil by taking their name."""
    members = request.store.members
    return labels(members.pupils(puzzle.chat.id) + members.guests(puzzle.chat.id))


def _buttons(request: Request, puzzle: Puzzle, *, more: bool = False) -> Keyboard:
    """What an open set needs most, with the rest behind More. A closed set has only the rest."""

    def row(*steps: Step) -> list[Button]:
        return [request.button(f"manage.{step}", Manage(puzzle.key, step)) for step in steps]

    guests = [] if more else _guest_buttons(request, puzzle)
    if not (puzzle.is_revealed or more):
        return keyboard(row("deadline", "remind"), row("close", "more"), *guests)
    return keyboard(
        [*row("print"), request.button("manage.post-again", PostAgain(puzzle.key))],
        row("restore" if puzzle.is_withdrawn else "withdraw", "pupils"),
        [] if puzzle.is_revealed else [back(request, puzzle)],
        *guests,
    )


def _rows(request: Request, chosen: Puzzle) -> list[str]:
    """Who tried, how often, and with which hints, and who has not opened it."""
    store, words, group = request.store, request.words, chosen.chat.id
    puzzles = store.puzzles.in_set(chosen.first)
    unlisted = {pupil.person for pupil in store.members.pupils(group, listed=False)}
    results = [result for puzzle in puzzles for result in store.results.all_of(puzzle)]
    by_person: dict[int, list[Result]] = {}
    for result in results:
        if result.person not in unlisted:
            by_person.setdefault(result.person, []).append(result)
    rows, called = [heading(request, chosen)], _called(request, chosen)
    row_of = {person: _pupil_row(words, called.get(person, own[0].name), own) for person, own in by_person.items()}
    guest_rows = [row_of.pop(guest.person) for guest in guests_of(request, chosen)]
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
    if chosen.is_revealed:  # The group may never have got them, as when the bot was muted.
        rows += ["\n" + words("set.solutions"), *posts.routes(puzzles)]
    return rows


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


@Tap(DigestLink)
def _follow_link(request: Request, link: DigestLink) -> Replies:
    return send(request, linked(request, link.key))
