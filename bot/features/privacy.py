"""/privacy and /forget."""

from bot.core.buttons import Press, Verb
from bot.core.replies import Replies, keyboard
from bot.features.posts import Posts
from bot.features.request import Request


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
    posts, opened = Posts(request.store, request.telegram), request.store.puzzles.opened_by(request.sender.id)
    request.store.forget(request.sender.id)
    counters = [edit for puzzle in opened for edit in posts.refresh(puzzle)]
    return request.redraw(request.content(request.words("privacy.forgotten"))) + counters
