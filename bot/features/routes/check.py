"""/check: the person's own route, drawn and marked."""

from bot.core.handlers import Menu
from bot.core.layout import fit_route
from bot.core.replies import Replies
from bot.core.request import Request
from bot.dialogue import spoilers
from bot.dialogue.commands import QuestionCommand
from bot.domain.marking import mark_route
from bot.domain.notes import noted_route
from bot.domain.proofs import illegal_move_picture
from bot.domain.questions import Form, Question
from bot.domain.solutions import path_seconds, with_pattern
from bot.storage import optional
from bot.wording import lines
from bot.wording.problems import verdict_position, verdict_remarks, verdict_text
from renderer import RoutePicture, Scene


@QuestionCommand(
    "check",
    Form.ROUTE,
    fewest_squares=2,
    page="learn",
    menu=Menu.MEMBERS,
    example="A5 B3 D4 B5 C7",
    guard=spoilers.guard_verdict,
    takes_via=True,
    prefers_exchanges=True,
    is_implied=True,
)
def check(request: Request, question: Question) -> Replies:
    verdict = request.compute(path_seconds(question.board), mark_route, question)
    words, board, wrong = request.words, verdict.board, verdict.wrong_move
    credit = _how_to_get_credit(request) if verdict.is_right and not verdict.is_tour else ""
    footer = lines(verdict_remarks(words, verdict), verdict_position(words, question), credit)
    if verdict.line:  # The pieces have moved, so only the last move can be drawn.
        last = wrong.before[-1:] if wrong else verdict.route[-2:]
        picture = RoutePicture(board, last, mistake=wrong.square if wrong else None)
        return request.say(lines(verdict_text(words, verdict), footer), scene=noted_route(picture))
    if wrong:
        picture = RoutePicture(board, wrong.before, tour=verdict.is_tour, mistake=wrong.square)
    else:
        is_ring = verdict.is_tour and verdict.is_right and verdict.closes
        picture = RoutePicture(board, verdict.route, tour=verdict.is_tour, closed=is_ring)
        picture = with_pattern(picture) if verdict.is_tour and verdict.is_right else picture
    caption, overflow = fit_route(words, picture, verdict_text(words, verdict), footer)
    if board.is_game and not verdict.is_tour:
        scene: Scene = noted_route(picture)
    else:
        scene = (illegal_move_picture(board, wrong) if wrong else None) or picture
    return request.send(request.content(caption, scene=scene), *overflow)


def _how_to_get_credit(request: Request) -> str:
    """A line for someone whose route may be homework that they never opened.

    It does not depend on the route, so a stranger learns nothing about any group's puzzles.
    """
    with optional():  # Routes are marked even with no database.
        if not request.chat.is_group and request.store.sets.any_unknown_to(request.sender.id):
            return request.words("check.no-credit")
    return ""
