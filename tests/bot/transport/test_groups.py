import pytest
from telegram.error import BadRequest

from bot.core.needs import Departure, Title
from bot.transport.lookups import look_up
from tests.support.club import route, text

ROUTE = ["A5", "B3", "D4", "B5", "C7"]


def test_the_answer_quotes_makes_no_sound_and_stays_in_its_topic(club):
    forum = club.telegram.add_group("Forum", [club.coach], [club.pupil], forum=True)
    answer = club.ask(f"/path@{club.telegram.username} A5 C7", chat=forum, topic=5)
    assert answer["reply_to_message"]["message_id"] == club.said["message_id"]
    assert answer["message_thread_id"] == 5
    assert club.telegram.calls_of("sendPhoto")[0].params["disable_notification"] is True


def test_a_reply_thread_is_not_taken_for_a_topic(club):
    club.ask("/path A5 C7", chat=club.group, reply_to=club.telegram.say(club.coach, club.group, "hello"))
    assert "message_thread_id" not in club.telegram.calls_of("sendPhoto")[0].params


def test_the_answer_arrives_though_the_command_was_deleted(club):
    club.telegram.delete(club.group, club.telegram.say(club.pupil, club.group, "/path A5 C7"))
    club.settle()
    assert route(club.last(club.group)) == ROUTE


@pytest.mark.parametrize(
    ("said", "how"),
    [
        ("see you on a5 c7", {}),
        ("a5 c7", {}),
        ("/weather", {}),
        ("/path@OtherBot A5 C7", {}),
        ("/path A5 C7", {"is_automatic_forward": True}),
        ("/path A5 C7", {"forward_origin": {"type": "hidden_user", "date": 1, "sender_user_name": "Someone"}}),
    ],
)
def test_what_is_not_for_the_bot_gets_silence_and_is_not_stored(club, said, how):
    club.telegram.privacy_mode = False
    assert not club.say(said, chat=club.group, **how)
    assert not club.store.database.run("SELECT * FROM inbox")


def test_a_reply_to_the_bot_is_answered_only_if_it_is_squares_for_a_prompt(club):
    prompt, picture = club.ask("/path", chat=club.group), club.ask("/tour E4", chat=club.group)
    assert not club.say("thanks!", chat=club.group, reply_to=prompt)
    assert not club.say("e4 is nice", chat=club.group, reply_to=picture)
    assert route(club.ask("a5 c7", chat=club.group, reply_to=prompt)) == ROUTE


def test_anonymous_admins_are_served(club):
    assert route(club.ask("/path A5 C7", club.coach, club.group, anonymous=True)) == ROUTE


def test_only_an_edit_that_changes_the_command_is_answered(club):
    club.ask("/path A5 C9", chat=club.group)
    counts = []
    for edited in ("/path A5 C9", "/path A5 C7", "/path  a5 c7", "/path A5 C9"):
        club.restart()
        club.telegram.edit(club.group, club.said, edited)
        club.settle()
        counts.append(len(club.answers(club.group)))
    assert counts == [1, 2, 2, 3]
    assert route(club.answers(club.group)[1]) == ROUTE


def test_a_reaction_to_a_long_forgotten_command_is_not_answered(club):
    old = club.group.post(club.pupil.json(), {"text": "/path A5 C7"})
    club.telegram.push({"edited_message": old | {"edit_date": old["date"] + 3 * 86400}})
    club.settle()
    assert not club.answers(club.group)


def test_where_photos_are_forbidden_the_route_comes_as_text_and_steps_still_work(club):
    club.group.forbidden |= {"photos", "animations"}
    answer = club.ask("/path A5 C7", chat=club.group)
    assert "A5 → B3 → D4 → B5 → C7" in answer["text"]
    club.press(answer, "▶")
    assert answer["text"].startswith("Move 1")


def test_where_animations_or_files_are_forbidden_something_plainer_comes(club):
    club.group.forbidden |= {"animations", "documents"}
    answer = club.ask("/search A1 5x5", chat=club.group)
    assert "not allowed to send animations" in answer["caption"]
    club.telegram.upload(club.pupil, club.group, "CHESS.DAT", b"A5 C7", reply_to=answer)
    club.settle()
    assert "4\nB3\nD4\nB5\nC7" in club.last(club.group)["text"]


def test_an_answer_follows_a_group_that_became_a_supergroup(club):
    group = club.telegram.add_group("Small", [club.coach], supergroup=False)
    club.telegram.say(club.coach, group, "/path A5 C7")
    supergroup = club.telegram.upgrade(group)
    club.settle()
    assert route(club.last(supergroup)) == ROUTE


def test_a_group_is_named_and_left_by_its_old_id_though_those_calls_do_not_tell_the_new_one(club):
    group = club.telegram.add_group("Small", [club.coach], supergroup=False)
    answer = club.ask("/help", club.coach, group)
    supergroup, bot = club.telegram.upgrade(group), club.link.bot
    for call in (bot.leave_chat(group.id), bot.edit_message_text("new", group.id, answer["message_id"])):
        with pytest.raises(BadRequest):
            club.run(call)
    assert club.run(look_up(bot, Title(group.id))) == "Small"
    assert (club.run(look_up(bot, Departure(group.id))), supergroup.bot_removed) == ("", True)


def test_private_chatter_gets_a_pointer_and_is_never_stored(club):
    club.telegram.fail(["sendMessage"], 502, "Bad Gateway", times=2)
    club.telegram.say(club.pupil, club.private(), "my unmistakable secret")
    club.wait(0.3)
    assert club.store.inbox.unanswered()
    assert b"unmistakable" not in club.database.read_bytes()
    club.settle()
    assert "/help" in text(club.last())


@pytest.mark.parametrize("join_leads_by", [-2, 0, 2])
def test_an_upgrade_is_not_greeted_whichever_update_comes_first(club, join_leads_by):
    telegram = club.telegram
    old, new = (telegram.add_group("Small", [club.coach], supergroup=is_new) for is_new in (False, True))
    club.ask("/settings uk", club.coach, old)
    states = {"old_chat_member": "left", "new_chat_member": "member"}
    members = {key: {"user": telegram.me, "status": status} for key, status in states.items()}
    join = {"my_chat_member": {"chat": new.json(), "from": club.coach.json(), "date": club.now()} | members}
    moved = {"message": new.post(club.coach.json(), {"migrate_from_chat_id": old.id})}
    for update in (moved, join) if join_leads_by < 0 else (join, moved):
        telegram.push(update)
        club.wait(abs(join_leads_by))
    club.settle()
    assert not club.answers(new)
    assert club.store.chats.choices(new.id).language == "uk"
