"""Symmetric and magic tours, 🔀 and Lines."""

import json

import pytest

from bot.cli import main
from tests.support.checker import check_magic, check_symmetric, check_tour
from tests.support.club import labels, route, rows, sentence, text


def tap(club, label):
    club.wait(1)
    club.press(club.last(), label)
    return club.last()


@pytest.mark.parametrize("words", ["", "closed", "symmetric", "симетричний", "another", "another one", "ще один"])
def test_a_tour_is_symmetric_and_says_so(club, words):
    answer = club.ask(f"/tour E4 {words}")
    check_symmetric(route(answer), "E4")
    assert "32" in text(answer).splitlines()[14]
    assert len(rows(answer)) == 2


@pytest.mark.parametrize(
    "messages", [["/tour C2 magic"], ["магічний c2"], ["/tour C2", "magic"], ["/tour magic", "c2"]]
)
def test_a_magic_tour_and_another(club, messages):
    first = route([club.ask(message) for message in messages][-1])
    second = route(tap(club, "🔀"))
    check_magic(first, "C2")
    check_magic(second, "C2")
    assert first != second
    assert route(tap(club, "🔀")) == first


@pytest.mark.parametrize("words", ["7x7 symmetric", "to H1 symmetric", "avoid H1 magic", "6x6 magic", "closed magic"])
def test_a_tour_that_is_not_on_offer_has_a_button_for_a_plain_one(club, words):
    assert "I have no" in text(club.ask(f"/tour A1 {words}"))
    plain = text(tap(club, "Plain tour"))
    assert plain == text(club.ask(f"/tour A1 {words.rpartition(' ')[0]}"))
    assert main(["tour", "A1", *words.split()]) == 2


@pytest.mark.parametrize("typed", ["/path A1 B3 magic", "/search A1 symmetric", "/tour A1 magic symmetric"])
def test_a_pattern_is_never_passed_over(club, typed):
    answer = club.ask(typed)
    assert "caption" not in answer
    assert typed.split()[-1] in text(answer)


@pytest.mark.parametrize(
    ("words", "options"),
    [
        ("", {}),
        ("5x5", {"files": 5, "ranks": 5}),
        ("to H1", {"end": "H1"}),
        ("closed avoid D4 D5", {"closed": True, "walls": ["D4", "D5"]}),
    ],
)
def test_taps_and_words_count_on_together_and_survive_a_restart(club, words, options):
    tours = [route(club.ask(f"/tour A1 {words}")), route(tap(club, "🔀")), route(club.ask("another"))]
    club.restart()
    tap(club, "Lines")
    tours += [route(tap(club, "🔀")), route(club.ask("інший", reply_to=club.last()))]
    for tour in tours:
        check_tour(tour, "A1", **options)
    assert len(set(map(tuple, tours))) == 5
    assert route(club.ask(f"/tour A1 {words}")) == tours[0]


def test_a_board_with_few_tours_wraps_round_and_one_with_one_has_no_button(club):
    first = route(club.ask("/tour A1 4x3"))
    assert route(tap(club, "🔀")) != first
    assert route(tap(club, "🔀")) == first
    assert "🔀" not in labels(club.ask("/tour A1 4x3 to D3"))
    assert "🔀" not in labels(tap(club, "▶"))


def test_lines_stay_until_numbers_are_asked_for(club):
    numbered = club.image(club.ask("/tour E4"))
    assert club.image(tap(club, "Lines")) != numbered
    assert club.image(tap(club, "Numbers")) == numbered
    tap(club, "Lines")
    assert "Numbers" in labels(tap(club, "🔀"))
    assert "Numbers" in labels(tap(club, "▶"))


def test_a_large_tour_is_in_lines_and_another_brings_its_own_route(club):
    picture, first = club.say("/tour A1 16x16")
    assert "Numbers" in labels(picture)
    club.press(picture, "🔀")
    check_symmetric(route(club.last()), "A1", 16, 16)
    assert route(club.last()) != route(first)


@pytest.mark.parametrize("words", ["", "magic", "to H1", "another"])
def test_check_names_a_pattern_and_the_command_line_gives_the_same_tour(club, capsys, words):
    answer = club.ask(f"/tour A1 {words}")
    verdict = text(club.ask(f"/check {text(answer)}"))
    assert verdict.startswith("✅")
    assert (sentence("route.symmetric", half=32) in verdict) == (words in ("", "another"))
    assert (sentence("route.magic", total=260) in verdict) == (words == "magic")
    assert main(["tour", "A1", *words.split(), "--json"]) == 0
    found = json.loads(capsys.readouterr().out)
    assert (found["route"], found["moves"], found["closed"]) == (route(answer), 63, words in ("", "another"))


def test_a_tour_that_is_sent_anew_is_not_repeated_by_the_first_button(club):
    first = club.say("/tour A1 12x12")[0]
    for _ in range(3):
        club.press(first, "🔀")
    routes = [text(message) for message in club.answers(club.private()) if "photo" not in message]
    assert len(set(routes)) == len(routes) == 4


def test_next_in_reply_to_a_tour_gives_another(club):
    first = club.ask("/tour E4")
    assert text(club.ask("next", reply_to=first)) == text(club.ask("/tour E4 another")) != text(first)
