"""Play between machines: the protocol, the host and the guest."""

import logging

# What websockets logs of bad connections would otherwise be printed over the screen.
logging.getLogger(__name__).addHandler(logging.NullHandler())
