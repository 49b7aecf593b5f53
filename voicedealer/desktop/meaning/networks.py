"""The two small language models, each on one thread."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import numpy.typing as npt

Vector = npt.NDArray[np.float32]

_MOST_TOKENS = 96  # 200 characters of English fit, and gibberish can't hold up a round


class _Encoder:
    def __init__(self, folder: Path) -> None:
        # Only the judge's own process should pay for these imports.
        import ctranslate2
        from tokenizers import Tokenizer

        self._model = ctranslate2.Encoder(str(folder), intra_threads=1)
        self._tokenizer = Tokenizer.from_str((folder / "tokenizer.json").read_text("utf-8"))
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(_MOST_TOKENS)

    def _states(self, texts: Sequence[tuple[str, str | None]]) -> list[Vector]:
        """For each text or pair of texts, a vector for each token."""
        if not texts:
            return []
        ids = [self._tokenizer.encode(*text).ids for text in texts]
        padded = np.array(self._model.forward_batch(ids).last_hidden_state)
        return [states[: len(tokens)] for states, tokens in zip(padded, ids, strict=True)]


class Nearness(_Encoder):
    """Sentence embeddings: is it about the same things?"""

    def cosines(self, truth: str, bluffs: Sequence[str]) -> list[float]:
        texts = [(text, None) for text in (truth, *bluffs)]
        means = [states.mean(axis=0) for states in self._states(texts)]
        first, *others = (mean / np.linalg.norm(mean) for mean in means)
        return [float(first @ other) for other in others]


class Inference(_Encoder):
    """A cross-encoder: does it say the same about them?"""

    def __init__(self, folder: Path) -> None:
        super().__init__(folder)
        with np.load(folder / "head.npz") as head:
            self._head = dict(head)

    def odds(self, truth: str, bluffs: Sequence[str]) -> list[float]:
        """The log odds that each bluff implies the truth, against its contradicting it.

        Asked the other way round, "a bird" would be close to every truth about a bird.
        """
        head = self._head
        found = []
        for states in self._states([(bluff, truth) for bluff in bluffs]):
            # einsum, because a matrix product would wake numpy's other threads.
            hidden = np.tanh(np.einsum("ij,j", head["dense"], states[0]) + head["dense_bias"])
            found.append(float(hidden @ head["odds"] + head["odds_bias"]))
        return found
