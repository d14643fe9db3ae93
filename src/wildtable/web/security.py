"""What every request passes through: the checks of Host and Origin, the safety headers, and the push after a change."""

from ipaddress import ip_address
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from wildtable.web.access import json
from wildtable.web.server import Server

POLICY = (
    "default-src 'self'; img-src 'self' data: blob:; style-src 'self' 'unsafe-inline'; object-src 'none'; "
    "base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
)
SAFETY = {
    "content-security-policy": POLICY,
    "x-content-type-options": "nosniff",
    "referrer-policy": "same-origin",
    "cross-origin-resource-policy": "same-origin",
}


class Guard:
    def __init__(self, app: ASGIApp, server: Server) -> None:
        self.app = app
        self.server = server

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self.app(scope, receive, send)
        writes = scope["method"] not in ("GET", "HEAD")
        caching = "no-cache" if scope["path"].startswith("/static/") else "no-store"

        async def finish(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in (SAFETY | {"cache-control": caching}).items():
                    headers.setdefault(name, value)
                if writes and scope.get("state", {}).get("admitted"):
                    self.server.changed()
            await send(message)

        objection = self._objection(Headers(scope=scope), writes)
        answer = json({"ok": False, "error": objection}, 403) if objection else self.app
        return await answer(scope, receive, finish)

    def _objection(self, headers: Headers, writes: bool) -> str:
        host = headers.get("host", "")
        if not self._is_ours(host):
            return "The table doesn't answer to that name. Behind a proxy, start it with --url."
        origin = headers.get("origin")
        if writes and origin not in (None, f"http://{host}", f"https://{host}", self.server.public_url or None):
            return "That request came from another site."
        return ""

    def _is_ours(self, host: str) -> bool:
        """Another site can point a name of its own at this computer, but it can't go by a bare address."""
        try:
            name = urlsplit(f"//{host}").hostname or "?"
            if name not in ("localhost", self.server.host_name, urlsplit(self.server.public_url).hostname):
                ip_address(name)
        except ValueError:
            return False
        return True
