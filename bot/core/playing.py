"""A board on which a person makes moves, by tapping or by typing. Puzzles and games are all played here."""

from contextlib import suppress
from dataclasses import dataclass, replace

from bot.core.buttons import Button, Keyboard, Press, StaleButtonError, in_rows, keyboard, pack
from bot.core.feature import BoardKind, Feature, Tap
from bot.core.replies import Content, Replies
from bot.core.request import Request
from bot.domain.tasks import Aim, Attempt, Outcome, Progress, Task, attempt, typed_attempt
from bot.reading import Mistake, read_moves
from bot.storage.conversations import BoardId, Memo
from bot.wording import lines
from bot.wording.problems import mistake_text
from bot.wording.routes import recent_moves
from bot.wording.tasks import HINTS, hints, reminder, tour_hint_text, verdict
from renderer import RoutePicture
from solver import Route, Square, Undecided
from solver.hints import Hint, onward_counts, tour_hint

HINT_SECONDS = 0.1


@dataclass(frozen=True)
class Play:
    """One person at one board."""

    request: Request
    kind: BoardKind
    board: BoardId
    progress: Progress

    @property
    def task(self) -> Task:
        return self.progress.task

    def data(self, verb: str, *fields: int) -> str:
        return pack(verb, *self.board, *fields)


def load(request: Request, board: BoardId) -> Play | None:
    kind = None if request.chat.is_group else request.features.boards.get(board.kind)
    progress = kind and kind.load(request, board.id)
    return Play(request, kind, board, progress) if kind and progress else None


def begin(request: Request, board: BoardId) -> Replies:
    play = _existing(request, board)
    if not play.progress.is_over:
        request.store.conversations.bring_to_front(request.sender.id, board)
    return request.send(_view(play))


def picture(task: Task, route: Route, *, step: int | None = None, mistake: Square | None = None) -> RoutePicture:
    shown = RoutePicture(task.board, route, tour=task.aim is Aim.TOUR, step=step, mistake=mistake)
    if task.aim is Aim.STARS:
        return replace(shown, stars=frozenset(task.goals))
    return replace(shown, goal=task.goals[0]) if task.goals else shown


def type_moves(play: Play, text: str) -> Replies:
    """An edit is played from where its message began, in place of it. If more was played since, it only may solve."""
    request, progress = play.request, play.progress
    conversations, message = request.store.conversations, (request.chat.id, request.event.message_id)
    memo = conversations.memo(*message)
    if memo is None or memo.board != play.board:
        memo = Memo(play.board, progress.route, progress.route)
    try:
        typed, advice = read_moves(text, play.task.board), ""
    except Mistake as mistake:
        typed, advice = (), mistake_text(request.words, mistake)
    if not typed:
        conversations.set_memo(*message, request.sender.id, memo)
        return request.say(lines(advice, request.words("puzzle.type-moves")))
    made = typed_attempt(play.task, memo.before, typed)
    if memo.after != progress.route and made.outcome is not Outcome.SOLVED:
        return request.send(_view(play, request.words("puzzle.moved-on")))
    after, news = _record(play, made, is_counted=memo.was_attempt)
    was_attempt = memo.was_attempt or made.outcome is not Outcome.UNDER_WAY
    memo = replace(memo, after=after.progress.route, was_attempt=was_attempt)
    conversations.set_memo(*message, request.sender.id, memo)
    return request.send(_view(after, made=made)) + news


def _record(play: Play, made: Attempt, *, is_counted: bool = False) -> tuple[Play, Replies]:
    """A route that is finished or wrong is one attempt. The same wrong move, made again at once, is the same one."""
    progress, mistake = play.progress, made.wrong_move.square if made.wrong_move else None
    is_repeat = mistake is not None and (made.route, mistake) == (progress.route, progress.mistake)
    is_attempt = made.outcome is not Outcome.UNDER_WAY and not (is_counted or is_repeat)
    route = made.route[:1] if made.outcome is Outcome.TOO_LONG else made.route
    is_solved = made.outcome is Outcome.SOLVED
    return _save(
        play,
        replace(progress, route=route, attempts=progress.attempts + is_attempt, mistake=mistake, is_solved=is_solved),
    )


def _save(play: Play, progress: Progress) -> tuple[Play, Replies]:
    request, conversations = play.request, play.request.store.conversations
    conversations.bring_to_front(request.sender.id, play.board)
    if progress.is_solved:
        conversations.set_state(request.sender.id, play.board, "ended")
    return replace(play, progress=progress), play.kind.save(request, play.board.id, progress)


def _existing(request: Request, board: BoardId) -> Play:
    """The board to play on or to look back at. Raises RefusalError if it closed before it was solved."""
    if (play := load(request, board)) is None:
        raise StaleButtonError
    if play.progress.is_closed and not play.progress.is_solved:
        raise request.refusal("puzzle.is-over")
    return play


def board_of(press: Press) -> BoardId:
    return BoardId(press.text(0), press.number(1))


def _press_move(request: Request, press: Press) -> Replies:
    """A button from another position, such as the second half of a double tap, only redraws."""
    play = _existing(request, board_of(press))
    route, square = play.progress.route, press.number(3, below=play.task.board.area)
    is_current = press.text(2) in ("", str(len(route))) and square in _choices(play.task, route)
    if play.progress.is_solved or not is_current:
        return request.redraw(_view(play))
    made = attempt(play.task, (*route, square))
    after, news = _record(play, made)
    return request.redraw(_view(after, made=made)) + news


def _press_undo(request: Request, press: Press) -> Replies:
    play = _existing(request, board_of(press))
    progress = play.progress
    keep = press.number(3) if press.text(3) else len(progress.route) - 1
    if press.number(2) == len(progress.route) and not progress.is_solved:
        play, _ = _save(play, replace(progress, route=progress.route[: max(keep, 1)], mistake=None))
    return request.redraw(_view(play))


def _press_hint(request: Request, press: Press) -> Replies:
    play = _existing(request, board_of(press))
    progress, hint = play.progress, None
    if progress.is_solved:
        return request.redraw(_view(play))
    if play.task.aim is Aim.TOUR:
        with suppress(Undecided):
            hint = request.compute(HINT_SECONDS, tour_hint, play.task.board, progress.route)
        play, _ = _save(play, progress)
        return request.redraw(_view(play, tour_hint_text(request.words, play.task.board, hint), hint=hint))
    taken = max(progress.hints, min(press.number(2), progress.hints + 1, len(HINTS)))
    play, _ = _save(play, replace(progress, hints=taken))
    return request.redraw(_view(play, hints(request.words, play.progress)))


def _press_leave(request: Request, press: Press) -> Replies:
    if press.text(0) not in request.features.boards:
        raise StaleButtonError
    request.store.conversations.set_state(request.sender.id, board_of(press), "left")
    return request.say(request.words("puzzle.left"), keyboard([resume_button(request, board_of(press))]))


def resume_button(request: Request, board: BoardId) -> Button:
    return request.button("button.resume", pack("open", *board))


def _choices(task: Task, route: Route) -> list[Square]:
    """In a puzzle every jump is offered, the unsafe ones too: seeing the danger is the point."""
    squares = dict(onward_counts(task.board, route)) if task.aim is Aim.TOUR else task.board.jumps(route[-1])
    return sorted(squares, key=task.board.coordinates)


def _view(play: Play, note: str = "", *, made: Attempt | None = None, hint: Hint | None = None) -> Content:
    """The board with the moves so far, and a note or the verdict on the last of them."""
    request, task, route = play.request, play.task, play.progress.route
    words, subject = request.words, (request, play.board.id, play.progress)
    if play.progress.is_solved:
        text = lines(verdict(words, task, Attempt(Outcome.SOLVED, route)), reminder(words, task))
        return request.content(text, keyboard(play.kind.sequel(*subject)), picture(task, route))
    scene = picture(task, route, step=len(route) - 1)
    if made and made.outcome is not Outcome.UNDER_WAY:
        note, scene = verdict(words, task, made), picture(task, made.route, mistake=play.progress.mistake)
    if hint:
        scene = replace(scene, counts=onward_counts(task.board, route))
    if task.aim is Aim.TOUR:
        prompt = words("play.your-move" if _choices(task, route) else "play.stuck")
    else:
        prompt = words("puzzle.your-move", square=task.board.name(route[-1]))
    so_far = recent_moves(task.board, route) if len(route) > 1 or task.aim is Aim.TOUR else ""
    # Once the pupil is under way the rules are left out, so that a phone shows the board and the buttons together.
    is_fresh = len(route) == 1 and not note
    if is_fresh and task.aim is not Aim.TOUR:
        prompt = words("puzzle.how-to-move")
    heading = play.kind.statement(*subject) if is_fresh else reminder(words, task, route)
    return request.content(lines(note, heading, so_far, prompt), _buttons(play, hint), scene)


def _buttons(play: Play, hint: Hint | None) -> Keyboard:
    """The tools are always the same and in the same places, so that a quick tap never lands on another."""
    request, board, route = play.request, play.task.board, play.progress.route
    counts = {square: f" · {count}" for square, count in onward_counts(board, route)} if hint else {}
    moves = [
        Button(board.name(square) + counts.get(square, ""), play.data("move", len(route), square))
        for square in _choices(play.task, route)
    ]
    back = max(hint.take_back, 1) if hint else 1
    undo = play.data("undo", len(route), len(route) - back)
    tools = [
        request.button("button.take-back" if back > 1 else "button.undo", undo, moves=request.words.moves(back)),
        request.button("button.hint", play.data("hint", play.progress.hints + 1)),
        request.button("button.leave", play.data("leave")),
    ]
    return keyboard(*in_rows(moves, 4), tools)


FEATURE = Feature(
    buttons=(  # The fields of each begin with the board's kind and id.
        Tap("move", _press_move, names_board=True, redraws=True),  # squares so far, square
        Tap("undo", _press_undo, names_board=True, redraws=True),  # squares so far, squares to keep
        Tap("hint", _press_hint, names_board=True, redraws=True),  # which hint
        Tap("leave", _press_leave, names_board=True),
        Tap("open", lambda request, press: begin(request, board_of(press)), names_board=True),
    )
)
