"""What a straight step costs: its feet, difficult ones twice, and more for a known hazard."""

import numpy as np
import shapely

from tenfoot.model.map import MAX_MAP_FEET, Box
from tenfoot.sight.geometry import Complexes, Floats, as_complex, as_lines, cross, crossings, edges_of
from tenfoot.sight.mesh import POSTS_APART
from tenfoot.sight.scene import CLEARANCE, Scene

BERTH = CLEARANCE + 0.01
_DETOUR = 200.0  # feet that are worth walking to keep off a known hazard


def untied_feet(starts: Complexes, ends: Complexes) -> Floats:
    """Of equal ways the more north-westerly wins, or else the numbering of unseen walls would decide."""
    middle = (starts + ends) / 2
    return np.abs(ends - starts) * (1 + 1e-9 * (middle.real + 0.618 * middle.imag + 2 * MAX_MAP_FEET))


class Costs:
    """For one box of the map. `posts` are where a way might turn on account of its ground and hazards."""

    def __init__(self, scene: Scene, box: Box, avoid: frozenset[str]) -> None:
        window = shapely.box(*box)
        # Patches are shifted a little off the grid, so that no step runs exactly along or through an edge.
        patches = scene.difficult.geometries[scene.difficult.query(window)]
        grown = shapely.union_all(shapely.buffer(patches, 0.0137, join_style="mitre"))
        self._hard = shapely.orient_polygons(
            shapely.transform(grown, lambda at: at + np.array([0.0031, 0.0017]))
        )
        self._edges = edges_of(self._hard)
        self._edge_tree = shapely.STRtree(as_lines(self._edges))
        keys = list(scene.map.spots)
        spots = scene.spots.geometries[[n for n in scene.spots.query(window) if keys[n] in avoid]]
        self._avoided = shapely.STRtree(shapely.buffer(spots, BERTH, join_style="mitre"))

        rims = shapely.buffer(shapely.simplify(patches, 0.02), 0.05, join_style="mitre")
        rims = shapely.segmentize(rims, np.maximum(POSTS_APART, shapely.length(rims) / 64))
        round_spots = shapely.buffer(spots, BERTH + 0.05, join_style="mitre")
        self.posts = as_complex(shapely.get_coordinates([*rims, *round_spots]))

    def of(self, starts: Complexes, ends: Complexes) -> Floats:
        costs, edges = untied_feet(starts, ends), self._edges
        if len(edges) or len(self._avoided):
            steps = np.column_stack([starts, ends]).view(np.float64)
            pairs = self._edge_tree.query(lines := as_lines(steps))
            entering = np.sign(
                cross(edges[pairs[1], 2:] - edges[pairs[1], :2], steps[pairs[0], 2:] - steps[pairs[0], :2])
            )
            pair, share = crossings(steps[pairs[0]], edges, np.array([np.arange(len(entering)), pairs[1]]))
            hard = shapely.contains_xy(self._hard, starts.real, starts.imag).astype(np.float64)
            np.add.at(hard, pairs[0][pair], entering[pair] * (1 - share))
            costs += np.abs(ends - starts) * hard.clip(0, 1)
            np.add.at(costs, self._avoided.query(lines, "intersects")[0], _DETOUR)
        return costs
