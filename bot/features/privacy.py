"""/privacy and /forget."""

from bot.core.buttons import Press, keyboard, pack
from bot.core.events import Forgotten
from bot.core.feature import Command, Feature, Tap
from bot.core.replies import Replies
from bot.core.request import Request


def privacy(request: Request) -> Replies:
    return request.say(request.words("privacy.policy"))


def forget(request: Request) -> Replies:
    """Asks first: a command in a message is a link, and a child can tap it by accident."""
    if request.sender.id < 0:
        raise request.refusal("privacy.anonymous")
    confirm = request.button("button.forget", pack("forget", request.sender.id))
    cancel = request.button("button.cancel", pack("keep", request.sender.id))
    return request.say(request.words("privacy.confirm"), keyboard([confirm, cancel]))


def press_forget(request: Request, press: Press) -> Replies:
    person = _owner(request, press)
    solved = tuple(puzzle.id for puzzle in request.store.puzzles.solved_by(person))
    request.store.forget(person)
    return request.redraw(request.content(request.words("privacy.forgotten"))) + request.announce(Forgotten(solved))


def press_cancel(request: Request, press: Press) -> Replies:
    _owner(request, press)
    return request.redraw(request.content(request.words("privacy.kept")))


def _owner(request: Request, press: Press) -> int:
    if press.number(0) != request.sender.id:
        raise request.refusal("privacy.not-yours")
    return request.sender.id


FEATURE = Feature(
    commands=(
        Command("privacy", privacy, "chat", aliases="приватність"),
        Command("forget", forget, "chat", aliases="забудь забути"),
    ),
    buttons=(Tap("forget", press_forget, redraws=True), Tap("keep", press_cancel, redraws=True)),  # person
)
