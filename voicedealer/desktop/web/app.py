"""The addresses that a page uses: POST up, and server-sent events down."""

import asyncio
import io
import math
import mimetypes
from collections.abc import AsyncIterator, Callable
from concurrent.futures import Future
from functools import partial
from pathlib import Path
from typing import TypeVar

import segno
from starlette.applications import Starlette
from starlette.middleware.gzip import GZipMiddleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import FileResponse, JSONResponse, Response, StreamingResponse
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from voicedealer.audio import VOICE_RATE
from voicedealer.desktop.web import messages
from voicedealer.desktop.web.desk import Desk
from voicedealer.desktop.web.guard import Allowance, Guard, address
from voicedealer.desktop.web.hub import Hub
from voicedealer.desktop.web.messages import Enter, Hear, Late, Ping, Refused
from voicedealer.desktop.web.network import LOOPBACK
from voicedealer.desktop.web.seating import TABLE, Device
from voicedealer.desktop.web.sound import pcm

T = TypeVar("T")

STATIC = Path(__file__).with_name("static")
LARGEST_AUDIO = 4_000_000  # bytes; 40 seconds at 48 kHz
LONGEST_DICTATION = 30
PATIENCE = 20.0
_EVERYONE = "everyone"

# Windows takes this from its registry, where it is often wrong, and modules then won't load.
mimetypes.add_type("text/javascript", ".js")


class App:
    def __init__(self, hub: Hub) -> None:
        self._hub, self._desk = hub, Desk(hub)
        self._wrong_codes = Allowance(burst=5, per_second=1 / 30)
        self._all_wrong_codes = Allowance(burst=100, per_second=1 / 10)
        self._taps = Allowance(burst=40, per_second=4)
        self._pings = Allowance(burst=40, per_second=8)
        self._errands = Allowance(burst=6, per_second=0.2)  # these keep the voice or an ear busy
        self._audio_seconds = Allowance(burst=15, per_second=1.5)
        routes = [
            Route("/", self._page),
            Route("/tv", self._page),
            Route("/events", self._events),
            Route("/qr.svg", self._qr),
            Route("/do", self._do, methods=["POST"]),
            Route("/audio", self._audio, methods=["POST"]),
            Route("/dictation", self._dictation, methods=["POST"]),
            Mount("/static", GZipMiddleware(StaticFiles(directory=STATIC))),
        ]
        self.guarded = Guard(Starlette(routes=routes, exception_handlers={Refused: _refusal}))

    async def _page(self, request: Request) -> Response:
        self._note_arrival(request)
        return FileResponse(STATIC / "index.html")

    async def _events(self, request: Request) -> Response:
        hub, device = self._hub, self._device(request)
        _spend(self._taps, device)
        self._note_arrival(request)

        async def stream() -> AsyncIterator[bytes]:
            feed = hub.feeds.open(device.number)
            hub.table.post(partial(hub.greet, device))
            try:
                async for data in feed:
                    yield data
            finally:
                hub.feeds.close(device.number, feed)
                hub.table.post(hub.changed)

        return StreamingResponse(stream(), media_type="text/event-stream")

    async def _qr(self, request: Request) -> Response:
        _spend(self._taps, self._device(request))  # it holds the join code
        picture = io.BytesIO()
        qr = segno.make_qr(self._hub.invitation)
        qr.save(picture, kind="svg", border=3, light="#fff", omitsize=True)
        return Response(picture.getvalue(), media_type="image/svg+xml")

    async def _do(self, request: Request) -> Response:
        message = messages.parse(await _body(request, messages.LONGEST_MESSAGE))
        if isinstance(message, Enter):
            return await self._enter(address(request.scope), message.code)
        table, device = self._hub.table, self._device(request)
        if isinstance(message, Hear):
            _spend(self._errands, device)
            sound = await _finished(await self._at_table(self._desk.hear, device, message.spell))
            return Response(pcm(sound), headers={"Sample-Rate": str(VOICE_RATE)})
        if isinstance(
            message, Ping | Late
        ):  # answered at once, since the page sets its clock by it
            _spend(self._pings, device)
            table.post(partial(self._desk.do, device, message))
        else:
            _spend(self._taps, device)
            await self._at_table(self._desk.do, device, message)
        return JSONResponse({"now": table.now()})

    async def _enter(self, sender: str, code: str) -> Response:
        if not (self._wrong_codes.covers(sender) and self._all_wrong_codes.covers(_EVERYONE)):
            raise Refused("Too many wrong codes. Wait half a minute.", 429)
        if not self._hub.seating.opens(code):
            self._wrong_codes.spend(sender)
            self._all_wrong_codes.spend(_EVERYONE)
            raise Refused("That is not the code. It is on the computer's screen.", 403)
        return JSONResponse({"token": await self._at_table(self._desk.enter)})

    async def _audio(self, request: Request) -> Response:
        device, query = self._device(request), request.query_params
        if device.place != TABLE:
            raise Refused("Only the table listens.", 403)
        body = await _body(request, LARGEST_AUDIO)
        samples, rate = messages.parse_audio(body, query.get("rate", ""))
        _spend(self._audio_seconds, device, max(len(samples) / rate, 0.05))
        try:
            ended = float(query.get("ended", ""))
        except ValueError:
            ended = math.nan
        if not math.isfinite(ended):
            raise Refused("That sound has no time.", 400)
        self._hub.microphone.put(samples, rate, ended)
        return JSONResponse({})

    async def _dictation(self, request: Request) -> Response:
        device = self._device(request)
        _spend(self._errands, device)
        body = await _body(request, LARGEST_AUDIO)
        samples, rate = messages.parse_audio(body, request.query_params.get("rate", ""))
        if len(samples) > LONGEST_DICTATION * rate:
            raise Refused(f"That is too long. Keep it to {LONGEST_DICTATION} seconds.", 413)
        text = await _finished(await self._at_table(self._desk.dictate, device, samples, rate))
        return JSONResponse({"text": text})

    def _note_arrival(self, request: Request) -> None:
        """The computer's own browser proves nothing about the firewall."""
        if address(request.scope) != LOOPBACK or self._hub.network.addresses == [LOOPBACK]:
            self._hub.help_at = None

    def _device(self, request: Request) -> Device:
        # In the address, since an event stream and a picture can send no header.
        if device := self._hub.seating.holder(request.query_params.get("token", "")):
            return device
        raise Refused("Enter the code to join.", 401)

    async def _at_table(self, job: Callable[..., T], *arguments: object) -> T:
        result: Future[T] = Future()

        def run() -> None:
            if result.set_running_or_notify_cancel():
                try:
                    result.set_result(job(*arguments))
                except Exception as error:  # no page may stop the game
                    result.set_exception(error)

        self._hub.table.post(run)
        return await asyncio.wait_for(asyncio.wrap_future(result), PATIENCE)


async def _finished(work: Future[T]) -> T:
    try:
        return await asyncio.wait_for(asyncio.shield(asyncio.wrap_future(work)), PATIENCE)
    except Exception:  # it timed out, or the voice's or the ear's process died
        raise Refused("The Dealer could not do that. Try again.", 503) from None


async def _body(request: Request, largest: int) -> bytes:
    body = bytearray()
    try:
        async with asyncio.timeout(PATIENCE):
            async for piece in request.stream():
                body += piece
                if len(body) > largest:
                    raise Refused("That is too long to send.", 413)
    except (TimeoutError, ClientDisconnect):
        raise Refused("That took too long to arrive.", 408) from None
    return bytes(body)


def _spend(allowance: Allowance, device: Device, cost: float = 1) -> None:
    if not allowance.spend(device.number, cost):
        raise Refused("Too much at once. Wait a moment.", 429)


def _refusal(_: Request, error: Exception) -> Response:
    assert isinstance(error, Refused)
    return JSONResponse({"problem": str(error)}, error.status)
