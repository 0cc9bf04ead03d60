"""The backtracking of /search, as an animation or step by step."""

from functools import lru_cache
from itertools import pairwise
from typing import Literal

from bot.core.buttons import Keyboard, keyboard
from bot.core.handlers import Menu, Tap
from bot.core.layout import fit_route, step_buttons, with_fallback_picture
from bot.core.payloads import ANIMATED, require
from bot.core.replies import Content, Replies
from bot.core.request import Request
from bot.dialogue.asking import OnAnswer
from bot.dialogue.commands import QuestionCommand
from bot.domain.questions import Form, Question
from bot.domain.solutions import search_tour
from bot.wording import Words, lines
from bot.wording.routes import position_of
from renderer import RoutePicture, SearchAnimation
from solver import Board, Route, Square
from solver.trace import Ending, opening, untried_counts

STEPS_TO_WALK = 500


Counts = tuple[int, ...]
"""Moves made and taken back by a whole search, or nothing if it has not run."""


class ShowSearch(OnAnswer, verb="search"):
    is_warnsdorff: bool
    step: int | Literal["a"]
    rival: Counts
    """Of the search in the other order."""
    question: Question


@QuestionCommand(
    "search",
    Form.TOUR,
    fewest_squares=1,
    page="learn",
    menu=Menu.NONE,
    example="A1 5x5",
    takes_warnsdorff=True,
    is_heavy=True,
    is_read_only=True,
)
def search(request: Request, question: Question) -> Replies:
    return request.send(*_film(request, question, question.warnsdorff, ()))


@Tap(ShowSearch, redraws=True, is_heavy=True, is_read_only=True)
def press_search(request: Request, payload: ShowSearch) -> Replies:
    question, warnsdorff, rival = payload.question, payload.is_warnsdorff, payload.rival
    require(len(question.squares) == 1 and len(rival) in (0, 2))
    if isinstance(payload.step, int):
        return request.redraw(_step(request, question, warnsdorff, payload.step, rival))
    film, *route = _film(request, question, warnsdorff, rival)
    return request.redraw(film) + request.send(*route)


def _film(request: Request, question: Question, warnsdorff: bool, rival: Counts) -> list[Content]:
    """The animation, then the tour that was found if the caption cannot hold it."""
    words, board = request.words, question.board
    trace = request.compute(0.3 if warnsdorff or board.area <= 25 else 3, search_tour, question, warnsdorff)
    counts = words("search.counts", made=trace.made, taken_back=trace.taken_back)
    if rival:
        key = "search.counts-plain" if warnsdorff else "search.counts-warnsdorff"
        counts = lines(counts, words(key, made=rival[0], taken_back=rival[1]))
    outcome = [words(f"search.{trace.ending.name.lower()}"), *([words("search.abridged")] if trace.abridged else [])]
    is_evident = rival and trace.ending is Ending.FOUND  # The tour follows, and a phone has no room for more.
    heading = lines(_title(request, question, warnsdorff), counts, "" if is_evident else " ".join(outcome))
    last = RoutePicture(board, trace.route, tour=True)
    caption, overflow = fit_route(words, last, heading, position_of(words, question))
    if trace.ending is not Ending.FOUND:
        caption, overflow = lines(heading, position_of(words, question)), []
    buttons = _buttons(request, question, warnsdorff, None, rival, (trace.made, trace.taken_back))
    return [
        with_fallback_picture(words, request.content(caption, buttons, SearchAnimation(board, trace.film)), last),
        *overflow,
    ]


@lru_cache(maxsize=4)
def _opening(question: Question, warnsdorff: bool) -> tuple[Route, ...]:
    board, start = question.board, question.squares[0]
    return opening(board, start, end=question.end, closed=question.closed, warnsdorff=warnsdorff, steps=STEPS_TO_WALK)


def _step(request: Request, question: Question, warnsdorff: bool, step: int, rival: Counts) -> Content:
    words, board, routes = request.words, question.board, _opening(question, warnsdorff)
    require(step < len(routes))
    route, before = routes[step], routes[max(step - 1, 0)]
    made, is_retreat = (step + len(route) - 1) // 2, len(route) < len(before)
    move = {"origin": board.name(before[-1]), "square": board.name(route[-1]), "number": len(route)}
    counts = untried_counts(board, routes[: step + 1]) if warnsdorff else ()
    is_chosen = warnsdorff and step > 0 and not is_retreat
    text = lines(
        _order(request, question, warnsdorff),
        words("search.retreat" if is_retreat else "search.advance" if step else "search.start", step=step, **move),
        _choice(words, board, routes[:step], route[-1]) if is_chosen else "",
        words("search.diamonds") if counts and not is_chosen else "",
        words("search.counts", made=made, taken_back=step - made),
        words("search.last-step") if step == STEPS_TO_WALK else "",
    )
    retreat = before[-1] if is_retreat else None
    scene = RoutePicture(
        board, route, tour=True, step=len(route) - 1, goal=question.end, retreat=retreat, counts=counts
    )
    return request.content(text, _buttons(request, question, warnsdorff, step, rival, ()), scene)


def _choice(words: Words, board: Board, earlier: tuple[Route, ...], chosen: Square) -> str:
    """The onward counts that Warnsdorff's rule chose among, with the chosen move first."""
    counts = sorted(untried_counts(board, earlier), key=lambda move: move[0] != chosen)
    return words("search.choice", counts=", ".join(f"{board.name(square)}\xa0({count})" for square, count in counts))


def _order(request: Request, question: Question, warnsdorff: bool) -> str:
    start = question.board.name(question.squares[0])
    return request.words("search.warnsdorff" if warnsdorff else "search.plain", start=start)


def _title(request: Request, question: Question, warnsdorff: bool) -> str:
    words, board = request.words, question.board
    return lines(
        _order(request, question, warnsdorff),
        words("search.closed") if question.closed else "",
        "" if question.end is None else words("search.end", end=board.name(question.end)),
    )


def _buttons(
    request: Request, question: Question, warnsdorff: bool, step: int | None, rival: Counts, own: Counts
) -> Keyboard:
    def showing(target: int | Literal["a"]) -> ShowSearch:
        return ShowSearch(warnsdorff, target, rival, question)

    routes = _opening(question, warnsdorff)
    retreats = [place for place, (before, after) in enumerate(pairwise(routes), 1) if len(after) < len(before)]
    more = []
    if retreats:
        following = next((place for place in retreats if place > (step or 0)), retreats[0])
        more.append(request.button("button.next-retreat", showing(following)))
    if step is None:
        label = "button.fixed-order" if warnsdorff else "button.warnsdorff"
        more.append(request.button(label, ShowSearch(not warnsdorff, ANIMATED, own, question)))
    else:
        more.append(request.button("button.animate", showing(ANIMATED)))
    has_room = question.other_reading is None  # Otherwise its button stands among the steps.
    return keyboard(step_buttons(request, step, len(routes) - 1, showing, has_ends=has_room), more)
