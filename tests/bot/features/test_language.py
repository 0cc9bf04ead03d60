"""Which language a person is answered in."""

import re

import pytest

from tests.support.club import button, labels, text


def is_ukrainian(message):
    return bool(re.search("[а-я]{4}", text(message)))


def child(club, language):
    club.group.members.append(user := club.telegram.add_user("Child", language))
    return user


@pytest.mark.parametrize("command", ["/puzzle A1 D4", "/learn", "/play", "/me", "/start", "/puzzle"])
def test_any_link_of_a_ukrainian_group_gives_its_language_until_another_is_chosen(club, command):
    club.ask("/settings uk", club.coach, club.group)
    post = club.ask(command, club.coach if "A1" in command else club.pupil, club.group)
    link, polish = "/start " + button(post, "")["url"].partition("=")[2], child(club, "pl")
    assert is_ukrainian(club.ask(link, polish))
    assert not is_ukrainian(club.ask(link, club.pupil))
    club.restart()
    club.press(club.ask("/start", polish), "English", polish)
    assert not is_ukrainian(club.ask(link, polish))
    club.ask("/settings auto", polish)
    assert not is_ukrainian(club.ask(link, polish))


def test_a_group_that_has_not_chosen_gives_the_language_of_its_post(club):
    club.telegram.privacy_mode = False
    russian, post = child(club, "ru"), club.ask("/задача A1 D4", club.coach, club.group)
    assert is_ukrainian(club.follow(post, "", russian))
    assert is_ukrainian(club.ask("/path a1 h8", russian))


def test_start_offers_the_other_language(club):
    assert {"English", "Українська"} & set(labels(club.ask("/start", club.ukrainian))) == {"English"}
    club.press(welcome := club.ask("/start"), "Українська")
    assert is_ukrainian(welcome)
    assert {"English", "Українська"} & set(labels(welcome)) == {"English"}


def test_a_ukrainian_command_is_answered_in_ukrainian_unless_the_chat_has_chosen(club):
    club.telegram.privacy_mode = False
    assert is_ukrainian(club.ask("шлях a1 h8"))
    assert is_ukrainian(club.ask("/шлях a1 h8", chat=club.group))
    assert not is_ukrainian(club.ask("/path a1 h8"))
    assert is_ukrainian(club.ask("/path a1 h8", club.ukrainian))
    club.ask("/settings en", club.coach, club.group)
    assert not is_ukrainian(club.ask("/шлях a1 h8", chat=club.group))
