import itertools
import random
from contextlib import closing

from bot.domain.people import Person
from bot.storage import Store
from bot.storage.database import automatic_copy
from tests.support.club import labels, sentence, text


def test_forget_erases_the_person_from_the_file_itself(club):
    club.pupil.name = "Unmistakable"
    club.follow(club.ask("/puzzle A1 D4", club.coach, club.group), "Solve")
    for message in ("B3 D4", "/puzzle", "/play", "B3"):
        club.ask(message)
    club.press(club.ask("/settings"), "Dark")
    assert b"Unmistakable" in club.database.read_bytes()

    question = club.ask("/forget", chat=club.group)
    assert "someone else" in club.press(question, "Yes", club.coach)
    club.press(question, "Yes")
    assert b"Unmistakable" not in club.database.read_bytes()
    tables = [name for (name,) in club.store.database.run("SELECT name FROM sqlite_master WHERE type = 'table'")]
    assert not [
        row for table in tables for row in club.store.database.run(f"SELECT * FROM {table}") if club.pupil.id in row
    ]
    assert "Solved by: 0" in text(club.answers(club.group)[0])
    assert "Nobody" in text(club.ask("/top", chat=club.group))


def test_what_privacy_promises_to_erase_is_erased(club):
    kept, unused = club.ask("/tour A1 10x10"), club.ask("/tour B1 10x10")
    club.ask("/puzzle")
    club.ask("/play")
    club.epoch += 300 * 86400
    club.press(kept, "▶")
    club.epoch += 100 * 86400
    club.store.tidy()
    for table in ("inbox", "effects", "tours", "puzzles", "results", "people", "boards", "prompts"):
        assert not club.store.database.run(f"SELECT * FROM {table}"), table
    assert club.press(kept, "▶") == ""
    assert sentence("problem.stale-button") in club.press(unused, "▶")


def traces(database, person):
    data = b"".join(file.read_bytes() for file in database.parent.glob(f"{database.name}*"))
    return [trace for trace in (person.name.encode(), b"%d" % person.id, person.id.to_bytes(6)) if trace in data]


def test_nothing_is_left_of_the_forgotten_among_1500_people_even_across_a_restart(club):
    for _ in range(3):
        club.ask("/puzzle", club.coach, club.group)
    puzzles, chance = club.store.puzzles.open_in(club.group.id), random.Random(1)
    people = [Person(chance.randrange(2**32, 2**33), f"Pupil <{number}>", "en") for number in range(1500)]
    club.stop()
    with closing(Store(club.database, club.now)) as store:
        with store.transaction():
            for person in people:
                store.chats.choose(person.id, "theme", "dark")
                for puzzle in puzzles:
                    store.results.begin(puzzle, person)
        club.epoch += 86400
        store.tidy()
        assert people[0].name.encode() in automatic_copy(club.database).read_bytes()
        with store.transaction():
            for person in people[::3]:
                store.forget(person.id)
    with closing(Store(club.database, club.now)) as store:
        store.tidy()
    assert [trace for person in people[::3] for trace in traces(club.database, person)] == []
    assert len(traces(club.database, people[1])) == 2


def test_forget_leaves_no_trace_of_a_whole_conversation_in_either_file(club):
    club.telegram._ids = itertools.count(7_654_321_987)  # Long enough not to occur by chance.
    user = club.telegram.add_user("Unmistakable")
    club.follow(club.ask("/puzzle A1 D4", club.coach, club.group), "Solve", user)
    for message in ("B3 D4", "/puzzle", "/play", "B3", "/path"):
        club.ask(message, user)
    club.epoch += 86400
    club.store.tidy()
    assert b"Unmistakable" in automatic_copy(club.database).read_bytes()
    club.press(club.ask("/forget", user), "Yes", user)
    club.store.tidy()
    assert traces(club.database, user) == []


def test_the_count_on_a_closed_post_drops_too(club):
    post = club.ask("/puzzle A1 D4", club.coach, club.group)
    club.follow(post, "Solve")
    club.ask("B3 D4")
    club.ask("/reveal", club.coach, club.group)
    assert "Solved by: 1" in text(post)
    club.press(club.ask("/forget"), "Yes")
    assert "Solved by: 0" in text(post)


def test_cancel_erases_nothing(club):
    club.ask("/play")
    question = club.ask("/forget", chat=club.group)
    assert "someone else" in club.press(question, "Cancel", club.coach)
    club.press(question, "Cancel")
    assert sentence("privacy.kept") in text(question)
    assert not labels(question)
    assert "2 of 64" in text(club.ask("B3"))


def test_privacy_says_what_forget_does_not_reach(club):
    policy = text(club.ask("/privacy"))
    assert "already posted stay" in policy
    assert "backup copy" in policy


def test_forget_me_asks_as_forget_does(club):
    assert sentence("privacy.confirm") in text(club.ask("/forget me"))
