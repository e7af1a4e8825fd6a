"""Any map as Universal VTT. The format has no rooms, locks or secrets, so a secret door is a plain one."""

import base64
import math
from collections.abc import Sequence
from io import BytesIO
from typing import Any

import msgspec
import numpy as np
import shapely
from msgspec.structs import replace
from PIL import Image

from tenfoot.ground.surroundings import chart_of
from tenfoot.ground.world import World
from tenfoot.model.game import Game
from tenfoot.model.map import Box, Map, Picture, Segment
from tenfoot.sight.backdrop import mask_of, open_picture
from tenfoot.sight.geometry import as_lines, as_segments
from tenfoot.tracing.decoding import as_webp, decoded

_FEET = 5  # the format has no scale, and every reader takes this one
_AMBIENT = {"dark": "ff000000", "dim": "ff808080", "bright": "ffffffff"}


def to_uvtt(plan: Map, picture: Picture | None = None) -> bytes:
    """Other tools need a picture, so a map with none gets a plain one of its floor."""
    is_secret, picture = bool(picture and plan.secret_picture), picture or _drawing(plan)
    west, north, east, south = picture.box
    width = open_picture(picture.data)[0].width
    image = as_webp(decoded(picture.data)[0]) if picture.media_type == "image/jpeg" else picture.data

    def at(point: Sequence[float]) -> dict[str, float]:
        return {"x": round((point[0] - west) / _FEET, 5), "y": round((point[1] - north) / _FEET, 5)}

    def portal(segment: Segment, closed: bool) -> dict[str, Any]:
        x0, y0, x1, y1 = segment
        return {
            "position": at(((x0 + x1) / 2, (y0 + y1) / 2)),
            "bounds": [at((x0, y0)), at((x1, y1))],
            "rotation": round(math.atan2(y1 - y0, x1 - x0), 6),
            "closed": closed,
            "freestanding": False,
        }

    walls = shapely.get_parts(shapely.line_merge(shapely.multilinestrings(as_lines(as_segments(plan.walls)))))
    file = {
        "format": 0.3,
        "resolution": {
            "map_origin": {"x": 0, "y": 0},
            "map_size": {"x": _tidy((east - west) / _FEET), "y": _tidy((south - north) / _FEET)},
            "pixels_per_grid": _tidy(width * _FEET / (east - west)),
        },
        "line_of_sight": [list(map(at, shapely.get_coordinates(wall).tolist())) for wall in walls],
        "objects_line_of_sight": [
            list(map(at, (*ring, ring[0]))) for piece in plan.furniture for ring in piece
        ],
        "portals": [portal(door.segment, door.kind == "door") for door in plan.doors.values()],
        "environment": {"baked_lighting": False, "ambient_light": _AMBIENT[plan.ambient]},
        "lights": [
            {
                "position": at(lamp.at),
                "range": max(lamp.dim, lamp.bright) / _FEET,
                "intensity": 1,
                "color": f"ff{lamp.colour[1:] or 'ffffff'}",
                "shadows": True,
            }
            for lamp in plan.lights
        ],
        **({"tenfoot_secret_picture": True} if is_secret else {}),
        "image": base64.b64encode(image).decode(),
    }
    return msgspec.json.encode(file)


def chart_as_uvtt(game: Game, picture: Picture | None) -> bytes:
    """The map in play, with the DM's edits."""
    chart = chart_of(World(game.setting, game.state))
    plan = chart.edits.over(chart.map)
    return to_uvtt(replace(plan, walls=plan.walls + chart.edits.walls), picture)


def _tidy(number: float) -> float:
    return round(number) if abs(number - round(number)) < 1e-5 else round(number, 5)


def _drawing(plan: Map) -> Picture:
    """With a square of rock all round, so that no wall lies on the edge."""
    west, north = ((np.floor(np.array(plan.bounds[:2]) / _FEET) - 1) * _FEET).tolist()
    columns, rows = (
        math.ceil((end - start) / _FEET) + 1
        for start, end in zip((west, north), plan.bounds[2:], strict=True)
    )
    fine = max(1, min(70, 5000 // max(columns, rows)))
    size = columns * fine, rows * fine
    floor = (
        mask_of(plan.floor, (west, north), fine / _FEET, size) if plan.floor else Image.new("L", size, 255)
    )
    file = BytesIO()
    floor.point(lambda shade: 235 if shade else 40).save(file, "PNG")
    box: Box = west, north, west + columns * _FEET, north + rows * _FEET
    return Picture(file.getvalue(), "image/png", box)
