"""/play: a person walks a tour, with the solver to hand for hints."""

from contextlib import suppress

from bot.core.buttons import Button, Keyboard, keyboard
from bot.core.handlers import Menu, OldButtons, Tap
from bot.core.payloads import Link
from bot.core.replies import Replies
from bot.core.request import Request
from bot.dialogue import asking, engine
from bot.dialogue.commands import QuestionCommand, Run
from bot.dialogue.exercises import Exercise, ExerciseSource
from bot.dialogue.group_games import race_invitation
from bot.dialogue.start_buttons import StartButtons, link_button
from bot.domain.codes import decode, encode
from bot.domain.questions import Form, Question
from bot.domain.tasks import Progress
from bot.storage.conversations import GameId
from bot.wording import lines
from bot.wording.routes import position
from bot.wording.tasks import reminder
from solver import Board, Undecided, find_tour


class TourLink(Link, verb="g"):
    key: str = ""
    """Of a stored question. With none, the tour is on 5×5."""


@QuestionCommand("play", Form.SQUARE, fewest_squares=0, page="main", menu=Menu.PRIVATE, example="5x5", has_button=True)
def play(request: Request, question: Question) -> Replies:
    store, board = request.store, question.board
    if request.chat.is_group:
        key = store.questions.put(encode(question), request.sender.id)
        link = link_button(request, "button.play", TourLink(key))
        return request.say(lines(request.words("play.in-private"), race_invitation(request)), keyboard([link]))
    start = question.squares[0] if question.squares else min(set(range(board.area)) - board.forbidden, default=None)
    if start is None:
        raise request.refusal("play.no-room")
    with suppress(Undecided):  # NoRoute passes, so that nobody is set a game that cannot be won.
        request.compute(0.1 if board.forbidden else 0, find_tour, board, start)
    return engine.begin(request, GameId(Tours.name, store.tours.add(request.sender.id, board, start)))


@Tap(TourLink)
def _follow_link(request: Request, link: TourLink) -> Replies:
    code = request.store.questions.get(link.key) if link.key else encode(Question(Board(5, 5), ()))
    if code is None:
        raise request.refusal("problem.stale-link")
    question, _ = decode(code)
    return asking.ask(request, asking.command_for(request, "play", question), question)


class Tours(ExerciseSource):
    name = "game"  # As buttons and the database have it.

    def load(self, request: Request, number: int) -> Progress | None:
        return request.store.tours.get(request.sender.id, number)

    def save(self, exercise: Exercise) -> Replies:
        exercise.request.store.tours.save(exercise.id.number, exercise.progress)
        return []

    def heading(self, exercise: Exercise, *, is_fresh: bool) -> str:
        words = exercise.request.words
        title = words("play.title", visited=len(exercise.progress.route), total=exercise.task.optimum + 1)
        start = exercise.task.board.name(exercise.task.start)
        return (
            lines(title, words("play.rule", start=start), position(words, exercise.task.board, exercise.task.start))
            if is_fresh
            else title
        )

    def finale(self, exercise: Exercise) -> tuple[str, Keyboard]:
        request, board = exercise.request, exercise.task.board
        side = min(max(board.files, board.ranks, 4) + 1, 8)
        again = request.button("button.play-size", Run("play", f"{side}x{side}"), size=f"{side}×{side}")
        won = request.words("play.won", squares=request.words.squares(len(exercise.progress.route)))
        return lines(won, reminder(request.words, exercise.task)), keyboard([again])


@StartButtons()
def _play_button(request: Request) -> list[Button]:
    return [link_button(request, "button.play", TourLink())]


SOURCE = Tours()
OLD_BUTTONS = OldButtons(
    {"gm|{}|{}": "move|game|{}||{}", "gu|{}|{}|{}": "undo|game|{}|{}|{}", "gh|{}": "hint|game|{}|1"}
)
