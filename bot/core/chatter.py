"""Private messages that are no squares. None is a dead end: a button's word presses it, and the rest get buttons."""

from bot.core import playing
from bot.core.buttons import Button, keyboard, pack, unpack
from bot.core.playing import Play
from bot.core.replies import Replies
from bot.core.request import Request
from bot.reading.wishes import Wish

_VERBS = {
    Wish.HINT: ("hint",),
    Wish.UNDO: ("undo",),
    Wish.RESTART: ("restart",),
    Wish.LEAVE: ("leave",),
    Wish.GIVE_UP: ("answer", "leave"),
    Wish.NEXT: ("skip",),
    Wish.CHAPTERS: ("chapters",),
}
GOING_ON = (Wish.NEXT, Wish.CONTINUE)


def answer(request: Request, wish: Wish | None, play: Play | None, *, is_left: bool = False) -> Replies:
    """`play` is the board that the message replies to, or else the latest."""
    conversations, words = request.store.conversations, request.words
    if wish is Wish.LEAVE and conversations.prompt(request.chat.id, request.sender.id):
        conversations.withdraw_prompt(request.chat.id, request.sender.id)
        return request.say(words("picker.cancelled"))
    if wish and (button := _button_for(request, wish, play, is_left)):
        press = unpack(button.data or "")
        tap = request.features.buttons[press.verb]
        return tap.answer(request.under(tap), press)
    is_waiting = play is not None and not play.progress.is_over
    if wish in (Wish.HELLO, Wish.THANKS):
        key = f"chatter.{wish}"
    else:
        key = "chatter.waiting" if is_waiting else "chatter.no-board" if wish else "chatter.lost"
    buttons = keyboard([playing.resume_button(request, play.board)]) if play and is_waiting else request.offers()
    return request.say(words(key), buttons)


def _button_for(request: Request, wish: Wish, play: Play | None, is_left: bool) -> Button | None:
    if wish is Wish.ANOTHER and not (play and play.progress.is_over and play.task.level):
        return Button("", pack("run", "puzzle", (play and play.task.level) or ""))
    if play is None:
        return next((row[0] for row in request.offers() if row[0].is_main and wish in GOING_ON), None)
    if (is_left or wish is Wish.CONTINUE) and not play.progress.is_over:
        return playing.resume_button(request, play.board)
    rows = play.kind.finale(play)[1] if play.progress.is_over else playing.buttons(play)
    buttons = [button for row in rows for button in row if button.data]
    if wish in (*GOING_ON, Wish.ANOTHER) and play.progress.is_over:
        return next(iter(buttons), None)
    return next(
        (each for verb in _VERBS.get(wish, ()) for each in buttons if unpack(each.data or "").verb == verb), None
    )
