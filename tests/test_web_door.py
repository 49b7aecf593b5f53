"""Connections that never give the code do not keep the players out."""

import resource
import socket
from contextlib import ExitStack

import pytest

from tests import room
from tests.phones import Phone, eventually
from tests.phones import serve as serve
from tests.room import without_sound
from tests.table import FakeTable
from voicedealer.desktop.web import door

HEAD = b"POST /line HTTP/1.1\r\nHost: localhost\r\nOrigin: http://localhost\r\n"
LOITERERS = {
    "idle": ("port", b""),
    "half a header": ("port", HEAD),
    "half a body": ("port", HEAD + b"Content-Length: 32\r\n\r\nslow"),
    "no handshake": ("secure_port", b""),
    "half a handshake": ("secure_port", b"\x16\x03\x01\x02\x00\x01"),
}


@pytest.fixture
def loiter():
    with ExitStack() as stack:

        def connect(port, opening, count):
            crowd = []
            for _ in range(count):
                crowd.append(stack.enter_context(socket.create_connection(("127.0.0.1", port))))
                crowd[-1].sendall(opening)
                crowd[-1].setblocking(False)
            return crowd

        yield connect


def is_open(connection):
    try:
        return bool(connection.recv(1))
    except OSError as error:
        return isinstance(error, BlockingIOError)


@pytest.mark.parametrize("kind", LOITERERS)
def test_loiterers_are_shed_and_players_still_join_and_play(serve, loiter, kind):
    host, (port, opening) = serve(FakeTable(tutorial=True)), LOITERERS[kind]
    early = host.phone(0)
    crowd = loiter(getattr(host.hub.network, port), opening, 610)
    host.phone(1).act("no")
    assert early.at("deal") and early.cards
    eventually(lambda: sum(map(is_open, crowd)) <= door.MOST_STRANGERS)


def test_a_low_limit_on_open_files_is_never_reached(ears, run, folder, loiter, monkeypatch):
    limited = folder / "limited"
    limited.write_text(f'#!/bin/sh\nulimit -n 256\nexec {room.PROGRAM} "$@"\n')
    limited.chmod(0o700)
    monkeypatch.setattr(room, "PROGRAM", str(limited))
    flags = ["--phones", "--port", 0, "--teams", 2, "--no-tutorial"]
    game = run("play", "bhasadd", *flags, env=without_sound(folder))
    url, port, code = game.expect(r"open (http://127\.0\.0\.1:(\d+)) and enter (\d+)").groups()
    assert resource.prlimit(game.process.pid, resource.RLIMIT_NOFILE) == (256, 256)
    loiter(int(port), b"", 610)
    with Phone(url) as phone:
        phone.enter(code)
        assert phone.send(do="sit", place=0).status == 200
        assert phone.sees(lambda view: view["own"]["place"] == 0)
