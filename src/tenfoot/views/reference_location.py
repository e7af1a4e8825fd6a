"""A location in words and tables, for the DM to keep at hand."""

from collections.abc import Iterator
from fractions import Fraction

from tenfoot.model.base import skill_name, with_article
from tenfoot.model.contents import Hazard, PatrolKind, in_game_terms
from tenfoot.model.house_rules import Checks
from tenfoot.model.location import GroupCheckStep, Location, PoolStep, Step
from tenfoot.model.procedures import checks_in, rules_of_its_own
from tenfoot.model.tables import Result, Rows, Table
from tenfoot.model.units import duration_text, time_of_day_text
from tenfoot.views.narration import rule_settings
from tenfoot.views.reference import Row, Section
from tenfoot.views.reference_game import every, levels_of
from tenfoot.views.wording import closed, counted, distance, plural, sentence

_SHOWN = {
    "named": "see it and know its meaning",
    "unexplained": "see an unexplained pile",
    "hidden": "see nothing",
}


def location_sections(location: Location, hazards: list[Hazard]) -> list[Section]:
    """All but its rooms. `hazards` are those that the rooms leave out."""
    words = location.words
    steps = [row for number, step in enumerate(location.steps, 1) for row in _step(number, step, location)]
    thresholds: list[Row] = [
        (f"{sentence(each.when)} {each.threat}", _result(each.result, location))
        for each in location.thresholds
    ]
    patrols: list[Row] = [
        (sentence(_who(key, location)), _patrol(kind, location)) for key, kind in location.patrols.items()
    ]
    sections = [
        Section("The place", (), _overview(location)),
        Section(f"Each {words.round}", (), steps),
        Section("Thresholds", (), thresholds),
        Section(sentence(plural(words.patrol)), (), patrols),
        Section("To read out", (), [(f"From {cue.threat}", f"“{cue.say}”") for cue in location.cues]),
        Section(
            "Hazards",
            ("Hazard", "Where", "" if checks_in(location).chances else "DCs", "Notes"),
            [_hazard(hazard, location) for hazard in hazards],
        ),
        *(
            Section(
                f"Table: {key.replace('-', ' ')}", (table.roll, "Result"), list(_rows(table.rows, location))
            )
            for key, table in location.tables.items()
        ),
        Section(
            "Its own rules",
            (),
            [(key, str(value)) for key, value in rule_settings(rules_of_its_own(location))],
        ),
    ]
    return [section for section in sections if section.rows]


def _overview(location: Location) -> list[Row]:
    threat, fight, word = location.threat, location.fight, location.words.threat
    changes = (
        (fight.threat_at_start, "at its start"),
        (fight.threat_per_round, "for each noisy combat round"),
        (fight.threat_at_end, "at its end"),
    )
    called = location.words.round if location.game and not location.outdoors else "round"
    a_round = f"{sentence(with_article(called))} is {duration_text(location.round_seconds)}"
    clock = f"{time_of_day_text(location.starts_at)}. {a_round}"
    rows: list[Row] = [
        *(
            ("Goal", f"{goal.name}: {', '.join(goal.steps)}." if any(goal.steps) else goal.name)
            for goal in location.goals
        ),
        ("Game", location.game.name if location.game else ""),
        (sentence(word), sentence(threat.levels[threat.start]) if threat.levels else ""),
        (
            "Threat",
            f"{threat.name}, starting at {threat.start}. Players {_SHOWN[threat.show]}." * threat.is_counted,
        ),
        ("Start", f"{clock}, and the place is {location.light}."),
        ("Fights", ", ".join(f"{by:+} {word} {when}" for by, when in changes if by)),
        ("Secret", location.secret),
    ]
    return [row for row in rows if row[1]]


def _step(number: int, step: Step, location: Location) -> Iterator[Row]:
    label, when = f"Step {number}", _when(step, location)
    if isinstance(step, GroupCheckStep):
        checks = checks_in(location)
        against = "" if (dc := checks.dc(step.dc)) is None else f", DC {dc}"
        yield label, sentence(f"{when}a group {skill_name(checks.skill(step.skill))} check{against}.")
        for outcome, result in (("– passed", step.on_success), ("– failed", step.on_failure)):
            if result:
                yield outcome, _result(result, location)
    elif isinstance(step, PoolStep):
        least = f", and at least {step.min_dice}" if step.min_dice else ""
        pool = (
            f"one d{step.sides} for each point of {location.words.threat}{least}. A {step.hits_on} is a hit."
        )
        per_hit = f" For each hit, roll {step.per_hit.roll}." if step.per_hit else ""
        yield label, sentence(f"{when}{pool}{per_hit}")
        for span, text in _rows(step.per_hit.rows if step.per_hit else step.by_count, location):
            yield f"– {span}{'' if step.per_hit else ' hit' if span == '1' else ' hits'}", text
    elif (table := step.result.table) and step.result == Result(table=table):
        yield label, sentence(f"{when}roll {table.roll}.")
        yield from ((f"– {span}", text) for span, text in _rows(table.rows, location))
    else:
        yield label, sentence(when + _result(step.result, location))


def _when(step: Step, location: Location) -> str:
    words = location.words
    levels = levels_of(step, location)
    parts = (
        (levels, f"when {levels}"),
        (step.from_threat and not levels, f"from {words.threat} {step.from_threat}"),
        (step.to_threat is not None and not levels, f"up to {words.threat} {step.to_threat}"),
        (step.every > 1, f"every {counted(step.every, words.round)}"),
        (step.every_in_dark, f"or {every(step.every_in_dark or 1, words.round)} in total darkness"),
        (step.at == "end", f"at the {words.round}’s end"),
        (step.only, f"if the party was {step.only}"),
        (step.pace, f"at a {step.pace} pace"),
        (step.from_round > 1, f"from round {step.from_round}"),
        (step.to_round, f"up to round {step.to_round}"),
    )
    when = ", ".join(text for applies, text in parts if applies)
    return f"{when}: " if when else ""


def _rows(rows: Rows, location: Location) -> Iterator[tuple[str, str]]:
    for row in rows:
        upper = "+" if row.high is None else "" if row.high == row.low else f"-{row.high}"
        yield f"{row.low}{upper}", _result(row.result, location)


def _table(table: Table, location: Location) -> str:
    return f"Roll {table.roll} ({' '.join(f'{span}: {text}' for span, text in _rows(table.rows, location))})"


def _result(result: Result, location: Location) -> str:
    words, by = location.words, result.threat
    parts = (
        f"{sentence(result.name)}." if result.name else "",
        f"“{result.say}”" if result.say else "",
        f"({counted(len(result.or_say), 'other wording')}.)" if result.or_say else "",
        f"{sentence(words.threat)} {f'{by:+}' if isinstance(by, int) else by}." if by else "",
        "" if result.set_threat is None else f"{sentence(words.threat)} becomes {result.set_threat}.",
        _brings(result, location) if result.patrol else "",
        *(
            f"A lit {kind} {f'has {duration_text(left)} left at most' if left else 'goes out'}."
            for kind, left in result.lights.items()
            if not result.note
        ),
        *(f"{sentence(supply)} {count:+}." for supply, count in result.supplies.items()),
        _table(result.table, location) if result.table else "",
        f"Roll on the {result.roll_on.replace('-', ' ')} table." if result.roll_on else "",
        result.note,
    )
    return " ".join(filter(None, parts)) or "Nothing."


def _brings(result: Result, location: Location) -> str:
    word, who = location.words.patrol, _who(result.patrol, location)
    what = sentence(with_article(word)) if result.groups == 1 else counted(result.groups, word)
    return f"{what}." if who == plural(word) else f"{what}: {who}."


def _many(kind: PatrolKind) -> str:
    return kind.plural or plural(kind.creature)


def _who(key: str, location: Location) -> str:
    """A kind of patrol by its creature. Its key is added only to tell two of one creature apart."""
    many = _many(location.patrols[key])
    alike = sum(_many(kind) == many for kind in location.patrols.values())
    return f"{many} ({key})" if alike > 1 and key != many else many


def _patrol(kind: PatrolKind, location: Location) -> str:
    words, away = location.words, kind.feet_away
    has_morale = location.rules.get("fights", {}).get("morale") is not None
    parts = (
        f"{kind.number} {kind.creature if kind.number == '1' else _many(kind)},",
        f"{away} ft off," if isinstance(away, str) else f"{distance(away, words)} off,",
        f"closing {distance(kind.feet_per_round, words)} each {words.round}.",
        f"From {words.threat} {kind.extra.from_threat}, {kind.extra.number} more." if kind.extra else "",
        f"They flee at {Fraction(kind.flees_at).limit_denominator(100)} losses."
        if kind.flees_at and not has_morale
        else "",
        _meeting_dcs(kind, location, f", initiative {kind.initiative:+}"),
        closed(kind.stats),
        closed(kind.note),
    )
    return " ".join(filter(None, parts))


def who_they_are(kind: PatrolKind, location: Location) -> str:
    """A room's occupants."""
    them = f"{kind.number} {kind.creature if kind.number == '1' else _many(kind)}"
    parts = (
        f"{', '.join(filter(None, (kind.name, them, kind.attitude)))}.",
        closed(kind.stats),
        _meeting_dcs(kind, location),
        closed(kind.note),
    )
    return " ".join(filter(None, parts))


def _meeting_dcs(kind: PatrolKind, location: Location, initiative: str = "") -> str:
    checks = checks_in(location)
    if checks.chances:
        return "" if kind.morale is None else f"Morale {kind.morale}."
    return f"Talk DC {checks.dc(kind.talk_dc)}, hide DC {checks.dc(kind.hide_dc)}{initiative}."


def hazard_dcs(hazard: Hazard, checks: Checks) -> str:
    """`find 12, avoid 12, disable 10`."""
    hazard = in_game_terms(hazard, checks)
    first = "open" if hazard.kind in ("lock", "stuck-door") else "find"
    dcs = {first: hazard.dc, "avoid": hazard.avoid_dc, "disable": hazard.disable_dc, "force": hazard.force_dc}
    return ", ".join(f"{name} {dc}" for name, dc in dcs.items() if dc is not None)


def hazard_notes(hazard: Hazard, location: Location) -> str:
    notes = (
        f"{hazard.number} × {hazard.creature}." if hazard.creature else "",
        closed(hazard.stats),
        f"“{hazard.say}”" if hazard.say else "",
        f"{sentence(location.words.threat)} {hazard.threat:+}."
        if hazard.threat and location.threat.is_counted
        else "",
        closed(hazard.note),
    )
    return " ".join(filter(None, notes))


def _hazard(hazard: Hazard, location: Location) -> Row:
    along = "" if hazard.at_feet is None else f"{distance(hazard.at_feet, location.words)} along"
    is_handled = hazard.kind == "trap" and hazard.on != "path"
    kind = sentence(hazard.kind.replace("-", " ")) + (f" on a {hazard.on}." if is_handled else ".")
    return (
        sentence(hazard.name),
        ", ".join(filter(None, (hazard.where, along))),
        hazard_dcs(hazard, checks_in(location)),
        f"{kind} {hazard_notes(hazard, location)}".strip(),
    )
