"""/reveal and the Answer button. A reveal is for good, so it never guesses which puzzle is meant."""

from contextlib import suppress

from bot.core.buttons import in_rows, keyboard
from bot.core.events import Typed
from bot.core.handlers import Menu, Tap, read_payload
from bot.core.payloads import Payload, StaleButtonError
from bot.core.replies import Replies
from bot.core.request import RefusalError, Request
from bot.dialogue import spoilers
from bot.dialogue.commands import WordsCommand
from bot.dialogue.engine import OnGame
from bot.dialogue.spoilers import SolveLink
from bot.domain.questions import Form, Question
from bot.domain.tasks import Task
from bot.domain.timetable import local
from bot.features.sets import posts, solving
from bot.features.sets.posts import DigestLink
from bot.reading import read_question
from bot.reading.intents import Intent
from bot.storage.conversations import Effect, GameId
from bot.storage.puzzles import Puzzle, PuzzleSet
from bot.wording import lines
from bot.wording.tasks import reminder
from solver import Board

SECOND_THOUGHTS = 60 * 60
"""Seconds after a set is posted in which revealing it, untried, leaves it out of the report."""
MOST_TO_CHOOSE_FROM = 6


class Reveal(Payload, verb="reveal"):
    set_id: int


@WordsCommand("reveal", page="club", menu=Menu.ADMINS, for_admins=True, ignores_edits=True, is_closing=True)
def reveal(request: Request, text: str) -> Replies:
    puzzle = _meant(request, text)
    if request.chat.is_group:  # So that an edit of the command closes nothing more.
        request.set_effect(Effect())
    return _reveal(request, puzzle)


@Tap(Reveal, for_admins=True, anonymous_advice="puzzle.reveal-by-reply", is_closing=True)
def press_reveal(request: Request, payload: Reveal) -> Replies:
    puzzle = request.store.puzzles.with_id(payload.set_id)
    if puzzle is None or puzzle.set.chat.id != request.chat.id:
        raise StaleButtonError
    if puzzle.is_closed:
        raise request.refusal("puzzle.closed")
    return _reveal(request, puzzle)


@Tap(solving.ShowAnswer, intents=(Intent.GIVE_UP, Intent.ANSWER))
def press_answer(request: Request, payload: solving.ShowAnswer) -> Replies:
    puzzle = _puzzle_on(request, payload.game)
    if puzzle is None or puzzle.set.chat.is_group or puzzle.set.chat.id != request.chat.id:
        raise StaleButtonError
    return _reveal(request, puzzle)


def _reveal(request: Request, puzzle: Puzzle) -> Replies:
    """In a group, closes the puzzle's whole set. In practice, shows the answer to this puzzle alone."""
    store, words, chat = request.store, request.words, request.chat
    if puzzle.set.chat.id != chat.id:
        raise request.refusal("puzzle.revealed-in-group")
    if chat.is_group:
        if puzzle.is_closed:
            digest = request.link(words("button.digest"), DigestLink(puzzle.key))
            raise RefusalError(words("puzzle.closed-before"), keyboard([digest]))
        spoilers.guard_tasks(request, puzzle.set.tasks, chat)
        if request.event.date - puzzle.set.created < SECOND_THOUGHTS and not store.results.is_begun(puzzle.set.id):
            store.sets.leave_uncounted(puzzle.set.id)
        return posts.close(request, puzzle.set, words, chat, request.quoted)
    spoilers.guard_squares(request, puzzle.task.board, puzzle.task.squares)  # It may be a copy of a group's.
    store.conversations.set_state(chat.id, solving.exercise_id(puzzle), "ended")
    store.puzzles.reveal(puzzle.id)
    buttons = keyboard(solving.sequel(request, puzzle))
    return request.send(*posts.solutions(request, words, chat, [puzzle.task], buttons))


def _meant(request: Request, text: str) -> Puzzle:
    """The puzzle that /reveal is about: the one that is named or replied to, or else the latest that is open.

    In a group, an open set is not taken for granted once a newer one has closed: the command may be a repeat.
    """
    store, chat, event = request.store, request.chat, request.event
    named, still_open = read_question(text, Form.STARS), store.puzzles.open_in(chat.id)
    in_topic = [puzzle for puzzle in still_open if puzzle.set.chat == chat] or still_open
    if isinstance(event, Typed) and event.reply_to:
        choices = [puzzle] if (puzzle := _puzzle_replied_to(request, event)) else []
    elif named != Question(Board(), ()):
        choices = still_open
    elif puzzle := _active_puzzle(request) or next(reversed(in_topic), None):
        choices = [] if chat.is_group and store.sets.has_closed_after(chat.id, puzzle.set.id) else [puzzle]
    else:
        has_closed = chat.is_group and store.sets.has_closed_after(chat.id, 0)
        advice = request.words("puzzle.reveal-again") if has_closed else ""
        raise RefusalError(lines(request.words("puzzle.none-open"), advice))
    choices = [puzzle for puzzle in choices if _is_named(puzzle.task, named)]
    if len({puzzle.set for puzzle in choices}) != 1:
        raise _which_one(request, choices or still_open)
    return choices[0]


def _which_one(request: Request, puzzles: list[Puzzle]) -> RefusalError:
    """The question of which set to reveal. It lists the newest of these puzzles' sets, each with a button."""
    words, zone, rows, buttons = request.words, request.store.chats.choices(request.chat.id).zone_or_utc, [], []
    sets = list(dict.fromkeys(puzzle.set for puzzle in reversed(puzzles)))
    for number, each in enumerate(sets[:MOST_TO_CHOOSE_FROM], 1):
        title = words("set.of", count=len(each.tasks)) if len(each.tasks) > 1 else reminder(words, each.tasks[0])
        rows.append(f"{number}) {title} <i>{words.moment(local(each.created, zone))}</i>")
        buttons.append(request.button("puzzle.reveal-button", Reveal(each.id), number=number))
    return RefusalError(lines(words("puzzle.which-one"), *rows), keyboard(*in_rows(buttons, 3)))


def _is_named(task: Task, named: Question) -> bool:
    squares = {task.board.name(square) for square in (task.start, *task.stated)}
    return set(map(named.board.name, named.squares)) <= squares and named.board in (Board(), task.board)


def replied_to(request: Request, event: Typed) -> PuzzleSet | None:
    """The set whose post, exercise or command is being answered."""
    return puzzle.set if (puzzle := _puzzle_replied_to(request, event)) else None


def _puzzle_replied_to(request: Request, event: Typed) -> Puzzle | None:
    with suppress(StaleButtonError):
        match read_payload(request, event.about)[1]:
            case SolveLink(key) | DigestLink(key):
                return found.puzzles[0] if (found := request.store.sets.with_key(key)) else None
            case OnGame(game=exercise):
                return _puzzle_on(request, exercise)
    effect = request.store.conversations.effect(request.chat.id, event.reply_to)
    return _puzzle_on(request, effect.game if effect else None)


def _active_puzzle(request: Request) -> Puzzle | None:
    opened = request.store.conversations.games(request.chat.id)
    return _puzzle_on(request, opened[0].game) if opened and opened[0].state == "open" else None


def _puzzle_on(request: Request, exercise: GameId | None) -> Puzzle | None:
    is_a_puzzle = exercise and exercise.source == solving.Puzzles.name
    return request.store.puzzles.with_id(exercise.number) if exercise and is_a_puzzle else None
