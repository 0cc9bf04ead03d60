"""Telegram from the bot's side: the Bot API methods that the bot calls."""

import re
from collections.abc import Callable
from functools import partial
from typing import Any

from bot.playground import content
from bot.playground.files import MAX_DOWNLOAD, File
from bot.playground.uplink import Uplink
from bot.playground.wire import Json, Refusal, Uploads, bad_request
from bot.playground.world import Chat, World, topic_of

MAX_TOAST = 200
MAX_COMMAND_DESCRIPTION = 256
WEBHOOK_IS_SET = (
    "Conflict: can't use getUpdates method while webhook is active; use deleteWebhook to delete the webhook first"
)
FILE_UNAVAILABLE = "wrong file_id or the file is temporarily unavailable"
ADMIN_RIGHTS = (
    "can_manage_chat",
    "can_delete_messages",
    "can_manage_video_chats",
    "can_restrict_members",
    "can_promote_members",
    "can_change_info",
    "can_invite_users",
    "can_post_stories",
    "can_edit_stories",
    "can_delete_stories",
)
CONTENT = ("text", "entities", "caption", "caption_entities", "photo", "animation", "document", "reply_markup")
NOT_MODIFIED = (
    "message is not modified: specified new message content and reply markup are exactly the same "
    "as a current content and reply markup of the message"
)


class StandIn(World):
    """Telegram in memory, for one bot. It refuses what Telegram refuses, but has no flood limits."""

    uplink: Uplink | None = None
    """The line that each request must first cross. Without one, bytes take no time."""

    async def call(self, method: str, params: Json, files: Uploads) -> Any:
        """The result of a Bot API call whose parameters are already decoded. Raises Refusal."""
        if method == "getUpdates":
            return await self._get_updates(params)
        if method not in METHODS:
            raise Refusal(404, "Not Found")
        result = METHODS[method](self, params, files)
        self.on_change()
        return result

    async def _get_updates(self, params: Json) -> list[Json]:
        if self.webhook:
            raise Refusal(409, WEBHOOK_IS_SET)
        self.updates.allowed = params.get("allowed_updates", self.updates.allowed)
        return await self.updates.poll(params.get("offset", 0), params.get("timeout", 0))


def _get_me(world: World, _: Json, __: Uploads) -> Json:
    return world.me | {
        "can_join_groups": True,
        "can_read_all_group_messages": not world.privacy_mode,
        "supports_inline_queries": False,
    }


def _set_webhook(world: World, params: Json, _: Uploads) -> bool:
    """Record the webhook, or delete it when there is no URL. Nothing is ever delivered to it."""
    world.webhook = params if params.get("url") else None
    world.updates.allowed = params.get("allowed_updates", world.updates.allowed)
    if world.webhook:
        world.updates.end_poll(Refusal(409, "Conflict: terminated by setWebhook request"))
    return True


def _get_webhook_info(world: World, _: Json, __: Uploads) -> Json:
    url = world.webhook["url"] if world.webhook else ""
    return {"url": url, "has_custom_certificate": False, "pending_update_count": len(world.updates.pending)}


def _answer_query(world: World, params: Json, _: Uploads) -> bool:
    query_id = str(params.get("callback_query_id"))
    if query_id not in world.queries or query_id in world.toasts:
        raise bad_request("query is too old and response timeout expired or query ID is invalid")
    if content.length(params.get("text", "")) > MAX_TOAST:
        raise bad_request("MESSAGE_TOO_LONG")
    world.toasts[query_id] = params
    return True


def _get_chat(world: World, params: Json, _: Uploads) -> Json:
    return _known_chat(world, params).json()


def _get_chat_administrators(world: World, params: Json, _: Uploads) -> list[Json]:
    chat = _current_chat(world, params)
    if chat.private:
        raise bad_request("there are no administrators in the private chat")
    creator = {"status": "creator"}
    other = {"status": "administrator", "can_be_edited": False} | dict.fromkeys(ADMIN_RIGHTS, True)
    return [
        {"user": admin.json(), "is_anonymous": False} | (creator if admin is chat.admins[0] else other)
        for admin in chat.admins
    ]


def _get_chat_member(world: World, params: Json, uploads: Uploads) -> Json:
    chat, user = _current_chat(world, params), world.users.get(params.get("user_id", 0))
    if user is None:
        raise bad_request("PARTICIPANT_ID_INVALID")
    if chat.hides_members and not chat.bot_is_admin:
        raise bad_request("CHAT_ADMIN_REQUIRED")
    if user in chat.admins:
        return _get_chat_administrators(world, params, uploads)[chat.admins.index(user)]
    return {"user": user.json(), "status": "member" if user in chat.members else "left"}


def _get_chat_member_count(world: World, params: Json, _: Uploads) -> int:
    chat = _current_chat(world, params)
    return len({*chat.admins, *chat.members}) + 1  # The bot is a member too.


def _leave_chat(world: World, params: Json, _: Uploads) -> bool:
    chat = _known_chat(world, params)
    if chat.private:
        raise bad_request("chat member status can't be changed in private chats")
    if chat.upgraded_to:
        raise bad_request("chat is deactivated")
    world.see_bot_leave(chat)
    return True


def _get_file(world: World, params: Json, _: Uploads) -> Json:
    file_id = params.get("file_id", "")
    if file_id not in world.files:
        raise bad_request(FILE_UNAVAILABLE)
    size = len(world.file(file_id))
    if size > MAX_DOWNLOAD:
        raise bad_request("file is too big")
    return {"file_id": file_id, "file_unique_id": file_id[:12], "file_size": size, "file_path": f"files/{file_id}"}


def _set_commands(world: World, params: Json, _: Uploads) -> bool:
    commands = params.get("commands", [])
    for command in commands:
        if not re.fullmatch("[a-z0-9_]{1,32}", command["command"]):
            raise bad_request("BOT_COMMAND_INVALID")
        if not 0 < len(command["description"]) <= MAX_COMMAND_DESCRIPTION:
            raise bad_request("BOT_COMMAND_DESCRIPTION_INVALID")
    world.commands[_menu_key(params)] = commands
    return True


def _get_commands(world: World, params: Json, _: Uploads) -> list[Json]:
    return world.commands.get(_menu_key(params), [])


def _menu_key(params: Json) -> tuple[str, str]:
    return params.get("scope", {}).get("type", "default"), params.get("language_code", "")


def _describe(field: str, world: World, params: Json, _: Uploads) -> Json:
    return {field: getattr(world, f"{field}s").get(params.get("language_code", ""), "")}


def _set_description(field: str, longest: int, refusal: str, world: World, params: Json, _: Uploads) -> bool:
    if len(description := params.get(field, "")) > longest:
        raise bad_request(refusal)
    getattr(world, f"{field}s")[params.get("language_code", "")] = description
    return True


def _send_message(world: World, params: Json, _: Uploads) -> Json:
    chat = _writable_chat(world, params)
    return _post(world, chat, params, "text messages", content.text_fields(params))


def _send_file(kind: str, world: World, params: Json, uploads: Uploads) -> Json:
    chat = _writable_chat(world, params)
    caption = content.caption_fields(params)
    file = _file(world, kind, params.get(kind, f"attach://{kind}"), uploads)
    return _post(world, chat, params, f"{file.kind}s", file.fields | caption)


def _send_chat_action(world: World, params: Json, _: Uploads) -> bool:
    _writable_chat(world, params)
    return True


def _set_reaction(world: World, params: Json, _: Uploads) -> bool:
    chat = _known_chat(world, params)
    if (message := chat.find(params.get("message_id"))) is None:
        raise bad_request("message to react not found")
    chat.reactions[message["message_id"]] = "".join(each.get("emoji", "") for each in params.get("reaction", ()))
    return True


def _edit_text(world: World, params: Json, _: Uploads) -> Json:
    chat, message = _own_message(world, params)
    if "text" not in message:
        raise bad_request("there is no text in the message to edit")
    return _edit(chat, message, params, ("text", "entities"), content.text_fields(params))


def _edit_caption(world: World, params: Json, _: Uploads) -> Json:
    chat, message = _own_message(world, params)
    if "text" in message:
        raise bad_request("there is no caption in the message to edit")
    return _edit(chat, message, params, ("caption", "caption_entities"), content.caption_fields(params))


def _edit_media(world: World, params: Json, uploads: Uploads) -> Json:
    chat, message = _own_message(world, params)
    media = params.get("media") or {}
    if media.get("type") not in ("photo", "animation"):
        raise bad_request("can't parse InputMedia: type is unsupported")
    caption = content.caption_fields(media)
    reference = media.get("media", "")
    if not (reference.startswith("attach://") or reference in world.files):
        raise bad_request("MEDIA_EMPTY")
    file = _file(world, media["type"], reference, uploads)
    _check_right(chat, f"{file.kind}s")
    return _edit(chat, message, params, CONTENT, file.fields | caption)


def _known_chat(world: World, params: Json) -> Chat:
    """The chat that a call names, if the bot is still in it."""
    chat = world.chats.get(params.get("chat_id", 0))
    if chat is None:
        raise bad_request("chat not found")
    if chat.bot_removed:
        cause = "blocked by the user" if chat.private else f"kicked from the {chat.type} chat"
        raise Refusal(403, f"Forbidden: bot was {cause}")
    return chat


def _current_chat(world: World, params: Json) -> Chat:
    """The chat of a send or of a question about members. Only those calls are told of a move to a supergroup."""
    chat = _known_chat(world, params)
    if chat.upgraded_to:
        raise bad_request("group chat was upgraded to a supergroup chat", {"migrate_to_chat_id": chat.upgraded_to})
    return chat


def _writable_chat(world: World, params: Json) -> Chat:
    chat = _current_chat(world, params)
    if chat.private and not chat.started:
        raise Refusal(403, "Forbidden: bot can't initiate conversation with a user")
    return chat


def _check_right(chat: Chat, right: str) -> None:
    if right in chat.forbidden:
        raise bad_request(f"not enough rights to send {right} to the chat")


def _file(world: World, kind: str, reference: str, uploads: Uploads) -> File:
    if reference.startswith("attach://"):
        upload = uploads.get(reference.removeprefix("attach://"))
        if upload is None:
            raise bad_request(f"there is no {kind} in the request")
        return world.files.add(kind, upload)
    file = world.files.get(reference)
    if (file.kind == "photo") != (kind == "photo"):
        raise bad_request(f"can't use file of type {file.kind.title()} as {kind.title()}")
    return file


def _post(world: World, chat: Chat, params: Json, right: str, fields: Json) -> Json:
    _check_right(chat, right)
    reply_to = _replied_message(chat, params)
    topic = params.get("message_thread_id") or topic_of(reply_to)
    if topic in chat.closed_topics:
        raise bad_request("TOPIC_CLOSED")
    if topic and topic not in chat.topics:
        raise bad_request("message thread not found")
    return dict(chat.post(world.me, fields | content.keyboard_fields(params), reply_to, topic))


def _replied_message(chat: Chat, params: Json) -> Json | None:
    reply = params.get("reply_parameters")
    if not reply:
        return None
    message = chat.find(reply["message_id"])
    if message is None and not reply.get("allow_sending_without_reply"):
        raise bad_request("message to be replied not found")
    return message


def _own_message(world: World, params: Json) -> tuple[Chat, Json]:
    chat = _known_chat(world, params)
    message = chat.find(params.get("message_id"))
    if message is None:
        raise bad_request("message to edit not found")
    if message["from"] != world.me or chat.upgraded_to:
        raise bad_request("message can't be edited")
    return chat, message


def _edit(chat: Chat, message: Json, params: Json, old_names: tuple[str, ...], fields: Json) -> Json:
    """Every edit replaces the buttons too, so one that names none removes them."""
    old_names, fields = (*old_names, "reply_markup"), fields | content.keyboard_fields(params)
    if fields == {name: message[name] for name in old_names if name in message}:
        raise bad_request(NOT_MODIFIED)
    chat.rewrite(message, old_names, fields)
    return dict(message)


METHODS: dict[str, Callable[[World, Json, Uploads], object]] = {
    "getMe": _get_me,
    "setWebhook": _set_webhook,
    "deleteWebhook": _set_webhook,
    "getWebhookInfo": _get_webhook_info,
    "sendMessage": _send_message,
    "sendPhoto": partial(_send_file, "photo"),
    "sendAnimation": partial(_send_file, "animation"),
    "sendDocument": partial(_send_file, "document"),
    "sendChatAction": _send_chat_action,
    "setMessageReaction": _set_reaction,
    "editMessageText": _edit_text,
    "editMessageCaption": _edit_caption,
    "editMessageMedia": _edit_media,
    "answerCallbackQuery": _answer_query,
    "getChat": _get_chat,
    "getChatAdministrators": _get_chat_administrators,
    "getChatMemberCount": _get_chat_member_count,
    "getChatMember": _get_chat_member,
    "leaveChat": _leave_chat,
    "getFile": _get_file,
    "setMyCommands": _set_commands,
    "getMyCommands": _get_commands,
    "getMyDescription": partial(_describe, "description"),
    "getMyShortDescription": partial(_describe, "short_description"),
    "setMyDescription": partial(_set_description, "description", 512, "BOT_DESC_INVALID"),
    "setMyShortDescription": partial(_set_description, "short_description", 120, "BOT_SHARETEXT_INVALID"),
}
