"""Hearing a connection that is older than the screen."""

from contextvars import copy_context

from mustamaija_tui.table.updates import Listener


def in_this_context(listener: Listener) -> Listener:
    """Textual finds its app through context variables, which the connection's task lacks."""
    context = copy_context()
    return lambda update: context.copy().run(listener, update)
