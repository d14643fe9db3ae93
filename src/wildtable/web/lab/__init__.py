"""The lab in the browser, for the Designer alone: forecasts, simulations, balance, and foes that play themselves."""

from fastapi import APIRouter

from wildtable.multiplayer.seats import DESIGNER_ONLY
from wildtable.web.lab import at_table, bench
from wildtable.web.pages import Link

router = APIRouter()
for part in (at_table, bench):
    router.include_router(part.router)

NAV = [Link("Lab", "/lab", DESIGNER_ONLY)]
