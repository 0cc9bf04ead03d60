"""A coach's own puzzles: the tasks that a text gives, and what is wrong with the others."""

from dataclasses import dataclass

from bot.core.replies import Replies
from bot.core.request import RefusalError, Request
from bot.dialogue import spoilers
from bot.domain.proofs import prove
from bot.domain.puzzles import MOST_IN_A_SET, USUAL_TOPIC
from bot.domain.questions import Question
from bot.domain.tasks import Task, UnfitError, is_whole, makers
from bot.reading import Cause, Mistake, guess_form, read_level
from bot.reading.guessing import is_size_alone
from bot.reading.lists import read_puzzle, split_puzzles, split_title, with_chapters_listed
from bot.reading.selections import split_selection, topic_in, without_topic
from bot.wording import Words, lines, paragraphs
from bot.wording.problems import mistake_text, reason_text
from bot.wording.routes import MOST_NAMED, and_more, spelled
from solver import NoRoute, game, reasons

_SECONDS_FOR_A_CHARACTER = 4e-4
"""A rough guess. The slowest puzzles for their length have ten stars."""


@dataclass(frozen=True)
class WrongLine:
    number: int
    """Its place in the list, from 1. Blank lines are not counted."""
    text: str
    cause: str
    """A sentence, ready to be sent."""


@dataclass(frozen=True)
class OwnPuzzles:
    tasks: tuple[Task, ...]
    wrong: tuple[WrongLine, ...]


def is_own(text: str) -> bool:
    """Whether the text is about squares or a board, and so does not ask for fresh puzzles."""
    return bool(guess_form(text)) or is_size_alone(text)


def read_own(request: Request, text: str, most: int = MOST_IN_A_SET, *, is_list: bool = False) -> OwnPuzzles:
    """Reads and solves the puzzles. Raises RefusalError if there are too many, or in private if one is a spoiler."""
    try:
        items = split_own(text, most, is_list=is_list)
    except Mistake as mistake:
        raise RefusalError(mistake_text(request.words, mistake)) from None
    own = request.compute(_SECONDS_FOR_A_CHARACTER * sum(map(len, items)), check_own, request.words, items)
    if not request.chat.is_group:
        for task in own.tasks:
            spoilers.guard_squares(request, task.board, task.squares)
    return own


def typed_tasks(request: Request, text: str, most: int) -> tuple[tuple[Task, ...], Replies]:
    """The tasks of a typed command, and a message that names the lines which are left out.

    Only a list that names a topic may lose lines. For any other, or if none is right, it raises RefusalError.
    """
    own = read_own(request, text, most)
    if own.wrong and not (own.tasks and topic_in(text)):
        raise RefusalError(refusal_text(request.words, own))
    left_out = lines(request.words("own.left-out"), wrong_text(request.words, own.wrong))
    return own.tasks, request.say(left_out) if own.wrong else []


def refusal_text(words: Words, own: OwnPuzzles) -> str:
    """Says why nothing was made. A puzzle that came alone needs no number."""
    if len(own.tasks) + len(own.wrong) == 1:
        return own.wrong[0].cause
    return paragraphs(wrong_text(words, own.wrong), words("own.send-again"))


def split_own(text: str, most: int, *, is_list: bool = False) -> tuple[str, ...]:
    """The text of each puzzle. Raises Mistake if there are more than `most`."""
    items = split_puzzles(with_chapters_listed(text), is_list=is_list)
    if len(items) > most:
        raise Mistake(Cause.COUNT_LIMITS, text=str(len(items)), limit=most)
    return tuple(items)


def check_own(words: Words, items: tuple[str, ...]) -> OwnPuzzles:
    """Reads and solves each puzzle."""
    numbers: dict[Task, int] = {}
    wrong = []
    for number, item in enumerate(items, 1):
        title, text = split_title(item)
        try:
            task = _solved(words, text)
        except RefusalError as refusal:
            wrong.append(WrongLine(number, title, refusal.text))
        else:
            if numbers.setdefault(task, number) != number:
                wrong.append(WrongLine(number, title, words("own.twice", number=numbers[task])))
    return OwnPuzzles(tuple(numbers), tuple(wrong))


def _solved(words: Words, text: str) -> Task:
    """The task of one puzzle. Raises RefusalError, with the cause."""
    try:
        refuse_selection(words, text)
        topic = topic_in(text)
        question = read_puzzle(without_topic(text) if topic else text)
    except Mistake as mistake:
        raise RefusalError(mistake_text(words, mistake)) from None
    if is_whole(question) and (other := question.other_reading):
        raise RefusalError(words("own.two-readings", read=spelled(question), other=spelled(other)))
    try:
        return solved_task(question, topic or USUAL_TOPIC)
    except UnfitError as error:
        raise RefusalError(words.phrase(*error.args)) from None
    except NoRoute as error:
        reason = reason_text(words, prove(question, error, tour=False))
        raise RefusalError(f"{words('problem.no-path')} {reason}") from None


def refuse_selection(words: Words, text: str) -> None:
    """Raises RefusalError if a text that has squares or a size also asks for a fresh puzzle."""
    others = {word for word in set(text.split()) if split_selection(word)[1]}
    other = [word for word in text.split() if word in others]
    if other != text.split() and is_size_alone(" ".join(other)):
        raise RefusalError(words("own.size-is-fixed"))
    if any(map(read_level, text.split())) and guess_form(text):
        raise RefusalError(words("puzzle.needs-two-squares"))


def solved_task(question: Question, topic: str = USUAL_TOPIC) -> Task:
    """The task that a coach means by the question. Raises UnfitError, or NoRoute if it cannot be solved."""
    task = makers()[topic].composed(question)
    board, solution = task.board, task.solution
    # A puzzle captures nothing on its way, so if one of its solutions is legal chess, they all are.
    moves = game.play(board, solution) if board.is_game else None
    if moves and any(move.checker is not None for move in moves) and (danger := game.danger(board, solution[:1])):
        raise NoRoute(danger)
    if moves is not None and len(moves) < task.optimum:
        raise NoRoute(reasons.TargetOccupied(solution[-1]))
    return task


def wrong_text(words: Words, wrong: tuple[WrongLine, ...]) -> str:
    """Names each wrong line by its number and cause."""
    named = (f"{words('own.line', number=line.number, text=line.text)} {line.cause}" for line in wrong[:MOST_NAMED])
    return lines(*named, and_more(words, len(wrong) - MOST_NAMED))
