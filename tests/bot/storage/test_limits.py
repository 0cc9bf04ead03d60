"""One person or group can store only so much, and making room costs nobody else anything."""

from contextlib import closing
from pathlib import Path
from random import Random

import pytest

from bot.domain.course import LESSONS
from bot.domain.kinds.target import TargetTask
from bot.domain.people import Chat, Person
from bot.domain.tasks import Progress
from bot.storage import BETWEEN_ERASURES, Store, limits
from bot.storage.conversations import Effect, GameId, Prompt
from bot.storage.database import YEAR, automatic_copy
from solver import Board
from tests.support.club import sentence, text

BOARD, GROUP, MOST = Board(8, 8), Chat(-1), 4
TASK = TargetTask(BOARD, 0, (10,))
PEOPLE = [Person(number, f"Unmistakable {number}") for number in (1, 2, 3)]


@pytest.fixture
def small(monkeypatch):
    for name in filter(str.isupper, vars(limits)):
        monkeypatch.setattr(limits, name, MOST)


def play(store, puzzles, person, chance):
    """Returns how many were solved."""
    outcomes = [chance.random() < 0.6 for _ in puzzles]
    for puzzle, is_solved in zip(puzzles, outcomes, strict=True):
        store.results.begin(puzzle, person)
        store.conversations.activate(person.id, GameId("puzzle", puzzle.id))
        store.results.save(puzzle.id, person.id, Progress(TASK, (0,), is_solved=is_solved, faults=("wall",) * 9), 1)
    return sum(outcomes)


@pytest.mark.usefixtures("small")
@pytest.mark.parametrize("seed", range(3))
def test_everyone_stays_within_the_limits_and_loses_only_their_own_oldest(seed):
    chance, step = Random(seed), 0
    with closing(Store(Path("club.db"), lambda: 10 * YEAR + step // 3)) as store, store.transaction():
        run, homework = store.database.run, store.sets.add(GROUP, "en", [TASK] * 3).puzzles
        solved = {person: play(store, homework, person, chance) for person in PEOPLE}
        for person in PEOPLE:
            store.lessons.save(person.id, LESSONS[2].id, Progress(LESSONS[2].task, (0,), is_solved=True))
        store.inbox.add("waiting", '{"sender": {"id": 1}}', None, None)

        def lasting():
            homework_boards = run("SELECT * FROM boards WHERE kind = 'puzzle' AND id <= 3")
            return run("SELECT * FROM results WHERE chat < 0"), run("SELECT * FROM lessons"), homework_boards

        before, asked = lasting(), {person: [] for person in PEOPLE}
        for step in range(120):
            (person,) = chance.choices(PEOPLE, (20, 4, 1))
            practice = store.sets.add(Chat(person.id), "en", [TASK] * chance.randint(1, 3)).puzzles
            solved[person] += play(store, practice, person, chance)
            store.conversations.activate(person.id, GameId("game", store.tours.add(person.id, BOARD, 0)))
            store.conversations.set_effect(person.id, step, person.id, Effect())
            store.conversations.set_prompt(-step, person.id, Prompt("squares", "1|pick|path|0|"))
            asked[person].insert(0, store.questions.put(f"question {chance.randrange(15)}", person.id))
            store.inbox.add(str(step), f'{{"sender": {{"id": {person.id}}}}}', None, None)
            run("UPDATE inbox SET event = NULL WHERE id = ?", str(step))

            assert store.sets.with_id(practice[0].id).puzzles == practice
            assert store.conversations.effect(person.id, step)
            assert store.conversations.prompt(-step, person.id)
            latest = {key for keys in asked.values() for key in list(dict.fromkeys(keys))[:MOST]}
            assert {key for (key,) in run("SELECT key FROM questions")} == latest
            for each in PEOPLE:
                assert store.results.count_solved(each.id) == solved[each]
                for rows in (
                    "tours WHERE person =",
                    "effects WHERE person =",
                    "inbox WHERE event IS NULL AND bucket = '#' ||",
                ):
                    assert len(run(f"SELECT 1 FROM {rows} ?", each.id)) == min(len(asked[each]), MOST), rows
                for rows in ("prompts WHERE person", "puzzles_in_sets WHERE chat", "results WHERE chat"):
                    assert len(run(f"SELECT 1 FROM {rows} = ?", each.id)) <= MOST, rows
                assert len(store.conversations.games(each.id)) <= len(homework) + 2 * MOST
        assert lasting() == before
        assert [row.id for row in store.inbox.unanswered()] == ["waiting"]
        assert len(store.results.of(homework[0], 1).faults) == MOST


@pytest.mark.usefixtures("small")
def test_being_forgotten_gives_no_more_room_and_breaks_nobody_elses_button():
    with closing(Store(Path("club.db"))) as store, store.transaction():
        shared = store.questions.put("question 0", 2)
        for number in range(30):
            last = store.questions.put(f"question {number}", 1)
            store.forget(1)
        assert (store.questions.get(shared), store.questions.get(last)) == ("question 0", "question 29")
        assert store.database.row("SELECT count(*) FROM questions") == (1 + MOST,)


@pytest.mark.usefixtures("small")
def test_real_messages_are_counted_by_their_sender(club):
    for _ in range(MOST + 3):
        club.ask("/privacy")
    assert club.store.database.row("SELECT count(*) FROM inbox WHERE message NOT NULL") == (MOST,)


def test_a_group_at_a_limit_is_told_so_and_loses_nothing(club, monkeypatch):
    monkeypatch.setattr(limits, "OPEN_SETS", 1)
    monkeypatch.setattr(limits, "GROUP_PUZZLES", 3)

    def ask(command):
        return text(club.ask(command, club.coach, club.group))

    club.follow(club.ask("/puzzle A1 C5", club.coach, club.group), "Solve")
    assert ask("/puzzle") == sentence("set.too-many-open", most=1)
    ask("/reveal")
    assert ask("/puzzle 3 easy") == sentence("set.group-is-full", most=3)
    ask("/puzzle 2 easy")
    assert len(club.store.puzzles.latest_in(club.group.id, 9)) == 3
    ask("/schedule daily 17:00 Kyiv")
    club.skip(days=1)
    assert text(club.last(club.group)) == sentence("set.group-is-full", most=3)
    assert club.store.schedules.get(club.group.id) is None


def test_repeated_forgetting_shares_its_clean_ups_and_each_leaves_no_trace():
    path, now, rewrites = Path("club.db"), 10 * YEAR, []
    with closing(Store(path, lambda: now)) as store:
        (puzzle,) = store.sets.add(GROUP, "en", [TASK]).puzzles
        for person in PEOPLE:
            store.results.begin(puzzle, person)
        store.tidy()
        for minute in range(BETWEEN_ERASURES // 60 + 1):
            now += 60
            store.forget(PEOPLE[min(minute, 2)].id)
            store.tidy()
            rewrites.append(automatic_copy(path).stat().st_mtime)
    assert len(set(rewrites)) == 2
    assert b"Unmistakable" not in path.read_bytes() + automatic_copy(path).read_bytes()
