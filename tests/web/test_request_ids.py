"""A post with a request id acts once, and a post that names its campaign acts in no other."""

import asyncio
import sqlite3
from contextlib import closing

import httpx2
import pytest
from serving import SCENE

from wildtable.store.replies import REPLIES_KEPT

HURT = {"text": "damage Pip 1"}


def hp(web_table):
    return web_table.table.game["Pip"].hp


def test_the_same_id_acts_once_and_gets_the_first_answer_even_after_a_restart(web_table):
    designer = web_table.designer
    first = designer.tell("/api/command", **HURT, request="a")
    designer.do("damage Moss 1")
    assert designer.tell("/api/command", request="a", **HURT) == first
    web_table.restart()
    assert designer.tell("/api/command", **HURT, request="a") == first
    assert hp(web_table) == 19
    designer.tell("/api/command", **HURT, request=7)
    designer.tell("/api/command", **HURT)
    designer.tell("/api/command", **HURT)
    assert hp(web_table) == 16


def test_the_same_id_with_another_body_or_address_is_refused(web_table):
    designer = web_table.designer
    designer.tell("/api/command", **HURT, request="a")
    assert "different request" in designer.refused("damage Pip 2", request="a")
    assert "different request" in designer.refused(path="/api/notes", **HURT, request="a")
    assert "“request” should be" in designer.refused(**HURT, request=["a"])
    assert "at most 200 characters" in designer.refused(**HURT, request="a" * 201)
    assert hp(web_table) == 19


def test_each_seat_has_its_own_ids_and_a_refusal_is_not_remembered(web_table):
    ann = web_table.player("Ann", "Pip")
    web_table.designer.tell("/api/settings", paused=True, request="a")
    assert "paused" in ann.refused("Pip move A1", request="a")
    web_table.designer.tell("/api/settings", paused=False)
    ann.tell("/api/command", text="Pip move A1", request="a")
    assert ann.creature("Pip")["at"] == "A1"


def test_a_seats_last_200_are_remembered_and_none_is_exported(web_table, tmp_path):
    designer = web_table.designer
    web_table.table.campaign.database.connection.execute("PRAGMA synchronous = OFF")
    designer.tell("/api/command", **HURT, request="oldest")
    designer.tell("/api/command", **HURT, request="kept")
    for number in range(REPLIES_KEPT - 1):
        designer.tell("/api/ping", square="A1", request=number)
    designer.tell("/api/command", **HURT, request="kept")
    assert hp(web_table) == 18
    designer.tell("/api/command", **HURT, request="oldest")
    assert hp(web_table) == 17
    (tmp_path / "export").write_bytes(designer.get("/api/prep/campaign/export").content)
    assert b"oldest" not in (tmp_path / "export").read_bytes()
    with closing(sqlite3.connect(tmp_path / "export")) as export:
        assert export.execute("SELECT * FROM replies").fetchall() == []


def test_a_guest_whose_answer_was_lost_gets_the_same_seat(web_table):
    guest, body = web_table.guest(), {"name": "Ann", "creature": "Pip", "request": "long and random"}
    invitation = dict(guest.cookies)
    first = guest.post("/api/join", json=body)
    assert guest.post("/api/join", json=body).headers["set-cookie"] == first.headers["set-cookie"]
    web_table.restart()
    guest.cookies = invitation
    assert guest.post("/api/join", json=body).headers["set-cookie"] == first.headers["set-cookie"]
    assert [seat.name for seat in web_table.server.room.seats.players] == ["Ann"]


def test_a_change_and_its_answer_are_one_commit(web_table):
    statements = []
    web_table.table.campaign.database.connection.set_trace_callback(statements.append)
    web_table.designer.tell("/api/command", **HURT, request="a")
    writes = [each.split(" VALUES")[0].split()[-1] for each in statements if each.startswith(("INSERT", "COMMIT"))]
    assert writes.count("COMMIT") == 1
    assert writes.index("entries") < writes.index("replies") < writes.index("COMMIT")


def test_what_a_task_that_a_post_started_changes_later_is_committed(web_table):
    go, tasks = asyncio.Event(), []

    async def hurt_later():
        await go.wait()
        web_table.table.do("damage Pip 1")

    async def finish():
        go.set()
        await tasks[0]

    web_table.server.room.watchers.append(lambda: tasks or tasks.append(asyncio.create_task(hurt_later())))
    web_table.designer.tell("/api/settings", paused=False, request="a")
    web_table.portal.call(finish)
    web_table.restart()
    assert hp(web_table) == 19


@pytest.mark.parametrize("padding", [0, 1_500_000])
def test_two_copies_in_flight_at_once_act_once_and_a_stalled_one_blocks_neither(web_table, padding):
    file = f"{SCENE}\n#{' ' * padding}".encode()
    address = "/api/prep/scenes/upload?name=yard.toml&request=a"

    async def in_pieces(stall=0):
        for piece in (file[:100], file[100:-1]):
            yield piece
            await asyncio.sleep(0)
        await asyncio.sleep(stall)
        yield file[-1:]

    async def send_three():
        transport, cookies = httpx2.ASGITransport(web_table.app), dict(web_table.designer.cookies)
        async with httpx2.AsyncClient(transport=transport, base_url="http://localhost", cookies=cookies) as client:
            stalled = asyncio.create_task(client.post(address, content=in_pieces(stall=60)))
            replies = await asyncio.gather(*[client.post(address, content=in_pieces()) for _ in range(2)])
            stalled.cancel()
            return replies

    first, second = web_table.portal.call(send_three)
    assert (first.status_code, first.content) == (200, second.content)
    assert "different request" in web_table.designer.post(address, content=file + b"\n").json()["error"]
    assert len(web_table.table.scenes.names) == 2


def test_beginning_and_importing_a_campaign_act_once_with_none_open(web_table, make_web_table):
    file, empty = web_table.designer.get("/api/prep/campaign/export").content, make_web_table()
    for _ in range(2):
        assert empty.designer.post("/api/prep/campaign/import?request=a", content=file).is_success
    for _ in range(2):
        empty.designer.tell("/api/campaigns/new", game="animalia", request="b")
    assert len(empty.designer.read("/api/campaigns")["campaigns"]) == 2


def test_every_post_takes_an_id_and_is_not_run_again_when_its_answer_is_dropped(web_table, routes, monkeypatch):
    """Each route has its own answer replaced by a count of its runs, so that none needs a body that suits it."""
    runs = []

    async def count_run(request, **_):
        runs.append(request.http.url.path)
        assert b"request" not in await request.upload(100)
        request.table.note("It ran.")
        return request.ok(runs=len(runs))

    posts = [route for route in routes if "POST" in route.methods]
    monkeypatch.setattr("fastapi.routing.run_endpoint_function", lambda values, **_: count_run(**values))
    for route in posts:
        query = {field.alias: "0" for field in route.dependant.query_params if field.field_info.is_required()}
        for how in ({"json": {"request": route.path}}, {"content": b"a file"}):
            params = query if "json" in how else query | {"request": f"upload to {route.path}"}
            dropped, again = (web_table.designer.post(route.path, params=params, **how) for _ in range(2))
            assert (again.status_code, again.content) == (200, dropped.content), route.path
    assert len(posts) > 45
    assert runs == [route.path for route in posts for _ in range(2)]


def test_a_post_for_a_campaign_that_is_no_longer_open_is_refused(web_table):
    designer, stale = web_table.designer, {"wildtable-campaign": "The%20Yard"}
    assert designer.post("/api/prep/scenes/add", json={"name": "Crypt"}, headers=stale).is_success
    designer.tell("/api/campaigns/new", game="animalia", name="Märsh")
    designer.tell("/api/prep/scenes/add", name="Cave")
    refused = designer.post("/api/prep/scenes/delete", json={"scene": 1}, headers=stale)
    assert "This page is for The Yard, but Märsh is open now" in refused.json()["error"]
    assert web_table.table.scenes.names[1] == "Cave"
    assert designer.post("/api/ping", json={"square": "A1"}, headers={"wildtable-campaign": "M%C3%A4rsh"}).is_success
    assert designer.post("/api/campaigns/open", json={"id": "The Yard"}, headers=stale).is_success
