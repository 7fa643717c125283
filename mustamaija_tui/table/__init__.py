"""One running game: its seats, undo, saving and the computer's turns."""
