import ast
import subprocess
import sys
import tempfile
import threading
import unittest
from pathlib import Path

import numpy as np

import crossway
from crossway import Aspect, Event, Kind, World

CROSSROADS = crossway.example("crossroads")


class WorldTest(unittest.TestCase):
    def test_poses_are_views_that_outlast_steps_and_the_world(self):
        with World(CROSSROADS) as world:
            self.assertEqual(world.poses.shape, (0,))
            world.run(60)
            poses, before = world.poses, world.poses.copy()
            self.assertEqual(len(poses), world.status.running + world.status.walking)
            self.assertTrue(np.shares_memory(poses["x"], world.poses))
            self.assertEqual(len(set(poses["id"])), len(poses))
            self.assertEqual(set(poses["length"][poses["kind"] == Kind.CAR]), {4.5})
            self.assertTrue(world.name_of(poses["id"][0]))
            world.step()
            self.assertFalse(np.array_equal(world.poses, before))
        np.testing.assert_array_equal(poses, before)
        with self.assertRaisesRegex(crossway.Error, "destroyed"):
            world.step()

    def test_options_and_overrides(self):
        overrides = {"name": "十字 路口", "signal.centre.green": np.float64(41), "flow.*.per_hour": 0}
        overrides["mix.town"] = {"car": 1}
        world = World(CROSSROADS, step=0.5, seed=9, duration=10, overrides=overrides)
        world.run(10)
        self.assertEqual((world.status.tick, world.status.finished, world.status.requested), (20, True, 0))
        self.assertEqual((world.site["name"], world.summary()["seed"]), ("十字 路口", 9))

    def test_a_held_phase_shows_and_nobody_crosses_on_red(self):
        world = World(CROSSROADS)
        signal = world.signals["centre"]
        world.hold_phase("centre", 1)
        world.run(120)
        going = np.flatnonzero(np.isin(world.lights["aspect"], [Aspect.GREEN, Aspect.PERMITTED]))
        self.assertTrue(len(going) > 0 and set(going) <= set(signal.phases[1]))
        events = world.take_events()
        crossed = events[events["kind"] == Event.CROSSED_STOP_LINE]
        self.assertTrue(len(crossed) > 5 and not crossed["value"].any())
        self.assertTrue(world.track_name(crossed["place"][0]))

    def test_commands_bodies_and_snapshots(self):
        world = World(CROSSROADS, demand_scale=0)
        start = world.save()
        world.command({"type": "count", "counts": {"NBT": np.int64(3)}, "interval": 5})
        world.place_body(0, (0, 0, 0), 0, length=14, width=14)
        world.run(150)
        self.assertEqual((world.status.running, world.status.arrived), (3, 0))
        world.remove_body(0)
        world.run(150)
        self.assertEqual(world.status.arrived, 3)
        world.restore(start)
        self.assertEqual((world.time, len(world.poses)), (0, 0))

    def test_poses_follow_a_world_that_another_thread_steps(self):
        world, same = World(CROSSROADS), World(CROSSROADS)
        thread = threading.Thread(target=world.run, args=(600,))
        thread.start()
        while thread.is_alive() and len(world.poses) == 0:
            pass
        thread.join()
        same.run(600)
        np.testing.assert_array_equal(world.poses, same.poses)

    def test_python_can_exit_while_a_daemon_thread_steps(self):
        script = (
            "import crossway, threading, time; world = crossway.World(crossway.example('crossroads'));"
            "threading.Thread(target=world.run, args=(1e6,), daemon=True).start(); time.sleep(0.1)"
        )
        outcome = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=False)
        self.assertEqual((outcome.returncode, outcome.stderr), (0, ""))

    def test_the_stubs_name_all_that_the_module_has(self):
        def declared(node):
            return {each.name: each for each in node.body if hasattr(each, "name") and each.name[0] != "_"}

        def present(thing):
            return {name for name in vars(thing) if name[0] != "_"}

        stubs = declared(ast.parse(Path(crossway.__file__).with_name("_core.pyi").read_text()))
        self.assertEqual(set(stubs), present(crossway._core))
        for name in ("World", "Status"):
            self.assertEqual(set(declared(stubs[name])), present(getattr(crossway._core, name)))

    def test_errors_say_how_to_fix_them(self):
        world = World(CROSSROADS)
        with tempfile.TemporaryDirectory() as folder:
            broken = Path(folder, "路.toml")
            broken.write_text("format = 1\nroad = 7\n")
            for fault, words in [
                (lambda: World(broken), "路.toml:2"),
                (lambda: World(CROSSROADS, step=5), "0.02 to 1"),
                (lambda: crossway.example("campos"), "campus"),
                (lambda: world.hold_phase("middle", 0), "signals"),
                (lambda: world.hold_phase("centre", 7), "phase"),
                (lambda: World(CROSSROADS, seed=-1), "not negative"),
                (lambda: world.step(-1), "backwards"),
                (lambda: world.restore(b"\xff"), "snapshot"),
            ]:
                with self.subTest(words), self.assertRaisesRegex(crossway.Error, words):
                    fault()


if __name__ == "__main__":
    unittest.main()
