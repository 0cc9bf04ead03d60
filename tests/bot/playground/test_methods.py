import pytest
from telegram import BotCommandScopeAllGroupChats, InputMediaAnimation, InputMediaPhoto, ReplyParameters
from telegram import InlineKeyboardButton as Button
from telegram import InlineKeyboardMarkup as Keyboard
from telegram.error import BadRequest

from bot.playground import Refusal, StandIn, files, world


def keyboard(columns=1, rows=1, data="x"):
    return Keyboard([[Button("A1", callback_data=data)] * columns] * rows)


async def test_message_at_every_limit_is_accepted(client, group):
    buttons = keyboard(5, 20, "ї" * 32)
    message = await client.send_message(group.id, f"<b>{'1' * 4096}</b>", parse_mode="HTML", reply_markup=buttons)
    assert (message.text, message.entities[0].type, message.reply_markup) == ("1" * 4096, "bold", buttons)


@pytest.mark.parametrize(
    ("params", "cause"),
    [
        ({"text": " "}, "message text is empty"),
        ({"text": "🐴" * 2049}, "message is too long"),
        ({"chat_id": 1}, "chat not found"),
        ({"reply_markup": keyboard(data="ї" * 33).to_dict()}, "BUTTON_DATA_INVALID"),
        ({"reply_markup": keyboard(data="").to_dict()}, "Text buttons are unallowed"),
        ({"reply_markup": keyboard(9).to_dict()}, "reply markup is too long"),
        ({"reply_markup": keyboard(1, 101).to_dict()}, "reply markup is too long"),
        ({"reply_parameters": {"message_id": 99}}, "message to be replied not found"),
        ({"message_thread_id": 99}, "message thread not found"),
    ],
)
async def test_bad_message_is_refused(standin, group, params, cause):
    with pytest.raises(Refusal, match=cause):
        await standin.call("sendMessage", {"chat_id": group.id, "text": "hello"} | params, {})
    assert not group.messages


async def test_reply_may_outlive_its_question_but_not_its_topic(standin, client, group, pupil):
    question = standin.say(pupil, group, "/path", topic=7)
    reply = {"message_thread_id": 7, "reply_parameters": ReplyParameters(8, allow_sending_without_reply=True)}
    assert (await client.send_message(group.id, "a", **reply)).reply_to_message.text == "/path"
    standin.delete(group, question)
    assert (await client.send_message(group.id, "b", **reply)).reply_to_message.forum_topic_created
    group.closed_topics.add(7)
    with pytest.raises(BadRequest, match="Topic_closed"):
        await client.send_message(group.id, "c", **reply)


async def test_photo_is_uploaded_then_sent_by_id(standin, client, group, picture):
    (photo,) = (await client.send_photo(group.id, picture(), caption="x" * 1024)).photo
    assert (photo.width, photo.height, standin.file(photo.file_id)) == (40, 30, picture())
    assert (await client.send_photo(group.id, photo.file_id)).photo == (photo,)
    with pytest.raises(BadRequest, match="type photo as"):
        await client.send_animation(group.id, photo.file_id)
    with pytest.raises(BadRequest, match="caption is too long"):
        await client.send_photo(group.id, photo.file_id, caption="x" * 1025)


async def test_bad_photos_are_refused(client, group, picture):
    for photo, cause in [
        ("unknown", "Wrong file identifier"),
        (b"no picture", "Image_process_failed"),
        (picture((21, 1)), "invalid_dimensions"),
        (picture((9500, 501)), "invalid_dimensions"),
        (bytes(files.MAX_PHOTO + 1), "too big"),
    ]:
        with pytest.raises(BadRequest, match=cause):
            await client.send_photo(group.id, photo)


async def test_animation_needs_a_file_name(client, group, picture):
    assert (await client.send_animation(group.id, picture(kind="GIF"), filename="tour.gif")).animation.width == 40
    assert (await client.send_animation(group.id, picture(kind="GIF"))).animation is None


async def test_rights_are_separate(client, group, picture):
    group.forbidden.add("photos")
    with pytest.raises(BadRequest, match="rights to send photos"):
        await client.send_photo(group.id, picture())
    message = await client.send_document(group.id, picture(), filename="board.png")
    with pytest.raises(BadRequest, match="rights to send photos"):
        await message.edit_media(InputMediaPhoto(picture()))


async def test_edits_replace_content_and_drop_what_they_leave_out(client, group, picture):
    message = await client.send_message(group.id, "a", reply_markup=keyboard())
    with pytest.raises(BadRequest, match="not modified"):
        await message.edit_text("a", reply_markup=keyboard())
    with pytest.raises(BadRequest, match="no caption"):
        await message.edit_caption("a")
    assert (await message.edit_text("a")).reply_markup is None
    moving = await message.edit_media(InputMediaAnimation(picture(kind="GIF"), "b", filename="tour.gif"))
    assert (moving.text, moving.caption, moving.animation.file_name) == (None, "b", "tour.gif")
    still = await message.edit_media(InputMediaPhoto(picture()))
    assert (still.caption, still.animation, still.document, len(still.photo)) == (None, None, None, 1)
    with pytest.raises(BadRequest, match="no text"):
        await message.edit_text("c")
    await message.edit_caption("d", reply_markup=keyboard())
    assert (group.messages[0]["caption"], group.messages[0]["reply_markup"]) == ("d", keyboard().to_dict())
    group.messages.clear()
    with pytest.raises(BadRequest, match="to edit not found"):
        await message.edit_caption("e")


async def test_bot_cannot_touch_messages_of_others_in_a_group(standin, client, group, pupil):
    message_id = standin.say(pupil, group, "mine")["message_id"]
    with pytest.raises(BadRequest, match="can't be edited"):
        await client.edit_message_text("no", group.id, message_id)


async def test_upload_can_be_downloaded_up_to_the_limit(standin, client, group, pupil):
    small = standin.upload(pupil, group, "CHESS.DAT", b"A5\r\nC7")["document"]
    assert await (await client.get_file(small["file_id"])).download_as_bytearray() == b"A5\r\nC7"
    large = standin.upload(pupil, group, "large", bytes(files.MAX_DOWNLOAD + 1))["document"]
    with pytest.raises(BadRequest, match="too big"):
        await client.get_file(large["file_id"])


async def test_the_first_admin_owns_the_group(standin, client, group, coach):
    assistant = standin.add_user("Assistant")
    group.admins.append(assistant)
    admins = [(admin.user.id, admin.status) for admin in await client.get_chat_administrators(group.id)]
    assert admins == [(coach.id, "creator"), (assistant.id, "administrator")]


async def test_a_hidden_member_is_shown_only_to_a_bot_that_is_an_admin(standin, client, group, coach, pupil):
    people = (coach, pupil, standin.add_user("Outsider"))
    statuses = [(await client.get_chat_member(group.id, user.id)).status for user in people]
    assert statuses == ["creator", "member", "left"]
    group.hides_members = True
    with pytest.raises(BadRequest, match="Chat_admin_required"):
        await client.get_chat_member(group.id, pupil.id)
    group.bot_is_admin = True
    assert (await client.get_chat_member(group.id, pupil.id)).status == "member"


async def test_one_clock_dates_everything(standin, client, group, pupil):
    standin.now = lambda: 1000.5
    message = standin.say(pupil, group, "a")
    await client.send_message(group.id, "b")
    standin.now = lambda: 2000
    standin.edit(group, message, "c")
    await client.edit_message_text("d", group.id, group.messages[1]["message_id"])
    assert [(message["date"], message["edit_date"]) for message in group.messages] == [(1000, 2000)] * 2
    assert standin.private_chat(pupil).post(pupil.json(), {})["date"] == 2000


async def test_profile_is_recorded(standin, client):
    await client.set_my_commands([("path", "Шлях")], BotCommandScopeAllGroupChats(), "uk")
    await client.set_my_description("long")
    await client.set_my_short_description("short", "uk")
    assert standin.commands == {("all_group_chats", "uk"): [{"command": "path", "description": "Шлях"}]}
    assert (standin.descriptions, standin.short_descriptions) == ({"": "long"}, {"uk": "short"})
    with pytest.raises(BadRequest, match="command_invalid"):
        await client.set_my_commands([("шлях", "Шлях")])
    with pytest.raises(BadRequest, match="sharetext_invalid"):
        await client.set_my_short_description("x" * 121)


def test_old_messages_files_and_presses_are_dropped(monkeypatch):
    monkeypatch.setattr(world, "KEPT_MESSAGES", 2)
    monkeypatch.setattr(files, "KEPT_BYTES", 2 * files.LEAST_WEIGHT)
    monkeypatch.setattr(world, "KEPT_QUERIES", 2)
    standin = StandIn("1:made-up")
    pupil, group = standin.add_user("Pupil"), standin.add_group("Club")
    sent = [standin.upload(pupil, group, "file", b"four") for _ in range(3)]
    presses = [standin.press(pupil, group, message, "data") for message in sent]
    assert (group.messages, list(standin.queries)) == (sent[1:], presses[1:])
    assert standin.file(sent[1]["document"]["file_id"]) == b"four"
    with pytest.raises(Refusal, match="wrong file identifier"):
        standin.file(sent[0]["document"]["file_id"])
