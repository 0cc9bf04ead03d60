"""A group's scores: /top for all, /report for its admins, and /name, by which they tell its pupils apart."""

import re
from dataclasses import replace

from bot.core.buttons import keyboard
from bot.core.events import Event, to_json
from bot.core.handlers import Listener, Menu, Tap
from bot.core.layout import pages
from bot.core.needs import Query, Title
from bot.core.payloads import Link, Payload
from bot.core.replies import Content, Later, Replies, Send, TextFile
from bot.core.request import Context, Request
from bot.dialogue.commands import BareCommand, WordsCommand
from bot.dialogue.start_buttons import link_button
from bot.domain.people import Chat, tidy_name
from bot.domain.scores import ranked
from bot.domain.timetable import local, month_start
from bot.features.sets.digest import managed
from bot.features.sets.posts import note_admins
from bot.reading import split_command
from bot.reading.mistakes import quoted
from bot.wording import Words, inert, lines, paragraphs
from bot.wording.report import labels, make_report
from bot.wording.tasks import standings

SECONDS_FOR_A_ROW = 5e-6
PLACES = 20
_ENTRY = re.compile(r"\s*([0-9]{1,18})(?:\s+(\S.*))?\s*")
"""A line of /name: the pupil's number, and then any name."""


class CountTop(Event, tag="CountTop"):
    """The answer to /top is about to be sent."""

    language: str


@BareCommand("top", in_private="me", page="club", menu=Menu.MEMBERS, for_groups=True)
def top(request: Request) -> Replies:
    note_admins(request, request.chat.id)
    event = CountTop(request.chat, request.words.language)
    return [Send(request.chat, _top(request, event), request.quoted, remade_by=to_json(event))]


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
    month = standings(words, "top.this-month", this_month, PLACES)
    return Content(paragraphs(month, standings(words, "top.in-all", in_all, PLACES)))


@BareCommand("report", page="club", menu=Menu.ADMINS)
def offer(request: Request) -> Replies:
    words = request.words
    if not request.chat.is_group:
        return request.say(words("report.ask-in-the-group"))
    if (key := request.store.reports.key(request.chat.id)) is None:
        raise request.refusal("report.no-puzzles")
    return request.say(words("report.in-private"), keyboard([link_button(request, "report.open", ReportLink(key))]))


class ReportLink(Link, verb="r"):
    key: str
    """Of any set of the group."""


@Tap(ReportLink)
def report(request: Request, link: ReportLink) -> Replies:
    """Sends the report of a group. The queries are made now, and the rest is left to a worker."""
    store, words, group = request.store, request.words, managed(request, link.key, "report.admins-only").chat.id
    title = request.fetch(Title(group))
    term = store.term(group, lambda query, *arguments: request.fetch(Query(query, arguments)))
    zone = store.chats.choices(group).zone_or_utc
    if not term.pupils:
        return request.say(words("guests.not-in-report" if store.members.guests(group) else "report.no-pupils"))
    if not term.puzzles:
        return request.say(words("report.no-puzzles"))
    today = local(store.now(), zone).date()
    file_name = "-".join(["report", *re.findall(r"\w+", title[:40]), f"{today}.csv"])
    seconds = 0.05 + SECONDS_FOR_A_ROW * len(term.pupils) * len(term.covered)

    def answer() -> Replies:
        made = request.compute(seconds, make_report, term, words.language, zone, today)
        names = keyboard([request.button("name.button", ListPupils(link.key))])
        return request.send(
            request.content(lines(inert(title), made.caption), scene=made.table),
            request.content(made.findings, names),
            replace(request.content(made.file_caption), file=TextFile(file_name, made.file)),
        )

    return [Later(answer)]


class ListPupils(Payload, verb="names"):
    key: str


@Tap(ListPupils)
def list_pupils(request: Request, link: ListPupils) -> Replies:
    """Lists the group's pupils, each with the time of their last move, which tells namesakes apart."""
    store, words, group = request.store, request.words, managed(request, link.key, "report.admins-only").chat.id
    moves, zone = store.reports.last_moves(group), store.chats.choices(group).zone_or_utc
    rows = [words("name.how")]
    for pupil in store.members.pupils(group):
        last = words.moment(local(moment, zone)) if (moment := moves[pupil.person]) else words("name.no-move")
        rows.append(words("name.row", number=str(pupil.number), name=pupil.name, last=last))
    return request.send(*map(request.content, pages(rows)))


@WordsCommand("name", page="chat", menu=Menu.NONE)
def name(request: Request, text: str) -> Replies:
    """Renames pupils. Each line names one, and may repeat the command."""
    entries = [(typed.words if (typed := split_command(line)) else line) for line in text.splitlines() if line.strip()]
    if request.chat.is_group or not any(map(_ENTRY.fullmatch, entries)):
        raise request.refusal("name.usage")
    return request.send(*map(request.content, pages([_name_one(request, entry) for entry in entries])))


def _name_one(request: Request, text: str) -> str:
    """Renames one pupil, and says so. An unknown number and another group's get the same answer."""
    if not (entry := _ENTRY.fullmatch(text)):
        return request.words("name.no-number", text=quoted(text))
    members, (number, given) = request.store.members, entry.groups()
    group = members.group_of(int(number))
    pupils = members.pupils(group) if group and request.is_admin(Chat(group)) else []
    if (before := next((pupil for pupil in pupils if pupil.number == int(number)), None)) is None:
        return request.words("name.not-yours", number=number)
    after = members.rename(before.number, tidy_name(given) if given else None)
    namesakes = [pupil.number for pupil in pupils if pupil.name == after and pupil != before]
    return lines(
        request.words("name.given" if given else "name.removed", before=before.name, name=after),
        request.words("name.shared", number=str(namesakes[0])) if namesakes and given else "",
    )
