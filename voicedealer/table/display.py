"""What the table shows to people, besides its voice."""

from collections.abc import Sequence

from voicedealer.engine.actions import Action
from voicedealer.language.script import Line


class Display:
    """A display takes what it has a use for. It only ever gets a secret through `confide`."""

    def caption(self, line: Line, aloud: bool) -> None:
        """A public line, and whether the loudspeaker says it too."""

    def note(self, text: str) -> None:
        """Something to read that is not spoken."""

    def heard(self, action: Action) -> None:
        """What the Dealer took somebody to have said."""

    def confide(self, lines: Sequence[Line]) -> None:
        """A secret for the passed screen."""

    def conceal(self) -> None:
        """The secret must vanish."""

    def waiting(self) -> None:
        """The Dealer has finished talking."""

    def changed(self) -> None:
        """The game, or its clock, has moved."""
