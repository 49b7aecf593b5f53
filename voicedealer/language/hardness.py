"""Which keywords the ears may well miss, judged without loading a model."""

from collections.abc import Collection
from functools import cache

from voicedealer.engine.cards import Keyword
from voicedealer.text import words_in

_SHORTEST = 4
# On the Zipf scale. Vosk knows about nine in ten words just above _RARE, and ever fewer below.
_RARE, _EVERYDAY = 2.4, 5.3


def why_hard(keyword: Keyword, tested: Collection[str]) -> str | None:
    """The ears know the `tested` words, however rare. Nobody has tested its "heard as"."""
    words = words_in(keyword.text)
    letters = "".join(words)
    if not letters.isascii():
        return 'the ears write only English letters, so they rely on its "heard as"'
    if len(letters) < _SHORTEST:
        return "it is very short"
    if not letters.isalpha():
        return "it has digits, which can be said in several ways"
    known, everyday = _english()
    if everyday.issuperset(words):
        return "it is an everyday word, often said too lightly to catch"
    if not all(word in known or word in tested for word in words):
        return "it is rare in English, so the ears may not know it"
    return None


@cache
def _english() -> tuple[frozenset[str], frozenset[str]]:
    """The words that the ears are likely to know, and the commonest among them."""
    from wordfreq import get_frequency_list

    bands = get_frequency_list("en")  # from Zipf 9 downwards, a hundredth apart

    def above(zipf: float) -> frozenset[str]:
        return frozenset(word for band in bands[: round(100 * (9 - zipf))] for word in band)

    return above(_RARE), above(_EVERYDAY)
