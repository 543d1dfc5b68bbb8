"""Serves the page, its socket and the bot's files, to this machine only."""

import asyncio
import mimetypes
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from weakref import WeakSet

import font_source_sans_pro
from aiohttp import WSMsgType, hdrs, web
from aiohttp.typedefs import Handler
from pydantic import ValidationError
from simcord import BackendError, SetupError
from simcord.backend.cdn import CDN_BASE

from bot.demo.club import Club
from bot.demo.messages import PICTURES, Json
from bot.demo.requests import REQUEST, Look, Suggest, carry_out
from bot.demo.screen import Screen
from bot.demo.seat import Seat
from rules.refusal import Refusal

LOOPBACK = "127.0.0.1"
_PAGE = Path(__file__).with_name("page")
_LARGEST_REQUEST = 15 * 2**20  # Discord's 10 MiB upload, in base64.
_CLUB = web.AppKey("club", Club)
_SOCKETS = web.AppKey("sockets", WeakSet[web.WebSocketResponse])


@asynccontextmanager
async def serving(club: Club, port: int) -> AsyncIterator[str]:
    """Gives the page's address."""
    app = web.Application(middlewares=[_only_our_page])
    app[_CLUB], app[_SOCKETS] = club, WeakSet()
    app.router.add_get("/", _index)
    app.router.add_get("/socket", _socket)
    app.router.add_get("/files/{path:.+}", _file)
    app.router.add_static("/page", _PAGE)
    app.router.add_static("/fonts", Path(font_source_sans_pro.__file__).with_name("files"))
    app.on_shutdown.append(_close_sockets)
    runner = web.AppRunner(app, access_log=None)
    await runner.setup()
    try:
        try:
            await web.TCPSite(runner, LOOPBACK, port).start()
        except OSError as error:
            raise Refusal(f"Cannot serve the demo: {error.strerror}. Try another --port.") from None
        yield f"http://{LOOPBACK}:{runner.addresses[0][1]}/"
    finally:
        await runner.cleanup()


@web.middleware
async def _only_our_page(request: web.Request, handler: Handler) -> web.StreamResponse:
    """Any site that the browser has open can send requests to loopback, or point its own name there."""
    ours = f"http://{request.host}"
    if request.url.host not in (LOOPBACK, "localhost") or request.headers.get(hdrs.ORIGIN, ours) != ours:
        raise web.HTTPForbidden(text="The demo answers only its own page.")
    response = await handler(request)
    response.headers["Content-Security-Policy"] = "default-src 'self'; frame-ancestors 'none'"
    response.headers["X-Content-Type-Options"] = "nosniff"
    response.headers.setdefault(hdrs.CACHE_CONTROL, "no-cache")
    return response


async def _index(_: web.Request) -> web.FileResponse:
    return web.FileResponse(_PAGE / "index.html")


async def _file(request: web.Request) -> web.Response:
    path = request.match_info["path"]
    content = request.app[_CLUB].env.backend.cdn.get(f"{CDN_BASE}/attachments/{path}")
    if content is None:
        raise web.HTTPNotFound
    kind, encoding = mimetypes.guess_type(path)
    return web.Response(body=content, content_type=kind if kind in PICTURES and not encoding else None)


async def _socket(request: web.Request) -> web.WebSocketResponse:
    """Each request gets a `screen` and then an `answer`. A `screen` also follows whatever else happens."""
    socket = web.WebSocketResponse(max_msg_size=_LARGEST_REQUEST, compress=False, timeout=1)
    await socket.prepare(request)
    club = request.app[_CLUB]
    seat = Seat(club)
    seat.look(request.query.get("person", ""), request.query.get("place", ""))
    screen = Screen(seat)

    async def show() -> None:
        await socket.send_json({"screen": await screen.update()})

    async def follow() -> None:
        with suppress(ConnectionError):
            while True:
                async with club.lock:
                    changed = club.changed
                    await show()
                await changed.wait()

    request.app[_SOCKETS].add(socket)
    with suppress(ConnectionError):
        async with club.running(follow()):
            async for message in socket:
                if message.type is WSMsgType.TEXT:
                    answer = await _answer(seat, message.data)
                    async with club.lock:
                        await show()
                    await socket.send_json({"answer": answer})
    return socket


async def _answer(seat: Seat, text: str) -> Json:
    try:
        request = REQUEST.validate_json(text)
        only_looks = isinstance(request, Look | Suggest)
        async with seat.club.lock if only_looks else seat.club.changing():
            return await carry_out(seat, request)
    except ValidationError:
        return {"error": "The demo could not read that. Reload the page."}
    except (Refusal, SetupError, BackendError) as error:
        return {"error": str(error)}


async def _close_sockets(app: web.Application) -> None:
    await asyncio.gather(*(socket.close() for socket in app[_SOCKETS]))
