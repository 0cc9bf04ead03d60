"""The olympiad's files: a CHESS.DAT is answered with CHESS.SOL, and a pupil's CHESS.SOL is marked."""

from bot.core import asking
from bot.core.events import Uploaded
from bot.core.feature import Feature, Upload
from bot.core.needs import Download
from bot.core.replies import Content, Replies, TextFile
from bot.core.request import Request
from bot.domain.marking import first_wrong_move
from bot.domain.questions import Question
from bot.domain.solutions import solve_path
from bot.reading import MAX_FILE_BYTES, Mistake, SolutionFile, read_task
from bot.wording import Words, lines
from bot.wording.problems import mistake_text, wrong_move_text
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


def upload(request: Request, event: Uploaded) -> Replies:
    words = request.words
    data = None if (event.size or 0) > MAX_FILE_BYTES else request.fetch(Download(event.file_id, MAX_FILE_BYTES))
    if data is None:
        raise request.refusal("olympiad.too-large")
    try:
        question = read_task(data)
    except Mistake as mistake:
        return request.say(lines(mistake_text(words, mistake), words("olympiad.example")))
    file = TextFile(SOLUTION_FILE, solution_text(question.board, solve_path(question).route))
    return asking.ask(request, "path", question) + request.send(Content("", file=file))


FEATURE = Feature(upload=Upload(upload))
