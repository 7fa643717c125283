"""The computer's levels in words."""

from mustamaija_tui.text.language import N_, _

LEVEL_NAMES = {
    "playful": N_("Playful"),
    "beginner": N_("Beginner"),
    "learner": N_("Learner"),
    "casual": N_("Casual"),
    "skilled": N_("Skilled"),
    "strong": N_("Strong"),
    "expert": N_("Expert"),
    "master": N_("Master"),
    "collector": N_("Collector"),
}
_ABOUT = {
    "playful": N_("For a first game: spends its trumps and forgets Maija."),
    "beginner": N_("Leads any suit and beats all it can, with no plan."),
    "learner": N_("Knows to save good cards, but often forgets to."),
    "casual": N_("Sheds low cards and Maija, and saves its trumps."),
    "skilled": N_("Has an eye for a good hand, but does not count cards."),
    "strong": N_("Remembers most cards and works out short endings."),
    "expert": N_("Counts every card and plans the ending."),
    "master": N_("Reads your hand and looks far ahead."),
    "collector": N_("Hoards cards on purpose, then goes out suit by suit."),
}


def level_name(level: str) -> str:
    return _(LEVEL_NAMES[level])


def level_about(level: str) -> str:
    """One line, of at most 56 characters."""
    return _(_ABOUT[level])
