"""Guests with only a browser: each gets the table screen, run for them in a process at the host."""
