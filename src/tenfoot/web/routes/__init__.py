"""The routes, in one module for each area."""

from tenfoot.web.routes import dm, home, players, reading, sharing

ROUTES = [
    *dm.routes,
    *players.routes,
    *home.routes,
    *reading.routes,
    *sharing.routes,
]
