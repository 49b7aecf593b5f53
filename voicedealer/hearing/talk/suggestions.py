"""Sentences that sound like what Whisper wrote, and that the Dealer would understand."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import islice, product

from rapidfuzz import process
from rapidfuzz.distance import Indel

from voicedealer.engine.actions import Expecting
from voicedealer.language import slots
from voicedealer.language.likeness import sound
from voicedealer.language.phrases import NAME, OPEN_SLOTS, Phrase, addressed_phrases, bare_phrases

_CALL = NAME.title()
_HINDI = (("haan",), ("nahi",))
_ALIKE = 0.6
_LEFT_OUT = 1.5  # for each letter
_USUAL_NUMBERS = (*range(1, 10), *range(10, 101, 10))
_BLUR = str.maketrans("bdgvzjSmeiou", "ptkfsssnaaaa")  # what echo and noise confuse first


def key(text: str) -> str:
    """A text's sound, with no gaps: recognisers cut words in the wrong places."""
    return "".join(sound(word) for word in slots.name_words(text))


def nearest(text: str, keys: Mapping[str, str], most: int) -> list[tuple[float, str]]:
    """Of the texts that `keys` gives the sound of, those most like this one, with how alike."""
    exact = key(text)
    blurred = exact.translate(_BLUR)
    rough = process.extract(exact, keys, scorer=Indel.normalized_similarity, limit=8 * most)
    fine = [
        ((alike + Indel.normalized_similarity(blurred, said.translate(_BLUR))) / 2, other)
        for said, alike, other in rough
    ]
    return sorted(fine, key=lambda pair: -pair[0])[:most]


def left_out(text: str, heard: str) -> float:
    """The price of a text that is too short for what was heard, as a log probability.

    Whisper scores a text's words but not its end, so any first half would beat the whole.
    """
    return _LEFT_OUT * max(0, len(key(heard)) - len(key(text)) - 2)


def commands_like(text: str, expecting: Expecting, most: int) -> list[str]:
    """The text, with its end or a part of it replaced by a command that sounds like that."""
    words = text.split()
    whole, heads = _sentences(expecting, _USUAL_NUMBERS)
    if unusual := _numbers_in(text):
        whole = _sentences(expecting, unusual)[0] | whole
    long = {sentence: said for sentence, said in whole.items() if sentence.count(" ") >= 3}
    found: dict[str, float] = {}
    for start in range(len(words)):
        before, rest = words[:start], words[start:]
        named = _could_be_name(rest)
        if start and not named:
            continue
        for alike, sentence in nearest(" ".join(rest), whole, most):
            found[" ".join([*before, sentence])] = alike
        for end in range(1, min(len(rest), 6) + 1):
            followed = [long] if named and 3 <= end < len(rest) - 1 else []
            for sentences in (heads, *followed):
                for alike, sentence in nearest(" ".join(rest[:end]), sentences, 1):
                    found[" ".join([*before, sentence, *rest[end:]])] = alike - 0.05
    best = sorted(found, key=lambda sentence: -found[sentence])[:most]
    return [sentence for sentence in best if found[sentence] >= _ALIKE]


def answers_like(text: str, expecting: Expecting, most: int) -> list[str]:
    return [answer for alike, answer in nearest(text, _answers(expecting), most) if alike >= 0.3]


def openings_like(text: str, expecting: Expecting) -> list[str]:
    """The text, made to start as an answer that ends in free words does: "My bluff is"."""
    words = text.split()
    heads = [" ".join(p.parts[:-1]) for p in bare_phrases(expecting) if p.parts[-1] in OPEN_SLOTS]
    keys = {head: key(head) for head in heads if "{" not in head}
    found = [
        (alike, " ".join([head.capitalize(), *words[end:]]))
        for end in range(2, min(len(words), 5))
        for alike, head in nearest(" ".join(words[:end]), keys, 1)
    ]
    return [other for alike, other in sorted(found)[-2:] if alike >= _ALIKE]


@lru_cache(maxsize=4)
def sample_answers(expecting: Expecting) -> str:
    """The briefest way to give each expected answer, and the ways that English lacks."""
    briefest: dict[object, Phrase] = {}
    for phrase in sorted(bare_phrases(expecting), key=lambda phrase: len(phrase.parts)):
        briefest.setdefault((phrase.verb, phrase.choice, phrase.parts in _HINDI), phrase)
    closed = [p for p in briefest.values() if p.parts[-1] not in OPEN_SLOTS]
    ways = {
        way
        for phrase in closed
        for way in islice(filled(phrase, expecting.names, range(1, 10)), _most_ways(phrase))
    }
    return " ".join(f"{way[:1].upper()}{way[1:]}." for way in sorted(ways))


def _most_ways(phrase: Phrase) -> int:
    return 12 if len(phrase.parts) == 1 else 1


def sentences(expecting: Expecting) -> tuple[str, ...]:
    """The expected commands, less the Dealer's name."""
    whole, heads = _sentences(expecting, _USUAL_NUMBERS)
    return tuple(text.removeprefix(f"{_CALL}, ") for text in whole | heads if text != f"{_CALL}.")


def _could_be_name(words: list[str]) -> bool:
    return bool(re.match(r"[dt][aeiou]+l", key(" ".join(words[:2]))))


def _numbers_in(text: str) -> tuple[int, ...]:
    words = [token.word for token in slots.tokens_in(text)]
    said = {n for at in range(len(words)) for n, _, _ in slots.numbers(words[at:])}
    return tuple(sorted(said.difference(_USUAL_NUMBERS)))


@lru_cache(maxsize=16)
def _sentences(
    expecting: Expecting, numbers: tuple[int, ...]
) -> tuple[dict[str, str], dict[str, str]]:
    """Whole commands, and the heads of those that end in free words; each with its sound."""
    whole, heads = [f"{_CALL}."], []
    for phrase in addressed_phrases(expecting):
        for said in filled(phrase, expecting.names, numbers):
            if phrase.parts[-1] in OPEN_SLOTS:
                heads.append(f"{_CALL}, {said}")
            else:
                whole.append(f"{_CALL}, {said}.")
    return {text: key(text) for text in whole}, {text: key(text) for text in heads}


@lru_cache(maxsize=4)
def _answers(expecting: Expecting) -> dict[str, str]:
    return {
        f"{said[:1].upper()}{said[1:]}.": key(said)
        for phrase in bare_phrases(expecting)
        for said in filled(phrase, expecting.names, range(1, 11))
    }


def filled(phrase: Phrase, names: Sequence[str], numbers: Sequence[int]) -> Iterator[str]:
    options: dict[str, Sequence[str]] = {
        "{number}": [slots.spoken(n) if n < 10 else str(n) for n in numbers],  # as Whisper writes
        "{seat}": names,
        **dict.fromkeys(OPEN_SLOTS, ("",)),
        "i": ["I"],
        "i'm": ["I'm"],
    }
    for parts in product(*(options.get(part, [part]) for part in phrase.parts)):
        yield " ".join(parts).strip()
