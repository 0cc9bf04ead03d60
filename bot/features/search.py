"""/search: real backtracking, as an animation or one step at a time."""

from itertools import pairwise

from bot.core.buttons import ANIMATED, Press, StaleButtonError, Verb, pack
from bot.core.replies import Content, Keyboard, Replies, keyboard
from bot.features.layout import fit_route, step_buttons, with_still
from bot.features.request import Request
from bot.features.searching import BusyError, traced
from bot.reading import Question
from bot.wording import lines, paragraphs
from bot.wording.routes import position
from renderer import RoutePicture, SearchAnimation
from solver.trace import Outcome, opening

STEPS_TO_WALK = 500


def search(request: Request, question: Question) -> Replies:
    return request.send(*_film(request, question, warnsdorff=False))


def press_search(request: Request, press: Press) -> Replies:
    question, _ = request.unload(press, squares=range(1, 2))
    warnsdorff = bool(press.number(0, below=2))
    if press.text(1) == ANIMATED:
        return request.redraw(_film(request, question, warnsdorff, with_route=False)[0])
    return request.redraw(_step(request, question, warnsdorff, press.number(1)))


def _film(request: Request, question: Question, warnsdorff: bool, *, with_route: bool = True) -> list[Content]:
    words, board = request.words, question.board
    try:
        trace = traced(question, warnsdorff)
    except BusyError:
        raise request.refusal("search.busy") from None
    heading = lines(
        _title(request, question, warnsdorff),
        words("search.counts", made=trace.made, taken_back=trace.taken_back),
        words(f"search.{trace.outcome.name.lower()}"),
    )
    notes = lines(words("search.abridged") if trace.abridged else "", position(words, board))
    last = RoutePicture(board, trace.route, tour=True)
    caption, overflow = fit_route(words, last, heading, notes)
    if trace.outcome is not Outcome.FOUND or (overflow and not with_route):
        caption, overflow = paragraphs(heading, notes), []
    buttons = _buttons(request, question, warnsdorff, None, min(trace.made + trace.taken_back, STEPS_TO_WALK))
    return [with_still(words, request.content(caption, buttons, SearchAnimation(board, trace.film)), last), *overflow]


def _step(request: Request, question: Question, warnsdorff: bool, step: int) -> Content:
    words, board = request.words, question.board
    start = question.squares[0]
    routes = opening(board, start, end=question.end, closed=question.closed, warnsdorff=warnsdorff, steps=STEPS_TO_WALK)
    if step >= len(routes):
        raise StaleButtonError
    route, before = routes[step], routes[max(step - 1, 0)]
    made = sum(len(later) > len(earlier) for earlier, later in pairwise(routes[: step + 1]))
    is_retreat = len(route) < len(before)
    move = {"origin": board.name(before[-1]), "square": board.name(route[-1]), "number": len(route)}
    text = lines(
        _title(request, question, warnsdorff),
        words("search.retreat" if is_retreat else "search.advance" if step else "search.start", step=step, **move),
        words("search.counts", made=made, taken_back=step - made),
        words("search.last-step") if step == STEPS_TO_WALK else "",
    )
    retreat = before[-1] if is_retreat else None
    scene = RoutePicture(board, route, tour=True, step=len(route) - 1, goal=question.end, retreat=retreat)
    buttons = _buttons(request, question, warnsdorff, step, len(routes) - 1)
    return request.content(paragraphs(text, position(words, board)), buttons, scene)


def _title(request: Request, question: Question, warnsdorff: bool) -> str:
    words, board = request.words, question.board
    return lines(
        words("search.warnsdorff" if warnsdorff else "search.plain", start=board.name(question.squares[0])),
        words("search.closed") if question.closed else "",
        "" if question.end is None else words("search.end", end=board.name(question.end)),
    )


def _buttons(request: Request, question: Question, warnsdorff: bool, step: int | None, last: int) -> Keyboard:
    carried, order = request.carried(question), int(warnsdorff)
    label = "button.fixed-order" if warnsdorff else "button.warnsdorff"
    more = [] if step is None else [request.button("button.animate", Verb.SEARCH, order, ANIMATED, carried)]
    more.append(request.button(label, Verb.SEARCH, 1 - order, ANIMATED, carried))
    return keyboard(step_buttons(step, last, lambda target: pack(Verb.SEARCH, order, target, carried)), more)
