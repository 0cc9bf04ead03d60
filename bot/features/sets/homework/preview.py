"""The one message of a draft: its puzzles with their solutions, and a page of buttons under them."""

from collections.abc import Callable
from functools import partial

from babel.dates import format_date

from bot.core.buttons import Button, in_rows, keyboard
from bot.core.replies import MAX_CAPTION, Content, Replies
from bot.core.request import Request
from bot.dialogue.scenes import unsolved_picture
from bot.dialogue.zones import zone_buttons
from bot.domain.people import Chat
from bot.domain.puzzles import MOST_IN_A_SET, USUAL_TOPIC
from bot.domain.questions import Level
from bot.domain.tasks import makers
from bot.domain.timetable import local
from bot.features.sets import deadline_picker
from bot.features.sets.homework import buttons, drafts
from bot.features.sets.homework.buttons import Page, Show
from bot.features.sets.posts import DigestLink
from bot.storage.conversations import Prompt
from bot.storage.drafts import Draft
from bot.storage.puzzles import PuzzleSet
from bot.wording import length, lines, paragraphs
from bot.wording.routes import chain, folded
from bot.wording.tasks import about_topic, level_of, set_title, statement
from bot.wording.words import locale
from bot.wording.zones import zone_name
from renderer import Gallery

RECENT_SETS = 8

Rows = list[list[Button]]
Asked = tuple[str, Rows]
"""What a page asks, and its buttons."""


def show(request: Request, draft: Draft, page: Page = "main", *, takes_text: bool = False) -> Replies:
    """Saves the draft and shows it. With `takes_text`, or on the page that asks for them, typed puzzles go to it."""
    store, person = request.store, request.sender.id
    draft = store.drafts.save(drafts.filled(request, draft))
    if takes_text or page == "own":
        store.conversations.set_prompt(person, person, Prompt("puzzles", request.data(Show(draft.id))))
    else:
        store.conversations.withdraw_prompt(person, person)
    question, rows = _PAGES[page](request, draft)
    if page != "main":
        rows.append([request.button("homework.back", Show(draft.id))])
    note = request.words("homework.send-more") if takes_text else ""
    return request.redraw(_content(request, draft, lines(note, question), rows))


def show_with_toast(request: Request, draft: Draft, key: str, page: Page = "main") -> Replies:
    """Says why a tap did nothing, and shows the draft as it is now."""
    return [request.toast(key), *show(request, draft, page)]


def show_hours(request: Request, draft: Draft, zone: str, noon: int) -> Replies:
    rows = deadline_picker.hour_rows(request.store.now(), zone, noon, partial(buttons.ChooseHour, draft.id))
    return ask_time(
        request,
        draft,
        lines(deadline_picker.day_name(request.words, zone, noon), request.words("homework.which-hour")),
        rows,
    )


def ask_time(request: Request, draft: Draft, question: str, rows: Rows) -> Replies:
    """Shows the draft over buttons that each choose a moment. One may also be typed."""
    deadline_picker.wait_for_typing(request, rows[0][0])
    back = request.button("homework.back", Show(draft.id, "days"))
    return request.redraw(_content(request, draft, question, [*rows, [back]]))


def _content(request: Request, draft: Draft, question: str, rows: Rows) -> Content:
    words, tasks = request.words, draft.tasks
    pictures, solutions = [], []
    for number, task in enumerate(tasks, 1):
        is_hidden = drafts.is_spoiler(request, task)
        pictures.append(unsolved_picture(task) if is_hidden else task.picture(task.solution))
        solutions.append(f"{number}) {words('homework.hidden') if is_hidden else chain(task.board, task.solution)}")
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
    as_last = [] if usual == draft else [request.button("homework.button-usual", buttons.ChooseUsual(draft.id))]
    # A chat keeps its foot still, so Post stands above Back and the deadlines, out of a double tap's reach.
    return request.words("homework.private"), [
        [request.button("homework.button-post", buttons.Post(draft.id, seen), is_main=True)],
        [request.button("homework.button-print", buttons.Print(draft.id, seen)), *as_last],
        [to("puzzles"), to("limit")],
        [to("swap"), to("own")],
        [to("group"), to("recent")],
    ]


def _group_page(request: Request, draft: Draft) -> Asked:
    groups = [group for group in request.store.coaches.groups(draft.person) if request.is_admin(Chat(group))]
    titles = sorted((drafts.learn_title(request, group) or "?", group) for group in groups)
    return request.words("homework.which-group"), [
        [request.option(title, buttons.ChooseGroup(draft.id, -group), is_chosen=group == draft.group)]
        for title, group in titles
    ]


def _puzzles_page(request: Request, draft: Draft) -> Asked:
    words, selection, choose = request.words, draft.selection, partial(buttons.ChoosePuzzles, draft.id)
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
    return question, [*in_rows(kinds, 3), *in_rows([*levels, mixed], 3), *in_rows(counts, 6)]


def _limit_page(request: Request, draft: Draft) -> Asked:
    return request.words("homework.which-limit"), [
        [request.button("homework.button-days", Show(draft.id, "days"))],
        [request.button("homework.button-minutes", Show(draft.id, "minutes"))],
        [request.button("homework.button-unlimited", buttons.ChooseMinutes(draft.id, 0))],
    ]


def _days_page(request: Request, draft: Draft) -> Asked:
    """The days, or first the time zones if the group has none."""
    words, zone = request.words, drafts.zone_of(request, draft)
    if zone is None:
        zones = zone_buttons(request, partial(buttons.ChooseZone, draft.id))
        return words("homework.which-zone"), list(map(list, zones))
    rows = deadline_picker.day_rows(words, request.store.now(), zone, partial(buttons.ChooseDay, draft.id))
    deadline_picker.wait_for_typing(request, rows[0][0])
    return words("homework.which-day"), rows


def _minutes_page(request: Request, draft: Draft) -> Asked:
    rows = deadline_picker.minute_rows(request.words, partial(buttons.ChooseMinutes, draft.id))
    return request.words("homework.which-minutes"), rows


def _swap_page(request: Request, draft: Draft) -> Asked:
    return request.words("homework.which-swap"), _numbered(request, draft, "🔄", buttons.Swap)


def _own_page(request: Request, draft: Draft) -> Asked:
    question = request.words("homework.type-own")
    if not drafts.has_own(draft):
        return question, []
    return lines(question, request.words("homework.which-remove")), _numbered(request, draft, "✖", buttons.Remove)


def _recent_page(request: Request, draft: Draft) -> Asked:
    rows = [[_digest_link(request, puzzle_set)] for puzzle_set in request.store.sets.latest(draft.group, RECENT_SETS)]
    return request.words("homework.which-set" if rows else "homework.no-sets"), rows


_PAGES: dict[Page, Callable[[Request, Draft], Asked]] = {
    "main": _main_page,
    "group": _group_page,
    "puzzles": _puzzles_page,
    "limit": _limit_page,
    "days": _days_page,
    "minutes": _minutes_page,
    "swap": _swap_page,
    "own": _own_page,
    "recent": _recent_page,
}


def _numbered(request: Request, draft: Draft, sign: str, payload: type[buttons.Swap | buttons.Remove]) -> Rows:
    """A button for each puzzle."""
    seen, places = drafts.fingerprint(request, draft), range(len(draft.tasks))
    return in_rows([request.labelled(f"{sign} {place + 1}", payload(draft.id, seen, place)) for place in places], 4)


def _digest_link(request: Request, puzzle_set: PuzzleSet) -> Button:
    words, tasks = request.words, puzzle_set.tasks
    day = local(puzzle_set.created, request.store.chats.choices(puzzle_set.chat.id).zone_or_utc)
    level = words("homework.own") if any(task.is_own for task in tasks) else level_of(words, tasks)
    key = "homework.open-set" if puzzle_set.is_open else "homework.closed-set"
    return request.link(
        words(key, day=format_date(day, "d MMM", locale(words.language)), number=len(tasks), level=level),
        DigestLink(puzzle_set.key),
    )
