"""With no cache, what can be opened without playing every stored game through is opened so."""

import shutil
from datetime import date
from unittest.mock import Mock

import pytest

from mustamaija_tui.app.daily import open_daily
from mustamaija_tui.coach import chances
from mustamaija_tui.storage import outcomes
from mustamaija_tui.storage.folders import cache_folder
from mustamaija_tui.storage.games import keep_game
from mustamaija_tui.storage.record import Player, deal_of_the_day
from mustamaija_tui.table.dealing import new_game
from tests.benchmarks.stored_games import fill_history
from tests.people import called


@pytest.fixture
def read_outcome(home, monkeypatch):
    fill_history(home, 12)
    spy = Mock(wraps=outcomes.read_outcome)
    monkeypatch.setattr(outcomes, "read_outcome", spy)
    return spy


def test_the_deal_of_the_day_reads_no_game_of_another_deal(read_outcome):
    record, _autosave = open_daily(date.today(), called())
    assert not record.practice
    assert read_outcome.call_count == 0


def test_the_deal_of_the_day_still_finds_that_it_was_dealt_by_number(read_outcome):
    keep_game(
        new_game([Player("Aino"), Player("", "casual")], number=deal_of_the_day(date.today()))
    )
    shutil.rmtree(cache_folder(), ignore_errors=True)
    record, _autosave = open_daily(date.today(), called())
    assert record.practice
    assert read_outcome.call_count == 1


def test_advice_reads_a_few_games_at_a_time_until_it_knows_them_all(read_outcome, monkeypatch):
    monkeypatch.setattr(chances, "MOST_GAMES_READ", 5)
    counts = []
    for _hint in range(4):
        chances.ratings_of([Player("Player")])
        counts.append(read_outcome.call_count)
    assert counts == [5, 10, 12, 12]
