"""The commands of a table that have keys. Loading them loads all of `sitting`."""

from mustamaija_tui.app.exercises.commands import EXERCISE_COMMANDS
from mustamaija_tui.sitting.commands import AFTER_A_GAME, IN_PLAY, SEATING

AT_THE_TABLE = IN_PLAY | EXERCISE_COMMANDS
AT_THE_RESULT = AFTER_A_GAME | SEATING
