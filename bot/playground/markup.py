"""Text as Telegram stores it: plain characters, and entities that are measured in UTF-16 units."""

import re

from bot.playground.wire import Json, Refusal, bad_request

STYLES = {"b": "bold", "i": "italic", "code": "code", "pre": "pre", "a": "text_link", "blockquote": "blockquote"}
# Telegram finds no commands inside these.
VERBATIM = {"code", "pre", "text_link"}
ESCAPES = {"lt": "<", "gt": ">", "amp": "&", "quot": '"'}

PIECE = re.compile(r"<(?P<closing>/?)(?P<tag>[^\s>]*)(?P<attributes>[^>]*)(?P<end>>?)|[^<]+")
ESCAPE = re.compile(r"&(?:(lt|gt|amp|quot)|#([0-9]{1,6})|#x([0-9a-fA-F]{1,5}));")
HREF = re.compile(r"""href\s*=\s*(["'])(.*?)\1""")
COMMAND = re.compile(r"(?<![\w/<>])/[A-Za-z0-9_]{1,64}+(?:@[A-Za-z0-9_]{3,32})?+(?![\w/<>])")


def length(text: str) -> int:
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def parse(source: str, parse_mode: str | None = None) -> tuple[str, list[Json]]:
    """The text, trimmed, and its entities, commands included. Raises Refusal for bad markup."""
    if parse_mode and parse_mode.upper() != "HTML":
        raise bad_request("unsupported parse_mode")
    text, styles = _trimmed(*_parse_html(source)) if parse_mode else (source.strip(), [])
    verbatim = [style for style in styles if style["type"] in VERBATIM]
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
    if tag == "a":
        href = HREF.search(piece["attributes"])
        return {"type": "text_link", "url": _unescaped(href[2]) if href else ""}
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
