"""The course at a glance: the chapters to choose from, and the card of one's progress."""

from bot.core.buttons import in_rows, keyboard
from bot.core.handlers import Menu, Tap
from bot.core.payloads import Link, Payload, require
from bot.core.replies import Content, Replies
from bot.core.request import Request
from bot.dialogue.commands import BareCommand
from bot.dialogue.start_buttons import link_button
from bot.domain.course import CHAPTERS, LESSONS, MOST_STARS, number
from bot.features.course.lessons import ListChapters, OpenLesson, course_buttons
from bot.reading.intents import Intent
from bot.wording import lines, plain
from renderer import ProgressCard


class CardLink(Link, verb="me"):
    """Opens the card of one's progress."""


class ShowChapter(Payload, verb="chapter"):
    name: str = ""
    """With none, it shows the list of chapters."""


@BareCommand("me", page="learn", menu=Menu.NONE)
def me(request: Request) -> Replies:
    """Shows the card of one's progress. A group gets a link, since that is the child's own to show."""
    store, words, person = request.store, request.words, request.sender
    if request.chat.is_group:
        return request.say(words("course.card-in-private"), keyboard([link_button(request, "course.card", CardLink())]))
    stars, (done, earned) = store.lessons.stars(person.id), store.lessons.totals(person.id)
    homework = tuple(store.results.homework(person.id))
    counts = {
        "puzzles": store.results.count_solved(person.id),
        "homework": sum(solved == size for solved, size in homework),
        "stars": earned,
    }
    totals = tuple((count, plain(words(f"course.card-{name}"))) for name, count in counts.items() if count)
    chapters = tuple(
        (plain(words(f"chapter.{name}")), tuple(stars.get(lesson.id, 0) for lesson in chapter))
        for name, chapter in CHAPTERS.items()
        if any(stars.get(lesson.id) for lesson in chapter)
    )
    course = words("course.card-lessons" if done else "course.card-not-begun", done=done, total=len(LESSONS))
    card = ProgressCard(plain(words("course.card-title")), chapters, (plain(course),), totals, homework)
    caption = lines(
        words("course.card-owner", name=person.name),
        *(f"{words(f'course.card-{name}')}: {counts[name]}" for name in ("puzzles", "homework") if counts[name]),
        _totals(request) if done else course,
    )
    return request.say(
        caption, keyboard(course_buttons(request), [request.button("course.chapters", ListChapters())]), card
    )


@Tap(ListChapters, intents=(Intent.CHAPTERS,))
def press_chapters(request: Request, _: ListChapters) -> Replies:
    return request.send(_chapters(request))


@Tap(ShowChapter, redraws=True)
def press_chapter(request: Request, payload: ShowChapter) -> Replies:
    words, name = request.words, payload.name
    if not name:
        return request.redraw(_chapters(request))
    require(name in CHAPTERS)
    stars, rows = request.store.lessons.stars(request.sender.id), []
    for lesson in CHAPTERS[name]:
        title = plain(words(f"lesson-title.{lesson.name}"))
        label = f"{number(lesson)}. {title} {'⭐' * stars.get(lesson.id, 0)}"
        rows.append([request.labelled(label.strip(), OpenLesson(lesson.id))])
    back = request.button("course.chapters", ShowChapter())
    text = words("course.pick-lesson", chapter=words(f"chapter.{name}"))
    return request.redraw(request.content(text, keyboard(*rows, [back])))


def _chapters(request: Request) -> Content:
    words, stars, buttons = request.words, request.store.lessons.stars(request.sender.id), []
    for name, chapter in CHAPTERS.items():
        tick = "✅ " if all(stars.get(lesson.id) for lesson in chapter) else ""
        buttons.append(request.labelled(tick + plain(words(f"chapter.{name}")), ShowChapter(name)))
    return request.content(lines(words("course.pick-chapter"), _totals(request)), keyboard(*in_rows(buttons, 1)))


def _totals(request: Request) -> str:
    done, stars = request.store.lessons.totals(request.sender.id)
    return request.words("course.totals", done=done, total=len(LESSONS), stars=stars, most=MOST_STARS * len(LESSONS))


@Tap(CardLink)
def _follow_link(request: Request, _: CardLink) -> Replies:
    return me(request)
