// What the checks of the bindings share. `./test bindings` names the folders.
import assert from "node:assert/strict";
import path from "node:path";
import { execute, project, sandbox, write } from "../setup/sandbox.mjs";

export const { CROSSWAY_INSTALLED: installed, CROSSWAY_PYTHON_TOOLS: pythonTools, CROSSWAY_DOTNET_TOOLS: dotnetTools } = process.env;
export const crossroads = path.join(project, "examples/crossroads.toml");
/** As on a user's machine: the system's own compilers, and nothing of the build environment. */
export const plain = { HOME: process.env.HOME, PATH: "/usr/local/bin:/usr/bin:/bin" };

/** Gives its standard output. It must succeed. */
export async function succeed(command, options = {}) {
  const { out, err, status } = await execute(command, { env: plain, ...options });
  assert.equal(status, 0, `${command.join(" ")}\n${out}${err}`);
  return out;
}

/** Each example ends by printing the hash of the crossroads after a minute. */
export async function assertSameHash(output) {
  const summary = await succeed([path.join(installed, "bin/crossway"), "run", crossroads, "--duration", "60", "--summary", "-"]);
  assert.match(output, new RegExp(`state_hash ${JSON.parse(summary).state_hash}\n$`));
}

/** A scenario whose heights are in a projection. GDAL then uses the C++ library, which a host has loaded too. */
export async function projectedScenario(t) {
  const cwd = sandbox(t);
  const nodes = [43.73, 43.732].map((latitude, i) => `<node id="${i + 1}" lat="${latitude}" lon="7.42"/>`).join("");
  write(path.join(cwd, "map.osm"), `<osm version="0.6">${nodes}<way id="1"><nd ref="1"/><nd ref="2"/><tag k="highway" v="primary"/></way></osm>`);
  const heights = "-outsize 40 40 -ot Float32 -burn 70 -a_srs EPSG:32632 -a_ullr 370000 4846000 376000 4840000 heights.tif";
  await succeed(["gdal_create", ...heights.split(" ")], { cwd, env: { ...process.env, PROJ_DATA: path.join(process.env.CONDA_PREFIX, "share/proj") } });
  await succeed([path.join(installed, "bin/crossway"), "import", "map.osm", "--elevation", "heights.tif", "-o", "site.toml"], { cwd });
  return path.join(cwd, "site.toml");
}
