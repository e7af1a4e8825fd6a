"""The one place that asks what kind of ground a location has."""

from tenfoot.ground.base import Ground
from tenfoot.ground.keyed import KeyedGround
from tenfoot.ground.world import World


def ground_of(world: World) -> Ground:
    if (chart := world.setting.charts.get(world.state.here)) and not chart.map.diagram:
        # Imported here, since numpy and shapely would double the time of every other command.
        from tenfoot.ground.mapped import MappedGround
        from tenfoot.ground.traced import TracedGround

        return TracedGround(world) if chart.map.format == "traced" else MappedGround(world)
    return KeyedGround(world) if world.layout.rooms else Ground(world)
