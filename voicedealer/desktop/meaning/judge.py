"""Decides whether a bluff says what the truth says."""

import math
from collections.abc import Sequence
from pathlib import Path

from voicedealer.desktop.meaning.networks import Inference, Nearness
from voicedealer.desktop.meaning.spelling import mend, readable, same_letters, same_name, tidy
from voicedealer.engine.effects import Compare

MODELS = ("minilm", "minilm-nli")  # in the order that Judge takes them

# A bluff is very close if: cosine + WEIGHT * log odds of implying the truth >= THRESHOLD.
# The cosine alone can't put "dread of facial hair" clearly above "a love of beards".
WEIGHT = 0.04
THRESHOLD = 0.565
# A higher cosine counts no more, or shared words would outvote "not a fear of beards".
VERY_NEAR = 0.7
# Most bluffs are about something else altogether, and are spared the slower model.
WORTH_READING = 0.35


class Judge:
    def __init__(self, nearness: Path, inference: Path) -> None:
        self._nearness = Nearness(nearness)
        self._inference = Inference(inference)
        self.evidence("a warm-up", ["a warmm start"])  # so that no round pays for lazy loading

    def very_close(self, asked: Compare) -> tuple[str, ...]:
        found = self.evidence(asked.truth, asked.bluffs, asked.initials)
        return tuple(
            bluff
            for bluff, (cosine, odds) in zip(asked.bluffs, found, strict=True)
            if cosine + WEIGHT * odds >= THRESHOLD
        )

    def evidence(
        self, truth: str, bluffs: Sequence[str], initials: bool = False
    ) -> list[tuple[float, float]]:
        """Each bluff's cosine and log odds. An infinite cosine means that there is no doubt."""
        truth = tidy(truth)
        texts = [mend(tidy(bluff), truth) for bluff in bluffs]
        found = {
            text: (math.inf, 0.0)
            for text in texts
            if same_letters(text, truth) or (initials and same_name(text, truth))
        }
        if readable(truth):
            unsure = [text for text in dict.fromkeys(texts) if text not in found and readable(text)]
            cosines = dict(zip(unsure, self._nearness.cosines(truth, unsure), strict=True))
            # Any two names that fit the same initials are somewhat alike.
            least = VERY_NEAR if initials else WORTH_READING
            near = [text for text in unsure if cosines[text] >= least]
            for text, odds in zip(near, self._inference.odds(truth, near), strict=True):
                found[text] = (min(cosines[text], VERY_NEAR), odds)
        return [found.get(text, (-math.inf, 0.0)) for text in texts]
