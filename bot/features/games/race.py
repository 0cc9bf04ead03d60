"""/race: one puzzle for a whole group. Each taps their own route on one keyboard, and the first shortest one wins.

Until someone wins, nothing that the racers do costs the group a message.
"""

from collections import Counter
from dataclasses import dataclass, replace
from functools import cached_property
from math import ceil

from bot.core.buttons import Button, keyboard
from bot.core.events import Pressed, earliest_date
from bot.core.handlers import Menu, OldButtons, OnReply, Tap
from bot.core.payloads import Payload, pack
from bot.core.replies import MAX_TOAST, Content, React, Replies, Send, Toast
from bot.core.request import Request
from bot.dialogue import asking, group_games, spoilers
from bot.dialogue.commands import Run, WordsCommand
from bot.dialogue.engine import Game, GameKind, Move, MoveResult
from bot.dialogue.group_games import GamePosts, guard_game
from bot.dialogue.scenes import unsolved_picture
from bot.dialogue.spoilers import GuardedTasks
from bot.dialogue.square_keys import KEYBOARD_SIDE, fits_keyboard, square_keys
from bot.domain.codes import decode, encode
from bot.domain.kinds.target import TargetTask
from bot.domain.marking import Fault
from bot.domain.people import Chat
from bot.domain.proofs import prove
from bot.domain.puzzles import MOST_IN_A_SET, NoPuzzlesLeftError, Selection, gives_any_away
from bot.domain.questions import Level, Question
from bot.domain.races import DURATION, LONGEST_BREAK, after_typing, make_race_task
from bot.domain.scores import ranked
from bot.domain.tasks import Attempt, Outcome, Task
from bot.reading import guess_form, read_level
from bot.reading.guessing import is_size_alone
from bot.reading.intents import Intent, read_intent
from bot.reading.lists import read_puzzle
from bot.reading.selections import read_selection, topic_in
from bot.storage import Store
from bot.storage.conversations import Effect, GameId
from bot.storage.posts import ON_ITS_WAY, Post
from bot.wording import Words, lines, paragraphs, plain
from bot.wording.routes import chain, position, size, spelled
from bot.wording.tasks import standings, statement
from solver import Board, NoRoute, Route, shortest_path

NAME = "race"
PLACES_IN_A_TALLY = 5
SQUARES_IN_A_TOAST = 7


def task_in(race: Post) -> Task:
    question, level = decode(race.state["position"])[0], race.state["level"]
    return TargetTask(question.board, question.squares[0], question.squares[1:], level and Level(level))


@dataclass(frozen=True)
class RaceGame(Game):
    """The sender's own part in a race."""

    post: Post
    own: Route

    @cached_property
    def task(self) -> Task:
        return task_in(self.post)

    @property
    def board(self) -> Board:
        return self.task.board

    @property
    def route(self) -> Route:
        return self.own or (self.task.start,)

    @property
    def moves(self) -> range:
        return range(self.board.area)

    @property
    def is_over(self) -> bool:
        return not _runs_at(self.post, earliest_date(self.request.event))

    def play(self, before: Route, squares: Route, *, is_counted: bool = False) -> MoveResult:
        """A wrong typed route changes nothing, since its racer cannot be told how much of it was kept."""
        request, made = self.request, after_typing(self.task, before, squares)
        guard_game(request)
        is_kept = isinstance(request.event, Pressed) or made.outcome in (Outcome.SOLVED, Outcome.UNDER_WAY)
        game = replace(self, own=made.route) if is_kept else self
        if made.outcome is Outcome.SOLVED:
            won = replace(self.post, people=(request.sender,), state=self.post.state | {"route": made.route})
            game = replace(game, post=group_games.as_seen(request, won))
        return MoveResult(game, made.outcome, _verdict(request.words, self.task, made))

    def save(self) -> Replies:
        request = self.request
        if not self.post.people:
            request.store.posts.set_route(self.post, request.sender.id, self.route)
            return []
        request.store.posts.erase_routes(self.post)
        return group_games.redraw(request, group_games.save(request, self.post, is_over=True))

    def show(self, note: str = "") -> Replies:
        return group_games.send(self.request, self.post, self.request.quoted, note)

    def show_turn(self, turn: MoveResult) -> Replies:
        return [Toast(plain(turn.note))] if isinstance(self.request.event, Pressed) else []

    def decline(self) -> Replies:
        winner = self.post.people[0].name if self.post.people else ""
        text = plain(self.request.words("race.was-won" if winner else "race.is-over", name=winner))
        return [Toast(text if len(text) <= MAX_TOAST else text[: MAX_TOAST - 1] + "…")]

    def ask_for_moves(self, mistake: str) -> Replies:
        return []


class Races(GameKind):
    name = NAME

    def game(self, request: Request, number: int) -> Game | None:
        if (race := group_games.find(request, NAME, number)) is None:
            return None
        return RaceGame(request, GameId(NAME, number), race, request.store.posts.route(race, request.sender.id))


class RacePosts(GamePosts):
    name = NAME
    follows_group = False

    def seconds(self, chat: Chat) -> int:
        return DURATION

    def view(self, store: Store, words: Words, post: Post) -> Content:
        return _keys(words, post) if post.due else _result(store, words, post)

    def cut_short(self, store: Store, post: Post, *, is_late: bool) -> Post:
        store.posts.erase_routes(post)
        return post


RACES, POSTS = Races(), RacePosts()
OLD_BUTTONS = OldButtons({"race|{}|{}": "move|race|{}||{}"})


@WordsCommand(
    "race", page="main", menu=Menu.MEMBERS, example="easy", may_take_squares=True, ignores_edits=True, is_game=True
)
def start(request: Request, text: str) -> Replies:
    """Answers /race. In private, where there is nobody to race, it offers a puzzle of that level."""
    if not request.chat.is_group:
        puzzle = request.button("button.puzzle", Run("puzzle", read_level(text) or ""))
        return request.say(request.words("race.groups-only"), keyboard([puzzle]))
    if read_intent(text) is Intent.LEAVE:
        return group_games.stop(request, NAME)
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


class AnotherRace(Payload, verb="race-again"):
    level: Level


@Tap(AnotherRace, for_groups=True)
def _press_another(request: Request, payload: AnotherRace) -> Replies:
    guard_game(request)
    if _running(request):
        raise request.refusal("race.next-has-begun")
    return _begin(request, _fresh_task(request, payload.level))


@OnReply(AnotherRace)
def pass_over_late_route(_: Request, __: AnotherRace, ___: str) -> Replies:
    """Keeps silent at a reply to a race that has ended. Those who were still typing would each cost a message."""
    return []


@GuardedTasks("race.no-spoilers")
def running_tasks(store: Store, chat: Chat) -> list[Task]:
    """The tasks that are being raced in any topic of the chat."""
    running = store.posts.running_in(chat.id)
    return [task_in(post) for post in running if post.kind == NAME and _runs_at(post, store.now())]


def _runs_at(race: Post, date: int) -> bool:
    return race.due is not None and date <= race.due


def _running(request: Request) -> Post | None:
    race = group_games.running(request, NAME)
    return race if race and race.message is not None and _runs_at(race, request.event.date) else None


def _point_at(request: Request, race: Post) -> Replies:
    """Answers a /race that comes during a race: the first with a reply to the post, and the rest with a reaction."""
    if race.message == ON_ITS_WAY or race.state["has_pointer"]:
        return [React(request.chat, request.event.message_id, "👀")]
    request.store.posts.save(replace(race, state=race.state | {"has_pointer": True}))
    minutes = max(ceil(((race.due or 0) - request.store.now()) / 60), 1)
    pointer = request.content(request.words("race.running", minutes=minutes), group_games.end_button(request, race))
    return [Send(request.chat, pointer, race.message, is_game=True)]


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
    if last := store.posts.latest(NAME, chat):
        besides.append(task_in(last))
    try:
        # The event is the seed, so that the work is the same each time that this is run.
        return request.compute(Selection(1, level).seconds, make_race_task, level, repr(request.event), tuple(besides))
    except NoPuzzlesLeftError:
        raise request.refusal("race.none-left") from None


def _begin(request: Request, task: Task) -> Replies:
    """Posts the race. If the last one's time has only just run out, that one is ended first."""
    store, overdue = request.store, group_games.running(request, NAME)
    ending = group_games.end(request, overdue, is_late=True) if overdue else []
    last = store.posts.latest(NAME, request.chat)
    first = (last.state["first"] or last.id) if last and store.now() - last.changed <= LONGEST_BREAK else None
    code = encode(Question(task.board, task.squares))
    state = {"position": code, "level": task.level, "first": first, "has_pointer": False}
    race = group_games.save(request, Post(NAME, request.chat, request.words.language, state))
    if isinstance(request.event, Pressed):
        return ending + group_games.send(request, race)
    request.set_effect(Effect())  # An edit starts none.
    return ending + group_games.send(request, race, request.quoted)


def _keys(words: Words, race: Post) -> Content:
    """The puzzle and its keyboard. No key says anything of a racer, so the keyboard never has to change.

    A small phone cannot show the picture and the keys together, so the keys mark all that the picture does.
    """
    task = task_in(race)
    title = words("race.title-level", level=words(f"level.{task.level}")) if task.level else words("race.title")
    barred = () if task.hides_attacks else task.board.forbidden
    rows = square_keys(task.board, lambda key: pack(Move(NAME, race.id, None, key)), task.start, task.goals[0], barred)
    return Content(lines(statement(words, task, title), words("race.how")), keyboard(*rows), unsolved_picture(task))


def _result(store: Store, words: Words, race: Post) -> Content:
    """The winner and the route. The route is left out if a puzzle that was set meanwhile is like it."""
    task = task_in(race)
    heading = words("race.won", name=race.people[0].name) if race.people else words("race.unwon")
    if gives_any_away(task, (puzzle.task for puzzle in store.puzzles.open_in(race.chat.id))):
        answer, scene = words("race.withheld"), unsolved_picture(task)
    else:
        route = tuple(race.state.get("route", task.solution))
        answer = lines(words("race.answer", moves=words.moves(task.optimum)), chain(task.board, route))
        scene = task.picture(route)
    text = paragraphs(lines(heading, answer, position(words, task.board, task.start)), _tally(store, words, race))
    another = Button(plain(words("race.another")), pack(AnotherRace(task.level or Level.EASY)))
    return Content(text, keyboard([another]), scene)


def _tally(store: Store, words: Words, race: Post) -> str:
    """Each winner's wins, under their latest name, from the second round on."""
    winners = [winner for each in store.posts.rounds(race) for winner in each.people] if race.state["first"] else []
    names, wins = {winner.id: winner.name for winner in winners}, Counter(winner.id for winner in winners)
    places = ranked([(names[person], count) for person, count in wins.items()])
    return standings(words, "race.tally", places, PLACES_IN_A_TALLY) if places else ""


def _verdict(words: Words, task: Task, made: Attempt) -> str:
    """A toast: the knight's square, then the verdict or the last moves. It never says how short a route can be."""
    name, wrong = task.board.name, made.wrong_move
    if wrong:
        is_attack = wrong.fault is Fault.ATTACKED and wrong.attacker is not None
        key = "attacked" if is_attack else "not-a-jump" if wrong.fault is Fault.NOT_A_JUMP else "barred"
        news = words(f"race.{key}", square=name(wrong.square), attacker=name(wrong.attacker or 0))
    elif made.outcome is not Outcome.UNDER_WAY:
        news = words("race.you-won" if made.outcome is Outcome.SOLVED else "race.too-long")
    elif len(made.route) == 1:
        news = words("race.on-start")
    else:
        skipped = "… " if len(made.route) > SQUARES_IN_A_TOAST else ""
        news = skipped + " → ".join(map(name, made.route[-SQUARES_IN_A_TOAST:]))
    return f"♞ {name(made.route[-1])} · {news}"
