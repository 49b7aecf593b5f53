"""When two words are the same word, and when they could be mistaken for each other."""

import re
import unicodedata
from collections.abc import Iterable
from functools import cache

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


def words_in(text: str) -> list[str]:
    """Lower-case words, without punctuation or Latin accents."""
    plain = re.sub("['\u2019\u0300-\u036f]", "", unicodedata.normalize("NFKD", text).casefold())
    return "".join(c if unicodedata.category(c)[0] in "LMN" else " " for c in plain).split()


@cache
def _forms(word: str) -> frozenset[str]:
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
    one, other = "".join(words_in(one)), "".join(words_in(other))
    return one in _forms(other) or other in _forms(one)


def sounds(texts: Iterable[str]) -> tuple[set[str], set[str]]:
    """Rough keys for how the words sound: as they are, and with each ending."""
    words = {word for text in texts for word in words_in(text)}
    return {_sound(word) for word in words}, {_sound(f) for word in words for f in _forms(word)}


@cache
def _sound(word: str) -> str:
    for spelling, heard in _SOUNDS:
        word = re.sub(spelling, heard, word)
    return word
