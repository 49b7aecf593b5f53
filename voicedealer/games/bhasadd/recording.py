"""The words of `voicedealer audit`: the hand that it takes, and its ruling on a recording."""

from dataclasses import asdict

from voicedealer.engine.cards import Keyword
from voicedealer.engine.evidence import Evidence, Use
from voicedealer.errors import Problem
from voicedealer.games.bhasadd import keyword_rule
from voicedealer.games.bhasadd.own_cards import LONGEST_KEYWORD
from voicedealer.text import words_in

_ADVICE = {
    "closer": "The voices were hard to hear. Put the microphone closer to the actors.",
    "quieter": "The room was noisy. Turn down the music and the chatter.",
    "louder": "The recording is very faint. Speak up, or raise the microphone's level.",
}


def hand(keywords: str) -> list[Keyword]:
    texts = [" ".join(text.split()) for text in keywords.split(",") if text.strip()]
    cure = "Give three different words with commas between: --keywords mango,ladder,visa"
    if len(texts) != 3:
        raise Problem(f"A hand has three keywords, not {len(texts)}. {cure}")
    for text in texts:
        plain = words_in(text)
        if not any(map(str.isalpha, text)) or len(plain) > 3 or len(text) > LONGEST_KEYWORD:
            raise Problem(f"{text[:LONGEST_KEYWORD]!r} is not a word, or two. {cure}")
    if len({"".join(words_in(text)) for text in texts}) < 3:
        raise Problem(f"A keyword is given twice. {cure}")
    return [Keyword(text) for text in texts]


def summary(evidence: Evidence, seconds: float) -> dict[str, object]:
    call = keyword_rule.call(evidence)
    return {
        "counts": keyword_rule.counts(evidence),
        "rule_met": call.met,
        "sure": call.sure,
        "chance_met": round(keyword_rule.chance_met(evidence), 3),
        "uses": [asdict(use) for use in evidence.uses],
        "near": [asdict(use) for use in evidence.near],
        "unknown": evidence.unknown,
        "unchecked": evidence.unchecked,
        "advice": evidence.advice,
        "seconds": round(seconds, 2),
    }


def account(evidence: Evidence) -> str:
    lines = []
    for word, count in keyword_rule.counts(evidence).items():
        times = {0: "not heard", 1: "once", 2: "twice"}.get(count, f"{count} times")
        unchecked = " The ears can't listen for this word." if word in evidence.unchecked else ""
        lines.append(f"{word}: {times}.{unchecked}")
        lines += [f"  at {_line(use)}" for use in evidence.uses if use.keyword == word]
        lines += [f"  near miss at {_line(use)}" for use in evidence.near if use.keyword == word]
    lines += [f"Not heard from {_clock(a)} to {_clock(b)}." for a, b in evidence.unknown]
    call = keyword_rule.call(evidence)
    verdict = "kept" if call.met else "missed"
    lines.append(
        f"The keyword rule was {verdict}."
        if call.sure
        else f"Unsure: the keyword rule was probably {verdict}."
    )
    if evidence.advice:
        lines.append(_ADVICE[evidence.advice])
    return "\n".join(lines)


def _line(use: Use) -> str:
    return f'{_clock(use.start)}, heard as "{use.heard}", {use.certainty:.0%}: {use.context}'


def _clock(seconds: float) -> str:
    return f"{int(seconds // 60)}:{int(seconds % 60):02}"
