"""The common words of English."""

import wordfreq


def frequencies() -> dict[str, float]:
    return wordfreq.get_frequency_dict("en", "small")


def common_words() -> list[str]:
    """The commonest first."""
    return [word for word in frequencies() if word.replace("'", "").isalpha()]


def everyday_talk(words: int, repeats: int) -> list[str]:
    """Vosk's grammar is a bigram model, so each word is listed `repeats` times its frequency."""
    return [
        word
        for word in common_words()[:words]
        for _ in range(max(1, round(repeats * frequencies()[word])))
    ]
