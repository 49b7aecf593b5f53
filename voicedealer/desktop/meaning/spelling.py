"""What can be told from the letters alone: typos, and answers that are the same words."""

import re
import unicodedata

from rapidfuzz.distance import OSA, Prefix

_LONGEST = 400  # characters
_RARE = 2.5  # Zipf frequency; a commoner word is taken to be meant
_SMALL_WORDS = frozenset({"a", "an", "and", "at", "for", "in", "of", "the", "to"})
_WORD = re.compile(r"[a-z]+")


def tidy(text: str) -> str:
    """In lower case, without emoji, control codes or a last full stop."""
    text = unicodedata.normalize("NFKC", text[:_LONGEST]).casefold()
    text = text.replace("\N{RIGHT SINGLE QUOTATION MARK}", "'")
    kept = (" " if _is_clutter(character) else character for character in text)
    return " ".join("".join(kept).split()).strip(" .!")


def readable(text: str) -> bool:
    """The models know English; to them all text in another script looks alike."""
    letters = [character for character in text if character.isalpha()]
    return 2 * sum(letter.isascii() for letter in letters) > len(letters)


def mend(bluff: str, truth: str) -> str:
    """Respells each word that is barely English and nearly one of the truth's."""
    from wordfreq import zipf_frequency

    wanted = _WORD.findall(truth)

    def mended(match: re.Match[str]) -> str:
        word = match[0]
        nearest = min(wanted, key=lambda other: OSA.distance(word, other), default=word)
        slips = 0 if len(nearest) < 4 else 1 if len(nearest) < 8 else 2
        near = OSA.distance(word, nearest) <= slips
        return nearest if near and zipf_frequency(word, "en") < _RARE else word

    return _WORD.sub(mended, bluff)


def same_letters(bluff: str, truth: str) -> bool:
    """Alike but for spaces and punctuation."""
    return "".join(_words(bluff)) == "".join(_words(truth)) != ""


def same_name(bluff: str, truth: str) -> bool:
    """Word for word the same, but for small words and endings."""
    ours, theirs = ([w for w in _words(text) if w not in _SMALL_WORDS] for text in (bluff, truth))
    return len(ours) == len(theirs) > 0 and all(map(_same_stem, ours, theirs))


def _same_stem(one: str, other: str) -> bool:
    shared = Prefix.similarity(one, other)
    return one == other or shared >= max(4, min(len(one), len(other)) - 2)


def _words(text: str) -> list[str]:
    # Not \w, which would drop Devanagari's vowel signs.
    letters = (c if unicodedata.category(c)[0] in "LMN" else " " for c in text.replace("'", ""))
    return "".join(letters).split()


def _is_clutter(character: str) -> bool:
    kind = unicodedata.category(character)
    return kind[0] == "C" or kind in ("So", "Sk") or character == "\N{VARIATION SELECTOR-16}"
