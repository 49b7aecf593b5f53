"""Flags that several commands share."""

from pathlib import Path
from typing import Annotated

from typer import Option

_WHISPER = "A model from `voicedealer models`, a folder, or none. Default: one that keeps up."
VoskFlag = Annotated[Path | None, Option(metavar="FOLDER", help="A Vosk model folder of your own.")]
WhisperFlag = Annotated[str | None, Option(metavar="NAME", help=_WHISPER)]
VoiceFlag = Annotated[str | None, Option(metavar="NAME", help="A system voice, or piper.")]
InputFlag = Annotated[str | None, Option(metavar="DEVICE", help="A microphone's name or number.")]
OutputFlag = Annotated[str | None, Option(metavar="DEVICE", help="A loudspeaker's name or number.")]
