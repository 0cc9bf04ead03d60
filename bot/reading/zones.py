"""Time zones by their key or their city, in English, Ukrainian or Russian."""

import re
import unicodedata
from collections import defaultdict
from functools import cache
from importlib.resources import files

from babel import Locale

from bot.reading.folding import fold_message
from bot.reading.mistakes import Cause, Mistake
from bot.reading.vocabulary import by_word

_OTHER_NAMES = by_word(
    {
        "UTC": "UTC GMT Etc/UTC Etc/GMT",
        "Europe/Kyiv": (
            "Ukraine Lviv Kharkiv Odesa Odessa Dnipro Україна Львів Харків Одеса Дніпро Києвом київський київським "
            "Украина Львов Харьков Одесса Днепр Киеву киевское киевскому"
        ),
    }
)


def read_zone(text: str) -> str:
    """The zone's current IANA key. Raises Mistake."""
    zone = find_zone(fold_message(text))
    if zone is None:
        raise Mistake(Cause.UNKNOWN_ZONE, text=text)
    return zone


def find_zone(name: str) -> str | None:
    return _zones().get(_spelling(name))


def _spelling(name: str) -> str:
    """Without case, accents, spaces or punctuation. An offset's sign is kept."""
    return "".join(re.findall(r"[^\W_]|[+-](?=[0-9])", unicodedata.normalize("NFD", name.lower())))


@cache
def _zones() -> dict[str, str]:
    keys = _current_keys()
    cities = [(key.rpartition("/")[2], zone) for key, zone in keys.items()]
    for language in ("uk", "ru"):
        names = Locale(language).time_zones
        cities += [(names[key]["city"], zone) for key, zone in keys.items() if "city" in names.get(key, {})]
    meanings = defaultdict(set)
    for city, zone in cities:
        meanings[_spelling(city)].add(zone)
    unique = {city: zones.pop() for city, zones in meanings.items() if len(zones) == 1}
    return unique | {_spelling(name): zone for name, zone in (keys | _OTHER_NAMES).items()}


def _current_keys() -> dict[str, str]:
    """From each key of a place, old or new, to the one in use today.

    Abbreviations and offsets are left out: they ignore summer time, and Etc/GMT+2 is two hours *behind* Greenwich.
    """
    current = {row[2] for row in _rows("zone.tab")}
    links = {row[2]: row[1] for row in _rows("tzdata.zi") if row[0] == "L"}
    old = {key: zone for key, zone in links.items() if zone in current and not key.isupper()}
    return old | {key: key for key in current}


def _rows(name: str) -> list[list[str]]:
    table = files("tzdata").joinpath("zoneinfo").joinpath(name).read_text(encoding="utf-8")
    return [line.split() for line in table.splitlines() if line and not line.startswith("#")]
