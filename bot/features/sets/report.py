"""/report, a group's term for its admins, and /name, by which they tell its pupils apart."""

import re
from dataclasses import dataclass, replace

from bot.core.buttons import keyboard
from bot.core.handlers import Menu, Tap
from bot.core.layout import pages
from bot.core.needs import Query, Title
from bot.core.payloads import Payload, require
from bot.core.replies import Later, Replies, TextFile
from bot.core.request import Request
from bot.dialogue.commands import BareCommand, WordsCommand
from bot.domain.people import Chat, tidy_name
from bot.domain.timetable import local
from bot.features.sets.links import ReportLink, linked
from bot.features.sets.posts import note_admins
from bot.reading import split_command
from bot.storage.puzzles import Puzzle
from bot.wording import inert, lines
from bot.wording.report import make_report

SECONDS_FOR_A_ROW = 5e-6
PUPILS_IN_A_MESSAGE = 30


@dataclass(frozen=True)
class ListPupils(Payload, verb="names"):
    key: str
    """Of any puzzle of the group."""


@BareCommand("report", page="club", menu=Menu.ADMINS)
def offer(request: Request) -> Replies:
    words = request.words
    if not request.chat.is_group:
        return request.say(words("report.ask-in-the-group"))
    if (key := request.store.reports.key(request.chat.id)) is None:
        raise request.refusal("report.no-puzzles")
    return request.say(words("report.in-private"), keyboard([request.link(words("report.open"), ReportLink(key))]))


def report(request: Request, puzzle: Puzzle) -> Replies:
    """Sends the report of this puzzle's group. The queries are made now, and the rest is left to a worker."""
    store, words, group = request.store, request.words, _own_group(request, puzzle)
    title = request.fetch(Title(group))
    term = store.term(group, lambda query, *arguments: request.fetch(Query(query, arguments)))
    zone = store.chats.choices(group).zone_or_utc
    if not term.pupils:
        return request.say(words("report.no-pupils"))
    if not term.puzzles:
        return request.say(words("report.no-puzzles"))
    today = local(store.now(), zone).date()
    file_name = "-".join(["report", *re.findall(r"\w+", title[:40]), f"{today}.csv"])
    seconds = 0.05 + SECONDS_FOR_A_ROW * len(term.pupils) * len(term.covered)

    def answer() -> Replies:
        made = request.compute(seconds, make_report, term, words.language, zone, today)
        names = keyboard([request.button("name.button", ListPupils(puzzle.key))])
        return request.send(
            request.content(lines(inert(title), made.caption), scene=made.table),
            request.content(made.findings, names),
            replace(request.content(made.file_caption), file=TextFile(file_name, made.file)),
        )

    return [Later(answer)]


def list_pupils(request: Request, puzzle: Puzzle) -> Replies:
    """Lists the group's pupils, each with the time of their last move, which tells namesakes apart."""
    store, words, group = request.store, request.words, _own_group(request, puzzle)
    moves, zone = store.reports.last_moves(group), store.chats.choices(group).zone_or_utc
    rows = [words("name.how")]
    for pupil in store.members.pupils(group):
        last = words.moment(local(moment, zone)) if (moment := moves[pupil.person]) else words("name.no-move")
        rows.append(words("name.row", number=str(pupil.number), name=pupil.name, last=last))
    starts = range(0, len(rows), PUPILS_IN_A_MESSAGE)
    return request.send(*(request.content(lines(*rows[first : first + PUPILS_IN_A_MESSAGE])) for first in starts))


@WordsCommand("name", page="chat", menu=Menu.NONE)
def name(request: Request, text: str) -> Replies:
    """Renames pupils. Each line names one, and may repeat the command."""
    entries = [(typed.words if (typed := split_command(line)) else line) for line in text.splitlines() if line.strip()]
    return request.send(*map(request.content, pages([_name_one(request, entry) for entry in entries or [""]])))


def _name_one(request: Request, text: str) -> str:
    """Renames one pupil, and says so. An unknown number and another group's get the same answer."""
    members, (number, *given) = request.store.members, text.split(maxsplit=1) or [""]
    if request.chat.is_group or not (number.isascii() and number.isdigit() and len(number) < 19):
        raise request.refusal("name.usage")
    group = members.group_of(int(number))
    if group is None or not request.is_admin(Chat(group)):
        raise request.refusal("name.not-yours", number=number)
    before = next((pupil for pupil in members.pupils(group) if pupil.number == int(number)), None)
    if before is None:
        raise request.refusal("name.not-yours", number=number)
    after = members.rename(before.number, tidy_name(given[0]) if given else None)
    namesakes = [
        pupil.number for pupil in members.pupils(group) if pupil.name == after and pupil.number != before.number
    ]
    return lines(
        request.words("name.given" if given else "name.removed", before=before.name, name=after),
        request.words("name.shared", number=str(namesakes[0])) if namesakes and given else "",
    )


def _own_group(request: Request, puzzle: Puzzle) -> int:
    """The puzzle's group. Raises RefusalError unless the sender is its admin."""
    require(puzzle.chat.is_group and not request.chat.is_group)
    if not request.is_admin(puzzle.chat):
        raise request.refusal("report.admins-only")
    note_admins(request, puzzle.chat.id)
    return puzzle.chat.id


@Tap(ListPupils)
def _press_list(request: Request, link: ListPupils) -> Replies:
    return list_pupils(request, linked(request, link.key))


@Tap(ReportLink)
def _follow_link(request: Request, link: ReportLink) -> Replies:
    return report(request, linked(request, link.key))
