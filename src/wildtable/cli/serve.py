"""`wildtable serve`: the browser table."""

import asyncio
import signal
import sys
import threading
import webbrowser
from argparse import Namespace
from contextlib import ExitStack, suppress
from urllib.parse import urlsplit

from platformdirs import user_data_path

from wildtable.refusal import Refusal
from wildtable.store.campaign_errors import InUse
from wildtable.web.listening import EVERYWHERE, LOOPBACK, Listener, bind_port, url_of
from wildtable.web.server import Server


def run(args: Namespace) -> None:
    public_url = _origin(args.url) if args.url else ""
    host = LOOPBACK if args.host in (None, *EVERYWHERE) else args.host
    server = Server(args.data or user_data_path("wildtable", appauthor=False))
    server.public_url, server.host_name = public_url, host.lower()
    with ExitStack() as held:
        try:
            held.enter_context(server.sole_use())
        except InUse as refusal:
            raise Refusal(f"{refusal} Stop it first, or go there: {_link(server, host, server.memory.port)}") from None
        held.callback(server.close)
        try:
            server.resume()
        except Refusal as refusal:
            print(refusal, file=sys.stderr)  # the start page says so too, and offers the backup
        with bind_port(args.host or LOOPBACK, args.port, server.memory.port) as socket:
            listener = Listener(server, socket, args.host)
            server.memory.port = listener.port
            server.remember()
            link = _link(server, host, listener.port)
            signal.signal(signal.SIGTERM, signal.default_int_handler)
            with suppress(KeyboardInterrupt):
                print(f"The table is at {link}")
                print(f"That link is the Designer's alone. Campaigns are in {server.folder}. Ctrl-C stops.", flush=True)
                if not args.no_browser:
                    threading.Thread(target=webbrowser.open, args=[link], daemon=True).start()
                asyncio.run(listener.run())
    print("\nThe table is closed, and everything is saved.")


def _link(server: Server, host: str, port: int) -> str:
    return f"{url_of(host, port)}/enter/{server.memory.key}"


def _origin(url: str) -> str:
    with suppress(ValueError):
        parts = urlsplit(url.lower())
        if parts.scheme in ("http", "https") and parts.hostname and parts.path in ("", "/"):
            return f"{parts.scheme}://{parts.netloc}"
    raise Refusal(f"--url should be an address with no path, like https://table.example.org, not {url}.")
