from mustamaija_tui.table.client import LocalClient


class WatchedClient(LocalClient):
    """A test may also look at the table behind the client."""

    def __init__(self, table, seats=None):
        super().__init__(table, seats)
        self.table = table
