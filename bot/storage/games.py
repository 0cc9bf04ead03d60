"""Tours that people walk by hand."""

from bot.domain.codes import decode, encode
from bot.domain.questions import Question
from bot.domain.tasks import Aim, Progress, Task
from bot.storage.database import Table
from solver import Board, Route, Square


class Games(Table):
    def add(self, person: int, board: Board, start: Square) -> int:
        (game_id,) = self.database.row(
            "INSERT INTO games (person, position, used) VALUES (?, ?, ?) RETURNING id",
            *(person, _position(board, (start,)), self.now()),
        )
        return int(game_id)

    def get(self, person: int, game_id: int) -> Progress | None:
        """None unless the game is this person's."""
        row = self.database.row("SELECT position FROM games WHERE id = ? AND person = ?", game_id, person)
        if row is None:
            return None
        question, route = decode(row[0])
        task = Task(question.board, route[0], aim=Aim.TOUR)
        return Progress(task, route, is_solved=task.is_finished_by(route))

    def save(self, game_id: int, progress: Progress) -> None:
        position = _position(progress.task.board, progress.route)
        self.database.run("UPDATE games SET position = ?, used = ? WHERE id = ?", position, self.now(), game_id)


def _position(board: Board, route: Route) -> str:
    return encode(Question(board, route[:1]), route)
