"""/path, /tour and /collect, and the buttons under their answers."""

from functools import partial

from bot.core.buttons import ANIMATED, Keyboard, Press, StaleButtonError, keyboard
from bot.core.feature import Asks, Command, Feature, Spoils, Tap
from bot.core.layout import fit_route, step_buttons, with_still
from bot.core.replies import Content, Replies
from bot.core.request import Request
from bot.domain.codes import encode
from bot.domain.questions import MAX_STARS, Form, Question
from bot.domain.solutions import Kind, Solution, solve_path, solve_stars, solve_tour, stars_seconds, tour_seconds
from bot.storage import StorageError
from bot.wording import Words, lines, paragraphs
from bot.wording.routes import chain, heading, position, remarks
from renderer import RouteAnimation, WavePicture

_VERBS = {Kind.PATH: "path", Kind.TOUR: "tour", Kind.STARS: "stars"}
_PAIR = range(2, 3)


def path(request: Request, question: Question) -> Replies:
    return request.send(*messages(request, solve_path(question)))


def tour(request: Request, question: Question) -> Replies:
    return request.send(*messages(request, request.compute(tour_seconds(question.board), solve_tour, question)))


def collect(request: Request, question: Question) -> Replies:
    return request.send(*messages(request, request.compute(stars_seconds(question), solve_stars, question)))


def press_route(request: Request, press: Press) -> Replies:
    """Shows the route whole, at one step, or animated."""
    solution = _carried_solution(request, press)
    view = press.text(1)
    step = None if view in ("", ANIMATED) else press.number(1, below=len(solution.route))
    return request.redraw(messages(request, solution, step, animated=view == ANIMATED)[0])


def press_why(request: Request, press: Press) -> Replies:
    """Shows the wave, which is the proof that no route is shorter."""
    question, _ = request.unload(press, squares=_PAIR)
    solution, words, board = solve_path(question, press.number(0)), request.words, question.board
    start, end = map(board.name, question.squares)
    text = words("route.why", start=start, end=end, number=solution.moves)
    back = request.button("button.back-to-route", request.carrying(encode(question), "path", solution.index, ""))
    scene = WavePicture(board, solution.route[0], rings=solution.moves, route=solution.route)
    return request.redraw(request.content(paragraphs(text, position(words, board)), keyboard([back]), scene))


def messages(request: Request, solution: Solution, step: int | None = None, *, animated: bool = False) -> list[Content]:
    """The picture with its caption and buttons, then the route's text if the caption cannot hold it."""
    words, picture = request.words, solution.picture(step)
    notes = remarks(words, solution)
    try:
        buttons = _buttons(request, solution, step, animated)
    except StorageError:
        buttons, notes = (), lines(notes, words("problem.no-buttons"))
    caption, overflow = fit_route(words, picture, heading(words, solution), notes)
    if step is not None:
        # Midway through a tour its text is left out, so that a phone shows the board and the buttons together.
        is_midway = solution.kind is Kind.TOUR and step < len(solution.route) - 1
        caption = paragraphs(_step_line(words, solution, step), "" if is_midway else caption)
    if animated:
        return [with_still(words, request.content(caption, buttons, RouteAnimation(picture)), picture)]
    return [request.content(caption, buttons, picture), *overflow]


def _carried_solution(request: Request, press: Press) -> Solution:
    if press.verb == "path":
        return solve_path(request.unload(press, squares=_PAIR)[0], press.number(0))
    question, route = request.unload(press, squares=range(1, 2 + MAX_STARS))
    if not route:
        raise StaleButtonError
    return Solution(Kind.TOUR if press.verb == "tour" else Kind.STARS, question, route)


def _step_line(words: Words, solution: Solution, step: int) -> str:
    move = chain(solution.question.board, solution.route[max(step - 1, 0) : step + 1])
    if solution.kind is Kind.TOUR:
        return words("route.at-square", number=step + 1, total=len(solution.route), move=move)
    return words("route.at-move" if step else "route.at-start", number=step, total=solution.moves, move=move)


def _buttons(request: Request, solution: Solution, step: int | None, animated: bool) -> Keyboard:
    if not solution.moves:
        return ()
    # A path is fixed by its question and index. Other routes are carried, so a retuned solver cannot change them.
    code = encode(solution.question, () if solution.kind is Kind.PATH else solution.route)
    view, index = partial(request.carrying, code, _VERBS[solution.kind]), solution.index
    more = [
        request.button("button.picture" if animated else "button.animate", view(index, "" if animated else ANIMATED))
    ]
    if solution.total > 1:
        following = (index + 1) % solution.total
        more.append(request.button("button.another", view(following, ""), number=following + 1, total=solution.total))
    if solution.kind is Kind.PATH:
        more.append(request.button("button.why", request.carrying(code, "why", index), number=solution.moves))
    return keyboard(step_buttons(step, len(solution.route) - 1, partial(view, index)), more)


FEATURE = Feature(
    commands=(
        Command(
            "path",
            Asks(Form.PAIR, 2, path),
            "main",
            "A5 C7",
            "шлях маршрут путь",
            has_button=True,
            spoils=Spoils.ROUTE,
        ),
        Command("tour", Asks(Form.TOUR, 1, tour), "main", "E4", "обхід обход тур", is_heavy=True),
        Command(
            "collect",
            Asks(Form.STARS, 2, collect),
            "learn",
            "E4 C5 D7 G2",
            "збери зібрати зірки",
            is_heavy=True,
            spoils=Spoils.ROUTE,
        ),
    ),
    buttons=(  # An empty step means the whole route.
        Tap("path", press_route, redraws=True, spoils=Spoils.ROUTE),  # which shortest route, step, question
        Tap("tour", press_route, redraws=True),  # 0, step, question with its route
        Tap("stars", press_route, redraws=True, spoils=Spoils.ROUTE),  # 0, step, question with its route
        Tap("why", press_why, redraws=True, spoils=Spoils.ROUTE),  # which shortest route, question
    ),
    can_score=False,
)
