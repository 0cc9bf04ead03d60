"""/sheet: puzzles to print. The file holds the key, so it goes only to a private chat."""

from dataclasses import replace

from bot.core.buttons import keyboard
from bot.core.events import Typed
from bot.core.handlers import Menu, Tap
from bot.core.payloads import Link
from bot.core.replies import Replies
from bot.core.request import Request
from bot.dialogue import spoilers
from bot.dialogue.commands import WordsCommand
from bot.domain.puzzles import MOST_ON_A_SHEET, USUAL_SHEET, NoPuzzlesLeftError, Selection, make_set
from bot.domain.tasks import Task
from bot.features.sets import own, posts, revealing
from bot.reading.selections import read_selection
from bot.storage.puzzles import PuzzleSet
from bot.wording import LANGUAGES, Words, lines, plain
from bot.wording.tasks import explained, filled, level_of, obstacle_rules
from renderer import Sheet, SheetPuzzle

_LEGEND = ("start", "goal", "star", "attacked", "wall")


@WordsCommand("sheet", page="club", menu=Menu.ADMINS, example="6 medium", may_take_squares=True, takes_studies=True)
def sheet(request: Request, text: str) -> Replies:
    event, words = request.event, request.words
    if isinstance(event, Typed) and event.reply_to and not text:
        if (puzzle_set := revealing.replied_to(request, event)) is None:
            raise request.refusal("sheet.which-set")
        if not request.chat.is_group:
            return print_set(request, puzzle_set)
        posts.require_admin(request, puzzle_set.chat, "sheet.admins-only")
        return _offer(request, "sheet.of-this-set", PrintLink(puzzle_set.key))
    if own.is_own(text):
        if request.chat.is_group:
            raise request.refusal("own.sheet-in-private")
        tasks, left_out = own.typed_tasks(request, text, MOST_ON_A_SHEET)
        return left_out + send_sheet(request, words, tasks)
    selection = read_selection(text, USUAL_SHEET, MOST_ON_A_SHEET)
    if request.chat.is_group:
        return _offer(request, "sheet.in-private", SheetLink(selection.count, selection.name, words.language))
    return _print_fresh(request, words, selection)


def _offer(request: Request, key: str, link: Link) -> Replies:
    return request.say(request.words(key), keyboard([request.link(request.words("sheet.button"), link)]))


class SheetLink(Link, verb="s"):
    count: int
    name: str
    """The `Selection.name` of its puzzles."""
    language: str


@Tap(SheetLink)
def follow_link(request: Request, link: SheetLink) -> Replies:
    """Makes a sheet. Everyone gets different puzzles, so a pupil's key is no use on the coach's sheet."""
    try:
        selection = Selection.named(link.count, link.name)
    except ValueError:
        raise request.refusal("problem.stale-link") from None
    if link.language not in LANGUAGES or not 1 <= selection.count <= MOST_ON_A_SHEET:
        raise request.refusal("problem.stale-link")
    return _print_fresh(request, Words(link.language), selection)


def _print_fresh(request: Request, words: Words, selection: Selection) -> Replies:
    still_open = tuple(puzzle.task for puzzle in request.store.puzzles.open_for(request.sender.id))
    try:
        tasks = request.compute(selection.seconds, make_set, selection, repr(request.event), still_open)
    except NoPuzzlesLeftError:
        raise request.refusal("own.none-left") from None
    return send_sheet(request, words, tasks)


def print_set(request: Request, puzzle_set: PuzzleSet) -> Replies:
    """Sends the set as a sheet, unless its key would give away a puzzle that is open in another chat."""
    posts.require_admin(request, puzzle_set.chat, "sheet.admins-only")
    spoilers.guard_tasks(request, puzzle_set.tasks, puzzle_set.chat)
    return send_sheet(request, request.words_for(puzzle_set.chat, puzzle_set.language), puzzle_set.tasks)


def send_sheet(request: Request, words: Words, tasks: tuple[Task, ...]) -> Replies:
    caption = lines(f"🖨 <b>{_title(request.words, tasks)}</b>", request.words("sheet.caption"))
    return request.say(caption, scene=make_sheet(words, tasks))


def make_sheet(words: Words, tasks: tuple[Task, ...]) -> Sheet:
    title = _title(words, tasks)
    legend = tuple(words(f"sheet.{mark}") for mark in _LEGEND)
    puzzles = tuple(_sheet_puzzle(words, task) for task in tasks)
    return Sheet(title, words("sheet.name"), legend, words("sheet.key", title=title), puzzles)


def _title(words: Words, tasks: tuple[Task, ...]) -> str:
    if any(task.is_own for task in tasks):
        return words("own.sheet-title" if tasks[1:] else "sheet.own-title")
    return words("sheet.title", level=level_of(words, tasks))


def _sheet_puzzle(words: Words, task: Task) -> SheetPuzzle:
    board = task.board
    rule = filled(words, task, "sheet-rule")
    rules = [words("sheet.rule-unmarked")] if task.hides_attacks and board.pieces else obstacle_rules(words, board)
    route = " – ".join(map(board.name, task.solution))
    return SheetPuzzle(
        replace(task.picture(task.solution), hides_attacks=task.hides_attacks),
        plain(" ".join([rule] if task.is_one_move else [rule, *rules])),
        plain(explained(words, task, task.solution)) or f"{words.moves(task.optimum)}: {route}",
    )


class PrintLink(Link, verb="k"):
    key: str


@Tap(PrintLink)
def _follow_print_link(request: Request, link: PrintLink) -> Replies:
    return print_set(request, posts.linked(request, link.key))
