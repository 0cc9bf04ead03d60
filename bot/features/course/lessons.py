"""A lesson as an exercise, and the way from one to the next."""

from bot.core.buttons import Button, Keyboard, keyboard
from bot.core.events import Pressed
from bot.core.handlers import Menu, Tap
from bot.core.payloads import Link, Payload, require
from bot.core.replies import Replies
from bot.core.request import Request
from bot.dialogue import engine
from bot.dialogue.commands import BareCommand
from bot.dialogue.exercises import Exercise, ExerciseSource, Restart
from bot.dialogue.start_buttons import StartButtons, lacks_language, language_buttons, link_button
from bot.domain import hints
from bot.domain.course import CHAPTERS, LESSONS, MOST_STARS, Lesson, following, number, stars_for
from bot.domain.tasks import Progress
from bot.storage import optional
from bot.storage.conversations import GameId
from bot.wording import Words, lines
from bot.wording.tasks import explained

_FIRST = next(iter(LESSONS.values()))


class LearnLink(Link, verb="learn"):
    """Opens the course where the person stopped."""


class OpenLesson(Payload, verb="lesson"):
    id: int


class ListChapters(Payload, verb="chapters"):
    pass


@BareCommand("learn", page="main", menu=Menu.PRIVATE)
def learn(request: Request) -> Replies:
    if request.chat.is_group:
        return request.say(request.words("course.in-private"), keyboard(course_buttons(request)))
    if lesson := _resumed(request):
        return _open(request, lesson)
    # A child who comes by a group's link has seen no /start.
    choice = request.say("🌐", keyboard(language_buttons(request))) if lacks_language(request) else []
    return choice + _open(request, _FIRST)


@Tap(OpenLesson)
def press_lesson(request: Request, payload: OpenLesson) -> Replies:
    """Opens a lesson at the end of the chat. The button may be far above that, so a toast says where to look."""
    require(not request.chat.is_group and payload.id in LESSONS)
    lesson = LESSONS[payload.id]
    toast = request.toast("course.is-below", number=number(lesson), total=len(LESSONS))
    return _open(request, lesson) + ([toast] if isinstance(request.event, Pressed) else [])


@StartButtons()
def course_buttons(request: Request) -> list[Button]:
    with optional():  # /start is answered even with no database.
        if not request.chat.is_group and (lesson := _resumed(request)):
            return [
                link_button(
                    request, "course.continue", LearnLink(), is_main=True, number=number(lesson), total=len(LESSONS)
                )
            ]
    return [link_button(request, "course.begin", LearnLink(), is_main=True)]


def _resumed(request: Request) -> Lesson | None:
    """The lesson of the last move, or the next if that one is passed. None for someone who has opened none."""
    lessons, person = request.store.lessons, request.sender.id
    stars, latest = lessons.stars(person), LESSONS.get(lessons.last_played(person) or 0)
    if latest is None:
        return _FIRST if stars else None
    progress = lessons.get(person, latest)
    is_under_way = progress and not progress.is_solved and len(progress.route) > 1
    return following(latest, stars) if stars[latest.id] and not is_under_way else latest


def _open(request: Request, lesson: Lesson) -> Replies:
    """Shows a lesson. One that was left is taken up again, and one that was solved begins afresh."""
    progress = request.store.lessons.get(request.sender.id, lesson)
    if progress is None or progress.is_solved:
        progress = Progress(lesson.task, (lesson.task.start,))
    request.store.lessons.save(request.sender.id, lesson.id, progress)
    return engine.begin(request, GameId(Lessons.name, lesson.id))


class Lessons(ExerciseSource):
    name = "lesson"

    def load(self, request: Request, number: int) -> Progress | None:
        return request.store.lessons.get(request.sender.id, LESSONS[number]) if number in LESSONS else None

    def save(self, exercise: Exercise) -> Replies:
        exercise.request.store.lessons.save(exercise.request.sender.id, exercise.id.number, exercise.progress)
        return []

    def reminder(self, exercise: Exercise) -> str:
        words, lesson = exercise.request.words, LESSONS[exercise.id.number]
        title = words(f"lesson-title.{lesson.name}")
        return words("course.title", number=number(lesson), total=len(LESSONS), title=title)

    def heading(self, exercise: Exercise, *, is_fresh: bool) -> str:
        teaching = exercise.request.words(f"lesson-text.{LESSONS[exercise.id.number].name}") if is_fresh else ""
        return lines(self.reminder(exercise), teaching, _status(exercise.request.words, exercise.progress))

    def finale(self, exercise: Exercise) -> tuple[str, Keyboard]:
        request, words, lesson = exercise.request, exercise.request.words, LESSONS[exercise.id.number]
        earned, stars = stars_for(exercise.progress), request.store.lessons.stars(request.sender.id)
        text = lines(
            words(f"course.earned-{earned}"),
            self.reminder(exercise),
            explained(words, lesson.task, exercise.progress.route),
            _verdict(words, exercise.progress),
            words("course.best-kept", stars="⭐" * stars[lesson.id]) if stars[lesson.id] > earned else "",
            _milestone(words, lesson, stars),
        )
        onward = request.button("course.next", OpenLesson(following(lesson, stars).id), is_main=True)
        return text, keyboard(
            [onward], [request.button("button.restart", Restart(*exercise.id)), *self.extras(exercise)]
        )

    def extras(self, exercise: Exercise) -> list[Button]:
        return [exercise.request.button("course.chapters", ListChapters())]


def _status(words: Words, progress: Progress) -> str:
    """What there is still to do."""
    task, route = progress.task, progress.route
    if status := task.status(route):
        par = "" if task.covers_board or task.is_one_move else words("course.par", moves=words.moves(task.optimum))
        return f"{words.phrase(status)} {par}".strip()
    if task.is_guided:
        return words("course.tap", square=task.board.name(hints.advice(progress.task, progress.route).continuation[1]))
    return words("course.par", moves=words.moves(task.optimum))


def _verdict(words: Words, progress: Progress) -> str:
    """How to win the missing stars, if any are missing."""
    task, moves = progress.task, len(progress.route) - 1
    if stars_for(progress) == MOST_STARS:
        has_no_choice = task.covers_board or task.is_guided or task.is_one_move
        return "" if has_no_choice else words("course.shortest", moves=words.moves(moves))
    if moves > task.optimum:
        return words("course.try-shorter", moves=words.moves(moves), fewest=words.moves(task.optimum))
    return words("course.try-alone")


def _milestone(words: Words, lesson: Lesson, stars: dict[int, int]) -> str:
    if all(map(stars.get, LESSONS)):
        return words("course.all-done")
    for name, chapter in CHAPTERS.items():
        if lesson in chapter and all(stars.get(each.id) for each in chapter):
            return words("course.chapter-done", chapter=words(f"chapter.{name}"))
    return ""


@Tap(LearnLink)
def _follow_link(request: Request, _: LearnLink) -> Replies:
    return learn(request)


LESSON_SOURCE = Lessons()
