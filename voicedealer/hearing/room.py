"""How well the microphone hears the room, judged from loudness alone."""

from dataclasses import dataclass

import numpy as np

from voicedealer.audio import EAR_RATE, Samples

LEVEL_SECONDS = 0.05

_FRAME = round(LEVEL_SECONDS * EAR_RATE)
_FAINT_DB = -50.0
_CLEAR_DB = 20.0  # speech this far over the gaps between words is heard well
_CLIPPED_SHARE = 0.001


@dataclass(frozen=True)
class Room:
    speech_db: float  # below full scale
    clipped: bool
    advice: str | None  # as in `Evidence.advice`


def levels(samples: Samples) -> Samples:
    """The loudness, in decibels, of each twentieth of a second."""
    frames = samples[: len(samples) // _FRAME * _FRAME].reshape(-1, _FRAME)
    return np.asarray(10 * np.log10(frames.var(axis=1) + 1e-12), dtype=np.float32)


def assess(samples: Samples) -> Room:
    """Judges a few seconds, or more, of someone talking from where the actors stand."""
    clipped = np.count_nonzero(np.abs(samples) > 0.99) > _CLIPPED_SHARE * len(samples)
    return assess_levels(levels(samples), clipped=bool(clipped))


def assess_levels(decibels: Samples, *, clipped: bool = False) -> Room:
    noise, speech = np.percentile(decibels, [5, 90]) if len(decibels) else (-120.0, -120.0)
    advice = None
    if speech < _FAINT_DB:
        advice = "louder"
    elif speech - noise < _CLEAR_DB:
        # Noise nearly as loud as a voice at a good level won't be cured by moving.
        advice = "quieter" if noise > _FAINT_DB + _CLEAR_DB / 2 else "closer"
    return Room(float(speech), clipped, advice)
