"""Flags that several commands share."""

from pathlib import Path
from typing import Annotated

import typer

VoskFlag = Annotated[
    Path | None,
    typer.Option("--vosk-model", metavar="FOLDER", help="A Vosk model folder of your own."),
]
WhisperFlag = Annotated[
    str | None,
    typer.Option(
        "--whisper-model",
        metavar="NAME",
        help="A model from `voicedealer models`, a folder, or none. Default: one that keeps up.",
    ),
]
VoiceFlag = Annotated[
    str | None,
    typer.Option("--voice", metavar="NAME", help="One of the computer's voices, or piper."),
]
InputFlag = Annotated[
    str | None,
    typer.Option("--input", metavar="DEVICE", help="The microphone, by name or number."),
]
OutputFlag = Annotated[
    str | None,
    typer.Option("--output", metavar="DEVICE", help="The loudspeaker, by name or number."),
]
