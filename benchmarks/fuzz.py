"""Feeds one of our parsers made-up input, and reports each crash and hang.

python -m benchmarks.fuzz decks|commands|pages --seconds 600
"""

import argparse
import json
import signal
import time
import traceback
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, get_args

from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st

HANG_SECONDS = 2  # of processor time, so that a busy machine raises no false alarm


class Hang(BaseException):
    """Not an Exception, or a parser could swallow it."""


@dataclass(frozen=True)
class Target:
    inputs: st.SearchStrategy[Any]
    parse: Callable[[Any], None]


def decks() -> Target:
    from voicedealer import games
    from voicedealer.errors import Problem
    from voicedealer.records.decks import layout, reading, writing

    headers = [",".join(columns) for columns in layout.COLUMNS.values()]
    kinds = st.sampled_from([*layout.KINDS["bhasadd"], *layout.KINDS["balderdash"]])
    awkward = st.sampled_from(
        [
            *"\"',;\t\r\n|=+-@#?. \0\x1b\ufeff\u200b\u202e\u0301",
            *("mango", "ice cream", "मेहंदी", "café", "1. ", "TRUE", "#NAME?", "sep=;", "keyword"),
            *("31 January 1961", "31-Jan-61", "1961-02-31", "13/01/1961", "0/0/0000", "²"),
            *layout.COLUMNS["bhasadd"],
        ]
    )
    cell = st.lists(awkward | st.text(max_size=6), max_size=3).map("".join)
    quoted = cell.map(lambda text: '"' + text.replace('"', '""') + '"')
    row = st.builds(lambda kind, cells: [kind, *cells], kinds, st.lists(quoted | cell, max_size=5))
    table = st.builds(
        lambda top, rows, between, end: end.join(
            [top.replace(",", between), *map(between.join, rows)]
        ),
        st.sampled_from(headers) | cell,
        st.lists(row, max_size=4),
        st.sampled_from(",;\t"),
        st.sampled_from(["\n", "\r\n", "\r"]),
    )
    repeated = st.builds(
        lambda top, text, times: top + text * times,
        st.sampled_from(["", *(f"{header}\n" for header in headers)]),
        cell,
        st.integers(2, 5000),
    )
    texts = table | st.lists(cell).map("\n".join) | repeated

    def parse(data: bytes) -> None:
        try:
            deck = reading.read(data)
        except Problem as problem:
            assert str(problem).isprintable(), "a refusal is one clean line"
            return
        games.rules(deck.game).review(enumerate(deck.cards), ())
        if deck.cards:
            again = reading.read(writing.to_csv(deck.game, deck.cards))
            assert again.cards == deck.cards and not again.problems, "an export reads back"

    return Target(texts.map(str.encode) | st.binary(), parse)


def commands() -> Target:
    from tests.table import FOLDERS, VERBS
    from voicedealer.engine.actions import Expecting
    from voicedealer.language.commands import FILLERS, understand
    from voicedealer.language.phrases import any_phrases

    phrases = [phrase.parts for phrase in any_phrases(Expecting(folders=FOLDERS))]
    known = sorted({part for parts in phrases for part in parts if part[0] != "{"} | FILLERS)
    odd = ["two", "twenty", "hundred", "minus", "team", "Tigers", "9" * 5000, "-1", "²", "३", ","]
    word = st.sampled_from(known) | st.sampled_from(odd) | st.text(max_size=8)
    words = st.lists(word, max_size=5).map(" ".join)
    command = st.sampled_from(phrases).flatmap(
        lambda parts: st.tuples(*(words if p[0] == "{" else st.just(p) for p in parts))
    )
    sentence = st.builds(
        lambda start, middle, end: " ".join((start, *middle, end)),
        st.sampled_from(["Dealer,", "dealer", ""]) | words,
        command,
        st.just("") | words,
    )
    # A recogniser that gets stuck writes the same words over and over.
    stuck = st.builds(
        lambda text, times: (f"{text} " * times)[:1000], sentence | words, st.integers(2, 200)
    )
    verbs = st.just(frozenset(VERBS)) | st.frozensets(st.sampled_from(VERBS))
    names = st.lists(word.map(lambda name: name[:40]), max_size=25).map(tuple)
    expecting = st.builds(Expecting, verbs, verbs, names, st.booleans(), folders=st.just(FOLDERS))

    def parse(case: tuple[str, Expecting, bool]) -> None:
        text, expecting, typed = case
        action = understand(text, expecting, typed=typed)
        if action and action.seat is not None:
            assert 0 <= action.seat < len(expecting.names), "a seat is one at the table"

    return Target(st.tuples(sentence | words | stuck | st.text(), expecting, st.booleans()), parse)


def pages() -> Target:
    from tests.table import VERBS
    from voicedealer.desktop.web.sound import parse_audio
    from voicedealer.table import requests

    text = st.text(st.characters(), max_size=8)  # lone surrogates too, which JSON can escape
    long = st.builds(lambda part, times: part * times, text, st.integers(1, 1500))
    known = st.sampled_from([*VERBS, "table", "screen"])
    plain = st.none() | st.booleans() | st.integers() | st.floats() | text | long | known
    value = plain | st.recursive(
        plain, lambda inner: st.lists(inner) | st.dictionaries(text, inner), max_leaves=6
    )

    def like(kind: Any) -> st.SearchStrategy[dict[str, object]]:
        fields = dict(kind.model_fields)
        do = st.sampled_from(get_args(fields.pop("do").annotation))
        likely = {"verb": known | value} if "verb" in fields else {}
        others = dict.fromkeys(fields.keys() - likely.keys(), st.integers(0, 400) | value)
        return st.fixed_dictionaries({"do": do, **likely}, optional=others)

    whole = (st.one_of(*map(like, get_args(requests.Request))) | value).map(json.dumps)
    spliced = st.builds(
        lambda body, at, noise: body.encode()[:at] + noise + body.encode()[at + 1 :],
        whole,
        st.integers(0, 60),
        st.binary(max_size=4) | st.sampled_from([b"[" * 4000, b"9" * 5000, b"1e999"]),
    )
    rate = st.integers(0, 200_000).map(str) | text

    def parse(case: tuple[bytes, str]) -> None:
        body, rate = case
        for attempt in (lambda: requests.parse(body), lambda: parse_audio(body, rate)):
            try:
                attempt()
            except requests.Refused as refusal:
                str(refusal).encode()  # it is sent back to the page

    return Target(st.tuples(whole.map(str.encode) | spliced | st.binary(), rate), parse)


TARGETS = {"decks": decks, "commands": commands, "pages": pages}


def fuzz(target: Target, seconds: float) -> tuple[int, dict[str, str]]:
    """How many inputs were tried, and the shortest one for each distinct failure."""
    tried = 0
    failures: dict[str, str] = {}

    def interrupt(*_: object) -> None:
        raise Hang

    @settings(
        max_examples=200,
        deadline=None,
        database=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    @given(target.inputs)
    def batch(case: object) -> None:
        nonlocal tried
        tried += 1
        signal.setitimer(signal.ITIMER_VIRTUAL, HANG_SECONDS)
        try:
            target.parse(case)
        except (Exception, Hang) as error:
            place = traceback.extract_tb(error.__traceback__)[-1]
            what = f"{type(error).__name__} at {place.filename}:{place.lineno}"
            failures[what] = min(failures.get(what, ascii(case)), ascii(case), key=len)
        finally:
            signal.setitimer(signal.ITIMER_VIRTUAL, 0)

    signal.signal(signal.SIGVTALRM, interrupt)
    end = time.monotonic() + seconds
    while time.monotonic() < end:
        batch()
    return tried, failures


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("target", choices=TARGETS)
    parser.add_argument("--seconds", type=float, default=600)
    asked = parser.parse_args()
    tried, failures = fuzz(TARGETS[asked.target](), asked.seconds)
    for what, case in failures.items():
        print(f"{what}\n    {case}")
    print(
        f"{asked.target}: {tried} inputs in {time.process_time():.0f} s of processor time, "
        f"{len(failures)} distinct crashes or hangs."
    )
    raise SystemExit(bool(failures))


if __name__ == "__main__":
    main()
