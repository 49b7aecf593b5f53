"""The real web server on the fake-clock table, and phones that talk to it without a browser."""

import http.client
import itertools
import json
import queue
import socket
import threading
import time
from concurrent.futures import Future
from contextlib import ExitStack, closing, suppress

import pytest
from cryptography.hazmat.primitives.asymmetric.x25519 import X25519PrivateKey

from voicedealer.desktop.web import seal
from voicedealer.desktop.web.hub import Hub
from voicedealer.desktop.web.server import Server
from voicedealer.desktop.web.sound import PageSound

PATIENCE = 20


def eventually(condition):
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.01)
    return result


@pytest.fixture
def serve():
    """`serve(fake_table)` gives a Host, and closes it after the test."""
    with ExitStack() as stack:
        yield lambda fake, **more: stack.enter_context(closing(Host(fake, **more)))


class Host:
    """The Dealer's talk takes no time, and otherwise the clock stands still until it is moved."""

    def __init__(self, fake, port=0, kept=None, **more):
        self.fake, self.table = fake, fake.table
        self._stack = ExitStack()
        kept = kept or fake.table.lobby.notes
        self.hub = hub = Hub(
            fake.runner, port, kept, PageSound(fake.runner, fake.loudspeaker, None), **more
        )
        fake.runner.adapters.remove(fake.speaker)
        fake.runner.adapters += [fake.speaking_through(hub.loudspeaker), hub]
        fake.send(hub.invitation)
        self._stack.enter_context(closing(Server(hub, fake.voice, None)))
        self.url = hub.network.url
        self._jobs = queue.SimpleQueue()
        self._thread = threading.Thread(target=self._run, daemon=True)
        self._thread.start()

    @property
    def code(self):
        return self.hub.invitation.code

    def do(self, job, *arguments, **options):
        """On the table's thread, once all that was asked before is done."""
        result = Future()
        self._jobs.put((result, lambda: job(*arguments, **options)))
        return result.result(PATIENCE)

    def online(self, device):
        return device in self.table.pages.online

    def allow(self):
        """At the computer, for whatever a phone has asked of the host."""
        if self.do(lambda: "allow" in self.table.expecting.commands):
            self.do(self.fake.say, "Dealer, allow it")

    def settle(self):
        self.do(self.fake.listen)

    def phone(self, place=None, **more):
        phone = self._stack.enter_context(Phone(self.url))
        phone.enter(self.code)
        if place is not None or more:
            assert phone.send(do="sit", place=place, **more).status == 200
            if place == "table":
                self.allow()
            phone.sees(
                lambda view: view["device"] in [d["number"] for d in view["room"]["devices"]]
            )
        self.settle()
        return phone

    def close(self):
        self._jobs.put(None)
        self._thread.join()
        self._stack.close()

    def _run(self):
        while True:
            self.fake.runner.turn(wait=0.003)
            if self.fake.busy:
                self.fake.listen()
            with suppress(queue.Empty):
                if (job := self._jobs.get_nowait()) is None:
                    return
                try:
                    job[0].set_result(job[1]())
                except Exception as error:
                    job[0].set_exception(error)


class Phone:
    """It keeps every byte that it is sent, unsealed."""

    def __init__(self, url, token=""):
        self.url, self.token = url, token
        self.received = bytearray()
        self.events = []
        self.on_event = lambda kind, data: None
        self._stream = self._line = self._live = None

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.drop()

    def request(self, method, path, body=b"", **headers):
        """A POST is sealed, and has the status and body that are sealed in its answer."""
        connection, response, parts = self._call(method, path, body, headers)
        with closing(connection):
            response.status, response.body = next(parts)
        self.received += response.body
        return response

    def send(self, **message):
        return self.request("POST", "/do", json.dumps(message).encode())

    def act(self, verb, **more):
        response = self.send(do="act", verb=verb, **more)
        assert response.status == 200, response.body

    def enter(self, code):
        self.token = json.loads(self.send(do="enter", code=code).body)["token"]
        self.connect()

    def connect(self):
        connection, _, parts = self._call("POST", "/events", b"", {})
        status, feed = next(parts)
        assert status == 200, feed
        self._stream = connection.sock
        self.events = self._live = []
        reading = (connection, parts, feed.decode(), self.events)
        threading.Thread(target=self._read, args=reading, daemon=True).start()
        self.sees(bool)

    def vanish(self):
        """It falls silent, and closes nothing. `connect` brings it back."""
        self._live = None

    def drop(self):
        if self._stream:
            with suppress(OSError):
                self._stream.shutdown(socket.SHUT_RDWR)

    def heard(self, kind):
        return [data for name, data in self.events if name == kind]

    @property
    def view(self):
        return next((data for name, data in reversed(self.events) if name == "view"), None)

    @property
    def cards(self):
        return [card["text"] for card in self.view["own"]["cards"]]

    def sees(self, condition):
        eventually(lambda: self.view and condition(self.view))
        return self.view

    def at(self, phase):
        return self.sees(lambda view: view["room"]["phase"] == phase)

    def _connection(self):
        return http.client.HTTPConnection(self.url.removeprefix("http://"), timeout=PATIENCE)

    def _open_line(self):
        own = X25519PrivateKey.generate()
        with closing(self._connection()) as connection:
            public = own.public_key().public_bytes_raw()
            connection.request("POST", "/line", public, {"Origin": self.url})
            theirs = connection.getresponse().read()
        self._line = theirs.hex(), seal.Cipher(own, theirs), itertools.count()

    def _call(self, method, path, body, headers):
        connection, more, sealed, cipher, number = self._connection(), {}, None, None, None
        if method == "POST":
            if not self._line:
                self._open_line()
            name, cipher, numbers = self._line
            number, address = next(numbers), path if "?" in path else f"{path}?"
            proof = cipher.seal((seal.TOKEN, number, 0), self.token.encode(), address.encode())
            more = {"Seal": f"{name}.{number:08x}{proof.hex()}"}
            sealed = cipher.seal((seal.REQUEST, number, 0), seal.pad(body))
        connection.request(method, path, sealed, {"Origin": self.url, **more, **headers})
        response = connection.getresponse()
        if response.status == 410:
            connection.close()
            self._open_line()
            return self._call(method, path, body, headers)
        if cipher and response.status == 200:
            return connection, response, _unsealed(response, cipher, number)
        return connection, response, iter([(response.status, response.read())])

    def _read(self, connection, parts, feed, events):
        with suppress(OSError, http.client.HTTPException), closing(connection):
            for _, part in parts:
                if events is not self._live:
                    continue
                self.received += part
                for line in part.decode().split("\n")[:-1]:
                    kind, _, data = line.partition(" ")
                    events.append((kind, json.loads(data)))
                    self.on_event(*events[-1])
                    if kind == "beat":
                        self.request("POST", f"/here?feed={feed}")


def _unsealed(response, cipher, number):
    for part in itertools.count():
        if not (length := response.read(4)):
            return
        frame = response.read(int.from_bytes(length))
        plain = seal.unpad(cipher.open((seal.ANSWER, number, part), frame))
        yield int.from_bytes(plain[:2]), plain[2:]
