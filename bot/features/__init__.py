"""The features. Each declares itself once, and is registered here, in the order of the menu."""

from bot.core import asking, playing
from bot.core.feature import Features
from bot.features import check, course, game, help, olympiad, privacy, puzzles, routes, settings, teaching

FEATURES = Features(
    routes.FEATURE,
    course.FEATURE,
    puzzles.FEATURE,
    game.FEATURE,
    check.FEATURE,
    teaching.FEATURE,
    olympiad.FEATURE,
    settings.FEATURE,
    privacy.FEATURE,
    help.FEATURE,
    asking.FEATURE,
    playing.FEATURE,
)
