"""The screens of network play."""
