// ./run and the lint runner, with the real toolchain, on a project of one small file.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { copyFromProject, execute, sandbox, write } from "./sandbox.mjs";

const CMAKE = `cmake_minimum_required(VERSION 3.28)
project(tiny CXX)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY bin)
file(GLOB sources CONFIGURE_DEPENDS src/*.cpp)
add_executable(crossway \${sources})
`;
const MAIN = `#include <cstdio>
#include "status.hpp"
int main(int argc, char** argv) {
  std::puts(argv[argc - 1]);
  return status();
}
`;

const setStatus = (folder, value) =>
  write(path.join(folder, "src/status.hpp"), `inline int status() { return ${value}; }\n`);

function tinyProject(t) {
  const folder = path.join(sandbox(t), "first");
  copyFromProject(folder, "run", "scripts", "environment.yml", "CMakePresets.json", ".clang-tidy");
  write(path.join(folder, "CMakeLists.txt"), CMAKE);
  write(path.join(folder, "src/main.cpp"), MAIN);
  setStatus(folder, 0);
  return folder;
}

const run = (folder, ...args) => execute([path.join(folder, "run"), ...args], { cwd: "/" });

test("./run keeps set-up off standard output, and is silent with nothing to build", async (t) => {
  const folder = tinyProject(t);
  const first = await run(folder, "two words");
  assert.equal(first.out, "two words\n", first.err);
  assert.deepEqual(await run(folder), { out: `${folder}/examples/crossroads.toml\n`, err: "", status: 0 });
});

test("a copy of a built project builds its own sources", async (t) => {
  const folder = tinyProject(t);
  await run(folder);
  const copy = path.join(folder, "../second");
  fs.cpSync(folder, copy, { recursive: true, preserveTimestamps: true });
  setStatus(copy, 7);
  assert.equal((await run(copy)).status, 7);
  assert.equal((await run(folder)).status, 0);
});

test("./run does not start an old program when the build fails", async (t) => {
  const folder = tinyProject(t);
  await run(folder);
  setStatus(folder, "nonsense");
  const { status, out, err } = await run(folder);
  assert.deepEqual({ status, out }, { status: 1, out: "" });
  assert.match(err, /nonsense/);
});

test("lint remembers a pass, and never a finding, until a header or the rules change", async (t) => {
  const folder = tinyProject(t);
  await run(folder);
  const env = { ...process.env, CROSSWAY_CACHE: path.join(folder, "cache") };
  const lint = () => execute([process.execPath, "scripts/tidy.mjs"], { cwd: folder, env });
  assert.match((await lint()).out, /0 unchanged, 0 with findings/);
  assert.match((await lint()).out, /1 unchanged, 0 with findings/);
  fs.appendFileSync(path.join(folder, ".clang-tidy"), "# changed\n");
  assert.match((await lint()).out, /0 unchanged, 0 with findings/);
  setStatus(folder, "true ? 1 : 1");
  assert.match((await lint()).out, /status\.hpp[^]*1 with findings/);
  assert.equal((await lint()).status, 1);
});
