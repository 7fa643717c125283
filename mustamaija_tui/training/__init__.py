"""Makes what is shipped as data: weights, fitted constants, ratings and puzzles."""
