"""The rules in words."""

from collections.abc import Hashable
from operator import attrgetter
from typing import NamedTuple

from mustamaija_tui.engine.rules import Rules, preset_name
from mustamaija_tui.text.language import N_, _

PRESET_NAMES = {"duel": N_("Duel"), "traditional": N_("Traditional"), None: N_("House rules")}


class OptionText(NamedTuple):
    """The words for one rule option, untranslated."""

    label: str
    names: dict[Hashable, str]  # Each value as a form offers it.
    sentences: dict[Hashable, str]  # Each value as the rules tell it.


OPTION_TEXTS = {
    "hand_size": OptionText(
        N_("Cards in hand"),
        {5: "5", 6: "6"},
        dict.fromkeys((5, 6), N_("Hands refill to {n} cards.")),
    ),
    "passing": OptionText(
        N_("Passing"),
        {True: N_("allowed"), False: N_("not allowed")},
        {True: N_("The leader may pass."), False: N_("The leader may not pass.")},
    ),
    "draw_turned": OptionText(
        N_("Turned trump"),
        {True: N_("is drawn last"), False: N_("stays on the table")},
        {
            True: N_("The turned trump is the last card drawn."),
            False: N_("The turned trump stays on the table."),
        },
    ),
    # Two options, but to a player one question.
    "lead_limit-most_led": OptionText(
        N_("Size of a challenge"),
        {
            ("none", None): N_("any"),
            ("none", 5): N_("at most 5 cards"),
            ("defender_hand", None): N_("up to the defender's hand"),
            ("defender_hand", 5): N_("up to the defender's hand, at most 5"),
        },
        {
            ("none", None): N_("A challenge may be larger than the defender's hand."),
            ("none", 5): N_("A challenge may have up to 5 cards, however few the defender holds."),
            ("defender_hand", None): N_("A challenge may not be larger than the defender's hand."),
            ("defender_hand", 5): N_(
                "A challenge may have up to 5 cards, but no more than the defender holds."
            ),
        },
    ),
    "trump_shown": OptionText(
        N_("Trump is shown"),
        {"deal": N_("at the deal"), "first_lead": N_("after the first challenge")},
        {
            "deal": N_("Trump is shown at the deal."),
            "first_lead": N_("Trump stays hidden until the first challenge."),
        },
    ),
}

_GENERAL = (
    (
        N_("Aim"),
        N_(
            "Get rid of your cards. The last player is left with Maija, the queen of spades, "
            "and loses."
        ),
    ),
    (N_("Trump"), N_("The suit of the card turned up at the deal. It is never spades.")),
    (
        N_("Challenge"),
        N_("The leader puts down one or more cards of one suit, and refills their hand at once."),
    ),
    (
        N_("Answer"),
        N_(
            "The next player beats any of those cards they like, one card on each: a higher card "
            "of the suit, or a trump on a card that is not one. Aces are high. Beaten pairs are "
            "discarded; the defender takes the rest, then refills."
        ),
    ),
    (
        N_("Next lead"),
        N_("Beat every card and you lead next. Take even one and the lead skips you."),
    ),
    (
        N_("Maija"),
        N_("She beats nothing and nothing beats her. Lead her as a spade to hand her on."),
    ),
    (
        N_("The end"),
        N_("Once there is nothing left to draw, whoever has no cards is out, and safe."),
    ),
)


def general_rules() -> list[tuple[str, str]]:
    """The rules that hold at every table, as headings and their paragraphs."""
    return [(_(heading), _(text)) for heading, text in _GENERAL]


def rules_name(rules: Rules) -> str:
    return _(PRESET_NAMES[preset_name(rules)])


def house_rules(rules: Rules) -> list[str]:
    """The options in force, in sentences."""
    sentences = []
    for option, text in OPTION_TEXTS.items():
        value = chosen(rules, option)
        sentences.append(_(text.sentences[value], n=value))
    return sentences


def chosen(rules: Rules, option: str) -> Hashable:
    """The value that `rules` has for `option`, which is a key of `OPTION_TEXTS`.

    A key such as "lead_limit-most_led" names two fields, and its value is the pair of both.
    """
    value: Hashable = attrgetter(*option.split("-"))(rules)
    return value
