"""Hands typed squares to a game. For a whole route it finds the exercise, and marks it unscored if that is over."""

from contextlib import suppress
from dataclasses import replace

from bot.core.buttons import in_rows, keyboard
from bot.core.handlers import Tap
from bot.core.payloads import Payload, StaleButtonError, require
from bot.core.replies import Edit, Replies
from bot.core.request import Request
from bot.dialogue import asking, engine, exercises
from bot.dialogue.commands import implied_command
from bot.dialogue.engine import Game
from bot.dialogue.exercises import Exercise
from bot.domain.questions import Form, Question
from bot.domain.tasks import Attempt, Outcome, Task, is_whole_route, typed_attempt
from bot.reading import (
    Mistake,
    guess_form,
)
from bot.storage.conversations import GameId
from bot.wording import Words, lines
from bot.wording.routes import recent_moves
from bot.wording.tasks import setback
from solver import Board, Route

MOST_TO_CHOOSE_FROM = 6


def play(game: Game, text: str) -> Replies:
    """Plays the text as moves. A whole route begins a solved lesson again; any other exercise that is over says so."""
    if isinstance(game, Exercise) and game.is_over:
        squares = game.squares_in(text)
        if not (game.task.is_lesson and squares and is_whole_route(game.task, squares)):
            return say_ended(game, text)
        game = exercises.again(game)
    return engine.type_moves(game, text)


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
    unfinished = [exercise for exercise in fitting if not exercise.is_over]
    solved = [each for each in unfinished if not each.task.is_lesson and _outcome(each, text) is Outcome.SOLVED]
    if active and not active.is_over:
        outcome = _outcome(active, text)
        if active in fitting or outcome is Outcome.SOLVED or (outcome is Outcome.UNDER_WAY and not solved):
            return play(active, text)
    meant = solved or unfinished or fitting[:1]
    return _open_and_play(meant[0], text) if len(meant) == 1 else _ask_which(meant[:MOST_TO_CHOOSE_FROM], text)


def _fits(exercise: Exercise, text: str) -> bool:
    """Whether the text leads from the exercise's start to its goal. One square would do that in too many tasks."""
    typed, task = exercise.squares_in(text), exercise.task
    return len(typed) > (task.is_lesson or task.is_one_move) and is_whole_route(task, typed)


def _outcome(exercise: Exercise, text: str) -> Outcome | None:
    typed = exercise.squares_in(text)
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
        typed = _as_typed(exercise, exercise.squares_in(text))
        buttons.append(request.labelled(str(number), PlayRoute(*exercise.id, typed)))
    return request.say(lines(request.words("chatter.which-board"), *rows), keyboard(*in_rows(buttons, 3)))


class PlayRoute(Payload, verb="play-in"):
    """Plays typed squares in this exercise."""

    source: str
    number: int
    typed: Question


@Tap(PlayRoute)
def _press_play_route(request: Request, payload: PlayRoute) -> Replies:
    wanted = GameId(payload.source, payload.number)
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
    word = request.words("set.withdrawn" if progress.is_withdrawn else f"{exercise.source.name}.was-{state}")
    back = [] if progress.is_over else [engine.resume_button(request, exercise.id)]
    replies = request.say(lines(word, exercise.source.reminder(exercise)), keyboard(back))
    form, squares = guess_form(text), exercise.squares_in(text)
    if squares and (form is Form.ROUTE or is_whole_route(exercise.task, squares)):
        payload = Mark if progress.is_over else PlayRoute
        label = request.words("unscored.button" if progress.is_over else "chatter.make-moves")
        return asking.with_button(request, replies, label, payload(*exercise.id, _as_typed(exercise, squares)))
    if form:
        with suppress(Mistake):
            command = implied_command(request.features, form)
            ask = asking.Ask(command.name, command.read(text))
            return asking.with_button(request, replies, request.words(f"button.ask-{command.name}"), ask)
    return replies


def _as_typed(exercise: Exercise, squares: Route) -> Question:
    """The squares as a button carries them: on an empty board of the exercise's size."""
    return Question(Board(exercise.task.board.files, exercise.task.board.ranks), squares)


class Mark(Payload, verb="mark-in"):
    source: str
    number: int
    typed: Question


@Tap(Mark)
def _press_mark(request: Request, payload: Mark) -> Replies:
    if (exercise := exercises.load(request, GameId(payload.source, payload.number))) is None:
        raise StaleButtonError
    words, task, progress, squares = request.words, exercise.task, exercise.progress, payload.typed.squares
    require(progress.is_over and squares and max(squares) < task.board.area)
    made = typed_attempt(task, (task.start,) if progress.is_solved else progress.route, squares)
    scene = task.picture(made.route)
    if wrong := made.wrong_move:
        scene = made.scene or replace(task.picture(wrong.before), mistake=wrong.square)
    moves = recent_moves(task.board, made.route) if len(made.route) > 1 else ""
    text = lines(_verdict(words, task, made), exercise.source.reminder(exercise), moves, words("unscored.note"))
    return request.say(text, scene=scene)


def _verdict(words: Words, task: Task, made: Attempt) -> str:
    moves = words.moves(len(made.route) - 1)
    match made.outcome:
        case Outcome.SOLVED:
            return words("unscored.right", moves=moves)
        case Outcome.UNDER_WAY:
            return words("unscored.unfinished")
        case Outcome.TOO_LONG:
            return words("check.longer", moves=moves, fewest=words.moves(task.optimum))
    return setback(words, task, made)
