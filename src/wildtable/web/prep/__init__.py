"""The Designer's preparation pages: scenes, homebrew, house rules, and the campaign as a file."""

from fastapi import APIRouter

from wildtable.multiplayer.seats import DESIGNER_ONLY
from wildtable.web.pages import Link
from wildtable.web.prep import campaign, common, homebrew, house_rules, scenes

router = APIRouter()
for part in (common, scenes, homebrew, house_rules, campaign):
    router.include_router(part.router)

NAV = [Link("Prepare", "/prep", DESIGNER_ONLY)]
