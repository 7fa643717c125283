import pytest

from mustamaija_tui.plain.typed import read_line
from mustamaija_tui.sitting.drafts import draft_for
from tests.positions import position


@pytest.mark.parametrize(
    ("line", "move"),
    [
        ("1a 3b 0", "2C:4C 8C:9C"),
        ("a1 b3 0", "2C:4C 8C:9C"),
        ("b 1a 0", "2C:4C 8C:9C"),
        ("b1 a 0", "2C:9C 3C:4C"),
        ("ab0", "3C:4C 8C:9C"),
    ],
)
def test_a_number_pairs_with_the_letter_that_it_is_written_against(line, move):
    draft = draft_for(position("2C 3C 8C QS / 4C 9C", "lead 2C 3C 8C").view(1))
    (sending,) = read_line(line, draft)
    assert str(sending.subject) == f"beat {move}"
