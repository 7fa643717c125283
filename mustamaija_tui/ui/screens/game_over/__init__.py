"""The end of a game or a match."""
