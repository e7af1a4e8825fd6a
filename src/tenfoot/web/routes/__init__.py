"""The routes, in one module for each area."""

from tenfoot.web.routes import dm, home, maps, play, players, prep, reading, schema, sharing, tracing

ROUTES = [
    *dm.routes,
    *play.routes,
    *players.routes,
    *home.routes,
    *maps.routes,
    *prep.routes,
    *reading.routes,
    *schema.routes,
    *sharing.routes,
    *tracing.routes,
]
