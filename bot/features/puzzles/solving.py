"""A puzzle as a board to play on, and practice that follows the pupil."""

from bot.core.buttons import Button, Keyboard, keyboard, pack
from bot.core.feature import BoardKind
from bot.core.playing import Play
from bot.core.replies import Replies
from bot.core.request import Request
from bot.domain.puzzles import CLEAN_RUN, next_level
from bot.domain.questions import Level
from bot.domain.tasks import Progress
from bot.features.puzzles import posts
from bot.storage.puzzles import Puzzle
from bot.wording import lines
from bot.wording.routes import recent_moves
from bot.wording.tasks import reminder, statement


class Puzzles(BoardKind):
    name = "puzzle"

    def load(self, request: Request, board_id: int) -> Progress | None:
        """Only the puzzle's link makes a result, so a guessed id opens nothing."""
        puzzle = request.store.puzzles.with_id(board_id)
        return request.store.results.of(puzzle, request.sender.id) if puzzle else None

    def save(self, play: Play) -> Replies:
        play.request.store.results.save(play.board.id, play.request.sender.id, play.progress)
        return posts.refresh(play.request, play.board.id) if play.progress.is_solved else []

    def heading(self, play: Play, *, is_fresh: bool) -> str:
        return (statement if is_fresh else reminder)(play.request.words, play.task)

    def finale(self, play: Play) -> tuple[str, Keyboard]:
        words, task = play.request.words, play.task
        solved = words("puzzle.solved", moves=words.moves(task.optimum))
        text = lines(solved, recent_moves(task.board, play.progress.route), reminder(words, task))
        return text, keyboard(more_practice(play.request, _puzzle(play)))

    def extras(self, play: Play) -> list[Button]:
        return [] if _puzzle(play).chat.is_group else [play.request.button("button.answer", play.data("answer"))]


def _puzzle(play: Play) -> Puzzle:
    puzzle = play.request.store.puzzles.with_id(play.board.id)
    assert puzzle
    return puzzle


def more_practice(request: Request, puzzle: Puzzle) -> list[Button]:
    """Another puzzle like this one, after one of the level that the last few suggest."""
    store, level = request.store, puzzle.task.level or Level.EASY
    earlier = [each for each in store.puzzles.latest_in(request.sender.id, CLEAN_RUN) if each.id < puzzle.id]
    results = [progress for each in (puzzle, *earlier) if (progress := store.results.of(each, request.sender.id))]
    suggested = next_level(results) if puzzle.task.level else level
    same = request.button("button.next-puzzle", pack("run", "puzzle", level), is_main=suggested is level)
    if suggested is level:
        return [same]
    if suggested is None:
        return [*(button for row in request.offers() for button in row if button.is_main), same]
    name = request.words(f"level.{suggested}")
    return [request.button("button.level", pack("run", "puzzle", suggested), is_main=True, level=name), same]
