"""The machine that holds the table: it admits guests, judges their moves and saves the game."""
