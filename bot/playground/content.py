"""The words and buttons of a message, held to Telegram's limits. Each function gives fields of a message."""

from bot.playground import markup
from bot.playground.wire import Json, bad_request, present

MAX_TEXT = 4096
MAX_CAPTION = 1024
MAX_BUTTON_BYTES = 64
MAX_BUTTONS_IN_ROW = 8
MAX_BUTTONS = 100


def text(params: Json) -> Json:
    words, entities = markup.parse(params.get("text") or "", params.get("parse_mode"))
    if not words:
        raise bad_request("message text is empty")
    if markup.length(words) > MAX_TEXT:
        raise bad_request("message is too long")
    return present(text=words, entities=entities)


def caption(params: Json) -> Json:
    words, entities = markup.parse(params.get("caption") or "", params.get("parse_mode"))
    if markup.length(words) > MAX_CAPTION:
        raise bad_request("message caption is too long")
    return present(caption=words, caption_entities=entities)


def keyboard(params: Json) -> Json:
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
