"""Plays an exercise: takes its moves, tapped or typed, and its hints and take-backs, and shows where it stands."""

from dataclasses import dataclass, replace
from typing import Any

from bot.core.buttons import Button, Keyboard, keyboard
from bot.core.handlers import Tap
from bot.core.payloads import StaleButtonError, require
from bot.core.replies import Content, Replies
from bot.core.request import Request
from bot.dialogue.exercises import Exercise, OnExercise, find_source, load
from bot.dialogue.scenes import exercise_picture, hinted_picture, winning_picture
from bot.domain import hints
from bot.domain.tasks import TOO_LONG, Attempt, Outcome, Progress, attempt, choices, typed_attempt
from bot.reading import Mistake, read_moves
from bot.reading.wishes import Wish
from bot.storage.conversations import Effect, ExerciseId
from bot.wording import lines
from bot.wording.problems import mistake_text
from bot.wording.routes import recent_moves
from bot.wording.tasks import goals_reached, setback
from renderer import RoutePicture
from solver import Route, Square


@dataclass(frozen=True)
class Move(OnExercise, verb="move"):
    so_far: int | None
    """How many squares the route had when the button was made. Old buttons do not say."""
    square: Square


@dataclass(frozen=True)
class Undo(OnExercise, verb="undo"):
    so_far: int
    keep: int | None
    """How many squares of the route to keep. None is all but the last."""


@dataclass(frozen=True)
class Restore(OnExercise, verb="restore"):
    """Undo, when the last thing done was to take moves back."""

    so_far: int


@dataclass(frozen=True)
class TakeBack(OnExercise, verb="takeback"):
    """Takes back the moves that a hint advised, and shows that hint again from there."""

    so_far: int
    keep: int
    hint: str


@dataclass(frozen=True)
class Hint(OnExercise, verb="hint"):
    kind: str


@dataclass(frozen=True)
class HintAnyway(OnExercise, verb="hint-anyway"):
    """Takes a hint after its warning."""

    kind: str


@dataclass(frozen=True)
class Restart(OnExercise, verb="restart"):
    pass


@dataclass(frozen=True)
class Leave(OnExercise, verb="leave"):
    pass


@dataclass(frozen=True)
class Resume(OnExercise, verb="open"):
    pass


def begin(request: Request, exercise_id: ExerciseId, footnote: str = "", *, with_rules: bool = False) -> Replies:
    """Shows an exercise in a new message, and makes it the active one unless it is over."""
    exercise = _existing(request, exercise_id)
    if not exercise.progress.is_over:
        request.store.conversations.activate(request.sender.id, exercise_id)
    return request.send(_view(exercise, footnote=footnote, with_rules=with_rules))


def type_moves(exercise: Exercise, text: str) -> Replies:
    """Plays typed moves.

    An edited message is played in place of its first version. If more was played since, it counts only if it solves.
    """
    request, progress = exercise.request, exercise.progress
    effect = request.effect()
    if effect is None or effect.exercise != exercise.id:
        effect = Effect(exercise.id, progress.route, progress.route)
    try:
        typed, advice = read_moves(text, exercise.task.board), ""
    except Mistake as mistake:
        typed, advice = (), mistake_text(request.words, mistake)
    if not typed:
        request.set_effect(effect)
        return request.say(lines(advice, request.words("puzzle.type-moves")))
    made = typed_attempt(exercise.task, effect.before, typed)
    if effect.after != progress.route and made.outcome is not Outcome.SOLVED:
        return request.send(_view(exercise, request.words("puzzle.moved-on")))
    after, news = _record(exercise, made, already_counted=effect.was_attempt)
    was_attempt = effect.was_attempt or made.outcome is not Outcome.UNDER_WAY
    effect = replace(effect, after=after.progress.route, was_attempt=was_attempt)
    request.set_effect(effect)
    return request.send(_after(after, made, progress.route)) + news


def type_take_back(exercise: Exercise, count: int) -> Replies:
    """Takes back so many moves, or all if there are fewer."""
    so_far = len(exercise.progress.route)
    return exercise.request.send(_view(_take_back(exercise, so_far, so_far - count) if so_far > 1 else exercise))


def _record(exercise: Exercise, made: Attempt, *, already_counted: bool = False) -> tuple[Exercise, Replies]:
    """Stores an attempt's result. A finished or wrong route counts as one attempt, unless it repeats the last slip."""
    progress, mistake = exercise.progress, made.wrong_move.square if made.wrong_move else None
    is_repeat = mistake is not None and (made.route, mistake) == (progress.route, progress.mistake)
    is_attempt = made.outcome is not Outcome.UNDER_WAY and not (already_counted or is_repeat)
    progress = progress.after(made)
    if is_attempt:
        fault = () if progress.is_solved else (made.wrong_move.fault if made.wrong_move else TOO_LONG,)
        progress = replace(progress, attempts=progress.attempts + 1, faults=progress.faults + fault)
    return _save(exercise, progress)


def _save(exercise: Exercise, progress: Progress) -> tuple[Exercise, Replies]:
    """Stores the progress and makes this the active exercise.

    Solving an earlier one in a single message does not change which is active.
    """
    person, conversations = exercise.request.sender.id, exercise.request.store.conversations
    previously_active = conversations.exercises(person)[:1] if progress.is_solved else []
    conversations.activate(person, exercise.id)
    if progress.is_solved:
        conversations.set_state(person, exercise.id, "ended")
    for active in previously_active:  # There is at most one. Solving another exercise must not displace it.
        if active.state == "open" and active.exercise != exercise.id:
            conversations.activate(person, active.exercise)
    after = replace(exercise, progress=progress)
    return after, exercise.source.save(after)


def again(exercise: Exercise) -> Exercise:
    """Begins a solved lesson afresh, from its start and with no hint taken."""
    return _save(exercise, Progress(exercise.task, (exercise.task.start,)))[0]


def _existing(request: Request, exercise_id: ExerciseId) -> Exercise:
    """Loads an exercise to play or to look back at. Raises RefusalError if it closed before it was solved."""
    if (exercise := load(request, exercise_id)) is None:
        raise StaleButtonError
    if exercise.progress.is_closed and not exercise.progress.is_solved:
        raise request.refusal("puzzle.is-over")
    return exercise


@Tap(Move, redraws=True)
def _press_move(request: Request, payload: Move) -> Replies:
    """Makes a move. A button from another position, such as the second half of a double tap, only redraws."""
    exercise = _existing(request, payload.exercise)
    route, square = exercise.progress.route, payload.square
    require(square < exercise.task.board.area)
    is_current = payload.so_far in (None, len(route)) and square in choices(exercise.progress)
    if exercise.progress.is_solved or not is_current:
        return request.redraw(_view(exercise))
    made = attempt(exercise.task, (*route, square))
    after, news = _record(exercise, made)
    return request.redraw(_after(after, made, route)) + news


@Tap(Undo, redraws=True, wishes=(Wish.UNDO,))
def _press_undo(request: Request, payload: Undo) -> Replies:
    return request.redraw(_view(_take_back(_existing(request, payload.exercise), payload.so_far, payload.keep)))


@Tap(TakeBack, redraws=True)
def _press_take_back(request: Request, payload: TakeBack) -> Replies:
    exercise = _take_back(_existing(request, payload.exercise), payload.so_far, payload.keep)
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
    return _save(exercise, progress)[0]


@Tap(Restore, redraws=True, wishes=(Wish.UNDO,))
def _press_restore(request: Request, payload: Restore) -> Replies:
    exercise = _existing(request, payload.exercise)
    progress = exercise.progress
    if progress.former_route and payload.so_far == len(progress.route) and not progress.is_solved:
        exercise, _ = _save(exercise, replace(progress, route=progress.former_route, mistake=None, former_route=()))
    return request.redraw(_view(exercise))


@Tap(Restart, redraws=True, wishes=(Wish.RESTART,))
def _press_restart(request: Request, payload: Restart) -> Replies:
    """Goes back to the start. Hints stay taken, and only a lesson can be played again once it is solved."""
    exercise = _existing(request, payload.exercise)
    if not exercise.progress.is_solved:
        exercise, _ = _save(exercise, exercise.progress.with_route((exercise.task.start,)))
    elif exercise.task.is_lesson:
        exercise = again(exercise)
    return request.redraw(_view(exercise))


@Tap(Hint, redraws=True, wishes=(Wish.HINT,))
@Tap[Any](HintAnyway, redraws=True)
def _press_hint(request: Request, payload: Hint | HintAnyway) -> Replies:
    exercise = _existing(request, payload.exercise)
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
    exercise, _ = _save(exercise, replace(progress, hints=taken))
    route = progress.route
    hint = request.compute(task.hint_seconds(route), hints.hint, task, kind, route)
    note, scene, back = request.words.phrase(hint.phrase), hinted_picture(exercise.progress, hint), hint.take_back
    return _view(exercise, note, scene, TakeBack(*exercise.id, len(route), len(route) - back, kind) if back else None)


@Tap(Leave, wishes=(Wish.LEAVE,))
def _press_leave(request: Request, payload: Leave) -> Replies:
    require(find_source(request, payload.source))
    request.store.conversations.set_state(request.sender.id, payload.exercise, "left")
    return request.say(request.words("puzzle.left"), keyboard([resume_button(request, payload.exercise)]))


def resume_button(request: Request, exercise_id: ExerciseId) -> Button:
    return request.button("button.resume", Resume(*exercise_id))


def _after(exercise: Exercise, made: Attempt, before: Route) -> Content:
    """The message that follows an attempt, with what went wrong, and the goals reached since the route `before`."""
    words, task = exercise.request.words, exercise.task
    praise = goals_reached(words, task, before, exercise.progress.route)
    if made.outcome in (Outcome.SOLVED, Outcome.UNDER_WAY):
        return _view(exercise, praise)
    scene = exercise_picture(exercise.progress)
    if not made.wrong_move:
        scene = replace(exercise.task.picture(made.route), hides_attacks=scene.hides_attacks, choices=scene.choices)
    elif made.route != made.wrong_move.before:
        scene = replace(scene, mistake=None)
    return _view(exercise, lines(setback(words, task, made), praise), scene)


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
    else:
        prompt = words("puzzle.how-to-move" if is_fresh else "puzzle.your-move", square=task.board.name(route[-1]))
    so_far = recent_moves(task.board, route) if len(route) > 1 else ""
    count = 0 if take_back else exercise.progress.taken_back
    taken_back = words("play.taken-back", moves=words.moves(count)) if count else ""
    heading = exercise.source.heading(exercise, is_fresh=is_fresh or with_rules)
    text = lines(note, taken_back, heading, so_far, footnote or prompt)
    return request.content(text, buttons(exercise, take_back), scene or exercise_picture(exercise.progress))


def buttons(exercise: Exercise, take_back: TakeBack | None = None) -> Keyboard:
    """The moves, the tools and Leave. The rows are always the same, so that a quick tap never lands on another."""
    request, progress, so_far = exercise.request, exercise.progress, len(exercise.progress.route)
    guided = hints.advice(progress.task, progress.route).way_on[1] if exercise.task.is_guided else None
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
        request.button("button.restart", Restart(*exercise.id)),
    ]
    return keyboard(
        moves, tools, [*exercise.source.extras(exercise), request.button("button.leave", Leave(*exercise.id))]
    )


@Tap(Resume)
def _press_resume(request: Request, payload: Resume) -> Replies:
    return begin(request, payload.exercise)
