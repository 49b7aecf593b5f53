"""Cross-validates the referee's weights and its thresholds for a sure ruling, by scene.

    python -m benchmarks.tuning FOLDER [--whisper-model NAME]

Each scene is scored with the values that do best on the other scenes. Run `benchmarks.scenes`
first: with its cache this takes minutes.
"""

import argparse
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import product
from pathlib import Path
from unittest import mock

from benchmarks import scenes
from benchmarks.scene_ears import Cache
from voicedealer.desktop.ears import referee
from voicedealer.desktop.models import find_ears
from voicedealer.engine.evidence import Evidence
from voicedealer.games.bhasadd import keyword_rule
from voicedealer.hearing.scene import merge, weighing

WEIGHTS = list(product((3.7, 4.3, 4.9), (0.75, 0.95, 1.15), (0.0, 0.3), (10, 25, 50, 90)))
THRESHOLDS = list(product((0.75, 0.8, 0.85, 0.9, 0.95), (0.03, 0.05, 0.08, 0.1, 0.13, 0.16, 0.2)))
MOST_WRONG = 0.02  # of the sure rulings


class _Weighed(float):
    """A chance that remembers its clues, so that it can be weighed again."""

    clues: list


@dataclass(frozen=True)
class Hand:
    file: str
    said: dict[str, int]
    scene: merge.Scene


def heard_hands(folder: Path, model: str | None, cache: Cache) -> Iterator[Hand]:
    system = scenes.ours("referee", find_ears(whisper=model), cache)
    chance_of = weighing._chance

    def remembering(clues):
        chance = _Weighed(chance_of(clues))
        chance.clues = clues
        return chance

    for scene, audio in scenes.recordings(folder, scenes.listed(folder)):
        for said in scene["hands"]:
            with (
                mock.patch.object(weighing, "_chance", remembering),
                mock.patch.object(referee, "merge", wraps=merge.merge) as merged,
            ):
                system(audio, list(said))
            yield Hand(scene["file"], said, merged.call_args.args[0])


def weighed(hands: Sequence[Hand], bias, best, second, first_use) -> list[Evidence]:
    def again(window):
        marks = (replace(m, chance=weighing._chance(m.chance.clues)) for m in window.whisper.marks)
        return replace(window, whisper=replace(window.whisper, marks=tuple(marks)))

    with (
        mock.patch.multiple(weighing, _BIAS=bias, _BEST=best, _SECOND=second),
        mock.patch.object(merge, "FIRST_USE", first_use),
    ):
        again_heard = (replace(h.scene, windows=tuple(map(again, h.scene.windows))) for h in hands)
        return [merge.merge(scene) for scene in again_heard]


def scored(hands: Sequence[Hand], evidence: Sequence[Evidence], met: float, missed: float):
    """The figures of each scene."""
    figures: dict[str, Counter[str]] = {hand.file: Counter() for hand in hands}
    with mock.patch.multiple(keyword_rule, _SURELY_MET=met, _SURELY_MISSED=missed):
        for hand, each in zip(hands, evidence, strict=True):
            call = keyword_rule.call(each)
            wrong = call.met != keyword_rule.rule_met(hand.said.values())
            figures[hand.file].update(
                miscounted=scenes.miscounted(keyword_rule.counts(each), hand.said),
                wrong=int(wrong),
                sure=int(call.sure),
                sure_and_wrong=int(wrong and call.sure),
            )
    return figures


def best(tables: dict, cost: Callable[[Counter[str]], object], without: str | None):
    def total(key):
        return sum((each for file, each in tables[key].items() if file != without), Counter())

    return min(tables, key=lambda key: cost(total(key)))


def fewest_sure_rulings_lost(figures: Counter[str]) -> tuple[float, int]:
    return max(0, figures["sure_and_wrong"] - MOST_WRONG * figures["sure"]), -figures["sure"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path)
    parser.add_argument("--whisper-model")
    parser.add_argument("--cache", type=Path, default=Path(".cache/heard"))
    options = parser.parse_args()
    hands = list(heard_hands(options.folder, options.whisper_model, Cache(options.cache)))
    evidence = {weights: weighed(hands, *weights) for weights in WEIGHTS}
    by_weights = {weights: scored(hands, evidence[weights], 1, 0) for weights in WEIGHTS}

    def chosen(without: str | None):
        weights = best(by_weights, lambda f: f["miscounted"] + f["wrong"], without)
        tables = {pair: scored(hands, evidence[weights], *pair) for pair in THRESHOLDS}
        pair = best(tables, fewest_sure_rulings_lost, without)
        return weights, pair, tables[pair]

    weights, pair, table = chosen(None)
    print(f"Best on all scenes, {weights} and {pair}: {dict(sum(table.values(), Counter()))}")
    held_out = sum((chosen(file)[2][file] for file in table), Counter())
    print(f"Each scene held out: {dict(held_out)}")


if __name__ == "__main__":
    main()
