"""Maps: the editor, Universal VTT import, and the pictures of backgrounds and tokens."""

from fastapi import APIRouter

from wildtable.multiplayer.seats import DESIGNER_ONLY
from wildtable.web.maps import editor, importing, pictures
from wildtable.web.pages import Link

NAV = [Link("Maps", "/maps", DESIGNER_ONLY)]

router = APIRouter()
for part in (editor, importing, pictures):
    router.include_router(part.router)
