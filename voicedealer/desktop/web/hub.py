"""Keeps every page up to date with the table. It runs on the table's thread."""

from collections import Counter, deque
from collections.abc import Hashable, Sequence
from typing import Any

from voicedealer.desktop.sound.ports import Input
from voicedealer.desktop.voice.voice import Voice
from voicedealer.desktop.web.feeds import Feeds, dumps, event
from voicedealer.desktop.web.network import Network
from voicedealer.desktop.web.seating import TABLE, Device, Seating
from voicedealer.desktop.web.sound import PageLoudspeaker, PageMicrophone
from voicedealer.engine import view
from voicedealer.engine.actions import Verb
from voicedealer.engine.effects import Say, say
from voicedealer.engine.events import Seated
from voicedealer.engine.hand import Hand
from voicedealer.language.script import Line
from voicedealer.table.display import Display
from voicedealer.table.loop import Table

HELP_AFTER = 75.0  # seconds in which no browser has asked for the page
CAPTIONS_KEPT = 40


class Hub(Display):
    def __init__(
        self, table: Table, network: Network, microphone: Input | None, voice: Voice | None
    ) -> None:
        self.table, self.network, self.voice = table, network, voice
        self.feeds = Feeds()
        self.seating = Seating(table.journal.notes.get("seating") if table.journal else None)
        self.loudspeaker = PageLoudspeaker(table.announcer.loudspeaker, table.now, self.send)
        self.microphone = PageMicrophone(microphone, table.now)
        self.invitation = f"{network.url}/#code={self.seating.code}"
        self.help_at: float | None = table.now() + HELP_AFTER
        self.passed: Device | None = None  # the Table page, while it is the passed screen
        self._confided: list[str] = []
        self._journal = table.journal
        self._captions: deque[object] = deque(maxlen=CAPTIONS_KEPT)
        self._step: tuple[int, Hashable] = (0, None)
        self._stale = False
        self._sent: dict[int, bytes] = {}
        table.announcer.loudspeaker = self.loudspeaker
        table.displays.append(self)
        self.reseated()

    @property
    def step(self) -> int:
        """Counts the Dealer's questions, so that a tap can say which one it answers."""
        game = self.table.game
        key = (game.stage.key, game.hold, game.huddle.open)
        if key != self._step[1]:
            self._step = (self._step[0] + 1, key)
        return self._step[0]

    def changed(self) -> None:
        if not self._stale:  # one tap can make several changes, and pages need only the last
            self._stale = True
            self.table.post(self._catch_up)

    def caption(self, line: Line, aloud: bool) -> None:
        if self._stale:
            self.publish()  # a line must not come before the step that it belongs to
        caption = {"name": line.name, "text": line.shown, "tone": line.tone, "aloud": aloud}
        if line.shown:
            self._captions.append(caption)
        self._to_all(event("caption", dumps(caption)))

    def waiting(self) -> None:
        self._to_all(event("quiet"))

    def confide(self, lines: Sequence[Line]) -> None:
        self._confided = [line.shown for line in lines if line.name != "told_screen"]

    def conceal(self) -> None:
        self._confided = []
        self.pass_to(None)

    def pass_to(self, device: Device | None) -> None:
        self.passed = device
        self.table.errands.private_screen = self if device else None

    def send(self, device: int, kind: str, data: object) -> None:
        self.feeds.send([(device, event(kind, dumps(data)))])

    def tell(self, news: Say, *, aloud: bool = True) -> None:
        """News of phones never talks over a scene."""
        if aloud and not self.table.game.expecting.in_scene:
            self.table.announcer.say(news)
            return
        line = self.table.script.line(news)
        for display in self.table.displays:
            display.caption(line, False)
        if not self.table.announcer.busy(self.table.now()):
            self.waiting()

    def greet(self, device: Device) -> None:
        """A page has connected, and knows nothing."""
        self._sent.pop(device.number, None)
        self.send(device.number, "captions", list(self._captions))
        self.changed()

    def reseated(self) -> None:
        if not any(device.number == self.loudspeaker.device for device in self.seating.at(TABLE)):
            self.loudspeaker.device = None
        if journal := self.table.journal:
            journal.notes["ports"] = self.network.ports
            journal.note("seating", self.seating.saved())
        self.changed()

    def tick(self) -> None:
        if self.help_at and self.table.now() > self.help_at and not self.table.game.stage.in_scene:
            self.help_at = None
            self.tell(say("nobody_connects"))
        if self.loudspeaker.device is not None and not self.loudspeaker.on_page:
            self.loudspeaker.device = None
            self.tell(say("table_gone"))

    def hand(self, device: Device) -> Hand | None:
        game, seat = self.table.game, device.seat
        if seat is None or self.table.journal is not self._journal:
            return Hand()
        return view.hand(game, seat, device.barred)

    def verbs(self, device: Device) -> tuple[Verb, ...]:
        game = self.table.game
        if device.seat is not None:
            return view.verbs(game, device.seat, barred=self.hand(device) is None)
        if device.place == TABLE:
            return game.verbs
        # With no seats to take, somebody has to say how many there are.
        unseated = device.place is None and not game.stage.roster.names
        return (Verb.SET_TEAMS,) if unseated and Verb.SET_TEAMS in game.verbs else ()

    def publish(self) -> None:
        public = dumps(view.public(self.table.game) | self._room())
        shared: dict[Hashable, str] = {}  # teammates see the same
        post = []
        for device in self.seating.devices:
            if not self.feeds.online(device.number):
                continue
            kind = (device.place, *device.barred)
            own = shared[kind] = shared.get(kind) or dumps(self._own(device))
            data = event("view", f'{{"device":{device.number},"room":{public},"own":{own}}}')
            if data != self._sent.get(device.number):
                self._sent[device.number] = data
                post.append((device.number, data))
        self.feeds.send(post)

    def _catch_up(self) -> None:
        self._free_lost_seats()
        self._count_phones()
        self._stale = False
        self.publish()

    def _free_lost_seats(self) -> None:
        new_game, self._journal = self.table.journal is not self._journal, self.table.journal
        seats = () if new_game else self.table.game.stage.roster.present
        lost = [
            device
            for device in self.seating.devices
            if any(isinstance(p, int) and p not in seats for p in (device.place, device.knocking))
        ]
        for device in lost:
            device.move(None)
        if lost or new_game:
            self.reseated()

    def _count_phones(self) -> None:
        """A phone that is barred from its seat's secrets does not count: they need a huddle."""
        table = self.table
        counts = Counter(
            device.seat
            for device in self.seating.devices
            if device.seat is not None and (not device.barred or self.hand(device) is not None)
        )
        for seat in sorted({*counts, *table.game.huddle.phones}):
            if counts[seat] != table.game.huddle.phones.get(seat, 0) and not table.game.over:
                if (secret := table.game.stage.secret) and secret.seat == seat:
                    table.announcer.hush(table.now())  # it was gathering them the other way
                table.handle(Seated(seat, counts[seat]))

    def _room(self) -> dict[str, object]:
        return {
            "step": self.step,
            "clock": self._clock(),
            "code": self.seating.code,
            "url": self.network.url,
            "secure_port": self.network.secure_port,
            "rate": self.voice and self.voice.rate,
            "volume": round(self.table.announcer.volume * 100),
            "hearing": self.table.ears is not None,
            "devices": [
                {
                    "number": device.number,
                    "place": device.place,
                    "knocking": device.knocking,
                    "online": self.feeds.online(device.number),
                }
                for device in self.seating.devices
                if (device.place, device.knocking) != (None, None)
            ],
        }

    def _clock(self) -> dict[str, Any] | None:
        keeper = self.table.timekeeper
        if keeper.clock is None:
            return None
        watch, seconds = keeper.watch, keeper.clock.seconds
        if watch.running:
            return {"seconds": seconds, "ends": watch.when(seconds)}
        return {"seconds": seconds, "left": keeper.left(self.table.now())}

    def _own(self, device: Device) -> dict[str, object]:
        hand = self.hand(device)
        return {
            "place": device.place,
            "verbs": self.verbs(device),
            "cards": hand.cards if hand else (),
            "spelled": bool(hand and hand.spelling),
            "barred": hand is None,
            "confided": self._confided if device is self.passed and device.place == TABLE else (),
        }

    def _to_all(self, data: bytes) -> None:
        self.feeds.send((device.number, data) for device in self.seating.devices)
