"""/top: a group's solvers."""

from bot.core.replies import Replies
from bot.domain.timetable import month_start
from bot.features.request import Request
from bot.wording import Words, lines, paragraphs

PLACES = 20


def top(request: Request, _: str) -> Replies:
    store, words, group = request.store, request.words, request.chat.id
    scores = store.results.scores(group, month_start(store.now(), store.chats.choices(group).zone or "UTC"))
    if not scores:
        return request.say(words("top.nobody"))
    this_month = _table(words, "top.this-month", [(score.this_month, score.name) for score in scores])
    return request.say(paragraphs(this_month, _table(words, "top.in-all", [(s.in_all, s.name) for s in scores])))


def _table(words: Words, title: str, scores: list[tuple[int, str]]) -> str:
    """Equal scores share a place."""
    ranked = sorted((score for score in scores if score[0]), key=lambda score: (-score[0], score[1].casefold()))
    counts = [solved for solved, _ in ranked]
    rows = [
        words("top.row", place=counts.index(solved) + 1, name=name, solved=solved) for solved, name in ranked[:PLACES]
    ]
    more = words("count.more", count=len(ranked) - PLACES) if len(ranked) > PLACES else ""
    return lines(words(title), *rows or [words("top.nobody-yet")], more)
