"""/reveal and Show answer. A reveal is for good, so it never guesses which puzzle is meant."""

from contextlib import suppress
from dataclasses import dataclass

from bot.core.buttons import in_rows, keyboard
from bot.core.events import Typed
from bot.core.handlers import Menu, Tap, read_payload
from bot.core.payloads import Payload, StaleButtonError
from bot.core.replies import Replies
from bot.core.request import RefusalError, Request
from bot.dialogue import spoilers
from bot.dialogue.commands import WordsCommand
from bot.dialogue.exercises import OnExercise
from bot.dialogue.spoilers import SolveLink
from bot.domain.questions import Form, Question
from bot.domain.tasks import Task
from bot.domain.timetable import local
from bot.features.sets import posts, solving
from bot.features.sets.links import DigestLink
from bot.reading import read_question
from bot.reading.wishes import Wish
from bot.storage.conversations import Effect, ExerciseId
from bot.storage.puzzles import Puzzle
from bot.wording import lines
from bot.wording.tasks import reminder
from solver import Board

SECOND_THOUGHTS = 60 * 60
"""Seconds after a set is posted in which revealing it, untried, leaves it out of the report."""
MOST_TO_CHOOSE_FROM = 6


@dataclass(frozen=True)
class Reveal(Payload, verb="reveal"):
    first: int


@WordsCommand("reveal", page="club", menu=Menu.ADMINS, for_admins=True, ignores_edits=True, is_closing=True)
def reveal(request: Request, text: str) -> Replies:
    puzzle = _meant(request, text)
    if request.chat.is_group:  # So that an edit of the command closes nothing more.
        request.set_effect(Effect())
    return _reveal(request, puzzle)


@Tap(Reveal, for_admins=True, anonymous_advice="puzzle.reveal-by-reply", is_closing=True)
def press_reveal(request: Request, payload: Reveal) -> Replies:
    puzzle = request.store.puzzles.with_id(payload.first)
    if puzzle is None or puzzle.chat.id != request.chat.id:
        raise StaleButtonError
    if puzzle.is_revealed:
        raise request.refusal("puzzle.closed")
    return _reveal(request, puzzle)


@Tap(solving.ShowAnswer, wishes=(Wish.GIVE_UP,))
def press_answer(request: Request, payload: solving.ShowAnswer) -> Replies:
    puzzle = _puzzle_on(request, payload.exercise)
    if puzzle is None or puzzle.chat.is_group or puzzle.chat.id != request.chat.id:
        raise StaleButtonError
    return _reveal(request, puzzle)


def _reveal(request: Request, puzzle: Puzzle) -> Replies:
    if puzzle.chat.id != request.chat.id:
        raise request.refusal("puzzle.revealed-in-group")
    if request.chat.is_group:
        if puzzle.is_revealed:
            digest = request.link(request.words("button.digest"), DigestLink(puzzle.key))
            raise RefusalError(request.words("puzzle.closed-before"), keyboard([digest]))
        puzzles = request.store.puzzles.in_set(puzzle.first)
        spoilers.guard_tasks(request, [each.task for each in puzzles], request.chat)
        is_fresh = request.event.date - puzzle.created < SECOND_THOUGHTS
        if is_fresh and not request.store.results.all_of(puzzle):
            request.store.puzzles.leave_uncounted(puzzle.first)
        return posts.close(request, puzzles, request.words, request.chat, request.quoted)
    spoilers.guard_squares(request, puzzle.task.board, puzzle.task.squares)  # It may be a copy of a group's.
    request.store.conversations.set_state(request.chat.id, solving.exercise_id(puzzle), "ended")
    return posts.close(request, [puzzle], request.words, request.chat, None, keyboard(solving.sequel(request, puzzle)))


def _meant(request: Request, text: str) -> Puzzle:
    """The puzzle that /reveal is about: the one that is named or replied to, or else the latest that is open.

    In a group, an open set is not taken for granted once a newer one has closed: the command may be a repeat.
    """
    puzzles, event = request.store.puzzles, request.event
    named = read_question(text, Form.STARS)
    if isinstance(event, Typed) and event.reply_to:
        choices = [puzzle] if (puzzle := replied_to(request, event)) else []
    elif named != Question(Board(), ()):
        choices = puzzles.open_in(request.chat.id)
    elif puzzle := _active_puzzle(request) or puzzles.latest_open(request.chat):
        choices = [] if request.chat.is_group and puzzles.has_newer_closed(puzzle) else [puzzle]
    else:
        has_closed = request.chat.is_group and puzzles.latest_in(request.chat.id, 1)
        advice = request.words("puzzle.reveal-again") if has_closed else ""
        raise RefusalError(lines(request.words("puzzle.none-open"), advice))
    choices = [puzzle for puzzle in choices if _is_named(puzzle.task, named)]
    if len({puzzle.first for puzzle in choices}) != 1:
        raise _which_one(request, choices or puzzles.open_in(request.chat.id))
    return choices[0]


def _which_one(request: Request, puzzles: list[Puzzle]) -> RefusalError:
    """The question of which set to reveal. It lists the newest of these puzzles' sets, each with a button."""
    store, words, rows, buttons = request.store, request.words, [], []
    zone = store.chats.choices(request.chat.id).zone_or_utc
    for number, first in enumerate(sorted({puzzle.first for puzzle in puzzles})[::-1][:MOST_TO_CHOOSE_FROM], 1):
        whole = store.puzzles.in_set(first)
        tasks = [puzzle.task for puzzle in whole]
        title = words("set.of", count=len(tasks)) if len(tasks) > 1 else reminder(words, tasks[0])
        rows.append(f"{number}) {title} <i>{words.moment(local(whole[0].created, zone))}</i>")
        buttons.append(request.button("puzzle.reveal-button", Reveal(first), number=number))
    return RefusalError(lines(words("puzzle.which-one"), *rows), keyboard(*in_rows(buttons, 3)))


def _is_named(task: Task, named: Question) -> bool:
    squares = {task.board.name(square) for square in (task.start, *task.stated)}
    return set(map(named.board.name, named.squares)) <= squares and named.board in (Board(), task.board)


def replied_to(request: Request, event: Typed) -> Puzzle | None:
    """The puzzle whose post, exercise or command is being answered."""
    with suppress(StaleButtonError):
        match read_payload(request, event.about)[1]:
            case SolveLink(key) | DigestLink(key):
                return request.store.puzzles.with_key(key)
            case OnExercise(exercise=exercise):
                return _puzzle_on(request, exercise)
    effect = request.store.conversations.effect(request.chat.id, event.reply_to)
    return _puzzle_on(request, effect.exercise if effect else None)


def _active_puzzle(request: Request) -> Puzzle | None:
    opened = request.store.conversations.exercises(request.chat.id)
    return _puzzle_on(request, opened[0].exercise) if opened and opened[0].state == "open" else None


def _puzzle_on(request: Request, exercise: ExerciseId | None) -> Puzzle | None:
    is_a_puzzle = exercise and exercise.source == solving.Puzzles.name
    return request.store.puzzles.with_id(exercise.number) if exercise and is_a_puzzle else None
