"""The tables of wording/locales/<language>/*.toml: the sentences, and the words that can be typed."""

import re
import tomllib
from functools import cache
from importlib.resources import files
from typing import Any

LANGUAGES = ("en", "uk")


@cache
def catalogue(language: str) -> dict[str, dict[str, Any]]:
    """Every table of sentences in a language."""
    tables: dict[str, dict[str, Any]] = {}
    for file in (files("bot") / "wording" / "locales" / language).iterdir():
        if re.fullmatch(r"[a-z-]+\.toml", file.name):  # Not a stray copy, such as macOS's ._chat.toml.
            tables |= tomllib.loads(file.read_text(encoding="utf-8"))
    return tables
