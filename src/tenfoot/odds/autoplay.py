"""A party that keeps to its orders with no DM. The schedule and the simulation both play through this."""

from tenfoot.errors import Refused
from tenfoot.model import commands
from tenfoot.model.orders import Orders
from tenfoot.model.state import Setting
from tenfoot.rules import hazards, lights, sites
from tenfoot.rules.play import Play
from tenfoot.rules.threat import next_step
from tenfoot.rules.turn import take_turn


def has_destination(orders: Orders) -> bool:
    """Whether these orders stand only until someone arrives."""
    return any(march.to or march.point for march in (orders, *orders.groups.values()))


class Autoplay(Play):
    in_real_time = False

    def use(self, setting: Setting) -> None:
        super().use(setting)
        self.ground.is_foreseen = True

    def set_safe(self, safe: bool) -> None:
        if safe != self.site.safe:
            sites.set_safe(self, commands.SetSafe(safe))

    def forget_tries(self) -> None:
        """A plan names no rooms, so each search or listen in it is somewhere new."""
        self.site.tried = {}

    def threat_step(self) -> None:
        """What is left of this round's."""
        while not self.state.threat_done:
            next_step(self)

    def group_turn(self, orders: Orders) -> None:
        """The turn and the round's end. After a scout's warning, they go on with the rest of the round."""
        state = self.state
        if orders != state.orders:
            take_turn(self, orders)
        while state.threat_done:
            try:
                self.repeat_orders()
            except Refused:
                # Standing orders that no longer work, such as a way that is barred, leave them waiting.
                take_turn(self, Orders())

    def repeat_orders(self) -> None:
        take_turn(self, self.state.orders, repeated=True)

    def replace_lights(self) -> None:
        """When a light has gone out, a group with none lights one from stock: the same kind, or a torch."""
        state = self.state
        if "light-out" not in state.alerts:
            return
        for group in state.groups:
            names = [each.name for each in self.in_group(group)]
            theirs = [light for light in state.lights if light.holder in names or light.near == group]
            if any(light.lit for light in theirs):
                continue
            spent = [(light.holder, light.kind) for light in theirs[::-1] if light.spent and light.holder]
            for who, kind in [*spent, (spent[0][0] if spent else names[0], "torch")]:
                source = self.rules.lights.get(kind)
                if source and state.supplies.get(source.uses or ""):
                    lights.light(self, commands.Light(who, kind))
                    break

    def on_a_course(self) -> bool:
        """Whether the standing orders lead somewhere: to a destination, or to a hazard placed by distance."""
        last = self.state.last_turn
        return has_destination(self.state.orders) or (
            bool(last and last.feet)
            and any(
                hazard.at_feet is not None and hazards.lurks(self, key)
                for key, hazard in self.hazards.items()
            )
        )
