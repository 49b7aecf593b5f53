"""How a secret gets to one seat: gather, tell privately, then conceal and sound the all-clear.

A seat with a phone of its own needs none of this: its secrets are in its view.
"""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from voicedealer.engine.actions import Action, Verb
from voicedealer.engine.effects import Conceal, Effect, Say, Tell, Way, say
from voicedealer.engine.stage import Secret, Stage


@dataclass(frozen=True)
class Huddle:
    way: Way
    ways: tuple[Way, ...]  # those that this table has
    phones: Mapping[int, int] = field(default_factory=dict)  # how many, for seats with any
    bypassed: Hashable = None  # the secret that people asked for this way, though it is on a phone
    open: bool = False  # the owners have said that only they can see or hear

    def needed(self, stage: Stage | None) -> Secret | None:
        secret = stage.secret if stage else None
        on_phone = secret and secret.seat in self.phones and secret.key != self.bypassed
        return None if on_phone else secret


def moves(huddle: Huddle, stage: Stage) -> tuple[Verb, ...]:
    """What people at the table, without a phone, can do."""
    secret = huddle.needed(stage)
    if secret is None:
        return tuple(stage.legal)
    if not huddle.open:
        return ("ready", *(verb for verb in stage.legal if stage.owners(verb) is None))
    return (*stage.legal, "repeat", *(["spell"] if secret.spelling else []))


def answers(huddle: Huddle, stage: Stage) -> set[Verb]:
    if huddle.open:
        return {*stage.answers, "repeat", "spell"}
    # The screen may be facing anyone, so a stray word must not light it up.
    unseen = huddle.needed(stage) and huddle.way is Way.SCREEN
    return set() if unseen else set(stage.answers)


def gather(huddle: Huddle, stage: Stage, names: Sequence[str]) -> list[Say]:
    secret = stage.secret
    if secret is None or huddle.open:
        return []
    name = names[secret.seat]
    if not huddle.needed(stage):
        phones = huddle.phones[secret.seat]
        return [say("gather_phone", name=name, what=secret.what, phones=phones)]
    return [say(f"gather_{huddle.way}", name=name, what=secret.what)]


def act(huddle: Huddle, stage: Stage, action: Action) -> tuple[Huddle, list[Effect]] | None:
    """The requests that the huddle answers itself; None for those that are the game's."""
    secret = huddle.needed(stage)
    if secret is None or action.by is not None:
        return None
    if action.verb == ("repeat" if huddle.open else "ready"):
        return replace(huddle, open=True), [_tell(huddle, secret, secret.lines)]
    if action.verb == "spell" and huddle.open:
        return huddle, [_tell(huddle, secret, secret.spelling)]
    return None


def follow(
    huddle: Huddle, before: Stage | None, stage: Stage
) -> tuple[Huddle, list[Effect], list[Effect]]:
    """Keep up with the game. Returns what comes before its own effects, and what after."""
    old, new = huddle.needed(before), huddle.needed(stage)
    if huddle.bypassed and not (stage.secret and stage.secret.key == huddle.bypassed):
        huddle = replace(huddle, bypassed=None)  # it was allowed for one telling
    if not huddle.open:
        return huddle, [], []
    if old is None or new is None or (old.key, old.seat) != (new.key, new.seat):
        closed, effects = close(huddle)
        return closed, effects, []
    return huddle, [], [_tell(huddle, new, new.lines)] if new.lines != old.lines else []


def close(huddle: Huddle) -> tuple[Huddle, list[Effect]]:
    if not huddle.open:
        return huddle, []
    # People with covered ears need telling, loudly.
    all_clear = [say("all_clear")] if huddle.way is Way.WHISPER else []
    return replace(huddle, open=False), [Conceal(), *all_clear]


def lose(huddle: Huddle) -> tuple[Huddle, list[Effect]]:
    if not huddle.open or huddle.way is Way.SCREEN:  # they have moved on meanwhile
        return huddle, []
    others = tuple(way for way in huddle.ways if way is not huddle.way)
    offer = [say("other_ways", ways=others)] if others else []
    return replace(huddle, open=False), [Conceal(), say(f"lost_{huddle.way}"), *offer]


def _tell(huddle: Huddle, secret: Secret, lines: tuple[Say, ...]) -> Tell:
    how_to_finish = () if secret.writing else (say(f"told_{huddle.way}"),)
    return Tell(secret.seat, huddle.way, (*lines, *how_to_finish))
