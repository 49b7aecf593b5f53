"""Referees a recording as the game would a live scene, and writes up the result."""

import json
import math
import sys
from contextlib import closing
from dataclasses import asdict
from pathlib import Path

from tqdm import tqdm

from voicedealer.desktop.ears import audio_file
from voicedealer.desktop.ears.referee import Referee
from voicedealer.desktop.models import Ears, find_ears
from voicedealer.engine.cards import Keyword
from voicedealer.engine.evidence import Evidence, Use
from voicedealer.errors import Problem
from voicedealer.games.bhasadd import keyword_rule
from voicedealer.language.hardness import hard_to_hear
from voicedealer.language.words import words_in

_LONGEST_KEYWORD = 40
_ADVICE = {
    "closer": "The voices were hard to hear. Put the microphone closer to the actors.",
    "quieter": "The room was noisy. Turn down the music and the chatter.",
    "louder": "The recording is very faint. Speak up, or raise the microphone's level.",
}


def audit_file(
    file: Path, keywords: str, vosk_model: Path | None, whisper_model: str | None, *, as_json: bool
) -> str:
    cards = _cards(keywords)
    seconds = audio_file.measure(file)
    ears = find_ears(vosk_model, whisper_model)
    if not (ears.vosk or ears.whisper):
        raise Problem(" ".join(["There is no model to listen with.", *ears.missing]))
    for notice in ears.missing:
        print(notice, file=sys.stderr)
    evidence = _hear(file, seconds, cards, ears)
    return json.dumps(_summary(evidence, seconds), indent=2) if as_json else _account(evidence)


def _cards(keywords: str) -> list[Keyword]:
    texts = [" ".join(text.split()) for text in keywords.split(",") if text.strip()]
    cure = "Give three different words with commas between: --keywords mango,ladder,visa"
    if len(texts) != 3:
        raise Problem(f"A hand has three keywords, not {len(texts)}. {cure}")
    for text in texts:
        plain = words_in(text)
        if not any(map(str.isalpha, text)) or len(plain) > 3 or len(text) > _LONGEST_KEYWORD:
            raise Problem(f"{text[:_LONGEST_KEYWORD]!r} is not a word, or two. {cure}")
    if len({"".join(words_in(text)) for text in texts}) < 3:
        raise Problem(f"A keyword is given twice. {cure}")
    return [Keyword(text, hard=hard_to_hear(Keyword(text))) for text in texts]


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


def _summary(evidence: Evidence, seconds: float) -> dict[str, object]:
    call = keyword_rule.call(evidence)
    return {
        "counts": keyword_rule.counts(evidence),
        "rule_met": call.met,
        "sure": call.sure,
        "chance_met": round(keyword_rule.chance_met(evidence), 3),
        "uses": [asdict(use) for use in evidence.uses],
        "near": [asdict(use) for use in evidence.near],
        "unknown": evidence.unknown,
        "unchecked": evidence.unchecked,
        "advice": evidence.advice,
        "seconds": round(seconds, 2),
    }


def _account(evidence: Evidence) -> str:
    lines = []
    for word, count in keyword_rule.counts(evidence).items():
        times = {0: "not heard", 1: "once", 2: "twice"}.get(count, f"{count} times")
        unchecked = " The ears can't listen for this word." if word in evidence.unchecked else ""
        lines.append(f"{word}: {times}.{unchecked}")
        lines += [f"  at {_line(use)}" for use in evidence.uses if use.keyword == word]
        lines += [f"  near miss at {_line(use)}" for use in evidence.near if use.keyword == word]
    lines += [f"Not heard from {_clock(a)} to {_clock(b)}." for a, b in evidence.unknown]
    call = keyword_rule.call(evidence)
    verdict = "kept" if call.met else "missed"
    lines.append(
        f"The keyword rule was {verdict}."
        if call.sure
        else f"Unsure: the keyword rule was probably {verdict}."
    )
    if evidence.advice:
        lines.append(_ADVICE[evidence.advice])
    return "\n".join(lines)


def _line(use: Use) -> str:
    return f'{_clock(use.start)}, heard as "{use.heard}", {use.certainty:.0%}: {use.context}'


def _clock(seconds: float) -> str:
    return f"{int(seconds // 60)}:{int(seconds % 60):02}"
