"""A guest that plays one game, badly: python example_guest.py HOST:PORT/INVITATION

It needs the packages websockets, cryptography and pyopenssl, and nothing of Mustamaija.
"""

import json
import secrets
import sys
from contextlib import suppress
from datetime import datetime
from hashlib import sha256

from cryptography import x509
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from OpenSSL import SSL
from websockets.sync.client import connect


def tls_for(invitation):
    seed = sha256(f"mustamaija key {invitation}".encode()).digest()
    key = Ed25519PrivateKey.from_private_bytes(seed)
    name, day = x509.Name.from_rfc4514_string("CN=guest"), datetime(2000, 1, 1)
    context = SSL.Context(SSL.TLS_METHOD)
    context.set_min_proto_version(SSL.TLS1_3_VERSION)
    context.use_privatekey(key)
    context.use_certificate(
        x509.CertificateBuilder(name, name, key.public_key(), 1, day, day).sign(key, None)
    )
    context.set_verify(
        SSL.VERIFY_PEER,
        lambda _tls, host, *_: host.to_cryptography().public_key() == key.public_key(),
    )
    tls = SSL.Connection(context)
    tls.set_connect_state()
    return tls


def over(socket, tls, step):
    """Do one step of TLS, carrying its bytes both ways until it is done."""
    while True:
        try:
            return step()
        except SSL.WantReadError:
            with suppress(SSL.WantReadError):
                socket.send(tls.bio_read(2**16))
            tls.bio_write(socket.recv())


def play(socket, tls):
    def send(**message):
        over(socket, tls, lambda: tls.sendall(json.dumps(message).encode() + b"\n"))

    send(type="join", token=secrets.token_urlsafe(16), name="Example")
    unread, hand, moves = b"", [], 0
    while True:
        while b"\n" not in unread:
            unread += over(socket, tls, lambda: tls.recv(2**16))
        line, _, unread = unread.partition(b"\n")
        report = json.loads(line)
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
            send(type="play", timeline=timeline, number=moves + 1, move=move)


machine, _, invitation = sys.argv[1].partition("/")
with connect(f"ws://{machine}/", proxy=None) as socket:
    socket.send(json.dumps({"type": "hello", "protocol": 2}))
    print(play(socket, tls_for(invitation)))
