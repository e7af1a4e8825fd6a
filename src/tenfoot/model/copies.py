"""Copies that share nothing with a game, for callers who might change what they are handed."""

from typing import Any, TypeVar

from msgspec.structs import asdict

from tenfoot.model.state import Chart, Setting

T = TypeVar("T")


def copy_of(value: T) -> T:
    """Several times faster than `deepcopy`."""
    import pickle

    copied: T = pickle.loads(pickle.dumps(value))
    return copied


class SettingCopies:
    """A setting is large, so a part that it shares with the one before is not copied again."""

    def __init__(self) -> None:
        self._last: tuple[Setting, Setting] | None = None
        self._parts: dict[int, tuple[object, Any]] = {}

    def of(self, setting: Setting) -> Setting:
        if self._last is None or self._last[0] is not setting:
            earlier, self._parts = self._parts, {}

            def part(value: object) -> Any:
                self._parts[id(value)] = earlier.get(id(value)) or (value, copy_of(value))
                return self._parts[id(value)][1]

            def each(values: Any) -> dict[str, Any]:
                return {name: part(value) for name, value in values.items()}

            rest = asdict(setting)
            locations, sites = each(rest.pop("locations")), each(rest.pop("sites"))
            charts = {key: Chart(**each(asdict(chart))) for key, chart in rest.pop("charts").items()}
            self._last = setting, Setting(locations=locations, charts=charts, sites=sites, **each(rest))
        return self._last[1]
