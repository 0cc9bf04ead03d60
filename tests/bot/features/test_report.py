import csv
import io
from datetime import date

import pytest
from PIL import Image

from bot.core.replies import Content, Send, from_json, to_json
from bot.domain.marking import Fault
from bot.domain.people import Chat, Person
from bot.domain.puzzles import Selection, make_set
from bot.domain.questions import Level
from bot.domain.tasks import TOO_LONG, Progress
from bot.storage import Store
from bot.wording import LANGUAGES, plain, table
from bot.wording.report import make_report
from renderer import draw
from tests.support.club import MONDAY_NOON, button, sentence, text

DAY = 24 * 60 * 60
TASK = make_set(Selection(1, Level.EASY), "report")[0]


def set_puzzle(club, group=None, coach=None):
    return club.ask("/puzzle A1 C5", coach or club.coach, group or club.group)


def get_report(club, offer, user=None):
    return club.say(f"/start {button(offer, '📊')['url'].partition('=')[2]}", user or club.coach)


def rows_of(club, message, separator=","):
    data = club.telegram.file(message["document"]["file_id"])
    assert data.startswith(b"\xef\xbb\xbf")
    return list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"), newline=""), delimiter=separator, strict=True))


@pytest.fixture
def offer(club):
    """One pupil has solved a puzzle at the second attempt, and the other pupil and the coach have opened it."""
    post = set_puzzle(club)
    for user in (club.coach, club.ukrainian, club.pupil):
        club.follow(post, "Solve", user)
    club.say("A1 A2")
    assert "🎉" in text(club.ask("A1 B3 C5"))
    return club.ask("/report", chat=club.group)


class Term:
    """A group's records, written straight into the database."""

    def __init__(self):
        self.now = MONDAY_NOON

    def puzzle(self, days):
        self.now = MONDAY_NOON + int(days * DAY)
        return self.store.sets.add(Chat(-1), "en", [TASK]).puzzles[0]

    def play(self, puzzle, person, name=None, **progress):
        self.store.results.begin(puzzle, Person(person, name or f"Pupil {person:02}"))
        self.store.members.tell(-1, person)
        self.store.results.save(puzzle.id, person, Progress(TASK, (TASK.start,), **progress), self.now)

    def report(self, language="en", zone="UTC", today=date(2027, 3, 22)):
        return make_report(self.store.term(-1), language, zone, today)


@pytest.fixture
def term(tmp_path):
    term = Term()
    term.store = Store(tmp_path / "term.db", lambda: term.now)
    yield term
    term.store.close()


def test_an_admin_gets_the_picture_the_findings_and_a_row_for_each_pupil_and_puzzle(club, offer):
    club.store.database.run("INSERT INTO lessons VALUES (NULL, ?, 1, '[0]', '', NULL, 1, 2, 0, '[]')", club.pupil.id)
    club.ask("/puzzle H8 B8", club.coach, club.group)
    picture, findings, file = get_report(club, offer)
    assert Image.open(io.BytesIO(club.image(picture))).width == 1280
    assert "not a knight's move: 1" in text(findings)
    rows = rows_of(club, file)
    assert [(row["Pupil"], row["Task"], row["Result"], row["Attempts"], row["Stars"]) for row in rows] == [
        ("Pupil 1", "A1 → C5", "solved", "2", "2"),
        ("Pupil 1", "H8 → B8", "not opened", "", "2"),
        ("Учень 2", "A1 → C5", "no move", "0", "0"),
        ("Учень 2", "H8 → B8", "not opened", "", "0"),
    ]
    assert all(None not in row and None not in row.values() for row in rows)


def test_the_course_is_hidden_until_the_pupil_has_been_told(club, offer):
    club.store.database.run("UPDATE members SET is_told = 0 WHERE person = ?", club.pupil.id)
    picture, _, file = get_report(club, offer)
    assert sentence("report.not-told") in text(picture)
    assert [row["Lessons passed"] for row in rows_of(club, file)] == ["", "0"]


def test_rights_are_checked_on_every_request(club, offer):
    assert ["admins" in text(each) for each in get_report(club, offer, club.pupil)] == [True]
    findings = get_report(club, offer)[1]
    number = club.store.members.pupils(club.group.id)[0].number
    club.group.admins.clear()
    assert ["admins" in text(each) for each in get_report(club, offer)] == [True]
    assert "admins" in club.press(findings, "Name", club.coach)
    assert "No group" in text(club.ask(f"/name {number} Other", club.coach))


def test_one_group_never_sees_or_names_the_pupils_of_another(club, offer):
    coach = club.telegram.add_user("Тренер", "uk")
    group = club.telegram.add_group("Other", [coach], [club.pupil])
    club.follow(club.ask("/puzzle H8 B8", coach, group), "Розв'язати")
    assert len(get_report(club, offer, coach)) == 1
    number = club.store.members.pupils(club.group.id)[0].number
    assert "немає учня" in text(club.ask(f"/ім'я {number} Інший", coach))
    club.ask(f"/name {number} Renamed", club.coach)
    rows = rows_of(club, get_report(club, club.ask("/report", coach, group), coach)[2], ";")
    assert [(row["Учень"], row["Умова"]) for row in rows] == [("Pupil 1", "H8 → B8")]


def test_the_link_survives_the_group_becoming_a_supergroup(club):
    group = club.telegram.add_group("Small", [club.coach], [club.pupil], supergroup=False)
    club.follow(set_puzzle(club, group), "Solve")
    offer = club.ask("/report", chat=group)
    club.telegram.upgrade(group)
    club.settle()
    assert [row["Pupil"] for row in rows_of(club, get_report(club, offer)[2])] == ["Pupil 1"]


def test_with_nothing_to_report_it_says_what_to_do(club):
    assert "in your club's group" in text(club.ask("/report"))
    assert "/puzzle" in text(club.ask("/report", chat=club.group))
    set_puzzle(club)
    assert sentence("report.no-pupils") in text(club.follow(club.ask("/report", chat=club.group), "📊", club.coach))


def test_the_results_are_read_in_parts_and_each_once(club, offer, monkeypatch):
    club.follow(club.ask("/puzzle 3 easy", club.coach, club.group), "Solve")
    whole, calls, read = rows_of(club, get_report(club, offer)[2]), [], club.store.reports.results
    monkeypatch.setattr("bot.storage.RESULTS_IN_A_PART", 1)
    monkeypatch.setattr(club.store.reports, "results", lambda *part: calls.append(part) or read(*part))
    assert rows_of(club, get_report(club, offer)[2]) == whole
    assert len(set(calls)) == len(calls) > 3


def test_a_coach_names_a_pupil_until_it_is_taken_off_or_forgotten(club, offer):
    club.press(get_report(club, offer)[1], "Name", club.coach)
    row = next(line for line in text(club.last(club.private(club.coach))).splitlines() if "Pupil 1" in line)
    command = row.partition(" — ")[0]
    assert "is now <b>Tall one in" in text(club.ask(f"{command} <b>Tall \t\u202eone", club.coach))
    assert rows_of(club, get_report(club, offer)[2])[0]["Pupil"] == "'<b>Tall one"
    assert text(club.ask(command, club.coach)).endswith("Telegram: Pupil 1.")
    assert f"now {'x' * 32} in" in text(club.ask(f"{command} {'x' * 99}", club.coach))
    assert "No group" in text(club.ask(f"{command} Champion"))
    assert "in private" in text(club.ask(f"{command} Other", club.coach, club.group))
    club.press(club.ask("/forget"), "Yes")
    assert not club.store.database.run("SELECT 1 FROM members WHERE name NOT NULL")
    assert "No group" in text(club.ask(f"{command} Other", club.coach))


@pytest.mark.parametrize("words", ["", "Somebody", "-1 x", "² x", "9" * 30])
def test_a_name_without_a_number_is_told_where_to_find_one(club, words):
    assert "pupil's number" in text(club.ask(f"/name {words}", club.coach))


@pytest.mark.parametrize("language", LANGUAGES)
def test_names_stay_text_in_the_file(term, language):
    risky, safe = (
        ["=1+1", "+1", "-1", "@A1", "\t=1", "\r=1", " =1", "＝1", "007", '"=1'],
        ['a",=1', "a;=1", "Їжак", "🐴"],
    )
    puzzle = term.puzzle(0)
    for person, name in enumerate(risky + safe, 1):
        term.play(puzzle, person, name, hints=("aim", "move"), faults=(*Fault, TOO_LONG))
    file = io.StringIO(term.report(language).file.decode()[1:], newline="")
    header, *rows = csv.reader(file, delimiter=table(language, "csv")["separator"], strict=True)
    assert {row[0] for row in rows} == {*(f"'{name}" for name in risky), *safe}
    assert {len(row) for row in rows} == {len(header)}


def test_weeks_and_times_are_the_clubs(term):
    term.play(term.puzzle(0), 1, is_solved=True)
    late_on_sunday = term.puzzle(6 + 10 / 24)
    term.play(late_on_sunday, 1, is_solved=True)
    term.play(late_on_sunday, 2)
    assert term.report().table.weeks == ((22, "Mar", 2),)
    in_kyiv = term.report(zone="Europe/Kyiv")
    assert "(Kyiv)" in in_kyiv.caption
    assert in_kyiv.table.weeks == ((22, "Mar", 1), (29, "Mar", 1))
    assert in_kyiv.table.pupils == (("Pupil 01", (1, 1), 0), ("Pupil 02", (None, 0), 0))
    assert (in_kyiv.file.decode().count("2027-03-29"), term.report().file.decode().count("2027-03-29")) == (4, 0)


def test_a_pupil_is_quiet_after_two_weeks_if_there_was_something_new(term):
    term.play(term.puzzle(0), 1, is_solved=True)
    assert "Nobody" in term.report(today=date(2027, 6, 1)).findings
    term.play(term.puzzle(7), 2)
    assert "Nobody" in term.report(today=date(2027, 4, 4)).findings
    assert "shown\nPupil 01 (22 Mar)\n" in plain(term.report(today=date(2027, 4, 5)).findings)


def test_the_picture_has_limits_and_the_file_has_everything(term, monkeypatch):
    for week in range(45):
        term.play(term.puzzle(7 * week), week + 1, faults=("wall",))
    made = term.report()
    assert (len(made.table.weeks), len(made.table.pupils), made.table.pupils[0][0]) == (16, 40, "Pupil 06")
    assert "of 45" in made.caption
    assert "Earlier weeks" in made.caption
    assert "wall: 16" in made.findings
    assert made.file.decode().count("\r\n") == 1 + 45 * 45
    assert draw(made.table).startswith(b"\x89PNG")
    replies = [Send(Chat(1), Content("", scene=made.table))]
    assert from_json(to_json(replies)) == replies
    monkeypatch.setattr("bot.wording.report.MOST_ROWS", 2000)
    assert term.report().file.decode().count("\r\n") == 1 + 45
    assert ("never opened" in made.file_caption, "never opened" in term.report().file_caption) == (False, True)


def test_namesakes_and_names_without_letters_are_numbered_on_the_picture(term):
    puzzle = term.puzzle(0)
    for person, name in enumerate(["Same", "Same", "Інша", "🐴"], 1):
        term.play(puzzle, person, name)
    assert [row[0] for row in term.report().table.pupils] == ["#1 Same", "#2 Same", "Інша", "#4 🐴"]


def test_a_report_names_its_group_and_leaves_out_a_set_that_was_taken_back(club, offer):
    club.ask("/puzzle 5 hard", club.coach, club.group)
    club.ask("/reveal", club.coach, club.group)
    picture, _, file = club.say(f"/start r_{club.store.reports.key(club.group.id)}", club.coach)
    assert (text(picture).splitlines()[0], file["document"]["file_name"]) == ("Club", "report-Club-2027-03-22.csv")
    assert b"hard" not in club.telegram.file(file["document"]["file_id"])


def test_each_line_names_a_pupil_and_a_shared_name_is_pointed_out(club, offer):
    first, second = (pupil.number for pupil in club.store.members.pupils(club.group.id))
    club.ask(f"/name {first} Pupil A\n/name {second} Pupil B", club.coach)
    assert [pupil.name for pupil in club.store.members.pupils(club.group.id)] == ["Pupil A", "Pupil B"]
    assert f"Pupil {first} has that name too" in text(club.ask(f"/name {second} Pupil A", club.coach))


@pytest.mark.parametrize("language", ["en", "uk"])
@pytest.mark.parametrize(("limit", "most"), [("wording.report.MOST_BYTES", 3000), ("storage.reports.MOST_RESULTS", 12)])
def test_a_huge_report_keeps_everyones_latest_puzzles_and_says_so(term, monkeypatch, language, limit, most):
    term.play(term.puzzle(0), 9, "Gone")
    for day in range(1, 20):
        puzzle = term.puzzle(day)
        for person in (1, 2, 3):
            term.play(puzzle, person)
    whole = term.report(language, today=date(2027, 4, 12))
    monkeypatch.setattr(f"bot.{limit}", most)
    cut = term.report(language, today=date(2027, 4, 12))
    _, *rows, note = cut.file.decode().splitlines()
    assert set(rows) < set(whole.file.decode().splitlines())
    cells = list(csv.reader(rows, delimiter=";" if language == "uk" else ","))
    kept = {int(row[5]) for row in cells}
    assert kept == set(range(21 - len(kept), 21))
    assert sum(row[0] != "Gone" for row in cells) == 3 * len(kept) > 0
    assert len(cut.file) <= 3000
    assert f" {len(kept)} " in note
    assert note.strip('"') in cut.file_caption
    assert (note.strip('"') in cut.caption) == limit.endswith("RESULTS")
    assert cut.findings == whole.findings
    assert "Gone" in cut.findings
