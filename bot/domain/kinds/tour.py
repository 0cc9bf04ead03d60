"""A tour to make by hand."""

from bot.domain.hints import LONGEST_HINT, Hint
from bot.domain.questions import Phrase
from bot.domain.tasks import Task
from renderer import RoutePicture
from solver import Route, Square, Undecided
from solver.ends import tour_length
from solver.hints import onward_counts, tour_hint


class TourTask(Task, tag="tour"):
    """Stand on every free square exactly once. It has no goals, and no `solution`."""

    covers_board = True

    @property
    def optimum(self) -> int:
        return tour_length(self.board, self.start) - 1

    def goals_left(self, route: Route) -> tuple[Square, ...]:
        return ()

    def is_finished_by(self, route: Route) -> bool:
        return len(route) > self.optimum

    def choices(self, route: Route) -> set[Square]:
        """Only the legal moves to squares not yet visited."""
        return set(self.board.moves(route[-1])) - set(route)

    def hint_seconds(self, route: Route) -> float:
        return LONGEST_HINT

    def hint(self, name: str, route: Route) -> Hint:
        """Every hint is a move after which a search still finds a tour, and the count of exits from each square."""
        try:
            found = tour_hint(self.board, route)
        except Undecided:
            return Hint(Phrase("play.hint-unknown"))
        back, counts = found.take_back, onward_counts(self.board, route)
        key = "play.hint-move" if not back else "play.hint-back" if found.exact else "play.hint-back-at-most"
        advice = Phrase(key, {"square": self.board.name(found.move), "moves": Phrase.moves(back)})
        phrase = Phrase("play.with-counts", {"advice": advice}) if counts else advice
        return Hint(phrase, back, arrows=(route[-1 - back], found.move), counts=counts)

    def status(self, route: Route) -> Phrase:
        return Phrase("course.visited", {"visited": len(route), "total": self.optimum + 1})

    def picture(self, route: Route) -> RoutePicture:
        return RoutePicture(self.board, route, tour=True)
