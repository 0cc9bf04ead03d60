"""/play: a person walks a tour, with the solver to hand for hints."""

from contextlib import suppress

from bot.core import asking, playing
from bot.core.buttons import Button, Keyboard, Press, keyboard, pack
from bot.core.feature import Asks, BoardKind, Command, Feature, Tap
from bot.core.playing import Play
from bot.core.replies import Replies
from bot.core.request import Request
from bot.domain.codes import decode, encode
from bot.domain.questions import Form, Question
from bot.domain.solutions import solve_tour, tour_seconds
from bot.domain.tasks import Progress
from bot.storage.conversations import BoardId
from bot.wording import lines
from bot.wording.routes import position
from bot.wording.tasks import reminder
from solver import Board, Undecided


def play(request: Request, question: Question) -> Replies:
    store, board = request.store, question.board
    if request.chat.is_group:
        link = request.link(request.words("button.play"), f"g_{store.questions.put(encode(question))}")
        return request.say(request.words("play.in-private"), keyboard([link]))
    start = question.squares[0] if question.squares else min(set(range(board.area)) - board.forbidden, default=None)
    if start is None:
        raise request.refusal("play.no-room")
    with suppress(Undecided):  # NoRoute passes, so that nobody is set a game that cannot be won.
        request.compute(tour_seconds(board), solve_tour, Question(board, (start,)))
    return playing.begin(request, BoardId("game", store.games.add(request.sender.id, board, start)))


def follow_link(request: Request, press: Press) -> Replies:
    code = request.store.questions.get(press.text(0)) if press.text(0) else encode(Question(Board(5, 5), ()))
    if code is None:
        raise request.refusal("problem.stale-link")
    return asking.ask(request, "play", decode(code)[0])


class Games(BoardKind):
    name = "game"

    def load(self, request: Request, board_id: int) -> Progress | None:
        return request.store.games.get(request.sender.id, board_id)

    def save(self, play: Play) -> Replies:
        play.request.store.games.save(play.board.id, play.progress)
        return []

    def heading(self, play: Play, *, is_fresh: bool) -> str:
        words = play.request.words
        title = words("play.title", visited=len(play.progress.route), total=play.task.optimum + 1)
        start = play.task.board.name(play.task.start)
        return lines(title, words("play.rule", start=start), position(words, play.task.board)) if is_fresh else title

    def finale(self, play: Play) -> tuple[str, Keyboard]:
        request, board = play.request, play.task.board
        side = min(max(board.files, board.ranks, 4) + 1, 8)
        again = request.button("button.play-size", pack("run", "play", f"{side}x{side}"), size=f"{side}×{side}")
        won = request.words("play.won", squares=request.words.squares(len(play.progress.route)))
        return lines(won, reminder(request.words, play.task)), keyboard([again])


def _offers(request: Request) -> list[Button]:
    return [request.way_in("button.play", "g_")]


FEATURE = Feature(
    (Command("play", Asks(Form.SQUARE, 0, play), "main", "5x5", "гра грати игра", has_button=True),),
    links=(Tap("g", follow_link),),  # the key of a stored question, or nothing for 5×5
    board=Games(),
    offers=_offers,
)
