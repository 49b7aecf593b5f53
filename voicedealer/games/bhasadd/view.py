"""What the room may see of a round of BHASADD, and what each team may."""

from voicedealer.engine.effects import say
from voicedealer.engine.hand import Board, Hand
from voicedealer.games.bhasadd import audit, guessing, scoring, staging, timers
from voicedealer.games.bhasadd.state import Chance, Phase, Round, State


def board(state: State) -> Board:
    round, phase = state.round, state.phase
    staged = round.acted or phase in (Phase.SCENE, Phase.INTERRUPTED)
    guessed_now = phase in (Phase.GUESSING, Phase.READ_BACK)
    return {
        "playing": round.playing,
        "opponents": round.opponents,
        "skipped": round.skipped,
        "judging": state.settings.judging,
        "drama": _drama(round) if staged else None,
        "twist": round.twist.text if round.twist and round.twist_called else None,
        "twisted": round.twist_called,
        "floor": guessing.floor(round).team if guessed_now else None,
        "bonus": guessed_now and guessing.floor(round).bonus,
        "draft": round.draft,
        "chances": [_chance(round, chance) for chance in round.chances],
        "disputed": round.disputed,
        "faults": scoring.faults(round) if phase is Phase.VERDICT else (),
        "audit": _audit(state) if round.revealed else None,
    }


def hand(state: State, seat: int) -> Hand:
    round, number = state.round, len(state.rounds)
    if seat == round.twister and round.twist and not round.twist_called:
        twist = round.twist.text
        marks = frozenset({f"{number} {twist}"})
        if not round.twist_seen:  # it is dealt, and they may yet ask for it
            return Hand(marks=marks)
        return Hand(
            ({"kind": "twist", "text": twist},), (say("your_twist", twist=twist),), (), marks
        )
    if seat != round.playing or not round.keywords:
        return Hand()
    drama = None if round.acted else _drama(round)
    cards: list[Board] = [{"kind": "drama", **drama}] if drama else []
    for n, keyword in enumerate(round.keywords, 1):
        cards.append({"kind": "keyword", "number": n, "text": keyword.text, "hard": keyword.hard})
    lines, spelling = staging.card_lines(round)
    marks = frozenset(f"{number} {keyword.text}" for keyword in round.keywords)
    return Hand(tuple(cards), tuple(lines), spelling, marks)


def _drama(round: Round) -> Board | None:
    drama = round.drama
    return {"text": drama.text, "characters": drama.characters} if drama else None


def _chance(round: Round, chance: Chance) -> Board:
    # With three or more teams, the Dealer says only whether any word is right.
    vague = len(round.opponents) > 1 and not round.revealed and chance.right in (1, 2)
    return {
        "team": chance.turn.team,
        "words": chance.words,
        "right": None if vague else chance.right,
    }


def _audit(state: State) -> Board:
    round, settings = state.round, state.settings
    evidence, won, entries = round.evidence, scoring.award(round), audit.entries(round)
    heard_until = max((entry.use.end for entry in entries), default=0)
    seconds = settings.scene_seconds * (settings.pace or 1)
    return {
        "seconds": max(seconds, heard_until),
        "twist_at": seconds * timers.TWIST_AT if settings.pace else None,
        "unknown": evidence.unknown if evidence else (),
        "words": [
            {
                "text": word,
                "count": count,
                "checked": bool(evidence and word not in evidence.unchecked),
            }
            for word, count in audit.tally(round).items()
        ],
        "uses": [
            {
                "number": entry.number,
                "word": entry.use.keyword,
                "at": entry.use.start,
                "context": entry.use.context,
                "near": entry.near,
                "counted": entry.counted,
            }
            for entry in entries
        ],
        "winner": won.team,
        "points": won.points,
    }
