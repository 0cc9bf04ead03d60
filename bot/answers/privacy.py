"""/privacy and /forget."""

from bot.answers.request import Request
from bot.buttons import Press, Verb
from bot.replies import Replies, keyboard


def privacy(request: Request, _: str) -> Replies:
    return request.say(request.words("privacy.policy"))


def forget(request: Request, _: str) -> Replies:
    """Asks first: a command in a message is a link, and a child can tap it by accident."""
    if request.sender.id < 0:
        raise request.refusal("privacy.anonymous")
    confirm = request.button("button.forget", Verb.FORGET, request.sender.id)
    return request.say(request.words("privacy.confirm"), keyboard([confirm]))


def press_forget(request: Request, press: Press) -> Replies:
    if press.number(0) != request.sender.id:
        raise request.refusal("privacy.not-yours")
    request.store.forget(request.sender.id)
    return request.redraw(request.content(request.words("privacy.forgotten")))
