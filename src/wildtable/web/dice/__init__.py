"""The dice page: what an expression means, and its exact odds, as it is typed."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from typing import Annotated

from fastapi import APIRouter, HTTPException, Query, Response

from wildtable.dice import DiceError, Expression, parse
from wildtable.dice.odds.budget import Budget
from wildtable.dice.odds.evaluate import evaluate
from wildtable.dice.summary import every_total, summarize
from wildtable.processes import call_in_process
from wildtable.refusal import Refusal
from wildtable.web.access import Seated, SeatRequest
from wildtable.web.dice.replies import DiceChart, DiceReading, DiceReadings
from wildtable.web.dice_odds import Summarize, summarize_texts
from wildtable.web.pages import Link

router = APIRouter()
NAV = [Link("Dice", "/dice")]

MOST_COMPARED = 6
TOTALS_A_PAGE = 250

_LIGHT_SHARE = 80  # Light dice take 1/80 of the limit on work at most, which is a few milliseconds.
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
    """Answer with each expression's meaning in words, or with its fault."""
    return request.json(DiceReadings([_reading(text) for text in dice]))


def _reading(text: str) -> DiceReading:
    try:
        return DiceReading(meaning=parse(text).meaning())
    except DiceError as error:
        return DiceReading(fault=str(error), pointer=error.pointer)


@router.get("/api/dice/odds")
async def odds(request: Seated, dice: Texts, bars: Annotated[int, Query(ge=4, le=200)] = 40) -> Response:
    return await _answer(request, dice, partial(summarize, bars=bars))


@router.get("/api/dice/totals")
async def totals(request: Seated, dice: Texts, start: Annotated[int, Query(ge=0)] = 0) -> Response:
    """Answer with a bin for each total, a page at a time."""
    return await _answer(request, dice, partial(every_total, start=start, count=TOTALS_A_PAGE))


async def _answer(request: SeatRequest, dice: list[str], summary: Summarize) -> Response:
    """Heavy dice go to another process, since long integers would block every thread here."""
    if all(_is_light(parse(text)) for text in dice):
        return request.json(DiceChart.of(*summarize_texts(dice, summary)))
    if request.caller.id in _seats_waiting:
        raise HTTPException(429, "Your last dice are still being worked out. Try again in a moment.")
    _seats_waiting.add(request.caller.id)
    try:
        return request.json(await asyncio.wrap_future(_one_at_a_time.submit(_chart_in_process, dice, summary)))
    finally:
        _seats_waiting.discard(request.caller.id)


def _is_light(expression: Expression) -> bool:
    with suppress(DiceError):
        return len(evaluate(expression.root, Budget(_LIGHT_SHARE)).totals) <= _LIGHT_TOTALS
    return False


def _chart_in_process(texts: list[str], summary: Summarize) -> DiceChart:
    failed = "The odds of those dice could not be worked out on this computer."
    try:
        return DiceChart.of(*call_in_process(summarize_texts, texts, summary, if_killed=failed))
    except (MemoryError, RecursionError):
        raise Refusal(failed) from None
