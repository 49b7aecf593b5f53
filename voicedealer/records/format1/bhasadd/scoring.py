"""The keyword rule, the tally and the points."""

from collections.abc import Collection
from math import prod
from typing import NamedTuple

from voicedealer.records.format1.bhasadd.state import Chance, Round
from voicedealer.records.format1.events import Evidence, Use


class Entry(NamedTuple):
    """A use or a near miss. People refer to it by its place in the list, counted from 1."""

    use: Use
    near: bool
    counted: bool


def rule_met(counts: Collection[int]) -> bool:
    return min(counts) >= 1 and max(counts) >= 2


def counts(evidence: Evidence) -> list[int]:
    return [sum(use.keyword == word for use in evidence.uses) for word in evidence.keywords]


def call(round: Round) -> tuple[bool, bool]:
    """Whether the Dealer finds the rule met, and whether it is sure."""
    evidence = round.evidence
    if evidence is None:
        return True, False
    odds = [_odds(evidence, word) for word in evidence.keywords]
    chance = prod(1 - never for never, _ in odds) - prod(once for _, once in odds)
    if rule_met(counts(evidence)):
        return True, chance >= 0.85 and not evidence.rough
    in_doubt = evidence.unknown or evidence.unchecked or evidence.silent or evidence.rough
    hard = any(keyword.hard for keyword in round.keywords)
    return chance > 0.5, chance <= 0.13 and not in_doubt and not hard


def _odds(evidence: Evidence, word: str) -> tuple[float, float]:
    """The chances that the word was never said, and that it was said just once."""
    never, once = 1.0, 0.0
    chances = [use.certainty for use in evidence.uses if use.keyword == word]
    chances += [min(use.certainty, 0.5) for use in evidence.near if use.keyword == word]
    for chance in chances:
        never, once = never * (1 - chance), once * (1 - chance) + never * chance
    slip = max(evidence.unclear, 0.3 * (word in evidence.hard), word in evidence.unchecked)
    first, second = (1 - 1 / (1 + slip * wish) for wish in (3.0, 1.0))
    return never * (1 - first), (once + never * first) * (1 - second)


def entries(round: Round) -> list[Entry]:
    evidence = round.evidence
    if evidence is None:
        return []
    found = [(use, False) for use in evidence.uses] + [(use, True) for use in evidence.near]
    found.sort(key=lambda pair: (evidence.keywords.index(pair[0].keyword), pair[0].start))
    return [Entry(u, near, near == (n in round.flipped)) for n, (u, near) in enumerate(found, 1)]


def tally(round: Round) -> dict[str, int]:
    """The Dealer's counts, as people have amended them."""
    said = [entry.use.keyword for entry in entries(round) if entry.counted] + list(round.added)
    return {keyword.text: said.count(keyword.text) for keyword in round.keywords}


def keywords_kept(round: Round) -> bool:
    return call(round)[0] if round.kept is None else round.kept


def faulted(round: Round) -> bool:
    return bool(round.missed) or not keywords_kept(round)


def best_chance(round: Round) -> Chance | None:
    """A bonus chance stands only while the miss that earned it does."""
    standing = [chance for chance in round.chances if not chance.turn.bonus or faulted(round)]
    return max(standing, key=lambda chance: chance.right, default=None)


def award(round: Round) -> tuple[int, int]:
    """The team, and its points."""
    best, team, points = best_chance(round), round.playing, 50
    if best and (best.right == 3 or (best.right == 2 and len(round.opponents) == 1)):
        team, points = best.turn.team, 50 if best.right == 3 else 30
    elif round.winner is None and round.forfeits and not keywords_kept(round):
        points = 0
    return (team, points) if round.winner is None or round.winner == team else (round.winner, 50)
