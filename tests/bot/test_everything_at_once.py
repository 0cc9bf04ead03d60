"""Several people type every command and press whatever is on their screens, while time passes.

The club fails on any logged error, apology or malformed call. For a long run, set WALKS to the number of seeds.
"""

import os
import re
from collections import Counter
from random import Random

import pytest

from bot.core.handlers import Command
from bot.dialogue.commands import HostCommand
from bot.features import FEATURES
from tests.support.club import rows, sentence, text

TAPS = 250
POSITION = "4k3/8/8/3p4/8/8/8/1N2K3"
COMMANDS = {
    "path": ["A1 D4", "A5", "А5 В7", "H8 B8 avoid Qd5", f"{POSITION} d5", "A1 B2 3x3"],
    "tour": ["E4", "A1 5x5", "A1 4x4"],
    "collect": ["E4 C5 D7", "A1 D4 B3", f"d5 {POSITION}"],
    "learn": ["3"],
    "me": [],
    "puzzle": ["A1 D4", "A1 B3 for 5 min", "A1 B3; A1 C2", "2 first", "fork easy", "E4 C5 D7", "until fri at 5"],
    "top": [],
    "reveal": ["A1 D4"],
    "schedule": ["daily 17:00 2 first", "off"],
    "sheet": ["2 first", "A1 D4"],
    "report": [],
    "name": ["2 Ann", "3"],
    "homework": ["A1 D4; A1 B3"],
    "race": ["A1 B3", "first"],
    "duel": ["4x4", "hard"],
    "play": ["5x5"],
    "check": ["A1 B3 D4", "A1 A2"],
    "moves": ["E6", POSITION],
    "map": ["A1", "A1 D4", POSITION],
    "search": ["A1 3x4"],
    "settings": ["uk dark", "en", "Kyiv"],
    "privacy": [],
    "forget": [],
    "help": ["puzzle"],
    "start": [],
    "status": [],
}
WORDS = ["B3", "B3 D4", "C2", "A1 D4", "A1", "hint", "undo", "next", "stop", "tomorrow 9:00", "Kyiv", "hello"]


def test_every_command_is_in_the_mix():
    assert {command.name for command in (*FEATURES.all(Command), *FEATURES.all(HostCommand))} == set(COMMANDS)


def like(key):
    """A button's label without its square or number, so that a board's keys do not crowd out the other buttons."""
    return re.sub(r"[A-Z]?\d+", "", key["text"])


class Walk:
    def __init__(self, club, seed):
        self.club, self.chance = club, Random(seed)
        self.people = [club.coach, club.coach, club.pupil, club.ukrainian, club.telegram.add_user("Guest")]
        self.untyped, self.typed, self.pressed = [], set(), Counter()
        club.ask(f"/start host_{club.store.host.invite()}", club.coach)

    def visit(self):
        """Someone does one thing, and then taps on for a while, as people do."""
        person = self.chance.choice(self.people)
        is_member = person in self.club.group.admins + self.club.group.members
        chat = self.club.group if is_member and self.chance.random() < 0.5 else self.club.private(person)
        (deed,) = self.chance.choices([self.command, self.words, self.tap, self.homework, self.idle], [14, 2, 8, 3, 1])
        deed(person, chat)
        while self.chance.random() < 0.7:
            self.tap(person, self.chance.choice([chat, chat, self.club.private(person)]), latest=1)
        if self.club.group.bot_removed:  # The host made it leave.
            self.club.telegram.add_bot(self.club.group)
            self.club.skip()

    def command(self, person, chat):
        self.untyped = self.untyped or self.chance.sample(list(COMMANDS), len(COMMANDS))
        name = self.untyped.pop()
        self.typed.add(name)
        self.type(f"/{name} {self.chance.choice(['', *COMMANDS[name]])}".strip(), person, chat)

    def words(self, person, chat):
        self.type(self.chance.choice(WORDS), person, chat)

    def type(self, words, person, chat):
        earlier = self.club.answers(chat)[-4:]
        self.club.wait(3)
        self.club.say(words, person, chat, reply_to=self.chance.choice([*earlier, *[None] * 8]))
        if self.chance.random() < 0.05:
            self.club.edit(self.club.said, words.replace("A1", "H8"))

    def homework(self, person, _):
        """A set is posted and tried, and the coach works on its digest: by chance alone that would be rare."""
        club = self.club
        club.wait(3)
        for post in club.say(f"/puzzle {self.chance.choice(COMMANDS['puzzle'][:4])}", club.coach, club.group):
            for pupil in (person, club.ukrainian):
                self.open("p", pupil, post)
                self.words(pupil, club.private(pupil))
            digest = self.open("d", club.coach, post)
            for _ in range(self.chance.randrange(10)):
                self.press(club.coach, digest)

    def open(self, verb, person, message):
        links = [key["url"] for row in rows(message) for key in row if re.search(f"=(..-)?{verb}_", key.get("url", ""))]
        return self.follow(links[0], person) if links else []

    def follow(self, link, person):
        self.club.wait(3)
        return self.club.say(f"/start {link.partition('?start=')[2]}", person)

    def tap(self, person, chat, latest=30):
        self.press(person, [message for message in self.club.answers(chat) if rows(message)][-latest:])

    def press(self, person, messages):
        """Presses a button on one of the messages: mostly one whose like has been pressed least."""
        keys = [(message, key) for message in messages for row in rows(message) for key in row]
        if not keys:
            return
        (message, key), *_ = self.chance.choices(keys, [(1 + self.pressed[like(key)]) ** -4 for _, key in keys])
        self.pressed[like(key)] += 1
        if "callback_data" in key:
            self.club.wait(2)
            self.club.press_data(message, key["callback_data"], person)
        elif "?start=" in key.get("url", ""):
            self.follow(key["url"], person)

    def idle(self, *_):
        self.club.skip(hours=self.chance.choice([0, 1, 20, 24 * 15]))


@pytest.mark.parametrize("seed", range(int(os.environ.get("WALKS", "1"))))
def test_whatever_was_done_the_scores_each_digest_and_the_report_still_come(club, seed):
    walk = Walk(club, seed)
    while walk.pressed.total() < TAPS or walk.typed != set(COMMANDS):
        walk.visit()
    club.skip(hours=1)
    for chat in (club.group, club.private(club.coach)):
        club.say("/settings en", club.coach, chat)
    assert club.say("/top", chat=club.group)
    digests = [pages for post in club.answers(club.group) if (pages := walk.open("d", club.coach, post))]
    assert digests
    assert all(text(pages[0]).startswith("👥 Club") for pages in digests)
    report = walk.open("r", club.coach, club.ask("/report", club.coach, club.group))
    assert "document" in report[-1] or text(report[0]) in map(sentence, ("report.no-pupils", "report.no-puzzles"))
