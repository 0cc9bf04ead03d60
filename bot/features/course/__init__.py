"""The course: /learn teaches it, and /me shows how far one has come."""

from bot.core.feature import Command, Feature, Tap
from bot.features.course import lessons, overview

FEATURE = Feature(
    commands=(
        Command("learn", lessons.learn, "main", aliases="урок уроки вчитися навчання курс"),
        Command("me", overview.me, "learn", aliases="прогрес успіхи"),
    ),
    buttons=(
        Tap("lesson", lessons.press_lesson),  # its id
        Tap("chapters", overview.press_chapters),
        Tap("chapter", overview.press_chapter, redraws=True),  # its name, or nothing for the list
    ),
    links=(Tap("learn", lambda request, _: lessons.learn(request)), Tap("me", lambda request, _: overview.me(request))),
    board=lessons.Lessons(),
    offers=lessons.offers,
)
