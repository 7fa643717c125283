"""Hearing a connection that is older than the screen, and outlives it."""

from contextvars import copy_context

from mustamaija_tui.table.updates import Listener, Update
from mustamaija_tui.ui.screens.scene import Scene


def while_open(scene: Scene, listener: Listener) -> Listener:
    """Textual finds its app through context variables, which the connection's task lacks."""
    context, app = copy_context(), scene.mustamaija

    def hear(update: Update) -> None:
        if app.is_open(scene):
            context.copy().run(listener, update)

    return hear
