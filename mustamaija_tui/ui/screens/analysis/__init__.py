"""The analysis board: a recorded game, move by move, with the coach's verdicts."""
