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
    return request.say(request.words("privacy.confirm"), keyboard([confirm]))


def press_forget(request: Request, press: Press) -> Replies:
    if press.number(0) != request.sender.id:
        raise request.refusal("privacy.not-yours")
    opened = tuple(puzzle.id for puzzle in request.store.puzzles.opened_by(request.sender.id))
    request.store.forget(request.sender.id)
    return request.redraw(request.content(request.words("privacy.forgotten"))) + request.announce(Forgotten(opened))


FEATURE = Feature(
    commands=(
        Command("privacy", privacy, "chat", aliases="приватність"),
        Command("forget", forget, "chat", aliases="забудь забути"),
    ),
    buttons=(Tap("forget", press_forget, redraws=True),),  # person
)
