"""Lessons and puzzles: places at which the coach sets the tasks. None goes into the History."""
