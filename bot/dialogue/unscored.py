"""Marks a route in an exercise that is over. It is judged in that exercise's position, and nothing is stored."""

from dataclasses import dataclass, replace

from bot.core.handlers import Tap
from bot.core.payloads import Payload, StaleButtonError, require
from bot.core.replies import Replies
from bot.core.request import Request
from bot.dialogue.exercises import Exercise, load
from bot.domain.questions import Question
from bot.domain.tasks import Attempt, Outcome, Task, typed_attempt
from bot.storage.conversations import ExerciseId
from bot.wording import Words, lines
from bot.wording.routes import recent_moves
from bot.wording.tasks import setback
from solver import Board, Route


@dataclass(frozen=True)
class Mark(Payload, verb="mark-in"):
    source: str
    number: int
    typed: Question


def as_typed(exercise: Exercise, squares: Route) -> Question:
    """The squares as a button carries them: on an empty board of the exercise's size."""
    return Question(Board(exercise.task.board.files, exercise.task.board.ranks), squares)


@Tap(Mark)
def press_mark(request: Request, payload: Mark) -> Replies:
    if (exercise := load(request, ExerciseId(payload.source, payload.number))) is None:
        raise StaleButtonError
    words, task, progress, squares = request.words, exercise.task, exercise.progress, payload.typed.squares
    require(progress.is_over and squares and max(squares) < task.board.area)
    made = typed_attempt(task, (task.start,) if progress.is_solved else progress.route, squares)
    scene = task.picture(made.route)
    if wrong := made.wrong_move:
        scene = replace(task.picture(wrong.before), mistake=wrong.square)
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
