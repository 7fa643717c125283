"""What a player can do at a table besides building a move.

A command needs a line here and perhaps a method in `Sitting`. The screen's footer, help and
palette, plain mode's words and the page's buttons are all made from this list.
"""

from typing import NamedTuple

from mustamaija_tui.text.language import N_, NP_


class Command(NamedTuple):
    """`words` are typed in plain mode, where `about` explains them.

    On the screen a player's remapping cannot take the `keys` for another command, but it can take
    the `spare` ones. A new default key is therefore always a spare one. `request` is what the
    command asks of the table, if anything, once its `question` has got a yes.
    """

    label: str
    words: str = ""
    about: str = ""
    keys: str = ""
    spare: str = ""
    request: str = ""
    question: str = ""


# Each of these is the one way forward at some moment, so on the screen they share the key of Send.
WAYS_ON = {
    "show_cards": Command(N_("Show my cards")),
    "come_back": Command(
        N_("Take my seat back"),
        NP_("typed", "return"),
        N_("takes your seat back from the computer."),
        request="come_back",
    ),
    "hurry": Command(N_("Hurry up"), request="hurry"),
}
_TELLS = N_("says so to the table.")
REACTIONS = {
    name: Command(label, word, _TELLS, spare=key, request=name)
    for name, label, word, key in (
        ("praise", N_("Well played!"), NP_("typed", "bravo"), "dollar_sign"),
        ("laugh", N_("Ha ha!"), NP_("typed", "haha"), "right_parenthesis"),
        ("groan", N_("Oh no!"), NP_("typed", "ouch"), "left_parenthesis"),
        ("thank", N_("Thanks a lot!"), NP_("typed", "thanks"), "ampersand"),
    )
}
IN_PLAY = {
    "undo": Command(
        N_("Undo"), NP_("typed", "undo"), N_("takes back your last move."), "ctrl+z", request="undo"
    ),
    "redo": Command(
        N_("Redo"), NP_("typed", "redo"), N_("plays it again."), "ctrl+y", request="redo"
    ),
    "hint": Command(
        N_("Hint"), NP_("typed", "hint"), N_("suggests a move."), "exclamation_mark", request="hint"
    ),
    "judge": Command(
        N_("Judge"),
        NP_("typed", "judge"),
        N_("asks the coach about what you have picked."),
        spare="percent_sign,f7",
        request="hint",
    ),
    "resign": Command(
        N_("Resign"),
        NP_("typed", "resign"),
        N_("ends the game with you as the loser."),
        spare="ctrl+r",
        request="resign",
        question=N_("Resign? The game ends, and you are left with Maija."),
    ),
    "step_out": Command(
        N_("Leave my seat"),
        NP_("typed", "leave"),
        N_("lets the computer play for you until you return."),
        spare="ctrl+l",
        request="step_out",
        question=N_("Let the computer play for you? You can take your seat back at any time."),
    ),
    **REACTIONS,
    "solution": Command(
        N_("Solution"), NP_("typed", "solution"), N_("gives the answer."), spare="asterisk,f9"
    ),
    "restart": Command(
        N_("Start over"), NP_("typed", "restart"), N_("starts over."), "less_than_sign"
    ),
    "skip": Command(
        N_("Skip"), NP_("typed", "next"), N_("goes on to the next one."), "greater_than_sign"
    ),
}
AFTER_A_GAME = {
    "again": Command(N_("Play again"), keys="n", request="again"),
    "next_level": Command(
        N_("Next level"),
        NP_("typed", "level"),
        N_("plays against the level that was suggested."),
        spare="l",
        request="next_level",
    ),
    "same_deal": Command(
        N_("Same deal"),
        NP_("typed", "same"),
        N_("plays the same deal again."),
        "d",
        request="same_deal",
    ),
    "swap_seats": Command(
        N_("Swap seats"),
        NP_("typed", "swap"),
        N_("plays the same deal with the hands passed on."),
        "s",
        request="swap_seats",
    ),
}
COMMANDS = WAYS_ON | IN_PLAY | AFTER_A_GAME
