"""The shapes of what a page is given. Each game's `view` fills them in."""

from dataclasses import dataclass

from voicedealer.engine.effects import Say

Board = dict[str, object]


@dataclass(frozen=True)
class Hand:
    """One seat's secrets."""

    cards: tuple[Board, ...] = ()
    lines: tuple[Say, ...] = ()  # the same, for the ear
    spelling: tuple[Say, ...] = ()
    marks: frozenset[str] = frozenset()  # one for each secret, by which to know it again
