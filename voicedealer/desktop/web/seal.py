"""The cipher of one line between a page and the host. `static/seal.js` is its other end."""

import struct

from cryptography.hazmat.primitives.asymmetric.x25519 import X25519PrivateKey, X25519PublicKey
from cryptography.hazmat.primitives.ciphers.aead import ChaCha20Poly1305
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF

TOKEN, REQUEST, ANSWER = range(3)
SMALLEST, LARGEST_STEP = 2**10, 2**17
_LENGTH, _TAG = 4, 16


def sealed_size(size: int) -> int:
    """A few coarse sizes, so that a length gives no word away, written or spoken."""
    size += _LENGTH
    step = min(max(SMALLEST, 1 << (size - 1).bit_length()), LARGEST_STEP)
    return size + -size % step + _TAG


def pad(data: bytes) -> bytes:
    return with_length(data).ljust(sealed_size(len(data)) - _TAG, b"\0")


def unpad(data: bytes) -> bytes:
    return data[_LENGTH : _LENGTH + int.from_bytes(data[:_LENGTH])]


def with_length(data: bytes) -> bytes:
    return len(data).to_bytes(_LENGTH) + data


class Cipher:
    """A nonce is what is sealed, the request's number and the part of it, so none comes twice."""

    def __init__(self, own: X25519PrivateKey, theirs: bytes) -> None:
        both = b"".join(sorted([own.public_key().public_bytes_raw(), theirs]))
        shared = own.exchange(X25519PublicKey.from_public_bytes(theirs))
        self._aead = ChaCha20Poly1305(HKDF(SHA256(), 32, None, both).derive(shared))

    def seal(self, nonce: tuple[int, int, int], data: bytes, address: bytes = b"") -> bytes:
        return self._aead.encrypt(struct.pack(">III", *nonce), data, address)

    def open(self, nonce: tuple[int, int, int], data: bytes, address: bytes = b"") -> bytes:
        return self._aead.decrypt(struct.pack(">III", *nonce), data, address)
