"""Running one location's dungeon by another's procedure."""

from msgspec import structs
from msgspec.structs import replace

from tenfoot.chance.notation import die_with
from tenfoot.model.contents import PatrolKind
from tenfoot.model.house_rules import merged
from tenfoot.model.location import GroupCheckStep, Location, PoolStep, ResultStep, Step
from tenfoot.model.tables import WANDERING, Result, Row, Rows, Table

_PLAIN = Location("plain")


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
        for field in ("start", "show")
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
