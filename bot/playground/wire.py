"""What crosses the wire in a Bot API call: objects, uploads and refusals."""

from typing import Any, NamedTuple

Json = dict[str, Any]


class Upload(NamedTuple):
    filename: str
    data: bytes


Uploads = dict[str, Upload]


class Refusal(Exception):  # noqa: N818 - an answer of the API, not a fault
    """A call that Telegram would turn down, in Telegram's words."""

    def __init__(self, code: int, description: str, parameters: Json | None = None) -> None:
        super().__init__(description)
        self.code = code
        self.description = description
        self.parameters = parameters


def bad_request(cause: str, parameters: Json | None = None) -> Refusal:
    return Refusal(400, f"Bad Request: {cause}", parameters)


def present(**fields: object) -> Json:
    """The fields that have a value: Telegram leaves out the rest."""
    return {name: value for name, value in fields.items() if value}
