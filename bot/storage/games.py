"""Tours that people walk by hand."""

from dataclasses import dataclass

from bot.domain.codes import decode, encode
from bot.reading import Question
from bot.storage.tables import Table
from solver import Board, Route


@dataclass(frozen=True)
class Game:
    id: int
    board: Board
    route: Route


class Games(Table):
    def add(self, person: int, board: Board, route: Route) -> Game:
        (game_id,) = self.database.row(
            "INSERT INTO games (person, position, used) VALUES (?, ?, ?) RETURNING id",
            *(person, _position(board, route), self.now()),
        )
        return Game(game_id, board, route)

    def get(self, person: int, game_id: int) -> Game | None:
        """None unless the game is this person's."""
        row = self.database.row("SELECT position FROM games WHERE id = ? AND person = ?", game_id, person)
        if row is None:
            return None
        question, route = decode(row[0])
        return Game(game_id, question.board, route)

    def save(self, game: Game) -> None:
        position = _position(game.board, game.route)
        self.database.run("UPDATE games SET position = ?, used = ? WHERE id = ?", position, self.now(), game.id)


def _position(board: Board, route: Route) -> str:
    return encode(Question(board, route[:1]), route)
