"""Buttons, and the keyboards that they make up. `payloads` says what a button carries."""

from dataclasses import dataclass
from math import ceil

MAX_BYTES = 64
_LETTERS_IN_HALF_A_ROW = 12
GREEN, RED = "success", "danger"
"""As the Bot API names them."""


@dataclass(frozen=True)
class Button:
    label: str
    data: str | None = None
    url: str | None = None
    is_main: bool = False
    colour: str = ""
    """`GREEN` or `RED`. The main button is blue."""

    def __post_init__(self) -> None:
        if self.data and len(self.data.encode()) > MAX_BYTES:
            raise ValueError(f"a button holds {MAX_BYTES} bytes, and this one has {len(self.data.encode())}")


Keyboard = tuple[tuple[Button, ...], ...]


def keyboard(*rows: list[Button]) -> Keyboard:
    """A keyboard of the rows that are not empty."""
    return tuple(tuple(row) for row in rows if row)


def in_rows(buttons: list[Button], width: int) -> list[list[Button]]:
    """Splits the buttons into rows of at most this width, as even as they can be."""
    rows = ceil(len(buttons) / width)
    return [buttons[len(buttons) * row // rows : len(buttons) * (row + 1) // rows] for row in range(rows)]


def name_rows(buttons: list[Button]) -> list[list[Button]]:
    """Rows of buttons that bear people's names: two abreast, unless a phone would cut one."""
    return in_rows(buttons, 2 if all(len(button.label) <= _LETTERS_IN_HALF_A_ROW for button in buttons) else 1)
