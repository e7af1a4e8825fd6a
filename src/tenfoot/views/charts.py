"""A forecast as SVG. It has no style attributes, so it can sit in a page under a strict content policy."""

import re
from collections.abc import Iterable, Sequence
from html import escape
from math import ceil
from typing import TYPE_CHECKING

from tenfoot.model.base import skill_name
from tenfoot.model.location import GroupCheckStep, Location
from tenfoot.model.units import duration_text
from tenfoot.views.wording import percent, plural, sentence

if TYPE_CHECKING:
    from tenfoot.odds.forecasts import Forecast

_WIDTH, _LEFT, _RIGHT = 586, 40, 532
_AMBER, _EMBER, _TEXT, _SOFT, _EDGE, _RULE = "#f4b650", "#ff8f66", "#f1e5cf", "#bba98f", "#85705a", "#4a3626"
_FONT = "-apple-system, Segoe UI, Roboto, DejaVu Sans Condensed, sans-serif"
_MINUTE_STEPS = (1, 2, 5, 10, 20, 30, 60, 120, 240, 360, 720, 1440)
_MOST_POINTS = 240
_NOT_XML = re.compile("[\0-\x1f\ud800-\udfff\ufffe\uffff]")


def a_patrol(location: Location) -> str:
    word = location.words.patrol
    return f"{'an' if word[0].lower() in 'aeio' else 'a'} {word}"


def awaited(forecast: "Forecast", location: Location) -> tuple[str, list[float]]:
    """What the second chart follows, and its chance by round: a patrol, or else the last named result."""
    named = [result for result in forecast.results if result.named] or forecast.results
    if location.patrols or not named:
        return a_patrol(location), [minute.patrol_chance for minute in forecast.by_minute]
    return f"“{named[-1].name}”", named[-1].by_minute


def threat_title(forecast: "Forecast", location: Location) -> str:
    time = "an hour" if forecast.minutes == 60 else duration_text(round(60 * forecast.minutes))
    return f"{sentence(location.words.threat)} over {time}"


def patrol_title(forecast: "Forecast", location: Location) -> str:
    return f"Chance that {awaited(forecast, location)[0]} has come"


def summary(forecast: "Forecast", location: Location) -> str:
    """One sentence on when trouble comes."""
    what, chances = awaited(forecast, location)
    how = f" ({_method(forecast)})" if forecast.runs else ""
    for minute, chance in zip(forecast.by_minute, chances, strict=True):
        if chance >= 0.5:
            return f"At least half of all parties have met {what} by minute {minute.minute:,g}{how}."
    chance = chances[-1] if chances else 0
    return f"By minute {forecast.minutes:,g}, {percent(chance)} of parties have met {what}{how}."


def _method(forecast: "Forecast") -> str:
    return f"by simulation, {forecast.runs:,} runs"


class _Plot:
    """Minutes along, and from 0 to `most` up."""

    def __init__(self, height: int, minutes: float, most: float) -> None:
        self.height, self.minutes, self.most = height, minutes or 1, most
        self.in_hours = minutes > 240
        self.parts: list[str] = []

    def x(self, minute: float) -> float:
        return _LEFT + (_RIGHT - _LEFT) * minute / self.minutes

    def y(self, value: float) -> float:
        return self.height - 24 - (self.height - 40) * value / self.most

    def text(self, x: float, y: float, words: str, anchor: str = "start", bold: bool = False) -> None:
        looks = f' class="val" fill="{_TEXT}" font-size="14" font-weight="700"' if bold else ""
        self.parts.append(
            f'<text x="{x:.1f}" y="{y:.1f}" text-anchor="{anchor}"{looks}>{_safe(words)}</text>'
        )

    def level(self, value: float, label: str, dashed: bool = False) -> None:
        looks = f'stroke="{_EDGE if dashed or not value else _RULE}"' + ' stroke-dasharray="4 4"' * dashed
        self.parts.append(f'<path d="M{_LEFT} {self.y(value):.1f}H{_RIGHT}" {looks}/>')
        self.text(_LEFT - 6, self.y(value) + 4, label, "end")

    def time_axis(self) -> None:
        step = next((step for step in _MINUTE_STEPS if self.minutes <= 8 * step), 0)
        step = step or 1440 * ceil(self.minutes / 8 / 1440)
        unit, name = (60, "h") if self.in_hours else (1, "min")
        ticks = range(0, int(self.minutes) + 1, step)
        for tick in ticks:
            label = f"{tick // unit:,}" + f" {name}" * (tick == ticks[-1])
            self.text(self.x(tick), self.height - 5, label, "middle")

    def points(self, minutes: Iterable[float], values: Iterable[float]) -> str:
        return " ".join([f"{self.x(m):.1f},{self.y(v):.1f}" for m, v in zip(minutes, values, strict=True)])

    def line(self, points: str, colour: str) -> None:
        self.parts.append(f'<polyline points="{points}" fill="none" stroke="{colour}" stroke-width="3"/>')

    def dot(self, minute: float, value: float, colour: str) -> None:
        self.parts.append(
            f'<circle cx="{self.x(minute):.1f}" cy="{self.y(value):.1f}" r="5" fill="{colour}" '
            'stroke="#1d1108" stroke-width="2"/>'
        )

    def svg(self, described: str) -> str:
        return (
            f'<svg xmlns="http://www.w3.org/2000/svg" class="chart" viewBox="0 0 {_WIDTH} {self.height}" '
            f'role="img" aria-label="{_safe(described)}" font-family="{_FONT}" font-size="13" fill="{_SOFT}">'
            f"{''.join(self.parts)}</svg>"
        )


def _safe(text: str) -> str:
    return escape(_NOT_XML.sub(" ", text))


def _drawn(rounds: int) -> Sequence[int]:
    """The rounds that get a point: all of them, unless they would crowd."""
    return range(rounds - 1, -1, -ceil(rounds / _MOST_POINTS) or -1)[::-1]


def threat_chart(forecast: "Forecast", location: Location) -> str:
    """Mean threat and its 5-95% band, with the levels at which the location changes."""
    rows = [forecast.by_minute[number] for number in _drawn(len(forecast.by_minute))]
    start = forecast.start_threat
    minutes = [0, *[row.minute for row in rows]]
    means = [start, *[row.mean_threat for row in rows]]
    lows, highs = [start, *[row.threat_low for row in rows]], [start, *[row.threat_high for row in rows]]
    plot = _Plot(240, forecast.minutes, max(4, *highs, *means))
    marks = _spaced(plot, {level: text for level, text in _marks(location).items() if level <= plot.most})
    step = next(step for step in (1, 2, 3, 6, 10, 20, 50, 100, 250) if plot.most <= 4 * step)
    for level in range(0, int(plot.most) + 1, step):
        if all(abs(plot.y(level) - plot.y(mark)) >= 16 for mark in marks):
            plot.level(level, str(level))
    for level in marks:
        plot.level(level, str(level), dashed=True)
    plot.time_axis()
    band = f"{plot.points(minutes, highs)} {plot.points(minutes[::-1], lows[::-1])}"
    plot.parts.append(
        f'<polygon points="{band}" fill="{_AMBER}" fill-opacity=".17" '
        f'stroke="{_AMBER}" stroke-opacity=".55"/>'
    )
    plot.line(plot.points(minutes, means), _AMBER)
    for level, text in marks.items():
        # On the side where the line is further away.
        if abs(means[len(means) // 5] - level) > abs(means[-1 - len(means) // 5] - level):
            plot.text(_LEFT + 6, plot.y(level) - 6, text)
        else:
            plot.text(_RIGHT - 4, plot.y(level) - 6, text, "end")
    for number in {len(rows) // 6, len(rows)} - {0}:
        plot.dot(minutes[number], means[number], _AMBER)
        if number < len(rows):
            y = max(12, plot.y(means[number]) - 10)
            plot.text(plot.x(minutes[number]), y, f"{means[number]:.1f}", "middle", bold=True)
    plot.text(_RIGHT + 10, plot.y(means[-1]) + 5, f"{means[-1]:.1f}", bold=True)
    for edge in {lows[-1], highs[-1]}:
        if abs(plot.y(edge) - plot.y(means[-1])) >= 15:
            plot.text(_RIGHT + 10, plot.y(edge) + 5, str(edge))
    return plot.svg(
        f"Mean {location.words.threat} is {means[-1]:.1f} at minute {forecast.minutes:g}, "
        f"when nine runs in ten lie between {lows[-1]} and {highs[-1]}."
    )


def _marks(location: Location) -> dict[int, str]:
    marks = {each.threat: sentence(each.result.name) for each in location.thresholds if each.result.name}
    for kind in location.patrols.values():
        if kind.extra:
            marks[kind.extra.from_threat] = f"Larger {plural(location.words.patrol)}"
    for number, step in enumerate(location.steps, 1):
        checks = isinstance(step, GroupCheckStep) and f"Group {skill_name(step.skill)}"
        marks[step.from_threat] = checks or f"Step {number} starts"
    return {level: text[:32] for level, text in marks.items() if level}


def _spaced(plot: _Plot, marks: dict[int, str]) -> dict[int, str]:
    """Those whose labels have room."""
    kept: dict[int, str] = {}
    for level in sorted(marks):
        if plot.y(max(kept, default=0)) - plot.y(level) >= 16:
            kept[level] = marks[level]
    return kept


def patrol_chart(forecast: "Forecast", location: Location) -> str:
    """The chance that a patrol has come. In a location with none, that its last named result has."""
    what, every_round = awaited(forecast, location)
    drawn = _drawn(len(every_round))
    minutes = [0, *[forecast.by_minute[number].minute for number in drawn]]
    chances = [0, *[every_round[number] for number in drawn]]
    plot = _Plot(164, forecast.minutes, 1)
    for level in (0, 0.5, 1):
        plot.level(level, f"{level:.0%}")
    plot.time_axis()
    points = plot.points(minutes, chances)
    floor = plot.points([minutes[-1]], [0])
    plot.parts.append(f'<polygon points="{points} {floor}" fill="{_EMBER}" fill-opacity=".12"/>')
    plot.line(points, _EMBER)
    told, last_x, last_y = [], -_WIDTH, 0.0
    for number in sorted({len(drawn) * sixths // 6 for sixths in (1, 2, 3)} - {0}):
        minute, chance = minutes[number], chances[number]
        x, y = round(plot.x(minute)), plot.y(chance)
        # Under the line where there is room, else before the line climbs.
        x, y, anchor = (
            (x + 14, min(y + 20, plot.y(0) - 6), "start") if chance > 0.05 else (x + 6, y - 12, "end")
        )
        if x - last_x > 150 or abs(y - last_y) > 16:
            when = duration_text(round(minute) * 60) if plot.in_hours else f"{minute:g}"
            told.append(f"{percent(chance)} by {when}")
            plot.dot(minute, chance, _EMBER)
            plot.text(x, y, told[-1], anchor, bold=True)
            last_x, last_y = x, y
        if chance > 0.999:
            break
    return plot.svg(f"The chance that {what} has come: {', '.join(told) or 'none yet'}.")


def charts_file(forecast: "Forecast", location: Location) -> str:
    """Both charts with their titles, as a file that stands alone."""

    def titled(title: str, chart: str, top: int, height: int) -> str:
        placed = chart.replace("<svg ", f'<svg x="24" y="{top + 8}" width="{_WIDTH}" height="{height}" ', 1)
        return f'<text x="24" y="{top}" font-size="17">{_safe(title)}</text>{placed}'

    how = sentence(_method(forecast)) if forecast.runs else ""
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 634 556" width="634" height="556" '
        f'font-family="Georgia, DejaVu Serif, serif" fill="{_TEXT}">'
        f'<title>{_safe(forecast.location)}</title><rect width="634" height="556" rx="16" fill="#1f140e"/>'
        f'<text x="24" y="40" font-size="22">{_safe(forecast.location[:44])}</text>'
        f'<text x="24" y="57" font-family="{_FONT}" font-size="13" fill="{_SOFT}">{how}</text>'
        f'<text x="610" y="78" text-anchor="end" font-family="{_FONT}" font-size="13" fill="{_SOFT}">'
        "Mean, and 5–95% of runs</text>"
        f"{titled(threat_title(forecast, location), threat_chart(forecast, location), 78, 240)}"
        f"{titled(patrol_title(forecast, location), patrol_chart(forecast, location), 364, 164)}</svg>\n"
    )
