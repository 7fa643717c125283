"""Boxes over a screen. Each returns its result to whoever opened it."""
