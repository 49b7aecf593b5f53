"""Writing a file that only its owner can read, whole or not at all."""

import os
import tempfile
from pathlib import Path

from voicedealer.errors import Problem
from voicedealer.text import printable


def write(path: Path, data: bytes, *, replace: bool) -> None:
    shown = printable(str(path))
    try:
        if not replace and os.path.lexists(path):
            raise Problem(f"{shown} already exists. Choose another name, or add --replace.")
        with tempfile.TemporaryDirectory(dir=path.parent, prefix=".") as scratch:
            draft = Path(scratch, "draft")
            draft.touch(mode=0o600)
            with draft.open("wb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(path)
    except OSError as error:
        raise Problem(
            f"{shown} can't be written ({error.strerror}). Check its folder, and the free space."
        ) from None
