"""/puzzle and /reveal, and the coach's digest."""

from random import Random

from bot.core.events import Typed
from bot.core.replies import MAX_TEXT, Replies, keyboard
from bot.domain.puzzles import Task, make_task
from bot.features import solving
from bot.features.guard import refuse_spoiler
from bot.features.posts import Posts, puzzle_key
from bot.features.request import RefusalError, Request, message_origin
from bot.reading import Form, Level, read_level, read_question
from bot.storage.puzzles import Puzzle
from bot.storage.results import Result
from bot.storage.tables import hashed
from bot.wording import Words, length, lines, paragraphs
from bot.wording.problems import no_route_text
from bot.wording.puzzles import HINTS, statement
from solver import NoRoute


def puzzle(request: Request, text: str) -> Replies:
    store, chat = request.store, request.chat
    if not request.is_admin(chat):
        link = request.link("button.practise", f"puzzle_{read_level(text) or Level.EASY}")
        return request.say(request.words("puzzle.admins-set"), keyboard([link]))
    task = _task(request, text)
    # An edit sets no second puzzle for a group. In private it gets the one that it now asks for.
    key = f"puzzle/{request.origin}" + ("" if chat.is_group else f"/{hashed(text)}")
    with store.transaction():
        earlier = store.puzzles.with_id(store.memos.get(key))
        current = earlier or store.puzzles.add(chat, request.words.language, task)
        store.memos.put(key, request.sender.id, current.id)
    if not chat.is_group:
        return solving.begin(request, current)
    if current.post is not None:
        raise request.refusal("puzzle.already-set")
    return Posts(store, request.telegram).post(current, request.quoted)


def _task(request: Request, text: str) -> Task:
    if level := read_level(text) if text else Level.EASY:
        return make_task(level, Random())
    if any(map(read_level, text.split())):
        raise request.refusal("puzzle.needs-two-squares")
    question = read_question(text, Form.PAIR)
    if len(set(question.squares)) < 2:
        raise request.refusal("puzzle.needs-two-squares")
    if not request.chat.is_group:
        refuse_spoiler(request, question.board, question.squares)
    task = Task(question.board, question.squares[0], question.squares[1:])
    try:
        task.solution  # noqa: B018 - solving it is the test
    except NoRoute as error:
        raise RefusalError(no_route_text(request.words, question, error, tour=False)) from None
    return task


def reveal(request: Request, _: str) -> Replies:
    request.require_admin()
    store, chat = request.store, request.chat
    with store.transaction():
        chosen = store.puzzles.with_id(store.memos.get(f"reveal/{request.origin}")) or _to_reveal(request)
        store.puzzles.reveal(chosen)
        store.memos.put(f"reveal/{request.origin}", request.sender.id, chosen.id)
    posts = Posts(store, request.telegram)
    return posts.solution(chosen, request.words, chat, request.quoted) + posts.refresh(chosen)


def _to_reveal(request: Request) -> Puzzle:
    puzzles, chat = request.store.puzzles, request.chat
    chosen = _replied_to(request) if chat.is_group else solving.in_hand(request)
    chosen = chosen or puzzles.latest_open(chat)
    if chosen is None:
        raise request.refusal("puzzle.none-open")
    if chosen.chat.id != chat.id:
        raise request.refusal("puzzle.revealed-in-group")
    if not chat.is_group:
        refuse_spoiler(request, chosen.task.board, (chosen.task.start, *chosen.task.goals))
    return chosen


def _replied_to(request: Request) -> Puzzle | None:
    """The puzzle whose post, or whose command, is being answered."""
    event, store = request.event, request.store
    if not isinstance(event, Typed):
        return None
    set_by_command = store.memos.get(f"puzzle/{message_origin(request.chat, event.reply_to)}")
    return store.puzzles.with_key(puzzle_key(event.about)) or store.puzzles.with_id(set_by_command)


def digest(request: Request, chosen: Puzzle) -> Replies:
    """Who tried, how often, and with which hints. It goes to an admin's private chat."""
    words = request.words
    if not request.is_admin(chosen.chat):
        raise request.refusal("digest.admins-only")
    rows = [_digest_row(words, result) for result in request.store.results.all_of(chosen)]
    pages = [paragraphs(statement(words, chosen.task), words("digest.title" if rows else "digest.nobody"))]
    for row in rows:
        if length(pages[-1]) + length(row) < MAX_TEXT:
            pages[-1] = lines(pages[-1], row)
        else:
            pages.append(row)
    return request.send(*map(request.content, pages))


def _digest_row(words: Words, result: Result) -> str:
    hints = ", ".join(words(f"digest.hint-{hint}") for hint in HINTS[: result.hints])
    return words(
        "digest.solved" if result.is_solved else "digest.unsolved",
        name=result.name,
        attempts=words("count.attempts", count=result.attempts),
        hints=words("digest.hints", hints=hints) if hints else words("digest.no-hints"),
    )
