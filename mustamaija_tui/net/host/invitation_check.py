"""The check of the invitation."""

import asyncio
from secrets import compare_digest
from time import monotonic

from mustamaija_tui.net.address import read_invitation
from mustamaija_tui.net.limits import Limits
from mustamaija_tui.net.protocol import Declined


class InvitationCheck:
    """After a wrong try, the next one from that address waits, right or wrong.

    Delaying only the refusals would not slow down someone who tries many at once.
    """

    def __init__(self, invitation: str, limits: Limits) -> None:
        self._invitation = invitation
        self._limits = limits
        self._next_try: dict[str, float] = {}

    async def check(self, peer: str, offered: str) -> None:
        """Raises `Declined`."""
        last_chance = monotonic() + self._limits.hello_wait
        while (next_try := self._next_try.get(peer, 0)) > monotonic():
            if next_try > last_chance:
                raise Declined("too_many_tries")
            await asyncio.sleep(next_try - monotonic())
        if not self.matches(offered):
            now = monotonic()
            self._next_try = {other: due for other, due in self._next_try.items() if due > now}
            self._next_try[peer] = now + self._limits.wrong_try_wait
            raise Declined("wrong_invitation")

    def matches(self, offered: str) -> bool:
        return compare_digest(read_invitation(offered) or "", self._invitation)
