"""Telegram from the bot's side: one entry for every Bot API call, and the methods that concern no message."""

import re
from collections.abc import Callable
from functools import partial
from typing import Any

from bot.playground import markup, messaging
from bot.playground.chats import Chat, User
from bot.playground.files import MAX_DOWNLOAD
from bot.playground.updates import MAX_BATCH
from bot.playground.wire import Json, Refusal, Uploads, bad_request
from bot.playground.world import World

MAX_TOAST = 200
MAX_COMMAND_DESCRIPTION = 256
MAX_DESCRIPTION = 512
MAX_SHORT_DESCRIPTION = 120
WEBHOOK_IS_SET = (
    "Conflict: can't use getUpdates method while webhook is active; use deleteWebhook to delete the webhook first"
)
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


class StandIn(World):
    """Telegram in memory, for one bot. It refuses what Telegram refuses, but has no flood limits."""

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
        return await self.updates.poll(
            params.get("offset", 0), params.get("limit", MAX_BATCH), params.get("timeout", 0)
        )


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
    if params.get("drop_pending_updates"):
        world.updates.drop()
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
    if markup.length(params.get("text", "")) > MAX_TOAST:
        raise bad_request("MESSAGE_TOO_LONG")
    if params.get("url") and not params["url"].removeprefix("https://").startswith(f"t.me/{world.username}?start="):
        raise bad_request("URL_INVALID")
    world.toasts[query_id] = params
    return True


def _get_chat_member(world: World, params: Json, _: Uploads) -> Json:
    chat = messaging.known_chat(world, params)
    if params.get("user_id") == world.me["id"]:
        return {"user": world.me, "status": "member"}
    if params.get("user_id") not in world.users:
        raise bad_request("user not found")
    return _membership(chat, world.users[params["user_id"]])


def _get_chat_administrators(world: World, params: Json, _: Uploads) -> list[Json]:
    chat = messaging.known_chat(world, params)
    if chat.private:
        raise bad_request("there are no administrators in the private chat")
    return [_membership(chat, admin) for admin in chat.admins]


def _membership(chat: Chat, user: User) -> Json:
    if user not in chat.admins:
        return {"user": user.json(), "status": "member" if user in chat.members else "left"}
    admin = {"user": user.json(), "is_anonymous": False}
    if user is chat.admins[0]:
        return admin | {"status": "creator"}
    return admin | {"status": "administrator", "can_be_edited": False} | dict.fromkeys(ADMIN_RIGHTS, True)


def _get_file(world: World, params: Json, _: Uploads) -> Json:
    file_id = params.get("file_id", "")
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
    world.commands[params.get("scope", {}).get("type", "default"), params.get("language_code", "")] = commands
    return True


def _set_description(world: World, params: Json, _: Uploads) -> bool:
    if len(description := params.get("description", "")) > MAX_DESCRIPTION:
        raise bad_request("BOT_DESC_INVALID")
    world.descriptions[params.get("language_code", "")] = description
    return True


def _set_short_description(world: World, params: Json, _: Uploads) -> bool:
    if len(description := params.get("short_description", "")) > MAX_SHORT_DESCRIPTION:
        raise bad_request("BOT_SHARETEXT_INVALID")
    world.short_descriptions[params.get("language_code", "")] = description
    return True


METHODS: dict[str, Callable[[World, Json, Uploads], object]] = {
    "getMe": _get_me,
    "setWebhook": _set_webhook,
    "deleteWebhook": _set_webhook,
    "getWebhookInfo": _get_webhook_info,
    "sendMessage": messaging.send_message,
    "sendPhoto": partial(messaging.send_file, "photo"),
    "sendAnimation": partial(messaging.send_file, "animation"),
    "sendDocument": partial(messaging.send_file, "document"),
    "sendChatAction": messaging.send_chat_action,
    "editMessageText": messaging.edit_text,
    "editMessageCaption": messaging.edit_caption,
    "editMessageMedia": messaging.edit_media,
    "editMessageReplyMarkup": messaging.edit_keyboard,
    "deleteMessage": messaging.delete_message,
    "answerCallbackQuery": _answer_query,
    "getChatMember": _get_chat_member,
    "getChatAdministrators": _get_chat_administrators,
    "getFile": _get_file,
    "setMyCommands": _set_commands,
    "setMyDescription": _set_description,
    "setMyShortDescription": _set_short_description,
}
