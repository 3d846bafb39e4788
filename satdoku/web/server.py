"""Running the service on the loopback address until Ctrl-C."""

import socket
import sys
from collections.abc import Callable
from types import FrameType

import uvicorn

from satdoku.errors import UsageError
from satdoku.web.app import Service
from satdoku.web.request import Json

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
