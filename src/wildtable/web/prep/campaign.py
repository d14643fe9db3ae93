"""The routes that export, import, back up and restore a campaign."""

from pathlib import Path, PurePath
from tempfile import TemporaryDirectory

from fastapi import APIRouter, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import FileResponse
from msgspec import Struct, to_builtins
from starlette.background import BackgroundTask

from wildtable.refusal import Refusal
from wildtable.store import backups
from wildtable.store.backups import Backup
from wildtable.store.campaign import SECONDS_BETWEEN_BACKUPS
from wildtable.store.transfer import import_campaign, last_entry
from wildtable.store.writing import file_name
from wildtable.table import Table
from wildtable.web.access import Designer
from wildtable.web.prep.common import render_section, tidy_file_name
from wildtable.web.prep.replies import BackupCard, BackupEnd, BackupsPage, CampaignImported

router = APIRouter()

CAMPAIGN_BYTES = 500_000_000


class RestoreRequest(Struct):
    backup: str


@router.get("/prep/campaign")
async def campaign_page(request: Designer) -> Response:
    return render_section(request, "campaign")


@router.get("/api/prep/campaign")
async def list_backups(request: Designer) -> Response:
    saved = [_backup_card(backup) for backup in request.table.backups()] if request.server.room else None
    return request.json(BackupsPage(backups=saved, minutes=SECONDS_BETWEEN_BACKUPS // 60, limit=CAMPAIGN_BYTES))


def _backup_card(backup: Backup) -> BackupCard:
    last = last_entry(backup)
    return BackupCard(
        id=backup.path.name,
        made=to_builtins(backup.made),
        kept_as=backup.kept_as.replace("-", " "),
        last=BackupEnd(last.number, last.text) if last else None,
    )


@router.post("/api/prep/backups/make")
async def back_up(request: Designer) -> Response:
    await run_in_threadpool(request.table.campaign.back_up)
    return request.ok()


@router.post("/api/prep/backups/restore")
async def restore(request: Designer) -> Response:
    asked = await request.body(RestoreRequest)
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
    """Add the uploaded file as a new campaign. The campaign in play stays open."""
    name = tidy_file_name(name)
    async with request.upload_file(CAMPAIGN_BYTES) as received:
        checked = received.with_name("checked")
        try:
            await run_in_threadpool(_import_and_check, received, checked)
        except Refusal as refusal:
            raise Refusal(str(refusal).replace(str(received), name).replace(str(checked), name)) from None
        return request.json(CampaignImported(id=checked.replace(request.server.new_path(PurePath(name).stem)).stem))


def _import_and_check(received: Path, checked: Path) -> None:
    """Import a campaign and open each of its scenes, so that one whose game isn't installed here is refused."""
    import_campaign(received, checked)
    with Table.open(checked) as table:
        for scene in table.scenes.names:
            table.scenes.game(scene)
