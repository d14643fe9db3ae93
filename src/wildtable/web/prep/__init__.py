"""Where the Designer prepares: scenes, homebrew, house rules, and the campaign as a file."""

from fastapi import APIRouter

from wildtable.multiplayer.seats import DESIGNER_ONLY
from wildtable.web.pages import Link
from wildtable.web.prep import campaign, homebrew, scenes, shared

router = APIRouter()
for part in (shared, scenes, homebrew, campaign):
    router.include_router(part.router)

NAV = [Link("Prepare", "/prep", DESIGNER_ONLY)]
