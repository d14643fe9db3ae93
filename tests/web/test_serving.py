"""A real server, on loopback only: its streams, its restarts and its ways of ending."""

import asyncio
import json
import signal
import socket
import subprocess
import sys
from contextlib import contextmanager

import httpx2
import pytest

from wildtable.web import listening, streams


@contextmanager
def following(client):
    with client.stream("GET", "/api/events") as reply:
        lines = reply.iter_lines()
        yield ((line[7:], json.loads(next(lines)[6:])) for line in lines if line.startswith("event: "))


def serve(*options):
    command = [sys.executable, "-m", "wildtable", "serve", "--no-browser", *map(str, options)]
    return subprocess.run(command, capture_output=True, text=True, timeout=60)


def test_a_stream_sends_the_whole_view_then_only_what_is_new_for_that_seat(served):
    designer = served.begin().api
    ann = served.player("Ann", "Pip")
    with following(ann) as events:
        assert next(events) == ("view", ann.view())
        assert [seat["online"] for seat in designer.view()["seats"]] == [False, True]
        designer.do("add Rat at H1 hidden", '"Rat 2" move H2')
        designer.tell("/api/ping", square="b2")
        assert next(events) == ("ping", {"square": "B2", "by": "Designer"})
        designer.do("damage Pip 1")
        assert next(events)[1].keys() == {"creatures", "log", "stamp"}
        designer.tell("/api/seats/remove", seat="player1")
        assert list(events) == [("gone", None)]


def test_the_table_sees_a_phone_drop_out(served):
    ann = served.begin().player("Ann", "Pip")
    with following(served.api) as events:
        next(events)
        with following(ann):
            assert next(events)[1]["seats"][1]["online"]
        assert not next(events)[1]["seats"][1]["online"]


def test_a_quiet_stream_has_a_heartbeat(monkeypatch):
    async def listen():
        stream = streams.Streams().follow("seat", dict)
        return [await anext(stream) for _ in range(3)][1:]

    monkeypatch.setattr(streams, "SECONDS_BETWEEN_BEATS", 0.01)
    assert asyncio.run(listen()) == [b"event: beat\ndata: null\n\n"] * 2


def test_nothing_is_lost_to_a_kill_and_every_key_still_works(served):
    ann = served.begin().player("Ann", "Pip")
    served.api.do("start allies")
    ann.do("Pip attack Rat")
    before = ann.view(), served.api.view()
    served.kill()
    served.start()
    assert (ann.view(), served.api.view()) == before


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_ctrl_c_ends_well_even_with_a_stream_open(served, stop):
    with following(served.begin().api) as events:
        next(events)
        served.process.send_signal(stop)
        assert list(events) == []
    assert served.process.wait(30) == 0
    assert "everything is saved" in served.process.stdout.read()


def test_a_second_start_points_to_the_table_that_is_running(served):
    second = serve("--data", served.start().folder, "--port", 0)
    assert (second.returncode, served.link in second.stderr) == (2, True)
    assert second.stderr.startswith("Another table is using")


def test_a_busy_port_is_refused_if_it_was_asked_for_and_otherwise_passed_over(tmp_path, monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        port = busy.getsockname()[1]
        refused = serve("--data", tmp_path, "--port", port)
        assert (refused.returncode, refused.stderr.split(" is ")[0]) == (2, f"Port {port}")
        monkeypatch.setattr(listening, "PORTS_TRIED", 0)
        with listening.bind_port("127.0.0.1", None, port) as other:
            assert other.getsockname()[1] != port


@pytest.mark.skipif(sys.platform != "linux", reason="a second loopback address stands in for the network")
def test_it_listens_beyond_this_computer_only_while_players_are_expected(web_table, monkeypatch):
    async def reachable(client, port):
        await asyncio.sleep(0.4)
        try:
            return (await client.get(f"http://127.0.0.2:{port}/api/view")).is_success
        except httpx2.ConnectError:
            return False

    async def story(listener):
        serving, states = asyncio.create_task(listener.run()), []
        key = {"authorization": f"Bearer {web_table.server.memory.key}", "connection": "close"}
        async with httpx2.AsyncClient(headers=key, trust_env=False) as client:
            for wanted in (True, False):
                states.append(await reachable(client, listener.port))
                reply = await client.post(f"http://127.0.0.1:{listener.port}/api/invite", json={"open": wanted})
                states.append((reply.json()["link"] or "").split(":")[1:2])
            states.append(await reachable(client, listener.port))
        serving.cancel()
        return states

    monkeypatch.setattr(listening, "local_addresses", lambda: ["127.0.0.2"])
    with listening.bind_port("127.0.0.1", 0, 0) as own:
        states = asyncio.run(story(listening.Listener(web_table.server, own, None)))
    assert states == [False, ["//127.0.0.2"], True, [], False]


def test_the_server_prints_no_key_but_the_designers_link(served, capfd):
    ann = served.begin().player("Ann", "Pip")
    ann.do("Pip check arm")
    ann.get("/nowhere")
    served.process.terminate()
    printed = served.process.stdout.read() + capfd.readouterr().err
    assert "everything is saved" in printed
    assert "/enter/" not in printed
    assert [key for key in ann.cookies.values() if key in printed] == []
