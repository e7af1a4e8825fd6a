"""Small maps and an independent way to work out light, shared by the tests and benchmarks."""

import base64
import json
import math
import random
from io import BytesIO

import numpy as np
import shapely

from tenfoot.files.maps import read_map
from tenfoot.sight.scene import Scene


def points(*flat):
    return [{"x": x, "y": y} for x, y in zip(flat[::2], flat[1::2], strict=True)]


def uvtt(size=(20, 20), walls=(), doors=(), lights=(), origin=(0, 0), **more):
    """A Universal VTT file. Everything is in squares; a light is (x, y, range)."""
    file = {
        "format": 0.3,
        "resolution": {"map_size": points(*size)[0], "map_origin": points(*origin)[0], "pixels_per_grid": 64},
        "line_of_sight": [points(*wall) for wall in walls],
        "portals": [{"bounds": points(*door), "closed": True} for door in doors],
        "lights": [{"position": {"x": x, "y": y}, "range": far, "color": "ffeccd8b"} for x, y, far in lights],
    }
    return json.dumps(file | more).encode()


def encoded(image, kind="PNG"):
    file = BytesIO()
    image.save(file, kind)
    return base64.b64encode(file.getvalue()).decode()


def tsv(*rows):
    """A donjon TSV file from rows of codes, with a dot for rock."""
    return "\n".join("\t".join(row.split()).replace(".", "") for row in rows).encode() + b"\n"


def watabou(rects, doors=(), **more):
    """A door is (x, y, dx, dy, type), and gets its square of floor."""
    rects = [*rects, *((x, y, 1, 1) for x, y, *_ in doors)]
    file = {
        "title": "Test",
        "rects": [dict(zip(("x", "y", "w", "h", "rotunda"), rect, strict=False)) for rect in rects],
        "doors": [{"x": x, "y": y, "dir": {"x": dx, "y": dy}, "type": kind} for x, y, dx, dy, kind in doors],
    }
    return json.dumps(file | more).encode()


def scene_of(data, edits=None):
    return Scene(read_map(data, "test").map, edits)


def rooms(count, lights=0, seed=1):
    """A block of 30 ft rooms with doorways and pillars, of about `count` wall segments."""
    dice, side, walls, doors = random.Random(seed), math.ceil(math.sqrt(count / 12)), [], []
    for x in range(0, 6 * side, 6):
        for y in range(0, 6 * side, 6):
            a, b = dice.randint(1, 4), dice.randint(1, 4)
            walls += [(x + a, y, x, y, x, y + b), (x + a + 1, y, x + 6, y), (x, y + b + 1, x, y + 6)]
            doors += [(x + a, y, x + a + 1, y)] if dice.random() < 0.4 else []
            for _ in range(2):
                u, v = x + dice.uniform(1, 4.6), y + dice.uniform(1, 4.6)
                walls.append((u, v, u + 0.4, v, u + 0.4, v + 0.4, u, v + 0.4, u, v))
    lamps = [(dice.uniform(0, 6 * side), dice.uniform(0, 6 * side), 5) for _ in range(lights)]
    return uvtt((6 * side, 6 * side), walls, doors, lamps)


def caves(count, seed=1):
    """Ragged lumps of rock, 50 short walls each, some running into one another."""
    dice, side, walls = random.Random(seed), math.ceil(math.sqrt(count / 50)), []
    for n in range(count // 50):
        centre = complex(n % side + dice.uniform(0.3, 0.7), n // side + dice.uniform(0.3, 0.7)) * 3
        ring = [centre + dice.uniform(0.8, 1.1) * np.exp(2j * math.pi * k / 50) for k in range(50)]
        walls.append([float(part) for z in [*ring, ring[0]] for part in (z.real, z.imag)])
    return uvtt((3 * side, 3 * side), walls)


def woods(side, seed=1):
    """Open ground, `side` squares across, with a 2 ft trunk to every 25 squares."""
    dice = random.Random(seed)
    trunks = [(dice.uniform(1, side - 1), dice.uniform(1, side - 1)) for _ in range(side * side // 25)]
    return uvtt((side, side), [(x, y, x + 0.4, y, x + 0.4, y + 0.4, x, y + 0.4, x, y) for x, y in trunks])


def shadowed(tree, at, radius, facing=None):
    """The lit area by brute force: the light's shape, less the shadow that each wall in it throws."""
    if facing is None:
        shape = shapely.Point(at).buffer(radius, quad_segs=64)
    else:
        angles = math.radians(facing) + np.linspace(-math.atan(0.5), math.atan(0.5), 60)
        shape = shapely.Polygon([at, *(np.column_stack([np.sin(angles), -np.cos(angles)]) * radius + at)])
    ends = shapely.get_coordinates(tree.geometries[tree.query(shape, "intersects")]).reshape(-1, 2, 2) - at
    ends = ends[np.abs(ends[:, 0, 0] * ends[:, 1, 1] - ends[:, 0, 1] * ends[:, 1, 0]) > 1e-9]
    rays = ends / np.linalg.norm(ends, axis=2, keepdims=True)
    between = rays.sum(axis=1) / np.linalg.norm(rays.sum(axis=1), axis=1, keepdims=True)
    far = 2 * (radius + np.linalg.norm(ends, axis=2).max(axis=1))[:, None]
    corners = np.stack([ends[:, 0], ends[:, 1], rays[:, 1] * far, between * far, rays[:, 0] * far], axis=1)
    return shape.difference(shapely.union_all([shapely.Polygon(), *shapely.polygons(corners + at)]))


def tangle(seed, count=40):
    dice = random.Random(seed)
    return uvtt(walls=[[dice.uniform(0, 20) for _ in range(4)] for _ in range(count)])


def plain_rooms(side, seed=1):
    """`side` by `side` rooms of 30 ft, with a doorway in each wall: four segments a room."""
    dice, walls = random.Random(seed), []
    for x in range(0, 6 * side, 6):
        for y in range(0, 6 * side, 6):
            a, b = dice.randint(1, 4), dice.randint(1, 4)
            walls += [(x + a, y, x, y, x, y + b), (x + a + 1, y, x + 6, y), (x, y + b + 1, x, y + 6)]
    return uvtt((6 * side, 6 * side), walls)


def shortest_by_brute_force(scene, places, clearance=0.3):
    """The feet between each two places, over every line of sight between the corners of the free floor."""
    solid = scene.tree.geometries[scene.tree_owner < 0]
    rock = shapely.union_all(shapely.buffer(solid, clearance, quad_segs=2))
    corners = np.vstack([places, np.unique(shapely.get_coordinates(rock.simplify(1e-6)), axis=0)])
    one, other = np.triu_indices(len(corners), 1)
    lines, rock = shapely.linestrings(np.stack([corners[one], corners[other]], axis=1)), rock.buffer(-1e-4)
    shapely.prepare(rock)
    feet = np.full((len(corners), len(corners)), np.inf)
    feet[one, other] = feet[other, one] = np.where(
        shapely.intersects(rock, lines), np.inf, shapely.length(lines)
    )
    np.fill_diagonal(feet, 0)
    best = feet[: len(places)]
    while ((better := np.array([(row[:, None] + feet).min(axis=0) for row in best])) < best).any():
        best = better
    return best[:, : len(places)]
