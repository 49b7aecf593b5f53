"""Finds a keyword in the words that a recogniser wrote, forgiving the recogniser's spelling."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from voicedealer.engine.cards import Keyword
from voicedealer.hearing.everyday import frequencies
from voicedealer.language.likeness import distance
from voicedealer.language.words import same_word
from voicedealer.text import words_in

_MOST_PIECES = 4  # "hip a pot a mus" is too far gone
_CONTEXT_WORDS = 4


@dataclass(frozen=True)
class Spot:
    first: int  # the words `first` to `last`, both included
    last: int
    likeness: float  # 1 for the keyword itself, down to 0
    other_form: bool  # "umbrellas" for umbrella, or "rainbow" for rain


def spellings(keyword: Keyword) -> list[str]:
    """The ways to write it that an English recogniser can produce."""
    written = (" ".join(words_in(text)) for text in (keyword.text, *keyword.heard_as))
    return list(dict.fromkeys(text for text in written if text and text.isascii()))


def spot_at(keyword: Keyword, words: Sequence[str], first: int) -> Spot:
    """The run of words from `first` that is most like the keyword: "sam osa" for samosa."""
    return max(_spots(keyword, words, first), key=lambda spot: (spot.likeness, spot.other_form))


def around(words: Sequence[str], first: int, last: int) -> str:
    return " ".join(words[max(0, first - _CONTEXT_WORDS) : last + 1 + _CONTEXT_WORDS])


def _spots(keyword: Keyword, words: Sequence[str], first: int) -> Iterator[Spot]:
    yield Spot(first, first, 0.0, False)
    meant = [text.replace(" ", "") for text in spellings(keyword)]
    for last in range(first, min(first + _MOST_PIECES, len(words))):
        written = "".join(words_in(" ".join(words[first : last + 1])))
        for word in meant:
            other_form = word != written and last - first < 2 and same_word(word, written)
            inside = last == first and len(word) > 3 and word != written and word in written
            other_form |= inside and written in frequencies()  # "samosan" is only a slip
            yield Spot(first, last, 1 - distance(word, written), other_form)
        if words[last].endswith((".", "?", "!", ",")):
            break
