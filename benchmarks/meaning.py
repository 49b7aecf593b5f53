"""How often the judge of very close answers errs, against rapidfuzz, and how long a round takes.

python -m benchmarks.meaning [PAIRS_TSV]
"""

import argparse
import csv
import random
import time
import zlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import median

import numpy as np
from rapidfuzz import fuzz, utils

from tests import kit
from voicedealer.desktop.meaning.judge import MODELS, THRESHOLD, WEIGHT, Judge
from voicedealer.desktop.models import fetch
from voicedealer.engine.effects import Compare
from voicedealer.games.balderdash.cards import Category, Prompt

SCORERS = (fuzz.ratio, fuzz.partial_ratio, fuzz.token_sort_ratio, fuzz.token_set_ratio, fuzz.WRatio)
FOLDS = 10


@dataclass(frozen=True)
class Case:
    prompt: Prompt
    bluff: str
    close: bool
    vague: bool = False

    @property
    def held_out(self) -> bool:
        """By prompt, so that no truth is on both sides."""
        return zlib.crc32(self.prompt.text.encode()) % 2 == 1


def rows(path: Path, **dialect) -> list[dict[str, str]]:
    return list(csv.DictReader(path.read_text("utf-8").splitlines(), **dialect))


def asking(prompt: Prompt, bluffs: list[str]) -> Compare:
    return Compare(prompt.answer, tuple(bluffs), prompt.category is Category.INITIALS)


def deck() -> dict[tuple[str, str], Prompt]:
    return {
        (row["kind"], row["text"]): Prompt(Category(row["kind"]), row["text"], row["answer"])
        for row in rows(kit.ROOT / "decks" / "balderdash.csv")
    }


def own_cases() -> list[Case]:
    """Model-labelled bluffs for our own cards."""
    prompts = deck()
    return [
        Case(prompts[r["kind"], r["text"]], r["bluff"], r["close"] == "1", r["vague"] == "1")
        for r in rows(Path(__file__).with_name("bluffs.csv"))
    ]


def pair_cases(path: Path) -> list[Case]:
    return [
        Case(Prompt(Category.WORDS, "", row["first"]), row["second"], row["same"] == "1")
        for row in rows(path, delimiter="\t", quoting=csv.QUOTE_NONE)
    ]


def mistakes(judge: Judge, cases: Sequence[Case]) -> list[Case]:
    return [c for c in cases if bool(judge.very_close(asking(c.prompt, [c.bluff]))) != c.close]


def fewest_errors(scores: Sequence[float], cases: Sequence[Case]) -> int:
    """At the threshold that suits these very cases best."""
    found, close = np.array(scores), np.array([case.close for case in cases])
    return min(int(((found >= cut) != close).sum()) for cut in (*set(scores), np.inf))


def rapidfuzz_errors(cases: Sequence[Case]) -> int:
    def scores(scorer: Callable[..., float]) -> list[float]:
        return [scorer(c.prompt.answer, c.bluff, processor=utils.default_process) for c in cases]

    return min(fewest_errors(scores(scorer), cases) for scorer in SCORERS)


def cross_validated(judge: Judge, cases: Sequence[Case]) -> int:
    """The errors when each tenth is judged with the weight and threshold best for the rest."""
    cosine, odds = np.array([judge.evidence(c.prompt.answer, [c.bluff])[0] for c in cases]).T
    close = np.array([case.close for case in cases])
    wrong = np.array(
        [
            (cosine + weight * odds >= threshold) != close
            for weight in np.arange(0, 0.1, 0.005)
            for threshold in np.arange(0.3, 0.9, 0.01)
        ]
    )
    tenths = (np.arange(len(cases)) % FOLDS == fold for fold in range(FOLDS))
    return sum(int(wrong[wrong[:, ~part].sum(axis=1).argmin(), part].sum()) for part in tenths)


def report(judge: Judge, name: str, cases: Sequence[Case]) -> None:
    wrong = mistakes(judge, cases)
    missed, close = (sum(case.close for case in some) for some in (wrong, cases))
    if not close:
        print(f"{name}: passed {len(wrong)} of {len(cases)}")
        return
    print(
        f"{name}: {len(wrong)} errors in {len(cases)}; missed {missed} of {close} close, "
        f"passed {len(wrong) - missed} of {len(cases) - close} others; "
        f"rapidfuzz at its best: {rapidfuzz_errors(cases)}"
    )


def time_rounds(judge: Judge, cases: Sequence[Case]) -> None:
    """Other prompts' truths stand in for wild bluffs: they have players' length and style."""
    dice = random.Random(0)
    prompts = list(deck().values())
    chosen = [case for case in cases if case.close]
    for near in (0, 3, 12):
        spent = []
        for case in chosen:
            others = [p.answer for p in prompts if p.category is case.prompt.category]
            bluffs = [f"{case.bluff} {n}" for n in range(near)] + dice.sample(others, 12 - near)
            start = time.process_time()
            judge.very_close(asking(case.prompt, bluffs))
            spent.append(1000 * (time.process_time() - start))
        print(
            f"12 bluffs, {near} of them near the truth: median {median(spent):.0f} ms of CPU, "
            f"95th percentile {np.percentile(spent, 95):.0f}, most {max(spent):.0f}"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pairs", nargs="?", type=Path, help="columns: same, first, second")
    parser.add_argument("--errors", action="store_true", help="list our own misjudged bluffs")
    arguments = parser.parse_args()
    kit.use_cache()
    judge = Judge(*map(fetch, MODELS))
    print(f"Weight {WEIGHT}, threshold {THRESHOLD}")
    if arguments.pairs:
        pairs = pair_cases(arguments.pairs)
        report(judge, "Pairs", pairs)
        print(f"Pairs, cross-validated: {cross_validated(judge, pairs)} errors")

    own = own_cases()
    for half, held_out in (("tuning", False), ("held-out", True)):
        cases = [case for case in own if case.held_out == held_out]
        report(judge, f"Our bluffs, {half} half", [case for case in cases if not case.vague])
        report(judge, f"Vague bluffs, {half} half", [case for case in cases if case.vague])
    for category in Category:
        cases = [case for case in own if case.prompt.category is category and not case.vague]
        report(judge, f"Our bluffs, {category}", cases)
    time_rounds(judge, own)
    if arguments.errors:
        for case in mistakes(judge, own):
            print("missed" if case.close else "passed", case.prompt.answer, case.bluff, sep=" | ")


if __name__ == "__main__":
    main()
