"""What the coach has told one player: hints, a verdict, and how a game moved their rating."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, TypeVar

from mustamaija_tui.sitting.manner import Manner
from mustamaija_tui.sitting.news import Audience
from mustamaija_tui.sitting.scene import Advice
from mustamaija_tui.storage.standings import StandingsNews
from mustamaija_tui.table.updates import Changed
from mustamaija_tui.text.cards import move_text
from mustamaija_tui.text.language import _
from mustamaija_tui.threads import off_thread

if TYPE_CHECKING:  # The coach is imported when it is first asked, to keep a launch short.
    from mustamaija_tui.coach.hints import Suggestion
    from mustamaija_tui.coach.judgement import Judgement
    from mustamaija_tui.coach.rating import RatingNews

T = TypeVar("T")


class Counsel:
    """What the coach has said about the current position. `forget` is called after each move."""

    def __init__(self, tell: Audience) -> None:
        self._tell = tell
        self.thinking = False
        self.forget()

    def forget(self) -> None:
        """Drop all that the coach has said, as the position has changed."""
        self.hints: Sequence[Suggestion] = ()
        self.rating_news: Sequence[RatingNews] = ()
        self.standings_news: StandingsNews | None = None
        self.games_read: tuple[int, int] | None = None  # Progress of the rating: done, total.
        self.hide()

    def hide(self) -> None:
        """Stop showing the hint or the verdict. The `hints` are kept for the next request."""
        self.hint: Suggestion | None = None  # The one of the `hints` that is in the draft.
        self.verdict: Judgement | None = None

    @property
    def suggested_level(self) -> str | None:
        """The level that the coach suggests after a rated game that was too easy or too hard.

        It is None if there is no suggestion, or if the game was rated for more than one person.
        """
        return self.rating_news[0].suggested if len(self.rating_news) == 1 else None

    async def think(self, work: Callable[[], T]) -> T:
        """Do slow work on a thread, and show meanwhile that the coach is thinking."""
        self.thinking = True
        self._tell(Changed())
        try:
            return await off_thread(work)
        finally:
            self.thinking = False
            self._tell(Changed())

    def advice(self, manner: Manner) -> Advice | None:
        """The verdict or hint to show, if there is one.

        The screen gets all the coach's moves as a list. A phone gets one move at a time. Plain
        mode gets a line for every move.
        """
        name = manner.name_card
        hint = self.hint
        if self.verdict:
            return Advice((self.verdict.verdict(name),))
        if not hint:
            return None
        outlook_text = hint.outlook(name)
        outlook = [outlook_text] if outlook_text else []
        if manner.medium == "keys":
            moves = tuple((each.standing(), move_text(each.move)) for each in self.hints)
            return Advice((hint.sentence(), *outlook), moves, self.hints.index(hint))
        if manner.medium == "touch":
            return Advice((hint.line(), *outlook))
        others = (each.line(name) for each in self.hints if each is not hint)
        return Advice((hint.line(name), *outlook, *others, _("The hint is picked.")))
