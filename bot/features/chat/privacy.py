"""/privacy and /forget."""

from bot.core.buttons import keyboard
from bot.core.handlers import Menu, Tap, announce
from bot.core.payloads import Payload
from bot.core.replies import Replies
from bot.core.request import Request
from bot.dialogue.commands import BareCommand
from bot.domain.people import Forgetting, Forgotten
from bot.wording import lines


class Forget(Payload, verb="forget"):
    person: int


class Keep(Payload, verb="keep"):
    person: int


@BareCommand("privacy", page="chat", menu=Menu.NONE)
def privacy(request: Request) -> Replies:
    return request.say(request.words("privacy.policy"))


@BareCommand("forget", page="chat", menu=Menu.NONE)
def forget(request: Request) -> Replies:
    """Asks whether to erase the sender. A command in a message is a link, and a child can tap it by accident."""
    if request.sender.id < 0:
        raise request.refusal("privacy.anonymous")
    confirm = request.button("button.forget", Forget(request.sender.id))
    cancel = request.button("button.cancel", Keep(request.sender.id))
    host = request.store.host.person()
    warning = request.words("host.forget-warning") if host and host.id == request.sender.id else ""
    return request.say(lines(request.words("privacy.confirm"), warning), keyboard([confirm, cancel]))


@Tap(Forget, redraws=True)
def press_forget(request: Request, payload: Forget) -> Replies:
    person = payload.person
    _require_sender(request, person)
    solved = tuple(puzzle.id for puzzle in request.store.puzzles.solved_by(person))
    closed = announce(request, Forgetting(person))
    request.store.forget(person)
    done = request.redraw(request.content(request.words("privacy.forgotten")))
    return done + closed + announce(request, Forgotten(solved))


@Tap(Keep, redraws=True)
def press_keep(request: Request, payload: Keep) -> Replies:
    _require_sender(request, payload.person)
    return request.redraw(request.content(request.words("privacy.kept")))


def _require_sender(request: Request, person: int) -> None:
    if person != request.sender.id:
        raise request.refusal("privacy.not-yours")
