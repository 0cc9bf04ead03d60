"""Tours that people walk by hand."""

import json

from bot.domain.codes import decode, encode_route
from bot.domain.kinds.tour import TourTask
from bot.domain.tasks import Progress
from bot.storage import limits
from bot.storage.database import Table
from solver import Board, Square


class Tours(Table):
    def add(self, person: int, board: Board, start: Square) -> int:
        """Starts a tour, and returns its id. Past the person's limit, the one that was played longest ago goes."""
        dropped = self.database.run(
            "DELETE FROM tours WHERE id IN "
            "(SELECT id FROM tours WHERE person = ? ORDER BY used DESC, id DESC LIMIT -1 OFFSET ?) RETURNING id",
            *(person, limits.TOURS - 1),
        )
        for (old,) in dropped:
            self.database.run("DELETE FROM boards WHERE person = ? AND kind = 'game' AND id = ?", person, old)
        (tour_id,) = self.database.row(
            "INSERT INTO tours (person, position, used) VALUES (?, ?, ?) RETURNING id",
            *(person, encode_route(board, (start,)), self.now()),
        )
        return int(tour_id)

    def get(self, person: int, tour_id: int) -> Progress | None:
        """The tour as it stands, or None unless it is this person's."""
        row = self.database.row(
            "SELECT position, former_route, mistake FROM tours WHERE id = ? AND person = ?", tour_id, person
        )
        if row is None:
            return None
        question, route = decode(row[0])
        task = TourTask(question.board, route[0])
        former = tuple(json.loads(row[1]))
        return Progress(task, route, mistake=row[2], is_solved=task.is_finished_by(route), former_route=former)

    def save(self, tour_id: int, progress: Progress) -> None:
        """Stores the moves so far. Raises TypeError unless the task is a tour, which is all that `get` reads back."""
        if type(progress.task) is not TourTask:
            raise TypeError(f"Only a tour can be stored, not a {type(progress.task).__name__}")
        position = encode_route(progress.task.board, progress.route)
        self.database.run(
            "UPDATE tours SET position = ?, former_route = ?, mistake = ?, used = ? WHERE id = ?",
            *(position, json.dumps(progress.former_route), progress.mistake, self.now(), tour_id),
        )
