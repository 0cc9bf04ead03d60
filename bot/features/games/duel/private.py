"""A duel against the bot as the board in front: typed moves and wishes, and the secret of `hard`."""

from contextlib import suppress
from dataclasses import dataclass

from bot.core.buttons import Button, keyboard
from bot.core.handlers import OnReply, Tap
from bot.core.payloads import require
from bot.core.replies import Replies
from bot.core.request import RefusalError, Request
from bot.dialogue.other_boards import OtherBoard, OtherBoardSource
from bot.domain.duels import Duel
from bot.domain.opponent import secret_position
from bot.features.games.duel import moving, starting, view
from bot.features.games.duel.buttons import NAME, Move, OnDuel, Rematch, Resume, Secret, duel_of
from bot.reading import Mistake
from bot.reading.wishes import Wish
from bot.storage.conversations import Effect, ExerciseId
from renderer import PairingPicture
from solver.duel import pairing


class PrivateDuels(OtherBoardSource):
    name = NAME

    def load(self, request: Request, number: int) -> OtherBoard | None:
        duel = request.store.duels.get(request.chat.id, number)
        return PrivateDuel(request, duel) if duel else None


@dataclass(frozen=True)
class PrivateDuel(OtherBoard):
    request: Request
    duel: Duel

    @property
    def is_over(self) -> bool:
        return self.duel.is_over

    def has_move(self, text: str) -> bool:
        duel = self.duel
        late = [jump for square in duel.route[-2:] for jump in duel.board.jumps(square)]
        with suppress(Mistake):
            return moving.typed_squares(duel, text) in [(move,) for move in (late if duel.is_over else duel.moves)]
        return False

    def play(self, text: str) -> Replies:
        request, duel = self.request, self.duel
        if duel.is_over:
            rematch = request.button("duel.button-rematch", Rematch(duel.id))
            return request.say(request.words("duel.is-over"), keyboard([rematch]))
        if not self._note_message():
            return self._show(request.words("duel.moved-on"))
        try:
            move = moving.typed_move(request, duel, text)
        except RefusalError as refusal:
            return self._show(refusal.text)
        return view.post(request, moving.play(request, duel, move))

    def grant(self, wish: Wish | None) -> Replies | None:
        request, duel = self.request, self.duel
        if duel.is_over:
            return starting.rematch(request, duel) if wish is Wish.RESTART else None
        if wish in (Wish.GIVE_UP, Wish.LEAVE):
            return view.post(request, moving.save(request.store, duel.given_up_by(duel.challenger)))
        if wish in (Wish.HINT, Wish.UNDO, Wish.RESTART):
            return self._show(request.words("duel.no-help"))
        if wish in (Wish.CONTINUE, Wish.NEXT):
            return view.post(request, duel, with_rules=True)
        if wish is None:
            self._note_message()  # It may be a typo, and its edit is then the move.
            return request.say(request.words("chatter.waiting"), keyboard([self.resume_button()]))
        return None

    def resume_button(self) -> Button:
        return self.request.button("button.resume", Resume(self.duel.id))

    def _show(self, note: str) -> Replies:
        return view.post(self.request, self.duel, note=note)

    def _note_message(self) -> bool:
        """Remembers the position that this message is for. Returns False for an edit that comes too late."""
        request, duel = self.request, self.duel
        if (effect := request.effect()) is None:
            effect = Effect(ExerciseId(NAME, duel.id), duel.route)
            request.set_effect(effect)
        return effect.before == duel.route


@Tap(Resume)
def press_resume(request: Request, payload: Resume) -> Replies:
    require(not request.chat.is_group)
    return view.post(request, moving.save(request.store, duel_of(request, payload)))


@Tap(Secret)
def press_secret(request: Request, payload: Secret) -> Replies:
    """Shows the pairs that the bot won by."""
    duel = duel_of(request, payload)
    require(route := secret_position(duel))
    text = request.words("duel.secret", square=duel.board.name(route[-1]))
    rematch = request.button("duel.button-rematch", Rematch(duel.id), is_main=True)
    return request.say(text, keyboard([rematch]), PairingPicture(duel.board, route, pairing(duel.board, route)))


SOURCE = PrivateDuels()


@OnReply(Move)
@OnReply(Rematch)
@OnReply(Resume)
def _reply(request: Request, payload: OnDuel, text: str) -> Replies:
    """Plays a reply to a duel's message."""
    duel = duel_of(request, payload)
    if request.chat.is_group:
        return moving.reply_in_group(request, duel, text)
    return PrivateDuel(request, duel).play(text)
