"""A seat that cannot be saved is told of, at the host's end and at the guest's."""

import asyncio

from mustamaija_tui.net.remote import join_table
from mustamaija_tui.table.updates import Notice
from tests.net.tables import notices, token_of, until
from tests.positions import position
from tests.storage.records import failing


async def test_the_host_is_warned_each_time_that_saving_the_seats_stops(net, monkeypatch):
    server = await net.table("human human", game=position("4C 9C / 5C QS"))
    room = server.room
    heard = []
    room.table.listeners.append(heard.append)

    def change_devices(number):
        newcomer = room.admit(token_of(number), "Player 2")
        room.settle_claim(1, agree=True)
        room.drop(newcomer)

    for number in (10, 20):
        change_devices(number)
        with monkeypatch.context() as full:
            full.setattr("os.fsync", failing())
            change_devices(number + 1)
            change_devices(number + 2)
    told = [update.words() for update in heard if isinstance(update, Notice)]
    assert told == ["This game is not being saved: the disk is full."] * 2


async def test_a_guest_is_told_if_the_ticket_cannot_be_saved(net, monkeypatch):
    server = await net.table()
    monkeypatch.setattr("os.fsync", failing())
    guest = await net.adopt(await join_table(str(server.own_address)))
    net.callback(asyncio.create_task(guest.run(lambda: 0)).cancel)
    await until(lambda: notices(guest))
    assert notices(guest) == ["Your seat is kept only while this program runs: the disk is full."]
