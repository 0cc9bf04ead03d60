"""/path, /tour and /collect, and the buttons under their answers."""

from functools import partial

from bot.core.buttons import ANIMATED, BACK, FORWARD, Button, Keyboard, Press, StaleButtonError, keyboard, pack
from bot.core.feature import Asks, Command, Feature, Spoils, Tap
from bot.core.layout import fit_route, step_buttons, with_still
from bot.core.replies import Content, Replies
from bot.core.request import Request
from bot.domain.codes import encode
from bot.domain.questions import MAX_STARS, Form, Question
from bot.domain.solutions import Kind, Solution, solve_path, solve_stars, solve_tour, stars_seconds, tour_seconds
from bot.storage import StorageError
from bot.wording import Words, lines, paragraphs
from bot.wording.routes import LONGEST_CHAIN, chain, heading, position, remarks
from renderer import RouteAnimation, WavePicture

_VERBS = {Kind.PATH: "path", Kind.TOUR: "tour", Kind.STARS: "stars"}
_PAIR = range(2, 3)
_MOST_ROUTES = 10**15
"""The number of the last route must fit a button, for the first to lead back to it."""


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
    view = press.text(1) if len(press.fields) > 2 and press.text(1).isalnum() else ""
    back = request.button("button.back-to-route", request.carrying(encode(question), "path", solution.index, view[:4]))
    scene = WavePicture(board, solution.route[0], rings=solution.moves, route=solution.route)
    return request.redraw(request.content(paragraphs(text, position(words, board)), keyboard([back]), scene))


def messages(request: Request, solution: Solution, step: int | None = None, *, animated: bool = False) -> list[Content]:
    """The picture with its caption and buttons, then the route's text if the caption cannot hold it."""
    words, picture = request.words, solution.picture(step)
    notes = remarks(words, solution) if step is None and not animated else position(words, solution.question.board)
    try:
        buttons = _buttons(request, solution, step, animated)
    except StorageError:
        buttons, notes = (), lines(notes, words("problem.no-buttons"))
    title = heading(words, solution) if step is None else _step_line(words, solution, step)
    caption, overflow = fit_route(words, picture, title, notes)
    if step is not None and (overflow or (len(solution.route) > LONGEST_CHAIN and step < len(solution.route) - 1)):
        caption = title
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
    now = ANIMATED if animated else "" if step is None else step
    label = "button.picture" if animated else "button.animate"
    more = [request.button(label, view(index, "" if animated else ANIMATED))]
    if solution.kind is Kind.PATH:
        more.append(request.button("button.why", request.carrying(code, "why", index, now), number=solution.moves))
    others = []
    if (total := solution.total) > 1:
        previous = (index - 1) % total if total < _MOST_ROUTES else max(index - 1, 0)
        following = view(f"{FORWARD}{(index + 1) % total}", "")
        here = request.button("button.another", following, number=index + 1, total=total)
        others = [Button("←", view(f"{BACK}{previous}", "")), here, Button("→", following)]
    return keyboard(step_buttons(step, len(solution.route) - 1, partial(view, index)), others, more)


FEATURE = Feature(
    commands=(
        Command(
            "path",
            Asks(Form.PAIR, 2, path),
            "main",
            "A5 C7",
            "route шлях маршрут путь",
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
        Tap("why", press_why, redraws=True, spoils=Spoils.ROUTE),  # which shortest route, step, question
    ),
    offers=lambda request: [request.button("button.route", pack("run", "path", ""))],
    can_score=False,
)
