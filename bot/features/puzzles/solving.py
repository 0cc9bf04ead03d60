"""A puzzle as a board to play on: working through a set, and practice that follows the pupil."""

from dataclasses import replace

from bot.core import playing
from bot.core.buttons import Button, Keyboard, Press, StaleButtonError, keyboard, pack
from bot.core.events import Pressed
from bot.core.feature import BoardKind
from bot.core.playing import Play
from bot.core.replies import Replies
from bot.core.request import Request
from bot.domain.puzzles import CLEAN_RUN, next_level
from bot.domain.questions import Level
from bot.domain.tasks import Progress
from bot.features.puzzles import posts
from bot.storage.conversations import BoardId
from bot.storage.puzzles import Puzzle
from bot.wording import lines
from bot.wording.routes import recent_moves
from bot.wording.tasks import reminder, statement

PRESS_RETENTION = 150
"""Telegram does not say when a button was pressed, only that it was within so many seconds."""


class Puzzles(BoardKind):
    name = "puzzle"

    def load(self, request: Request, board_id: int) -> Progress | None:
        """Only the puzzle's link makes a result, so a guessed id opens nothing."""
        puzzle = request.store.puzzles.with_id(board_id)
        progress = request.store.results.of(puzzle, request.sender.id) if puzzle else None
        return replace(progress, is_closed=True) if puzzle and progress and _is_late(request, puzzle) else progress

    def save(self, play: Play) -> Replies:
        request = play.request
        request.store.results.save(play.board.id, request.sender.id, play.progress, request.event.date)
        return posts.refresh(play.request, play.board.id) if play.progress.is_solved else []

    def heading(self, play: Play, *, is_fresh: bool) -> str:
        words, puzzle = play.request.words, _puzzle(play)
        puzzles = play.request.store.puzzles.in_set(puzzle.first)
        place = {"number": puzzles.index(puzzle) + 1, "total": len(puzzles)}
        if is_fresh:
            return statement(words, play.task, words("set.place", **place) if len(puzzles) > 1 else "")
        return (f"{words('set.short-place', **place)} " if len(puzzles) > 1 else "") + reminder(words, play.task)

    def finale(self, play: Play) -> tuple[str, Keyboard]:
        request, task, puzzle = play.request, play.task, _puzzle(play)
        words, results = request.words, [progress for _, progress in _results(request, puzzle)]
        solved = sum(progress.is_solved for progress in results)
        tally = words("set.all-solved" if solved == len(results) else "set.progress", solved=solved, total=len(results))
        text = lines(
            words("puzzle.solved", moves=words.moves(task.optimum)),
            recent_moves(task.board, play.progress.route),
            reminder(words, task),
            tally if len(results) > 1 else "",
        )
        return text, keyboard(sequel(request, puzzle))

    def following(self, play: Play) -> BoardId | None:
        puzzle = _following(play.request, _puzzle(play))
        return BoardId(self.name, puzzle.id) if puzzle else None

    def extras(self, play: Play) -> list[Button]:
        request, puzzle = play.request, _puzzle(play)
        skip = [request.button("button.skip", play.data("skip"))] if len(_results(request, puzzle)) > 1 else []
        return skip if puzzle.chat.is_group else [*skip, request.button("button.answer", play.data("answer"))]


def _is_late(request: Request, puzzle: Puzzle) -> bool:
    """By when it was sent, and not by when the bot got to read it."""
    sent = request.event.date - PRESS_RETENTION * isinstance(request.event, Pressed)
    return puzzle.deadline is not None and sent >= puzzle.deadline


def open_set(request: Request, puzzle: Puzzle) -> Replies:
    """At the first puzzle that the person has yet to solve."""
    store, person, notice = request.store, request.sender, ""
    if not (puzzle.is_revealed or _is_late(request, puzzle)):
        for each in store.puzzles.in_set(puzzle.first):
            store.results.begin(each, person)
            store.conversations.put_behind(person.id, BoardId("puzzle", each.id))
        if puzzle.chat.is_group and store.members.tell(puzzle.chat.id, person.id):
            notice = request.words("set.seen-by-admins")
    if not (results := _results(request, puzzle)):
        raise request.refusal("puzzle.is-over")
    shown = next((each for each, progress in results if not progress.is_solved), results[-1][0])
    return playing.begin(request, BoardId("puzzle", shown.id), notice)


def press_skip(request: Request, press: Press) -> Replies:
    """Goes on to the next puzzle of the set that is still to be solved, and round again after the last."""
    if press.text(0) != Puzzles.name or (play := playing.load(request, playing.board_of(press))) is None:
        raise StaleButtonError
    puzzle = _puzzle(play)
    return playing.begin(request, BoardId("puzzle", (_following(request, puzzle) or puzzle).id))


def _results(request: Request, puzzle: Puzzle) -> list[tuple[Puzzle, Progress]]:
    store = request.store
    results = ((each, store.results.of(each, request.sender.id)) for each in store.puzzles.in_set(puzzle.first))
    return [(each, progress) for each, progress in results if progress]


def _following(request: Request, puzzle: Puzzle) -> Puzzle | None:
    waiting = [each for each, progress in _results(request, puzzle) if not progress.is_over and each.id != puzzle.id]
    return min(waiting, key=lambda each: (each.id < puzzle.id, each.id), default=None)


def sequel(request: Request, puzzle: Puzzle) -> list[Button]:
    if _following(request, puzzle):
        return [request.button("button.next-in-set", pack("skip", Puzzles.name, puzzle.id), is_main=True)]
    return _more_practice(request, puzzle)


def _puzzle(play: Play) -> Puzzle:
    puzzle = play.request.store.puzzles.with_id(play.board.id)
    assert puzzle
    return puzzle


def _more_practice(request: Request, puzzle: Puzzle) -> list[Button]:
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
