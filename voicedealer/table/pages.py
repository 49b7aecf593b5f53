"""Does what a page asks, if that page may, and keeps each up to date with its own view."""

import json
import math
from collections import deque
from collections.abc import Hashable, Iterator
from dataclasses import replace

from voicedealer.engine import view
from voicedealer.engine.actions import Action
from voicedealer.engine.effects import Conceal, Pronounced, say
from voicedealer.language.phrases import commands
from voicedealer.language.script import Script
from voicedealer.records.journal import to_json
from voicedealer.table import requests
from voicedealer.table.dealer import Dealer
from voicedealer.table.inputs import Asked, Invitation, Online
from voicedealer.table.outputs import Answer, Caption, Confide, Output, Send, SpeakThrough, Waiting
from voicedealer.table.requests import Refused
from voicedealer.table.seating import TABLE, Device
from voicedealer.table.seats import Seats

HELP_AFTER = 75.0  # seconds in which no browser has asked for the page
UNHEARD_FOR = 3.5  # a page that makes sound reports in every second
CAPTIONS_KEPT = 40


class Pages:
    def __init__(self, dealer: Dealer, invitation: Invitation) -> None:
        self._dealer, self.invitation = dealer, invitation
        self.online: dict[int, dict[str, str]] = {}  # what each was last sent, by kind
        self.seats = Seats(dealer, invitation, self.online.__contains__)
        self._help_at = dealer.now + HELP_AFTER
        self._passed: Device | None = None  # the Table page, while it is the passed screen
        self._confided: list[str] = []
        self._loudspeaker: Device | None = None
        self._reported = 0.0
        self._captions: deque[object] = deque(maxlen=CAPTIONS_KEPT)
        self._question: tuple[int, Hashable] = (0, None)
        self._shown, code = -1, invitation.code
        dealer.announce(say("join_code", code=Pronounced(code, ", ".join(code))))

    def take(self, input: Invitation | Online | Asked) -> None:
        dealer = self._dealer
        match input:
            case Asked(number, key, request):
                try:
                    dealer.announce(Answer(number, self._do(key, request)))
                except Refused as refusal:
                    dealer.announce(Answer(number, refusal))
                return
            case Invitation():
                self.invitation = input
            case Online(int() as device, connected=True):
                self.online[device] = {}  # a page that has just connected knows nothing
                dealer.outputs.append(Send(device, "captions", to_json([*self._captions])))
            case Online(int() as device):
                self.online.pop(device, None)
            case _:
                self._help_at = math.inf
        self._shown = -1

    def show(self, outputs: list[Output]) -> list[Output]:
        """A view goes before the lines that belong to it, and only once the game is saved."""
        dealer, shown = self._dealer, self._watch()
        for output in outputs:
            match output:
                case Confide(lines) if self._passed:
                    self._confided = [line.shown for line in lines if line.name != "told_screen"]
                    self._shown = -1
                    continue
                case Conceal():
                    self._confided, self._passed, self._shown = [], None, -1
                case Caption(line, aloud):
                    caption = {"name": line.name, "text": line.shown, "tone": line.tone}
                    self._captions.extend([caption] if line.shown else [])
                    data = to_json(caption | {"aloud": aloud})
                    shown += [Send(device, "caption", data) for device in self.online]
                case Waiting():
                    shown += [Send(device, "quiet") for device in self.online]
            shown.append(output)
        if self._shown == dealer.changes or dealer.saving.awaited:
            return shown
        self._shown = dealer.changes
        return [*self._views(), *shown]

    def _watch(self) -> list[Output]:
        dealer, speaker = self._dealer, self._loudspeaker
        if dealer.now > self._help_at and not dealer.game.stage.in_scene:
            self._help_at = math.inf
            self.seats.tell(say("nobody_connects"))
        gone = dealer.now > self._reported + UNHEARD_FOR
        if speaker is None or (speaker.place == TABLE and not gone):
            return []
        if gone:
            self.seats.tell(say("table_gone"))
        self._loudspeaker = None
        return [SpeakThrough(None)]

    def _do(self, key: str, request: requests.Request) -> str | None:
        dealer, device = self._dealer, self.seats.seating.holder(key)
        match request:
            case requests.Enter():
                self.seats.enter(key)
            case _ if device is None:
                raise Refused("Enter the code to join.", 401)
            case requests.Act():
                self._act(device, request)
            case requests.Sit():
                self.seats.sit(device, request)
            case requests.Decide(do="admit"):
                self.seats.admit(device, request.device)
            case requests.Decide():
                self.seats.remove(device, request.device)
            case requests.Hear():
                return self._in_words(device, spell=request.spell)
            case requests.Tune(rate=rate, volume=volume) if device.plays:
                voice = dealer.equipment.rate and rate
                dealer.equipment = replace(dealer.equipment, rate=voice, volume=volume)
                dealer.outputs.append(request)
                self.seats.tell(say("voice_changed"))
                self._shown = -1
            case requests.Tune():
                raise Refused("Take a seat first.", 403)
            case _ if device.place != TABLE:
                pass
            case requests.Ping(lead=float() as lead):
                # Never in the middle of a whisper: the rest of it would go to the newcomer.
                if self._loudspeaker or not (dealer.game.huddle.open and dealer.busy):
                    self._loudspeaker, self._reported = device, dealer.now
                    dealer.outputs.append(SpeakThrough(device.number, lead))
            case requests.Late():
                dealer.outputs.append(request)
            case requests.Mute():
                self._loudspeaker = None
                dealer.outputs.append(SpeakThrough(None))
        return None

    def _act(self, device: Device, act: requests.Act) -> None:
        dealer, before, by = self._dealer, self._dealer.game, device.seat
        command = commands(before.rules.folder).get(act.verb)
        if command is None or act.verb not in self.seats.verbs(device):
            raise Refused("That can't be done from this device just now.")
        if command.once and act.step not in (None, self._step()):
            raise Refused("The game had already moved on.")
        words = tuple(word.strip().lower() for word in act.words if word.strip())
        dealer.press(Action(act.verb, act.seat, act.number, words, act.choice, act.text, by))
        if by is None and dealer.game.huddle.open and not before.huddle.open:
            self._passed = device
        if command.then and dealer.game.state != before.state:
            dealer.press(Action(command.then, by=by))

    def _in_words(self, device: Device, *, spell: bool) -> str:
        hand = self.seats.hand(device)
        lines = hand and (hand.spelling if spell else hand.lines)
        if not (lines and self._dealer.equipment.rate):
            raise Refused("There is nothing to hear just now.")
        script = Script(self._dealer.game.rules.folder)  # nothing private shifts the public wording
        return " ".join(script.line(line).spoken for line in lines)

    def _step(self) -> int:
        """Counts the Dealer's questions, so that a tap can say which one it answers."""
        game = self._dealer.game
        if (key := (game.key, game.hold, game.huddle.open)) != self._question[1]:
            self._question = (self._question[0] + 1, key)
        return self._question[0]

    def _views(self) -> Iterator[Send]:
        game, room = self._game(), to_json(view.public(self._dealer.game) | self._room())
        shared: dict[Hashable, str] = {}  # teammates see the same
        for device in self.seats.seating.devices:
            if (sent := self.online.get(device.number)) is None:
                continue
            kind = (device.place, *device.barred)
            own = shared[kind] = shared.get(kind) or to_json(self._own(device))
            whole = f'{{"device":{device.number},"room":{room},"own":{own}}}'
            for name, data in (("game", game), ("view", whole)):
                if sent.get(name) != data:
                    sent[name] = data
                    yield Send(device.number, name, data)

    def _game(self) -> str:
        rules = self._dealer.game.rules
        controls = {verb: {**c.control} for verb, c in commands(rules.folder).items()}
        for verb, numbers in rules.limits.items():
            controls[verb]["range"] = [numbers[0], numbers[-1]]
        return json.dumps({"name": rules.name, "title": rules.title, "controls": controls})

    def _room(self) -> dict[str, object]:
        dealer, invitation, keeper = self._dealer, self.invitation, self._dealer.timekeeper
        clock = keeper.clock and {"seconds": keeper.clock.seconds, "left": keeper.left(dealer.now)}
        if keeper.clock and keeper.watch.running:
            seconds = keeper.clock.seconds
            clock = {"seconds": seconds, "ends": keeper.watch.when(seconds)}
        return {
            "step": self._step(),
            "clock": clock,
            "code": invitation.code,
            "url": invitation.url,
            "secure_port": invitation.secure_port,
            "rate": dealer.equipment.rate,
            "volume": dealer.equipment.volume,
            "hearing": dealer.equipment.ears,
            "devices": [
                {"number": d.number, "place": d.place, "knocking": d.knocking}
                | {"online": d.number in self.online}
                for d in self.seats.seating.devices
                if (d.place, d.knocking) != (None, None)
            ],
        }

    def _own(self, device: Device) -> dict[str, object]:
        hand = self.seats.hand(device)
        return {
            "place": device.place,
            "verbs": self.seats.verbs(device),
            "cards": hand.cards if hand else (),
            "spelled": bool(hand and hand.spelling),
            "barred": hand is None,
            "confided": self._confided if device is self._passed and device.place == TABLE else (),
        }
