"""A puzzle as an exercise: working through a set, and practice that follows the pupil."""

from dataclasses import replace

from bot.core.buttons import Button, Keyboard, keyboard
from bot.core.events import earliest_date
from bot.core.handlers import OldButtons, Tap
from bot.core.needs import EarlierClosings, Membership
from bot.core.payloads import Link, StaleButtonError
from bot.core.replies import Replies
from bot.core.request import Request
from bot.dialogue import engine, exercises, spoilers
from bot.dialogue.engine import OnGame
from bot.dialogue.exercises import Exercise, ExerciseSource
from bot.dialogue.start_buttons import in_club_language, link_button, start_keyboard
from bot.domain import hints
from bot.domain.puzzles import Selection
from bot.domain.questions import Level
from bot.domain.scores import CLEAN_RUN, next_level
from bot.domain.tasks import Progress
from bot.features.sets import posts
from bot.features.sets.posts import linked
from bot.reading.intents import Intent
from bot.storage.conversations import GameId
from bot.storage.puzzles import Puzzle, PuzzleSet
from bot.wording import lines
from bot.wording.routes import recent_moves
from bot.wording.tasks import explained, reminder, statement


class PracticeLink(Link, verb="puzzle"):
    name: str
    """The `Selection.name` of the puzzle to make."""

    @classmethod
    def to(cls, level: Level, topic: str) -> "PracticeLink":
        return cls(Selection(1, level, topic).name)


class Skip(OnGame, verb="skip"):
    pass


class ShowAnswer(OnGame, verb="answer"):
    pass


class Puzzles(ExerciseSource):
    name = "puzzle"

    def load(self, request: Request, number: int) -> Progress | None:
        """The sender's progress. Only following the puzzle's link begins it, so a guessed id opens nothing."""
        puzzle = request.store.puzzles.with_id(number)
        progress = request.store.results.of(puzzle, request.sender.id) if puzzle else None
        return replace(progress, is_closed=True) if puzzle and progress and _is_late(request, puzzle.set) else progress

    def save(self, exercise: Exercise) -> Replies:
        request, puzzle = exercise.request, _puzzle(exercise)
        if puzzle.set.chat.is_group:
            request.fetch(EarlierClosings(puzzle.set.chat.id))
        request.store.results.save(exercise.id.number, request.sender.id, exercise.progress, request.event.date)
        if puzzle.set.is_contest and hints.MOVE in exercise.progress.hints:
            request.store.results.note_aid(exercise.id.number, request.sender.id)
        is_news = exercise.progress.is_solved and (puzzle.set.is_contest or not _following(request, puzzle))
        return _refresh_post(request, puzzle.set) if is_news else []

    def hint_warning(self, exercise: Exercise, kind: str) -> str:
        is_first_move_shown = kind == hints.MOVE and kind not in exercise.progress.hints
        return (
            exercise.request.words("contest.warning")
            if is_first_move_shown and _puzzle(exercise).set.is_contest
            else ""
        )

    def heading(self, exercise: Exercise, *, is_fresh: bool) -> str:
        words, puzzle = exercise.request.words, _puzzle(exercise)
        puzzles = puzzle.set.puzzles
        place = {"number": puzzles.index(puzzle) + 1, "total": len(puzzles)}
        if is_fresh:
            return statement(words, exercise.task, words("set.place", **place) if len(puzzles) > 1 else "")
        return (f"{words('set.short-place', **place)} " if len(puzzles) > 1 else "") + reminder(words, exercise.task)

    def finale(self, exercise: Exercise) -> tuple[str, Keyboard]:
        request, task, puzzle = exercise.request, exercise.task, _puzzle(exercise)
        words, results = request.words, [progress for _, progress in _results(request, puzzle.set)]
        solved = sum(progress.is_solved for progress in results)
        tally = words("set.all-solved" if solved == len(results) else "set.progress", solved=solved, total=len(results))
        won = explained(words, task, exercise.progress.route)
        text = lines(
            words("puzzle.found") if won else words("puzzle.solved", moves=words.moves(task.optimum)),
            won or recent_moves(task.board, exercise.progress.route),
            reminder(words, task),
            tally if len(results) > 1 else "",
            words("contest.not-counted") if request.store.results.is_aided(puzzle.id, request.sender.id) else "",
            words("unscored.note") if puzzle.set.copy_of else "",
        )
        return text, keyboard(sequel(request, puzzle))

    def following(self, exercise: Exercise) -> GameId | None:
        puzzle = _following(exercise.request, _puzzle(exercise))
        return exercise_id(puzzle) if puzzle else None

    def unopened(self, request: Request) -> list[Exercise]:
        return [
            Exercise(request, exercise_id(puzzle), self, Progress(puzzle.task, (puzzle.task.start,)))
            for puzzle in request.store.puzzles.waiting_for(request.sender.id)
            if not _is_late(request, puzzle.set)
        ]

    def open(self, exercise: Exercise) -> Replies:
        request, puzzle = exercise.request, _puzzle(exercise)
        if request.store.results.of(puzzle, request.sender.id):
            return []
        notice = _begin_set(request, puzzle.set)
        return (request.say(notice) if notice else []) + _refresh_post(request, puzzle.set)

    def extras(self, exercise: Exercise) -> list[Button]:
        request, puzzle = exercise.request, _puzzle(exercise)
        skip = [request.button("button.skip", Skip(*exercise.id))] if len(_results(request, puzzle.set)) > 1 else []
        return skip if puzzle.set.chat.is_group else [*skip, request.button("button.answer", ShowAnswer(*exercise.id))]


def exercise_id(puzzle: Puzzle) -> GameId:
    return GameId(Puzzles.name, puzzle.id)


def _is_late(request: Request, puzzle_set: PuzzleSet) -> bool:
    """Whether the event was sent after the deadline. When the bot got to read it does not matter."""
    sent = earliest_date(request.event)
    return puzzle_set.deadline is not None and sent >= puzzle_set.deadline


def open_set(request: Request, puzzle_set: PuzzleSet) -> Replies:
    """Opens a set at the first puzzle that the person has yet to solve. A group's closed set opens as practice."""
    if puzzle_set.is_withdrawn:
        raise request.refusal("set.withdrawn")
    if puzzle_set.chat.is_group and (not puzzle_set.is_open or _is_late(request, puzzle_set)):
        return _practise(request, puzzle_set)
    store, person = request.store, request.sender.id
    was_counted = store.results.of(puzzle_set.puzzles[0], person) and store.members.is_known(puzzle_set.chat.id, person)
    notice = _begin_set(request, puzzle_set)
    results = _results(request, puzzle_set)
    shown = next((each for each, progress in results if not progress.is_solved), results[-1][0])
    return engine.begin(request, exercise_id(shown), notice) + (
        [] if was_counted else _refresh_post(request, puzzle_set)
    )


def _refresh_post(request: Request, puzzle_set: PuzzleSet) -> Replies:
    """Shows the sender's progress on the set's post. A guest's changes nothing there."""
    is_known = request.store.members.is_known(puzzle_set.chat.id, request.sender.id)
    return posts.refresh_when_sent(puzzle_set) if is_known else []


def _practise(request: Request, closed: PuzzleSet) -> Replies:
    """Opens the person's own copy of a closed set: the one that they have not finished, or else a new one."""
    store, person = request.store, request.sender.id
    if not closed.is_open:  # It may have been posted again.
        for task in closed.tasks:
            spoilers.guard_squares(request, task.board, task.squares)
    copy = store.sets.latest_copy(person, closed.id)
    if copy is None or all(progress.is_over for _, progress in _results(request, copy)):
        copy = store.sets.copy_for(person, closed)
    _begin_set(request, copy)
    shown = next(each for each, progress in _results(request, copy) if not progress.is_over)
    return engine.begin(request, exercise_id(shown), request.words("set.as-practice"))


def _begin_set(request: Request, puzzle_set: PuzzleSet) -> str:
    """Lets the sender answer each puzzle of the set. Returns the notice that a guest or a new pupil is owed."""
    store, person, group = request.store, request.sender, puzzle_set.chat.id
    is_guest = puzzle_set.chat.is_group and not (
        store.members.is_known(group, person.id) or request.fetch(Membership(group, person.id))
    )
    for each in puzzle_set.puzzles:
        store.results.begin(each, person, is_guest=is_guest)
        store.conversations.add_unseen(person.id, exercise_id(each))
    is_new = puzzle_set.chat.is_group and store.members.tell(group, person.id)
    return lines(
        request.words("guests.notice") if is_guest else "", request.words("set.seen-by-admins") if is_new else ""
    )


@Tap(Skip, intents=(Intent.NEXT,))
def press_skip(request: Request, payload: Skip) -> Replies:
    """Goes on to the next puzzle of the set that is still to be solved, and round again after the last."""
    if payload.source != Puzzles.name or (exercise := exercises.load(request, payload.game)) is None:
        raise StaleButtonError
    puzzle = _puzzle(exercise)
    return engine.begin(request, exercise_id(_following(request, puzzle) or puzzle))


def _results(request: Request, puzzle_set: PuzzleSet) -> list[tuple[Puzzle, Progress]]:
    results = ((each, request.store.results.of(each, request.sender.id)) for each in puzzle_set.puzzles)
    return [(each, progress) for each, progress in results if progress]


def _following(request: Request, puzzle: Puzzle) -> Puzzle | None:
    waiting = [
        each for each, progress in _results(request, puzzle.set) if not progress.is_over and each.id != puzzle.id
    ]
    return min(waiting, key=lambda each: (each.id < puzzle.id, each.id), default=None)


def sequel(request: Request, puzzle: Puzzle) -> list[Button]:
    if _following(request, puzzle):
        return [request.button("button.next-in-set", Skip(*exercise_id(puzzle)), is_main=True)]
    return _more_practice(request, puzzle)


def _puzzle(exercise: Exercise) -> Puzzle:
    puzzle = exercise.request.store.puzzles.with_id(exercise.id.number)
    assert puzzle
    return puzzle


def _more_practice(request: Request, puzzle: Puzzle) -> list[Button]:
    """Buttons for another puzzle of this kind: of the level that its last few results suggest, and of this level."""
    store, level, kind = request.store, puzzle.task.level or Level.EASY, puzzle.task.topic
    latest = store.puzzles.latest_in(request.sender.id, CLEAN_RUN)
    earlier = [each for each in latest if each.id < puzzle.id and each.task.topic == kind]
    results = [progress for each in (puzzle, *earlier) if (progress := store.results.of(each, request.sender.id))]
    suggested = level if puzzle.task.is_own else next_level(results)
    same = link_button(request, "button.next-puzzle", PracticeLink.to(level, kind), is_main=suggested is level)
    if suggested is level:
        return [same]
    if suggested is None:
        return [*(button for row in start_keyboard(request) for button in row if button.is_main), same]
    name = request.words(f"level.{suggested}")
    return [link_button(request, "button.level", PracticeLink.to(suggested, kind), is_main=True, level=name), same]


@Tap(spoilers.SolveLink)
def _follow_link(request: Request, link: spoilers.SolveLink) -> Replies:
    puzzle_set = linked(request, link.key)
    language = request.words_for(puzzle_set.chat, puzzle_set.language).language
    return open_set(in_club_language(request, language), puzzle_set)


SOURCE = Puzzles()
OLD_BUTTONS = OldButtons(
    {"pm|{}|{}|{}": "move|puzzle|{}|{}|{}", "pu|{}|{}": "undo|puzzle|{}|{}|", "ph|{}|{}": "hint|puzzle|{}|{}"}
)
