"""The bell and the soft cues."""

from functools import cache

import numpy as np

from voicedealer.audio import VOICE_RATE, Samples

# Each note: pitch in Hz, start, length, loudness.
_NOTES: dict[str, list[tuple[float, float, float, float]]] = {
    "bell": [(1047, 0, 0.8, 0.35), (2093, 0, 0.5, 0.15), (2889, 0, 0.3, 0.08)],
    "ding": [(1568, 0, 0.35, 0.3)],
    "tick": [(880, 0, 0.08, 0.12), (880, 0.18, 0.08, 0.12)],
    "puzzled": [(440, 0, 0.15, 0.15), (349, 0.15, 0.25, 0.15)],
}


@cache
def tone(name: str) -> Samples:
    notes = _NOTES[name]
    time = np.arange(round(max(start + length for _, start, length, _ in notes) * VOICE_RATE))
    sound = np.zeros(len(time))
    for pitch, start, length, loudness in notes:
        age = np.maximum(time / VOICE_RATE - start, 0)
        fade = np.minimum(age / 0.003, 1) * np.exp(-5 * age / length)  # a sudden start would click
        sound += loudness * fade * np.sin(2 * np.pi * pitch * age)
    return sound.astype(np.float32)
