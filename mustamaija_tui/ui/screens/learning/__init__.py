"""Learning at the real table: lessons, puzzles and one's own mistakes."""
