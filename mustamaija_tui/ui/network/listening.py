"""Hearing a connection that is older than the screen, and outlives it."""

from contextvars import copy_context

from mustamaija_tui.table.updates import Listener, Update
from mustamaija_tui.ui.page import Page


def while_open(page: Page[None], listener: Listener) -> Listener:
    """Textual finds its app through context variables, which the connection's task lacks."""
    context, app = copy_context(), page.app

    def hear(update: Update) -> None:
        if app.is_open(page):
            context.copy().run(listener, update)

    return hear
