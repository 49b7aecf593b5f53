"""From the end of the scene to the reveal: guesses, the ruling and people's overrules."""

from dataclasses import replace
from itertools import combinations
from typing import Any

from voicedealer.records.format1.bhasadd import scoring
from voicedealer.records.format1.bhasadd.state import Chance, Keyword, Round, State, Turn
from voicedealer.records.format1.events import Action, Evidence
from voicedealer.records.format1.words import same_word


def onward(state: State, **changes: Any) -> State:
    """Change the present round, and go to the step that its facts then call for."""
    state = state.amend(**changes)
    round = state.round
    if _settled(round):
        return state.at("verdict" if round.evidence else "tallying")
    if round.starter is None:
        return state.at("claim")
    if _turns(round):
        return state.at("guessing")
    if round.evidence is None:
        return state.at("tallying")
    if round.kept is None and not _sure(state):
        return state.at("ask_kept")
    if state.settings.strict and _each_said(state) is None:
        return state.at("ask_each")
    return state.at("verdict" if round.room_asked else "objections")


def floor(round: Round) -> Turn:
    return _turns(round)[0]


def expose(state: State) -> State:
    round = state.round
    if not state.settings.judging or state.phase == "interrupted":
        state = state.amend(evidence=unheard(round))
    return onward(state, acted=True, starter=round.twister if len(round.opponents) == 1 else None)


def unheard(round: Round) -> Evidence:
    words = tuple(keyword.text for keyword in round.keywords)
    return Evidence(words, unchecked=words)


def take_evidence(state: State, evidence: Evidence | None) -> State:
    """None if the scene's audio was lost with the program."""
    round = state.rounds[-1]
    if round.evidence or not round.acted:
        return state
    evidence = evidence or unheard(round)
    if evidence.keywords != tuple(keyword.text for keyword in round.keywords):
        return state
    state = state.amend(evidence=evidence)
    return onward(state) if state.phase == "tallying" else state


def guess(state: State, action: Action) -> State:
    """Whatever is said while a team has the floor."""
    round, words, number, turn = state.round, action.words, action.number, floor(state.round)
    match action.verb:
        case "guess" if len(words) == 3:
            return _read_back(state.amend(draft=words))
        case "guess":
            return _slip(state.amend(draft=words if len(words) < 3 else ()))
        case "correct" if number in (1, 2, 3) and words:
            draft = [*round.draft, "", "", ""][:3]
            draft[number - 1] = " ".join(words)
            state = state.amend(draft=tuple(draft))
            return state.at("guessing") if "" in draft else _read_back(state)
        case "pass":
            everyone = action.choice == "all" and action.by is None
            ended = {Turn(team, turn.bonus) for team in round.opponents} if everyone else {turn}
            return onward(state, ended_turns=round.ended_turns | ended, draft=(), slips=0)
        case "judge":
            if number is None or not 0 <= number <= 3:
                return state
            chance = Chance(turn, (), number, None)
        case "yes" | "ready":
            right = min(
                sum(any(_names(word, k) for k in round.keywords) for word in round.draft),
                sum(any(_names(word, k) for word in round.draft) for k in round.keywords),
            )
            chance = Chance(turn, round.draft, right, right)
        case _:
            return _slip(state)
    return onward(state, chances=(*round.chances, chance), draft=(), slips=0)


def stand(state: State) -> State:
    """Nobody overruled: on to the bonus chance, or to the reveal."""
    round = state.round
    if scoring.faulted(round) and not round.bonus_open and not _settled(round):
        return onward(state, bonus_open=True)
    forfeits = state.settings.strict and _each_said(state) is False
    return state.amend(revealed=True, forfeits=forfeits).at("audit")


def overrule(state: State, action: Action) -> State:
    index = state.judged or 0
    changes = _changes(state.rounds[index], action)
    if not changes:
        return state
    state = state.overruled().amend(index, **changes)
    return state if state.rounds[index].revealed else onward(state, disputed=None)


def _changes(round: Round, action: Action) -> dict[str, Any]:
    match action.verb, action.choice:
        case "rule_kept" | "rule_missed", "keywords":
            return {"kept": action.verb == "rule_kept"}
        case "rule_kept", "characters" | "twist":
            return {"missed": round.missed - {action.choice}}
        case "rule_missed", "characters" | "twist":
            return {"missed": round.missed | {action.choice}}
        case "award", _ if action.seat is not None:
            return {"winner": action.seat}
        case "rejudge", _ if action.number is not None and 0 <= action.number <= 3:
            return _rejudge(round, action.seat, action.number)
        case "add_use" | "strike_use", _:
            return _recount(round, action)
    return {}


def _rejudge(round: Round, seat: int | None, right: int) -> dict[str, Any]:
    chances = round.chances
    theirs = [n for n, chance in enumerate(chances) if seat in (None, chance.turn.team)]
    if not theirs:
        return {}
    best = max(theirs, key=lambda n: chances[n].right)
    named = [n for n in theirs if n == best or chances[n].right > right]
    changed = theirs[-1:] if seat is None else named
    after = (replace(c, right=right) if n in changed else c for n, c in enumerate(chances))
    return {"chances": tuple(after), "winner": None}


def _recount(round: Round, action: Action) -> dict[str, Any]:
    adding, number = action.verb == "add_use", action.number or 0
    named = [k.text for k in round.keywords if _names(" ".join(action.words), k)]
    if entry := dict(enumerate(scoring.entries(round), 1)).get(number):
        flip = {number} if entry.counted != adding else set()
        after = replace(round, flipped=round.flipped ^ flip)
    elif adding and action.words and named:
        after = replace(round, added=(*round.added, named[0]))
    else:
        return {}
    was_met, met = (scoring.rule_met(scoring.tally(r).values()) for r in (round, after))
    kept = met if met != was_met else round.kept
    forfeits = round.forfeits and not all(scoring.tally(after).values())
    return {"flipped": after.flipped, "added": after.added, "kept": kept, "forfeits": forfeits}


def _settled(round: Round) -> bool:
    best = scoring.best_chance(round)
    return round.winner is not None or (best is not None and best.right == 3)


def _turns(round: Round) -> list[Turn]:
    """Those that still have a chance, in the order that they guess."""
    first = round.opponents.index(round.starter) if round.starter is not None else 0
    order = round.opponents[first:] + round.opponents[:first]
    kinds = (False, True) if round.bonus_open and scoring.faulted(round) else (False,)
    turns = (Turn(team, bonus) for bonus in kinds for team in order)
    used = [chance.turn for chance in round.chances]
    return [t for t in turns if t not in round.ended_turns and used.count(t) < 2 - t.bonus]


def _sure(state: State) -> bool:
    return state.settings.judging and scoring.call(state.round)[1]


def _each_said(state: State) -> bool | None:
    round = state.round
    if scoring.keywords_kept(round):
        return True
    if round.kept is None and round.evidence and _sure(state):
        return all(scoring.counts(round.evidence))
    return round.each_said


def _names(word: str, keyword: Keyword) -> bool:
    return any(same_word(word, spelling) for spelling in (keyword.text, *keyword.heard_as))


def _read_back(state: State) -> State:
    if any(same_word(*pair) for pair in combinations(state.round.draft, 2)):
        return _slip(state)
    return state.amend(drafts=state.round.drafts + 1).at("read_back")


def _slip(state: State) -> State:
    return state.amend(slips=state.round.slips + 1).at("guessing")
