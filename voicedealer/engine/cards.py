"""The cards, as the rules see them."""

from dataclasses import dataclass
from enum import StrEnum, auto


@dataclass(frozen=True)
class Drama:
    text: str
    characters: tuple[str, str]


@dataclass(frozen=True)
class Keyword:
    text: str
    heard_as: tuple[str, ...] = ()  # homophones and other spellings of the same word
    say_as: str = ""  # a respelling for the Dealer's voice
    hard: bool = False  # the ears may well miss it


@dataclass(frozen=True)
class Twist:
    text: str


class Category(StrEnum):
    """In the order of the die."""

    WORDS = auto()
    PEOPLE = auto()
    INITIALS = auto()
    MOVIES = auto()
    DATES = auto()


@dataclass(frozen=True)
class Prompt:
    """One of the five on a Beyond Balderdash card."""

    category: Category
    text: str
    answer: str
    source: str = ""
    say_as: str = ""


Card = Drama | Keyword | Twist | Prompt
