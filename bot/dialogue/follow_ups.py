"""A follow-up keeps an answer's question, and changes the part that it names.

What it leaves standing is spelled out, and its words are added to that as they are to a prompt's.
"""

from contextlib import suppress
from dataclasses import replace

from bot.core.buttons import keyboard
from bot.core.events import Typed
from bot.core.handlers import read_payload
from bot.core.payloads import StaleButtonError
from bot.core.replies import Replies
from bot.core.request import RefusalError, Request
from bot.dialogue import asking, prompts
from bot.dialogue.asking import OnAnswer
from bot.dialogue.commands import QuestionCommand, implied_command
from bot.domain.positions import after_arrival, after_route, all_knights
from bot.domain.questions import Form, Question
from bot.reading import Cause, Mistake, guess_form, is_grid
from bot.reading.clauses import Clauses, Role
from bot.reading.fen import has_position
from bot.reading.guessing import is_follow_up, is_why, named_parts
from bot.storage import optional
from bot.storage.conversations import Effect
from bot.wording import lines
from bot.wording.routes import spelled
from solver import Board, NoRoute, Piece, Square

Asked = tuple[QuestionCommand, Question, int]
"""A command, its question, and which of the shortest routes is shown."""


def in_reply(request: Request, text: str, command: QuestionCommand | None = None) -> Replies | None:
    """Answers a reply to an answer, which may name another command. None if it is no follow-up."""
    asked = _carried(request, request.event.about) if isinstance(request.event, Typed) else None
    return asked and _answer(request, asked, text, command)


def to_last_answer(request: Request, text: str) -> Replies | None:
    """Answers private words that follow the last answer. None if they are a new question.

    They are one if they have their own squares, and give a size or follow an answer about an empty chessboard.
    """
    last = None
    with optional():
        last = request.store.conversations.last_answer(request.chat.id)
    if isinstance(request.event, Typed) and request.event.is_edit:  # It follows what its first version followed.
        last = (request.effect() or Effect()).prompt
    if last is None or (asked := _carried(request, last.button)) is None:
        return None
    said, size = named_parts(text, board := asked[1].board)
    roles = {role for role, _ in said.squares}
    is_whole = Role.PLAIN in roles or len(roles) == 2 or not (is_follow_up(text) or is_why(text))
    if is_whole and (size or board == Board()):
        return None
    if replies := _answer(request, asked, text, None):
        request.set_effect(Effect(prompt=last))
    return replies


def _carried(request: Request, button: str) -> Asked | None:
    """The question that an answer's button carries. For a route that was checked, it is the path between its ends."""
    with suppress(StaleButtonError):
        if isinstance(payload := read_payload(request, button)[1], OnAnswer) and payload.asked[1].squares:
            command, question = asking.command_for(request, *payload.asked), payload.asked[1]
            if command.form is not Form.ROUTE:
                return command, question, vars(payload).get("index", 0)
            ends = question.squares[0], question.squares[-1]
            path = Question(question.board, ends, is_from_fen=question.is_from_fen, via=question.via)
            return implied_command(request.features, Form.PAIR), path, 0
    return None


def _answer(request: Request, asked: Asked, text: str, command: QuestionCommand | None) -> Replies | None:
    """Answers a follow-up. A refusal carries the question as it stood, so that a reply to it loses nothing."""
    try:
        return _answer_changed(request, asked, text, command)
    except RefusalError as refusal:
        change = request.button("button.change", asking.Change(asked[0].name, asked[1]))
        return request.say(refusal.text, refusal.keyboard or keyboard([change]))


def _answer_changed(request: Request, asked: Asked, text: str, command: QuestionCommand | None) -> Replies | None:
    earlier, question, index = asked
    if is_why(text):
        return _why(request, earlier, question)
    said, size = named_parts(text, question.board)
    if has_position(text) or is_grid(text) or (size and said.squares and question.is_from_fen):
        return None  # It brings a board of its own.
    if not (command or is_follow_up(text) or guess_form(text)):
        return None
    is_bare, command = command is None, command or _command_for(request, earlier, said, text)
    try:
        if said.is_via_first and [role for role, _ in said.squares] == [Role.PLAIN]:  # As in "via d4 and f1".
            raise Mistake(Cause.ONE_VIA)
        whole = prompts.with_words(command, _kept_words(asked, command, said, size), text)
    except Mistake as mistake:
        is_remark = is_bare and mistake.cause is Cause.OPTION_NOT_TAKEN and not any(map(str.isdigit, text))
        if is_remark and request.chat.is_group:  # As "close!" is, under a path.
            return []
        raise asking.refusal_of(request, command, mistake) from None
    if index and question.board.is_game and whole.squares[:1] == question.squares[-1:]:
        whole = after_route(whole, question, index)
    if whole.index:  # "Another" counts on from the tour that was shown.
        whole = replace(whole, index=question.index + whole.index)
    return asking.ask(request, command, whole)


def _why(request: Request, command: QuestionCommand, question: Question) -> Replies | None:
    if command.explain is None:
        return [] if request.chat.is_group else None
    try:
        return command.explain(request, question)
    except NoRoute:  # A "no" is its own explanation.
        return asking.ask(request, command, question)


def _command_for(request: Request, earlier: QuestionCommand, said: Clauses, text: str) -> QuestionCommand:
    """The answer's own command, unless the words are a route to check, or ask for what only a tour or path has."""
    form, has_end = earlier.form, any(role is Role.END for role, _ in said.squares)
    if form is not Form.STARS and guess_form(text) is Form.ROUTE:
        form = Form.ROUTE
    elif said.is_tour and said.squares:
        form = Form.TOUR
    elif said.via is not None and form not in (Form.TOUR, Form.STARS):
        return implied_command(request.features, Form.PAIR)
    elif (form is Form.SQUARE and len(said.squares) > 1) or (form in (Form.SQUARE, Form.STARS) and has_end):
        form = Form.PAIR
    return earlier if form is earlier.form else implied_command(request.features, form)


def _kept_words(asked: Asked, command: QuestionCommand, said: Clauses, size: Board | None) -> str:
    """The words of the question, less the parts that the follow-up names. Another command keeps the board and start."""
    earlier, question, _ = asked
    board, (start, *goals) = question.board, question.squares
    goals += () if question.end is None else (question.end,)
    is_same = command is earlier or (command.form is earlier.form and command.is_implied)
    new_start = _named_start(said, command, question, is_to_a_goal=bool(goals) and is_same)
    squares = [square for _, square in said.squares]
    keeps_start = new_start is None and not (said.side or command.form is Form.ROUTE)
    keeps_goals = is_same and len(squares) == (new_start is not None)
    keeps_via = squares[:1] + squares[-1:] == [start, *goals] if command.form is Form.ROUTE else is_same
    word = "" if command.form is Form.STARS else "take" if board.prey in goals and not question.is_from_fen else "to"
    rest = replace(
        question if is_same else Question(board, (), is_from_fen=question.is_from_fen),
        board=replace(_with_knight(question, new_start), ignores_attacks=board.ignores_attacks and not said.rule),
        squares=(),
        end=None,
        via=question.via if keeps_via and command.takes_via else None,
    )
    # A rule that nobody chose gives way to that of the new command, and a size to the new size.
    dropped = ("exchanges" if earlier.prefers_exchanges else "strict") if board.is_game else ""
    old_size = f"{board.files}x{board.ranks}" if size else ""
    return lines(
        f"from {board.name(start)}" if keeps_start else "",
        " ".join([word, *map(board.name, goals)]) if goals and keeps_goals else "",
        " ".join(each for each in spelled(rest).split() if each not in (dropped, old_size)),
        f"{size.files}x{size.ranks}" if size else "",
    )


def _named_start(said: Clauses, command: QuestionCommand, question: Question, *, is_to_a_goal: bool) -> Square | None:
    """The square that a follow-up names as the start. A lone square is the goal, if the question has to have one."""
    starts = [square for role, square in said.squares if role is Role.START]
    plain = [square for role, square in said.squares if role is Role.PLAIN]
    if starts or not plain:
        return next(iter(starts), None)
    if len(said.squares) == 1 and (command.fewest_squares > 1 or (is_to_a_goal and command.form is Form.PAIR)):
        return None
    if question.is_from_fen and command.form in (Form.ROUTE, Form.STARS):  # These may leave the knight's square out.
        knights = [question.squares[0], *all_knights(question.board)]
        is_move = command.form is Form.STARS or any(plain[0] in question.board.jumps(at) for at in knights)
        if is_move and plain[0] not in (*knights, question.squares[-1]):
            return None
    return plain[0]


def _with_knight(question: Question, start: Square | None) -> Board:
    """The board, in a real position with its knight: on the new start if that is free, or else on the old one."""
    board = after_arrival(question) if start == question.squares[-1] else replace(question.board, prey=None)
    if not question.is_from_fen:
        return board
    is_free = start is not None and start < board.area and start not in board.occupied
    return board.with_own_pieces({start if start is not None and is_free else question.squares[0]: Piece.KNIGHT})
