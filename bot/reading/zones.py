"""Finds a time zone by its IANA key, its city or its country, in English, Ukrainian, Russian or its own language."""

import pickle
import re
import unicodedata
from collections import defaultdict
from datetime import UTC, datetime
from functools import cache
from importlib.resources import files
from pathlib import Path
from zoneinfo import ZoneInfo

from babel import Locale, localedata
from babel.languages import get_official_languages

from bot.reading.folding import fold, fold_message
from bot.reading.mistakes import Cause, Mistake
from bot.reading.vocabulary import by_word

# Places that the time zone database does not name: Ukraine's cities, and large countries' capitals.
_OTHER_PLACES = by_word(
    {
        "UTC": "UTC GMT Etc/UTC Etc/GMT",
        "Europe/Kyiv": (
            "Ukraine Lviv Kharkiv Odesa Odessa Dnipro Україна Львів Харків Одеса Дніпро Києвом київський київським "
            "Украина Львов Харьков Одесса Днепр Киеву киевское киевскому"
        ),
        "Europe/Istanbul": "Ankara Анкара",
        "Europe/Zurich": "Bern Берн",
        "America/New_York": "Washington WashingtonDC Вашингтон",
        "America/Toronto": "Ottawa Оттава",
        "America/Sao_Paulo": "Brasilia Бразиліа",
        "Asia/Shanghai": "Beijing Пекін Пекин",
        "Asia/Kolkata": "Delhi NewDelhi Делі Дели",
        "Asia/Almaty": "Astana Астана",
        "Australia/Sydney": "Canberra Канберра",
        "Pacific/Auckland": "Wellington Веллінгтон Веллингтон",
    }
)
_OTHER_COUNTRY_NAMES = by_word(
    {
        "US": "US USA США",
        "GB": "UK Britain GreatBritain England Scotland Wales Англія Британія Великобританія Англия",
        "TR": "Turkey",
        "CZ": "CzechRepublic",
        "NL": "Holland Голландія Голландия",
    }
)


def read_zone(text: str) -> str:
    """The zone's current IANA key. Raises Mistake."""
    zone = find_zone(fold_message(text))
    if zone is None:
        raise Mistake(Cause.UNKNOWN_ZONE, text=text)
    return zone


def find_zone(name: str) -> str | None:
    """The key of the zone with this name, or None. Raises Mistake for a country with several zones."""
    zones = _zones_of(country) if (country := _countries().get(_spelling(name))) else []
    zone = zones[0] if len(zones) == 1 else _places().get(_spelling(name))
    if zones and not zone:
        raise Mistake(Cause.SEVERAL_ZONES, text=name, cities=tuple(map(city_of, zones)))
    return zone


def city_of(zone: str) -> str:
    """The name to show for a zone: its city, or its whole key if the city would not be read back as this zone."""
    city = zone.rpartition("/")[2].replace("_", " ")
    return city if _places().get(_spelling(city)) == zone else zone


@cache
def _zones_of(country: str) -> list[str]:
    """A country's zones. Of those whose clocks agree in both winter and summer, only one is listed."""
    seasons = [datetime(datetime.now(UTC).year, month, 1, tzinfo=UTC) for month in (1, 7)]
    by_clock: dict[object, str] = {}
    for zone in sorted((row[2] for row in _rows("zone.tab") if row[0] == country), key=_is_minor):
        by_clock.setdefault(tuple(day.astimezone(ZoneInfo(zone)).utcoffset() for day in seasons), zone)
    return list(by_clock.values())


def _is_minor(zone: str) -> bool:
    """Whether the zone is missing from our own list of places. Those in it stand for their country first."""
    return zone not in _OTHER_PLACES.values()


def _spelling(name: str) -> str:
    """The name as it is looked up: without case, accents, spaces or punctuation. An offset's sign is kept."""
    return "".join(re.findall(r"[^\W_]|[+-](?=[0-9])", unicodedata.normalize("NFD", fold(name).lower())))


@cache
def _countries() -> dict[str, str]:
    """Each country's code, by the spelling of each of its names."""
    names = [pair for language in ("en", "uk", "ru") for pair in Locale(language).territories.items()]
    names = [*_own_names()[0], *names]
    spelled = {each: code for code, name in names for each in (name, name.replace("&", "and"), name.split("(")[0])}
    return {_spelling(name): code for name, code in (spelled | _OTHER_COUNTRY_NAMES).items()}


@cache
def _places() -> dict[str, str]:
    """Each zone's key, by the spelling of its keys and cities. A city that names two zones is left out."""
    keys = _current_keys()
    cities = [(key.rpartition("/")[2], zone) for key, zone in keys.items()]
    cities += _own_names()[1]
    for language in ("uk", "ru"):
        names = Locale(language).time_zones
        cities += [(names[key]["city"], zone) for key, zone in keys.items() if "city" in names.get(key, {})]
    meanings = defaultdict(set)
    for city, zone in cities:
        meanings[_spelling(city)].add(zone)
    unique = {city: zones.pop() for city, zones in meanings.items() if len(zones) == 1}
    return unique | {_spelling(name): zone for name, zone in (keys | _OTHER_PLACES).items()}


@cache
def _own_names() -> tuple[list[tuple[str, str]], list[tuple[str, str]]]:
    """What countries call themselves and their zones' cities: pairs such as (PL, Polska), and (Warszawa, its zone)."""
    zones_by_language = defaultdict(list)
    for country, _, zone, *_ in _rows("zone.tab"):
        for language in get_official_languages(country, de_facto=True):
            zones_by_language[language].append((country, zone))
    countries, cities = [], []
    for language in filter(localedata.exists, zones_by_language):
        # Babel's own file is read, since a `Locale` would keep all of a hundred languages in memory.
        names = pickle.loads(Path(localedata.resolve_locale_filename(language)).read_bytes())
        for country, zone in zones_by_language[language]:
            countries.append((country, names["territories"].get(country, "")))
            cities.append((names["time_zones"].get(zone, {}).get("city", ""), zone))
    return [pair for pair in countries if all(pair)], [pair for pair in cities if all(pair)]


def _current_keys() -> dict[str, str]:
    """Maps each IANA key of a place, old or new, to the one in use today.

    Abbreviations and offsets are left out: they ignore summer time, and Etc/GMT+2 is two hours *behind* Greenwich.
    """
    current = {row[2] for row in _rows("zone.tab")}
    links = {row[2]: row[1] for row in _rows("tzdata.zi") if row[0] == "L"}
    old = {key: zone for key, zone in links.items() if zone in current and not key.isupper()}
    return old | {key: key for key in current}


def _rows(name: str) -> list[list[str]]:
    """The rows of one of the time zone database's tables."""
    table = files("tzdata").joinpath("zoneinfo").joinpath(name).read_text(encoding="utf-8")
    return [line.split() for line in table.splitlines() if line and not line.startswith("#")]
