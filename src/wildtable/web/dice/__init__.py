"""The dice page: what an expression means, and its exact odds, as it is typed."""

import asyncio
import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Annotated, Any

from fastapi import APIRouter, HTTPException, Query, Response

from wildtable.dice import DiceError, Expression, parse
from wildtable.dice.odds.budget import Budget
from wildtable.dice.odds.evaluate import evaluate
from wildtable.refusal import Refusal
from wildtable.web.access import Seated
from wildtable.web.dice import chart
from wildtable.web.pages import Link

router = APIRouter()
NAV = [Link("Dice", "/dice")]

MOST_COMPARED = 6

_LIGHT_SHARE = 80  # of the limit on work: a few milliseconds
_LIGHT_TOTALS = 2_000
_one_at_a_time = ThreadPoolExecutor(1, "odds")
_seats_waiting: set[str] = set()

Texts = Annotated[list[str], Query(max_length=MOST_COMPARED)]


@router.get("/dice")
async def page(request: Seated) -> Response:
    may_roll = request.server.room is not None and request.seat.role != "spectator"
    return request.render("dice/page.html", most=MOST_COMPARED, may_roll=may_roll)


@router.get("/api/dice/read")
async def read(request: Seated, dice: Texts) -> Response:
    """Each expression in words, or its fault with a pointer to it."""
    return request.json({"readings": [_reading(text) for text in dice]})


def _reading(text: str) -> dict[str, str]:
    try:
        return {"meaning": parse(text).meaning()}
    except DiceError as error:
        return {"fault": str(error), "pointer": error.pointer}


@router.get("/api/dice/odds")
async def odds(request: Seated, dice: Texts, bars: Annotated[int, Query(ge=4, le=200)] = 40) -> Response:
    """Heavy dice go to a process of their own, since long integers would hold up every thread of this one."""
    if all(_is_light(parse(text)) for text in dice):
        return request.json(chart.chart(dice, bars))
    if request.caller.id in _seats_waiting:
        raise HTTPException(429, "Your last dice are still being worked out. Try again in a moment.")
    _seats_waiting.add(request.caller.id)
    try:
        return request.json(await asyncio.wrap_future(_one_at_a_time.submit(_chart_elsewhere, dice, bars)))
    finally:
        _seats_waiting.discard(request.caller.id)


def _is_light(expression: Expression) -> bool:
    with suppress(DiceError):
        return len(evaluate(expression.root, Budget(_LIGHT_SHARE)).totals) <= _LIGHT_TOTALS
    return False


def _chart_elsewhere(texts: list[str], bars: int) -> Any:
    asked = json.dumps([texts, bars]).encode()
    done = subprocess.run([sys.executable, "-P", chart.__file__], input=asked, capture_output=True, check=False)
    if done.returncode:
        raise Refusal("The odds of those dice could not be worked out on this computer.")
    return json.loads(done.stdout)
