import io

import pytest
from PIL import Image

from solver import Undecided
from tests.support.checker import check_moves, check_path, check_tour
from tests.support.club import labels, route, rows, sentence, text


def test_path_is_one_photo_with_the_route_and_the_count(club):
    answer = club.ask("/path A5 C7")
    assert "A5 → B3 → D4 → B5 → C7" in answer["caption"]
    assert "4 moves" in answer["caption"]
    assert "23 shortest routes" in answer["caption"]
    assert Image.open(io.BytesIO(club.image(answer))).size == (800, 800)
    assert len(rows(answer)) == 2


@pytest.mark.parametrize(
    "typed",
    [
        "a5 c7",
        "path a5 c7",
        "/path a5 c7 on an 8x8 board",
        "/шлях з а5 на с7",
        "/path,A5-C7",
        "/PATH@knightplaygroundbot a5c7",
    ],
)
def test_ordinary_ways_of_typing_give_the_same_answer(club, typed):
    club.ask("/settings en")
    assert text(club.ask(typed)) == text(club.ask("/path A5 C7"))


def test_a_bare_square_is_a_tour(club):
    answer = club.ask("e4")
    check_tour(route(answer), "E4")
    assert "64 squares, 63 moves" in text(answer)


def test_a_tour_says_when_it_happens_to_close(club):
    assert sentence("route.happens-to-close") in text(club.ask("/tour A1 to B3"))
    assert "closed" not in text(club.ask("/tour A1 to H1"))


def test_a_closed_tour_counts_the_move_home(club):
    answer = club.ask("/tour E4 closed", club.ukrainian)
    check_tour(route(answer), "E4", closed=True)
    assert "64 поля, 64 ходи" in text(answer)


def test_obstacles_are_named_in_words(club):
    answer = club.ask("/path H8 B8 avoid Qd5 A1")
    check_path(route(answer), "H8", "B8", walls=["A1"], pieces={"D5": "Q"})
    assert "queen on D5" in text(answer)
    assert "Walls: A1" in text(answer)


@pytest.mark.parametrize("side", [12, 13, 20, 26])
def test_a_large_tour_arrives_whole(club, side):
    messages = club.say(f"/tour A1 {side}x{side}")
    assert "photo" in messages[0]
    assert len(messages) <= 2
    check_tour(route(messages[-1]), "A1", side, side)


@pytest.mark.parametrize(
    ("question", "reason"),
    [
        ("/tour B1 5x5", "13 dark squares and 12 light, and B1 is light"),
        ("/tour B1 4x6", "B1 is inner"),
        ("/tour A1 3x6 closed", "needs 3, and has only 2"),
        ("/path A1 B2 3x3", "No move leads to B2"),
        ("/path A1 D4 avoid Qd5", "queen on D5 attacks D4"),
        ("/tour B2 3x3", "no move at all from B2"),
        ("/path A1 H8 avoid B3 C2", "no move at all from A1"),
        ("/tour A1 closed avoid B3 H8", "has only one line"),
        ("/tour E4 avoid Qd5", "Every move changes colour"),
        ("/tour A1 4x4", "needs 5, and has only 4"),
    ],
)
def test_a_no_gives_its_reason(club, question, reason):
    answer = club.ask(question)
    assert reason in answer["caption"]


def test_a_no_offers_a_start_that_works(club):
    club.press(club.ask("/tour B1 5x5"), "Start from")
    tour = route(club.last())
    check_tour(tour, tour[0], 5, 5)


def test_undecided_is_never_called_impossible(club, monkeypatch):
    def give_up(*_, **__):
        raise Undecided

    monkeypatch.setattr("bot.domain.solutions._tours", give_up)
    assert "I don't know" in text(club.ask("/tour E4"))


def test_a_mistake_names_its_cause_and_its_example_works(club):
    answer = club.ask("/path a9 c7")
    assert "A9 is off the board" in answer["text"]
    assert "photo" in club.ask(answer["text"].rpartition(": ")[2])


def test_markup_in_a_mistake_stays_text(club):
    answer = club.ask("/path a5 c7 <b>bold</b> &amp;")
    assert not [entity for entity in answer["entities"] if entity["type"] == "bold"]


def test_the_other_reading_of_a_cyrillic_letter_is_a_button(club):
    answer = club.ask("ф5 с7")
    assert route(answer)[0] == "F5"
    assert len(rows(answer)) == 2
    club.press(answer, "A5 C7")
    assert route(club.last()) == ["A5", "B3", "D4", "B5", "C7"]


def test_steps_edit_the_same_message_and_name_the_move(club):
    answer = club.ask("/path A5 C7")
    pictures = {club.image(answer)}
    for label, line in [
        ("▶", "Move 1 of 4: A5 → B3"),
        ("▶", "Move 2 of 4"),
        ("▶", "Move 3 of 4"),
        ("◀", "Move 2 of 4"),
    ]:
        club.press(answer, label)
        assert text(answer).startswith(line)
        pictures.add(club.image(answer))
    assert len(pictures) == 4
    assert club.answers(club.private()) == [answer]


def test_a_tour_step_uses_the_pictures_number(club):
    answer = club.ask("/tour E4")
    tour = route(answer)
    club.press(answer, "▶")
    assert text(answer) == f"Square 2 of 64: E4 → {tour[1]}"
    club.press(answer, "⏭")
    assert route(answer) == tour


def test_the_routes_go_round_and_say_which_one_is_shown(club):
    answer = club.ask("/path A5 C7")
    seen = [route(answer)]
    for number in range(2, 24):
        club.press(answer, "🔀")
        assert sentence("route.which", number=number, total=23) in text(answer)
        check_path(route(answer), "A5", "C7")
        assert route(answer) not in seen
        seen.append(route(answer))
    club.press(answer, "🔀")
    assert route(answer) == seen[0]


def test_a_long_route_is_folded_whole_in_numbered_rows(club):
    for answer in (club.ask("/tour E4"), club.say("/tour A1 26x26")[1], club.ask("/path A1 Z26 26x26")):
        (fold,) = (e for e in answer.get("entities") or answer["caption_entities"] if e["type"] != "bold")
        folded = text(answer)[fold["offset"] :][: fold["length"]]
        assert fold["type"] == "expandable_blockquote"
        assert route({"text": folded}) == route(answer)
        assert all(row[0].isdigit() for row in folded.splitlines()[1:])


def test_why_shows_the_wave_and_leads_back(club):
    answer = club.ask("/path A5 C7")
    club.press(answer, "▶")
    before = text(answer), club.image(answer)
    club.press(answer, "Why 4?")
    assert "wave" in text(answer)
    assert club.image(answer) != before[1]
    club.press(answer, "Back")
    assert (text(answer), club.image(answer)) == before


def test_animate_turns_the_picture_into_an_animation_and_back(club):
    answer = club.ask("/path A5 C7")
    club.press(answer, "Animate")
    assert Image.open(io.BytesIO(club.image(answer))).n_frames > 10
    club.press(answer, "▶")
    assert "photo" in answer


@pytest.mark.parametrize("question", ["/tour E4", "/tour A1 10x10"])
def test_old_buttons_survive_a_restart_and_a_retuned_solver(club, monkeypatch, question):
    answer = club.ask(question)
    tour = route(answer)
    club.restart()
    monkeypatch.delattr("bot.domain.solutions._tours")
    club.press(answer, "⏭")
    assert text(answer).splitlines()[0].endswith(f"{tour[-2]} → {tour[-1]}")


def test_forged_data_changes_nothing(club, caplog):
    answer = club.ask("/path A5 C7")
    before = dict(answer)
    for data in [
        *("", "junk", "2|path|0||8x8;32,50;;;;", "1|path", "1|path|0|99|8x8;32,50;;;;", "1|path|-1||8x8;32,50;;;;"),
        *("1|path|0||999x999;0,1;;;;", "1|path|0||3x3;0,4;;;;", "1|tour|0||8x8;0;;;;____", "1|tour|0||#missing"),
        *("1|pm|1|1|5", "1|gm|1|5", "1|run|forget|", "1|set|zone|x", "1|ask|top|8x8;;;;;", "1|pick|path|64|8x8;;;;;"),
    ]:
        assert sentence("problem.stale-button") in club.press_data(answer, data), data
    assert club.answers(club.private()) == [before]
    assert "Traceback" not in caplog.text


def test_collect_passes_every_star(club):
    answer = club.ask("/collect E4 C5 D7 G2")
    check_moves(route(answer))
    assert {"C5", "D7", "G2"} <= set(route(answer))
    club.press(answer, "▶")
    assert text(answer).startswith("Move 1 of 6")


def test_a_route_of_no_moves_has_no_steps(club):
    answer = club.ask("/path a5 a5")
    assert "0 moves" in text(answer)
    assert labels(answer) == ["✏️ Change"]
    assert "from b1" in club.press(answer, "Change")


def test_black_may_stand_after_its_piece_and_the_end_is_never_advised_as_a_start(club):
    assert "photo" in club.ask("/path A5 C7 avoid Qd4 black")
    assert labels(club.ask("/tour A2 2x3 to B3 avoid KB1 NA3")) == ["✏️ Change"]
