import json
import operator
import os
import warnings
import webbrowser
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any, Self, TypeVar

import numpy as np
from numpy.typing import NDArray

from . import _core
from .records import EVENT, LIGHT, POSE, Signal

_SITE, _SUMMARY, _WARNINGS = range(3)
_BODY, _TRACK, _CROSSING = range(3)
_Number = TypeVar("_Number", int, float)


class World:
    """A running scenario: any file that `crossway run` takes. What the engine refuses raises `crossway.Error`."""

    def __init__(
        self,
        path: str | os.PathLike[str],
        *,
        step: float | None = None,
        duration: float | None = None,
        demand_scale: float | None = None,
        seed: int | None = None,
        threads: int | None = None,
        overrides: Mapping[str, object] | None = None,
    ) -> None:
        """`overrides` are as for `--set`: {"signal.centre.green": 40}."""
        assignments = [f"{key}={_as_toml(value)}" for key, value in (overrides or {}).items()]
        self._world = _core.World(
            os.fsencode(path),
            assignments,
            _option("step", step),
            _option("duration", duration),
            _option("demand_scale", demand_scale),
            _option("seed", seed),
            _option("threads", threads),
        )
        self._poses: tuple[int, NDArray[np.void]] | None = None
        self._warned: set[str] = set()
        self._warn()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Frees it, and stops its viewer. Arrays that were read stay valid."""
        self._poses = None
        self._world.close()

    def step(self, ticks: int = 1) -> None:
        if ticks < 0:
            raise _core.Error("a world cannot step backwards\n  fix: save it, and restore it later")
        self._world.step(ticks)

    def run(self, seconds: float) -> None:
        """Steps for the nearest whole number of ticks."""
        self.step(round(seconds / self.status.step))

    @property
    def status(self) -> _core.Status:
        return self._world.status()

    @property
    def time(self) -> float:
        return self.status.time

    @property
    def state_hash(self) -> str:
        """As a summary gives it."""
        return f"{self._world.state_hash():016x}"

    @property
    def poses(self) -> NDArray[np.void]:
        """A read-only POSE for each body now. A field, such as `poses["x"]`, is a view. A step leaves them alone."""
        # By the tick, since another thread may be stepping.
        tick, known = self.status.tick, self._poses
        if known is None or known[0] != tick:
            known = self._poses = (tick, self._world.poses().view(POSE))
            known[1].flags.writeable = False
        return known[1]

    @property
    def lights(self) -> NDArray[np.void]:
        """A LIGHT for each group of each signal, in an order that never changes."""
        return self._world.lights().view(LIGHT)

    def take_events(self) -> NDArray[np.void]:
        """An EVENT for all that has happened since they were last taken, up to 100,000."""
        return self._world.take_events().view(EVENT)

    def summary(self) -> dict[str, Any]:
        """The measures so far, as `--summary` writes them."""
        return dict(json.loads(self._world.text(_SUMMARY)))

    @cached_property
    def site(self) -> dict[str, Any]:
        """The names of its junctions, movements, roads and flows."""
        return dict(json.loads(self._world.text(_SITE)))

    @cached_property
    def signals(self) -> dict[str, Signal]:
        """By name, which is the junction's unless a signal has several."""
        return {each["name"]: Signal(index, **each) for index, each in enumerate(self.site["signals"])}

    def name_of(self, body: int) -> str:
        """Of a pose's id, while the body is there."""
        return self._world.name(_BODY, int(body))

    def track_name(self, place: int) -> str:
        return self._world.name(_TRACK, int(place))

    def crossing_name(self, place: int) -> str:
        return self._world.name(_CROSSING, int(place))

    def set_demand(self, scale: float) -> None:
        self._world.set_demand(scale)

    def hold_phase(self, signal: Signal | str | int, phase: int) -> None:
        """Shows a phase until told otherwise. The signal keeps its least greens, yellows and all-reds."""
        if phase < 0:
            raise _core.Error("phases are counted from 0")
        self._world.hold_phase(self._index_of(signal), operator.index(phase))

    def resume_signal(self, signal: Signal | str | int) -> None:
        self._world.resume_signal(self._index_of(signal))

    def command(self, message: Mapping[str, object] | Sequence[Mapping[str, object]]) -> None:
        """A message of a live feed, or several: {"type": "closure", "road": "north", "lane": 1}."""
        self._world.command(json.dumps(message, default=_as_plain))

    def place_body(
        self,
        body: int,
        position: tuple[float, float, float],
        heading: float,
        *,
        velocity: tuple[float, float] = (0, 0),
        turn_rate: float = 0,
        length: float = 4.5,
        width: float = 1.8,
    ) -> None:
        """A body that you move, and that traffic reacts to. `body` is any number under 64."""
        (x, y, z), (east, north) = position, velocity
        self._world.place_body(body, [x, y, z, heading, east, north, turn_rate, length, width])

    def remove_body(self, body: int) -> None:
        self._world.remove_body(body)

    def save(self) -> bytes:
        return self._world.save()

    def restore(self, snapshot: bytes) -> None:
        self._world.restore(bytes(memoryview(snapshot)))
        self._poses = None
        self._warn()

    def view(self, *, speed: float = 1, port: int = 0, open_browser: bool = True) -> str:
        """Serves the viewer, and gives its address. Steps then go at most `speed` times real time; 0 is no limit."""
        address = self._world.view(port, speed)
        if open_browser:
            webbrowser.open(address)
        return address

    def _index_of(self, signal: Signal | str | int) -> int:
        if not isinstance(signal, str):
            return signal.index if isinstance(signal, Signal) else operator.index(signal)
        if signal not in self.signals:
            raise _core.Error(f'there is no signal "{signal}"\n  fix: use one of the keys of `signals`')
        return self.signals[signal].index

    def _warn(self) -> None:
        for line in self._world.text(_WARNINGS).splitlines():
            if line not in self._warned:
                self._warned.add(line)
                warnings.warn(line, stacklevel=3)


def _option(name: str, value: _Number | None) -> _Number:
    """To the C API, -1 leaves the scenario's own."""
    if value is not None and value < 0:
        raise _core.Error(f"{name} is {value}\n  fix: give one that is not negative, or leave it out")
    return -1 if value is None else value


def _as_plain(value: object) -> object:
    if isinstance(value, np.generic | np.ndarray):
        return value.tolist()
    raise TypeError(f"{value!r} cannot be written as JSON")


def _as_toml(value: object) -> str:
    """Text is passed as it would be typed, so "07:30:00" is a time and "{ car = 1 }" a table."""
    if isinstance(value, str | os.PathLike):
        return str(value)
    return _as_inline_toml(value)


def _as_inline_toml(value: object) -> str:
    if isinstance(value, Mapping):
        return "{" + ", ".join(f"{_as_inline_toml(key)} = {_as_inline_toml(each)}" for key, each in value.items()) + "}"
    if isinstance(value, list | tuple):
        return "[" + ", ".join(map(_as_inline_toml, value)) + "]"
    return json.dumps(value, ensure_ascii=False, default=_as_plain)
