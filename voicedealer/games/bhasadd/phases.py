"""One row for each phase, to be read against the rulebook."""

from collections.abc import Callable

from voicedealer.engine import setup as opening
from voicedealer.engine.effects import Say, say
from voicedealer.engine.stage import Move, Moves, Stage
from voicedealer.games.bhasadd import (
    audit,
    dealing,
    guessing,
    own_cards,
    ruling,
    setup,
    timers,
    view,
)
from voicedealer.games.bhasadd.state import State

_GUESSES: Moves = {
    "guess": guessing.guess,
    "correct": guessing.correct,
    "judge": guessing.judge,
    "misheard": guessing.misheard,
}
_OVERHEARD: Moves = {"overheard": dealing.deal_again}


def _ask_actors(state: State, lines: list[Say], yes: Move, no: Move | None = None) -> Stage:
    return Stage(lines, {"yes": yes, "no": no or yes}, who=[state.round.playing])


def _cards(state: State, answers: Moves, moves: Moves) -> Stage:
    """The Playing Team has its cards to itself."""
    return Stage(
        answers=answers,
        moves=moves | _OVERHEARD,
        who=[state.round.playing],
        but={"overheard": None},
        secret=view.actors_secret(state),
        detail=(state.round.playing, state.round.deals),
        part_of="deal" if state.phase == "which_card" else None,
    )


def _deal(state: State) -> Stage:
    if state.settings.own_cards:
        answers: Moves = {"keywords": own_cards.take, "ready": own_cards.finish}
        return _cards(state, answers, {"correct": own_cards.correct})
    return _cards(state, {"ready": dealing.prepare}, {"skip": dealing.skip_card})


def _prep(state: State) -> Stage:
    round = state.round
    offer = [] if round.twist_seen else [say("twist_offer", name=state.names[round.twister])]
    twist: Moves = {"show_twist": dealing.peek, "own_twist": dealing.own_twist}
    moves: Moves = {"ready": dealing.act, "repeat": dealing.recall, "spell": dealing.recall}
    return Stage(
        [*offer, say("prep", name=state.actors)],
        moves=moves | ({} if state.settings.own_cards else twist) | _OVERHEARD,
        who=[round.playing],
        but={"overheard": None, **{verb: [round.twister] for verb in twist}},
        clock=timers.prep(state),
        time_up=dealing.act,
    )


def _scene(state: State) -> Stage:
    round, untimed = state.round, state.settings.pace is None
    drama = [say("drama", drama=d.text, characters=d.characters)] if (d := round.drama) else []
    presenting = [say("presenting", name=state.actors), *drama] if drama else []
    twist = [say("twist", twist=round.twist.text)] if round.twist and round.twist_called else []
    return Stage(
        [*presenting, *([say("untimed_scene")] if untimed else []), say("action")],
        moves={"call_twist": dealing.twist, "end_scene": guessing.expose} if untimed else {},
        clock=timers.scene(state),
        time_up=guessing.expose,
        again=twist or drama or [say("on_your_card")],
        in_scene=True,
        listen_for=round.keywords if state.settings.judging else (),
        resting=False,
    )


PHASES: dict[str, Callable[[State], Stage]] = {
    "teams": lambda _: Stage(
        [say("ask_teams")], dict.fromkeys(("set_teams", "number"), setup.set_teams)
    ),
    **opening.phases(setup.LESSONS, setup.first_deal, {"set_teams": setup.set_teams}),
    "deal": _deal,
    "which_card": lambda s: _cards(
        s,
        {"skip": dealing.skip_card, "number": dealing.skip_card, "no": dealing.keep_cards},
        {"ready": dealing.keep_cards},
    ),
    "prep": _prep,
    # The actors asked for their cards again; or the opponents, for their Twist.
    "recall": lambda s: _cards(s, {"ready": dealing.prepare}, {}),
    "peek": lambda s: Stage(
        answers={"ready": dealing.prepare},
        moves={"own_twist": dealing.own_twist, **_OVERHEARD},
        who=[s.round.twister],
        but={"overheard": None},
        secret=view.twist_secret(s),
        detail=s.round.deals,
    ),
    "read_drama": lambda s: Stage(
        [say("read_drama", name=s.actors)], moves={"ready": dealing.act}, who=[s.round.playing]
    ),
    "scene": _scene,
    "interrupted": lambda s: Stage(  # the program stopped in the middle of the scene
        [say("interrupted", name=s.actors)], {"yes": dealing.replay, "no": guessing.expose}
    ),
    "claim": lambda s: Stage(
        [say("claim")],
        {"claim": guessing.claim},
        {"ready": guessing.nobody_claimed},
        who=s.round.opponents,
        together={"ready"},
        silence=5,
    ),
    "guessing": lambda s: Stage(
        [guessing.call_for_guess(s)],
        {"correct": guessing.correct} if s.round.draft else {},  # it is being spelled out
        {**_GUESSES, "pass": guessing.end_turn},
        who=[guessing.floor(s.round).team],
        detail=(guessing.floor(s.round), len(s.round.chances)),
        clock=timers.expose(s),
        time_up=guessing.end_turn,
    ),
    "read_back": lambda s: Stage(
        [say("read_back", words=s.round.draft)],
        {"yes": guessing.confirm, "no": guessing.withdraw, "correct": guessing.correct},
        {"ready": guessing.confirm, "spell": guessing.spell_back, **_GUESSES},
        who=[guessing.floor(s.round).team],
        detail=s.round.drafts,
        silence=6,
        grace=8,  # spelling a word takes a while
    ),
    "tallying": lambda _: Stage([say("tallying")]),
    "ask_kept": lambda s: _ask_actors(s, ruling.ask_kept(s), ruling.answer_kept),
    "ask_each": lambda s: _ask_actors(s, [say("ask_each", name=s.actors)], ruling.answer_each),
    "objections": lambda s: Stage(
        ruling.call_for_objections(s),
        {"object": ruling.object_to, "yes": ruling.object_to, "no": ruling.no_objection},
        {"ready": ruling.no_objection},
        who=s.round.opponents,
        together={"no", "ready"},
        detail=s.round.objections,
        silence=5,
    ),
    "which_duty": lambda s: Stage(
        [say("which_duty")],
        {"object": ruling.object_to, "number": ruling.name_duty, "no": ruling.dismiss},
        who=s.round.opponents,
        together={"no"},
    ),
    "concede": lambda s: _ask_actors(
        s, ruling.about(s, "ask_concede"), ruling.uphold, ruling.dispute
    ),
    "hands": lambda s: Stage(  # a phone may only report that its own side lost
        ruling.about(s, "show_of_hands"),
        {"yes": ruling.uphold, "no": ruling.dismiss},
        who=s.round.opponents,
        but={"yes": [s.round.playing]},
        together={"no"},
    ),
    "verdict": lambda s: Stage(  # the moment to overrule
        [ruling.verdict(s)],
        moves={"ready": ruling.stand, "object": ruling.object_to},
        but={"object": s.round.opponents},
        together={"ready"},
        detail=(s.round.bonus_open, s.round.objections, s.overrules),
        silence=4,
    ),
    "audit": lambda s: Stage(
        [say("audit_open")] if audit.entries(s.round) else [],
        moves={"ready": audit.score_round},
        together={"ready"},
        silence=10,
    ),
    "result": lambda s: Stage(
        [s.roster.champions(s.scores), say("last_call")],
        moves={"ready": audit.finish},
        together={"ready"},
        detail=s.roster.leaders(s.scores),
        silence=20,
        final=True,
        podium=True,
    ),
}
