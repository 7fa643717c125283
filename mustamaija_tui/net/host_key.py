"""The private key and self-signed certificate with which a table's host proves who it is."""

from datetime import datetime
from typing import NamedTuple

from cryptography import x509
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat

from mustamaija_tui.net.invitation import new_invitation


class HostKey(NamedTuple):
    """A table's key, with the invitation that pins it."""

    pem: str  # The private key, followed by its certificate.
    invitation: str


def new_host_key() -> HostKey:
    """Make a random Ed25519 key, its certificate and an invitation."""
    key = Ed25519PrivateKey.generate()
    name = x509.Name.from_rfc4514_string("CN=mustamaija")
    # Guests check only the certificate's hash, so its name and dates do not matter.
    certificate = x509.CertificateBuilder(
        issuer_name=name,
        subject_name=name,
        public_key=key.public_key(),
        serial_number=x509.random_serial_number(),
        not_valid_before=datetime(2000, 1, 1),
        not_valid_after=datetime(9999, 1, 1),
    ).sign(key, algorithm=None)
    key_pem = key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption())
    pem = key_pem + certificate.public_bytes(Encoding.PEM)
    return HostKey(pem.decode(), new_invitation(certificate.public_bytes(Encoding.DER)))
