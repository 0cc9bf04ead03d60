"""What went wrong, in words: a typing mistake, a wrong move, or the proof that there is no route."""

import re
from dataclasses import asdict

from bot.domain.marking import Fault, Verdict, WrongMove
from bot.reading import Mistake, Question
from bot.wording.routes import capture, guard_on, names, position, size, spelled
from bot.wording.words import Words, lines
from solver import Board, NoRoute, reasons

_SQUARE_FIELDS = {"target", "start", "end", "square"}
_MOOT_IF_TRAPPED = reasons.CutOff | reasons.DeadEnds | reasons.EndFarFromStart | reasons.TooNarrow


def mistake_text(words: Words, mistake: Mistake) -> str:
    cause = words(f"mistake.{mistake.cause}", **mistake.details)
    return cause if mistake.line is None else f"{words('problem.line', line=mistake.line)} {cause}"


def wrong_move_text(words: Words, board: Board, wrong: WrongMove) -> str:
    culprit = {Fault.PIECE: wrong.square, Fault.ATTACKED: board.attackers.get(wrong.square)}.get(wrong.fault)
    return words(
        "wrong-move.own-piece"
        if wrong.fault is Fault.PIECE and culprit in dict(board.own_pieces)
        else f"wrong-move.{wrong.fault}",
        number=len(wrong.before),
        origin=board.name(wrong.before[-1]),
        square=board.name(wrong.square),
        **({} if culprit is None else guard_on(words, board, culprit)),
    )


def verdict_text(words: Words, verdict: Verdict) -> str:
    board, route, moves = verdict.board, verdict.route, verdict.moves
    counts = {"moves": words.moves(moves), "squares": words.squares(len(route)), "fewest": words.moves(verdict.fewest)}
    missing = words("check.missing", squares=names(words, board, verdict.missing)) if verdict.missing else ""
    if verdict.wrong_move:
        return lines(words("check.wrong"), wrong_move_text(words, board, verdict.wrong_move), missing)
    if not verdict.is_tour:
        grade = words("check.shortest" if verdict.is_right else "check.longer", **counts)
        return lines(grade, capture(words, board, route[-1]))
    if verdict.is_right:
        return words("check.closed-tour" if verdict.closes else "check.open-tour", **counts)
    if verdict.must_close and not verdict.closes:
        return lines(words("check.not-closed", start=board.name(route[0]), end=board.name(route[-1])), missing)
    return lines(words("check.not-whole", **counts), missing)


def verdict_position(words: Words, board: Board) -> str:
    """Never empty: a verdict is true of one position only."""
    return position(words, board) or words("board.empty")


def no_route_text(words: Words, question: Question, error: NoRoute, *, tour: bool) -> str:
    board, other = question.board, error.other_start
    return lines(
        words("problem.no-tour" if tour else "problem.no-path"),
        reason_text(words, question, error.reason),
        "" if other is None else words("problem.other-start", square=board.name(other)),
    )


def reason_text(words: Words, question: Question, reason: reasons.Reason) -> str:
    """The sentence is named after the reason's class, and its gaps after the reason's fields."""
    board = question.board
    if isinstance(reason, _MOOT_IF_TRAPPED) and question.squares and not board.moves(question.squares[0]):
        return words("reason.trapped", start=board.name(question.squares[0]))
    key = re.sub(r"(?<=.)([A-Z])", r"-\1", type(reason).__name__).lower()
    gaps = {name: board.name(value) if name in _SQUARE_FIELDS else value for name, value in asdict(reason).items()}
    match reason:
        case reasons.TargetAttacked() | reasons.StartAttacked():
            gaps |= guard_on(words, board, reason.attacker)
        case reasons.ColoursUnbalanced() | reasons.StartOnMinorityColour() | reasons.ClosedNeedsEqualColours():
            dark, light = words("count.dark", count=reason.dark), words("count.light", count=reason.light)
            gaps |= {"dark": dark, "light": light, "colour": colour(words, reason.dark > reason.light)}
            return lines(words(f"reason.{key}", **gaps), words("reason.free-only") if board.forbidden else "")
        case reasons.EndOnWrongColour():
            gaps |= {"moves": words.moves(reason.moves), "colour": colour(words, reason.must_be_dark)}
        case reasons.InnerLine() | reasons.FourLinesNeverClose():
            gaps["lines"] = words("board.files" if reason.lines_are_files else "board.ranks")
        case reasons.TooNarrow():
            key += f"-{reason.width}"
        case reasons.DeadEnds():
            key = "dead-end-closed" if question.closed else "dead-ends" if len(reason.squares) > 1 else "dead-end"
            gaps["squares"] = names(words, board, reason.squares)
    return words(f"reason.{key}", size=size(board), **gaps)


def colour(words: Words, is_dark: bool) -> str:
    return words("board.dark" if is_dark else "board.light")


def other_reading_text(words: Words, question: Question) -> str:
    """For where no button can offer what a `ф` may have meant."""
    other = question.other_reading
    return words("problem.other-reading", read=spelled(question), other=spelled(other)) if other else ""
