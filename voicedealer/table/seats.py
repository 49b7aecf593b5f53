"""Where each device sits in the game on the table, and what it may see and do there."""

from collections import Counter
from collections.abc import Callable

from voicedealer.engine import view
from voicedealer.engine.actions import Action, Verb
from voicedealer.engine.effects import Say, say
from voicedealer.engine.events import Seated
from voicedealer.engine.game import Hold
from voicedealer.engine.rules import Hand
from voicedealer.language.script import Script
from voicedealer.table.dealer import Dealer
from voicedealer.table.inputs import News
from voicedealer.table.lobby import Lobby
from voicedealer.table.requests import Refused
from voicedealer.table.seating import SCREEN, TABLE, Device, Place, Seating

_WITH_NO_SEATS = ("set_teams", "head_count", "names", "another_game")


class Seats:
    def __init__(
        self, dealer: Dealer, lobby: Lobby, seating: Seating, online: Callable[[int], bool]
    ) -> None:
        self._dealer, self._lobby, self.seating, self._online = dealer, lobby, seating, online
        self._begun = -1

    def hand(self, device: Device) -> Hand | None:
        """None while it is barred from its seat's secret, or the table from the one in hand."""
        game = self._dealer.game
        if device.seat is not None:
            return view.hand(game, device.seat, device.barred)
        secret = game.huddle.needed(game.stage) if device.barred else None
        return None if secret and not view.hand(game, secret.seat, device.barred) else Hand()

    def verbs(self, device: Device) -> tuple[Verb, ...]:
        game = self._dealer.game
        if self._dealer.closed or device.place == SCREEN:
            return ()
        if device.plays:
            verbs = view.verbs(game, device.seat, barred=self.hand(device) is None)
            return tuple(verb for verb in verbs if verb != "phones")  # they are here already
        # With no seats to take, somebody has to say who is here.
        return tuple(v for v in _WITH_NO_SEATS if v in game.verbs and not game.state.names)

    def live(self, place: Place) -> list[Device]:
        return [device for device in self.seating.at(place) if self._online(device.number)]

    def tell(self, news: Say, *, aloud: bool = True) -> None:
        """News of phones never talks over a scene."""
        self._dealer.announce(News(news, aloud and not self._dealer.game.expecting.in_scene))
        self._dealer.changes += 1

    def name(self, place: Place) -> str | Say:
        if isinstance(place, int):
            return str(self._dealer.game.state.names[place])
        return say("the_table" if place == TABLE else "the_screens")

    def who(self, device: Device | None) -> Say:
        if device is None:
            return say("the_room")
        if device.place is None:
            return say("phone_number", number=device.number)
        return say("phone_at", number=device.number, name=self.name(device.place))

    def seat(self, device: Device, place: Place | None, *, aloud: bool = True) -> None:
        """Nobody vouches for it, so it gets nothing that was dealt before it came."""
        self._stand_up(device)
        for old in self.seating.at(TABLE) if place == TABLE else ():  # there is one table
            old.move(SCREEN)
        device.move(place, self._dealt(place))
        if place == SCREEN:
            self.tell(say("screen_joined"), aloud=False)
        elif place is not None:
            self.tell(say("phone_joined", name=self.name(place)), aloud=aloud)

    def admit(self, device: Device, beside: Device) -> None:
        """It may see as much as the teammate who let it in."""
        assert beside.place is not None
        self._stand_up(device)
        device.move(beside.place, beside.barred)
        news = say("phone_admitted", number=device.number, name=self.name(beside.place))
        self.tell(news, aloud=False)

    def take_over(self, device: Device, place: Place) -> None:
        for old in self.seating.at(place):
            old.move(None)
            old.person = ""  # or it would come back with its person
        self.tell(say("phone_took_over", number=device.number, name=self.name(place)))
        self.seat(device, place, aloud=False)

    def new_seat(self, name: str) -> int:
        """Before round 1, a player takes the place of one who was only counted."""
        game, move = self._dealer.game, Action("join", text=name)
        before, spare = game.state.roster, game.rules.spare_names
        counted = [s for s in before.present if before.names[s] in spare and not self.seating.at(s)]
        if counted and not (game.rules.team or game.state.rounds):
            move = Action("rename", seat=counted[0], text=name)
        if move.verb not in game.verbs and not game.wishes:
            raise Refused("Newcomers can join between rounds. Try again in a moment.")
        after, answer = before.change(move)
        if after == before or move.verb not in game.verbs:
            raise Refused(Script().line(answer if after == before else say("not_now")).shown)
        self._dealer.handle(move)
        return move.seat if move.seat is not None else min({*after.present} - {*before.present})

    def make_host(self, device: Device, *, aloud: bool = True) -> None:
        for other in self.seating.devices:
            other.host = other is device
        self.tell(say("new_host", who=self.who(device)), aloud=aloud)

    def follow(self) -> None:
        """Keeps up with the game, and tells the rules which seats have phones."""
        dealer, devices = self._dealer, self.seating.devices
        if self._begun != dealer.begun:
            self._begun = dealer.begun
            for device in devices:
                self._reseat(device)
        for device in devices:
            if device.seat is not None and device.seat not in dealer.game.state.roster.present:
                device.move(None)
                dealer.changes += 1
            if not (dealer.game.hold is Hold.REOPENED or dealer.game.declined):
                self._remember(device)
            if device.plays and self._online(device.number) and not self.seating.host:
                self.make_host(device, aloud=False)
        # A phone that is barred from its seat's secrets does not count: they need a huddle.
        able = (d for d in devices if not d.barred or self.hand(d) is not None)
        counts = Counter(device.seat for device in able if device.seat is not None)
        for seat in sorted({*counts, *dealer.game.huddle.phones}):
            if counts[seat] != dealer.game.huddle.phones.get(seat, 0) and not dealer.game.over:
                if (secret := dealer.game.stage.secret) and secret.seat == seat:
                    dealer.hush()  # it was gathering them the other way
                dealer.handle(Seated(seat, counts[seat]))

    def _reseat(self, device: Device) -> None:
        """In a saved game it has the place that it had; otherwise its person's or its team's."""
        game, started = self._dealer.game, self._dealer.saving.journal.started
        saved, place = game.hold is Hold.REOPENED, device.place
        if place not in (TABLE, SCREEN):
            team = self._lobby.evening.company.sides.get(device.person, device.team)
            place = game.state.roster.seat_of(team if game.rules.team else device.person)
        had, barred = device.games.get(started, (None, [])) if saved else (None, [])
        if had == place or (isinstance(had, int) and place not in (TABLE, SCREEN)):
            device.move(had, barred)
        else:
            device.move(place, self._dealt(place) if saved else ())

    def _remember(self, device: Device) -> None:
        """A name is kept only by the seat, so no device can wait unseated under another's."""
        game = self._dealer.game
        name = "" if device.seat is None else game.state.names[device.seat]
        device.recall(self._dealer.saving.journal.started)
        if game.rules.team:
            device.team = name
        else:
            device.person = name
        if name and device.person and device.team:
            self._lobby.side(device.person, device.team, chosen=bool(game.rules.team))

    def _dealt(self, place: Place | None) -> set[str]:
        game = self._dealer.game
        seats = game.state.roster.present if place == TABLE else [place]
        return {m for seat in seats if isinstance(seat, int) for m in view.dealt_so_far(game, seat)}

    def _stand_up(self, device: Device) -> None:
        if device.place is not None and device.plays:
            self.tell(say("phone_left", number=device.number, name=self.name(device.place)))
        device.move(None)
        self._dealer.changes += 1
