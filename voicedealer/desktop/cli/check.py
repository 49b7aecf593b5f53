"""`voicedealer check`."""

from collections.abc import Callable
from contextlib import ExitStack, closing
from typing import TypeVar

from voicedealer.desktop.cli.options import InputFlag, OutputFlag, VoiceFlag, VoskFlag, WhisperFlag
from voicedealer.errors import Problem

T = TypeVar("T")


def check(
    input: InputFlag = None,
    output: OutputFlag = None,
    voice: VoiceFlag = None,
    vosk_model: VoskFlag = None,
    whisper_model: WhisperFlag = None,
) -> None:
    """Test the loudspeaker, microphone, room and models."""
    from voicedealer.desktop import equipment
    from voicedealer.desktop.checkup import Checkup, Finding
    from voicedealer.desktop.ears.listener import Listener
    from voicedealer.desktop.models import Ears, find_ears
    from voicedealer.desktop.sound import devices
    from voicedealer.desktop.sound.loudspeaker import Loudspeaker
    from voicedealer.desktop.sound.microphone import Microphone
    from voicedealer.engine.effects import say
    from voicedealer.language.script import Script
    from voicedealer.table.announcer import Announcer

    findings: list[Finding] = []

    def attempt(make: Callable[[], T]) -> T | None:
        try:
            return make()
        except Problem as problem:
            findings.append(Finding(say("check_problem", problem=str(problem)), fine=False))
            return None

    for label, kind in devices.KINDS.items():
        listed = "; ".join(f"{d['index']} {d['name']}" for d in devices.listed(kind))
        print(f"{label}: {listed or 'none'}.")
    with ExitStack() as stack:
        speech = equipment.open_voice(stack, voice)
        loudspeaker = attempt(lambda: Loudspeaker(devices.find(output, "output")))
        microphone = attempt(lambda: Microphone(devices.find(input, "input")))
        for device in (loudspeaker, microphone):
            if device:
                stack.callback(device.close)
        ears = attempt(lambda: find_ears(vosk_model, whisper_model)) or Ears()
        findings += [Finding(say("check_problem", problem=gap), False) for gap in ears.missing]
        if loaded := [n for n, ear in (("Vosk", ears.vosk), ("Whisper", ears.whisper)) if ear]:
            findings.append(Finding(say("check_models", ears=tuple(loaded))))
        announcer = Announcer(
            Script(),
            attempt(speech.ready),
            loudspeaker,
            lambda line, _: print(line.shown, flush=True),
            secret_lost=lambda: None,
        )
        checkup = Checkup(announcer, microphone)
        if microphone:
            listener = Listener(ears, checkup.heard.append) if loaded else None
            if listener:
                stack.enter_context(closing(listener))
            findings += checkup.room(listener)
        faults = sum(not finding.fine for finding in findings)
        summary = say("check_faults", count=faults) if faults else say("check_passed")
        for words in (*(finding.words for finding in findings), summary):
            if loudspeaker:
                checkup.announce(words)
            else:
                print(Script().line(words).shown)
    if faults:
        raise SystemExit(1)
