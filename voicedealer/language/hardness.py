"""Which keywords the ears may well miss, judged without loading a model."""

from functools import cache

from voicedealer.engine.cards import Keyword
from voicedealer.language.words import words_in

_SHORTEST = 4
# On the Zipf scale. Vosk knows about nine in ten words just above _RARE, and ever fewer below.
_RARE, _EVERYDAY = 2.4, 5.3


def hard_to_hear(keyword: Keyword) -> bool:
    return why_hard(keyword) is not None


def why_hard(keyword: Keyword) -> str | None:
    """Its "heard as" has no say: nobody has checked that the ears really write it so."""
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
    if not known.issuperset(words):
        return "it is rare in English, so the ears may not know it"
    return None


@cache
def _english() -> tuple[frozenset[str], frozenset[str]]:
    """The words that the ears are likely to know, and the commonest among them."""
    from wordfreq import get_frequency_list

    from voicedealer.records.decks.library import shipped

    bands = get_frequency_list("en")  # from Zipf 9 downwards, a hundredth apart

    def above(zipf: float) -> frozenset[str]:
        return frozenset(word for band in bands[: round(100 * (9 - zipf))] for word in band)

    # However rare, each of our own Keywords is tested to be in Vosk's vocabulary.
    ours = {card.text for card in shipped("bhasadd").cards if isinstance(card, Keyword)}
    return above(_RARE) | ours, above(_EVERYDAY)
