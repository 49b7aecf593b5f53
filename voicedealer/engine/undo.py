"""A step that undo or redo can reach. It keeps only what the step beside it lacks."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Generic

from voicedealer.engine.state import S

Reach = Callable[[S], S]  # from the step beside it; a saved one is decoded only when it is called


@dataclass(frozen=True)
class Difference(Generic[S]):
    kept: int  # how many of the first rounds both have
    state: S  # with only the rounds after those

    def __call__(self, beside: S) -> S:
        rounds = (*beside.rounds[: self.kept], *self.state.rounds)
        return replace(self.state, rounds=rounds, piles=beside.piles)


def whole(state: S) -> Reach[S]:
    return Difference(0, state)


def way_back(state: S, later: S) -> Reach[S]:
    # Never the last round: evidence and mishearings change that without being steps.
    pairs = [*zip(state.rounds[:-1], later.rounds, strict=False)]
    kept = next((n for n, (a, b) in enumerate(pairs) if a is not b and a != b), len(pairs))
    return Difference(kept, replace(state, rounds=state.rounds[kept:]))
