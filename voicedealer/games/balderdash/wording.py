"""How an answer is written for the reading, and when two are the same answer."""

import re
import unicodedata

from voicedealer.games.balderdash.cards import Category
from voicedealer.text import words_in

_FLOURISHES = re.compile(
    r'[;!?"()\u201c\u201d\u2026\u2010-\u2014\u0964]'
    r"|(?<!\d)[.,:]|[-.,:](?!\d)"  # in a number, these are part of it
    r"|[\u20e3\u2190-\u21ff\u2300-\u2bff\ufe0f\U0001f000-\U0001faff\U000e0020-\U000e007f]\u200d?"
)  # the last are emoji, which no truth has


def even(text: str, category: Category) -> str:
    """One way with capitals and punctuation for all, so that the truth does not stand out."""
    words = _plain(text).lower().split()
    if category is Category.INITIALS:
        return " ".join(word.capitalize() for word in words)
    return " ".join(words).capitalize()


def gist(text: str) -> str:
    """Its words run together, so that ice-cream is icecream; but 2.5 is not 25."""
    return re.sub(r"(?<!\d) | (?!\d)", "", " ".join(words_in(_plain(text))))


def _plain(text: str) -> str:
    return _FLOURISHES.sub(" ", unicodedata.normalize("NFC", text)).replace("\u2019", "'")
