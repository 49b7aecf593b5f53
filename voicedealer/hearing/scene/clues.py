"""Every place where Whisper so much as thought of a keyword, and how much it thought of it."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

from voicedealer.engine.cards import Keyword
from voicedealer.hearing.everyday import frequencies
from voicedealer.hearing.scene.marks import Mark
from voicedealer.hearing.scene.passages import Passage, Window, tokens_of
from voicedealer.hearing.scene.spotting import Spot, around, spellings, spot_at
from voicedealer.hearing.whisper_model import HOPELESS, Tokens, WhisperModel
from voicedealer.text import words_in

ALIKE = 0.7

_WORTH_TESTING = -7.5  # a log probability of the keyword's first token
_MOST_DOUBTFUL = 5  # for each keyword in a window, since each may cost a run of the decoder
_SAME_SOUND = 0.79
_RESPELT = 20.0  # the price of unlikeness, as a log probability
_LEAD_IN, _LEAD_OUT = 3.0, 1.5  # seconds of audio round a place under test


@dataclass(frozen=True)
class Clue:
    start: float
    end: float
    heard: str
    context: str
    odds: float  # the log probability that Whisper gives the keyword here
    likeness: float = 0.0  # of the words that it wrote instead
    other_form: bool = False
    whole: bool = False  # from the reading of the whole window
    vosk: Mark | None = None  # set when it is Vosk that points here


@dataclass(frozen=True)
class _Lead:
    reading: int
    spot: Spot
    tokens: Tokens  # the way of writing the keyword that Whisper came nearest to
    odds: float  # of the first of them only

    @property
    def plain(self) -> bool:
        return self.spot.likeness == 1

    @property
    def promise(self) -> tuple[bool, float]:
        return self.plain, self.odds + 10 * self.spot.likeness


class Search:
    """The search for one keyword in one window."""

    def __init__(self, model: WhisperModel, window: Window, keyword: Keyword) -> None:
        self._model, self._window, self._keyword = model, window, keyword
        cased = (case for text in spellings(keyword) for case in (text, text.title()))
        self._ways = [model.tokens(f" {text}") for text in cased]

    def clues(self, vosk: Sequence[Mark]) -> list[list[Clue]]:
        """A list for each of Whisper's readings, then one for Vosk's."""
        if not self._ways:
            return []
        passages = self._window.passages
        leads = [lead for reading in range(len(passages)) for lead in self._leads(reading)]
        leads.sort(key=lambda lead: lead.promise, reverse=True)
        readings: list[list[Clue]] = [[] for _ in passages]
        for lead in leads[: sum(lead.plain for lead in leads) + _MOST_DOUBTFUL]:
            readings[lead.reading].append(self._follow(lead, passages[lead.reading]))
        return [*readings, [self._second_opinion(mark) for mark in vosk]]

    def _leads(self, reading: int) -> list[_Lead]:
        passage = self._window.passages[reading]
        texts = [word.text for word in passage.words]
        leads = []
        for first, word in enumerate(passage.words):
            spot = spot_at(self._keyword, texts, first)
            odds, tokens = max((word.steps[0].odds_of(way[0]), way) for way in self._ways)
            if odds > _WORTH_TESTING or spot.likeness > ALIKE or spot.other_form:
                spot = spot if spot.likeness > 0.5 else replace(spot, last=first)
                leads.append(_Lead(reading, spot, tokens, odds))
        apart: list[_Lead] = []
        for lead in sorted(leads, key=lambda lead: lead.promise, reverse=True):
            # "The mango" is like "mango", but is no second find.
            if lead.plain or all(abs(x.spot.first - lead.spot.first) > 2 for x in apart):
                apart.append(lead)
        return apart if passage.whole else apart[:1]

    def _follow(self, lead: _Lead, passage: Passage) -> Clue:
        """From the odds of the keyword's first token to those of the whole word."""
        spot, tokens = lead.spot, lead.tokens
        word = passage.words[spot.first]
        start = passage.spans[spot.first][0]
        end = max(start, passage.spans[spot.first][1], passage.spans[spot.last][1])
        odds = word.odds if lead.plain else lead.odds
        if not lead.plain and len(tokens) > 1 and odds > HOPELESS:
            odds += sum(self._in_place(passage, start, end, tokens)[1:])
        if (
            not lead.plain
            and word.spelt > len(tokens)
            and tokens_of([word])[: len(tokens)] == tokens
        ):
            ran_on = word.steps[len(tokens)]  # "child" only if it is not "childhood"
            odds += math.log(max(1e-6, 1 - math.exp(ran_on.odds_of(ran_on.token))))
        texts = [word.text for word in passage.words]
        heard = " ".join(texts[spot.first : spot.last + 1]).strip('.,?!"-')
        if _respelt(spot, heard):
            odds = max(odds, word.odds - _RESPELT * (1 - spot.likeness))
        return Clue(
            start,
            end,
            heard=heard,
            context=around(texts[: _first_echo(passage, spot.last)], spot.first, spot.last),
            odds=max(HOPELESS, odds),
            likeness=spot.likeness,
            other_form=spot.other_form,
            whole=passage.whole,
        )

    def _second_opinion(self, mark: Mark) -> Clue:
        whole = self._window.passages[0]
        odds = sum(self._in_place(whole, mark.start, mark.end, self._ways[0]))
        return Clue(mark.start, mark.end, mark.heard, mark.context, odds, vosk=mark)

    def _in_place(self, passage: Passage, start: float, end: float, tokens: Tokens) -> list[float]:
        """The odds of each token, written after the words that came just before `start`."""
        before = [
            at
            for at, (begins, ends) in enumerate(passage.spans)
            if start - _LEAD_IN < begins and ends < start + 0.1 and passage.firsts[at] == at
        ]
        first = min([start, *(passage.spans[at][0] for at in before)])
        part = self._window.part(first - 0.2, end + _LEAD_OUT)
        odds = self._model.odds(part, [*tokens_of(passage.words[at] for at in before), *tokens])
        return [float(each) for each in odds[-len(tokens) :]]


def _respelt(spot: Spot, heard: str) -> bool:
    """Whisper spells by ear what it doesn't know: "safir" for sapphire, "jugad" for jugaad."""
    unknown = frequencies().keys().isdisjoint(words_in(heard))
    return unknown and spot.likeness > _SAME_SOUND and not spot.other_form


def _first_echo(passage: Passage, after: int) -> int | None:
    return next(
        (at for at in range(after + 1, len(passage.words)) if passage.firsts[at] < at), None
    )
