"""The table's own routes."""

from fastapi import APIRouter

from wildtable.web.routes import campaigns, designer, joining, playing, viewing

router = APIRouter()
for topic in (campaigns, joining, viewing, playing, designer):
    router.include_router(topic.router)
