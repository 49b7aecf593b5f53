"""Which sound devices and private ways tonight's table has."""

from contextlib import ExitStack, closing
from dataclasses import replace

from voicedealer.desktop.play.choices import Choices
from voicedealer.desktop.sound import devices
from voicedealer.desktop.sound.earphones import Earphones
from voicedealer.desktop.sound.loudspeaker import Loudspeaker
from voicedealer.desktop.sound.microphone import Microphone
from voicedealer.desktop.sound.ports import Capture, Playback
from voicedealer.engine.effects import Way
from voicedealer.errors import Problem


def plugged_in(choices: Choices, asked: Choices, notes: list[str]) -> Choices:
    """A remembered microphone or loudspeaker that is not here tonight gives way."""
    if choices.mic and choices.input and not (asked.input or _has(choices.input, "input")):
        notes.append(f"{choices.input} is not here, so the default microphone is used.")
        choices = replace(choices, input=None)
    if choices.speaker and choices.output and not (asked.output or _has(choices.output, "output")):
        notes.append(f"{choices.output} is not here, so the default loudspeaker is used.")
        choices = replace(choices, output=None)
    if (name := choices.private_output) and not (asked.private_output or _has(name, "output")):
        # Never quietly: its owner expects secrets to stay off the loudspeaker.
        cure = "Plug them in, or forget them with --private-output default."
        raise Problem(f"The earphones {name} are not here. {cure}")
    return choices


def lacking(choices: Choices) -> list[str]:
    """What a browser must stand in for."""
    mic = ["microphone"] if choices.mic and not _has(None, "input") else []
    return mic + (["loudspeaker"] if choices.speaker and not _has(None, "output") else [])


def open_devices(
    stack: ExitStack, choices: Choices
) -> tuple[Capture | None, Playback | None, Playback | None]:
    missing = lacking(choices)
    mic = choices.mic and "microphone" not in missing
    speaker = choices.speaker and "loudspeaker" not in missing
    microphone = loudspeaker = earphones = public = None
    if speaker:
        public = devices.find(choices.output, "output")
        loudspeaker = stack.enter_context(closing(Loudspeaker(public)))
    if choices.private_output:
        earphones = Earphones(devices.find_private(choices.private_output, public))
    if mic:
        microphone = stack.enter_context(closing(Microphone(devices.find(choices.input, "input"))))
    return microphone, loudspeaker, earphones


def private_ways(choices: Choices, *, can_wipe: bool) -> tuple[Way, ...]:
    screen = "a terminal that can be wiped, without --screen-reader"
    offers = {
        Way.EARPHONES: (choices.private_output is not None, "--private-output DEVICE"),
        Way.WHISPER: (choices.speaker or choices.phones, "a loudspeaker"),
        Way.SCREEN: (can_wipe and not choices.screen_reader, screen),
    }
    ways = tuple(way for way, (has, _) in offers.items() if has)
    if choices.deal and choices.deal not in ways:
        raise Problem(f"--deal {choices.deal} needs {offers[choices.deal][1]}.")
    if not ways:
        needs = ", or ".join(need for _, need in offers.values())
        raise Problem(f"There is no way to deal in secret. Use {needs}.")
    return ways


def _has(name: str | None, kind: devices.Kind) -> bool:
    try:
        return bool(devices.find(name, kind))
    except Problem:
        return False
