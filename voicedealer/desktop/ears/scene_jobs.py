"""What the referee asks of its processes. Only they import the recognisers, which are heavy."""

import ctypes
import platform
import sys
from pathlib import Path
from typing import Any

from voicedealer.desktop.models.pace import threads
from voicedealer.hearing.scene.marks import Report

_GLIBC = sys.platform == "linux" and platform.libc_ver()[0] == "glibc"


def vosk(folder: Path) -> object:
    from voicedealer.hearing.scene.vosk_scene import VoskScene

    return VoskScene(folder)


def whisper(folder: Path) -> object:
    from voicedealer.hearing.scene.passages import Reader
    from voicedealer.hearing.scene.whisper_scene import WhisperScene
    from voicedealer.hearing.whisper_model import WhisperModel

    model = WhisperModel(folder, threads())
    return WhisperScene(model, Reader(model))


def hear(ear: Any, *arguments: Any) -> Report:
    report: Report = ear.hear(*arguments)
    if _GLIBC:  # it would keep a window's scratch memory all evening
        ctypes.CDLL(None).malloc_trim(0)
    return report
