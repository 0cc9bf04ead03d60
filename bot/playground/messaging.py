"""The Bot API methods that send, edit and delete messages."""

from bot.playground import content
from bot.playground.chats import Chat, rewrite, topic_of
from bot.playground.files import File
from bot.playground.wire import Json, Refusal, Uploads, bad_request
from bot.playground.world import World

CONTENT = ("text", "entities", "caption", "caption_entities", "photo", "animation", "document", "reply_markup")
NOT_MODIFIED = (
    "message is not modified: specified new message content and reply markup are exactly the same "
    "as a current content and reply markup of the message"
)


def send_message(world: World, params: Json, _: Uploads) -> Json:
    chat = _writable_chat(world, params)
    return _post(world, chat, params, "text messages", content.text(params))


def send_file(kind: str, world: World, params: Json, uploads: Uploads) -> Json:
    chat = _writable_chat(world, params)
    caption = content.caption(params)
    file = _file(world, kind, params.get(kind, f"attach://{kind}"), uploads)
    return _post(world, chat, params, f"{file.kind}s", file.fields | caption)


def send_chat_action(world: World, params: Json, _: Uploads) -> bool:
    _writable_chat(world, params)
    return True


def edit_text(world: World, params: Json, _: Uploads) -> Json:
    message = _own_message(world, params)
    if "text" not in message:
        raise bad_request("there is no text in the message to edit")
    return _edit(message, params, ("text", "entities"), content.text(params))


def edit_caption(world: World, params: Json, _: Uploads) -> Json:
    message = _own_message(world, params)
    if "text" in message:
        raise bad_request("there is no caption in the message to edit")
    return _edit(message, params, ("caption", "caption_entities"), content.caption(params))


def edit_media(world: World, params: Json, uploads: Uploads) -> Json:
    message = _own_message(world, params)
    media = params.get("media") or {}
    if media.get("type") not in ("photo", "animation", "document"):
        raise bad_request("can't parse InputMedia: type is unsupported")
    caption = content.caption(media)
    file = _file(world, media["type"], media.get("media", ""), uploads)
    _check_right(known_chat(world, params), f"{file.kind}s")
    return _edit(message, params, CONTENT, file.fields | caption)


def edit_keyboard(world: World, params: Json, _: Uploads) -> Json:
    return _edit(_own_message(world, params), params, (), {})


def delete_message(world: World, params: Json, _: Uploads) -> bool:
    chat = known_chat(world, params)
    message = chat.find(params.get("message_id"))
    if message is None:
        raise bad_request("message to delete not found")
    if not chat.private and message["from"] != world.me:
        raise bad_request("message can't be deleted")
    world.delete(chat, message)
    return True


def known_chat(world: World, params: Json) -> Chat:
    """The chat that a call names, if the bot is still in it."""
    chat = world.chats.get(params.get("chat_id", 0))
    if chat is None:
        raise bad_request("chat not found")
    if chat.upgraded_to:
        raise bad_request("group chat was upgraded to a supergroup chat", {"migrate_to_chat_id": chat.upgraded_to})
    if chat.bot_removed:
        cause = "blocked by the user" if chat.private else f"kicked from the {chat.type} chat"
        raise Refusal(403, f"Forbidden: bot was {cause}")
    return chat


def _writable_chat(world: World, params: Json) -> Chat:
    chat = known_chat(world, params)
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
    return dict(chat.post(world.me, fields | content.keyboard(params), reply_to, topic))


def _replied_message(chat: Chat, params: Json) -> Json | None:
    reply = params.get("reply_parameters") or params | {"message_id": params.get("reply_to_message_id")}
    if not reply.get("message_id"):
        return None
    message = chat.find(reply["message_id"])
    if message is None and not reply.get("allow_sending_without_reply"):
        raise bad_request("message to be replied not found")
    return message


def _own_message(world: World, params: Json) -> Json:
    message = known_chat(world, params).find(params.get("message_id"))
    if message is None:
        raise bad_request("message to edit not found")
    if message["from"] != world.me:
        raise bad_request("message can't be edited")
    return message


def _edit(message: Json, params: Json, old_names: tuple[str, ...], fields: Json) -> Json:
    """Every edit replaces the buttons too, so one that names none removes them."""
    old_names, fields = (*old_names, "reply_markup"), fields | content.keyboard(params)
    if fields == {name: message[name] for name in old_names if name in message}:
        raise bad_request(NOT_MODIFIED)
    rewrite(message, old_names, fields)
    return dict(message)
