"""`voicedealer play`."""

from enum import StrEnum, auto
from typing import Annotated

from typer import Argument, Option

from voicedealer.desktop.cli.options import InputFlag, OutputFlag, VoiceFlag, VoskFlag, WhisperFlag
from voicedealer.engine.effects import Way


class GameName(StrEnum):
    BHASADD = auto()
    BALDERDASH = auto()


def play(
    game: Annotated[
        GameName | None, Argument(case_sensitive=False, help="Default: bhasadd.")
    ] = None,
    teams: Annotated[
        str | None,
        Option(
            "--teams",
            "--players",
            metavar="N|NAMES",
            help="How many, or their names with commas between. Default: the Dealer asks.",
        ),
    ] = None,
    scenes: Annotated[
        int | None, Option(min=1, max=20, help="Scenes for each team. Default: 3; 1 from 4 teams.")
    ] = None,
    scene_seconds: Annotated[
        int | None, Option(min=10, max=180, help="The length of a scene. Default: 90.")
    ] = None,
    strict: Annotated[
        bool, Option("--strict", help="A team that never says a keyword forfeits its 50.")
    ] = False,
    own_cards: Annotated[
        bool, Option("--own-cards", help="Play with the printed BHASADD box.")
    ] = False,
    top: Annotated[
        int | None, Option(min=1, max=200, help="Balderdash: the winning score. Default: 20.")
    ] = None,
    die: Annotated[bool, Option("--die", help="Balderdash: the die picks the category.")] = False,
    all_play: Annotated[bool, Option("--all-play", help="Balderdash: the Dealer leads.")] = False,
    paper: Annotated[bool, Option("--paper", help="Balderdash: write on paper.")] = False,
    deck: Annotated[
        list[str] | None, Option(metavar="NAME|FILE", help="Play with this deck; repeatable.")
    ] = None,
    seed: Annotated[int | None, Option(help="The same seed gives the same deal.")] = None,
    new: Annotated[bool, Option("--new", help="Don't offer to resume a saved game.")] = False,
    tutorial: Annotated[bool, Option(help="Offer to explain the rules.")] = True,
    phones: Annotated[
        bool, Option("--phones", help="Serve a page for phones on the local network.")
    ] = False,
    port: Annotated[int, Option(min=0, max=65534, help="The page's port.")] = 8765,
    deal: Annotated[
        Way | None, Option(case_sensitive=False, help="How secrets are dealt without a phone.")
    ] = None,
    private_output: Annotated[
        str | None, Option(metavar="DEVICE", help="Earphones for secrets, by name or number.")
    ] = None,
    screen_reader: Annotated[
        bool | None, Option(help="Print no secret, and nothing that the Dealer says.")
    ] = None,
    brief: Annotated[bool | None, Option(help="The Dealer says as little as it can.")] = None,
    timers: Annotated[
        str | None,
        Option(metavar="1..5|off", help="Make every timer this many times as long, or off."),
    ] = None,
    voice: VoiceFlag = None,
    rate: Annotated[
        int | None, Option(min=80, max=400, help="Words a minute. Default: 170.")
    ] = None,
    volume: Annotated[int | None, Option(min=10, max=100, help="Per cent.")] = None,
    input: InputFlag = None,
    output: OutputFlag = None,
    mic: Annotated[bool, Option(help="Without it, play by keys and judge yourselves.")] = True,
    speaker: Annotated[bool, Option(help="Without it, read the captions.")] = True,
    vosk_model: VoskFlag = None,
    whisper_model: WhisperFlag = None,
) -> None:
    """Play BHASADD or Beyond Balderdash."""
    flags = dict(locals())
    from voicedealer.desktop.play.choices import Choices
    from voicedealer.desktop.play.run import run

    run(Choices(**flags))
