"""The list of a game's moves, with the coach's grade for each."""

from functools import partial

from textual.content import Content
from textual.widgets import OptionList

from mustamaija_tui.app.review import Review
from mustamaija_tui.coach.judgement import Grade
from mustamaija_tui.engine.events import Answered, Challenged, Event
from mustamaija_tui.text.cards import card_sign
from mustamaija_tui.text.language import _
from mustamaija_tui.text.players import SEAT_SIGNS
from mustamaija_tui.ui.drawing.colours import Colours, colours_named
from mustamaija_tui.ui.screens.analysis.signs import grade_badge
from mustamaija_tui.ui.widgets.controls import LazyRow

_ROOM_FOR_SIGNS = 7  # The mover's sign before the words, and the grade after them.
_GRADE_WIDTH = 3
_CONTEXT = 2  # Rows kept in sight on both sides of the move on show.


class MoveList(OptionList, can_focus=False):
    """The moves, with the deal as row 0. A row's text is made only when it scrolls into view."""

    def __init__(self, review: Review) -> None:
        super().__init__(*map(self._row, range(review.length + 1)))
        self._review = review

    def reword(self) -> None:
        """Redraw every row, to show new verdicts or a new language.

        OptionList renders all of its rows again when any one is replaced, so replacing row 0 is
        enough.
        """
        self.replace_option_prompt_at_index(0, self._row(0))

    def point_at(self, move: int) -> None:
        """Highlight the move, and scroll just enough to show it with a few rows on each side."""
        self.highlighted = move
        margin = min(_CONTEXT, (self.size.height - 1) // 2)
        least_scroll = move + margin + 1 - self.size.height
        most_scroll = move - margin
        top = min(max(self.scroll_y, least_scroll), most_scroll)
        self.scroll_to(y=top, animate=False, immediate=True)

    def _row(self, number: int) -> LazyRow:
        return LazyRow(partial(self._render_row, number))

    def _render_row(self, number: int, width: int) -> Content:
        """The row for the move with this number: the mover's sign, the move and its grade."""
        review = self._review
        colours = colours_named(self.app.theme)
        digits = len(str(review.length))
        start = f" {number or '':>{digits}} "
        if not number:
            return Content.assemble(("   ", f"on {colours.panel}"), start, _("The deal"))
        step = review.record.game.steps[number - 1]
        judged = review.judgement(number)
        seat = step.turn.seat
        # The sign has its own background, so that it stays readable in the highlighted row.
        who = Content.styled(f" {SEAT_SIGNS[seat]} ", f"{colours.seats[seat]} on {colours.panel}")
        grade = Content()
        if judged and not judged.grade.approved:
            grade = grade_badge(judged.grade, colours)
        elif judged and judged.grade is Grade.BEST and not judged.forced:
            grade = Content(" ✓")
        room = width - len(start) - _ROOM_FOR_SIGNS
        if review.is_by_stand_in(number):  # The computer made this move in a person's seat.
            mark = _("computer:") + " "
            start += mark
            room += _GRADE_WIDTH - len(mark)  # Such a move has no grade, so its place is free.
        return Content.assemble(
            who,
            start,
            _move_in_brief(step.events[0], room, colours).truncate(room, pad=True),
            grade,
        )


def _move_in_brief(event: Event, room: int, colours: Colours) -> Content:
    """A move in a few words, such as "led ♦3 ♦5".

    If the cards do not fit in `room` columns, only their number is given: "led 2".
    """
    if isinstance(event, Challenged):
        words = _("led {n}")
        cards = event.cards
    elif isinstance(event, Answered) and event.taken:
        words = _("took {n}")
        cards = event.taken
    else:
        return Content(_("beat all") if isinstance(event, Answered) else _("passed"))
    before, _placeholder, after = words.partition("{n}")
    coloured_cards = Content(" ").join(
        Content.styled(card_sign(card), "bold {} on {}".format(*colours.of_card(card)))
        for card in cards
    )
    whole = Content.assemble(before, coloured_cards, after)
    return whole if whole.cell_length <= room else Content(words.format(n=len(cards)))
