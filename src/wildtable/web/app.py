"""The web application. Each subpackage of `web` that has a `router` is a feature, and is found by itself.

A feature may also have `NAV`, a list of `Link`s, and folders called `templates` and `static`.
"""

from asyncio import Lock
from collections import defaultdict
from http import HTTPStatus
from importlib import import_module
from pkgutil import iter_modules
from types import ModuleType

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import RedirectResponse
from fastapi.staticfiles import StaticFiles
from msgspec import UNSET
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from wildtable.dice import DiceError
from wildtable.multiplayer.death_warning import NeedsConfirmation
from wildtable.refusal import Refusal
from wildtable.store.disk_faults import disk_fault
from wildtable.web.access import UNREADABLE, GoFirstTo, has_cookie_for_campaign, json, keys_of, render
from wildtable.web.pages import HOME, templates
from wildtable.web.reply_types import Refused
from wildtable.web.request_ids import RequestIdMiddleware
from wildtable.web.security import SecurityMiddleware
from wildtable.web.server import Server

_STATUS_SENTENCES = {404: "There is no such page.", 405: "That address doesn't take that kind of request."}
_PARAMETER_FAULTS = {
    "missing": "is missing",
    "int_parsing": "should be a whole number",
    "int_parsing_size": "is too large a number",
    "float_parsing": "should be a number",
    "bool_parsing": "should be true or false",
    "literal_error": "should be {expected}",
    "greater_than_equal": "should be at least {ge}",
    "less_than_equal": "should be at most {le}",
    "string_too_long": "should have at most {max_length} characters",
    "too_long": "should be given at most {max_length} times",
}


def features() -> dict[str, ModuleType]:
    """Return the feature packages by name, with the table's own routes first."""
    names = dict.fromkeys(["routes", *[found.name for found in iter_modules([str(HOME)]) if found.ispkg]])
    packages = {name: import_module(f"{__package__}.{name}") for name in names}
    return {name: package for name, package in packages.items() if hasattr(package, "router")}


def create_app(server: Server) -> FastAPI:
    app = FastAPI(openapi_url=None, redirect_slashes=False)
    found = features()
    app.state.server = server
    app.state.job_turns = defaultdict(Lock)
    app.state.templates = templates(tuple(found))
    app.state.nav = [link for feature in found.values() for link in getattr(feature, "NAV", [])]
    for name, feature in found.items():
        app.include_router(feature.router)
        if (HOME / name / "static").is_dir():
            app.mount(f"/static/{name}", StaticFiles(directory=HOME / name / "static"))
    app.mount("/static", StaticFiles(directory=HOME / "static", check_dir=False))
    for kind in (Refusal, DiceError, HTTPException, RequestValidationError, ClientDisconnect, OSError, Exception):
        app.add_exception_handler(kind, _error_response)
    app.add_middleware(RequestIdMiddleware, server=server)
    app.add_middleware(SecurityMiddleware, server=server)
    return app


async def _error_response(http: Request, error: Exception) -> Response:
    status, sentence = _status_and_sentence(error)
    if http.method != "GET" or http.url.path.startswith(("/api/", "/static/")):
        response = json(Refused(error=sentence, confirm=True if status == 409 else UNSET), status)
    elif isinstance(error, GoFirstTo):
        return RedirectResponse(error.url, 303)
    else:
        seat = http.app.state.server.seat_for(keys_of(http))
        context = {"error": sentence, "status": status, "seat_was_lost": has_cookie_for_campaign(http)}
        response = render(http, seat, "refused.html", context, status)
    if isinstance(error, HTTPException):
        response.headers.update(error.headers or {})
    return response


def _status_and_sentence(error: Exception) -> tuple[int, str]:
    match error:
        case NeedsConfirmation():
            return 409, str(error)
        case Refusal() | DiceError():
            return 400, str(error)
        case HTTPException() if error.detail == HTTPStatus(error.status_code).phrase:
            return error.status_code, _STATUS_SENTENCES.get(error.status_code, f"{UNREADABLE}.")
        case HTTPException():
            return error.status_code, error.detail
        case RequestValidationError():
            return 400, f"{UNREADABLE}: {_wrong_parameter(error)}."
        case ClientDisconnect():
            return 400, "The request broke off."
        case OSError(errno=int()):
            return 400, f"The table's disk refused that, so nothing was changed: {disk_fault(error)}."
    return 500, "Wildtable ran into a fault of its own. The details are in the Designer's terminal."


def _wrong_parameter(error: RequestValidationError) -> str:
    """Say which part of a request's address is wrong, and why."""
    fault = error.errors()[0]
    cause = _PARAMETER_FAULTS.get(fault["type"], "has a value that doesn't fit there")
    return f"“{fault['loc'][1]}” {cause.format_map(fault.get('ctx', {}))}"
