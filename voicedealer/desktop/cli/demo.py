"""`voicedealer demo`."""

import sys
from contextlib import ExitStack

from voicedealer.desktop.cli.options import OutputFlag, VoiceFlag, VoskFlag, WhisperFlag
from voicedealer.errors import Problem


def demo(
    voice: VoiceFlag = None,
    output: OutputFlag = None,
    vosk_model: VoskFlag = None,
    whisper_model: WhisperFlag = None,
) -> None:
    """Watch one short round with synthetic actors. It needs no microphone."""
    from voicedealer.desktop import equipment
    from voicedealer.desktop.demo import KEYWORDS, OPENING, Actors, Nowhere
    from voicedealer.desktop.models import find_ears
    from voicedealer.desktop.sound.ports import Output
    from voicedealer.desktop.terminal.screen import Screen
    from voicedealer.desktop.terminal.terminal import Terminal
    from voicedealer.engine.effects import Way
    from voicedealer.engine.game import begin
    from voicedealer.engine.huddle import Huddle
    from voicedealer.games.bhasadd.rulebook import RULES
    from voicedealer.language.script import Script
    from voicedealer.table.loop import Table

    ears = find_ears(vosk_model, whisper_model)
    if not (ears.vosk or ears.whisper):
        raise Problem("The demo needs at least one ear. Run `voicedealer models fetch`.")
    with ExitStack() as stack:
        speech = equipment.open_voice(stack, voice, 160)
        notes = [*ears.missing]
        try:
            wanted = equipment.Wanted(microphone=False, output=output)
            loudspeaker: Output = equipment.open_devices(stack, wanted).loudspeaker or Nowhere()
        except Problem:
            if output:
                raise
            loudspeaker = Nowhere()
            notes.append("There is no loudspeaker, so the round is only printed.")
        speech.ready()
        game, opening = begin(RULES, OPENING, Huddle(Way.WHISPER, (Way.WHISPER,)))
        table = Table(game, Script(0), speech, loudspeaker)
        terminal = Terminal(table, Screen(sys.stdout), hints=False)
        equipment.give_ears(stack, table, Actors(table, speech, loudspeaker), ears, [])
        notes.append(f"The actors are synthetic. Their secret keywords: {', '.join(KEYWORDS)}.")
        for note in notes:
            terminal.note(note)
        table.perform(opening)
        table.run()
