"""What the forecast costs the table, and how soon the lab's pages have their answers.

Usage: python benchmarks/forecast.py [COMMANDS]

A real server on loopback takes a command every fifth of a second, in stretches with and without a page that looks at
the forecast between every two commands. Each command begins the forecast afresh, so its worker is never done.
"""

import subprocess
import sys
import tempfile
import time
from contextlib import closing, contextmanager
from pathlib import Path
from statistics import median, quantiles

import httpx2
from mirror_matches import mirror_match

from wildtable.web.server import Server

STRETCH = 10  # commands
FIELDS = {"4 v 4 on 20 x 20": {}, "20 v 20 on 60 x 60": {"team": 20, "size": 60}}


@contextmanager
def table(game):
    with tempfile.TemporaryDirectory() as folder:
        with closing(Server(Path(folder))) as server:
            server.begin(game, seed=1)
        options = ["--no-browser", "--host", "127.0.0.1", "--port", "0", "--data", folder]
        command = [sys.executable, "-m", "wildtable", "serve", *options]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
            try:
                link = server.stdout.readline().split()[-1]
                with httpx2.Client(base_url=link.split("/enter/")[0], trust_env=False, timeout=600) as client:
                    client.get(link)
                    yield client
            finally:
                server.terminate()


def timed(request, *arguments, **options):
    began = time.perf_counter()
    request(*arguments, **options).raise_for_status()
    return 1000 * (time.perf_counter() - began)


def seconds_until(client, path, test):
    began = time.perf_counter()
    while not test(client.get(path).json()):
        time.sleep(0.35)
    return time.perf_counter() - began


def answer_times(client, name, commands):
    times = {"off": [], "on": [], "look": []}
    for number in range(commands):
        polling = number // STRETCH % 2
        if polling:
            times["look"].append(timed(client.get, "/api/lab/forecast"))
        else:
            client.get("/api/lab/trials")  # so that both stretches have as many requests
        time.sleep(0.2 if polling or number % STRETCH else 1.5)  # time for the last look's fights to end
        command = {"text": f'set "{name}" hp {5 + number % 2}'}
        times["on" if polling else "off"].append(timed(client.post, "/api/command", json=command))
    return times


def measure(game, commands):
    with table(game) as client:
        client.post("/api/command", json={"text": "start"})
        first = seconds_until(client, "/api/lab/forecast", lambda forecast: forecast["verdict"])
        print(f"  the first word, with a new worker: {first:.1f} s")
        times = answer_times(client, game.creatures[0].name, commands)
        for kind, title in {"off": "a command, forecast off", "on": "a command, forecast on", "look": "a look"}.items():
            print(f"  {title}: {median(times[kind]):.1f} ms, 9 in 10 under {quantiles(times[kind], n=10)[-1]:.1f}")
        print(f"  on / off: {median(times['on']) / median(times['off']):.2f}")
        for tactic in ("greedy", "expert"):
            client.post("/api/lab/autoplay", json={"tactic": tactic})
            soonest = min(timed(client.get, "/api/lab/suggestion") for _ in range(2))
            print(f"  a suggested turn, {tactic}: {soonest:.0f} ms")
        id = client.post("/api/lab/simulation", json={"scene": 0, "fights": 2}).json()["simulation"]["id"]
        seconds_until(client, "/api/lab/trials", lambda trials: not trials["simulation"]["running"])
        fights = [timed(client.get, "/api/lab/fight", params={"simulation": id, "fight": fight}) for fight in (1, 2)]
        print(f"  a fight to watch: {fights[0]:.0f} ms with a new worker, then {fights[1]:.0f} ms")


if __name__ == "__main__":
    for title, size in FIELDS.items():
        print(title)
        measure(mirror_match("animalia", 1, **size), int(sys.argv[1]) if sys.argv[1:] else 200)
