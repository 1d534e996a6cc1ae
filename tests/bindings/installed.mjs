// What the checks of the bindings share. `./test bindings` names the folders.
import assert from "node:assert/strict";
import path from "node:path";
import { execute, project } from "../setup/sandbox.mjs";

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
