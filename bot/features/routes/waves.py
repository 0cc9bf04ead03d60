"""Where the knight can go: /moves in one move, and the wave of /map in any number."""

from dataclasses import replace

from bot.core.buttons import Button, keyboard
from bot.core.handlers import Menu, Tap
from bot.core.layout import step_buttons
from bot.core.payloads import require
from bot.core.replies import Content, Replies
from bot.core.request import Request
from bot.dialogue import asking, spoilers
from bot.dialogue.asking import Ask
from bot.dialogue.commands import QuestionCommand, implied_command
from bot.domain.notes import noted_moves, noted_wave
from bot.domain.questions import Form, Question
from bot.domain.solutions import path_seconds, solve_path
from bot.wording import Words, lines, paragraphs
from bot.wording.routes import consequences, names, position_of, route_text, with_question
from bot.wording.tactics import forks_and_outposts, good_squares, pin_or_check, threats
from renderer import MovesPicture, WavePicture
from solver import Board, Route, game
from solver.ends import first_moves, is_king_safe_after, king_danger, tour_length
from solver.wave import Wave, spread_wave, textbook_code


class ShowMap(asking.OnAnswer, verb="map"):
    ring: int | None
    """How far the wave has spread. None is the whole of it."""
    has_parents: bool
    question: Question


@QuestionCommand(
    "moves",
    Form.SQUARE,
    fewest_squares=1,
    page="learn",
    menu=Menu.NONE,
    example="E6",
    guard=spoilers.guard_position,
    prefers_exchanges=True,
    is_read_only=True,
)
def moves(request: Request, question: Question) -> Replies:
    words, board, start = request.words, question.board, question.squares[0]
    if board.is_game:
        legal = game.moves(board, start)
        squares = [move.square for move in legal if move.is_open and not move.captured]
        prey = tuple(move.square for move in legal if move.captured and not move.loss)
        stuck = "wave.no-safe-moves" if legal else "wave.no-moves"
    else:
        squares, stuck = first_moves(board, start), "wave.no-moves"
        prey = tuple(square for square in board.jumps(start) if question.is_from_fen and square in dict(board.pieces))
        prey = tuple(square for square in prey if is_king_safe_after(board, start, square))
    text = words(
        "wave.moves" if squares else "wave.only-captures" if prey else stuck,
        start=board.name(start),
        count=words.squares(len(squares)),
        squares=names(words, board, squares),
    )
    tactics = threats(words, board, start, {*squares, *prey}) if question.is_from_fen else ""
    captures = words("wave.captures", squares=names(words, board, prey)) if prey else ""
    text = lines(text, pin_or_check(words, board, start), captures, tactics)
    text = with_question(words, text, question, names_squares=False)
    scene = MovesPicture(board, start, prey, tuple(squares))
    return request.say(
        paragraphs(text, position_of(words, question)), scene=noted_moves(scene) if question.is_from_fen else scene
    )


@QuestionCommand(
    "map",
    Form.PAIR,
    fewest_squares=1,
    page="learn",
    menu=Menu.NONE,
    example="A5",
    guard=spoilers.guard_all_routes,
    prefers_exchanges=True,
    is_read_only=True,
)
def distances(request: Request, question: Question) -> Replies:
    board, start = question.board, question.squares[0]
    if board.is_game:
        is_stuck = not any(move.is_open or move.captured for move in game.moves(board, start))
    else:
        is_stuck = bool(king_danger(board, start)) and not first_moves(board, start)
    if len(question.squares) == 1 and is_stuck:
        return moves(request, question)  # There is no wave to draw, only the reason.
    return request.send(_map(request, question, None, parents=len(question.squares) > 1))


@Tap(ShowMap, redraws=True, is_read_only=True)
def press_map(request: Request, payload: ShowMap) -> Replies:
    require(1 <= len(payload.question.squares) <= 2)
    spoilers.guard_all_routes(request, payload.question)
    shown = request.redraw(_map(request, payload.question, payload.ring, parents=payload.has_parents))
    return asking.with_views(request, asking.command_for(request, "map", payload.question), payload.question, shown)


def _spread(question: Question) -> tuple[Wave, Route]:
    """The wave, and the route to its finish if it has one. Raises NoRoute, with its reason."""
    board, (start, *finish) = question.board, question.squares
    best = solve_path(question).route if finish else ()
    wave = spread_wave(board, start, *finish)
    return wave, wave.route_to(*finish) if finish and not board.is_game else best


def _map(request: Request, question: Question, ring: int | None, *, parents: bool) -> Content:
    """The wave as far as this ring, or the whole of it."""
    words, board, start = request.words, question.board, question.squares[0]
    finish = question.squares[1] if len(question.squares) > 1 else None
    wave, route = request.compute(path_seconds(board), _spread, question)
    parents = parents and not board.is_game  # There they would not lead back along a route.
    last = len(wave.rings) - 1
    ring = None if ring is None or ring >= last else ring
    newest = names(words, board, sorted(wave.rings[last if ring is None else ring]))
    route = route if ring is None else ()
    if ring is not None:
        progress = words("wave.ring" if ring else "wave.source", number=ring, squares=newest)
    elif route:
        read_back = words("wave.read-back", moves=words.moves(last), route=route_text(board, route, tour=False))
        progress = lines(read_back, consequences(words, board, route))
    else:
        cut_off = 0 if board.is_game else tour_length(board, start) - len(wave.distance)
        progress = lines(
            good_squares(words, board, wave) if question.is_from_fen else "",
            words("wave.farthest", moves=words.moves(last), squares=newest) if last else "",
            words("wave.unreachable", squares=words.squares(cut_off)) if cut_off else "",
        )
    progress = lines(pin_or_check(words, board, start), progress)
    if finish is None:
        text = lines(words("wave.map", start=board.name(start)), progress, words("wave.parents") if parents else "")
    else:
        title = words("wave.textbook", start=board.name(start), end=board.name(finish))
        text = lines(title, progress, _parents_table(words, board, wave, last if ring is None else ring))
    text = with_question(words, text, question, names_squares=False)
    steps = step_buttons(
        request, ring, last, lambda target: ShowMap(target, parents, question), has_ends=not board.is_game
    )
    label = "button.hide-parents" if parents else "button.show-parents"
    toggle = request.button(label, ShowMap(ring, not parents, question))
    shows_tactics = question.is_from_fen and finish is None and ring is None
    routes = _route_buttons(request, question, wave) if shows_tactics else []
    buttons = keyboard(steps + routes, [] if board.is_game else [toggle]) if last else ()
    scene = WavePicture(board, start, last if route else ring, parents, route, finish)
    if question.is_from_fen:
        scene = noted_wave(scene, wave, shows_tactics=shows_tactics)
    return request.content(lines(text, position_of(words, question)), buttons, scene)


def _route_buttons(request: Request, question: Question, wave: Wave) -> list[Button]:
    """Buttons that ask for the routes to the three nearest forks and outposts."""
    board, command = question.board, implied_command(request.features, Form.PAIR)
    forks, outposts = forks_and_outposts(board, wave)
    goals = sorted({*forks, *outposts} - {question.squares[0]}, key=lambda goal: (wave.distance[goal], goal))
    return [
        request.labelled(
            f"♞{board.name(goal)}", Ask(command.name, replace(question, squares=(question.squares[0], goal)))
        )
        for goal in goals[:3]
    ]


def _parents_table(words: Words, board: Board, wave: Wave, rings: int) -> str:
    """The textbook's second board, for a pupil to compare with their program's."""
    if board.is_game or not textbook_code(board, 0).isdigit():
        return ""
    codes = {at: textbook_code(board, parent) for at, parent in wave.parent.items() if wave.distance[at] <= rings}
    codes[wave.rings[0][0]] = "1"
    rows = (
        f"{rank + 1} | " + " ".join(f"{codes.get(rank * board.files + file, 0):>2}" for file in range(board.files))
        for rank in reversed(range(board.ranks))
    )
    return f"<blockquote expandable>{words('wave.codes')}\n<code>{lines(*rows)}</code></blockquote>"
