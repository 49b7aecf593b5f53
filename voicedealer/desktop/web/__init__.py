"""The pages for phones, the table and a TV."""

import io
from contextlib import ExitStack, closing

import segno

from voicedealer.desktop.equipment import Devices
from voicedealer.desktop.sound.ports import Input
from voicedealer.desktop.terminal.terminal import Terminal
from voicedealer.desktop.voice.voice import Voice
from voicedealer.desktop.web.hub import Hub
from voicedealer.desktop.web.network import Network
from voicedealer.desktop.web.server import Server
from voicedealer.engine.effects import Pronounced, say
from voicedealer.table.loop import Table


def open_phones(
    stack: ExitStack,
    table: Table,
    terminal: Terminal,
    devices: Devices,
    voice: Voice | None,
    port: int,
) -> Input:
    """Starts serving, and says how to join. Returns what the ears should listen to."""
    hub = serve(stack, table, devices.microphone, voice, port)
    network, code = hub.network, hub.seating.code
    if not terminal.screen_reader:
        art = io.StringIO()
        segno.make_qr(hub.invitation).terminal(art, compact=True, border=2)
        for row in art.getvalue().splitlines():
            terminal.note(row)
    terminal.note(f"Phones: open {network.url} and enter {code}. A TV: {network.url}/tv")
    for note in network.notes():
        terminal.note(note)
    table.announcer.say(say("join_code", code=Pronounced(code, ", ".join(code))))
    return hub.microphone


def serve(
    stack: ExitStack, table: Table, microphone: Input | None, voice: Voice | None, port: int
) -> Hub:
    kept = table.journal.notes.get("ports") if table.journal else None
    network = stack.enter_context(closing(Network(port, kept)))
    hub = Hub(table, network, microphone, voice)
    stack.enter_context(closing(Server(hub)))
    return hub
