"""The routes that export, import, back up and restore a campaign."""

import re
import shutil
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
from wildtable.store.transfer import exported_name, import_campaign, last_entry
from wildtable.store.writing import file_name
from wildtable.table import Table
from wildtable.web.access import Designer
from wildtable.web.prep.common import render_section, tidy_file_name
from wildtable.web.prep.replies import BackupCard, BackupEnd, BackupsPage, CampaignImported
from wildtable.web.server import EXPORT_PREFIX

router = APIRouter()


class RestoreBackupRequest(Struct):
    backup: str


@router.get("/prep/campaign")
async def campaign_page(request: Designer) -> Response:
    return render_section(request, "campaign")


@router.get("/api/prep/campaign")
async def list_backups(request: Designer) -> Response:
    table = request.table if request.server.room else None
    page = BackupsPage(
        backups=[_backup_card(backup) for backup in table.backups()] if table else None,
        failure=table.campaign.backup_failure if table else "",
        minutes=SECONDS_BETWEEN_BACKUPS // 60,
        limit=_room_for_import(request.server.folder),
    )
    return request.json(page)


def _room_for_import(folder: Path) -> int:
    """Return the bytes, in whole MB, of the largest campaign that there is room to receive and then copy."""
    return shutil.disk_usage(folder).free // 2_000_000 * 1_000_000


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
    asked = await request.body(RestoreBackupRequest)
    for backup in request.table.backups():
        if backup.path.name == asked.backup:
            await request.server.restore(request.room.name, backup)
            return request.ok()
    raise Refusal("That backup is no longer there. Choose another.")


@router.get("/api/prep/campaign/export")
async def export(request: Designer) -> Response:
    table, name = request.table, file_name(request.room.name, backups.SUFFIX)
    folder = TemporaryDirectory(prefix=EXPORT_PREFIX, dir=request.server.folder)
    path = Path(folder.name, name)
    try:
        await run_in_threadpool(table.export, path)
    except Refusal:
        folder.cleanup()
        raise
    return FileResponse(
        path, filename=name, media_type="application/vnd.sqlite3", background=BackgroundTask(folder.cleanup)
    )


@router.post("/api/prep/campaign/import")
async def import_(request: Designer, name: str = "") -> Response:
    """Add the uploaded file as a new campaign. The campaign in play stays open."""
    name, folder = tidy_file_name(name), request.server.folder
    async with request.upload_file(_room_for_import(folder)) as received:
        checked = received.with_name("checked")
        try:
            exported_as = await run_in_threadpool(_import_and_check, received, checked)
        except Refusal as refusal:
            shown = name or "The file"
            raise Refusal(str(refusal).replace(str(received), shown).replace(str(checked), shown)) from None
        path = request.server.new_path(_name_for_import(PurePath(name).stem, exported_as))
        return request.json(CampaignImported(id=checked.replace(path).stem))


def _import_and_check(received: Path, checked: Path) -> str:
    """Import a campaign and open each of its scenes, so that one whose game isn't installed here is refused.

    Return the name that it was exported under.
    """
    try:
        import_campaign(received, checked)
    finally:
        received.unlink()  # which is slow for a large file
    with Table.open(checked) as table:
        for scene in table.scenes.names:
            table.scenes.game(scene)
        return exported_name(table.campaign)


def _name_for_import(file: str, exported_as: str) -> str:
    """Return the name that a campaign was exported under, unless somebody has given its file another.

    The file that it was downloaded as is not another, even if the browser added a number such as "(1)".
    """
    downloaded = re.sub(r" ?\(\d+\)$", "", file) in ("", file_name(exported_as, ""))
    return exported_as if exported_as and downloaded else file
