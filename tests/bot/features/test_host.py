import random
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bot.core import events
from bot.domain.people import Person
from bot.program import VERSION
from bot.storage import Store
from bot.wording import length
from tests.support.club import button, labels, sentence, text

HOUR = 3600


def become_host(club, user):
    return club.ask(f"/start host_{club.store.host.invite()}", user)


@pytest.fixture
def hosted(club):
    """The club, whose coach is the host, and whose group has an open puzzle."""
    become_host(club, club.coach)
    club.ask("/puzzle A1 D4", club.coach, club.group)
    return club


def seen(messages):
    return [(text(message), message.get("reply_markup")) for message in messages]


def test_the_link_works_once_and_any_other_is_just_unknown(club):
    replaced, secret = club.store.host.invite(), club.store.host.invite()
    assert secret.encode() not in club.database.read_bytes()
    club.say(f"/start host_{secret}", chat=club.group)
    for _ in range(2):
        assert text(club.ask(f"/start host_{secret}", club.coach)) == sentence("host.welcome")
    unknown = seen(club.say("/start nothing"))
    for link in (f"host_{secret}", f"host_{replaced}", "host_", "host"):
        assert seen(club.say(f"/start {link}")) == unknown
    assert club.store.host.person().id == club.coach.id


@pytest.mark.parametrize("address", ["https://t.me/KnightPlaygroundBot", " t.me/knightplaygroundbot"])
def test_the_link_may_be_pasted_but_only_in_private(club, address):
    link = f"{address}?start=host_{club.store.host.invite()}"
    assert not club.say(link, chat=club.group)
    assert text(club.ask(link, club.coach)) == sentence("host.welcome")


@pytest.mark.parametrize(("hours", "answer"), [(23, "host.welcome"), (25, "host.link-expired")])
def test_a_link_lasts_a_day(club, hours, answer):
    secret = club.store.host.invite()
    club.skip(hours=hours)
    if hours > 24:
        club.say(f"/start host_{secret[:32]}{club.now():x}")  # Its time cannot be forged.
    assert text(club.ask(f"/start host_{secret}")) == sentence(answer)
    assert bool(club.store.host.person()) == (hours < 24)


def test_a_replaced_host_is_told_once_in_their_language(club):
    for user in (club.ukrainian, club.ukrainian, club.coach, club.coach):
        become_host(club, user)
    told = [text(message) for message in club.answers(club.private(club.ukrainian))[2:]]
    assert told == [sentence("host.replaced", "uk", name="Coach")]


def test_status_has_a_ukrainian_name_for_the_host_alone(hosted):
    assert VERSION in text(hosted.ask("/статус", hosted.coach))
    assert text(hosted.ask("/статус")) == sentence("problem.unknown-command", "uk")


def test_the_host_is_always_whoever_last_used_the_newest_link_first():
    chance, secrets, live, host = random.Random(1), [""], None, None
    with closing(Store(Path("club.db"))) as store, store.transaction():
        for _ in range(500):
            step, person = chance.choice(["invite", "claim", "claim", "forget"]), Person(chance.randint(1, 3), "", "en")
            if step == "invite":
                secrets.append(live := store.host.invite())
            elif step == "claim":
                secret = chance.choice(secrets[-2:])
                assert store.host.claim(secret, person, store.now()) == (secret == live)
                host, live = (person, None) if secret == live else (host, live)
            else:
                store.forget(person.id)
                host = None if host == person else host
            assert store.host.person() == host


@pytest.mark.parametrize("typed", ["/{}", "/{} now", "/{}@KnightPlaygroundBot", "{}", "/help {}"])
def test_to_others_and_in_a_group_status_is_an_unknown_command(hosted, typed):
    club = hosted
    for user, chat in ((club.pupil, None), (club.pupil, club.group), (club.coach, club.group)):
        ours, other = (str(seen(club.say(typed.format(name), user, chat))) for name in ("status", "stamps"))
        assert ours == other.replace("stamps", "status")
    club.restart()
    club.wait(1)
    assert ["status" in str(club.telegram.commands), "path" in str(club.telegram.commands)] == [False, True]


def test_status_tells_the_host_how_the_bot_is_in_their_language(hosted):
    club = hosted
    club.wait(120)
    said = text(club.ask("/status", club.coach))
    assert all(part in said for part in (VERSION, "for 2 minutes", "copy: 2 minutes ago", "1. Club", "Privacy mode"))
    become_host(club, club.ukrainian)
    club.laptop_ahead = HOUR
    said = text(club.ask("/status", club.ukrainian))
    assert f"⚠️ {sentence('doctor.clock-fast', 'uk', period='1 година')}" in said
    assert sentence("problem.unknown-command") == text(club.ask("/status", club.coach))


def test_a_slow_or_failing_check_holds_up_nobody_and_is_named(hosted):
    club = hosted
    club.telegram.hang_after(("getWebhookInfo",), 100)
    club.telegram.say(club.coach, club.private(club.coach), "/status")
    club.telegram.say(club.pupil, club.private(), "/privacy")
    club.wait(1)
    assert club.answers(club.private())
    club.settle()
    assert "⚠️ Telegram could not be checked" in text(club.last(club.private(club.coach)))


def test_status_names_a_locked_database(hosted):
    club = hosted
    club.expect("has locked")
    with closing(sqlite3.connect(club.database)) as viewer:
        viewer.execute("BEGIN EXCLUSIVE")
        club.telegram.say(club.coach, club.private(club.coach), "/status")
        club.wait(2)
        assert sentence("doctor.locked", path=club.database) in text(club.last(club.private(club.coach)))


def test_a_hundred_groups_fit_and_their_names_stay_text(hosted):
    club = hosted
    groups = [club.telegram.add_group(f"G{number} <b>/reveal {'🐴' * 110}") for number in range(100)]
    for group in groups:
        club.store.groups.add(group.id)
    for gone in groups[90:]:  # As an older database may hold.
        gone.bot_removed = True
    message, rows = club.ask("/status", club.coach), []
    assert sum(entity["type"] == "code" for entity in message["entities"]) >= 8
    while True:
        assert length(text(message)) < 2500
        rows += [row.split()[1] for row in text(message).partition("Groups: 91\n")[2].splitlines()]
        if "▶" not in labels(message):
            break
        club.press(message, "▶", club.coach)
    assert rows == [*(f"G{number}" for number in reversed(range(90))), "Club"]
    assert "<b>/reveal" in text(message)


def test_the_list_follows_a_join_an_upgrade_and_a_removal(club):
    group = club.telegram.add_group("Small", [club.coach], supergroup=False)
    club.telegram.add_bot(group)
    club.settle()
    assert club.store.groups.all() == [group.id]
    group = club.telegram.upgrade(group)
    club.settle()
    assert club.store.groups.all() == [group.id]
    club.telegram.remove_bot(group)
    club.settle()
    assert club.store.groups.all() == []


def asked_to_leave(club):
    club.press(club.ask("/status", club.coach), "Leave", club.coach)
    message = club.last(club.private(club.coach))
    assert (text(message), club.group.bot_removed) == (sentence("host.confirm", name="Club"), False)
    return message


def test_a_double_tap_on_leave_does_not_land_on_yes(hosted):
    club, chat = hosted, hosted.private(hosted.coach)
    club.ask("/status", club.coach)
    club.wait(5)
    for label in ("Leave", "Yes"):
        club.telegram.press(club.coach, chat, club.last(chat), button(club.last(chat), label)["callback_data"])
        club.wait(0.3)
    club.settle()
    assert not club.group.bot_removed


@pytest.mark.parametrize("delay", [0, 10])
def test_leaving_is_as_being_removed(hosted, delay):
    club = hosted
    club.say("/settings Kyiv", club.coach, club.group)
    club.say("/schedule daily 18:00", club.coach, club.group)
    assert club.store.schedules.get(club.group.id)
    club.telegram.hang_after(("leaveChat",), delay)
    club.press(message := asked_to_leave(club), "Yes", club.coach)
    assert (text(message), club.group.bot_removed) == (sentence("host.left", name="Club"), True)
    assert (club.store.schedules.get(club.group.id), list(club.store.puzzles.open_in(club.group.id))) == (None, [])
    assert club.press_data(message, f"1|group-leave|{club.group.id}|0", club.coach) == sentence("host.not-listed")
    assert "Groups: 0" in text(message)


@pytest.mark.parametrize("refusal", [(400, "Bad Request: no"), (403, "Forbidden: proxy"), (502, "Bad Gateway")])
def test_a_failed_leave_says_so_and_changes_nothing(hosted, refusal):
    club = hosted
    club.telegram.fail(("leaveChat",), *refusal, times=1)
    club.press(message := asked_to_leave(club), "Yes", club.coach)
    assert "did not confirm" in text(message)
    assert club.store.puzzles.open_in(club.group.id)
    club.press(message, "again", club.coach)
    assert club.group.bot_removed


def test_the_buttons_do_what_they_did_and_only_for_the_present_host_in_private(hosted):
    club = hosted
    *buttons, online = (Path(__file__).parents[1] / "formats/host.txt").read_text(encoding="utf-8").splitlines()
    assert events.from_json(online).chat.id == club.coach.id
    former, current = club.last(club.private(club.coach)), become_host(club, club.pupil)
    for data, expected in zip(buttons, (VERSION, "Shall I leave", "I have left"), strict=True):
        assert club.press_data(former, data, club.coach) == sentence("problem.stale-button")
        assert club.press_data(club.last(club.group), data) == sentence("problem.stale-button")
        club.press_data(current, data)
        assert expected in text(current) + text(club.last())


def test_forget_ends_the_role(hosted):
    club = hosted
    question, warning = club.ask("/forget", club.coach), sentence("host.forget-warning")
    assert (warning in text(question), warning in text(club.ask("/forget"))) == (True, False)
    club.press(question, "Yes", club.coach)
    assert text(club.ask("/status", club.coach)) == sentence("problem.unknown-command")
    assert club.store.database.run("SELECT * FROM host") == [(None,) * 4]


def stop(club, hours):
    club.stop()
    club.epoch += hours * HOUR
    club.start()


def sleep(club, hours):
    club.epoch += hours * HOUR


def lose_the_network(club, hours):
    club.telegram.fail(("getUpdates", "getMe"), 502, "Bad Gateway")
    for _ in range(2):
        club.epoch += hours * HOUR // 2
        club.wait(40)
    club.telegram.faults.clear()


def run_quietly(club, hours):
    for _ in range(2):
        club.epoch += hours * HOUR // 2
        club.wait(5)


def set_the_clock(club, hours):
    club.laptop_ahead = hours * HOUR
    club.wait(5)
    club.restart()


@pytest.mark.parametrize(
    ("happening", "hours", "told", "has_header"),
    [
        (stop, 25, 1, True),
        (stop, 25, 1, False),
        (stop, 23, 0, True),
        (sleep, 25, 1, True),
        (lose_the_network, 25, 1, True),
        (run_quietly, 40, 0, True),
        (set_the_clock, 100, 0, True),
    ],
)
def test_the_host_is_told_once_of_over_a_day_off(club, happening, hours, told, has_header):
    club.telegram.sends_date_header = has_header
    become_host(club, club.coach)
    happening(club, hours)
    club.wait(40)
    club.restart()
    club.wait(5)
    assert ["older ones were lost" in text(each) for each in club.answers(club.private(club.coach))[1:]] == [
        True
    ] * told
