"""Statistics: each person's picture of progress, and the table of results."""
