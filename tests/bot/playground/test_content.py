import pytest

from bot.playground import Refusal
from bot.playground.content import parse


def spans(source, parse_mode="HTML"):
    text, entities = parse(source, parse_mode)
    return text, [(entity["type"], entity["offset"], entity["length"]) for entity in entities]


def test_entities_nest_and_count_utf16_units_after_trimming():
    assert spans(" \n🐴 <b>a <i>b</i></b> <code>&lt;&amp;&#x27;&#33; </code>") == (
        "🐴 a b <&'!",
        [("bold", 3, 3), ("italic", 5, 1), ("code", 7, 4)],
    )


def test_a_quotation_may_be_expandable():
    assert spans("<blockquote expandable>a</blockquote>")[1] == [("expandable_blockquote", 0, 1)]


def test_text_without_a_parse_mode_is_not_markup():
    assert spans("<b>&lt;", None) == ("<b>&lt;", [])


def test_commands_are_found_outside_code_and_words():
    assert spans("/path,A5 <code>/map</code> and/or /шлях /pathА5 /tour@SomeBot")[1] == [
        ("bot_command", 0, 5),
        ("code", 9, 4),
        ("bot_command", 35, 13),
    ]


@pytest.mark.parametrize("source", ["<b>a", "a</b>", "<b><i>a</b></i>", "<p>a</p>", "1 < 2", "<b", "<b>a</b", "<>"])
def test_bad_markup_is_refused(source):
    with pytest.raises(Refusal, match="can't parse entities"):
        parse(source, "HTML")
