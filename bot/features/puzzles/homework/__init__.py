"""/homework: a coach makes a set with buttons in private, sees it with its solutions, and then posts it."""

from bot.core.events import Delivered
from bot.core.feature import Feature
from bot.core.handlers import Listener, Menu, Tap
from bot.dialogue.commands import WordsCommand
from bot.features.puzzles.homework import buttons, changing, opening, posting
from bot.features.puzzles.links import HomeworkLink, PostAgain

FEATURE: Feature = (
    WordsCommand("homework", opening.homework, page="club", menu=Menu.ADMINS, for_admins=True),
    Tap(HomeworkLink, opening.follow_link),
    Tap(PostAgain, opening.post_again, for_admins=True),
    Tap(
        buttons.Show,
        changing.show,
        on_reply=changing.reply_with_own,
        takes_any_reply=True,
        for_admins=True,
        redraws=True,
    ),
    Tap(buttons.ChooseGroup, changing.choose_group, for_admins=True, redraws=True),
    Tap(buttons.ChoosePuzzles, changing.choose_puzzles, for_admins=True, redraws=True),
    Tap(buttons.ChooseUsual, changing.choose_usual, for_admins=True, redraws=True),
    Tap(buttons.ChooseZone, changing.choose_zone, for_admins=True, redraws=True),
    Tap(
        buttons.ChooseDay,
        changing.choose_day,
        on_reply=changing.type_deadline,
        takes_time=True,
        for_admins=True,
        redraws=True,
    ),
    Tap(
        buttons.ChooseHour,
        changing.choose_hour,
        on_reply=changing.type_deadline,
        takes_time=True,
        for_admins=True,
        redraws=True,
    ),
    Tap(buttons.ChooseMinutes, changing.choose_minutes, for_admins=True, redraws=True),
    Tap(buttons.Swap, changing.swap, for_admins=True),
    Tap(buttons.PutBack, changing.put_back, for_admins=True),
    Tap(buttons.Remove, changing.remove, for_admins=True),
    Tap(buttons.Print, posting.print_draft, for_admins=True),
    Tap(buttons.Post, posting.post, for_admins=True),
    Listener(Delivered, posting.report),
)
