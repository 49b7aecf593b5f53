"""People can change any judgment, and the scores follow."""

from dataclasses import replace
from typing import Any

from voicedealer.engine.actions import Action
from voicedealer.engine.effects import Say, say
from voicedealer.engine.stage import Moves
from voicedealer.games.bhasadd import audit, guessing, keyword_rule, progress, scoring, setup
from voicedealer.games.bhasadd.state import Duty, Round, State, Step


def rule(state: State, action: Action) -> Step:
    kept = action.verb == "rule_kept"
    if action.choice not in tuple(Duty):
        return state, [say("pardon")]
    duty = Duty(action.choice)
    noted = say("ruled_kept" if kept else "ruled_missed", duty=say(f"duty_{duty}"))
    if duty is Duty.KEYWORDS:
        return _overrule(state, noted, kept=kept)
    missed = _judged(state).missed
    return _overrule(state, noted, missed=missed - {duty} if kept else missed | {duty})


def rejudge(state: State, action: Action) -> Step:
    if action.number is None or not 0 <= action.number <= 3:
        return state, [say("right_range")]
    chances = list(_judged(state).chances)
    theirs = [n for n, chance in enumerate(chances) if action.seat in (None, chance.turn.team)]
    if not theirs:
        return state, [say("no_guess_yet")]
    if action.seat is None:
        changed = theirs[-1:]
    else:  # their best is now this many, so no other chance of theirs may be better
        best = max(theirs, key=lambda n: chances[n].right)
        changed = [n for n in theirs if n == best or chances[n].right > action.number]
    for n in changed:
        chances[n] = replace(chances[n], right=action.number)
    noted = say("judged", count=action.number)
    return _overrule(state, noted, chances=tuple(chances), winner=None)


def award(state: State, action: Action) -> Step:
    if action.seat is None:
        return state, [say("pardon")]
    return _overrule(state, say("table_awarded", name=state.names[action.seat]), winner=action.seat)


def amend_use(state: State, action: Action) -> Step:
    """With a word, a number is the count that a page showed: two taps on it add one use."""
    round = _judged(state)
    adding = action.verb == "add_use"
    named = [k.text for k in round.keywords if guessing.names_keyword(" ".join(action.words), k)]
    if adding and action.words and named:
        word = named[0]
        if action.number not in (None, count := audit.tally(round)[word]):
            return state, [say("recounted", word=word, count=count)]
        after = replace(round, added=(*round.added, word))
    elif entry := audit.find(round, action):
        word = entry.word
        flip = {entry.number} if entry.counted != adding else set()
        after = replace(round, flipped=round.flipped ^ flip)
    else:
        return state, [say("no_such_use")]
    before_met, met = (keyword_rule.rule_met(audit.tally(r).values()) for r in (round, after))
    # A team's own "yes" outlives a count that fell short before and still does.
    kept = met if met != before_met else round.kept
    noted = say("recounted", word=word, count=audit.tally(after)[word])
    forfeits = round.forfeits and not all(audit.tally(after).values())
    changes = {"flipped": after.flipped, "added": after.added, "kept": kept, "forfeits": forfeits}
    state, effects = _overrule(state, noted, **changes)
    if met != before_met:
        effects.insert(1, say("table_kept" if met else "table_missed"))
    return state, effects


def _judged(state: State) -> Round:
    assert state.judged is not None, "overrules are offered only once a scene has been acted"
    return state.rounds[state.judged]


def _overrule(state: State, noted: Say, **changes: Any) -> Step:
    index, before = state.judged or 0, _judged(state)
    state = replace(state, overrules=state.overrules + 1).amend(index, **changes)
    if not before.revealed:
        return progress.onward(state.amend(disputed=None)), [noted]
    state = state.settle([scoring.award(state.rounds[index])], index)
    round = state.rounds[index]
    if round.earned != before.earned:
        return state, [noted, audit.result(state, round), state.standings]
    new_miss = set(scoring.faults(round)) - set(scoring.faults(before))
    return state, [noted, *([say("too_late_for_bonus")] if new_miss else [])]


def allowed(state: State) -> Moves:
    if state.phase in ("teams", "scene", "over"):
        return {}
    moves: Moves = {}
    if state.judged is not None and state.phase != "interrupted":
        moves |= {"rule_kept": rule, "rule_missed": rule, "rejudge": rejudge, "award": award}
        if state.rounds[state.judged].revealed:
            moves |= {"audit": audit.repeat, "play_use": audit.play_use}
            moves |= {"add_use": amend_use, "strike_use": amend_use, "save": audit.save}
    moves |= {"set_score": State.set_score, "set_scenes": setup.set_scenes}
    moves |= {"strict": setup.set_strict, "keep_time": setup.keep_time, "timers": State.set_pace}
    if state.phase in ("setup", "tutorial", "deal", "audit"):
        moves |= dict.fromkeys(("join", "leave", "rename"), setup.change_roster)
    return moves
