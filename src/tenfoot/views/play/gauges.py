"""The words on the threat tray, and the button on the light."""

from tenfoot.model import commands as c
from tenfoot.model.base import with_article
from tenfoot.model.location import PoolStep, Words
from tenfoot.model.orders import Orders
from tenfoot.model.tables import WANDERING, Result, row_for
from tenfoot.rules.play import Play
from tenfoot.rules.threat import hits_text
from tenfoot.views.dm import Status
from tenfoot.views.play.acts import Act
from tenfoot.views.play.ways import threat_text
from tenfoot.views.reference_game import every, wandering
from tenfoot.views.wording import counted, sentence

_ROWS_EXPLAINED = 2


def _pool(play: Play) -> PoolStep | None:
    return next((step for step in play.location.steps if isinstance(step, PoolStep)), None)


def _effect(play: Play, result: Result) -> str:
    word, table = play.location.words.patrol, play.location.tables.get(WANDERING)
    if result.patrol and table and not all(row.result.patrol for row in table.rows):
        return "a wandering roll" if result.groups == 1 else counted(result.groups, "wandering roll")
    if result.patrol:
        return with_article(word) if result.groups == 1 else counted(result.groups, word)
    return threat_text(play, result.threat) if isinstance(result.threat, int) else ""


def _how_often(pool: PoolStep, words: Words) -> str:
    if pool.only:
        return f"when they are {pool.only}"
    return f"from {pool.from_threat}" if pool.from_threat > 1 else every(pool.every, words.round)


def threat_rule(play: Play) -> str:
    words, name, pool = play.location.words, play.location.threat.name, _pool(play)
    if not play.location.threat_matters:
        return " ".join(wandering(play.location, play.site.threat))
    if pool is None:
        return "" if name.lower() in ("threat", words.threat) else name
    pools = (step for step in play.location.steps if isinstance(step, PoolStep))
    often = ", or ".join(dict.fromkeys(_how_often(step, words) for step in pools))
    effects = [
        f"{hits_text(row.low, pool.hits_on)}: {effect}"
        for row in pool.by_count
        if row.low and (effect := _effect(play, row.result))
    ]
    rows = " ".join(f"{sentence(effect)}." for effect in effects[:_ROWS_EXPLAINED])
    return f"One die per {words.threat}, {often}. {rows}".strip()


def outcome(play: Play) -> str:
    """What the last roll of the pool brought, in two or three words."""
    pool, pile = _pool(play), play.site.pile
    result = row_for(pool.by_count, pile.hits) if pool and pile and pile.hits_on else None
    return _effect(play, result) if result else ""


def relight(play: Play, status: Status, orders: Orders) -> Act | None:
    """For the light that is nearly out, or a first torch. That goes to someone behind the front rank."""
    lit = [light for light in status.lights if light.lit and not light.replaced]
    if low := next((light for light in lit if light.low and light.holder), None):
        if low.refills:
            return Act("Refill", low.name, c.TendLight("refill", which=str(low.id)))
        return Act("Light another", f"{low.holder} carries it", c.Light(low.holder or "", low.kind))
    if lit or status.place_light == "bright" or "torch" not in play.rules.lights:
        return None
    names = [each.name for each in play.party]
    last = [light.holder for light in reversed(status.spent_lights) if light.holder]
    bearer = [*last, *(name for name in names[1:] if name not in orders.scout), names[0]][0]
    return Act("Light a torch", f"{bearer} carries it", c.Light(bearer))


def light_kinds(play: Play) -> dict[str, str]:
    return {key: sentence(it.label or key.replace("-", " ")) for key, it in play.rules.lights.items()}
