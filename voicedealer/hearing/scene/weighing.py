"""Turns the clues at each place into the chance that the keyword was said there.

Whisper's odds are for a word that it had no reason to expect. We do expect the keyword, so it
counts at odds far below those at which Whisper would write it.
"""

import math
from collections.abc import Iterator, Sequence

from voicedealer.engine.cards import Keyword
from voicedealer.hearing.everyday import frequencies
from voicedealer.hearing.scene.clues import ALIKE, Clue
from voicedealer.hearing.scene.marks import DOUBTED, RULED_OUT, Mark, places
from voicedealer.text import words_in

# The weights of a logistic model; docs/accuracy.md says how they were chosen.
# Rarity, likeness and Vosk's agreement get none: each worsens the cross-validated fit.
_BIAS = 4.3
_BEST, _SECOND = 0.95, 0.3  # a slice can borrow a word from elsewhere, so agreement counts
_UNSECONDED = 6.0  # how far behind the best a second opinion is taken to be, at most
_HEED = 0.7  # at Vosk's finds: asked out of its own reading, Whisper doubts even true ones

_A_SENTENCE = 3  # different words
_SMALL_WORD = 5e-4  # a frequency


def weigh(keyword: Keyword, readings: Sequence[Sequence[Clue]]) -> Iterator[Mark]:
    for clues in places(readings, lambda clue: clue.odds):
        # Vosk knows best when a word was said, and short readings worst.
        strong = [clue for clue in clues if clue.odds > clues[0].odds - 4]
        timed = max(strong, key=lambda clue: (clue.vosk is not None, clue.whole))
        shown = max(clues, key=lambda c: (c.vosk is None, c.likeness == 1, c.other_form, c.whole))
        yield Mark(
            keyword.text,
            timed.start,
            timed.end,
            shown.heard,
            shown.context,
            _chance(clues),
            plain=any(clue.likeness == 1 for clue in clues),
            near=any(map(_near, clues)),
        )


def _near(clue: Clue) -> bool:
    """Nobody wants to be told that "of the" sounds like father."""
    telling = any(frequencies().get(word, 0) < _SMALL_WORD for word in words_in(clue.heard))
    return clue.other_form or clue.likeness == 1 or (clue.likeness > ALIKE and telling)


def _chance(clues: list[Clue]) -> float:
    vosk = any(clue.vosk and clue.vosk.plain for clue in clues)
    written = sum(clue.likeness == 1 for clue in clues)
    odds = (clue.odds * (_HEED if clue.vosk and clue.vosk.plain else 1) for clue in clues)
    best, *others = sorted(odds, reverse=True)
    second = max([best - _UNSECONDED, *others])
    chance = 1 / (1 + math.exp(-_BIAS - _BEST * best - _SECOND * second))
    # A slice may cut "umbrellas" short, so the readings vote.
    if sum(clue.other_form for clue in clues) > written + vosk:
        return min(chance, RULED_OUT)
    # In laughter or noise, a passing thought can be any word at all.
    in_talk = any(len(set(words_in(clue.context))) >= _A_SENTENCE for clue in clues)
    if not (written or vosk or (in_talk and len(clues) > 1)):
        return min(chance, DOUBTED)
    return chance
