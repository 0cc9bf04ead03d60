"""What a duel's buttons carry, and the duel that one was tapped on."""

from dataclasses import dataclass, replace
from typing import ClassVar

from bot.core.payloads import StaleButtonError
from bot.core.request import Request
from bot.dialogue.other_boards import OnOtherBoard
from bot.domain.duels import Duel, Seat
from solver import Square

NAME = "duel"


@dataclass(frozen=True)
class OnDuel(OnOtherBoard):
    source: ClassVar[str] = NAME


@dataclass(frozen=True)
class Join(OnDuel, verb="duel-join"):
    pass


@dataclass(frozen=True)
class Move(OnDuel, verb="duel-move"):
    so_far: int
    """How many squares the route had when the button was made."""
    square: Square


@dataclass(frozen=True)
class GiveUp(OnDuel, verb="duel-quit"):
    pass


@dataclass(frozen=True)
class Rematch(OnDuel, verb="duel-again"):
    pass


@dataclass(frozen=True)
class Resume(OnDuel, verb="duel-open"):
    pass


@dataclass(frozen=True)
class Secret(OnDuel, verb="duel-secret"):
    pass


def duel_of(request: Request, payload: OnDuel) -> Duel:
    """The duel that a button names. Raises StaleButtonError if it is gone, or is another chat's."""
    if (duel := request.store.duels.get(request.chat.id, payload.number)) is None:
        raise StaleButtonError
    return duel


def tapped(request: Request, payload: OnDuel) -> Duel:
    """The same, with the message to redraw: in private the tapped one, and in a group its only one."""
    duel = duel_of(request, payload)
    return duel if duel.chat.is_group and duel.message else replace(duel, message=request.event.message_id)


def seat(request: Request, duel: Duel) -> Seat:
    """The sender's seat. Raises RefusalError if they have none."""
    if (found := duel.seat_of(request.sender.id)) is None:
        raise request.refusal("duel.not-yours")
    return found
