"""The lab in the browser, for the Designer alone: forecasts, simulations, balance, and foes that play themselves."""

from fastapi import APIRouter

from wildtable.multiplayer.seats import DESIGNER_ONLY
from wildtable.web.lab import page_routes, table_routes
from wildtable.web.pages import Link

router = APIRouter()
for part in (table_routes, page_routes):
    router.include_router(part.router)

NAV = [Link("Lab", "/lab", DESIGNER_ONLY)]
