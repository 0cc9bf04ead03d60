"""Other programs' output, other languages' letters, files and slips, as the chat answers them."""

from datetime import UTC, datetime

import pytest

from bot.reading import read_zone
from bot.reading.deadlines import split_limit
from tests.support.club import route, sentence, text

T = "10 5 8\n7 2 11\n4 9 6\n1 12 3"
FIVE = "3 12 21 16 5\n20 15 4 11 22\n9 2 25 6 17\n14 19 8 23 10\n1 24 13 18 7"
ZEROS = "\n".join(["0 0 0"] * 4)
FEN = "4k3/8/2p5/8/8/8/8/1N2K3"


@pytest.mark.parametrize(
    ("grids", "note"),
    [
        (f"{ZEROS}\n\n{T}", "passed over: 0 0 0"),
        (f"{T}\n\n{ZEROS}", "passed over: 0 0 0"),
        (f"Before:\n{ZEROS.replace('0', '-1')}\nAfter:\n{T}", "passed over: Before: | -1"),
        (f"{ZEROS[:-5]}1 0 0\n\n{T}", "passed over: 0 0 0"),
        (f"{ZEROS}\n\n{T}".replace("\n", "\n\n"), "passed over: 0 0 0"),
        (f"{T}\n\n{FIVE}", "only the first"),
        (T.replace("11\n", "11\n\n"), "12 squares"),
    ],
)
def test_a_blank_line_parts_grids_and_an_unfilled_one_is_passed_over(club, grids, note):
    answer = text(club.ask(f"/check\n{grids}"))
    assert answer.startswith("✅")
    assert note in answer


def test_an_unfilled_grid_alone_is_no_tour(club):
    assert "✅" not in text(club.ask(f"/check\n{ZEROS}"))


@pytest.mark.parametrize("twice", ["2", "4", "1", "9"])
def test_a_repeated_number_does_not_hide_the_first_wrong_move(club, twice):
    answer = club.ask("/check\n" + FIVE.replace("20", twice))
    assert "photo" in answer
    assert "Move 9" in text(answer)
    assert f"The number {twice} stands more than once" in text(answer)


@pytest.mark.parametrize("label", ["Move nr.{}: Knight ", "Step No. {} - ", "move {}: knight at ", "Хід №{}: кінь "])
def test_steps_may_be_labelled_in_many_ways(club, label):
    assert route(club.ask(f"/check\n{label.format(1)}A1\n{label.format(2)}C2")) == ["A1", "C2"]


def send_file(club, data, **how):
    chat = club.private(club.coach)
    club.telegram.upload(club.coach, chat, "hw.txt", data, **how)
    club.settle()
    return club.last(chat)


def draft(club):
    return club.follow(club.ask("/homework", club.coach, club.group), "", club.coach)


@pytest.mark.parametrize("way", ["button", "caption", "reply"])
@pytest.mark.parametrize("puzzles", [["a1 h1", "b1 g7"], ["a1 h1"]])
def test_a_file_of_puzzles_goes_where_typed_ones_would(club, way, puzzles):
    preview = draft(club)
    if way == "button":
        club.press(preview, "My own", club.coach)
    how = {"caption": {"caption": "/homework"}, "reply": {"reply_to": preview}}.get(way, {})
    send_file(club, "\r\n".join(puzzles).encode("utf-16"), **how)
    tasks = club.store.drafts.latest(club.coach.id).tasks
    assert [" ".join(map(task.board.name, task.squares)).lower() for task in tasks] == puzzles


@pytest.mark.parametrize("words", [f"b1 c3\n{FEN}", f"a1 h1\nb1 c3\n{FEN}", "g1 f3 move 2 1. e4 e5 2. d3 d6"])
def test_a_position_under_a_puzzles_squares_is_never_replaced_by_an_empty_board(club, words):
    draft(club)
    club.ask(f"/homework {words}", club.coach)
    assert club.store.drafts.latest(club.coach.id).tasks[-1].board.is_game


def test_a_file_answers_a_prompt_and_asks_a_question(club):
    assert route(send_file(club, b"a1 c2 avoid b3")) == ["A1", "C2"]
    club.ask("/path a1", club.coach)
    assert route(send_file(club, b"b3")) == ["A1", "B3"]


@pytest.mark.parametrize(
    ("sent", "meant"),
    [
        ("/path Sb1 d5", "/path Nb1 d5"),
        ("/path b1 h8 avoid Dd5 Th3", "/path b1 h8 avoid Qd5 Rh3"),
        ("/check Cg1 Cf3", "/check Ng1 Nf3"),
        ("Sb1 d5", "/path Nb1 d5"),
        (f"/path Sb1 Sxc6 {FEN}", f"/path Nb1 Nxc6 {FEN}"),
    ],
)
def test_another_languages_piece_is_rewritten(club, sent, meant):
    answer = text(club.ask(sent))
    assert "K Q R B N P" in answer
    assert meant in answer


@pytest.mark.parametrize(
    ("sent", "meant"),
    [
        (".зфер ф5 с7", "/path A5 C7"),
        ("/зфер в4 р8 фмщшв у6", "/path D4 H8 avoid E6"),
        ("Ещгк у4 6ч6", "/tour E4 6x6"),
        (".рудз", "/help"),
    ],
)
def test_a_command_in_the_wrong_layout_is_rewritten_whole(club, sent, meant):
    assert text(club.ask(sent)).endswith(sentence("problem.suggestion", example=meant))


@pytest.mark.parametrize(
    ("sent", "helps"),
    [
        ("/path a1 banana", True),
        ("/path 4k3/8/8/8/8/8/1N2K3 b1 d5", False),
        ("/tour a1 99x99", False),
        ("/path a1 h8 avoid a1", False),
    ],
)
def test_an_example_is_given_only_where_it_helps(club, sent, helps):
    assert ("For example" in text(club.ask(sent))) == helps


@pytest.mark.parametrize(("day", "year"), [("1 September", 2027), ("15 November", 2027), ("28 December", 2026)])
def test_a_date_sent_in_january_is_this_years_unless_it_has_just_passed(day, year):
    sent = int(datetime(2027, 1, 10, tzinfo=UTC).timestamp())
    moment = split_limit(f"until {day} 18:00")[0].moment(sent, "UTC")
    assert datetime.fromtimestamp(moment, UTC).year == year


def test_an_admins_reply_moves_the_deadline(club):
    post = club.ask("/puzzle A1 D4 until fri 18:00 UTC", club.coach, club.group)
    club.ask("until mon 18:00", club.coach, club.group, reply_to=post)
    assert "Monday, 22 March, 18:00" in text(post)


def test_a_place_may_have_its_own_name():
    names = ["Polska", "Warszawa", "deutschland", "Česko", "Osterreich", "Lietuva", "Suisse", "日本"]
    cities = ["Warsaw", "Warsaw", "Berlin", "Prague", "Vienna", "Vilnius", "Zurich", "Tokyo"]
    assert [read_zone(name).partition("/")[2] for name in names] == cities


@pytest.mark.parametrize("is_reply", [False, True])
def test_a_city_may_be_typed_in_private_under_the_question_about_the_zone(club, is_reply):
    preview = draft(club)
    club.press_data(preview, f"1|hw|{club.store.drafts.latest(club.coach.id).id}|days", club.coach)
    assert "Toronto" in text(club.ask("Canada", club.coach, reply_to=preview if is_reply else None))
    answer = club.ask("Praha", club.coach, reply_to=preview if is_reply else None)
    assert club.store.chats.choices(club.group.id).zone == "Europe/Prague"
    assert sentence("deadline.which-day") in text(answer)


def test_the_right_lines_of_name_are_saved_and_the_wrong_ones_named(club):
    post = club.ask("/puzzle A1 D4", club.coach, club.group)
    for pupil in (club.pupil, club.ukrainian):
        club.follow(post, "Solve", pupil)
    first, second = (pupil.number for pupil in club.store.members.pupils(club.group.id))
    answer = text(club.ask(f"/name {first} Ada\n999 Bo\nCy\n{second} Di", club.coach))
    assert sentence("name.not-yours", number="999") in answer
    assert sentence("name.no-number", text="Cy") in answer
    assert {pupil.name for pupil in club.store.members.pupils(club.group.id)} == {"Ada", "Di"}
