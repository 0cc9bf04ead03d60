"""What a phone 360 px wide shows of the answers' buttons, the keys and the toasts."""

import pytest

from tests.support.club import labels, route, rows, text
from tests.support.phone import cuts

GAME = "3r2k1/8/8/8/8/2N5/8/3R2K1 w"
FORK = "r3k2r/pp3ppp/8/3N4/8/8/PP3PPP/4K2R w"


@pytest.mark.parametrize(
    "question",
    [
        *(f"/path A1 {end}" for end in ("B3", "A3", "B1", "H8")),
        *("/tour E4", "/map A1", "/map A1 A3", "/collect E4 C5 D7", "/search A1 5x5"),
        *("/search ф1 6x6", "/path (1,2) (3,4)", f"/path C3 ф7 {GAME}"),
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


def test_the_moves_on_a_large_board_stand_in_two_rows(club):
    assert [len(row) for row in rows(club.ask("/play 14x14 G11"))[:2]] == [4, 4]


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


@pytest.mark.parametrize(
    ("label", "keys", "is_cut"),
    [
        ("A1", 8, False),
        ("🎯", 8, False),
        ("♞A1", 8, True),
        ("Avoid all attacks", 3, True),
        ("Avoid all attacks", 2, False),
    ],
)
def test_the_check_knows_what_android_cuts(label, keys, is_cut):
    assert any(cuts("sendMessage", {"reply_markup": {"inline_keyboard": [[{"text": label}] * keys]}})) == is_cut


@pytest.mark.parametrize(("toast", "is_cut"), [("x" * 45, False), ("x" * 46, True), ("x\nx", True)])
def test_the_check_knows_a_toast_that_is_cut(toast, is_cut):
    assert any(cuts("answerCallbackQuery", {"text": toast})) == is_cut


@pytest.mark.parametrize("language", ["en", "uk"])
def test_a_long_route_a_refusal_and_a_long_name_each_fit_a_toast_of_a_race(club, language):
    racer = club.telegram.add_user("Олександра-Марія Коваленко-Шевченківська", language)
    post = club.ask("/race A1 D4 avoid Nh8 B7", racer, club.group)
    for square in ["B3", "A5", "C6", "B8", "D7", "F6", "G8", "E7", "F5", "H6"]:
        toast = club.press(post, square, racer)
    assert toast == "♞ H6 · … B8 → D7 → F6 → G8 → E7 → F5 → H6"
    assert "H8" in club.press(post, "F7", racer)
    for square in ["H1", "A5", "B7", "B3", "D4"]:
        assert club.press(post, square, racer).startswith("♞")
    assert club.press_data(post, "1|move|race|1||0", racer).endswith("…")


@pytest.mark.parametrize("language", ["en", "uk"])
@pytest.mark.parametrize("command", ["/settings", "/help", "/me", "/homework", "/puzzle 2", "/forget", "/duel"])
def test_the_labels_behind_a_command_are_whole(club, language, command):
    """Presses one button of each label, three deep. The club measures every keyboard that comes."""
    coach = club.telegram.add_user("Coach 2", language)
    club.group.admins.append(coach)
    club.say("/puzzle 2 30 min", coach, club.group)
    pressed = {"English", "Українська"}

    def explore(message, depth):
        for key in [key for row in rows(message) for key in row if "callback_data" in key]:
            if depth and key["text"] not in pressed and "|lesson|" not in key["callback_data"]:
                pressed.add(key["text"])
                club.press_data(message, key["callback_data"], coach)
                explore(club.last(club.private(coach)), depth - 1)

    explore(club.say(command, coach)[-1], 3)
    assert len(pressed) > 3
