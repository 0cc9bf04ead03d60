"""A file's bytes as text, however it was saved."""

import codecs
import re
from contextlib import suppress

_BYTE_ORDER_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",  # Before UTF-16, whose mark it begins with.
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_CTRL_Z = b"\x1a"
_BINARY = re.compile(r"[\x00-\x08\x0e-\x19\x1b-\x1f]")
_ODD = re.compile(r"[^\x00-\x7fА-яЁёІіЇїЄєҐґ\xa0«»“”’–—…№]")
_BOX_DRAWING = re.compile("[\u2500-\u259f]")


def decodings(data: bytes) -> list[str]:
    """The texts that the bytes may hold, likeliest first: two if the code page is in doubt, none if not text."""
    if wide := _wide_encoding(data):
        # DOS tools append Ctrl-Z as a single byte, whatever the encoding.
        texts = _decode(data.removesuffix(_CTRL_Z) if len(data) % 2 else data, wide)
    else:
        texts = _decode(data, "utf-8-sig") or _likely(_decode(data, "cp1251") + _decode(data, "cp866"))
    return [text for text in texts if not _BINARY.search(text)]


def _decode(data: bytes, encoding: str) -> list[str]:
    with suppress(UnicodeDecodeError):
        return [data.decode(encoding).rstrip("\0")]
    return []


def _wide_encoding(data: bytes) -> str | None:
    for mark, encoding in _BYTE_ORDER_MARKS.items():
        if data.startswith(mark):
            return encoding
    # In UTF-16 every other byte is 0 for Latin text and 4 for Cyrillic. Other text holds neither.
    body = data.rstrip(b"\0")
    even, odd = (half.count(0) + half.count(4) for half in (body[::2], body[1::2]))
    if even == odd:
        return None
    return "utf-16-be" if even > odd else "utf-16-le"


def _likely(texts: list[str]) -> list[str]:
    """The wrong code page shows as rare symbols. One of those could be meant, so it takes two to rule a text out."""
    fewest = min(map(_count_odd, texts))
    return sorted((text for text in texts if _count_odd(text) < fewest + 2), key=_count_odd)


def _count_odd(text: str) -> int:
    framed = "───" in text or "═══" in text
    return len(_ODD.findall(_BOX_DRAWING.sub("", text) if framed else text))
