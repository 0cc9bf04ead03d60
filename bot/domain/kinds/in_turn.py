"""Goals to visit in order."""

from bot.domain.questions import Phrase
from bot.domain.tasks import Task
from renderer import RoutePicture
from solver import Route, Square


class InTurnTask(Task, tag="in-turn"):
    """Stand on every goal, in the order given. The moves from one goal to the next are a leg."""

    def goals_left(self, route: Route) -> tuple[Square, ...]:
        return self.goals[len(self._arrivals(route)) :]

    def status(self, route: Route) -> Phrase:
        done = len(self._arrivals(route))
        goal = self.board.name(self.goals[done])
        return Phrase("course.leg", {"number": done + 1, "total": len(self.goals), "square": goal})

    def picture(self, route: Route) -> RoutePicture:
        """Draws only the last leg, since the whole route would hide the board."""
        return RoutePicture(self.board, route[self._leg_start(route[:-1]) :])

    def picture_under_way(self, route: Route) -> RoutePicture:
        """Draws the leg in hand, and its goal."""
        return RoutePicture(self.board, route[self._leg_start(route) :], goal=self.goals_left(route)[0])

    def _arrivals(self, route: Route) -> list[int]:
        """The places in the route at which it reached each goal in turn."""
        places: list[int] = []
        for place, square in enumerate(route):
            if self.goals[len(places) :][:1] == (square,):
                places.append(place)
        return places

    def _leg_start(self, route: Route) -> int:
        return max(self._arrivals(route), default=0)
