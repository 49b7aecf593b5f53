"""Runs the web server, plain and secure, on a thread of its own."""

import asyncio
import gc
import logging
import ssl
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from voicedealer.desktop.ears.listener import Listener
from voicedealer.desktop.home import home
from voicedealer.desktop.voice.voice import Voice
from voicedealer.desktop.web.hub import Hub
from voicedealer.errors import Problem


class Server:
    """The ports are already open, so the slow imports can wait until the game has begun."""

    def __init__(self, hub: Hub, voice: Voice | None, ears: Listener | None) -> None:
        self._hub, self._voice, self._ears = hub, voice, ears
        self._closing = asyncio.Event()
        self._thread = threading.Thread(target=self._run, name="pages", daemon=True)
        self._thread.start()

    def close(self) -> None:
        self._hub.feeds.flush()  # the final scores
        with suppress(RuntimeError):  # it has already stopped
            self._hub.feeds.loop.call_soon_threadsafe(self._closing.set)
        self._thread.join(timeout=5)
        self._hub.network.close()

    def _run(self) -> None:
        # A phone that drops out or refuses the certificate is no news for the game's terminal.
        for name in ("uvicorn.error", "asyncio"):
            logging.getLogger(name).addHandler(logging.NullHandler())
        with asyncio.Runner(loop_factory=lambda: self._hub.feeds.loop) as runner:
            runner.run(self._serve())

    async def _serve(self) -> None:
        import uvicorn

        from voicedealer.desktop.web.app import App
        from voicedealer.desktop.web.door import Door

        hub, network, door = self._hub, self._hub.network, Door()
        config = uvicorn.Config(
            App(hub, door, self._voice, self._ears).guarded,
            interface="asgi3",
            ws="none",
            lifespan="off",
            log_config=None,
            access_log=False,
            proxy_headers=False,
            server_header=False,
            timeout_graceful_shutdown=1,
        )
        config.load()
        gc.freeze()  # or a collection would walk all that is loaded, and hold up a tap for 60 ms
        sys.setswitchinterval(0.001)  # a tap passes between this thread and the table's three times
        server = uvicorn.Server(config)
        http: Callable[..., asyncio.Protocol] = config.http_protocol_class
        protocol = partial(http, config=config, server_state=server.server_state, app_state={})
        doors = [door.keep(network.plain, protocol, None)]
        if network.secure and (secure := _secure(network.addresses)):
            doors.append(door.keep(network.secure, protocol, secure))
        elif network.secure:
            network.secure.close()
            hub.runner.post(lambda: hub.runner.send(hub.invitation._replace(secure_port=0)))
        serving, accepting = asyncio.create_task(server.serve([])), asyncio.gather(*doors)
        await self._closing.wait()
        accepting.cancel()
        hub.feeds.end_all()
        server.should_exit = True
        await asyncio.gather(serving, accepting, return_exceptions=True)


def _secure(addresses: list[str]) -> ssl.SSLContext | None:
    """With nowhere to write a certificate, everything but a phone's microphone still works."""
    from voicedealer.desktop.web.certificate import certificate

    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    with suppress(OSError, Problem):
        context.load_cert_chain(certificate(home(), addresses))
        return context
    with suppress(OSError, Problem), TemporaryDirectory() as folder:
        context.load_cert_chain(certificate(Path(folder), addresses))
        return context
    return None
