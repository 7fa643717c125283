"""Every move with its grade. A row is put into words only when it comes into sight."""

from functools import partial

from textual.content import Content
from textual.widgets import OptionList

from mustamaija_tui.coach.grades import Grade
from mustamaija_tui.engine.cards import Cards
from mustamaija_tui.engine.moves import Lead, Move
from mustamaija_tui.table.review import Review
from mustamaija_tui.text.cards import card_sign
from mustamaija_tui.text.language import _
from mustamaija_tui.text.players import SEAT_SIGNS
from mustamaija_tui.ui.drawing.colours import Colours, colours_named
from mustamaija_tui.ui.widgets.lazy_row import LazyRow

_CONTEXT = 2  # Rows kept in sight on both sides of the move on show.


def grade_colours(grade: Grade, colours: Colours) -> tuple[str, str]:
    """Ink and paper for the sign of a fault."""
    if grade is Grade.BLUNDER:
        return colours.face, colours.red
    return colours.panel, colours.seats[1 if grade is Grade.MISTAKE else 2]


def grade_badge(grade: Grade, colours: Colours) -> Content:
    return Content.styled(f"{grade.sign:2}", "bold {} on {}".format(*grade_colours(grade, colours)))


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
        seat, move = steps[number - 1].turn.seat, steps[number - 1].turn.move
        led = len(steps[number - 2].state.table) if number > 1 else 0
        # The sign keeps its own paper, since its colour would be lost in the highlighted row.
        who = Content.styled(f" {SEAT_SIGNS[seat]} ", f"{colours.seats[seat]} on {colours.panel}")
        grade = Content()
        if judged and not judged.grade.approved:
            grade = grade_badge(judged.grade, colours)
        elif judged and judged.grade is Grade.BEST and not judged.forced:
            grade = Content("✓")
        room = width - len(start) - 6
        return Content.assemble(
            who, start, _told(move, led, room, colours).truncate(room, pad=True), grade
        )


def _told(move: Move, led: int, room: int, colours: Colours) -> Content:
    """With the cards that were played if they fit, and otherwise their number."""
    count, cards = len(move.cards), _chips(move.cards, colours)
    if isinstance(move, Lead):
        counted = _("led {n}", n=count) if count else _("passed")
        return cards if 0 < cards.cell_length < room else Content(counted)
    took = _("took {n}", n=led - count) if count < led else ""
    if not count:
        return Content(took)
    whole = Content.assemble("← ", cards, took and f" {took}")
    return whole if whole.cell_length < room else Content(took or _("beat all"))


def _chips(cards: Cards, colours: Colours) -> Content:
    return Content(" ").join(
        Content.styled(card_sign(card), "bold {} on {}".format(*colours.of_card(card)))
        for card in cards
    )
