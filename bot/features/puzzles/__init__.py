"""Puzzles: set by a coach, by a schedule or for practice, solved in private, and scored for the group."""

from bot.core.buttons import Press
from bot.core.events import Due, Forgotten, Posted, TimeUp
from bot.core.feature import Command, Feature, Reads, Tap
from bot.core.replies import Replies
from bot.core.request import Request
from bot.domain.questions import Level
from bot.features.puzzles import posts, report, revealing, schedule, scores, setting, sheets, solving
from bot.storage.puzzles import Puzzle


def _linked(request: Request, press: Press) -> Puzzle:
    if puzzle := request.store.puzzles.with_key(press.text(0)):
        return puzzle
    raise request.refusal("problem.stale-link")


def _practise(request: Request, press: Press) -> Replies:
    return setting.set_puzzle(request, press.text(0) if press.text(0) in tuple(Level) else "")


FEATURE = Feature(
    commands=(
        Command(
            "puzzle",
            Reads(setting.set_puzzle),
            "main",
            "easy",
            "задача",
            has_button=True,
            reads_squares=True,
            is_once=True,
        ),
        Command("top", scores.top, "club", aliases="топ рейтинг", for_groups=True, in_private="me"),
        Command(
            "reveal",
            Reads(revealing.reveal),
            "club",
            "",
            "розв'язок розвязок відповідь",
            for_admins=True,
            is_once=True,
            closes=True,
        ),
        Command(
            "schedule",
            Reads(schedule.schedule),
            "club",
            "tue thu 17:00 Kyiv 3 easy",
            "розклад",
            for_admins=True,
            for_groups=True,
        ),
        Command("sheet", Reads(sheets.sheet), "club", "6 medium", "аркуш друк"),
        Command("report", report.offer, "club", aliases="звіт"),
        Command("name", Reads(report.name), "chat", aliases="підписати ім'я імя"),
    ),
    buttons=(
        Tap("names", lambda request, press: report.list_pupils(request, _linked(request, press))),  # a puzzle's key
        Tap("answer", revealing.press_answer, names_board=True),
        Tap("skip", solving.press_skip, names_board=True),
        Tap("own", setting.press_other_reading, for_admins=True),  # the puzzle that was misread or 0, closing, question
        Tap(
            "zone",
            schedule.press_zone,
            schedule.type_zone,
            takes_words=True,
            for_admins=True,
            typed_instead="schedule.typed-instead",
            redraws=True,
        ),
    ),
    links=(
        Tap("p", lambda request, press: solving.open_set(request, _linked(request, press)), setting.reply_to_post),
        Tap("d", lambda request, press: scores.digest(request, _linked(request, press)), setting.reply_to_post),
        Tap("r", lambda request, press: report.report(request, _linked(request, press))),
        Tap("k", lambda request, press: sheets.print_set(request, _linked(request, press))),
        Tap("s", sheets.follow_link),  # count-level-language
        Tap("puzzle", _practise),  # level
    ),
    board=solving.Puzzles(),
    offers=lambda request: [request.way_in("button.puzzle", "puzzle_easy")],
    due=lambda store: [*posts.overdue(store), *schedule.due(store)],
    hears={Due: schedule.post_due, TimeUp: posts.close_on_time, Posted: posts.note_post, Forgotten: posts.recount},
)
