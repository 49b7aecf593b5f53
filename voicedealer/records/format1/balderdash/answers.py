"""From the first bluff to the reveal."""

import re
import unicodedata
from dataclasses import replace

from voicedealer.records.format1.balderdash import drawing
from voicedealer.records.format1.balderdash.state import Answer, State
from voicedealer.records.format1.events import Action

_FLOURISHES = re.compile(r'[;!?"()\u201c\u201d\u2026\u2013\u2014\u0964]|(?<!\d)[.,:]|[.,:](?!\d)')


def write(state: State, action: Action) -> State:
    """A player's own bluff, or the leader's fix of one."""
    round, text = state.round, action.text or ""
    seat = action.by if action.verb == "bluff" else _author(state, action)
    if seat is None or len(text) > 200 or not _even(state, text):
        return state
    if seat in round.bluffs:
        return state.amend(bluffs={**round.bluffs, seat: text})
    return state.amend(drafts={**round.drafts, seat: text})


def hand_in(state: State, seat: int | None) -> State:
    round = state.round
    if seat is None or seat in round.bluffs or seat not in round.drafts:
        return state
    return _collect(state.amend(bluffs={**round.bluffs, seat: round.drafts[seat]}))


def take_comparison(state: State, found: tuple[str, ...] | None) -> State:
    alike = {_even(state, text) for text in (_truth(state), *(found or ()))}
    close = frozenset(s for s, text in state.round.bluffs.items() if _even(state, text) in alike)
    state = state.amend(close=close, compared=found is not None)
    return mix(state) if state.round.leader is None else state.at("check")


def rule_close(state: State, action: Action) -> State:
    round = state.round
    seats = {_author(state, action) if state.phase == "check" else action.seat}
    if round.revealed and action.number and action.number <= len(round.answers):
        seats = {*round.answers[action.number - 1].authors}
    writers = set(state.others) - round.no_bluff if state.settings.paper else set(round.bluffs)
    if not (authors := {seat for seat in writers if seat in seats}):
        return state
    close = round.close | authors if action.verb == "close" else round.close - authors
    return (state.overruled() if round.revealed else state).amend(close=close)


def mix(state: State) -> State:
    round = state.round
    if len(round.close) > 1:
        return _throw_away(state)
    if state.settings.paper:
        slips = len(set(state.others) - round.close - round.no_bluff) + 1
        return state.amend(answers=(Answer(),) * slips).at("reading")
    authors: dict[str, list[int]] = {}  # identical bluffs are read once
    for seat in sorted(round.bluffs.keys() - round.close):
        authors.setdefault(_even(state, round.bluffs[seat]), []).append(seat)
    answers = [Answer(text, tuple(seats)) for text, seats in authors.items()]
    answers.append(Answer(_even(state, _truth(state)), true=True))
    state.dice("reading").shuffle(answers)
    voting = state.amend(answers=tuple(answers)).at("voting")
    return voting if authors and voting.awaited else _throw_away(state)


def vote(state: State, action: Action) -> State:
    round, seat = state.round, action.by if action.seat is None else action.seat
    barred = seat in round.close or (seat in round.votes and not round.revealed)
    if seat not in state.others or barred or not 1 <= (action.number or 0) <= len(round.answers):
        return state
    votes = {**round.votes, seat: action.number}
    return _told(state.amend(votes=votes, no_vote=round.no_vote - {seat}))


def truth_was(state: State, number: int) -> State:
    answers = [replace(answer, true=False) for answer in state.round.answers]
    if not 1 <= number <= len(answers):
        return state
    answers[number - 1] = Answer(true=True)
    return _told(state.amend(answers=tuple(answers)))


def wrote(state: State, action: Action) -> State:
    round, seat, number = state.round, action.seat, action.number or _unclaimed(state)
    if seat is None or seat == round.leader or seat in round.close:
        return state
    if not 1 <= number <= len(round.answers) or round.answers[number - 1].true:
        return state
    answers = (
        replace(a, authors=(*(s for s in a.authors if s != seat), *([seat] if n == number else [])))
        for n, a in enumerate(round.answers, 1)
    )
    return _told(state.amend(answers=tuple(answers)))


def count(state: State) -> State:
    """Move on to the reveal as soon as all that it needs is known."""
    if state.awaited:
        return state
    if not any(answer.true for answer in state.round.answers):
        return state.at("which_truth")
    return state.at("who_wrote") if _unclaimed(state) else state.amend(revealed=True).at("scored")


def excuse(state: State, seat: int) -> State:
    """Go on without somebody whom the round is waiting for, or without its leader."""
    round = state.round
    if seat == round.leader and state.phase in ("category", "truth"):
        turn = state.roster.after(seat)[0]
        return drawing.new_round(replace(state, rounds=state.rounds[:-1]), turn)
    if seat == round.leader:
        state = state.amend(leader=None, stood_down=seat)
        return mix(state) if state.phase == "check" else state
    if state.phase == "voting":
        return count(state.amend(no_vote=round.no_vote | {seat}))
    state = state.amend(no_bluff=round.no_bluff | {seat})
    return _collect(state) if state.phase == "bluffing" else state


def _collect(state: State) -> State:
    if state.awaited:
        return state
    return state.at("comparing") if state.round.bluffs else _throw_away(state)


def _throw_away(state: State) -> State:
    return state.amend(thrown=True, revealed=True).at("scored")


def _told(state: State) -> State:
    if state.round.revealed and not _unclaimed(state):
        return state.overruled()
    return count(state.amend(revealed=False))


def _unclaimed(state: State) -> int:
    """The first answer that won a vote, and whose author is not known; 0 if there is none."""
    unknown = (n for n, a in enumerate(state.round.answers, 1) if not (a.true or a.authors))
    return next(filter(state.round.voters_for, unknown), 0)


def _author(state: State, action: Action) -> int | None:
    """The leader names a bluff by its author, or by its number in a shuffled list."""
    authors = sorted(state.round.bluffs)
    if action.number is None:
        return action.seat if action.seat in authors else None
    state.dice("check").shuffle(authors)
    return dict(enumerate(authors, 1)).get(action.number)


def _truth(state: State) -> str:
    assert state.round.prompt
    return state.round.prompt.answer


def _even(state: State, text: str) -> str:
    """One way with capitals and punctuation for all, so that the truth does not stand out."""
    plain = _FLOURISHES.sub(" ", unicodedata.normalize("NFC", text)).replace("\u2019", "'").lower()
    if state.round.prompt and state.round.prompt.category == "initials":
        return " ".join(word.capitalize() for word in plain.split())
    return " ".join(plain.split()).capitalize()
