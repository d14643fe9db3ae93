"""The lab page's routes: simulating a scene, watching one of its fights, and balancing it."""

from typing import Annotated

from fastapi import APIRouter, Response
from msgspec import Meta, Struct

from wildtable.lab.balance import Target
from wildtable.lab.job import Job
from wildtable.lab.tactics import DEFAULT, NAMES
from wildtable.refusal import Refusal
from wildtable.store.pictures import is_stored
from wildtable.store.tiles import BackgroundPicture
from wildtable.web.access import Designer, SeatRequest
from wildtable.web.lab.experiments import Balancing, ExperimentRequest, Simulation
from wildtable.web.lab.replays import record_replay
from wildtable.web.lab.replies import Experiments, SceneChoice, SideChoice, SimulationChoices
from wildtable.web.lab.staging import party_can_come, preload_scene, staged_scene
from wildtable.web.lab.state import lab_state

router = APIRouter()

MOST_FIGHTS = 1_000_000
MOST_SEED = 10**12


class SimulationRequest(ExperimentRequest):
    fights: int = 2000
    seed: Annotated[int, Meta(ge=0, le=MOST_SEED)] | None = None


class BalancingRequest(ExperimentRequest):
    target: Target = Target()
    by: str = "both"


class ExperimentId(Struct):
    id: str


@router.get("/lab")
async def page(request: Designer, scene: int | None = None) -> Response:
    scenes = request.table.scenes
    chosen = scene if scene in scenes.names else scenes.current
    return request.render("lab/page.html", scene=chosen, most_fights=MOST_FIGHTS, most_seed=MOST_SEED)


@router.get("/api/lab/scene")
async def choices(request: Designer, scene: int, party: bool = True) -> Response:
    await preload_scene(request, scene)
    table = request.table
    game, visiting = staged_scene(table, scene, party)
    scenes = [SceneChoice(id, name, id == table.scenes.current) for id, name in table.scenes.names.items()]
    sides = [
        SideChoice(side, [each.name for each in game.creatures if each.side == side and not each.dead])
        for side in game.sides()
    ]
    can_come = visiting or party_can_come(table, scene, game)
    return request.json(SimulationChoices(scenes, sides, game.round, NAMES, DEFAULT, can_come))


@router.get("/api/lab/trials")
async def experiments(request: Designer) -> Response:
    lab = lab_state(request)
    for experiment in (lab.simulation, lab.balancing):
        if experiment and experiment.needs_checking:
            await preload_scene(request, experiment.asked.scene)
    return _status(request)


def _status(request: SeatRequest) -> Response:
    lab = lab_state(request)
    simulation = lab.simulation.status() if lab.simulation else None
    return request.json(Experiments(simulation, lab.balancing.status() if lab.balancing else None))


@router.post("/api/lab/simulation")
async def simulate(request: Designer) -> Response:
    asked, lab = await request.body(SimulationRequest), lab_state(request)
    if not 1 <= asked.fights <= MOST_FIGHTS:
        raise Refusal(f"A simulation here is from 1 to {MOST_FIGHTS:,} fights.")
    await preload_scene(request, asked.scene)
    previous = lab.simulation
    lab.simulation = Simulation(request.table, asked, asked.fights, asked.seed, lab.simulation_worker)
    if previous:
        previous.task.cancel()
    return _status(request)


@router.post("/api/lab/balancing")
async def balance(request: Designer) -> Response:
    asked, lab = await request.body(BalancingRequest), lab_state(request)
    await preload_scene(request, asked.scene)
    previous = lab.balancing
    lab.balancing = Balancing(request.table, asked, asked.target, asked.by, lab.balancing_worker)
    if previous:
        previous.task.cancel()
    return _status(request)


@router.post("/api/lab/stop")
async def stop(request: Designer) -> Response:
    asked, lab = await request.body(ExperimentId), lab_state(request)
    for experiment in (lab.simulation, lab.balancing):
        if experiment and experiment.id == asked.id:
            experiment.task.cancel()
    return _status(request)


@router.post("/api/lab/balancing/apply")
async def apply(request: Designer) -> Response:
    _balancing(request, (await request.body(ExperimentId)).id).apply()
    return _status(request)


@router.post("/api/lab/balancing/undo")
async def undo(request: Designer) -> Response:
    _balancing(request, (await request.body(ExperimentId)).id).undo()
    return _status(request)


def _balancing(request: SeatRequest, id: str) -> Balancing:
    balancing = lab_state(request).balancing
    if not balancing or balancing.id != id:
        raise Refusal("That answer is no longer kept. Balance the scene again.")
    return balancing


@router.get("/lab/watch")
async def watch(request: Designer, simulation: str, fight: int) -> Response:
    found = _simulation(request, simulation)
    found.seed_of(fight)
    return request.render("lab/watch.html", title=found.title, scene=found.asked.scene, fight=fight)


@router.get("/api/lab/fight")
async def replay(request: Designer, simulation: str, fight: int) -> Response:
    found = _simulation(request, simulation)
    task = lab_state(request).replay_worker.start(
        record_replay, found.job, found.seed_of(fight), _picture_urls(request, found.job)
    )
    return Response(await task.result(), media_type="application/json")


def _simulation(request: SeatRequest, id: str) -> Simulation:
    simulation = lab_state(request).simulation
    if not simulation or simulation.id != id:
        raise Refusal("That simulation is no longer kept. Run it again in the lab, with the same seed.")
    return simulation


def _picture_urls(request: SeatRequest, job: Job) -> dict[str, str]:
    """Return the URL of each picture that the job's scene uses and the campaign holds, by file name."""
    backdrop = BackgroundPicture.of(job.setup)
    files = {backdrop.file if backdrop else "", *[each["fields"].get("picture", "") for each in job.state["creatures"]]}
    return {file: f"/api/maps/picture?file={file}" for file in files if is_stored(request.table.campaign, file)}
