"""No library's error text reaches a user. Routes are found, so a new one is tested too."""

import re

LIBRARY_WORDS = re.compile(
    r"Expected `|`\$|JSON is malformed|Input (data|should)|Object (missing|contains)|Invalid (enum|value|statement)"
    r"|Field required|Not Allowed|Not Found|Errno|codec|Traceback|\(at (line|end)|fault of its own|not a zip file"
)


def test_no_route_answers_bad_input_in_a_librarys_words(web_table, routes, monkeypatch):
    monkeypatch.setattr("wildtable.web.access.call_on_file", lambda work, file, *rest: work(file.read_bytes(), *rest))
    bodies = [b"\x89PNG\r\n\x1a\n", b"PK\x03\x04", b"[]", b'{"scene": [], "name": [], "text": [], "width": 201}']
    leaks = []
    for route in routes:
        names = [field.alias for field in route.dependant.query_params]
        tries = [({}, b""), (dict.fromkeys(names, "x"), b"")] if names else []
        if "POST" in route.methods:
            needed = {field.alias: "0" for field in route.dependant.query_params if field.field_info.is_required()}
            tries += [(needed, body) for body in bodies]
        for query, body in tries:
            reply = web_table.designer.request(min(route.methods), route.path, params=query, content=body)
            if not reply.is_success and LIBRARY_WORDS.search(reply.text):
                leaks.append(f"{route.path}: {reply.text[:200]}")
    assert not leaks, "\n".join(leaks)
