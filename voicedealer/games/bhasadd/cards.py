"""Dramas, Keywords and Twists."""

from collections.abc import Mapping
from dataclasses import dataclass

from voicedealer.engine.cards import Keyword, Kind


@dataclass(frozen=True)
class Drama:
    text: str
    characters: tuple[str, str]

    def cells(self) -> dict[str, str]:
        first, second = self.characters
        return {"kind": "drama", "text": self.text, "character 1": first, "character 2": second}


@dataclass(frozen=True)
class Twist:
    text: str

    def cells(self) -> dict[str, str]:
        return {"kind": "twist", "text": self.text}


@dataclass(frozen=True)
class Piles:
    """A drawn card goes to the bottom."""

    dramas: tuple[Drama, ...] = ()
    keywords: tuple[Keyword, ...] = ()
    twists: tuple[Twist, ...] = ()


def _drama(row: Mapping[str, str]) -> Drama:
    return Drama(row["text"], (row["character 1"], row["character 2"]))


def _keyword(row: Mapping[str, str]) -> Keyword:
    spellings = tuple(filter(None, row["heard as"].split("|")))
    return Keyword(row["text"], spellings, row.get("say as", ""))


KINDS = (
    Kind("drama", _drama, needs=("character 1", "character 2"), essential=True),
    Kind("keyword", _keyword, allows=("heard as", "say as"), essential=True),
    Kind("twist", lambda row: Twist(row["text"]), essential=True),
)
