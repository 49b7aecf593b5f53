"""An option is declared once, on a game's Settings. It gives a flag, phrase, form and check."""

from dataclasses import dataclass, fields

from voicedealer.engine.actions import Verb

SLOWEST_PACE = 5


@dataclass(frozen=True)
class Option:
    help: str
    within: range | None = None  # with none, it is a switch
    verb: Verb | None = None  # what changes it during a game
    label: str = ""  # on a page, and how it is asked for; without one, its flag's words
    say: str = ""  # another template for it, as in phrases.toml

    def called(self, name: str) -> str:
        return self.label or name.replace("_", " ").capitalize()


@dataclass(frozen=True, kw_only=True)
class Settings:
    tutorial: bool = True
    pace: float | None = 1  # every timer is multiplied by this; None turns them off
    judging: bool = True  # off with no ears, or after "just keep time"

    @classmethod
    def options(cls) -> dict[str, Option]:
        return {f.name: o for f in fields(cls) for o in getattr(f.type, "__metadata__", ())}

    @property
    def typing(self) -> bool:
        """Whether people have secrets to type."""
        return False

    def check(self, *, own_deck: bool) -> None:
        """Raises a Problem if these can't be played together."""
