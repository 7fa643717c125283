import pickle
from dataclasses import FrozenInstanceError, replace

import pytest

from mustamaija_tui.api import DECK, Answer, Game, Lead, Rules


def test_values_compare_and_hash_by_kind_and_content():
    assert {Lead(DECK[:1]), Lead(DECK[:1]), Lead(), Answer()} == {Lead(DECK[:1]), Lead(), Answer()}
    assert Lead() != Answer()
    assert replace(Rules(), hand_size=6) == Rules(hand_size=6) != Rules()
    assert repr(Lead(DECK[:2])) == "Lead(cards=(2C, 3C))"


def test_values_cannot_be_changed_but_can_be_sent_to_another_process():
    game = Game.dealt(1)
    with pytest.raises(FrozenInstanceError):
        game.state.to_move = 1
    assert pickle.loads(pickle.dumps(game)) == game
