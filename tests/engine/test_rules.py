from dataclasses import fields
from itertools import product

import pytest

from mustamaija_tui.engine.rules import OPTIONS, Rules, written_options
from mustamaija_tui.text.rules import OPTION_TEXTS, chosen, house_rules


@pytest.mark.parametrize(
    "options", [{"lead_limit": "bogus"}, {"hand_size": 9}, {"hand_size": 5.0}, {"most_led": 0}]
)
def test_a_value_that_is_not_allowed_is_named(options):
    with pytest.raises(ValueError, match=next(iter(options))):
        Rules(**options)


def test_a_limit_is_written_only_when_it_is_used():
    assert set(written_options(Rules())) == set(OPTIONS) - {"most_led"}
    assert written_options(Rules(most_led=5))["most_led"] == 5


def test_every_value_of_every_option_is_put_in_words():
    assert {field.name for field in fields(Rules)} == set(OPTIONS)
    every = [
        Rules(**dict(zip(OPTIONS, values, strict=True))) for values in product(*OPTIONS.values())
    ]
    assert len({tuple(house_rules(rules)) for rules in every}) == len(every)
    for option, text in OPTION_TEXTS.items():
        assert set(text.names) == {chosen(rules, option) for rules in every}
