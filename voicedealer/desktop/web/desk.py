"""Does what a page asks, if that page may. It runs on the table's thread."""

from concurrent.futures import Future

from voicedealer.audio import EAR_RATE, Samples, resample
from voicedealer.desktop.store import settings
from voicedealer.desktop.web.hub import Hub
from voicedealer.desktop.web.messages import (
    Act,
    Admit,
    Late,
    Message,
    Mute,
    Ping,
    Refused,
    Remove,
    Sit,
    Tune,
)
from voicedealer.desktop.web.seating import SCREEN, TABLE, Device, Place
from voicedealer.engine import view
from voicedealer.engine.actions import Action, Verb
from voicedealer.engine.effects import Say, say
from voicedealer.language.script import Script

# These mean something else at the next step, so two teammates' taps must not both count.
_ANSWERS = {Verb.READY, Verb.YES, Verb.NO, Verb.NUMBER, Verb.SKIP, Verb.PASS, Verb.JUDGE}


class Desk:
    def __init__(self, hub: Hub) -> None:
        self._hub, self._table, self._seating = hub, hub.table, hub.seating
        self._script = Script()  # its own, so that nothing private shifts the public wording

    def enter(self) -> str:
        token = self._seating.add(self._hub.feeds.online)
        if token is None:
            raise Refused("Too many devices have joined this game.")
        self._hub.reseated()
        return token

    def do(self, device: Device, message: Message) -> None:
        match message:
            case Act():
                self._act(device, message)
            case Sit():
                self._sit(device, message)
            case Admit():
                self._admit(device, self._other(message.device))
            case Remove():
                self._remove(device, self._other(message.device))
            case Tune() if device.plays:
                self._tune(message)
            case Ping(lead=float() as lead) if device.place == TABLE:
                # Never in the middle of a whisper: the rest of it would go to the newcomer.
                if self._hub.loudspeaker.device is not None or not self._whispering:
                    self._hub.loudspeaker.report(device.number, lead)
            case Late() if device.place == TABLE:
                self._hub.loudspeaker.ran_late(message.sound, message.by)
            case Mute() if device.place == TABLE:
                self._hub.loudspeaker.device = None
            case Ping() | Late() | Mute():
                pass
            case _:
                raise Refused("Take a seat first.", 403)

    def hear(self, device: Device, spell: bool) -> Future[Samples]:
        hand, voice = self._hub.hand(device), self._hub.voice
        lines = hand and (hand.spelling if spell else hand.lines)
        if not (lines and voice):
            raise Refused("There is nothing to hear just now.")
        return voice.render(" ".join(self._script.line(line).spoken for line in lines), secret=True)

    def dictate(self, device: Device, samples: Samples, rate: int) -> Future[str]:
        if not (device.plays and self._table.ears):
            raise Refused("The Dealer can't take dictation tonight. Type it instead.")
        return self._table.ears.listener.transcribe(resample(samples, rate, EAR_RATE))

    @property
    def _whispering(self) -> bool:
        return self._table.game.huddle.open and self._table.announcer.busy(self._table.now())

    def _act(self, device: Device, act: Act) -> None:
        hub, table = self._hub, self._table
        if act.verb not in hub.verbs(device):
            raise Refused("That can't be done from this device just now.")
        if act.verb in _ANSWERS and act.step not in (None, hub.step):
            raise Refused("The game had already moved on.")
        before, by = table.game, device.seat
        words = tuple(word.strip().lower() for word in act.words if word.strip())
        if by is None and not before.huddle.open:
            hub.pass_to(device)
        table.press(Action(act.verb, act.seat, act.number, words, act.choice, act.text, by))
        if not table.game.huddle.open:
            hub.pass_to(None)
        if act.verb is Verb.BLUFF and table.game.state != before.state:
            table.press(Action(Verb.READY, by=by))  # they have read it back in its field

    def _sit(self, device: Device, sit: Sit) -> None:
        place = sit.place if sit.name is None else self._new_seat(sit.name)
        if isinstance(place, int) and place not in self._table.game.stage.roster.present:
            raise Refused("Nobody is playing there.")
        if place is not None and place in (device.place, device.knocking):
            return
        if device.place is not None and device.plays:
            self._hub.tell(say("phone_left", number=device.number, name=self._name(device.place)))
        self._stand_up(device)
        if place is not None and place != SCREEN and self._seating.at(place):
            device.knocking = place
            news = say("phone_knocks", number=device.number, name=self._name(place))
            self._hub.tell(news, aloud=False)
        elif place is not None:
            self._seat_first(device, place, aloud=sit.name is None)
        self._hub.reseated()

    def _new_seat(self, name: str) -> int | None:
        table, join = self._table, Action(Verb.JOIN, text=name)
        if Verb.JOIN not in table.game.verbs:
            raise Refused("Newcomers can join between rounds. Try again in a moment.")
        before = table.game.stage.roster
        after, answer = before.change(join)
        if after == before:
            raise Refused(self._script.line(answer).shown)
        table.handle(join)
        return min(set(after.present) - set(before.present))

    def _seat_first(self, device: Device, place: Place, *, aloud: bool = True) -> None:
        """Nobody vouches for a first phone, so it gets nothing that was dealt before it came."""
        dealt = view.dealt_so_far(self._table.game, place) if isinstance(place, int) else ()
        device.move(place, sorted(dealt))
        if place == SCREEN:
            self._hub.tell(say("screen_joined"), aloud=False)
        else:
            self._hub.tell(say("phone_joined", name=self._name(place)), aloud=aloud)

    def _stand_up(self, device: Device) -> None:
        place = device.place
        device.move(None)
        if place is not None and not self._seating.at(place):
            for heir in self._seating.knocking_at(place)[:1]:
                self._seat_first(heir, place)

    def _admit(self, device: Device, other: Device) -> None:
        if device.place is None or other.knocking != device.place:
            raise Refused("Only a phone that is already there can let another in.", 403)
        other.move(device.place, device.barred)
        news = say("phone_admitted", number=other.number, name=self._name(device.place))
        self._hub.tell(news, aloud=device.place == TABLE)
        if device.place == TABLE:  # there is one table
            device.move(SCREEN)
        self._hub.reseated()

    def _remove(self, device: Device, other: Device) -> None:
        place = other.knocking if other.place is None else other.place
        lost = not self._hub.feeds.online(other.number) and device.knocking == other.place
        if place is None or not (device.plays or (lost and other.plays)):
            raise Refused("That device is not yours to remove.", 403)
        who = say("phone_number", number=device.number)
        if device.seat is not None:
            who = say("phone_of", name=self._name(device.seat))
        news = say("phone_removed", who=who, number=other.number, name=self._name(place))
        self._hub.tell(news, aloud=other.plays)
        self._stand_up(other)
        self._hub.reseated()

    def _tune(self, tune: Tune) -> None:
        if self._hub.voice:
            self._hub.voice.rate = tune.rate
        self._table.announcer.volume = tune.volume / 100
        settings.remember({"rate": tune.rate, "volume": tune.volume})
        self._hub.tell(say("voice_changed"))
        self._hub.changed()

    def _other(self, number: int) -> Device:
        if device := self._seating.numbered(number):
            return device
        raise Refused("That device has gone.")

    def _name(self, place: Place) -> str | Say:
        if isinstance(place, int):
            return self._table.game.stage.roster.names[place]
        return say("the_table" if place == TABLE else "the_screens")
