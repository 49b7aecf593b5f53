"""Runs the web server, plain and secure, on a thread of its own."""

import asyncio
import logging
import threading
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from voicedealer.desktop.ears.listener import Listener
from voicedealer.desktop.home import home
from voicedealer.desktop.voice.voice import Voice
from voicedealer.desktop.web.hub import Hub
from voicedealer.errors import Problem

MOST_CONNECTIONS = 600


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

        hub, network = self._hub, self._hub.network
        app = App(hub, self._voice, self._ears).guarded
        servers = {network.plain: uvicorn.Server(_config(app))}
        if secure := _secure_config(app, network.addresses):
            servers[network.secure] = uvicorn.Server(secure)
        else:
            network.secure.close()
            hub.runner.post(hub.invitation._replace(secure_port=0))
        serving = asyncio.gather(*(server.serve([sock]) for sock, server in servers.items()))
        await self._closing.wait()
        hub.feeds.end_all()
        for server in servers.values():
            server.should_exit = True
        await serving


def _config(app: Any, certificate: Path | None = None) -> Any:
    from uvicorn import Config

    config = Config(
        app,
        interface="asgi3",
        ws="none",
        lifespan="off",
        log_config=None,
        access_log=False,
        proxy_headers=False,
        server_header=False,
        limit_concurrency=MOST_CONNECTIONS,
        timeout_graceful_shutdown=1,
        ssl_certfile=certificate,
    )
    config.load()
    return config


def _secure_config(app: Any, addresses: list[str]) -> Any:
    """With nowhere to write a certificate, everything but a phone's microphone still works."""
    from voicedealer.desktop.web.certificate import certificate

    with suppress(OSError, Problem):
        return _config(app, certificate(home(), addresses))
    with suppress(OSError, Problem), TemporaryDirectory() as folder:
        return _config(app, certificate(Path(folder), addresses))
    return None
