"""Takes some of the room out of a clip: its late echo and its steady noise."""

import numpy as np

from voicedealer.audio import Samples

_SIZE, _HOP = 512, 128
_WINDOW = np.hanning(_SIZE + 1)[:-1]
_LATE = 6  # hops; what sounded 48 ms ago is still ringing
_ECHO, _NOISE = 0.4, 1.5  # how much of each is subtracted
_FLOOR = 0.25  # cutting deeper leaves holes that mislead the ears more than the room did


def dry(samples: Samples) -> Samples:
    """Spectral subtraction. The result peaks at half of full scale, however soft the speaker."""
    padded = np.pad(samples, _SIZE)
    frames = np.lib.stride_tricks.sliding_window_view(padded, _SIZE)[::_HOP]
    spectrum = np.fft.rfft(frames * _WINDOW)
    power = np.abs(spectrum) ** 2
    for n in range(1, len(power)):
        power[n] = 0.6 * power[n - 1] + 0.4 * power[n]
    noise = np.percentile(power[4 : max(5, len(power) - 4)], 15, axis=0)  # less the padding
    room = _ECHO * np.roll(power, _LATE, axis=0) + _NOISE * noise
    gain = np.sqrt(np.maximum(1 - room / (power + 1e-10), _FLOOR**2))
    result = np.zeros(len(padded), np.float32)
    for n, frame in enumerate(np.fft.irfft(spectrum * gain) * _WINDOW):
        result[n * _HOP : n * _HOP + _SIZE] += frame
    return result[_SIZE:-_SIZE] * (0.5 / max(float(np.abs(result).max()), 1e-4))
