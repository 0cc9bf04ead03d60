"""The life of a game's post, whatever its kind: it is sent, kept up to date, and ends by itself or is ended."""

from abc import abstractmethod
from dataclasses import dataclass, replace

from bot.core.buttons import Keyboard, keyboard
from bot.core.events import Delivered, Migrated, Pressed, Typed
from bot.core.handlers import Listener, Tap
from bot.core.payloads import Payload, StaleButtonError
from bot.core.replies import Content, Edit, Replies, Send
from bot.core.request import Context, Request
from bot.dialogue.posts import PostKind
from bot.domain.people import Chat, Forgetting
from bot.storage import Store
from bot.storage.posts import LEFT_BEHIND, ON_ITS_WAY, Post
from bot.wording import Words, lines


class GamePosts(PostKind):
    """The posts of one kind of game. Its name also prefixes the sentence key `is-over`."""

    follows_group: bool
    """A running one is posted again when its group becomes a supergroup. Otherwise it is dropped."""

    @abstractmethod
    def seconds(self, chat: Chat) -> int:
        """How long it runs, from when it was sent or last saved."""

    @abstractmethod
    def view(self, store: Store, words: Words, post: Post) -> Content: ...

    @abstractmethod
    def cut_short(self, store: Store, post: Post, *, is_late: bool) -> Post:
        """The post once its time is up, or once it is called off."""

    def note_delivery(self, context: Context, event: Delivered) -> Replies:
        """Also starts the post's time. A group keeps one message of it."""
        posts = context.store.posts
        if (old := posts.get(event.post_kind, event.post_of)) is None:
            return []
        is_first = old.message == ON_ITS_WAY
        if event.trouble and is_first and old.chat.is_group:
            posts.remove(old)
            return []
        if event.message_id in (None, old.message) and not is_first:
            return []
        post = replace(old, message=event.message_id)
        if old.chat.is_group and old.message and not old.due:  # It ended on a first copy, whose call timed out.
            return _wipe(context, post, f"{post.kind}.is-over")
        if is_first and post.due:
            post = replace(post, due=(event.date or context.store.now()) + self.seconds(post.chat))
        posts.save(post)
        if not post.chat.is_group or (is_first and post.due):
            return []
        return _wipe(context, old, "group-games.moved-down") + redraw(context, post)  # It may have changed meanwhile.

    def overdue(self, store: Store) -> list[tuple[Chat, int]]:
        return [(post.chat, post.id) for post in store.posts.overdue() if post.kind == self.name]

    def end_if_overdue(self, context: Context, number: int) -> Replies:
        post = context.store.posts.get(self.name, number)
        return end(context, post, is_late=True) if post and post.due and post.due < context.store.now() else []


@dataclass(frozen=True)
class GamesTurnedOff:
    """News for the features: an admin has turned the games off, so those that run in any of the group's topics end."""

    chat: Chat


def guard_game(request: Request, *, as_player: bool = True) -> None:
    """Raises RefusalError in a group whose games are off, or if a player writes in the name of a group or channel.

    Pass `as_player=False` where it does not matter who acts, as in starting a race.
    """
    if not request.chat.is_group:
        return
    if not request.store.chats.choices(request.chat.id).has_games:
        raise request.refusal("group-games.off")
    if as_player and request.sender.id < 0:
        raise request.refusal("group-games.anonymous")


def race_invitation(request: Request) -> str:
    """A line for a group's answer that sends a member elsewhere to play. It is empty where games are off."""
    has_games = request.store.chats.choices(request.chat.id).has_games
    return request.words("group-games.invitation", bot=request.username) if has_games else ""


def find(request: Request, kind: str, number: int) -> Post | None:
    """This chat's post. The message that was tapped or replied to shows it, unless a group's is known already."""
    post = request.store.posts.get(kind, number)
    if post is None or post.chat.id != request.chat.id:
        return None
    if post.chat.is_group and post.message:
        return post
    return as_seen(request, post) if post.chat.is_group or isinstance(request.event, Pressed) else post


def as_seen(request: Request, post: Post) -> Post:
    """The post, in the message that was tapped or replied to."""
    event = request.event
    return replace(post, message=event.reply_to if isinstance(event, Typed) else event.message_id)


def running(request: Request, kind: str) -> Post | None:
    """The post of this kind that has not ended, in the request's chat or topic."""
    post = request.store.posts.latest(kind, request.chat)
    return post if post and post.due else None


def save(context: Context, post: Post, *, is_over: bool = False) -> Post:
    """Stores a post, whose time then starts afresh unless it is over."""
    now = context.store.now()
    if is_over:
        return context.store.posts.save(replace(post, due=None, changed=min(now, post.due or now)))
    return context.store.posts.save(replace(post, due=now + _kind(context, post).seconds(post.chat), changed=now))


def send(context: Context, post: Post, reply_to: int | None = None, note: str = "") -> Replies:
    """Shows the post in a new message."""
    content = _content(context, post)
    content = replace(content, text=lines(note, content.text))
    return [Send(post.chat, content, reply_to, post_of=post.id, post_kind=post.kind, is_game=True)]


def redraw(context: Context, post: Post) -> Replies:
    """Brings its message up to date, if that is known."""
    return [Edit(post.chat, post.message, _content(context, post), is_game=True)] if post.message else []


def end(context: Context, post: Post, *, is_late: bool = False) -> Replies:
    """Ends a post that has no winner."""
    post = _kind(context, post).cut_short(context.store, post, is_late=is_late)
    return redraw(context, save(context, post, is_over=True))


def stop(request: Request, kind: str) -> Replies:
    """Answers `/race stop` and `/duel stop`."""
    if not request.is_admin(request.chat):
        raise request.refusal("problem.admins-only")
    if (post := running(request, kind)) is None:
        raise request.refusal("group-games.none-running")
    return end(request, post) + request.say(request.words("group-games.ended"))


class End(Payload, verb="end"):
    kind: str
    number: int


def end_button(request: Request, post: Post) -> Keyboard:
    return keyboard([request.button("group-games.end", End(post.kind, post.id))])


@Tap(End, for_groups=True, for_admins=True, anonymous_advice="group-games.end-by-typing", redraws=True)
def _press_end(request: Request, payload: End) -> Replies:
    post = request.store.posts.get(payload.kind, payload.number)
    if post is None or post.chat.id != request.chat.id:
        raise StaleButtonError
    if not post.due:
        raise request.refusal(f"{post.kind}.is-over")
    return [request.toast("group-games.ended"), *end(request, post)]


@Listener(Migrated)
def _follow_group(context: Context, event: Migrated) -> Replies:
    """Shows what is running again in the supergroup, where its old message cannot be tapped."""
    posts, replies = context.store.posts, []
    for post in posts.running_in(event.chat.id):
        if post.message == LEFT_BEHIND and _kind(context, post).follows_group:
            replies += send(context, posts.save(replace(post, message=None)))
        elif post.message == LEFT_BEHIND:
            posts.remove(post)
    return replies


@Listener(GamesTurnedOff)
def _call_off(context: Context, event: GamesTurnedOff) -> Replies:
    return [reply for post in context.store.posts.running_in(event.chat.id) for reply in end(context, post)]


@Listener(Forgetting)
def _wipe_names(context: Context, event: Forgetting) -> Replies:
    """Closes the running posts that name a person, since they are about to be erased."""
    named = context.store.posts.running_with(event.person)
    return [reply for post in named for reply in _wipe(context, post, f"{post.kind}.cancelled")]


def _kind(context: Context, post: Post) -> GamePosts:
    kind = context.features.find(GamePosts, post.kind)  # type: ignore[type-abstract]
    assert kind
    return kind


def _words(context: Context, post: Post) -> Words:
    """In the language that the post began in, whoever acts, unless the chat has chosen one."""
    return replace(context.words_for(post.chat, post.language), in_private=not post.chat.is_group)


def _content(context: Context, post: Post) -> Content:
    store, words = context.store, _words(context, post)
    content = _kind(context, post).view(store, words, post)
    return replace(content, theme=store.chats.choices(post.chat.id).theme, language=words.language)


def _wipe(context: Context, post: Post, key: str) -> Replies:
    """Leaves one sentence on its message, with no names and no buttons."""
    return [Edit(post.chat, post.message, Content(_words(context, post)(key)), is_game=True)] if post.message else []
