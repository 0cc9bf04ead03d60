"""The words and buttons of a message, held to Telegram's limits.

Telegram stores text as plain characters, with entities that are measured in UTF-16 units.
"""

import re

from bot.playground.wire import Json, Refusal, bad_request, present

MAX_TEXT = 4096
MAX_CAPTION = 1024
MAX_BUTTON_BYTES = 64
MAX_BUTTONS_IN_ROW = 8
MAX_BUTTONS = 100
STYLES = {"b": "bold", "i": "italic", "code": "code", "blockquote": "blockquote"}
ESCAPES = {"lt": "<", "gt": ">", "amp": "&", "quot": '"'}

PIECE = re.compile(r"<(?P<closing>/?)(?P<tag>[^\s>]*)(?P<attributes>[^>]*)(?P<end>>?)|[^<]+")
ESCAPE = re.compile(r"&(?:(lt|gt|amp|quot)|#([0-9]{1,6})|#x([0-9a-fA-F]{1,5}));")
COMMAND = re.compile(r"(?<![\w/<>])/[A-Za-z0-9_]{1,64}+(?:@[A-Za-z0-9_]{3,32})?+(?![\w/<>])")


def text_fields(params: Json) -> Json:
    words, entities = parse(params.get("text") or "", params.get("parse_mode"))
    if not words:
        raise bad_request("message text is empty")
    if length(words) > MAX_TEXT:
        raise bad_request("message is too long")
    return present(text=words, entities=entities)


def caption_fields(params: Json) -> Json:
    words, entities = parse(params.get("caption") or "", params.get("parse_mode"))
    if length(words) > MAX_CAPTION:
        raise bad_request("message caption is too long")
    return present(caption=words, caption_entities=entities)


def keyboard_fields(params: Json) -> Json:
    rows = [row for row in (params.get("reply_markup") or {}).get("inline_keyboard", []) if row]
    if any(len(row) > MAX_BUTTONS_IN_ROW for row in rows) or sum(map(len, rows)) > MAX_BUTTONS:
        raise bad_request("reply markup is too long")
    for row in rows:
        for button in row:
            _check_button(button)
    return {"reply_markup": {"inline_keyboard": rows}} if rows else {}


def _check_button(button: Json) -> None:
    if not button.get("text"):
        raise bad_request("can't parse inline keyboard button: Text must be non-empty")
    if present(**button).keys() <= {"text", "style"}:
        raise bad_request("can't parse inline keyboard button: Text buttons are unallowed in the inline keyboard")
    if len(button.get("callback_data", "").encode()) > MAX_BUTTON_BYTES:
        raise bad_request("BUTTON_DATA_INVALID")
    if "url" in button and not button["url"].startswith(("https://", "http://", "tg://")):
        raise bad_request("BUTTON_URL_INVALID")


def length(text: str) -> int:
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def parse(source: str, parse_mode: str | None = None) -> tuple[str, list[Json]]:
    """The text, trimmed, and its entities, commands included. Raises Refusal for bad markup."""
    if parse_mode and parse_mode.upper() != "HTML":
        raise bad_request("unsupported parse_mode")
    text, styles = _trimmed(*_parse_html(source)) if parse_mode else (source.strip(), [])
    # Telegram finds no commands inside code.
    verbatim = [style for style in styles if style["type"] == "code"]
    commands = [command for command in _commands(text) if not any(_overlap(command, style) for style in verbatim)]
    return text, sorted(styles + commands, key=lambda entity: (entity["offset"], -entity["length"]))


def _parse_html(source: str) -> tuple[str, list[Json]]:
    text = ""
    entities: list[Json] = []
    unclosed: list[tuple[str, Json]] = []
    for piece in PIECE.finditer(source):
        if piece["tag"] is None:
            text += _unescaped(piece[0])
        elif not piece["closing"]:
            entities.append(_opened(piece) | {"offset": length(text)})
            unclosed.append((piece["tag"].lower(), entities[-1]))
        elif not unclosed or not piece["end"]:
            raise _bad_markup("Unexpected end tag", piece)
        else:
            tag, entity = unclosed.pop()
            if tag != piece["tag"].lower():
                raise _bad_markup("Unmatched end tag", piece)
            entity["length"] = length(text) - entity["offset"]
    if unclosed:
        raise bad_request(f"can't parse entities: Can't find end tag corresponding to start tag \"{unclosed[-1][0]}\"")
    return text, entities


def _opened(piece: re.Match[str]) -> Json:
    tag = piece["tag"].lower()
    if not piece["end"]:
        raise _bad_markup("Unclosed start tag", piece)
    if tag not in STYLES:
        raise _bad_markup(f'Unsupported start tag "{tag}"', piece)
    if tag == "blockquote" and "expandable" in piece["attributes"]:
        return {"type": "expandable_blockquote"}
    return {"type": STYLES[tag]}


def _bad_markup(cause: str, piece: re.Match[str]) -> Refusal:
    offset = len(piece.string[: piece.start()].encode(errors="surrogatepass"))
    return bad_request(f"can't parse entities: {cause} at byte offset {offset}")


def _unescaped(text: str) -> str:
    def character(escape: re.Match[str]) -> str:
        name, decimal, hexadecimal = escape.groups()
        return ESCAPES[name] if name else chr(int(decimal) if decimal else int(hexadecimal, 16))

    return ESCAPE.sub(character, text)


def _trimmed(text: str, entities: list[Json]) -> tuple[str, list[Json]]:
    cut, size = length(text) - length(text.lstrip()), length(text.strip())
    kept = []
    for entity in entities:
        start, end = max(entity["offset"] - cut, 0), min(entity["offset"] + entity["length"] - cut, size)
        if start < end:
            kept.append(entity | {"offset": start, "length": end - start})
    return text.strip(), kept


def _commands(text: str) -> list[Json]:
    return [
        {"type": "bot_command", "offset": length(text[: command.start()]), "length": len(command[0])}
        for command in COMMAND.finditer(text)
    ]


def _overlap(one: Json, other: Json) -> bool:
    return bool(one["offset"] < other["offset"] + other["length"] and other["offset"] < one["offset"] + one["length"])
