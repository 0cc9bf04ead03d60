"""/path, /tour and /collect, and the buttons under their answers."""

from bot.core.buttons import ANIMATED, Press, StaleButtonError, Verb, pack
from bot.core.replies import Content, Keyboard, Replies, keyboard
from bot.domain.solutions import Kind, Solution, solve_path, solve_stars, solve_tour
from bot.features.guard import refuse_spoiler
from bot.features.layout import fit_route, step_buttons, with_still
from bot.features.request import Request
from bot.reading import MAX_STARS, Question
from bot.storage import StorageError
from bot.wording import Words, lines, paragraphs
from bot.wording.routes import chain, heading, position, remarks
from renderer import RouteAnimation, WavePicture

_VERBS = {Kind.PATH: Verb.PATH, Kind.TOUR: Verb.TOUR, Kind.STARS: Verb.COLLECT}
_PAIR = range(2, 3)


def path(request: Request, question: Question) -> Replies:
    return request.send(*messages(request, guarded_path(request, question)))


def tour(request: Request, question: Question) -> Replies:
    return request.send(*messages(request, solve_tour(question)))


def collect(request: Request, question: Question) -> Replies:
    refuse_spoiler(request, question.board, question.squares)
    return request.send(*messages(request, solve_stars(question)))


def guarded_path(request: Request, question: Question, index: int = 0) -> Solution:
    refuse_spoiler(request, question.board, question.squares)
    return solve_path(question, index)


def press_route(request: Request, press: Press) -> Replies:
    """Shows the route whole, at one step, or animated."""
    solution = _carried_solution(request, press)
    view = press.text(1)
    step = None if view in ("", ANIMATED) else press.number(1, below=len(solution.route))
    return request.redraw(messages(request, solution, step, animated=view == ANIMATED)[0])


def press_why(request: Request, press: Press) -> Replies:
    """Shows the wave, which is the proof that no route is shorter."""
    question, _ = request.unload(press, squares=_PAIR)
    solution, words, board = guarded_path(request, question, press.number(0)), request.words, question.board
    start, end = map(board.name, question.squares)
    text = words("route.why", start=start, end=end, number=solution.moves)
    back = request.button("button.back-to-route", Verb.PATH, solution.index, "", request.carried(question))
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
    if press.verb is Verb.PATH:
        return guarded_path(request, request.unload(press, squares=_PAIR)[0], press.number(0))
    question, route = request.unload(press, squares=range(1, 2 + MAX_STARS))
    if not route:
        raise StaleButtonError
    if press.verb is Verb.COLLECT:
        refuse_spoiler(request, question.board, question.squares)
    return Solution(Kind.TOUR if press.verb is Verb.TOUR else Kind.STARS, question, route)


def _step_line(words: Words, solution: Solution, step: int) -> str:
    move = chain(solution.question.board, solution.route[max(step - 1, 0) : step + 1])
    if solution.kind is Kind.TOUR:
        return words("route.at-square", number=step + 1, total=len(solution.route), move=move)
    return words("route.at-move" if step else "route.at-start", number=step, total=solution.moves, move=move)


def _buttons(request: Request, solution: Solution, step: int | None, animated: bool) -> Keyboard:
    if not solution.moves:
        return ()
    # A path is fixed by its question and index. Other routes are carried, so a retuned solver cannot change them.
    carried = request.carried(solution.question, () if solution.kind is Kind.PATH else solution.route)
    verb, index = _VERBS[solution.kind], solution.index
    steps = step_buttons(step, len(solution.route) - 1, lambda target: pack(verb, index, target, carried))
    label, view = ("button.picture", "") if animated else ("button.animate", ANIMATED)
    more = [request.button(label, verb, index, view, carried)]
    if solution.total > 1:
        following = (index + 1) % solution.total
        label_values = {"number": following + 1, "total": solution.total}
        more.append(request.button("button.another", verb, following, "", carried, **label_values))
    if solution.kind is Kind.PATH:
        more.append(request.button("button.why", Verb.WHY, index, carried, number=solution.moves))
    return keyboard(steps, more)
