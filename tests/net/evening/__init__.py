"""A whole hosted evening in which anyone may do anything at any moment, chosen by a seed."""
