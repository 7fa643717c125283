"""The words that plain mode knows.

A line that is one of them is never read as card letters, so `back` is not b, a, c and k. No word
is shorter than four letters, in any language, which leaves quick picks such as `ace` to the cards.
"""

from typing import NamedTuple

from mustamaija_tui.app.exercises.commands import EXERCISE_COMMANDS
from mustamaija_tui.engine.cards import Suit
from mustamaija_tui.sitting.building import BUILDING
from mustamaija_tui.sitting.commands import COMMANDS
from mustamaija_tui.text.language import N_, NP_, _
from mustamaija_tui.text.words import SUIT_WORDS, is_among, usual_word


class Word(NamedTuple):
    """A word that can be typed. Its texts are untranslated."""

    spellings: str  # With spaces between them. The help shows the first.
    about: str  # What the help says that it does.

    def explained(self) -> str:
        """The word's line in the help, such as "hand: reads your cards"."""
        return f"{usual_word(self.spellings)}: {_(self.about)}"


HELP = Word(NP_("typed", "help ?"), N_("tells what you can type here."))
MENU = Word(NP_("typed", "menu"), N_("opens the menu."))
QUIT = Word(NP_("typed", "quit exit"), N_("leaves the program. A game is saved."))

HAND = Word(NP_("typed", "hand"), N_("reads your cards."))
TABLE = Word(NP_("typed", "table"), N_("reads trump, the card counts and the challenge."))
MEMORY = Word(NP_("typed", "memory"), N_("reads the discards, and what others are known to hold."))
RULES = Word(NP_("typed", "rules"), N_("tells how to play."))
LAST = Word(NP_("typed", "last repeat"), N_("repeats the latest moves."))
SCORE = Word(NP_("typed", "score"), N_("reads the match score."))

REVIEW = Word(NP_("typed", "review"), N_("goes through the finished game with the coach."))

TASK = Word(LAST.spellings, N_("repeats the task."))
NEXT = Word(NP_("typed", "next"), N_("goes on to the next one."))
PREVIOUS = Word(BUILDING["take_back"].words, N_("goes one step back."))
HANDS = Word(NP_("typed", "hands hand"), N_("reads everyone's cards."))
VIEW = Word(NP_("typed", "view"), N_("changes whose cards can be seen."))
SUMMARY = Word(NP_("typed", "summary"), N_("reads the accuracies and the costliest mistakes."))
MISTAKES = Word(NP_("typed", "mistakes"), N_("lets you try your mistakes again."))
LINE = Word(NP_("typed", "line"), N_("reads what followed a mistake, and what would have."))
LESSON = Word(NP_("typed", "lesson"), N_("opens the lesson that would help most."))
PLAY = Word(NP_("typed", "play"), N_("plays on from here, as a practice game."))
RETRY = Word(NP_("typed", "retry"), N_("lets you try this moment again."))
MOVES = Word(NP_("typed", "moves"), N_("goes on to all the moves."))
CLOSE = Word(NP_("typed", "close"), N_("ends the review."))

SEATS = Word(NP_("typed", "seats"), N_("tells who is at the table."))
START = Word(NP_("typed", "start"), N_("starts the game once every seat is taken."))
INVITATION = Word(NP_("typed", "invitation invite"), N_("repeats how others can join."))
CHANGE = Word(NP_("typed", "change"), N_("changes who plays a seat."))

OF_COMMANDS = {
    name: Word(command.words, command.about)
    for name, command in (BUILDING | COMMANDS | EXERCISE_COMMANDS).items()
    if command.words
}

# These answer questions only.
_REPLIES = {True: NP_("typed", "yes y again"), False: NP_("typed", "no n")}


def command_in(line: str) -> str | None:
    """The name of the command that the line spells, or None. It may be unavailable now."""
    named = (name for name, word in OF_COMMANDS.items() if is_among(line, word.spellings))
    return next(named, None)


def suit_in(line: str) -> Suit | None:
    """The suit that the line names, or None."""
    return next((suit for suit, words in SUIT_WORDS.items() if is_among(line, words)), None)


def reply_in(line: str) -> bool | None:
    """True for a yes, False for a no, and None for any other line."""
    return next((reply for reply, words in _REPLIES.items() if is_among(line, words)), None)
