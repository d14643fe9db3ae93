"""Serving the app: on this computer only, and on its local networks as well while players are expected."""

import asyncio
import errno
import socket
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from ipaddress import ip_address
from types import FrameType

import ifaddr
import uvicorn

from wildtable.refusal import Refusal
from wildtable.web.app import create_app
from wildtable.web.garbage_collection import keep_collections_short
from wildtable.web.server import Server

LOOPBACK = "127.0.0.1"
EVERYWHERE = ("0.0.0.0", "::")
USUAL_PORT = 8642
PORTS_TRIED = 20


def local_addresses() -> list[str]:
    """Return this computer's addresses on private networks. Those that a home router gives come first."""
    found = [
        ip_address(each.ip) for adapter in ifaddr.get_adapters() for each in adapter.ips if isinstance(each.ip, str)
    ]
    usable = [str(ip) for ip in found if not (ip.is_global or ip.is_loopback or ip.is_link_local)]
    return sorted(usable, key=lambda ip: (not ip.startswith("192.168."), not ip.startswith("10.")))


def url_of(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def _listen(host: str, port: int) -> socket.socket:
    listener = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def bind_port(host: str, port: int | None, last_used: int) -> socket.socket:
    """Listen on the port that was asked for, or else the last one used, where phones will look, or else a free one."""
    choices = [last_used or USUAL_PORT, *range(USUAL_PORT, USUAL_PORT + PORTS_TRIED), 0] if port is None else [port]
    for choice in choices:
        try:
            return _listen(host, choice)
        except OverflowError:
            raise Refusal(f"There is no port {choice}: ports go up to 65535.") from None
        except OSError as error:
            if error.errno != errno.EADDRINUSE:
                raise Refusal(f"The table can't listen on {host}, port {choice}: {error.strerror}.") from None
    raise Refusal(f"Port {port} is in use by another program. Choose another with --port, or leave that out.")


class _MainServer(uvicorn.Server):
    def __init__(self, config: uvicorn.Config, server: Server) -> None:
        super().__init__(config)
        self._server = server

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        """End the streams too. They never end by themselves, and shutting down would wait for them."""
        super().handle_exit(sig, frame)
        asyncio.get_running_loop().call_soon_threadsafe(self._server.streams.end_all)


class _NetworkServer(uvicorn.Server):
    """Serves one address on a local network, and leaves signals to the main server."""

    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        yield


class Listener:
    """Runs the app on a socket, and on the local networks while players are expected.

    With a `host` of the Designer's own choosing, or behind a proxy, it never listens anywhere else.
    """

    def __init__(self, server: Server, listener: socket.socket, host: str | None) -> None:
        self.server = server
        self.port: int = listener.getsockname()[1]
        self._socket = listener
        self._host = host
        self._network_servers: dict[str, tuple[_NetworkServer, asyncio.Task[None]]] = {}
        self.app = create_app(server)
        self._config = uvicorn.Config(
            self.app,
            lifespan="off",
            ws="none",
            access_log=False,  # a link that was followed holds a key
            log_level="warning",
            server_header=False,
            timeout_keep_alive=60,
            timeout_graceful_shutdown=1,
        )

    async def run(self) -> None:
        self.server.listen_on_network = self._listen_on_network
        self.server.update_listening()
        sys.setswitchinterval(0.001)  # or a thread's slow work would hold up each step of a reply for 5 ms
        collector = asyncio.create_task(keep_collections_short(lambda: self.server.streams.online))
        try:
            await _MainServer(self._config, self.server).serve([self._socket])
        finally:
            collector.cancel()
            tasks = [task for _, task in self._network_servers.values()]
            self._listen_on_network(False)
            await asyncio.gather(*tasks)

    def _listen_on_network(self, wanted: bool) -> list[str]:
        if self._host or self.server.public_url:
            hosts = local_addresses() if self._host in EVERYWHERE else [self._host or LOOPBACK]
            return [url_of(host, self.port) for host in hosts]
        hosts = local_addresses() if wanted else []
        for host in set(self._network_servers) - set(hosts):
            self._network_servers.pop(host)[0].should_exit = True
        for host in set(hosts) - set(self._network_servers):
            with suppress(OSError):  # the invitation lists only the addresses that work
                extra = _NetworkServer(self._config)
                self._network_servers[host] = extra, asyncio.create_task(extra.serve([_listen(host, self.port)]))
        return [url_of(host, self.port) for host in hosts if host in self._network_servers]
