import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { execute, sandbox } from "../setup/sandbox.mjs";
import { assertSameHash, crossroads, installed, plain, projectedScenario, succeed } from "./installed.mjs";

const cmake = path.join(process.env.CONDA_PREFIX, "bin/cmake");
const hasEmulator = (await execute(["sh", "-c", "command -v qemu-x86_64"])).status === 0 && process.arch === "x64";

async function built(t, language) {
  const folder = sandbox(t);
  const source = path.join(installed, "share/crossway/examples/embedding", language);
  const strict = "-Wall -Wextra -Wpedantic -Werror";
  const options = [`-DCMAKE_PREFIX_PATH=${installed}`, `-DCMAKE_C_FLAGS=-std=c99 ${strict}`, `-DCMAKE_CXX_FLAGS=${strict}`];
  await succeed([cmake, "-S", source, "-B", folder, ...options]);
  await succeed([cmake, "--build", folder]);
  return path.join(folder, "example");
}

for (const language of ["c", "cpp"]) {
  test(`the ${language} example finds the package, and gets the program's hash`, async (t) => {
    const example = await built(t, language);
    await assertSameHash(await succeed([example, crossroads]));
    assert.match(await succeed([example, await projectedScenario(t)]), /state_hash/);
    const { status, err } = await execute([example, "absent.toml"], { env: plain });
    assert.equal(status, 1);
    assert.match(err, /absent\.toml.*\n {2}fix: /);
  });
}

test("an installation loads no library from the build environment", async () => {
  const files = ["bin/crossway", "lib/libcrossway.so", "lib/crossway/libcrossway_engine.so", "lib/crossway/libgdal.so"];
  const libraries = await succeed(["ldd", ...files.map((file) => path.join(installed, file))]);
  assert.ok(libraries.includes("libJolt") && !libraries.includes("not found") && !libraries.includes(process.env.CONDA_PREFIX), libraries);
  assert.match(fs.readFileSync(path.join(installed, "share/crossway/licences/README.txt"), "utf8"), /^jolt-physics .*MIT$/m);
});

test("a processor without AVX2 gets a sentence", { skip: !hasEmulator }, async (t) => {
  for (const program of [path.join(installed, "bin/crossway"), await built(t, "c")]) {
    const { status, err } = await execute(["qemu-x86_64", "-cpu", "Nehalem", program, crossroads]);
    assert.equal(status, 1);
    assert.match(err, /needs a processor with AVX2/);
  }
});
