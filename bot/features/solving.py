"""A pupil works on a puzzle in the private chat, by typing or by tapping."""

from dataclasses import replace

from bot.core.buttons import Press, StaleButtonError, Verb, pack
from bot.core.replies import Button, Content, Keyboard, Replies, in_rows, keyboard
from bot.domain.attempts import Attempt, Outcome, attempt, typed_attempt
from bot.features import played
from bot.features.posts import Posts, picture
from bot.features.request import Request
from bot.reading import Level, read_moves
from bot.storage.focus import Activity
from bot.storage.puzzles import Puzzle
from bot.storage.results import Result
from bot.wording import Words, lines, paragraphs
from bot.wording.problems import wrong_move_text
from bot.wording.puzzles import HINTS, aim, hints, statement
from bot.wording.routes import recent_moves


def begin(request: Request, puzzle: Puzzle) -> Replies:
    store, person = request.store, request.sender
    with store.transaction():
        _require_open(request, puzzle)
        store.results.begin(puzzle, person)
        result = _result(request, puzzle)
        if not result.is_solved:
            store.focus.enter(person.id, Activity("puzzle", puzzle.id))
    return request.send(_sheet(request, puzzle, result))


def in_hand(request: Request) -> Puzzle | None:
    focus = request.store.focus.get(request.sender.id)
    return request.store.puzzles.with_id(focus.id) if focus and focus.kind == "puzzle" else None


def type_moves(request: Request, puzzle_id: int, text: str) -> Replies:
    puzzle = _puzzle(request, puzzle_id)
    if not (typed := read_moves(text, puzzle.task.board)):
        raise request.refusal("puzzle.type-moves")
    with request.store.transaction():
        result, earlier = _result(request, puzzle), played.recall(request)
        before = earlier.before if earlier else result.route
        made = typed_attempt(puzzle.task, before, typed)
        if earlier is None or earlier.after == result.route or made.outcome is Outcome.SOLVED:
            result = _record(request, puzzle, result, made)
            played.note(request, played.Played(Activity("puzzle", puzzle.id), before, result.route))
    return request.send(_sheet(request, puzzle, result, made)) + _news(request, puzzle, made)


def press_move(request: Request, press: Press) -> Replies:
    puzzle, made = _puzzle(request, press.number(0)), None
    square = press.number(2, below=puzzle.task.board.area)
    with request.store.transaction():
        result = _result(request, puzzle)
        # A button from another position, such as the second half of a double tap, only redraws.
        is_current = press.number(1) == len(result.route) and square in puzzle.task.board.jumps(result.route[-1])
        if is_current and not result.is_solved:
            made = attempt(puzzle.task, (*result.route, square))
            result = _record(request, puzzle, result, made)
    return request.redraw(_sheet(request, puzzle, result, made)) + _news(request, puzzle, made)


def press_undo(request: Request, press: Press) -> Replies:
    puzzle = _puzzle(request, press.number(0))
    with request.store.transaction():
        result = _result(request, puzzle)
        if press.number(1) == len(result.route) > 1:
            result = _save(request, puzzle, replace(result, route=result.route[:-1]))
    return request.redraw(_sheet(request, puzzle, result))


def press_hint(request: Request, press: Press) -> Replies:
    puzzle = _puzzle(request, press.number(0))
    with request.store.transaction():
        result = _result(request, puzzle)
        if press.number(1, below=len(HINTS) + 1) == result.hints + 1:
            result = _save(request, puzzle, replace(result, hints=result.hints + 1))
    return request.redraw(_sheet(request, puzzle, result))


def _record(request: Request, puzzle: Puzzle, result: Result, made: Attempt) -> Result:
    """A route that is finished or wrong is one attempt, however often its message is handled or edited."""
    memos, key = request.store.memos, f"attempt/{request.origin}"
    is_new_attempt = made.outcome is not Outcome.UNDER_WAY and not memos.get(key)
    if is_new_attempt:
        memos.put(key, request.sender.id, True)
    route = made.route[:1] if made.outcome is Outcome.TOO_LONG else made.route
    is_solved = made.outcome is Outcome.SOLVED
    attempts = result.attempts + is_new_attempt
    return _save(request, puzzle, replace(result, route=route, attempts=attempts, is_solved=is_solved))


def _save(request: Request, puzzle: Puzzle, result: Result) -> Result:
    """Nothing changes a result once it is solved."""
    store, activity = request.store, Activity("puzzle", puzzle.id)
    if (stored := _result(request, puzzle)).is_solved:
        return stored
    _require_open(request, puzzle)
    store.results.save(puzzle, request.sender, result)
    (store.focus.leave if result.is_solved else store.focus.enter)(request.sender.id, activity)
    return result


def _news(request: Request, puzzle: Puzzle, made: Attempt | None) -> Replies:
    is_solved = made is not None and made.outcome is Outcome.SOLVED
    return Posts(request.store, request.telegram).refresh(puzzle) if is_solved else []


def _sheet(request: Request, puzzle: Puzzle, result: Result, made: Attempt | None = None) -> Content:
    """The puzzle with the pupil's moves, and the verdict on the last of them."""
    words, task = request.words, puzzle.task
    if result.is_solved:
        text = lines(words("puzzle.solved", moves=words.moves(task.optimum)), recent_moves(task.board, result.route))
        again = request.button("button.next-puzzle", Verb.RUN, "puzzle", task.level or Level.EASY)
        return request.content(text, keyboard([again]), picture(task, result.route))
    if made and made.outcome is not Outcome.UNDER_WAY:
        opening = _verdict(words, puzzle, made)
        wrong_square = made.wrong_move.square if made.wrong_move else None
        scene = picture(task, made.route, mistake=wrong_square)
    else:
        # Once the pupil is under way the rules are left out, so that a phone shows the board and the buttons together.
        opening = aim(words, task) if len(result.route) > 1 else statement(words, task)
        scene = picture(task, result.route, step=len(result.route) - 1)
    prompt = words("puzzle.your-move", square=task.board.name(result.route[-1]))
    so_far = recent_moves(task.board, result.route) if len(result.route) > 1 else ""
    text = paragraphs(opening, hints(words, task, result.hints), lines(so_far, prompt))
    return request.content(text, _buttons(request, puzzle, result), scene)


def _verdict(words: Words, puzzle: Puzzle, made: Attempt) -> str:
    board = puzzle.task.board
    if made.wrong_move:
        return lines(words("check.wrong"), wrong_move_text(words, board, made.wrong_move))
    return lines(words("puzzle.too-long", moves=words.moves(len(made.route) - 1)), recent_moves(board, made.route))


def _buttons(request: Request, puzzle: Puzzle, result: Result) -> Keyboard:
    """Every jump has a button, the unsafe ones too: seeing the danger is the puzzle."""
    board, so_far = puzzle.task.board, len(result.route)
    moves = [
        Button(board.name(square), pack(Verb.PUZZLE_MOVE, puzzle.id, so_far, square))
        for square in sorted(board.jumps(result.route[-1]), key=board.coordinates)
    ]
    tools = [request.button("button.undo", Verb.PUZZLE_UNDO, puzzle.id, so_far)] if so_far > 1 else []
    if result.hints < len(HINTS):
        tools.append(request.button("button.hint", Verb.PUZZLE_HINT, puzzle.id, result.hints + 1))
    tools.append(request.button("button.leave", Verb.LEAVE, "puzzle", puzzle.id))
    return keyboard(*in_rows(moves, 4), tools)


def _puzzle(request: Request, puzzle_id: int) -> Puzzle:
    puzzle = request.store.puzzles.with_id(puzzle_id)
    if puzzle is None or request.chat.is_group:
        raise StaleButtonError
    return puzzle


def _result(request: Request, puzzle: Puzzle) -> Result:
    """Only the puzzle's link makes a result, so a guessed id opens nothing."""
    if result := request.store.results.of(puzzle, request.sender):
        return result
    raise StaleButtonError


def _require_open(request: Request, puzzle: Puzzle) -> None:
    """Reads the puzzle again, since it may have been revealed a moment ago."""
    current = request.store.puzzles.with_id(puzzle.id)
    if current is None or current.is_revealed:
        raise request.refusal("puzzle.is-over")
