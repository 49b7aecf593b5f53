"""Runs the referee and its peers on a folder of scenes whose keyword counts are known.

    python -m benchmarks.scenes FOLDER [--only referee,vosk-open] [--every 6]

The folder holds recordings and `scenes.jsonl`, with a line for each: its `file`, `room`, `voices`
and `hands` (three keywords, and how often each was said). Each hand is heard knowing only its own
words. A first run takes hours, so what each recogniser heard is kept in `--cache`.
"""

import argparse
import json
import sys
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from unittest import mock

import numpy as np

from benchmarks import scene_peers
from benchmarks.scene_ears import Cache, CachedVosk, hear, whisper_scene
from voicedealer.audio import Samples
from voicedealer.desktop.deck_library import weighed
from voicedealer.desktop.ears import audio_file
from voicedealer.desktop.models import Ears, find_ears
from voicedealer.engine.cards import Keyword
from voicedealer.games.bhasadd.keyword_rule import Call, call, counts, rule_met
from voicedealer.hearing.scene import spotting

System = Callable[[Samples, Sequence[str]], tuple[dict[str, int], Call]]

OURS = ("referee", "without-rapidfuzz", "whisper-alone", "vosk-alone")
PEERS = {
    "vosk-open": scene_peers.vosk_open,
    "vosk-grammar": scene_peers.vosk_grammar,
    "whisper-hotwords": scene_peers.whisper_hotwords,
}


@dataclass(frozen=True)
class Outcome:
    room: str
    voices: str
    miscounted: int
    honest: bool
    call: Call
    seconds: float

    @property
    def wrong(self) -> bool:
        return self.call.met != self.honest


def ours(name: str, ears: Ears, cache: Cache) -> System:
    vosk = whisper = None
    if ears.vosk and name != "whisper-alone":
        vosk = CachedVosk(ears.vosk, cache)
    if ears.whisper and name != "vosk-alone":
        whisper = whisper_scene(ears.whisper, cache)
    distance = (lambda a, b: float(a != b)) if name == "without-rapidfuzz" else spotting.distance

    def system(audio: Samples, words: Sequence[str]) -> tuple[dict[str, int], Call]:
        cards = [weighed(Keyword(word)) for word in words]
        with mock.patch.object(spotting, "distance", distance):
            evidence = hear(vosk, whisper, audio, cards)
        return counts(evidence), call(evidence)

    return system


def peer(name: str, ears: Ears, cache: Cache) -> System:
    transcribe = PEERS[name](ears, cache)

    def system(audio: Samples, words: Sequence[str]) -> tuple[dict[str, int], Call]:
        written = transcribe(audio, words)
        heard = {word: written.count(word) for word in words}
        return heard, Call(rule_met(heard.values()), sure=False)

    return system


def listed(folder: Path) -> list[dict]:
    return list(map(json.loads, (folder / "scenes.jsonl").read_text("utf-8").splitlines()))


def recordings(folder: Path, scenes: list[dict]) -> Iterator[tuple[dict, Samples]]:
    for scene in scenes:
        print(f"  {scene['file']}", file=sys.stderr, flush=True)
        yield scene, np.concatenate(list(audio_file.read(folder / scene["file"])))


def miscounted(heard: dict[str, int], said: dict[str, int]) -> int:
    return sum(min(2, heard[word]) != min(2, times) for word, times in said.items())


def run(system: System, folder: Path, scenes: list[dict], cache: Cache) -> list[Outcome]:
    outcomes = []
    for scene, audio in recordings(folder, scenes):
        for hand in scene["hands"]:
            began = cache.clock()
            heard, ruling = system(audio, list(hand))
            took = cache.clock() - began
            errors, honest = miscounted(heard, hand), rule_met(hand.values())
            outcomes.append(Outcome(scene["room"], scene["voices"], errors, honest, ruling, took))
    return outcomes


def row(name: str, part: str, outcomes: list[Outcome]) -> str:
    honest = [outcome for outcome in outcomes if outcome.honest]
    sure = [outcome for outcome in outcomes if outcome.call.sure]
    cells = (
        name,
        part,
        f"{sum(outcome.miscounted for outcome in outcomes)} / {3 * len(outcomes)}",
        f"{sum(outcome.wrong for outcome in outcomes)} / {len(outcomes)}",
        f"{sum(outcome.wrong for outcome in honest)} / {len(honest)}",
        len(sure),
        sum(outcome.wrong for outcome in sure),
        sum(outcome.wrong and outcome.honest for outcome in sure),
        f"{np.mean([outcome.seconds for outcome in outcomes]):.0f}",
    )
    return "| " + " | ".join(map(str, cells)) + " |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path)
    parser.add_argument("--only", default=",".join([*OURS, *PEERS]), help="default: %(default)s")
    parser.add_argument("--every", type=int, default=1, help="take every nth scene")
    parser.add_argument("--whisper-model")
    parser.add_argument("--cache", type=Path, default=Path(".cache/heard"))
    options = parser.parse_args()
    names = options.only.split(",")
    if unknown := set(names) - {*OURS, *PEERS}:
        parser.error(f"no such system: {', '.join(unknown)}")
    scenes = listed(options.folder)[:: options.every]
    ears, cache = find_ears(whisper=options.whisper_model), Cache(options.cache)
    if ears.missing:
        parser.error(" ".join(ears.missing))

    print(f"{len(scenes)} scenes; the referee's Whisper is {ears.whisper and ears.whisper.name}.\n")
    print(
        "| System | Scenes | Miscounted | Wrong rulings | Honest teams faulted | Sure "
        "| Sure and wrong | Surely faulted | CPU s a scene |\n" + "|---" * 9 + "|"
    )
    for name in names:
        print(name, file=sys.stderr)
        system = (ours if name in OURS else peer)(name, ears, cache)
        outcomes = run(system, options.folder, scenes, cache)
        print(row(name, "all", outcomes))
        for field in ("room", "voices"):
            for value in dict.fromkeys(scene[field] for scene in scenes):
                part = [outcome for outcome in outcomes if getattr(outcome, field) == value]
                print(row("", value, part), flush=True)


if __name__ == "__main__":
    main()
