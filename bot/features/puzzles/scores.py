"""Who has solved what: /top for the group, and a puzzle's digest for its coach."""

from bot.core.replies import MAX_TEXT, Replies
from bot.core.request import Request
from bot.domain.timetable import month_start
from bot.storage.puzzles import Puzzle, Result
from bot.wording import Words, length, lines, paragraphs
from bot.wording.tasks import statement

PLACES = 20


def top(request: Request) -> Replies:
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


def digest(request: Request, chosen: Puzzle) -> Replies:
    """Who tried, how often, and with which hints. It goes to an admin's private chat."""
    words = request.words
    if not request.is_admin(chosen.chat):
        raise request.refusal("digest.admins-only")
    rows = [_digest_row(words, result) for result in request.store.results.all_of(chosen)]
    pages = [paragraphs(statement(words, chosen.task), words("digest.title" if rows else "digest.nobody"))]
    for row in rows:
        if length(pages[-1]) + length(row) < MAX_TEXT:
            pages[-1] = lines(pages[-1], row)
        else:
            pages.append(row)
    return request.send(*map(request.content, pages))


def _digest_row(words: Words, result: Result) -> str:
    progress = result.progress
    hints = ", ".join(words(f"digest.hint-{hint}") for hint in progress.hints)
    return words(
        "digest.solved" if progress.is_solved else "digest.unsolved",
        name=result.name,
        attempts=words("count.attempts", count=progress.attempts),
        hints=words("digest.hints", hints=hints) if hints else words("digest.no-hints"),
    )
