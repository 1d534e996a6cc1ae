import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import path from "node:path";
import { test } from "node:test";
import { launchBrowser, Tab } from "../../viewer/test/tab.ts";
import { until } from "../../viewer/test/program.ts";
import { project, sandbox } from "../setup/sandbox.mjs";
import { assertSameHash, plain, projectedScenario, pythonTools, succeed } from "./installed.mjs";

test("pip installs the package from the checkout", async (t) => {
  const folder = sandbox(t);
  const python = path.join(folder, "bin/python");
  const example = (name) => succeed([python, path.join(project, "examples/embedding/python", name)]);
  await succeed([path.join(pythonTools, "bin/python"), "-m", "venv", "--system-site-packages", "--without-pip", folder]);
  await succeed([python, "-m", "pip", "install", "--no-index", project], { env: process.env });

  await t.test("its own tests pass", () => succeed([python, "-B", path.join(import.meta.dirname, "test_world.py")]));
  await t.test("the first example gets the program's hash", async () => assertSameHash(await example("first_run.py")));
  await t.test("GDAL works beside NumPy", async () => succeed([python, "-c", "import crossway, sys; crossway.World(sys.argv[1])", await projectedScenario(t)]));
  await t.test("the second controls the signal", async () => {
    const [own, controlled] = (await example("longest_queue.py")).match(/[\d.]+(?= s of delay)/g).map(Number);
    assert.ok(own > 0 && controlled > 0 && controlled !== own);
  });

  await t.test("the viewer follows a world that Python steps, and answers while it rests", async () => {
    const script = `import crossway, sys
world = crossway.World(crossway.example("crossroads"))
print(world.view(speed=0, open_browser=False), flush=True)
for line in sys.stdin: world.run(float(line))`;
    const child = spawn(python, ["-c", script], { env: plain, stdio: ["pipe", "pipe", "inherit"] });
    t.after(() => child.kill());
    let address = "";
    child.stdout.on("data", (text) => (address += text));
    await using browser = await launchBrowser();
    await using tab = await Tab.open(browser, (await until(() => address)).trim());
    child.stdin.write("60\n");
    const frame = await tab.frame(({ time }) => time > 59.95);
    await tab.select("vehicle", frame.bodies[0].serial);
    await tab.text("#inspector", /km\/h/);
    assert.deepEqual(tab.errors, []);
    child.stdin.end();
    assert.equal(await until(() => child.exitCode !== null && String(child.exitCode)), "0");
  });
});
