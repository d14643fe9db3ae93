"""Invitations, taking a seat, and the Designer's say over seats."""

import io
from typing import Any

import segno
from fastapi import APIRouter, HTTPException, Request, Response
from fastapi.responses import RedirectResponse
from msgspec import Struct

from wildtable.core.creature import Creature
from wildtable.multiplayer.seats import new_key
from wildtable.refusal import Refusal
from wildtable.web.access import Designer, Joining, SeatRequest, hand_over, keys_of
from wildtable.web.server import Server

router = APIRouter()


class Inviting(Struct):
    open: bool = True


class Arrival(Struct):
    name: str = ""
    creature: str = ""
    watch: bool = False


class Seating(Struct):
    seat: str
    creatures: list[str] = []


@router.get("/enter/{key}")
async def enter(http: Request, key: str) -> Response:
    """The one route that takes its key in the address. It swaps that for a cookie, and leaves the address behind."""
    server: Server = http.app.state.server
    seat, had = server.seat_for([key]), server.seat_for(keys_of(http))
    if seat is None:
        raise HTTPException(401, "That link is no longer good. Ask the Designer for a new one.")
    if had and had.role in ("designer", "player") and seat.role in ("guest", "spectator"):
        watching = had.designer and seat.role == "spectator"
        return RedirectResponse("/?as=spectator" if watching else "/", 303)  # scanning it again loses nobody a seat
    return hand_over(http, RedirectResponse("/", 303), seat, key)


def _heroes(request: SeatRequest) -> list[Creature]:
    return [creature for creature in request.table.game.creatures if creature.sheet.player]


def _on_offer(request: SeatRequest) -> list[dict[str, Any]]:
    owner = request.room.seats.owner
    return [
        {"name": hero.name, "icon": hero.sheet.fields.get("icon", ""), "taken": not owner(hero).designer}
        for hero in _heroes(request)
    ]


@router.get("/join")
async def join_page(request: Joining) -> Response:
    return request.render("join.html", heroes=_on_offer(request))


@router.get("/api/join")
async def heroes(request: Joining) -> Response:
    return request.json({"heroes": _on_offer(request)})


@router.post("/api/join")
async def join(request: Joining) -> Response:
    asked, seats = await request.body(Arrival), request.room.seats
    if not asked.creature:
        if request.seat.role != "guest":
            return request.ok()
        seat = seats.spectator if asked.watch else seats.add(asked.name)
        return hand_over(request.http, request.ok(), seat, seat.key)
    hero = next((hero for hero in _heroes(request) if hero.name == asked.creature), None)
    if hero is None:
        raise Refusal(f"The party has nobody called “{asked.creature}”.")
    if seats.owner(hero) not in (seats.designer, request.seat):
        raise Refusal(f"{seats.owner(hero).name} is already playing {hero.name}. Choose another.")
    return request.seat_with(hero.name, asked.name)


def _links(request: SeatRequest, key: str) -> list[str]:
    addresses = request.server.addresses() or [str(request.http.base_url).rstrip("/")]
    return [f"{address}/enter/{key}" for address in addresses]


def _invitation(request: SeatRequest) -> dict[str, Any]:
    seats = request.room.seats
    if not seats.guest.key:
        return {"ok": True, "open": False, "link": None, "other_links": [], "watch_link": None, "qr": None}
    link, *others = _links(request, seats.guest.key)
    return {
        "ok": True,
        "open": True,
        "link": link,
        "other_links": others,
        "watch_link": _links(request, seats.spectator.key)[0],
        "qr": "/api/invite/qr.svg",
        "warning": ""
        if request.server.addresses()
        else "This computer is on no local network, so no phone can reach it.",
    }


@router.get("/api/invite")
async def invitation(request: Designer) -> Response:
    return request.json(_invitation(request))


@router.post("/api/invite")
async def invite(request: Designer) -> Response:
    """Closing it spoils the link for good. Those who have a seat keep it."""
    wanted, seats = (await request.body(Inviting)).open, request.room.seats
    seats.guest.key = (seats.guest.key or new_key()) if wanted else ""
    seats.spectator.key = seats.spectator.key or new_key()
    seats.save()
    request.server.addresses()
    return request.json(_invitation(request))


@router.get("/api/invite/qr.svg")
async def qr_code(request: Designer, seat: str = "guest") -> Response:
    key = request.room.seats[seat].key
    if not key:
        raise Refusal("Nobody is invited yet.")
    picture = io.BytesIO()
    segno.make(_links(request, key)[0], error="m").save(picture, kind="svg", scale=6, light="white", omitsize=True)
    return Response(picture.getvalue(), media_type="image/svg+xml")


@router.post("/api/seats/assign")
async def assign(request: Designer) -> Response:
    """In the open scene, the seat is left with just these creatures."""
    asked, seats, game = await request.body(Seating), request.room.seats, request.table.game
    seat, wanted = seats[asked.seat], [game[name] for name in asked.creatures]
    if seat.role not in ("player", "designer"):
        raise Refusal("Only a player can be given creatures.")
    for creature in game.creatures:
        if creature in wanted:
            seats.give(seat, creature)
        elif seats.owner(creature) is seat and not seat.designer:
            seats.give(seats.designer, creature)
    return request.ok()


@router.post("/api/seats/remove")
async def remove(request: Designer) -> Response:
    """An open invitation gets a new link, since whoever was removed still has the old one."""
    asked, seats = await request.body(Seating), request.room.seats
    seats.remove(seats[asked.seat])
    seats.guest.key = seats.guest.key and new_key()
    seats.save()
    request.server.addresses()
    return request.ok()


@router.post("/api/seats/link")
async def link(request: Designer) -> Response:
    """A new key for a player's seat, as for a new phone. The old one stops working."""
    seat = request.room.seats[(await request.body(Seating)).seat]
    if seat.role != "player":
        raise Refusal("Only a player's seat has a link of its own.")
    seat.key = new_key()
    request.room.seats.save()
    return request.ok(link=_links(request, seat.key)[0], qr=f"/api/invite/qr.svg?seat={seat.id}")
