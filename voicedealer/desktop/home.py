"""Where VoiceDealer keeps what it stores."""

import os
from pathlib import Path

import platformdirs


def home() -> Path:
    chosen = os.environ.get("VOICEDEALER_HOME")
    if chosen:
        return Path(chosen).expanduser()
    return platformdirs.user_data_path("voicedealer", appauthor=False)
