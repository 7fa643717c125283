"""The rules in words."""

from mustamaija_tui.engine.rules import Rules, preset_name
from mustamaija_tui.text.language import N_, _

PRESET_NAMES = {"duel": N_("Duel"), "traditional": N_("Traditional"), None: N_("House rules")}

_GENERAL = (
    (
        N_("Aim"),
        N_(
            "Get rid of your cards. The last player is left with Maija, the queen of spades, "
            "and loses."
        ),
    ),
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
    """Headings and their paragraphs."""
    return [(_(heading), _(text)) for heading, text in _GENERAL]


def rules_name(rules: Rules) -> str:
    return _(PRESET_NAMES[preset_name(rules)])


def house_rules(rules: Rules) -> list[str]:
    """One sentence for each option."""
    return [
        _("Hands refill to {n} cards.", n=rules.hand_size),
        _("The leader may pass.") if rules.passing else _("The leader may not pass."),
        _("The turned trump is the last card drawn.")
        if rules.draw_turned
        else _("The turned trump stays on the table."),
        _("A challenge may be of any size.")
        if rules.lead_limit == "none"
        else _("A challenge may not be larger than the defender's hand."),
        _("Trump is shown at the deal.")
        if rules.trump_shown == "deal"
        else _("Trump stays hidden until the first challenge."),
    ]
