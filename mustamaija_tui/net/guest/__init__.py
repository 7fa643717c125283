"""A machine that sits at a table held elsewhere."""
