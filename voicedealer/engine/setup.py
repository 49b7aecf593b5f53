"""The phases that every game has: the offer to explain, the tutorial and the end."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from voicedealer.engine.actions import Verb
from voicedealer.engine.effects import Effect, Say, say
from voicedealer.engine.stage import Move, Stage
from voicedealer.engine.state import OVER, TUTORIAL, S, State


def introduce(state: S, lines: Sequence[Say], first_round: Move) -> tuple[S, list[Effect]]:
    if state.settings.tutorial:
        return state.at("setup"), [*lines]
    state, effects = first_round(state, None)
    return state, [*lines, *effects]


def phases(
    lessons: Sequence[str], first_round: Move, while_asking: Mapping[Verb, Move]
) -> dict[str, Callable[[State[Any]], Stage]]:
    def teach(state: S, _: object) -> tuple[S, list[Effect]]:
        return state.at(TUTORIAL), []

    def next_lesson(state: S, _: object) -> tuple[S, list[Effect]]:
        if state.lesson + 1 < len(lessons):
            return replace(state, lesson=state.lesson + 1), []
        return first_round(state, None)

    start = dict.fromkeys(("no", "ready", "skip"), first_round)
    return {
        "setup": lambda state: Stage(
            [say("ask_rules")],
            {"yes": teach, **start},
            while_asking,
            detail=state.roster.present if while_asking else None,
        ),
        TUTORIAL: lambda state: Stage(
            [say(lessons[state.lesson])],
            moves={"skip": first_round, "ready": next_lesson},
            detail=state.lesson,
            silence=1.5,
        ),
        OVER: lambda _: Stage([say("whats_next")], podium=True),
    }
