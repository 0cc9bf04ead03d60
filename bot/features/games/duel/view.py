"""A duel's message at each stage: its words, its picture and its buttons."""

from dataclasses import replace

from bot.core.buttons import Button, Keyboard, keyboard
from bot.core.payloads import Payload, pack
from bot.core.replies import Content, Edit, Replies, Send
from bot.core.request import Context
from bot.domain.duels import NOBODY, Chance, Duel, Stage, last_chance
from bot.domain.opponent import secret_position
from bot.features.games.duel.buttons import NAME, GiveUp, Join, Move, Rematch, Secret
from bot.storage.duels import MINUTES_IN_A_GROUP
from bot.wording import Words, lines, plain
from bot.wording.routes import position, recent_moves
from renderer import DuelPicture
from solver.duel import winning_moves

_MARKS = ("🔵", "🟨")
"""Of each seat's squares, as the picture draws them."""


def post(
    context: Context, duel: Duel, reply_to: int | None = None, note: str = "", *, with_rules: bool = False
) -> Replies:
    """Shows the duel in a new message."""
    content = _content(context, duel, note, with_rules)
    return [Send(duel.chat, content, reply_to, post_of=duel.id, post_kind=NAME, is_game=True)]


def redraw(context: Context, duel: Duel) -> Replies:
    """Brings its message up to date, if that is known."""
    return [Edit(duel.chat, duel.message, _content(context, duel), is_game=True)] if duel.message else []


def wipe(context: Context, duel: Duel, key: str) -> Replies:
    """Leaves one sentence on its message, with no names and no buttons."""
    return [Edit(duel.chat, duel.message, Content(_words(context, duel)(key)), is_game=True)] if duel.message else []


def _words(context: Context, duel: Duel) -> Words:
    """In the language that the duel began in, whoever moves, unless the chat has chosen one."""
    return replace(context.words_for(duel.chat, duel.language), in_private=not duel.chat.is_group)


def _content(context: Context, duel: Duel, note: str = "", with_rules: bool = False) -> Content:
    words = _words(context, duel)
    if duel.stage is Stage.WAITING:
        text, buttons, scene = _challenge(words, duel)
    elif duel.stage is Stage.PLAYING:
        text, buttons, scene = _turn(words, duel, with_rules)
    elif duel.stage is Stage.DECIDED:
        text, buttons, scene = _result(words, duel)
    else:
        text, buttons, scene = _undecided(words, duel)
    theme = context.store.chats.choices(duel.chat.id).theme
    return Content(lines(note, text), buttons, scene, theme, language=words.language)


def _challenge(words: Words, duel: Duel) -> tuple[str, Keyboard, DuelPicture]:
    awaited = duel.players[1 - duel.challenger]
    call = words("duel.call-anybody") if awaited == NOBODY else words("duel.call", name=awaited.name)
    text = lines(words("duel.title"), _players(words, duel), _rules(words, duel), call)
    join = _button(words, "duel.button-join", Join(duel.id), is_main=True)
    return text, keyboard([join], [_give_up(words, duel)]), DuelPicture(duel.board, duel.route)


def _turn(words: Words, duel: Duel, with_rules: bool) -> tuple[str, Keyboard, DuelPicture]:
    board, route, mark = duel.board, duel.route, _MARKS[duel.turn]
    if duel.level:
        heading = " · ".join((words(f"duel.title-{duel.level}"), _players(words, duel)))
        prompt = words("duel.your-turn", mark=mark, square=board.name(route[-1]))
    else:
        heading = lines(words("duel.title"), _players(words, duel))
        prompt = words("duel.turn", mark=mark, name=duel.players[duel.turn].name)
    is_fresh = len(route) <= 2
    is_hopeless = is_fresh and duel.level and not winning_moves(board, route)
    text = lines(
        heading,
        _rules(words, duel) if is_fresh or with_rules else "",
        words("duel.needs-my-slip") if is_hopeless else "",
        recent_moves(board, route) if len(route) > 1 else "",
        prompt,
    )
    moves = [Button(board.name(move), pack(Move(duel.id, len(route), move))) for move in duel.moves]
    return text, keyboard(moves, [_give_up(words, duel)]), DuelPicture(board, route, tuple(duel.moves))


def _result(words: Words, duel: Duel) -> tuple[str, Keyboard, DuelPicture]:
    assert duel.loser is not None
    board, route, winner = duel.board, duel.route, 1 - duel.loser
    if duel.level:
        title = words("duel.i-won" if duel.is_won_by_bot else "duel.you-won")
    else:
        title = words("duel.won", name=duel.players[winner].name)
    chance = last_chance(board, route, duel.loser)
    how = words("duel.resigned" if duel.was_resigned else "duel.stuck", mark=_MARKS[duel.loser])
    text = lines(title, _players(words, duel), recent_moves(board, route), how, _analysis(words, duel, chance))
    buttons = [_button(words, "duel.button-rematch", Rematch(duel.id), is_main=True)]
    if secret_position(duel):
        buttons.append(_button(words, "duel.button-secret", Secret(duel.id)))
    scene = DuelPicture(board, route)
    if chance and _was_lost_by(duel, chance):
        scene = DuelPicture(board, route, losing_step=chance.step, winning_move=chance.move)
    return text, keyboard(buttons), scene


def _was_lost_by(duel: Duel, chance: Chance) -> bool:
    """Whether the loser's last chance was missed, and not still open when they resigned."""
    return chance.step < len(duel.route) and bool(winning_moves(duel.board, duel.route[: chance.step + 1]))


def _analysis(words: Words, duel: Duel, chance: Chance | None) -> str:
    """Says at which move the duel was lost, and what would have won."""
    assert duel.loser is not None
    name, mark = duel.board.name, _MARKS[duel.loser]
    if chance is None:
        return words("duel.lost-from-start", square=name(duel.route[0]), mark=_MARKS[1 - duel.loser])
    if _was_lost_by(duel, chance):
        origin, played = map(name, duel.route[chance.step - 1 : chance.step + 1])
        return words(
            "duel.lost-at", mark=mark, number=chance.step, origin=origin, square=played, better=name(chance.move)
        )
    if chance.step == len(duel.route):
        return words("duel.could-win-by", mark=mark, better=name(chance.move))
    return words("duel.could-win", mark=mark)


def _undecided(words: Words, duel: Duel) -> tuple[str, Keyboard, DuelPicture]:
    if duel.stage is Stage.ABANDONED:
        why = words("duel.abandoned-for-a-day" if duel.level else "duel.abandoned", minutes=MINUTES_IN_A_GROUP)
    else:
        why = words(f"duel.{duel.stage}")
    return lines(words("duel.title"), why), (), DuelPicture(duel.board, duel.route)


def _players(words: Words, duel: Duel) -> str:
    """Who has which squares."""
    if duel.level:
        return words("duel.you-and-me", yours=_MARKS[duel.challenger], mine=_MARKS[1 - duel.challenger])
    seats = zip(_MARKS, duel.players, strict=True)
    return lines(*(words("duel.player", mark=mark, name=player.name) for mark, player in seats if player != NOBODY))


def _rules(words: Words, duel: Duel) -> str:
    return lines(words("duel.rules", start=duel.board.name(duel.route[0])), position(words, duel.board))


def _give_up(words: Words, duel: Duel) -> Button:
    return _button(words, "duel.button-resign" if len(duel.route) > 1 else "button.cancel", GiveUp(duel.id))


def _button(words: Words, key: str, payload: Payload, *, is_main: bool = False) -> Button:
    return Button(plain(words(key)), pack(payload), is_main=is_main)
