"""What people asked for on the command line. None means that they did not say."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from voicedealer.desktop.store.settings import DEFAULTS
from voicedealer.engine.effects import Way
from voicedealer.engine.state import SLOWEST_PACE
from voicedealer.errors import Problem

_ONLY_FOR = {
    "bhasadd": ("scenes", "scene_seconds", "strict", "own_cards"),
    "balderdash": ("top", "die", "all_play", "paper"),
}


@dataclass(frozen=True)
class Choices:
    game: str | None
    teams: str | None
    scenes: int | None
    scene_seconds: int | None
    strict: bool
    own_cards: bool
    top: int | None
    die: bool
    all_play: bool
    paper: bool
    deck: list[str] | None
    seed: int | None
    new: bool
    tutorial: bool
    phones: bool
    port: int
    deal: Way | None
    private_output: str | None
    screen_reader: bool | None
    brief: bool | None
    timers: str | None
    voice: str | None
    rate: int | None
    volume: int | None
    input: str | None
    output: str | None
    mic: bool
    speaker: bool
    vosk_model: Path | None
    whisper_model: str | None

    def __post_init__(self) -> None:
        for game, flags in _ONLY_FOR.items():
            for flag in flags:
                if game != self.name and getattr(self, flag):
                    raise Problem(f"--{flag.replace('_', '-')} is for `voicedealer play {game}`.")
        if self.paper and self.all_play:
            raise Problem("The Dealer can't read paper. Choose --paper or --all-play.")
        if self.own_cards and self.deck:
            raise Problem("With --own-cards the Dealer deals nothing. Leave out --deck.")
        timers = (self.timers or "1").casefold()
        if timers != "off" and not (
            timers.replace(".", "", 1).isdecimal() and 1 <= float(timers) <= SLOWEST_PACE
        ):
            raise Problem(f"--timers takes a number from 1 to {SLOWEST_PACE}, or off.")

    @property
    def name(self) -> str:
        return str(self.game or "bhasadd")

    @property
    def pace(self) -> float | None:
        return None if (self.timers or "").casefold() == "off" else float(self.timers or 1)

    def to_remember(self) -> dict[str, Any]:
        """The word "default" takes a remembered voice or device back."""
        given = {name: getattr(self, name) for name in DEFAULTS if getattr(self, name) is not None}
        return {name: None if value == "default" else value for name, value in given.items()}

    def over(self, stored: dict[str, Any]) -> "Choices":
        return replace(self, **(DEFAULTS | stored | self.to_remember()))
