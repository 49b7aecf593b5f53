"""Who may do what in each phase, and where it leads."""

from collections.abc import Collection
from dataclasses import replace

from voicedealer.records.format1 import events
from voicedealer.records.format1.bhasadd import dealing, judging, scoring
from voicedealer.records.format1.bhasadd.state import State
from voicedealer.records.format1.events import Action, Event, Verb
from voicedealer.records.format1.state import Secret

_GUESSES: tuple[Verb, ...] = ("guess", "correct", "judge", "misheard")
_MOVES: dict[str, tuple[Verb, ...]] = {
    "teams": ("set_teams", "number"),
    "setup": ("yes", "no", "ready", "skip", "set_teams"),
    "tutorial": ("skip", "ready"),
    "deal": ("ready", "skip", "overheard"),
    "which_card": ("skip", "number", "no", "ready"),
    "prep": ("ready", "repeat", "spell", "show_twist", "own_twist", "overheard"),
    "recall": ("ready", "overheard"),
    "peek": ("ready", "own_twist", "overheard"),
    "claim": ("claim", "ready"),
    "guessing": (*_GUESSES, "pass"),
    "read_back": (*_GUESSES, "yes", "no", "ready"),
    "objections": ("object", "yes", "no", "ready"),
    "which_duty": ("object", "number", "no"),
    "verdict": ("ready", "object"),
    **dict.fromkeys(("interrupted", "ask_kept", "ask_each", "concede", "hands"), ("yes", "no")),
    **dict.fromkeys(("read_drama", "audit", "result"), ("ready",)),
}
_OWN_CARDS: dict[str, tuple[Verb, ...]] = _MOVES | {
    "deal": ("keywords", "correct", "ready"),
    "prep": ("ready", "repeat", "spell", "overheard"),
}
_TIME_UP: dict[str, Verb] = {
    "scene": "end_scene",
    "guessing": "pass",
    **dict.fromkeys(("tutorial", "prep", "claim", "read_back", "objections"), "ready"),
    **dict.fromkeys(("verdict", "audit", "result"), "ready"),
}


def begin(state: State) -> State:
    return dealing.introduce(state) if state.roster.names else state


def scores(state: State) -> list[int]:
    return state.totals(scoring.award(round) for round in state.rounds if round.revealed)


def moves(state: State) -> Collection[Verb]:
    if state.phase == "scene" and state.settings.pace is None:
        return ("call_twist", "end_scene")
    return (_OWN_CARDS if state.settings.own_cards else _MOVES).get(state.phase, ())


def overrules(state: State) -> Collection[Verb]:
    if state.phase in ("teams", "scene"):
        return ()
    verbs: list[Verb] = ["set_score", "set_scenes", "strict", "keep_time", "timers"]
    if (judged := state.judged) is not None and state.phase != "interrupted":
        verbs += ("rule_kept", "rule_missed", "rejudge", "award")
        if state.rounds[judged].revealed:
            verbs += ("add_use", "strike_use", "audit", "play_use", "save")
    if state.phase in ("setup", "tutorial", "deal", "audit"):
        verbs += ("join", "leave", "rename")
    return verbs


def owners(state: State, verb: Verb) -> Collection[int] | None:
    if verb == "overheard":
        return None
    if verb in ("show_twist", "own_twist") or state.phase == "peek":
        return (state.round.twister,)
    match state.phase:
        case "deal" | "which_card" | "prep" | "recall" | "read_drama":
            return (state.round.playing,)
        case "ask_kept" | "ask_each" | "concede":
            return (state.round.playing,)
        case "claim" | "objections":
            return state.round.opponents
        case "guessing" | "read_back" if verb != "judge":
            return (judging.floor(state.round).team,)
    return None


def speaker(state: State, phones: Collection[int]) -> None:
    """A voice at the table is never taken to be any one team's."""


def secret(state: State, phones: Collection[int]) -> Secret | None:
    if state.phase not in ("deal", "which_card", "recall", "peek"):
        return None
    round, peeking = state.round, state.phase == "peek"
    seat = round.twister if peeking else round.playing
    return Secret((len(state.rounds), round.deals, peeking), seat)


def step(state: State, event: Event) -> State:
    match event:
        case events.SceneHeard() if state.rounds:
            return judging.take_evidence(state, event.evidence)
        case events.Weighed() if state.rounds:
            return dealing.mark_hard(state, event.hard)
        case events.Resumed() if state.phase == "scene":
            return state.at("interrupted")
        case events.Resumed() if state.rounds:
            return judging.take_evidence(state, None)
        case events.TimeUp() if state.phase in _TIME_UP:
            return _move(state, Action(_TIME_UP[state.phase]))
        case events.Cued("twist_call") if state.phase == "scene":
            return state.amend(twist_called=True)
        case Action("end_game"):
            return state.at("over")
        case Action():
            return (_move if event.verb in moves(state) else _overrule)(state, event)
    return state


def _overrule(state: State, action: Action) -> State:
    match action.verb:
        case "set_score":
            return state.set_score(scores(state), action)
        case "set_scenes":
            begun, asked = state.round.cycle + 1 if state.rounds else 0, action.number or 0
            return state.configure(scenes=max(asked, begun)) if 1 <= asked <= 20 else state
        case "strict":
            return state.configure(strict=action.choice != "off")
        case "keep_time":
            return state.configure(judging=action.choice == "off")
        case "timers":
            return state.set_pace(action)
        case "join" | "leave" | "rename":
            return dealing.change_roster(state, action)
    return judging.overrule(state, action)


def _move(state: State, action: Action) -> State:
    number = action.number or 0
    match state.phase, action.verb:
        case "teams" | "setup", "set_teams" | "number":
            if 2 <= number <= 25:
                return dealing.introduce(replace(state, roster=state.roster.of_size(number)))
            return state
        case "setup", "yes":
            return state.at("tutorial")
        case "tutorial", "ready" if state.lesson < 3:
            return replace(state, lesson=state.lesson + 1)
        case "setup" | "tutorial", _:
            return dealing.first_deal(state)
    round = state.round
    match state.phase, action.verb:
        case "guessing" | "read_back", _:
            return judging.guess(state, action)
        case "deal", "keywords" | "correct":
            return dealing.own_keywords(state, action)
        case "deal" | "which_card", "skip" | "number":
            return dealing.skip_card(state, action)
        case "which_card", _:
            return state.at("deal")
        case _, "overheard":
            return dealing.deal_again(state)
        case "deal" | "recall" | "peek", "ready":
            return state.at("prep") if round.keywords else state
        case _, "repeat" | "spell":
            return state.amend(spell_out=action.verb == "spell").at("recall")
        case _, "show_twist":
            return state.amend(twist_seen=True).at("peek")
        case _, "own_twist":
            state = state.amend(own_twist=True, twist_seen=True)
            return state if round.twist_seen else state.at("peek")
        case "prep" | "read_drama", _:
            return state.at("read_drama" if state.phase == "prep" and not round.drama else "scene")
        case _, "call_twist":
            return state.amend(twist_called=True)
        case "interrupted", "yes":
            return dealing.replay(state)
        case "interrupted" | "scene", _:
            return judging.expose(state)
        case "claim", verb:
            starter = action.seat if verb == "claim" else round.twister
            return judging.onward(state, starter=starter) if starter in round.opponents else state
        case "ask_kept", verb:
            return judging.onward(state, kept=verb == "yes")
        case "ask_each", verb:
            return judging.onward(state, each_said=verb == "yes")
        case (_, "object" | "number") | ("objections", "yes"):
            by_number = {1: "characters", 2: "twist"}.get(number)
            duty = by_number if action.verb == "number" else action.choice
            named = duty in ("characters", "twist")
            return state.amend(disputed=duty).at("concede") if named else state.at("which_duty")
        case "objections", _:
            return judging.onward(state, room_asked=True)
        case "concede" | "hands", "yes":
            missed = round.missed | {round.disputed}
            return judging.onward(state, missed=missed, disputed=None, room_asked=True)
        case "concede", _:
            return state.at("hands")
        case "hands" | "which_duty", _:
            return judging.onward(state, disputed=None, objections=round.objections + 1)
        case "verdict", _:
            return judging.stand(state)
    return dealing.next_round(state, "result" if state.phase == "audit" else "over")
