"""Answers private messages that hold no squares. A button's word presses that button, and the rest get buttons."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass

from bot.core.buttons import Button, Keyboard, keyboard
from bot.core.feature import Decorator
from bot.core.handlers import WayOn, find_tap, press
from bot.core.replies import Replies
from bot.core.request import Request
from bot.dialogue import other_boards, playing
from bot.dialogue.commands import Run
from bot.dialogue.exercises import Exercise
from bot.dialogue.offers import offered_buttons
from bot.reading.wishes import Wish
from bot.storage import StorageError

GOING_ON = (Wish.NEXT, Wish.CONTINUE)


@dataclass(eq=False)
class WishHandler(Decorator[Callable[[Request, Exercise | None], Replies]]):
    """Answers a wish for which there is no button in sight. It is given the exercise in hand, if there is one."""

    wish: Wish

    def names(self) -> Iterable[object]:
        return [self.wish]


def answer(request: Request, wish: Wish | None, exercise: Exercise | None, *, was_abandoned: bool = False) -> Replies:
    """Grants the wish, or else says what can be done. `exercise` is the one replied to, or else the latest."""
    conversations = request.store.conversations
    if wish is Wish.LEAVE and conversations.prompt(request.chat.id, request.sender.id):
        conversations.withdraw_prompt(request.chat.id, request.sender.id)
        return request.say(request.words("picker.cancelled"))
    if wish is Wish.CONTINUE and exercise and not exercise.progress.is_over:
        return playing.begin(request, exercise.id, with_rules=True)
    if wish and (button := _button_for(request, wish, exercise, was_abandoned)):
        return press(request, button.data or "")
    if wish is Wish.GIVE_UP and exercise and not exercise.progress.is_over:
        return playing.begin(request, exercise.id, request.words("chatter.try-a-hint"))
    if handler := request.features.find(WishHandler, wish):
        return handler.answer(request, exercise)
    return _point_the_way(request, wish, exercise)


@WayOn()
def way_on(request: Request) -> Button:
    """The button under words that have none of their own: back to the board in front, or else to /help."""
    with suppress(StorageError):
        if (other := other_boards.in_front(request)) and not other.is_over:
            return other.resume_button()
        for latest in request.store.conversations.exercises(request.sender.id)[:1]:
            if latest.state == "open":
                return playing.resume_button(request, latest.exercise)
    return request.button("chatter.help", Run("help"))


def _button_for(request: Request, wish: Wish, exercise: Exercise | None, was_abandoned: bool) -> Button | None:
    """The button that the person would have tapped for this wish."""
    if exercise is None:
        return next((row[0] for row in offered_buttons(request) if row[0].is_main and wish in GOING_ON), None)
    if exercise.progress.is_over:
        return _button_after(exercise, wish)
    if was_abandoned and wish is not Wish.ANOTHER:
        return playing.resume_button(request, exercise.id)
    return _declared_for(request, wish, playing.buttons(exercise))


def _button_after(exercise: Exercise, wish: Wish) -> Button | None:
    """The button for a wish, under an exercise that is over. A wish to continue gets the first button."""
    rows = exercise.source.finale(exercise)[1]
    if wish in GOING_ON or (wish is Wish.ANOTHER and exercise.task.level):
        return next((button for row in rows for button in row if button.data), None)
    return _declared_for(exercise.request, wish, rows)


def _declared_for(request: Request, wish: Wish, rows: Keyboard) -> Button | None:
    """The first of these buttons whose `Tap` lists the wish."""
    taps = ((button, find_tap(request.features, button.data)) for row in rows for button in row if button.data)
    return next((button for button, tap in taps if tap and wish in tap.wishes), None)


def _point_the_way(request: Request, wish: Wish | None, exercise: Exercise | None) -> Replies:
    """A friendly line, with the way back to an unfinished exercise, or else with every feature's offer."""
    waiting = exercise if exercise and not exercise.progress.is_over else None
    if wish in (Wish.HELLO, Wish.THANKS, Wish.KNIGHT):
        key = f"chatter.{wish.name.lower()}"
    else:
        key = "chatter.waiting" if waiting else "chatter.no-board" if wish else "chatter.lost"
    buttons = keyboard([playing.resume_button(request, waiting.id)]) if waiting else offered_buttons(request)
    return request.say(request.words(key), buttons)
