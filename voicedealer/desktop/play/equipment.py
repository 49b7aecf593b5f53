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
from voicedealer.engine.huddle import Huddle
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


def open_devices(
    stack: ExitStack, choices: Choices
) -> tuple[Capture | None, Playback | None, Playback | None]:
    """With phones, one of them can be the ears and the voice of a computer that has neither."""
    mic = choices.mic and (not choices.phones or _has(None, "input"))
    speaker = choices.speaker and (not choices.phones or _has(None, "output"))
    missing = {"microphone": "--no-mic"} if mic and not devices.listed("input") else {}
    missing |= {"loudspeaker": "--no-speaker"} if speaker and not devices.listed("output") else {}
    if missing:
        cure = f"Plug one in, or play by keys and captions with {' '.join(missing.values())}."
        raise Problem(f"No {' or '.join(missing)} was found. {cure}")
    microphone = loudspeaker = earphones = public = None
    if speaker:
        public = devices.find(choices.output, "output")
        loudspeaker = stack.enter_context(closing(Loudspeaker(public)))
    if choices.private_output:
        earphones = Earphones(devices.find_private(choices.private_output, public))
    if mic:
        microphone = stack.enter_context(closing(Microphone(devices.find(choices.input, "input"))))
    return microphone, loudspeaker, earphones


def private_ways(choices: Choices, *, can_wipe: bool, typing: bool) -> Huddle:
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
    # Where people have secrets to type, they have their hands on the screen anyway.
    usual = Way.SCREEN if typing and Way.SCREEN in ways and Way.EARPHONES not in ways else ways[0]
    return Huddle(choices.deal or usual, ways)


def _has(name: str | None, kind: devices.Kind) -> bool:
    try:
        return bool(devices.find(name, kind))
    except Problem:
        return False
