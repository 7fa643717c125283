from random import Random

import pytest

from mustamaija_tui.coach.calibration import fair
from mustamaija_tui.training import calibration


def test_the_fit_finds_how_far_off_the_chances_are():
    rng = Random(0)
    told = [rng.random() for _ in range(5000)]
    stage = [(chance, [1], rng.random() < fair(chance, 0.5, -0.3)) for chance in told]
    [slope], [offset] = calibration.fit(stage)
    assert [slope, offset] == pytest.approx([0.5, -0.3], abs=0.06)


def test_samples_come_from_whole_games(monkeypatch):
    monkeypatch.setattr(calibration, "GAMES", {2: 6})
    samples = [each for stage in calibration.samples().values() for each in stage]
    assert {escaped for _chance, _circumstances, escaped in samples} == {True, False}
