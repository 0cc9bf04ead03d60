"""What a button or a start link carries. Old messages keep theirs for ever, so this is a stored format.

    1|path|6|2|8x8;32,50;;;;      a button: version | verb | fields
    s_6-easy-uk                   a start link: verb _ fields

Each verb is a frozen dataclass. Its fields are written in order, and are read back by their types:

    str, int, bool, Literal, StrEnum   as themselves; None is empty, and a union is the first of its types that fits
    Question, QuestionWithRoute        encoded by `domain.codes`, or "#" and a database key if 64 bytes are too few
    Text                               as itself, or in the same way by a key
    tuple[int, ...]                    as many fields as the others leave over
"""

from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from enum import StrEnum
from functools import cache
from types import NoneType, UnionType
from typing import (
    Any,
    ClassVar,
    Final,
    Literal,
    TypeVar,
    Union,
    dataclass_transform,
    get_args,
    get_origin,
    get_type_hints,
)

from bot.core.buttons import MAX_BYTES
from bot.domain.codes import decode, encode
from bot.domain.questions import Question
from solver import Route

VERSION = "1"
ANIMATED: Final = "a"
Step = int | Literal["a"] | None
"""What to show of a route: one step of it, its animation, or with None the whole of it."""


class StaleButtonError(Exception):
    """The data is forged, or refers to something that is gone."""


@dataclass_transform(frozen_default=True)
class Payload:
    """The base of what a button carries. Each is a frozen dataclass with a verb: `class Undo(Payload, verb="undo")`."""

    verb: ClassVar[str]

    def __init_subclass__(cls, verb: str = "") -> None:
        cls.verb = verb
        dataclass(frozen=True)(cls)

    @classmethod
    @cache
    def field_types(cls) -> tuple[Any, ...]:
        """The types of its fields, in order. Raises TypeError for one that a button cannot hold."""
        types = tuple(each for each in get_type_hints(cls).values() if get_origin(each) is not ClassVar)
        for member in (member for each in types if each != tuple[int, ...] for member in _union_members(each)):
            with suppress(ValueError):
                _read_as(member, "", lambda _: None)
        return types


class Link(Payload):
    """The base of what a start link carries."""


class ForGroup(Payload):
    """The base of a private button that closes something in a group. It names the group, to take its turn there."""

    group: str
    """Its id. That is negative, which an `int` field cannot be."""


@dataclass(frozen=True)
class QuestionWithRoute:
    question: Question
    route: Route


class Text(str):
    """Words of any length, without a "|" or a leading "#", as the last field of a payload."""

    __slots__ = ()


class Back(int):
    """The step before. Pressed twice in quick succession, such a button goes back two."""

    def __str__(self) -> str:
        return f"<{int(self)}"


class Forward(int):
    """The step after. Pressed twice in quick succession, such a button goes on two."""

    def __str__(self) -> str:
        return f">{int(self)}"


P = TypeVar("P", bound=Payload)


def require(condition: object) -> None:
    """Raises StaleButtonError unless the condition holds, as it does for every button that is still good."""
    if not condition:
        raise StaleButtonError


def pack(payload: Payload, store_code: Callable[[str], str] | None = None) -> str:
    """A button's data. A question that does not fit goes to `store_code`, which returns its key."""
    fields = _write_fields(payload)
    data = "|".join([VERSION, payload.verb, *fields])
    is_too_long = len(data.encode()) > MAX_BYTES
    if is_too_long and store_code and isinstance([*vars(payload).values()][-1], Question | QuestionWithRoute | Text):
        return "|".join([VERSION, payload.verb, *fields[:-1], f"#{store_code(fields[-1])}"])
    return data


def pack_link(link: Link) -> str:
    """What follows `/start`."""
    fields = _write_fields(link)
    return f"{link.verb}_{'-'.join(fields)}" if fields else link.verb


def split_data(data: str) -> tuple[str, list[str]]:
    """The verb and the fields of a button's data. The verb is empty if the data is in no known format."""
    version, _, rest = data.partition("|")
    verb, *fields = rest.split("|")
    return verb if version == VERSION else "", fields


def unpack(kind: type[P], fields: list[str], find_code: Callable[[str], str | None]) -> P:
    """Reads a payload from its fields. Raises StaleButtonError if they do not fit its types."""
    types, values, unread = kind.field_types(), [], list(fields)
    try:
        for place, field_type in enumerate(types):
            if get_origin(field_type) is tuple:
                count = len(unread) - len(types[place + 1 :])
                values.append(tuple(_read(int, unread.pop(0), find_code) for _ in range(count)))
            else:
                values.append(_read(field_type, unread.pop(0), find_code))
    except (ValueError, IndexError):
        raise StaleButtonError from None
    require(not unread)
    return kind(*values)


def unpack_link(kind: type[P], text: str) -> P:
    """Reads a link from what follows its verb. Its last field may hold dashes of its own."""
    count = len(kind.field_types())
    return unpack(kind, text.split("-", count - 1) if count else [], lambda _: None)


def direction(data: str) -> tuple[int, str] | None:
    """Which field of a button's data is a `Back` or a `Forward`, and which of the two."""
    return next(((place, field[0]) for place, field in enumerate(data.split("|")) if field[:1] in ("<", ">")), None)


def _write_fields(payload: Payload) -> list[str]:
    return [_write(part) for value in vars(payload).values() for part in (value if type(value) is tuple else [value])]


def _write(value: object) -> str:
    match value:
        case None:
            return ""
        case bool():
            return str(int(value))
        case Question():
            return encode(value)
        case QuestionWithRoute():
            return encode(value.question, value.route)
    return str(value)


def _union_members(field_type: Any) -> Iterable[Any]:
    return get_args(field_type) if get_origin(field_type) in (Union, UnionType) else [field_type]


def _read(field_type: Any, text: str, find_code: Callable[[str], str | None]) -> Any:
    """The value of one field. Raises ValueError if the text is not of this type."""
    for member in _union_members(field_type):
        with suppress(ValueError):
            return _read_as(member, text, find_code)
    raise ValueError(text)


def _read_as(field_type: Any, text: str, find_code: Callable[[str], str | None]) -> Any:
    if field_type in (Question, QuestionWithRoute, Text):
        if (code := find_code(text[1:]) if text.startswith("#") else text) is None:
            raise ValueError(text)
        if field_type is Text:
            return Text(code)
        question, route = decode(code)
        return question if field_type is Question else QuestionWithRoute(question, route)
    if field_type is int:
        digits = text.lstrip("<>")
        if not (digits.isascii() and digits.isdigit() and int(digits) < 2**63):
            raise ValueError(text)
        return int(digits)
    if field_type is str:
        return text
    values = _values_of(field_type)
    return values[[_write(value) for value in values].index(text)]


def _values_of(field_type: Any) -> list[Any]:
    """Every value of a type that has only a few."""
    if field_type is bool:
        return [False, True]
    if field_type is NoneType:
        return [None]
    if get_origin(field_type) is Literal:
        return list(get_args(field_type))
    if isinstance(field_type, type) and issubclass(field_type, StrEnum):
        return list(field_type)
    raise TypeError(f"a button cannot hold a {field_type}")
