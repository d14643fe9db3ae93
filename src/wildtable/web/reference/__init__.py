"""The rules and content of the open scene, on one page that can be searched and linked to."""

from fastapi import APIRouter, Response

from wildtable.web.access import Seated
from wildtable.web.pages import Link
from wildtable.web.reference.articles import chapters

NAV = [Link("Rules", "/reference")]
router = APIRouter()


@router.get("/reference")
async def reference(request: Seated) -> Response:
    found = chapters(request.game, public=request.room.known.game.setup)
    titles = [book.title for book in request.game.setup.books]
    return request.render("reference/reference.html", chapters=found, books=titles)
