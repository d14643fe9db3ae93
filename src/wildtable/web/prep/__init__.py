"""Where the Designer prepares: scenes, homebrew, house rules, and the campaign as a file."""

from fastapi import APIRouter

from wildtable.web.pages import Link
from wildtable.web.prep import campaign, homebrew, scenes, shared
from wildtable.web.seats import DESIGNER_ONLY

router = APIRouter()
for part in (shared, scenes, homebrew, campaign):
    router.include_router(part.router)

NAV = [Link("Prepare", "/prep", DESIGNER_ONLY)]
