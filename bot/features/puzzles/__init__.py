"""Puzzles: set by a coach, by a schedule or for practice, solved in private, and scored for the group."""

from contextlib import suppress

from bot.core.events import Delivered
from bot.core.feature import Feature
from bot.core.handlers import Listener, Menu, OldButton, Tap, Timer
from bot.core.replies import Replies
from bot.core.request import Request
from bot.dialogue.chatter import WishHandler
from bot.dialogue.commands import BareCommand, WordsCommand
from bot.dialogue.exercises import Exercise
from bot.dialogue.offers import Offer, link_button
from bot.dialogue.spoilers import SolveLink
from bot.dialogue.zones import ZoneChanged
from bot.domain.course import is_beginner
from bot.domain.people import Forgotten
from bot.domain.puzzles import PuzzleKind, Selection
from bot.domain.questions import Level
from bot.features.puzzles import (
    clarifying,
    digest,
    managing,
    new_deadline,
    posts,
    reminders,
    report,
    revealing,
    roster,
    schedule,
    scores,
    setting,
    sheets,
    solving,
)
from bot.features.puzzles.links import DigestLink, PracticeLink, PrintLink, ReportLink, SheetLink, linked
from bot.reading.wishes import Wish
from bot.storage import StorageError


def _puzzle(request: Request, text: str) -> Replies:
    """Answers /puzzle. What its deadline leaves open is asked first, so a new set has one reading and a zone."""
    return (
        new_deadline.by_reply(request, text)
        or clarifying.ask_about_deadline(request, text)
        or setting.set_puzzle(request, text)
    )


def _practise(request: Request, name: str) -> Replies:
    """Sets one puzzle of the selection with this name, or an easy one if there is no such selection."""
    try:
        selection = Selection.named(1, name)
    except ValueError:
        selection = Selection(1, Level.EASY)
    return setting.set_puzzle(request, selection.typed if selection.level else "")


def _usual_level(request: Request) -> Level:
    """The level to offer: the first to a child in the first chapters of the course, and easy to anyone else."""
    with suppress(StorageError):  # /start is answered even with no database.
        if not request.chat.is_group and is_beginner(request.store.lessons.stars(request.sender.id)):
            return Level.FIRST
    return Level.EASY


def _another(request: Request, exercise: Exercise | None) -> Replies:
    """Sets a puzzle of the exercise's level and kind."""
    if exercise is None:
        return _practise(request, _usual_level(request))
    level = exercise.task.level or _usual_level(request)
    return _practise(request, Selection(1, level, PuzzleKind.of(exercise.task)).name)


TOP = BareCommand("top", scores.top, page="club", menu=Menu.MEMBERS, for_groups=True)
FEATURE: Feature = (
    WordsCommand(
        "puzzle",
        _puzzle,
        page="main",
        menu=Menu.PRIVATE | Menu.ADMINS,
        example="easy",
        has_button=True,
        may_take_squares=True,
        ignores_edits=True,
    ),
    TOP,
    WordsCommand(
        "reveal", revealing.reveal, page="club", menu=Menu.ADMINS, for_admins=True, ignores_edits=True, is_closing=True
    ),
    WordsCommand(
        "schedule",
        schedule.schedule,
        page="club",
        menu=Menu.ADMINS,
        example="tue thu 17:00 3 easy",
        for_admins=True,
        for_groups=True,
    ),
    WordsCommand("sheet", sheets.sheet, page="club", menu=Menu.ADMINS, example="6 medium"),
    BareCommand("report", report.offer, page="club", menu=Menu.ADMINS),
    WordsCommand("name", report.name, page="chat", menu=Menu.NONE),
    solving.Puzzles(),
    *managing.FEATURE,
    Tap(digest.Admit, roster.admit, redraws=True),
    *reminders.FEATURE,
    Tap(report.ListPupils, lambda request, payload: report.list_pupils(request, linked(request, payload.key))),
    Tap(solving.ShowAnswer, revealing.press_answer, wishes=(Wish.GIVE_UP,)),
    Tap(
        revealing.Reveal,
        revealing.press_reveal,
        for_admins=True,
        anonymous_advice="puzzle.reveal-by-reply",
        is_closing=True,
    ),
    Tap(solving.Skip, solving.press_skip, wishes=(Wish.NEXT,)),
    Tap(setting.SetOtherReading, setting.press_other_reading, for_admins=True),
    Tap(clarifying.ChooseReading, clarifying.press_reading, for_admins=True, anonymous_advice="when.typed-instead"),
    Tap(
        clarifying.ChooseDeadlineZone,
        clarifying.press_zone,
        on_reply=clarifying.type_zone,
        takes_any_reply=True,
        for_admins=True,
        anonymous_advice="schedule.typed-instead",
    ),
    Tap(
        schedule.ChooseZone,
        schedule.press_zone,
        on_reply=schedule.type_zone,
        takes_any_reply=True,
        for_admins=True,
        anonymous_advice="schedule.typed-instead",
        redraws=True,
    ),
    Tap(
        SolveLink,
        lambda request, link: solving.open_set(request, linked(request, link.key)),
        on_reply=setting.reply_to_post,
    ),
    Tap(
        DigestLink,
        lambda request, link: digest.send(request, linked(request, link.key)),
        on_reply=setting.reply_to_post,
    ),
    Tap(ReportLink, lambda request, link: report.report(request, linked(request, link.key))),
    Tap(PrintLink, lambda request, link: sheets.print_set(request, linked(request, link.key))),
    Tap(SheetLink, sheets.follow_link),
    Tap(PracticeLink, lambda request, link: _practise(request, link.name)),
    OldButton("pm|{}|{}|{}", "move|puzzle|{}|{}|{}"),
    OldButton("pu|{}|{}", "undo|puzzle|{}|{}|"),
    OldButton("ph|{}|{}", "hint|puzzle|{}|{}"),
    Offer(lambda request: [link_button(request, "button.puzzle", PracticeLink(_usual_level(request)))]),
    WishHandler(Wish.ANOTHER, _another),
    Timer(posts.overdue),
    Timer(schedule.due),
    Listener(posts.TimeUp, posts.close_on_time),
    Listener(schedule.Due, schedule.post_due),
    Listener(ZoneChanged, schedule.follow_zone),
    Listener(posts.RedrawPost, lambda context, event: posts.refresh(context, event.puzzle)),
    Listener(posts.NameSolvers, posts.name_solvers),
    Listener(scores.CountTop, scores.count_top),
    Listener(Delivered, posts.note_post),
    Listener(Forgotten, posts.recount),
)
