"""Every route says who may call it, and turns everybody else away. Routes are found, so a new one is tested too."""

import inspect
import re

import pytest

from wildtable.web.access import RoleCheck
from wildtable.web.rate_limit import RateLimit


@pytest.fixture
def guarded(routes):
    """All but the one that takes its key in the address."""
    return [route for route in routes if route.path != "/enter/{key}"]


def declared(route):
    return [each.call.roles for each in route.dependant.dependencies if isinstance(each.call, RoleCheck)]


def call(client, route):
    path = re.sub(r"\{[^}]*\}", "1", route.path)
    return client.request(min(route.methods), path, follow_redirects=False)


def test_every_route_declares_who_may_call_it(guarded):
    assert len(guarded) > 30
    assert [route.path for route in guarded if len(declared(route)) != 1] == []


def test_every_route_runs_on_the_event_loop_where_the_table_lives(routes):
    assert [route.path for route in routes if not inspect.iscoroutinefunction(route.endpoint)] == []


def test_every_route_turns_away_all_but_those_it_names(web_table, guarded):
    callers = {"player": web_table.player("Ann", "Pip"), "spectator": web_table.spectator(), "guest": web_table.guest()}
    stranger, done = web_table.stranger(), web_table.table.campaign.entries_made
    for route in guarded:
        assert call(stranger, route).status_code == 401, route.path
        for role in callers.keys() - declared(route)[0]:
            expected = 303 if (role, route.path) == ("guest", "/") else 403
            assert call(callers[role], route).status_code == expected, f"{role} at {route.path}"
    assert web_table.table.campaign.entries_made == done


def test_an_empty_request_from_those_it_names_is_answered_or_refused_in_words(web_table, guarded):
    callers = {"player": web_table.player("Ann", "Pip"), "spectator": web_table.spectator(), "guest": web_table.guest()}
    callers["designer"] = web_table.designer
    for route in guarded:
        for role in sorted(declared(route)[0]) if route.path != "/api/events" else []:
            if (role, route.path) != ("guest", "/api/join"):
                assert call(callers[role], route).status_code not in (401, 403, 422, 500), f"{role} at {route.path}"


def test_a_key_also_works_as_a_bearer_token(web_table):
    stranger = web_table.stranger()
    assert stranger.get("/api/view", headers={"authorization": f"Bearer {web_table.server.memory.key}"}).is_success
    for wrong in ("Bearer ", "Bearer nonsense", "Bearer é".encode()):
        assert stranger.get("/api/view", headers={"authorization": wrong}).status_code == 401


def test_the_key_leaves_the_address_and_is_kept_from_scripts(web_table):
    reply = web_table.stranger().get(f"/enter/{web_table.server.memory.key}", follow_redirects=False)
    assert reply.headers["location"] == "/"
    assert "HttpOnly" in reply.headers["set-cookie"]
    assert "no longer good" in web_table.stranger().get("/enter/guess").text


@pytest.mark.parametrize("host", ["elsewhere.test", "localhost.elsewhere.test:80", "[oops", ""])
def test_a_name_that_is_not_the_tables_is_refused(web_table, host):
    assert web_table.designer.get("/api/view", headers={"host": host}).status_code == 403


@pytest.mark.parametrize("origin", ["http://elsewhere.test", "http://localhost:1", "null"])
def test_a_post_from_another_site_is_refused(web_table, origin):
    reply = web_table.designer.post("/api/command", json={"text": "start allies"}, headers={"origin": origin})
    assert reply.status_code == 403
    assert not web_table.table.game.fighting


def test_behind_a_proxy_the_public_name_is_accepted_and_used_in_links(web_table):
    web_table.server.public_url = "https://table.test"
    headers = {"host": "table.test", "origin": "https://table.test"}
    link = web_table.designer.post("/api/invite", json={}, headers=headers).json()["link"]
    assert link.startswith("https://table.test/enter/")
    assert "Secure" in web_table.stranger().get(link, follow_redirects=False).headers["set-cookie"]


def test_pages_have_a_policy_and_nothing_loads_from_outside(web_table):
    assert "default-src 'self'" in web_table.designer.get("/").headers["content-security-policy"]
    assert [web_table.designer.get(path).status_code for path in ("/docs", "/redoc", "/openapi.json")] == [404] * 3


def test_one_seats_flood_does_not_stop_the_others(web_table):
    ann = web_table.player("Ann", "Pip")
    web_table.server.rate_limit = RateLimit(burst=3, per_second=0)
    assert [ann.get("/api/view").status_code for _ in range(4)] == [200, 200, 200, 429]
    assert web_table.designer.get("/api/view").is_success


@pytest.mark.parametrize("body", [b"{", b"[]", b'{"text": 3}', b'{"text": "\xff"}', b"[" * 50_000])
def test_a_malformed_request_gets_a_sentence(web_table, body):
    reply = web_table.designer.post("/api/command", content=body)
    assert (reply.status_code, reply.json()["error"][:25]) == (400, "The request can't be read")


def test_a_large_request_is_refused_whether_or_not_it_says_its_size(web_table):
    for content in (b" " * 200_000, iter([b" " * 100_000] * 2)):
        reply = web_table.designer.post("/api/command", content=content)
        assert (reply.status_code, reply.json()["error"]) == (413, "That is too large: the limit is 100 kB.")
