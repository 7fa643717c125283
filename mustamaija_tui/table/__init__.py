"""One running game and its computers. It knows nothing of screens, or of the tour."""
