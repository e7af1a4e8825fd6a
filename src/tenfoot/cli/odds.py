"""Odds for the DM: how a location will play, the best pace, and how to tune it."""

import sys
from pathlib import Path
from typing import Any

import click

from tenfoot.cli import parameters
from tenfoot.cli.building import Decorator, stacked
from tenfoot.cli.locations import party_named, run_as
from tenfoot.cli.session import Session
from tenfoot.cli.terminal import say_json
from tenfoot.model.house_rules import LEVERS, rules_in_force
from tenfoot.model.journeys import is_journey
from tenfoot.model.pacing import PACINGS, paced

_DIALS = ("start", "die", "thresholds", "every", "levers")


def _place(required: bool = True) -> Decorator:
    return stacked(
        click.option(
            "--location",
            type=parameters.LOCATION,
            required=required,
            help="A file, or a name such as orc-shrine.",
        ),
        click.option("--party", type=parameters.PARTY, required=required, help="A file, or `sample`."),
        run_as,
    )


_rules = click.option("--rules", type=parameters.FILE, metavar="FILE", help="House rules.")
_plan = click.option("--plan", metavar="TEXT", help="Such as “walk 300 ft at 2 moves, search a room, rest”.")
_doings = stacked(
    click.option("--minutes", type=int, metavar="N", help="How far to look. Else 60."),
    click.option("--moves", type=int, metavar="N", help="Moves in every round."),
    _plan,
    click.option("--safe/--not-safe", default=None, help="Whether they start in a safe place."),
)
_what_ifs = stacked(
    click.option("--threat", type=int, metavar="N", help="Start at this threat."),
    click.option(
        "--lever",
        "levers",
        type=parameters.words(*LEVERS),
        multiple=True,
        help="Try it with this house rule.",
    ),
    _rules,
)
_reports = stacked(
    click.option("--count-patrols", is_flag=True, help="The chance of each number of patrols."),
    click.option(
        "--output",
        "-o",
        type=parameters.FILE,
        multiple=True,
        metavar="FILE",
        help="Write a .svg, .csv or .json too.",
    ),
)


def _read(options: dict[str, Any], usual_moves: int | None = 1, alone: bool = True) -> dict[str, Any]:
    """The options as the odds take them, with their files read."""
    from tenfoot import files

    if options.get("plan") is not None and (options.get("minutes"), options["moves"]) != (None, None):
        raise click.UsageError("A plan sets the time and the moves, so leave out --minutes and --moves.")
    read = {name: value for name, value in options.items() if value is not None}
    if "moves" in options:
        read.setdefault("moves", usual_moves)
    if "location" in read:
        run = {name: read.pop(name, None) for name in ("game", "procedure", "pacing")}
        read["location"] = files.load_location(read["location"], **run, alone=alone)
        read["party"] = party_named(read["party"])
        if "moves" in options and options["moves"] is None and usual_moves and is_journey(read["location"]):
            read["moves"] = rules_in_force(read["location"].rules).movement.free_moves
    if "rules" in read:
        read["rules"] = files.load_house_rules(read["rules"])
    return read


@click.command("odds")
@_place(required=False)
@_doings
@_what_ifs
@_reports
@click.option("--dice", metavar="DICE", help="In place of a location: the odds of a roll, such as 4d6kh3.")
@click.option("--explore", is_flag=True, help="They search every room, or travel a journey to its end.")
@click.pass_obj
def odds(
    session: Session, /, dice: str | None, explore: bool, output: tuple[Path, ...], **options: Any
) -> None:
    """Work out how a location will play.

    The party makes one move a round unless told, or on a journey its normal pace.
    Nobody fights; for that, use `simulate`.
    The odds are exact, unless they say that they are by simulation.

    \b
      tenfoot odds --location orc-shrine --party sample --minutes 60
      tenfoot odds --location orc-shrine --party sample --moves 3 -o shrine.svg
      tenfoot odds --location orc-shrine --party sample --plan "walk 300 ft, search a room, rest"
      tenfoot odds --location orc-shrine --party sample --explore
      tenfoot odds --dice "2d6 x 10"
    """
    from tenfoot.cli import odds_reports
    from tenfoot.odds import distribution, forecast

    if dice is not None:
        if options["location"] or output:
            raise click.UsageError("--dice goes alone, with no --location or --output.")
        odds_reports.show_dice(session, dice, distribution(dice))
        return
    if not (options["location"] and options["party"]):
        raise click.UsageError("Give --location and --party. For the game under way, use `forecast`.")
    if explore:
        _explore(session, output, options)
        return
    asked = _read(options)
    odds_reports.show_forecast(session, forecast(**asked, every_result=True), asked["location"], output)


def _explore(session: Session, output: tuple[Path, ...], options: dict[str, Any]) -> None:
    from tenfoot.cli import odds_reports
    from tenfoot.odds import explore

    unused = [options.pop(name) for name in ("minutes", "plan", "safe", "count_patrols")]
    if output or any(value not in (None, False) for value in unused):
        raise click.UsageError("--explore sets the time and the plan. It takes --moves, --threat and levers.")
    asked = _read(options, usual_moves=None, alone=False)
    figures = explore(**asked)
    if session.json:
        say_json(figures)
        return
    location = asked.pop("location")
    if is_journey(location):
        paces = rules_in_force(location.rules, asked.get("rules", {})).movement.paces
        del asked["moves"]
        each_pace = {name: explore(location, moves=moves, **asked) for name, moves in paces.items()}
        odds_reports.show_journey(figures, location, each_pace)
        return
    pacings = PACINGS if location.threat.is_counted else ()
    each_way = {name: explore(paced(location, name), **asked) for name in pacings}
    odds_reports.show_exploration(figures, location, each_way)


@click.command("forecast")
@_doings
@_what_ifs
@_reports
@click.pass_obj
def forecast_game(session: Session, /, output: tuple[Path, ...], **options: Any) -> None:
    """Work out the odds from where the game stands now.

    The party carries on with its last orders, or its long task, unless told. The game is not changed.

    \b
      tenfoot forecast --minutes 20
      tenfoot forecast --plan "long rest" --lever slow-threat
    """
    from tenfoot.cli import odds_reports
    from tenfoot.odds import forecast

    game = session.open().game
    ahead = forecast(location=game, **_read(options, usual_moves=None), every_result=True)
    odds_reports.show_forecast(session, ahead, game.location, output)


@click.command("pace")
@_place()
@click.option("--feet", type=parameters.FEET, required=True, metavar="N", help="How far the goal is.")
@click.option("--stay", type=int, default=0, metavar="MINUTES", help="The time to be spent there.")
@click.option(
    "--never",
    multiple=True,
    metavar="PACE",
    help="Rule out cautious, hurried or running, or a number of moves.",
)
@_what_ifs
@click.option("--table", is_flag=True, help="Show the best moves for each threat and distance left.")
@click.pass_obj
def best_pace(session: Session, /, never: tuple[str, ...], table: bool, **options: Any) -> None:
    """Find the pace that meets the fewest patrols.

    \b
      tenfoot pace --location orc-shrine --party sample --feet 600
      tenfoot pace --location orc-shrine --party sample --feet 600 --stay 10 --never running
    """
    from tenfoot.cli import odds_reports
    from tenfoot.odds import pace

    asked = _read(options)
    words = [word.strip().lower() for each in never for word in each.split(",")]
    best = pace(**asked, never=[int(word) if word.isdecimal() and len(word) < 9 else word for word in words])
    if session.json:
        say_json(best)
    else:
        odds_reports.show_pace(best, asked["location"], table)


@click.command("simulate")
@_place()
@_doings
@_what_ifs
@click.option("--runs", type=int, default=1000, show_default=True, metavar="N", help="Expeditions to play.")
@click.option("--seed", type=int, default=0, metavar="N", help="The same seed gives the same answer.")
@click.option(
    "--fight-rounds",
    type=int,
    default=0,
    metavar="N",
    help="Fight each patrol that arrives for so many combat rounds.",
)
@click.option("--cores", type=int, metavar="N", help="Use so many. Else all.")
@click.pass_obj
def simulate_runs(session: Session, /, cores: int | None, **options: Any) -> None:
    """Play many expeditions, with fights if you like.

    \b
      tenfoot simulate --location orc-shrine --party sample --minutes 30 --runs 5000
      tenfoot simulate --location orc-shrine --party sample --fight-rounds 3 --lever garrison
    """
    from tenfoot.cli import odds_reports
    from tenfoot.odds import simulate

    asked = _read(options)
    with click.progressbar(
        length=max(1, asked["runs"]), label="Playing", file=sys.stderr, hidden=not sys.stderr.isatty()
    ) as bar:
        played = simulate(**asked, cores=cores, progress=bar.update)
    if session.json:
        say_json(played)
    else:
        odds_reports.show_simulation(played, asked["location"])


@click.command("tune")
@_place()
@click.option("--minute", type=int, default=30, show_default=True, metavar="N", help="When it should come.")
@click.option(
    "--dial", "dials", type=parameters.words(*_DIALS), multiple=True, help="One that may turn. Else all."
)
@click.option("--result", metavar="NAME", help="Wait for this named result, in place of a patrol.")
@click.option("--moves", type=int, metavar="N", help="Moves in every round. Else 1.")
@_plan
@_rules
@click.pass_obj
def tune_dials(session: Session, /, dials: tuple[str, ...], **options: Any) -> None:
    """Find settings that bring the first patrol at about the minute you want.

    It offers changes to the location’s file, and makes none. A plan is followed over and over.

    \b
      tenfoot tune --location orc-shrine --party sample --minute 30
      tenfoot tune --location orc-shrine --party sample --minute 10 --dial start
      tenfoot tune --location rising-water --party sample --minute 45 --result flooded
    """
    from tenfoot.cli import odds_reports
    from tenfoot.odds import tune

    offers = tune(**_read(options), dials=dials or _DIALS)
    if session.json:
        say_json({"settings": offers})
    else:
        odds_reports.show_tunings(offers, options["minute"])
