"""Invitations, taking a seat, and the Designer's say over seats."""

import io
from typing import Any

import segno
from fastapi import APIRouter, HTTPException, Request, Response
from fastapi.responses import RedirectResponse
from msgspec import Struct

from wildtable.core.creature import Creature
from wildtable.core.errors import Refusal
from wildtable.web.access import Designer, Joining, Visit, hand_over, keys_of
from wildtable.web.house import House
from wildtable.web.seats import new_key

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
async def enter(request: Request, key: str) -> Response:
    """The one route that takes its key in the address. It swaps that for a cookie, and leaves the address behind."""
    house: House = request.app.state.house
    seat, had = house.seat_for([key]), house.seat_for(keys_of(request))
    if seat is None:
        raise HTTPException(401, "That link is no longer good. Ask the Designer for a new one.")
    if had and had.role in ("designer", "player") and seat.role in ("guest", "spectator"):
        watching = had.designer and seat.role == "spectator"
        return RedirectResponse("/?as=spectator" if watching else "/", 303)  # scanning it again loses nobody a seat
    return hand_over(request, RedirectResponse("/", 303), seat, key)


def _heroes(visit: Visit) -> list[Creature]:
    return [creature for creature in visit.table.game.creatures if creature.sheet.player]


def _on_offer(visit: Visit) -> list[dict[str, Any]]:
    owner = visit.room.seats.owner
    return [
        {"name": hero.name, "icon": hero.sheet.fields.get("icon", ""), "taken": not owner(hero).designer}
        for hero in _heroes(visit)
    ]


@router.get("/join")
async def join_page(visit: Joining) -> Response:
    return visit.render("join.html", heroes=_on_offer(visit))


@router.get("/api/join")
async def heroes(visit: Joining) -> Response:
    return visit.json({"heroes": _on_offer(visit)})


@router.post("/api/join")
async def join(visit: Joining) -> Response:
    asked, seats = await visit.body(Arrival), visit.room.seats
    if not asked.creature:
        if visit.seat.role != "guest":
            return visit.ok()
        seat = seats.spectator if asked.watch else seats.add(asked.name)
        return hand_over(visit.request, visit.ok(), seat, seat.key)
    hero = next((hero for hero in _heroes(visit) if hero.name == asked.creature), None)
    if hero is None:
        raise Refusal(f"The party has nobody called “{asked.creature}”.")
    if seats.owner(hero) not in (seats.designer, visit.seat):
        raise Refusal(f"{seats.owner(hero).name} is already playing {hero.name}. Choose another.")
    return visit.seat_with(hero.name, asked.name)


def _links(visit: Visit, key: str) -> list[str]:
    addresses = visit.house.addresses() or [str(visit.request.base_url).rstrip("/")]
    return [f"{address}/enter/{key}" for address in addresses]


def _invitation(visit: Visit) -> dict[str, Any]:
    seats = visit.room.seats
    if not seats.guest.key:
        return {"ok": True, "open": False, "link": None, "other_links": [], "watch_link": None, "qr": None}
    link, *others = _links(visit, seats.guest.key)
    return {
        "ok": True,
        "open": True,
        "link": link,
        "other_links": others,
        "watch_link": _links(visit, seats.spectator.key)[0],
        "qr": "/api/invite/qr.svg",
        "warning": "" if visit.house.addresses() else "This computer is on no local network, so no phone can reach it.",
    }


@router.get("/api/invite")
async def invitation(visit: Designer) -> Response:
    return visit.json(_invitation(visit))


@router.post("/api/invite")
async def invite(visit: Designer) -> Response:
    """Closing it spoils the link for good. Those who have a seat keep it."""
    wanted, seats = (await visit.body(Inviting)).open, visit.room.seats
    seats.guest.key = (seats.guest.key or new_key()) if wanted else ""
    seats.spectator.key = seats.spectator.key or new_key()
    seats.save()
    visit.house.addresses()
    return visit.json(_invitation(visit))


@router.get("/api/invite/qr.svg")
async def qr_code(visit: Designer, seat: str = "guest") -> Response:
    key = visit.room.seats[seat].key
    if not key:
        raise Refusal("Nobody is invited yet.")
    picture = io.BytesIO()
    segno.make(_links(visit, key)[0], error="m").save(picture, kind="svg", scale=6, light="white", omitsize=True)
    return Response(picture.getvalue(), media_type="image/svg+xml")


@router.post("/api/seats/assign")
async def assign(visit: Designer) -> Response:
    """In the open scene, the seat is left with just these creatures."""
    asked, seats, game = await visit.body(Seating), visit.room.seats, visit.table.game
    seat, wanted = seats[asked.seat], [game[name] for name in asked.creatures]
    if seat.role not in ("player", "designer"):
        raise Refusal("Only a player can be given creatures.")
    for creature in game.creatures:
        if creature in wanted:
            seats.give(seat, creature)
        elif seats.owner(creature) is seat and not seat.designer:
            seats.give(seats.designer, creature)
    return visit.ok()


@router.post("/api/seats/remove")
async def remove(visit: Designer) -> Response:
    """An open invitation gets a new link, since whoever was removed still has the old one."""
    asked, seats = await visit.body(Seating), visit.room.seats
    seats.remove(seats[asked.seat])
    seats.guest.key = seats.guest.key and new_key()
    seats.save()
    visit.house.addresses()
    return visit.ok()


@router.post("/api/seats/link")
async def link(visit: Designer) -> Response:
    """A new key for a player's seat, as for a new phone. The old one stops working."""
    seat = visit.room.seats[(await visit.body(Seating)).seat]
    if seat.role != "player":
        raise Refusal("Only a player's seat has a link of its own.")
    seat.key = new_key()
    visit.room.seats.save()
    return visit.ok(link=_links(visit, seat.key)[0], qr=f"/api/invite/qr.svg?seat={seat.id}")
