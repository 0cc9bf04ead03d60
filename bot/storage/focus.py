"""The one puzzle or game in which a person's bare squares are moves."""

from typing import Literal, NamedTuple

from bot.storage.tables import Table


class Activity(NamedTuple):
    kind: Literal["puzzle", "game"]
    id: int


class Focus(Table):
    def get(self, person: int) -> Activity | None:
        row = self.database.row("SELECT kind, id FROM focus WHERE person = ?", person)
        return Activity(*row) if row else None

    def enter(self, person: int, activity: Activity) -> None:
        self.database.run("REPLACE INTO focus VALUES (?, ?, ?)", person, *activity)

    def leave(self, person: int, activity: Activity) -> None:
        self.database.run("DELETE FROM focus WHERE person = ? AND kind = ? AND id = ?", person, *activity)
