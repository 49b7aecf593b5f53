"""With the printed box, the Playing Team tells the Dealer its keywords."""

import re
from dataclasses import replace

from voicedealer.engine.actions import Action
from voicedealer.engine.cards import Keyword
from voicedealer.engine.effects import Weigh, say
from voicedealer.engine.events import Weighed
from voicedealer.games.bhasadd.state import State, Step
from voicedealer.language.words import same_word
from voicedealer.text import words_in

LONGEST_KEYWORD = 40


def take(state: State, action: Action) -> Step:
    """Typed, a keyword may be two words, and "mehndi|mehendi" adds a way that it gets heard."""
    text = action.text or ""
    typed = re.split("[,;]" if re.search("[,;]", text) else " ", text)
    return _hold(state, action.words or tuple(typed))


def correct(state: State, action: Action) -> Step:
    words = [keyword.text for keyword in state.round.keywords]
    if action.number is None or not 1 <= action.number <= len(words):
        return state, [say("need_keywords")]
    words[action.number - 1] = " ".join(action.words)
    return _hold(state, tuple(words))


def mark_hard(state: State, event: Weighed) -> Step:
    if not state.rounds:
        return state, []
    hand = (replace(k, hard=k.hard or k.text in event.hard) for k in state.round.keywords)
    return state.amend(keywords=tuple(hand)), []


def _hold(state: State, entries: tuple[str, ...]) -> Step:
    spellings = [
        [" ".join(s.lower().split()) for s in e.split("|") if words_in(s)] for e in entries
    ]
    hand = tuple(Keyword(first, tuple(others)) for first, *others in filter(None, spellings))
    words = [keyword.text for keyword in hand]
    distinct = all(not same_word(a, b) for n, a in enumerate(words) for b in words[:n])
    short = all(len(word) <= LONGEST_KEYWORD and len(word.split()) <= 2 for word in words)
    if len(hand) != 3 or not distinct or not short:
        return state, [say("need_keywords")]  # it is public, so it quotes nothing
    return state.amend(keywords=hand), [Weigh(hand)]
