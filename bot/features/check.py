"""/check: the person's own route, drawn and marked."""

from bot.core.replies import Replies, keyboard
from bot.domain.marking import Grade, first_wrong_move, grade
from bot.features import solving
from bot.features.guard import refuse_spoiler
from bot.features.layout import fit_route
from bot.features.posts import solve_link
from bot.features.request import Request
from bot.reading import Question
from bot.storage.puzzles import Puzzle
from bot.wording import Words, lines
from bot.wording.problems import wrong_move_text
from bot.wording.routes import position
from renderer import RoutePicture
from solver import Board, Route, shortest_path
from solver.ends import tour_length


def check(request: Request, question: Question) -> Replies:
    words, board, route = request.words, question.board, question.squares
    if request.chat.is_group:
        if puzzle := request.store.puzzles.latest_open(request.chat):
            return not_here(request, puzzle)
    elif (puzzle := solving.in_hand(request)) and _is_meant_for(puzzle, question):
        return solving.type_moves(request, puzzle.id, " ".join(map(board.name, route)))
    if len(set(route)) < tour_length(board, route[0]):
        refuse_spoiler(request, board, route)
    if wrong := first_wrong_move(board, route):
        verdict = lines(words("check.wrong"), wrong_move_text(words, board, wrong))
        picture = RoutePicture(board, wrong.before, mistake=wrong.square)
    else:
        verdict, picture = _legal(words, board, route)
    caption, overflow = fit_route(words, picture, verdict, position(words, board))
    return request.send(request.content(caption, scene=picture), *overflow)


def not_here(request: Request, puzzle: Puzzle) -> Replies:
    link = solve_link(request.words, request.telegram, puzzle)
    return request.say(request.words("check.not-here"), keyboard([link]))


def _is_meant_for(puzzle: Puzzle, question: Question) -> bool:
    """A route from the puzzle's start with no board of its own would be wrongly marked on an empty one."""
    board, task = question.board, puzzle.task
    return board == Board() and board.name(question.squares[0]) == task.board.name(task.start)


def _legal(words: Words, board: Board, route: Route) -> tuple[str, RoutePicture]:
    mark = grade(board, route)
    if mark in (Grade.OPEN_TOUR, Grade.CLOSED_TOUR):
        squares, closed = tuple(dict.fromkeys(route)), mark is Grade.CLOSED_TOUR
        counts = {"squares": words.squares(len(squares)), "moves": words.moves(len(squares) - 1 + closed)}
        return words(f"check.{mark}", **counts), RoutePicture(board, squares, tour=True, closed=closed)
    fewest = len(shortest_path(board, route[0], route[-1])) - 1
    verdict = words(f"check.{mark}", moves=words.moves(len(route) - 1), fewest=words.moves(fewest))
    return verdict, RoutePicture(board, route)
