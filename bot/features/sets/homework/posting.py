"""The ways out of a draft: Post and Print. A post that does not arrive becomes a draft again."""

from dataclasses import replace

from bot.core.buttons import Button, keyboard
from bot.core.events import Delivered
from bot.core.handlers import Listener, Tap
from bot.core.payloads import pack
from bot.core.replies import Content, Edit, Replies, Send
from bot.core.request import Context, Request
from bot.domain.people import Chat
from bot.features.sets import posts, setting, sheets
from bot.features.sets.homework import buttons, drafts, preview
from bot.features.sets.posts import DigestLink
from bot.wording import Words, lines, plain


@Tap(buttons.Post, for_admins=True)
def post(request: Request, payload: buttons.Post) -> Replies:
    """Gives the group the set that the tapped message shows."""
    store, words, draft = request.store, request.words, drafts.tapped(request, payload)
    if payload.seen != drafts.fingerprint(request, draft):
        return preview.show_with_toast(request, draft, "homework.changed")
    if draft.due and not drafts.zone_of(request, draft):
        return preview.show_with_toast(request, draft, "homework.needs-zone", "days")
    if drafts.is_overdue(request, draft):
        return preview.show_with_toast(request, draft, "homework.overdue", "days")
    group = store.chats.choices(draft.group)
    timing = setting.Timing(draft.minutes, drafts.deadline(request, draft))
    puzzle_set = setting.add_set(request, Chat(draft.group, group.topic), draft.tasks, timing)
    store.drafts.save(replace(draft, language=words.language, posted=puzzle_set.id, message=request.event.message_id))
    store.conversations.withdraw_prompt(draft.person, draft.person)
    return posts.post(request, puzzle_set) + request.redraw(request.content(words("homework.posting")))


@Listener(Delivered)
def report(context: Context, event: Delivered) -> Replies:
    """Tells the coach that their post has arrived, or else why not, and then gives the draft back."""
    if event.post_kind or (draft := context.store.drafts.posted_as(event.post_of)) is None:
        return []
    words, coach = Words(draft.language, in_private=True), Chat(draft.person)
    title = context.store.chats.choices(draft.group).title
    puzzle_set = context.store.sets.with_id(event.post_of)
    if puzzle_set and not posts.is_lost(context.store, event):
        digest = context.link(words("button.digest"), DigestLink(puzzle_set.key))
        posted = Content(words("homework.posted", name=title), keyboard([digest]))
        return [Edit(coach, draft.message, posted)] if draft.message else []
    if not event.trouble:
        return []
    context.store.drafts.save(replace(draft, posted=None, message=None))
    refused = words("homework.refused", name=title)
    reopen = Button(plain(words("homework.button-draft")), pack(buttons.Show(draft.id)))
    told = Send(coach, Content(lines(refused, words(f"homework.trouble-{event.trouble}")), keyboard([reopen])))
    return [told, Edit(coach, draft.message, Content(refused))] if draft.message else [told]


@Tap(buttons.Print, for_admins=True)
def print_draft(request: Request, payload: buttons.Print) -> Replies:
    draft = drafts.tapped(request, payload)
    if payload.seen != drafts.fingerprint(request, draft):
        return preview.show_with_toast(request, draft, "homework.changed")
    if any(drafts.is_spoiler(request, task) for task in draft.tasks):
        raise request.refusal("puzzle.no-spoilers")
    return sheets.send_sheet(request, request.words_for(Chat(draft.group), request.words.language), draft.tasks)
