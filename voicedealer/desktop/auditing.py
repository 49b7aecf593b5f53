"""Referees a recording as the game would a live scene, and writes up the result."""

import json
import math
import sys
from contextlib import closing
from pathlib import Path

from tqdm import tqdm

from voicedealer import games
from voicedealer.desktop.deck_library import weighed
from voicedealer.desktop.ears import audio_file
from voicedealer.desktop.ears.referee import Referee
from voicedealer.desktop.models import Ears, find_ears
from voicedealer.engine.cards import Keyword
from voicedealer.engine.evidence import Evidence
from voicedealer.errors import Problem

_GAME = games.part(games.DEFAULT, "recording")


def audit_file(
    file: Path, keywords: str, vosk_model: Path | None, whisper_model: str | None, *, as_json: bool
) -> str:
    cards = [weighed(keyword) for keyword in _GAME.hand(keywords)]
    seconds = audio_file.measure(file)
    ears = find_ears(vosk_model, whisper_model)
    if not (ears.vosk or ears.whisper):
        raise Problem(" ".join(["There is no model to listen with.", *ears.missing]))
    for notice in ears.missing:
        print(notice, file=sys.stderr)
    evidence = _hear(file, seconds, cards, ears)
    return (
        json.dumps(_GAME.summary(evidence, seconds), indent=2)
        if as_json
        else _GAME.account(evidence)
    )


def _hear(file: Path, seconds: float, cards: list[Keyword], ears: Ears) -> Evidence:
    with closing(Referee(ears)) as referee:
        for name in referee.broken()[:1]:
            folder = ears.vosk if name == "Vosk" else ears.whisper
            raise Problem(
                f"{name} could not load the model in {folder}. "
                "Name another, or remove it and fetch it again with `voicedealer models`."
            )
        hearing = referee.listen(cards)
        blocks = audio_file.read(file)  # a second at a time
        for block in tqdm(blocks, "Listening", math.ceil(seconds), leave=False, disable=None):
            hearing.feed(block)
            hearing.catch_up()
        return hearing.finish(seconds, patience=None).result()
