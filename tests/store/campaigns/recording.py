"""What a campaign shows. `make.py` records it under one release, and the tests compare a later release with that.

It uses only the documented Python and HTTP interfaces, so that it runs under every release.
"""

import hashlib
import json
import lzma
import re

from wildtable import Table

DESIGNER = "Designer"


def save(path, recording):
    path.write_bytes(lzma.compress(json.dumps(recording).encode()))


def load(path):
    """To read one by eye, use `xzcat FILE | python -m json.tool`."""
    return json.loads(lzma.decompress(path.read_bytes()))


def history(path):
    """Return what the Python interface shows: at first, on redoing to the end, undoing to the start, and redoing."""

    def moment(reply=None):
        return {"reply": reply, "scenes": table.scenes.names, "open": table.scenes.current}

    with Table.open(path) as table:
        moments = [moment({"state": table.state})]
        entries = [
            {key: getattr(entry, key) for key in ("number", "serial", "time", "kind", "text", "seat", "scene")}
            for entry in table.history(limit=1000)
        ]
        for command in ("redo", "undo", "redo"):
            while (reply := table.do(command)).ok:
                moments.append(moment(reply.as_dict()))
    return json.loads(json.dumps({"entries": entries, "moments": moments}))


class Seats:
    """Calls the web app as any seat. `keys` has each seat's key by its name."""

    def __init__(self, client, keys):
        self.client, self.keys = client, keys

    def request(self, seat, method, path, **options):
        reply = self.client.request(method, path, headers={"Authorization": f"Bearer {self.keys[seat]}"}, **options)
        assert reply.status_code == 200, f"{seat}, {path} {options.get('json', '')}: {reply.text}"
        return reply

    def get(self, seat, path):
        return self.request(seat, "GET", path).json()

    def post(self, seat, path, **body):
        return self.request(seat, "POST", f"/api/{path}", json=body).json()

    def do(self, seat, *commands):
        return [self.post(seat, "command", text=command, sure=True) for command in commands][-1]

    def view(self, seat, path="/api/view"):
        """Return a view or preview without its stamp or its pictures' versions, which differ from run to run."""
        view = json.loads(re.sub(r"&v=\w+", "", self.request(seat, "GET", path).text))
        del view["stamp"]
        return view

    def views(self):
        return {seat: self.view(seat) for seat in self.keys}


def on_opening(seats):
    """Return what each seat can look at, before anybody has done anything."""
    shown = {"views": seats.views()}
    for seat, view in shown["views"].items():
        shown[seat] = {
            "older log": seats.get(seat, f"/api/log?before={view['log'][-1]['id']}"),
            "recap": seats.get(seat, "/api/recap"),
            "preview": seats.view(seat, "/api/preview?creature=Pip"),
            "token": hashlib.sha256(seats.request(seat, "GET", "/api/maps/token?name=Pip").content).hexdigest(),
            "tile": seats.request(seat, "GET", "/api/maps/tile?x=0&y=0").headers["content-type"],
        }
    for page in ("scenes", "homebrew"):
        shown[page] = seats.get(DESIGNER, f"/api/prep/{page}")
    return shown


def on_undoing(seats):
    """Return the Designer's view and a player's after each redo to the end, and each undo from there to the start."""
    shown = []
    for command in ("redo", "undo"):
        view = seats.view(DESIGNER)
        while view["you"][command]:
            seats.do(DESIGNER, command)
            view = seats.view(DESIGNER)
            shown.append({DESIGNER: view, "Ann": seats.view("Ann")})
    return shown


def on_playing(seats, steps):
    """Return every view after each step, which is a seat, a route and a body. New entries may be worded anew."""
    shown = []
    for seat, path, body in steps:
        seats.post(seat, path, **body)
        shown.append(seats.views())
        for view in shown[-1].values():
            view["log"] = [entry["id"] for entry in view["log"]]
    return shown
