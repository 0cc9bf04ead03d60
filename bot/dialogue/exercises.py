"""An exercise is a game for one person on one task: a lesson, a puzzle or a tour. It has hints and take-backs."""

from abc import abstractmethod
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

from bot.core.buttons import Button, Keyboard, in_rows, keyboard
from bot.core.handlers import Tap, find_tap, press
from bot.core.payloads import StaleButtonError, require
from bot.core.replies import Content, Replies
from bot.core.request import Request
from bot.dialogue import engine
from bot.dialogue.engine import Game, GameKind, Move, MoveResult, OnGame
from bot.dialogue.scenes import exercise_picture, hinted_picture, winning_picture
from bot.dialogue.square_keys import move_rows
from bot.domain import hints
from bot.domain.marking import is_meant_as_tour
from bot.domain.questions import Form
from bot.domain.tasks import TOO_LONG, Attempt, Outcome, Progress, Task, choices, is_move_in, typed_attempt
from bot.reading import Mistake, read_moves, read_question
from bot.reading.intents import GOING_ON, Intent, squares_among_words
from bot.reading.tokens import which_knight
from bot.storage.conversations import GameId
from bot.wording import lines
from bot.wording.routes import recent_moves
from bot.wording.tasks import goals_reached, reminder, setback
from renderer import RoutePicture
from solver import Board, Route, Square


class ExerciseSource(GameKind):
    """Loads, saves and introduces exercises. Its name prefixes `was-solved` and `was-left`."""

    def game(self, request: Request, number: int) -> "Exercise | None":
        progress = None if request.chat.is_group else self.load(request, number)
        return Exercise(request, GameId(self.name, number), self, progress) if progress else None

    @abstractmethod
    def load(self, request: Request, number: int) -> Progress | None:
        """The sender's progress in this exercise, or None if it is not theirs to play."""

    @abstractmethod
    def save(self, exercise: "Exercise") -> Replies:
        """Stores the progress, and returns what others are to be told."""

    @abstractmethod
    def heading(self, exercise: "Exercise", *, is_fresh: bool) -> str:
        """The words above the moves. Only before the first move is there room for the rules."""

    @abstractmethod
    def finale(self, exercise: "Exercise") -> tuple[str, Keyboard]:
        """The words and buttons once it is solved."""

    def reminder(self, exercise: "Exercise") -> str:
        """One line that says which exercise it is, for a message without its picture."""
        return reminder(exercise.request.words, exercise.task)

    def following(self, exercise: "Exercise") -> GameId | None:
        """The exercise that typed moves may be meant for, once this one is solved."""
        return None

    def unopened(self, request: Request) -> list["Exercise"]:
        """The exercises that were set for the sender, and that they may still answer but have not opened."""
        return []

    def open(self, exercise: "Exercise") -> Replies:
        """Opens an exercise if it is one of `unopened`, and returns what the sender and others are to be told."""
        return []

    def hint_warning(self, exercise: "Exercise", kind: str) -> str:
        """What the person must agree to before they get this hint, if anything."""
        return ""

    def extras(self, exercise: "Exercise") -> list[Button]:
        """The feature's own buttons, which stand beside Leave."""
        return []


@dataclass(frozen=True)
class Exercise(Game):
    source: ExerciseSource
    progress: Progress

    @property
    def task(self) -> Task:
        return self.progress.task

    @property
    def board(self) -> Board:
        return self.task.board

    @property
    def route(self) -> Route:
        return self.progress.route

    @property
    def moves(self) -> list[Square]:
        return choices(self.progress)

    @property
    def is_over(self) -> bool:
        return self.progress.is_over

    def squares_in(self, text: str) -> Route:
        squares = _read(text, self.board, self.task.covers_board)
        if self.task.is_one_move and len(squares) == 1 and (which := which_knight(text)):
            starts = [at for at in self.task.starts if which in self.board.name(at)]
            able = [at for at in starts if squares[0] in self.board.jumps(at)]
            return ((able or starts)[0], *squares) if starts else ()
        return squares

    def is_move(self, squares: Route) -> bool:
        return is_move_in(self.progress, squares)

    def play(self, before: Route, squares: Route, *, is_counted: bool = False) -> MoveResult:
        """A finished or wrong route counts as one attempt, unless it repeats the last slip."""
        words, task, made = self.request.words, self.task, typed_attempt(self.task, before, squares)
        progress, wrong = self.progress.after(made), made.wrong_move
        is_repeat = wrong and (made.route, wrong.square) == (self.route, self.progress.mistake)
        if made.outcome is not Outcome.UNDER_WAY and not (is_counted or is_repeat):
            fault = () if progress.is_solved else (wrong.fault if wrong else TOO_LONG,)
            progress = replace(progress, attempts=progress.attempts + 1, faults=progress.faults + fault)
        after, praise = replace(self, progress=progress), goals_reached(words, task, self.route, progress.route)
        if made.outcome in (Outcome.SOLVED, Outcome.UNDER_WAY):
            return MoveResult(after, made.outcome, praise)
        return MoveResult(
            after, made.outcome, lines(setback(words, task, made), praise), _setback_picture(progress, made)
        )

    def following(self) -> Game | None:
        following = self.source.following(self) if self.progress.is_solved else None
        return load(self.request, following) if following else None

    def save(self) -> Replies:
        return self.source.save(self)

    def show(self, note: str = "") -> Replies:
        return self.request.send(_view(_unless_closed(self), footnote=note))

    def show_turn(self, turn: MoveResult) -> Replies:
        return self.request.redraw(_view(self, turn.note, turn.scene))

    def decline(self) -> Replies:
        return self.request.redraw(_view(_unless_closed(self)))

    def ask_for_moves(self, mistake: str) -> Replies:
        if self.task.is_one_move:
            return self.request.say(self.request.words("puzzle.type-one-move"))
        return self.request.say(lines(mistake, self.request.words("puzzle.type-moves")))

    def answer(self, intent: Intent) -> Replies | None:
        """Presses the button that the person would have tapped. Once it is over, going on presses the first."""
        request = self.request
        if intent is Intent.CONTINUE and not self.is_over:
            engine.bring_to_front(self)
            return request.send(_view(self, with_rules=True))
        rows = self.source.finale(self)[1] if self.is_over else _buttons(self)
        goes_on = self.is_over and (intent in GOING_ON or (intent is Intent.ANOTHER and self.task.level))
        for data in (button.data for row in rows for button in row if button.data):
            if goes_on or ((tap := find_tap(request.features, data)) and intent in tap.intents):
                return press(request, data)
        if intent in (Intent.GIVE_UP, Intent.ANSWER) and not self.is_over:
            return engine.begin(request, self.id, request.words("chatter.try-a-hint"))
        return None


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


def load(request: Request, game: GameId) -> Exercise | None:
    """The sender's exercise, or None if there is none such. Exercises are played only in private."""
    found = engine.load(request, game)
    return found if isinstance(found, Exercise) else None


def unopened(request: Request) -> list[Exercise]:
    """The exercises of every source that wait for the sender to open them. There are none in a group."""
    sources = [] if request.chat.is_group else request.features.all(ExerciseSource)  # type: ignore[type-abstract]
    return [exercise for source in sources for exercise in source.unopened(request)]


def type_take_back(exercise: Exercise, count: int) -> Replies:
    """Takes back so many moves, or all if there are fewer."""
    so_far = len(exercise.route)
    return _undo(exercise, so_far, so_far - count) if so_far > 1 else exercise.show()


def _save(exercise: Exercise, progress: Progress) -> Exercise:
    """Stores a change that is no move, and so is no news to anybody else."""
    after = replace(exercise, progress=progress)
    engine.save(after)
    return after


def again(exercise: Exercise) -> Exercise:
    """Begins a solved lesson afresh, from its start and with no hint taken."""
    return _save(exercise, Progress(exercise.task, (exercise.task.start,)))


def _existing(request: Request, game: GameId) -> Exercise:
    if (exercise := load(request, game)) is None:
        raise StaleButtonError
    return _unless_closed(exercise)


def _unless_closed(exercise: Exercise) -> Exercise:
    """Raises RefusalError if the exercise closed before it was solved. A solved one can be looked back at."""
    if exercise.progress.is_closed and not exercise.progress.is_solved:
        raise exercise.request.refusal("set.withdrawn" if exercise.progress.is_withdrawn else "puzzle.is-over")
    return exercise


class Undo(OnGame, verb="undo"):
    so_far: int
    keep: int | None
    """How many squares of the route to keep. None is all but the last."""


@Tap(Undo, redraws=True, intents=(Intent.UNDO,))
def _press_undo(request: Request, payload: Undo) -> Replies:
    return _undo(_existing(request, payload.game), payload.so_far, payload.keep)


def _undo(exercise: Exercise, so_far: int, keep: int | None) -> Replies:
    """A refused move was never made, so after one it says which good move it has taken back."""
    request, after, name = exercise.request, _take_back(exercise, so_far, keep), exercise.board.name
    if exercise.progress.mistake is None or len(after.route) != len(exercise.route) - 1:
        return request.redraw(_view(after))
    note = request.words("play.took-back", origin=name(after.route[-1]), square=name(exercise.route[-1]))
    return request.redraw(_view(after, note))


class TakeBack(OnGame, verb="takeback"):
    """Takes back the moves that a hint advised, and shows that hint again from there."""

    so_far: int
    keep: int
    hint: str


@Tap(TakeBack, redraws=True)
def _press_take_back(request: Request, payload: TakeBack) -> Replies:
    exercise = _take_back(_existing(request, payload.game), payload.so_far, payload.keep)
    require(payload.hint in exercise.task.hint_names)
    return request.redraw(
        _hinted(exercise, payload.hint) if len(exercise.progress.route) == payload.keep else _view(exercise)
    )


def _take_back(exercise: Exercise, so_far: int, keep: int | None) -> Exercise:
    """Cuts the route to `keep` squares, unless the button is from another position."""
    progress, keep = exercise.progress, max(so_far - 1 if keep is None else keep, 1)
    if so_far != len(progress.route) or progress.is_solved:
        return exercise
    progress = progress.with_route(progress.route[:keep])
    if keep == so_far - 1:  # That was Undo itself, and the next Undo goes further back.
        progress = replace(progress, former_route=())
    return _save(exercise, progress)


class Restore(OnGame, verb="restore"):
    """Undo, when the last thing done was to take moves back."""

    so_far: int


@Tap(Restore, redraws=True, intents=(Intent.UNDO,))
def _press_restore(request: Request, payload: Restore) -> Replies:
    exercise = _existing(request, payload.game)
    progress = exercise.progress
    if progress.former_route and payload.so_far == len(progress.route) and not progress.is_solved:
        exercise = _save(exercise, replace(progress, route=progress.former_route, mistake=None, former_route=()))
    return request.redraw(_view(exercise))


class Restart(OnGame, verb="restart"):
    pass


@Tap(Restart, redraws=True, intents=(Intent.RESTART,))
def _press_restart(request: Request, payload: Restart) -> Replies:
    """Goes back to the start. Hints stay taken, and only a lesson can be played again once it is solved."""
    exercise = _existing(request, payload.game)
    if not exercise.progress.is_solved:
        exercise = _save(exercise, exercise.progress.with_route((exercise.task.start,)))
    elif exercise.task.is_lesson:
        exercise = again(exercise)
    return request.redraw(_view(exercise))


class Hint(OnGame, verb="hint"):
    kind: str


class HintAnyway(OnGame, verb="hint-anyway"):
    """Takes a hint after its warning."""

    kind: str


@Tap(Hint, redraws=True, intents=(Intent.HINT,))
@Tap[Any](HintAnyway, redraws=True)
def _press_hint(request: Request, payload: Hint | HintAnyway) -> Replies:
    exercise = _existing(request, payload.game)
    if not (name := hints.asked_for(exercise.progress, payload.kind)):
        raise StaleButtonError
    return request.redraw(_hinted(exercise, name, is_warned=isinstance(payload, HintAnyway)))


def _hinted(exercise: Exercise, kind: str, *, is_warned: bool = False) -> Content:
    """Records a hint and shows it. Where arrows show the way already it is free, and is not recorded.

    A hint that has a warning is taken only by the button under that warning, so no run of taps on Hint takes it.
    """
    request, progress, task = exercise.request, exercise.progress, exercise.task
    if progress.is_solved:
        return _view(exercise)
    if not is_warned and (warning := exercise.source.hint_warning(exercise, kind)):
        view, agree = _view(exercise, warning), request.button("contest.agree", HintAnyway(*exercise.id, kind))
        return replace(view, keyboard=((agree,), *view.keyboard))
    taken = progress.hints if task.is_guided else tuple(dict.fromkeys((*progress.hints, kind)))
    exercise = _save(exercise, replace(progress, hints=taken))
    route = progress.route
    hint = request.compute(task.hint_seconds(route), hints.hint, task, kind, route)
    note, scene, back = request.words.phrase(hint.phrase), hinted_picture(exercise.progress, hint), hint.take_back
    return _view(exercise, note, scene, TakeBack(*exercise.id, len(route), len(route) - back, kind) if back else None)


class Leave(OnGame, verb="leave"):
    pass


@Tap(Leave, intents=(Intent.LEAVE,))
def _press_leave(request: Request, payload: Leave) -> Replies:
    require(request.features.find(ExerciseSource, payload.source))  # type: ignore[type-abstract]
    request.store.conversations.set_state(request.sender.id, payload.game, "left")
    return request.say(request.words("puzzle.left"), keyboard([engine.resume_button(request, payload.game)]))


def _setback_picture(progress: Progress, made: Attempt) -> RoutePicture:
    if made.scene:
        return made.scene
    scene = exercise_picture(progress)
    if not made.wrong_move:
        return replace(progress.task.picture(made.route), hides_attacks=scene.hides_attacks, choices=scene.choices)
    return scene if made.route == made.wrong_move.before else replace(scene, mistake=None)


def _view(
    exercise: Exercise,
    note: str = "",
    scene: RoutePicture | None = None,
    take_back: TakeBack | None = None,
    footnote: str = "",
    *,
    with_rules: bool = False,
) -> Content:
    """The exercise's message: its picture and the moves so far, under a hint or a verdict if there is one."""
    request, task, route = exercise.request, exercise.task, exercise.progress.route
    if exercise.progress.is_solved:
        return request.content(*exercise.source.finale(exercise), winning_picture(exercise.progress))
    # Once the pupil is under way the rules are left out, so that a phone shows the board and the buttons together.
    words, is_fresh = request.words, len(route) == 1 and not note
    if not choices(exercise.progress):
        prompt = words("play.stuck")
    elif task.is_lesson or (is_fresh and task.hides_attacks):  # A harder puzzle needs the line to list its pieces.
        prompt = ""
    elif task.is_one_move:
        prompt = words("puzzle.one-move")
    else:
        prompt = words("puzzle.how-to-move" if is_fresh else "puzzle.your-move", square=task.board.name(route[-1]))
    so_far = recent_moves(task.board, route) if len(route) > 1 else ""
    count = 0 if take_back else exercise.progress.taken_back
    taken_back = words("play.taken-back", moves=words.moves(count)) if count else ""
    heading = exercise.source.heading(exercise, is_fresh=is_fresh or with_rules)
    text = lines(note, taken_back, heading, so_far, footnote or prompt)
    return request.content(text, _buttons(exercise, take_back), scene or exercise_picture(exercise.progress))


def _buttons(exercise: Exercise, take_back: TakeBack | None = None) -> Keyboard:
    """The moves, Undo and Hint, and the rest. The rows never change, so a quick tap never lands on another."""
    request, progress, so_far = exercise.request, exercise.progress, len(exercise.progress.route)
    guided = hints.advice(progress.task, progress.route).continuation[1] if exercise.task.is_guided else None
    moves = [
        request.labelled(exercise.task.board.name(square), Move(*exercise.id, so_far, square), is_main=square == guided)
        for square in choices(progress)
    ]
    undo = Restore(*exercise.id, so_far) if progress.former_route else Undo(*exercise.id, so_far, so_far - 1)
    count = so_far - take_back.keep if take_back else 1
    hint = "button.hint-for-a-star" if hints.costs_a_star(progress) else "button.hint"
    tools = [
        request.button("button.take-back" if count > 1 else "button.undo", take_back or undo, count=count),
        request.button(hint, Hint(*exercise.id, hints.next_hint(progress))),
    ]
    restart = request.button("button.restart", Restart(*exercise.id))
    others = [restart, *exercise.source.extras(exercise), request.button("button.leave", Leave(*exercise.id))]
    if exercise.task.is_one_move:  # There is nothing to undo or restart.
        tools, others = tools[1:], others[1:]
    return keyboard(*move_rows(exercise.board, moves), tools, *in_rows(others, 3))
