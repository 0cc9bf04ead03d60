"""Answers private messages that hold no squares. A button's word presses that button, and the rest get buttons."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from bot.core.buttons import Button, keyboard
from bot.core.feature import Decorator
from bot.core.handlers import FallbackButton, press
from bot.core.replies import Replies
from bot.core.request import Request
from bot.dialogue import engine
from bot.dialogue.commands import Run
from bot.dialogue.engine import Game, History
from bot.dialogue.exercises import Exercise
from bot.dialogue.start_buttons import start_keyboard
from bot.reading.intents import GOING_ON, Intent
from bot.storage import optional


@dataclass(eq=False)
class IntentHandler(Decorator[Callable[[Request, Exercise | None], Replies]]):
    """Answers an intent for which there is no button in sight. It is given the exercise in hand, if there is one."""

    intent: Intent

    def names(self) -> Iterable[object]:
        return [self.intent]


def answer(request: Request, intent: Intent | None, games: History, replied: Game | None = None) -> Replies:
    """Gives a word to the game that was replied to, or else to the latest. Failing that, says what can be done."""
    conversations = request.store.conversations
    if intent is Intent.LEAVE and conversations.prompt(request.chat.id, request.sender.id):
        conversations.withdraw_prompt(request.chat.id, request.sender.id)
        return request.say(request.words("picker.cancelled"))
    meant = engine.in_front if intent is Intent.LEAVE else engine.latest  # "Cancel" must end no game out of sight.
    game, waiting = replied or meant(games), next(engine.waiting(games), None)
    if intent and game and (replies := game.answer(intent)):
        return replies
    if intent in GOING_ON and (game is None or game.is_over):
        unfinished = games[0][1] if games and not games[0][1].is_over else waiting
        if unfinished and (replies := unfinished.answer(Intent.CONTINUE)):
            return replies
        if main := next((row[0] for row in start_keyboard(request) if row[0].is_main), None):
            return press(request, main.data or "")
    if handler := request.features.find(IntentHandler, intent):
        return handler.answer(request, game if isinstance(game, Exercise) else None)
    return _point_the_way(request, intent, replied if replied and not replied.is_over else waiting)


def _point_the_way(request: Request, intent: Intent | None, waiting: Game | None) -> Replies:
    """A friendly line, with a button to the game that waits, or else with each feature's."""
    if intent in (Intent.HELLO, Intent.THANKS, Intent.KNIGHT):
        key = f"chatter.{intent.name.lower()}"
    elif waiting:
        key = "chatter.still-asking" if is_prompted(request) else "chatter.waiting"
    else:
        key = "chatter.no-board" if intent else "chatter.lost"
    buttons = keyboard([engine.resume_button(request, waiting.id)]) if waiting else start_keyboard(request)
    return request.say(request.words(key), buttons)


def is_prompted(request: Request) -> bool:
    """Whether the bot has asked the sender for something that squares could answer."""
    prompt = request.store.conversations.prompt(request.chat.id, request.sender.id)
    return prompt is not None and prompt.awaits != "time"


def back_to_board(request: Request) -> list[Button]:
    """The button to the newest game that waits, if there is one."""
    with optional():
        if game := next(engine.waiting(engine.history(request)), None):
            return [engine.resume_button(request, game.id)]
    return []


@FallbackButton()
def _button_under_words(request: Request) -> Button:
    return next(iter(back_to_board(request)), None) or request.button("chatter.help", Run("help"))
