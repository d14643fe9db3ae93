"""Every form on every page keeps its draft, and all of them in the same way."""

import re
from importlib.resources import files
from pathlib import Path

WEB = Path(str(files("wildtable.web")))
SOURCES = {
    path.relative_to(WEB).as_posix(): path.read_text(encoding="utf-8")
    for path in WEB.rglob("*")
    if path.suffix in (".js", ".html")
}
FORM = re.compile(r'<(form|textarea)[ >]|h\(\s*"(form|textarea)[."]')
KEEPS_DRAFT = re.compile(r"<form-draft|\b(formDraft|draftProps|setSeatDraft|saveDraft)\(")
KEPT_ELSEWHERE = {
    "static/js/forms/inputs.js": "static/js/notices.js",
    "templates/join.html": "static/js/join.js",
}


def test_each_file_that_draws_a_form_keeps_its_draft():
    with_forms = [name for name, text in SOURCES.items() if FORM.search(text)]
    assert "static/js/notices.js" in with_forms
    assert [name for name in with_forms if not KEEPS_DRAFT.search(SOURCES[KEPT_ELSEWHERE.get(name, name)])] == []


def test_drafts_are_stored_in_one_place():
    storing = {name for name, text in SOURCES.items() if re.search(r"(local|session)Storage\.setItem", text)}
    assert storing == {"static/js/drafts.js", "static/js/page-undo.js", "static/js/shell.js"}
