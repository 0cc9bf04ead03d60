"""Starts a race, by /race or by Another, unless one is running."""

from math import ceil

from bot.core.buttons import keyboard
from bot.core.events import Pressed
from bot.core.handlers import Menu, Tap
from bot.core.replies import React, Replies, Send
from bot.core.request import Request
from bot.dialogue import asking, spoilers
from bot.dialogue.commands import Run, WordsCommand
from bot.dialogue.group_games import guard_game
from bot.dialogue.spoilers import GuardedTasks
from bot.dialogue.square_keys import KEYBOARD_SIDE, fits_keyboard
from bot.domain.kinds.target import TargetTask
from bot.domain.people import Chat
from bot.domain.proofs import prove
from bot.domain.puzzles import MOST_IN_A_SET, NoPuzzlesLeftError, Selection
from bot.domain.questions import Level, Question
from bot.domain.races import make_race_task
from bot.domain.tasks import Task
from bot.features.games.race import posts
from bot.reading import guess_form, read_level
from bot.reading.guessing import is_size_alone
from bot.reading.lists import read_puzzle
from bot.reading.selections import read_selection, topic_in
from bot.storage import Store
from bot.storage.conversations import Effect
from bot.storage.races import Race
from bot.wording.routes import size, spelled
from solver import NoRoute, shortest_path


@WordsCommand(
    "race", page="main", menu=Menu.MEMBERS, example="easy", may_take_squares=True, ignores_edits=True, is_game=True
)
def start(request: Request, text: str) -> Replies:
    """Answers /race. In private, where there is nobody to race, it offers a puzzle of that level."""
    if not request.chat.is_group:
        puzzle = request.button("button.puzzle", Run("puzzle", read_level(text) or ""))
        return request.say(request.words("race.groups-only"), keyboard([puzzle]))
    guard_game(request, as_player=False)
    if race := _running(request):
        return _point_at(request, race)
    if not (guess_form(text) or is_size_alone(text)):
        return _begin(request, _fresh_task(request, _level(request, text)))
    question = _own_question(request, text)
    start, goal = question.squares
    try:
        shortest_path(question.board, start, goal)
    except NoRoute as error:
        return asking.say_no(request, prove(question, error, tour=False))
    return _begin(request, TargetTask(question.board, start, (goal,)))


@Tap(posts.AnotherRace)
def press_another(request: Request, payload: posts.AnotherRace) -> Replies:
    if not request.chat.is_group:
        raise request.refusal("problem.groups-only")
    guard_game(request)
    if _running(request):
        raise request.refusal("race.next-has-begun")
    return _begin(request, _fresh_task(request, payload.level))


@GuardedTasks("race.no-spoilers")
def running_tasks(store: Store, chat: Chat) -> list[Task]:
    """The tasks that are being raced in any topic of the chat."""
    return [race.task for race in store.races.running_in(chat.id) if race.runs_at(store.now())]


def _running(request: Request) -> Race | None:
    race = request.store.races.latest(request.chat)
    return race if race and race.post is not None and race.runs_at(request.event.date) else None


def _point_at(request: Request, race: Race) -> Replies:
    """Answers a /race that comes during a race: the first with a reply to the post, and the rest with a reaction."""
    if race.post == 0 or not request.store.races.claim_pointer(race):
        return [React(request.chat, request.event.message_id, "👀")]
    minutes = max(ceil((race.deadline - request.store.now()) / 60), 1)
    pointer = request.content(request.words("race.running", minutes=minutes))
    return [Send(request.chat, pointer, race.post or request.quoted, is_game=True)]


def _level(request: Request, text: str) -> Level:
    """The level that the text names, or easy. Raises Mistake for an unknown word, and RefusalError for a set."""
    selection = read_selection(text, Selection(1, Level.EASY), MOST_IN_A_SET)
    if selection.level is None or selection != Selection(1, selection.level):
        raise request.refusal("race.usage")
    return selection.level


def _own_question(request: Request, text: str) -> Question:
    """The position that the text gives. Raises Mistake or RefusalError if it cannot be raced here."""
    if topic_in(text) or any(map(read_level, text.split())):
        raise request.refusal("race.usage")
    question = read_puzzle(text)
    if not fits_keyboard(question.board):
        raise request.refusal("race.too-large", size=size(question.board), side=KEYBOARD_SIDE)
    if not len(set(question.squares)) == len(question.squares) == 2 or question.lacks_start:
        raise request.refusal("race.usage")
    if other := question.other_reading:
        raise request.refusal("own.two-readings", read=spelled(question), other=spelled(other))
    spoilers.guard_route(request, question)
    return question


def _fresh_task(request: Request, level: Level) -> Task:
    """A puzzle that is unlike the last round's, and gives away no open puzzle or other race of the group."""
    store, chat = request.store, request.chat
    besides = [puzzle.task for puzzle in store.puzzles.open_in(chat.id)] + running_tasks(store, chat)
    if last := store.races.latest(chat):
        besides.append(last.task)
    try:
        # The event is the seed, so that the work is the same each time that this is run.
        return request.compute(Selection(1, level).seconds, make_race_task, level, repr(request.event), tuple(besides))
    except NoPuzzlesLeftError:
        raise request.refusal("race.none-left") from None


def _begin(request: Request, task: Task) -> Replies:
    """Posts the race. If the last one's time has only just run out, that one is ended first."""
    store, chat = request.store, request.chat
    last = store.races.latest(chat)
    ending = posts.end_unwon(request, last) if last and last.ended is None else []
    race = store.races.add(chat, request.words.language, task)
    if isinstance(request.event, Pressed):
        return ending + posts.post(request, race, None)
    request.set_effect(Effect())  # An edit starts none.
    return ending + posts.post(request, race, request.quoted)
