"""A puzzle as its group sees it: the post, and the solution when it is revealed."""

from dataclasses import dataclass
from functools import partial

from bot.core.events import Chat
from bot.core.replies import MAX_CAPTION, Button, Content, Edit, Replies, Send, keyboard
from bot.domain.puzzles import Task
from bot.features.layout import fit_route
from bot.features.request import Lookups, start_link
from bot.storage import Store
from bot.storage.puzzles import Puzzle
from bot.wording import Words, length, lines, paragraphs
from bot.wording.puzzles import statement
from bot.wording.routes import listed
from renderer import RoutePicture
from solver import Route, Square

MOST_SOLVERS_NAMED = 55
"""So many of the longest names still fit in one message."""


def picture(task: Task, route: Route, *, step: int | None = None, mistake: Square | None = None) -> RoutePicture:
    if task.has_stars:
        return RoutePicture(task.board, route, step=step, mistake=mistake, stars=frozenset(task.goals))
    return RoutePicture(task.board, route, step=step, mistake=mistake, goal=task.goals[0])


def solve_link(words: Words, telegram: Lookups, puzzle: Puzzle) -> Button:
    return start_link(words, telegram, "button.solve", f"p_{puzzle.key}")


def puzzle_key(about: str) -> str:
    """The key of the puzzle whose post an event replies to, or "". A post's last button is the digest's link."""
    return about.removeprefix("d_") if about.startswith("d_") else ""


@dataclass(frozen=True)
class Posts:
    store: Store
    telegram: Lookups

    def post(self, puzzle: Puzzle, reply_to: int | None = None) -> Replies:
        return [Send(puzzle.chat, self._content(puzzle), reply_to, partial(self.store.puzzles.set_post, puzzle))]

    def refresh(self, puzzle: Puzzle) -> Replies:
        """Brings the post's count and buttons up to date."""
        return [] if puzzle.post is None else [Edit(puzzle.chat, puzzle.post, partial(self._content, puzzle))]

    def solution(self, puzzle: Puzzle, words: Words, chat: Chat, reply_to: int | None) -> Replies:
        task = puzzle.task
        scene = picture(task, task.solution)
        heading = words("puzzle.solution", moves=words.moves(task.optimum))
        caption, more = fit_route(words, scene, heading, "")
        if chat.is_group:
            solvers = [result.name for result in self.store.results.all_of(puzzle) if result.is_solved]
            praise = words(
                "puzzle.solved-by" if solvers else "puzzle.solved-by-nobody",
                names=listed(words, solvers, MOST_SOLVERS_NAMED),
            )
            if length(paragraphs(caption, praise)) <= MAX_CAPTION:
                caption = paragraphs(caption, praise)
            else:
                more.append(Content(praise))
        first = Content(caption, scene=scene, theme=self.store.chats.choices(chat.id).theme)
        return [Send(chat, content, reply_to) for content in (first, *more)]

    def _content(self, puzzle: Puzzle) -> Content:
        puzzle = self.store.puzzles.with_id(puzzle.id) or puzzle
        words, task = Words(puzzle.language), puzzle.task
        solvers = sum(result.is_solved for result in self.store.results.all_of(puzzle))
        status = lines(
            words("puzzle.closed" if puzzle.is_revealed else "puzzle.open"), words("puzzle.solvers", count=solvers)
        )
        solve = [] if puzzle.is_revealed else [solve_link(words, self.telegram, puzzle)]
        digest = [start_link(words, self.telegram, "button.digest", f"d_{puzzle.key}")]
        theme = self.store.chats.choices(puzzle.chat.id).theme
        text = paragraphs(statement(words, task), status)
        return Content(text, keyboard(solve, digest), picture(task, (task.start,), step=0), theme)
