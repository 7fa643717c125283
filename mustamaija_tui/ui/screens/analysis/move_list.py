"""Every move with its grade. A row is put into words only when it comes into sight."""

from functools import partial

from textual.content import Content
from textual.widgets import OptionList

from mustamaija_tui.coach.judgement import Grade
from mustamaija_tui.engine.events import Answered, Challenged, Event
from mustamaija_tui.table.review import Review
from mustamaija_tui.text.cards import card_sign
from mustamaija_tui.text.language import _
from mustamaija_tui.text.players import SEAT_SIGNS
from mustamaija_tui.ui.drawing.colours import Colours, colours_named
from mustamaija_tui.ui.widgets.controls import LazyRow

_CONTEXT = 2  # Rows kept in sight on both sides of the move on show.


def grade_colours(grade: Grade, colours: Colours) -> tuple[str, str]:
    """Ink and paper for the sign of a fault."""
    if grade is Grade.BLUNDER:
        return colours.face, colours.red
    return colours.panel, colours.seats[1 if grade is Grade.MISTAKE else 2]


def grade_badge(grade: Grade, colours: Colours) -> Content:
    return Content.styled(f" {grade.sign} ", "bold {} on {}".format(*grade_colours(grade, colours)))


class MoveList(OptionList, can_focus=False):
    """Row n is move n, and row 0 the deal. The screen has the keys."""

    def __init__(self, review: Review) -> None:
        super().__init__(*map(self._row, range(review.length + 1)))
        self._review = review

    def reword(self) -> None:
        """Replacing one prompt has the list render them all again."""
        self.replace_option_prompt_at_index(0, self._row(0))

    def point_at(self, move: int) -> None:
        self.highlighted = move
        margin = min(_CONTEXT, (self.size.height - 1) // 2)
        top = min(max(self.scroll_y, move + margin + 1 - self.size.height), move - margin)
        self.scroll_to(y=top, animate=False, immediate=True)

    def _row(self, number: int) -> LazyRow:
        return LazyRow(partial(self._words, number))

    def _words(self, number: int, width: int) -> Content:
        review, colours = self._review, colours_named(self.app.theme)
        start = f" {number or '':>{len(str(review.length))}} "
        if not number:
            return Content.assemble(("   ", f"on {colours.panel}"), start, _("The deal"))
        steps, judged = review.record.game.steps, review.judgement(number)
        seat, event = steps[number - 1].turn.seat, steps[number - 1].events[0]
        # The sign keeps its own paper, since its colour would be lost in the highlighted row.
        who = Content.styled(f" {SEAT_SIGNS[seat]} ", f"{colours.seats[seat]} on {colours.panel}")
        grade = Content()
        if judged and not judged.grade.approved:
            grade = grade_badge(judged.grade, colours)
        elif judged and judged.grade is Grade.BEST and not judged.forced:
            grade = Content(" ✓")
        room = width - len(start) - 7
        return Content.assemble(
            who, start, _told(event, room, colours).truncate(room, pad=True), grade
        )


def _told(event: Event, room: int, colours: Colours) -> Content:
    """With the cards that were led or taken if they fit, and otherwise their number."""
    if isinstance(event, Challenged):
        words, cards = _("led {n}"), event.cards
    elif isinstance(event, Answered) and event.taken:
        words, cards = _("took {n}"), event.taken
    else:
        return Content(_("beat all") if isinstance(event, Answered) else _("passed"))
    before, _field, after = words.partition("{n}")
    chips = Content(" ").join(
        Content.styled(card_sign(card), "bold {} on {}".format(*colours.of_card(card)))
        for card in cards
    )
    whole = Content.assemble(before, chips, after)
    return whole if whole.cell_length <= room else Content(words.format(n=len(cards)))
