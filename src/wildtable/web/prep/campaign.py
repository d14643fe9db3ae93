"""The campaign as a file: export, import and backups."""

from pathlib import Path, PurePath
from tempfile import TemporaryDirectory
from typing import Any

from fastapi import APIRouter, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import FileResponse
from msgspec import Struct
from starlette.background import BackgroundTask

from wildtable.refusal import Refusal
from wildtable.store import backups
from wildtable.store.backups import Backup
from wildtable.store.campaign import SECONDS_BETWEEN_BACKUPS
from wildtable.store.transfer import import_campaign, last_entry
from wildtable.store.writing import file_name
from wildtable.table import Table
from wildtable.web.access import Designer
from wildtable.web.prep.shared import page, tidy_name

router = APIRouter()

CAMPAIGN_BYTES = 500_000_000


class ChosenBackup(Struct):
    backup: str


@router.get("/prep/campaign")
async def campaign_page(request: Designer) -> Response:
    return page(request, "campaign")


@router.get("/api/prep/campaign")
async def campaign(request: Designer) -> Response:
    saved = [_card(backup) for backup in request.table.backups()] if request.server.room else None
    return request.json({"backups": saved, "minutes": SECONDS_BETWEEN_BACKUPS // 60, "limit": CAMPAIGN_BYTES})


def _card(backup: Backup) -> dict[str, Any]:
    last = last_entry(backup)
    return {
        "id": backup.path.name,
        "made": backup.made,
        "kept_as": backup.kept_as.replace("-", " "),
        "last": last and {"number": last.number, "text": last.text},
    }


@router.post("/api/prep/backups/make")
async def back_up(request: Designer) -> Response:
    await run_in_threadpool(request.table.campaign.back_up)
    return request.ok()


@router.post("/api/prep/backups/restore")
async def restore(request: Designer) -> Response:
    asked = await request.body(ChosenBackup)
    for backup in request.table.backups():
        if backup.path.name == asked.backup:
            request.table.restore(backup)
            return request.ok()
    raise Refusal("That backup is no longer there. Choose another.")


@router.get("/api/prep/campaign/export")
async def export(request: Designer) -> Response:
    table, name = request.table, file_name(request.room.name, backups.SUFFIX)
    folder = TemporaryDirectory(prefix=".export-", dir=request.server.folder)
    path = Path(folder.name, name)
    await run_in_threadpool(table.export, path)
    return FileResponse(
        path, filename=name, media_type="application/vnd.sqlite3", background=BackgroundTask(folder.cleanup)
    )


@router.post("/api/prep/campaign/import")
async def import_(request: Designer, name: str = "Campaign") -> Response:
    """It becomes a new campaign beside the others, and the one in play stays open."""
    name = tidy_name(name)
    async with request.upload_file(CAMPAIGN_BYTES) as received:
        checked = received.with_name("checked")
        try:
            await run_in_threadpool(_check, received, checked)
        except Refusal as refusal:
            raise Refusal(str(refusal).replace(str(received), name).replace(str(checked), name)) from None
        return request.ok(id=checked.replace(request.server.new_path(PurePath(name).stem)).stem)


def _check(received: Path, checked: Path) -> None:
    """Every scene must open here, which one for a game that isn't installed would not."""
    import_campaign(received, checked)
    with Table.open(checked) as table:
        for scene in table.scenes.names:
            table.scenes.game(scene)
