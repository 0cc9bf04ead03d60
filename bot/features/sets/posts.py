"""A set as its group sees it: the post, and the solutions when it closes."""

from collections.abc import Sequence
from dataclasses import replace

from bot.core.buttons import Keyboard, keyboard
from bot.core.events import Delivered, Event, Typed, to_json
from bot.core.handlers import Answerers, Listener
from bot.core.layout import fit_route, fit_routes
from bot.core.needs import Admins
from bot.core.payloads import Link
from bot.core.replies import MAX_CAPTION, NOTHING, Content, Edit, Replies, Send
from bot.core.request import Context, Request
from bot.dialogue.posts import PostKind
from bot.dialogue.scenes import unsolved_picture
from bot.dialogue.spoilers import SolveLink
from bot.domain.people import Chat, Forgotten
from bot.domain.scores import ranked
from bot.domain.tasks import Task
from bot.domain.timetable import local
from bot.reading.durations import LONGEST_CONTEST
from bot.storage import Store
from bot.storage.puzzles import PuzzleSet
from bot.wording import Words, length, lines, paragraphs, plain
from bot.wording.report import labels
from bot.wording.routes import listed
from bot.wording.tasks import explained, set_title, solution_text, standings, statement
from bot.wording.zones import zone_name
from renderer import Gallery, Standings

MOST_SOLVERS_NAMED = 55
"""So many of the longest names still fit in one message."""
PLACES_ON_A_POST = 10


class DigestLink(Link, verb="d"):
    key: str


class NameSolvers(Event, tag="NameSolvers"):
    """The message that names a closed set's solvers is about to be sent."""

    first: int
    language: str
    under_solutions: bool
    """The names go in the caption of the solutions."""


class RedrawPost(Event, tag="RedrawPost"):
    """The edit of the post of this puzzle's set is about to be sent."""

    puzzle: int


def linked(request: Request, key: str) -> PuzzleSet:
    """The set that a link or button names. Raises RefusalError if it is gone."""
    if puzzle_set := request.store.sets.with_key(key):
        return puzzle_set
    raise request.refusal("problem.stale-link")


def require_admin(request: Request, chat: Chat, refusal: str) -> None:
    """Raises RefusalError, with the sentence that has this key, unless the sender is an admin of the chat."""
    if not request.is_admin(chat):
        raise request.refusal(refusal)
    if chat.is_group:
        note_admins(request, chat.id)


def note_admins(context: Context, group: int) -> None:
    """Remembers a group's admins, to leave them out of scores that are shown without asking Telegram, as a post's."""
    admins = context.fetch(Admins(group))
    if admins:
        context.store.members.set_admins(group, admins)


def post(context: Context, puzzle_set: PuzzleSet, reply_to: int | None = None) -> Replies:
    return [Send(puzzle_set.chat, _content(context, puzzle_set), reply_to, post_of=puzzle_set.id)]


def refresh(context: Context, *set_ids: int) -> Replies:
    """Brings the posts of these sets up to date."""
    sets = dict.fromkeys(map(context.store.sets.with_id, set_ids))
    return [Edit(each.chat, each.post, _content(context, each), each.id) for each in sets if each and each.post]


def refresh_when_sent(puzzle_set: PuzzleSet) -> Replies:
    """Like `refresh`, but counts only when the edit's turn comes, so that a class shares one count."""
    chat, message = puzzle_set.chat, puzzle_set.post
    remade_by = to_json(RedrawPost(chat, puzzle_set.id))
    return [Edit(chat, message, NOTHING, puzzle_set.id, remade_by=remade_by)] if message else []


@Listener(RedrawPost)
def _redraw(context: Context, event: RedrawPost) -> Replies:
    return refresh(context, event.puzzle)


class SetPosts(PostKind):
    name = ""

    def note_delivery(self, context: Context, event: Delivered) -> Replies:
        """Also redraws the post if the set changed on the way."""
        store = context.store
        if (schedule := store.schedules.get(event.chat.id)) and schedule.puzzle == event.post_of:
            store.schedules.save(replace(schedule, trouble=event.trouble))
        if (sent := store.sets.with_id(event.post_of)) is None:
            return []
        if is_lost(store, event):
            store.sets.remove(sent.id)
            return []
        store.sets.set_post(sent.id, event.chat.id, event.message_id, event.date)
        is_stale = not sent.is_open or sent.post or (sent.is_contest and store.now() - sent.created > 30)
        return refresh(context, sent.id) if is_stale else []

    def overdue(self, store: Store) -> list[tuple[Chat, int]]:
        return [(each.chat, each.id) for each in store.sets.overdue()]

    def end_if_overdue(self, context: Context, number: int) -> Replies:
        due = context.store.sets.with_id(number)
        return close_in_group(context, due) if due and due.is_open and due.is_overdue(context.store.now()) else []


SET_POSTS = SetPosts()


def is_lost(store: Store, event: Delivered) -> bool:
    """Whether a set's post was given up. If someone has opened the set, the post was seen after all."""
    return bool(event.trouble) and not store.results.is_begun(event.post_of)


@Listener(Forgotten)
def recount(context: Context, event: Forgotten) -> Replies:
    """Brings up to date the posts that counted someone who has been erased."""
    return refresh(context, *event.puzzles)


@Answerers()
def _solvers_to_wait_for(store: Store, group: int, events: list[Event]) -> set[int]:
    """All who have opened any of the group's puzzles, and the senders of an open one's link."""
    keys = [puzzle.key for puzzle in store.puzzles.open_in(group)]
    links = (each for each in events if isinstance(each, Typed) and any(key in each.text for key in keys))
    return store.members.everyone(group) | {each.chat.id for each in links}


def close_in_group(context: Context, puzzle_set: PuzzleSet) -> Replies:
    """Closes a set that nobody in its group asked to close. The solutions go under its post."""
    words = context.words_for(puzzle_set.chat, puzzle_set.language)
    return may_leave_topic(close(context, puzzle_set, words, puzzle_set.chat, puzzle_set.post))


def may_leave_topic(replies: Replies) -> Replies:
    """Lets these messages go to the group's general topic if their own is closed or gone."""
    return [replace(reply, may_leave_topic=True) if isinstance(reply, Send) else reply for reply in replies]


def close(context: Context, puzzle_set: PuzzleSet, words: Words, chat: Chat, reply_to: int | None) -> Replies:
    """Closes a group's set. Shows its solutions on one picture, who solved how many, and a contest's standings."""
    note_admins(context, chat.id)
    context.store.sets.close(puzzle_set.id)
    shown = solutions(context, words, chat, puzzle_set.tasks)
    caption = paragraphs(shown[0].text, _praise(words, _places(context, puzzle_set), len(puzzle_set.puzzles)))
    fits = not puzzle_set.is_contest and length(caption) <= MAX_CAPTION
    event = NameSolvers(chat, puzzle_set.id, words.language, under_solutions=fits)
    named = Send(chat, _solvers(context, event, puzzle_set), reply_to, remade_by=to_json(event))
    messages = [Send(chat, content, reply_to) for content in shown]
    messages = [named, *messages[1:]] if fits else [*messages, named]
    return [*messages, *refresh(context, puzzle_set.id)]


@Listener(NameSolvers)
def name_solvers(context: Context, event: NameSolvers) -> Replies:
    closed = context.store.sets.with_id(event.first)
    return [Send(event.chat, _solvers(context, event, closed))] if closed else []


def _solvers(context: Context, event: NameSolvers, closed: PuzzleSet) -> Content:
    """The message that says who solved a closed set: a contest's standings, or else praise."""
    words, places, total = Words(event.language), _places(context, closed), len(closed.puzzles)
    if closed.is_contest:
        table = Standings(plain(words("set.standings")), tuple(places), total) if places else None
        text = standings(words, "set.standings", places, PLACES_ON_A_POST)
        theme = context.store.chats.choices(event.chat.id).theme
        return Content(text, scene=table, theme=theme, language=words.language)
    praise = _praise(words, places, total)
    if not event.under_solutions:
        return Content(praise)
    picture = solutions(context, words, event.chat, closed.tasks)[0]
    caption = paragraphs(picture.text, praise)
    return replace(picture, text=caption) if length(caption) <= MAX_CAPTION else picture


def routes(words: Words, tasks: Sequence[Task]) -> list[str]:
    """The solutions of a set, as numbered lines."""
    return [f"{place}) {solution_text(words, task)}" for place, task in enumerate(tasks, 1)]


def solutions(
    context: Context, words: Words, chat: Chat, tasks: Sequence[Task], buttons: Keyboard = ()
) -> list[Content]:
    """One picture of the solutions, and then whatever text its caption has no room for."""
    pictures = tuple(task.picture(task.solution) for task in tasks)
    if len(tasks) == 1:
        heading = words("puzzle.solution", moves=words.moves(tasks[0].optimum))
        caption, more = fit_route(words, pictures[0], heading, explained(words, tasks[0], tasks[0].solution))
    else:
        caption, more = fit_routes(words("set.solutions"), lines(*routes(words, tasks)))
    scene = Gallery(pictures) if len(tasks) > 1 else pictures[0]
    theme = context.store.chats.choices(chat.id).theme
    return [Content(caption, buttons, scene, theme, language=words.language), *more]


def _places(context: Context, puzzle_set: PuzzleSet) -> list[tuple[int, str, int]]:
    points = context.store.results.points(puzzle_set)
    called = labels(context.store.members.pupils(puzzle_set.chat.id)) if points else {}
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


def _content(context: Context, puzzle_set: PuzzleSet) -> Content:
    results, chat, tasks = context.store.results, puzzle_set.chat, puzzle_set.tasks
    words, is_single = context.words_for(chat, puzzle_set.language), len(tasks) == 1
    invitation = words("puzzle.open" if is_single else "set.open") if puzzle_set.is_open else ""
    begun = words("set.begun", count=results.count_begun(puzzle_set.id))
    if puzzle_set.is_contest:
        score = standings(words, "set.standings", _places(context, puzzle_set), PLACES_ON_A_POST)
    else:
        finishers = list(results.points(puzzle_set).values()).count(len(tasks))
        score = words("puzzle.solvers" if is_single else "set.finishers", count=finishers)
    tally = "" if puzzle_set.is_withdrawn else lines(begun, score)
    text = paragraphs(title(words, tasks), lines(invitation, state(context, words, puzzle_set), tally))
    label = words("button.solve" if puzzle_set.is_open else "button.practise")
    solve = [] if puzzle_set.is_withdrawn else [context.link(label, SolveLink(puzzle_set.key))]
    digest = [context.link(words("button.digest"), DigestLink(puzzle_set.key))]
    scene = unsolved_picture(tasks[0]) if is_single else Gallery(tuple(map(unsolved_picture, tasks)))
    theme = context.store.chats.choices(chat.id).theme
    return Content(text, keyboard(solve, digest), scene, theme, language=words.language)


def title(words: Words, tasks: Sequence[Task]) -> str:
    return set_title(words, tasks) if len(tasks) > 1 else statement(words, tasks[0])


def state(context: Context, words: Words, puzzle_set: PuzzleSet) -> str:
    """Says that a set is withdrawn or closed, or when it will close. Empty if it has no deadline."""
    if puzzle_set.is_withdrawn:
        return words("set.withdrawn")
    if not puzzle_set.is_open:
        return words("set.closed" if len(puzzle_set.puzzles) > 1 else "puzzle.closed")
    if (deadline := puzzle_set.deadline) is None:
        return ""
    zone = context.store.chats.choices(puzzle_set.chat.id).zone
    if puzzle_set.is_contest and deadline - puzzle_set.created <= 60 * LONGEST_CONTEST:
        minutes = words("set.contest", minutes=round((deadline - puzzle_set.created) / 60))
        return f"{minutes} {words('set.ends', time=f'{local(deadline, zone):%H:%M}')}" if zone else minutes
    zone = zone or "UTC"
    return words("set.until", time=words.moment(local(deadline, zone)), zone=zone_name(words, zone))
