import asyncio

import pytest
from telegram.error import BadRequest, ChatMigrated, Conflict, Forbidden


async def open_poll(standin):
    """A long poll that has begun to wait."""
    poll = asyncio.create_task(standin.call("getUpdates", {"timeout": 30}, {}))
    await asyncio.sleep(0)
    assert not poll.done()
    return poll


async def test_updates_stay_until_a_higher_offset_confirms_them(standin, client, pupil):
    for text in "abc":
        standin.say(pupil, standin.private_chat(pupil), text)
    first, second, _ = await client.get_updates()
    assert first.message.from_user.language_code == "uk"
    assert len(await client.get_updates()) == 3
    assert [update.message.text for update in await client.get_updates(second.update_id + 1)] == ["c"]


async def test_update_pushed_again_arrives_again(standin, client):
    update = standin.push({})
    await client.get_updates()
    assert not await client.get_updates(update["update_id"] + 1)
    standin.push(update)
    assert [again.update_id for again in await client.get_updates(update["update_id"] + 1)] == [update["update_id"]]


async def test_long_poll_ends_with_a_message_or_its_timeout(standin, pupil):
    assert await standin.call("getUpdates", {"timeout": 0.01}, {}) == []
    poll = await open_poll(standin)
    standin.say(pupil, standin.private_chat(pupil), "hello")
    assert (await poll)[0]["message"]["text"] == "hello"


async def test_second_poll_ends_the_first(standin, client):
    poll = await open_poll(standin)
    assert await client.get_updates() == ()
    await asyncio.wait([poll])
    assert poll.exception().code == 409


async def test_webhook_excludes_polling(standin, client):
    await client.set_webhook("https://hook.invalid/in", secret_token="123")
    assert standin.webhook["secret_token"] == "123"
    assert (await client.get_webhook_info()).url == "https://hook.invalid/in"
    with pytest.raises(Conflict):
        await client.get_updates()
    await client.delete_webhook()
    assert await client.get_updates() == ()


async def test_edit_is_a_new_update_if_its_kind_is_allowed(standin, client, pupil):
    chat = standin.private_chat(pupil)
    message = standin.say(pupil, chat, "/path")
    standin.edit(chat, message, "second")
    await client.get_updates(allowed_updates=["message"])
    standin.edit(chat, message, "third")
    sent, edited = await client.get_updates()
    assert (sent.message.text, edited.edited_message.text, chat.messages[0]["text"]) == ("/path", "second", "third")
    assert not edited.edited_message.entities


async def test_privacy_mode_passes_only_commands_and_replies_to_the_bot(standin, client, group, pupil):
    await client.send_message(group.id, "from the bot")
    standin.say(pupil, group, "reply", reply_to=group.messages[0])
    for text in ["chatter", "see /path", "/path@OtherBot", "/path", "/tour@knightplaygroundbot E4"]:
        standin.say(pupil, group, text)
    standin.upload(pupil, group, "CHESS.DAT", b"A5")
    standin.privacy_mode = False
    standin.say(pupil, group, "overheard")
    heard = [update.message.text for update in await client.get_updates()]
    assert heard == ["reply", "/path", "/tour@knightplaygroundbot E4", "overheard"]
    assert (await client.get_me()).can_read_all_group_messages


async def test_a_new_bot_gets_bare_commands_only_while_it_is_the_last_bot_to_post(standin, client, group, coach):
    standin.add_bot(group)
    joined, service = await client.get_updates()
    change = joined.my_chat_member
    assert (change.old_chat_member.status, change.new_chat_member.status) == ("left", "member")
    assert [member.id for member in service.message.new_chat_members] == [client.id]

    early = standin.say(coach, group, "/early")
    standin.say(coach, group, f"/named@{standin.username}")
    await client.send_message(group.id, "from the bot")
    standin.say(coach, group, "/anonymous", anonymous=True)
    group.post({"id": 7, "is_bot": True, "first_name": "Other"}, {"text": "from another bot"})
    late = standin.say(coach, group, "/late")
    group.bot_is_admin = True
    standin.say(coach, group, "chatter")
    heard = [update.message.text for update in await client.get_updates(service.update_id + 1)]
    assert heard == [f"/named@{standin.username}", "/anonymous", "chatter"]
    assert group.withheld == {early["message_id"], late["message_id"]}


async def test_topics_threads_and_anonymous_admins(standin, client, group, coach):
    standin.say(coach, group, "/a", topic=7, anonymous=True)
    root = standin.say(coach, group, "chatter")
    standin.say(coach, group, "/b", reply_to=root)
    in_topic, in_thread = [update.message for update in await client.get_updates()]
    assert (in_topic.is_topic_message, in_topic.reply_to_message.message_id) == (True, 7)
    assert (in_topic.from_user.id, in_topic.sender_chat.id) == (1087968824, group.id)
    assert (bool(in_thread.is_topic_message), in_thread.message_thread_id) == (False, root["message_id"])


async def test_press_is_answered_once(standin, client, group, pupil):
    message = standin.say(pupil, group, "chatter")
    standin.delete(group, message)
    query_id = standin.press(pupil, group, message, "data")
    (update,) = await client.get_updates()
    assert not update.callback_query.message.is_accessible
    with pytest.raises(BadRequest, match="too_long"):
        await update.callback_query.answer("x" * 201)
    await update.callback_query.answer("42", show_alert=True)
    assert standin.toasts[query_id] == {"callback_query_id": query_id, "text": "42", "show_alert": True}
    for stale in (query_id, "1"):
        with pytest.raises(BadRequest, match="too old"):
            await client.answer_callback_query(stale)


async def test_bot_writes_only_where_it_is_wanted(standin, client, group, pupil):
    private = standin.private_chat(pupil)
    with pytest.raises(Forbidden, match="can't initiate"):
        await client.send_message(private.id, "hello")
    for chat, cause in [(private, "blocked by the user"), (group, "kicked from the supergroup")]:
        standin.remove_bot(chat)
        assert (await client.get_updates())[-1].my_chat_member.new_chat_member.status == "kicked"
        with pytest.raises(Forbidden, match=cause):
            await client.send_message(chat.id, "hello")
    standin.say(pupil, private, "/start")
    assert (await client.send_message(private.id, "hello")).text == "hello"


async def test_upgraded_group_points_to_its_new_id(standin, client, coach):
    old = standin.add_group("Club", admins=[coach], supergroup=False)
    new = standin.upgrade(old)
    left, arrived = [update.message for update in await client.get_updates()]
    assert (left.migrate_to_chat_id, arrived.migrate_from_chat_id) == (new.id, old.id)
    with pytest.raises(ChatMigrated) as migrated:
        await client.send_message(old.id, "hello")
    assert migrated.value.new_chat_id == new.id
