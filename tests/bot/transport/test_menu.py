from itertools import product

from bot.core.handlers import Command
from bot.features import FEATURES
from bot.features.chat.help import PAGES
from bot.transport.menu import SCOPES
from bot.wording import LANGUAGES


def test_menus_are_short_whatever_was_set_before_and_an_admins_has_the_members_too(club):
    def menu(user, chat, language):
        return [row["command"] for row in club.telegram.menu(user, chat, language)]

    club.telegram.commands = {key: [{"command": "old"}] for key in product(SCOPES, ("", *LANGUAGES))}
    club.restart()
    club.wait(1)
    for language in (*LANGUAGES, "pl"):
        members, admins = menu(club.pupil, club.group, language), menu(club.coach, club.group, language)
        private = menu(club.coach, club.private(club.coach), language)
        for shown in (members, private):
            assert (shown[:2], shown[-1], len(shown) <= 7) == (["path", "tour"], "help", True)
        assert not any(FEATURES.find(Command, name).for_admins for name in members)
        assert not any(FEATURES.find(Command, name).for_groups for name in private)
        assert admins[: len(members)] == members
        assert len(set(admins)) == len(admins)
        assert {command.name for command in FEATURES.all(Command) if command.for_admins} <= set(admins)


def test_every_command_is_on_a_page_of_help():
    assert {command.page for command in FEATURES.all(Command)} <= set(PAGES)
