"""What every request passes through: the checks of Host and Origin, and the security headers."""

from ipaddress import ip_address
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from wildtable.web.access import json
from wildtable.web.reply_types import Refused
from wildtable.web.server import Server

CONTENT_POLICY = (
    "default-src 'self'; img-src 'self' data: blob:; style-src 'self' 'unsafe-inline'; object-src 'none'; "
    "base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
)
SECURITY_HEADERS = {
    "content-security-policy": CONTENT_POLICY,
    "x-content-type-options": "nosniff",
    "referrer-policy": "same-origin",
    "cross-origin-resource-policy": "same-origin",
}


class SecurityMiddleware:
    def __init__(self, app: ASGIApp, server: Server) -> None:
        self.app = app
        self.server = server

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self.app(scope, receive, send)
        writes = scope["method"] not in ("GET", "HEAD")
        caching = "no-cache" if scope["path"].startswith("/static/") else "no-store"

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in (SECURITY_HEADERS | {"cache-control": caching}).items():
                    headers.setdefault(name, value)
            await send(message)

        refusal = self._refusal(Headers(scope=scope), writes)
        answer = json(Refused(error=refusal), 403) if refusal else self.app
        return await answer(scope, receive, send_with_headers)

    def _refusal(self, headers: Headers, writes: bool) -> str:
        host = headers.get("host", "")
        if not self._is_our_host(host):
            return "The table doesn't answer to that name. Behind a proxy, start it with --url."
        origin = headers.get("origin")
        if writes and origin not in (None, f"http://{host}", f"https://{host}", self.server.public_url or None):
            return "That request came from another site."
        return ""

    def _is_our_host(self, host: str) -> bool:
        """Accept the table's own names and any bare address.

        Another site can point a name of its own at this computer, but it can't go by a bare address.
        """
        try:
            name = urlsplit(f"//{host}").hostname or "?"
            if name not in ("localhost", self.server.host_name, urlsplit(self.server.public_url).hostname):
                ip_address(name)
        except ValueError:
            return False
        return True
