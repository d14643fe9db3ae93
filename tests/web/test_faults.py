"""Odd requests, odd names and a disk that refuses."""

import errno
import inspect
import re
from contextlib import contextmanager
from pathlib import Path

import msgspec
import pytest

from wildtable.web import access

ODD = ["", "-1", "0", "9" * 30, "\0", '"', "../x", "Pip", "ZZ999", "🦊" * 300]
NAMES = ["<script>x</script>", "=1+1", "../x"]
MARKUP = "<script>x"


def test_no_odd_query_or_method_is_a_fault_of_the_tables(web_table, routes):
    for route in routes:
        names = [field.alias for field in route.dependant.query_params]
        if "GET" in route.methods and route.path != "/api/events":
            for value in ODD if names else [""]:
                reply = web_table.designer.get(route.path, params=dict.fromkeys(names, value))
                assert reply.status_code < 500, (route.path, value)
    for method in ("PUT", "DELETE", "GET", "HEAD"):
        assert web_table.designer.request(method, "/api/command").status_code == 405
    for path in ("/static/%00", "/static/..%2fapp.py", "/enter/%ff%00", "/api/view?as=%00", "/static/" + "x" * 5000):
        assert 400 <= web_table.designer.get(path).status_code < 500, path


def shape_of(route):
    """The struct that a route reads its body as."""
    found = re.search(r"request\.body\(([A-Z]\w+)", inspect.getsource(route.endpoint))
    return found and route.endpoint.__globals__[found[1]]


def test_no_odd_body_is_a_fault_of_the_tables(web_table, routes):
    web_table.player("Ann", "Pip")
    shapes = {route.path: shape for route in routes if "/lab/" not in route.path and (shape := shape_of(route))}
    assert len(shapes) > 25
    for path, shape in shapes.items():
        for text in ODD:
            number = int(text) if text.strip("-").isdigit() else 1
            odd = {"Str": text, "Int": number, "Bool": True, "List": [text], "Dict": {text: text, "name": text}}
            kinds = {
                f.name: type(f.type).__name__.removesuffix("Type") for f in msgspec.inspect.type_info(shape).fields
            }
            body = {name: odd.get(kind, text if kind == "Any" else None) for name, kind in kinds.items()}
            reply = web_table.designer.post(
                path, json={name: value for name, value in body.items() if value is not None}
            )
            assert reply.status_code < 500, (path, text)


@pytest.mark.parametrize("name", NAMES)
def test_names_stay_text_in_pages_and_in_the_names_of_files(web_table, scene, name):
    scene["weapon"][0] |= {"name": name, "about": name}
    for creature in scene["creature"]:
        creature |= {"weapons": [name], "about": name}
    scene["creature"][0] |= {"name": name, "side": name}
    designer = web_table.begin(scene | {"title": name}).designer
    ann = web_table.player(name, name)
    designer.do(f"note {name}")
    ann.tell("/api/notes", text=name)
    pages = ["/", "/start", "/join", "/recap", "/reference", "/dice", "/prep", "/maps", "/characters"]
    pages += [f"/characters/{page}" for page in ("sheet", "edit", "grow", "new")]
    for page in pages:
        reply = designer.get(page, params={"name": name})
        assert (reply.status_code, MARKUP in reply.text) == (200, False), page
    assert MARKUP not in designer.get("/characters/sheet", params={"name": f"{name}?"}).text
    assert MARKUP not in designer.tell("/api/characters/build", draft={"name": name, "about": name})["html"]
    for export in ("/characters/export", "/api/prep/scenes/export", "/api/prep/campaign/export"):
        header = designer.get(export, params={"name": name, "scene": 0}).headers["content-disposition"]
        assert re.fullmatch(r"""attachment; filename\*?=(UTF-8''|")\w[\w-]*\.\w+"?""", header)
    assert web_table.table.campaign.path.parent == web_table.server.folder.resolve() / "campaigns"


@contextmanager
def refusing_disk(web_table):
    connection = web_table.table.campaign.database.connection
    connection.execute("PRAGMA query_only = ON")
    yield
    connection.execute("PRAGMA query_only = OFF")


def test_a_disk_that_refuses_leaves_the_game_and_the_seats_as_they_were(web_table):
    designer, ann, guest = web_table.designer, web_table.player("Ann", "Pip", "Moss"), web_table.guest()
    designer.do("start allies")
    before = designer.view(), ann.view()
    with refusing_disk(web_table):
        for seat, path, body in [
            (ann, "/api/command", {"text": "Pip attack Rat"}),
            (ann, "/api/done", {}),
            (ann, "/api/roll", {"dice": "1d6"}),
            (ann, "/api/notes", {"text": "Lost"}),
            (ann, "/api/me", {"name": "Anna"}),
            (guest, "/api/join", {"name": "Bo"}),
            (designer, "/api/command", {"text": "undo"}),
            (designer, "/api/invite", {"open": False}),
            (designer, "/api/seats/link", {"seat": ann.id}),
            (designer, "/api/seats/remove", {"seat": ann.id}),
            (designer, "/api/seats/assign", {"seat": ann.id, "creatures": ["Rat"]}),
            (designer, "/api/prep/scenes/add", {}),
        ]:
            assert "read-only" in seat.refused(path=path, **body), path
            assert (designer.view(), ann.view()) == before, path
        designer.tell("/api/settings", paused=True)
    designer.do("Pip defend")
    web_table.restart()
    assert ann.view()["table"]["paused"]


def test_a_full_disk_refuses_an_upload_but_not_to_open_a_campaign(web_table, monkeypatch):
    def full(*_, **__):
        raise OSError(errno.ENOSPC, "No space left on device")

    first = web_table.server.room.name
    web_table.begin()
    monkeypatch.setattr(access, "TemporaryDirectory", full)
    monkeypatch.setattr(Path, "write_bytes", full)
    assert "the disk is full" in web_table.designer.refused(path="/api/prep/campaign/import")
    web_table.designer.tell("/api/campaigns/open", id=first)
    assert web_table.server.room.name == first


def test_the_start_page_offers_the_backup_of_last_weeks_damaged_campaign(web_table):
    path = web_table.table.campaign.path
    web_table.designer.do("damage Pip 4")
    web_table.server.close()
    path.write_bytes(b"torn" * 500)
    with pytest.raises(Exception, match="is damaged"):
        web_table.server.resume()
    assert web_table.designer.get("/", follow_redirects=False).headers["location"] == "/start"
    assert web_table.designer.read("/api/campaigns")["trouble"]["backup"]
    assert path.read_bytes() == b"torn" * 500
