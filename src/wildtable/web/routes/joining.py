"""Invitations, taking a seat, and the Designer's changes to seats."""

import io

import segno
from fastapi import APIRouter, HTTPException, Request, Response
from fastapi.responses import RedirectResponse
from msgspec import Struct

from wildtable.core.creature import Creature
from wildtable.core.facts import ATTACKS, SCORES, facts_of
from wildtable.core.game import Game
from wildtable.multiplayer.joining import heroes
from wildtable.multiplayer.seats import PLAYING
from wildtable.refusal import Refusal
from wildtable.web.access import Designer, Joining, SeatRequest, keys_of, render, set_key_cookie
from wildtable.web.reply_types import Hero, Heroes, Invitation, SeatLink, SeatRemoved
from wildtable.web.server import Server

router = APIRouter()


class InviteBody(Struct):
    open: bool = True


class JoinBody(Struct):
    name: str = ""
    creature: str = ""
    watch: bool = False


class SeatBody(Struct):
    seat: str
    creatures: list[str] = []


class RenameSeatBody(Struct):
    seat: str
    name: str


@router.get("/enter/{key}")
async def enter(http: Request, key: str, switch: bool = False) -> Response:
    """This is the one route that takes its key in the address. It swaps that for a cookie, and redirects.

    A browser that would lose its seat for another is asked first, and comes back with `switch`.
    """
    server: Server = http.app.state.server
    seat, present_seat = server.seat_for([key]), server.seat_for(keys_of(http))
    if seat is None:
        raise HTTPException(401, "That link is no longer good. Ask the Designer for a new one.")
    if present_seat and present_seat.role in ("designer", "player") and seat.role in ("guest", "spectator"):
        watching = present_seat.designer and seat.role == "spectator"
        return RedirectResponse("/?as=spectator" if watching else "/", 303)  # scanning it again loses nobody a seat
    seated = present_seat is not None and present_seat.role in ("player", "spectator")
    if seated and seat.role in PLAYING and seat is not present_seat and not switch:
        return render(http, present_seat, "switch-seat.html", {"other": seat})
    page = "/join" if seated and seat.role == "guest" else "/"
    return set_key_cookie(http, RedirectResponse(page, 303), seat, key)


def _summary(game: Game, hero: Creature) -> str:
    facts = facts_of(game, hero)
    scores = [f"{fact.label} {fact.value}" for fact in facts if fact.group == SCORES]
    attacks = [fact.label for fact in facts if fact.group == ATTACKS]
    return " · ".join([f"HP {hero.hp} of {hero.sheet.max_hp}", *scores, *filter(None, [", ".join(attacks)])])


def _heroes(request: SeatRequest) -> list[Hero]:
    game = request.game
    return [
        Hero(
            hero.name,
            hero.sheet.fields.get("icon", ""),
            taken=not request.room.seats.owner(hero).designer,
            about=hero.sheet.fields.get("about", ""),
            summary=_summary(game, hero),
        )
        for hero in heroes(game)
    ]


@router.get("/join")
async def join_page(request: Joining) -> Response:
    return request.render("join.html", heroes=_heroes(request))


@router.get("/api/join")
async def list_heroes(request: Joining) -> Response:
    return request.json(Heroes(_heroes(request)))


@router.post("/api/join")
async def join(request: Joining) -> Response:
    body = await request.body(JoinBody)
    return request.seated_as(request.room.join(request.seat, body.name, body.creature, watch=body.watch))


def _links(request: SeatRequest, key: str) -> list[str]:
    addresses = request.server.addresses() or [str(request.http.base_url).rstrip("/")]
    return [f"{address}/enter/{key}" for address in addresses]


def _invitation(request: SeatRequest) -> Invitation:
    seats = request.room.seats
    if not seats.guest.key:
        return Invitation(open=False)
    link, *other_links = _links(request, seats.guest.key)
    return Invitation(
        open=True,
        link=link,
        other_links=other_links,
        watch_link=_links(request, seats.spectator.key)[0],
        qr="/api/invite/qr.svg",
        warning="" if request.server.addresses() else "This computer is on no local network, so no phone can reach it.",
    )


@router.get("/api/invite")
async def invitation(request: Designer) -> Response:
    return request.json(_invitation(request))


@router.post("/api/invite")
async def invite(request: Designer) -> Response:
    body = await request.body(InviteBody)
    request.room.invite(body.open)
    request.server.update_listening()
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
    body, room = await request.body(SeatBody), request.room
    room.assign(room.seats[body.seat], body.creatures)
    return request.ok()


@router.post("/api/seats/remove")
async def remove(request: Designer) -> Response:
    body, room = await request.body(SeatBody), request.room
    room.remove_seat(room.seats[body.seat])
    request.server.update_listening()
    return request.json(SeatRemoved(invitation=_invitation(request) if room.seats.guest.key else None))


@router.post("/api/seats/rename")
async def rename(request: Designer) -> Response:
    body, room = await request.body(RenameSeatBody), request.room
    room.rename_seat(room.seats[body.seat], body.name)
    return request.ok()


@router.post("/api/seats/link")
async def new_link(request: Designer) -> Response:
    body, room = await request.body(SeatBody), request.room
    seat = room.seats[body.seat]
    room.renew_key(seat)
    return request.json(SeatLink(link=_links(request, seat.key)[0], qr=f"/api/invite/qr.svg?seat={seat.id}"))
