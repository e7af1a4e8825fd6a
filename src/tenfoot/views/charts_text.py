"""A forecast as text: charts for a terminal, and CSV and JSON for files."""

import csv
import io
from collections.abc import Sequence
from math import ceil
from typing import TYPE_CHECKING

import msgspec

if TYPE_CHECKING:
    from tenfoot.odds.forecasts import Forecast

BLOCKS = " ▁▂▃▄▅▆▇█"
PLAIN_BLOCKS = " ..::::##"
"""For a console that has no block characters."""

_WIDTH = 60
_COLUMNS = (
    "minute",
    "mean_threat",
    "threat_low",
    "threat_high",
    "patrol_chance",
    "first_patrol",
    "mean_patrols",
    "mean_creatures",
)


def bar_chart(values: Sequence[float], most: float, top: str, end: str, blocks: str = BLOCKS) -> list[str]:
    """Four lines of bars, from 0 up to `most`, which is labelled `top`. The time axis is labelled `end`."""
    if not values:
        return []
    lines, steps = 4, len(blocks) - 1
    columns = [values[ceil((column + 1) * len(values) / _WIDTH) - 1] for column in range(_WIDTH)]
    heights = [round(lines * steps * value / most) if most else 0 for value in columns]
    labels = [top, *[""] * (lines - 2), "0"]
    bars = [
        "".join([blocks[min(steps, max(0, height - steps * line))] for height in heights])
        for line in reversed(range(lines))
    ]
    drawn = [f"{label:>6} |{bar}".rstrip() for label, bar in zip(labels, bars, strict=True)]
    return [*drawn, f"{'':7}0{end:>{_WIDTH}}"]


def as_csv(forecast: "Forecast") -> str:
    """A row for each round. A result's heading starts with `chance: `, so none reads as a formula.

    Figures that are by simulation have a last column that says of how many runs.
    """
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    how = {"simulated_runs": forecast.runs} if forecast.runs else {}
    writer.writerow([*_COLUMNS, *(f"chance: {result.name}" for result in forecast.results), *how])
    for number, minute in enumerate(forecast.by_minute):
        results = [result.by_minute[number] for result in forecast.results]
        writer.writerow([*(getattr(minute, column) for column in _COLUMNS), *results, *how.values()])
    return text.getvalue()


def as_json(forecast: "Forecast") -> str:
    return msgspec.json.encode(forecast).decode() + "\n"
