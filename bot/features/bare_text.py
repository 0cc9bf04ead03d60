"""Text with no command: moves while the person is in a puzzle or game, and otherwise a question."""

from bot.core.buttons import Press, StaleButtonError
from bot.core.replies import Replies
from bot.features import play, played, solving
from bot.features.request import Request
from bot.reading import Form, Mistake, guess_form
from bot.storage.focus import Activity
from bot.wording import lines
from bot.wording.problems import mistake_text

_COMMANDS = {Form.PAIR: "path", Form.TOUR: "tour", Form.ROUTE: "check"}


def implied_command(text: str) -> str | None:
    form = guess_form(text)
    return _COMMANDS.get(form) if form else None


def as_moves(request: Request, text: str) -> Replies | None:
    """None if the person is in no puzzle or game. An edit goes back to where its message was first played."""
    earlier = played.recall(request)
    activity = earlier.activity if earlier else request.store.focus.get(request.sender.id)
    if activity is None:
        return None
    type_moves = solving.type_moves if activity.kind == "puzzle" else play.type_moves
    try:
        return type_moves(request, activity.id, text)
    except Mistake as mistake:
        return request.say(lines(mistake_text(request.words, mistake), request.words("puzzle.type-moves")))


def press_leave(request: Request, press: Press) -> Replies:
    kind = press.text(0)
    if kind not in ("puzzle", "game"):
        raise StaleButtonError
    request.store.focus.leave(request.sender.id, Activity("puzzle" if kind == "puzzle" else "game", press.number(1)))
    return request.say(request.words("puzzle.left"))
