"""Odds in words. Every percentage says what it is the chance of."""

from wildtable.multiplayer.views.odds_types import BriefOdds, CommandOdds, Figure, TargetOdds

_MOST_DEATHS_NAMED = 4


def percent(chance: float) -> str:
    """Return a chance as a whole percentage. Only a certainty is 0% or 100%.

    >>> percent(0.001), percent(0.75), percent(0.999)
    ('<1%', '75%', '>99%')
    """
    whole = int(chance * 100 + 0.5)
    if whole in (0, 100) and 0 < chance < 1:
        return ">99%" if whole else "<1%"
    return f"{whole}%"


def _roughly(value: str, rough: bool) -> str:
    return f"≈{value}" if rough else value


def chance_figure(odds: BriefOdds) -> Figure:
    return Figure(_roughly(percent(odds.chance or 0), odds.guess), odds.chance_of)


def _damage_figures(damage: float | None, estimate: bool) -> list[Figure]:
    return [Figure(_roughly(f"{damage:.1f}", estimate), "damage")] if damage else []


def _fate_figures(target: TargetOdds, estimate: bool, whom: str = "") -> list[Figure]:
    """Return the chances to fell and to kill. The first is left out if nobody would fall without dying."""
    fates = [(target.fell if (target.fell or 0) > (target.kill or 0) else 0, "fell"), (target.kill, "kill")]
    return [
        Figure(_roughly(percent(chance), estimate), f"to {verb} {whom}".strip()) for chance, verb in fates if chance
    ]


def target_figures(target: TargetOdds, estimate: bool) -> list[Figure]:
    """Return the figures that go beside one creature's name."""
    return _damage_figures(target.damage_dealt, estimate) + _fate_figures(target, estimate)


def harm_figures(odds: BriefOdds, targets: list[TargetOdds], aimed: bool) -> list[Figure]:
    """Return an action's damage, and who may die of it. If it is `aimed` at its only target, that needs no naming."""
    figures = _damage_figures(odds.damage_dealt, odds.estimate)
    at_risk = targets if len(targets) == 1 else [target for target in targets if target.kill]
    for target in at_risk[:_MOST_DEATHS_NAMED]:
        if target.kill == 1 and not odds.estimate:
            figures.append(Figure(target.name, "will die"))
        else:
            figures += _fate_figures(target, odds.estimate, "" if aimed else target.name)
    if others := len(at_risk[_MOST_DEATHS_NAMED:]):
        figures.append(Figure(str(others), "more could die"))
    return figures


def odds_sentences(found: CommandOdds) -> list[str]:
    """Word a command's odds, as the answer to a typed `odds`."""
    lines = []
    if chance_figure(found) in found.figures:
        doubt = ", unless the foe is good at resisting it" if found.guess else ""
        lines.append(f"{percent(found.chance or 0)} {found.chance_of}{doubt}.")
    for target in found.targets:
        fates = [f"takes {target.damage_dealt:g} damage on average"] if target.damage_dealt else []
        if target.fell and target.fell > (target.kill or 0):
            fates.append(f"falls {percent(target.fell)} of the time")
        if target.kill:
            fates.append("will die" if target.kill == 1 else f"dies {percent(target.kill)} of the time")
        if fates:
            lines.append(f"{target.name} {', and '.join(fates)}.")
    return [*lines, "That is if nobody reacts."] if lines else ["There are no odds to show for that."]
