"""`voicedealer play`. Its flags are the shared Choices, and each game's options."""

import inspect
from collections.abc import Callable, Iterable
from typing import Annotated, Any

from typer import Option

from voicedealer import games
from voicedealer.desktop.play.choices import Choices


def command(names: Iterable[str]) -> Callable[..., None]:
    game, teams, *shared, _ = inspect.signature(Choices).parameters.values()
    flags = {}
    for rules in map(games.rules, names):
        for name, option in rules.settings.options().items():
            within, help = option.within, f"{rules.title}: {option.help}"
            limits: dict[str, Any] = {"min": within[0], "max": within[-1]} if within else {}
            flag = Option(f"--{name.replace('_', '-')}", help=help, **limits)
            kind: Any = Annotated[(int if within else bool) | None, flag]
            flags[name] = teams.replace(name=name, annotation=kind)

    def play(**given: Any) -> None:
        """Play a game."""
        from voicedealer.desktop.play.run import run

        options = {name: value for name in flags if (value := given.pop(name)) is not None}
        run(Choices(**given, options=options))

    vars(play)["__signature__"] = inspect.Signature([game, teams, *flags.values(), *shared])
    return play
