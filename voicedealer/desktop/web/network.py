"""Where the pages are served: this computer's addresses, and two free ports."""

import os
import socket
from ipaddress import ip_address

import ifaddr

from voicedealer.errors import Problem

EVERYWHERE = "0.0.0.0"
LOOPBACK = "127.0.0.1"
_PORTS_TRIED = 20
_VIRTUAL = ("docker", "br-", "veth", "virbr", "vbox", "vmnet", "tun", "utun", "wg", "tailscale")


class Network:
    """`kept` is the `ports` of a saved evening, whose phones are still trying those.

    A `local` one is for this computer's own browser, which needs no secure page.
    """

    def __init__(self, port: int, kept: list[int] | None = None, *, local: bool = False) -> None:
        bind = LOOPBACK if local else os.environ.get("VOICEDEALER_BIND") or EVERYWHERE
        self.addresses = (own_addresses() or [LOOPBACK]) if bind == EVERYWHERE else [bind]
        _, plain, secure = kept if kept and kept[0] == port else (port, port, 0)
        self.plain = _listen(bind, plain)
        self.secure = None if local else _listen(bind, secure or (port and port + 1))
        self.port: int = self.plain.getsockname()[1]
        self.secure_port: int = self.secure.getsockname()[1] if self.secure else 0
        self.ports = [port, self.port, self.secure_port]
        self.url = f"http://{self.addresses[0]}:{self.port}"
        self._everywhere = bind == EVERYWHERE

    def notes(self) -> list[str]:
        notes = [f"Or try http://{address}:{self.port}" for address in self.addresses[1:]]
        if self.ports[0] not in (0, self.port):
            notes.append(f"Port {self.ports[0]} was in use, so this is port {self.port}.")
        if self._everywhere and self.addresses == [LOOPBACK]:
            notes.append("This computer is on no network. Join Wi-Fi or a hotspot, and restart.")
        elif self._everywhere:
            notes.append(f"On this computer, http://localhost:{self.port} gives no warning.")
        return notes

    def close(self) -> None:
        self.plain.close()
        if self.secure:
            self.secure.close()


def own_addresses() -> list[str]:
    """The likeliest to be the home network's comes first. No packet is sent to find out."""
    found = [
        (adapter.name.startswith(_VIRTUAL) or "virtual" in adapter.nice_name.lower(), entry.ip)
        for adapter in ifaddr.get_adapters()
        for entry in adapter.ips
        if isinstance(entry.ip, str)
        and not (ip_address(entry.ip).is_loopback or ip_address(entry.ip).is_link_local)
    ]
    found.sort(key=lambda f: (f[0], not f[1].startswith("192.168."), ip_address(f[1]).is_global))
    return [address for _, address in found]


def _listen(bind: str, wanted: int) -> socket.socket:
    near = range(wanted, min(wanted + _PORTS_TRIED, 2**16)) if wanted else ()
    for port in (*near, 0):
        try:
            listener = socket.create_server((bind, port), backlog=256)
        except OSError as error:
            fault = error
        else:
            # Connections inherit this. Without it, a small message can wait 40 ms for company.
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            return listener
    raise Problem(f"The page can't be served on {bind} ({fault.strerror}). Check VOICEDEALER_BIND.")
