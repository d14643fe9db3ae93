"""A finished sweep as a spreadsheet, and as a page that needs no other file."""

# Not compiled: it needs Jinja.

from typing import Any, NamedTuple

from jinja2 import Environment, PackageLoader, StrictUndefined

from wildtable.lab.results import Estimate
from wildtable.lab.sweep import ranking
from wildtable.lab.sweep.charts import MOST_SERIES, Chart, Mark, Scale
from wildtable.lab.sweep.outcomes import Outcomes
from wildtable.lab.sweep.ranking import PeerGroup, Ranking
from wildtable.lab.sweep.running import Sweep
from wildtable.lab.sweep.spreadsheet import Value, flattened, spreadsheet
from wildtable.lab.sweep.variant_grid import VariantGrid

MOST_PANELS = 12
MOST_ROWS = 300  # in the page's table; also the most marks in one chart
CHARTED_MEASURES = {  # Each has a title, and says whether it is a rate.
    "wins": ("The party wins", True),
    "any_death": ("Someone dies", True),
    "rounds": ("Rounds", False),
    "hp_left": ("The party's HP left", False),
}
_MEASURES = list(flattened(Outcomes(1).measures(Outcomes(1))))


class Report(NamedTuple):
    csv: bytes
    page: bytes


class Row(NamedTuple):
    labels: list[Value]
    measures: dict[str, Estimate]  # empty if the rules refused the variant
    note: str  # why they refused it


def grid_rows(grid: VariantGrid, sweep: Sweep) -> list[Row]:
    """Return a row for each variant. Changes are measured from the first variant that was played."""
    base = sweep.outcomes(next(variant for variant in range(grid.size) if variant not in sweep.refused))
    return [
        Row(grid.labels(variant), {}, sweep.refused[variant])
        if variant in sweep.refused
        else Row(grid.labels(variant), sweep.outcomes(variant).measures(base), "")
        for variant in range(grid.size)
    ]


def grid_report(grid: VariantGrid, rows: list[Row], fights: int, seed: int) -> Report:
    names = [axis.name for axis in grid.axes]
    blank: list[Value] = [0, *[""] * len(_MEASURES)]
    lines = (
        [*row.labels, *([fights, *flattened(row.measures).values()] if row.measures else blank), row.note]
        for row in rows
    )
    legend = grid.axes[1].labels if len(names) > 1 and len(grid.axes[1].labels) <= MOST_SERIES else []
    panels = _panels(grid, [row for row in rows if row.measures], legend)
    page = _page("grid.html", grid=grid, rows=rows, panels=panels, legend=legend, fights=fights, seed=seed)
    return Report(spreadsheet([*names, "fights", *_MEASURES, "note"], lines), page)


def _panels(grid: VariantGrid, rows: list[Row], legend: list[Value]) -> dict[str, list[Chart]]:
    """Return the charts of each panel, by its heading.

    The first axis runs along each chart. The second is shown by colours if it is short. Each combination of the other
    axes gets a panel.
    """
    shown = 2 if legend else 1
    groups: dict[str, list[Row]] = {}
    for row in rows:
        rest = zip(grid.axes[shown:], row.labels[shown:], strict=True)
        groups.setdefault(", ".join(f"{axis.name} {label}" for axis, label in rest), []).append(row)
    numbers = [label for label in grid.axes[0].labels if not isinstance(label, str)]
    lines = grid.axes[0].numeric and len(numbers) > 2
    x_scale = Scale.spanning(min(numbers), max(numbers), whole=True) if lines else None
    scales = {measure: Scale.around([row.measures[measure] for row in rows]) for measure in CHARTED_MEASURES}
    return {
        heading: [
            Chart(title, is_rate, scales[measure], x_scale, _marks(group, measure, legend))
            for measure, (title, is_rate) in CHARTED_MEASURES.items()
        ]
        for heading, group in groups.items()
    }


def _marks(rows: list[Row], measure: str, legend: list[Value]) -> list[Mark]:
    return [Mark(row.labels[0], legend.index(row.labels[1]) if legend else 0, row.measures[measure]) for row in rows]


def ranking_report(plan: Ranking, peer_groups: list[PeerGroup], fights: int, seed: int) -> Report:
    lines: list[list[Value]] = [
        [group.kind, group.heading, each.name, each.verdict, fights, *flattened(each.measures).values(), ""]
        for group in peer_groups
        for each in group.entries
    ]
    lines += [[kind, "", name, "not ranked", 0, *[""] * len(_MEASURES), why] for kind, name, why in plan.unranked]
    scale = Scale([0, 0.25, 0.5, 0.75, 1])
    page = _page("ranking.html", plan=plan, groups=peer_groups, scale=scale, fights=fights, seed=seed, ranking=ranking)
    return Report(spreadsheet(["kind", "level", "name", "verdict", "fights", *_MEASURES, "note"], lines), page)


def _page(template: str, **values: Any) -> bytes:
    templates = Environment(
        loader=PackageLoader(__package__),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    page = templates.get_template(template).render(values, most_panels=MOST_PANELS, most_rows=MOST_ROWS)
    return page.encode(errors="replace")
