"""A puzzle as its group sees it: the post, and the solution when it is revealed."""

from dataclasses import replace

from bot.core.buttons import Keyboard, keyboard
from bot.core.events import Forgotten, Posted
from bot.core.layout import fit_route
from bot.core.replies import MAX_CAPTION, Content, Edit, Replies, Send
from bot.core.request import Context
from bot.core.scenes import task_picture, unsolved_picture
from bot.domain.people import Chat
from bot.storage.puzzles import Puzzle
from bot.wording import Words, length, lines, paragraphs
from bot.wording.routes import listed
from bot.wording.tasks import statement

MOST_SOLVERS_NAMED = 55
"""So many of the longest names still fit in one message."""


def group_words(context: Context, chat: Chat, fallback: str) -> Words:
    """In the language that the group has chosen, or else in that of whoever set the puzzle."""
    return Words(context.store.chats.choices(chat.id).language or fallback)


def post(context: Context, puzzle: Puzzle, reply_to: int | None = None) -> Replies:
    return [Send(puzzle.chat, _content(context, puzzle), reply_to, post_of=puzzle.id)]


def refresh(context: Context, puzzle_id: int) -> Replies:
    """Brings the post's count and buttons up to date."""
    puzzle = context.store.puzzles.with_id(puzzle_id)
    return [Edit(puzzle.chat, puzzle.post, _content(context, puzzle))] if puzzle and puzzle.post else []


def note_post(context: Context, event: Posted) -> Replies:
    """A puzzle that nobody can have seen was never set. One that is posted may have been revealed on the way."""
    store = context.store
    if (schedule := store.schedules.get(event.chat.id)) and schedule.puzzle == event.puzzle_id:
        store.schedules.save(replace(schedule, trouble=event.trouble))
    if event.message_id is None:
        store.puzzles.remove(event.puzzle_id)
        return []
    store.puzzles.set_post(event.puzzle_id, event.message_id)
    puzzle = store.puzzles.with_id(event.puzzle_id)
    return refresh(context, puzzle.id) if puzzle and puzzle.is_revealed else []


def recount(context: Context, event: Forgotten) -> Replies:
    return [edit for puzzle_id in event.puzzles for edit in refresh(context, puzzle_id)]


def solution(context: Context, puzzle: Puzzle, words: Words, reply_to: int | None, buttons: Keyboard = ()) -> Replies:
    task, chat = puzzle.task, puzzle.chat
    scene = task_picture(task, task.solution)
    caption, more = fit_route(words, scene, words("puzzle.solution", moves=words.moves(task.optimum)), "")
    if chat.is_group:
        solvers = _solvers(context, puzzle)
        praise = words(
            "puzzle.solved-by" if solvers else "puzzle.solved-by-nobody",
            names=listed(words, solvers, MOST_SOLVERS_NAMED),
        )
        if length(paragraphs(caption, praise)) <= MAX_CAPTION:
            caption = paragraphs(caption, praise)
        else:
            more.append(Content(praise))
    first = Content(caption, buttons, scene, context.store.chats.choices(chat.id).theme)
    return [*(Send(chat, content, reply_to) for content in (first, *more)), *refresh(context, puzzle.id)]


def _solvers(context: Context, puzzle: Puzzle) -> list[str]:
    return [name for name, progress in context.store.results.all_of(puzzle) if progress.is_solved]


def _content(context: Context, puzzle: Puzzle) -> Content:
    words, task = group_words(context, puzzle.chat, puzzle.language), puzzle.task
    status = lines(
        words("puzzle.closed" if puzzle.is_revealed else "puzzle.open"),
        words("puzzle.solvers", count=len(_solvers(context, puzzle))),
    )
    solve = [] if puzzle.is_revealed else [context.link(words("button.solve"), puzzle.link)]
    digest = [context.link(words("button.digest"), f"d_{puzzle.key}")]
    scene, theme = unsolved_picture(task), context.store.chats.choices(puzzle.chat.id).theme
    return Content(paragraphs(statement(words, task), status), keyboard(solve, digest), scene, theme)
