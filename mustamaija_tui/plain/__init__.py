"""The game as lines of text, for screen readers, braille displays and pipes."""
