"""The routes that show and switch house rules and modules."""

from fastapi import APIRouter, Response
from msgspec import Struct

from wildtable.core import catalog, shapes
from wildtable.core.forms import form_fields
from wildtable.store.files import FILE_BYTES
from wildtable.store.json_schema import table_schema
from wildtable.web.access import Designer
from wildtable.web.page_undo import TRACK_PAGE_CHANGES, OwnHistory
from wildtable.web.prep.common import render_section
from wildtable.web.prep.homebrew_changes import change_homebrew
from wildtable.web.prep.replies import HouseRulesPage, ModuleSwitch

router = APIRouter(dependencies=[TRACK_PAGE_CHANGES])


class HouseRuleRequest(Struct):
    name: str
    value: object


class ModuleRequest(Struct):
    name: str
    on: bool


@router.get("/prep/rules")
async def house_rules_page(request: Designer) -> Response:
    return render_section(request, "rules")


@router.get("/api/prep/rules")
async def list_house_rules(request: Designer, history: OwnHistory) -> Response:
    steps = history.steps()
    setup = request.table.game.setup
    modules = [book for book in catalog.books() if book.module]
    page = HouseRulesPage(
        game=setup.book.title,
        values=setup.house,
        form=form_fields(shapes.house_shapes(setup.books)),
        schema=table_schema(shapes.house_shapes(setup.books)),
        modules=[ModuleSwitch(book.name, book.title, book.about, book in setup.books) for book in modules],
        last=steps.undo,
        redo=steps.redo,
        limit=FILE_BYTES,
    )
    return request.json(page)


@router.post("/api/prep/rules/set")
async def set_house_rule(request: Designer) -> Response:
    asked = await request.body(HouseRuleRequest)
    await change_homebrew(request, lambda planner: planner.set_house_rule(asked.name, asked.value))
    return request.ok()


@router.post("/api/prep/modules/set")
async def set_module(request: Designer) -> Response:
    asked = await request.body(ModuleRequest)
    await change_homebrew(request, lambda planner: planner.set_module(asked.name, asked.on))
    return request.ok()
