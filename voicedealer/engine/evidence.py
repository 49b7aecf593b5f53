"""What the ears report of one scene. Times are seconds on the scene's clock."""

from collections.abc import Iterable
from dataclasses import dataclass

from voicedealer.engine.cards import Keyword


@dataclass(frozen=True)
class Use:
    keyword: str
    start: float
    end: float
    heard: str  # what the ears wrote for it
    context: str  # the few words round it, itself included
    certainty: float


@dataclass(frozen=True)
class Evidence:
    keywords: tuple[str, ...]
    uses: tuple[Use, ...] = ()
    near: tuple[Use, ...] = ()  # other forms and doubtful hearings; not counted
    unknown: tuple[tuple[float, float], ...] = ()  # spans in which speech was lost
    unchecked: tuple[str, ...] = ()  # keywords that no ear could listen for
    advice: str | None = None  # "closer", "quieter" or "louder"; never depends on the keywords
    unclear: float = 0.0  # the chance that any one use left no trace
    silent: bool = False  # hardly any speech was heard
    hard: tuple[str, ...] = ()  # keywords that the ears may well miss
    rough: bool = False  # Vosk alone heard some of it, and is too often wrong to be sure

    @classmethod
    def unheard(cls, keywords: Iterable[Keyword]) -> "Evidence":
        words = tuple(keyword.text for keyword in keywords)
        return cls(words, unchecked=words)
