"""/top, a group's scores."""

from dataclasses import dataclass

from bot.core.events import Event, to_json
from bot.core.handlers import Listener, Menu
from bot.core.replies import Content, Replies, Send
from bot.core.request import Context, Request
from bot.dialogue.commands import BareCommand
from bot.domain.scores import ranked
from bot.domain.timetable import month_start
from bot.features.sets.posts import note_admins
from bot.wording import Words, paragraphs
from bot.wording.report import labels
from bot.wording.tasks import standings

PLACES = 20


@dataclass(frozen=True)
class CountTop(Event, tag="CountTop"):
    """The answer to /top is about to be sent."""

    language: str


@BareCommand("top", in_private="me", page="club", menu=Menu.MEMBERS, for_groups=True)
def top(request: Request) -> Replies:
    note_admins(request, request.chat.id)
    event = CountTop(request.chat, request.words.language)
    return [Send(request.chat, _top(request, event), request.quoted, renewal=to_json(event))]


@Listener(CountTop)
def count_top(context: Context, event: CountTop) -> Replies:
    return [Send(event.chat, _top(context, event))]


def _top(context: Context, event: CountTop) -> Content:
    store, words, group = context.store, Words(event.language), event.chat.id
    scores = store.results.scores(group, month_start(store.now(), store.chats.choices(group).zone_or_utc))
    if not scores:
        return Content(words("top.nobody"))
    called = labels(store.members.pupils(group))
    in_all = ranked((called[score.person], score.in_all) for score in scores)
    this_month = ranked((called[score.person], score.this_month) for score in scores)
    if in_all == this_month:
        return Content(standings(words, "top.all", in_all, PLACES))
    month, all_time = (
        standings(words, "top.this-month", this_month, PLACES),
        standings(words, "top.in-all", in_all, PLACES),
    )
    return Content(paragraphs(month, all_time))
