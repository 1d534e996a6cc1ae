import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { existsSync, globSync } from "node:fs";
import { basename, join } from "node:path";
import { describe, it } from "node:test";
import { promisify } from "node:util";
import { faultsOf } from "./gltf.ts";
import { binary, example, root } from "./program.ts";

interface Model {
  asset: { copyright?: string };
  extensionsUsed?: string[];
  nodes: { name?: string; children?: number[]; mesh?: number; translation?: number[] }[];
  meshes: { primitives: { attributes: { POSITION: number } }[] }[];
  accessors: { min: number[]; max: number[] }[];
  images: { name: string }[];
}

async function exported(...args: string[]): Promise<{ file: Buffer; model: Model }> {
  const options = { encoding: "buffer", maxBuffer: Infinity } as const;
  const { stdout: file } = await promisify(execFile)(binary, ["export", ...args, "--gltf", "-"], options);
  return { file, model: JSON.parse(file.toString("utf8", 20, 20 + file.readUInt32LE(12))) as Model };
}

describe("an exported model", { concurrency: 2 }, () => {
  const map = join(root, "../shared/data/osm/asu_campus.osm.pbf");
  for (const scenario of [...globSync(example("*")), map]) {
    it(`of ${basename(scenario)} is valid, named and plain`, { skip: !existsSync(scenario) }, async () => {
      const { file, model } = await exported(scenario);
      assert.deepEqual(await faultsOf(file), []);
      assert.equal(model.extensionsUsed, undefined);
      assert.ok(model.nodes.every(({ name }) => name));
      assert.equal(model.images.length, 2);
      assert.equal(model.asset.copyright?.includes("OpenStreetMap") ?? false, scenario === map);
    });
  }

  it("is in metres, with y up and north along -z", async () => {
    const { model } = await exported(example("crossroads"), "--set", "junction.centre.position=[30, 500, 4]");
    const named = (name: string) => model.nodes.find((node) => node.name === name);
    for (const group of ["roads", "markings", "terrain", "signal heads"]) assert.ok(named(group)?.children, group);
    assert.deepEqual(named("centre")?.translation, [30, 4, -500]);
    const asphalt = model.meshes[named("asphalt")?.mesh ?? -1]?.primitives[0]?.attributes.POSITION ?? -1;
    const { min = [], max = [] } = model.accessors[asphalt] ?? {};
    const rounded = (ends: number[]) => ends.map(Math.round);
    assert.deepEqual([rounded(min)[1], rounded(max)[1]], [4, 4]);
    assert.ok(
      Math.abs((min[2] ?? 0) + 700) < 25 && Math.abs((max[0] ?? 0) - 230) < 25,
      `${String(min)} ${String(max)}`,
    );
  });
});
