import re

import pytest

from bot.wording import LANGUAGES, Words, inert, plain
from bot.wording.words import catalogue
from tests.support.club import text

LIVE = [
    "/reveal",
    "@someone",
    "t.me/x",
    "sasha.pro",
    "Оля /top",
    "сайт.укр",
    "#tag",
    "$USD",
    "a@b.co",
    "<b>/help&",
    "380501234567",
]

TYPED = ("name", "names", "before", "text", "first", "second", "meant")


def gaps_of(sentence):
    return re.findall(r"\{(\w+)\}", str(sentence))


@pytest.mark.parametrize("language", LANGUAGES)
def test_no_sentence_leaves_a_name_or_a_quotation_live_or_changes_it(language):
    sentences = {f"{table}.{key}": it for table, keys in catalogue(language).items() for key, it in keys.items()}
    named = {key: it for key, it in sentences.items() if set(TYPED) & set(gaps_of(it))}
    assert len(named) > 10
    for key, sentence in named.items():
        for name in LIVE:
            gaps = dict.fromkeys(gaps_of(sentence), 1)
            markup = Words(language, in_private=True)(key, **gaps | dict.fromkeys(TYPED, name))
            assert not re.search("<code>[^<]*<code>", markup), key
            assert name in plain(markup), key
            assert name.split()[-1] not in plain(re.sub("<code>.*?</code>", "", markup)), key


@pytest.mark.parametrize("name", ["Olia K.", "#12 Оля", "Мар'яна, Jean-Luc"])
def test_an_ordinary_name_is_left_as_it_is(name):
    assert inert(name) == name


def test_a_pupil_and_a_group_named_as_commands_stay_text(club):
    pupil = club.telegram.add_user("/reveal")
    group = club.telegram.add_group("/forget", [club.coach], [pupil])
    club.follow(club.ask("/puzzle A1 D4", club.coach, group), "Solve", pupil)
    club.say("B3 D4", pupil)
    shown = [club.ask(command, club.coach, group) for command in ("/reveal", "/top")]
    link = club.ask("/report", club.coach, group)["reply_markup"]["inline_keyboard"][0][0]["url"]
    shown.append(club.say(f"/start {link.partition('=')[2]}", club.coach)[0])
    for message, name in zip(shown, ("/reveal", "/reveal", "/forget"), strict=True):
        place = len(text(message).partition(name)[0].encode("utf-16-le")) // 2
        entities = message.get("entities") or message["caption_entities"]
        assert [entity["type"] for entity in entities if entity["offset"] == place] == ["code"]


@pytest.mark.parametrize(
    "typed",
    [
        '/path [White "t.me/x"] 1. e4 * [White "B"] 1. d4 * h8',
        "/check Visit t.me/x\na1\nb3\nc5",
        "/check visit t.me/x a1\nb3\nc5",
        "/puzzle easy t.me/x 5",
        "/puzzle a1 c2; a1 b3; t.me/x",
    ],
)
def test_a_link_that_is_quoted_back_stays_text(club, typed):
    answer = club.ask(typed, club.coach, club.group)
    place = len(text(answer)[: text(answer).index("t.me/x")].encode("utf-16-le")) // 2
    entities = answer.get("entities") or answer["caption_entities"]
    assert [each["type"] for each in entities if 0 <= place - each["offset"] < each["length"]] == ["code"]
