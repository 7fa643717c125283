"""What `help` and `rules` say."""

from mustamaija_tui.engine.rules import Rules
from mustamaija_tui.text.language import _
from mustamaija_tui.text.rules import general_rules, house_rules, rules_name


def help_lines(rules: Rules, hints: bool) -> list[str]:
    return [
        _("To lead, type card letters and then 0, such as a c 0. A suit's name picks all of it."),
        _("To answer, type a led card's number and your card's letter, such as 1a 2c, and then 0."),
        _("A letter alone goes on the obvious led card. What you do not beat, you take."),
        _("A letter typed again puts the card back. An empty line sends what you have picked."),
        _("Whole moves are sent at once: lead 4C 9C, beat 4C:5C, take, pass."),
        _("cheapest proposes a defence, back takes back the last pick, and clear takes back all."),
        _("hand, table, last and score tell where things stand. rules tells how to play."),
        *([_("hint suggests a move.")] if hints else []),
        _("undo takes back your last move, and redo plays it again. quit saves and leaves."),
        _in_force(rules),
    ]


def rules_lines(rules: Rules) -> list[str]:
    return [*(f"{heading}: {text}" for heading, text in general_rules()), _in_force(rules)]


def _in_force(rules: Rules) -> str:
    return " ".join([_("Rules in force: {name}.", name=rules_name(rules)), *house_rules(rules)])
