"""Fitting an answer into Telegram's messages."""

from collections.abc import Callable
from dataclasses import replace

from bot.replies import MAX_CAPTION, MAX_TEXT, Button, Content, TextFile
from bot.wording import Words, length, lines, paragraphs
from bot.wording.routes import chain, route_text
from renderer import RoutePicture

_ROOM_FOR_A_STEP_LINE = 60
_AS_EMOJI = "\ufe0f"


def fit_route(words: Words, picture: RoutePicture, heading: str, remarks: str) -> tuple[str, list[Content]]:
    """The caption, and the message that must follow if the route does not fit in it."""
    route = route_text(picture.board, picture.route, tour=picture.tour)
    caption = paragraphs(lines(heading, route), remarks)
    if length(caption) + _ROOM_FOR_A_STEP_LINE <= MAX_CAPTION:
        return caption, []
    caption = paragraphs(lines(heading, words("route.follows")), remarks)
    for text in (route, chain(picture.board, picture.route)):
        if length(text) <= MAX_TEXT:
            return caption, [Content(text)]
    return caption, [Content("", file=TextFile("route.txt", f"{route}\n"))]


def add_button(content: Content, button: Button) -> Content:
    """Keeps the keyboard to two rows."""
    rows = content.keyboard
    return replace(content, keyboard=(*rows, (button,)) if len(rows) < 2 else (*rows[:-1], (*rows[-1], button)))


def step_buttons(step: int | None, last: int, data: Callable[[int], str]) -> list[Button]:
    """First, back, forward and last. Each names its own step, so a double tap goes no further than one tap."""
    back, forward = (last - 1, 1) if step is None else (step - 1, step + 1)
    targets = {"⏮": 0, "◀": max(back, 0), "▶": min(forward, last), "⏭": last}
    return [Button(label + _AS_EMOJI, data(target)) for label, target in targets.items()] if last else []
