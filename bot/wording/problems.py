"""What went wrong, in words: a typing mistake, a wrong move, or the proof that there is no route."""

import re
from itertools import pairwise

from bot.domain.marking import Fault, Verdict, WrongMove
from bot.domain.proofs import ForcedMoves, NotAllStars, Proof, TooFewGates, Trapped, open_moves, own_king, picture
from bot.domain.questions import Question
from bot.reading import Mistake
from bot.wording.routes import (
    MOST_THREATS,
    consequences,
    fight_for,
    guard_on,
    names,
    notation,
    pattern_of,
    position_of,
    recent,
    size,
    spelled,
)
from bot.wording.words import Words, lines, table
from solver import Board, Piece, reasons

_SQUARE_FIELDS = {"target", "start", "end", "square", "star", "king"}


def mistake_text(words: Words, mistake: Mistake) -> str:
    cause = words(f"mistake.{mistake.cause}", **mistake.details)
    return cause if mistake.line is None else f"{words('problem.line', line=mistake.line)} {cause}"


def wrong_move_text(words: Words, board: Board, wrong: WrongMove) -> str:
    """Says which move is wrong and why, naming the piece that forbids it."""
    kind, square = str(wrong.fault), wrong.square
    gaps = {"origin": board.name(wrong.before[-1]), "square": board.name(square)}
    match wrong.fault:
        case Fault.PIECE:
            kind = "own-piece" if square in dict(board.own_pieces) else kind
            gaps |= guard_on(words, board, square)
        case Fault.ATTACKED if wrong.attacker is not None:
            kind = "lost" if board.counts_exchanges else kind
            gaps |= guard_on(words, board, wrong.attacker)
        case Fault.PINNED | Fault.IN_CHECK if wrong.attacker is not None:
            gaps |= guard_on(words, board, wrong.attacker) | {"king": board.name(own_king(board))}
    return words(f"wrong-move.{kind}", number=len(wrong.before), **gaps)


def verdict_text(words: Words, verdict: Verdict) -> str:
    board, route, moves = verdict.board, verdict.route, verdict.moves
    counts = {"moves": words.moves(moves), "squares": words.squares(len(route)), "fewest": words.moves(verdict.fewest)}
    missing = words("check.missing", squares=names(words, board, verdict.missing)) if verdict.missing else ""
    if verdict.wrong_move:
        return lines(words("check.wrong"), wrong_move_text(words, board, verdict.wrong_move), missing)
    if verdict.line:
        return words("check.line", **counts)
    if missing and not verdict.is_tour:
        return lines(words("check.not-via"), missing)
    if not verdict.is_tour:
        return words("check.shortest" if verdict.is_right else "check.longer", **counts)
    if verdict.is_right:
        return words("check.closed-tour" if verdict.closes else "check.open-tour", **counts)
    if verdict.must_close and not verdict.closes:
        return lines(words("check.not-closed", start=board.name(route[0]), end=board.name(route[-1])), missing)
    return lines(words("check.not-whole", **counts), missing)


def verdict_remarks(words: Words, verdict: Verdict) -> str:
    """What follows from a legal path, or who fights for the square where a move went wrong."""
    if verdict.line:
        return _line_remarks(words, verdict)
    if wrong := verdict.wrong_move:
        return fight_for(words, verdict.board, (*wrong.before, wrong.square)) if wrong.fault is Fault.ATTACKED else ""
    if verdict.is_tour:
        return pattern_of(words, verdict.board, verdict.route) if verdict.is_right else ""
    return consequences(words, verdict.board, verdict.route)


def _line_remarks(words: Words, verdict: Verdict) -> str:
    """The knight's moves in a line, and what follows from them, warnings first."""
    boards = verdict.line[:-1] if verdict.wrong_move else verdict.line
    moves = list(zip(boards, pairwise(verdict.route), strict=False))
    written = [notation(verdict.line[0], verdict.route[:1])[0], *(notation(*move)[1] for move in moves)]
    remarks = lines(*(consequences(words, *move) for move in moves)).splitlines()
    kept = sorted(remarks, key=lambda remark: not remark.startswith("⚠"))[:MOST_THREATS]
    return lines(recent(written), *kept)


def verdict_position(words: Words, question: Question) -> str:
    """Describes the position that a verdict was given on, even an empty one, since it is true of no other."""
    via = "" if question.via is None else words("check.via", via=question.board.name(question.via))
    return lines(via, position_of(words, question) or words("board.empty"))


def no_route_text(words: Words, proof: Proof, *, drawn: bool = False) -> str:
    """Says that there is no route, why, and which start works. With `drawn`, it is the caption of the proof."""
    board, other = proof.question.board, proof.other_start
    return lines(
        words(
            "problem.no-start" if proof.no_start_works else "problem.no-tour" if proof.is_tour else "problem.no-path"
        ),
        reason_text(words, proof, drawn=drawn),
        "" if other is None else words("problem.other-start", square=board.name(other)),
    )


def reason_text(words: Words, proof: Proof, *, drawn: bool = False) -> str:
    """Why there is no route, in a sentence or two. With `drawn`, they may refer to the proof's picture."""
    key = _reason_key(proof)
    section = "drawn" if drawn and key in table(words.language, "drawn") else "reason"
    sentence = words(f"{section}.{key}", **_square_gaps(words, proof), **_other_gaps(words, proof))
    return f"{sentence} {_second_sentence(words, proof, drawn=drawn)}".strip()


def _reason_key(proof: Proof) -> str:
    """The key of the argument's sentence, which is named after its class: `TooFewGates` has "too-few-gates"."""
    argument, board = proof.argument, proof.question.board
    if isinstance(argument, reasons.TargetAttacked) and board.counts_exchanges:
        return "target-lost"
    if isinstance(argument, NotAllStars) and proof.question.via is not None:
        return "no-way-via"
    if isinstance(argument, reasons.InCheck) and not open_moves(proof):
        return "check-stands"
    if board.is_game and not proof.is_tour:
        if isinstance(argument, reasons.InCheck):
            return "blocker-pinned"
        if isinstance(argument, reasons.TargetOccupied) and (argument.target, Piece.KING) in board.pieces:
            return "target-king"
        if isinstance(argument, Trapped):
            return "no-safe-move"
    if isinstance(argument, reasons.DeadEnds):
        return "dead-end-closed" if proof.question.closed else "dead-ends" if len(argument.squares) > 1 else "dead-end"
    return re.sub(r"(?<=.)([A-Z])", r"-\1", type(argument).__name__).lower()


def _square_gaps(words: Words, proof: Proof) -> dict[str, str]:
    """What fills the gaps for the board's size, the start, and each field of the argument that holds squares."""
    board = proof.question.board
    gaps = {"start": board.name(proof.question.squares[0]), "size": size(board)}
    for name, value in vars(proof.argument).items():
        if name in _SQUARE_FIELDS:
            gaps[name] = board.name(value)
        elif name in ("squares", "gates"):
            gaps[name] = names(words, board, value)
    return gaps


def _other_gaps(words: Words, proof: Proof) -> dict[str, str]:
    """What fills the gaps that only some sentences have: a guard, counts, colours or lines."""
    board, start = proof.question.board, proof.question.squares[0]
    match argument := proof.argument:
        case reasons.TargetAttacked() | reasons.StartAttacked() | reasons.Pinned() | reasons.InCheck():
            return guard_on(words, board, argument.attacker)
        case reasons.ColoursUnbalanced() | reasons.StartOnMinorityColour() | reasons.ClosedNeedsEqualColours():
            dark, light = words("count.dark", count=argument.dark), words("count.light", count=argument.light)
            return {"dark": dark, "light": light, "colour": colour(words, board.is_dark(start))}
        case reasons.EndOnWrongColour():
            return {"moves": words.moves(argument.moves), "colour": colour(words, argument.must_be_dark)}
        case reasons.InnerLine() | reasons.FourLinesNeverClose():
            return {"lines": words("board.files" if argument.lines_are_files else "board.ranks")}
        case TooFewGates():
            return {"groups": words("count.groups", count=len(argument.groups))}
    return {}


def _second_sentence(words: Words, proof: Proof, *, drawn: bool) -> str:
    """What follows the reason: the count that completes it, or how to read its picture. Often nothing."""
    question, board = proof.question, proof.question.board
    match argument := proof.argument:
        case reasons.ColoursUnbalanced() | reasons.StartOnMinorityColour() | reasons.ClosedNeedsEqualColours():
            return words("reason.free-only") if board.forbidden and not drawn else ""
        case TooFewGates():
            on_ends = argument.needed >= len(argument.groups)
            key = "reason.gates-closed" if question.closed else "reason.gates-ends" if on_ends else "reason.gates"
            return words(key, needed=argument.needed, have=len(argument.gates))
        case ForcedMoves():
            may_end = not question.closed and question.end is None
            key, needed = "reason.forced-but-one" if may_end else "reason.forced", len(argument.squares) - may_end
            return words(key, square=board.name(argument.square), needed=needed, room=argument.room)
        case reasons.NoCover() | reasons.ExhaustiveSearch() | reasons.SchwenkException():
            return words("drawn.tight") if drawn and picture(proof).marked else ""
        case Trapped():
            return words("drawn.blocked") if drawn and board.jumps(question.squares[0]) else ""
    return ""


def colour(words: Words, is_dark: bool) -> str:
    return words("board.dark" if is_dark else "board.light")


def notes_text(words: Words, question: Question) -> str:
    """Says what was left out of the text, or is wrong in it besides the route. Often nothing."""
    return lines(*(words.phrase(note) for note in question.notes))


def other_reading_text(words: Words, question: Question) -> str:
    """Says how a `ф` or pairs of numbers were read, and what else they may mean, where no button can offer it."""
    other = question.other_reading
    if question.pairs_from is not None:
        from_zero = words("problem.pairs-from-zero", other=spelled(other)) if other else ""
        return lines(words("problem.pairs-read", first=question.pairs_from), from_zero)
    return words("problem.other-reading", read=spelled(question), other=spelled(other)) if other else ""
