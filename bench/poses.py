"""Prints, as JSON, the milliseconds that it takes to read the poses of a grid through Python."""

import json
import statistics
import sys
import time
from collections.abc import Callable

import crossway


def milliseconds(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return 1000 * (time.perf_counter() - started)


world = crossway.World(sys.argv[1], step=1, threads=1)
world.run(150)
times: dict[str, list[float]] = {"step": [], "first": [], "copy": [], "again": []}
for _ in range(50):
    times["step"].append(milliseconds(world.step))
    times["first"].append(milliseconds(lambda: world.poses))
    times["again"].append(milliseconds(lambda: world.poses["speed"].mean()))
    times["copy"].append(milliseconds(world._world.poses))
print(json.dumps({"poses": len(world.poses)} | {name: statistics.median(each) for name, each in times.items()}))
