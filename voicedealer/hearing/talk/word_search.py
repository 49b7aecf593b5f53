"""Settles the words of a guess. It knows the whole deck, and never the words that were dealt."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from difflib import SequenceMatcher
from functools import cache

from voicedealer.hearing.everyday import frequencies
from voicedealer.hearing.talk import suggestions
from voicedealer.language.slots import GUESS_WORDS
from voicedealer.text import words_in

Words = tuple[str, ...]

# In natural logs of probability.
_DECK_BONUS = 3.0
_RARITY = 1.5  # for each tenfold: Whisper thinks "samosa" rare, but guesses are rare words
_NO_WORD = 2.0
_BOTH_EARS = 6.0  # for a word of Vosk's best reading, and less as a reading falls behind that
_BEHIND = 0.7
_EXTRA_WORD = 9.0
_ALIKE = 0.5
_TRIES = 24
_COMMON, _RARE = 1e-4, 1e-7  # frequencies


class WordSearch:
    def __init__(self, vocabulary: Sequence[str]) -> None:
        deck = sorted({"".join(words_in(word)) for word in vocabulary})
        self._keys = {word: suggestions.key(word) for word in deck}
        self.known = frozenset(deck)

    def best(
        self,
        drafts: Sequence[Words],
        fit: Callable[[Words], float],
        most: int,
        rivals: Mapping[Words, float],
    ) -> Words:
        """Starts from the draft that fits the sound best, and keeps each change that helps.

        `rivals` are the ways in which Vosk heard it, best first, with how far behind each is.
        """
        seconded: dict[str, float] = {}
        for way, behind in rivals.items():
            for word in way:
                seconded.setdefault(word, max(0.0, _BOTH_EARS - _BEHIND * behind))
        starts, drafts = drafts, [*drafts, *(way for way in rivals if len(way) == most)]

        @cache
        def worth(words: Words) -> float:
            likely = sum(self._prior(word) + seconded.get(word, 0.0) for word in {*words})
            missing = len(words) < min(len(drafts[0]), most)
            short = suggestions.left_out(" ".join(words), " ".join(drafts[0])) if missing else 0.0
            return fit(words) + likely - short - _EXTRA_WORD * max(0, len(words) - most)

        best = max(starts, key=worth)
        tried: set[tuple[Words, Words]] = set()
        while len(tried) < _TRIES:
            changes = sorted(self._changes(best, drafts), key=lambda change: -change[0])
            for _, start, end, new in changes:
                if (best[start:end], new) not in tried:
                    tried.add((best[start:end], new))
                    other = best[:start] + new + best[end:]
                    if worth(other) > worth(best) or len(tried) == _TRIES:
                        best = max(best, other, key=worth)
                        break
            else:
                break
        return best

    def common(self, word: str) -> bool:
        return frequencies().get(word, 0.0) >= _COMMON / 2

    def _prior(self, word: str) -> float:
        """How much likelier a word is in a guess than Whisper takes it to be."""
        frequency = frequencies().get(word, 0.0)
        rarity = _RARITY * -math.log10(max(frequency, _RARE) / _COMMON)
        if word in self.known:
            return min(rarity, 2 * _RARITY) + _DECK_BONUS
        return min(rarity, _RARITY) if frequency else -_NO_WORD

    def _changes(
        self, words: Words, drafts: Sequence[Words]
    ) -> Iterator[tuple[float, int, int, Words]]:
        """How promising each change is, the span that it replaces, and the new words."""
        for draft in drafts:
            for kind, start, end, low, high in SequenceMatcher(None, words, draft).get_opcodes():
                if kind == "replace" and end - start == high - low:
                    for at, word in enumerate(draft[low:high], start):
                        yield 1.0, at, at + 1, (word,)
                        if word not in self.known:
                            yield from self._from_deck((word,), at, at + 1, 1)
                elif kind == "replace":
                    yield 1.0, start, end, draft[low:high]
        for start in range(len(words)):
            if len(words) > GUESS_WORDS and words[start] not in self.known:
                yield 0.65, start, start + 1, ()
            for end in range(start + 1, min(start + 3, len(words)) + 1):
                if not self.known.issuperset(words[start:end]):
                    yield from self._from_deck(words[start:end], start, end, 5)
                if end == start + 2 and len(words) > GUESS_WORDS:
                    yield 0.6, start, end, ("".join(words[start:end]),)

    def _from_deck(
        self, said: Words, start: int, end: int, most: int
    ) -> Iterator[tuple[float, int, int, Words]]:
        for alike, word in suggestions.nearest(" ".join(said), self._keys, most):
            if alike >= _ALIKE:
                yield alike, start, end, (word,)
