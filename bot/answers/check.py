"""/check: the person's own route, drawn and marked."""

from bot.answers.guard import refuse_spoiler
from bot.answers.layout import fit_route
from bot.answers.request import Request
from bot.club.marking import Grade, first_wrong_move, grade
from bot.reading import Question
from bot.replies import Replies, keyboard
from bot.wording import Words, lines
from bot.wording.problems import wrong_move_text
from bot.wording.routes import position
from renderer import RoutePicture
from solver import Board, Route, shortest_path


def check(request: Request, question: Question) -> Replies:
    words, board, route = request.words, question.board, question.squares
    if request.chat.is_group and (puzzle := request.store.puzzles.latest_open(request.chat.id)):
        return request.say(words("check.not-here"), keyboard([request.link("button.solve", f"p_{puzzle.key}")]))
    refuse_spoiler(request, board, route)
    if wrong := first_wrong_move(board, route):
        verdict = lines(words("check.wrong"), wrong_move_text(words, board, wrong))
        picture = RoutePicture(board, wrong.before, mistake=wrong.square)
    else:
        verdict, picture = _legal(words, board, route)
    caption, overflow = fit_route(words, picture, verdict, position(words, board))
    return request.send(request.content(caption, scene=picture), *overflow)


def _legal(words: Words, board: Board, route: Route) -> tuple[str, RoutePicture]:
    mark = grade(board, route)
    if mark in (Grade.OPEN_TOUR, Grade.CLOSED_TOUR):
        squares, closed = tuple(dict.fromkeys(route)), mark is Grade.CLOSED_TOUR
        counts = {"squares": words.squares(len(squares)), "moves": words.moves(len(squares) - 1 + closed)}
        return words(f"check.{mark}", **counts), RoutePicture(board, squares, tour=True, closed=closed)
    fewest = len(shortest_path(board, route[0], route[-1])) - 1
    verdict = words(f"check.{mark}", moves=words.moves(len(route) - 1), fewest=words.moves(fewest))
    return verdict, RoutePicture(board, route)
