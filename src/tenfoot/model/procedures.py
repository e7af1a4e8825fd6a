"""Running one location's dungeon by another's procedure, or under another game."""

from msgspec import convert, structs
from msgspec.structs import replace

from tenfoot.chance.notation import die_with
from tenfoot.errors import Refused
from tenfoot.model.base import slug, with_article
from tenfoot.model.contents import PatrolKind
from tenfoot.model.house_rules import Checks, HouseRules, Patch, merged, rules_in_force, without
from tenfoot.model.journeys import ROAD, is_journey
from tenfoot.model.location import GroupCheckStep, Location, PoolStep, ResultStep, Ruleset, Step
from tenfoot.model.stat_lines import with_stats_for
from tenfoot.model.tables import REACTION, WANDERING, Result, Row, Rows, Table

_PLAIN = Location("plain")
_ANYONE = PatrolKind("anyone")


def with_wandering(location: Location, monsters: dict[str, PatrolKind]) -> Location:
    """With those as its wandering table, each as likely. With none, it is as it was."""
    if not monsters:
        return location
    rows = tuple(Row(number, number, Result(patrol=key)) for number, key in enumerate(monsters, 1))
    tables = location.tables | {WANDERING: Table(die_with(len(rows)), rows)}
    return replace(location, patrols=location.patrols | monsters, tables=tables)


def run_by(dungeon: Location, procedure: Location, *, instead: bool = False) -> Location:
    """The dungeon with the procedure's steps, thresholds and fight noise, and the units that they count in.

    What the dungeon says itself stands, unless the procedure is to run `instead` of its own. Where the
    procedure brings a patrol, it is one of the dungeon's own if it has any. The named tables that it rolls
    on come with it.
    """
    own = _PLAIN if instead else dungeon
    creature = next(iter(dungeon.patrols), "")
    wanted = [] if dungeon.patrols else [WANDERING]

    def result(it: Result | None) -> Result | None:
        if it is None:
            return None
        wanted.append(it.roll_on)
        # Its other wordings are the colour of its own dungeon.
        patrol = it.patrol if it.patrol in dungeon.patrols else it.patrol and (creature or it.patrol)
        return replace(it, or_say=(), patrol=patrol, table=table(it.table))

    def rows(them: Rows) -> Rows:
        return tuple(replace(row, result=result(row.result)) for row in them)

    def table(it: Table | None) -> Table | None:
        return it and replace(it, rows=rows(it.rows))

    def step(it: Step) -> Step:
        match it:
            case GroupCheckStep():
                return replace(it, on_failure=result(it.on_failure), on_success=result(it.on_success))
            case PoolStep():
                return replace(it, by_count=rows(it.by_count), per_hit=table(it.per_hit))
            case ResultStep():
                return replace(it, result=result(it.result))

    lent = replace(
        procedure,
        steps=tuple(map(step, procedure.steps)),
        thresholds=tuple(replace(each, result=result(each.result)) for each in procedure.thresholds),
    )
    borrowed = {
        field: getattr(lent, field)
        for field in ("steps", "thresholds", "fight", "round_seconds", "words")
        if getattr(own, field) == getattr(_PLAIN, field)
    }
    tables = dict(dungeon.tables)
    for name in wanted if borrowed.keys() & {"steps", "thresholds"} else ():  # It grows as tables are lent.
        if name not in tables and (found := table(procedure.tables.get(name))):
            tables[name] = found
    threat = {
        field: getattr(procedure.threat, field)
        for field in ("start", "show", "levels", "used")
        if structs.asdict(own.threat)[field] == getattr(_PLAIN.threat, field)
    }
    if dungeon.threat.name == _PLAIN.threat.name and not procedure.rooms:
        threat["name"] = procedure.threat.name
    return replace(
        dungeon,
        **borrowed,
        threat=replace(dungeon.threat, **threat),
        cues=own.cues,
        tables=tables,
        patrols=dungeon.patrols or procedure.patrols,
        rules=merged(procedure.rules, dungeon.rules),
    )


def played_as(dungeon: Location, game: Ruleset, *, instead: bool = False) -> Location:
    """The dungeon under that game. It takes the game's procedure if it has none, or `instead` of its own.

    A location that is only a procedure keeps it, and so does a journey.
    """
    dungeon = replace(with_stats_for(dungeon, game.name), game=game)
    rules = game.rules
    if is_journey(dungeon) and dungeon.steps:
        # What a fast pace costs belongs to the procedure that it keeps.
        rules = without(rules, {"haste_threat": 0})
    if procedure := game.procedure:
        is_a_place = dungeon.rooms or dungeon.map or dungeon.hazards or dungeon.goals
        if not dungeon.steps or (instead and is_a_place and not is_journey(dungeon)):
            dungeon = _run_by_the_game(dungeon, procedure, instead)
        if REACTION in procedure.tables:
            dungeon = replace(dungeon, tables={REACTION: procedure.tables[REACTION]} | dungeon.tables)
    return replace(dungeon, rules=merged(rules, dungeon.rules))


def _run_by_the_game(dungeon: Location, procedure: Location, instead: bool) -> Location:
    """The dungeon's own creatures come, from as far and as fast as the game's do, unless they say."""
    usual = next(iter(procedure.patrols.values()), _ANYONE)

    def kind(it: PatrolKind) -> PatrolKind:
        unsaid = [
            name for name in ("feet_away", "feet_per_round") if getattr(it, name) == getattr(_ANYONE, name)
        ]
        extra = it.extra if procedure.threat.is_counted else None
        return replace(it, extra=extra, **{name: getattr(usual, name) for name in unsaid})

    kinds = {key: kind(it) for key, it in dungeon.patrols.items()}
    dungeon = replace(dungeon, patrols=kinds)
    if len(kinds) > 1 and WANDERING not in dungeon.tables:
        dungeon = with_wandering(dungeon, kinds)
    run = run_by(dungeon, procedure, instead=instead)
    if run.threat.is_counted:
        return run
    start = level_named(run, run.danger) if run.danger and run.threat.levels else procedure.threat.start
    return replace(run, threat=replace(run.threat, name=procedure.threat.name, start=start, shared=""))


def level_named(location: Location, name: str) -> int:
    levels = [slug(level) for level in location.threat.levels]
    if not levels:
        add = f"Add {with_article(location.words.patrol)} to bring one now"
        instead = f"Set the {location.words.threat}" if location.threat.used else add
        raise Refused(f"{location.game_name} has no levels of danger. {instead}, or play Shadowdark.")
    if slug(name) not in levels:
        raise Refused(f"{location.game_name} has no level “{name[:60]}”. Choose from: {', '.join(levels)}.")
    return levels.index(slug(name))


def under(game: Ruleset | None, location: Location) -> Location:
    """A location that names no game is played in the one that the party brings, and so are its levels."""
    if game is None:
        return location
    linked = {key: under(game, level) for key, level in location.linked.items()}
    return replace(location if location.game else played_as(location, game, instead=True), linked=linked)


def rules_of_the_game(location: Location) -> HouseRules:
    """As its game has them, before the location or the DM changes any."""
    return rules_in_force(location.game.rules if location.game else {})


def rules_of_its_own(location: Location) -> Patch:
    """Those that come from neither its game nor the road."""

    def beyond(rules: Patch, usual: Patch) -> Patch:
        return {
            key: beyond(it, usual[key]) if isinstance(it, dict) and isinstance(usual.get(key), dict) else it
            for key, it in rules.items()
            if key not in usual or usual[key] != it
        }

    road = ROAD if "an_hour" in location.rules.get("movement", {}) else {}
    return beyond(location.rules, merged(location.game.rules if location.game else {}, road))


def checks_in(location: Location) -> Checks:
    return convert(location.rules.get("checks", {}), Checks)
