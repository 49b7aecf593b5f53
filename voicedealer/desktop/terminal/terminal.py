"""The game at a terminal: captions out, keys in."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial

from voicedealer.desktop.terminal.keyboard import BACKSPACE, ENTER, ESCAPE, INTERRUPT, keyboard
from voicedealer.desktop.terminal.screen import Screen
from voicedealer.engine.actions import Action, Expecting, Verb
from voicedealer.engine.effects import Way
from voicedealer.language.commands import COMMANDS, understand
from voicedealer.language.script import Line
from voicedealer.printable import printable
from voicedealer.table.display import Display
from voicedealer.table.loop import Table

LONGEST_ENTRY = 300
TYPING_PATIENCE = 10  # how long after the last key the clock still waits
_KEY_OF = {verb: command.key for verb, command in COMMANDS.items() if command.key}
_KEYS = {key: verb for verb, key in _KEY_OF.items()}
_BY_SEAT = {Verb.CLAIM, Verb.WROTE}
_BY_NUMBER = {Verb.NUMBER, *_BY_SEAT}
_TONES = {
    "bell": "(bell)",
    "ding": "(the clock starts)",
    "tick": "(not long left)",
    "puzzled": "(?)",
}


class Terminal(Display):
    """With a screen reader it prints only what the Dealer does not say, and never a secret."""

    def __init__(
        self, table: Table, screen: Screen, *, screen_reader: bool = False, hints: bool = True
    ) -> None:
        self._table = table
        self._screen = screen
        self.screen_reader = screen_reader
        self._hints = hints and not screen_reader
        self._typed: str | None = None
        self._hint = ""
        self._all_keys = False
        table.displays.append(self)

    @property
    def _private(self) -> bool:
        return self._table.game.huddle.open

    @property
    def _writing(self) -> Verb | None:
        """While somebody writes a secret, keys are letters, and a command starts with a slash."""
        secret = self._table.game.stage.secret
        return secret.writing if secret and self._private else None

    @property
    def _about_to_write(self) -> bool:
        game = self._table.game
        secret = game.huddle.needed(game.stage)
        return bool(secret and secret.writing and not (self._private or game.asking))

    @contextmanager
    def attached(self) -> Iterator[None]:
        post = self._table.post
        try:
            with keyboard(
                lambda key: post(partial(self.key, key)),
                lambda line: post(partial(self.line, line)),
            ):
                yield
        finally:
            self._screen.entry("")
            self._screen.conceal()

    def caption(self, line: Line, aloud: bool) -> None:
        text = f"Dealer: {line.shown}" if line.shown else _TONES.get(line.tone or "")
        if text and not (self.screen_reader and aloud):
            self._screen.print(text)
        self._all_keys |= line.name == "help"
        self._hint = "" if line.shown else self._hint

    def note(self, text: str) -> None:
        self._screen.print(text if text.isprintable() else printable(text))

    def heard(self, action: Action) -> None:
        if not self._writing:
            self._type(None)  # a key that was only bumped must not hold up a game played by voice
        if not (self.screen_reader or self._private or action.verb is Verb.MISHEARD):
            words = action.words if action.verb is Verb.GUESS else ()  # others may be secret
            self.note(f"Heard: {action.verb.replace('_', ' ')} {', '.join(words)}".rstrip())

    def confide(self, lines: Sequence[Line]) -> None:
        assert not self.screen_reader, "it would be read out to the room"
        self._screen.confide([line.shown for line in lines])

    def conceal(self) -> None:
        self._type(None)  # half a bluff is a secret too
        self._screen.conceal()

    def waiting(self) -> None:
        hint = self._keys_hint()
        if hint != self._hint and (self._all_keys or self._hints):
            self._screen.print(hint, keep=False)
        self._hint, self._all_keys = hint, False

    def key(self, key: str) -> None:
        if key == INTERRUPT:
            raise KeyboardInterrupt
        if self._typed is not None:
            self._edit(self._typed, key)
        elif self._writing and key not in (ENTER, ESCAPE, BACKSPACE):
            self._type(key)
        elif key == " ":
            self._table.announcer.hush(self._table.now())
        elif key == "/":
            self._type("")
        elif self._about_to_write and key != ENTER:
            # Somebody is typing too early, and "quarry" must not mean quit, undo, yes.
            self.waiting()
        elif key.isdecimal():
            self._type(f"team {key}" if _BY_SEAT & set(self._table.game.stage.moves) else key)
        elif verb := _KEYS.get(key) or _KEYS.get(key.lower()):
            opening = COMMANDS[verb].typed
            if opening and verb in self._table.game.verbs:
                self._type(opening)
            else:
                self._table.press(Action(verb))

    def line(self, text: str) -> None:
        """From a pipe: nothing is Enter, one letter is that key, and the rest is as if said."""
        if len(text) > 1 or text.isdecimal() or (text and self._writing):
            self._submit(text[:LONGEST_ENTRY])
        else:
            self.key(text or ENTER)

    def _type(self, text: str | None) -> None:
        if text is not None:
            self._table.announcer.hush(self._table.now())
        self._typed = text
        self._table.typing_until = 0 if text is None else self._table.now() + TYPING_PATIENCE
        # A secret is echoed only on the private screen.
        hidden = self._private and self._table.game.huddle.way is not Way.SCREEN
        self._screen.entry("" if text is None else f"> {'(hidden)' if hidden else text}")

    def _edit(self, typed: str, key: str) -> None:
        if key == ENTER:
            self._type(None)
            self._submit(typed)
        elif key == ESCAPE:
            self._type(None)
        elif key == BACKSPACE:
            self._type(typed[:-1])
        elif len(typed) < LONGEST_ENTRY:
            self._type(typed + (printable(key) or " "))

    def _submit(self, text: str) -> None:
        self._type(None)
        if self._writing and not text.startswith("/"):
            self._table.press(Action(self._writing, text=text))
            return
        if not (self.screen_reader or self._private):
            self.note(f"> {text}")
        # Nobody types by accident, so a scene does not narrow what may be typed.
        heard = self._table.game.expecting
        expecting = Expecting(heard.commands, heard.answers, heard.names)
        if action := understand(text.removeprefix("/"), expecting, typed=True):
            self._table.press(action)

    def _keys_hint(self) -> str:
        game = self._table.game
        if self._about_to_write:
            return "Keys: Enter first, and then type; / starts a command."
        if self._writing:
            return "Keys: type and press Enter; Enter alone hands it in; / starts a command."
        now = {Verb.HELP, *game.stage.moves, *(game.verbs[:2] if game.hold else [Verb.PAUSE])}
        keys = [
            f"{key_name(key)} {verb.replace('_', ' ')}"
            for verb in game.verbs
            if (key := _KEY_OF.get(verb)) and (self._all_keys or verb in now)
        ]
        if _BY_NUMBER & set(game.verbs):
            keys.insert(0, "a number and Enter")
        if self._all_keys:
            keys += ["Space silences the Dealer", "/ types anything that you could say"]
        return f"Keys: {', '.join(keys)}."


def key_name(key: str) -> str:
    return f"Shift+{key}" if key.isupper() else key.title()
