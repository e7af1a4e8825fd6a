"""How a location will play for a party: its charts, its best pace, and settings that would change them."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated, Literal

from msgspec import Meta

from tenfoot.errors import Refused
from tenfoot.files import BadFile, values
from tenfoot.model.base import Frozen
from tenfoot.model.house_rules import rules_in_force
from tenfoot.model.units import duration_text, parse_duration
from tenfoot.views import charts, charts_text
from tenfoot.web.prep import documents

if TYPE_CHECKING:
    from tenfoot.odds import Forecast, Tuning
    from tenfoot.odds.limits import NotExact

Format = Literal["svg", "csv", "json"]

_SPANS = (0.5, 1.0, 2.0, 4.0, 8.0)
_USUAL_WAY_IN_STRIDES = 600


class Asked(Frozen, frozen=True):
    """The texts of a location and a party, the moves that it makes each round, and how far to look.

    `span` is a multiple of the usual time for the location's length of round.
    """

    location: str = ""
    party: str = ""
    moves: Annotated[int, Meta(ge=0, le=100)] = 1
    span: Annotated[float, Meta(ge=_SPANS[0], le=_SPANS[-1])] = 1.0


class Chart(Frozen, frozen=True):
    title: str
    svg: str


class Odds(Frozen, frozen=True, omit_defaults=False):
    """With a `problem` there are no charts. `awaited` is what tuning can wait for; "" is a patrol."""

    round: str
    moves: int
    most_moves: int
    spans: list[tuple[float, str]]
    minutes: float
    usual_way: str
    problem: str = ""
    charts: list[Chart] = []
    summary: str = ""
    assumptions: Sequence[str] = ()
    awaited: list[tuple[str, str]] = []


class Analysis:
    def __init__(self, asked: Asked) -> None:
        self.location, self.party = documents.location_in(asked.location), documents.party_in(asked.party)
        self.movement = rules_in_force(self.location.rules).movement
        self.moves = min(asked.moves, self.movement.max_moves)
        seconds = self.location.round_seconds
        self.usual_seconds = seconds * (60 if seconds <= 120 else 18 if seconds < 3600 else 24)
        self.minutes = self.usual_seconds * asked.span / 60

    def forecast(self) -> "Forecast":
        from tenfoot.odds import forecast

        return forecast(self.location, self.party, self.minutes, self.moves)

    def odds(self) -> Odds:
        location, words = self.location, self.location.words
        spans = [(span, duration_text(round(span * self.usual_seconds))) for span in _SPANS]
        way = f"{self._usual_feet() / words.feet_per_unit:,g} {words.distance}"
        setting = words.round, self.moves, self.movement.max_moves, spans, self.minutes, way
        try:
            ahead = self.forecast()
        except Refused as error:
            return Odds(*setting, problem=str(error))
        awaited = [("", f"the first {words.patrol}")] if location.patrols else []
        awaited += [(result.name, f"“{result.name}”") for result in reversed(ahead.results) if result.named]
        drawn = [Chart(charts.patrol_title(ahead, location), charts.patrol_chart(ahead, location))]
        if location.threat.is_counted:
            drawn.insert(0, Chart(charts.threat_title(ahead, location), charts.threat_chart(ahead, location)))
        return Odds(
            *setting,
            charts=drawn,
            summary=charts.summary(ahead, location),
            assumptions=ahead.assumptions,
            awaited=awaited,
        )

    def chart_file(self, format: Format) -> str:
        if format == "svg":
            return charts.charts_file(self.forecast(), self.location)
        return (charts_text.as_csv if format == "csv" else charts_text.as_json)(self.forecast())

    def advice(self, way: str, stay: str, running: bool) -> str:
        """`way` is a distance and `stay` a time, as the DM typed them."""
        from tenfoot.odds import pace
        from tenfoot.odds.limits import NotExact
        from tenfoot.odds.paces import no_pace_to_find

        if not self.location.patrols or no_pace_to_find(self.location, self.movement):
            return ""
        minutes = parse_duration(stay) / 60 if stay.strip() else 0
        never = () if running else ("running",)
        try:
            return pace(self.location, self.party, self._feet(way), minutes, never=never).advice
        except NotExact as refusal:
            return _why_not(refusal, "a shorter way")

    def offers(self, minute: float, dials: Sequence[str], result: str) -> "list[Tuning]":
        from tenfoot.odds import tune
        from tenfoot.odds.limits import NotExact

        try:
            return tune(self.location, self.party, minute, dials, moves=self.moves, result=result or None)
        except NotExact as refusal:
            raise Refused(_why_not(refusal, "an earlier minute")) from None

    def _usual_feet(self) -> float:
        return _USUAL_WAY_IN_STRIDES * (
            self.movement.an_hour / 30 if self.movement.an_hour else self.movement.stride
        )

    def _feet(self, typed: str) -> float:
        """A bare number is in the location's own unit."""
        words = self.location.words
        number = typed.strip().removesuffix(words.distance).strip()
        if number[-1:].isdigit():
            return values.number(number) * words.feet_per_unit
        return values.feet(typed) if number else self._usual_feet()


def _why_not(refusal: "NotExact", less: str) -> str:
    """Its own words point to a command, which this page does not have."""
    from tenfoot.odds.limits import TooMuchWork

    if isinstance(refusal, TooMuchWork):
        return f"There are too many ways that this could go to work it out. Try {less}."
    return f"This cannot be worked out, because {refusal.cause}."


def analysis_of(asked: Asked) -> Analysis | None:
    """None while either file has mistakes."""
    try:
        return Analysis(asked)
    except BadFile:
        return None
