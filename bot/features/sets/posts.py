"""A set as its group sees it: the post, and the solutions when it closes."""

from dataclasses import dataclass, replace

from bot.core.buttons import Keyboard, keyboard
from bot.core.events import Delivered, Event, to_json
from bot.core.handlers import Listener, Timer
from bot.core.layout import fit_route, fit_routes
from bot.core.needs import Admins
from bot.core.replies import MAX_CAPTION, NOTHING, Content, Edit, Replies, Send
from bot.core.request import Context
from bot.dialogue.scenes import unsolved_picture
from bot.dialogue.spoilers import SolveLink
from bot.domain.people import Chat, Forgotten
from bot.domain.scores import ranked
from bot.domain.timetable import local
from bot.features.sets.links import DigestLink
from bot.reading.durations import LONGEST_CONTEST
from bot.storage import Store
from bot.storage.puzzles import Puzzle
from bot.wording import Words, length, lines, paragraphs, plain
from bot.wording.report import labels
from bot.wording.routes import chain, listed
from bot.wording.tasks import set_title, standings, statement
from bot.wording.zones import zone_name
from renderer import Gallery, Standings

MOST_SOLVERS_NAMED = 55
"""So many of the longest names still fit in one message."""
PLACES_ON_A_POST = 10


@dataclass(frozen=True)
class TimeUp(Event, tag="TimeUp"):
    """The deadline of the set that begins with this puzzle has passed."""

    first: int


@dataclass(frozen=True)
class NameSolvers(Event, tag="NameSolvers"):
    """The message that names a closed set's solvers is about to be sent."""

    first: int
    language: str
    under_solutions: bool
    """The names go in the caption of the solutions."""


@dataclass(frozen=True)
class RedrawPost(Event, tag="RedrawPost"):
    """The edit of this puzzle's post is about to be sent."""

    puzzle: int


def note_admins(context: Context, group: int) -> None:
    """Remembers a group's admins, to leave them out of scores that are shown without asking Telegram, as a post's."""
    admins = context.fetch(Admins(group))
    if admins and context.can_save:
        context.store.members.set_admins(group, admins)


def post(context: Context, puzzles: list[Puzzle], reply_to: int | None = None) -> Replies:
    return [Send(puzzles[0].chat, _content(context, puzzles), reply_to, post_of=puzzles[0].id)]


def refresh(context: Context, puzzle_id: int) -> Replies:
    """Brings the post of this puzzle's set up to date."""
    puzzle = context.store.puzzles.with_id(puzzle_id)
    if puzzle is None or puzzle.post is None:
        return []
    return [Edit(puzzle.chat, puzzle.post, _content(context, context.store.puzzles.in_set(puzzle.first)), puzzle.first)]


def refresh_when_sent(puzzle: Puzzle) -> Replies:
    """Like `refresh`, but counts only when the edit's turn comes, so that a class shares one count."""
    renewal = to_json(RedrawPost(puzzle.chat, puzzle.id))
    return [Edit(puzzle.chat, puzzle.post, NOTHING, puzzle.first, renewal=renewal)] if puzzle.post else []


@Listener(Delivered)
def note_post(context: Context, event: Delivered) -> Replies:
    """Stores which message a set's post is, and redraws it if the set changed on the way. A lost one is removed."""
    if event.post_kind:
        return []
    store = context.store
    if (schedule := store.schedules.get(event.chat.id)) and schedule.puzzle == event.post_of:
        store.schedules.save(replace(schedule, trouble=event.trouble))
    if (puzzle := store.puzzles.with_id(event.post_of)) is None:
        return []
    if is_lost(store, puzzle, event):
        store.puzzles.remove(puzzle.id)
        return []
    store.puzzles.set_post(puzzle.id, event.chat.id, event.message_id, event.date)
    is_stale = puzzle.is_revealed or puzzle.post or (puzzle.is_contest and store.now() - puzzle.created > 30)
    return refresh(context, puzzle.id) if is_stale else []


def is_lost(store: Store, puzzle: Puzzle, event: Delivered) -> bool:
    """Whether the set's post was given up. If someone has opened the set, the post was seen after all."""
    return bool(event.trouble) and not store.results.all_of(puzzle)


@Listener(Forgotten)
def recount(context: Context, event: Forgotten) -> Replies:
    """Brings up to date the posts that counted someone who has been erased."""
    firsts = {puzzle.first for puzzle in map(context.store.puzzles.with_id, event.puzzles) if puzzle}
    return [edit for first in firsts for edit in refresh(context, first)]


@Timer()
def overdue(store: Store) -> list[TimeUp]:
    return [TimeUp(puzzle.chat, puzzle.id) for puzzle in store.puzzles.overdue()]


@Listener(TimeUp)
def close_on_time(context: Context, event: TimeUp) -> Replies:
    """Closes the set, unless its deadline was moved while this event waited."""
    puzzle = context.store.puzzles.with_id(event.first)
    if puzzle is None or puzzle.is_revealed or puzzle.deadline is None or puzzle.deadline > context.store.now():
        return []
    return close_in_group(context, puzzle)


def close_in_group(context: Context, puzzle: Puzzle) -> Replies:
    """Closes a set that nobody in its group asked to close. The solutions go under its post."""
    puzzles, chat = context.store.puzzles.in_set(puzzle.first), puzzle.chat
    replies = close(context, puzzles, context.words_for(chat, puzzle.language), chat, puzzle.post)
    return may_leave_topic(replies)


def may_leave_topic(replies: Replies) -> Replies:
    """Lets these messages go to the group's general topic if their own is closed or gone."""
    return [replace(reply, may_leave_topic=True) if isinstance(reply, Send) else reply for reply in replies]


def close(
    context: Context, puzzles: list[Puzzle], words: Words, chat: Chat, reply_to: int | None, buttons: Keyboard = ()
) -> Replies:
    """Reveals the puzzles: their solutions on one picture, who solved how many, and a contest's standings."""
    if chat.is_group:
        note_admins(context, chat.id)
    for puzzle in puzzles:
        context.store.puzzles.reveal(puzzle)
    first, *more = _solutions(words, puzzles)
    first = replace(first, keyboard=buttons, theme=context.store.chats.choices(chat.id).theme)
    messages = [Send(chat, content, reply_to) for content in (first, *more)]
    if chat.is_group:
        places = _places(context, puzzles)
        caption = paragraphs(first.text, _praise(words, places, len(puzzles)))
        fits = not puzzles[0].is_contest and length(caption) <= MAX_CAPTION
        event = NameSolvers(chat, puzzles[0].id, words.language, under_solutions=fits)
        named = Send(chat, _solvers(context, event, puzzles), reply_to, renewal=to_json(event))
        messages = [named, *messages[1:]] if fits else [*messages, named]
    return [*messages, *refresh(context, puzzles[0].id)]


@Listener(NameSolvers)
def name_solvers(context: Context, event: NameSolvers) -> Replies:
    puzzles = context.store.puzzles.in_set(event.first)
    return [Send(event.chat, _solvers(context, event, puzzles))] if puzzles else []


def _solvers(context: Context, event: NameSolvers, puzzles: list[Puzzle]) -> Content:
    """The message that says who solved a closed set: a contest's standings, or else praise."""
    words, places = Words(event.language), _places(context, puzzles)
    theme = context.store.chats.choices(event.chat.id).theme
    if puzzles[0].is_contest:
        table = Standings(plain(words("set.standings")), tuple(places), len(puzzles)) if places else None
        text = standings(words, "set.standings", places, PLACES_ON_A_POST)
        return Content(text, scene=table, theme=theme, language=words.language)
    praise = _praise(words, places, len(puzzles))
    if not event.under_solutions:
        return Content(praise)
    solutions = _solutions(words, puzzles)[0]
    caption = paragraphs(solutions.text, praise)
    return replace(solutions, text=caption if length(caption) <= MAX_CAPTION else solutions.text, theme=theme)


def routes(puzzles: list[Puzzle]) -> list[str]:
    """The solutions of a set, as numbered lines."""
    return [f"{place}) {chain(each.task.board, each.task.solution)}" for place, each in enumerate(puzzles, 1)]


def _solutions(words: Words, puzzles: list[Puzzle]) -> list[Content]:
    tasks = [puzzle.task for puzzle in puzzles]
    pictures = tuple(task.picture(task.solution) for task in tasks)
    if len(tasks) == 1:
        caption, more = fit_route(words, pictures[0], words("puzzle.solution", moves=words.moves(tasks[0].optimum)), "")
        return [Content(caption, scene=pictures[0], language=words.language), *more]
    caption, more = fit_routes(words("set.solutions"), lines(*routes(puzzles)))
    return [Content(caption, scene=Gallery(pictures), language=words.language), *more]


def _places(context: Context, puzzles: list[Puzzle]) -> list[tuple[int, str, int]]:
    points = context.store.results.points(puzzles[0])
    called = labels(context.store.members.pupils(puzzles[0].chat.id)) if points else {}
    return ranked((called[person], count) for person, count in points.items())


def _praise(words: Words, places: list[tuple[int, str, int]], total: int) -> str:
    if not places:
        return words("puzzle.solved-by-nobody" if total == 1 else "set.solved-by-nobody")
    if total == 1:
        return words("puzzle.solved-by", names=listed(words, (name for _, name, _ in places), MOST_SOLVERS_NAMED))
    by_count: dict[int, list[str]] = {}
    for _, name, solved in places[:MOST_SOLVERS_NAMED]:
        by_count.setdefault(solved, []).append(name)
    rows = (words("set.solved-by", solved=count, total=total, names=", ".join(who)) for count, who in by_count.items())
    unnamed = len(places) - MOST_SOLVERS_NAMED
    return lines(*rows, words("count.more", count=unnamed) if unnamed > 0 else "")


def _content(context: Context, puzzles: list[Puzzle]) -> Content:
    first, results = puzzles[0], context.store.results
    words, chosen = context.words_for(first.chat, first.language), context.store.chats.choices(first.chat.id)
    pictures = tuple(unsolved_picture(puzzle.task) for puzzle in puzzles)
    is_set = len(puzzles) > 1
    invitation = "" if first.is_revealed else words("set.open" if is_set else "puzzle.open")
    begun = words("set.begun", count=results.count_begun(first))
    if first.is_contest:
        score = standings(words, "set.standings", _places(context, puzzles), PLACES_ON_A_POST)
    else:
        finishers = list(results.points(first).values()).count(len(puzzles))
        score = words("set.finishers" if is_set else "puzzle.solvers", count=finishers)
    title = set_title(words, [puzzle.task for puzzle in puzzles]) if is_set else statement(words, first.task)
    tally = "" if first.is_withdrawn else lines(begun, score)
    text = paragraphs(title, lines(invitation, state(context, words, first, len(puzzles)), tally))
    label = words("button.practise" if first.is_revealed else "button.solve")
    solve = [] if first.is_withdrawn else [context.link(label, SolveLink(first.key))]
    digest = [context.link(words("button.digest"), DigestLink(first.key))]
    scene = Gallery(pictures) if is_set else pictures[0]
    return Content(text, keyboard(solve, digest), scene, chosen.theme, language=words.language)


def state(context: Context, words: Words, puzzle: Puzzle, size: int) -> str:
    """Says that a set of this size is withdrawn or closed, or when it will close. Empty if it has no deadline."""
    if puzzle.is_withdrawn:
        return words("set.withdrawn")
    if puzzle.is_revealed:
        return words("set.closed" if size > 1 else "puzzle.closed")
    if puzzle.deadline is None:
        return ""
    zone = context.store.chats.choices(puzzle.chat.id).zone
    if puzzle.is_contest and puzzle.deadline - puzzle.created <= 60 * LONGEST_CONTEST:
        minutes = words("set.contest", minutes=round((puzzle.deadline - puzzle.created) / 60))
        return f"{minutes} {words('set.ends', time=f'{local(puzzle.deadline, zone):%H:%M}')}" if zone else minutes
    zone = zone or "UTC"
    return words("set.until", time=words.moment(local(puzzle.deadline, zone)), zone=zone_name(words, zone))


@Listener(RedrawPost)
def _redraw(context: Context, event: RedrawPost) -> Replies:
    return refresh(context, event.puzzle)
