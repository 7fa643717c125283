"""Each setting's label and the names of its values, untranslated."""

from typing import Any

from mustamaija_tui.text.language import LANGUAGES, N_
from mustamaija_tui.text.players import LEVEL_NAMES

_ON_OFF = {True: N_("on"), False: N_("off")}
SETTING_TEXTS: dict[str, tuple[str, dict[Any, str]]] = {
    "language": (N_("Language"), LANGUAGES),
    "speed": (
        N_("Speed"),
        {"instant": N_("instant"), "fast": N_("fast"), "normal": N_("normal"), "slow": N_("slow")},
    ),
    "motion": (N_("Motion"), _ON_OFF),
    "theme": (
        N_("Theme"),
        {"felt": N_("green felt"), "light": N_("light"), "contrast": N_("high contrast")},
    ),
    "place": (
        N_("Place"),
        {
            "usual": N_("The usual table"),
            "porch": N_("The porch"),
            "jetty": N_("The jetty"),
            "sauna": N_("The sauna"),
            "campfire": N_("The campfire"),
            "dance": N_("The dance"),
            "train": N_("The train"),
            "ice": N_("On the ice"),
            "fell": N_("The cabin"),
            "cellar": N_("The cellar"),
        },
    ),
    "deck": (N_("Deck"), {"two_colour": N_("two colours"), "four_colour": N_("four colours")}),
    "characters": (
        N_("Character set"),
        {"auto": N_("automatic"), "unicode": "Unicode", "ascii": "ASCII"},
    ),
    "hand_order": (
        N_("Hand order"),
        {"suit": N_("by suit"), "trumps_last": N_("trumps last"), "rank": N_("by rank")},
    ),
    "hints": (N_("Hints"), _ON_OFF),
    "advice": (
        N_("The coach's style"),
        {"ordinary": N_("as people play"), "collector": N_("hoarding, like Hamster")},
    ),
    "card_memory": (N_("Card memory panel"), _ON_OFF),
    "turn_alert": (N_("Bell on a network turn"), _ON_OFF),
    "opponent": (N_("Computer opponent"), LEVEL_NAMES),
    "remarks": (N_("Table talk"), _ON_OFF),
    "forced_moves": (N_("Forced moves"), {False: N_("you play them"), True: N_("played for you")}),
}
