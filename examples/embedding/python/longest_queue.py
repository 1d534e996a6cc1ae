"""Gives green to the phase with the longest queue. With --view, it shows that in the browser."""

import sys

import crossway


def serve_longest_queue(world: crossway.World) -> None:
    signal = world.signals["centre"]
    lights = world.lights
    queues = lights["queue"][lights["signal"] == signal.index]
    waiting = [queues[groups].max() for groups in signal.phases]
    world.hold_phase(signal.name, waiting.index(max(waiting)))


for controlled in (False, True):
    with crossway.World(crossway.example("crossroads")) as world:
        if controlled and "--view" in sys.argv:
            print(world.view(speed=4))
        while world.time < 1800:
            if controlled:
                serve_longest_queue(world)
            world.run(20)
        delay = world.summary()["results"]["site"]["delay_s"]
        print(f"{'Longest queue' if controlled else 'Its own plan'}: {delay:.1f} s of delay")
