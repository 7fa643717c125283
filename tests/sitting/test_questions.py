"""How long a question to the player stays open."""

import pytest

from mustamaija_tui.engine.notation import parse_move
from mustamaija_tui.sitting.command import Action
from mustamaija_tui.sitting.sitting import Sitting
from mustamaija_tui.table.local import LocalClient
from mustamaija_tui.table.table import Table
from tests.positions import position, record_of


@pytest.mark.parametrize(("third", "stays"), [("casual", True), ("human", False)])
def test_resigning_outlasts_a_move_unless_another_person_would_be_answering(third, stays):
    table = Table(record_of(position("4C 9C / 5C 2H / 6D QS"), "human", "casual", third))
    sitting = Sitting.at(LocalClient(table))
    if sitting.scene.allows("show_cards"):
        sitting.act(Action("show_cards"))
    sitting.act(Action("play", parse_move("lead 4C")))
    sitting.act(Action("resign"))
    table.play(1, parse_move("take"))
    assert bool(sitting.scene.question) == stays
