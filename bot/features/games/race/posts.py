"""A race as its group sees it: one post, which is edited once, when the race ends."""

from dataclasses import dataclass, replace

from bot.core.buttons import Button, keyboard
from bot.core.events import Delivered, Event
from bot.core.handlers import Listener, Timer
from bot.core.payloads import Payload, pack
from bot.core.replies import Content, Edit, Replies, Send
from bot.core.request import Context
from bot.dialogue.group_games import GamesTurnedOff
from bot.dialogue.scenes import unsolved_picture
from bot.dialogue.square_keys import square_keys
from bot.domain.people import Person
from bot.domain.puzzles import gives_any_away
from bot.domain.questions import Level
from bot.domain.scores import ranked
from bot.storage import Store
from bot.storage.races import Race
from bot.wording import Words, lines, paragraphs, plain
from bot.wording.routes import chain, position
from bot.wording.tasks import standings, statement
from solver import Route, Square

POST_KIND = "race"
PLACES_IN_A_TALLY = 5


@dataclass(frozen=True)
class RaceSquare(Payload, verb="race"):
    race: int
    square: Square


@dataclass(frozen=True)
class AnotherRace(Payload, verb="race-again"):
    level: Level


@dataclass(frozen=True)
class RaceTimeUp(Event, tag="RaceTimeUp"):
    race: int


def post(context: Context, race: Race, reply_to: int | None) -> Replies:
    """The puzzle and its keyboard. No key says anything of a racer, so the keyboard never has to change.

    A small phone cannot show the picture and the keys together, so the keys mark all that the picture does.
    """
    words, task = _words(context, race), race.task
    title = words("race.title-level", level=words(f"level.{task.level}")) if task.level else words("race.title")
    barred = () if task.hides_attacks else task.board.forbidden
    rows = square_keys(task.board, lambda square: pack(RaceSquare(race.id, square)), task.start, task.goals[0], barred)
    text = lines(statement(words, task, title), words("race.how"))
    content = Content(text, keyboard(*rows), unsolved_picture(task))
    return [Send(race.chat, _styled(context, race, content), reply_to, race.id, is_game=True, post_kind=POST_KIND)]


@Listener(Delivered)
def note_post(context: Context, event: Delivered) -> Replies:
    """Starts a race's time once it is posted. One that could not be is removed, to make way for the next."""
    races = context.store.races
    race = races.with_id(event.post_of) if event.post_kind == POST_KIND else None
    if race is None:
        return []
    if race.post != 0:  # It may have been won on a first copy, whose call timed out.
        over = Content(_words(context, race)("race.is-over"))
        is_spare = race.ended and event.message_id != race.post
        return [Edit(event.chat, event.message_id, over, is_game=True)] if is_spare and event.message_id else []
    if event.trouble:
        races.remove(race)
        return []
    races.set_post(race, event.chat, event.message_id, event.date)
    # The games may have been turned off while the post was on its way.
    return end_unwon(context, replace(race, chat=event.chat, post=event.message_id)) if race.ended else []


@Timer()
def overdue(store: Store) -> list[RaceTimeUp]:
    return [RaceTimeUp(race.chat, race.id) for race in store.races.overdue()]


@Listener(RaceTimeUp)
def end_on_time(context: Context, event: RaceTimeUp) -> Replies:
    race = context.store.races.with_id(event.race)
    return end_unwon(context, race) if race and race.ended is None else []


@Listener(GamesTurnedOff)
def call_off(context: Context, event: GamesTurnedOff) -> Replies:
    return [edit for race in context.store.races.running_in(event.chat.id) for edit in end_unwon(context, race)]


def end_unwon(context: Context, race: Race) -> Replies:
    """Ends the race with no winner, and shows its answer."""
    context.store.races.end(race)
    return _result(context, race, _words(context, race)("race.unwon"), race.task.solution)


def end_won(context: Context, race: Race, winner: Person, route: Route) -> Replies:
    context.store.races.end(race, winner)
    return _result(context, race, _words(context, race)("race.won", name=winner.name), route)


def _result(context: Context, race: Race, heading: str, route: Route) -> Replies:
    """Turns the post into the result. The route is left out if a puzzle that was set meanwhile is like it."""
    store, words, task = context.store, _words(context, race), race.task
    if gives_any_away(task, (puzzle.task for puzzle in store.puzzles.open_in(race.chat.id))):
        answer, scene = words("race.withheld"), unsolved_picture(task)
    else:
        answer = lines(words("race.answer", moves=words.moves(task.optimum)), chain(task.board, route))
        scene = task.picture(route)
    places = ranked(store.races.tally(race)) if race.first != race.id else []
    tally = standings(words, "race.tally", places, PLACES_IN_A_TALLY) if places else ""
    text = paragraphs(lines(heading, answer, position(words, task.board, task.start)), tally)
    another = Button(plain(words("race.another")), pack(AnotherRace(task.level or Level.EASY)))
    content = _styled(context, race, Content(text, keyboard([another]), scene))
    return [Edit(race.chat, race.post, content, is_game=True)] if race.post else []


def _words(context: Context, race: Race) -> Words:
    return context.words_for(race.chat, race.language)


def _styled(context: Context, race: Race, content: Content) -> Content:
    theme = context.store.chats.choices(race.chat.id).theme
    return replace(content, theme=theme, language=_words(context, race).language)
