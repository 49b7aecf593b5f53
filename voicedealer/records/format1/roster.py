"""Who is at the table. A seat keeps its number when others come and go."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from voicedealer.records.format1.events import Action
from voicedealer.records.format1.words import words_in


@dataclass(frozen=True)
class Roster:
    most: int
    spare: tuple[str, ...]
    names: tuple[str, ...]
    gone: frozenset[int]

    @property
    def present(self) -> tuple[int, ...]:
        return tuple(seat for seat in range(len(self.names)) if seat not in self.gone)

    def after(self, seat: int) -> tuple[int, ...]:
        """The others, going round the table from this seat."""
        return tuple(sorted(set(self.present) - {seat}, key=lambda other: (other < seat, other)))

    def named(self, seats: Iterable[int]) -> list[str]:
        return [self.names[seat] for seat in seats]

    def of_size(self, count: int) -> "Roster":
        roster = replace(self, gone=self.gone | set(self.present[count:]))
        for _ in range(count - len(roster.present)):
            roster = roster._join(None)
        return roster

    def change(self, action: Action) -> "Roster":
        seat = action.seat
        if action.verb == "join":
            return self._join(action.text)
        if seat is None or seat in self.gone:
            return self
        if action.verb == "leave":
            return replace(self, gone=self.gone | {seat}) if len(self.present) > 2 else self
        return self._name(seat, _tidy(action.text or ""))

    def _join(self, text: str | None) -> "Roster":
        unused = (name for name in self.spare if self._seat_of(name) not in self.present)
        name = next(unused, "") if text is None else _tidy(text)
        if len(self.present) >= self.most:
            return self
        if (back := self._seat_of(name)) in self.gone:
            return replace(self, gone=self.gone - {back})
        return self._name(len(self.names), name)

    def _name(self, seat: int, name: str) -> "Roster":
        if not words_in(name) or len(name) > 40 or self._seat_of(name) not in (None, seat):
            return self
        return replace(self, names=(*self.names[:seat], name, *self.names[seat + 1 :]))

    def _seat_of(self, name: str) -> int | None:
        words = words_in(name)
        return next((seat for seat, own in enumerate(self.names) if words_in(own) == words), None)


def _tidy(name: str) -> str:
    return " ".join(name.split()).rstrip(".")
