"""Joins the web server's thread to the table's."""

import hashlib
import io
import itertools
from concurrent.futures import Future
from pathlib import Path

from voicedealer.desktop.runner import Adapter, Runner
from voicedealer.desktop.web.network import Network
from voicedealer.desktop.web.sound import PageSound
from voicedealer.errors import Problem
from voicedealer.records.journal import Notes
from voicedealer.table.inputs import Asked, Invitation
from voicedealer.table.outputs import Answer, Output, Send
from voicedealer.table.requests import Refused, Request
from voicedealer.table.seating import Device, new_code

STATIC = Path(__file__).with_name("static")


class Hub(Adapter):
    def __init__(
        self,
        runner: Runner,
        port: int,
        kept: Notes,
        sound: PageSound,
        *,
        local: bool = False,
    ) -> None:
        if not (STATIC / "cipher.js").exists():
            raise Problem("The page's cipher library is missing. Install VoiceDealer again.")
        self.runner, self._local = runner, local
        self.network = Network(port, kept.get("ports"), local=local)
        self.feeds, self.loudspeaker, self.microphone = (
            sound.feeds,
            sound.loudspeaker,
            sound.microphone,
        )
        seating, network = kept.get("seating", {}), self.network
        code = seating.get("code") or new_code()
        known = seating.get("devices", ())
        self._first = Invitation(
            code, network.url, network.secure_port, network.ports, known, local
        )
        self._numbers = itertools.count()
        self._asked: dict[int, Future[str | None]] = {}

    @property
    def invitation(self) -> Invitation:
        """The table's, once it has one, since it changes the code."""
        pages = self.runner.table.pages
        return pages.invitation if pages else self._first

    @property
    def link(self) -> str:
        return f"{self.network.url}/#code={self.invitation.code}"

    def directions(self, *, picture: bool) -> list[str]:
        if self._local:
            return [f"Open {self.link} in a browser on this computer.", *self.network.notes()]
        art, url = io.StringIO(), self.network.url
        if picture:
            import segno

            segno.make_qr(self.link).terminal(art, compact=True, border=2)
        address = f"Phones: open {url} and enter {self.invitation.code}. A TV: {url}/tv"
        return [*art.getvalue().splitlines(), address, *self.network.notes()]

    def holder(self, token: str) -> Device | None:
        pages = self.runner.table.pages
        return pages.seats.seating.holder(_key(token)) if pages else None

    def ask(self, token: str, request: Request) -> Future[str | None]:
        """For the server's thread."""
        answer: Future[str | None] = Future()

        def put() -> None:
            if answer.set_running_or_notify_cancel():
                self._asked[number := next(self._numbers)] = answer
                try:
                    self.runner.send(Asked(number, _key(token), request))
                except Exception as error:  # no page may stop the game
                    self._asked.pop(number, Future()).set_exception(error)

        self.runner.post(put)
        return answer

    def take(self, output: Output) -> None:
        self.loudspeaker.take(output)
        match output:
            case Send(device, kind, data):
                self.feeds.put(device, kind, data)
            case Answer(number, Refused() as refusal):
                self._asked.pop(number, Future()).set_exception(refusal)
            case Answer(number, str() | None as text):
                self._asked.pop(number, Future()).set_result(text)

    def poll(self) -> None:
        self.feeds.flush()


def _key(token: str) -> str:
    """Prefixed, so that a stored token which once travelled in the clear opens nothing."""
    return hashlib.sha256(f"sealed {token}".encode()).hexdigest()
