"""What happens to a duel when nobody moves: its message arrives or is refused, time runs out, or a player is erased."""

from dataclasses import dataclass, replace

from bot.core.events import Delivered, Event, Migrated
from bot.core.handlers import Listener, Timer
from bot.core.replies import Replies
from bot.core.request import Context
from bot.dialogue.group_games import GamesTurnedOff
from bot.domain.duels import Stage
from bot.domain.people import Forgetting
from bot.features.games.duel import view
from bot.features.games.duel.buttons import NAME
from bot.storage import Store
from bot.storage.conversations import ExerciseId
from bot.storage.duels import LEFT_BEHIND


@dataclass(frozen=True)
class DuelTimeUp(Event, tag="DuelTimeUp"):
    duel: int


@Timer()
def due(store: Store) -> list[DuelTimeUp]:
    return [DuelTimeUp(duel.chat, duel.id) for duel in store.duels.due()]


@Listener(DuelTimeUp)
def time_up(context: Context, event: DuelTimeUp) -> Replies:
    """Ends a duel that has waited too long, unless a move has come meanwhile."""
    store = context.store
    if (duel := next((each for each in store.duels.due() if each.id == event.duel), None)) is None:
        return []
    store.conversations.set_state(duel.chat.id, ExerciseId(NAME, duel.id), "ended")
    return view.redraw(context, store.duels.save(duel.out_of_time()))


@Listener(Delivered)
def note_message(context: Context, event: Delivered) -> Replies:
    """Stores which message shows a duel. A group keeps one, and a challenge that it refused is cancelled."""
    duels = context.store.duels
    if event.post_kind != NAME or (duel := duels.get(event.chat.id, event.post_of)) is None:
        return []
    if event.trouble and duel.stage is Stage.WAITING:
        duels.save(replace(duel, stage=Stage.CANCELLED))
    if event.message_id in (None, duel.message):
        return []
    duels.set_message(duel.id, event.message_id)
    if not duel.chat.is_group or duel.stage is Stage.WAITING:
        return []
    # It may have moved on while its message waited.
    return view.wipe(context, duel, "duel.moved-down") + view.redraw(context, replace(duel, message=event.message_id))


@Listener(Migrated)
def follow_group(context: Context, event: Migrated) -> Replies:
    """Shows a running duel again in the supergroup, where its old message cannot be tapped."""
    duels = context.store.duels
    unseen = [duel for duel in duels.running_in(event.chat.id) if duel.message == LEFT_BEHIND]
    for duel in unseen:
        duels.set_message(duel.id, None)
    return [reply for duel in unseen for reply in view.post(context, duel)]


@Listener(GamesTurnedOff)
def cancel_all(context: Context, event: GamesTurnedOff) -> Replies:
    duels = context.store.duels
    cancelled = [duels.save(replace(duel, stage=Stage.CANCELLED)) for duel in duels.running_in(event.chat.id)]
    return [reply for duel in cancelled for reply in view.redraw(context, duel)]


@Listener(Forgetting)
def let_go(context: Context, event: Forgetting) -> Replies:
    """Closes the messages of a person's running duels, which are about to be erased."""
    running = context.store.duels.running_with(event.person)
    return [reply for duel in running for reply in view.wipe(context, duel, "duel.cancelled")]
