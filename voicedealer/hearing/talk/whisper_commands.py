"""The Whisper ear for commands and guesses.

Whisper takes no grammar. So it writes freely, and where that is not a command, commands that
sound like it are scored against the same sound. One wins if it fits nearly as well.
"""

import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from faster_whisper.vad import VadOptions, collect_chunks, get_speech_timestamps

from voicedealer.audio import EAR_RATE, Samples, silence
from voicedealer.engine.actions import Expecting
from voicedealer.hearing.dry import dry
from voicedealer.hearing.talk import suggestions
from voicedealer.hearing.talk.attention import Clip, Finding, understood
from voicedealer.hearing.talk.clip_decoder import ClipDecoder
from voicedealer.hearing.talk.word_search import Words, WordSearch
from voicedealer.language import slots
from voicedealer.language.commands import Reading, read
from voicedealer.language.likeness import RESPELT
from voicedealer.text import words_in

# A prompt can come back as text where nobody spoke, so it holds no whole command.
_ECHO = "overrule the keyword twist"
_PROMPT = f"Dealer, we guess. Dealer, {_ECHO}."
_DICTATION_PROMPT = "Well, here is my answer."  # asks for capitals and punctuation
_EXAMPLES = ("chair", "cloud", "spoon")  # these only show how a list is written
_WORDS_PROMPT = "Dealer, we guess {}, {} and {}.".format(*_EXAMPLES)

# In natural logs of probability: how much worse than Whisper's own text another may fit.
_NAME_MARGIN = 5.0
_COMMAND_MARGIN = 8.0  # once the name has been heard
_ASIDE_MARGIN = 0.5
_ANSWER_MARGIN = 2.0
_AWAITED_MARGIN = 4.5
_LONG_ANSWER = 3.0  # more for three words, which other talk seldom sounds like
_SECONDED = 4.0  # more for what Vosk heard
# And how badly a text may fit at all.
_WORST_ANSWER = -1.5
_WORST_AWAITED = -9.0
_WORST_HEAD = -14.0

_LONGEST_CLIP = 24  # seconds
_LONGEST_ANSWER = 2.2
_NO_LETTERS, _A_LETTER = 1.0, 0.1  # seconds; a clip that is longer holds more than the answer
_BEFORE = 0.3  # seconds kept before the name
_NAME_ALONE = 1.0  # seconds from the start of "Dealer" to the end of a clip that holds no more
_HEAD_ALONE = 2.2  # and the same for "Dealer, we guess"


class WhisperCommands:
    def __init__(self, folder: Path, vocabulary: Sequence[str]) -> None:
        self._decoder = ClipDecoder(folder)
        self._search = WordSearch(vocabulary)
        self.hear(Clip(silence(0.5, EAR_RATE), Expecting(), True))  # the first run is slow

    def prepare(self, expecting: Expecting) -> None:
        """Spells out the commands before anyone speaks."""
        suggestions.commands_like("", expecting, 1)

    def hear(self, clip: Clip) -> Finding | None:
        if clip.hint and clip.hint.reading.listing == slots.GUESS_WORDS:
            return self._follow(clip.hint, clip)
        return self._hear(clip)

    def _follow(self, hint: Finding, clip: Clip) -> Finding | None:
        """Vosk heard a guess. Whisper checks that it is one, and settles the words."""
        # Whisper tends to stop where the speaker changes, so it gets none of the talk before.
        cut = max(0.0, hint.start - _BEFORE) if hint.start > 0.5 else 0.0
        clip = replace(clip, samples=clip.samples[round(cut * EAR_RATE) :])
        self._decoder.load(dry(clip.samples))
        if not (clip.awaited and hint.reading.first == 0):
            self._decoder.prompt(_prompt(clip.expecting, False))
            if self._decoder.fit(_head(hint.reading)).total < _WORST_HEAD:
                return self._hear(replace(clip, hint=None)) if not cut else None
        if hint.reading.barely_begun:
            return hint
        return Finding(self._settle_words(hint.reading, clip), hint.start)

    def _hear(self, clip: Clip) -> Finding | None:
        expecting = clip.expecting
        short = clip.alone and len(clip.samples) < _LONGEST_ANSWER * EAR_RATE
        answering = short and bool(expecting.answers) and not expecting.in_scene
        self._decoder.load(dry(clip.samples))
        self._decoder.prompt(_prompt(expecting, answering))
        text = _unlooped(self._decoder.write()[0])
        if not words_in(text) or _ECHO in text:
            return None
        reading = self._read(text, clip)
        plain = reading and understood(reading) and reading.doubt <= 3 * RESPELT
        other = _fixed_hint(clip)
        if not plain or (reading and other and other.reading.action != reading.action):
            text = self._reconsider(text, reading, clip, answering)
            reading = self._read(text, clip)
        if reading is None:
            return None
        if not (reading.addressed or reading.listing or reading.action.text):
            brief = len(clip.samples) / EAR_RATE < _NO_LETTERS + _A_LETTER * len(text)
            worst = _WORST_AWAITED if clip.awaited and brief else _WORST_ANSWER
            seconded = bool(other and other.reading.action == reading.action)
            if self._decoder.fit(text).total + _SECONDED / 2 * seconded < worst:
                return None
        start = self._start_of(text, reading.first)
        more = reading.listing and len(clip.samples) / EAR_RATE - start > _HEAD_ALONE
        # Whisper may have stopped before the words.
        if more or (reading.action.words and not reading.barely_begun):
            if _spelt(reading.action.words, text):
                return Finding(reading, start)
            if start > 0.5:
                self._decoder.load(dry(clip.samples[round((start - _BEFORE) * EAR_RATE) :]))
            reading = self._settle_words(reading, clip)
        return Finding(reading, start)

    def transcribe(self, samples: Samples) -> str:
        """Dictation. Only the speech is decoded, since Whisper invents words for silence."""
        options = VadOptions(min_silence_duration_ms=1000, max_speech_duration_s=_LONGEST_CLIP)
        spans = get_speech_timestamps(samples, options)
        pieces = collect_chunks(samples, spans, max_duration=_LONGEST_CLIP)[0]
        texts = []
        for speech in filter(len, pieces):
            self._decoder.load(dry(speech))
            self._decoder.prompt(_DICTATION_PROMPT)
            texts.append(_unlooped(self._decoder.write(ways=4)[0]))
        return " ".join(texts)

    def _read(self, text: str, clip: Clip) -> Reading | None:
        reading = read(text, clip.expecting, known=self._search.known)
        return reading if reading and (reading.addressed or clip.alone) else None

    def _reconsider(self, text: str, reading: Reading | None, clip: Clip, answering: bool) -> str:
        others = suggestions.commands_like(text, clip.expecting, 6 if reading else 3)
        margin = _NAME_MARGIN
        if reading and reading.addressed:
            start = self._start_of(text, reading.first) or 0.25
            if len(clip.samples) / EAR_RATE - start > _NAME_ALONE:
                margin = _COMMAND_MARGIN
                others += self._in_command_words(text, reading, clip)
        margins = dict.fromkeys(others, margin)
        if answering:
            for answer in suggestions.answers_like(text, clip.expecting, 4):
                margins[answer] = self._answer_margin(answer, text, clip)
        if clip.alone and not reading:
            margins |= dict.fromkeys(suggestions.openings_like(text, clip.expecting), _NAME_MARGIN)
        if (hint := _fixed_hint(clip)) and clip.awaited and not hint.reading.first:
            heard = re.sub(r"^Dealer ", "Dealer, ", f"{hint.text.capitalize()}.")
            usual = margin if hint.reading.addressed else self._answer_margin(heard, text, clip)
            margins[heard] = usual + _SECONDED
        if margin == _COMMAND_MARGIN:
            margins = {t: m for t, m in margins.items() if understood(self._read(t, clip))}
        if not margins:
            return text
        margins = {text: 0.0} | {t: m - suggestions.left_out(t, text) for t, m in margins.items()}
        return max(margins, key=lambda other: self._decoder.fit(other).total + margins[other])

    def _answer_margin(self, answer: str, text: str, clip: Clip) -> float:
        """People do say "what?" or "go" instead of answering; nobody says "Milvase"."""
        if len(words := words_in(text)) == 1 and self._search.common(words[0]):
            return _ASIDE_MARGIN
        if not clip.awaited:
            return _ANSWER_MARGIN
        return _AWAITED_MARGIN + _LONG_ANSWER * (len(answer.split()) >= 3)

    def _in_command_words(self, text: str, reading: Reading, clip: Clip) -> list[str]:
        """What Whisper writes after the name when it has only the commands' words to use."""
        before = " ".join(token.word for token in slots.tokens_in(text)[: reading.first])
        sentences = suggestions.sentences(clip.expecting)
        drafts = self._decoder.write(f"{before} Dealer,".strip(), 4, like=sentences)
        return [
            other
            for draft in drafts
            for other in suggestions.commands_like(_unlooped(draft), clip.expecting, 1)
        ]

    def _settle_words(self, reading: Reading, clip: Clip) -> Reading:
        words, head = reading.action.words, _head(reading)
        self._decoder.prompt(_WORDS_PROMPT)
        rivals = dict(clip.hint.rivals) if clip.hint else {}
        drafts = [words]
        for draft in self._decoder.write(head, 2 if rivals else 4):
            other = self._read(_unlooped(draft), clip)
            if other and other.action.verb == reading.action.verb:
                drafts += [other.action.words] * set(other.action.words).isdisjoint(_EXAMPLES)

        def fit(words: Words) -> float:
            listed = " and ".join(filter(None, [", ".join(words[:-1]), words[-1]]))
            return self._decoder.fit(f"{head} {listed}.").total

        if not any(drafts):
            return reading
        best = self._search.best([*filter(None, drafts)], fit, reading.listing, rivals)
        unfinished = len(best) < reading.listing
        return replace(reading, action=replace(reading.action, words=best), unfinished=unfinished)

    def _start_of(self, text: str, word: int) -> float:
        if word == 0:
            return 0.0
        fit = self._decoder.fit(text)
        for n, start in enumerate(fit.starts):
            if len(slots.tokens_in("".join(fit.pieces[: n + 1]))) > word:
                return start
        return 0.0


def _fixed_hint(clip: Clip) -> Finding | None:
    """What Vosk heard, unless that ends in the speaker's own words, which its grammar lacks."""
    hint = clip.hint
    return hint if hint and not (hint.reading.listing or hint.reading.action.text) else None


def _head(reading: Reading) -> str:
    """The command up to its free words."""
    said = " ".join(reading.parts[:-1]).replace("i ", "I ", reading.parts[0] == "i")
    said = said.format(number=slots.spoken(reading.action.number or 0), seat="team")
    return f"Dealer, {said}" if reading.addressed else said[:1].upper() + said[1:]


def _spelt(words: Words, text: str) -> bool:
    return len(words) == 1 and not any(words[0].startswith(w) for w in words_in(text) if w[1:])


def _prompt(expecting: Expecting, answering: bool) -> str:
    names = ", ".join(expecting.names[:6])
    return (
        f"{names}. " * bool(names)
        + _PROMPT
        + f" {suggestions.sample_answers(expecting)}" * answering
    )


def _unlooped(text: str) -> str:
    """On short sound Whisper may say its sentence again and again."""
    for loop in re.finditer(r"(?i)\b(\w.{3,}?)(?:\W+\1\b)+", text):
        rest = "".join(words_in(text[loop.end() :]))
        if "".join(words_in(loop[1])).startswith(rest):  # it ran on until it was stopped
            return text[: loop.end(1)] + "."
    return text
