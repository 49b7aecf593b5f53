"""When two words are the same word, and when they could be mistaken for each other."""

import re
from collections.abc import Iterable
from functools import cache

from voicedealer.text import words_in

# Spellings that make one sound, in the order that they must be applied.
_SOUNDS = (
    (r"^(kn|gn|pn)", "n"),
    (r"^wr", "r"),
    (r"^ps", "s"),
    (r"mb$", "m"),
    (r"ph", "f"),
    (r"(?<=[aeiou])gh", ""),
    (r"t?ch|sh|ti(?=on)", "S"),
    (r"c(?=[eiy])|z", "s"),
    (r"ck|c|q", "k"),
    (r"x", "ks"),
    (r"d?g(?=e)", "j"),
    (r"(?<=[^aeiou])h", ""),
    (r"(?:[ae]i|ea)r$|[ae]re$", "ar"),
    (r"(?<=...)(?<=[^aeiou])e$", ""),
    (r"(?<=[aeiou])w", ""),
    (r"(?<=.)y", "i"),
    (r"w", "v"),
    (r"[ou][aeiou]?", "O"),
    (r"a[aeiu]?|ei", "A"),
    (r"[ei][aeiu]?", "I"),
    (r"^([^AIO]*[AIO].*)[AO]", r"\1I"),  # a last vowel is mostly swallowed
    (r"([^AIO])\1+", r"\1"),
)
_SOUND_RULES = [(re.compile(spelling), heard) for spelling, heard in _SOUNDS]


@cache
def forms(word: str) -> frozenset[str]:
    """The word with each regular English ending. Some are not real words, which does no harm."""
    found = {word, word + "s", word + "es", word + "ed", word + "ing"}
    if word.endswith("e"):
        found |= {word + "d", word[:-1] + "ing"}
    if word.endswith("y"):
        found |= {word[:-1] + "ies", word[:-1] + "ied"}
    if word.endswith(("f", "fe")):
        found.add(word[: word.rindex("f")] + "ves")
    if re.search(r"[^aeiou][aeiou][^aeiouwxy]$", word):
        found |= {word + word[-1] + "ed", word + word[-1] + "ing"}
    return frozenset(found)


def same_word(one: str, other: str) -> bool:
    """True for two forms of one word: umbrella and umbrellas."""
    one, other = "".join(words_in(one)), "".join(words_in(other))
    return one in forms(other) or other in forms(one)


@cache
def sound(word: str) -> str:
    """A rough key: words that share it may be taken for each other."""
    for spelling, heard in _SOUND_RULES:
        word = spelling.sub(heard, word)
    return word


class Sounds:
    """How some words sound, roughly. It errs towards alike: that only costs a redraw."""

    def __init__(self, texts: Iterable[str]) -> None:
        words = {word for text in texts for word in words_in(text)}
        self._plain = {sound(word) for word in words}
        self._inflected = {sound(form) for word in words for form in forms(word)}

    def clash(self, texts: Iterable[str]) -> bool:
        """Whether any word here could be taken for a form of one there, or the other way round."""
        other = Sounds(texts)
        return bool(self._plain & other._inflected or self._inflected & other._plain)
