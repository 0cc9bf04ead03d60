"""Extending the bot rightly is as the manual shows, and extending it wrongly fails at once."""

import re
import tomllib
from contextlib import suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path

import pytest

from bot.core.events import Event, Uploaded
from bot.core.feature import Declaration, Features, declared_in
from bot.core.handlers import Menu, MessageHandler, Tap
from bot.core.payloads import Link, Payload
from bot.core.replies import require_tags
from bot.core.request import MOST_JOBS
from bot.dialogue.commands import BareCommand, QuestionCommand
from bot.domain.questions import Form
from bot.features import FEATURES
from bot.features.games.play import Tours
from bot.wording.words import catalogue
from renderer import Scene, Theme
from tests.support.club import text
from tests.support.failures import APOLOGY

MANUAL = (Path(__file__).parents[3] / "docs/architecture.md").read_text(encoding="utf-8")


def extended(*feature):
    return Features(*FEATURES.all(Declaration), *feature)


@pytest.fixture
def add(monkeypatch):
    """Gives the running bot one more feature."""
    return lambda *feature: monkeypatch.setattr(FEATURES, "__dict__", vars(extended(*feature)))


def test_the_manuals_example_works(club, add, monkeypatch):
    module = {}
    exec(re.search(r"```python\n(.*?)```", MANUAL, re.DOTALL)[1], module)
    for name, sentences in tomllib.loads(re.search(r"```toml\n(.*?)```", MANUAL, re.DOTALL)[1]).items():
        monkeypatch.setitem(catalogue("en"), name, catalogue("en").get(name, {}) | sentences)
    add(*declared_in(module))
    panel = club.ask("/lamp", chat=club.group)
    assert "admins" in club.press(panel, "Switch")
    club.press(panel, "Switch", club.coach)
    assert (text(panel), club.store.chats.choices(club.group.id).theme) == ("Boards are dark.", Theme.DARK)


def test_a_job_that_changes_on_each_run_is_stopped(club, add):
    runs = count()

    @BareCommand("restless", page="chat", menu=Menu.NONE)
    def restless(request):
        return request.say(request.compute(1, str, next(runs)))

    add(*restless.declarations)
    club.expect("change from run to run", APOLOGY)
    club.ask("/restless", chat=club.group)
    assert next(runs) == MOST_JOBS + 1


def test_catching_every_exception_does_not_swallow_a_need(club, add):
    @BareCommand("careless", page="chat", menu=Menu.NONE)
    def careless(request):
        with suppress(Exception):
            return request.say(request.compute(1, str, 42))
        return request.say("swallowed")

    add(*careless.declarations)
    assert text(club.ask("/careless")) == "42"


class SecondUndo(Payload, verb="undo"):
    pass


class SecondLink(Link, verb="learn"):
    pass


@pytest.mark.parametrize(
    "twin",
    [
        BareCommand("path", page="chat", menu=Menu.NONE),
        BareCommand("шлях", page="chat", menu=Menu.NONE),
        BareCommand("route", page="chat", menu=Menu.NONE),
        QuestionCommand("other", Form.PAIR, fewest_squares=2, page="chat", menu=Menu.NONE, is_implied=True),
        Tap(SecondUndo),
        Tap(SecondLink),
        Tours(),
        MessageHandler(Uploaded),
    ],
)
def test_a_second_declaration_of_a_name_is_refused(twin):
    with pytest.raises(ValueError, match="Two features declare"):
        extended(twin)


def test_a_second_event_with_a_tag_is_refused():
    with pytest.raises(TypeError, match="Two events"):

        class Twin(Event, tag="Due"):
            pass


def test_a_payload_that_a_button_cannot_hold_is_refused():
    class Weighed(Payload, verb="weighed"):
        weight: float | None

    with pytest.raises(TypeError, match="cannot hold"):
        Tap(Weighed)


def test_a_scene_with_no_tag_is_refused():
    @dataclass(frozen=True)
    class Poster:
        title: str

    with pytest.raises(TypeError, match=r"Poster .* needs a tag"):
        require_tags(Scene | tuple[Poster, ...], set())
