"""Fitting an answer into Telegram's messages."""

from collections.abc import Callable
from dataclasses import replace

from bot.core.buttons import Button, keyboard
from bot.core.payloads import Back, Forward, Payload
from bot.core.replies import MAX_CAPTION, MAX_TEXT, Content, TextFile
from bot.core.request import Request
from bot.wording import Words, length, lines, paragraphs
from bot.wording.routes import folded, route_text
from renderer import RoutePicture

_ROOM_FOR_ONE_MORE_LINE = 60
_WIDE_ROW = 20
"""Squares in a row of a long route. Wider rows need fewer move numbers, so a 26×26 tour fits one message."""
_AS_EMOJI = "\ufe0f"
STEP_LABELS = tuple(sign + _AS_EMOJI for sign in "⏮◀▶⏭")


def fit_route(words: Words, picture: RoutePicture, heading: str, remarks: str) -> tuple[str, list[Content]]:
    """Returns the caption for a route, and the message that must follow if the route does not fit in it."""
    route = route_text(picture.board, picture.route, tour=picture.tour)
    caption = lines(heading, folded(route), remarks)
    if length(caption) + _ROOM_FOR_ONE_MORE_LINE <= MAX_CAPTION:
        return caption, []
    caption = lines(heading, words("route.follows"), remarks)
    for text in (route, route_text(picture.board, picture.route, tour=picture.tour, width=_WIDE_ROW)):
        if length(text) <= MAX_TEXT:
            return caption, [Content(folded(text))]
    return caption, [Content("", file=TextFile("route.txt", f"{route}\n"))]


def fit_routes(heading: str, routes: str) -> tuple[str, list[Content]]:
    """Returns the caption for a list of routes, and the message that must follow if they do not fit in it."""
    if length(caption := lines(heading, folded(routes))) <= MAX_CAPTION:
        return caption, []
    fits = length(routes) <= MAX_TEXT
    return heading, [Content(folded(routes)) if fits else Content("", file=TextFile("routes.txt", f"{routes}\n"))]


def add_button(content: Content, button: Button) -> Content:
    """Adds a button on a new row, or to the shorter if there are two: a third pushes too much off a phone's screen."""
    rows = [list(row) for row in content.keyboard]
    if len(rows) < 2:
        rows.append([])
    min(rows, key=len).append(button)
    return replace(content, keyboard=keyboard(*rows))


def step_buttons(
    request: Request, step: int | None, last: int, payload: Callable[[int], Payload], *, has_ends: bool = True
) -> list[Button]:
    """The buttons for the first, previous, next and last step. `payload` says how to show a given step.

    Two steps or fewer need none for the ends, which would only repeat the others.
    """
    back, forward = (last - 1, 0 if last == 2 else 1) if step is None else (step - 1, step + 1)
    targets = [*zip(STEP_LABELS, (0, Back(max(back, 0)), Forward(min(forward, last)), last), strict=True)]
    shown = targets if has_ends and last > 2 else targets[1:3]
    return [request.labelled(label, payload(target)) for label, target in shown] if last else []


def with_fallback_picture(words: Words, animation: Content, picture: RoutePicture) -> Content:
    """The animation, with a picture to show where animations are forbidden."""
    text = paragraphs(animation.text, words("problem.no-animations"))
    return replace(animation, instead=replace(animation, text=text, scene=picture))


def pages(rows: list[str]) -> list[str]:
    """The rows in as few messages as will hold them."""
    filled = rows[:1]
    for row in rows[1:]:
        if length(filled[-1]) + length(row) < MAX_TEXT:
            filled[-1] = lines(filled[-1], row)
        else:
            filled.append(row)
    return filled
