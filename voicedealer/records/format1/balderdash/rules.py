"""Who may do what in each phase, and where it leads."""

from collections.abc import Collection
from dataclasses import replace

from voicedealer.records.format1 import events
from voicedealer.records.format1.balderdash import answers, drawing
from voicedealer.records.format1.balderdash.state import State
from voicedealer.records.format1.events import Action, Event, Verb
from voicedealer.records.format1.state import Secret

_MOVES: dict[str, tuple[Verb, ...]] = {
    "players": ("set_teams", "number", "ready"),
    "setup": ("yes", "no", "ready", "skip"),
    "tutorial": ("skip", "ready"),
    "category": ("category", "number", "roll", "go_without"),
    "bluffing": ("bluff", "ready", "go_without"),
    "check": ("ready", "close", "not_close", "fix", "go_without"),
    "voting": ("vote", "number", "go_without"),
    "scored": ("ready",),
    "truth": ("ready", "go_without"),
    "writing": ("ready", "close", "not_close", "go_without"),
    "reading": ("ready",),
    "which_truth": ("truth_was", "number"),
    "who_wrote": ("wrote",),
}


def begin(state: State) -> State:
    return drawing.close_list(state)


def scores(state: State) -> list[int]:
    return state.totals((seat, n) for round in state.rounds for seat, n, _ in round.earned())


def moves(state: State) -> Collection[Verb]:
    return _MOVES.get(state.phase, ())


def overrules(state: State) -> Collection[Verb]:
    if state.phase == "comparing":
        return ()
    verbs: list[Verb] = ["timers", "leave", "rename"]
    if state.rounds:
        verbs += ("set_score",)
    if not state.rounds or state.phase in ("category", "bluffing", "scored"):
        verbs += ("join",)
    if state.phase == "scored":
        verbs += ("close", "not_close")
        if not state.round.thrown:
            verbs += ("vote", "wrote", "truth_was") if state.settings.paper else ("vote",)
    return verbs


def owners(state: State, verb: Verb) -> Collection[int] | None:
    if not state.rounds or verb == "go_without" or state.phase == "scored":
        return None
    if state.phase == "bluffing":
        return set(state.others) - state.round.no_bluff
    if state.phase == "voting":
        return set(state.others) - state.round.close
    return None if state.round.leader is None else (state.round.leader,)


def speaker(state: State, phones: Collection[int]) -> int | None:
    """Whom a voice at the table is taken to be."""
    if state.phase in ("bluffing", "voting"):
        return next((seat for seat in state.awaited if seat not in phones), None)
    return state.round.leader if state.phase in ("category", "check", "truth") else None


def secret(state: State, phones: Collection[int]) -> Secret | None:
    seat = speaker(state, phones) if state.phase in ("bluffing", "check", "truth") else None
    return None if seat is None else Secret((len(state.rounds), state.phase), seat)


def step(state: State, event: Event) -> State:
    match event:
        case Action():
            return _act(state, event)
        case events.TimeUp() if state.phase in ("tutorial", "scored"):
            return _act(state, Action("ready"))
        case events.Compared() if state.phase == "comparing":
            return answers.take_comparison(state, event.close)
    return state


def _act(state: State, action: Action) -> State:
    number, roster = action.number or 0, state.roster
    match state.phase, action.verb:
        case _, "end_game":
            return state.at("over")
        case _, "timers":
            return state.set_pace(action)
        case _, "set_score":
            return state.set_score(scores(state), action)
        case _, "join" | "leave" | "rename":
            changed = replace(state, roster=roster.change(action))
            for left in changed.roster.gone - roster.gone:
                if state.rounds and not state.round.revealed and _missed(state, left):
                    return answers.excuse(changed, left)
            return changed
        case _, "go_without":
            seat = action.by if action.seat is None else action.seat
            if seat is None or not _missed(state, seat):
                return state
            return answers.excuse(state, seat)
        case "players", "ready":
            return drawing.close_list(state)
        case "players", _ if 3 <= number <= 12:
            roster = roster.of_size(max(number, len(roster.present)))
            return drawing.close_list(replace(state, roster=roster))
        case "players", _:
            return state
        case "setup", "yes":
            return state.at("tutorial")
        case "tutorial", "ready" if state.lesson < 2:
            return replace(state, lesson=state.lesson + 1)
        case "setup" | "tutorial", _:
            return drawing.opening_roll(state)
        case _, "roll":
            return drawing.roll(state)
        case "category", _:
            return drawing.draw(state, action.choice or drawing.BY_DIE.get(number))
        case _, "bluff" | "fix":
            return answers.write(state, action)
        case _, "close" | "not_close":
            return answers.rule_close(state, action)
        case (_, "vote") | ("voting", _):
            return answers.vote(state, action)
        case _, "truth_was" | "number":
            return answers.truth_was(state, number)
        case _, "wrote":
            return answers.wrote(state, action)
        case "bluffing", _:
            return answers.hand_in(state, action.by)
        case "truth", _:
            return state.at("writing")
        case "check" | "writing", _:
            return answers.mix(state)
        case "reading", _:
            return answers.count(state.at("voting"))
    return _next_round(state)


def _missed(state: State, seat: int) -> bool:
    return seat == state.round.leader or seat in state.awaited


def _next_round(state: State) -> State:
    totals, round, roster = scores(state), state.round, state.roster
    if any(totals[seat] >= state.settings.top for seat in roster.present):
        return state.at("over")
    again = round.thrown and round.turn not in roster.gone  # the leader draws another
    return drawing.new_round(state, round.turn if again else roster.after(round.turn)[0])
