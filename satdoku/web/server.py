"""The HTTP server, on the loopback address: its guard, its routes and its running until Ctrl-C.

`POST /api/TASK` answers with a line of JSON for each event, as it happens.
"""

import asyncio
import json
import mimetypes
import re
import socket
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from threading import Event, Thread
from types import FrameType

import uvicorn
from starlette.applications import Starlette
from starlette.datastructures import Headers
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from satdoku.errors import SatdokuError, UsageError
from satdoku.web import limits
from satdoku.web.pools import WarmPool, failure
from satdoku.web.request import Json
from satdoku.web.tasks import EDITING, SOLVING, TASKS, VERDICTS

# Any port, since a tunnel may change it. A name that a stranger points at 127.0.0.1 is refused.
_OWN_HOST = re.compile(r"(127\.0\.0\.1|localhost)(:[0-9]{1,5})?")
_HEADERS = {
    "content-security-policy": "default-src 'none'; script-src 'self'; style-src 'self'; "
    "img-src 'self' data:; connect-src 'self'; base-uri 'none'; form-action 'none'; "
    "frame-ancestors 'none'",
    "cross-origin-resource-policy": "same-origin",
    "cross-origin-opener-policy": "same-origin",
    "x-content-type-options": "nosniff",
    "referrer-policy": "same-origin",
    # After an upgrade, an old script must not meet a new server.
    "cache-control": "no-cache",
}


def _refusal(scope: Scope) -> str | None:
    headers = Headers(scope=scope)
    if not _OWN_HOST.fullmatch(host := headers.get("host", "").lower()):
        return "this server answers only as 127.0.0.1 or localhost"
    is_foreign = headers.get("origin", f"http://{host}") != f"http://{host}"
    if scope["method"] not in ("GET", "HEAD"):
        is_foreign |= headers.get("sec-fetch-site", "none") not in ("same-origin", "none")
    return "this server answers only its own page" if is_foreign else None


class OriginGuard:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                ours = [(key.encode(), value.encode()) for key, value in _HEADERS.items()]
                message["headers"] = [*message.get("headers", ()), *ours]
            await send(message)

        if scope["type"] == "http":
            refusal = _refusal(scope)
            app = self._app if refusal is None else JSONResponse({"error": refusal}, 403)
            await app(scope, receive, with_headers)


# For a place that a cancelled task is about to give up.
_QUEUE_SECONDS = 1.5


def _refused(status: int, message: str) -> Response:
    return JSONResponse({"error": message}, status)


class _EventStream(Response):
    """A task's events. When the page hangs up, the task is cancelled."""

    def __init__(
        self, name: str, fields: object, pool: WarmPool, places: asyncio.Semaphore
    ) -> None:
        self._name, self._fields, self._pool, self._places = name, fields, pool, places

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        try:
            await asyncio.wait_for(self._places.acquire(), _QUEUE_SECONDS)
        except TimeoutError:
            busy = _refused(503, "the server is busy with as many jobs as it takes; try again")
            return await busy(scope, receive, send)
        loop, cancelled = asyncio.get_running_loop(), Event()
        events: asyncio.Queue[str | None] = asyncio.Queue()

        def deliver(event: str | None) -> None:
            # The loop is closed if the server has stopped.
            with suppress(RuntimeError):
                loop.call_soon_threadsafe(events.put_nowait, event)

        def work() -> None:
            try:
                self._pool.run(self._name, self._fields, deliver, cancelled)
            except (SatdokuError, RecursionError) as error:
                deliver(failure(str(error)))
            finally:
                deliver(None)

        async def listen() -> None:
            while (await receive())["type"] != "http.disconnect":
                pass
            cancelled.set()

        Thread(target=work, daemon=True).start()
        listening = asyncio.create_task(listen())
        try:
            await self._stream(events, send)
        finally:
            cancelled.set()
            listening.cancel()
            self._places.release()

    async def _stream(self, events: asyncio.Queue[str | None], send: Send) -> None:
        event = await events.get()
        status = 400 if event and event.startswith('{"error"') else 200
        headers = [(b"content-type", b"application/x-ndjson")]
        await send({"type": "http.response.start", "status": status, "headers": headers})
        while event is not None:
            await send(
                {"type": "http.response.body", "body": f"{event}\n".encode(), "more_body": True}
            )
            event = await events.get()
        # Without this last line the page knows that the server went away.
        ending = b"" if self._pool.closed.is_set() else b'{"end": true}\n'
        await send({"type": "http.response.body", "body": ending})


class Service:
    def __init__(self, start: Json | None) -> None:
        """`start` offers the puzzles that the page opens with."""
        self._start = start
        # A verdict never waits behind the details of the last puzzle, nor an edit behind either.
        self.pools = {
            EDITING: WarmPool(EDITING, 1),
            VERDICTS: WarmPool(VERDICTS, 0.15),
            SOLVING: WarmPool(SOLVING, 0.05),
        }
        self._editing = asyncio.Semaphore(limits.MAX_EDITING_JOBS)
        self._solving = asyncio.Semaphore(limits.MAX_SOLVING_JOBS)

    def app(self) -> ASGIApp:
        # Windows takes types from its registry, where a script may be plain text.
        mimetypes.add_type("text/javascript", ".js")
        routes = [
            Route("/api/start", self._starting),
            Route("/api/{task}", self._task, methods=["POST"]),
            Mount("/", StaticFiles(directory=Path(__file__).with_name("static"), html=True)),
        ]
        return OriginGuard(Starlette(routes=routes))

    async def _starting(self, request: Request) -> Response:
        return Response(json.dumps(self._start), media_type="application/json")

    async def _task(self, request: Request) -> Response:
        if (name := request.path_params["task"]) not in TASKS:
            return _refused(404, f"there is no such task; choose from {', '.join(TASKS)}")
        body, limit = bytearray(), TASKS[name].body_bytes
        try:
            async for chunk in request.stream():
                body += chunk
                if len(body) > limit:
                    return _refused(413, f"a request may have up to {limit:,} bytes")
            fields = json.loads(body)
        except (ValueError, RecursionError, ClientDisconnect):
            return _refused(400, "the request is not JSON")
        pool = TASKS[name].pool
        return _EventStream(
            name, fields, self.pools[pool], self._editing if pool == EDITING else self._solving
        )


HOST = "127.0.0.1"
# Always the same, so that a bookmark works after a restart.
USUAL_PORT = 8981


class _Server(uvicorn.Server):
    def __init__(self, service: Service) -> None:
        self._service = service
        super().__init__(
            uvicorn.Config(
                service.app(),
                lifespan="off",
                ws="none",
                proxy_headers=False,
                server_header=False,
                log_level="critical",
                timeout_graceful_shutdown=2,
            )
        )

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        # Otherwise it would wait for every solver to finish.
        for pool in self._service.pools.values():
            pool.closed.set()
        super().handle_exit(sig, frame)


def listen(port: int | None) -> socket.socket:
    try:
        return socket.create_server((HOST, USUAL_PORT if port is None else port))
    except OSError as error:
        if port is not None:
            cause = str(error.strerror).partition(" (")[0]
            raise UsageError(f"cannot listen on port {port}: {cause}") from None
    print(f"note: port {USUAL_PORT} is taken, so this is another", file=sys.stderr)
    return socket.create_server((HOST, 0))


def run(start: Json | None, listener: socket.socket, ready: Callable[[str], None]) -> None:
    service = Service(start)
    # Events are small, and must not wait for an acknowledgement of the one before.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    try:
        for pool in service.pools.values():
            pool.keep_a_spare()
        server = _Server(service)
        ready(f"http://{HOST}:{listener.getsockname()[1]}/")
        server.run([listener])
    finally:
        for pool in service.pools.values():
            pool.close()
