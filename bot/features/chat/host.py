"""Looking after the bot from the phone: the host's link, /status, leaving a group, and news of a long time off."""

from collections.abc import Iterator
from textwrap import shorten

from bot.core.buttons import Button, keyboard
from bot.core.events import Event
from bot.core.handlers import Listener, Tap, Timer
from bot.core.needs import Checkup, Departure, Health, Title
from bot.core.payloads import ForGroup, Link, Payload
from bot.core.replies import Content, Replies, Send
from bot.core.request import Context, Request
from bot.dialogue.commands import HostCommand
from bot.domain.people import Chat, tidy_name
from bot.program import VERSION
from bot.storage import optional
from bot.wording import Words, inert, lines, paragraphs

GROUPS_ON_A_PAGE = 8
LONGEST_TITLE = 64
LONGEST_FINDING = 500
MESSAGES_ARE_KEPT = 24 * 60 * 60
"""Seconds for which Telegram keeps a message that the bot has not fetched."""
NOTE_ONLINE_EVERY = 300


class BecomeHost(Link, verb="host"):
    secret: str


class ShowStatus(Payload, verb="status"):
    page: int


class AskToLeave(Payload, verb="group-ask"):
    group: str
    page: int


class LeaveGroup(ForGroup, verb="group-leave"):
    page: int


class Online(Event, tag="Online"):
    """The bot has all its updates. A timed event is opened only then, and only by Telegram's clock."""

    is_routine = True


@Tap(BecomeHost)
def follow_link(request: Request, link: BecomeHost) -> Replies:
    """Welcomes the host, who may well tap twice. To anyone else, a link that is not the live one is unknown."""
    host, former = request.store.host, request.store.host.person()
    host.claim(link.secret, request.sender, request.event.date)
    if not request.is_host:
        return request.say(request.words("host.link-expired")) if host.is_newest(link.secret) else []
    replies = request.say(request.words("host.welcome"), keyboard([request.button("host.status", ShowStatus(0))]))
    if former and former.id != request.sender.id:
        words = request.words_for(Chat(former.id), former.language)
        replies.append(Send(Chat(former.id), Content(words("host.replaced", name=request.sender.name))))
    return replies


@HostCommand("status")
def status(request: Request) -> Replies:
    return request.send(_status(request, 0))


@Tap(ShowStatus, for_host=True, redraws=True)
def press_status(request: Request, payload: ShowStatus) -> Replies:
    return request.redraw(_status(request, payload.page))


def _status(request: Request, page: int) -> Content:
    words = request.words
    groups, buttons = "", list[list[Button]]()
    with optional():  # The checkup says what is wrong.
        groups, buttons = _groups(request, page)
    health: Health = request.fetch(Checkup(words.language))
    copy = words("host.not-copied")
    if health.copied is not None:
        copy = words("host.copied", ago=words.ago(request.store.now() - health.copied))
    heading = lines(
        words("host.title", version=VERSION), words("host.running", period=words.period(health.uptime)), copy
    )
    return request.content(paragraphs(heading, _findings(words, health), groups), keyboard(*buttons))


def _findings(words: Words, health: Health) -> str:
    """What needs fixing, and under it, folded, what does not."""
    shown = [(is_fine, inert(shorten(text, LONGEST_FINDING))) for is_fine, text in health.findings]
    faults = lines(*(f"⚠️ {text}" for is_fine, text in shown if not is_fine))
    rest = lines(*(text for is_fine, text in shown if is_fine))
    return lines(faults or words("host.all-fine"), rest and f"<blockquote expandable>{rest}</blockquote>")


def _groups(request: Request, page: int) -> tuple[str, list[list[Button]]]:
    """One page of the list and its buttons. Telegram is asked for its names, and a group that it refuses is dropped."""
    groups = request.store.groups.all()
    while True:
        last_page = max(len(groups) - 1, 0) // GROUPS_ON_A_PAGE
        page = min(page, last_page)
        shown = groups[page * GROUPS_ON_A_PAGE :][:GROUPS_ON_A_PAGE]
        if not (gone := [group for group in shown if not request.fetch(Title(group))]):
            break
        for group in gone:
            groups.remove(group)
            request.store.groups.remove(group)
    rows, buttons = [request.words("host.groups", number=len(groups))], []
    for number, group in enumerate(shown, page * GROUPS_ON_A_PAGE + 1):
        rows.append(request.words("host.group", number=number, name=_name(request, group)))
        buttons.append([request.button("host.leave", AskToLeave(str(group), page), number=number)])
    turns = [(label, other) for label, other in (("◀", page - 1), ("▶", page + 1)) if 0 <= other <= last_page]
    return lines(*rows), [*buttons, [request.labelled(label, ShowStatus(other)) for label, other in turns]]


def _name(request: Request, group: int) -> str:
    return tidy_name(request.fetch(Title(group)), LONGEST_TITLE)


@Tap(AskToLeave, for_host=True)
def ask_to_leave(request: Request, payload: AskToLeave) -> Replies:
    """Asks in a new message, where the flood guard keeps the second half of a double tap from saying yes."""
    if (group := _listed(request, payload.group)) is None:
        return _out_of_date(request, payload.page)
    confirm = request.button("host.yes", LeaveGroup(payload.group, payload.page))
    cancel = request.button("button.cancel", ShowStatus(payload.page))
    question = request.words("host.confirm", name=_name(request, group))
    return request.say(question, keyboard([confirm, cancel]))


@Tap(LeaveGroup, for_host=True, redraws=True, is_closing=True)
def leave(request: Request, payload: LeaveGroup) -> Replies:
    # Once it has been asked for, Telegram's own news of the departure may take the group off the list first.
    asked = next((need.group for need in request.known if isinstance(need, Departure)), None)
    if (group := asked or _listed(request, payload.group)) is None:
        return _out_of_date(request, payload.page)
    name, back = _name(request, group), request.button("host.status", ShowStatus(payload.page))
    if cause := request.fetch(Departure(group)):
        failure = request.words("host.not-left", name=name, cause=shorten(cause, LONGEST_FINDING))
        return request.redraw(request.content(failure, keyboard([request.button("host.retry", payload), back])))
    request.store.leave_group(group)
    return request.redraw(request.content(request.words("host.left", name=name), keyboard([back])))


def _listed(request: Request, group: str) -> int | None:
    """The group that a button names, unless the bot has left it since, or it has become a supergroup."""
    return next((each for each in request.store.groups.all() if str(each) == group), None)


def _out_of_date(request: Request, page: int) -> Replies:
    return [request.toast("host.not-listed"), *request.redraw(_status(request, page))]


@Timer()
def due(context: Context) -> Iterator[Online]:
    if (host := context.store.host.person()) and abs(context.store.host.since_online()) >= NOTE_ONLINE_EVERY:
        yield Online(Chat(host.id))


@Listener(Online)
def note_online(context: Context, _: Online) -> Replies:
    """Notes the time, and tells the host if the last note is so old that messages were lost."""
    store = context.store
    host, gap = store.host.person(), store.host.since_online()
    store.host.note_online()
    if host is None or gap <= MESSAGES_ARE_KEPT + NOTE_ONLINE_EVERY:
        return []
    words = context.words_for(Chat(host.id), host.language)
    return [Send(Chat(host.id), Content(words("host.was-off", period=words.period(gap))))]
