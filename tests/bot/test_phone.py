"""What a phone 360 px wide shows of the answers' buttons, the keys and the toasts."""

import pytest

from tests.support.club import labels, route, rows, text

GAME = "3r2k1/8/8/8/8/2N5/8/3R2K1 w"
FORK = "r3k2r/pp3ppp/8/3N4/8/8/PP3PPP/4K2R w"


@pytest.mark.parametrize(
    "question",
    [
        *(f"/path A1 {end}" for end in ("B3", "A3", "B1", "H8")),
        *("/tour E4", "/map A1", "/map A1 A3", "/collect E4 C5 D7", "/search A1 5x5"),
        *(f"/path C3 D7 {GAME}", f"/collect C3 D5 F6 {GAME}", f"/map {FORK}", f"/moves {GAME}"),
    ],
)
def test_an_answer_has_two_rows_and_no_two_buttons_alike(club, question):
    for user in (club.pupil, club.ukrainian):
        answer = club.say(question, user)[0]
        deeds = [key["callback_data"].replace("<", "").replace(">", "") for row in rows(answer) for key in row]
        assert len(rows(answer)) <= 2
        assert len(set(deeds)) == len(deeds)


@pytest.mark.parametrize("question", [f"/path C3 D7 {GAME}", f"/collect C3 D5 F6 {GAME}", f"/map {GAME}"])
def test_the_rule_and_the_attacks_stay_after_a_step(club, question):
    answer = club.ask(question)
    club.press(answer, "▶")
    assert {"Strict rule", "🟥 Attacks"} <= set(labels(answer))


def test_the_attacks_are_shown_on_the_route_that_is_in_view(club):
    answer = club.ask("/path B1 F5 rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w")
    first = route(answer)
    club.press(answer, "🔀")
    second, plain = route(answer), (text(answer), club.image(answer))
    club.press(answer, "🟥 Attacks")
    assert first != second == route(answer)
    assert club.image(answer) != plain[1]
    club.press(answer, "✓ Attacks")
    assert (text(answer), club.image(answer)) == plain
