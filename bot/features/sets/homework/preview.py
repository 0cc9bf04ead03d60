"""The one message of a draft: its puzzles with their solutions, and each page of buttons with what they do.

A button with `seen` acts only on the draft as its message shows it. Only Post reaches the group.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import Literal

from babel.dates import format_date

from bot.core.buttons import Button, in_rows, keyboard
from bot.core.events import Delivered
from bot.core.handlers import Listener, OnReply, Tap
from bot.core.payloads import Payload, StaleButtonError, pack, require
from bot.core.replies import MAX_CAPTION, Content, Edit, Replies, Send
from bot.core.request import Context, Request
from bot.dialogue.scenes import unsolved_picture
from bot.dialogue.zones import OnZone
from bot.domain.people import Chat
from bot.domain.puzzles import MOST_IN_A_SET, USUAL_TOPIC, Selection
from bot.domain.questions import Level, Question
from bot.domain.tasks import UnfitError, is_whole, makers
from bot.domain.timetable import local
from bot.features.sets import command, own, posts, sheets
from bot.features.sets.deadlines import ChooseMinutes, Editor, OpensEditor, Rows, Timing
from bot.features.sets.homework import drafts
from bot.features.sets.posts import DigestLink
from bot.storage.conversations import Effect, Prompt
from bot.storage.drafts import Draft
from bot.storage.puzzles import PuzzleSet
from bot.wording import Words, length, lines, paragraphs, plain
from bot.wording.routes import folded
from bot.wording.tasks import about_topic, level_of, reminder, set_title, solution_text, statement
from bot.wording.words import locale
from bot.wording.zones import zone_name
from renderer import Gallery
from solver import NoRoute

RECENT_SETS = 8

Page = Literal["main", "group", "puzzles", "limit", "days", "minutes", "swap", "own", "recent"]
"""Which buttons stand under the preview."""
Asked = tuple[str, Rows]
"""What a page asks, and its buttons."""


class OnDraft(Payload):
    draft: int


class Show(OnDraft, verb="hw"):
    page: Page = "main"


@Tap(Show, redraws=True)
def _press_show(request: Request, payload: Show) -> Replies:
    return show(request, drafts.tapped(request, payload.draft), payload.page)


def show(request: Request, draft: Draft, page: Page = "main", *, takes_text: bool = False) -> Replies:
    """Saves the draft and shows it. With `takes_text`, or on the page that asks for them, typed puzzles go to it."""
    store, person = request.store, request.sender.id
    draft = store.drafts.save(drafts.filled(request, draft))
    if takes_text or page == "own":
        store.conversations.set_prompt(person, person, Prompt("puzzles", request.data(Show(draft.id))))
    else:
        store.conversations.withdraw_prompt(person, person)
    if page in ("days", "minutes"):
        editor = _editor(request, str(draft.id))
        return editor.ask_day() if page == "days" else editor.ask_minutes("homework.which-minutes")
    question, rows = _PAGES[page](request, draft)
    if page != "main":
        rows.append([request.button("homework.back", Show(draft.id))])
    note = request.words("homework.send-more") if takes_text else ""
    return request.redraw(_content(request, draft, lines(note, question), rows))


def show_with_toast(request: Request, draft: Draft, key: str, page: Page = "main") -> Replies:
    """Says why a tap did nothing, and shows the draft as it is now."""
    return [request.toast(key), *show(request, draft, page)]


def _content(request: Request, draft: Draft, question: str, rows: Rows) -> Content:
    words, tasks = request.words, draft.tasks
    pictures, solutions = [], []
    for number, task in enumerate(tasks, 1):
        is_hidden = drafts.is_spoiler(request, task)
        pictures.append(unsolved_picture(task) if is_hidden else task.picture(task.solution))
        solutions.append(f"{number}) {words('homework.hidden') if is_hidden else solution_text(words, task)}")
    group = words("homework.for-group", name=request.store.chats.choices(draft.group).title)
    head = lines(group, _limit(request, draft))
    title = set_title(words, tasks) if tasks[1:] else statement(words, tasks[0])
    # The picture has the solutions too, so their text is the first thing to go when a caption is too long.
    captions = (paragraphs(head, body, question) for body in (lines(title, folded(lines(*solutions))), title, ""))
    caption = next(caption for caption in captions if length(caption) <= MAX_CAPTION)
    return request.content(caption, keyboard(*rows), Gallery(tuple(pictures)) if tasks[1:] else pictures[0])


def _limit(request: Request, draft: Draft) -> str:
    words, zone = request.words, drafts.zone_of(request, draft)
    if draft.due is None:
        return words("set.contest", minutes=draft.minutes) if draft.minutes else words("homework.unlimited")
    city = zone_name(words, zone) if zone else words("homework.no-zone")
    return words("set.until", time=words.moment(draft.due), zone=city)


def _main_page(request: Request, draft: Draft) -> Asked:
    def to(page: Page) -> Button:
        return request.button(f"homework.button-{page}", Show(draft.id, page))

    seen, usual = drafts.fingerprint(request, draft), drafts.as_last_posted(request, draft)
    as_last = [] if usual == draft else [request.button("homework.button-usual", ChooseUsual(draft.id))]
    # A chat keeps its foot still, so Post stands above Back and the deadlines, out of a double tap's reach.
    return request.words("homework.private"), [
        [request.button("homework.button-post", Post(draft.id, seen), is_main=True)],
        [request.button("homework.button-print", Print(draft.id, seen)), *as_last],
        [to("puzzles"), to("limit")],
        [to("swap"), to("own")],
        [to("group"), to("recent")],
    ]


class Post(OnDraft, verb="hw-post"):
    seen: str


@Tap(Post)
def post(request: Request, payload: Post) -> Replies:
    """Gives the group the set that the tapped message shows."""
    store, words, draft = request.store, request.words, drafts.tapped(request, payload.draft)
    if payload.seen != drafts.fingerprint(request, draft):
        return show_with_toast(request, draft, "homework.changed")
    if draft.due and not drafts.zone_of(request, draft):
        return show_with_toast(request, draft, "deadline.needs-zone", "days")
    if drafts.is_overdue(request, draft):
        return show_with_toast(request, draft, "homework.overdue", "days")
    group = store.chats.choices(draft.group)
    timing = Timing(draft.minutes, drafts.deadline(request, draft))
    puzzle_set = command.add_set(request, Chat(draft.group, group.topic), draft.tasks, timing)
    store.drafts.save(replace(draft, language=words.language, posted=puzzle_set.id, message=request.event.message_id))
    store.conversations.withdraw_prompt(draft.person, draft.person)
    return posts.post(request, puzzle_set) + request.redraw(request.content(words("homework.posting")))


@Listener(Delivered)
def report(context: Context, event: Delivered) -> Replies:
    """Tells the coach that their post has arrived, or else why not, and then gives the draft back."""
    if event.post_kind or (draft := context.store.drafts.posted_as(event.post_of)) is None:
        return []
    words, coach = Words(draft.language, in_private=True), Chat(draft.person)
    title = context.store.chats.choices(draft.group).title
    puzzle_set = context.store.sets.with_id(event.post_of)
    if puzzle_set and not posts.is_lost(context.store, event):
        digest = context.link(words("button.digest"), DigestLink(puzzle_set.key))
        posted = Content(words("homework.posted", name=title), keyboard([digest]))
        return [Edit(coach, draft.message, posted)] if draft.message else []
    if not event.trouble:
        return []
    context.store.drafts.save(replace(draft, posted=None, message=None))
    refused = words("homework.refused", name=title)
    reopen = Button(plain(words("homework.button-draft")), pack(Show(draft.id)))
    told = Send(coach, Content(lines(refused, words(f"homework.trouble-{event.trouble}")), keyboard([reopen])))
    return [told, Edit(coach, draft.message, Content(refused))] if draft.message else [told]


class Print(OnDraft, verb="hw-print"):
    seen: str


@Tap(Print)
def print_draft(request: Request, payload: Print) -> Replies:
    draft = drafts.tapped(request, payload.draft)
    if payload.seen != drafts.fingerprint(request, draft):
        return show_with_toast(request, draft, "homework.changed")
    if any(drafts.is_spoiler(request, task) for task in draft.tasks):
        raise request.refusal("puzzle.no-spoilers")
    return sheets.send_sheet(request, request.words_for(Chat(draft.group), request.words.language), draft.tasks)


class ChooseUsual(OnDraft, verb="hw-usual"):
    """Takes the choices with which the coach last posted in the draft's group."""


@Tap(ChooseUsual, redraws=True)
def choose_usual(request: Request, payload: ChooseUsual) -> Replies:
    draft = drafts.tapped(request, payload.draft)
    usual = drafts.as_last_posted(request, draft)
    if usual.selection != draft.selection:
        usual = drafts.remade(request, usual, usual.selection.count)
    return show(request, usual)


def _group_page(request: Request, draft: Draft) -> Asked:
    groups = [group for group in request.store.coaches.groups(draft.person) if request.is_admin(Chat(group))]
    titles = sorted((drafts.learn_title(request, group) or "?", group) for group in groups)
    return request.words("homework.which-group"), [
        [request.option(title, ChooseGroup(draft.id, -group), is_chosen=group == draft.group)]
        for title, group in titles
    ]


class ChooseGroup(OnDraft, verb="hw-group"):
    group: int
    """Its id, without the minus sign."""


@Tap(ChooseGroup, redraws=True)
def choose_group(request: Request, payload: ChooseGroup) -> Replies:
    draft, group = drafts.tapped(request, payload.draft), -payload.group
    require(group in request.store.coaches.groups(draft.person))
    drafts.require_admin(request, group)
    return show(request, replace(draft, group=group))


def _puzzles_page(request: Request, draft: Draft) -> Asked:
    words, selection, choose = request.words, draft.selection, partial(ChoosePuzzles, draft.id)
    chosen = (selection.topic, selection.level_name, len(draft.tasks))
    topics = sorted(makers(), key=lambda topic: topic != USUAL_TOPIC)
    kinds = [
        request.option(about_topic(words, topic, "button"), choose(topic), is_chosen=topic in chosen)
        for topic in topics
    ]
    levels = [request.option(words(f"set.{level}"), choose(level), is_chosen=level in chosen) for level in Level]
    mixed = request.option(words("homework.mixed"), choose("mixed"), is_chosen="mixed" in chosen)
    counts = [
        request.option(str(count), choose(count), is_chosen=count in chosen) for count in range(1, MOST_IN_A_SET + 1)
    ]
    question = words("homework.keeps-own" if drafts.has_own(draft) else "homework.which-puzzles")
    return question, [*in_rows(kinds, 3), *in_rows([*levels, mixed], 3), *in_rows(counts, 4)]


class ChoosePuzzles(OnDraft, verb="hw-puzzles"):
    choice: int | Level | Literal["mixed"] | str
    """The number, the level or the kind."""


@Tap(ChoosePuzzles, redraws=True)
def choose_puzzles(request: Request, payload: ChoosePuzzles) -> Replies:
    """Makes the fresh puzzles again, unless the tap was on what is chosen already."""
    draft = drafts.tapped(request, payload.draft)
    match payload.choice:
        case int(count):
            require(1 <= count <= MOST_IN_A_SET)
            selection = replace(draft.selection, count=count)
        case str(topic) if topic in makers():
            selection = replace(draft.selection, topic=topic)
        case level:
            require(level in (*Level, "mixed"))
            selection = replace(draft.selection, level=level if isinstance(level, Level) else None)
    size = payload.choice if isinstance(payload.choice, int) else len(draft.tasks)
    if (selection, size) != (draft.selection, len(draft.tasks)):
        draft = drafts.remade(request, replace(draft, selection=selection), size)
    return show(request, draft, "puzzles")


def _limit_page(request: Request, draft: Draft) -> Asked:
    return request.words("homework.which-limit"), [
        [request.button("homework.button-days", Show(draft.id, "days"))],
        [request.button("homework.button-minutes", Show(draft.id, "minutes"))],
        [request.button("homework.button-unlimited", ChooseMinutes("draft", str(draft.id), 0))],
    ]


@dataclass(frozen=True)
class _DraftEditor(Editor):
    subject = "draft"
    draft: Draft

    def show(self, question: str, rows: Rows, *, is_first: bool) -> Replies:
        back = self.request.button("homework.back", Show(self.draft.id, "main" if is_first else "days"))
        return self.request.redraw(_content(self.request, self.draft, question, [*rows, [back]]))

    def save(self, timing: Timing) -> Replies:
        due = drafts.clock_time(timing.deadline, self.zone) if timing.deadline and self.zone else None
        return show(self.request, replace(self.draft, minutes=timing.minutes, due=due))

    def take_text(self, text: str) -> Replies:
        return add_own(self.request, self.draft, text)


@OpensEditor(_DraftEditor)
def _editor(request: Request, key: str) -> _DraftEditor:
    require(key.isascii() and key.isdigit() and int(key) < 2**63)
    draft = drafts.tapped(request, int(key))
    return _DraftEditor(request, key, draft.group, draft)


@OnZone("draft")
def _take_zone(request: Request, key: str, zone: str) -> Replies:
    editor = _editor(request, key)
    edits = editor.take_zone(zone)
    return show(request, editor.draft, "main" if editor.draft.due else "days") + edits


def _swap_page(request: Request, draft: Draft) -> Asked:
    return request.words("homework.which-swap"), _numbered(request, draft, "🔄", Swap)


class Swap(OnDraft, verb="hw-swap"):
    seen: str
    place: int


@Tap(Swap)
def swap(request: Request, payload: Swap) -> Replies:
    """Puts a fresh puzzle of the same kind and level in one's place. For an own puzzle, those are the draft's."""
    draft, place = drafts.tapped(request, payload.draft), payload.place
    if payload.seen != drafts.fingerprint(request, draft):
        return show_with_toast(request, draft, "homework.changed", "swap")
    require(place < len(draft.tasks))
    old = draft.tasks[place]
    like = replace(draft.selection, count=1) if old.is_own else Selection(1, old.level, old.topic)
    (new,) = drafts.fresh(request, like, besides=draft.tasks, group=draft.group)
    shown = show(request, replace(draft, tasks=(*draft.tasks[:place], new, *draft.tasks[place + 1 :])), "swap")
    if not old.is_own:
        return shown
    undo = PutBack(draft.id, f"{drafts.task_hash(draft, new)} {old.topic}", Question(old.board, old.squares))
    said = lines(request.words("homework.swapped-own"), reminder(request.words, old))
    return shown + request.say(said, keyboard([request.button("homework.button-put-back", undo)]))


class PutBack(OnDraft, verb="hw-back"):
    """Undoes the swap of one of the coach's own puzzles."""

    substitute: str
    """The `task_hash` of the fresh puzzle that took its place, and then its own topic, which old buttons lack."""
    question: Question


@Tap(PutBack)
def put_back(request: Request, payload: PutBack) -> Replies:
    """Returns an own puzzle to the place of the one that it was swapped for, or to the end if that has gone."""
    draft = drafts.tapped(request, payload.draft)
    substitute, _, topic = payload.substitute.partition(" ")
    require(is_whole(payload.question) and topic in ("", *makers()))
    try:
        task = own.solved_task(payload.question, topic or USUAL_TOPIC)
    except (NoRoute, UnfitError):
        raise StaleButtonError from None
    if task in draft.tasks:
        return show(request, draft)
    hashes = [drafts.task_hash(draft, each) for each in draft.tasks]
    place = hashes.index(substitute) if substitute in hashes else len(hashes)
    if place == MOST_IN_A_SET:
        raise request.refusal("homework.no-room")
    return show(request, replace(draft, tasks=(*draft.tasks[:place], task, *draft.tasks[place + 1 :])))


def _own_page(request: Request, draft: Draft) -> Asked:
    question = request.words("homework.type-own")
    if not drafts.has_own(draft):
        return question, []
    return lines(question, request.words("homework.which-remove")), _numbered(request, draft, "✖", Remove)


class Remove(OnDraft, verb="hw-remove"):
    seen: str
    place: int


@Tap(Remove)
def remove(request: Request, payload: Remove) -> Replies:
    draft, place = drafts.tapped(request, payload.draft), payload.place
    if payload.seen != drafts.fingerprint(request, draft):
        return show_with_toast(request, draft, "homework.changed", "own")
    return show(request, replace(draft, tasks=draft.tasks[:place] + draft.tasks[place + 1 :]), "own")


@OnReply(Show, takes_any_reply=True)
def reply_with_own(request: Request, payload: Show, text: str) -> Replies:
    return add_own(request, drafts.tapped(request, payload.draft), text)


def add_own(request: Request, draft: Draft, text: str) -> Replies:
    """Adds the typed puzzles, and names the wrong ones.

    The first own puzzles take the place of the fresh ones, and an edited message's take the place of its old ones.
    """
    words, typed = request.words, own.read_own(request, text, is_list=True)
    effect = request.effect() or Effect()
    old = [task for task in draft.tasks if drafts.task_hash(draft, task) in effect.added]
    kept = tuple(task for task in draft.tasks if task not in old) if drafts.has_own(draft) else ()
    new = tuple(task for task in typed.tasks if task not in kept)
    room = MOST_IN_A_SET - len(kept)
    place = draft.tasks.index(old[0]) if old else len(kept)
    tasks = (*kept[:place], *new[:room], *kept[place:]) if new else draft.tasks
    full = words("homework.full", most=MOST_IN_A_SET, number=len(new) - room) if new[room:] else ""
    draft = request.store.drafts.save(drafts.filled(request, replace(draft, tasks=tasks)))
    if new:
        request.set_effect(replace(effect, added=tuple(drafts.task_hash(draft, task) for task in new[:room])))
    shown = show(request, draft, takes_text=True)
    if not (problems := paragraphs(own.wrong_text(words, typed.wrong), full)):
        return shown
    if typed.tasks:
        return request.say(problems) + shown
    return request.say(problems, keyboard([request.button("homework.button-draft", Show(draft.id))]))


def _numbered(request: Request, draft: Draft, sign: str, payload: "type[Swap | Remove]") -> Rows:
    """A button for each puzzle."""
    seen, places = drafts.fingerprint(request, draft), range(len(draft.tasks))
    return in_rows([request.labelled(f"{sign} {place + 1}", payload(draft.id, seen, place)) for place in places], 4)


def _recent_page(request: Request, draft: Draft) -> Asked:
    rows = [[_digest_link(request, puzzle_set)] for puzzle_set in request.store.sets.latest(draft.group, RECENT_SETS)]
    return request.words("homework.which-set" if rows else "homework.no-sets"), rows


def _digest_link(request: Request, puzzle_set: PuzzleSet) -> Button:
    words, tasks = request.words, puzzle_set.tasks
    day = local(puzzle_set.created, request.store.chats.choices(puzzle_set.chat.id).zone_or_utc)
    level = words("homework.own") if any(task.is_own for task in tasks) else level_of(words, tasks)
    key = "homework.open-set" if puzzle_set.is_open else "homework.closed-set"
    return request.link(
        words(key, day=format_date(day, "d MMM", locale(words.language)), number=len(tasks), level=level),
        DigestLink(puzzle_set.key),
    )


_PAGES: dict[Page, Callable[[Request, Draft], Asked]] = {
    "main": _main_page,
    "group": _group_page,
    "puzzles": _puzzles_page,
    "limit": _limit_page,
    "swap": _swap_page,
    "own": _own_page,
    "recent": _recent_page,
}
