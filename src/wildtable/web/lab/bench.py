"""The lab page's routes: simulating a scene, watching one of its fights, and balancing it."""

from typing import Annotated

from fastapi import APIRouter, Response
from msgspec import Meta, Struct

from wildtable.lab.balance import Target
from wildtable.lab.job import Job
from wildtable.lab.tactics import DEFAULT, NAMES
from wildtable.refusal import Refusal
from wildtable.store.pictures import is_kept
from wildtable.store.tiles import Backdrop
from wildtable.web.access import Designer, SeatRequest
from wildtable.web.lab.laboratory import laboratory
from wildtable.web.lab.replays import film
from wildtable.web.lab.subject import party_can_come, staged
from wildtable.web.lab.trials import Balancing, Matchup, Simulation

router = APIRouter()

MOST_FIGHTS = 1_000_000
MOST_SEED = 10**12


class Run(Matchup):
    fights: int = 2000
    seed: Annotated[int, Meta(ge=0, le=MOST_SEED)] | None = None


class Aim(Matchup):
    target: Target = Target()
    by: str = "both"


class Which(Struct):
    id: str


@router.get("/lab")
async def page(request: Designer, scene: int | None = None) -> Response:
    scenes = request.table.scenes
    chosen = scene if scene in scenes.names else scenes.current
    return request.render("lab/page.html", scene=chosen, most_fights=MOST_FIGHTS, most_seed=MOST_SEED)


@router.get("/api/lab/scene")
async def describe(request: Designer, scene: int, party: bool = True) -> Response:
    """What there is to choose before simulating a scene."""
    table = request.table
    game, visiting = staged(table, scene, party)
    scenes = [{"id": id, "name": name, "open": id == table.scenes.current} for id, name in table.scenes.names.items()]
    sides = [
        {"name": side, "creatures": [each.name for each in game.creatures if each.side == side and not each.dead]}
        for side in game.sides()
    ]
    choices = {"tactics": NAMES, "usual": DEFAULT, "party_can_come": visiting or party_can_come(table, scene, game)}
    return request.json({"scenes": scenes, "sides": sides, "round": game.round, **choices})


@router.get("/api/lab/trials")
async def trials(request: Designer) -> Response:
    return _status(request)


def _status(request: SeatRequest) -> Response:
    lab = laboratory(request)
    running = {"simulation": lab.simulation, "balancing": lab.balancing}
    return request.json({name: trial and trial.status() for name, trial in running.items()})


@router.post("/api/lab/simulation")
async def simulate(request: Designer) -> Response:
    asked, lab = await request.body(Run), laboratory(request)
    if not 1 <= asked.fights <= MOST_FIGHTS:
        raise Refusal(f"A simulation here is from 1 to {MOST_FIGHTS:,} fights.")
    former, lab.simulation = lab.simulation, Simulation(request.table, asked, asked.fights, asked.seed, lab.simulator)
    if former:
        former.task.stop()
    return _status(request)


@router.post("/api/lab/balancing")
async def balance(request: Designer) -> Response:
    asked, lab = await request.body(Aim), laboratory(request)
    former, lab.balancing = lab.balancing, Balancing(request.table, asked, asked.target, asked.by, lab.balancer)
    if former:
        former.task.stop()
    return _status(request)


@router.post("/api/lab/stop")
async def stop(request: Designer) -> Response:
    asked, lab = await request.body(Which), laboratory(request)
    for trial in (lab.simulation, lab.balancing):
        if trial and trial.id == asked.id:
            trial.task.stop()
    return _status(request)


@router.post("/api/lab/balancing/apply")
async def apply(request: Designer) -> Response:
    _balancing(request, (await request.body(Which)).id).apply()
    return _status(request)


@router.post("/api/lab/balancing/undo")
async def undo(request: Designer) -> Response:
    _balancing(request, (await request.body(Which)).id).undo()
    return _status(request)


def _balancing(request: SeatRequest, id: str) -> Balancing:
    balancing = laboratory(request).balancing
    if not balancing or balancing.id != id:
        raise Refusal("That answer is no longer kept. Balance the scene again.")
    return balancing


@router.get("/lab/watch")
async def watch(request: Designer, simulation: str, fight: int) -> Response:
    found = _simulation(request, simulation)
    found.seed_of(fight)
    return request.render("lab/watch.html", title=found.title, scene=found.matchup.scene, fight=fight)


@router.get("/api/lab/fight")
async def one_fight(request: Designer, simulation: str, fight: int) -> Response:
    found = _simulation(request, simulation)
    task = laboratory(request).projector.start(film, found.job, found.seed_of(fight), _pictures(request, found.job))
    return Response(await task.result(), media_type="application/json")


def _simulation(request: SeatRequest, id: str) -> Simulation:
    simulation = laboratory(request).simulation
    if not simulation or simulation.id != id:
        raise Refusal("That simulation is no longer kept. Run it again in the lab, with the same seed.")
    return simulation


def _pictures(request: SeatRequest, job: Job) -> dict[str, str]:
    backdrop = Backdrop.of(job.setup)
    files = {backdrop.file if backdrop else "", *[each["fields"].get("picture", "") for each in job.state["creatures"]]}
    return {file: f"/api/maps/picture?file={file}" for file in files if is_kept(request.table.campaign, file)}
