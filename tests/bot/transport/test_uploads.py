"""A picture crosses the line once, and what is large holds up nothing small."""

import asyncio
from contextlib import closing
from random import Random

import pytest

from bot.core import replies
from bot.core.replies import Content, Send, TextFile
from bot.domain.people import Chat
from bot.playground import Uplink
from bot.storage import Store
from bot.transport import sender
from bot.transport.file_ids import FileIds
from renderer import PositionPicture, ProgressCard, Standings, TermTable
from solver import Board
from tests.support.checker import check_path
from tests.support.clock import SimulatedLoop
from tests.support.club import button, route
from tests.support.faults import TOKEN

PATH = "/path A5 C7"


def uploads(club, *methods):
    return [call for call in club.telegram.calls_of(*methods or ["sendPhoto"]) if call.files]


def all_send(club, pupils, command):
    for pupil in pupils:
        club.telegram.say(pupil, club.private(pupil), command)


@pytest.mark.parametrize("seed", range(5))
def test_whatever_befalls_some_chats_the_others_soon_have_the_picture_from_one_upload(club, monkeypatch, seed):
    random, telegram, drawn, draw = Random(seed), club.telegram, [], sender.draw
    if seed % 2:  # The bot then holds an id that no longer works.
        club.ask(PATH)
        telegram.forget_files()
        telegram.calls.clear()
    monkeypatch.setattr(sender, "draw", lambda *scene: drawn.append(scene) or draw(*scene))
    telegram.lag(0.05, 0.15)
    pupils = [telegram.add_user("Pupil") for _ in range(8)]
    troubles = [
        (429, "Too Many Requests: retry after 60", {"retry_after": 60}),
        (400, "Bad Request: not enough rights to send photos to the chat"),
        (403, "Forbidden: bot was blocked by the user"),
        (502, "Bad Gateway"),
    ]
    troubled = dict(zip(pupils[:4], random.sample(troubles, 4), strict=True))
    for pupil, trouble in troubled.items():
        telegram.fail(["sendPhoto"], *trouble, times=1, chat=club.private(pupil))
    all_send(club, [pupils[0], *random.sample(pupils[1:], 7)], PATH)
    club.wait(2.5)
    assert all("photo" in club.last(club.private(pupil)) for pupil in pupils[4:])
    club.settle()
    assert (len(drawn), len(uploads(club))) == (1, 1)
    for pupil in pupils:
        answers = club.answers(club.private(pupil))
        assert len(answers) == (troubled.get(pupil, [200])[0] != 403)
        for answer in answers:
            check_path(route(answer), "A5", "C7")


def test_an_upload_that_hangs_keeps_the_others_only_for_a_few_seconds(club):
    club.telegram.hang_after(["sendPhoto"], 18)
    pupils = [club.pupil, club.coach, club.ukrainian]
    all_send(club, pupils, PATH)
    club.wait(4)
    assert [len(club.answers(club.private(pupil))) for pupil in pupils] == [1, 1, 1]
    assert len(uploads(club)) == 2


def test_large_uploads_go_one_at_a_time_and_small_ones_pass_them_even_in_their_own_chat(club, monkeypatch):
    pupils, draw = [club.coach, club.ukrainian, club.pupil], sender.draw
    paths = [club.ask(f"/path A1 H{rank}", pupil) for rank, pupil in enumerate(pupils, 5)]
    monkeypatch.setattr(
        sender, "draw", lambda *scene: (data := draw(*scene)) + bytes(500_000 * data.startswith(b"GIF"))
    )
    club.wait(5)
    club.telegram.uplink, began = Uplink(2e6), club.loop.time()
    for pupil, path in zip(pupils, paths, strict=True):
        club.telegram.press(pupil, club.private(pupil), path, button(path, "🎬")["callback_data"])
    club.wait(0.5)
    all_send(club, [club.pupil], PATH)
    club.wait(0.3)
    check_path(route(club.last()), "A5", "C7")
    club.settle()
    assert [round(call.time - began) for call in uploads(club, "editMessageMedia")] == [2, 4, 6]


@pytest.mark.parametrize(("tapper", "seconds", "films"), [(0, 2, 3), (2, 0.5, 2)], ids=["under way", "waiting"])
def test_a_tap_waits_for_its_messages_animation_only_if_that_is_under_way(club, monkeypatch, tapper, seconds, films):
    pupils, draw = [club.coach, club.ukrainian, club.pupil], sender.draw
    paths = [club.ask(f"/path A1 H{rank}", pupil) for rank, pupil in enumerate(pupils, 5)]
    monkeypatch.setattr(
        sender, "draw", lambda *scene: (data := draw(*scene)) + bytes(500_000 * data.startswith(b"GIF"))
    )
    club.wait(5)
    club.telegram.uplink = Uplink(2e6)
    for pupil, path in zip(pupils, paths, strict=True):
        club.telegram.press(pupil, club.private(pupil), path, button(path, "🎬")["callback_data"])
    club.wait(0.5)
    pupil, path = pupils[tapper], paths[tapper]
    club.telegram.press(pupil, club.private(pupil), path, button(path, "◀")["callback_data"])
    club.wait(seconds)
    assert club.telegram.calls_of("editMessageMedia", chat=club.private(pupil))
    club.settle()
    club.wait(10)
    assert ["photo" in each for each in paths] == [each is path for each in paths]
    assert len(uploads(club, "editMessageMedia")) == films + 1


@pytest.mark.parametrize(("command", "method"), [(PATH, "sendPhoto"), ("/search A1 5x5", "sendAnimation")])
def test_a_picture_is_not_uploaded_again_after_a_stop_or_a_crash(club, command, method):
    club.ask(command)
    club.restart()
    club.ask(command)
    club.ask("/moves D4")
    club.wait(2)
    club.kill()
    club.start()
    before = len(uploads(club))
    club.ask("/moves D4")
    assert len(uploads(club)) == before
    assert [bool(call.files) for call in club.telegram.calls_of(method)][:2] == [True, False]


@pytest.fixture
def store(tmp_path):
    with closing(Store(tmp_path / "ids.db")) as opened:
        yield opened


def remembered(store, contents):
    ids = FileIds(store, None, TOKEN)
    for number, content in enumerate(contents):
        ids.remember(content, f"id {number}")
    ids.save()


@pytest.mark.parametrize("change", ["token", "code"])
def test_stored_ids_are_dropped_with_the_token_or_the_drawing_code(store, monkeypatch, change):
    content = Content("", scene=PositionPicture(Board()))
    remembered(store, [content])
    assert FileIds(store, None, TOKEN).get(content) == "id 0"
    assert TOKEN.partition(":")[2].encode() not in store.database.path.read_bytes()
    if change == "code":
        monkeypatch.setattr("bot.transport.file_ids.drawing_code", lambda: "other")
    assert FileIds(store, None, TOKEN + "x" * (change == "token")).get(content) is None
    assert not store.database.run("SELECT * FROM pictures")


def test_only_the_latest_ids_are_stored_and_none_of_a_picture_about_people(store, monkeypatch):
    monkeypatch.setattr("bot.storage.limits.PICTURES", 3)
    people = [Standings("", ((1, "Olia", 2),), 2), TermTable("", ("",) * 3, (), 0, ()), ProgressCard("", (), ())]
    scenes = [*(PositionPicture(Board(side, side)) for side in range(3, 8)), *people]
    remembered(store, [Content("", scene=scene) for scene in scenes])
    assert store.database.run("SELECT file_id FROM pictures ORDER BY turn") == [("id 2",), ("id 3",), ("id 4",)]


def test_a_file_is_stored_alike_whether_it_was_given_as_bytes_or_as_text():
    text = "\ufeffОля 🐴\r\n"
    one, other = ([Send(Chat(1), Content("", file=TextFile("a.csv", each)))] for each in (text, text.encode()))
    assert replies.from_json(replies.to_json(other)) == one
    assert other[0].content.file.data is other[0].content.file.text


def test_calls_share_the_uplink_evenly():
    async def arrival(size):
        await line.carry(size)
        return loop.time()

    async def race():
        return await asyncio.gather(arrival(450_000), arrival(50_000))

    line = Uplink(2e6)
    with closing(SimulatedLoop()) as loop:
        assert loop.run_until_complete(race()) == pytest.approx([2, 0.4], abs=0.02)
