"""Maps: the editor, Universal VTT import, and the pictures of backgrounds and tokens."""

from fastapi import APIRouter

from wildtable.multiplayer.seats import DESIGNER_ONLY
from wildtable.web.maps import editor, pictures, vtt_import
from wildtable.web.pages import Link

NAV = [Link("Maps", "/maps", DESIGNER_ONLY)]

router = APIRouter()
for part in (editor, vtt_import, pictures):
    router.include_router(part.router)
