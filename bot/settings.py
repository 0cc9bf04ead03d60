"""The settings, from the environment or from `.env` in the working folder.

An error never quotes a value, because any of them may be a misplaced token.
"""

import os
import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit

from bot.program import spell
from bot.reading.files import file_text
from bot.reading.mistakes import Mistake
from bot.wording import LANGUAGES

ENV_FILE = Path(".env")
TOKEN_NAME = "TELEGRAM_BOT_TOKEN"
TELEGRAM_API = "https://api.telegram.org"
LICHESS = "https://lichess.org"
THIS_MACHINE = ("127.0.0.1", "localhost", "::1")
_TOKEN = re.compile(r"[0-9]+:[A-Za-z0-9_-]+")
_STRAY_TOKEN = re.compile(r"^[^#\n]*[0-9]:[A-Za-z0-9_-]{20}", re.MULTILINE)
# Not python-dotenv: it reads "C:\new\bot.db" as holding a line break, and drops a line with an unclosed quote.
_LINE = re.compile(
    r"""^[ \t]*(?:export[ ]+)?(?P<name>[^#=\n]+)=[ \t]*
    (?:(?P<quote>["'])(?P<quoted>.*?)(?P=quote)|(?P<bare>.*?))[ \t]*(?:(?<=[ \t])\#.*)?$""",
    re.MULTILINE | re.VERBOSE,
)
_WRAPPING = " \t\r\n\u00a0\u200b\ufeff\x1a\"'“”„‘’«»<>"


class SettingsError(Exception):
    """Its text is one line that tells the host what to do."""


class Address(NamedTuple):
    host: str
    port: int


@dataclass(frozen=True)
class Settings:
    token: str = field(default="", repr=False)
    api_url: str = TELEGRAM_API
    database: Path = Path("knightbot.db")
    language: str = "en"
    webhook_url: str = field(default="", repr=False)
    webhook_listen: Address | None = None
    status_listen: Address | None = None
    lichess_url: str = LICHESS


def load_settings() -> Settings:
    """Raises SettingsError if one is wrong. The token may be missing."""
    values = _values()
    settings = Settings(
        token=clean_token(values[TOKEN_NAME]) if TOKEN_NAME in values else "",
        api_url=load_api_url(),
        database=Path(values.get("KNIGHTBOT_DATABASE", Settings.database)).expanduser(),
        language=load_language(),
        webhook_url=_url(values, "KNIGHTBOT_WEBHOOK_URL"),
        webhook_listen=_address(values, "KNIGHTBOT_WEBHOOK_LISTEN"),
        status_listen=_address(values, "KNIGHTBOT_STATUS_LISTEN"),
        lichess_url=load_lichess_url(),
    )
    if bool(settings.webhook_url) != bool(settings.webhook_listen):
        raise SettingsError("Set both KNIGHTBOT_WEBHOOK_URL and KNIGHTBOT_WEBHOOK_LISTEN, or neither to use polling.")
    if not settings.token:
        _refuse_misplaced_token()
    return settings


def load_language() -> str:
    language = _values().get("KNIGHTBOT_LANGUAGE", Settings.language).lower()
    if language not in LANGUAGES:
        raise SettingsError(f"KNIGHTBOT_LANGUAGE must be {' or '.join(LANGUAGES)}.")
    return language


def load_api_url() -> str:
    return _url(_values(), "TELEGRAM_API_URL").rstrip("/") or TELEGRAM_API


def load_lichess_url() -> str:
    return _url(_values(), "KNIGHTBOT_LICHESS_URL").rstrip("/") or LICHESS


def clean_token(text: str) -> str:
    token = text.strip(_WRAPPING)
    if not _TOKEN.fullmatch(token):
        raise SettingsError(
            f"That {TOKEN_NAME} is not a bot token. Copy the whole of it from @BotFather (digits, a colon, "
            f"then letters) and run `{spell('setup')}`."
        )
    return token


def read_env_file() -> str:
    """The text of `.env`, or "" if there is no such file."""
    try:
        return "\n".join(file_text(ENV_FILE.read_bytes()).splitlines()) if ENV_FILE.is_file() else ""
    except OSError as error:
        raise SettingsError(f"Cannot read .env: {error.strerror}.") from None
    except Mistake:
        raise SettingsError(
            "Cannot read .env as text. Save it as UTF-8, and retype any line that PowerShell's >> added."
        ) from None


def _values() -> dict[str, str]:
    """The settings that are not blank. The environment wins over the file."""
    from_file = [(line["name"], line["quoted"] or line["bare"] or "") for line in _LINE.finditer(read_env_file())]
    stripped = [
        (name.upper().strip(_WRAPPING), value.strip(_WRAPPING)) for name, value in (*from_file, *os.environ.items())
    ]
    return {name: value for name, value in stripped if value}


def _refuse_misplaced_token() -> None:
    if Path(".env.txt").is_file():
        raise SettingsError(f"The settings file is named .env.txt. Rename it to .env, or run `{spell('setup')}`.")
    if _STRAY_TOKEN.search(read_env_file()):
        raise SettingsError(f"The line with the token in .env must start with {TOKEN_NAME}=")


def _url(values: dict[str, str], name: str) -> str:
    url = values.get(name, "")
    try:
        parts = urlsplit(url)
        is_web_address = parts.scheme in ("http", "https") and bool(parts.hostname) and parts.port != 0
    except ValueError:
        is_web_address = False
    if url and not is_web_address:
        raise SettingsError(f"{name} must be a web address that starts with https:// or http://")
    return url


def _address(values: dict[str, str], name: str) -> Address | None:
    if name not in values:
        return None
    match = re.fullmatch(r"\[?([\w.:-]+?)\]?:([0-9]{1,5})", values[name])
    if not match or not 0 < int(match[2]) < 65536:
        raise SettingsError(f"{name} must be a host and a port, such as 127.0.0.1:8443.")
    return Address(match[1], int(match[2]))
