"""The ways into a draft: /homework, its link from a group, and posting an earlier set again."""

from dataclasses import replace

from bot.core.buttons import keyboard
from bot.core.handlers import Menu, Tap
from bot.core.payloads import Link, require
from bot.core.replies import Edit, Replies, Send
from bot.core.request import Request
from bot.dialogue.commands import WordsCommand
from bot.dialogue.start_buttons import link_button
from bot.domain.people import Chat
from bot.domain.puzzles import Selection
from bot.domain.questions import Level
from bot.features.sets import own
from bot.features.sets.digest import PostAgain
from bot.features.sets.homework import drafts, preview
from bot.features.sets.posts import linked
from bot.storage.drafts import Draft
from bot.wording import lines

FIRST_CHOICE = Selection(5, Level.EASY)


@WordsCommand("homework", page="club", menu=Menu.ADMINS, for_admins=True, may_take_squares=True, takes_studies=True)
def homework(request: Request, text: str) -> Replies:
    """Shows the coach's draft, after adding any puzzles in the text. In a group it gives the link."""
    if request.chat.is_group:
        return _offer_link(request, text)
    draft = _resumed(request, _usual_group(request))
    if own.is_own(text):
        return preview.add_own(request, draft, text)
    return (request.say(request.words("homework.use-buttons")) if text else []) + preview.show(request, draft)


def _offer_link(request: Request, text: str) -> Replies:
    chats, group = request.store.chats, request.chat
    chats.choose(group.id, "topic", group.topic)
    link = link_button(request, "homework.button-link", HomeworkLink(chats.key_of(group.id)))
    unused = request.words("homework.words-unused") if text else ""
    return request.say(lines(request.words("homework.in-private"), unused), keyboard([link]))


class HomeworkLink(Link, verb="h"):
    group_key: str


@Tap(HomeworkLink)
def follow_link(request: Request, link: HomeworkLink) -> Replies:
    if (group := request.store.chats.with_key(link.group_key)) is None:
        raise request.refusal("problem.stale-link")
    drafts.require_admin(request, group)
    return preview.show(request, _resumed(request, group))


@Tap(PostAgain, for_admins=True)
def post_again(request: Request, payload: PostAgain) -> Replies:
    """Begins a draft with a set's puzzles and its kind of limit, in a message of its own."""
    puzzle_set = linked(request, payload.key)
    require(puzzle_set.chat.is_group and not request.chat.is_group)
    drafts.require_admin(request, puzzle_set.chat.id)
    draft = replace(_new(request, puzzle_set.chat.id), tasks=puzzle_set.tasks, minutes=0, due=None)
    if puzzle_set.deadline and puzzle_set.is_contest:
        draft = replace(draft, minutes=max(1, round((puzzle_set.deadline - puzzle_set.created) / 60)))
    elif puzzle_set.deadline:
        due = drafts.clock_time(puzzle_set.deadline, drafts.zone_or_utc(request, draft))
        draft = drafts.due_next(request, replace(draft, due=due))
    replies = preview.show(request, draft)
    return [Send(reply.chat, reply.content) if isinstance(reply, Edit) else reply for reply in replies]


def _usual_group(request: Request) -> int:
    """The group of the coach's last draft, or else their latest. Raises RefusalError if they are an admin of none."""
    last, known = request.store.drafts.latest(request.sender.id), request.store.coaches.groups(request.sender.id)
    for group in [last.group, *known] if last else known:
        if request.is_admin(Chat(group)):
            return group
    raise request.refusal("homework.no-group")


def _resumed(request: Request, group: int) -> Draft:
    """The group's draft that is not posted yet, or else a new one. A group's first is a copy of the one in hand."""
    stored, person = request.store.drafts, request.sender.id
    last = stored.latest_for(person, group) or stored.latest(person)
    if last is None or last.posted:
        return _new(request, group)
    drafts.learn_title(request, group)
    draft = last if last.group == group else replace(last, group=group, id=0)
    is_just_chosen = stored.is_in_hand(draft.id) and not drafts.is_overdue(request, draft)
    return draft if is_just_chosen else drafts.due_next(request, draft)


def _new(request: Request, group: int) -> Draft:
    """A draft with the coach's last choices for this group, or else for any, and no puzzles yet."""
    drafts.learn_title(request, group)
    stored, person = request.store.drafts, request.sender.id
    draft = Draft(person, group, request.words.language, FIRST_CHOICE)
    last = stored.last_posted(person, group) or stored.latest(person)
    return drafts.with_choices(request, draft, last) if last else draft
