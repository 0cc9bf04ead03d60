"""A group's time zone: the one question that asks for it, and the one way to change it."""

from collections.abc import Callable, Iterable
from dataclasses import KW_ONLY, dataclass

from bot.core.buttons import Button, in_rows, keyboard
from bot.core.feature import Decorator
from bot.core.handlers import Handler, OldButtons, OnReply, Tap, announce
from bot.core.payloads import Payload, StaleButtonError
from bot.core.replies import Replies
from bot.core.request import Context, Request
from bot.reading import Mistake, guess_form, read_zone
from bot.wording.problems import mistake_text
from bot.wording.zones import zone_name

COMMON_ZONES = ("Europe/Kyiv", "Europe/Warsaw", "Europe/Berlin", "Europe/London", "America/New_York", "UTC")


@dataclass(frozen=True)
class ZoneChanged:
    """News for other features: this group has a new time zone."""

    group: int
    zone: str


@dataclass(eq=False)
class OnZone(Handler, Decorator[Callable[[Request, str, str], Replies]]):
    """Goes on with what a zone was asked for. It is given the key of that subject, and the zone."""

    subject: str
    _: KW_ONLY
    is_waiting: Callable[[Request, str], object] = lambda _request, _key: False
    """Whether the subject with this key takes a city that is typed in reply in a group."""

    def names(self) -> Iterable[object]:
        return [self.subject]


class ChooseZone(Payload, verb="city"):
    subject: str
    key: str
    zone: str


OLD_BUTTONS = OldButtons(
    {
        "tz|{}": "city|settings||{}",
        "zone|{}": "city|schedule||{}",
        "where|{}|{}": "city|command|{}|{}",
        "hw-zone|{}|{}": "city|draft|{}|{}",
        "due-zone|{}|{}": "city|set|{}|{}",
    }
)


@Tap(ChooseZone, redraws=True)
def _press_zone(request: Request, payload: ChooseZone) -> Replies:
    if not (asker := request.features.find(OnZone, payload.subject)) or payload.zone not in COMMON_ZONES:
        raise StaleButtonError
    asker.admit(request)
    return asker.answer(request, payload.key, payload.zone)


@OnReply(ChooseZone, takes_any_reply=True, takes_time=True)
def _type_zone(request: Request, payload: ChooseZone, text: str) -> Replies | None:
    """Takes a city that is typed. In a group it is silent unless one is awaited, and an admin sent it."""
    if not request.chat.is_group and guess_form(text):
        return None
    asker = request.features.find(OnZone, payload.subject)
    is_awaited = asker and (not request.chat.is_group or asker.is_waiting(request, payload.key))
    if not (asker and is_awaited and request.is_admin(request.chat)):
        return []
    asker.admit(request)
    try:
        zone = read_zone(text)
    except Mistake as mistake:
        return ask_zone(request, payload.subject, payload.key, mistake_text(request.words, mistake))
    return asker.answer(request, payload.key, zone)


def ask_zone(request: Request, subject: str, key: str = "", text: str = "") -> Replies:
    return request.say(text or request.words("schedule.which-zone"), keyboard(*zone_rows(request, subject, key)))


def zone_rows(request: Request, subject: str, key: str = "", current: str | None = None) -> list[list[Button]]:
    """A button for each common zone, with a tick on the current one."""
    buttons = [
        request.option(zone_name(request.words, zone), ChooseZone(subject, key, zone), is_chosen=zone == current)
        for zone in COMMON_ZONES
    ]
    return in_rows(buttons, 2)


def set_zone(context: Context, group: int, zone: str) -> Replies:
    """Stores the group's zone. Returns the edits to its messages that show a time."""
    if context.store.chats.choices(group).zone == zone:
        return []
    context.store.chats.choose(group, "zone", zone)
    return announce(context, ZoneChanged(group, zone))
