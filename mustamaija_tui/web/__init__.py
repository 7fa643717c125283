"""The page for guests in a browser: the host renders it, and a small script sends the taps."""
