"""Takes typed text as moves: finds the exercise that a whole route fits, and plays it or says that it has ended.

`conversation` decides which text comes here.
"""

from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache

from bot.core.buttons import in_rows, keyboard
from bot.core.handlers import Tap
from bot.core.payloads import Payload, StaleButtonError, require
from bot.core.replies import Edit, Replies
from bot.core.request import Request
from bot.dialogue import asking, exercises, playing, unscored
from bot.dialogue.commands import implied_command
from bot.dialogue.exercises import Exercise
from bot.domain.marking import is_meant_as_tour
from bot.domain.questions import Form, Question
from bot.domain.tasks import Outcome, is_move_in, is_whole_route, typed_attempt
from bot.reading import (
    Mistake,
    guess_form,
    read_moves,
    read_question,
)
from bot.reading.wishes import squares_among_words
from bot.storage.conversations import ExerciseId
from bot.wording import lines
from solver import Board, Route

MOST_TO_CHOOSE_FROM = 6


@dataclass(frozen=True)
class PlayRoute(Payload, verb="play-in"):
    """Plays typed squares in this exercise."""

    source: str
    number: int
    typed: Question


def squares_in(exercise: Exercise, text: str) -> Route:
    """The squares in the text, as moves of this exercise. Empty if the text asks about another board or task."""
    return _read(text, exercise.task.board, exercise.task.covers_board)


@lru_cache(maxsize=64)
def _read(text: str, board: Board, is_tour: bool) -> Route:
    with suppress(Mistake):
        return read_moves(text, board)
    with suppress(Mistake):
        question = read_question(text, Form.ROUTE)
        is_a_route = question.squares and question.board == board and (is_tour or not is_meant_as_tour(question))
        return question.squares if is_a_route else ()
    with suppress(Mistake):
        return read_moves(squares_among_words(text), board)
    return ()


def is_move(exercise: Exercise, text: str) -> bool:
    """Whether the text has squares, and they belong to this exercise."""
    squares = squares_in(exercise, text)
    return bool(squares) and is_move_in(exercise.progress, squares)


def is_meant_for(exercise: Exercise, text: str) -> bool:
    """Whether the text has squares on this exercise's board, and is not a new /path question."""
    squares = squares_in(exercise, text)
    return is_move_in(exercise.progress, squares) if len(squares) == 2 else bool(squares)


def play(exercise: Exercise, text: str) -> Replies:
    """Plays the text as moves. A whole route begins a solved lesson again; anything else that is over says so."""
    squares = squares_in(exercise, text)
    if exercise.progress.is_solved and exercise.task.is_lesson and squares and is_whole_route(exercise.task, squares):
        exercise = playing.again(exercise)
    if exercise.progress.is_over:
        return say_ended(exercise, text)
    return playing.type_moves(exercise, " ".join(map(exercise.task.board.name, squares)) or text)


def play_whole_route(active: Exercise | None, candidates: list[Exercise], text: str) -> Replies | None:
    """Plays the text in the first of these that exists, and asks which if there are two of a kind.

    1. The active exercise, if the text is a whole route there, or finishes it.
    2. An unfinished puzzle or game that it solves.
    3. The active exercise, if its moves are legal there.
    4. An unfinished exercise in which it is a whole route.
    5. The latest finished one in which it is.
    """
    if not (fitting := [exercise for exercise in candidates if _fits(exercise, text)]):
        return None
    unfinished = [exercise for exercise in fitting if not exercise.progress.is_over]
    solved = [each for each in unfinished if not each.task.is_lesson and _outcome(each, text) is Outcome.SOLVED]
    if active and not active.progress.is_over:
        outcome = _outcome(active, text)
        if active in fitting or outcome is Outcome.SOLVED or (outcome is Outcome.UNDER_WAY and not solved):
            return play(active, text)
    meant = solved or unfinished or fitting[:1]
    return _open_and_play(meant[0], text) if len(meant) == 1 else _ask_which(meant[:MOST_TO_CHOOSE_FROM], text)


def _fits(exercise: Exercise, text: str) -> bool:
    """Whether the text leads from the exercise's start to its goal. One square would do that in too many lessons."""
    typed = squares_in(exercise, text)
    return len(typed) > exercise.task.is_lesson and is_whole_route(exercise.task, typed)


def _outcome(exercise: Exercise, text: str) -> Outcome | None:
    typed = squares_in(exercise, text)
    return typed_attempt(exercise.task, exercise.progress.route, typed).outcome if typed else None


def _open_and_play(exercise: Exercise, text: str) -> Replies:
    """Edits that the opening causes go first, or they would undo those of the play. Its notice goes last."""
    opening = exercise.source.open(exercise)
    edits = [reply for reply in opening if isinstance(reply, Edit)]
    return [*edits, *play(exercise, text), *(reply for reply in opening if reply not in edits)]


def _ask_which(choices: list[Exercise], text: str) -> Replies:
    """Lists the exercises by number, each with a button that plays the text there."""
    request, rows, buttons = choices[0].request, [], []
    for number, exercise in enumerate(choices, 1):
        rows.append(f"{number}) {exercise.source.reminder(exercise)}")
        typed = unscored.as_typed(exercise, squares_in(exercise, text))
        buttons.append(request.labelled(str(number), PlayRoute(*exercise.id, typed)))
    return request.say(lines(request.words("chatter.which-board"), *rows), keyboard(*in_rows(buttons, 3)))


@Tap(PlayRoute)
def _press_play_route(request: Request, payload: PlayRoute) -> Replies:
    wanted = ExerciseId(payload.source, payload.number)
    unopened = (exercise for exercise in exercises.unopened(request) if exercise.id == wanted)
    if (exercise := exercises.load(request, wanted) or next(unopened, None)) is None:
        raise StaleButtonError
    require(payload.typed.squares)
    return _open_and_play(exercise, " ".join(map(payload.typed.board.name, payload.typed.squares)))


def say_ended(exercise: Exercise, text: str) -> Replies:
    """Says that the exercise is solved, closed or left, with a button for the text.

    A route is marked, or played, in the exercise's own position. Anything else is asked as a question.
    """
    request, progress = exercise.request, exercise.progress
    state = "solved" if progress.is_solved else "closed" if progress.is_closed else "left"
    if progress.is_over:
        request.store.conversations.set_state(request.sender.id, exercise.id, "ended")
    word = request.words(f"{exercise.source.name}.was-{state}")
    back = [] if progress.is_over else [playing.resume_button(request, exercise.id)]
    replies = request.say(lines(word, exercise.source.reminder(exercise)), keyboard(back))
    form, squares = guess_form(text), squares_in(exercise, text)
    if squares and (form is Form.ROUTE or is_whole_route(exercise.task, squares)):
        payload = unscored.Mark if progress.is_over else PlayRoute
        label = request.words("unscored.button" if progress.is_over else "chatter.make-moves")
        return asking.with_button(request, replies, label, payload(*exercise.id, unscored.as_typed(exercise, squares)))
    if form:
        with suppress(Mistake):
            command = implied_command(request.features, form)
            ask = asking.Ask(command.name, command.read(text))
            return asking.with_button(request, replies, request.words(f"button.ask-{command.name}"), ask)
    return replies
