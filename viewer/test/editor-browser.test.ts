import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { after, describe, it } from "node:test";
import { apart } from "../src/edit/canvas/plane.ts";
import { buildSite, saveAs, summit } from "./editor-steps.ts";
import { User } from "./editor-user.ts";
import { binary, patienceMs, Program, root, scratchFolder } from "./program.ts";
import { launchBrowser } from "./tab.ts";

const browser = await launchBrowser();
after(() => browser.close());

const auditor = join(root, "../shared/tools/audit-trajectories");

interface Summary {
  vehicles: { arrived: number; removed: number };
  pedestrians: { crossings: number };
  cars: { laps: number; resets: number }[];
}

function run(program: string, ...args: string[]): string {
  const { status, stdout, stderr } = spawnSync(program, args, { encoding: "utf8", timeout: patienceMs });
  assert.equal(status, 0, stdout + stderr);
  return stdout;
}

/** Where the rigid-body cars of a trajectory file have been. */
function placesOfCars(file: string): [number, number, number][] {
  const [header = [], ...rows] = readFileSync(file, "utf8")
    .split("\n")
    .map((line) => line.split(","));
  const cell = (row: string[], name: string) => row[header.indexOf(name)];
  return rows
    .filter((row) => cell(row, "kind") === "physics")
    .map((row) => [Number(cell(row, "x")), Number(cell(row, "y")), Number(cell(row, "z"))]);
}

describe("a site that is built in the editor from nothing", () => {
  it("has vehicles, crossings and laps when its file is run", async (test) => {
    const folder = scratchFolder();
    {
      await using program = new Program(["--no-open"], process.env, { command: "edit", cwd: folder });
      await using user = await User.arrive(browser, await program.url());
      assert.deepEqual(user.draft.outline, { handles: [], lines: [] });
      await buildSite(user);
      await saveAs(user, "my-site");
      assert.equal(user.handles("junction").length, 5);
      assert.equal(user.tab.site.junctions?.filter(({ hasSignal }) => hasSignal).length, 1);
      assert.ok(user.draft.outline.lines.some(({ role }) => role === "branch"));
      assert.deepEqual(user.draft.findings, []);
      assert.equal(user.draft.file.isDirty, false);
      assert.deepEqual(user.tab.errors, []);
    }

    const [scenario, trajectories] = [join(folder, "my-site.toml"), join(folder, "trajectories.csv")];
    const output = run(binary, "run", scenario, "--duration", "300", "--summary", "-", "--trajectories", trajectories);
    const { vehicles, pedestrians, cars } = JSON.parse(output) as Summary;
    test.diagnostic(JSON.stringify({ vehicles, pedestrians, cars }));
    assert.ok(vehicles.arrived >= 10);
    assert.equal(vehicles.removed, 0);
    assert.ok(pedestrians.crossings >= 2);
    assert.deepEqual(
      cars.map(({ laps, resets }) => [laps >= 2, resets]),
      [[true, 0]],
    );

    const places = placesOfCars(trajectories).sort((a, b) => a[2] - b[2]);
    const [lowest, highest] = [places[0], places.at(-1)];
    assert.ok(lowest && highest);
    assert.ok(highest[2] - lowest[2] > 1.5, `the car climbs from ${lowest[2]} m to ${highest[2]} m`);
    assert.ok(apart(highest, summit) < 12);

    await test.test("and passes the audit", { skip: !existsSync(auditor) && "../shared is missing" }, () => {
      const report = JSON.parse(run(process.execPath, auditor, trajectories)) as { agents: number; examples: string[] };
      assert.deepEqual(report.examples, []);
      assert.ok(report.agents > vehicles.arrived);
    });
  });
});
