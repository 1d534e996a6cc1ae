"""The structs and enums of crossway.h, which says what each field means."""

from dataclasses import dataclass
from enum import IntEnum, IntFlag

import numpy as np

POSE = np.dtype(
    [("id", "u8")]
    + [(name, "f8") for name in ("x", "y", "z")]
    + [(name, "f4") for name in ("heading", "pitch", "roll", "speed", "length", "width", "height")]
    + [("kind", "u2"), ("flags", "u2")]
)
LIGHT = np.dtype([("signal", "u4"), ("group", "u4"), ("aspect", "u4"), ("countdown", "f4"), ("queue", "f4")])
EVENT = np.dtype([("time", "f8"), ("value", "f8"), ("body", "u8"), ("kind", "u4"), ("place", "u4")])


class Kind(IntEnum):
    CAR = 0
    VAN = 1
    BUS = 2
    TRUCK = 3
    MOTORCYCLE = 4
    BIKE = 5
    EBIKE = 6
    SCOOTER = 7
    PEDESTRIAN = 8
    RIGID_CAR = 9


class Flag(IntFlag):
    BRAKING = 1
    INDICATES_LEFT = 2
    INDICATES_RIGHT = 4
    WAITING = 8


class Aspect(IntEnum):
    RED = 0
    RED_YELLOW = 1
    YELLOW = 2
    GREEN = 3
    PERMITTED = 4
    STOP_THEN_GO = 5
    FLASHING = 6
    DARK = 7
    ADVANCE = 8


class Event(IntEnum):
    CROSSED_STOP_LINE = 0
    PASSED_JUNCTION = 1
    REMOVED = 2
    CROSSED_ON_FOOT = 3
    CONTACT = 4


@dataclass(frozen=True)
class Signal:
    index: int
    name: str
    groups: list[str]
    phases: list[list[int]]
    """For each phase of its first plan, the groups that go in it."""
