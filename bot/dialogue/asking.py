"""Runs a command. For one about a board, it prompts for squares, refuses spoilers and says why there is no route."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from bot.core.handlers import Command, Tap, find_tap
from bot.core.layout import add_button
from bot.core.payloads import Payload, StaleButtonError, pack, require
from bot.core.replies import MAX_CAPTION, Edit, Later, Replies, Send
from bot.core.request import RefusalError, Request
from bot.dialogue import picker, played_games
from bot.dialogue.commands import (
    BareCommand,
    QuestionCommand,
    Run,
    WordsCommand,
    example_line,
    takes_games,
    takes_studies,
)
from bot.domain.notes import Noted, with_every_attack
from bot.domain.positions import with_capture, with_check, without_attacks
from bot.domain.proofs import Proof, picture, prove
from bot.domain.questions import MAX_ROUTE, MAX_STARS, Form, Question
from bot.domain.rules import by_other_rule
from bot.domain.solutions import path_seconds
from bot.reading import Mistake, read_no_words
from bot.reading.fen import game_in, played_in
from bot.reading.folding import fold
from bot.reading.lists import with_chapters_listed
from bot.storage import optional
from bot.wording import length, lines, paragraphs, plain
from bot.wording.problems import mistake_text, no_route_text, notes_text
from bot.wording.routes import fight_for, position_of, with_question
from solver import Board, NoRoute, Undecided, reasons


class Ask(Payload, verb="ask"):
    """A button that runs a command on this board and these squares."""

    command: str
    question: Question


class OnAnswer(Payload):
    """The base of the buttons that carry their answer's own question. A reply to such a message is a follow-up."""

    @property
    def asked(self) -> tuple[str, Question]:
        """The command's name, and the question."""
        fields = vars(self)
        return fields.get("command", self.verb), fields["question"]


class Change(OnAnswer, verb="change"):
    """Says how to follow an answer up. It stands under those that have no other button to carry their question."""

    command: str
    question: Question


class ShowAttacks(OnAnswer, verb="attacks"):
    """Redraws the answer to a question about a game, with every attacked square or without."""

    is_shown: bool
    command: str
    question: Question


def run(request: Request, command: Command, text: str) -> Replies:
    """Answers a command with these words after it. A mistake in them is refused, with an example."""
    if not request.chat.is_group and (other := request.features.find(Command, command.in_private)):
        return run(request, other, text)
    command.admit(request)
    if command.ignores_edits and request.chat.is_group and _has_acted(request):
        raise request.refusal("problem.already-done")
    try:
        return _answer_words(request, command, text)
    except Mistake as mistake:
        raise refusal_of(request, command, mistake) from None


def refusal_of(request: Request, command: Command, mistake: Mistake) -> RefusalError:
    return RefusalError(lines(mistake_text(request.words, mistake), _advice(request, command, mistake)))


def _has_acted(request: Request) -> bool:
    """Whether this message did something before it was edited. A command that acts leaves an effect to say so."""
    effect = request.effect()
    return effect is not None and not effect.prompt


def _answer_words(request: Request, command: Command, text: str) -> Replies:
    if takes_studies(command):
        text = with_chapters_listed(text)
    if takes_games(command) and (source := game_in(fold(text))):
        chosen = played_games.choose(request, command, played_games.games_in(request, source))
        if not isinstance(chosen, str):
            return chosen
        text = chosen
    match command:
        case QuestionCommand():
            return ask(request, command, command.read(text))
        case WordsCommand():
            return command.answer(request, text.replace(played_in(text), ""))  # It would hint at a puzzle's answer.
    assert isinstance(command, BareCommand)
    read_no_words(text)
    return command.answer(request)


def _advice(request: Request, command: Command, mistake: Mistake) -> str:
    """What to type instead. Nothing if an example would not help with this mistake."""
    if mistake.suggestion:
        return request.words("problem.suggestion", example=f"/{command.name} {mistake.suggestion}")
    return example_line(request, command) if mistake.needs_example else ""


def ask(request: Request, command: QuestionCommand, question: Question) -> Replies:
    """Answers the question, or prompts for the squares that it lacks."""
    command.admit(request)
    if question.warnsdorff and not command.takes_warnsdorff:
        raise request.refusal("search.only-here")
    if picker.missing(command, question) > 0:
        prompt = picker.prompt(request, command, question)
        return with_other_reading(request, question, prompt, partial(Ask, command.name))
    request.store.conversations.note_question(request.chat.id, request.sender.id, None)
    if command.guard:
        command.guard(request, question)
    if _may_be_followed(command):
        note_answer(request, command.name, question)
    answer = partial(_answer, request, command, question)
    return [Later(answer)] if command.is_heavy else answer()


def note_answer(request: Request, command: str, question: Question) -> None:
    """Makes this the answer that private words follow up."""
    if not request.chat.is_group:
        request.store.conversations.note_last_answer(request.chat.id, pack(Change(command, question)))


def _answer(request: Request, command: QuestionCommand, question: Question, *, shows_attacks: bool = False) -> Replies:
    try:
        replies = command.answer(request, question)
    except Undecided:
        replies = request.say(paragraphs(request.words("problem.undecided"), position_of(request.words, question)))
    except NoRoute as error:
        proof = prove(question, error, tour=command.form in (Form.TOUR, Form.SQUARE))
        replies = say_no(request, proof, states_question=True)
        for label, other in _near_questions(request, command, question, proof):
            replies = with_button(request, replies, label, Ask(command.name, other))
    toggle = ShowAttacks(not shows_attacks, command.name, question)
    replies = with_views(request, command, question, replies, toggle, shows_attacks=shows_attacks)
    replies = with_other_reading(request, question, replies, partial(Ask, command.name))
    rows = replies[0].content.keyboard if isinstance(replies[0], Send) else ()
    taps = (find_tap(request.features, button.data or "") for row in rows for button in row)
    is_plain_verdict = command.form is Form.ROUTE and question.board == Board()
    if (
        is_plain_verdict
        or not _may_be_followed(command)
        or any(tap and issubclass(tap.payload, OnAnswer) for tap in taps)
    ):
        return replies
    return with_button(request, replies, request.words("button.change"), Change(command.name, question))


def _may_be_followed(command: QuestionCommand) -> bool:
    """Whether it gives an answer or a verdict, and does not begin a game."""
    return command.is_read_only or command.form is Form.ROUTE


def with_views(
    request: Request,
    command: QuestionCommand,
    question: Question,
    replies: Replies,
    toggle: Payload | None = None,
    *,
    shows_attacks: bool = False,
) -> Replies:
    """Adds the button for the other rule, and a `toggle` that shows or hides a game's attacked squares.

    Every redraw of an answer calls it too, so that they stay. If the toggle hides the squares, they are drawn.
    """
    board, seconds = question.board, path_seconds(question.board)
    if command.prefers_exchanges and (changed := request.compute(seconds, by_other_rule, question, command.form)):
        label = request.words("button.exchanges" if changed.board.counts_exchanges else "button.strict")
        replies = with_button(request, replies, label, Ask(command.name, changed))
    first = replies[0]
    if not (isinstance(first, Send | Edit) and isinstance(scene := first.content.scene, Noted)):
        return replies
    if not (board.is_game and scene.notes) or board.ignores_attacks or question.line:  # A button holds no line.
        return replies
    if question.other_reading:  # Its button takes the last place in the row.
        return replies
    toggle = toggle or ShowAttacks(True, command.name, question)
    if not shows_attacks:
        return with_button(request, replies, request.words("button.show-attacks"), toggle)
    replies = [replace(first, content=replace(first.content, scene=with_every_attack(scene))), *replies[1:]]
    legend = request.words("chess.legend" if board.counts_exchanges else "chess.legend-strict")
    return with_button(request, _with_note(request, legend, replies), request.words("button.hide-attacks"), toggle)


def _near_questions(
    request: Request, command: QuestionCommand, question: Question, proof: Proof
) -> list[tuple[str, Question]]:
    """Questions that are like one that has no route, and do have one, each with a label for its button."""
    words = request.words
    if proof.other_start is not None:
        label = words("button.other-start", square=question.board.name(proof.other_start))
        return [(label, replace(question, squares=(proof.other_start,)))]
    if command.form not in (Form.PAIR, Form.STARS):
        return []
    check = request.compute(path_seconds(question.board), with_check, question)
    others = {
        "button.capture": with_capture(question),
        "chess.check-button": check,
        "button.ignore": without_attacks(question),
    }
    return [(words(key), other) for key, other in others.items() if other]


def say_no(request: Request, proof: Proof, *, states_question: bool = False) -> Replies:
    """Says that there is no route, and draws why."""
    words, board, argument = request.words, proof.question.board, proof.argument
    fight = fight_for(words, board, (argument.target,)) if isinstance(argument, reasons.TargetAttacked) else ""
    caption = lines(no_route_text(words, proof, drawn=True), fight, position_of(words, proof.question))
    caption = with_question(words, caption, proof.question) if states_question else caption
    return request.say(caption, scene=request.compute(path_seconds(board), picture, proof))


def with_other_reading(
    request: Request, question: Question, replies: Replies, asking: Callable[[Question], Payload]
) -> Replies:
    """Adds a button for the second way to read what was typed, if there is one.

    Coordinates such as (1, 2) may count from 0, and `ф` may be an `a` that was typed in the Cyrillic keyboard layout.
    """
    if question.notes:
        replies = _with_note(request, notes_text(request.words, question), replies)
    if question.pairs_from is not None:
        replies = _with_note(request, request.words("problem.pairs-read", first=question.pairs_from), replies)
    if (other := question.other_reading) is None:
        return replies
    if question.pairs_from is not None:
        return with_button(request, replies, request.words("button.from-zero"), asking(other))
    if other.squares != question.squares:
        squares = other.squares
    else:
        squares = (other.end,) if other.end is not None and other.end != question.end else ()
        squares += tuple(sorted(other.board.occupied - question.board.occupied))
    return with_button(request, replies, " ".join(map(other.board.name, squares[:5])) + "?", asking(other))


def _with_note(request: Request, note: str, replies: Replies) -> Replies:
    """Adds a line to the first reply, or sends it on its own if there is no room."""
    first = replies[0]
    if isinstance(first, Send | Edit) and length(text := lines(first.content.text, note)) <= MAX_CAPTION:
        return [replace(first, content=replace(first.content, text=text)), *replies[1:]]
    return replies + request.say(note)


def with_button(request: Request, replies: Replies, label: str, payload: Payload) -> Replies:
    """Adds a button to the first reply. It is left out if its question would need storing, and cannot be stored."""
    first = replies[0]
    if isinstance(first, Send | Edit):
        with optional():
            button = request.labelled(plain(label), payload)
            return [replace(first, content=add_button(first.content, button)), *replies[1:]]
    return replies


def command_for(request: Request, name: str, question: Question) -> QuestionCommand:
    """The command that a button names. Raises StaleButtonError if it takes no such question."""
    if (command := request.features.find(QuestionCommand, name)) is None:
        raise StaleButtonError
    most = {Form.PAIR: 2, Form.STARS: 1 + MAX_STARS, Form.ROUTE: MAX_ROUTE}.get(command.form, 1)
    require(len(question.squares) <= most)
    return command


@Tap(Ask)
def _press_ask(request: Request, payload: Ask) -> Replies:
    return ask(request, command_for(request, payload.command, payload.question), payload.question)


@Tap(ShowAttacks, redraws=True, is_heavy=True, is_read_only=True)
def _press_attacks(request: Request, payload: ShowAttacks) -> Replies:
    question = payload.question
    command = command_for(request, payload.command, question)
    require(question.board.is_game and command.prefers_exchanges and picker.missing(command, question) <= 0)
    if command.guard:
        command.guard(request, question)
    first = _answer(request, command, question, shows_attacks=payload.is_shown)[0]
    assert isinstance(first, Send)
    signature = "\n" + request.words("picker.asked-by", name=request.sender.name)  # They only tapped.
    return request.redraw(replace(first.content, text=first.content.text.replace(signature, "")))


@Tap(Change, redraws=True, is_read_only=True)
def _press_change(request: Request, _: Change) -> Replies:
    return [request.toast("problem.how-to-change")]


@Tap(Run)
def _press_run(request: Request, payload: Run) -> Replies:
    command = request.features.find(Command, payload.command)
    if command is None or not command.has_button:
        raise StaleButtonError
    return run(request, command, payload.words)
