"""Times this machine once, to learn which Whisper models can keep up with a live scene."""

import contextlib
import os
import sys
import time
from pathlib import Path

from voicedealer.desktop.models.store import store
from voicedealer.desktop.worker import apart

# Most accurate first: what a window costs each, in runs of the quick model's encoder.
_COSTS = {"whisper-large-v3-turbo": 25.0, "whisper-small": 8.0}
_ALLOWED = 20.0  # seconds; a new window comes every 24, and Vosk needs a core too


def threads() -> int:
    """The referee yields to sound and commands; on Windows it can't, so it leaves them half."""
    cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
    return max(1, min(4, cores // 2 if sys.platform == "win32" else cores))


def keeping_up(quick: Path) -> list[str]:
    """The models better than the quick one that this machine has time for, best first."""
    seconds = pace(quick)
    return [name for name, cost in _COSTS.items() if cost * seconds <= _ALLOWED]


def pace(quick: Path) -> float:
    stored = store() / "pace.txt"
    with contextlib.suppress(OSError, ValueError):
        return float(stored.read_text("utf-8"))
    try:
        seconds = apart(_time_encoder, quick)
    except Exception:  # a damaged model is reported where it is put to use
        return float("inf")
    with contextlib.suppress(OSError):
        stored.write_text(f"{seconds:.3f}\n", "utf-8")
    return seconds


def _time_encoder(folder: Path) -> float:
    """By CPU time, so that a machine that is busy today is not taken for a slow one for ever."""
    import ctranslate2
    import numpy as np

    model = ctranslate2.models.Whisper(str(folder), compute_type="int8", intra_threads=threads())
    features = ctranslate2.StorageView.from_array(np.zeros((1, model.n_mels, 3000), np.float32))
    took = []
    for _ in range(3):
        began = time.process_time()
        model.encode(features)
        took.append(time.process_time() - began)
    return min(took) / threads()
