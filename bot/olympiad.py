"""The olympiad's answer file: writing one, and marking a pupil's."""

from bot.domain.marking import first_wrong_move
from bot.reading import Question, SolutionFile
from bot.wording import Words
from bot.wording.problems import wrong_move_text
from solver import Board, Route, shortest_path

TASK_FILE = "CHESS.DAT"
SOLUTION_FILE = "CHESS.SOL"


def solution_text(board: Board, route: Route) -> str:
    """The number of moves, then the square after each."""
    return "".join(f"{line}\n" for line in (len(route) - 1, *map(board.name, route[1:])))


def fault_in(words: Words, task: Question, answer: SolutionFile) -> str | None:
    """The first thing wrong with an answer, or None if it is one of the shortest routes."""
    board, (start, end) = task.board, task.squares
    route, fewest = (start, *answer.squares), len(shortest_path(board, start, end)) - 1
    if answer.squares[:1] == (start,):
        return words("olympiad.start-listed", line=answer.lines[0], square=board.name(start))
    if answer.count != len(answer.squares):
        return words("olympiad.miscounted", count=answer.count, squares=words.squares(len(answer.squares)))
    if wrong := first_wrong_move(board, route):
        line = words("problem.line", line=answer.lines[len(wrong.before) - 1])
        return f"{line} {wrong_move_text(words, board, wrong)}"
    if route[-1] != end:
        return words("olympiad.wrong-end", square=board.name(route[-1]), end=board.name(end))
    if answer.count != fewest:
        return words("olympiad.too-long", moves=words.moves(answer.count), fewest=words.moves(fewest))
    return None
