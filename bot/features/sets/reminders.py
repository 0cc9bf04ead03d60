"""Reminds a group's pupils of an open set: in private, and each of them once. Only what Telegram confirms counts."""

from collections import Counter
from collections.abc import Sequence

from bot.core.buttons import keyboard
from bot.core.events import Delivered, Event, to_json
from bot.core.handlers import Listener
from bot.core.needs import Title
from bot.core.replies import NOTHING, Content, Replies, Send
from bot.core.request import Context, Request
from bot.dialogue.spoilers import SolveLink
from bot.domain.people import Chat
from bot.features.sets import digest, posts
from bot.storage.puzzles import PuzzleSet
from bot.wording import Words, lines

POST_KIND = "reminder"


class CheckReminder(Event, tag="CheckReminder"):
    """A reminder of the set with this id is about to be sent."""

    first: int


class CountReminders(Event, tag="CountReminders"):
    """The coach is about to be told how many of these pupils were reminded."""

    first: int
    language: str
    pupils: Sequence[int]


def remind(request: Request, puzzle_set: PuzzleSet) -> Replies:
    """Writes to each listed pupil who has not solved the whole set, unless they have been reminded of it."""
    store, words = request.store, request.words
    puzzles, reminded = puzzle_set.puzzles, store.members.reminded(puzzle_set.id)
    results = (result for each in puzzles for result in store.results.all_of(each))
    solved = Counter(result.person for result in results if result.progress.is_solved)
    behind = [pupil.person for pupil in store.members.pupils(puzzle_set.chat.id) if solved[pupil.person] < len(puzzles)]
    if not (due := [person for person in behind if person not in reminded]):
        nobody = "guests.not-reminded" if digest.guests_of(request, puzzle_set) else "reminder.nobody"
        return digest.redraw(request, puzzle_set, words("reminder.all-reminded" if behind else nobody))
    replies = digest.redraw(request, puzzle_set, words("reminder.sending"))
    for chat in map(Chat, due):
        content, check = _reminder(request, puzzle_set, chat.id, solved[chat.id]), CheckReminder(chat, puzzle_set.id)
        replies.append(Send(chat, content, post_of=puzzle_set.id, post_kind=POST_KIND, remade_by=to_json(check)))
    count = CountReminders(request.chat, puzzle_set.id, words.language, due)
    return [*replies, Send(request.chat, NOTHING, remade_by=to_json(count), is_summary=True)]


def _owed(context: Context, set_id: int, person: int) -> PuzzleSet | None:
    """The set, if the person has had no reminder of it, and has not been forgotten."""
    found, members = context.store.sets.with_id(set_id), context.store.members
    return found if found and person in members.everyone(found.chat.id) - members.reminded(set_id) else None


@Listener(CheckReminder)
def _drop_if_stale(context: Context, event: CheckReminder) -> Replies:
    owed = _owed(context, event.first, event.chat.id)
    return [] if owed and owed.is_open and not owed.is_overdue(context.store.now()) else [Send(event.chat, NOTHING)]


@Listener(Delivered)
def _note_arrival(context: Context, event: Delivered) -> Replies:
    if event.post_kind == POST_KIND and event.message_id and _owed(context, event.post_of, event.chat.id):
        context.store.members.note_reminder(event.post_of, event.chat.id)
    return []


@Listener(CountReminders)
def _count(context: Context, event: CountReminders) -> Replies:
    words, sent = Words(event.language), len(context.store.members.reminded(event.first).intersection(event.pupils))
    missed = words("reminder.missed", count=len(event.pupils) - sent) if sent < len(event.pupils) else ""
    return [Send(event.chat, Content(lines(words("reminder.sent", count=sent), missed)))]


def _reminder(request: Request, puzzle_set: PuzzleSet, person: int, solved: int) -> Content:
    store, puzzles = request.store, puzzle_set.puzzles
    language = store.chats.choices(person).language or store.members.language_of(person)
    words = Words(language) if language else request.words_for(puzzle_set.chat, puzzle_set.language)
    text = lines(
        words("reminder.set" if len(puzzles) > 1 else "reminder.text", name=request.fetch(Title(puzzle_set.chat.id))),
        words("set.progress", solved=solved, total=len(puzzles)) if solved else "",
        posts.state(request, words, puzzle_set),
    )
    return Content(text, keyboard([request.link(words("button.solve"), SolveLink(puzzle_set.key))]))
