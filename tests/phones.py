"""The real web server on the fake-clock table, and phones that talk to it without a browser."""

import http.client
import json
import queue
import socket
import threading
import time
from concurrent.futures import Future
from contextlib import ExitStack, closing, suppress

import pytest

from voicedealer.desktop.web.hub import Hub
from voicedealer.desktop.web.server import Server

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

    def __init__(self, fake, port=0, kept=None):
        self.fake, self.table = fake, fake.table
        self._stack = ExitStack()
        self.hub = hub = Hub(fake.runner, port, kept or fake.journal.notes, fake.loudspeaker, None)
        fake.runner.adapters.remove(fake.speaker)
        fake.runner.adapters += [fake.speaking_through(hub.loudspeaker), hub]
        fake.send(hub.invitation)
        self._stack.enter_context(closing(Server(hub, fake.voice, None)))
        self.url, self.code = self.hub.network.url, self.hub.invitation.code
        self._jobs = queue.SimpleQueue()
        self._thread = threading.Thread(target=self._run, daemon=True)
        self._thread.start()

    def do(self, job, *arguments, **options):
        """On the table's thread, once all that was asked before is done."""
        result = Future()
        self._jobs.put((result, lambda: job(*arguments, **options)))
        return result.result(PATIENCE)

    def online(self, device):
        return device in self.table.pages.online

    def settle(self):
        self.do(self.fake.listen)

    def phone(self, place=None, **more):
        phone = self._stack.enter_context(Phone(self.url))
        phone.enter(self.code)
        if place is not None or more:
            assert phone.send(do="sit", place=place, **more).status == 200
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
    """It keeps every byte that it is sent."""

    def __init__(self, url, token=""):
        self.url, self.token = url, token
        self.received = bytearray()
        self.events = []
        self.on_event = lambda kind, data: None
        self._stream = None

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.drop()

    def request(self, method, path, body=None, **headers):
        connection = self._connection()
        path += f"{'&' if '?' in path else '?'}token={self.token}"
        connection.request(method, path, body, {"Origin": self.url, **headers})
        response = connection.getresponse()
        response.body = response.read()
        connection.close()
        self.received += response.body
        return response

    def send(self, **message):
        return self.request("POST", "/do", json.dumps(message))

    def act(self, verb, **more):
        response = self.send(do="act", verb=verb, **more)
        assert response.status == 200, response.body

    def enter(self, code):
        self.token = json.loads(self.send(do="enter", code=code).body)["token"]
        self.connect()

    def connect(self):
        connection = self._connection()
        connection.request("GET", f"/events?token={self.token}")
        self._stream, self.events = connection.sock, []
        threading.Thread(target=self._read, args=(connection,), daemon=True).start()
        self.sees(bool)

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

    def _read(self, connection):
        kind = None
        with suppress(OSError, http.client.HTTPException), connection.getresponse() as response:
            for line in response:
                self.received += line
                name, _, value = line.decode().rstrip("\n").partition(": ")
                if name == "event":
                    kind = value
                elif name == "data" and line.endswith(b"\n"):
                    self.events.append((kind, json.loads(value)))
                    self.on_event(*self.events[-1])
        connection.close()
