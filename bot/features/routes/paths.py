"""/path, /tour and /collect, and the buttons under their answers."""

from dataclasses import replace
from functools import partial
from typing import Any

from bot.core.buttons import Button, Keyboard, keyboard
from bot.core.handlers import Menu, OldButtons, Tap, press
from bot.core.layout import fit_route, step_buttons, with_fallback_picture
from bot.core.payloads import ANIMATED, Forward, Payload, QuestionWithRoute, Step, require
from bot.core.replies import Content, Replies
from bot.core.request import Request
from bot.dialogue import asking, spoilers
from bot.dialogue.commands import QuestionCommand, Run
from bot.dialogue.start_buttons import StartButtons
from bot.domain.notes import noted_wave
from bot.domain.questions import MAX_STARS, Form, Question
from bot.domain.rules import has_choice_of_rule
from bot.domain.solutions import (
    Kind,
    Solution,
    is_on_offer,
    path_seconds,
    solve_path,
    solve_stars,
    solve_tour,
    stars_seconds,
    tour_seconds,
)
from bot.storage import optional
from bot.wording import Words, lines, paragraphs
from bot.wording.routes import (
    ARROW,
    LONGEST_CHAIN,
    chain,
    heading,
    not_on_offer,
    notation,
    position_of,
    remarks,
    with_question,
)
from renderer import RouteAnimation, WavePicture, is_crowded
from solver.wave import spread_wave


class ShowPath(asking.OnAnswer, verb="path"):
    """Shows a shortest route, which its question and its number among them fix."""

    index: int
    step: Step
    question: Question

    @property
    def asked(self) -> tuple[str, Question]:
        return "path", self.question


class ShowTour(asking.OnAnswer, verb="tour"):
    """Shows a tour. The route is carried, so that a retuned solver cannot change it."""

    is_only: bool
    """The question has no other tour."""
    step: Step
    solved: QuestionWithRoute

    @property
    def asked(self) -> tuple[str, Question]:
        return "collect" if isinstance(self, ShowStars) else "tour", self.solved.question


class ShowLines(ShowTour, verb="lines"):
    """Shows a tour without its numbers."""


class ShowAnother(Payload, verb="another"):
    """Finds and shows the tour with this index."""

    index: int
    hides_numbers: bool
    question: Question


class ShowStars(ShowTour, verb="stars"):
    """Shows a route that collects stars."""


class ShowWhy(ShowPath, verb="why"):
    """Shows why no route is shorter. Its fields are the view to go back to."""


class ShowAttacked(ShowPath, verb="attacked"):
    """Shows the same with every attacked square."""


def _explain(request: Request, question: Question) -> Replies:
    return press(request, request.data(ShowWhy(0, None, question)))


@QuestionCommand(
    "path",
    Form.PAIR,
    fewest_squares=2,
    page="main",
    menu=Menu.ALL,
    example="A5 C7",
    guard=spoilers.guard_route,
    explain=_explain,
    takes_via=True,
    prefers_exchanges=True,
    is_implied=True,
    has_button=True,
    is_read_only=True,
)
def path(request: Request, question: Question) -> Replies:
    return request.send(*messages(request, request.compute(path_seconds(question.board), solve_path, question)))


@QuestionCommand(
    "tour",
    Form.TOUR,
    fewest_squares=1,
    page="main",
    menu=Menu.ALL,
    example="E4",
    takes_patterns=True,
    is_implied=True,
    is_heavy=True,
    is_read_only=True,
)
def tour(request: Request, question: Question) -> Replies:
    if not is_on_offer(question):
        plain = asking.Ask("tour", replace(question, symmetric=False, magic=False, index=0))
        refusal = request.say(not_on_offer(request.words, question))
        return asking.with_button(request, refusal, request.words("button.plain-tour"), plain)
    return request.send(*_tour_messages(request, question, is_crowded(question.board)))


def _tour_messages(request: Request, question: Question, hides_numbers: bool) -> list[Content]:
    solution = request.compute(tour_seconds(question), solve_tour, question, True)
    return messages(request, replace(solution, hides_numbers=hides_numbers))


@QuestionCommand(
    "collect",
    Form.STARS,
    fewest_squares=2,
    page="learn",
    menu=Menu.NONE,
    example="E4 C5 D7 G2",
    guard=spoilers.guard_route,
    prefers_exchanges=True,
    is_heavy=True,
    is_read_only=True,
)
def collect(request: Request, question: Question) -> Replies:
    return request.send(*messages(request, request.compute(stars_seconds(question), solve_stars, question)))


@Tap(ShowPath, redraws=True, is_read_only=True)
@Tap[Any](ShowAttacked, redraws=True, is_read_only=True)
def press_path(request: Request, payload: ShowPath) -> Replies:
    solution, step = _carried_path(request, payload), payload.step
    if isinstance(step, int) and solution.question.board.is_game:  # An old button's route took no piece on the way.
        step = min(step, solution.moves)
    is_shown, question = isinstance(payload, ShowAttacked), payload.question
    toggle = (ShowPath if is_shown else ShowAttacked)(solution.index, step, question)
    command = asking.command_for(request, "path", question)
    return asking.with_views(request, command, question, _show(request, solution, step), toggle, shows_attacks=is_shown)


@Tap(ShowTour, redraws=True, is_read_only=True)
@Tap[Any](ShowLines, redraws=True, is_read_only=True)
def press_tour(request: Request, payload: ShowTour) -> Replies:
    require(payload.solved.route)
    solution = Solution(Kind.TOUR, payload.solved.question, payload.solved.route, total=payload.is_only)
    return _show(request, replace(solution, hides_numbers=isinstance(payload, ShowLines)), payload.step)


@Tap(ShowAnother, redraws=True, is_read_only=True)
def press_another(request: Request, payload: ShowAnother) -> Replies:
    """Redraws the answer. A tour that needs a second message is sent anew, so that its own route follows it."""
    question = replace(payload.question, index=payload.index)
    require(len(question.squares) == 1 and is_on_offer(question))
    shown = _tour_messages(request, question, payload.hides_numbers)
    asking.note_answer(request, "tour", question)
    return request.send(*shown) if shown[1:] else request.redraw(shown[0])


@Tap(ShowStars, redraws=True, is_read_only=True)
def press_stars(request: Request, payload: ShowStars) -> Replies:
    question, route = payload.solved.question, payload.solved.route
    require(route and len(question.squares) <= 1 + MAX_STARS)
    spoilers.guard_route(request, question)
    shown = _show(request, Solution(Kind.STARS, question, route), payload.step)
    return asking.with_views(request, asking.command_for(request, "collect", question), question, shown)


@Tap(ShowWhy, redraws=True, is_read_only=True)
def press_why(request: Request, payload: ShowWhy) -> Replies:
    """Shows the wave, which is the proof that no route is shorter."""
    solution, words, question = _carried_path(request, payload), request.words, payload.question
    board, step = question.board, payload.step
    require(not isinstance(step, int) or step < len(solution.route))
    start, end = map(board.name, question.squares)
    text, route = words("route.why", start=start, end=end, number=solution.moves), solution.route
    if question.via is not None and question.via not in question.squares:
        route = route[: route.index(question.via) + 1]
        legs = {"via": board.name(route[-1]), "there": len(route) - 1, "onward": len(solution.route) - len(route)}
        key = "route.why-via-game" if board.is_game else "route.why-via"
        text = words(key, start=start, end=end, number=solution.moves, **legs)
    back = request.button("button.back-to-route", ShowPath(solution.index, step, question))
    scene = WavePicture(board, route[0], rings=len(route) - 1, route=route)
    if board.is_game:
        scene = noted_wave(scene, request.compute(path_seconds(board), spread_wave, board, route[0], route[-1]))
    return request.redraw(request.content(paragraphs(text, position_of(words, question)), keyboard([back]), scene))


def _carried_path(request: Request, payload: ShowPath) -> Solution:
    require(len(payload.question.squares) == 2)
    spoilers.guard_route(request, payload.question)
    return request.compute(path_seconds(payload.question.board), solve_path, payload.question, payload.index)


def _show(request: Request, solution: Solution, step: Step) -> Replies:
    """Redraws the route whole, at one step, or animated."""
    if not isinstance(step, int):
        return request.redraw(messages(request, solution, animated=step == ANIMATED)[0])
    require(step < len(solution.route))
    return request.redraw(messages(request, solution, step)[0])


def messages(request: Request, solution: Solution, step: int | None = None, *, animated: bool = False) -> list[Content]:
    """The picture with its caption and buttons, then the route's text if the caption cannot hold it."""
    words, picture = request.words, solution.picture(step)
    notes = remarks(words, solution) if step is None and not animated else position_of(words, solution.question)
    buttons = None
    with optional():
        buttons = _buttons(request, solution, step, animated)
    if buttons is None:
        buttons, notes = (), lines(notes, words("problem.no-buttons"))
    title = with_question(words, heading(words, solution), solution.question)
    title = title if step is None else _step_line(words, solution, step)
    caption, overflow = fit_route(words, picture, title, notes)
    if step is not None and (overflow or (len(solution.route) > LONGEST_CHAIN and step < len(solution.route) - 1)):
        caption = title
    if animated:
        return [with_fallback_picture(words, request.content(caption, buttons, RouteAnimation(picture)), picture)]
    return [request.content(caption, buttons, picture), *overflow]


def _step_line(words: Words, solution: Solution, step: int) -> str:
    board, route, last_two = solution.question.board, solution.route, slice(max(step - 1, 0), step + 1)
    if solution.kind is Kind.TOUR:
        return words("route.at-square", number=step + 1, total=len(route), move=chain(board, route[last_two]))
    move = ARROW.join(notation(board, route)[last_two])
    return words("route.at-move" if step else "route.at-start", number=step, total=solution.moves, move=move)


def _buttons(request: Request, solution: Solution, step: int | None, animated: bool) -> Keyboard:
    """Two rows. In a game the first has only signs, which leaves room in the second for `asking.with_views`."""
    if not solution.moves:
        return ()
    index, question, is_path = solution.index, solution.question, solution.kind is Kind.PATH
    steps = step_buttons(request, step, len(solution.route) - 1, partial(_showing, solution), has_ends=not is_path)
    label = "button.picture" if animated else "button.animate"
    film = request.button(label, _showing(solution, None if animated else ANIMATED))
    if is_path and solution.total > 1:
        steps.append(request.button("button.another", ShowPath(Forward((index + 1) % solution.total), None, question)))
    view: Step = ANIMATED if animated else step
    more = [request.button("button.why", ShowWhy(index, view, question), number=solution.moves)] if is_path else []
    if solution.kind is Kind.TOUR:
        hides_numbers = solution.hides_numbers
        if solution.total != 1:
            another = ShowAnother(Forward(question.index + 1), hides_numbers, replace(question, index=0))
            steps.append(request.labelled("🔀", another))
        other_view = _showing(replace(solution, hides_numbers=not hides_numbers), view)
        more = [request.button("button.numbers" if hides_numbers else "button.lines", other_view)]
    if has_choice_of_rule(question.board):
        return keyboard([replace(button, label=button.label.split()[0]) for button in (*steps, film)], more)
    return keyboard(steps, [film, *more])


def _showing(solution: Solution, step: Step) -> Payload:
    """The payload that shows this solution at this step."""
    if solution.kind is Kind.PATH:
        return ShowPath(solution.index, step, solution.question)
    solved = QuestionWithRoute(solution.question, solution.route)
    if solution.kind is Kind.STARS:
        return ShowStars(False, step, solved)
    return (ShowLines if solution.hides_numbers else ShowTour)(solution.total == 1, step, solved)


@StartButtons()
def _offer(request: Request) -> list[Button]:
    return [request.button("button.route", Run("path"))]


OLD_BUTTONS = OldButtons({"why|{}|{}": "why|{}||{}"})
