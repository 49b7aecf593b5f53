"""Whose turn it is, and which cards they hold."""

import re
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from voicedealer.records.format1.bhasadd.state import Drama, Keyword, Round, State, Twist
from voicedealer.records.format1.events import Action
from voicedealer.records.format1.words import same_word, sounds, words_in


def introduce(state: State) -> State:
    return state.at("setup") if state.settings.tutorial else first_deal(state)


def first_deal(state: State) -> State:
    return _deal(state.configure(scenes=_scenes_each(state)))


def next_round(state: State, if_played_out: str = "result") -> State:
    return state.at(if_played_out) if _up_next(state)[1] >= _scenes_each(state) else _deal(state)


def change_roster(state: State, action: Action) -> State:
    state = replace(state, roster=state.roster.change(action))
    if state.phase != "deal":
        return state
    if state.round.playing in state.roster.gone:
        return next_round(replace(state, rounds=state.rounds[:-1]))
    return _seat_opponents(state)


def replay(state: State) -> State:
    """After an interruption: the same Drama, with new Keywords and a new Twist."""
    old = state.round
    fresh = Round(old.playing, old.opponents, old.twister, old.cycle, old.drama)
    state = replace(state, phase="deal", rounds=(*state.rounds[:-1], fresh))
    return _twist_and_hand(state.amend(deals=old.deals + 1))


def skip_card(state: State, action: Action) -> State:
    hand = list(state.round.keywords)
    if state.round.skipped:
        return state
    if action.choice == "drama" or action.number == 4:
        drama, state = _draw(state, "dramas", _wording(*hand))
        state = state.amend(drama=drama)
    elif action.number in (1, 2, 3):
        hand[action.number - 1], state = _draw_keyword(state)
    else:
        return state.at("which_card")
    return state.amend(keywords=tuple(hand), skipped=True).at("deal")


def deal_again(state: State) -> State:
    """Somebody overheard. In prep it may have been either secret, so both are drawn afresh."""
    round, peeking = state.round, state.phase == "peek"
    state = state.amend(deals=round.deals + 1)
    if round.twist and (peeking or (round.twist_seen and state.phase == "prep")):
        twist, state = _draw(state, "twists", _wording(*round.keywords))
        state = state.amend(twist=twist, twist_seen=peeking, own_twist=peeking and round.own_twist)
    if peeking:
        return state
    state = state.amend(keywords=()).at("deal")
    return state if state.settings.own_cards else _fill_hand(state)


def own_keywords(state: State, action: Action) -> State:
    """The Playing Team gives the keywords on its printed cards, or corrects one."""
    if action.verb == "keywords":
        text = action.text or ""
        given = list(action.words) or re.split("[,;]" if re.search("[,;]", text) else " ", text)
    else:
        given = [keyword.text for keyword in state.round.keywords]
        if action.number is None or not 1 <= action.number <= len(given):
            return state
        given[action.number - 1] = " ".join(action.words)
    spellings = [[" ".join(s.lower().split()) for s in e.split("|") if words_in(s)] for e in given]
    hand = tuple(Keyword(first, tuple(others)) for first, *others in filter(None, spellings))
    words = [keyword.text for keyword in hand]
    distinct = all(not same_word(a, b) for n, a in enumerate(words) for b in words[:n])
    short = all(len(word) <= 40 and len(word.split()) <= 2 for word in words)
    return state.amend(keywords=hand) if len(hand) == 3 and distinct and short else state


def mark_hard(state: State, hard: tuple[str, ...]) -> State:
    hand = state.round.keywords
    if all(keyword.hard or keyword.text not in hard for keyword in hand):
        return state  # as for most steps of the past, which are all asked
    return state.amend(keywords=tuple(replace(k, hard=k.hard or k.text in hard) for k in hand))


def _scenes_each(state: State) -> int:
    return state.settings.scenes or (3 if len(state.roster.present) < 4 else 1)


def _up_next(state: State) -> tuple[int, int]:
    """The next team to perform, and how many times the turn will have gone round."""
    if not state.rounds:
        return state.roster.present[0], 0
    playing = state.roster.after(state.round.playing)[0]
    return playing, state.round.cycle + (playing < state.round.playing)


def _seat_opponents(state: State) -> State:
    opponents = state.roster.after(state.round.playing)
    return state.amend(opponents=opponents, twister=opponents[state.round.cycle % len(opponents)])


def _deal(state: State) -> State:
    playing, cycle = _up_next(state)
    rounds = (*state.rounds, Round(playing, (), playing, cycle))
    state = _seat_opponents(replace(state, phase="deal", rounds=rounds))
    drama, state = (None, state) if state.settings.own_cards else _draw(state, "dramas")
    return _twist_and_hand(state.amend(drama=drama))


def _twist_and_hand(state: State) -> State:
    if state.settings.own_cards:
        return state.amend(own_twist=True, twist_seen=True)
    twist, state = _draw(state, "twists")
    return _fill_hand(state.amend(twist=twist))


def _fill_hand(state: State) -> State:
    for _ in range(3):
        keyword, state = _draw_keyword(state)
        state = state.amend(keywords=(*state.round.keywords, keyword))
    return state


def _draw_keyword(state: State) -> tuple[Keyword, State]:
    round = state.round
    spoken = (*_wording(round.drama, round.twist, *round.keywords), *state.roster.names)
    return _draw(state, "keywords", spoken)


def _draw(state: State, name: str, unlike: Iterable[str] = ()) -> tuple[Any, State]:
    """The top card of that pile with no word that sounds like one in `unlike`. It goes under."""
    pile, (plain, inflected) = getattr(state.piles, name), sounds(unlike)
    cards = enumerate(sounds(_wording(card)) for card in pile)
    place = next((n for n, (own, forms) in cards if not (plain & forms or inflected & own)), 0)
    pile = (*pile[:place], *pile[place + 1 :], pile[place])
    return pile[-1], replace(state, piles=replace(state.piles, **{name: pile}))


def _wording(*cards: Drama | Keyword | Twist | None) -> Iterable[str]:
    for card in filter(None, cards):
        yield card.text
        yield from card.characters if isinstance(card, Drama) else ()
        yield from card.heard_as if isinstance(card, Keyword) else ()
