"""`voicedealer audit`: the game's own hearing, on a recording."""

from pathlib import Path
from typing import Annotated

import typer

from voicedealer.desktop.cli.options import VoskFlag, WhisperFlag


def audit(
    file: Annotated[Path, typer.Argument(help="A WAV, FLAC, Ogg, MP3 or M4A recording.")],
    keywords: Annotated[str, typer.Option(metavar="A,B,C", help="The three keywords.")],
    as_json: Annotated[bool, typer.Option("--json", help="Print the result as JSON.")] = False,
    vosk_model: VoskFlag = None,
    whisper_model: WhisperFlag = None,
) -> None:
    """Count three keywords in a recording of up to three hours, and rule on them."""
    from voicedealer.desktop.auditing import audit_file

    print(audit_file(file, keywords, vosk_model, whisper_model, as_json=as_json))
