"""Laying the table: opening the voice, the devices and the ears, and closing them again."""

from contextlib import ExitStack, closing
from dataclasses import dataclass

from voicedealer.desktop.ears.listener import Listener
from voicedealer.desktop.ears.referee import Referee
from voicedealer.desktop.ears.table_ears import TableEars
from voicedealer.desktop.models import Ears
from voicedealer.desktop.sound import devices
from voicedealer.desktop.sound.earphones import Earphones
from voicedealer.desktop.sound.loudspeaker import Loudspeaker
from voicedealer.desktop.sound.microphone import Microphone
from voicedealer.desktop.sound.ports import Input
from voicedealer.desktop.voice.engines import USUAL_RATE
from voicedealer.desktop.voice.voice import Voice
from voicedealer.errors import Problem
from voicedealer.table.loop import Table


@dataclass(frozen=True)
class Wanted:
    """The devices that people asked for; a name of None is the system's default."""

    microphone: bool = True
    loudspeaker: bool = True
    input: str | None = None
    output: str | None = None
    private_output: str | None = None


@dataclass(frozen=True)
class Devices:
    microphone: Microphone | None
    loudspeaker: Loudspeaker | None
    earphones: Earphones | None


def open_devices(stack: ExitStack, wanted: Wanted) -> Devices:
    missing = {}
    if wanted.microphone and not devices.listed("input"):
        missing["microphone"] = "--no-mic"
    if wanted.loudspeaker and not devices.listed("output"):
        missing["loudspeaker"] = "--no-speaker"
    if missing:
        raise Problem(
            f"No {' or '.join(missing)} was found. Plug one in, "
            f"or play by keys and captions with {' '.join(missing.values())}."
        )
    microphone = loudspeaker = earphones = public = None
    if wanted.loudspeaker:
        public = devices.find(wanted.output, "output")
        loudspeaker = stack.enter_context(closing(Loudspeaker(public)))
    if wanted.private_output:
        earphones = Earphones(devices.find_private(wanted.private_output, public))
    if wanted.microphone:
        microphone = stack.enter_context(closing(Microphone(devices.find(wanted.input, "input"))))
    return Devices(microphone, loudspeaker, earphones)


def open_voice(stack: ExitStack, name: str | None, rate: int = USUAL_RATE) -> Voice:
    return stack.enter_context(closing(Voice(name, rate)))


def give_ears(
    stack: ExitStack, table: Table, microphone: Input, ears: Ears, vocabulary: list[str]
) -> None:
    """The models load while the Dealer says hello, but must not hold up its first word."""
    table.announcer.begin(table.now)
    listener = stack.enter_context(closing(Listener(ears, table.on_heard, vocabulary)))
    referee = stack.enter_context(closing(Referee(ears)))
    microphone.read()  # whatever was said before the game began
    table.ears = TableEars(microphone, listener, referee)
    table.perform(())  # so that they learn what to listen for


def give_comparer(stack: ExitStack, table: Table) -> list[str]:
    """Returns what people should be told, if the model can't be had."""
    from voicedealer.desktop.meaning import open_comparer

    comparer, missing = open_comparer()
    if comparer:
        table.errands.comparer = stack.enter_context(closing(comparer)).compare
    return missing


def absent(name: str | None, kind: devices.Kind) -> bool:
    try:
        return name is not None and not devices.find(name, kind)
    except Problem:
        return True


def lacks(kind: devices.Kind) -> bool:
    try:
        return not devices.listed(kind)
    except Problem:
        return True
