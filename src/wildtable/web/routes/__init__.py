"""The table's own routes."""

from fastapi import APIRouter

from wildtable.web.routes import campaigns, joining, playing, presiding, watching

router = APIRouter()
for topic in (campaigns, joining, watching, playing, presiding):
    router.include_router(topic.router)
