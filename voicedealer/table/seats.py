"""Who may sit where, and what a device in that place may see and do."""

from collections import Counter
from collections.abc import Callable
from dataclasses import asdict

from voicedealer.engine import view
from voicedealer.engine.actions import Action, Verb
from voicedealer.engine.effects import Say, say
from voicedealer.engine.events import Seated
from voicedealer.engine.rules import Hand
from voicedealer.language.script import Script
from voicedealer.records.journal import Journal
from voicedealer.table.dealer import Dealer
from voicedealer.table.inputs import Invitation, News
from voicedealer.table.requests import Refused, Sit
from voicedealer.table.seating import SCREEN, TABLE, Device, Place, Seating


class Seats:
    def __init__(
        self, dealer: Dealer, invitation: Invitation, online: Callable[[int], bool]
    ) -> None:
        self._dealer, self._invitation, self._online = dealer, invitation, online
        self._journal: Journal | None = None
        self._followed = -1
        self.seating = Seating(invitation.devices)

    def hand(self, device: Device) -> Hand | None:
        seat = device.seat
        return Hand() if seat is None else view.hand(self._dealer.game, seat, device.barred)

    def verbs(self, device: Device) -> tuple[Verb, ...]:
        game = self._dealer.game
        if device.seat is not None:
            return view.verbs(game, device.seat, barred=self.hand(device) is None)
        if device.place == TABLE:
            return game.verbs
        # With no seats to take, somebody has to say how many there are.
        unseated = device.place is None and not game.state.names
        return ("set_teams",) if unseated and "set_teams" in game.verbs else ()

    def tell(self, news: Say, *, aloud: bool = True) -> None:
        """News of phones never talks over a scene."""
        self._dealer.announce(News(news, aloud and not self._dealer.game.expecting.in_scene))

    def enter(self, key: str) -> None:
        if not self.seating.add(key, self._online):
            raise Refused("Too many devices have joined this game.")
        self._keep()

    def sit(self, device: Device, sit: Sit) -> None:
        place = sit.place if sit.name is None else self._new_seat(sit.name)
        if isinstance(place, int) and place not in self._dealer.game.state.roster.present:
            raise Refused("Nobody is playing there.")
        if place is not None and place in (device.place, device.knocking):
            return
        if device.place is not None and device.plays:
            self.tell(say("phone_left", number=device.number, name=self._name(device.place)))
        self._stand_up(device)
        if place is not None and place != SCREEN and self.seating.at(place):
            device.knocking = place
            news = say("phone_knocks", number=device.number, name=self._name(place))
            self.tell(news, aloud=False)
        elif place is not None:
            self._seat_first(device, place, aloud=sit.name is None)
        self._keep()

    def admit(self, device: Device, number: int) -> None:
        other = self._other(number)
        if device.place is None or other.knocking != device.place:
            raise Refused("Only a phone that is already there can let another in.", 403)
        other.move(device.place, device.barred)
        news = say("phone_admitted", number=number, name=self._name(device.place))
        self.tell(news, aloud=device.place == TABLE)
        if device.place == TABLE:  # there is one table
            device.move(SCREEN)
        self._keep()

    def remove(self, device: Device, number: int) -> None:
        other = self._other(number)
        place = other.knocking if other.place is None else other.place
        lost = not self._online(number) and device.knocking == other.place
        if place is None or not (device.plays or (lost and other.plays)):
            raise Refused("That device is not yours to remove.", 403)
        who = say("phone_number", number=device.number)
        if device.seat is not None:
            who = say("phone_of", name=self._name(device.seat))
        news = say("phone_removed", who=who, number=number, name=self._name(place))
        self.tell(news, aloud=other.plays)
        self._stand_up(other)
        self._keep()

    def follow(self) -> None:
        """Frees the seats that have gone, and tells the rules which have phones."""
        dealer, devices = self._dealer, self.seating.devices
        if self._followed == dealer.changes:
            return
        if (journal := dealer.saving.journal) is not self._journal:
            self._journal = journal
            self.seating.reseat(journal.notes.get("seating", {}).get("devices", ()))
            self._keep()
        places = {None, TABLE, SCREEN, *dealer.game.state.roster.present}
        for device in devices:
            if not {device.place, device.knocking} <= places:
                device.move(None)
                self._keep()
        # A phone that is barred from its seat's secrets does not count: they need a huddle.
        able = (d for d in devices if not d.barred or self.hand(d) is not None)
        counts = Counter(device.seat for device in able if device.seat is not None)
        for seat in sorted({*counts, *dealer.game.huddle.phones}):
            if counts[seat] != dealer.game.huddle.phones.get(seat, 0) and not dealer.game.over:
                if (secret := dealer.game.stage.secret) and secret.seat == seat:
                    dealer.hush()  # it was gathering them the other way
                dealer.handle(Seated(seat, counts[seat]))
        self._followed = dealer.changes

    def _keep(self) -> None:
        journal, devices = self._dealer.saving.journal, self.seating.devices
        seating = {"code": self._invitation.code, "devices": [*map(asdict, devices)]}
        journal.notes |= {"ports": self._invitation.ports, "seating": seating}
        journal.played |= any(device.seat is not None for device in devices)
        self._dealer.changes += 1

    def _new_seat(self, name: str) -> int | None:
        game, join = self._dealer.game, Action("join", text=name)
        if "join" not in game.verbs:
            raise Refused("Newcomers can join between rounds. Try again in a moment.")
        before = game.state.roster
        after, answer = before.change(join)
        if after == before:
            raise Refused(Script().line(answer).shown)
        self._dealer.handle(join)
        return int(min(set(after.present) - set(before.present)))

    def _seat_first(self, device: Device, place: Place, *, aloud: bool = True) -> None:
        """Nobody vouches for a first phone, so it gets nothing that was dealt before it came."""
        dealt = view.dealt_so_far(self._dealer.game, place) if isinstance(place, int) else ()
        device.move(place, sorted(dealt))
        if place == SCREEN:
            self.tell(say("screen_joined"), aloud=False)
        else:
            self.tell(say("phone_joined", name=self._name(place)), aloud=aloud)

    def _stand_up(self, device: Device) -> None:
        place = device.place
        device.move(None)
        if place is not None and not self.seating.at(place):
            for heir in [d for d in self.seating.devices if d.knocking == place][:1]:
                self._seat_first(heir, place)

    def _other(self, number: int) -> Device:
        if device := next((d for d in self.seating.devices if d.number == number), None):
            return device
        raise Refused("That device has gone.")

    def _name(self, place: Place) -> str | Say:
        if isinstance(place, int):
            return str(self._dealer.game.state.names[place])
        return say("the_table" if place == TABLE else "the_screens")
