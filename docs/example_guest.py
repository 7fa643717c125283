"""A guest that plays one game, badly: python example_guest.py HOST:PORT/INVITATION

It needs the package websockets, and nothing of Mustamaija.
"""

import json
import secrets
import ssl
import sys
from hashlib import sha256

from websockets.sync.client import connect

ALPHABET = "0123456789abcdefghjkmnpqrstvwxyz"


def pin_of(certificate):
    """The first 100 bits of the certificate's SHA-256 hash, five bits to a character."""
    bits = "".join(f"{byte:08b}" for byte in sha256(certificate).digest())
    return "".join(ALPHABET[int(bits[start : start + 5], 2)] for start in range(0, 100, 5))


class Line:
    """TLS inside the WebSocket, to a host whose certificate has the given pin."""

    def __init__(self, socket, pin):
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        context.minimum_version = ssl.TLSVersion.TLSv1_3
        context.check_hostname = False
        context.verify_mode = ssl.CERT_NONE  # The pin is checked instead.
        self.socket = socket
        self.incoming = ssl.MemoryBIO()
        self.outgoing = ssl.MemoryBIO()
        self.tls = context.wrap_bio(self.incoming, self.outgoing)
        self.unread = b""
        self.carry(self.tls.do_handshake)
        if pin_of(self.tls.getpeercert(binary_form=True)) != pin:
            sys.exit("That is not the host of this invitation.")

    def carry(self, step):
        """Do one step of TLS, carrying its bytes both ways until it is done."""
        while True:
            try:
                return step()
            except ssl.SSLWantReadError:
                if self.outgoing.pending:
                    self.socket.send(self.outgoing.read())
                self.incoming.write(self.socket.recv())

    def send(self, **message):
        self.tls.write(json.dumps(message).encode() + b"\n")
        self.socket.send(self.outgoing.read())

    def receive(self):
        while b"\n" not in self.unread:
            self.unread += self.carry(self.tls.read)
        text, _, self.unread = self.unread.partition(b"\n")
        return json.loads(text)


def play(line):
    hand = []
    moves = 0
    while True:
        report = line.receive()
        if report["type"] in ("finished", "bye"):
            return report["type"]
        if report["type"] == "lobby":
            me = report["you"]
        elif report["type"] == "story":
            timeline, moves = report["timeline"], 0
        for event in report.get("events", []):
            kind, mine = event["event"], event.get("seat") == me
            moves += kind in ("challenged", "passed", "answered")
            if kind == "dealt":
                hand = event["hands"][me]
            elif mine and kind == "challenged":
                hand = [card for card in hand if card not in event["cards"]]
            elif mine and kind == "answered":
                hand += event["taken"]
            elif mine and kind == "drew":
                hand += event["cards"] + [event["turned"]] * bool(event["turned"])
        if report.get("events") and mine and kind == "turn_began":
            move = f"lead {hand[0]}" if event["phase"] == "lead" else "take"
            line.send(type="play", timeline=timeline, number=moves + 1, move=move)


machine, _, invitation = sys.argv[1].partition("/")
code = invitation.replace("-", "")
with connect(f"ws://{machine}/", proxy=None) as socket:
    socket.send(json.dumps({"type": "hello", "protocol": 3}))
    line = Line(socket, pin=code[:20])
    line.send(type="knock", secret=code[20:])
    line.send(type="join", token=secrets.token_urlsafe(16), name="Example")
    print(play(line))
