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


def test_every_route_turns_away_all_but_those_it_names(evening, guarded):
    callers = {"player": evening.player("Ann", "Pip"), "spectator": evening.spectator(), "guest": evening.guest()}
    stranger, done = evening.stranger(), evening.table.campaign.done
    for route in guarded:
        assert call(stranger, route).status_code == 401, route.path
        for role in callers.keys() - declared(route)[0]:
            expected = 303 if (role, route.path) == ("guest", "/") else 403
            assert call(callers[role], route).status_code == expected, f"{role} at {route.path}"
    assert evening.table.campaign.done == done


def test_an_empty_request_from_those_it_names_is_answered_or_refused_in_words(evening, guarded):
    callers = {"player": evening.player("Ann", "Pip"), "spectator": evening.spectator(), "guest": evening.guest()}
    callers["designer"] = evening.designer
    for route in guarded:
        for role in sorted(declared(route)[0]) if route.path != "/api/events" else []:
            if (role, route.path) != ("guest", "/api/join"):
                assert call(callers[role], route).status_code not in (401, 403, 422, 500), f"{role} at {route.path}"


def test_a_key_also_works_as_a_bearer_token(evening):
    stranger = evening.stranger()
    assert stranger.get("/api/view", headers={"authorization": f"Bearer {evening.server.memory.key}"}).is_success
    for wrong in ("Bearer ", "Bearer nonsense", "Bearer é".encode()):
        assert stranger.get("/api/view", headers={"authorization": wrong}).status_code == 401


def test_the_key_leaves_the_address_and_is_kept_from_scripts(evening):
    reply = evening.stranger().get(f"/enter/{evening.server.memory.key}", follow_redirects=False)
    assert reply.headers["location"] == "/"
    assert "HttpOnly" in reply.headers["set-cookie"]
    assert "no longer good" in evening.stranger().get("/enter/guess").text


@pytest.mark.parametrize("host", ["elsewhere.test", "localhost.elsewhere.test:80", "[oops", ""])
def test_a_name_that_is_not_the_tables_is_refused(evening, host):
    assert evening.designer.get("/api/view", headers={"host": host}).status_code == 403


@pytest.mark.parametrize("origin", ["http://elsewhere.test", "http://localhost:1", "null"])
def test_a_post_from_another_site_is_refused(evening, origin):
    reply = evening.designer.post("/api/command", json={"text": "start allies"}, headers={"origin": origin})
    assert reply.status_code == 403
    assert not evening.table.game.fighting


def test_behind_a_proxy_the_public_name_is_accepted_and_used_in_links(evening):
    evening.server.public_url = "https://table.test"
    headers = {"host": "table.test", "origin": "https://table.test"}
    link = evening.designer.post("/api/invite", json={}, headers=headers).json()["link"]
    assert link.startswith("https://table.test/enter/")
    assert "Secure" in evening.stranger().get(link, follow_redirects=False).headers["set-cookie"]


def test_pages_have_a_policy_and_nothing_loads_from_outside(evening):
    assert "default-src 'self'" in evening.designer.get("/").headers["content-security-policy"]
    assert [evening.designer.get(path).status_code for path in ("/docs", "/redoc", "/openapi.json")] == [404] * 3


def test_one_seats_flood_does_not_stop_the_others(evening):
    ann = evening.player("Ann", "Pip")
    evening.server.rate_limit = RateLimit(burst=3, per_second=0)
    assert [ann.get("/api/view").status_code for _ in range(4)] == [200, 200, 200, 429]
    assert evening.designer.get("/api/view").is_success


@pytest.mark.parametrize("body", [b"{", b"[]", b'{"text": 3}', b'{"text": "\xff"}', b"[" * 50_000])
def test_a_malformed_request_gets_a_sentence(evening, body):
    reply = evening.designer.post("/api/command", content=body)
    assert (reply.status_code, reply.json()["error"][:25]) == (400, "The request can't be read")


def test_a_large_request_is_refused_whether_or_not_it_says_its_size(evening):
    for content in (b" " * 200_000, iter([b" " * 100_000] * 2)):
        reply = evening.designer.post("/api/command", content=content)
        assert (reply.status_code, reply.json()["error"]) == (413, "That is too large: the limit is 100 kB.")
