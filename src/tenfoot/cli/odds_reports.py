"""Odds, printed and written to files."""

import sys
from collections.abc import Mapping, Sequence
from itertools import groupby
from math import ceil
from pathlib import Path

from tenfoot.cli.session import Session
from tenfoot.cli.terminal import say, say_json, say_table, write_new
from tenfoot.errors import Refused
from tenfoot.model.location import Location
from tenfoot.model.units import duration_text
from tenfoot.odds import BestPace, Exploration, Forecast, Simulation, Tuning
from tenfoot.views import charts, charts_text
from tenfoot.views.wording import counted, distance, percent, plural, sentence

_ROWS = 6
_MOST_BARS = 40
_WORTH_A_ROW = 0.0005


def show_exploration(it: Exploration, location: Location, paced: Mapping[str, Exploration]) -> None:
    words, left_out = location.words, f", and {it.unreached} out of reach" * bool(it.unreached)
    say(
        f"{it.location}: {counted(it.rooms, 'room')}{left_out}; {distance(it.feet, words)} of walking.",
        "title",
    )
    time, torches = _time(it), counted(it.torches, "torch")
    say(f"It takes {time} and {torches}, and brings {it.mean_patrols:.1f} {plural(words.patrol)} on average.")
    if rows := [(name, *_met(each)) for name, each in paced.items()]:
        say()
        say_table([("Pacing", sentence(plural(words.patrol)), "Creatures"), *rows])
    _assumptions(it.assumptions)


def show_journey(it: Exploration, location: Location, paces: Mapping[str, Exploration]) -> None:
    words, patrols = location.words, plural(location.words.patrol)
    say(f"{it.location}: {distance(it.feet, words)}, by {counted(it.rooms, 'place')}.", "title")
    say(f"It takes {_time(it)}, and brings {it.mean_patrols:.1f} {patrols} on average.")
    say()
    rows = [(name, _time(each), *_met(each)) for name, each in paces.items()]
    say_table([("Pace", "Time", sentence(patrols), "Creatures"), *rows])
    _assumptions(it.assumptions)


def _time(it: Exploration) -> str:
    return duration_text(round(60 * it.minutes))


def _met(it: Exploration) -> tuple[str, str]:
    return f"{it.mean_patrols:.1f}", f"{it.mean_creatures:.0f}"


def show_forecast(session: Session, forecast: Forecast, location: Location, files: Sequence[Path]) -> None:
    _write(forecast, location, files)
    if session.json:
        say_json(forecast)
        return
    words, rows = location.words, forecast.by_minute
    say(f"{location.name}: {charts.summary(forecast, location)}", "title", wrap=True)
    means = [row.mean_threat for row in rows]
    if location.threat.is_counted and (highest := max(means, default=0)):
        _chart(
            f"{charts.threat_title(forecast, location)}, on average",
            means,
            highest,
            f"{highest:.1f}",
            forecast,
        )
    _chart(
        charts.patrol_title(forecast, location), charts.awaited(forecast, location)[1], 1, "100%", forecast
    )
    come = f"{sentence(charts.a_patrol(location))} has come"
    table = [["Minute", sentence(words.threat), "5-95%", come, sentence(plural(words.patrol)), "Creatures"]]
    table += [
        [
            f"{row.minute:,g}",
            f"{row.mean_threat:.1f}",
            f"{row.threat_low}-{row.threat_high}",
            percent(row.patrol_chance),
            f"{row.mean_patrols:.2f}",
            f"{row.mean_creatures:.1f}",
        ]
        for row in rows[:: -ceil(len(rows) / _ROWS) or -1][::-1]
    ]
    if not location.threat.is_counted:
        table = [[row[0], *row[3:]] for row in table]
    say()
    say_table([row if location.patrols else row[:3] for row in table])
    if forecast.results:
        say()
        results = [
            [percent(each.chance), _minute(each.median_minute), each.name] for each in forecast.results
        ]
        say_table([["Has come", "Even odds by", "Result"], *results])
    if forecast.patrol_counts:
        say()
        _bars(sentence(plural(words.patrol)), dict(enumerate(forecast.patrol_counts)))
    pruned = f"A probability of {forecast.pruned:.0e}" if forecast.pruned else "No probability"
    _assumptions(forecast.assumptions + ([] if forecast.runs else [f"{pruned} was pruned."]))
    for path in files:
        say(f"Wrote {path}.")


def _write(forecast: Forecast, location: Location, files: Sequence[Path]) -> None:
    makers = {
        ".svg": lambda forecast: charts.charts_file(forecast, location),
        ".csv": charts_text.as_csv,
        ".json": charts_text.as_json,
    }
    for path in files:
        if path.suffix.lower() not in makers:
            raise Refused(
                f"{path} is not a kind of file that odds go to. End its name in .svg, .csv or .json."
            )
    written: list[Path] = []
    try:
        for path in files:
            write_new(path, makers[path.suffix.lower()](forecast))
            written.append(path)
    except Refused:
        for path in written:
            path.unlink()
        raise


def _blocks() -> str:
    return charts_text.BLOCKS if "utf" in sys.stdout.encoding.lower() else charts_text.PLAIN_BLOCKS


def _chart(title: str, values: list[float], most: float, top: str, forecast: Forecast) -> None:
    say()
    say(title, "quiet")
    for line in charts_text.bar_chart(values, most, top, f"{forecast.minutes:,g} min", _blocks()):
        say(line)


def _bars(heading: str, chances: dict[int, float]) -> None:
    """A bar for each number, or for each span of them where there are many."""
    likely = [number for number, chance in chances.items() if chance >= _WORTH_A_ROW * max(chances.values())]
    size = ceil(len(likely) / _MOST_BARS)
    spans = [likely[first : first + size] for first in range(0, len(likely), size)]
    sums = [sum(chances[number] for number in span) for span in spans]
    rows = [
        [
            f"{span[0]} to {span[-1]}" if len(span) > 1 else str(span[0]),
            percent(chance),
            percent(1 - sum(each for number, each in chances.items() if number < span[0])),
            _blocks()[-1] * round(30 * chance / max(sums)),
        ]
        for span, chance in zip(spans, sums, strict=True)
    ]
    say_table([[heading, "Chance", "Or more", ""], *rows])


def _minute(minute: float | None) -> str:
    return "later" if minute is None else f"minute {minute:,g}"


def _assumptions(assumed: Sequence[str]) -> None:
    say()
    for each in assumed:
        say(each, "quiet", wrap=True)


def show_dice(session: Session, dice: str, chances: dict[int, float]) -> None:
    mean = sum(total * chance for total, chance in chances.items())
    if session.json:
        say_json({"dice": dice, "mean": mean, "chances": chances})
        return
    say(f"{dice}: {min(chances):,} to {max(chances):,}, and {mean:,.2f} on average.", "title")
    _bars("Total", chances)


def show_pace(best: BestPace, location: Location, table: bool) -> None:
    words = location.words
    say(best.advice, "title", wrap=True)
    say()
    best_paces = dict.fromkeys([part.pace for part in best.route])
    rows = [["", f"Mean {plural(words.patrol)}", "Minutes", f"Spots a DC {best.trap_dc} trap"]]
    spots = ", ".join(f"{percent(best.spots_trap[pace])} {pace}" for pace in best_paces)
    rows.append(["Best pace", f"{best.mean_patrols:.3f}", "varies", spots])
    rows += [
        [
            f"Always {counted(each.moves, 'move')}",
            f"{each.mean_patrols:.3f}",
            f"{each.minutes:,g}",
            f"{percent(each.spots_trap)} {each.pace}",
        ]
        for each in best.steady
    ]
    say_table(rows)
    if table and best.policy:
        say()
        say(f"Moves to make, by the distance left and by {words.threat}", "title")
        rows = [["Left", *map(str, range(len(best.policy[0].moves)))]]
        for moves, alike in groupby(best.policy, lambda choice: choice.moves):
            ends = dict.fromkeys(distance(choice.feet_left, words) for choice in alike)
            first, *rest = ends
            rows.append([" to ".join([first, *rest[-1:]]), *map(str, moves)])
        say_table(rows)
    _assumptions(best.assumptions)


def show_simulation(played: Simulation, location: Location) -> None:
    words = location.words
    names = {
        "mean_threat": sentence(words.threat),
        "patrol_chance": f"{sentence(charts.a_patrol(location))} has come",
        "mean_patrols": sentence(plural(words.patrol)),
        "mean_creatures": "Creatures",
        "mean_fights": "Fights",
        "mean_sprung": "Hazards sprung",
        "mean_torches": "Torches replaced",
    }
    say(
        f"{location.name}: {counted(played.runs, 'run')} of {played.minutes:,g} minutes, seed {played.seed}.",
        "title",
    )
    if not location.threat.is_counted:
        del names["mean_threat"]
    rows = [["At the end", "Mean", "95% interval"]]
    for key, name in names.items():
        shown = "{:.1%}" if key == "patrol_chance" else "{:,.2f}"
        interval = " to ".join(map(shown.format, played.intervals.get(key, ())))
        rows.append([name, shown.format(getattr(played, key)), interval or "none"])
    say_table(rows)
    _assumptions(played.assumptions)


def show_tunings(offers: list[Tuning], minute: int) -> None:
    for offer in offers:
        say(f"{offer.text}.", "title", wrap=True)
        odds = (
            f"{percent(offer.chance)} by minute {minute}. Even odds: {_minute(offer.median_minute)}. "
            f"The middle half of runs: {_minute(offer.early_minute)} to {_minute(offer.late_minute)}."
        )
        if offer.runs:
            odds += f" By simulation, of {offer.runs:,} runs."
        say(odds, margin="  ", wrap=True)
        for change in offer.changes:
            *parents, key = [f"#{key + 1}" if isinstance(key, int) else key for key in change.keys]
            say(f"under {' '.join(parents)}, set {key}: {change.value}", "quiet", margin="  ")
