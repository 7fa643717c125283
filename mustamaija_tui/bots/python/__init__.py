"""The core in Python, for machines with no compiler. Each module mirrors its namesake in C."""
