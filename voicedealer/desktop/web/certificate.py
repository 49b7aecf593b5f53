"""The self-signed certificate without which a phone's browser gives no microphone."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from ipaddress import ip_address
from pathlib import Path

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.x509.oid import ExtendedKeyUsageOID

from voicedealer.desktop import private_file

_DAY = timedelta(days=1)
_LIFE = 800 * _DAY  # Apple refuses more than 825


def certificate(folder: Path, addresses: Sequence[str]) -> Path:
    """A private file with the key and the certificate. It is kept, so that phones warn once."""
    path = folder / "phones.pem"
    names = {x509.DNSName("localhost"), *map(_name, addresses)}
    with suppress(OSError, ValueError, x509.ExtensionNotFound):
        if _serves(path.read_bytes(), names):
            return path
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    private_file.write(path, _make(names), replace=True)
    return path


def _name(address: str) -> x509.GeneralName:
    try:
        return x509.IPAddress(ip_address(address))
    except ValueError:
        return x509.DNSName(address)


def _serves(pem: bytes, names: set[x509.GeneralName]) -> bool:
    key, signed = serialization.load_pem_private_key(pem, None), x509.load_pem_x509_certificate(pem)
    held = signed.extensions.get_extension_for_class(x509.SubjectAlternativeName).value
    fresh = signed.not_valid_after_utc > datetime.now(UTC) + _DAY
    return fresh and names <= set(held) and key.public_key() == signed.public_key()


def _make(names: set[x509.GeneralName]) -> bytes:
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.now(UTC)
    subject = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, "VoiceDealer")])
    signed = (
        x509.CertificateBuilder()
        .subject_name(subject)
        .issuer_name(subject)
        .public_key(key.public_key())
        .serial_number(x509.random_serial_number())
        .not_valid_before(now - _DAY)
        .not_valid_after(now + _LIFE)
        .add_extension(x509.SubjectAlternativeName(names), critical=False)
        .add_extension(x509.ExtendedKeyUsage([ExtendedKeyUsageOID.SERVER_AUTH]), False)
        .sign(key, hashes.SHA256())
    )
    pem = serialization.Encoding.PEM
    secret = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    return secret + signed.public_bytes(pem)
