"""Choosing the seats, the house rules and the length of a match."""

from dataclasses import dataclass

from textual import on
from textual.message import Message

from mustamaija_tui.storage.settings import TableSetup
from mustamaija_tui.table.forms import SeatsForm
from mustamaija_tui.ui.widgets.fields import FormView


class TableForm(FormView):
    """For a screen that keeps a `TableSetup` rather than the form itself."""

    @dataclass
    class Changed(Message):
        setup: TableSetup
        remark: str

    def __init__(self, setup: TableSetup, named: bool = True) -> None:
        self._seats = SeatsForm(setup, named)
        super().__init__(self._seats)

    @on(FormView.Edited)
    def _tell(self, event: FormView.Edited) -> None:
        self.post_message(self.Changed(self._seats.setup, event.remark))
