"""The fixed things that people at a network table can say to each other, untranslated."""

from mustamaija_tui.text.language import N_

REACTION_LABELS = {
    "praise": N_("Well played!"),
    "laugh": N_("Ha ha!"),
    "groan": N_("Oh no!"),
    "thank": N_("Thanks a lot!"),
}
