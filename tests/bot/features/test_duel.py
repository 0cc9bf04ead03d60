import re
from random import Random

import pytest

from bot.domain.opponent import secret_position
from bot.features.games.duel import duel_in
from solver.duel import pairing, winning_moves
from tests.support.checker import check_moves, free_points, neighbours, point
from tests.support.club import button, labels, route, rows, sentence, text


def stored(club, chat=None, number=1):
    post = club.store.posts.get("duel", number)
    return duel_in(post) if post and post.chat.id == (chat or club.group).id else None


def moves(message):
    return [label for label in labels(message) if re.fullmatch("[A-H][1-8]", label)]


def begun(club, words=""):
    """The message of a group's duel, in which the pupil moves first and the coach second."""
    message = club.ask(f"/duel {words}", chat=club.group)
    assert club.press(message, "Join", club.coach) == sentence("duel.joined-second")
    return message


def finished(club):
    """On 2×3 the first move ends it."""
    message = begun(club, "2x3 A1")
    club.press(message, "B3")
    return message


def test_random_taps_by_three_people_move_the_knight_only_in_turn(club):
    random, people = Random(5), [club.pupil, club.coach, club.ukrainian]
    message = begun(club, "4x4 avoid B2")
    seen, duel = [], stored(club)
    while not duel.is_over:
        current = rows(message)[0]
        seen += current
        person, key = random.choice(people), random.choice(random.choice([seen, current]))
        toast, before = club.press_data(message, key["callback_data"], person), duel
        duel = stored(club)
        counts = key in current and person is people[(len(before.route) - 1) % 2]
        assert duel.route == before.route + (duel.board.square(key["text"]),) * counts
        assert toast
        assert (toast == sentence("duel.moved", square=key["text"])) == counts
        names = list(map(duel.board.name, duel.route))
        check_moves(names, 4, 4, ["B2"])
        assert len(set(names)) == len(names)
        assert sorted(map(point, moves(message))) == sorted(
            neighbours(point(names[-1]), free_points(4, 4, ["B2", *names]))
        )
    assert len(duel.route) > 4
    assert text(message).startswith(sentence("duel.won", name=people[len(duel.route) % 2].name))
    assert text(message).startswith("🎉")
    assert club.answers(club.group) == [message]


def test_one_other_person_is_seated_and_a_group_has_one_duel(club):
    message = club.ask("/duel", chat=club.group)
    assert club.press(message, "Join") == sentence("duel.your-own")
    assert club.press(message, "Cancel", club.coach) == sentence("duel.not-yours")
    join = button(message, "Join")["callback_data"]
    taps = [club.telegram.press(person, club.group, message, join) for person in (club.coach, club.ukrainian)]
    club.settle()
    toasts = [club.telegram.toasts[tap]["text"] for tap in taps]
    assert toasts == [sentence("duel.joined-second"), sentence("duel.seats-taken", "uk")]
    assert text(club.ask("/duel", club.ukrainian, club.group)) == sentence("duel.busy", "uk", minutes=5)
    again = club.ask("/duel", club.coach, club.group)  # As a player does whose board was deleted.
    assert (text(message), labels(message)) == (sentence("group-games.moved-down"), [])
    move = moves(again)[0]
    assert club.say(move, club.coach, club.group, reply_to=again) == []
    assert club.say(move, chat=club.group, reply_to=again) == []
    assert route(again)[1:] == [move]
    assert club.press(again, "Resign", club.coach) == sentence("duel.gave-up")
    assert text(again).startswith(sentence("duel.won", name=club.pupil.name))


def test_a_reply_challenges_only_another_person_whose_name_stays_text(club):
    odd = club.telegram.add_user("<b>/forget</b> {mark}")
    club.group.members.append(odd)
    message = club.ask("/duel", chat=club.group, reply_to=club.telegram.say(odd, club.group, "hello"))
    assert odd.name in text(message)
    assert [span["type"] for span in message["caption_entities"]] == ["bold", "code", "code"]
    assert club.press(message, "Join", club.coach) == sentence("duel.for-another", name=odd.name)
    assert club.press(message, "Cancel", odd) == sentence("duel.cancelled")
    for replied in (message, club.said):
        assert sentence("duel.call-anybody") in text(club.ask("/duel", chat=club.group, reply_to=replied))


def test_a_rematch_in_a_group_swaps_the_first_move_once_both_agree(club):
    message = finished(club)
    assert sentence("duel.lost-from-start", square="A1", mark="🔵") in text(message)
    assert club.press(message, "Rematch", club.ukrainian) == sentence("duel.not-yours", "uk")
    assert club.press(message, "Rematch") == sentence("duel.rematch-offered")
    offer = club.last(club.group)
    assert club.press(offer, "Join") == sentence("duel.your-own")
    assert club.press(message, "Rematch", club.coach) == sentence("duel.joined-first")
    assert club.press(offer, "B3") == sentence("duel.not-your-turn")
    assert club.press(offer, "B3", club.coach) == sentence("duel.moved", square="B3")


def test_an_unjoined_or_abandoned_duel_ends_by_itself_across_a_restart(club):
    unjoined = club.ask("/duel", chat=club.group)
    club.restart()
    club.skip(hours=1)
    assert (sentence("duel.unjoined") in text(unjoined), labels(unjoined)) == (True, [])
    message, private = begun(club), club.ask("/duel")
    club.restart()
    club.press(message, moves(message)[0])
    club.skip(hours=1)
    assert sentence("duel.abandoned", minutes=5) in text(message)
    assert moves(private)
    club.skip(days=1)
    assert sentence("duel.abandoned-for-a-day") in text(private)
    club.skip(days=31)
    assert club.store.database.run("SELECT 1 FROM posts UNION SELECT 1 FROM boards") == []


def test_forgetting_a_player_or_turning_games_off_ends_the_duel(club):
    message = begun(club)
    club.press(club.ask("/forget", club.coach), "Yes", club.coach)
    assert (text(message), labels(message), stored(club)) == (sentence("duel.cancelled"), [], None)
    message = begun(club)
    club.ask("/settings games off", club.coach, club.group)
    assert sentence("duel.cancelled") in text(message)
    assert text(club.ask("/duel", chat=club.group)) == sentence("group-games.off")


def test_hard_wins_by_the_pairs_that_it_shows_and_says_where_the_duel_was_lost(club):
    message = club.ask("/duel 5x5 B1 hard")
    board = stored(club, club.private()).board
    while moves(message):
        winning = map(board.name, winning_moves(board, stored(club, club.private()).route))
        club.press(message, min(set(moves(message)).difference(winning) or moves(message)))
    duel = stored(club, club.private())
    won = secret_position(duel)
    origin, played = map(board.name, won[-2:])
    better = board.name(winning_moves(board, won[:-1])[0])
    assert text(message).startswith(sentence("duel.i-won"))
    lost_at = sentence("duel.lost-at", mark="🔵", number=len(won) - 1, origin=origin, square=played, better=better)
    assert lost_at in text(message)
    rest = duel.route[len(won) - 1 :]
    assert {tuple(sorted(pair)) for pair in zip(rest[::2], rest[1::2], strict=True)} <= set(pairing(board, won))
    club.press(message, "secret")
    assert text(club.last()) == sentence("duel.secret", square=played)
    club.press(message, "Rematch")
    assert route(club.last())[0] == "B1"
    assert len(route(club.last())) == 2
    assert sentence("duel.needs-my-slip") in text(club.last())


def test_typed_moves_go_to_the_board_in_front_or_replied_to_and_none_is_lost(club):
    tour, first = club.ask("/play 5x5 A1"), club.ask("/duel 6x6 A1 hard")
    stale = button(first, "C2")["callback_data"]
    assert text(club.ask("A2")).startswith("❌")
    assert route(club.edit(club.said, "b3")[0])[:2] == ["A1", "B3"]
    assert sentence("puzzle.moved-on") in text(club.edit(club.said, "c2")[0])
    assert club.press_data(first, stale) == sentence("duel.old-picture")
    assert sentence("duel.no-help") in text(club.ask("undo"))
    assert route(club.ask("C2", reply_to=tour)) == ["A1", "C2"]
    assert route(club.ask("E1")) == ["A1", "C2", "E1"]
    assert len(route(club.ask(f"I think {moves(first)[0]}", reply_to=first))) == 5
    latest = club.last()
    club.press(club.ask("/privacy"), "Back to the board")
    assert route(club.last()) == route(latest)
    club.ask("/moves")
    assert "From D4" in text(club.ask("D4"))
    assert sentence("duel.resigned", mark="🔵") in text(club.ask("resign"))
    assert route(club.ask("D3")) == ["A1", "C2", "E1", "D3"]


def test_a_win_in_private_opens_with_a_cheer_and_a_late_move_is_told_that_it_is_over(club):
    club.ask("/duel 2x3 A1")
    assert text(club.ask("B3")).startswith("🎉")
    assert text(club.ask("B3")) == sentence("duel.is-over")
    assert text(club.ask("rematch")).startswith(sentence("duel.i-won"))


def test_a_board_with_no_duel_on_it_is_refused(club):
    assert text(club.ask("/duel 2x2")) == sentence("duel.no-move-anywhere")
    assert text(club.ask("/duel 3x3 B2")) == sentence("duel.no-move-from", square="B2")
    for typed in ("avoid Qd5", "4k3/8/8/8/8/2N5/8/4K3 w"):
        assert text(club.ask(f"/duel {typed}")) == sentence("duel.no-pieces")


def test_a_refused_challenge_blocks_nobody(club):
    club.telegram.fail(("sendPhoto",), 400, "Bad Request: TOPIC_CLOSED", times=1)
    assert club.say("/duel", chat=club.group) == []
    assert "⚔️ Join" in labels(club.ask("/duel", club.coach, club.group))


def test_a_duel_goes_on_once_in_the_supergroup_that_its_group_becomes(club):
    club.group = club.telegram.add_group("Basic", [club.coach], [club.pupil], supergroup=False)
    move = moves(begun(club))[0]
    supergroup = club.telegram.upgrade(club.group)
    club.wait(10)
    (message,) = club.answers(supergroup)
    assert club.press(message, move) == sentence("duel.moved", square=move)
    assert route(message)[1:] == [move]


def test_each_topic_has_a_duel_and_its_first_message_is_nobody_to_challenge(club):
    forum = club.telegram.add_group("Forum", [club.coach], [club.pupil], forum=True)
    for topic in (10, 20):
        club.telegram.say(club.coach, forum, "Welcome", topic=topic)
        message = club.ask("/duel", chat=forum, topic=topic)
        assert sentence("duel.call-anybody") in text(message)


def test_a_player_whose_board_is_late_is_told_the_moves_and_can_reply_with_one(club):
    message = begun(club, "A1")
    late = button(message, "C2")["callback_data"]
    club.press(message, "B3")
    told = sentence("duel.picture-coming", square="B3", moves="C1, D2, D4, A5, C5")
    assert club.press_data(message, late, club.coach) == told
    club.say("D4", club.coach, club.group, reply_to=message)
    assert route(message) == ["A1", "B3", "D4"]


def test_a_challenge_by_username_is_told_to_reply_instead(club):
    assert text(club.ask("/duel 6x6 @friend", chat=club.group)) == sentence("duel.no-mention")


def test_the_deliveries_of_private_boards_count_toward_their_players_limit(club, monkeypatch):
    monkeypatch.setattr("bot.storage.limits.ANSWERED_EVENTS", 4)
    for _ in range(6):
        club.ask("/duel 3x4")
    assert len(club.store.database.run("SELECT 1 FROM inbox")) <= 5


def test_the_lessons_wall_on_a1_makes_c2_a_losing_start(club):
    assert sentence("duel.needs-my-slip") in text(club.ask("/duel 8x8 C2 avoid A1 hard"))
    assert sentence("duel.needs-my-slip") not in text(club.ask("/duel 8x8 C2 hard"))


@pytest.mark.parametrize("typed", ["I think {}", "я думаю {}", "{} is my move"])
def test_a_move_among_words_is_played_in_a_group_and_gets_a_reaction(club, typed):
    message = begun(club, "3x3 A1 avoid A3")
    for move, user in (("B3", club.coach), ("C3", club.pupil), ("C2", club.pupil)):
        club.say(typed.format(move), user, club.group, reply_to=message)
    assert route(message) == ["A1", "C2"]
    assert [call.params["reaction"][0]["emoji"] for call in club.telegram.calls_of("setMessageReaction")] == [
        "🤔",
        "🎉",
    ]


def test_a_win_against_the_bot_offers_the_next_level_until_there_is_none(club):
    club.ask("/duel 2x3 A1")
    for level in ("medium", "hard"):
        club.press(club.ask("B3"), "Next level")
        assert text(club.last()).startswith(sentence(f"duel.title-{level}"))
    assert labels(club.ask("B3")) == [sentence("duel.button-rematch")]


@pytest.mark.parametrize(("command", "ending"), [("/duel", "duel.cancelled"), ("/race", "race.unwon")])
def test_only_an_admin_ends_a_running_game_by_a_word_or_a_button(club, command, ending):
    message = club.ask(command, chat=club.group)
    assert text(club.ask(f"{command} stop", chat=club.group)) == sentence("problem.admins-only")
    assert text(club.ask(f"{command} стоп", club.coach, club.group)) == sentence("group-games.ended")
    assert sentence(ending) in text(message)
    assert text(club.ask(f"{command} stop", club.coach, club.group)) == sentence("group-games.none-running")
    message, busy = club.ask(command, chat=club.group), club.ask(command, club.coach, club.group)
    assert club.press(busy, "End it").startswith(sentence("problem.admins-only"))
    assert sentence(ending) not in text(message)
    assert club.press(busy, "End it", club.coach) == sentence("group-games.ended")
    assert sentence(ending) in text(message)
