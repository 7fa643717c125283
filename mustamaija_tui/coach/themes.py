"""What a reason is about, which is also the kind of mistake that it exposes."""

from enum import StrEnum

from mustamaija_tui.text.language import N_, _


class Theme(StrEnum):
    TRUMPS = "trumps"
    HIGH_CARDS = "high_cards"
    SHEDDING = "shedding"
    BEATING = "beating"
    TAKING = "taking"
    LEAD = "lead"
    MAIJA = "maija"
    MEMORY = "memory"
    ENDING = "ending"
    OTHER = "other"

    @property
    def mistake(self) -> str:
        return _(_WORDS[self][0])

    @property
    def tip(self) -> str:
        return _(_WORDS[self][1])


_WORDS = {
    Theme.TRUMPS: (
        N_("spending trumps too soon"),
        N_("Save your trumps: they decide who leads when the pile runs out."),
    ),
    Theme.HIGH_CARDS: (
        N_("giving up high cards"),
        N_("Lead your low cards, and beat with the lowest card that is enough."),
    ),
    Theme.SHEDDING: (
        N_("leading too few cards"),
        N_("Lead all the low cards of a suit at once."),
    ),
    Theme.BEATING: (
        N_("taking what was worth beating"),
        N_("Beat what comes cheap. Beating everything also wins you the lead."),
    ),
    Theme.TAKING: (
        N_("beating what was worth taking"),
        N_("A trump or a high card on the table is often worth more than the lead."),
    ),
    Theme.LEAD: (
        N_("leads that are easy to beat"),
        N_("When it matters who leads next, lead what is hard to beat."),
    ),
    Theme.MAIJA: (
        N_("playing Maija at the wrong time"),
        N_("Maija is a lead that nothing beats, but do not be caught with her."),
    ),
    Theme.MEMORY: (
        N_("forgetting picked-up cards"),
        N_("Everyone sees what is picked up. The card memory keeps count for you."),
    ),
    Theme.ENDING: (
        N_("miscounting the ending"),
        N_("When the pile runs low, count your suits: each one needs a lead."),
    ),
    Theme.OTHER: (
        N_("keeping the wrong cards"),
        N_("Before you move, look at the hand that you will be left with."),
    ),
}
