"""What Telegram's apps cut off on a phone 360 px wide, in a group, where a keyboard is at its narrowest."""

import re
import unicodedata
from functools import cache

from PIL import ImageFont

from renderer.lettering import FONT_FILE

TOAST = 45
KEYBOARD, GAP, PADDING, FONT_SIZE = 275, 5, 5, 15
"""In px. They leave a label in a row of eight 20, the middle of the 17 to 23 that Android's source gives."""
EMOJI, SIGN = 19, 12
"""The widths of what Roboto lacks."""
SCALE = 10


@cache
def _font():
    font = ImageFont.truetype(str(FONT_FILE), FONT_SIZE * SCALE)
    font.set_variation_by_name("Medium")
    return font


@cache
def width(label):
    total = 0
    for piece in re.findall(r"[\0-\u2122−]+|.[\ufe0e\ufe0f]?", label):
        if piece[0] <= "\u2122" or piece[0] == "−":
            total += _font().getlength(piece) / SCALE
        else:
            is_emoji = piece[-1] == "\ufe0f" or piece[0] > "\uffff" or unicodedata.east_asian_width(piece[0]) == "W"
            total += EMOJI if is_emoji else SIGN
    return total


def room(keys_in_row):
    return (KEYBOARD - GAP * (keys_in_row - 1)) / keys_in_row - 2 * PADDING


def cuts(method, params):
    """Describes each toast and label of one call of the Bot API that would not be seen whole."""
    toast = params.get("text", "") if method == "answerCallbackQuery" else ""
    if toast and bool(params.get("show_alert")) != (len(toast) > TOAST or "\n" in toast):
        yield f"A toast is one line of {TOAST} characters at most, and only a longer one is an alert: {toast!r}"
    for row in (params.get("reply_markup") or {}).get("inline_keyboard", []):
        for label in (key["text"] for key in row):
            if width(label) > room(len(row)):
                yield f"{label!r} needs {width(label):.0f} px, and a row of {len(row)} leaves it {room(len(row)):.0f}."
