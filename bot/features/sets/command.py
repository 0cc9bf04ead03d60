"""/puzzle, and the links and words that ask for practice."""

from contextlib import suppress

from bot.core.buttons import Button
from bot.core.handlers import Menu, Tap
from bot.core.replies import Replies
from bot.core.request import Request
from bot.dialogue.chatter import WishHandler
from bot.dialogue.commands import WordsCommand
from bot.dialogue.exercises import Exercise
from bot.dialogue.offers import Offer, link_button
from bot.domain.course import is_beginner
from bot.domain.puzzles import Selection
from bot.domain.questions import Level
from bot.features.sets import (
    clarifying,
    new_deadline,
    setting,
)
from bot.features.sets.solving import PracticeLink
from bot.reading.wishes import Wish
from bot.storage import StorageError


@WordsCommand(
    "puzzle",
    page="main",
    menu=Menu.PRIVATE | Menu.ADMINS,
    example="easy",
    has_button=True,
    may_take_squares=True,
    ignores_edits=True,
)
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


@WishHandler(Wish.ANOTHER)
def _another(request: Request, exercise: Exercise | None) -> Replies:
    """Sets a puzzle of the exercise's level and kind."""
    if exercise is None:
        return _practise(request, _usual_level(request))
    level = exercise.task.level or _usual_level(request)
    return _practise(request, Selection(1, level, exercise.task.topic).name)


@Tap(PracticeLink)
def _follow_link(request: Request, link: PracticeLink) -> Replies:
    return _practise(request, link.name)


@Offer()
def _offer(request: Request) -> list[Button]:
    return [link_button(request, "button.puzzle", PracticeLink(_usual_level(request)))]
