"""What a release stored must open in every later one. The samples in formats/ are never edited: add new ones."""

import sqlite3
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from tempfile import mkdtemp

import pytest

from bot.core import events, replies
from bot.domain.course import LESSONS
from bot.domain.people import Person
from bot.features.sets.homework import drafts
from bot.storage import Store
from renderer import draw
from tests.support.club import labels, route, sentence, text
from tests.support.failures import APOLOGY

SAMPLES = Path(__file__).with_name("formats")
HOMEWORK_KEY = "357051ecb6b502c691ef228e"
DRILL_KEY = "9a6b848d9e0cf78b9243daea"


def restarted_on(club, sample):
    club.stop()
    club.database.unlink()
    with closing(sqlite3.connect(club.database)) as connection:
        connection.executescript((SAMPLES / sample).read_text(encoding="utf-8"))
    club.telegram.push({"update_id": 1000})
    club.start()
    club.settle()
    return club


@pytest.fixture
def upgraded(club):
    """The club, restarted on a database of version 1."""
    club.private(club.coach).started = True
    return restarted_on(club, "database-1.sql")


def test_a_version_1_database_opens_whole(upgraded):
    club = upgraded
    assert route(club.last(club.private(club.coach))) == ["A1", "B3"]
    assert "Friday, 26 March, 18:00 (Kyiv)" in text(club.ask("/schedule", club.coach, club.group))
    assert "Solved" in text(club.ask("D4"))
    assert "Solved" in text(club.ask("/start p_bf58aef9591eebb8296200bc"))
    assert "Pupil 1: solved" in text(club.ask("/start d_bf58aef9591eebb8296200bc", club.coach))
    for each in club.store.sets.open_in(club.group.id):  # Homework counts once it is closed.
        club.store.sets.close(each.id)
    assert "1. Pupil 1 — " in (top := text(club.ask("/top", chat=club.group)))
    assert "Учень 2 — 1" in top


def press_each(club, sample):
    for line in (SAMPLES / sample).read_text(encoding="utf-8").splitlines():
        data, expected = line.split("\t")
        toast = club.press_data(club.ask("/privacy"), data)
        expected = expected.replace("/30", f"/{len(LESSONS)}")  # The course has grown since the sample was made.
        assert expected in (labels(club.last()) if expected.startswith("✓") else toast or text(club.last())), data


def test_version_1_buttons_do_what_they_did(upgraded):
    press_each(upgraded, "buttons-1.tsv")


@pytest.fixture
def interrupted(club):
    """The club, restarted on a database of version 1 that holds every kind of memo and of waiting event."""
    telegram = club.telegram
    club.scheduled = telegram.add_group("Other", [club.coach], [club.pupil])
    for user in telegram.users.values():
        club.private(user).started = True
    for chat in telegram.chats.values():
        chat.last_message_id = 40
    club.epoch += 3800
    club.expect("Wrong file_id", APOLOGY)  # The stand-in never had the file of the waiting upload.
    return restarted_on(club, "waiting-1.sql")


def test_every_kind_of_waiting_event_is_answered_and_none_takes_effect_twice(interrupted):
    club = interrupted
    assert ["Puzzle" in text(post) for post in club.answers(club.scheduled)] == [True]
    pointer, post = sorted(club.answers(club.group), key=lambda message: "photo" in message)
    assert "A1 to C5" in text(post)
    assert sentence("check.not-here") in text(pointer)
    assert len(club.store.puzzles.open_in(club.group.id)) == 2
    assert len(club.store.puzzles.open_in(club.scheduled.id)) == 1
    assert "queen on D5 attacks" in text(club.answers(club.private())[0])
    assert "not solved, 2 attempts" in text(club.ask(f"/start d_{DRILL_KEY}", club.coach))
    assert club.telegram.calls_of("getFile", refused=True)[0].params["file_id"] == "stored-file"
    assert route(club.ask("D2", club.ukrainian)) == ["A1", "B3", "C5", "E4", "D2"]
    assert club.store.chats.choices(-1000000009999).language == "uk"
    assert club.store.schedules.get(-1000000001007) is None


def test_version_1_memos_still_tell_what_was_asked_and_done(interrupted):
    club = interrupted

    def edit(user, chat, message_id, new_text):
        old = chat.post(user.json(), {"text": new_text}) | {"message_id": message_id}
        club.telegram.push({"edited_message": old})
        club.settle()
        return club.last(chat)

    assert "Moves from D4" in text(edit(club.coach, club.private(club.coach), 3, "d4"))
    assert "Solved in 8" in text(edit(club.pupil, club.private(), 7, "H7 F6 E8 C7 A6 B8"))
    assert "solved, 2 attempts" in text(club.ask(f"/start d_{DRILL_KEY}", club.coach))
    assert "already" in text(edit(club.coach, club.group, 1, "/puzzle hard"))
    assert "already" in text(edit(club.coach, club.group, 5, "/reveal please"))


def test_a_version_1_prompt_and_first_tap_still_wait(interrupted):
    club = interrupted
    club.epoch -= 3800
    assert "Board: 10×10" in text(club.ask("j10", club.coach))
    picker = {"message_id": 10, "chat": club.group.json()}
    club.press_data(picker, "1|pick|path|50|8x8;;;;;", club.ukrainian)
    assert route(club.last(club.group)) == ["A5", "B3", "D4", "B5", "C7"]


@pytest.mark.parametrize(
    ("payload", "expected"),
    [
        (f"p_{DRILL_KEY}", "from H8 to B8"),
        (f"d_{DRILL_KEY}", "Who has tried"),
        ("g_9_-hoWNh9uDHCosp", "1 of 36"),
        ("g_", "1 of 25"),
        ("puzzle_hard", "Puzzle: hard"),
    ],
)
def test_version_1_start_links_open_what_they_did(interrupted, payload, expected):
    assert expected in text(interrupted.ask(f"/start {payload}", interrupted.coach))


def test_an_unreadable_waiting_event_is_set_aside(club, caplog):
    club.expect("was set aside")
    for place, event in enumerate(['{"kind": "Renamed", "chat": {"id": 1}}', "{not json", '{"kind": "Typed"}']):
        club.store.inbox.add(f"old/{place}", event, None, None)
    club.restart()
    assert "photo" in club.ask("/path A5 C7")
    assert caplog.text.count("was set aside") == 3


@pytest.mark.parametrize("keys", [["p_KEY", "d_KEY"], ["d_KEY", "p_KEY"], ["d_KEY"], ["p_KEY", "unknown"]])
def test_a_quoted_post_is_known_by_any_of_its_buttons(interrupted, keys):
    club = interrupted
    links = [[{"text": "…", "url": f"https://t.me/bot?start={key.replace('KEY', DRILL_KEY)}"}] for key in keys]
    old_post = club.group.post(club.telegram.me, {"caption": "…", "reply_markup": {"inline_keyboard": links}})
    assert route(club.ask("/reveal", club.coach, club.group, reply_to=old_post))[-1] == "B8"


def test_old_results_report_the_hints_that_were_really_taken(club):
    sample = (SAMPLES / "database-1.sql").read_text(encoding="utf-8")
    Path("hints.sql").write_text(f"{sample} UPDATE results SET hints = 2;", encoding="utf-8")
    club.private(club.coach).started = True
    restarted_on(club, Path("hints.sql").absolute())
    club.press(club.ask("/start p_bf58aef9591eebb8296200bc"), "Hint")
    digest = text(club.ask("/start d_bf58aef9591eebb8296200bc", club.coach))
    assert "Pupil 1: not solved, 0 attempts, hints: colour, number of moves, where to aim" in digest


@pytest.fixture
def in_term(club):
    """The club, restarted on a database of version 2, with a contest that has run out and a reply that never went."""
    club.joined = club.telegram.add_group("Other", [club.coach])
    for user in club.telegram.users.values():
        club.private(user).started = True
    for chat in club.telegram.chats.values():
        chat.last_message_id = 100
    club.epoch += 200
    return restarted_on(club, "database-2.sql")


def test_what_waits_in_a_version_2_database_is_done_once(in_term):
    club = in_term
    assert ["from A1 to H1" in text(board) for board in club.answers(club.private())] == [True]
    assert len(club.store.puzzles.open_in(club.pupil.id)) == 1
    assert [text(post).splitlines()[0] for post in club.answers(club.group)] == ["Solution: 2 moves", "🏆 Standings"]
    assert "Привіт" in text(club.last(club.joined))
    assert route(club.last(club.private(club.ukrainian))) == ["A1", "B3", "C5"]


def test_a_version_2_database_opens_whole(in_term):
    club = in_term
    schedule = text(club.ask("/schedule", club.coach, club.group))
    assert "3 puzzles (from easy to hard), every Tuesday, Thursday at 17:00" in schedule
    assert text(club.ask("/top", chat=club.group)).endswith("1. Pupil A — 1")
    assert "From D4 the knight" in text(club.ask("d4", club.coach))
    assert "2/38" in text(club.ask("/start learn"))
    digest = text(club.ask(f"/start d_{HOMEWORK_KEY}", club.coach))
    assert ("Pupil A: 1 of 3" in digest, "Учень 2: 0 of 3, 1 attempt, hints: where to aim" in digest) == (True, True)
    assert "document" in club.ask(f"/start k_{HOMEWORK_KEY}", club.coach)
    _, findings, _ = club.say(f"/start r_{HOMEWORK_KEY}", club.coach)
    club.press_data(findings, f"1|names|{HOMEWORK_KEY}", club.coach)
    assert "Pupil A" in text(club.last(club.private(club.coach)))
    club.skip(days=5)
    assert club.store.sets.with_key(HOMEWORK_KEY).puzzles[0].is_closed


def test_the_buttons_that_came_with_version_2_do_what_they_did(in_term):
    press_each(in_term, "buttons-on-database-2.tsv")


def test_the_flags_of_a_question_mean_what_they_did(club):
    press_each(club, "buttons-with-flags.tsv")


def opened(sample):
    with closing(sqlite3.connect("old.db")) as connection:
        connection.executescript((SAMPLES / sample).read_text(encoding="utf-8"))
    return closing(Store(Path("old.db")))


@pytest.fixture
def store():
    """The complete sample of version 12, upgraded, with no bot running on it."""
    with opened("database-12.sql") as store:
        yield store


@pytest.fixture
def released(club):
    """The club, restarted on the complete sample of version 12. It also holds a class, with its teacher and pupils."""
    telegram = club.telegram
    club.teacher, *club.pupils = map(telegram.add_user, ("Teacher", "Pupil A", "Учень Б"))
    club.school = telegram.add_group("Class", [club.teacher], club.pupils)
    for user in (club.teacher, *club.pupils):
        club.private(user).started = True
        club.private(user).last_message_id = club.school.last_message_id = 100
    club.epoch += 60
    club.expect("a row of 8 leaves", "Підказка' needs")  # Waiting replies keep the buttons that they had.
    return restarted_on(club, "database-12.sql")


def test_each_set_of_version_12_stands_as_it_did_and_every_key_finds_it(store):
    with closing(sqlite3.connect(":memory:")) as old:
        old.executescript((SAMPLES / "database-12.sql").read_text(encoding="utf-8"))
        columns = "id, key, first, chat, language, created, deadline, is_contest, copy_of, revealed, is_withdrawn"
        rows = old.execute(f"SELECT {columns} FROM puzzles").fetchall()
    assert any(row[-1] for row in rows)
    for number, key, *facts, was_closed, bits in rows:
        new = store.sets.with_key(key)
        assert [new.id, new.chat.id, new.language, new.created, new.deadline, new.is_contest, new.copy_of] == facts
        assert (store.puzzles.with_id(number).is_closed, new.is_withdrawn) == (was_closed, bits > 0)
    for number, *_, bits in (row for row in rows if row[-1]):
        store.sets.set_withdrawn(number, withdrawn=False)
        assert store.sets.with_id(number).is_open == bool(bits & 2)


def test_what_waits_in_a_version_12_database_is_sent_once(released):
    club = released
    posts = "\n".join(map(text, club.answers(club.school)))
    assert (len(club.answers(club.school)), posts.count("D4 to H7"), posts.count("Race")) == (3, 1, 1)
    assert [route(answer)[-1] for answer in club.answers(club.private(club.pupils[0]))] == ["C7"]
    assert ["з A1 на H8" in text(board) for board in club.answers(club.private(club.pupils[1]))] == [True]


def test_a_version_12_database_keeps_the_moves_that_were_taken_back(club, store):
    assert store.results.of(store.puzzles.with_id(7), club.ukrainian.id).former_route == (0, 10)
    assert store.lessons.get(club.pupil.id, LESSONS[2]).former_route == (18, 7)
    assert store.tours.get(club.ukrainian.id, 1).former_route == (0, 7, 4)


def test_a_version_12_database_knows_who_asked_and_what_made_room(club, store, monkeypatch):
    assert store.results.count_solved(club.ukrainian.id) == 41
    monkeypatch.setattr("bot.storage.limits.QUESTIONS", 1)
    store.questions.put("9x9;0;;;;", club.ukrainian.id)
    assert store.database.run("SELECT position FROM questions ORDER BY 1") == [("7x7;0;;;;",), ("9x9;0;;;;",)]


def test_a_version_12_database_knows_the_pictures_that_telegram_has(store):
    assert store.pictures.load("8DeU_OoZWhpaaEsK") == {"7lXQm-CO0zcXJnV_": "stored-photo"}


def test_a_version_12_database_knows_the_kinds_of_its_puzzles_and_schedules(store):
    tasks = [store.puzzles.with_id(number).task for number in (1, 2, 3)]
    assert [type(task).__name__ for task in tasks] == ["TargetTask", "StarsTask", "ForkTask"]
    assert (tasks[2].solution, tasks[2].forked) == ((35, 50), (56, 60))
    assert store.schedules.get(-1).selection.typed == "3 fork hard"


def test_puzzles_from_before_version_6_keep_their_kinds():
    with closing(sqlite3.connect("old.db")) as connection:
        connection.executescript((SAMPLES / "database-2.sql").read_text(encoding="utf-8"))
        had_stars = dict(connection.execute("SELECT id, has_stars FROM puzzles"))
    assert set(had_stars.values()) == {0, 1}
    with closing(Store(Path("old.db"))) as store:
        kinds = {number: type(store.puzzles.with_id(number).task).__name__ for number in had_stars}
    assert kinds == {number: "StarsTask" if stars else "TargetTask" for number, stars in had_stars.items()}


def upgraded_replies(lines):
    """Each line's replies, after they have waited in a database of version 12 through the upgrade."""
    path = Path(mkdtemp(dir="."), "old.db")
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.executescript((SAMPLES / "database-12.sql").read_text(encoding="utf-8") + "DELETE FROM inbox;")
        connection.executemany(
            "INSERT INTO inbox (id, received, event, replies) VALUES (?, 0, '{}', ?)", enumerate(lines)
        )
    with closing(Store(path)) as store:
        return [replies.from_json(text) for (text,) in store.database.run("SELECT replies FROM inbox ORDER BY place")]


def test_every_kind_of_stored_reply_can_be_read_and_drawn():
    stored = "".join(sample.read_text(encoding="utf-8") for sample in SAMPLES.glob("replies-*.jsonl"))
    assert all(f'"kind": "{tag}"' in stored for tag in replies._KINDS)
    for (reply,) in upgraded_replies(stored.splitlines()):
        if isinstance(reply, replies.Send | replies.Edit) and reply.content.scene:
            assert draw(reply.content.scene, reply.content.theme)[:4] in (b"\x89PNG", b"GIF8", b"%PDF")


def test_a_games_stored_message_and_redraw_are_still_a_games():
    for sample, kind in (("replies-of-a-race.jsonl", replies.Send), ("replies-of-a-duel.jsonl", replies.Edit)):
        stored = upgraded_replies((SAMPLES / sample).read_text("utf-8").splitlines())
        assert any(isinstance(reply, kind) and reply.is_game for (reply,) in stored)


def test_a_stored_delivery_keeps_its_date_and_replies_their_remaking_language_and_bent_arrows():
    delivery, *stored = (SAMPLES / "waiting-2.jsonl").read_text(encoding="utf-8").splitlines()
    delivered = events.from_json(delivery)
    assert (delivered.tag, delivered.post_of, delivered.message_id, delivered.date) == ("Delivered", 1, 4, 1805716800)
    (standings,), (top,), (lesson,) = upgraded_replies(stored)
    solvers, count = events.from_json(standings.remade_by), events.from_json(top.remade_by)
    assert (solvers.tag, solvers.first, solvers.language, solvers.under_solutions) == ("NameSolvers", 1, "uk", False)
    assert (count.tag, count.chat, count.language) == ("CountTop", top.chat, "uk")
    assert (lesson.content.language, lesson.content.scene.is_bent) == ("uk", True)
    assert draw(lesson.content.scene, lesson.content.theme).startswith(b"\x89PNG")


def test_a_version_12_database_knows_its_coaches_and_their_drafts(store):
    draft, group = store.drafts.latest(5), store.chats.choices(-1)
    assert (draft.group, draft.selection.typed, str(draft.due)) == (-1, "3 fork hard", "2027-03-26 18:00:00")
    assert draft.tasks == tuple(store.puzzles.with_id(number).task for number in (1, 2, 3))
    assert (store.coaches.groups(5), store.chats.with_key("4" * 24)) == ([-1], -1)
    assert (group.title, group.topic) == ("Club", 9)


def test_a_version_12_database_knows_what_was_done_with_its_sets(store):
    assert [store.sets.with_id(number).is_withdrawn for number in (4, 5)] == [False, True]
    assert (store.sets.latest_copy(11, 4).id, store.results.is_aided(4, 11)) == (6, True)
    assert (store.members.reminded(4), store.members.language_of(11)) == ({11}, "uk")
    assert [pupil.person for pupil in store.members.pupils(-1, listed=False)] == [12]


@pytest.mark.parametrize(("version", "group", "has_games"), [(2, -1000000001004, True), (12, -1, False)])
def test_a_groups_games_are_on_unless_its_database_says_otherwise(version, group, has_games):
    with opened(f"database-{version}.sql") as store:
        assert store.chats.choices(group).has_games is has_games


def test_an_admin_whom_an_old_database_knows_has_their_group_in_homework(in_term):
    assert sentence("homework.for-group", name="Club") in text(in_term.ask("/homework", in_term.coach))


def test_the_buttons_of_a_draft_do_what_they_did(club):
    club.group.admins.append(club.pupil)
    club.ask("/puzzle A1 H1", chat=club.group)
    club.ask("/homework A1 B3; C3 C4; D4 D5")
    press_each(club, "buttons-of-a-draft.tsv")


def test_a_waiting_command_a_waiting_draft_and_a_messages_puzzles_are_read_from_memos(released):
    club = released
    club.group.admins.append(club.pupil)
    club.private().last_message_id = 40  # As in Telegram, no id of a stored message is used again.
    reading, put_back = (SAMPLES / "buttons-on-memos.txt").read_text(encoding="utf-8").splitlines()
    assert "Friday, 26 March, 18:30" in text(club.ask("18:30"))
    club.press_data(club.ask("/privacy"), put_back)
    draft = club.store.drafts.latest(club.pupil.id)
    marks = list(club.store.conversations.effect(club.pupil.id, 1).added)
    assert (len(marks), marks) == (2, [drafts.task_hash(draft, task) for task in draft.tasks])
    club.press_data(club.ask("/privacy", chat=club.group), reading)
    assert all(part in text(club.last(club.group)) for part in ("2 puzzles: medium", "26 March, 17:00 (Kyiv)"))


def test_a_version_12_database_goes_on_with_its_duels(released):
    club = released
    join, secret, rematch, resume, move, give_up, _, typed = (SAMPLES / "duel.txt").read_text("utf-8").splitlines()
    assert club.press_data(club.ask("/privacy", chat=club.group), join, club.coach) == sentence("duel.joined-second")
    message = club.ask("/privacy")
    for data, expected in ((secret, sentence("duel.secret", square="A1")), (rematch, "A1"), (resume, "6×6")):
        club.press_data(message, data)
        assert expected in text(club.last())
    club.press_data(message, move)
    assert route(message)[:2] == ["A1", "B3"]
    assert club.press_data(message, give_up) == sentence("duel.gave-up")
    assert events.from_json(typed).replied_person.name == "Учень 2"


def test_a_version_12_database_goes_on_with_its_race_and_its_tally(released):
    club = released
    key, another, _ = (SAMPLES / "race.txt").read_text(encoding="utf-8").splitlines()
    post = club.ask("/privacy", chat=club.group)
    assert club.press_data(post, key).startswith("♞ D4 · 🎉")
    assert text(post).endswith("1. Pupil 1 — 1\n1. Учень 2 — 1")
    club.press_data(post, another)
    assert sentence("race.title-level", level="hard") in text(club.last(club.group))


@pytest.mark.parametrize(("kind", "line", "number"), [("race", 2, 2), ("duel", 6, 1)])
def test_a_waiting_end_of_a_game_is_converted(tmp_path, kind, line, number):
    event = (SAMPLES / f"{kind}.txt").read_text(encoding="utf-8").splitlines()[line]
    with closing(sqlite3.connect(tmp_path / "old.db")) as connection, connection:
        connection.executescript((SAMPLES / "database-12.sql").read_text(encoding="utf-8"))
        connection.execute("INSERT INTO inbox (id, received, event) VALUES ('due', 0, ?)", (event,))
    with closing(Store(tmp_path / "old.db")) as store:
        converted = events.from_json(store.database.row("SELECT event FROM inbox WHERE id = 'due'")[0])
        assert store.posts.get(converted.post_kind, converted.post_of) == store.posts.get(kind, number) is not None


def test_a_version_12_database_knows_its_host_its_link_and_its_groups(club, store):
    assert store.host.person() == Person(club.coach.id, language="uk")
    assert store.groups.all() == [-7, club.group.id, -1000000001008]
    assert store.host.is_newest(secret := "0123456789abcdef" * 2)
    assert not store.host.claim(secret, Person(5, language="en"), club.now())  # Its age is unknown.


@pytest.mark.parametrize("version", [1, 2])
def test_the_groups_of_an_older_database_are_known(club, version):
    with closing(sqlite3.connect("old.db")) as connection:
        connection.executescript((SAMPLES / f"database-{version}.sql").read_text(encoding="utf-8"))
    with closing(Store(Path("old.db"))) as store:
        assert (club.group.id in store.groups.all(), max(store.groups.all()) < 0) == (True, True)


def test_a_version_13_database_knows_its_guests_and_the_hints_of_the_forgotten(club):
    club.telegram.chats[-1] = replace(club.group, id=-1)
    store = restarted_on(club, "database-13.sql").store
    assert [[each.person for each in kind(-1)] for kind in (store.members.pupils, store.members.guests)] == [[11], [12]]
    data = (SAMPLES / "button-of-a-guest.txt").read_text(encoding="utf-8").strip()
    club.press_data(club.ask("/privacy", club.coach), data, club.coach)
    assert store.members.is_known(-1, 12)
    store.results.begin(puzzle := store.puzzles.with_id(1), Person(13, "Back"))
    assert store.results.of(puzzle, 13).hints == ("aim", "move")


def test_what_version_12_awaited_is_still_awaited(released):
    conversations = released.store.conversations
    assert conversations.last_task(1007, 1007).squares == (32, 50)
    assert conversations.effect(1006, 15).prompt.button == "1|pick|path|0|8x8;32;;u;;"
    assert conversations.effect(1006, 5).after == (0, 17, 34)
    picker = {"message_id": 15, "chat": released.school.json()}
    released.press_data(picker, "1|pick|path|17|8x8;;;;;", released.telegram.users[1006])
    assert route(released.last(released.school)) == ["A1", "B3"]


def test_a_version_14_database_holds_what_version_12_becomes(store, monkeypatch):
    def contents(store):
        return store.term(-1000000001008), store.sets.open_in(-1000000001008), store.posts.running_in(-1000000001008)

    monkeypatch.chdir(mkdtemp(dir="."))
    with opened("database-14.sql") as frozen:
        assert contents(frozen) == contents(store)
        assert all(contents(frozen))
